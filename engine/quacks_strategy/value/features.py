"""The network's named inputs. Each is a feature of a seat and its rivals, counted where one switch is on.

A chip is read once plainly and once more under its colour's book, so the books share what they have in common.
The same goes for a penny and its witch.
"""

from __future__ import annotations

from functools import lru_cache
from itertools import combinations, product
from math import comb
from typing import Final, NamedTuple

import numpy as np

from quacks_engine.books.black import black_reward
from quacks_engine.chips import (
    BLACK,
    BLACK1,
    BLUE,
    BOOK_COLOURS,
    GREEN,
    KNOWN_CHIPS,
    LOCOWEED,
    ORANGE1,
    PURPLE,
    RED,
    YELLOW,
    Chip,
    chips_of,
)
from quacks_engine.tubes import TUBES
from quacks_engine.witches.witch import METALS
from quacks_strategy.outline.coloured import COLOURED
from quacks_strategy.value.inputs import (
    ALWAYS,
    BLACK_RACE,
    COLUMN_NAMES,
    COLUMNS,
    COUNTS,
    DROPLET,
    EXPANDED,
    KEEPING,
    MOST_SEATS,
    OWN,
    RULES,
    SCORE,
    SHARED,
    SWITCHES,
    WITH_TUBES,
    Array,
)

# The share of its coloured chips that a seat draws. Unlike the outline's, it can change only with new weights.
_DRAWN: Final = 0.62
_MOST_BLACKS: Final = 6
_GRAIN: Final = 4  # a bag that is only expected may hold quarters of a black chip
_COLOURS: Final = list(dict.fromkeys([chip.colour for chip in COLOURED]))
_AMOUNTS: Final = [count for count in COUNTS if count.most > 1]
_WITH_OWN: Final = ["colours", "oranges", "dear", *[count.name for count in _AMOUNTS]]
# What works together in the expansions: a count, and another that helps it up to a limit. Hidden layers
# would find these too, but only from far more games.
_TOGETHER: Final = [
    *[(chip.name, "oranges", 2 * chip.value + 1, BLUE) for chip in chips_of(BLUE)],
    *[(low.name, high.name, 2, RED) for low, high in combinations(chips_of(RED), 2)],
    *[(f"{colour}s", "dear", 8, colour) for colour in (GREEN, RED, YELLOW, PURPLE, LOCOWEED)],
    *[(f"{colour}s", "coloured", 16, colour) for colour in (GREEN, BLUE, PURPLE, LOCOWEED)],
    (f"{LOCOWEED}s", "colours", 8, LOCOWEED), (f"{LOCOWEED}s", "behind", 8, LOCOWEED),
    (f"{YELLOW}s", "rubies", 3, YELLOW), ("silver penny", "flask", 1, "silver"),
    *[(f"{metal} penny", "reach", 40, metal) for metal in METALS],
    *[(f"{metal} penny", "rubies", 6, metal) for metal in ("copper", "gold")],
    ("gold penny", "dear", 10, "gold"), ("gold penny", "colours", 8, "gold"),
]  # fmt: skip
_PRODUCTS: Final = [
    *[(f"{count} with {other}", count, other, most, most) for count, other, most, _ in _TOGETHER],
    *[(f"{fact} with {effect.id}", effect.id, fact, 10, 1) for fact in _WITH_OWN for effect in OWN],
]

