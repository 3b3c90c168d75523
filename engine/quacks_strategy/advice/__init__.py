"""The options of a decision, ranked by the search and explained by computed facts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final, NamedTuple

from quacks_engine import DRAW, FLASK, STOP, Move, View, load
from quacks_strategy.advice.brewing import chip_effect
from quacks_strategy.advice.reasons import chips_gained, facts_for, name_of, standing, what_they_do

if TYPE_CHECKING:
    from quacks_strategy.search.analysis import Rating

__all__ = ["Advice", "NextChip", "RankedMove", "advise", "best_move_line"]

BUDGET: Final = 1500  # nodes, not seconds, so that a position always gets the same advice
BRANCH_BUDGET: Final = 100
CLOSE_CHANCE: Final = 0.01
CLOSE_POINTS: Final = 0.2
_BOLD: Final = 0.25  # advice to draw at such a risk also says what an explosion would pay


class RankedMove(NamedTuple):
    move: Move
    win_chance: float
    expected_score: float
    reason: str


class NextChip(NamedTuple):
    """What one kind of chip in the bag would do if it were drawn."""

    chip: str
    copies: int
    effect: str
    win_chance: float


class Advice(NamedTuple):
    """`close` counts the moves after the first that are too close to call against it.

    Odds and payouts are always exact. `exact` says that the chances of winning and the scores are too.
    """

    line: str
    moves: list[RankedMove]
    close: int
    exact: bool
    next_chips: list[NextChip]


def advise(view: View, top: int | None = None) -> Advice:
    """The `top` moves of the seat's open decision, or all of them, best first. With none open, it is empty."""
    ratings = rate(view)
    if not ratings:
        return Advice("", [], 0, False, [])
    moves: list[RankedMove] = []
    for rating in ratings[:top]:
        facts = facts_for(view, rating.move)
        if view.kind == "brew" and not moves:
            facts.append(standing(view))
        elif view.kind == "choice" or not moves:  # in the shop, every option's rules would be too many
            facts += what_they_do(view, chips_gained(view, rating.move))
        moves.append(RankedMove(rating.move, rating.win_chance, rating.expected_score, "; ".join(facts)))
    exact = all([rating.certain for rating in ratings])
    return Advice(_line(view, ratings), moves, len(_close_to_best(ratings)), exact, _next_chips(view))


def advise_saved(saved: dict[str, Any], seat: int, top: int) -> Advice:
    """`advise` from plain data, for a worker process."""
    return advise(View(load(saved, events=False), seat), top)


def best_move_line(view: View) -> str:
    """The first line of `advise`. Empty when the seat has no decision."""
    ratings = rate(view)
    return _line(view, ratings) if ratings else ""


def rate(view: View) -> list[Rating]:
    from quacks_strategy.search.analysis import analyze  # late, since it loads numpy

    return analyze(view, BUDGET)


def is_close(best: Rating, other: Rating) -> bool:
    """Whether the gap is within what the estimates may be wrong by."""
    chance, points = best.win_chance - other.win_chance, best.expected_score - other.expected_score
    if best.certain and other.certain:
        return abs(chance) < 1e-9 and abs(points) < 1e-9
    return chance < CLOSE_CHANCE and points < CLOSE_POINTS


def percent(chance: float) -> str:
    return f"{chance:.1%}"


def _close_to_best(ratings: list[Rating]) -> list[Rating]:
    close = []
    for rating in ratings[1:]:
        if not is_close(ratings[0], rating):
            break
        close.append(rating)
    return close


def _line(view: View, ratings: list[Rating]) -> str:
    best = ratings[0]
    verdict = f"win {percent(best.win_chance)}"
    if _close_to_best(ratings):
        verdict += f"; too close to call with {name_of(ratings[1].move, view)}"
    elif len(ratings) > 1:
        second, points = ratings[1], best.expected_score - ratings[1].expected_score
        if round(best.win_chance, 3) > round(second.win_chance, 3):
            verdict += f"; {name_of(second.move, view)} {percent(second.win_chance)}"
        else:
            verdict += f"; {points:.1f} points better than {name_of(second.move, view)}"
    name = name_of(best.move, view)
    facts = "; ".join([fact for fact in key_facts(view, best.move) if fact != name])
    return f"{name} ({verdict}): {facts}".removesuffix(": ")


def key_facts(view: View, move: Move) -> list[str]:
    """The few facts that a short line has room for."""
    if move in (DRAW, STOP) and view.can_draw and view.can_stop and (move == STOP or view.explode_chance):
        drawing = facts_for(view, DRAW)
        is_bold = view.explode_chance >= _BOLD or view.covered
        stakes = drawing[-1:] if move == DRAW and is_bold else []
        return [drawing[0], *stakes, facts_for(view, STOP)[0], standing(view)]
    if move == FLASK:
        change, _, cost = facts_for(view, move)
        return [change, cost]
    return facts_for(view, move)[: 1 if view.kind == "brew" else 2]


def _next_chips(view: View) -> list[NextChip]:
    from quacks_strategy.search.analysis import draw_branches

    if view.kind != "brew":
        return []
    chances = {branch.outcome: branch.win_chance for branch in draw_branches(view, BRANCH_BUDGET)}
    return [
        NextChip(chip.name, copies, chip_effect(view, chip), chances[chip])
        for chip, copies in view.bag.items()
        if chip in chances
    ]
