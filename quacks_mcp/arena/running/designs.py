"""Ways to seat a field fairly. Stored folders depend on every table here: a change needs a new version."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from functools import cache
from hashlib import blake2b
from itertools import combinations, permutations, product
from typing import Final, Protocol

Pattern = tuple[int, ...]

_LONGEST_CYCLE: Final = 400  # tables, about as many as it takes for 64 entrants to meet


class Design(Protocol):
    games_per_seed: int
    rotation: int  # games, after which all have played equally often

    def table(self, game: int) -> list[int]:
        """The entrant in each seat."""


class WholeField:
    """Version 1. Within each seed, every entrant takes every seat and meets every other equally often.

    A pattern such as (0, 1, 3) seats entrants r, r+1 and r+3, for each r in turn. From seed to seed its
    order changes, so that neighbours (who matter to black chips) change too.
    """

    def __init__(self, entrants: int, seats: int) -> None:
        self._entrants = entrants
        self._orders = [
            [(0, *rest) for rest in permutations(pattern[1:])] for pattern in _patterns(entrants, seats)
        ]
        self.games_per_seed = self.rotation = entrants * len(self._orders)

    def table(self, game: int) -> list[int]:
        seed, place = divmod(game, self.games_per_seed)
        pattern, rotation = divmod(place, self._entrants)
        orders = self._orders[pattern]
        return [(rotation + offset) % self._entrants for offset in orders[seed % len(orders)]]


class OneTable:
    """Version 2. A seed is one table, whose entrants take each of its seats once.

    In a round everyone sits at one table, with those whom they have met least. After a cycle of rounds the
    same tables are dealt to other entrants, so that a late game is found as quickly as an early one.
    """

    def __init__(self, entrants: int, seats: int) -> None:
        self._entrants, self._seats = entrants, seats
        self.games_per_seed = seats
        self.rotation = math.lcm(entrants, seats)
        tables = self.rotation // seats
        self._cycle = tables * math.ceil(min(entrants * (entrants - 1), _LONGEST_CYCLE) / tables)
        self._tables: list[list[int]] = []
        self._met = [[0] * entrants for _ in range(entrants)]
        self._cast = (0, list(range(entrants)))

    def table(self, game: int) -> list[int]:
        seed, turn = divmod(game, self._seats)
        order = _shuffled(self.guests(seed), "seats", seed)
        return order[turn:] + order[:turn]

    def guests(self, seed: int) -> list[int]:
        cycle, place = divmod(seed, self._cycle)
        while len(self._tables) <= place:
            self._add_rotation()
        if self._cast[0] != cycle:
            everyone = list(range(self._entrants))
            self._cast = cycle, _shuffled(everyone, "cast", cycle) if cycle else everyone
        return [self._cast[1][part] for part in self._tables[place]]

    def _add_rotation(self) -> None:
        tables: list[list[int]] = [[]]
        for round_ in range(self.rotation // self._entrants):
            waiting = _shuffled(range(self._entrants), "round", len(self._tables), round_)
            chairs = []
            while waiting:
                if len(tables[-1]) == self._seats:
                    tables.append([])
                table = tables[-1]
                free = [entrant for entrant in waiting if entrant not in table]
                guest = min(free, key=lambda entrant: self._meetings(entrant, table))
                waiting.remove(guest)
                self._count(guest, table, 1)
                chairs.append((table, len(table)))
                table.append(guest)
            # The last tables of a round got whoever was left.
            while any([self._swap_if_better(*one, *other) for one, other in combinations(chairs, 2)]):
                pass
        self._tables += tables

    def _swap_if_better(self, here: list[int], seat: int, there: list[int], other_seat: int) -> bool:
        """Better means a lower sum of squares of how often each pair has met."""
        one, other = here[seat], there[other_seat]
        if one in there or other in here:
            return False
        ours = [guest for guest in here if guest != one and guest not in there]
        theirs = [guest for guest in there if guest != other and guest not in here]
        now = self._meetings(one, ours) + self._meetings(other, theirs) - len(ours) - len(theirs)
        if self._meetings(one, theirs) + self._meetings(other, ours) >= now:
            return False
        for entrant, left, joined in ((one, ours, theirs), (other, theirs, ours)):
            self._count(entrant, left, -1)
            self._count(entrant, joined, 1)
        here[seat], there[other_seat] = other, one
        return True

    def _meetings(self, entrant: int, others: list[int]) -> int:
        return sum(map(self._met[entrant].__getitem__, others))

    def _count(self, entrant: int, others: list[int], meetings: int) -> None:
        for other in others:
            self._met[entrant][other] += meetings
            self._met[other][entrant] += meetings


class Gauntlet:
    """Variants that never meet, and each play one field on the same seeds from the same seats.

    The field is the last `seats - 1` entrants. Its order changes from seed to seed, and so do neighbours.
    """

    def __init__(self, entrants: int, seats: int) -> None:
        variants = entrants - seats + 1
        self._seats = seats
        self._orders = list(permutations(range(variants, entrants)))
        self.games_per_seed = self.rotation = variants * seats

    def table(self, game: int) -> list[int]:
        seed, place = divmod(game, self.games_per_seed)
        variant, turn = divmod(place, self._seats)
        order = [variant, *self._orders[seed % len(self._orders)]]
        return order[turn:] + order[:turn]


def _shuffled(entrants: Iterable[int], *labels: object) -> list[int]:
    """Not by `random`, whose shuffle may change with Python's version."""
    return sorted(entrants, key=lambda entrant: blake2b(f"{labels}{entrant}".encode()).digest())


@cache
def _patterns(entrants: int, seats: int) -> list[Pattern]:
    """A few patterns in which every distance between two entrants is equally common: a difference family."""
    every = [(0, *rest) for rest in combinations(range(1, entrants), seats - 1)]
    gaps = {pattern: Counter([(a - b) % entrants for a, b in permutations(pattern, 2)]) for pattern in every}
    for most, start in product([entrants - 1, 2 * (entrants - 1)], range(len(every))):
        met: Counter[int] = Counter()
        chosen: list[Pattern] = []
        while len(chosen) < most:
            growth = {p: sum([n * (2 * met[gap] + n) for gap, n in gaps[p].items()]) for p in every}
            chosen.append(min(every[start:] + every[:start], key=growth.__getitem__))
            met += gaps[chosen[-1]]
            if len({met[gap] for gap in range(1, entrants)}) == 1:
                return chosen
    return every
