"""The chance that a rival's final score falls short, from running sums over the ways for it to finish."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

from quacks_engine.track import SPOON
from quacks_strategy.payout.payout import Payout


class End:
    """One way for a rival to finish."""

    def __init__(
        self, payout: Payout, chance: float, first: float, base: int, plain: list[float], rolled: list[float]
    ) -> None:
        self.chance = chance
        self.safe = payout.safe
        self.position = payout.position
        self.space = payout.space
        self.first = first  # the chance that no other rival is further on
        self.base = base
        self.plain = plain  # the chance that it adds fewer than so many points to `base`, without the die
        self.rolled = rolled


class _Sums:
    """Over the first so many ends: the chance of less than one score with no die, and what the die changes."""

    def __init__(self, ends: list[End], score: int) -> None:
        self.plain, self.die = [0.0], [0.0]
        below = change = 0.0
        for end in ends:
            points = score - end.base
            if points >= len(end.rolled):
                below += end.chance
            elif points > 0:
                chance = end.plain[points] if points < len(end.plain) else 1.0
                below += end.chance * chance
                change += end.chance * end.first * (end.rolled[points] - chance)
            self.plain.append(below)
            self.die.append(change)


class _Ends:
    """Those of one fate, nearest first."""

    def __init__(self) -> None:
        self.ends: list[End] = []
        self.positions: list[int] = []
        self.spaces: list[int] = []
        self._known: dict[int, _Sums] = {}

    def sums(self, score: int) -> _Sums:
        sums = self._known.get(score)
        if sums is None:
            sums = self._known[score] = _Sums(self.ends, score)
        return sums


class Rival:
    """All the ways for one rival to finish."""

    def __init__(self) -> None:
        self._exploded = _Ends()
        self._safe = _Ends()
        self._spaces = [False] * (SPOON + 1)

    def add(self, end: End) -> None:
        """No end may be nearer than one added before it."""
        ends = self._safe if end.safe else self._exploded
        ends.ends.append(end)
        ends.positions.append(end.position)
        ends.spaces.append(end.space)
        self._spaces[end.space] = True

    def may_end_on(self, space: int) -> bool:
        return self._spaces[space]

    def beaten(self, position: int, space: int, score: int) -> tuple[float, float]:
        """The chance that it loses to a pot and is no further on, and that it loses at all.

        An equal score loses if its space is short of `space`. An exploded pot has the position -1.
        """
        ends = self._exploded
        less, level = ends.sums(score), ends.sums(score + 1)
        nearer = bisect_left(ends.spaces, space)
        exploded = level.plain[nearer] + less.plain[-1] - less.plain[nearer]
        ends = self._safe
        less, level = ends.sums(score), ends.sums(score + 1)
        nearer = bisect_left(ends.spaces, space)
        # The ends from `rolling` on may have the die, and those from `further` on keep it from the pot.
        rolling, further = bisect_left(ends.positions, position), bisect_right(ends.positions, position)
        without = _upto(level.die, less.die, nearer, rolling)
        short = _upto(level.plain, less.plain, nearer, further) + _upto(level.die, less.die, nearer, further)
        all_ = level.plain[nearer] + less.plain[-1] - less.plain[nearer]
        all_ += level.die[nearer] + less.die[-1] - less.die[nearer]
        return exploded + short - without, exploded + all_ - without


def _upto(level: list[float], less: list[float], nearer: int, count: int) -> float:
    """The sum over the first `count` ends, of which the first `nearer` lose a tie."""
    return level[count] if count <= nearer else level[nearer] + less[count] - less[nearer]
