"""An opponent between `expert` and `master`, who errs as a good player does: often a little, seldom by much."""

from __future__ import annotations

from math import log
from random import Random
from typing import Final

from quacks_engine.chips import WHITES
from quacks_engine.moves import DRAW, Move
from quacks_engine.view import View
from quacks_strategy.search.analysis import GLANCE, Rating, analyze

_BLUR: Final = 0.35  # the standard deviation, in points, by which it misjudges an option
_PLAUSIBLE: Final = 4  # it only weighs the best few options
_POINTS_A_LOG_ODDS: Final = 4.0


class Adept:
    """Sees `master`'s ratings through a blur. The blur comes from the position, so a game can be replayed."""

    def choose(self, view: View) -> Move:
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        is_safe = view.can_draw and not view.doom_chance
        if (
            is_safe
            and not view.optional
            and (not view.can_flask or view.white + WHITES[-1].white <= view.limit)
        ):
            return DRAW
        ratings = [rating for rating in analyze(view, GLANCE) if not (is_safe and rating.move.kind == "stop")]
        seen = [
            view.round,
            view.score,
            view.lead,
            view.coins,
            view.space.index,
            *[chip.name for chip in view.pot],
        ]
        luck = Random(f"{view.step}/{seen}")
        weighed = ratings[:_PLAUSIBLE]
        guesses = [_points(rating, ratings[0]) + luck.gauss(0.0, _BLUR) for rating in weighed]
        return weighed[guesses.index(max(guesses))].move


def _points(rating: Rating, best: Rating) -> float:
    """What the chance of winning is worth in points, or in a game that is as good as decided, the score."""
    if not 0.02 < best.win_chance < 0.98:
        return rating.expected_score
    chance = max(rating.win_chance, 1e-6)
    return _POINTS_A_LOG_ODDS * log(chance / (1.0 - chance))
