"""The books and cards as entries of the rulebook. Their words are in their own classes."""

from __future__ import annotations

from typing import Final

from quacks_engine.books import BOOKS
from quacks_engine.cards import CARDS
from quacks_engine.effect import Book, Card
from quacks_engine.options import BOOK_COLOURS, SETS
from quacks_engine.supply import OPENS_IN
from quacks_engine.text.rulebook.topic import Topic, listed

ALL_BOOKS: Final = Topic(
    "Books",
    "A colour's book says what its chips do and cost. Orange and black are the same in every game. "
    f"{listed(BOOK_COLOURS).capitalize()} each have {len(SETS)}, played as a whole set or mixed.",
    names="ingredient books, almanac, bookmarks, Zutatenbücher, Zutaten, Bücher, Buch",
    cues="books game, ingredients, sets, colours, chips, mix, each colour, all colours",
)
PRICES: Final = Topic(
    "Prices",
    "In coins, for the values 1/2/4.",
    rulings=[
        "Where a book and the almanac print different prices, the book counts (green 3's and blue 4's 4-chips)."
    ],
    names="price list",
    cues="afford, expensive, cheap, cheapest, for sale, much chips",
)

# What people say of a book or card that its own text does not.
_CUES: Final = {
    "blue:1": "look peek choose extra",
    "blue:2": "protect cover insurance",
    "purple:4": "upgrade",
    "red:2": "save hold store",
    "yellow:1": "remove rid",
    "yellow:3": "raise increase higher explode",
    "a_good_start": "trade exchange swap sell",
    "a_second_chance": "restart redo retry start over",
    "an_opportunistic_moment": "upgrade",
    "beginners_bonus": "last player behind least",
    "charity": "poorest player least",
    "its_shining_extra_bright": "additional double sparkle",
    "just_in_time": "rid",
    "living_in_luxury": "raise increase higher limit",
    "pumpkin_patch_party": "festival fest extra",
    "rat_infestation": "extra more additional plague",
    "schadenfreude": "neighbour left",
    "well_stirred": "return free",
    "wheel_and_deal": "trade exchange swap",
}


def book_name(book: Book) -> str:
    """For example "Green 3"."""
    return f"{book.colour.capitalize()} {book.set}" if book.set else book.colour.capitalize()


def book_label(book: Book) -> str:
    """Its name, and for black the players that it is for."""
    if book.set or len(books_of(book.colour)) == 1:
        return book_name(book)
    return f"{book_name(book)}, {'two' if book.id.endswith('duel') else 'three or four'} players"


def books_of(colour: str) -> list[Book]:
    return [book for book in BOOKS.values() if book.colour == colour]


def price_list(book: Book) -> str:
    """For example "green1/2/4 cost 4/8/14"."""
    values = "/".join([str(chip.value) for chip in book.prices()])
    verb = "cost" if len(book.costs) > 1 else "costs"
    opens = f", from round {OPENS_IN[book.colour]}" if book.colour in OPENS_IN else ""
    return f"{book.colour}{values} {verb} {costs(book)}{opens}"


def costs(book: Book) -> str:
    return "/".join([str(cost) for cost in book.costs])


def book_line(book: Book) -> str:
    return f"{book_label(book)} ({price_list(book)}): {book.text}"


def _book_topic(book: Book) -> Topic:
    text = f"{book.title}; {price_list(book)}. {book.text}"
    return Topic(book_label(book), text, notes=book.notes, rulings=book.rulings, cues=_CUES.get(book.id, ""))


def _card_topic(card: Card) -> Topic:
    text = f"A fortune card that {'lasts the round' if card.lasts else 'acts at once'}. {card.text}"
    return Topic(card.title, text, notes=card.notes, rulings=card.rulings, cues=_CUES.get(card.id, ""))


EACH_BOOK: Final = {book.id: _book_topic(book) for book in BOOKS.values()}
EACH_CARD: Final = {card.id: _card_topic(card) for card in CARDS.values()}
