"""What a book, a card or a step of the round gives or takes, and the options of a choice."""

from __future__ import annotations

from functools import cache
from typing import Final, NamedTuple

from quacks_engine.chips import Chip
from quacks_engine.counters import Counter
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
    rolls: int = 0  # of the bonus die
    counters: tuple[tuple[Counter, int], ...] = ()  # each with its change
    in_place: int = 0  # the chip gained replaces the chip `from_pot`, which is the pot's first, second, ...


NOTHING: Final = Reward()


class Option(NamedTuple):
    """One answer to a choice. `text` says whatever the reward does not."""

    id: str
    reward: Reward = NOTHING
    text: str = ""


DECLINE: Final = Option("decline")
PASS: Final = Option("pass", text="not now")


@cache
def chip_option(chip: Chip) -> Option:
    return Option(chip.name, Reward(chips=(chip,)))


def find_option(options: list[Option], wanted: str) -> Option:
    for option in options:
        if option.id == wanted:
            return option
    ids = ", ".join([option.id for option in options])
    raise IllegalMove(Reason.NO_SUCH_OPTION, option=echo(wanted), options=ids)
