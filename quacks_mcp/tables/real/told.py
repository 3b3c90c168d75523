"""Facts as people report them: plain data, so that they can be kept and played again."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any, Self

from quacks_engine import Chip, chip_named

NO_CARD = "none"
NO_ROLL = "none"
FLASK_USED = "flask"  # among the chips drawn
ACTION = ">"  # before something else that was done among them, such as calling a witch

# By the names of `report`'s arguments: the facts of a round up to the end of its brewing, and those after that.
OPENING = ("card", "rats", "lowest", "chips")
GLANCES = ("exploded", "neighbour_exploded", "die", "neighbour_blacks")
CLOSING = (*GLANCES, "bought", "spent")


@cache
def _blank(kind: type) -> dict[str, Any]:
    return dict(vars(kind()))


class Sparse:
    """A dataclass that is stored without its defaults."""

    def _defaults(self) -> dict[str, Any]:
        kind: type = type(self)
        return _blank(kind)

    def to_data(self) -> dict[str, Any]:
        blank = self._defaults()
        return {name: value for name, value in vars(self).items() if value != blank[name]}

    def gives(self, fact: str) -> bool:
        return bool(getattr(self, fact) != self._defaults()[fact])


@dataclass
class Told(Sparse):
    """What one seat says of one round. Players are keyed by name, and chips given by theirs."""

    round: int = 0
    card: str | None = None
    visitor: str | None = None  # what the card drew by lot
    scores: dict[str, int] = field(default_factory=dict)
    rats: int | None = None
    leader: int | None = None  # the score behind `rats`, which are counted again when they are due
    lowest: bool | None = None
    chips: list[str] = field(default_factory=list)
    offered: list[str] = field(default_factory=list)
    option: list[str] = field(default_factory=list)
    then_stop: bool = False
    presses: bool = False  # the option is for a later choice than the one that is open, or comes after a stop
    pauses: bool = False  # at a choice that one of these chips opens, as `draw_chip` promises
    opens: bool = False  # the speaker had not seen this round's pot, so may list the chips that begin it
    answers: dict[str, int] = field(default_factory=dict)  # by the question's name
    exploded: list[str] | None = None
    neighbour_exploded: bool | None = None
    die: list[str] = field(default_factory=list)
    neighbour_blacks: list[int] | None = None
    bought: list[str] | None = None
    bought_next: list[list[str]] = field(default_factory=list)  # at a later purchase of the round
    spent: list[int] | None = None  # on droplet steps, test tubes and the flask
    skips: list[str] = field(default_factory=list)  # the facts that the speaker does not know
    rival_spaces: dict[str, int | None] = field(default_factory=dict)  # None for a pot that exploded
    rival_bought: dict[str, list[str]] = field(default_factory=dict)
    shopped_in: int = 0  # the round of `rival_bought`, if an earlier one was named
    rival_chips: dict[str, list[str]] = field(default_factory=dict)
    rival_facts: dict[str, dict[str, Any]] = field(default_factory=dict)  # "patient", and counters by name
    sold_out: list[str] = field(default_factory=list)

    def speaks_of(self, *facts: str) -> bool:
        return any([self.gives(fact) or fact in self.skips for fact in facts])

    def drawn(self) -> list[Chip]:
        return [chip_named(name) for name in self.chips if name != FLASK_USED and name[0] != ACTION]

    def is_empty(self) -> bool:
        return self.to_data().keys() <= {"round", "opens"}

    def take(self, *facts: str) -> Self:
        """Move these facts, and any skipping of them, into a `Told` of their own."""
        blank, part = type(self)(), type(self)(self.round)
        for fact in [*facts, *["leader"] * ("rats" in facts)]:
            setattr(part, fact, getattr(self, fact))
            setattr(self, fact, getattr(blank, fact))
        part.skips = [fact for fact in self.skips if fact in facts]
        self.skips = [fact for fact in self.skips if fact not in facts]
        return part

    def add(self, other: "Told") -> None:
        """Newer facts replace older ones, but for those that come in a row."""
        self.leader = self.leader if other.rats is None else None
        for name, value in other.to_data().items():
            in_a_row = name in ("chips", "offered", "option", "skips", "die")
            if in_a_row or isinstance(value, dict):
                value = getattr(self, name) + value if in_a_row else getattr(self, name) | value
            setattr(self, name, value.copy() if isinstance(value, list) else value)

    def copy(self) -> "Told":
        twin = Told()
        twin.add(self)
        return twin
