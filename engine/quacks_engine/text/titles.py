"""Reading cards, witches, patients and pennies as people type them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from typing import Final

from quacks_engine.boxes.base import BASE
from quacks_engine.boxes.registry import EFFECTS
from quacks_engine.content import Content
from quacks_engine.counters import Counter
from quacks_engine.effect import Book, Card, Effect
from quacks_engine.options import read_effect, require
from quacks_engine.text.gists import best_described, telling_words
from quacks_engine.text.glossary import is_chip_word, plain_words
from quacks_engine.text.ingredients import colour_named
from quacks_engine.text.notation import NUMBER, read_number
from quacks_engine.text.refusals import Ambiguous, Malformed, Reason, echo
from quacks_engine.text.spelling import fold, names_meant, note_reading, read_name, suggest
from quacks_engine.witches.witch import METALS

_AND: Final = re.compile(r"[,;+&/]|\b(?:and|or|und|oder)\b")
_OF_BOOKS: Final = re.compile(
    r"\b(?:the|das|with|but|except|for|is|are|from|use|we|number|sets?(?![ -]aside)|(?:ingredient )?book(?:mark)?s?"
    r"|lesezeichen|(?:zutaten|buch|bucher)+-?(?:set|satz)?)\b"
)
# "Red, blue and green 2" is cut too, and joined again.
_BOOKS_APART: Final = re.compile(r"[,;.]|\b(?:but|except)\b")
_THE_REST: Final = "all|rest|others?|otherwise|everything|else|alles?|sonst"
_FOR_BEGINNERS: Final = (
    "beginners?|base(?: game)?|starter|standard|basic|default|normal|recommended|first[ -]game"
)
_NTH: Final = (
    "first|1st|i|erstes?", "second|2nd|ii|zweites?", "third|3rd|iii|drittes?",
    "fourth|4th|iv|viertes?", "fifth|5th|v|funftes?", "sixth|6th|vi|sechstes?",
)  # fmt: skip
_IDLE_IN_A_COUNT: Final = ("the", "my", "and", "und", "only", "just", "left", "still", "coin", "witch")
_MOST_NAMES: Final = 20


def card_named(text: str, *, notes: list[str] | None = None, in_play: Collection[Card] | None = None) -> Card:
    """The card of any box with this id or title, from any printing. A misspelling or a part of one will do.

    A near miss is first sought `in_play`, the base game by default. `require` refuses a card of another box.
    """
    by_id = EFFECTS.get(text)
    if isinstance(by_id, Card):
        return by_id
    every = _titles([card for card in EFFECTS.values() if isinstance(card, Card)])
    likely = _titles(BASE.cards if in_play is None else in_play)
    found, exact = names_meant(text, every)
    if not found:
        raise Malformed(Reason.UNKNOWN_CARD, text=echo(text), hint=suggest(text, likely))
    near = not exact and any([card in likely for card in found])
    return read_name(text, likely if near else every, "a fortune card", notes)


def _titles(cards: Iterable[Card]) -> dict[Card, list[str]]:
    return {card: [card.title, card.id, *card.other_titles] for card in cards}


def effects_meant(text: str, kind: str, content: Content, notes: list[str]) -> list[Effect]:
    """The witches or patients in a text: by id or title, or for a witch by her metal and what she does."""
    pieces = [piece for piece in _AND.split(text) if piece.strip()][:_MOST_NAMES]
    try:
        return [_effect_named(piece, kind, content, notes) for piece in pieces]
    except (Ambiguous, Malformed) as refusal:
        if refusal.reason is Reason.NEEDS_EXPANSION:
            raise
        if kind != "witch":
            every = [each for each in EFFECTS.values() if each.kind == kind]
            if not (patient := best_described(telling_words(text), every, every)) or pieces[1:]:
                raise
            require(patient, content)
            note_reading(notes, text, patient.title)
            return [patient]
    is_one = len([word for word in telling_words(text) if word in METALS]) < 2
    return [_witch_described(piece, content, notes) for piece in ([text] if is_one else pieces)]


def _effect_named(text: str, kind: str, content: Content, notes: list[str]) -> Effect:
    near: list[str] = []
    effect = read_effect(
        re.sub(r"(?i) (?:guy|man|lady|woman|patient|one)\s*$", "", text), kind, content, near
    )
    if near:
        note_reading(notes, text, effect.title)
    return effect


def plain_books(text: str, content: Content, notes: list[str]) -> str:
    """As `Options` reads them, from "the first set", "yellow set 3, the rest set 1" or what a book does."""
    plain = ",".join(
        [_book_described(piece, content, notes) for piece in _BOOKS_APART.split(fold(text[:400]))]
    )
    said = re.findall(r"\d+", plain)
    plain = re.sub(rf"\b(?:(?:{_FOR_BEGINNERS})\b[ -]*)+", "1 ", plain)
    for number, words in enumerate(_NTH, 1):
        plain = re.sub(rf"\b(?:{words})\b", str(number), plain)
    plain = re.sub(rf"\b{NUMBER}", lambda number: str(read_number(number[0])), plain)
    plain = _OF_BOOKS.sub(" ", plain)
    plain = re.sub(r"\b([a-z]+)(?=(?: *(?:,|and|und|&) *[a-z]+)+ +(\d))", _in_same_set, plain)
    if rest := re.search(rf"(?:\b(?:{_THE_REST})\b[ :]*)+(\d)", plain):
        plain = f"{rest[1]} {plain[: rest.start()]} {plain[rest.end() :]}"
    plain = re.sub(rf"(?<=\d) +(?:{_THE_REST})\b", "", plain)
    plain = " ".join(plain.split()).removesuffix(" and").strip(" ,;")
    if re.findall(r"\d+", plain) != said:
        note_reading(notes, text, re.sub(r"^(?=\d)", "set ", re.sub(r"(?<=\d) ", ", ", plain)))
    return plain or text


def _in_same_set(named: re.Match[str]) -> str:
    """The first colours of "green, blue and red 2"."""
    return f"{named[1]} {named[2]}" if colour_named(named[1]) else named[1]


def _book_described(text: str, content: Content, notes: list[str]) -> str:
    """Such as "red is set aside" as an id. Anything else is left as it is."""
    words = telling_words(_OF_BOOKS.sub(",", text))
    every = [each for each in EFFECTS.values() if isinstance(each, Book) and [each.colour] == words[:1]]
    books = [book for book in every if book.id in content.effects] or every
    if len(books) < 2 or len(words) < 2 or _names_a_set(words):
        return text
    if book := best_described(words[1:], books, books):
        note_reading(notes, text, f"{book.id} ({book.text.rstrip('.')})")
        return book.id
    hint = f" Say one of: {'; '.join([f'{each.id} ({each.text[:-1]})' for each in books])}."
    raise Malformed(Reason.UNKNOWN_NAME, text=echo(text.strip()), kind="plainly one book", hint=hint)


def _names_a_set(words: list[str]) -> bool:
    """Such as "red and blue second, rest 1", but not "yellow raises the limit to 8"."""
    sets = rf"[1-9]|10|{'|'.join(_NTH)}"
    plain = all([is_chip_word(word) or re.fullmatch(f"{sets}|{_THE_REST}", word) for word in words])
    return plain and re.fullmatch(sets, words[-1]) is not None


def _witch_described(text: str, content: Content, notes: list[str]) -> Effect:
    """No name is printed on a witch."""
    words, every = telling_words(text), [effect for effect in EFFECTS.values() if effect.pool in METALS]
    metals = [word for word in words if word in METALS] or list(METALS)
    witches = [each for each in every if each.pool in metals]
    witch = best_described([word for word in words if word not in METALS], witches, every)
    if witch is None:
        listed = [
            f"{each.id} ({each.text.rstrip('.') if len(metals) == 1 else each.title})" for each in witches
        ]
        hint = f" Say one of: {'; '.join(listed)}."
        raise Malformed(Reason.UNKNOWN_NAME, text=echo(text), kind="plainly one witch", hint=hint)
    require(witch, content)
    note_reading(notes, text, f"{witch.id}, the {witch.title}")
    return witch


def read_count(counter: Counter, said: int | Iterable[str], notes: list[str]) -> int | list[str]:
    """What someone has of a counter, as `Counter.show` gives it: from 3, "none", "all" or "bronze and gold"."""
    text = str(said) if isinstance(said, int) else " ".join(said)
    idle = (counter.one, counter.many, *_IDLE_IN_A_COUNT)
    words = [word for word in plain_words(text) if word not in idle]
    if words in ([], ["0"], ["no"]):
        return counter.show(0)
    if counter.tokens and words in (["all"], ["all", str(len(counter.tokens))], [str(len(counter.tokens))]):
        return counter.show(counter.most)
    if not counter.tokens:
        is_number = re.fullmatch(r"[0-9]{1,9}", " ".join(words)) and "-" not in text
        return counter.show(counter.read(int(words[0]) if is_number else words))
    names = {token: [token] for token in counter.tokens}
    return counter.show(counter.read([read_name(word, names, f"a {counter.one}", notes) for word in words]))
