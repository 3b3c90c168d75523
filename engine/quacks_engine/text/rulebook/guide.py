"""The rules as a board shows them to people: no ids, no names of options, and chips in words."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Final, NamedTuple

from quacks_engine.chips import WHITE, Chip
from quacks_engine.effect import Book, Effect
from quacks_engine.rule import NORMAL_LIMIT
from quacks_engine.shop import COINS_PER_POINT, RUBIES_PER_POINT, RUBY_PRICE
from quacks_engine.supply import LAST_ROUND, OPENS_IN
from quacks_engine.text.amounts import describe_reward, listed, plural
from quacks_engine.text.ingredients import COLOUR_NAMES
from quacks_engine.text.rulebook.contents import GENERAL
from quacks_engine.text.rulebook.effects import PIECES_BY_ID, glasses_in_words, rule_of
from quacks_engine.text.rulebook.topics.brewing import WHITE_CHIPS
from quacks_engine.tubes import TUBES
from quacks_engine.view import View

_CHIP: Final = re.compile(rf"\b({'|'.join(COLOUR_NAMES)})(\d)\b", re.IGNORECASE)


class Help(NamedTuple):
    title: str
    text: str
    fine_points: tuple[str, ...] = ()


_GUIDE: Final = [
    Help(
        "The aim",
        f"Brew a potion in each of {LAST_ROUND} rounds. The further it fills your pot, the more it pays. "
        "Most points at the end wins.",
    ),
    Help(
        "Draw or stop",
        "Draw chips from your bag, one at a time. Each lands as many spaces further on as its number. "
        "Stop whenever you like: the space after your last chip pays points, coins and perhaps a ruby.",
    ),
    Help(
        "Mind the whites",
        f"If your white chips add up to more than {NORMAL_LIMIT}, the pot explodes, and you get the points or "
        "the coins, not both. Your flask puts back a white that you just drew, unless it exploded the pot.",
    ),
    Help(
        "Buy better chips",
        "Coins buy one chip, or two of different colours, for your bag. Each colour has its own power, and every "
        "coloured chip makes a white less likely. Coins that you do not spend are lost.",
    ),
    Help(
        "Bonuses",
        f"The furthest pot that did not explode rolls a bonus die. {RUBY_PRICE} rubies refill your flask, or move "
        "your droplet, where every brew starts, one space on. Rats give a head start to whoever is behind.",
    ),
    Help(
        "The last round",
        f"In round {LAST_ROUND} everyone decides in secret whether to draw. Nothing is bought: every "
        f"{COINS_PER_POINT} coins and every {RUBIES_PER_POINT} rubies make a point.",
    ),
]


def how_to_play(view: View) -> list[Help]:
    """A first game's guide, and then what this game adds to it."""
    steps = list(_GUIDE)
    if view.settings.fortune_cards:
        steps.append(Help("Fortune cards", "Each round begins with a card, which applies to everyone."))
    if view.settings.test_tubes:
        steps.append(
            Help("Test tubes", "A droplet step may fill your next test tube instead, which pays at once.")
        )
    return steps + [
        effect_help(effect)._replace(fine_points=()) for effect in view.content.standing if effect.text
    ]


def chip_help(chip: Chip, view: View) -> Help:
    """What a chip does in this game."""
    moves = f"Moves {plural(chip.value, 'space')}."
    if chip.colour == WHITE:
        text = f"{moves} Your pot explodes if its whites add up to more than {view.limit}."
        return Help(f"Cherry bomb (white {chip.value})", text, _in_words(WHITE_CHIPS.notes))
    book = view.books[chip.colour]
    _, text, fine_points = effect_help(book)
    if not chip.printed:
        return Help(book.title, text, fine_points)
    return Help(f"{book.title} ({chip.colour} {chip.value})", f"{moves} {text}", fine_points)


def effect_help(effect: Effect) -> Help:
    """A book, a fortune card, or anything else that carries its own rule."""
    fine_points = [*effect.notes, *effect.rulings]
    if isinstance(effect, Book):
        fine_points.append(
            f"It costs {listed([f'{n} coins for {c.name}' for c, n in effect.prices().items()])}."
        )
        if effect.colour in OPENS_IN:
            fine_points.append(f"It is sold from round {OPENS_IN[effect.colour]}.")
    elif effect.id in PIECES_BY_ID:
        fine_points.insert(0, glasses_in_words(PIECES_BY_ID[effect.id]))
    return Help(effect.title, _in_words([rule_of(effect)])[0], _in_words(fine_points))


def tube_help(number: int) -> Help:
    """The first tube is number 1."""
    pays = describe_reward(TUBES[number - 1]._replace(tube_steps=0))
    text = f"Pays at once: {pays}. Tubes are filled in order, each with a droplet step that your pot forgoes."
    return Help(f"Test tube {number}", _in_words([text])[0], ())


def term_help(title: str) -> Help:
    """A general rule by its title, such as "Flask", "Rats", "Droplet", "Rubies" or "Scoring space"."""
    topic = {topic.title: topic for topic in GENERAL}[title]
    return Help(title, _in_words([topic.text])[0], _in_words([*topic.notes, *topic.rulings]))


def _in_words(texts: Sequence[str]) -> tuple[str, ...]:
    """Without the sentences that name an option of the program, which a board does not offer."""
    kept = [" ".join([s for s in re.split(r"(?<=\.) ", text) if "_" not in s]) for text in texts]
    return tuple([_CHIP.sub(r"\1 \2-chip", text) for text in kept if text])
