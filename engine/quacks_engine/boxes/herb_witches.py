"""The Herb Witches, the first expansion."""

from __future__ import annotations

from typing import Final

from quacks_engine.books import black, blue, green, locoweed, orange, purple, red, yellow
from quacks_engine.bowl import Bowl
from quacks_engine.boxes.box import Box
from quacks_engine.chips import chip_named
from quacks_engine.witches import copper, gold, silver
from quacks_engine.witches.witch import METALS, Pennies

WITCHES: Final = [*silver.WITCHES, *copper.WITCHES, *gold.WITCHES]

# The box's own count of whites is not known. These are what a fifth player needs.
_CHIPS: Final = {
    "white1": 5, "white2": 2, "white3": 1,
    "orange1": 12, "orange6": 20,
    "green1": 10, "green2": 5, "green4": 5,
    "blue1": 8, "blue2": 5, "blue4": 5,
    "red1": 6, "red2": 5, "red4": 5,
    "yellow1": 6, "yellow2": 5, "yellow4": 5,
    "purple1": 8, "black1": 8, "locoweed": 25,
}  # fmt: skip

BOX: Final = Box(
    "herb_witches",
    ["The Herb Witches", "witches", "first expansion", "Hexen", "Kraeuterhexen", "Die Kräuterhexen"],
    chips={chip_named(name): count for name, count in _CHIPS.items()},
    colour_names=locoweed.NAMES,
    books=[
        orange.BigPumpkin(),
        green.StartingSpider(),
        green.RollingSpider(),
        blue.PumpkinSkull(),
        blue.RememberingSkull(),
        red.MatchingToadstool(),
        red.DrawingToadstool(),
        yellow.BorrowingMandrake(),
        yellow.BribingMandrake(),
        purple.ShoppingBreath(),
        purple.LeadingBreath(),
        black.GivingHawkmoth(),
        black.RacingHawkmoth(),
        locoweed.RatLocoweed(),
        locoweed.CopyingLocoweed(),
    ],
    standing=[Bowl(), Pennies()],
    by_lot=[witch() for witch in WITCHES],
    lots=dict.fromkeys(METALS, 1),
    most_seats=5,
)
