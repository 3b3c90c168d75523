"""One move, judged as it is made: a puzzle's answer, or what a tutor is shown. Plain data in and out."""

from __future__ import annotations

from typing import Any, Final

from quacks_engine import View, load, parse_move
from quacks_strategy.advice import rate
from quacks_strategy.advice.contrast import why_better
from quacks_strategy.advice.names import name_of
from quacks_strategy.review.decisions import Decision, decision_of, judge_move, stands_out
from quacks_strategy.review.report import tidy

COSTLY_POINTS: Final = 1.0
COSTLY_CHANCE: Final = 0.05


def verdict(saved: dict[str, Any], seat: int, move: str) -> dict[str, Any]:
    """A right answer is explained against the runner-up."""
    view = View(load(saved, events=False), seat)
    ratings = rate(view)
    decision = decision_of(view, parse_move(move), ratings)
    best, other = ratings[0].move, ratings[1].move if decision.move == ratings[0].move else decision.move
    data = {"correct": decision.close} | _in_words(view, decision._replace(best=best))
    data["reason"] = why_better(view, best, other, lesson=True)
    if decision.move == best:
        second = decision_of(view, other, ratings)
        data["runner_up"] = {"move": name_of(other, view)} | _costs(second)
    return data


def is_still_a_puzzle(saved: dict[str, Any], seat: int) -> bool:
    """A kept review may be the work of an earlier coach."""
    return stands_out(rate(View(load(saved, events=False), seat)))


def second_thoughts(saved: dict[str, Any], seat: int, moves: list[str]) -> dict[str, Any] | None:
    """About the first of these moves, made one after another, that costs much."""
    game = load(saved, events=False)
    view = View(game, seat)
    for move in map(parse_move, moves):
        decision = judge_move(view, move)
        if decision and (decision.point_cost >= COSTLY_POINTS or decision.win_cost >= COSTLY_CHANCE):
            reason = why_better(view, decision.best, move, lesson=True)
            return _in_words(view, decision) | {
                "move": str(move),
                "better": str(decision.best),
                "reason": reason,
            }
        game.play(seat, move)
    return None


def _in_words(view: View, decision: Decision) -> dict[str, Any]:
    return {"played": name_of(decision.move, view), "best": name_of(decision.best, view)} | _costs(decision)


def _costs(decision: Decision) -> dict[str, Any]:
    return {"point_cost": tidy(decision.point_cost, 1), "win_cost": round(decision.win_cost, 3)}
