"""A gauntlet: variants that never meet, and each play one field on the same seeds from the same seats."""

from __future__ import annotations

from itertools import permutations


class Gauntlet:
    """The field is the last `seats - 1` entrants. Its order changes from seed to seed, and so do neighbours."""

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
