"""The steps that concern only one seat's bag and pot."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from quacks_engine.chips import CHIPS, Chip, chip_named
from quacks_engine.moves import Move
from quacks_engine.rewards import DECLINE, Option
from quacks_engine.steps.step import BREW, CHANCE, CHOICE, Step
from quacks_engine.text.refusals import IllegalMove, Reason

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

    def check(self, brew: Brew, move: Move) -> None:
        """Refuse a move that is not a legal answer."""
        kind = move.kind
        if kind == "draw":
            if not brew.can_draw():
                why = "the pot has exploded" if brew.exploded else "the pot is full"
                raise IllegalMove(Reason.CANNOT_DRAW, why=why if brew.size else "your bag is empty")
        elif kind == "stop":
            if not brew.drawn:
                raise IllegalMove(Reason.MUST_DRAW)
        elif kind != "flask":
            raise self.wrong_move(move)
        elif not brew.can_flask():
            if not brew.flask:
                raise IllegalMove(Reason.FLASK_EMPTY)
            raise IllegalMove(Reason.FLASK_AFTER_EXPLOSION if brew.just_white else Reason.FLASK_NEEDS_WHITE)


class Draw(BrewStep):
    """A chip comes out of the bag and acts."""

    name = "draw"
    kind = CHANCE


class Peek(BrewStep):
    """Chips come out one by one, just to be looked at, until `count` are shown."""

    name = "peek"
    kind = CHANCE

    def is_open(self, brew: Brew) -> bool:
        shown = len(brew.shown)
        return shown < self.count and shown < brew.size


class Offer(BrewStep):
    """Place one of the shown chips, or none."""

    name = "offer"
    kind = CHOICE

    def is_open(self, brew: Brew) -> bool:
        return bool(brew.shown)

    def options(self, brew: Brew) -> list[Option]:
        return [*[_PLACE[index] for index in sorted({chip.index for chip in brew.shown})], _NONE]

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
            Option("use", text=f"{name} acts: {self.source.text}"),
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
