"""Luck: what an outcome was worth, less the mean over all that could have come.

That averages zero however rough the valuation is. So taking it off a result leaves the result's mean
as it was, and only the noise depends on the valuation.
"""

from __future__ import annotations

from quacks_engine.chips import Chip
from quacks_engine.events import TABLE
from quacks_engine.formats.record import Record
from quacks_engine.game import Game
from quacks_engine.steps.step import Outcome
from quacks_engine.view import View
from quacks_strategy.search.analysis import GLANCE, branches, mean


class Luck:
    """Each seat's luck so far with its chips and the die: in final score, and in the chance of winning."""

    def __init__(self, game: Game) -> None:
        seats = len(game.players)
        self.points = [0.0] * seats
        self.wins = [0.0] * seats
        self._chances = [1 / seats] * seats  # as last estimated

    def note(self, game: Game, seat: int, outcome: Outcome) -> None:
        """Note an outcome that is about to be dealt. The cards are left in, since they fall on everyone."""
        if seat == TABLE:
            return
        possible = branches(View(game, seat), seat, GLANCE)
        usual = mean(possible)
        came = next(branch for branch in possible if branch.outcome == outcome)
        self.points[seat] += came.expected_score - usual.expected_score
        # What one seat gains, the others lose in proportion to their chances.
        self._chances[seat] = usual.win_chance
        others = sum(self._chances) - usual.win_chance + 1e-9
        gain = came.win_chance - usual.win_chance
        for other, chance in enumerate(self._chances):
            self.wins[other] += gain if other == seat else -gain * chance / others


def luck_of(record: Record) -> Luck:
    """Of a recorded game, for the seats that it follows."""
    luck: Luck | None = None
    for game, entry in record.walk():
        luck = luck or Luck(game)
        if entry is not None and isinstance(entry[1], Chip | str):
            luck.note(game, entry[0], entry[1])
    assert luck is not None
    return luck
