"""The ingredient books. `BOOKS` has the base game's; a box lists its own."""

from __future__ import annotations

from typing import Final

from quacks_engine.books import black, blue, green, orange, purple, red, yellow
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
