"""What self-play teaches: temporal differences, with the luck of each round taken off."""

from __future__ import annotations

from typing import Final

import numpy as np

from quacks_engine.phases import LAST_ROUND
from quacks_strategy.network import SCORE, Array, reach
from quacks_training.fitting import Descent, Positions, Weights
from quacks_training.luck import PERSONAL
from quacks_training.selfplay import Games

_TRACE: Final = 0.3  # the lambda of TD(lambda)
_RIDGE: Final = 15


class Lesson:
    """A heap of games to learn from."""

    def __init__(self, games: list[Games]) -> None:
        self.games = games
        self.starts = Positions([part["starts"] for part in games], [part["settings"] for part in games])
        self.ends = Positions(
            [part["ends"][:, :-1] for part in games], [part["settings"][:, 1:] for part in games]
        )
        self.noise = 0.0

    def _by_game(self, values: Array, rounds: int) -> list[Array]:
        """Back to [game, round, seat], for each part."""
        sizes = np.cumsum([part["wins"].size * rounds for part in self.games])[:-1]
        parts = zip(np.split(values, sizes), self.games, strict=True)
        return [piece.reshape(len(part["wins"]), rounds, -1) for piece, part in parts]

    def fit(self, weights: Weights, passes: int, rate: float, random: np.random.Generator) -> Weights:
        """The targets are renewed before each pass. Luck's effect moves less, and is measured twice."""
        descent = Descent(weights, self.starts, passes, rate)
        for number in range(passes):
            now, errors = self._errors(descent.weights)
            if number in (0, passes // 2):
                luck = self._luck(errors)
            errors = [error - lucky for error, lucky in zip(errors, luck, strict=True)]
            self.noise = float(np.sqrt(np.mean(_flat(errors) ** 2)))
            for error in errors:
                for round_ in reversed(range(LAST_ROUND - 1)):
                    error[:, round_] += _TRACE * error[:, round_ + 1]
            descent.make_pass(_flat(now) + _flat(errors), random)
        return descent.weights | {"sharpness": self._sharpness(descent.weights)}

    def _errors(self, weights: Weights) -> tuple[list[Array], list[Array]]:
        """The prediction before each round, and by how much the round and the next prediction beat it."""
        now = self._by_game(self.starts.predict(weights), LAST_ROUND)
        later = self._by_game(self.ends.predict(weights), LAST_ROUND - 1)
        errors = []
        for part, before, after in zip(self.games, now, later, strict=True):
            error = part["ends"][..., SCORE] - part["starts"][..., SCORE] - before
            error[:, :-1] += after
            errors.append(error)
        return now, errors

    def _luck(self, errors: list[Array]) -> list[Array]:
        """The part of each error that the round's surprises explain, by ridge regression."""
        luck = [np.zeros_like(error) for error in errors]
        for round_ in range(LAST_ROUND):
            surprises = [
                _in_context(part["luck"][:, round_], part["starts"][:, round_]) for part in self.games
            ]
            flat = np.concatenate([part.reshape(-1, part.shape[2]) for part in surprises])
            wanted = _flat([error[:, round_] for error in errors])
            effects = np.linalg.solve(
                flat.T @ flat + _RIDGE * np.eye(flat.shape[1]), flat.T @ (wanted - wanted.mean())
            ).astype(np.float32)
            for lucky, part in zip(luck, surprises, strict=True):
                lucky[:, round_] = part @ effects
        return luck

    def _sharpness(self, weights: Weights) -> Array:
        """For each round and number of seats, the scale at which a softmax best predicts the winner."""
        now = self._by_game(self.starts.predict(weights), LAST_ROUND)
        later = self._by_game(self.ends.predict(weights), LAST_ROUND - 1)
        sharpness: Array = weights["sharpness"].copy()
        scales = np.geomspace(0.05, 1.0, 90)
        for seats in sorted({part["wins"].shape[1] for part in self.games}):
            parts = [place for place, part in enumerate(self.games) if part["wins"].shape[1] == seats]
            starts = np.concatenate([now[place] + self.games[place]["starts"][..., SCORE] for place in parts])
            ends = np.concatenate(
                [later[place] + self.games[place]["ends"][:, :-1, :, SCORE] for place in parts]
            )
            chances = np.concatenate([self.games[place]["wins"] for place in parts])
            # Each round is fitted to the next one's chances before any nudge, which real games do not have.
            for round_ in range(LAST_ROUND, 1, -1):
                ratings = starts[:, round_ - 1]
                losses = [-(chances * np.log(_softmax(scale * ratings) + 1e-9)).sum() for scale in scales]
                sharpness[round_, seats] = scales[np.argmin(losses)]
                chances = _softmax(sharpness[round_, seats] * ends[:, round_ - 2])
            sharpness[:2, seats] = sharpness[2, seats]
        return sharpness


def _in_context(luck: Array, tables: Array) -> Array:
    """A seat's surprises and its rivals', and their products with facts known before, which also average zero."""
    luck, tables = luck.astype(np.float32), tables.astype(np.float32)
    own, cards, seats = luck[..., :PERSONAL], luck[..., PERSONAL:], luck.shape[1]
    plain = np.concatenate([luck, (own.sum(1, keepdims=True) - own) / (seats - 1)], axis=2)
    scores, reaches = tables[..., SCORE, None], reach(tables)[..., None]
    behind = (scores.max(1, keepdims=True) - scores) / 5
    strength = (reaches - reaches.mean()) / (reaches.std() + 1)
    return np.concatenate([plain, plain * (seats == 2), own * strength, cards * behind], axis=2)


def _flat(parts: list[Array]) -> Array:
    return np.concatenate([part.ravel() for part in parts])


def _softmax(values: Array) -> Array:
    powers: Array = np.exp(values - values.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)  # type: ignore[no-any-return]
