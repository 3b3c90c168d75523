"""Reading cards, witches, patients and pennies as people type them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from typing import Final

from quacks_engine.boxes.base import BASE
from quacks_engine.boxes.registry import EFFECTS
from quacks_engine.content import Content
from quacks_engine.counters import Counter
from quacks_engine.effect import Card, Effect
from quacks_engine.options import read_effect, require
from quacks_engine.text.notation import NUMBER, read_number
from quacks_engine.text.refusals import Ambiguous, Malformed, Reason, echo
from quacks_engine.text.spelling import fold, names_meant, note_reading, read_name, suggest
from quacks_engine.witches.witch import METALS

_AND: Final = re.compile(r"[,;+&/]|\b(?:and|or|und|oder)\b")
_IDLE: Final = re.compile(
    r"the|an?|one|that|who|which|with|for|your?s?|my|me|i|of|to|in|on|it|is|and|or|her|she|lets?|gives?|gets?|each"
    r"|per|all|scores?|points?|witch(?:es)?|hexe|different|when|if|no|d(?:er|ie|as|en)|eine?n?|und|mit|fur|man|punkte"
)
_PLAYERS_WORDS: Final = {  # by the word of a witch's text
    "coins": "money|cash|geld|munzen",
    "ruby": "gem|rubin",
    "rubies": "gems|rubine",
    "flask": "potion|flasche",
    "both": "penalty|beides",
    "explosion": "bust|blow|blew",
    "doubled": "twice|(?:ver)?doppel.*",
    "colours": "farben?",
    "bag": "beutel",
    "white": "weissen?|knallerbsen?",
    "free": "gratis|kostenlos",
    "6": "sechs",
}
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
    is_one = len([word for word in _words(text) if _metal(word)]) < 2
    return [_witch_described(piece, content, notes) for piece in ([text] if is_one else pieces)]


def _effect_named(text: str, kind: str, content: Content, notes: list[str]) -> Effect:
    near: list[str] = []
    effect = read_effect(
        re.sub(r"(?i) (?:guy|man|lady|woman|patient|one)\s*$", "", text), kind, content, near
    )
    if near:
        note_reading(notes, text, effect.title)
    return effect


def plain_books(text: str, notes: list[str]) -> str:
    """As `Options` reads them, from "the first set", "two bookmarks" or "yellow set 3, the rest set 1"."""
    plain = re.sub(r"\b(?:beginners?|starter|standard|basic)\b", "1", fold(text[:200]))
    for number, words in enumerate(_NTH, 1):
        plain = re.sub(rf"\b(?:{words})\b", str(number), plain)
    plain = re.sub(NUMBER, lambda number: str(read_number(number[0])), plain)
    plain = re.sub(
        r"\b(?:the|das|with|but|except|for|is|are|from|sets?|book(?:mark)?s?|lesezeichen)\b", " ", plain
    )
    others = r"\b(?:all|rest|others?|otherwise|everything|else|alles?|sonst)\b"
    if rest := re.search(rf"(?:{others}[ :]*)+(\d)", plain):
        plain = f"{rest[1]} {plain[: rest.start()]} {plain[rest.end() :]}"
    plain = " ".join(plain.split()).removesuffix(" and").strip(" ,;")
    if re.findall(r"\d+", plain) != re.findall(r"\d+", text):
        note_reading(notes, text, re.sub(r"^(?=\d)", "set ", re.sub(r"(?<=\d) ", ", ", plain)))
    return plain


def _witch_described(text: str, content: Content, notes: list[str]) -> Effect:
    """No name is printed on a witch. She is taken if she alone has most of the words, and more than half."""
    words = _words(text)
    metals = [metal for word in words if (metal := _metal(word))] or list(METALS)
    witches = [effect for effect in EFFECTS.values() if effect.pool in metals]
    asked = {word[:4] for word in words if not _metal(word)}
    hits = {each: len(asked & {w[:4] for w in _words(f"{each.title} {each.text}")}) for each in witches}
    best = [witch for witch in witches if hits[witch] == max(hits.values())]
    best = [witch for witch in best if asked <= {word[:4] for word in _words(witch.title)}] or best
    if len(best) > 1 or 2 * hits[best[0]] <= len(asked):
        listed = [
            f"{each.id} ({each.text.rstrip('.') if len(metals) == 1 else each.title})" for each in witches
        ]
        hint = f" Say one of: {'; '.join(listed)}."
        raise Malformed(Reason.UNKNOWN_NAME, text=echo(text), kind="plainly one witch", hint=hint)
    require(best[0], content)
    note_reading(notes, text, f"{best[0].id}, the {best[0].title}")
    return best[0]


def read_count(counter: Counter, said: int | Iterable[str], notes: list[str]) -> int | list[str]:
    """What someone has of a counter, as `Counter.show` gives it: from 3, "none", "all" or "bronze and gold"."""
    text = str(said) if isinstance(said, int) else " ".join(said)
    words = [word for word in re.findall(r"\w+", fold(text)) if word not in (counter.one, counter.many)]
    words = [word for word in words if word not in ("the", "my", "and", "und", "only", "just", "left")]
    if words in ([], ["0"], ["no"], ["none"]):
        return counter.show(0)
    if counter.tokens and words in (["all"], ["all", "three"], [str(len(counter.tokens))]):
        return counter.show(counter.most)
    if not counter.tokens:
        is_number = re.fullmatch(r"[0-9]{1,9}", " ".join(words)) and "-" not in text
        return counter.show(counter.read(int(words[0]) if is_number else words))
    names = {token: [token, *METALS.get(token, ())] for token in counter.tokens}
    return counter.show(counter.read([read_name(word, names, f"a {counter.one}", notes) for word in words]))


def _words(text: str) -> list[str]:
    words = re.findall(r"[a-z]+|[0-9]", fold(text[:400]))
    return [
        next((usual for usual, others in _PLAYERS_WORDS.items() if re.fullmatch(others, word)), word)
        for word in words
        if not _IDLE.fullmatch(word)
    ]


def _metal(word: str) -> str:
    return next((metal for metal in METALS if word.startswith((metal, *map(fold, METALS[metal])))), "")
