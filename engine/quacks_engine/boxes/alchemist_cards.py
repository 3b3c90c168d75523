"""The fourteen cards of The Alchemists that suit any game, without the rest of that box."""

from __future__ import annotations

from typing import Final

from quacks_engine.boxes.alchemists import ANY_GAME_CARDS
from quacks_engine.boxes.box import Box

BOX: Final = Box(
    "alchemist_cards",
    ["The Alchemists' cards", "alchemists cards", "new cards", "Alchemisten-Karten", "Alchemistenkarten"],
    cards=ANY_GAME_CARDS,
)
