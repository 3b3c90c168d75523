"""The learned evaluation: how many more points each seat will score, from the start of a round.

A table is an array of rows, one for each seat. One small network reads a seat's row with a few facts
about its rivals. The weights are named arrays in an `.npz` file, read without pickle.
"""

from __future__ import annotations

from functools import lru_cache
from importlib.resources import files
from itertools import product
from math import comb
from pathlib import Path
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from quacks_engine.chips import BLACK1, CHIPS, GREEN, ORANGE1, RED, WHITES
from quacks_engine.game import Game
from quacks_engine.options import BOOK_COLOURS, SETS
from quacks_engine.phases import LAST_ROUND
from quacks_engine.player import Player
from quacks_engine.seats import MOST_SEATS
from quacks_engine.steps.questions import black_reward
from quacks_engine.tubes import TUBES

Array = NDArray[Any]
Setting = tuple[int, ...]  # the round, the seats, test tubes, fortune cards, then each colour's set

FORMAT: Final = 3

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
_COLOURED: Final = COLUMNS + 1
_OF_COLOUR: Final = {colour: COLUMNS + 2 + place for place, colour in enumerate(BOOK_COLOURS)}
_SUMS: Final = COLUMNS + 2 + len(BOOK_COLOURS)
_BEHIND: Final = _SUMS
_AHEAD: Final = _SUMS + 1
_OUTREACHED: Final = _SUMS + 2  # by the furthest rival
_OUTREACHING: Final = _SUMS + 3  # the average rival
_WEAKER: Final = _SUMS + 4  # the black chips of each neighbour
_STRONGER: Final = _SUMS + 5
_OVER_WEAKER: Final = _SUMS + 6
_OVER_STRONGER: Final = _SUMS + 7
_RIVAL_BLACKS: Final = _SUMS + 8
_BLACK_WINS: Final = _SUMS + 9  # the chances of black's reward, and of its larger one
_BLACK_SWEEPS: Final = _SUMS + 10
_PAIRS: Final = _SUMS + 11  # reds with oranges
_LEFT: Final = _SUMS + 12  # how many of each chip the bags leave in the box
_FACTS: Final = _LEFT + len(CHIPS)

_MOST_BLACKS: Final = 6
_GRAIN: Final = 4  # a bag that is only expected may hold quarters of a black chip
_IN_BOX: Final = np.array([[chip.in_box] for chip in CHIPS], np.float32)
_DRAWN: Final = 0.62  # the share of its coloured chips that a seat draws in a round


class _Feature(NamedTuple):
    """A fact, clipped to a range and scaled. With a colour, it is read again under that colour's book."""

    fact: int
    low: int
    high: int
    scale: float
    colour: str = ""


def _steps(fact: int, low: int, high: int, scale: float, colour: str = "") -> list[_Feature]:
    return [_Feature(fact, step, step + 1, scale, colour) for step in range(low, high)]


_FEATURES: Final[list[_Feature]] = [
    *[_Feature(chip.index, 0, 12, 0.5, chip.colour) for chip in CHIPS],
    *[feature for colour, fact in _OF_COLOUR.items() for feature in _steps(fact, 0, 3, 0.5, colour)],
    _Feature(ORANGE1.index, 0, 4, 0.4, RED), _Feature(_PAIRS, 0, 40, 0.15, RED), _Feature(_COLOURED, 0, 30, 0.2),
    _Feature(RUBIES, 0, 12, 0.4, GREEN), *_steps(RUBIES, 0, 4, 0.5),
    _Feature(DROPLET, 0, 30, 0.3), _Feature(FLASK, 0, 1, 1.0),
    _Feature(KEPT, 0, 6, 0.5), _Feature(KEPT_VALUE, 0, 20, 0.25),
    _Feature(TUBE, 0, 12, 0.2), *_steps(TUBE, 0, len(TUBES), 0.5),
    _Feature(SCORE, -40, 40, 0.1), _Feature(_BEHIND, 0, 50, 0.15), _Feature(_AHEAD, 0, 30, 0.15),
    _Feature(_REACH, 0, 60, 0.15), _Feature(_OUTREACHED, -20, 20, 0.2), _Feature(_OUTREACHING, -20, 20, 0.2),
    *_steps(BLACK1.index, 0, 4, 0.7), *_steps(_WEAKER, 0, 3, 0.5), *_steps(_STRONGER, 0, 3, 0.5),
    *_steps(_OVER_WEAKER, -2, 2, 0.7), *_steps(_OVER_STRONGER, -2, 2, 0.7), _Feature(_RIVAL_BLACKS, 0, 6, 0.5),
    _Feature(_BLACK_WINS, 0, 1, 3.0), _Feature(_BLACK_SWEEPS, 0, 1, 3.0),
    *[
        _Feature(_LEFT + chip.index, 0, 8, 0.15, chip.colour if chip.value == 4 else "")
        for chip in CHIPS if not chip.white
    ],
]  # fmt: skip
_PICK: Final = np.array([feature.fact for feature in _FEATURES])
_LOW: Final = np.array([feature.low for feature in _FEATURES], np.float32)
_HIGH: Final = np.array([feature.high for feature in _FEATURES], np.float32)
_SCALE: Final = np.array([feature.scale for feature in _FEATURES], np.float32)
_ZERO: Final = np.clip(np.float32(0), _LOW, _HIGH)
_RIVALS: Final = {
    seats: np.array([[(seat + step) % seats for seat in range(seats)] for step in range(1, seats)])
    for seats in range(2, MOST_SEATS + 1)
}

