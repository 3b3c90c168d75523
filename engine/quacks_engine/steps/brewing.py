"""The steps that concern only one seat's bag and pot."""

from __future__ import annotations

from typing import Final

from quacks_engine.steps.step import BREW, CHANCE, CHOICE, PASSING, Step


class Turn(Step):
    """Draw, stop or use the flask. It lies at the bottom of the stack for as long as the seat brews."""

    name = "turn"
    kind = BREW


class Draw(Step):
    """A chip comes out of the bag and acts."""

    name = "draw"
    kind = CHANCE


class Peek(Step):
    """Chips come out one by one, just to be looked at, until `count` are shown."""

    name = "peek"
    kind = CHANCE


class Offer(Step):
    """Place one of the shown chips, or none."""

    name = "offer"
    kind = CHOICE


class BrewChoice(Step):
    """A choice that its source words and carries out. With no option it is dropped; one is just applied."""

    name = "brew_choice"
    kind = CHOICE


class Permit(Step):
    """Use or decline the action of the chip just drawn, which waits as the one shown chip."""

    name = "permit"
    kind = CHOICE


class ExtraDraws(Step):
    """Lies under the draws that a seat must make after it has stopped."""

    name = "extra_draws"
    kind = PASSING


class Away(Step):
    """The brew waits while its seat settles the steps of an `Errand`."""

    name = "away"
    kind = PASSING


TURN: Final = Turn()
DRAWING: Final = Draw()
EXTRA_DRAWS: Final = ExtraDraws()
AWAY: Final = Away()
