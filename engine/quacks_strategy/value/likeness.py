"""A game as the network can read it: what it was not trained on is replaced by the nearest thing that it was."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

import numpy as np

from quacks_engine.chips import BLACK, BLACK1, BOOK_COLOURS, KNOWN_CHIPS, ORANGE1, Chip
from quacks_engine.content import Content
from quacks_engine.effect import Book
from quacks_engine.round_rules import RoundRules
from quacks_strategy.outline.coloured import DRAWN
from quacks_strategy.value.inputs import COLUMNS, DROPLET, NAMES, Array, Setting
from quacks_strategy.value.network import Network

_COINS_A_SPACE: Final = 4.5  # about what the shop asks


class Likeness:
    def __init__(self, network: Network, content: Content, rules: RoundRules) -> None:
        trained = network.trained
        self._seats = max([seats for seats in range(rules.seats + 1) if f"seats:{seats}" in trained])
        self._sets = [_nearest(rules.books[colour], content, trained).set for colour in BOOK_COLOURS]
        self.in_box: Array = np.array(content.in_box, np.float32)
        # A chip with no input of its own is read as an orange1, and the rest of its stride as droplet steps.
        self.fold: Array = np.eye(COLUMNS, dtype=np.float32)
        strangers = [chip for chip in rules.prices if NAMES.inputs[chip.index] not in trained]
        for chip in strangers + ([BLACK1] if rules.books[BLACK].takes_gains else []):
            stride = chip.value if chip.printed else rules.prices[chip] / _COINS_A_SPACE
            self.fold[chip.index, [chip.index, ORANGE1.index, DROPLET]] = 0, 1, DRAWN * (stride - 1)
        new_books = [colour for colour in BOOK_COLOURS if rules.books[colour].id not in trained]
        # Those that the network cannot price. New books may count oranges.
        self.unpriced: tuple[Chip, ...] = tuple(
            [
                chip
                for chip in KNOWN_CHIPS
                if chip in strangers or chip.colour in new_books or (chip is ORANGE1 and new_books)
            ]
        )

    def setting(self, setting: Setting) -> Setting:
        return (setting[0], self._seats, setting[2], setting[3], *self._sets)


@lru_cache(maxsize=256)
def likeness_of(network: Network, content: Content, rules: RoundRules) -> Likeness:
    return Likeness(network, content, rules)


def _nearest(book: Book, content: Content, trained: set[str]) -> Book:
    """Itself, or the trained book of its colour with the closest prices."""
    if book.id in trained:
        return book
    known = [other for other in content.books.values() if other.colour == book.colour and other.id in trained]
    return min(
        known, key=lambda other: sum([abs(a - b) for a, b in zip(other.costs, book.costs, strict=False)])
    )
