"""The base game."""

from __future__ import annotations

from typing import Final

from quacks_engine.books import BOOKS
from quacks_engine.boxes.box import Box
from quacks_engine.cards import CARDS
from quacks_engine.chips import BLACK, CHIPS, GREEN, PURPLE
from quacks_engine.seats import MOST_SEATS

BASE: Final = Box(
    "",
    ["The Quacks of Quedlinburg"],
    chips={chip: chip.in_box for chip in CHIPS},
    books=list(BOOKS.values()),
    step_b=[BLACK, GREEN, PURPLE],
    cards=list(CARDS.values()),
    most_seats=MOST_SEATS,
)
