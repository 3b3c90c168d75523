"""What is pending is data: a stack of small steps for each seat, and one for the table."""

from __future__ import annotations

from typing import Final

from quacks_engine.chips import Chip
from quacks_engine.moves import Move
from quacks_engine.rule import CORE, Rule
from quacks_engine.text.refusals import IllegalMove, Reason

# The kinds of step. The first four are decisions.
BREW: Final = "brew"
CHOICE: Final = "choice"
BUY: Final = "buy"
RUBIES: Final = "rubies"
CHANCE: Final = "chance"
QUESTION: Final = "question"
PASSING: Final = "passing"  # needs nobody, so it is never pending

Outcome = Chip | str  # a chip; or a die face, a card's id, a book's id or a seat's number

_DOING: Final = {
    "draw": "draw",
    "stop": "stop",
    "flask": "use the flask",
    "choose": "choose",
    "buy": "buy",
    "rubies": "spend rubies",
}
_OPEN: Final = {
    BREW: "you are brewing",
    CHOICE: "a choice must be answered first",
    BUY: "it is time to buy chips",
    RUBIES: "it is time to spend or keep rubies",
    CHANCE: "a chip or the die comes first",
    QUESTION: "a question about the table must be answered first",
}


class Step:
    """Something that must happen next. Never changed once made, so copies of a game share it.

    `Brew` resolves a brew's steps, `resolver` a seat's, and `Game` the table's.
    """

    name: str = ""
    kind: str = ""

    def __init__(self, source: Rule = CORE, count: int = 0) -> None:
        self.source = source
        self.count = count

    def __repr__(self) -> str:
        return f"{self.name} {self.source.id} {self.count}"

    def wrong_move(self, move: Move) -> IllegalMove:
        return IllegalMove(Reason.WRONG_MOVE, move=_DOING.get(move.kind, "do that"), open=_OPEN[self.kind])


class Errand(Step):
    """The source's `errand` is run. One that a brew pushes lets its seat act outside it, and a lone brew drops it."""

    name = "errand"
    kind = PASSING
