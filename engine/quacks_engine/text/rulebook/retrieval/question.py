"""A question as the search sees it: its words, and the pieces and expansions that it names."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import Final, NamedTuple

from quacks_engine.chips import BOOK_COLOURS
from quacks_engine.options import SETS
from quacks_engine.text.ingredients import COLOUR_NAMES
from quacks_engine.text.rulebook.retrieval.vocabulary import Vocabulary, stems
from quacks_engine.text.rulebook.topic import Piece, Setting, Topic
from quacks_engine.witches.witch import METALS

# Titles that are also ways to ask about a rule. They name their card when nothing else is said, or "card" is.
_EVERYDAY: Final = (
    "Roll the Die", "The Pot Is Full", "Drop It", "Good Start", "A Good Start", "Take a Chance", "Sale",
    "flask_after_explosion", "Safety Procedure",
)  # fmt: skip
_WHICH: Final = ("which", "what", "welche", "welcher", "welches")
_THAT: Final = ("that", "where", "which", "with")
_KINDS: Final = {
    "card": "card",
    "book": "book",
    "chip": "book",
    "colour": "book",
    "witch": "witch",
    "patient": "patient",
}
_PAINTED: Final = ("blue", "white")  # "the blue number" and "the white die" are no chips
_OF_WITCHES: Final = {"witch", "herbwitches", "penny"}
_CHIP_VALUES: Final = (1, 2, 4)
_ABOUT_CHIPS: Final = {"price", "buy", "soldout", "left", "supply"}


class Question(NamedTuple):
    words: list[str]
    named: list[Piece]
    pools: dict[str, int]  # each colour but white and each metal, with the number named with it, or 0
    set: int  # as in "set 2", or 0
    numbers: list[int]
    wants: str  # the kind of thing whose name is asked for: "the card that ..."
    spoken_of: list[Topic]  # what it names of the expansions

    @property
    def colours(self) -> list[str]:
        return [pool for pool in self.pools if pool in COLOUR_NAMES]

    @property
    def boxes(self) -> list[str]:
        return [box for topic in self.spoken_of for box in topic.boxes]

    @property
    def leaves_base_game(self) -> bool:
        """Whether it is about something that only an expansion has."""
        return any([not isinstance(topic, Setting) for topic in self.spoken_of])


class Reader:
    def __init__(self, vocabulary: Vocabulary, topics: Sequence[Topic], pieces: Sequence[Piece]) -> None:
        self._vocabulary = vocabulary
        self._pieces = pieces
        self._sets = {str(piece.number) for piece in pieces if piece.kind == "book" and piece.number}
        self._numbers: dict[str, set[str]] = {}
        for piece in pieces:
            if piece.pool:
                numbers = [piece.number] if piece.boxes else SETS
                self._numbers.setdefault(piece.pool, set()).update([str(n) for n in numbers if n])
        self._marks = [({*vocabulary.read(name)}, t) for t in topics if t.boxes for name in t.names]
        self._titles = [
            (stems(vocabulary.spell(re.sub(r"^(?:The|An?|It's|Die|Der|Eine?) ", "", name))), piece, name)
            for piece in pieces
            for name in piece.names
        ]
        # A patient is also known by half a name, "the hump", if no other has it.
        halves = [
            (word, p) for p in pieces if p.glasses for word in vocabulary.spell(p.title) if len(word) > 2
        ]
        shared = Counter(stems([word for word, _ in halves]))
        self._titles += [
            (stems([word]), piece, word)
            for word, piece in halves
            if shared[stems([word])[0]] == 1 and not {*vocabulary.meanings([word])} & vocabulary.thesaurus
        ]
        self._titles.sort(key=lambda title: -len(title[0]))

    def read(self, text: str) -> Question:
        named, spelt = self._take_titles(self._vocabulary.spell(text), "_" in text)
        whole_set, words = self._take_set(_with_metals(self._vocabulary.meanings(spelt)))
        pools, words = self._take_pools(words, whole_set, text)
        words += ["spacenumber" for a, b in pairwise(words) if a == "space" and b.isdecimal()]
        numbers = [int(word) for word in words if word.isdecimal() and len(word) < 5]
        spoken_of = [topic for mark, topic in self._marks if mark and mark <= {*words}]
        spoken_of += self._new_pieces(named, pools, whole_set)
        words = list(dict.fromkeys(words))
        return Question(words, named, pools, whole_set, numbers, self._wanted(spelt), spoken_of)

    def _new_pieces(self, named: list[Piece], pools: dict[str, int], whole_set: int) -> list[Piece]:
        """Those of the expansions that are named: by title, by number, or by a pool that the base game lacks."""
        old = {piece.pool for piece in self._pieces if not piece.boxes}
        return [
            piece
            for piece in self._pieces
            if piece.boxes
            and (
                piece in named
                or (piece.pool in pools and (piece.pool not in old or 0 < pools[piece.pool] == piece.number))
                or (piece.pool in BOOK_COLOURS and piece.number == whole_set)
            )
        ]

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
            if title[0] not in stemmed:
                continue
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

    def _take_pools(self, words: list[str], whole_set: int, text: str) -> tuple[dict[str, int], list[str]]:
        """A number after a colour is its set, unless it is written or spoken of as a chip."""
        as_chips = re.search(r"[a-z]\d|\b(?:an?|my|eine?n?) \w+ \d|\d(?:s\b|.chip|er\b)", text.lower())
        pools: dict[str, int] = {}
        kept: list[str] = []
        for place, word in enumerate(words):
            before, after = words[place - 1] if place else "", words[place + 1 : place + 2]
            if before in pools and word in self._numbers[before] and after not in (["player"], [before]):
                is_chip = before in COLOUR_NAMES and int(word) in _CHIP_VALUES
                if not (is_chip and (as_chips or _ABOUT_CHIPS & {*words})):
                    pools[before] = whole_set or int(word)
                continue
            if after in (["numeral"], ["die"]) and word in _PAINTED:
                continue
            if word in self._numbers:
                kept += ["same"] if word in pools and word != before else []
                pools.setdefault(
                    word, whole_set * (word in COLOUR_NAMES and str(whole_set) in self._numbers[word])
                )
            kept.append(word)
        return pools, kept


def _with_metals(words: list[str]) -> list[str]:
    """A metal is a witch, unless it is a penny's. Unless a word of witches follows, gold is what people call coins."""
    kept: list[str] = []
    for place, word in enumerate(words):
        after = "".join(words[place + 1 : place + 2])
        is_metal = (
            len(words) == 1 or after.isdecimal() or after in _OF_WITCHES or {"silver", "copper"} & {*words}
        )
        if word == "gold" and not is_metal:
            kept.append("coin")
        elif word in ("witch", "numeral") and kept[-1:] and kept[-1] in METALS:
            continue
        elif word not in METALS or after != "penny":
            kept.append(word)
    return kept + ["witch"] * any([word in METALS for word in kept])
