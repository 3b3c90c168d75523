"""Every box, and every effect by its id."""

from __future__ import annotations

from importlib import import_module
from typing import Final

from quacks_engine.boxes.base import BASE
from quacks_engine.boxes.box import Box
from quacks_engine.effect import Effect
from quacks_engine.evaluation import DIE_RACE, EXPLOSION, RATS
from quacks_engine.resolver import OPTIONAL
from quacks_engine.steps.questions import Question
from quacks_engine.tubes import DROPLET_STEP

# Each is a module of this package with a `BOX`. Add to the end: the order fixes what a seed deals.
_EXPANSIONS: Final[list[str]] = [
    "herb_witches",
    "alchemists",
    "alchemist_cards",
]

EXPANSIONS: Final[dict[str, Box]] = {
    name: import_module(f"quacks_engine.boxes.{name}").BOX for name in _EXPANSIONS
}
EFFECTS: Final[dict[str, Effect]] = {
    effect.id: effect
    for effect in [
        *[RATS, DIE_RACE, EXPLOSION, DROPLET_STEP, OPTIONAL],
        *[effect for box in [BASE, *EXPANSIONS.values()] for effect in box.effects()],
    ]
}
QUESTIONS: Final[dict[str, Question]] = {
    effect.question: effect.asks for effect in EFFECTS.values() if effect.question
}


def boxes_with(effect: Effect) -> list[str]:
    """The expansions that bring it."""
    return [box.id for box in EXPANSIONS.values() if effect in box.effects()]
