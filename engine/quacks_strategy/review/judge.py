"""Grading one seat's decisions, and measuring its luck."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterable
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from quacks_engine import Chip, Move, Record, View, load
from quacks_engine.steps.step import Outcome
from quacks_engine.supply import LAST_ROUND
from quacks_strategy.advice.contrast import why_better
from quacks_strategy.advice.names import name_of
from quacks_strategy.review.decisions import Decision, judge_move
from quacks_strategy.review.moments import moment_ids, seen_by
from quacks_strategy.rough import rough

_EVERY_ROUND: Final = range(1, LAST_ROUND + 1)
_POINTS_A_WIN: Final = 200  # points count too, or nothing in a game that is already lost would

AssumedMove = tuple[int, str, str]  # its round, its kind, and the id of what asked for it, if anything did


class Mistake(NamedTuple):
    """A move that was not the best. The costs are in chance of winning and in expected final score."""

    round: int
    kind: str
    position: str
    played: str
    better: str
    win_cost: float
    point_cost: float
    reason: str
    close: bool  # too close to call
    moment: str = ""  # the id of its position
    clear: bool = False  # the better move stands out from all the others

    @property
    def weight(self) -> float:
        return self.win_cost + self.point_cost / _POINTS_A_WIN


class Fluke(NamedTuple):
    """What one outcome of chance was worth, beyond the mean of all that could have come."""

    round: int
    what: str
    win_chance: float
    points: float

    @property
    def weight(self) -> float:
        return self.win_chance + self.points / _POINTS_A_WIN


@dataclass
class Review:
    """`decisions` counts the real ones that were judged, and `unjudged` says, by round, what could not be."""

    decisions: int = 0
    mistakes: list[Mistake] = field(default_factory=list)  # worst first
    flukes: list[Fluke] = field(default_factory=list)
    unjudged: list[tuple[int, str]] = field(default_factory=list)
    rough: list[str] = field(default_factory=list)  # what was weighed only by rules of thumb

    def add(self, other: Review) -> None:
        self.decisions += other.decisions
        self.mistakes = sorted(self.mistakes + other.mistakes, key=lambda mistake: -mistake.weight)
        self.flukes += other.flukes
        self.unjudged += other.unjudged
        self.rough = self.rough or other.rough  # later rounds only have fewer


def review(
    record: Record,
    seat: int,
    rounds: Iterable[int] = _EVERY_ROUND,
    assumed: Collection[AssumedMove] = (),
    left_out: Container[int] = (),
    since: int = 0,
) -> Review:
    """Judge a seat by what it could see at the time. Reviews of single rounds `add` up to the whole.

    Not the player's are the moves that a real table only `assumed`, the steps that are `left_out` because a
    referee made them, and the steps before `since`, where a practice game began.
    """
    whole = Review()
    for round_ in rounds:
        whole.add(_review_round(record, seat, round_, assumed, left_out, since))
    return whole


def _review_round(
    record: Record,
    seat: int,
    round_: int,
    assumed: Collection[AssumedMove],
    left_out: Container[int],
    since: int,
) -> Review:
    steps, gaps = _own_steps(record, seat, round_, since)
    found = Review(unjudged=[(round_, gap) for gap in gaps])
    ids = list(moment_ids(record, seat))
    for place, view, item in steps:
        if not isinstance(item, Move):
            found.flukes.append(_fluke(view, item))
        elif (round_, item.kind, view.source.id if view.source else "") in assumed:
            found.unjudged = list(dict.fromkeys([*found.unjudged, (round_, "moves that were not reported")]))
        elif place in left_out:
            found.unjudged = list(dict.fromkeys([*found.unjudged, (round_, "moves that the referee made")]))
        elif decision := judge_move(view, item):
            found.decisions += 1
            if decision.best != item:
                found.mistakes.append(mistake_of(view, decision, ids[place]))
    found.rough = rough(steps[0][1]) if steps else []
    return found


def _own_steps(
    record: Record, seat: int, round_: int, since: int
) -> tuple[list[tuple[int, View, Move | Outcome]], list[str]]:
    """The seat's moves and outcomes, each with its place and the view just before; and what is left unclear."""
    steps: list[tuple[int, View, Move | Outcome]] = []
    gaps = []
    unlisted = False
    for place, (game, entry) in enumerate(record.walk()):
        if entry is None or not game.round or place < since:
            continue
        who, item = entry
        if isinstance(item, dict):
            corrected = load(item, events=False)
            corrected.resume()
            before, after = View(game, seat), View(corrected, seat)
            if after.round != round_:
                continue
            if before.round == round_ and before.step == "peek" and after.step != "peek":
                unlisted = after.step == "offer"
                gaps.append("chips that were shown but not listed")
            elif (before.round, before.pot, before.bag) != (round_, after.pot, after.bag):
                steps.clear()  # they were made on other facts than the record holds
                gaps.append("what came before a correction")
        elif game.round == round_ and who == seat and isinstance(item, Move | Chip | str):
            if not unlisted:
                steps.append((place, seen_by(game, seat), item))
            unlisted = False
    return steps, list(dict.fromkeys(gaps))


def _fluke(view: View, outcome: Outcome) -> Fluke:
    from quacks_strategy.search.analysis import branches, mean  # late, since it loads numpy

    if not isinstance(outcome, Chip):
        what = f"the die gave {outcome.replace('_', ' ')}"
    elif view.step != "draw":
        what = f"{outcome.name} was shown"
    elif view.brew().would_explode(outcome) and not view.exploded:
        what = f"{outcome.name} exploded the pot at {view.explode_chance:.0%} risk"
    else:
        what = f"you drew {outcome.name}" + (
            f" at {view.explode_chance:.0%} risk" if view.explode_chance else ""
        )
    possible = branches(view, view.seat)
    usual, came = mean(possible), next(branch for branch in possible if branch.outcome == outcome)
    return Fluke(
        view.round, what, came.win_chance - usual.win_chance, came.expected_score - usual.expected_score
    )


def mistake_of(view: View, decision: Decision, moment: str = "") -> Mistake:
    return Mistake(
        view.round,
        decision.fault,
        decision.position,
        name_of(decision.move, view),
        name_of(decision.best, view),
        decision.win_cost,
        decision.point_cost,
        "it is too close to call"
        if decision.close
        else why_better(view, decision.best, decision.move, lesson=True),
        decision.close,
        moment,
        decision.clear,
    )
