"""One game's review: the job that makes it, and how it is stored."""

from __future__ import annotations

import json
import zlib
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from quacks_engine import Options, Record, Refusal, View
from quacks_mcp import __version__
from quacks_mcp.arena.errors import TournamentError
from quacks_mcp.arena.grading.refereed import Refereed
from quacks_mcp.arena.plan import SeatResult

GRADES_VERSION: Final = 1
EXPLAINED: Final = 2  # of a seat's worst decisions in a game, since a reason takes a search of its own


class Mark(NamedTuple):
    """One real decision. The fields up to `reason` are the columns of decisions.csv."""

    round: int
    step: int
    decision: str
    kind: str  # as `decision`, but a wrong stop or draw has its direction
    position: str
    risk: float
    lead: int
    move: str
    best: str
    cost: float  # in points
    win_cost: float
    reason: str = ""


class SeatGrade(NamedTuple):
    luck: float
    referee_moves: int
    marks: list[Mark]


def this_judge() -> str:
    """Reviews by different judges are never mixed."""
    from quacks_strategy.review.stored import weights_mark  # late, since it loads the search

    return f"master of quacks-mcp {__version__}, weights {weights_mark()}"


def check_judge(wanted: str) -> None:
    if wanted != this_judge():
        raise TournamentError(f"A worker has {this_judge()}, not {wanted}. Install the same on all.")


@dataclass(frozen=True)
class Grading:
    """A job for any worker. It needs no entrant."""

    judge: str
    number: int
    options: dict[str, Any]
    steps: list[str]
    seats: list[SeatResult]

    def run(self, referee: object) -> bytes:
        check_judge(self.judge)
        record = Record(
            [f"Seat {n + 1}" for n in range(len(self.seats))], Options(**self.options), self.steps
        )
        try:
            data = {"version": GRADES_VERSION, "seats": grades_of(record, self.seats)}
        except Refusal as refusal:
            raise TournamentError(
                f"Game {self.number + 1} does not replay by today's rules: {refusal}"
            ) from None
        return zlib.compress(json.dumps(data).encode())

    def __str__(self) -> str:
        return f"reviewing game {self.number + 1}"


def unpack(packed: bytes) -> list[SeatGrade]:
    seats = json.loads(zlib.decompress(packed))["seats"]
    return [SeatGrade(luck, moves, [Mark(*mark) for mark in marks]) for luck, moves, marks in seats]


def grades_of(record: Record, seats: list[SeatResult]) -> list[SeatGrade]:
    # Late, since they load the search.
    from quacks_strategy.advice.names import name_of
    from quacks_strategy.review.decisions import grade
    from quacks_strategy.review.judge import mistake_of
    from quacks_strategy.rollout.luck import luck_of

    refereed = [Refereed.of(record, seat, result).steps for seat, result in enumerate(seats)]
    graded = grade(record, left_out={step for steps in refereed for step in steps})
    decisions = {each.step: (seat, each) for seat in graded for each in graded[seat]}
    explained = {
        each.step
        for own in graded.values()
        for each in sorted(own, key=lambda each: -each.point_cost)[:EXPLAINED]
        if not each.close
    }
    marks: list[list[Mark]] = [[] for _ in seats]
    for step, (game, _) in enumerate(record.walk()):
        if step in decisions:
            seat, each = decisions[step]
            view = View(game, seat)
            position = f"with {each.position}" if each.position[:1].isdigit() else each.position
            marks[seat].append(
                Mark(
                    *(each.round, step + 1, each.kind, each.kind if each.move == each.best else each.fault),
                    *(position, round(each.risk, 4), each.lead),
                    *(name_of(each.move, view), name_of(each.best, view)),
                    # The best move is the likeliest to win, and now and then scores less than the one played.
                    *(round(max(0.0, each.point_cost), 3), round(each.win_cost, 4)),
                    mistake_of(view, each).reason if step in explained else "",
                )
            )
    luck = luck_of(record).points
    return [SeatGrade(round(luck[seat], 3), len(refereed[seat]), marks[seat]) for seat in range(len(seats))]
