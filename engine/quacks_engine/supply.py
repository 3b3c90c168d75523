"""The chips left in the box, and which colours are on sale."""

from __future__ import annotations

from typing import Final

from quacks_engine.chips import CHIPS, PURPLE, YELLOW, Chip

ROUNDS: Final = 9
OPENS_IN: Final = {YELLOW: 2, PURPLE: 3}
_FIRST_ROUND: Final = [OPENS_IN.get(chip.colour, 0) for chip in CHIPS]


class Supply:
    def __init__(self, counts: list[int], unlimited: bool, round_: int) -> None:
        self.counts = counts  # an unlimited supply goes below zero, so chips are still conserved
        self.unlimited = unlimited
        self.round = round_

    def copy(self) -> Supply:
        return Supply(self.counts.copy(), self.unlimited, self.round)

    def is_open(self, chip: Chip) -> bool:
        return _FIRST_ROUND[chip.index] <= self.round

    def has(self, chip: Chip) -> bool:
        """Whether this chip can be bought, chosen or received now."""
        index = chip.index
        return _FIRST_ROUND[index] <= self.round and (self.counts[index] > 0 or self.unlimited)

    def of_value(self, value: int) -> list[Chip]:
        """The coloured chips of this value that can be had now."""
        return [chip for chip in CHIPS if chip.value == value and not chip.white and self.has(chip)]
