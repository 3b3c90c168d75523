"""What each answer to a position costs: the search's estimate, corrected by rollouts of the leading moves."""

from __future__ import annotations

from statistics import fmean
from typing import Final

from quacks_engine import Move, View
from quacks_engine.supply import LAST_ROUND
from quacks_strategy.advice import rate
from quacks_strategy.rivals.win_chance import POINT_MERIT
from quacks_strategy.rollout.options import Rollout

ROLLED_OUT: Final = 4  # moves
DEARER: Final = 3  # a rollout through the next round, beside one to the end of this round
# About how far off the search is, and how far one rollout, in a gap between two moves: in points, and in wins.
_SEARCH_ERROR: Final = (0.3, 0.02)
_ROLLOUT_ERROR: Final = (1.0, 0.05)


def method(rollouts: int) -> str:
    return (
        f"its search, corrected by rollouts of the {ROLLED_OUT} leading moves on common luck: {rollouts} to the end "
        f"of the round while brewing, otherwise {_fewer(rollouts)} through the next round"
    )


def value(view: View, rollouts: int, seed: str) -> tuple[Move, dict[str, list[float]], int]:
    """The best move, each move's cost in points and in the chance of winning, and how often each was played out."""
    values = {rating.move: (rating.expected_score, rating.win_chance) for rating in rate(view)}
    first, *others = leading = list(values)[:ROLLED_OUT]
    # What is bought or chosen after brewing shows its worth only in the next brew.
    ahead = view.phase != "brewing" and view.round < LAST_ROUND
    games = _fewer(rollouts) if ahead else rollouts
    played = Rollout(view, leading, int(ahead), seed).play(games)
    shifts = {first: (0.0, 0.0)}
    for move in others if games else ():
        surprises = [
            [
                a - b - (values[move][part] - values[first][part])
                for a, b in zip(by[move], by[first], strict=True)
            ]
            for part, by in enumerate((played.scores, played.wins))
        ]
        trust = min([_trust(each, part) for part, each in enumerate(surprises)])
        shifts[move] = (trust * fmean(surprises[0]), trust * fmean(surprises[1]))
    # The moves that were not played out keep their distance from the mean of those that were.
    usual = [fmean([shift[part] for shift in shifts.values()]) for part in (0, 1)]
    for move, (points, win) in shifts.items():
        values[move] = (values[move][0] + points - usual[0], values[move][1] + win - usual[1])
    best = max(leading, key=lambda move: values[move][1] + POINT_MERIT * values[move][0])
    costs = {
        str(move): [round(max(0.0, values[best][0] - points), 2), round(max(0.0, values[best][1] - win), 4)]
        for move, (points, win) in values.items()
    }
    return best, costs, games


def _fewer(rollouts: int) -> int:
    return -(-rollouts // DEARER)


def _trust(surprises: list[float], part: int) -> float:
    """The rollouts' share when they and the search are weighted by precision."""
    mean, count = fmean(surprises), len(surprises)
    spread = (sum([(each - mean) ** 2 for each in surprises]) + _ROLLOUT_ERROR[part] ** 2) / count
    return _SEARCH_ERROR[part] ** 2 / (_SEARCH_ERROR[part] ** 2 + spread / count)
