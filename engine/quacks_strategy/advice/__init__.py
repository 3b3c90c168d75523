"""The options of a decision, ranked by the search and explained by computed facts."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from quacks_engine import DRAW, Move, View, load
from quacks_engine.rewards import DECLINE
from quacks_strategy.advice.brewing import chip_effect
from quacks_strategy.advice.contrast import ALIKE, key_facts, lesser_basket, why_better
from quacks_strategy.advice.names import name_of, source_of, without_name
from quacks_strategy.advice.reasons import facts_for, standing
from quacks_strategy.rough import rough

if TYPE_CHECKING:
    from quacks_strategy.search.analysis import Rating

__all__ = ["Advice", "NextChip", "RankedMove", "advise", "best_move_line"]

BUDGET: Final = 400  # nodes, not seconds, so that a position always gets the same advice
_CLEAR: Final = 0.6  # points by which a move must trail, to be searched no deeper
CLOSE_CHANCE: Final = 0.01
CLOSE_POINTS: Final = 0.2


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
    `rough` names what is in the game but was not in the network's training.
    """

    line: str
    moves: list[RankedMove]
    close: int
    exact: bool
    next_chips: list[NextChip]
    rough: tuple[str, ...] = ()


class Verdict(NamedTuple):
    """The best move in words. `good` is that move, and those too close to call against it."""

    best: str
    win_chance: float
    good: list[Move]


def advise(view: View, top: int | None = None, doubt: float = 0.0) -> Advice:
    """The `top` moves of the seat's open decision, or all of them, best first. With none open, it is empty.

    `doubt` is the standard deviation, in points, of rivals' scores that are only estimates.
    """
    ratings = rate(view, doubt)
    if not ratings:
        return Advice("", [], 0, False, [])
    moves: list[RankedMove] = []
    last_with: dict[str, Move] = {}  # by reason
    for rating in _listed(view, ratings, top):
        is_lesser = moves and rating.move.chips
        facts = lesser_basket(view, rating.move, moves[0].move) if is_lesser else facts_for(view, rating.move)
        if view.kind == "brew" and not moves:
            facts.append(standing(view))
        told = without_name(view, rating.move, facts)
        if told in last_with:  # such as giving up one or the other of two like chips
            facts = [f"this and {name_of(last_with[told], view)} are {ALIKE}"]
        last_with[told] = rating.move
        moves.append(RankedMove(rating.move, rating.win_chance, rating.expected_score, "; ".join(facts)))
    exact = all([rating.certain for rating in ratings])
    line, caveats = line_of(view, ratings, doubt), () if exact else tuple(rough(view))
    return Advice(
        line, moves, len(_close_to_best(ratings)), exact, _next_chips(view, ratings, doubt), caveats
    )


def _listed(view: View, ratings: list[Rating], top: int | None) -> list[Rating]:
    """Each effect's best optional action is listed however it ranks, since players wonder about it."""
    listed = ratings[:top]
    for rating in ratings[len(listed) :] if view.optional else []:
        source = view.offered_by(rating.move.option) if rating.move.kind == "choose" else None
        if source is not None and source not in [source_of(view, other.move) for other in listed]:
            listed.append(rating)
    return listed


def advise_saved(saved: dict[str, Any], seat: int, top: int, doubt: float = 0.0) -> Advice:
    """`advise` from plain data, for a worker process."""
    return advise(View(load(saved, events=False), seat), top, doubt)


def verdict_saved(saved: dict[str, Any], seat: int) -> Verdict:
    """The gist of `advise`, from plain data."""
    view = View(load(saved, events=False), seat)
    ratings = rate(view)
    good = [ratings[0], *_close_to_best(ratings)]
    return Verdict(name_of(good[0].move, view), good[0].win_chance, [rating.move for rating in good])


def best_move_line(view: View, doubt: float = 0.0) -> str:
    """The first line of `advise`. Empty when the seat has no decision."""
    ratings = rate(view, doubt)
    return line_of(view, ratings, doubt) if ratings else ""


def rate(view: View, doubt: float = 0.0) -> list[Rating]:
    from quacks_strategy.search.analysis import analyze  # late, since it loads numpy

    ratings = analyze(view, BUDGET, clear=_CLEAR)
    if view.kind != "brew" and view.optional:
        # A tie means that the search would take the action a moment later, which is easily forgotten.
        ratings.sort(key=lambda rating: (-round(rating.merit, 9), rating.move.kind != "choose"))
    elif view.step == "brew_choice" and view.content.expansions:
        # Of equal answers, the plain "no" is the one that gives nothing up.
        ratings.sort(key=lambda rating: (-round(rating.merit, 9), rating.move.option != DECLINE.id))
    if not doubt:
        return ratings
    return [
        each._replace(win_chance=_widened(each.win_chance, view, doubt), certain=False) for each in ratings
    ]


def _widened(chance: float, view: View, doubt: float) -> float:
    """A logistic averaged over a normal error in the rivals' scores, by the probit approximation."""
    from quacks_strategy.value.network import shipped

    if not doubt:
        return chance
    by_seats = shipped().sharpness[view.round]
    blur = by_seats[min(len(view.rivals) + 1, len(by_seats) - 1)] * doubt
    odds_against = 1 / min(max(chance, 0.001), 0.999) - 1
    return 1 / (1 + math.pow(odds_against, 1 / math.sqrt(1 + math.pi / 8 * blur**2)))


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


def line_of(view: View, ratings: list[Rating], doubt: float) -> str:
    best = ratings[0]
    is_vague = bool(doubt or (not best.certain and rough(view)))
    verdict = f"win about {best.win_chance:.0%}" if is_vague else f"win {percent(best.win_chance)}"
    if _close_to_best(ratings):
        verdict += f"; too close to call with {name_of(ratings[1].move, view)}"
    elif len(ratings) > 1:
        second, points = ratings[1], best.expected_score - ratings[1].expected_score
        digits = 2 if is_vague else 3
        if round(best.win_chance, digits) > round(second.win_chance, digits):
            chance = f"{second.win_chance:.0%}" if is_vague else percent(second.win_chance)
            verdict += f"; {name_of(second.move, view)} {chance}"
        elif points > 0:
            verdict += f"; {points:.1f} points better than {name_of(second.move, view)}"
    name = name_of(best.move, view)
    if len(ratings) > 1 and (view.kind != "brew" or best.move != DRAW or view.explode_chance):
        facts = why_better(view, best.move, ratings[1].move)
    else:
        facts = without_name(view, best.move, key_facts(view, best.move))
    return f"{name} ({verdict}): {facts}".removesuffix(": ")


def _next_chips(view: View, ratings: list[Rating], doubt: float) -> list[NextChip]:
    chances = {branch.outcome: branch.win_chance for rating in ratings for branch in rating.branches}
    return [
        NextChip(chip.name, copies, chip_effect(view, chip), _widened(chances[chip], view, doubt))
        for chip, copies in view.bag.items()
        if chip in chances
    ]
