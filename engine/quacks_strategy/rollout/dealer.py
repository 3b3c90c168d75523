"""Chance for rollouts: fair, and as nearly the same as can be for bags that differ a little."""

from __future__ import annotations

from hashlib import blake2b
from math import inf, log

from quacks_engine.brew import Brew
from quacks_engine.chips import KNOWN_CHIPS, Chip
from quacks_engine.dealer import Dealer


class CommonDealer(Dealer):
    """Each kind of chip has an exponential clock that runs as fast as it has copies, and the first to ring is drawn.

    So one more chip in a bag leaves the order of the other kinds as it was. Picking by place in the bag would not.
    """

    def __init__(self, seed: str) -> None:
        super().__init__(seed)
        self._clocks: dict[tuple[int, int], _Clocks] = {}

    def draw(self, brew: Brew, round_: int, purpose: str = "draw") -> Chip:
        clocks = self._clocks.get((round_, brew.seat))
        if clocks is None:
            clocks = self._clocks[round_, brew.seat] = _Clocks(f"{self.seed}/{round_}/{brew.seat}")
        return KNOWN_CHIPS[clocks.ring(brew.unseen() if brew.shown else brew.bag)]


class _Clocks:
    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._left = [-1.0] * len(KNOWN_CHIPS)  # below zero until a clock is wound
        self._wound = [0] * len(KNOWN_CHIPS)

    def ring(self, counts: list[int]) -> int:
        left, first, soonest = self._left, 0, inf
        for kind, count in enumerate(counts):
            if count:
                if left[kind] < 0.0:
                    self._wind(kind)
                if left[kind] < soonest * count:
                    first, soonest = kind, left[kind] / count
        for kind, count in enumerate(counts):
            if count:
                left[kind] = max(left[kind] - soonest * count, 0.0)
        left[first] = -1.0
        return first

    def _wind(self, kind: int) -> None:
        self._wound[kind] += 1
        digest = blake2b(f"{self._seed}/{kind}/{self._wound[kind]}".encode(), digest_size=6).digest()
        self._left[kind] = -log((int.from_bytes(digest, "big") + 0.5) / 2**48)
