"""What a coloured chip does for the rest of its brew, found by trying it under the round's rules."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import KNOWN_CHIPS, WHITE2, Chip
from quacks_engine.moves import choose
from quacks_engine.round_rules import RoundRules
from quacks_engine.steps.brewing import TURN, BrewChoice

MOST_COVER: Final = 2  # few brews make more draws than this at any risk


class Aid:
    def __init__(self, limit: int, cover: int, doubles: bool, returns: bool) -> None:
        self.limit = limit  # that it raises the pot's to
        self.cover = cover  # how many draws after it may explode and still pay in full
        self.doubles = doubles  # the next chip's move
        self.returns = returns  # the white before it


@lru_cache(maxsize=512)
def aids_of(rules: RoundRules) -> list[Aid | None]:
    """By chip. Most have none."""
    return [None if rules.actions[chip.index] is None else _tried(rules, chip) for chip in KNOWN_CHIPS]


def _tried(rules: RoundRules, chip: Chip) -> Aid | None:
    brew = Brew(rules, [2] * len(KNOWN_CHIPS), 2 * len(KNOWN_CHIPS), False)
    brew.land(WHITE2, WHITE2.value, ())
    brew.steps = [TURN]
    brew.place(chip, rules.actions[chip.index])
    if isinstance(brew.steps[-1], BrewChoice) and brew.options():
        brew.play(choose(brew.options()[0].id))
    aid = Aid(brew.limit, cover_of(brew), brew.is_doubling(), brew.white < WHITE2.white)
    return aid if aid.limit > rules.limit or aid.cover or aid.doubles or aid.returns else None


def cover_of(brew: Brew) -> int:
    """How many of the next draws are covered."""
    if not brew.is_covered():
        return 0
    twin = brew.copy()
    for draws in range(MOST_COVER):
        for effect in twin.rules.draw_counters:
            effect.on_draw(twin)
        if not twin.is_covered():
            return draws
    return MOST_COVER
