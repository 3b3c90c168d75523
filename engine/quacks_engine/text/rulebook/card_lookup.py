"""Finding a fortune card that is described rather than named."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import Final

from quacks_engine.cards import CARDS
from quacks_engine.effect import Card
from quacks_engine.text.refusals import Ambiguous, Malformed, Reason, echo
from quacks_engine.text.rulebook.effects import PIECES_BY_ID
from quacks_engine.text.rulebook.retrieval.ranking import index
from quacks_engine.text.spelling import fold, note_reading
from quacks_engine.text.titles import card_named

_LONGEST: Final = 200
_POINTING: Final = re.compile(
    r"\bone(?=\W*$| wh| with| that| about)|\b(?:fortune )?(?:teller )?card\b|\bkarte\b"
)
_CHATTER: Final = re.compile(r"^(?:it ?is|its|we (?:have|got|drew))\b|\bagain\W*$")


def card_meant(text: str, *, notes: list[str] | None = None, in_play: Collection[Card] | None = None) -> Card:
    """The card with this title, or else the one that is described: "the pumpkin festival one"."""
    try:
        return card_named(text, notes=notes, in_play=in_play)
    except Malformed as refusal:
        if refusal.reason is not Reason.UNKNOWN_CARD:
            raise
        bare, pointed = _POINTING.subn("", _CHATTER.sub("", fold(text[:_LONGEST]).strip()))
        fitting = _titled(bare, in_play) or _described(bare, 1 if pointed else 2, in_play or CARDS.values())
        if not fitting:
            raise
    if len(fitting) > 1:
        raise Ambiguous(Reason.AMBIGUOUS, text=echo(text), readings=" or ".join([c.title for c in fitting]))
    note_reading(notes, text, fitting[0].title)
    return fitting[0]


def _titled(text: str, in_play: Collection[Card] | None) -> list[Card]:
    """The card whose exact title is all that is left of "it's the lucky devil card again"."""
    inexact: list[str] = []
    try:
        card = card_named(text, notes=inexact, in_play=in_play)
    except (Ambiguous, Malformed) as refusal:
        if refusal.reason not in (Reason.UNKNOWN_CARD, Reason.AMBIGUOUS):
            raise
        return []
    return [] if inexact else [card]


def _described(text: str, fewest: int, cards: Collection[Card]) -> list[Card]:
    """Those that have the most of its words, if that is more than half. A wrong card is worse than none."""
    asked = index().words(text) - index().words("get where gives chip round no")
    hits = {card: len(asked & _words_of(card)) for card in cards}
    most = max(hits.values())
    return [card for card in hits if hits[card] == most] if 2 * most > len(asked) and most >= fewest else []


def _words_of(card: Card) -> set[str]:
    return index().words(card.title, *card.other_titles, card.text, *PIECES_BY_ID[card.id].cues)
