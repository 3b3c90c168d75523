"""From a candidate's answers to its points lost, and which way it leans."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import combinations
from pathlib import Path
from typing import Any, Final, NamedTuple

import numpy as np

from quacks_engine import DRAW, STOP
from quacks_mcp.arena.exam.paper import Paper, Position
from quacks_mcp.arena.exam.sitting import Script
from quacks_mcp.arena.plan import USAGE, Contestant, fault_sort
from quacks_mcp.arena.results import Interval
from quacks_mcp.arena.stats.intervals import Estimate, tidy
from quacks_mcp.arena.stats.verdicts import holm

EXAM_FORMAT: Final = "quacks-exam"
EXAM_VERSION: Final = 1
_STEP: Final = 0.1  # points


@dataclass(frozen=True)
class Nerve:
    """Where it could draw at a risk or stop: how often it drew when it should have stopped, and the reverse."""

    positions: int
    too_bold: int
    too_timid: int
    points_lost_bold: float
    points_lost_timid: float
    verdict: str  # too bold, too timid, or no clear lean


@dataclass(frozen=True)
class ExamStanding:
    """The points and chances lost are totals over the positions. The counts from `calls` on may not apply."""

    agent: str
    name: str
    points_lost: float
    points_lost_interval: Interval
    points_lost_by_kind: dict[str, float]
    win_chance_lost: float
    best_moves: int
    unanswered: int
    ahead: Nerve
    behind: Nerve
    faults: list[dict[str, Any]]  # the first of each sort, with its position and count
    calls: int | None
    illegal_moves: int | None
    input_tokens: int | None
    output_tokens: int | None


@dataclass(frozen=True)
class ExamComparison:
    ahead: str
    behind: str
    points_lost_gap: float
    points_lost_gap_interval: Interval
    real: bool


@dataclass(frozen=True)
class ExamResults:
    """`standings` are in the order in which the agents were given."""

    positions: int
    paper: dict[str, Any]
    settings: dict[str, Any]
    standings: list[ExamStanding]
    comparisons: list[ExamComparison]
    left_out: dict[str, str]
    folder: Path

    def to_data(self) -> dict[str, Any]:
        data = asdict(self)
        del data["folder"]
        return {"format": EXAM_FORMAT, "version": EXAM_VERSION, **data}


class Marked(NamedTuple):
    position: Position
    move: str | None
    cost: float
    win_cost: float


def mark(paper: Paper, scripts: list[Script]) -> list[Marked]:
    """No answer costs as much as the worst, so that nothing is gained by a fault."""
    moves = [move for script in scripts for move in script.moves]
    return [
        Marked(position, move, *(max(position.costs.values()) if move is None else position.costs[move]))
        for position, move in zip(paper.positions, moves, strict=True)
    ]


def standing_of(contestant: Contestant, marked: list[Marked], scripts: list[Script]) -> ExamStanding:
    lost = _total(marked, [each.cost for each in marked])
    by_kind: dict[str, float] = {}
    for each in sorted(marked, key=lambda each: each.position.kind):
        by_kind[each.position.kind] = tidy(by_kind.get(each.position.kind, 0) + each.cost)
    usage: Counter[str] = Counter()
    faults: dict[tuple[str, str], dict[str, Any]] = {}
    for script in scripts:
        usage.update(script.usage)
        for fault in script.faults:
            faults.setdefault(fault_sort(fault), fault | {"count": 0})["count"] += 1
    return ExamStanding(
        agent=contestant.agent,
        name=contestant.name,
        points_lost=lost.value,
        points_lost_interval=lost.interval(0),
        points_lost_by_kind=by_kind,
        win_chance_lost=tidy(sum([each.win_cost for each in marked])),
        best_moves=sum([each.move is not None and not each.cost and not each.win_cost for each in marked]),
        unanswered=sum([each.move is None for each in marked]),
        ahead=_nerve(marked, 1),
        behind=_nerve(marked, -1),
        faults=list(faults.values()),
        **{key: usage.get(key) for key in USAGE},
    )


def comparisons_of(names: Sequence[str], marked: Sequence[list[Marked]]) -> list[ExamComparison]:
    """All sat the same positions, so what makes one hard for everyone cancels."""
    totals = [_total(each, [answer.cost for answer in each]) for each in marked]
    pairs = list(combinations(sorted(zip(names, totals, strict=True), key=lambda each: each[1].value), 2))
    gaps = [behind - ahead for (_, ahead), (_, behind) in pairs]
    real = holm([gap.z for gap in gaps], [gap.seeds for gap in gaps])
    return [
        ExamComparison(ahead, behind, gap.value, gap.interval(), shown)
        for ((ahead, _), (behind, _)), gap, shown in zip(pairs, gaps, real, strict=True)
    ]


def _total(marked: list[Marked], figures: list[float]) -> Estimate:
    """With the error of having drawn these positions and not others. Those of one game count as one draw."""
    sources = [each.position.source for each in marked]
    sums = np.bincount(sources, figures).astype(float)
    return Estimate.mean(sums, np.bincount(sources) / len(sources), _STEP)


def _nerve(marked: list[Marked], side: int) -> Nerve:
    draw, stop = str(DRAW), str(STOP)
    asked = [each for each in marked if each.position.best in (draw, stop) and each.move in (draw, stop)]
    asked = [
        each for each in asked if side * each.position.view.lead > 0 and each.position.view.explode_chance
    ]
    bold = [each.cost for each in asked if (each.move, each.position.best) == (draw, stop)]
    timid = [each.cost for each in asked if (each.move, each.position.best) == (stop, draw)]
    # With no lean, each mistake would be as likely to go the other way: a sign test.
    lean = len(bold) - len(timid)
    verdict = "too bold" if lean > 0 else "too timid"
    clear = abs(lean) - 1 > 1.96 * (len(bold) + len(timid)) ** 0.5
    return Nerve(
        len(asked),
        len(bold),
        len(timid),
        tidy(sum(bold)),
        tidy(sum(timid)),
        verdict if clear else "no clear lean",
    )
