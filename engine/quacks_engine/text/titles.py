"""Reading the titles of cards, patients and witches as people type them."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import TypeVar

from quacks_engine.cards import CARDS
from quacks_engine.effect import Card, Effect
from quacks_engine.text.refusals import Malformed, Reason, echo
from quacks_engine.text.spelling import names_meant, read_name, suggest

E = TypeVar("E", bound=Effect)


def card_named(text: str, *, notes: list[str] | None = None, in_play: Collection[Card] | None = None) -> Card:
    """The card with this id or title, from any printing. A misspelling or a part of one title will do."""
    names = _titles(CARDS.values())
    if not names_meant(text, names)[0]:
        hint = suggest(text, names if in_play is None else _titles(in_play))
        raise Malformed(Reason.UNKNOWN_CARD, text=echo(text), hint=hint)
    return read_title(text, CARDS.values(), "a fortune card", notes=notes, in_play=in_play)


def read_title(
    text: str,
    every: Iterable[E],
    kind: str,
    *,
    notes: list[str] | None = None,
    in_play: Collection[E] | None = None,
) -> E:
    """One of `every`, by id or title. Those that are not `in_play` are known, so as not to be taken for another."""
    return read_name(text, _titles(every), kind, notes)


def _titles(effects: Iterable[E]) -> dict[E, list[str]]:
    return {each: [each.title, each.id, *getattr(each, "other_titles", ())] for each in effects}
