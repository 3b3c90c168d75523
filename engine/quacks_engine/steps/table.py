"""Chance that concerns the whole table."""

from __future__ import annotations

from quacks_engine.steps.step import CHANCE, Step


class TableStep(Step):
    kind = CHANCE


class Pick(TableStep):
    """Draw by lot one of the effects of a pool, such as the book of "green" or the witch of "gold"."""

    def __init__(self, name: str, pool: str) -> None:
        super().__init__()
        self.name = name
        self.pool = pool

    def __repr__(self) -> str:
        return f"{self.name} {self.pool}"


class Lot(TableStep):
    """Draw the first start player."""

    name = "lot"


class TurnCard(TableStep):
    """The deck is never shuffled: the next card is any of those not yet seen, so there is nothing to hide."""

    name = "card"
