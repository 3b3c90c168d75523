"""The ingredient books. `BOOKS` has the base game's; a box lists its own."""

from __future__ import annotations

from typing import Final

from quacks_engine.books import black, blue, green, orange, purple, red, yellow
from quacks_engine.chips import BOOK_COLOURS
from quacks_engine.effect import Book

BOOKS: Final[dict[str, Book]] = {
    book.id: book
    for book in [
        *orange.BOOKS,
        *green.BOOKS,
        *blue.BOOKS,
        *red.BOOKS,
        *yellow.BOOKS,
        *purple.BOOKS,
        *black.BOOKS,
    ]
}


def books_for(sets: dict[str, int], seats: int) -> tuple[Book, ...]:
    """A base game's seven books. A colour that `sets` leaves out uses set 1."""
    chosen = [BOOKS[f"{colour}:{sets.get(colour, 1)}"] for colour in BOOK_COLOURS]
    return (BOOKS["orange"], *chosen, BOOKS["black:duel" if seats == 2 else "black"])
