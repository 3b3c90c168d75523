"""The Alchemists, the second expansion."""

from __future__ import annotations

from typing import Final

from quacks_engine.books import locoweed
from quacks_engine.boxes.box import Box
from quacks_engine.boxes.herb_witches import WITCHES
from quacks_engine.cards import alchemists_instant, alchemists_lasting
from quacks_engine.chips import LOCOWEED, LOCOWEED1
from quacks_engine.patients import paid, spending
from quacks_engine.patients.essence import EssencePhase, PatientPick

ANY_GAME_CARDS: Final = [*alchemists_instant.CARDS, *alchemists_lasting.CARDS]

BOX: Final = Box(
    "alchemists",
    ["The Alchemists", "second expansion", "Alchimisten", "Die Alchemisten"],
    chips={LOCOWEED1: 30},
    colour_names=locoweed.NAMES,
    books=[
        locoweed.EssenceLocoweed(),
        locoweed.ColourLocoweed(),
        locoweed.ReturningLocoweed(),
        locoweed.WhiteLocoweed(),
    ],
    cards=[
        *ANY_GAME_CARDS,
        *alchemists_lasting.ESSENCE_CARDS,
        *alchemists_instant.WITCH_CARDS,
        *alchemists_lasting.WITCH_CARDS,
    ],
    standing=[PatientPick(), EssencePhase()],
    by_lot=[*paid.PATIENTS, *spending.PATIENTS, *[witch(visiting=True) for witch in WITCHES]],
    lots={LOCOWEED: 1, "patient": 3},
)
