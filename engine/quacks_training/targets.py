"""What self-play teaches: temporal differences, with the luck of each round taken off."""

from __future__ import annotations

from typing import Final

import numpy as np

from quacks_engine.chips import CHIPS
from quacks_engine.phases import LAST_ROUND
from quacks_strategy.value.inputs import (
    COLUMNS,
    DROPLET,
    FLASK,
    RUBIES,
    SCORE,
    SWITCHES,
    Array,
    reach,
    switches,
)
from quacks_training.fit import Descent, Positions, Weights
from quacks_training.luck import PERSONAL
from quacks_training.selfplay import Games

_TRACE: Final = 0.3  # the lambda of TD(lambda)
_RIDGE: Final = 15
_NOTED: Final = ("luck", "starts", "settings")
_GROWING: Final = [DROPLET, *[chip.index for chip in CHIPS if not chip.white]]


class Targets:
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
            self.noise = float(_flat([error - error.mean(2, keepdims=True) for error in errors]).std())
            for error in errors:
                for round_ in reversed(range(LAST_ROUND - 1)):
                    error[:, round_] += _TRACE * error[:, round_ + 1]
            descent.make_pass(_flat(now) + _flat(errors), random)
        return descent.weights | {"sharpness": self._sharpness(descent.weights), "growth": self._growth()}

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
        """The part of each error that the round's surprises explain: for the whole table, and for each lead."""
        luck = [np.zeros_like(error) for error in errors]
        for round_ in range(LAST_ROUND):
            shared = [error[:, round_].mean(1, keepdims=True) for error in errors]
            leads = [error[:, round_] - mean for error, mean in zip(errors, shared, strict=True)]
            for surprises, wanted in ((_of_tables, shared), (_of_leads, leads)):
                known = [
                    surprises(*[part[name][:, round_].astype(np.float32) for name in _NOTED])
                    for part in self.games
                ]
                for lucky, explained in zip(luck, _explained(known, wanted), strict=True):
                    lucky[:, round_] += explained
        return luck

    def _growth(self) -> Array:
        """For each round, what each switch of the setting adds to the mean gain in the round before."""
        growth = np.zeros((LAST_ROUND + 1, SWITCHES, COLUMNS), np.float32)
        for round_ in range(1, LAST_ROUND):
            gains = np.concatenate(
                [(part["ends"][:, round_ - 1] - part["starts"][:, round_ - 1]).mean(1) for part in self.games]
            )
            on = switches(np.concatenate([part["settings"][:, round_] for part in self.games]))
            known = np.eye(SWITCHES)[on].sum(1)
            effects = np.linalg.solve(known.T @ known + np.eye(SWITCHES), known.T @ gains)
            growth[round_ + 1][:, _GROWING] = effects[:, _GROWING]
        return growth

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


def _explained(known: list[Array], wanted: list[Array]) -> list[Array]:
    """What a ridge regression on the last axis of `known` makes of `wanted`, apart from its mean."""
    mean = _flat(wanted).mean()
    flats = [part.reshape(-1, part.shape[2]) for part in known]
    squares = sum([flat.T @ flat for flat in flats], _RIDGE * np.eye(flats[0].shape[1]))
    products = sum([flat.T @ (part.ravel() - mean) for flat, part in zip(flats, wanted, strict=True)])
    effects = np.linalg.solve(squares, products).astype(np.float32)
    return [part @ effects for part in known]


# A surprise times a fact that was known before it also averages zero.


def _of_tables(luck: Array, tables: Array, settings: Array) -> Array:
    plain = luck.mean(1, keepdims=True)
    strength = _standard(reach(tables).mean(1))[:, None, None]
    return np.concatenate([plain, plain * (luck.shape[1] == 2), plain * strength], axis=2)


def _of_leads(luck: Array, tables: Array, settings: Array) -> Array:
    own, cards = luck[..., :PERSONAL], luck[..., PERSONAL:]
    scores, strength = tables[..., SCORE, None], _standard(reach(tables))[..., None]
    behind = np.minimum(scores.max(1, keepdims=True) - scores, 20) / 5
    rubies = np.minimum(tables[..., RUBIES, None], 2) / 2
    parts = [
        own,
        own * (luck.shape[1] == 2),
        own * strength,
        own * behind / 2,
        own * settings[:, 2, None, None],
    ]
    parts += [cards * fact for fact in (behind, strength, rubies, tables[..., FLASK, None])]
    joined: Array = np.concatenate(parts, axis=2)
    joined -= joined.mean(1, keepdims=True)
    return joined


def _standard(values: Array) -> Array:
    return (values - values.mean()) / (values.std() + 1)  # type: ignore[no-any-return]


def _flat(parts: list[Array]) -> Array:
    return np.concatenate([part.ravel() for part in parts])


def _softmax(values: Array) -> Array:
    powers: Array = np.exp(values - values.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)  # type: ignore[no-any-return]