# Facts, in the order that `_facts_of` works them out. Those that are sums of a row come first.
_SUMS: Final = [
    *COLUMN_NAMES,
    *[f"{c}s" for c in _COLOURS],
    "coloured",
    "dear",
    "lead",
    "reach",
    "own blacks",
]
_FACTS: Final[dict[str, int]] = {
    name: place
    for place, name in enumerate([
        *_SUMS, "behind", "outreached", "ahead", "outreaching", "rival blacks", "weaker", "stronger",
        "over weaker", "over stronger", "black wins", "black sweeps", "pairs", "one",
        *[f"{chip.name} left" for chip in KNOWN_CHIPS], "left blacks", "most blacks", "colours",
        *[name for name, *_ in _PRODUCTS],
    ])
}  # fmt: skip
_COMPARED: Final = _FACTS["lead"]  # this and the next two are compared with the rivals'
_BEHIND: Final = _FACTS["behind"]
_AHEAD: Final = _FACTS["ahead"]
_WEAKER: Final = _FACTS["weaker"]
_PAIRS: Final = _FACTS["pairs"]
_REDS: Final = _FACTS[f"{RED}s"]
_LEFT: Final = _FACTS["one"] + 1
_LEFT_BLACKS: Final = _FACTS["left blacks"]
_IN_POT: Final = _FACTS["colours"]
_COUNTED: Final = np.array([_FACTS[row[1]] for row in _PRODUCTS])
_HELPING: Final = np.array([_FACTS[row[2]] for row in _PRODUCTS])
_MOST_HELP, _HELP_UNIT = np.array([row[3:] for row in _PRODUCTS], np.float32).T[:, :, None, None]
_RIVALS: Final = {
    seats: np.array([[(seat + step) % seats for seat in range(seats)] for step in range(1, seats)])
    for seats in range(2, MOST_SEATS + 1)
}


class _Feature(NamedTuple):
    """A fact, clipped to a range and scaled. It is read again under each book or witch of its `pools`."""

    fact: str
    low: int
    high: int
    scale: float
    pools: tuple[str, ...] = ()
    gate: str = ALWAYS

    def name(self) -> str:
        return f"{self.fact} {self.low} to {self.high}"


def _steps(
    fact: str, low: int, high: int, scale: float, pools: tuple[str, ...] = (), gate: str = ALWAYS
) -> list[_Feature]:
    return [_Feature(fact, step, step + 1, scale, pools, gate) for step in range(low, high)]


def _gate(chip: Chip) -> str:
    return ALWAYS if chip.in_box else f"with {chip.name}"


def _features() -> list[_Feature]:
    silver, copper, gold = METALS
    found = [
        _Feature("one", 0, 1, 1.0),
        *[_Feature(chip.name, 0, 12, 0.5, (chip.colour,), _gate(chip)) for chip in KNOWN_CHIPS],
        *[step for colour in BOOK_COLOURS for step in _steps(f"{colour}s", 0, 3, 0.5, (colour,))],
        *[_Feature(chip.name, 0, 1, 0.5, (chip.colour,), _gate(chip)) for chip in COLOURED if not chip.in_box],
        *[_Feature(chip.name, 0, 1, 0.5, (RED,), EXPANDED) for chip in chips_of(RED)[1:]],
        _Feature(ORANGE1.name, 0, 4, 0.4, (RED, BLUE)), _Feature("pairs", 0, 40, 0.15, (RED,)),
        _Feature("coloured", 0, 30, 0.2), _Feature("dear", 0, 12, 0.3, (gold,), EXPANDED),
        _Feature("colours", 0, 8, 0.5, (gold, LOCOWEED), EXPANDED),
        _Feature("rubies", 0, 12, 0.4, (GREEN, YELLOW, copper, gold)), *_steps("rubies", 0, 4, 0.5),
        _Feature("droplet", 0, 30, 0.3), _Feature("flask", 0, 1, 1.0, (silver,)),
        _Feature("kept", 0, 6, 0.5, (), KEEPING), _Feature("kept value", 0, 20, 0.25, (), KEEPING),
        _Feature("tubes", 0, 12, 0.2, (), WITH_TUBES), *_steps("tubes", 0, len(TUBES), 0.5, (), WITH_TUBES),
        _Feature("score", -40, 40, 0.1), _Feature("behind", 0, 50, 0.15), _Feature("ahead", 0, 30, 0.15),
        _Feature("behind", 0, 8, 0.15, (LOCOWEED,), EXPANDED), _Feature("reach", 0, 60, 0.15),
        _Feature("outreached", -20, 20, 0.2), _Feature("outreaching", -20, 20, 0.2),
        *_steps(BLACK1.name, 0, 4, 0.7, (BLACK,), BLACK_RACE), _Feature("rival blacks", 0, 6, 0.5, (BLACK,)),
        *[step for side in ("weaker", "stronger") for step in _steps(side, 0, 3, 0.5, (), BLACK_RACE)],
        *[step for side in ("weaker", "stronger") for step in _steps(f"over {side}", -2, 2, 0.7, (), BLACK_RACE)],
        *[_Feature(f"black {prize}", 0, 1, 3.0, (), BLACK_RACE) for prize in ("wins", "sweeps")],
        *[_Feature(f"{whose} blacks", 0, 6, 0.5, (BLACK,), EXPANDED) for whose in ("left", "most")],
    ]  # fmt: skip
    for chip in COLOURED:
        pools = (chip.colour,) if chip.value == 4 else ()
        found.append(_Feature(f"{chip.name} left", 0, 8, 0.15, pools, _gate(chip)))
    for count in COUNTS:
        gate = f"with {count.counter.name}"
        found.append(_Feature(count.name, 0, count.most, min(1.0, 2 / count.most), (count.token,), gate))
    for counted, other, _, pool in _TOGETHER:
        found.append(
            _Feature(f"{counted} with {other}", 0, 8, 3.0 if pool in METALS else 0.7, (pool,), EXPANDED)
        )
    for effect in OWN:
        found.append(_Feature(effect.id, 0, 1, 1.0, (), effect.expansion))
        found += [
            _Feature(f"{fact} with {effect.id}", 0, 10, 0.25, (), effect.expansion) for fact in _WITH_OWN
        ]
    return found


