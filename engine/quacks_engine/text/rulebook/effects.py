"""The books, cards, witches and patients as entries of the rulebook. Their words are in their own classes."""

from __future__ import annotations

import re
from typing import Final

from quacks_engine.boxes.base import BASE
from quacks_engine.boxes.registry import EXPANSIONS, boxes_with
from quacks_engine.effect import Book, Card, Effect
from quacks_engine.patients.essence import glass_words
from quacks_engine.patients.patient import Patient
from quacks_engine.supply import OPENS_IN
from quacks_engine.text.amounts import listed
from quacks_engine.text.rulebook.topic import Fact, Piece, Ruling, Topic
from quacks_engine.witches.witch import Witch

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
    "choose_wisely": "card move droplet 2 purple",
    "its_shining_extra_bright": "card twice/add ruby, card sparkle",
    "living_in_luxury": "card raise/limit, card raise limit, card limit 9",
    "pumpkin_patch_party": "card orange, card orange move extra space, orange festival/fest",
    "rat_infestation": "card add rat, card plague",
    "schadenfreude": "card neighbour explode",
    "the_pot_is_filling_up": "card all move droplet 1 space",
    "the_pot_is_full": "card roll/die twice",
    "well_stirred": "card return white",
    "wheel_and_deal": "card trade ruby",
    "green:5": "green start/first nextround",
    "locoweed:5": "locoweed rat",
    "locoweed:6": "locoweed copy",
    "locoweed:7": "locoweed add essence",
    "silver1": "witch flask explode, witch return explode",
    "silver2": "witch draw 6",
    "silver3": "witch return/remove white -explode",
    "silver4": "witch explode point coin, witch explode penalty",
    "copper1": "witch upgrade",
    "copper2": "witch twice coin",
    "copper3": "witch copy, witch free chip",
    "copper4": "witch ruby coin",
    "gold1": "witch point colour",
    "gold2": "witch point bag",
    "gold3": "witch rubyspace, witch ruby add/many/get/give -coin",
    "gold4": "witch droplet/refill, witch price ruby",
    "a_rat_to_cherish": "card spend ruby rat, card buy rat",
    "a_rats_blessing": "card coin rat",
    "useful_rodent": "card rat chip trade/give",
    "chicken_eyes": "patient ruby die/roll/droplet, patient trade/upgrade/refill",
    "vampirism": "patient buy/coin",
    "carrot_nose": "patient orange",
    "wing_ears": "patient white twice/return",
    "witchs_hump": "patient rubyspace",
}


def book_name(book: Book) -> str:
    """For example "Green 3"."""
    return f"{book.colour.capitalize()} {book.set}" if book.set else book.colour.capitalize()


def book_label(book: Book) -> str:
    """Its name, and for the base game's black the players that it is for."""
    if book.set or book.expansion or len([other for other in BASE.books if other.colour == book.colour]) == 1:
        return book_name(book)
    return f"{book_name(book)}, {'two' if book.id.endswith('duel') else 'three or four'} players"


def price_list(book: Book) -> str:
    """For example "green1/2/4 cost 4/8/14"."""
    values = "/".join([str(chip.value) for chip in book.prices() if chip.printed])
    verb = "cost" if len(book.costs) > 1 else "costs"
    return f"{book.colour}{values} {verb} {costs(book)}{_opens(book)}"


def _opens(book: Book) -> str:
    return f", from round {OPENS_IN[book.colour]}" if book.colour in OPENS_IN else ""


def costs(book: Book) -> str:
    return "/".join([str(cost) for cost in book.costs])


def prices_in_words(book: Book) -> str:
    """For example "green1 costs 4 coins, green2 8 and green4 14"."""
    (chip, cost), *others = book.prices().items()
    return listed(
        [f"{chip.name} costs {cost} coins", *[f"{chip.name} costs {cost}" for chip, cost in others]]
    )


def rule_of(effect: Effect) -> str:
    return f"{effect.text} Call her {effect.when}." if isinstance(effect, Witch) else effect.text


def glasses_in_words(piece: Piece) -> str:
    glasses = [f"{space}: {words}" for space, words in enumerate(piece.glasses) if words]
    return f"Glasses, by essence: {'; '.join(glasses)}." if glasses else ""


def piece_of(effect: Effect) -> Piece:
    return PIECES_BY_ID[effect.home if isinstance(effect, Witch) else effect.id]


def notes_of(effect: Effect) -> list[Fact]:
    """Each sentence of its notes that can stand alone, so that the one asked for can come first."""
    return [
        Fact(part) for note in effect.notes for part in re.split(r"(?<=\.) (?=[A-Z])(?!They |Its )", note)
    ]


def _facts(effect: Effect, opening: str = "") -> list[Fact]:
    rulings = [Ruling(ruling) for ruling in effect.rulings]
    return [Fact(opening + rule_of(effect), _CUES.get(effect.id, "")), *notes_of(effect), *rulings]


def _book(book: Book) -> Piece:
    prices = Fact(f"{prices_in_words(book).capitalize()}{_opens(book)}.")
    title, ingredient = book_label(book), book.title.lower()
    if ingredient != book.colour:
        title += f" ({ingredient}, set {book.set})" if book.set else f" ({ingredient})"
    piece = Piece(book.id, "book", title, *_facts(book), prices)
    piece.pool, piece.number, piece.names = book.colour, book.set, []
    return piece


def _piece(effect: Effect) -> Piece:
    names = [effect.title, *effect.other_titles]
    if isinstance(effect, Book):
        piece = _book(effect)
    elif isinstance(effect, Card):
        opening = f"A fortune card that {'lasts the round' if effect.lasts else 'acts at once'}. "
        piece = Piece(effect.id, "card", effect.title, *_facts(effect, opening), names=names[1:])
    elif isinstance(effect, Witch):
        number = int(effect.id.removeprefix(effect.metal))
        piece = Piece(
            effect.id, "witch", f"{effect.metal.capitalize()} {number} ({effect.title})", *_facts(effect)
        )
        piece.pool, piece.number, piece.names = effect.metal, number, names[:1]
    else:
        piece = Piece(effect.id, effect.kind, effect.title, *_facts(effect), names=names[1:])
    if isinstance(effect, Patient):
        piece.glasses = [glass_words(effect, space) for space in range(len(effect.glasses))]
        piece.caveats = [fact for fact in piece.facts[1:] if not isinstance(fact, Ruling)]
    piece.boxes = boxes_with(effect)
    return piece


PIECES_BY_ID: Final = {
    effect.id: _piece(effect)
    for box in [BASE, *EXPANSIONS.values()]
    for effect in box.effects()
    if effect not in box.standing and not effect.for_one_round
}
