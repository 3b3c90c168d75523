"""One game played on from a position, and how each seat fared in it with the luck taken off."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from quacks_engine.bot import Bot
from quacks_engine.brew import Brew
from quacks_engine.chips import Chip
from quacks_engine.game import Game
from quacks_engine.loop import advance
from quacks_engine.steps.step import Outcome
from quacks_engine.supply import LAST_ROUND
from quacks_engine.view import View
from quacks_strategy.rollout.dealer import CommonDealer
from quacks_strategy.rollout.luck import Luck
from quacks_strategy.search.analysis import evaluate


class Fate(NamedTuple):
    """A seat's share of the win and its final score, each less its luck. So a share can be below 0 or above 1."""

    win: float
    score: float


class _FarEnough(Exception):
    pass


class _Bookkeeper(CommonDealer):
    """Deals and notes the luck, up to the end of a round."""

    def __init__(self, seed: str, game: Game, last_round: int) -> None:
        super().__init__(seed)
        self.luck = Luck(game)
        self._game = game
        self._last_round = last_round

    def outcome(self, game: Game, seat: int) -> Outcome:
        if game.round > self._last_round:
            raise _FarEnough
        outcome = super().outcome(game, seat)
        if not isinstance(outcome, Chip):  # `draw` has noted a chip
            self.luck.note(game, seat, outcome)
        return outcome

    def draw(self, brew: Brew, round_: int, purpose: str = "draw") -> Chip:
        if round_ > self._last_round:
            raise _FarEnough
        chip = super().draw(brew, round_, purpose)
        self.luck.note(self._game, brew.seat, chip)
        return chip


def play_out(game: Game, bots: Sequence[Bot], seed: str, last_round: int = LAST_ROUND) -> list[Fate]:
    """Play `game` on, and give each seat's fate. Whatever follows `last_round` is estimated."""
    dealer = _Bookkeeper(seed, game, last_round)
    with suppress(_FarEnough):
        advance(game, dealer, bots)
    fates = []
    for seat in range(len(game.players)):
        win, score = evaluate(View(game, seat))
        fates.append(Fate(win - dealer.luck.wins[seat], score - dealer.luck.points[seat]))
    return fates
