"""The learned evaluation: how many more points each seat will score, from the start of a round.

A table is an array of rows, one for each seat. One small network reads a seat's row with a few facts
about its rivals. The weights are named arrays in an `.npz` file, read without pickle.
"""

from __future__ import annotations

from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from quacks_engine.chips import BLACK1, CHIPS, PURPLE1
from quacks_engine.game import Game
from quacks_engine.options import BOOK_COLOURS, SETS
from quacks_engine.phases import LAST_ROUND
from quacks_engine.player import Player
from quacks_engine.seats import MOST_SEATS
from quacks_engine.tubes import TUBES

Array = NDArray[Any]
Setting = tuple[int, ...]  # the round, the seats, test tubes, fortune cards, then each colour's set

FORMAT: Final = 1

# A row is the count of each chip, then these.
SCORE: Final = len(CHIPS)
RUBIES: Final = SCORE + 1
DROPLET: Final = SCORE + 2
TUBE: Final = SCORE + 3
FLASK: Final = SCORE + 4
KEPT: Final = SCORE + 5  # chips held beside the pot
KEPT_VALUE: Final = SCORE + 6
COLUMNS: Final = SCORE + 7

# What `describe` derives from a row and its rivals', after the columns themselves.
_REACH: Final = COLUMNS
_BEHIND: Final = COLUMNS + 1
_AHEAD: Final = COLUMNS + 2
_OUTREACHED: Final = COLUMNS + 3
_OVER_WEAKER: Final = COLUMNS + 4  # black chips more than each neighbour has
_OVER_STRONGER: Final = COLUMNS + 5
_FACTS: Final = COLUMNS + 6

# Each feature is a fact, clipped to a range and scaled.
_FEATURES: Final[list[tuple[int, int, int, float]]] = [
    *[(chip.index, 0, 12, 0.5) for chip in CHIPS],
    (RUBIES, 0, 12, 0.4), *[(RUBIES, n, n + 1, 0.5) for n in range(4)],
    (DROPLET, 0, 30, 0.3), (FLASK, 0, 1, 1.0), (KEPT, 0, 6, 0.5), (KEPT_VALUE, 0, 20, 0.25),
    (TUBE, 0, 12, 0.2), *[(TUBE, n, n + 1, 0.5) for n in range(len(TUBES))],
    (SCORE, -40, 40, 0.1), (_BEHIND, 0, 50, 0.15), (_AHEAD, 0, 30, 0.15),
    (_REACH, 0, 60, 0.15), (_OUTREACHED, -20, 20, 0.2),
    *[(fact, n, n + 1, 0.7) for fact in (_OVER_WEAKER, _OVER_STRONGER) for n in range(-2, 2)],
    *[(chip.index, n, n + 1, 0.7) for chip in (BLACK1, PURPLE1) for n in range(3)],
]  # fmt: skip
_PICK: Final = np.array([feature[0] for feature in _FEATURES])
_LOW: Final = np.array([feature[1] for feature in _FEATURES], np.float32)
_HIGH: Final = np.array([feature[2] for feature in _FEATURES], np.float32)
_SCALE: Final = np.array([feature[3] for feature in _FEATURES], np.float32)
_ZERO: Final = np.clip(np.float32(0), _LOW, _HIGH)
_DISTANCE: Final = np.array(
    [0.0 if chip.white else 0.5 * chip.value for chip in CHIPS] + [0, 0, 1, 0, 0, 0, 0], np.float32
)
_RIVALS: Final = {
    seats: np.array([[(seat + step) % seats for seat in range(seats)] for step in range(1, seats)])
    for seats in range(2, MOST_SEATS + 1)
}

# The first layer's inputs: the features, each chip's count again under its own book, and the setting.
FEATURES: Final = len(_FEATURES)
BOOKED: Final = [chip.index for chip in CHIPS if chip.colour in BOOK_COLOURS]
_COLOUR_OF: Final = [BOOK_COLOURS.index(CHIPS[index].colour) for index in BOOKED]
_SWITCHES: Final = [LAST_ROUND + 1, MOST_SEATS + 1, 2, 2] + [len(SETS) + 1] * len(BOOK_COLOURS)
_FIRST_SWITCH: Final = FEATURES + len(BOOKED) * len(SETS)
INPUTS: Final = _FIRST_SWITCH + sum(_SWITCHES)


