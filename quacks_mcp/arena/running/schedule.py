"""Who sits where, and with which seed."""

from __future__ import annotations

from collections import Counter
from functools import cache
from hashlib import blake2b
from itertools import combinations, permutations, product

Pattern = tuple[int, ...]


class Schedule:
    """Within each seed, every entrant takes every seat equally often and meets every other equally often.

    A pattern such as (0, 1, 3) seats entrants r, r+1 and r+3, for each r in turn. From seed to seed its
    order changes, so that neighbours (who matter to black chips) change too.
    """

    def __init__(self, entrants: int, seats: int) -> None:
        self.entrants = entrants
        self._orders = [
            [(0, *rest) for rest in permutations(pattern[1:])] for pattern in _patterns(entrants, seats)
        ]
        self.games_per_seed = entrants * len(self._orders)

    def round_up(self, games: int) -> int:
        return -(-games // self.games_per_seed) * self.games_per_seed

    def seed_of(self, game: int) -> int:
        """Games and seeds both count from 0."""
        return game // self.games_per_seed

    def table(self, game: int) -> list[int]:
        """The entrant in each seat."""
        seed, place = divmod(game, self.games_per_seed)
        pattern, rotation = divmod(place, self.entrants)
        orders = self._orders[pattern]
        return [(rotation + offset) % self.entrants for offset in orders[seed % len(orders)]]


def derive(seed: str, *labels: object) -> str:
    """A new seed that follows from `seed`, and does not give it away."""
    message = "/".join([*map(str, labels), seed])
    return blake2b(message.encode("utf-8", "surrogatepass"), digest_size=16).hexdigest()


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
