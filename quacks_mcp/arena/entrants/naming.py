"""Names for entrants that were given none: what tells namesakes apart, and failing that a number."""

from __future__ import annotations

import os
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import combinations, count, takewhile
from pathlib import PurePath
from typing import Final

from quacks_engine import Refusal
from quacks_engine.seats import LONGEST_NAME, check_names
from quacks_mcp.arena.errors import TournamentError
from quacks_mcp.arena.plan import BROKEN, COMMAND, MODEL, Contestant

LONGEST_STEM: Final = LONGEST_NAME - 3  # with room for a number


def named(contestants: Sequence[Contestant]) -> tuple[Contestant, ...]:
    names = [contestant.label for contestant in contestants]
    namesakes = defaultdict(list)
    for place, contestant in enumerate(contestants):
        if not contestant.named:
            namesakes[_plain(contestant.label)].append(place)
    for places in namesakes.values():
        for place, name in zip(places, _told_apart([contestants[place] for place in places]), strict=True):
            names[place] = _fit(name)
    renamed = [replace(contestant, name=name) for contestant, name in zip(contestants, names, strict=True)]
    return with_distinct_names(renamed, [contestant.named for contestant in contestants])


def with_distinct_names(contestants: Sequence[Contestant], fixed: Sequence[bool]) -> tuple[Contestant, ...]:
    names = numbered([contestant.name for contestant in contestants], fixed)
    for pair in combinations(names, 2):
        try:
            check_names(pair)
        except Refusal as refusal:
            raise TournamentError(f"agents.name: {refusal}") from None
    return tuple(
        [replace(contestant, name=name) for contestant, name in zip(contestants, names, strict=True)]
    )


def numbered(names: Sequence[str], fixed: Sequence[bool]) -> list[str]:
    used = Counter(map(_plain, names))
    result = []
    for name, keep in zip(names, fixed, strict=True):
        if used[_plain(name)] > 1 and not keep:
            name = next(f"{name} {number}" for number in count(1) if not used[_plain(f"{name} {number}")])
            used[_plain(name)] += 1
        result.append(name)
    return result


def unnumbered(name: str) -> str:
    """Without the number that tells namesakes apart."""
    return re.sub(r" \d+$", "", name)


def shortened(names: Iterable[str]) -> list[str]:
    """Those that are too long lose the words that all of them begin and end with, as a course's downloads do."""
    words = [re.split(r"(?<=[\W_])", name) for name in names]
    long = [parts for parts in words if len("".join(parts)) > LONGEST_STEM]
    start, end = _alike(long), _alike([parts[::-1] for parts in long])
    return [
        ("".join(parts[start : len(parts) - end]).strip(" _-") if parts in long else "") or "".join(parts)
        for parts in words
    ]


def _alike(lists: list[list[str]]) -> int:
    """How many words all begin with."""
    return len(list(takewhile(lambda words: len(set(words)) == 1, zip(*lists, strict=False))))


def _told_apart(group: list[Contestant]) -> list[str]:
    places = _differences([_place(contestant) for contestant in group])
    traits = _differences([_traits(contestant) for contestant in group])
    names = []
    for contestant, place, own in zip(group, shortened(map("/".join, places)), traits, strict=True):
        name = place or contestant.label
        call = f"{name}({', '.join(own)})" if own else name
        names.append(call if len(call) <= LONGEST_STEM or place else ", ".join(own) or name)
    return names


def _place(contestant: Contestant) -> list[str]:
    """The folders and the file. A command's script is among its words."""
    if contestant.kind == COMMAND:
        scripts = [word for word in contestant.target if PurePath(word).stem == contestant.label][:1]
        return [*PurePath(contestant.bundle.root, *scripts).parts[:-1], *PurePath(*scripts).parts[-1:]]
    if contestant.kind == BROKEN:
        return [*PurePath(contestant.bundle.root).parts, contestant.label]
    source = re.sub(r"(?i)\.py$", "", contestant.target[0])
    return [*PurePath(contestant.bundle.root).parts, source]


def _traits(contestant: Contestant) -> list[str]:
    if contestant.kind == COMMAND:
        return [word for word in contestant.target if PurePath(word).stem != contestant.label]
    if contestant.kind == MODEL:
        settings = [f"{key}={value}" for key, value in contestant.model_settings.items()]
        return [*settings, os.path.basename(contestant.prompt_file)]
    # A sweep's 0.2 is often 0.19999999999999998.
    return [re.sub(r"\d\.\d{12,}", lambda long: f"{float(long[0]):g}", text) for text in contestant.arguments]


def _differences(lists: list[list[str]]) -> list[list[str]]:
    shared = set(lists[0]).intersection(*lists)
    own = [[word for word in words if word and word not in shared] for words in lists]
    return [list(dict.fromkeys(words)) for words in own]


def _fit(name: str) -> str:
    """File names may hold anything, and a Mac writes their accents apart."""
    printable = "".join([c if c.isprintable() else " " for c in unicodedata.normalize("NFC", name)])
    return printable.strip()[:LONGEST_STEM].strip() or "agent"


def _plain(name: str) -> str:
    return unicodedata.normalize("NFKC", name).strip().casefold()
