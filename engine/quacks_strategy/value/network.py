"""The learned evaluation: how many more points each seat will score, from the start of a round.

The weights are arrays in an `.npz` file, read without pickle, beside the names of the inputs that they fit.
"""

from __future__ import annotations

from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Final

import numpy as np

from quacks_strategy.value.inputs import (
    BASE_NAMES,
    BOOKED,
    FEATURES,
    IN_BOX,
    MOST_SEATS,
    NAMES,
    Array,
    Names,
    Setting,
    describe,
    slots,
    switches,
)

FORMAT: Final = 4
_UNNAMED_FORMAT: Final = 3  # its inputs are the base game's


def bend(values: Array) -> Array:
    """A smooth rectifier. Differences between near positions are what count, and kinks would blur them."""
    bent: Array = values * values
    bent += 1
    np.sqrt(bent, out=bent)
    bent += values
    return bent


class Network:
    """The weights. Beside them, `sharpness[round][seats]` turns expected scores into log-odds of winning."""

    def __init__(self, arrays: dict[str, Array]) -> None:
        self.arrays = arrays
        self.sharpness: list[list[float]] = arrays["sharpness"].tolist()
        self.trained = {NAMES.inputs[place] for place in np.flatnonzero(arrays["first"].any(1))}
        self._folded: dict[Setting, tuple[Array, Array]] = {}
        self._growths: dict[Setting, Array] = {}

    def remaining(self, tables: Array, setting: Setting, in_box: Array = IN_BOX) -> Array:
        """The points that each seat has yet to score, as [table, seat]."""
        arrays, round_ = self.arrays, setting[0]
        weights, bias = self._first_layer(setting)
        first = describe(tables, in_box).reshape(-1, FEATURES) @ weights
        first += bias
        first = bend(first)
        second = first @ arrays["second"]
        second += arrays["second_bias"]
        points: Array = bend(second) @ arrays["head"][round_] + first @ arrays["shortcut"][round_]
        points += arrays["level"][round_]
        return points.reshape(tables.shape[:2])

    def growth(self, setting: Setting) -> Array:
        """What a row usually gains in the round before this one: chips, and steps of the droplet."""
        growth = self._growths.get(setting)
        if growth is None:
            if len(self._growths) >= 256:
                self._growths = {}
            parts = self.arrays["growth"][setting[0], switches(np.array(setting))]
            growth = self._growths[setting] = np.maximum(parts.sum(0), 0)
        return growth

    def _first_layer(self, setting: Setting) -> tuple[Array, Array]:
        folded = self._folded.get(setting)
        if folded is None:
            first = self.arrays["first"]
            booked, on = slots(np.array(setting))
            weights = first[:FEATURES].copy()
            weights[BOOKED] += first[booked]
            if len(self._folded) >= 256:
                self._folded = {}
            folded = self._folded[setting] = (weights, first[on].sum(0))
        return folded


def aligned(arrays: dict[str, Array], names: Names) -> dict[str, Array]:
    """Weights for these inputs, as weights for today's. A new input's are zero."""
    growth = _by_name(arrays["growth"], 1, names.switches, NAMES.switches)
    more_seats = max(MOST_SEATS + 1 - arrays["sharpness"].shape[1], 0)
    return arrays | {
        "format": np.array(FORMAT),
        "first": _by_name(arrays["first"], 0, names.inputs, NAMES.inputs),
        "growth": _by_name(growth, 2, names.columns, NAMES.columns),
        "sharpness": np.pad(arrays["sharpness"], ((0, 0), (0, more_seats)), "edge"),
        **{kind: np.array(listed) for kind, listed in NAMES._asdict().items()},
    }


def _by_name(array: Array, axis: int, stored: list[str], wanted: list[str]) -> Array:
    places = {name: place for place, name in enumerate(stored)}
    padded = np.insert(array, len(stored), 0, axis)
    return padded.take([places.get(name, len(stored)) for name in wanted], axis)


def load(path: Path) -> Network:
    with np.load(path, allow_pickle=False) as stored:
        arrays = {name: stored[name] for name in stored.files}
    if arrays.get("format") == FORMAT:
        names = Names(*[arrays[kind].tolist() for kind in Names._fields])
    elif arrays.get("format") == _UNNAMED_FORMAT:
        names = BASE_NAMES
    else:
        raise ValueError(f"{path} does not hold weights of format {FORMAT}. Train them again.")
    unknown = sorted(set(names.inputs).difference(NAMES.inputs))
    if unknown:
        raise ValueError(f"{path} has weights for an unknown input, {unknown[0]}. Train them again.")
    return Network(aligned(arrays, names))


@lru_cache(maxsize=1)
def shipped() -> Network:
    return load(Path(str(files("quacks_strategy.value") / "weights.npz")))
