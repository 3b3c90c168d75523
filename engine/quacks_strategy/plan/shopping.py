"""What to buy: short lists of chips, chosen to give away the least against `master`'s prices."""

from __future__ import annotations

from itertools import combinations_with_replacement
from typing import Any, Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from quacks_engine import Chip, View
from quacks_engine.books.red import DrawingToadstool
from quacks_engine.chips import ORANGE1, ORANGE6
from quacks_strategy.plan.games import Visit, prices_for

Array = NDArray[Any]

_STAGES: Final = {"early": range(1, 3), "mid-game": range(3, 6), "late": range(6, 9)}
_LUCK: Final = {-7: 0.2, -4: 0.5, -2: 1.0, -1: 1.0, 0: 1.0, 1: 1.0, 2: 1.0, 4: 0.5, 7: 0.2}  # coins: weight
_WORTH_A_PLACE: Final = 0.005  # points a visit
_WORTH_A_LIMIT: Final = 0.15  # points a game
_LIMITS: Final = (1, 2, 3)
_MOST_LIMITS: Final = 2
_MOST_LISTED: Final = 7
_OVERPRICED: Final = 0.9  # of what the same coins could buy
_WORK_TOGETHER: Final = 0.08  # points
_PAIR_VISITS: Final = 3


class Stage(NamedTuple):
    """Buy the first of `chips` that can be had, and then the first of another colour that the change pays for."""

    name: str
    rounds: list[int]
    chips: list[Chip]


class Shopping(NamedTuple):
    """`limits` say how many of a colour are enough."""

    stages: list[Stage]
    limits: dict[str, int]
    overpriced: list[Chip]


class _Shelf:
    """One stage's chips, the best first. Its rows are the visits, each with more and with fewer coins too."""

    def __init__(self, visits: list[Visit]) -> None:
        self.rounds = sorted({visit.view.round for visit in visits})
        prices = visits[0].view.price_list
        self.chips = chips = sorted(prices, key=lambda chip: -sum([_worth(v, chip) for v in visits]))
        supplies = [visit.view.game().supply for visit in visits]
        self._costs = np.array([prices[chip] for chip in chips])
        self._differ = np.array([[one.colour != other.colour for other in chips] for one in chips])
        self._coins = np.add.outer([visit.view.coins for visit in visits], list(_LUCK)).reshape(-1, 1)
        self._weights = np.tile(list(_LUCK.values()), len(visits)) / sum(_LUCK.values()) / len(visits)
        self._worth = _rows([[_worth(visit, chip) for chip in chips] for visit in visits])
        self._owned = _rows([[_owned(visit, chip.colour) for chip in chips] for visit in visits])
        self._on_sale = _rows([[supply.has(chip) for chip in chips] for supply in supplies])
        self._on_sale &= self._costs <= self._coins
        # Whatever is left over buys the cheapest chip, so that one is always listed.
        self._cheapest = self._costs == self._costs.min()
        self._unlimited = self._improved(self._cheapest, self._on_sale)

    def best_list(self, limits: dict[str, int]) -> tuple[float, list[Chip]]:
        """With the points that it brings over the stage."""
        reached = self._owned >= [limits.get(chip.colour, np.inf) for chip in self.chips]
        points, listed = self._unlimited
        if reached.any():
            points, listed = self._improved(listed, self._on_sale & ~reached)
        return points * len(self.rounds), [chip for chip, on in zip(self.chips, listed, strict=True) if on]

    def _improved(self, listed: Array, allowed: Array) -> tuple[float, Array]:
        """Add or drop one chip at a time, while that helps."""
        changes = np.eye(len(listed) + 1, len(listed), -1, bool)  # the first changes nothing
        while True:
            lists = (listed ^ changes) | self._cheapest
            points = self._brought(lists[:, None] & allowed) - _WORTH_A_PLACE * lists.sum(1)
            best = int(np.where(lists.sum(1) > _MOST_LISTED, -np.inf, points).argmax())
            if points[best] <= points[0] + 1e-9:
                return float(points[0]), listed
            listed = lists[best]

    def _brought(self, wanted: Array) -> Array:
        """For each list, the mean worth of what a reader buys by it."""
        rows, first = np.arange(len(self._worth)), wanted.argmax(2)
        rest = wanted & self._differ[first] & (self._costs <= self._coins - self._costs[first][..., None])
        worth = self._worth[rows, first] * wanted.any(2) + self._worth[rows, rest.argmax(2)] * rest.any(2)
        means: Array = worth @ self._weights
        return means

    def value_for_money(self) -> dict[Chip, float]:
        """The best basket with each chip, as a share of the best of all. One seldom within reach is left out."""
        worth = self._worth * self._on_sale
        fits = self._differ & (np.add.outer(self._costs, self._costs) <= self._coins[..., None])
        baskets = (worth + (worth[:, None] * fits).max(2)) * self._on_sale
        weights = self._weights[:, None] * self._on_sale
        shares = (weights * baskets).sum(0) / np.maximum(baskets.max(1) @ weights, 1e-9)
        return {chip: float(shares[at]) for at, chip in enumerate(self.chips) if weights[:, at].sum() > 0.25}


