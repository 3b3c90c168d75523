"""The network as training needs it: many positions at once, gradients, and their descent."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from typing import Final

import numpy as np

from quacks_engine.phases import LAST_ROUND
from quacks_strategy.value.inputs import (
    BASE_NAMES,
    BOOKED,
    FEATURES,
    INPUTS,
    MOST_SEATS,
    Array,
    describe,
    slots,
)
from quacks_strategy.value.network import aligned, bend

Weights = dict[str, Array]

_FIRST: Final = 144
_SECOND: Final = 48
_BATCH: Final = 160  # tables
_SHARED: Final = 0.06  # the weight of the error that a table shares, which is noisy and decides no move
_OUTLIER: Final = 4.0  # points; a larger error counts as no more than this
_PRIOR: Final = 13000  # weight decay is this over the number of tables
_MOST_DECAY: Final = 0.5
_LEARNED: Final = ("first", "second", "second_bias", "head", "shortcut", "level")
_ROUNDS: Final = LAST_ROUND + 1  # so that a round is its own index
_TRUST: Final = np.array([0, 1, 1, 1, 1, 1, 1, 1, 0.8, 0.3], np.float32)  # by round: the last is the noisiest


def untrained(random: np.random.Generator) -> Weights:
    """Self-play has only base games, so the other inputs start at zero and stay there."""
    weights = {
        "first": random.normal(0, 0.12, (len(BASE_NAMES.inputs), _FIRST)),
        "second": random.normal(0, 0.05, (_FIRST, _SECOND)),
        "second_bias": np.zeros(_SECOND),
        "head": np.tile(random.normal(0, 0.05, _SECOND), (_ROUNDS, 1)),
        "shortcut": np.tile(random.normal(0, 0.02, _FIRST), (_ROUNDS, 1)),
        "level": np.linspace(60, 10, _ROUNDS),
        "sharpness": np.full((_ROUNDS, MOST_SEATS + 1), 0.2),
        "growth": np.zeros((_ROUNDS, len(BASE_NAMES.switches), len(BASE_NAMES.columns))),
    }
    return aligned({name: array.astype(np.float32) for name, array in weights.items()}, BASE_NAMES)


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
        self.booked, self.switches = [part.astype(np.int16) for part in slots(self.settings)]
        self.seats = np.concatenate([setting[..., 1].ravel() for setting in settings]).astype(np.intp)
        self._firsts = np.cumsum(self.seats) - self.seats

    def of_tables(self, tables: Array) -> Array:
        """The positions of all the seats at these tables."""
        seats = self.seats[tables]
        picked: Array = np.repeat(self._firsts[tables] - np.cumsum(seats) + seats, seats)
        return picked + np.arange(len(picked))

    def inputs(self, picked: Array) -> Array:
        inputs = np.zeros((len(picked), INPUTS), np.float32)
        inputs[:, :FEATURES] = self.features[picked]
        rows = np.arange(len(picked))[:, None]
        inputs[rows, self.booked[picked]] = inputs[:, BOOKED]
        inputs[rows, self.switches[picked]] = 1
        return inputs

    def predict(self, weights: Weights) -> Array:
        def points(part: Array) -> Array:
            return forward(weights, self.inputs(part), self.settings[part, 0])[0]

        parts = np.array_split(np.arange(len(self.features)), len(self.features) // 1024 + 1)
        with ThreadPoolExecutor(2) as pool:
            return np.concatenate(list(pool.map(points, parts)))


def forward(weights: Weights, inputs: Array, rounds: Array) -> tuple[Array, Array, Array]:
    first = bend(inputs @ weights["first"])
    second = bend(first @ weights["second"] + weights["second_bias"])
    points = np.einsum("ij,ij->i", second, weights["head"][rounds]) + weights["level"][rounds]
    return points + np.einsum("ij,ij->i", first, weights["shortcut"][rounds]), first, second


def gradients(weights: Weights, inputs: Array, rounds: Array, targets: Array, seats: Array) -> Weights:
    """Of the mean Huber loss of each seat's lead, and of its table's mean. `seats` has each table's size."""
    points, first, second = forward(weights, inputs, rounds)
    error = points - targets
    shared = _table_means(error, seats)
    error = np.clip(error - shared, -_OUTLIER, _OUTLIER)
    error += _SHARED * shared - _table_means(error, seats)
    error = (error * _TRUST[rounds] / len(targets))[:, None]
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


def _table_means(values: Array, seats: Array) -> Array:
    sums = np.add.reduceat(values, np.cumsum(seats) - seats)
    return np.repeat(sums / seats.astype(values.dtype), seats)


def _slope(bent: Array) -> Array:
    squared: Array = bent * bent
    return 2 * squared / (squared + 1)  # type: ignore[no-any-return]


class Descent:
    """AdamW for a known number of passes over some positions, at a rate that falls to nothing."""

    def __init__(self, weights: Weights, positions: Positions, passes: int, rate: float) -> None:
        self.weights = {name: array.copy() for name, array in weights.items()}
        self._positions = positions
        self._rate = rate
        self._count = len(positions.seats)
        self._batches = self._count // _BATCH + 1
        self._steps = passes * self._batches
        self._step = 0
        self._decay = min(_PRIOR / self._count, _MOST_DECAY)
        self._means = {name: np.zeros_like(weights[name]) for name in _LEARNED}
        self._squares = {name: np.zeros_like(weights[name]) for name in _LEARNED}

    def make_pass(self, targets: Array, random: np.random.Generator) -> None:
        weights, positions, means, squares = self.weights, self._positions, self._means, self._squares
        for tables in np.array_split(random.permutation(self._count), self._batches):
            picked = positions.of_tables(tables)
            self._step = step = self._step + 1
            pace = self._rate * min(step / 30, 1.0) * (1 - step / (self._steps + 1))
            slopes = gradients(
                weights,
                positions.inputs(picked),
                positions.settings[picked, 0],
                targets[picked],
                positions.seats[tables],
            )
            for name, slope in slopes.items():
                means[name] += 0.1 * (slope - means[name])
                squares[name] += 0.01 * (slope * slope - squares[name])
                weights[name] -= pace * means[name] / (np.sqrt(squares[name] / (1 - 0.99**step)) + 1e-8)
                if name != "level":
                    weights[name] *= 1 - pace * self._decay
