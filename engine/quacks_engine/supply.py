"""The chips left in the box, and which colours are on sale."""

from __future__ import annotations

from typing import Final

from quacks_engine.chips import KNOWN_CHIPS, PURPLE, YELLOW, Chip

LAST_ROUND: Final = 9
OPENS_IN: Final = {YELLOW: 2, PURPLE: 3}
NEVER: Final = 99  # the round from which a chip that is not in the game is sold


class Supply:
    def __init__(self, counts: list[int], unlimited: bool, round_: int, opens: list[int]) -> None:
        self.counts = counts  # an unlimited supply goes below zero, so chips are still conserved
        self.unlimited = unlimited
        self.round = round_
        self.opens = opens  # each chip's first round

    def copy(self) -> Supply:
        return Supply(self.counts.copy(), self.unlimited, self.round, self.opens)

    def is_open(self, chip: Chip) -> bool:
        return self.opens[chip.index] <= self.round

    def has(self, chip: Chip) -> bool:
        """Whether this chip can be bought, chosen or received now."""
        index = chip.index
        return self.opens[index] <= self.round and (self.counts[index] > 0 or self.unlimited)

    def within(self, prices: dict[Chip, int], coins: int) -> dict[Chip, int]:
        """Those of these chips that it `has`, and that these coins pay for."""
        opens, counts, round_, unlimited = self.opens, self.counts, self.round, self.unlimited
        found = {}
        for chip, price in prices.items():
            if price <= coins and opens[chip.index] <= round_ and (unlimited or counts[chip.index] > 0):
                found[chip] = price
        return found

    def coloured(self) -> list[Chip]:
        """The chips other than white that can be had now."""
        return [chip for chip in KNOWN_CHIPS if not chip.white and self.has(chip)]

    def of_value(self, value: int) -> list[Chip]:
        """Those of them with this value printed on them."""
        return [
            chip
            for chip in KNOWN_CHIPS
            if chip.value == value and chip.printed and not chip.white and self.has(chip)
        ]
