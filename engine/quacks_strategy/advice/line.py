"""The best move in one line, with its chance of winning and why it beats the next."""

from __future__ import annotations

from typing import TYPE_CHECKING

from quacks_engine import DRAW, View
from quacks_strategy.advice.contrast import key_facts, why_better
from quacks_strategy.advice.names import name_of, without_name
from quacks_strategy.advice.ratings import close_to_best, rate
from quacks_strategy.rough import rough

if TYPE_CHECKING:
    from quacks_strategy.search.analysis import Rating


def best_move_line(view: View, doubt: float = 0.0) -> str:
    """The first line of `advise`. Empty when the seat has no decision."""
    ratings = rate(view, doubt)
    return line_of(view, ratings, doubt) if ratings else ""


def percent(chance: float) -> str:
    return f"{chance:.1%}"


def line_of(view: View, ratings: list[Rating], doubt: float) -> str:
    best = ratings[0]
    is_vague = bool(doubt or (not best.certain and rough(view)))
    verdict = f"win about {best.win_chance:.0%}" if is_vague else f"win {percent(best.win_chance)}"
    if close_to_best(ratings):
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