_FEATURES: Final = _features()
FEATURES: Final = len(_FEATURES)
SCALES: Final = np.array([feature.scale for feature in _FEATURES], np.float32)


def _inputs() -> dict[str, tuple[int, int]]:
    inputs = {name: (0, SWITCHES[name]) for name in RULES}
    for place, feature in list(enumerate(_FEATURES))[1:]:
        inputs[feature.name()] = (place, SWITCHES[feature.gate])
        is_product = _FACTS[feature.fact] > _IN_POT  # a base book's rows would reach into base games
        for effect in SHARED:
            if effect.pool in feature.pools and (
                effect.expansion or (effect.pool in BOOK_COLOURS and not is_product)
            ):
                inputs[f"{feature.name()} under {effect.id}"] = (place, SWITCHES[effect.id])
    return inputs


_INPUTS: Final = _inputs()
INPUTS: Final = list(_INPUTS)
FEATURE_OF: Final = np.array([pair[0] for pair in _INPUTS.values()])
SWITCH_OF: Final = np.array([pair[1] for pair in _INPUTS.values()])


def input_for(name: str) -> str:
    """The input that stands for a column of a row, or for a switch."""
    return next((feature.name() for feature in _FEATURES if feature.fact == name), name)


def likenesses(trained: set[str]) -> dict[str, dict[str, float]]:
    """For inputs that have no weights of their own, the blend of `trained` ones that they are read as.

    A book or witch is the mean of its pool. A chip is an orange1, and droplet steps for the rest of its value.
    """
    found: dict[str, dict[str, float]] = {}
    for effect in SHARED:
        pool = [other.id for other in SHARED if other.pool == effect.pool and other.id in trained]
        if pool and effect.expansion and effect.id not in trained:
            for name in INPUTS:
                if name.rpartition(" under ")[2] == effect.id:
                    found[name] = {name.removesuffix(effect.id) + other: 1 / len(pool) for other in pool}
    scales = {feature.name(): feature.scale for feature in _FEATURES}
    orange, droplet = input_for(ORANGE1.name), input_for("droplet")
    for chip in COLOURED:
        if input_for(chip.name) not in trained:
            steps = _DRAWN * (chip.value - 1) * scales[droplet] / scales[orange]
            found[input_for(chip.name)] = {orange: 1.0, droplet: steps}
    return found


@lru_cache(maxsize=1)
def _sums() -> Array:
    sums = np.eye(len(_SUMS), COLUMNS, dtype=np.float32)
    sums[[_FACTS["lead"], _FACTS["reach"], _FACTS["own blacks"]], [SCORE, DROPLET, BLACK1.index]] = 1
    for chip in COLOURED:
        sums[_FACTS["reach"], chip.index] = _DRAWN * chip.value
        sums[[_FACTS["coloured"], _FACTS[f"{chip.colour}s"]], chip.index] = 1
        sums[_FACTS["dear"], chip.index] = chip.value > 1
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


def reach(tables: Array) -> Array:
    """About how far the droplet and the coloured chips of each row carry its pot."""
    return tables @ _sums()[_FACTS["reach"]]  # type: ignore[no-any-return]


