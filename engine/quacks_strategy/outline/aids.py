"""What a coloured chip does for the rest of its brew, found by trying it under the round's rules."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import KNOWN_CHIPS, WHITE2, Chip
from quacks_engine.moves import choose
from quacks_engine.round_rules import RoundRules
from quacks_engine.steps.brewing import TURN, BrewChoice, Offer

_MOST_COVER: Final = 2  # few brews make more draws than this at any risk
_MOST_RAISERS: Final = 3


class Aid:
    def __init__(self, limits: list[int], cover: int, doubles: bool, returns: bool, offers: int) -> None:
        self.limits = limits  # the pot's, by how many such chips it holds. Empty if they raise none.
        self.cover = cover  # how many draws after it may explode and still pay in full
        self.doubles = doubles  # the next chip's move
        self.returns = returns  # the white before it
        self.offers = offers  # so many chips, of which one may be placed


@lru_cache(maxsize=512)
def aids_of(rules: RoundRules) -> list[Aid | None]:
    """By chip. Most have none."""
    return [None if rules.actions[chip.index] is None else _tried(rules, chip) for chip in KNOWN_CHIPS]


def _tried(rules: RoundRules, chip: Chip) -> Aid | None:
    brew = Brew(rules, [4] * len(KNOWN_CHIPS), 4 * len(KNOWN_CHIPS), False)
    brew.land(WHITE2, WHITE2.value, ())
    brew.steps = [TURN]
    brew.place(chip, rules.actions[chip.index])
    if isinstance(brew.steps[-1], BrewChoice) and brew.options():
        brew.play(choose(brew.options()[0].id))
    offers = brew.steps[-1].count if len(brew.steps) > 1 and isinstance(brew.steps[-2], Offer) else 0
    aid = Aid([], cover_of(brew), brew.is_doubling(), brew.white < WHITE2.white, offers)
    if brew.limit > rules.limit:
        aid.limits = [rules.limit, brew.limit]
        while len(aid.limits) <= _MOST_RAISERS:
            brew.place(chip, rules.actions[chip.index])
            aid.limits.append(brew.limit)
    return aid if aid.limits or aid.offers or aid.cover or aid.doubles or aid.returns else None


def cover_of(brew: Brew) -> int:
    """How many of the next draws are covered."""
    if not brew.is_covered():
        return 0
    twin = brew.copy()
    for draws in range(_MOST_COVER):
        for effect in twin.rules.draw_counters:
            effect.on_draw(twin)
        if not twin.is_covered():
            return draws
    return _MOST_COVER
