"""Reading the titles of cards as people type them."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from quacks_engine.boxes.base import BASE
from quacks_engine.boxes.registry import EFFECTS
from quacks_engine.effect import Card
from quacks_engine.text.refusals import Malformed, Reason, echo
from quacks_engine.text.spelling import names_meant, read_name, suggest


def card_named(text: str, *, notes: list[str] | None = None, in_play: Collection[Card] | None = None) -> Card:
    """The card of any box with this id or title, from any printing. A misspelling or a part of one will do.

    A near miss is first sought `in_play`, the base game by default. `require` refuses a card of another box.
    """
    every = _titles([card for card in EFFECTS.values() if isinstance(card, Card)])
    likely = _titles(BASE.cards if in_play is None else in_play)
    found, exact = names_meant(text, every)
    if not found:
        raise Malformed(Reason.UNKNOWN_CARD, text=echo(text), hint=suggest(text, likely))
    near = not exact and any([card in likely for card in found])
    return read_name(text, likely if near else every, "a fortune card", notes)


def _titles(cards: Iterable[Card]) -> dict[Card, list[str]]:
    return {card: [card.title, card.id, *card.other_titles] for card in cards}
