"""How the coach rates a decision's moves, and which are too close to call."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from quacks_engine import View
from quacks_engine.rewards import DECLINE

if TYPE_CHECKING:
    from quacks_strategy.search.analysis import Rating

BUDGET: Final = 400  # nodes, not seconds, so that a position always gets the same advice
_CLEAR: Final = 0.6  # points by which a move must trail, to be searched no deeper
CLOSE_CHANCE: Final = 0.01
CLOSE_POINTS: Final = 0.2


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
        each._replace(win_chance=widened(each.win_chance, view, doubt), certain=False) for each in ratings
    ]


def widened(chance: float, view: View, doubt: float) -> float:
    """A logistic averaged over a normal error in the rivals' scores, by the probit approximation."""
    from quacks_strategy.value.network import shipped

    if not doubt:
        return chance
    blur = shipped().sharpness[view.round][len(view.rivals) + 1] * doubt
    odds_against = 1 / min(max(chance, 0.001), 0.999) - 1
    return 1 / (1 + math.pow(odds_against, 1 / math.sqrt(1 + math.pi / 8 * blur**2)))


def is_close(best: Rating, other: Rating) -> bool:
    """Whether the gap is within what the estimates may be wrong by."""
    chance, points = best.win_chance - other.win_chance, best.expected_score - other.expected_score
    if best.certain and other.certain:
        return abs(chance) < 1e-9 and abs(points) < 1e-9
    return chance < CLOSE_CHANCE and points < CLOSE_POINTS


def close_to_best(ratings: list[Rating]) -> list[Rating]:
    close = []
    for rating in ratings[1:]:
        if not is_close(ratings[0], rating):
            break
        close.append(rating)
    return close
