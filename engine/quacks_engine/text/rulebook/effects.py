"""The books and cards as entries of the rulebook. Their words are in their own classes."""

from __future__ import annotations

import re
from typing import Final

from quacks_engine.books import BOOKS
from quacks_engine.cards import CARDS
from quacks_engine.effect import Book, Card, Effect
from quacks_engine.supply import OPENS_IN
from quacks_engine.text.rulebook.topic import Fact, Piece, Ruling, Topic, listed

ALL_BOOKS: Final = Topic(
    "Books",
    Fact(
        "A colour's book says what its chips do and cost. Orange and black are the same in every base game. "
        "Green, blue, red, yellow and purple each have four books, one in each set, with different powers "
        "and prices.",
        "set, book game/many/list/all/play, many set, all colour/chip action, book colour many, "
        "set different, book set",
    ),
    Fact(
        "Books may be played as a whole set or mixed freely: one for each colour, the same for everyone, "
        "for the whole game.",
        "mix, mix book/set, mix book set, book/set random, book different set, book all player same, "
        "book change game/round",
    ),
    Fact(
        "Set 1 is the simplest, and is meant for a first game. The bookmarks on a book show its set.",
        "book/set beginner/should/start/strategy/easy, book/set beginner should/use/strategy, "
        "book set look/calculate, book set use, book/set choose",
    ),
    Fact(
        "The ingredients are white cherry bombs, orange pumpkins, green spiders, blue crow skulls, red "
        "toadstools, yellow mandrakes, purple ghost's breath and black hawkmoths.",
        "chip -flame, chip/colour list/different/exist, many colour/chip different, chip colour, "
        "many colour chip different",
    ),
)
WHAT_CHIPS_COST: Final = Fact(
    "Each book prints its prices in coins: three for a colour with 1-, 2- and 4-chips.",
    "price colour/chip/list, price colour chip, many coin colour/chip, "
    "many coin colour/chip buy/must/spend, buy number coin, price colour buy/number, many spend colour, "
    "get number coin, get/buy number coin chip, price number",
)
PRICES: Final = Topic(
    "Prices",
    WHAT_CHIPS_COST,
    Ruling(
        "Where a book and the almanac print different prices, the book counts (green 3's and blue 4's "
        "4-chips).",
        "price different/mistake book",
    ),
)

# Ways to ask about a book or card that its own text would not suggest.
_CUES: Final = {
    "orange": "orange action/purpose",
    "green:1": "green ruby, green ruby give/get, green lasttwo, green last chip",
    "green:3": "green 7",
    "blue:1": "blue again/choose/look/return/draw/flask, blue same place/use/draw, "
    "blue draw again/same/white/many, blue flask white, blue must place, blue white explode/count, "
    "blue white explode count, blue same, blue bag empty, blue must place chip, blue again action/use",
    "blue:2": "blue protect/stack, blue explode -white, book/chip/colour protect explode",
    "red:1": "red orange, red orange many/count/move",
    "red:2": "red keep/aside, red keep nextround, aside chip",
    "yellow:1": "yellow white, yellow remove/return white, yellow remove/return white chip, "
    "yellow explode white",
    "yellow:2": "yellow twice, book/chip/colour twice next",
    "yellow:3": "yellow limit/raise/8/9, book/chip/colour raise limit, raise limit, "
    "book/chip/colour raise limit white/explode",
    "purple:1": "purple point/many/where/lastspace/count/stack",
    "purple:4": "purple upgrade, book upgrade",
    "black": "black neighbour, black 3/4 player, black tie/same 3/4 player",
    "black:duel": "black 2 player, black tie/same/nobody, black tie/same/nobody droplet, "
    "black nobody all droplet",
    "a_good_start": "card rat ruby, trade rat ruby",
    "a_second_chance": "card reset/redo/retry, card start again",
    "an_opportunistic_moment": "card upgrade",
    "beginners_bonus": "card last player, card behind, card last player green",
    "its_shining_extra_bright": "card twice/add ruby, card sparkle",
    "living_in_luxury": "card raise/limit, card raise limit, card limit 9",
    "pumpkin_patch_party": "card orange, orange festival/fest",
    "rat_infestation": "card add rat, card plague",
    "schadenfreude": "card neighbour explode",
    "the_pot_is_full": "card roll/die twice",
    "well_stirred": "card return white",
    "wheel_and_deal": "card trade ruby",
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


def prices_in_words(book: Book) -> str:
    """For example "green1 costs 4 coins, green2 8 and green4 14"."""
    (chip, cost), *others = book.prices().items()
    return listed(
        [f"{chip.name} costs {cost} coins", *[f"{chip.name} costs {cost}" for chip, cost in others]]
    )


def facts_of(effect: Effect, opening: str = "") -> list[Fact]:
    """Its rule, and then each sentence of its fine points, so that the one asked for can come first."""
    notes = [Fact(sentence) for note in effect.notes for sentence in re.split(r"(?<=\.) (?=[A-Z])", note)]
    rulings = [Ruling(ruling) for ruling in effect.rulings]
    return [Fact(opening + effect.text, _CUES.get(effect.id, "")), *notes, *rulings]


def _book(book: Book) -> Piece:
    opens = f", from round {OPENS_IN[book.colour]}" if book.colour in OPENS_IN else ""
    prices = Fact(f"{prices_in_words(book).capitalize()}{opens}.")
    title = f"{book_label(book)} ({book.title.lower()}{f', set {book.set}' if book.set else ''})"
    piece = Piece(book.id, "book", title, *facts_of(book), prices)
    piece.colour, piece.set, piece.names = book.colour, book.set, []
    return piece


def _card(card: Card) -> Piece:
    opening = f"A fortune card that {'lasts the round' if card.lasts else 'acts at once'}. "
    return Piece(card.id, "card", card.title, *facts_of(card, opening), names=card.other_titles)


EACH_BOOK: Final = {book.id: _book(book) for book in BOOKS.values()}
EACH_CARD: Final = {card.id: _card(card) for card in CARDS.values()}
