"""The learned evaluation: how many more points each seat will score, from the start of a round.

The weights are arrays in an `.npz` file, read without pickle, beside the names of the inputs that they fit.
"""

from __future__ import annotations

from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Final

import numpy as np

from quacks_engine.supply import LAST_ROUND
from quacks_strategy.value.features import FEATURE_OF, INPUTS, SCALES, SWITCH_OF, likenesses, reader_of
from quacks_strategy.value.inputs import (
    CARDS,
    COLUMN_NAMES,
    FIRST_ROUND,
    MOST_SEATS,
    SWITCHES,
    Array,
    Setting,
)

FORMAT: Final = 5
# Older formats, which have only the network, the growth and the sharpness.
_FIRST_NAMED: Final = 4
_UNNAMED: Final = 3  # its inputs are those that `FIRST_WEIGHTS` names
ROUND_SLOTS: Final = LAST_ROUND + 1  # so that a round is its own index
STAGES: Final = 3  # of a round: before, during and after brewing
NAMES: Final = {"inputs": INPUTS, "columns": COLUMN_NAMES, "switches": list(SWITCHES), "cards": list(CARDS)}
# The arrays that follow names, with the list for each axis.
_AXES: Final[dict[str, tuple[str, ...]]] = {
    "first": ("inputs",),
    "direct": ("inputs", ""),
    "growth": ("", "switches", "columns"),
    "offsets": ("", "switches"),
    "sharpening": ("", "switches"),
    "seen": ("", "cards"),
}
_TO_COME: Final = (ROUND_SLOTS - np.arange(ROUND_SLOTS, dtype=np.float32)) / 5
# By round. With an expansion each input also adds points directly: once, and by the rounds to come and their square.
TRENDS: Final = np.stack([np.ones_like(_TO_COME), _TO_COME, _TO_COME * _TO_COME / 2], 1)
FIRST_WEIGHTS: Final = Path(str(files("quacks_strategy.value") / "first_weights.npz"))


def bend(values: Array) -> Array:
    """A smooth rectifier. Differences between near positions are what count, and kinks would blur them."""
    bent: Array = values * values
    bent += 1
    np.sqrt(bent, out=bent)
    bent += values
    return bent


class Fold:
    """The network for one setting, without the inputs that it has no use for."""

    def __init__(self, arrays: dict[str, Array], setting: Setting) -> None:
        self._arrays = arrays
        live = np.flatnonzero(setting.on[SWITCH_OF])
        used = np.unique(FEATURE_OF[live])
        self._reader = reader_of(tuple(used.tolist()))
        summing = (FEATURE_OF[live] == used[:, None]) * SCALES[used, None]
        self._first = np.ascontiguousarray((summing @ arrays["first"][live]).T)
        self._in_box = setting.in_box[:, None]
        # The first inputs are the rounds.
        self._biases = (arrays["first"][:LAST_ROUND] - (self._first @ self._reader.zeros).T)[:, :, None]
        self._second_bias = arrays["second_bias"][:, None]
        levels = arrays["level"] + arrays["offsets"] @ setting.on
        self._direct: Array | None = None
        if setting.expanded:
            self._direct = direct = TRENDS @ (summing @ arrays["direct"][live]).T
            levels -= direct @ self._reader.zeros[:, 0]
            levels[1:] += (TRENDS[1:] * arrays["direct"][:LAST_ROUND]).sum(1)
        self._levels: list[float] = levels.tolist()
        # By round: what a row usually gains in the one before, and the log-odds of winning for a point.
        self.growth: Array = np.maximum(setting.on @ arrays["growth"], 0)
        sharpness = arrays["sharpness"][:, setting.seats] * np.exp(arrays["sharpening"] @ setting.on)
        self.sharpness: list[float] = sharpness.tolist()

    def remaining(self, tables: Array, round_: int) -> Array:
        """The points that each seat has yet to score, as [table, seat]."""
        arrays = self._arrays
        features = self._reader.read(tables, self._in_box)
        first = self._first @ features
        first += self._biases[round_ - 1]
        first = bend(first)
        second = arrays["second"].T @ first
        second += self._second_bias
        points: Array = arrays["head"][round_] @ bend(second) + arrays["shortcut"][round_] @ first
        points += self._levels[round_]
        if self._direct is not None:
            points += self._direct[round_] @ features
        return points.reshape(tables.shape[1], -1).T


