"""A sequential test of whether NEW wins more than OLD, which may be looked at after every seed.

It is a sequential probability ratio test in its betting form. One gambler bets, seed by seed, against "NEW is no
better", and another against "NEW is better by the margin". While a claim is true, no way of betting against it
multiplies the stake by 20 more often than one time in 20 (Ville's inequality). That assumes nothing about how the
seeds' results are distributed, which matters because two like bots differ on few of them.
"""

from __future__ import annotations

import math
from typing import Final

BETTER: Final = "better"
NOT_BETTER: Final = "not_better"
UNDECIDED: Final = "undecided"

_MOST_AT_STAKE: Final = 0.8  # of a gambler's purse, on one seed
_FIRST_GUESS: Final = 0.5  # at the mean square of a seed's gap; it counts as one seed


class SequentialTest:
    """`better` with no true gap, and `not_better` with one of `margin`, each have at most the chance `error`."""

    def __init__(self, margin: float, error: float) -> None:
        self.verdict = UNDECIDED
        self.seeds = 0
        self.bound = -math.log(error)
        self.for_better = self.against_better = 0.0  # log likelihood ratios
        self._margin = margin
        self._sum = self._squares = 0.0

    def add(self, gap: float) -> None:
        """One more seed: NEW's share of the wins on it, less OLD's. Nothing changes a verdict."""
        if self.verdict != UNDECIDED:
            return
        self.for_better += math.log1p(self._bet(0.0, 1) * gap)
        self.against_better += math.log1p(self._bet(self._margin, -1) * (self._margin - gap))
        self.seeds += 1
        self._sum += gap
        self._squares += gap * gap
        if self.for_better >= self.bound:
            self.verdict = BETTER
        elif self.against_better >= self.bound:
            self.verdict = NOT_BETTER

    def _bet(self, claim: float, side: int) -> float:
        """Kelly's stake, on the other claim being true or on what has been seen, if that is clearly further off."""
        seeds = self.seeds + 1
        square = (_FIRST_GUESS + self._squares - 2 * claim * self._sum + self.seeds * claim**2) / seeds
        seen = side * (self._sum - self.seeds * claim) / seeds - math.sqrt(square / seeds)
        return min(max(self._margin, seen) / square, _MOST_AT_STAKE / (1 - claim))
