"""Copies of a brew, moved on by one step of a search."""

from __future__ import annotations

from quacks_engine.brew import Brew
from quacks_engine.chips import GREEN, Chip
from quacks_engine.moves import STOP, Move, choose
from quacks_engine.rewards import Reward, find_option
from quacks_engine.steps.brewing import BrewChoice
from quacks_strategy.payout.tally import OWED
from quacks_strategy.search.table import SAFE_UNTIL


def stopped(brew: Brew) -> Brew:
    return after(brew, STOP) if brew.steps else brew.copy()


def after(brew: Brew, move: Move) -> Brew:
    twin = brew.copy()
    if brew.rules.expanded and isinstance(brew.steps[-1], BrewChoice):
        _owe(twin, find_option(brew.options(), move.option).reward)
    twin.play(move)
    return twin


def is_safe(brew: Brew) -> bool:
    """Whether stopping need not be looked at. Greens pay only while they are last."""
    harmless = brew.can_draw() and not brew.dangers() and not brew.aside
    return harmless and brew.position < SAFE_UNTIL and not brew.last_two(GREEN)


def _owe(brew: Brew, reward: Reward) -> None:
    for name in ["rolls"] * reward.rolls * brew.rules.rolls + [chip.name for chip in reward.chips]:
        brew.remember(OWED, brew.recall(OWED, name) + 1, name)
        brew.remember(OWED, brew.recall(OWED) + 1)
    for chip in reward.chips:
        brew.add(chip)


def owed(brew: Brew) -> tuple[int, int]:
    """How many things it has won that only a seat can collect, and how many of those are rolls."""
    return brew.recall(OWED), brew.recall(OWED, "rolls")


def taking(brew: Brew, shown: Chip, option: str) -> Brew:
    """The brew after an offer that included this chip."""
    twin = brew.copy()
    twin.steps.pop()
    twin.shown = (shown,)
    twin.play(choose(option))
    return twin
