"""Telling a book, a witch or a patient by what a player says of it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Final

from quacks_engine.effect import Effect
from quacks_engine.text.glossary import is_chip_word, plain_words
from quacks_engine.text.spelling import fold

# What sets each apart from the others of its colour, metal or kind, in `plain_words`. These count for more than
# the words of its rule, which share too much. A new one needs no entry.
_GISTS: Final = {
    "green:1": "ruby", "green:2": "free bonus extra earns gain orange blue yellow purple",
    "green:3": "7 exactly white", "green:4": "pay spend trade buy droplet", "green:5": "start open first next",
    "green:6": "roll",
    "blue:1": "draw look peek pick choose ziehen", "blue:2": "protect shield insurance safe cover explosion schutz",
    "blue:3": "ruby", "blue:4": "point", "blue:5": "orange point", "blue:6": "white before",
    "red:1": "orange", "red:2": "aside side later keep beiseite", "red:3": "white after behind",
    "red:4": "white 1 boost", "red:5": "highest biggest best", "red:6": "draw extra another aside",
    "yellow:1": "back remove", "yellow:2": "double", "yellow:3": "limit threshold raise explosion 8 9 grenze",
    "yellow:4": "first second third", "yellow:5": "draw look peek", "yellow:6": "ruby pay",
    "purple:1": "count many reward", "purple:2": "trade exchange discard remove",
    "purple:3": "position far where space", "purple:4": "upgrade swap higher", "purple:5": "coin spend",
    "purple:6": "after next following",
    "black": "more compare", "black:5": "pass left gift", "black:6": "furthest farthest",
    "locoweed:5": "rat", "locoweed:6": "copy copies mimic previous last kopiert", "locoweed:7": "essence",
    "locoweed:8": "colour", "locoweed:9": "back remove", "locoweed:10": "white",
    "silver1": "flask", "silver2": "6 draw", "silver3": "2 last", "silver4": "both coin penalty ignore",
    "copper1": "upgrade raise improve", "copper2": "double", "copper3": "copy copies duplicate free second",
    "copper4": "ruby",
    "gold1": "colour", "gold2": "bag", "gold3": "ruby space many equal",
    "gold4": "ruby droplet flask cheap cost half discount",
    "nervousness": "nervous jumpy lay", "ear_worm": "worm", "vampirism": "vampire coin", "chicken_eyes": "chicken",
    "carrot_nose": "carrot orange", "wing_ears": "wing ears", "witchs_hump": "hump", "forgetfulness": "forgets",
}  # fmt: skip
_IDLE: Final = re.compile(
    r"\b(?:the|an?|one|that|who|which|with|for|your?s?|my|me|i|of|to|in|on|it|is|and|or|her|she|lets?|gives?|gets?"
    r"|each|per|different|when|if|as|at|by|our|moves?|further|chips?|pot|d(?:er|ie|as|en)|eine?n?|und|mit|fur|man)\b"
)
_GIST_COUNTS: Final = 3  # as many words of the rule
_LEAD: Final = 2


def telling_words(text: str) -> list[str]:
    words = plain_words(re.sub(r"(?<=[a-z])(?=\d)", " ", _IDLE.sub(",", fold(text[:400]))))
    words = [word.removesuffix("s") if is_chip_word(word) else word for word in words]
    return [word for word in words if word not in ("witch", "no", "all")]


def best_described(words: list[str], among: Sequence[Effect], alike: Sequence[Effect]) -> Effect | None:
    """The one that fits clearly best, unless as many of the words point to others that are `alike`."""
    asked = _stems(words)
    gists = {each: asked & _stems(_GISTS.get(each.id, "").split()) for each in alike}
    found = {each: gists[each] | asked & _stems(telling_words(f"{each.title} {each.text}")) for each in alike}
    fits = {each: len(found[each]) + (_GIST_COUNTS - 1) * len(gists[each]) for each in among}
    best, second = sorted(among, key=fits.__getitem__, reverse=True)[:2]
    strays = {stem for stems in gists.values() for stem in stems} - found[best]
    lead = 1 if gists[best] and found[best] > found[second] else _LEAD
    return best if fits[best] >= fits[second] + lead and len(strays) < len(found[best]) else None


def _stems(words: list[str]) -> set[str]:
    return {word[:4] for word in words}
