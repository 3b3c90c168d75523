"""What someone told of a position, and the ways in which it can be read."""

from dataclasses import dataclass, field, replace
from itertools import accumulate
from typing import Any, Literal, NamedTuple

from quacks_engine import Chip
from quacks_mcp.tables.real.friends import USUAL_POINTS

Question = Literal["brew", "explosion", "offer", "choice", "buy", "rubies", "witch", "essence", "patient"]

# As each round starts, and at the end of the game.
USUAL_SCORES = [round(score) for score in accumulate(USUAL_POINTS, initial=0.0)]


@dataclass
class Description:
    """The arguments of `analyze_position`. None is a fact that was not given."""

    round: int | None = None
    pot: list[str] = field(default_factory=list)
    white: int | None = None
    bought: list[str] | None = None
    owned: list[str] | None = None
    bag: list[str] | None = None
    question: Question | None = None
    offered: list[str] | None = None
    scoring_space: str | None = None
    coins: int | None = None
    droplet: int | None = None
    rats: int | None = None
    flask: bool | None = None
    rubies: int | None = None
    tubes: int | None = None
    score: int | None = None
    lead: int | None = None
    players: int | None = None
    rival_scores: list[int] = field(default_factory=list)
    rival_spaces: list[str] = field(default_factory=list)
    rival_chips: list[str] = field(default_factory=list)
    neighbour_blacks: list[int] = field(default_factory=list)
    books: str | None = None
    fortune: str | None = None
    house_rules: list[str] = field(default_factory=list)
    expansions: list[str] = field(default_factory=list)
    witches: list[str] = field(default_factory=list)
    pennies: list[str] | None = None
    bowl: list[str] = field(default_factory=list)
    aside: list[str] = field(default_factory=list)
    patient: str | None = None
    essence: int | None = None
    counters: dict[str, int | list[str]] = field(default_factory=dict)


class Guess(NamedTuple):
    """One answer, the `premise`, to something that was left open. `topic` is what to ask."""

    topic: str
    premise: str


@dataclass(frozen=True)
class Case:
    """One reading of a description, filled in a step at a time. Spaces are indexes of `TRACK`.

    Chips in the bowl or beside the pot are no part of it.
    """

    round: int = 1
    pot: tuple[Chip, ...] = ()
    owned: tuple[Chip, ...] | None = None
    bag: tuple[Chip, ...] | None = None
    offered: tuple[Chip, ...] = ()
    space: int | None = None
    rival_spaces: tuple[int | None, ...] = ()
    unlisted: int = 0  # so many chips at the start of `pot` were worked out or made up, not told
    stand_ins: bool = False  # for chips of the bag that were only counted
    guesses: tuple[Guess, ...] = ()
    notes: tuple[str, ...] = ()

    def guessing(self, topic: str, premise: str, **facts: Any) -> "Case":
        return replace(self, guesses=(*self.guesses, Guess(topic, premise)), **facts)

    def noting(self, note: str, **facts: Any) -> "Case":
        return replace(self, notes=(*self.notes, note), **facts)
