"""Reading titles as people type them."""

from __future__ import annotations

import re
from difflib import get_close_matches
from typing import Final

from quacks_engine.cards import CARDS
from quacks_engine.effect import Card
from quacks_engine.text.notation import fold
from quacks_engine.text.refusals import Ambiguous, Malformed, Reason, echo


def _plain(title: str) -> str:
    return re.sub(r"[\W_]", "", re.sub(r"^(?:the|an?)[ _]", "", fold(title).strip()))


_BY_TITLE: Final = {
    _plain(title): card for card in CARDS.values() for title in (card.title, *card.other_titles)
}


def card_named(text: str) -> Card:
    """The card with this id or title, from any printing. A near miss will do."""
    plain = _plain(text[:100])
    if plain in _BY_TITLE:
        return _BY_TITLE[plain]
    close = [title for title in _BY_TITLE if len(plain) >= 4 and plain in title]
    close = close or get_close_matches(plain, _BY_TITLE, cutoff=0.8)
    found = list(dict.fromkeys([_BY_TITLE[title] for title in close]))
    if len(found) > 1:
        raise Ambiguous(Reason.AMBIGUOUS, text=echo(text), readings=" or ".join([c.title for c in found]))
    if found:
        return found[0]
    guesses = [_BY_TITLE[title].title for title in get_close_matches(plain, _BY_TITLE, cutoff=0.5)]
    hint = f" Did you mean {' or '.join(dict.fromkeys(guesses))}?" if guesses else ""
    raise Malformed(Reason.UNKNOWN_CARD, text=echo(text), hint=hint)
