"""Trying a rule out, away from any table."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import GREEN1, KNOWN_CHIPS, ORANGE1, WHITE1, WHITE2, Chip
from quacks_engine.effect import Book
from quacks_engine.player import Player
from quacks_engine.round_rules import RoundRules, Setup, round_rules
from quacks_engine.steps.brewing import TURN
from quacks_engine.supply import LAST_ROUND, Supply
from quacks_strategy.outline.coloured import DRAWN, winnings_of

# Pots that a chip may land in, from early in a brew to late. Each also gets its share of the oranges.
_POTS: Final = [[WHITE2], [GREEN1, WHITE1, GREEN1], [WHITE2, WHITE1, GREEN1, WHITE1]]


def lone_player(rules: RoundRules, bag: list[int], round_: int = LAST_ROUND) -> Player:
    """A seat with no table, and a supply that never runs out."""
    supply = Supply([0] * len(bag), True, round_, [0] * len(bag))
    return Player(0, "", True, Brew(rules, bag, sum(bag), False), supply)


@lru_cache(maxsize=512)
def landings(books: tuple[Book, ...], oranges: int) -> list[tuple[Chip, float, float]]:
    """The mean points and rubies of the chips that win them for what lies in the pot, and not for their space."""
    rules = round_rules(Setup(2, False, False, (), True, (), (), books))
    found = []
    for chip in rules.prices:
        if rules.actions[chip.index] is None or winnings_of(rules)[chip.index][2]:
            continue
        points = rubies = 0.0
        for place, pot in enumerate(_POTS):
            brew = Brew(rules, [1] * len(KNOWN_CHIPS), len(KNOWN_CHIPS), False)
            for earlier in [ORANGE1] * round(oranges * DRAWN * (place + 0.5) / len(_POTS)) + pot:
                brew.lay(earlier, 0, "")
            brew.steps = [TURN]
            brew.place(chip, rules.actions[chip.index])
            points += brew.points / len(_POTS)
            rubies += brew.rubies / len(_POTS)
        if points or rubies:
            found.append((chip, points, rubies))
    return found
