"""The steps that concern only one seat's bag and pot."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from quacks_engine.chips import CHIPS, Chip, chip_named
from quacks_engine.rewards import DECLINE, Option
from quacks_engine.step import BREW, CHANCE, CHOICE, Step

if TYPE_CHECKING:
    from quacks_engine.brew import Brew


class BrewStep(Step):
    def is_open(self, brew: Brew) -> bool:
        """Whether there is anything to decide or draw. If not, the step is dropped."""
        return True

    def options(self, brew: Brew) -> list[Option]:
        return []

    def choose(self, brew: Brew, option: Option) -> None:
        raise NotImplementedError


class Turn(BrewStep):
    """Draw, stop or use the flask. It lies at the bottom of the stack for as long as the seat brews."""

    name = "turn"
    kind = BREW


class Draw(BrewStep):
    """A chip comes out of the bag and acts."""

    name = "draw"
    kind = CHANCE


class Peek(BrewStep):
    """Chips come out one by one, just to be looked at, until `count` are shown."""

    name = "peek"
    kind = CHANCE

    def is_open(self, brew: Brew) -> bool:
        return len(brew.shown) < min(self.count, brew.size)


class Offer(BrewStep):
    """Place one of the shown chips, or none."""

    name = "offer"
    kind = CHOICE

    def is_open(self, brew: Brew) -> bool:
        return bool(brew.shown)

    def options(self, brew: Brew) -> list[Option]:
        return [*[_PLACE[chip.index] for chip in CHIPS if chip in brew.shown], _NONE]

    def choose(self, brew: Brew, option: Option) -> None:
        brew.shown = ()
        if option.id == _NONE.id:
            brew.declined(self.source)
        else:
            self.source.offer_taken(brew, chip_named(option.id))


class BrewChoice(BrewStep):
    """A choice that a book or card words and carries out."""

    name = "brew_choice"
    kind = CHOICE

    def is_open(self, brew: Brew) -> bool:
        return bool(self.source.brew_options(brew))

    def options(self, brew: Brew) -> list[Option]:
        return self.source.brew_options(brew)

    def choose(self, brew: Brew, option: Option) -> None:
        self.source.brew_chosen(brew, option)


class Permit(BrewStep):
    """Use or decline the action of the chip just drawn, which waits as the one shown chip."""

    name = "permit"
    kind = CHOICE

    def options(self, brew: Brew) -> list[Option]:
        name = brew.shown[0].name
        return [
            Option("use", text=f"use the action of {name}: {self.source.text}"),
            Option(DECLINE.id, text=f"place {name} without its action"),
        ]

    def choose(self, brew: Brew, option: Option) -> None:
        chip: Chip = brew.shown[0]
        brew.shown = ()
        brew.place(chip, None if option.id == DECLINE.id else brew.rules.actions[chip.index])


TURN: Final = Turn()
DRAWING: Final = Draw()
_PLACE: Final = [Option(chip.name, text=f"place {chip.name}") for chip in CHIPS]
_NONE: Final = Option("none", text="put them all back")