def row_of(player: Player) -> list[int]:
    brew = player.brew
    row = brew.owned()
    kept_value = 0
    for chip in brew.kept:
        row[chip.index] += 1
        kept_value += chip.value
    row += [player.score, player.rubies, player.droplet, player.tubes, int(brew.flask)]
    row += [len(brew.kept), kept_value]
    return row


def setting_of(game: Game, round_: int) -> Setting:
    options, books = game.options, game.rules.books
    sets = [books[colour].set for colour in BOOK_COLOURS]
    return (round_, len(game.players), int(options.test_tubes), int(options.fortune_cards), *sets)


def describe(tables: Array) -> Array:
    """The features of each seat of each table, as [table, seat, feature]."""
    count, seats, _ = tables.shape
    facts = np.empty((_FACTS, seats, count), np.float32)
    facts[:COLUMNS] = tables.T
    facts[_REACH] = (tables.reshape(-1, COLUMNS) @ _DISTANCE).reshape(count, seats).T
    rivals = _RIVALS[seats]
    score = facts[SCORE]
    scores, blacks = score[rivals], facts[BLACK1.index][rivals]
    facts[_AHEAD] = score - scores.max(0)
    facts[_BEHIND] = -facts[_AHEAD]
    facts[_OUTREACHED] = facts[_REACH][rivals].max(0) - facts[_REACH]
    facts[_OVER_WEAKER] = facts[BLACK1.index] - np.minimum(blacks[0], blacks[-1])
    facts[_OVER_STRONGER] = facts[BLACK1.index] - np.maximum(blacks[0], blacks[-1])
    score -= scores.sum(0) / (seats - 1)
    features: Array = np.ascontiguousarray(facts[_PICK].T)
    np.maximum(features, _LOW, out=features)
    np.minimum(features, _HIGH, out=features)
    features -= _ZERO
    features *= _SCALE
    return features


def slots(settings: Array) -> tuple[Array, Array]:
    """For each setting: the inputs that repeat the `BOOKED` counts, and the inputs that are 1."""
    sets = settings[..., 4:][..., _COLOUR_OF]
    booked = FEATURES + len(SETS) * np.arange(len(BOOKED)) + sets - 1
    return booked, _FIRST_SWITCH + np.cumsum([0, *_SWITCHES[:-1]]) + settings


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
        self._folded: dict[Setting, tuple[Array, Array]] = {}

    def remaining(self, tables: Array, setting: Setting) -> Array:
        """The points that each seat has yet to score, as [table, seat]."""
        arrays, round_ = self.arrays, setting[0]
        weights, bias = self._first_layer(setting)
        first = describe(tables).reshape(-1, FEATURES) @ weights
        first += bias
        first = bend(first)
        second = first @ arrays["second"]
        second += arrays["second_bias"]
        points: Array = bend(second) @ arrays["head"][round_] + first @ arrays["shortcut"][round_]
        points += arrays["level"][round_]
        return points.reshape(tables.shape[:2])

    def _first_layer(self, setting: Setting) -> tuple[Array, Array]:
        folded = self._folded.get(setting)
        if folded is None:
            first = self.arrays["first"]
            booked, switches = slots(np.array(setting))
            weights = first[:FEATURES].copy()
            weights[BOOKED] += first[booked]
            if len(self._folded) >= 256:
                self._folded = {}
            folded = self._folded[setting] = (weights, first[switches].sum(0))
        return folded


def load(path: Path) -> Network:
    with np.load(path, allow_pickle=False) as stored:
        arrays = {name: stored[name] for name in stored.files}
    if arrays.get("format") != FORMAT:
        raise ValueError(f"{path} does not hold weights of format {FORMAT}. Train them again.")
    return Network(arrays)


@lru_cache(maxsize=1)
def shipped() -> Network:
    return load(Path(str(files("quacks_strategy") / "weights.npz")))