class Network:
    """The weights. Beside them, `sharpness[round][seats]` turns expected scores into log-odds of winning."""

    def __init__(self, arrays: dict[str, Array]) -> None:
        self.arrays = arrays
        self.sharpness: list[list[float]] = arrays["sharpness"].tolist()
        self.trained: set[str] = set(arrays["trained"].tolist())
        self._seen: list[list[float]] = arrays["seen"].tolist()
        self._links: list[list[list[list[list[float]]]]] = arrays["links"].tolist()
        self._folds: dict[Setting, Fold] = {}

    def fold(self, setting: Setting) -> Fold:
        fold = self._folds.get(setting)
        if fold is None:
            if len(self._folds) >= 64:
                self._folds = {}
            fold = self._folds[setting] = Fold(self.arrays, setting)
        return fold

    def deck(self, round_: int, seen: tuple[str, ...]) -> float:
        """The points that everyone gains or misses from this round on, because these cards are gone."""
        return sum([self._seen[round_][CARDS[card]] for card in seen if card in CARDS], 0.0)

    def link(self, round_: int, stage: int, seats: int, expanded: bool) -> list[float]:
        """What makes forecasts within a round come true: a factor and a term for log-odds, and one for scores."""
        return self._links[round_][stage][seats][int(expanded)]


def no_links() -> Array:
    return np.tile(np.array([1, 0, 0], np.float32), (ROUND_SLOTS, STAGES, MOST_SEATS + 1, 2, 1))


def aligned(arrays: dict[str, Array]) -> dict[str, Array]:
    """Weights for the inputs that they name, as weights for today's. A new input's are zero, or its likeness's."""
    found = {"links": no_links(), **arrays, "format": np.array(FORMAT)}
    for name, axes in _AXES.items():
        if name not in arrays:
            other = TRENDS.shape[1] if name == "direct" else ROUND_SLOTS
            found[name] = np.zeros([len(NAMES[kind]) if kind else other for kind in axes], np.float32)
            continue
        for axis, kind in enumerate(axes):
            if kind:
                found[name] = _by_name(found[name], axis, arrays[kind].tolist(), NAMES[kind])
    rows = np.concatenate([found["first"], found["direct"]], 1)
    trained = [name for name, row in zip(INPUTS, rows, strict=True) if row.any()]
    for name, blend in likenesses(set(trained)).items():
        likes = [share * rows[INPUTS.index(like)] for like, share in blend.items() if like in INPUTS]
        rows[INPUTS.index(name)] = np.sum(likes, 0)
    found["first"], found["direct"] = np.split(rows, [found["first"].shape[1]], 1)
    found["trained"] = np.array(trained)
    if int(arrays["format"]) == _FIRST_NAMED:  # a round's own switch held what every game gains in it
        for round_ in range(1, ROUND_SLOTS):
            found["growth"][round_, 0] = found["growth"][round_, FIRST_ROUND + round_ - 1]
    for name, axis in (("sharpness", 1), ("links", 2)):
        found[name] = found[name].take(range(MOST_SEATS + 1), axis, mode="clip")
    return found | {kind: np.array(names) for kind, names in NAMES.items()}


def _by_name(array: Array, axis: int, stored: list[str], wanted: list[str]) -> Array:
    places = {name: place for place, name in enumerate(stored)}
    padded = np.insert(array, len(stored), 0, axis)
    return padded.take([places.get(name, len(stored)) for name in wanted], axis)


def _read(path: Path) -> dict[str, Array]:
    with np.load(path, allow_pickle=False) as stored:
        return {name: stored[name] for name in stored.files}


def load(path: Path) -> Network:
    arrays = _read(path)
    version = int(arrays.get("format", 0))
    if version == _UNNAMED:
        named = _read(FIRST_WEIGHTS)
        arrays |= {name: named[name] for name in ("format", "inputs", "columns", "switches")}
    elif version not in (_FIRST_NAMED, FORMAT):
        raise ValueError(f"{path} does not hold weights of format {FORMAT}. Train them again.")
    # What belongs to a switch that no game has is never missed.
    gone = set(arrays["switches"].tolist()).difference(SWITCHES)
    for name in sorted(set(arrays["inputs"].tolist()).difference(INPUTS)):
        if name.rpartition(" under ")[2] not in gone:
            raise ValueError(f"{path} has weights for an unknown input, {name}. Train them again.")
    return Network(aligned(arrays))


@lru_cache(maxsize=1)
def shipped() -> Network:
    return load(Path(str(files("quacks_strategy.value") / "weights.npz")))
