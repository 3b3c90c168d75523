"""Which of a player's own mistakes to pose next. One that is missed returns at growing intervals."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final, NamedTuple

_DAY: Final = 24 * 3600
_FIRST_GAP: Final = 3  # other puzzles


class Attempt(NamedTuple):
    """A puzzle that was posed. `mistake` is a moment's id, or empty for a generated one."""

    mistake: str
    posed: float  # seconds since 1970
    correct: bool | None  # None while it is unanswered


def due(mistakes: Iterable[str], attempts: Sequence[Attempt], now: float) -> list[str]:
    """Those that have come round again, then those never posed, each in the order given.

    A miss returns after 1 day or 3 other puzzles, whichever is first, and each further miss doubles both.
    """
    places: dict[str, list[int]] = {}
    for place, attempt in enumerate(attempts):
        places.setdefault(attempt.mistake, []).append(place)
    again, fresh = [], []
    for mistake in dict.fromkeys(mistakes):
        if mistake not in places:
            fresh.append(mistake)
            continue
        answers, last = [attempts[place].correct for place in places[mistake]], places[mistake][-1]
        stretch = 2 ** max(0, answers.count(False) - 1)
        has_waited = (
            now - attempts[last].posed >= stretch * _DAY or len(attempts) - 1 - last >= stretch * _FIRST_GAP
        )
        if has_waited and not any(answers):
            again.append(mistake)
    return again + fresh