def _facts_of(tables: Array, in_box: Array, expanded: bool) -> Array:
    """As [fact, seat, table]. The arrays are small, so the time goes on the number of calls."""
    count, seats, _ = tables.shape
    facts = np.zeros((len(_FACTS) if expanded else _LEFT_BLACKS, seats, count), np.float32)
    np.matmul(_sums(), tables.T.reshape(COLUMNS, -1), out=facts[: len(_SUMS)].reshape(len(_SUMS), -1))
    own, rivals = facts[_COMPARED : _COMPARED + 3], _RIVALS[seats]
    black = own[2]
    np.minimum(black, _MOST_BLACKS, out=black)
    theirs = own.take(rivals, 1)
    most, mean = np.maximum.reduce(theirs, 1), np.add.reduce(theirs, 1) / (seats - 1)
    np.subtract(most[:2], own[:2], out=facts[_BEHIND:_AHEAD])
    np.negative(facts[_BEHIND], out=facts[_AHEAD])
    np.subtract(own[1], mean[1], out=facts[_AHEAD + 1])
    facts[_AHEAD + 2] = mean[2]
    facts[SCORE] -= mean[0]
    left, right = theirs[2, 0], theirs[2, -1]
    np.minimum(left, right, out=facts[_WEAKER])
    np.maximum(left, right, out=facts[_WEAKER + 1])
    np.subtract(black, facts[_WEAKER : _WEAKER + 2], out=facts[_WEAKER + 2 : _WEAKER + 4])
    grains = (_GRAIN * black + 0.5).astype(np.intp)
    beside = grains.take(rivals, 0)
    facts[_WEAKER + 4 : _PAIRS] = _black_chances(seats == 2)[:, grains, beside[0], beside[-1]]
    np.multiply(facts[_REDS], np.minimum(facts[ORANGE1.index], 10), out=facts[_PAIRS])
    facts[_PAIRS + 1] = 1
    facts[_LEFT:_LEFT_BLACKS] = (in_box - np.add.reduce(facts[:SCORE], 1))[:, None]
    if expanded:
        facts[_LEFT_BLACKS], facts[_LEFT_BLACKS + 1] = left, most[2]
        missed = np.exp(facts[COLUMNS : COLUMNS + len(_COLOURS)] * np.float32(np.log(1 - _DRAWN)))
        facts[_IN_POT] = len(_COLOURS) - np.add.reduce(missed, 0)
        helping = np.minimum(np.maximum(facts.take(_HELPING, 0), 0), _MOST_HELP) / _HELP_UNIT
        np.multiply(facts.take(_COUNTED, 0), helping, out=facts[_IN_POT + 1 :])
    return facts


class Reader:
    """Reads some of the features, before they are moved by `zeros` and multiplied by `SCALES`."""

    def __init__(self, places: tuple[int, ...]) -> None:
        features = [_FEATURES[place] for place in places]
        self._facts = np.array([_FACTS[feature.fact] for feature in features])
        self._expanded = bool(self._facts.max() >= _LEFT_BLACKS)
        self._low = np.array([[feature.low] for feature in features], np.float32)
        self._high = np.array([[feature.high] for feature in features], np.float32)
        self.zeros: Array = np.minimum(np.maximum(self._low, 0), self._high)

    def read(self, tables: Array, in_box: Array) -> Array:
        """From [table, seat, column] and [chip, table or 1], as [feature, seat and table]."""
        facts = _facts_of(tables, in_box, self._expanded)
        features: Array = facts.take(self._facts, 0).reshape(len(self._facts), -1)
        np.maximum(features, self._low, out=features)
        np.minimum(features, self._high, out=features)
        return features


@lru_cache(maxsize=64)
def reader_of(places: tuple[int, ...]) -> Reader:
    return Reader(places)


def describe(tables: Array, in_box: Array) -> Array:
    """Every feature, as [table, seat, feature]. `in_box` is [table, chip]."""
    reader = reader_of(tuple(range(FEATURES)))
    features: Array = (reader.read(tables, in_box.T) - reader.zeros) * SCALES[:, None]
    return features.reshape(FEATURES, tables.shape[1], -1).T