# The first layer's inputs: the features, some of them again under their colour's book, and the setting.
FEATURES: Final = len(_FEATURES)
BOOKED: Final = np.array([place for place, feature in enumerate(_FEATURES) if feature.colour in BOOK_COLOURS])
_COLOUR_OF: Final = [BOOK_COLOURS.index(_FEATURES[place].colour) for place in BOOKED]
_SWITCHES: Final = [LAST_ROUND + 1, MOST_SEATS + 1, 2, 2] + [len(SETS) + 1] * len(BOOK_COLOURS)
_FIRST_SWITCH: Final = FEATURES + len(BOOKED) * len(SETS)
SWITCHES: Final = sum(_SWITCHES)
INPUTS: Final = _FIRST_SWITCH + SWITCHES


@lru_cache(maxsize=1)
def _sums() -> Array:
    """What each column adds to the facts that are plain sums."""
    sums = np.eye(_SUMS, COLUMNS, dtype=np.float32)
    sums[_REACH, DROPLET] = 1
    for chip in CHIPS[len(WHITES) :]:
        sums[_REACH, chip.index] = _DRAWN * chip.value
        sums[_COLOURED, chip.index] = 1
        if chip.colour in _OF_COLOUR:
            sums[_OF_COLOUR[chip.colour], chip.index] = 1
    return sums


@lru_cache(maxsize=2)
def _black_chances(duel: bool) -> Array:
    """The chances of at least each reward, by the grains of black that a seat and its two neighbours own."""
    counts = range(_MOST_BLACKS + 1)
    drawn = np.array(
        [[comb(whole, n) * _DRAWN**n * (1 - _DRAWN) ** (whole - n) for n in counts] for whole in counts]
    )
    owned = np.arange(_MOST_BLACKS * _GRAIN + 1)[:, None] / _GRAIN
    drawn = np.maximum(1 - np.abs(owned - counts), 0) @ drawn
    rewards = np.zeros((len(counts),) * 3)
    for own, left, right in product(counts[1:], counts, counts):
        rewards[own, left, right] = black_reward(own, [left] if duel else [left, right])
    reached = np.stack([rewards >= 1, rewards >= 2])
    chances: Array = np.einsum("kabc,xa,yb,zc->kxyz", reached, drawn, drawn, drawn, optimize=True)
    return chances.astype(np.float32)


def row_of(player: Player) -> list[int]:
    brew = player.brew
    row = brew.owned()[: len(CHIPS)]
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


def reach(tables: Array) -> Array:
    """About how far the droplet and the coloured chips of each row carry its pot."""
    return tables @ _sums()[_REACH]  # type: ignore[no-any-return]


def describe(tables: Array) -> Array:
    """The features of each seat of each table, as [table, seat, feature]."""
    count, seats, _ = tables.shape
    facts = np.empty((_FACTS, seats, count), np.float32)
    facts[:_SUMS] = (_sums() @ tables.T.reshape(COLUMNS, -1)).reshape(_SUMS, seats, count)
    rivals = _RIVALS[seats]
    score, own_reach = facts[SCORE], facts[_REACH]
    scores, reaches = score[rivals], own_reach[rivals]
    facts[_AHEAD] = score - scores.max(0)
    facts[_BEHIND] = -facts[_AHEAD]
    score -= scores.sum(0) / (seats - 1)
    facts[_OUTREACHED] = reaches.max(0) - own_reach
    facts[_OUTREACHING] = own_reach - reaches.sum(0) / (seats - 1)
    black = np.minimum(facts[BLACK1.index], _MOST_BLACKS)
    blacks = black[rivals]
    facts[_WEAKER] = np.minimum(blacks[0], blacks[-1])
    facts[_STRONGER] = np.maximum(blacks[0], blacks[-1])
    facts[_OVER_WEAKER : _OVER_STRONGER + 1] = black - facts[_WEAKER : _STRONGER + 1]
    facts[_RIVAL_BLACKS] = blacks.sum(0) / (seats - 1)
    grains = (_GRAIN * black + 0.5).astype(np.intp)
    left, right = grains[rivals[0]], grains[rivals[-1]]
    facts[_BLACK_WINS : _BLACK_SWEEPS + 1] = _black_chances(seats == 2)[:, grains, left, right]
    facts[_LEFT:] = (_IN_BOX - facts[: len(CHIPS)].sum(1))[:, None]
    facts[_PAIRS] = facts[_OF_COLOUR[RED]] * np.minimum(facts[ORANGE1.index], 10)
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
    return booked, _FIRST_SWITCH + switches(settings)


def switches(settings: Array) -> Array:
    """For each setting, which of the `SWITCHES` are on."""
    on: Array = np.cumsum([0, *_SWITCHES[:-1]]) + settings
    return on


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
        self._growths: dict[Setting, Array] = {}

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


def load(path: Path) -> Network:
    with np.load(path, allow_pickle=False) as stored:
        arrays = {name: stored[name] for name in stored.files}
    if arrays.get("format") != FORMAT:
        raise ValueError(f"{path} does not hold weights of format {FORMAT}. Train them again.")
    return Network(arrays)


@lru_cache(maxsize=1)
def shipped() -> Network:
    return load(Path(str(files("quacks_strategy.value") / "weights.npz")))