def _rows(by_visit: list[list[Any]]) -> Array:
    return np.repeat(by_visit, len(_LUCK), 0)


def _needs_search(view: View, chip: Chip) -> bool:
    """Its action pays only for a player who works out when to place a chip. In plain brews it adds nothing."""
    return isinstance(view.books[chip.colour], DrawingToadstool)


def _worth(visit: Visit, chip: Chip) -> float:
    """A plan is for someone who brews plainly, so a chip that needs a search is priced as an orange of its value."""
    gained = visit.worth.gained
    if not _needs_search(visit.view, chip):
        return gained[chip.index]
    least, most = gained[ORANGE1.index], gained[ORANGE6.index]
    return min(gained[chip.index], least + (most - least) * (chip.value - 1) / (ORANGE6.value - 1))


def _owned(visit: Visit, colour: str) -> int:
    return sum([count for chip, count in visit.view.owned.items() if chip.colour == colour])


def shopping(visits: list[Visit]) -> Shopping:
    by_stage = {name: [v for v in visits if v.view.round in rounds] for name, rounds in _STAGES.items()}
    shelves = {name: _Shelf(found) for name, found in by_stage.items() if found}

    def brings(limits: dict[str, int]) -> float:
        return sum([shelf.best_list(limits)[0] for shelf in shelves.values()])

    prices, unlimited = visits[0].view.price_list, brings({})
    colours = dict.fromkeys([chip.colour for chip in prices])
    gains = {(colour, most): brings({colour: most}) - unlimited for colour in colours for most in _LIMITS}
    limits: dict[str, int] = {}
    for colour, most in sorted(gains, key=gains.__getitem__, reverse=True):
        more = {colour: most} | limits
        if gains[colour, most] > _WORTH_A_LIMIT and len(more) <= _MOST_LIMITS:
            limits = more if brings(more) > brings(limits) + _WORTH_A_LIMIT else limits
    stages = [Stage(name, shelf.rounds, shelf.best_list(limits)[1]) for name, shelf in shelves.items()]
    by_shelf = [shelf.value_for_money() for shelf in shelves.values()]
    shares = {chip: max([each.get(chip, 0.0) for each in by_shelf]) for chip in prices}
    unlisted = [chip for chip in prices if not any([chip in stage.chips for stage in stages])]
    judged = [chip for chip in unlisted if not _needs_search(visits[0].view, chip)]
    overpriced = [chip for chip in judged if 0 < shares[chip] < _OVERPRICED]
    return Shopping(stages, limits, sorted(overpriced, key=shares.__getitem__))


def pairs(visits: list[Visit]) -> list[tuple[str, str, float]]:
    """The colours that work together, best first, with the points that a chip of one adds to one of the other."""
    sample = sorted(visits, key=lambda visit: abs(visit.view.round - 4))[:_PAIR_VISITS]
    lowest = {chip.colour: chip for chip in sorted(sample[0].view.price_list, reverse=True)}
    added = dict.fromkeys([(one, other) for one in lowest for other in lowest], 0.0)
    for view, worth in sample:
        for colour, chip in lowest.items():
            game = view.game()
            for _ in range(2):
                game.players[view.seat].brew.add(chip)
            richer = prices_for(game, view.seat)
            for other in lowest.values():
                change = richer.gained[other.index] - worth.gained[other.index]
                added[colour, other.colour] += change / 2 / len(sample)
    # The lesser of the two ways round, since a true bond shows in both and the network's error seldom does.
    found = [(a, b, min(added[a, b], added[b, a])) for a, b in combinations_with_replacement(lowest, 2)]
    return sorted([pair for pair in found if pair[2] >= _WORK_TOGETHER], key=lambda pair: -pair[2])
