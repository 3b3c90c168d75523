"""The steps beside a finished pot, settled without searching."""

from __future__ import annotations

from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import KNOWN_CHIPS, WHITE1, Chip
from quacks_engine.moves import choose
from quacks_engine.steps.brewing import Offer
from quacks_engine.steps.step import CHANCE

_VALUES: Final = sorted({chip.value for chip in KNOWN_CHIPS}, reverse=True)


def skim(brew: Brew) -> None:
    """Settle the top step: place what can be placed."""
    step = brew.steps[-1]
    if step.kind == CHANCE:
        brew.steps.pop()
        if brew.steps and isinstance(brew.steps[-1], Offer) and brew.size:
            brew.shown += (_likely_best(brew, step.count - len(brew.shown)),)
    elif brew.shown and isinstance(step, Offer):
        best = brew.shown[0]
        for chip in brew.shown:
            if chip.value > best.value:
                best = chip
        brew.play(choose(best.name))
    else:
        options = [] if isinstance(step, Offer) else brew.options()
        if options:
            brew.play(choose(options[0].id))
        else:
            brew.steps.pop()


def _likely_best(brew: Brew, draws: int) -> Chip:
    """The chip that is the median of the highest of this many draws."""
    higher, found = 0, WHITE1
    for value in _VALUES:
        for chip in KNOWN_CHIPS:
            if chip.value == value and brew.bag[chip.index]:
                higher += brew.bag[chip.index]
                found = chip
        if higher and (1.0 - higher / brew.size) ** draws <= 0.5:
            break
    return found
