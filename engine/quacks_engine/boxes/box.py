"""What comes in one box: the base game, or an expansion."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from quacks_engine.chips import Chip
from quacks_engine.effect import Book, Card, Effect


class Box:
    """A box marks what is new in it as its own, so that a refusal can name the expansion to add."""

    def __init__(
        self,
        id_: str,
        titles: Sequence[str],
        *,
        chips: Mapping[Chip, int] | None = None,
        colour_names: Mapping[str, Sequence[str]] | None = None,
        books: Sequence[Book] = (),
        step_b: Sequence[str] = (),
        cards: Sequence[Card] = (),
        standing: Sequence[Effect] = (),
        by_lot: Sequence[Effect] = (),
        lots: Mapping[str, int] | None = None,
        most_seats: int = 0,
    ) -> None:
        self.id = id_
        self.title = titles[0]
        self.other_titles = list(titles[1:])
        self.chips = dict(chips or {})  # how many of each it adds to the supply
        self.colour_names = dict(colour_names or {})  # what people call its new colours
        self.books = list(books)
        self.step_b = list(step_b)  # the colours that it adds to step B, in order
        self.cards = list(cards)
        self.standing = list(standing)  # the effects that hold for every seat, all game
        self.by_lot = list(by_lot)  # the effects that hold only once drawn
        self.lots = dict(lots or {})  # how many of each pool are in every game
        self.most_seats = most_seats
        for chip in self.chips:
            if not chip.in_box:
                chip.expansion = chip.expansion or id_
                ids = " or ".join([book.id for book in self.books if book.set and chip in book.prices()])
                takes = f"the book {ids} with the expansion {id_}" if ids else f"the expansion {id_}"
                chip.takes = f"{chip.takes}, or {takes}" if chip.takes else takes
        for effect in self.effects():
            effect.expansion = effect.expansion or id_

    def effects(self) -> list[Effect]:
        return [*self.books, *self.cards, *self.standing, *self.by_lot]
