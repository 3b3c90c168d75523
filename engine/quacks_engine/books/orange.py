"""The pumpkin."""

from __future__ import annotations

from typing import Final

from quacks_engine.chips import ORANGE
from quacks_engine.effect import Book


class Pumpkin(Book):
    id = "orange"
    title = "Pumpkin"
    colour = ORANGE
    costs = [3]
    text = "No action. It is a cheap way to thin out the whites."


class BigPumpkin(Pumpkin):
    id = "orange:6"
    costs = [3, 22]
    text = "No action. An orange1 is a cheap way to thin out the whites, and an orange6 moves 6."
    notes = ["Nothing ever upgrades an orange.", "An orange6 is one chip to every book that counts oranges."]
    rulings = ["The die gives only an orange1, and no card's 2-chip or 4-chip is an orange6."]


BOOKS: Final[list[Book]] = [Pumpkin()]
