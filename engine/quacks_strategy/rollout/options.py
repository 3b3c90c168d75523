"""A decision's options, each played out many times on the same luck."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean, stdev
from typing import Final, NamedTuple

from quacks_engine.moves import Move
from quacks_engine.supply import LAST_ROUND
from quacks_engine.view import View
from quacks_strategy.bots.master import Master
from quacks_strategy.rollout.friends import with_friends_seated
from quacks_strategy.rollout.playout import play_out
from quacks_strategy.search.analysis import GLANCE

_NORMAL_95: Final = 1.96


class Gap(NamedTuple):
    """A mean, and half the width of its 95% interval."""

    mean: float
    error: float


class Rollout:
    """`wins`, `scores` and `leads` hold, for each move, a result for each game so far.

    A lead is the seat's score less its rivals' mean. `master` plays every seat at its quickest. Games are played
    through `rounds` more rounds after this one, and the rest is estimated.
    """

    def __init__(self, view: View, moves: Sequence[Move], rounds: int = LAST_ROUND, seed: str = "") -> None:
        self.moves = list(moves)
        self.games = 0
        self.wins: dict[Move, list[float]] = {move: [] for move in moves}
        self.scores: dict[Move, list[float]] = {move: [] for move in moves}
        self.leads: dict[Move, list[float]] = {move: [] for move in moves}
        self.last_round = min(view.round + rounds, LAST_ROUND)
        self._game = view.game()
        self._seat = view.seat
        self._seed = seed

    def play(self, games: int = 1) -> Rollout:
        """Play each move out this many more times."""
        bots = [Master(GLANCE)] * len(self._game.players)
        for _ in range(games):
            seed = f"rollout/{self._seed}/{self.games}"
            start = with_friends_seated(self._game, self._seat, seed)
            for move in self.moves:
                game = start.copy(history=False)
                game.play(self._seat, move)
                fates = play_out(game, bots, seed, self.last_round)
                own = fates.pop(self._seat)
                self.wins[move].append(own.win)
                self.scores[move].append(own.score)
                self.leads[move].append(own.score - fmean([fate.score for fate in fates]))
            self.games += 1
        return self


def gap(first: Sequence[float], second: Sequence[float]) -> Gap:
    """By how much one move's results beat another's in the same games."""
    return interval([one - other for one, other in zip(first, second, strict=True)])


def interval(results: Sequence[float]) -> Gap:
    """Of three or more independent results. Student's t is taken from its series in the degrees of freedom."""
    z, free = _NORMAL_95, len(results) - 1
    t = z + (z**3 + z) / (4 * free) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * free**2)
    return Gap(fmean(results), t * stdev(results) / len(results) ** 0.5)
