"""The last round, counted out: final scores against each rival's, with the die and the tie-break.

Once every rival has finished brewing, nothing here is an estimate.
"""

from __future__ import annotations

from functools import lru_cache
from math import exp
from typing import Final

from quacks_engine.steps.seat import DIE
from quacks_strategy.payout.payout import Payout
from quacks_strategy.payout.rival_scores import End, Rival
from quacks_strategy.payout.terms import Terms, beyond_terms
from quacks_strategy.value.prices import DIE_SIDES, Worth

LateGain = tuple[int, int, float]  # points, rubies, and the chance of them

# A win shared with k rivals counts 1 / (k + 1), the integral of t ** k from 0 to 1.
# Gauss's two points give that exactly for up to three, and 0.194 for four.
_LOW: Final = 0.21132486540518713
_HIGH: Final = 0.7886751345948129
_UNBEATABLE: Final = 100_000
_SHARP: Final = 0.2  # points
_TAILS: Final = 2.5  # standard deviations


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


def _bell(mean: float, spread: float) -> tuple[int, list[float]]:
    """The least of some whole numbers of points, and their chances."""
    if spread < _SHARP:
        return round(mean), [1.0]
    least, most = round(mean - _TAILS * spread), round(mean + _TAILS * spread)
    weights = [exp(-0.5 * ((points - mean) / spread) ** 2) for points in range(least, most + 1)]
    total = sum(weights, 0.0)
    return least, [weight / total for weight in weights]


class LastRound:
    def __init__(self, worth: Worth, terms: Terms, rolls: int) -> None:
        self._worth = worth
        self._terms = terms
        self._rolls = rolls
        self._rivals: list[Rival] = []
        self._late_gains: list[LateGain] = []  # of the rival last added
        self._black_odds: list[float] = []
        self._least = 0
        self._blur = [1.0]
        self._ladders: dict[int, list[float]] = {}
        self._chances: dict[int, tuple[float, float]] = {}
        self._extras: dict[int, list[tuple[int, float]]] = {}

    def add_rival(
        self, late_gains: list[LateGain], black_odds: list[float], knack: float, doubt: float
    ) -> None:
        """What its forecast leaves out has a mean of `knack` points, and a standard deviation of `doubt`."""
        self._rivals.append(Rival())
        self._late_gains, self._black_odds = late_gains, black_odds
        self._least, self._blur = _bell(knack, doubt)
        self._ladders = {}

    def add_end(self, seat: int, payout: Payout, chance: float, first: float) -> None:
        base, rubies = self._paid(seat, payout)
        plain = self._ladder(payout, rubies, payout.rolls)
        rolled = self._ladder(payout, rubies, payout.rolls + self._rolls)
        self._rivals[-1].add(End(payout, chance, first, base + self._least, plain, rolled))

    def _ladder(self, payout: Payout, rubies: int, rolls: int) -> list[float]:
        """By points, the chance that the rival's rubies, rolls, blacks and chips to come bring fewer."""
        key = rubies * 64 + rolls
        ladder = self._ladders.get(key)
        if ladder is None:
            gains = self._gains(payout, rubies, rolls)
            ladder = self._ladders[key] = [0.0] * (len(gains) + len(self._blur))
            for points, chance in enumerate(gains):
                if chance > 0.0:
                    for more, share in enumerate(self._blur):
                        ladder[points + more + 1] += chance * share
            for points in range(1, len(ladder)):
                ladder[points] += ladder[points - 1]
        return ladder

    def _gains(self, payout: Payout, rubies: int, rolls: int) -> list[float]:
        gains: list[float] = []
        for level, odds in enumerate(self._black_odds):
            if odds > 0.0:
                held = rubies + self._terms.black_rubies[level]
                steps = payout.steps + self._terms.black_steps[level]
                for points, more_rubies, chance in self._late_gains:
                    for extra, share in self._extra(held + more_rubies, steps, payout.tubes, rolls):
                        while len(gains) <= points + extra:
                            gains.append(0.0)
                        gains[points + extra] += odds * chance * share
        return gains

    def value(self, seat: int, payout: Payout, black_odds: list[float]) -> tuple[float, float]:
        base, held = self._paid(seat, payout)
        position = payout.position if payout.safe else -1
        racing = payout.safe and payout.racing
        win = score = 0.0
        for level, odds in enumerate(black_odds):
            if odds <= 0.0:
                continue
            rubies = held + self._terms.black_rubies[level]
            steps = payout.steps + self._terms.black_steps[level]
            rolling = self._against(position, 0, _UNBEATABLE)[0] if racing else 0.0
            for points, chance in self._extra(rubies, steps, payout.tubes, payout.rolls):
                first, any_way = self._against(position, payout.space, base + points)
                win += odds * chance * (any_way - first if racing else any_way)
                score += odds * chance * (1.0 - rolling) * (base + points)
            if rolling > 0.0:
                for points, chance in self._extra(rubies, steps, payout.tubes, payout.rolls + self._rolls):
                    win += odds * chance * self._against(position, payout.space, base + points)[0]
                    score += odds * chance * rolling * (base + points)
        return win, score

    def _paid(self, seat: int, payout: Payout) -> tuple[int, int]:
        """The score and the rubies after step D."""
        points = int(self._worth.ratings[seat] + payout.goods + 0.5)
        if not payout.unpaid:
            return points, payout.rubies
        pay = (self._terms.full if payout.safe or payout.covered else self._terms.exploded)[payout.space]
        if payout.seat is None:
            return points + pay.points, payout.rubies + pay.rubies
        more, rubies = beyond_terms(payout, self._worth)
        return points + pay.points + round(more), payout.rubies + pay.rubies + rubies

    def _extra(self, rubies: int, steps: int, tubes: int, rolls: int) -> list[tuple[int, float]]:
        """The points from rubies, tubes and the die, fewest first, with their chances."""
        key = ((rubies * 32 + steps) * 16 + tubes) * 64 + rolls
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
        """The chance of winning with no rival further on, and of winning at all."""
        key = (score * 64 + position + 1) * 64 + space
        known = self._chances.get(key)
        if known is not None:
            return known
        first_low = first_high = any_low = any_high = 1.0
        for rival in self._rivals:
            short, all_ = rival.beaten(position, space, score)
            short_tied = all_tied = 0.0
            if rival.may_end_on(space):
                or_short, or_all = rival.beaten(position, space + 1, score)
                short_tied, all_tied = or_short - short, or_all - all_
            first_low *= short + _LOW * short_tied
            first_high *= short + _HIGH * short_tied
            any_low *= all_ + _LOW * all_tied
            any_high *= all_ + _HIGH * all_tied
        first, any_way = (first_low + first_high) / 2, (any_low + any_high) / 2
        self._chances[key] = (first, any_way)
        return first, any_way
