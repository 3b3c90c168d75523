"""The fortune cards."""

from __future__ import annotations

from typing import Final

from quacks_engine.cards import instant, lasting
from quacks_engine.effect import Card

CARDS: Final[dict[str, Card]] = {card.id: card for card in [*instant.CARDS, *lasting.CARDS]}
