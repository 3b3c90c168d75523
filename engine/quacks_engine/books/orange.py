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


BOOKS: Final[list[Book]] = [Pumpkin()]
