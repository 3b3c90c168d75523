"""What the network reads. Every input has a name, so that weights outlive the list that they were trained on.

A table is an array of rows, one for each seat. A seat's inputs are its row and a few facts about its rivals.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import comb
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from quacks_engine.books.black import black_reward
from quacks_engine.boxes.registry import EXPANSIONS
from quacks_engine.chips import BLACK1, BOOK_COLOURS, CHIPS, GREEN, KNOWN_CHIPS, ORANGE1, RED, WHITES, Chip
from quacks_engine.content import Content, content_of
from quacks_engine.game import Game
from quacks_engine.phases import LAST_ROUND
from quacks_engine.player import Player
from quacks_engine.tubes import TUBES
from quacks_strategy.outline.coloured import DRAWN

Array = NDArray[Any]
Setting = tuple[int, ...]  # the round, the seats, test tubes, fortune cards, then each colour's set

# A row is the count of each chip, then these.
SCORE: Final = len(KNOWN_CHIPS)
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
_FACTS: Final = _LEFT + len(KNOWN_CHIPS)

_COLUMN_NAMES: Final = ["score", "rubies", "droplet", "tubes", "flask", "kept", "kept value"]
_FACT_NAMES: Final = [
    *[chip.name for chip in KNOWN_CHIPS], *_COLUMN_NAMES, "reach", "coloured", *[f"{c}s" for c in BOOK_COLOURS],
    "behind", "ahead", "outreached", "outreaching", "weaker", "stronger", "over weaker", "over stronger",
    "rival blacks", "black wins", "black sweeps", "pairs", *[f"{chip.name} left" for chip in KNOWN_CHIPS],
]  # fmt: skip

_MOST_BLACKS: Final = 6
_GRAIN: Final = 4  # a bag that is only expected may hold quarters of a black chip
IN_BOX: Final = np.array([chip.in_box for chip in KNOWN_CHIPS], np.float32)


class _Feature(NamedTuple):
    """A fact, clipped to a range and scaled. With a colour, it is read again under that colour's book."""

    fact: int
    low: int
    high: int
    scale: float
    colour: str = ""

    def name(self) -> str:
        return f"{_FACT_NAMES[self.fact]} {self.low} to {self.high}"


def _steps(fact: int, low: int, high: int, scale: float, colour: str = "") -> list[_Feature]:
    return [_Feature(fact, step, step + 1, scale, colour) for step in range(low, high)]


def _features(chips: Sequence[Chip]) -> list[_Feature]:
    return [
        *[_Feature(chip.index, 0, 12, 0.5, chip.colour) for chip in chips],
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
            for chip in chips if not chip.white
        ],
    ]  # fmt: skip


def _switch_counts(content: Content) -> list[int]:
    sets = [max(content.sets_of(colour)) + 1 for colour in BOOK_COLOURS]
    return [LAST_ROUND + 1, content.most_seats + 1, 2, 2, *sets]


class Names(NamedTuple):
    """The first layer's inputs: the features, some of them again under their colour's book, and the switches."""

    columns: list[str]
    switches: list[str]
    inputs: list[str]


def _names(chips: Sequence[Chip], content: Content) -> Names:
    kinds = ["round", "seats", "test tubes", "fortune cards", *BOOK_COLOURS]
    counts = dict(zip(kinds, _switch_counts(content), strict=True))
    switched = [f"{kind}:{number}" for kind, count in counts.items() for number in range(count)]
    features = _features(chips)
    booked = [
        f"{feature.name()} under {feature.colour}:{number}"
        for feature in features
        if feature.colour in BOOK_COLOURS
        for number in range(1, counts[feature.colour])
    ]
    plain = [feature.name() for feature in features]
    return Names([*[chip.name for chip in chips], *_COLUMN_NAMES], switched, plain + booked + switched)


_EVERYTHING: Final = content_of(tuple(EXPANSIONS))
NAMES: Final = _names(KNOWN_CHIPS, _EVERYTHING)
BASE_NAMES: Final = _names(CHIPS, content_of())
INPUTS: Final = len(NAMES.inputs)
SWITCHES: Final = len(NAMES.switches)
MOST_SEATS: Final = _EVERYTHING.most_seats

_FEATURES: Final = _features(KNOWN_CHIPS)
_PICK: Final = np.array([feature.fact for feature in _FEATURES])
_LOW: Final = np.array([feature.low for feature in _FEATURES], np.float32)
_HIGH: Final = np.array([feature.high for feature in _FEATURES], np.float32)
_SCALE: Final = np.array([feature.scale for feature in _FEATURES], np.float32)
_ZERO: Final = np.clip(np.float32(0), _LOW, _HIGH)
_RIVALS: Final = {
    seats: np.array([[(seat + step) % seats for seat in range(seats)] for step in range(1, seats)])
    for seats in range(2, MOST_SEATS + 1)
}

FEATURES: Final = len(_FEATURES)
BOOKED: Final = np.array([place for place, feature in enumerate(_FEATURES) if feature.colour in BOOK_COLOURS])
_COLOUR_OF: Final = [BOOK_COLOURS.index(_FEATURES[place].colour) for place in BOOKED]
_SWITCHES: Final = _switch_counts(_EVERYTHING)
_FIRST_BOOKED: Final = np.cumsum([FEATURES, *[_SWITCHES[4 + colour] - 1 for colour in _COLOUR_OF[:-1]]])


@lru_cache(maxsize=1)
def _sums() -> Array:
    """What each column adds to the facts that are plain sums."""
    sums = np.eye(_SUMS, COLUMNS, dtype=np.float32)
    sums[_REACH, DROPLET] = 1
    for chip in KNOWN_CHIPS[len(WHITES) :]:
        sums[_REACH, chip.index] = DRAWN * chip.value
        sums[_COLOURED, chip.index] = 1
        if chip.colour in _OF_COLOUR:
            sums[_OF_COLOUR[chip.colour], chip.index] = 1
    return sums


@lru_cache(maxsize=2)
def _black_chances(duel: bool) -> Array:
    """The chances of at least each reward, by the grains of black that a seat and its two neighbours own."""
    counts = range(_MOST_BLACKS + 1)
    drawn = np.array(
        [[comb(whole, n) * DRAWN**n * (1 - DRAWN) ** (whole - n) for n in counts] for whole in counts]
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


def reach(tables: Array) -> Array:
    """About how far the droplet and the coloured chips of each row carry its pot."""
    return tables @ _sums()[_REACH]  # type: ignore[no-any-return]


def describe(tables: Array, in_box: Array = IN_BOX) -> Array:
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
    facts[_LEFT:] = (in_box[:, None] - facts[:SCORE].sum(1))[:, None]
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
    booked = _FIRST_BOOKED + sets - 1
    return booked, INPUTS - SWITCHES + switches(settings)


def switches(settings: Array) -> Array:
    """For each setting, which of the `SWITCHES` are on."""
    on: Array = np.cumsum([0, *_SWITCHES[:-1]]) + settings
    return on
