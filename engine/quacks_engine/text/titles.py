"""Reading cards, witches, patients and pennies as people type them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Final

from quacks_engine.boxes.base import BASE
from quacks_engine.boxes.registry import EFFECTS
from quacks_engine.content import Content
from quacks_engine.counters import Counter
from quacks_engine.effect import Book, Card, Effect
from quacks_engine.options import read_effect, require
from quacks_engine.text.glossary import plain_words
from quacks_engine.text.notation import NUMBER, read_number
from quacks_engine.text.refusals import Ambiguous, Malformed, Reason, echo
from quacks_engine.text.spelling import fold, names_meant, note_reading, read_name, suggest
from quacks_engine.witches.witch import METALS

_AND: Final = re.compile(r"[,;+&/]|\b(?:and|or|und|oder)\b")
_IDLE: Final = re.compile(
    r"\b(?:the|an?|one|that|who|which|with|for|your?s?|my|me|i|of|to|in|on|it|is|and|or|her|she|lets?|gives?|gets?"
    r"|each|per|scores?|different|when|if|as|d(?:er|ie|as|en)|eine?n?|und|mit|fur|man)\b"
)
_OF_BOOKS: Final = re.compile(
    r"\b(?:the|das|with|but|except|for|is|are|from|use|we|number|sets?(?![ -]aside)|(?:ingredient )?book(?:mark)?s?"
    r"|lesezeichen|(?:zutaten|buch|bucher)+-?(?:set|satz)?)\b"
)
_THE_REST: Final = "all|rest|others?|otherwise|everything|else|alles?|sonst"
_NTH: Final = (
    "first|1st|i|erstes?", "second|2nd|ii|zweites?", "third|3rd|iii|drittes?",
    "fourth|4th|iv|viertes?", "fifth|5th|v|funftes?", "sixth|6th|vi|sechstes?",
)  # fmt: skip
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
        if refusal.reason is Reason.NEEDS_EXPANSION or kind != "witch":
            raise
    is_one = len([word for word in _words(text) if word in METALS]) < 2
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
    plain = ",".join([_book_described(piece, content, notes) for piece in re.split("[,;]", fold(text[:400]))])
    said = re.findall(r"\d+", plain)
    plain = re.sub(r"\b(?:beginners?|starter|standard|basic)\b", "1", plain)
    for number, words in enumerate(_NTH, 1):
        plain = re.sub(rf"\b(?:{words})\b", str(number), plain)
    plain = re.sub(rf"\b{NUMBER}", lambda number: str(read_number(number[0])), plain)
    plain = _OF_BOOKS.sub(" ", plain)
    if rest := re.search(rf"(?:\b(?:{_THE_REST})\b[ :]*)+(\d)", plain):
        plain = f"{rest[1]} {plain[: rest.start()]} {plain[rest.end() :]}"
    plain = " ".join(plain.split()).removesuffix(" and").strip(" ,;")
    if re.findall(r"\d+", plain) != said:
        note_reading(notes, text, re.sub(r"^(?=\d)", "set ", re.sub(r"(?<=\d) ", ", ", plain)))
    return plain or text


def _book_described(text: str, content: Content, notes: list[str]) -> str:
    """Such as "red is set aside" as an id. Anything else is left as it is."""
    words = _words(_OF_BOOKS.sub(" ", text))
    every = [each for each in EFFECTS.values() if isinstance(each, Book) and [each.colour] == words[:1]]
    books = [book for book in every if book.id in content.effects] or every
    if len(books) < 2 or len(words) < 2 or re.fullmatch(rf"\d+|{'|'.join(_NTH)}", words[-1]):
        return text
    if book := _described(words[1:], books, books, lead=2):  # books share too many words for a narrow win
        note_reading(notes, text, f"{book.id} ({book.text.rstrip('.')})")
        return book.id
    hint = f" Say one of: {'; '.join([f'{each.id} ({each.text[:-1]})' for each in books])}."
    raise Malformed(Reason.UNKNOWN_NAME, text=echo(text.strip()), kind="plainly one book", hint=hint)


def _witch_described(text: str, content: Content, notes: list[str]) -> Effect:
    """No name is printed on a witch."""
    words, every = _words(text), [effect for effect in EFFECTS.values() if effect.pool in METALS]
    metals = [word for word in words if word in METALS] or list(METALS)
    witches = [each for each in every if each.pool in metals]
    witch = _described([word for word in words if word not in METALS], witches, every)
    if witch is None:
        listed = [
            f"{each.id} ({each.text.rstrip('.') if len(metals) == 1 else each.title})" for each in witches
        ]
        hint = f" Say one of: {'; '.join(listed)}."
        raise Malformed(Reason.UNKNOWN_NAME, text=echo(text), kind="plainly one witch", hint=hint)
    require(witch, content)
    note_reading(notes, text, f"{witch.id}, the {witch.title}")
    return witch


def _described(
    words: list[str], among: Sequence[Effect], alike: Sequence[Effect], lead: int = 1
) -> Effect | None:
    """The one that alone has most of the words, and more than half of those that any `alike` has."""
    asked, texts = _stems(words), {each: _stems(_words(f"{each.title} {each.text}")) for each in alike}
    most = max([len(asked & texts[each]) for each in among])
    best = [each for each in among if len(asked & texts[each]) > max(most - lead, 0)]
    best = [each for each in best if asked <= _stems(_words(each.title))] or best
    telling = [stem for stem in asked if most < 2 or any([stem in text for text in texts.values()])]
    return best[0] if len(best) == 1 and 2 * most > len(telling) else None


def _stems(words: list[str]) -> set[str]:
    return {word[:4] for word in words}


def read_count(counter: Counter, said: int | Iterable[str], notes: list[str]) -> int | list[str]:
    """What someone has of a counter, as `Counter.show` gives it: from 3, "none", "all" or "bronze and gold"."""
    text = str(said) if isinstance(said, int) else " ".join(said)
    idle = (
        counter.one,
        counter.many,
        "the",
        "my",
        "and",
        "und",
        "only",
        "just",
        "left",
        "still",
        "coin",
        "witch",
    )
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


def _words(text: str) -> list[str]:
    words = plain_words(re.sub(r"(?<=[a-z])(?=\d)", " ", _IDLE.sub(" ", fold(text[:400]))))
    return [
        "both" if word == "penalty" else word for word in words if word not in ("point", "witch", "no", "all")
    ]
