"""Rollouts for users: as many as fit in a stated time, and what they say about the coach's choice."""

from __future__ import annotations

import time
from collections.abc import Sequence
from statistics import fmean
from typing import Any, Final, NamedTuple

from quacks_engine import Move, View, load
from quacks_engine.supply import LAST_ROUND
from quacks_strategy.advice import rate
from quacks_strategy.advice.names import name_of

SECONDS: Final = 10
OPTIONS: Final = 3
_ROUNDS: Final = 1  # played after the current one. More are less tied to the network, but far noisier.
_FEWEST_GAMES: Final = 5
_MOST_GAMES: Final = 1000


class PlayedOut(NamedTuple):
    """`gap` is the chance of winning less the first option's, give or take `error` (95%)."""

    move: Move
    win_chance: float
    expected_score: float
    gap: float
    error: float


class Opinion(NamedTuple):
    """`options` is empty if too few games fitted in the time."""

    verdict: str
    games: int
    options: list[PlayedOut]


def second_opinion(view: View, moves: Sequence[Move], seconds: float = SECONDS) -> Opinion:
    """Play out `moves`, of which the first is the coach's choice, for about this long."""
    from quacks_strategy.rollout.options import Rollout, gap  # late, since it loads numpy

    began, rollout = time.monotonic(), Rollout(view, moves, _ROUNDS)
    rollout.play()
    while rollout.games < _MOST_GAMES and (time.monotonic() - began) * (1 + 1 / rollout.games) < seconds:
        rollout.play()
    if rollout.games < _FEWEST_GAMES:
        verdict = f"Too few rollouts fitted in {seconds:g} s to say anything. Go by the coach's rating."
        return Opinion(verdict, rollout.games, [])
    wins = rollout.wins
    options = [
        PlayedOut(
            move,
            min(max(fmean(wins[move]), 0.0), 1.0),
            fmean(rollout.scores[move]),
            *gap(wins[move], wins[moves[0]]),
        )
        for move in moves
    ]
    reach = (
        "the end" if rollout.last_round == LAST_ROUND else f"round {rollout.last_round}, the rest estimated"
    )
    method = f"Each was played out {rollout.games} times on the same luck, through {reach}."
    return Opinion(f"{_verdict(view, options)} {method}", rollout.games, options)


def second_opinion_saved(saved: dict[str, Any], seat: int) -> Opinion:
    """On the best few moves, from plain data, for a worker process."""
    view = View(load(saved, events=False), seat)
    return second_opinion(view, [rating.move for rating in rate(view)[:OPTIONS]])


def _verdict(view: View, options: list[PlayedOut]) -> str:
    first, *others = options
    choice, rival = name_of(first.move, view), max(others, key=lambda option: option.gap)
    if rival.gap > rival.error:
        finding = f"Rollouts favour {name_of(rival.move, view)} over {choice}."
    elif unsettled := [name_of(other.move, view) for other in others if other.gap + other.error >= 0]:
        finding = f"Rollouts cannot tell {choice} from {' or '.join(unsettled)}."
    else:
        finding = f"Rollouts confirm {choice}."
    gaps = [f"{name_of(other.move, view)} {other.gap:+.1%} ± {other.error:.1%}" for other in others]
    return f"{finding} With {choice} you win {first.win_chance:.1%}; against that, {'; '.join(gaps)}."
