"""What a book, a card or a step of the round gives or takes, and the options of a choice."""

from __future__ import annotations

from typing import Final, NamedTuple

from quacks_engine.chips import CHIPS, Chip
from quacks_engine.text.refusals import IllegalMove, Reason, echo


class Reward(NamedTuple):
    """A change to one player's belongings. A negative number is a payment."""

    points: int = 0
    rubies: int = 0
    coins: int = 0
    droplet: int = 0  # steps that go to the pot or the test tubes, as the player chooses
    pot_steps: int = 0
    tube_steps: int = 0
    chips: tuple[Chip, ...] = ()  # from the supply into the bag
    from_bag: tuple[Chip, ...] = ()  # back to the supply
    from_pot: tuple[Chip, ...] = ()  # back to the supply
    rats: int = 0
    spaces: int = 0  # the last chip moves on
    flask: bool = False


NOTHING: Final = Reward()


class Option(NamedTuple):
    """One answer to a choice. `text` says whatever the reward does not."""

    id: str
    reward: Reward = NOTHING
    text: str = ""


DECLINE: Final = Option("decline")
_CHIP_OPTIONS: Final = [Option(chip.name, Reward(chips=(chip,))) for chip in CHIPS]


def chip_option(chip: Chip) -> Option:
    return _CHIP_OPTIONS[chip.index]


def find_option(options: list[Option], wanted: str) -> Option:
    for option in options:
        if option.id == wanted:
            return option
    ids = ", ".join([option.id for option in options])
    raise IllegalMove(Reason.NO_SUCH_OPTION, option=echo(wanted), options=ids)
