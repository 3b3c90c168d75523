"""A question as the search sees it: its words, and the books and cards that it names."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from quacks_engine.chips import COLOURS, WHITE
from quacks_engine.text.rulebook.retrieval.vocabulary import Vocabulary, stems
from quacks_engine.text.rulebook.topic import Piece

# Titles that are also ways to ask about a rule. They name their card when nothing else is said, or "card" is.
_EVERYDAY: Final = (
    "Roll the Die", "The Pot Is Full", "Drop It", "Good Start", "A Good Start", "Take a Chance", "Sale",
    "flask_after_explosion", "Safety Procedure",
)  # fmt: skip
_WHICH: Final = ("which", "what", "welche", "welcher", "welches")
_THAT: Final = ("that", "where", "which")
_KINDS: Final = {"card": "card", "book": "book", "chip": "book", "colour": "book"}
_PAINTED: Final = ("blue", "white")  # "the blue number" and "the white die" are no chips
_CHIP_VALUES: Final = (1, 2, 4)
_ABOUT_CHIPS: Final = {"price", "buy", "soldout", "left", "supply"}


class Question(NamedTuple):
    words: list[str]
    named: list[Piece]
    colours: dict[str, int]  # each but white, with the set that was named with it, or 0
    set: int  # as in "set 2", or 0
    numbers: list[int]
    wants: str  # the kind of thing whose name is asked for: "the card that ..."


class Reader:
    def __init__(self, vocabulary: Vocabulary, pieces: Sequence[Piece]) -> None:
        self._vocabulary = vocabulary
        self._sets = {str(piece.set) for piece in pieces if piece.set}
        self._titles = [
            (stems(vocabulary.spell(re.sub(r"^(?:The|An?|It's|Die|Der|Eine?) ", "", name))), piece, name)
            for piece in pieces
            for name in piece.names
        ]
        self._titles.sort(key=lambda title: -len(title[0]))

    def read(self, text: str) -> Question:
        named, spelt = self._take_titles(self._vocabulary.spell(text), "_" in text)
        words = self._vocabulary.meanings(spelt)
        whole_set, words = self._take_set(words)
        colours, words = self._take_colours(words, whole_set, text)
        words += ["spacenumber" for a, b in pairwise(words) if a == "space" and b.isdecimal()]
        numbers = [int(word) for word in words if word.isdecimal() and len(word) < 5]
        return Question(list(dict.fromkeys(words)), named, colours, whole_set, numbers, self._wanted(spelt))

    def _wanted(self, spelt: list[str]) -> str:
        for word, after in pairwise(spelt):
            asked = after if word in _WHICH else word if after in _THAT else ""
            for meaning in self._vocabulary.meanings([asked]) if asked else ():
                if meaning in _KINDS and (
                    meaning == _KINDS[meaning] or (word in _WHICH and after[-1] != "s")
                ):
                    return _KINDS[meaning]
        return ""

    def _take_titles(self, spelt: list[str], as_id: bool) -> tuple[list[Piece], list[str]]:
        named: list[Piece] = []
        stemmed = stems(spelt)
        for title, piece, name in self._titles:
            place = next((n for n in range(len(spelt)) if stemmed[n : n + len(title)] == title), None)
            if place is None or piece in named:
                continue
            rest = spelt[:place] + spelt[place + len(title) :]
            if name in _EVERYDAY and not as_id:
                others = self._vocabulary.meanings(rest)
                is_alone = (
                    not others and not {"i", "my", "we", "if", "when"} & {*rest} and piece.kind != "house"
                )
                if not is_alone and piece.kind not in others:
                    continue
            named.append(piece)
            spelt, stemmed = rest, stems(rest)
        return named, spelt

    def _take_set(self, words: list[str]) -> tuple[int, list[str]]:
        for place, word in enumerate(words[:-1]):
            if word in ("set", "book") and words[place + 1] in self._sets:
                return int(words[place + 1]), words[:place] + words[place + 2 :]
        return 0, words

    def _take_colours(self, words: list[str], whole_set: int, text: str) -> tuple[dict[str, int], list[str]]:
        """A number after a colour is its set, unless it is written or spoken of as a chip."""
        as_chips = re.search(r"[a-z]\d|\b(?:an?|my|eine?n?) \w+ \d|\d(?:s\b|.chip|er\b)", text.lower())
        colours: dict[str, int] = {}
        kept: list[str] = []
        for place, word in enumerate(words):
            before, after = words[place - 1] if place else "", words[place + 1 : place + 2]
            if before in colours and word in self._sets and after != ["player"]:
                if not (int(word) in _CHIP_VALUES and (as_chips or _ABOUT_CHIPS & {*words})):
                    colours[before] = whole_set or int(word)
                continue
            if word in COLOURS and after in (["numeral"], ["die"]) and word in _PAINTED:
                continue
            if word in COLOURS and word != WHITE:
                kept += ["same"] if word in colours and word != before else []
                colours.setdefault(word, whole_set)
            kept.append(word)
        return colours, kept
