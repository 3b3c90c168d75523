"""Means over whole seeds, with Student's t for their intervals and tests.

Games on one seed share their luck, so a seed is one piece of evidence, however many games it has.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Final

import numpy as np
from numpy.typing import NDArray

from quacks_mcp.arena.results import Interval

Floats = NDArray[np.float64]

# A few seeds that happen to agree must not pass for certainty. So every error allows for this many more results
# that are one step off, much as Agresti and Coull's interval does for a proportion.
UNSEEN: Final = 1
NORMAL: Final = NormalDist()


@dataclass(frozen=True)
class Estimate:
    """`pulls` holds what each row of seeds adds to its error, and `step` is what one result can move it by."""

    value: float
    pulls: Floats
    present: NDArray[np.bool_]  # the rows that it rests on
    step: float
    free: float  # degrees of freedom

    @classmethod
    def mean(cls, sums: Floats, counts: Floats, step: float = 1.0) -> Estimate:
        total, present = counts.sum(), counts > 0
        seeds = int(present.sum())
        value = sums.sum() / total if seeds else 0.0
        if seeds < 2:
            return cls(tidy(value), np.zeros(len(sums)), present, 0.0, 0)
        # A row draws the mean towards itself, and so understates its own distance from the truth.
        pulls = (sums - value * counts) / total / np.sqrt(1 - counts / total)
        return cls(tidy(value), pulls, present, step / total, seeds - 1)

    def __sub__(self, other: Estimate) -> Estimate:
        """Luck that the two shared cancels. The degrees of freedom are Welch's."""
        present, free = self.present | other.present, 0.0
        if self.free and other.free:
            own, others = self.error**2, other.error**2
            welch = (own + others) ** 2 / (own**2 / self.free + others**2 / other.free)
            free = min(welch, int(present.sum()) - 1)
        step = self.step + other.step
        return Estimate(tidy(self.value - other.value), self.pulls - other.pulls, present, step, free)

    @property
    def seeds(self) -> int:
        return int(self.present.sum())

    @property
    def varies(self) -> bool:
        return bool(np.abs(self.pulls).max() > 1e-12)

    @property
    def error(self) -> float:
        return math.sqrt(self.pulls @ self.pulls + UNSEEN * self.step**2)

    @property
    def z(self) -> float:
        """How far it is from zero, as a normal deviate that is as rare."""
        return normal_deviate(abs(self.value) / self.error, self.free) if self.free else 0.0

    def interval(self, least: float = -math.inf, most: float = math.inf, shift: float = 0.0) -> Interval:
        """95%, and None for a single seed. `shift` moves one end outwards."""
        if not self.free:
            return None
        half = student(self.free) * self.error
        low, high = self.value - half + min(shift, 0), self.value + half + max(shift, 0)
        return tidy(max(least, low)), tidy(min(most, high))


def student(free: float) -> float:
    """The t that is exceeded, either way, one time in twenty."""
    if free < 4:
        return (12.706, 4.303, 3.182)[int(free + 1e-9) - 1]
    return 1.96 + 2.372 / free + 2.823 / free**2 + 2.556 / free**3 + 1.59 / free**4


def normal_deviate(t: float, free: float) -> float:
    """The z with the same tail as Student's t, by G. W. Hill's series (ACM algorithm 395)."""
    half = free - 0.5
    scale, y = 48 * half**2, half * math.log1p(t * t / free)
    tail = (((-0.4 * y - 3.3) * y - 24) * y - 85.5) / (0.8 * y * y + 100 + scale)
    return ((tail + y + 3) / scale + 1) * math.sqrt(y)


def unseen_share(seeds: int) -> float:
    """How common something may be that no seed showed: the exact binomial bound."""
    return 1 - math.pow(0.025, 1 / seeds)


def tidy(value: float) -> float:
    """Without the last bits, which depend on the order of a sum and would break an exact tie."""
    return round(float(value), 10) + 0.0
