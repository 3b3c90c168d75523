"""Fitting the network to self-play: temporal differences, with the luck of each round taken off."""

from __future__ import annotations

from typing import Final

import numpy as np

from quacks_engine.phases import LAST_ROUND
from quacks_engine.seats import MOST_SEATS
from quacks_strategy.network import (
    BOOKED,
    FEATURES,
    FORMAT,
    INPUTS,
    SCORE,
    Array,
    bend,
    describe,
    slots,
)
from quacks_training.luck import PERSONAL
from quacks_training.selfplay import Games

Weights = dict[str, Array]

_FIRST: Final = 80
_SECOND: Final = 32
_BATCH: Final = 512
_TRACE: Final = 0.4  # the lambda of TD(lambda)
_DECAY: Final = 0.04
_LEARNED: Final = ("first", "second", "second_bias", "head", "shortcut", "level")
_ROUNDS: Final = LAST_ROUND + 1  # so that a round is its own index


def untrained(random: np.random.Generator) -> Weights:
    weights = {
        "first": random.normal(0, 0.12, (INPUTS, _FIRST)),
        "second": random.normal(0, 0.05, (_FIRST, _SECOND)),
        "second_bias": np.zeros(_SECOND),
        "head": np.tile(random.normal(0, 0.05, _SECOND), (_ROUNDS, 1)),
        "shortcut": np.tile(random.normal(0, 0.02, _FIRST), (_ROUNDS, 1)),
        "level": np.linspace(60, 10, _ROUNDS),
        "sharpness": np.full((_ROUNDS, MOST_SEATS + 1), 0.2),
    }
    return {name: array.astype(np.float32) for name, array in weights.items()} | {"format": np.array(FORMAT)}


class Positions:
    """Seats at the start of a round, as the network's inputs."""

    def __init__(self, tables: list[Array], settings: list[Array]) -> None:
        described = [describe(part.reshape(-1, *part.shape[2:]).astype(np.float32)) for part in tables]
        self.features = np.concatenate([part.reshape(-1, FEATURES) for part in described])
        each = [
            np.repeat(setting.reshape(-1, setting.shape[2]), part.shape[2], axis=0)
            for part, setting in zip(tables, settings, strict=True)
        ]
        self.settings = np.concatenate(each)
        self.booked, self.switches = [part.astype(np.uint8) for part in slots(self.settings)]

    def inputs(self, picked: Array) -> Array:
        inputs = np.zeros((len(picked), INPUTS), np.float32)
        inputs[:, :FEATURES] = self.features[picked]
        rows = np.arange(len(picked))[:, None]
        inputs[rows, self.booked[picked]] = inputs[:, BOOKED]
        inputs[rows, self.switches[picked]] = 1
        return inputs

    def predict(self, weights: Weights) -> Array:
        parts = np.array_split(np.arange(len(self.features)), len(self.features) // _BATCH + 1)
        return np.concatenate(
            [forward(weights, self.inputs(part), self.settings[part, 0])[0] for part in parts]
        )


def forward(weights: Weights, inputs: Array, rounds: Array) -> tuple[Array, Array, Array]:
    first = bend(inputs @ weights["first"])
    second = bend(first @ weights["second"] + weights["second_bias"])
    points = np.einsum("ij,ij->i", second, weights["head"][rounds]) + weights["level"][rounds]
    return points + np.einsum("ij,ij->i", first, weights["shortcut"][rounds]), first, second


def gradients(weights: Weights, inputs: Array, rounds: Array, targets: Array) -> Weights:
    """Of half the mean squared error."""
    points, first, second = forward(weights, inputs, rounds)
    error = ((points - targets) / len(targets))[:, None]
    by_round = (error * (rounds[:, None] == np.arange(_ROUNDS))).T
    into_second = error * weights["head"][rounds] * _slope(second)
    into_first = (into_second @ weights["second"].T + error * weights["shortcut"][rounds]) * _slope(first)
    return {
        "first": inputs.T @ into_first,
        "second": first.T @ into_second,
        "second_bias": into_second.sum(0),
        "head": by_round @ second,
        "shortcut": by_round @ first,
        "level": by_round.sum(1),
    }


def _slope(bent: Array) -> Array:
    squared: Array = bent * bent
    return 2 * squared / (squared + 1)  # type: ignore[no-any-return]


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

    def targets(self, weights: Weights) -> Array:
        now = self._by_game(self.starts.predict(weights), LAST_ROUND)
        later = self._by_game(self.ends.predict(weights), LAST_ROUND - 1)
        errors = []
        for part, before, after in zip(self.games, now, later, strict=True):
            error = part["ends"][..., SCORE] - part["starts"][..., SCORE] - before
            error[:, :-1] += after
            errors.append(error)
        for round_ in reversed(range(LAST_ROUND)):
            luck = [_with_rivals(part["luck"][:, round_].astype(np.float32)) for part in self.games]
            flat = np.concatenate([part.reshape(-1, part.shape[2]) for part in luck])
            wanted = np.concatenate([error[:, round_].ravel() for error in errors])
            effects = np.linalg.solve(
                flat.T @ flat + 5 * np.eye(flat.shape[1]), flat.T @ (wanted - wanted.mean())
            )
            for error, surprises in zip(errors, luck, strict=True):
                error[:, round_] -= surprises @ effects
        self.noise = float(np.sqrt(np.mean(np.concatenate([error.ravel() for error in errors]) ** 2)))
        for error in errors:
            for round_ in reversed(range(LAST_ROUND - 1)):
                error[:, round_] += _TRACE * error[:, round_ + 1]
        return np.concatenate([(before + error).ravel() for before, error in zip(now, errors, strict=True)])

    def fit(self, weights: Weights, passes: int, rate: float, random: np.random.Generator) -> Weights:
        """AdamW, at a rate that falls to nothing. The targets are renewed before each pass."""
        weights = {name: array.copy() for name, array in weights.items()}
        means = {name: np.zeros_like(weights[name]) for name in _LEARNED}
        squares = {name: np.zeros_like(weights[name]) for name in _LEARNED}
        count = len(self.starts.features)
        batches = count // _BATCH + 1
        step = 0
        for _ in range(passes):
            targets = self.targets(weights)
            for picked in np.array_split(random.permutation(count), batches):
                step += 1
                pace = rate * min(step / 30, 1.0) * (1 - step / (passes * batches + 1))
                rounds = self.starts.settings[picked, 0]
                for name, slope in gradients(
                    weights, self.starts.inputs(picked), rounds, targets[picked]
                ).items():
                    means[name] += 0.1 * (slope - means[name])
                    squares[name] += 0.01 * (slope * slope - squares[name])
                    weights[name] -= pace * means[name] / (np.sqrt(squares[name] / (1 - 0.99**step)) + 1e-8)
                    if name != "level":
                        weights[name] *= 1 - pace * _DECAY
        return weights | {"sharpness": self._sharpness(weights)}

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


def _with_rivals(luck: Array) -> Array:
    """Each seat's surprises, then the mean of its rivals'."""
    own = luck[..., :PERSONAL]
    return np.concatenate([luck, (own.sum(1, keepdims=True) - own) / (luck.shape[1] - 1)], axis=2)


def _softmax(values: Array) -> Array:
    powers: Array = np.exp(values - values.max(-1, keepdims=True))
    return powers / powers.sum(-1, keepdims=True)  # type: ignore[no-any-return]
