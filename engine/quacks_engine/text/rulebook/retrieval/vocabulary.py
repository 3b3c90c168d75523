"""Turning a question into words that compare equal however they were put, spelt or mistyped."""

from __future__ import annotations

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import Final

from quacks_engine.text.ingredients import COLOUR_NAMES, LETTERS
from quacks_engine.text.rulebook.retrieval.thesaurus import COMPOUNDS, DEEDS, FILLERS, QUALITIES, THINGS
from quacks_engine.text.spelling import fold

_ARTICLES: Final = "a an the my our your his her their der die das den dem des meine meinen mein"
_ORDINALS: Final = {
    word: str(number)
    for words in (
        "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
        "erst zweit dritt viert funft sechst siebt acht neunt zehnt elft zwolft",
    )
    for number, word in enumerate(words.split(), 1)
}
_COUNTED: Final = "set|book|buch|round|runde|day|tag|turn|test tube|tube|reagenzglas"
_ORDINAL: Final = re.compile(
    rf"\b(?:({'|'.join(_ORDINALS)})(?:e[nmrs]?)?|(\d+) (?:st|nd|rd|th)) ({_COUNTED})\b"
)
# Anywhere else, "die" is the German article.
_THE_DIE: Final = re.compile(
    r"\b(?:the|a|bonus|that|this|one|sided|roll|what|which) die\b|\bdie(?= (?:roll|face|side|tie|result)|$)"
)
_FILLER: Final = ""
_LONGEST_PHRASE: Final = 5
_LONGEST_WORD: Final = 30


def _spelt(text: str) -> list[str]:
    """Umlauts compare equal whether they are written, spelt out or left off."""
    plain = re.sub(r"(?<=[aou])e(?=[a-z])(?!s\b)", "", fold(text)).replace("$", " coins ")
    plain = re.sub(r"\b1 ?v(?:s|s\.)? ?1\b|\bhead.to.head\b|\bzu zweit\b|\bduel\b", "2 players", plain)
    plain = re.sub(r"\bzu (dritt|viert|funft)\b", r"\1 players", plain)
    plain = re.sub(r"\b(?:fifth|5th|funfte[nr]?) (?=player|person|spieler)", "5 ", plain)
    plain = re.sub(r"\b([wogbrypk])(?=[1-6]\b)", lambda chip: LETTERS[chip[1]][0], plain)
    plain = re.sub(r"\b(?:step|phase|schritt) ([a-f])\b(?! to|-)", r"step\1", plain)
    plain = " ".join(re.findall(r"[^\W\d_]+|\d+", re.sub(r"\b([2-5])p\b", r"\1 players", plain)))
    plain = re.sub(r"\bherb ?witches\b", "herbwitches", plain)  # one herb witch is no expansion
    plain = re.sub(r"\b(witch|hexe|set|book|buch) (?:no|nr) (?=\d)", r"\1 ", plain)
    plain = _THE_DIE.sub(lambda die: f"{die[0][:-3]}dice", plain)
    return _ORDINAL.sub(lambda m: f"{m[3]} {m[2] or _ORDINALS[m[1]]}", plain).split()


def _stem(word: str) -> str:
    if len(word) > 4 and word.endswith(("ies", "ied")):
        return word[:-3] + "y"
    if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us")):
        word = word[:-1]
    word = re.sub(r"(?<=...)(?:ing|ed)$|(?<=....)e$", "", word)
    return re.sub(r"(?<=..)([a-z])\1$", r"\1", word)


def _english_stems(word: str) -> list[str]:
    """A short word keeps its last e, so that "rate" is no rat; "used" and "moving" get theirs back."""
    stem = _stem(word)
    return [stem + "e", stem] if re.search(r"(?:ing|ed)$", word) and len(stem) < 4 else [stem]


def _german_stem(word: str) -> str:
    return re.sub(r"(?<=...)(?:e[nmrst]?|te?n?|st|[ns])$", "", word)


def _slips(word: str) -> set[str]:
    """Two words that share one of these differ by one letter added, dropped, changed or swapped."""
    return {word, *[word[:place] + word[place + 1 :] for place in range(len(word))]}


def _consonants(word: str) -> str:
    return re.sub("[aeiouy]", "", word)


@lru_cache(maxsize=4096)
def _by_ear(word: str) -> str:
    word = re.sub(r"[st]ion|sh[ueo]n", "shun", word).replace("ph", "f").replace("z", "s").replace("y", "i")
    return re.sub(r"(.)\1", r"\1", re.sub("ck|c(?![eih])", "k", word))


def _likeness(word: str, other: str) -> int:
    """Of two words that share a slip: 2 for the commonest slips, and 0 where it is rather another word."""
    if other[0] != word[0] and sorted(word) != sorted(other):
        return 0
    if sorted(word) == sorted(other) or other in _slips(word) or word in _slips(other):
        return 2
    same_place = sum([a != b for a, b in zip(word, other, strict=False)]) == 1
    return int(same_place and len(word) > (3 if _consonants(word) == _consonants(other) else 6))


def _lines(table: str) -> list[tuple[str, list[str], list[str]]]:
    rows = [re.split(r"[:|]", line) for line in table.replace("\n  ", " ").strip().splitlines()]
    return [(row[0], row[1].split(), "".join(row[2:]).split()) for row in rows]


