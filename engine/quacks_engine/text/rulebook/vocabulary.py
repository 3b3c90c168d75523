"""Turning a question into words that compare equal however they were put."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import Final

from quacks_engine.chips import COLOURS
from quacks_engine.text.notation import COLOUR_NAMES, fold

_SAME: Final = {
    "explode": "explosion bust blow blew blown boom explodiert explodieren",
    "flask": "bottle flasche flakon fläschchen",
    "pot": "cauldron kettle kessel",
    "space": "bubble field square spot feld felder",
    "ruby": "gem jewel crystal rubin rubine",
    "die": "dice würfel würfeln würfelt",
    "buy": "bought purchase shop kaufen einkaufen kauf",
    "price": "cost preis preise kosten kostet",
    "coin": "money gold cash geld münzen",
    "point": "vp punkte siegpunkte",
    "chip": "token piece",
    "draw": "drew drawn pull ziehen",
    "stop": "aufhören",
    "card": "karte karten",
    "round": "turn day runde runden",
    "rat": "ratte ratten",
    "bag": "pouch beutel",
    "colour": "color farbe",
    "start": "begin beginning",
    "win": "won",
    "tie": "tied level",
    "action": "effect power",
    "double": "twice",
    "remove": "removal",
    "1": "one",
    "2": "two zwei",
    "3": "three drei",
    "4": "four vier",
    "5": "five fifth",
    "6": "six sixth",
    "7": "seven",
    "9": "nine ninth",
}
_LETTERS: Final = dict(zip("wogbrypk", COLOURS, strict=True))
_ORDINALS: Final = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"]
_FILLERS: Final = """
    a an the i me my we our you your it its they their them is are am was be been do does did can could may will
    would to of in on at for from by and if so that this these those what whats how when why which where have has
    had get got happen happens mean means please tell explain rule rules regel regeln exactly still any there about
    as der das den dem ein eine ist wie wann ich man und mit kann darf macht funktioniert passiert wenn im
"""


def _stem(word: str) -> str:
    if len(word) > 4 and word.endswith("ies"):
        return word[:-3] + "y"
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us")):
        word = word[:-1]
    word = re.sub(r"(?<=...)(?:ing|ed|e)$", "", word)
    return re.sub(r"(?<=..)([a-z])\1$", r"\1", word)


def _spelt(text: str) -> str:
    """Umlauts compare equal whether they are written, spelt out or left off."""
    return re.sub(r"(?<=[aou])e(?=[a-z])(?!s\b)", "", fold(text))


@lru_cache(maxsize=1)
def _synonyms() -> dict[str, str]:
    return {_stem(_spelt(other)): _stem(word) for word, others in _SAME.items() for other in others.split()}


@lru_cache(maxsize=1)
def _colour_patterns() -> list[tuple[re.Pattern[str], str]]:
    patterns = []
    for colour, names in COLOUR_NAMES.items():
        spellings = sorted([_spelt(name) for name in (colour, *names)], key=len, reverse=True)
        patterns.append((re.compile(rf"\b(?:{'|'.join(spellings)})(?:se|e[nrs]?|s|n)?\b"), colour))
    return patterns


def _counted(phrase: re.Match[str]) -> str:
    return f"{phrase[2]} {_ORDINALS.index(phrase[1]) + 1}"


def all_words(text: str) -> list[str]:
    """Stems, with each ingredient as its colour."""
    plain = " ".join(re.findall(r"[^\W\d_]+|\d+", re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", _spelt(text))))
    plain = re.sub(r"\b([wogbrypk]) (?=[1-4]\b)", lambda chip: f"{_LETTERS[chip[1]]} ", plain)
    plain = re.sub(rf"\b({'|'.join(_ORDINALS)}) (set|round)\b", _counted, plain)
    for pattern, colour in _colour_patterns():
        plain = pattern.sub(colour, plain)
    synonyms = _synonyms()
    return [
        word if word in COLOUR_NAMES else synonyms.get(_stem(word), _stem(word)) for word in plain.split()
    ]


@lru_cache(maxsize=1)
def _fillers() -> frozenset[str]:
    return frozenset(all_words(_FILLERS))


def telling(words: list[str]) -> list[str]:
    """Without the words that any question has."""
    return [word for word in words if word not in _fillers()]
