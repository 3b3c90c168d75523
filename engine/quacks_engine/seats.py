"""Who sits at the table."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from typing import Final

from quacks_engine.text.refusals import Malformed, Reason, echo

FEWEST_SEATS: Final = 2
MOST_SEATS: Final = 4  # in the base game
LONGEST_NAME: Final = 40
_JOINERS: Final = "\u200c\u200d"  # unprintable, but part of many scripts and emoji


def check_names(names: Sequence[str], most: int = MOST_SEATS) -> None:
    if not FEWEST_SEATS <= len(names) <= most:
        hint = " The expansion herb_witches seats a fifth player." if len(names) > most == MOST_SEATS else ""
        raise Malformed(Reason.SEAT_COUNT, count=len(names), most=most, hint=hint)
    seen = set()
    for name in names:
        visible = "".join([c for c in name[: LONGEST_NAME + 1] if c not in _JOINERS])
        if len(name) > LONGEST_NAME or not visible.strip() or not visible.isprintable():
            raise Malformed(Reason.BAD_NAME, text=echo(name))
        plain = unicodedata.normalize("NFKC", visible).strip().casefold()
        if plain in seen:
            raise Malformed(Reason.REPEATED_NAME, text=echo(name))
        seen.add(plain)