class Vocabulary:
    """The thesaurus, and every other word of the English `texts` and of the `titles`, which stands for itself."""

    def __init__(self, texts: Iterable[str], titles: Iterable[str]) -> None:
        self._english: dict[str, str] = {}
        self._german: dict[str, str] = {}
        self._phrases: dict[tuple[str, ...], str] = {}
        self._spellings: dict[str, str] = {}
        for colour, names in COLOUR_NAMES.items():
            self._learn(colour, [colour, *names], [name for name in names if " " not in name])
        for word, english, german in _lines(THINGS + DEEDS[1:] + QUALITIES[1:]):
            self._learn(word, [word, *english], german)
        self._compounds = {tuple(run.split("-")): word for word, runs, _ in _lines(COMPOUNDS) for run in runs}
        for word in self._compounds.values():
            self._learn(word, [word], [])
        self.thesaurus = {*self._spellings.values()} - {_FILLER}
        self._learn(_FILLER, [*FILLERS.split(), *_ARTICLES.split()], [])
        for source, in_german in ((texts, False), (titles, True)):
            for word in dict.fromkeys([word for text in source for word in _spelt(text)]):
                meaning = self._meaning(word, in_german)
                self._learn(_stem(word) if meaning is None else meaning, [word], [])
        self._near: dict[str, list[str]] = {}
        for spelling in self._spellings:
            for slip in _slips(spelling) if len(spelling) > 3 else ():
                self._near.setdefault(slip, []).append(spelling)

    def _learn(self, word: str, english: list[str], german: list[str]) -> None:
        for names, table, stem in ((english, self._english, _stem), (german, self._german, _german_stem)):
            for name in names:
                parts = _spelt(name)
                if len(parts) > 1:
                    self._phrases.setdefault(tuple([_stem(part) for part in parts]), word)
                    for part in parts:
                        self._spellings.setdefault(f"{part} ", _FILLER)
                else:
                    table.setdefault(stem(parts[0]), word)
                    table.setdefault(parts[0], word)
                    self._spellings.setdefault(parts[0], word)

    def _meaning(self, word: str, german: bool = True) -> str | None:
        if word in self._spellings or word.isdigit():
            return self._spellings.get(word, word)
        found = [self._english.get(stem) for stem in _english_stems(word)]
        if german:
            bare = re.sub(r"^ge(?=....)", "", word)
            found += [self._german.get(stem) for stem in (word, _german_stem(word), _german_stem(bare))]
        known = [meaning for meaning in found if meaning is not None]
        return max(known, key=self.thesaurus.__contains__, default=None)

    def knows(self, word: str) -> bool:
        return word in self.thesaurus or self._meaning(word) is not None

    def spell(self, text: str) -> list[str]:
        """The words of a text, with slips mended, split words joined and compounds taken apart."""
        words = _spelt(text)
        for place in reversed(range(len(words) - 1)):
            pair = words[place : place + 2]
            if not all(map(self.knows, pair)) and self._spellings.get("".join(pair)) in self.thesaurus:
                words[place : place + 2] = ["".join(pair)]
        return [part for word in words for part in self._mended(word)]

    def _mended(self, word: str) -> list[str]:
        if self.knows(word) or f"{word} " in self._spellings or not 2 < len(word) < _LONGEST_WORD:
            return [word]
        if len(word) == 3:  # too short to guess at, unless it has only lost its vowel: "drw"
            return ([] if re.search("[aeiou]", word) else self._corrected(word)) or [word]
        return (
            self._corrected(word)
            or self._parts(word)
            or (len(_stem(word)) > 3 and self._corrected(_stem(word)))
            or self._badly_spelt(word)
            or self._known_part(word)
            or [word]
        )

    def _corrected(self, word: str) -> list[str]:
        near = sorted({other.strip() for slip in _slips(word) for other in self._near.get(slip, [])})
        near = [other for other in near if _likeness(word, other)]
        return sorted(near, key=lambda o: (-_likeness(word, o), self._meaning(o) not in self.thesaurus))[:1]

    def _badly_spelt(self, word: str) -> list[str]:
        """A long word may have two slips, or be spelt as it sounds."""
        alike = {_by_ear(other): other for other in self._spellings if other[0] == word[0] and len(word) > 6}
        return [alike[other].strip() for other in get_close_matches(_by_ear(word), alike, 1, 0.85)]

    def _parts(self, word: str) -> list[str]:
        """Such as "Startzutaten", or two words typed without their space."""
        for cut in range(len(word) - 3, 2, -1):
            head, tail = word[:cut], word[cut:]
            if len(word) > 6 and self._meaning(head) in self.thesaurus:
                rest = [tail] if self._meaning(tail) in self.thesaurus else self._parts(tail)
                if rest:
                    return [head, *rest]
        return []

    def _known_part(self, word: str) -> list[str]:
        """Half of a long compound is better than none."""
        parts = [part for cut in range(len(word) - 4, 4, -1) for part in (word[:cut], word[-cut:])]
        return [part for part in parts if len(word) > 10 and self._spellings.get(part) in self.thesaurus][:1]

    def meanings(self, spelt: list[str]) -> list[str]:
        """Our word for each that says something. One that is not known stays as it is."""
        words = [word for word in spelt if word not in _ARTICLES.split()]
        meant = _joined([_stem(word) for word in words], self._phrases, [self._word(word) for word in words])
        meant = [word for word in meant if word]
        return _joined(meant, self._compounds, meant)

    def _word(self, word: str) -> str:
        meaning = self._meaning(word)
        return word if meaning is None else meaning

    def read(self, text: str) -> list[str]:
        return self.meanings(self.spell(text))


def stems(spelt: list[str]) -> list[str]:
    return [_stem(word) for word in spelt]


def _joined(keys: list[str], phrases: dict[tuple[str, ...], str], singly: list[str]) -> list[str]:
    """The longest phrase at each place gives its word, and any other place the one that it has `singly`."""
    words, place = [], 0
    while place < len(keys):
        runs = [tuple(keys[place : place + length]) for length in range(_LONGEST_PHRASE, 1, -1)]
        run = next((run for run in runs if run in phrases), ())
        words.append(phrases[run] if run else singly[place])
        place += len(run) or 1
    return words
