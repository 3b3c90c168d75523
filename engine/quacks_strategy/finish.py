"""The last round, counted out: final scores against each rival's, with the die and the tie-break.

Once every rival has finished brewing, nothing here is an estimate.
"""

from __future__ import annotations

from functools import lru_cache

from quacks_engine.seat_steps import DIE
from quacks_strategy.haul import Haul, Terms
from quacks_strategy.worth import DIE_SIDES, Worth


@lru_cache(maxsize=8)
def _throws(rolls: int) -> list[tuple[int, int, int, float]]:
    """The points, rubies and droplet steps that this many rolls can bring, with their chances."""
    if not rolls:
        return [(0, 0, 0, 1.0)]
    chances: dict[tuple[int, int, int], float] = {}
    for points, rubies, steps, chance in _throws(rolls - 1):
        for reward, sides in DIE.values():
            key = (points + reward.points, rubies + reward.rubies, steps + reward.droplet)
            chances[key] = chances.get(key, 0.0) + chance * sides / DIE_SIDES
    return [(key[0], key[1], key[2], chance) for key, chance in chances.items()]


class _End:
    """One way for a rival to finish."""

    def __init__(self, haul: Haul, chance: float, first: float) -> None:
        self.chance = chance
        self.position = haul.position if haul.safe else -1
        self.space = haul.space
        self.first = first  # the chance that no other rival is further on
        self.base = 0
        self.plain: list[tuple[int, float]] = []  # the points that it adds to `base`, without the die
        self.rolled: list[tuple[int, float]] = []
        self.most = 0


class Finish:
    def __init__(self, worth: Worth, terms: Terms, rolls: int) -> None:
        self._worth = worth
        self._terms = terms
        self._rolls = rolls
        self._rivals: list[list[_End]] = []
        self._chances: dict[int, tuple[float, float]] = {}
        self._extras: dict[int, list[tuple[int, float]]] = {}

    def add_rival(self) -> None:
        self._rivals.append([])

    def add_end(self, seat: int, haul: Haul, chance: float, first: float, more_rubies: float) -> None:
        """`more_rubies` is what else the rival can expect, which falls either side of a whole number."""
        base, rubies = self._paid(seat, haul)
        whole = int(more_rubies + 1e-9)
        for extra in (0, 1):
            share = more_rubies - whole if extra else 1.0 - (more_rubies - whole)
            if share > 1e-6:
                end = _End(haul, chance * share, first)
                end.base = base
                end.plain = self._extra(rubies + whole + extra, haul.steps, haul.tubes, haul.rolls)
                end.rolled = self._extra(
                    rubies + whole + extra, haul.steps, haul.tubes, haul.rolls + self._rolls
                )
                end.most = base + end.rolled[-1][0]
                self._rivals[-1].append(end)

    def value(self, seat: int, haul: Haul, black_odds: list[float]) -> tuple[float, float]:
        base, held = self._paid(seat, haul)
        position = haul.position if haul.safe else -1
        racing = haul.safe and haul.racing
        win = score = 0.0
        for level, odds in enumerate(black_odds):
            if odds <= 0.0:
                continue
            rubies, steps = (
                held + self._terms.black_rubies[level],
                haul.steps + self._terms.black_steps[level],
            )
            rolling = self._against(position, 0, -1)[0] if racing else 0.0
            for points, chance in self._extra(rubies, steps, haul.tubes, haul.rolls):
                first, any_way = self._against(position, haul.space, base + points)
                win += odds * chance * (any_way - first if racing else any_way)
                score += odds * chance * (1.0 - rolling) * (base + points)
            if rolling > 0.0:
                for points, chance in self._extra(rubies, steps, haul.tubes, haul.rolls + self._rolls):
                    win += odds * chance * self._against(position, haul.space, base + points)[0]
                    score += odds * chance * rolling * (base + points)
        return win, score

    def _paid(self, seat: int, haul: Haul) -> tuple[int, int]:
        """The score and the rubies after step D."""
        points = int(self._worth.ratings[seat] + haul.goods + 0.5)
        if not haul.unpaid:
            return points, haul.rubies
        pay = (self._terms.full if haul.safe or haul.covered else self._terms.exploded)[haul.space]
        return points + pay.points, haul.rubies + pay.rubies

    def _extra(self, rubies: int, steps: int, tubes: int, rolls: int) -> list[tuple[int, float]]:
        """The points from rubies, tubes and the die, fewest first, with their chances."""
        key = ((rubies * 32 + steps) * 16 + tubes) * 8 + rolls
        known = self._extras.get(key)
        if known is None:
            chances: dict[int, float] = {}
            for points, more_rubies, more_steps, chance in _throws(rolls):
                total = points + int(
                    self._worth.spending(rubies + more_rubies, steps + more_steps, tubes, True)
                )
                chances[total] = chances.get(total, 0.0) + chance
            known = self._extras[key] = sorted(chances.items())
        return known

    def _against(self, position: int, space: int, score: int) -> tuple[float, float]:
        """The chance of winning with no rival further on, and of winning at all. A score of -1 always wins."""
        key = (score * 64 + position + 1) * 64 + space
        known = self._chances.get(key)
        if known is not None:
            return known
        first = any_way = 1.0
        for ends in self._rivals:
            short = beyond = 0.0
            for end in ends:
                if score < 0 or score > end.most:
                    beaten = 1.0
                elif score < end.base:
                    continue
                else:
                    tie = 1.0 if space > end.space else 0.5 if space == end.space else 0.0
                    rolls = end.first if end.position >= position else 0.0
                    beaten = (1.0 - rolls) * _below(end.plain, score - end.base, tie)
                    if rolls > 0.0:
                        beaten += rolls * _below(end.rolled, score - end.base, tie)
                if end.position > position:
                    beyond += end.chance * beaten
                else:
                    short += end.chance * beaten
            first *= short
            any_way *= short + beyond
        self._chances[key] = (first, any_way)
        return first, any_way


def _below(chances: list[tuple[int, float]], points: int, tie: float) -> float:
    total = 0.0
    for other, chance in chances:
        if other < points:
            total += chance
        elif other == points:
            total += chance * tie
    return total
