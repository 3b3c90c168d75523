"""Telling which name someone typed: of a card, a player, a chip, a patient or a witch.

A near miss is taken only when it is a misspelling, or a part, of exactly one name. The reader then adds a
line to `notes`, which the caller shows. Anything else is refused with suggestions.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from typing import Final, TypeVar

from quacks_engine.text.refusals import Ambiguous, Malformed, Reason, echo

T = TypeVar("T")

_LONGEST: Final = 100
_SHORTEST_PART: Final = 4
_UMLAUTS: Final = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_FEW: Final = 8  # so few names are all listed in a refusal


def fold(text: str) -> str:
    """Lower case, without accents or apostrophes, so that spellings of one word compare equal."""
    plain = unicodedata.normalize("NFKD", text.casefold())
    plain = re.sub("[\u0300-\u036f'\u2019`\ufeff\u200b]", "", plain).replace("\u00d7", "x")
    plain = re.sub("[\u2010-\u2015\u2212]", "-", plain)
    return re.sub(r"(?<=gru)e(?=n)|(?<=ku)e(?=rb)|(?<=kra|cha)e(?=[hd])", "", plain)  # umlauts spelt out


def read_name(text: str, names: Mapping[T, Sequence[str]], kind: str, notes: list[str] | None = None) -> T:
    """The one that `text` names. Each has its own title first, then any others; `kind` is such as "a player"."""
    found, exact = names_meant(text, names)
    if not found:  # "the witches expansion"
        found, exact = names_meant(re.sub(rf"(?i)[ -]{re.escape(kind.split()[-1])}\s*$", "", text), names)
    if len(found) > 1:
        readings = " or ".join([names[each][0] for each in found[:_FEW]])
        raise Ambiguous(Reason.AMBIGUOUS, text=echo(text), readings=readings)
    if not found:
        raise Malformed(Reason.UNKNOWN_NAME, text=echo(text), kind=kind, hint=suggest(text, names))
    if not exact:
        note_reading(notes, text, names[found[0]][0])
    return found[0]


def names_meant(text: str, names: Mapping[T, Sequence[str]]) -> tuple[list[T], bool]:
    """All that `text` could name, and whether it does so exactly."""
    same = [each for each in names if text.strip().casefold() == names[each][0].casefold()]
    words = _words(text)
    if same or not words:
        return same, True
    typed = "".join(words)
    titles = [
        (each, _words(spelling))
        for each in names
        for title in names[each]
        for spelling in dict.fromkeys([title, title.lower().translate(_UMLAUTS)])
    ]
    if exact := [each for each, title in titles if "".join(title) == typed]:
        return list(dict.fromkeys(exact)), True
    near = [each for each, title in titles if is_misspelling(typed, "".join(title)) or _is_part(typed, title)]
    return list(dict.fromkeys(near)), False


def suggest(text: str, names: Mapping[T, Sequence[str]]) -> str:
    """A sentence for the end of a refusal, or nothing."""
    if len(names) <= _FEW:
        return f" Say one of: {', '.join([titles[0] for titles in names.values()])}." if names else ""
    by_spelling = {"".join(_words(title)): title for titles in names.values() for title in reversed(titles)}
    close = get_close_matches("".join(_words(text)), by_spelling, cutoff=0.5)
    return did_you_mean([by_spelling[title] for title in close])


def did_you_mean(titles: Iterable[str]) -> str:
    listed = " or ".join(dict.fromkeys(titles))
    return f" Did you mean {listed}?" if listed else ""


def note_reading(notes: list[str] | None, typed: str, meant: str) -> None:
    note = f"{echo(typed.strip())} read as {meant}"
    if notes is not None and note not in notes:
        notes.append(note)


def is_misspelling(typed: str, name: str) -> bool:
    """Whether a slip or two, or three in a long name, turn one into the other. Both are folded."""
    length = max(len(typed), len(name))
    allowed = 0 if length < 4 else 1 if length < 10 else 2 if length < 18 else 3
    if abs(len(typed) - len(name)) > allowed:
        return False
    # Short words that differ in one letter are different words: Mary and Mark, Harry and Larry.
    if length < 7 and typed[:1] != name[:1]:
        return False
    if len(set(typed) ^ set(name)) > 2 * allowed:  # a slip takes away one letter at most, and brings one
        return False
    if re.findall(r"\d+", typed) != re.findall(r"\d+", name):
        return False
    return _slips(typed, name, 2 if length < 5 else 1) <= allowed


def _slips(typed: str, name: str, wrong_letter: int) -> int:
    """Letters added, dropped, swapped with the next or wrong: the optimal string alignment distance."""
    rows = [list(range(len(name) + 1))]
    for i, letter in enumerate(typed):
        row = [i + 1]
        for j, other in enumerate(name):
            least = min(rows[i][j + 1] + 1, row[j] + 1, rows[i][j] + wrong_letter * (letter != other))
            swapped = i and j and letter == name[j - 1] and other == typed[i - 1]
            row.append(min(least, rows[i - 1][j - 1] + 1) if swapped else least)
        rows.append(row)
    return rows[-1][-1]


def _is_part(typed: str, title: list[str]) -> bool:
    """Such as "luxury" of Living in Luxury, or "Ann" of Ann Lee."""
    if len(typed) < _SHORTEST_PART or typed[-1].isdigit():
        return any([typed == "".join(title[:count]) for count in range(1, len(title))])
    return any(["".join(title[place:]).startswith(typed) for place in range(len(title))])


@lru_cache(maxsize=2048)  # every title is split again for each name that is read
def _words(text: str) -> list[str]:
    words: list[str] = re.findall(r"[^\W_]+", fold(text[:_LONGEST]).replace("&", " and "))
    return words[1:] if len(words) > 1 and words[0] in ("the", "a", "an", "der", "die", "das") else words
