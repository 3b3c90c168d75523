"""Luck: what an outcome was worth, less the mean over all that could have come.

That averages zero however rough the valuation is. So taking it off a result leaves the result's mean
as it was, and only the noise depends on the valuation.
"""

from __future__ import annotations

from math import exp

from quacks_engine.chips import Chip
from quacks_engine.events import TABLE
from quacks_engine.formats.record import Record
from quacks_engine.game import Game
from quacks_engine.steps.brewing import DRAWING
from quacks_engine.steps.seat import DIE
from quacks_engine.steps.step import Outcome
from quacks_engine.supply import LAST_ROUND
from quacks_engine.view import View
from quacks_strategy.rivals.win_chance import Race
from quacks_strategy.search.analysis import GLANCE, branches, evaluate, mean
from quacks_strategy.search.opening import has_opening, opening_of
from quacks_strategy.value.network import shipped


class Luck:
    """Each seat's luck so far with its draws and the die: in final score, and in the chance of winning.

    The cards, and chips that are only shown, are left in: they take long to value and add little noise.
    """

    def __init__(self, game: Game) -> None:
        seats = len(game.players)
        self.points = [0.0] * seats
        self.wins = [0.0] * seats
        self._scores = [0.0] * seats  # expected at the end, as last estimated
        if game.round:
            self._scores = [evaluate(View(game, seat)).expected_score for seat in range(seats)]
        self._race: Race | None = None

    def note(self, game: Game, seat: int, outcome: Outcome) -> None:
        """Note an outcome that is about to be dealt."""
        if seat == TABLE:
            return
        brew, is_roll = game.players[seat].brew, not isinstance(outcome, Chip)
        if not (is_roll or (has_opening(game, seat) and brew.steps[-1] is DRAWING)):
            return
        if game.round == LAST_ROUND and (is_roll or brew.dangers()):
            self._note_closely(game, seat, outcome)
        elif isinstance(outcome, Chip):
            opening = opening_of(shipped(), game, seat)
            self._race, outcomes = opening.race, brew.outcomes()
            scores = opening.scores_after_draw(brew)
            came = scores[[chip for chip, _ in outcomes].index(outcome)]
            usual = sum([count * scores[place] for place, (_, count) in enumerate(outcomes)], 0.0) / brew.size
            self._scores[seat] = usual
            self._note_points(seat, came - usual, opening.race.sharpness)
        elif self._race is not None:
            worths = [self._race.worth.of(DIE[face][0]) for face in game.faces(seat)]
            came = worths[game.faces(seat).index(outcome)]
            self._note_points(seat, came - sum(worths, 0.0) / len(worths), self._race.sharpness)

    def _note_points(self, seat: int, points: float, sharpness: float) -> None:
        best = max(self._scores)
        odds = [exp(sharpness * (score - best)) for score in self._scores]
        chance = odds[seat] / sum(odds, 0.0)
        self._add(seat, points, sharpness * chance * (1.0 - chance) * points, odds)

    def _note_closely(self, game: Game, seat: int, outcome: Outcome) -> None:
        """At the end a point can decide the game, so the search values each outcome."""
        possible = branches(View(game, seat), seat, GLANCE)
        usual = mean(possible)
        came = next(branch for branch in possible if branch.outcome == outcome)
        self._scores[seat] = usual.expected_score
        best = max(self._scores)
        odds = [exp((score - best) / 2) for score in self._scores]
        self._add(seat, came.expected_score - usual.expected_score, came.win_chance - usual.win_chance, odds)

    def _add(self, seat: int, points: float, win: float, odds: list[float]) -> None:
        """What one seat gains in chance, the others lose in proportion to their odds."""
        self.points[seat] += points
        self._scores[seat] += points
        others = sum([each for other, each in enumerate(odds) if other != seat], 0.0)
        for other, each in enumerate(odds):
            self.wins[other] += win if other == seat else -win * each / others


def luck_of(record: Record) -> Luck:
    """Of a recorded game in which every seat is followed."""
    luck: Luck | None = None
    for game, entry in record.walk():
        luck = luck or Luck(game)
        if entry is not None and isinstance(entry[1], Chip | str):
            luck.note(game, entry[0], entry[1])
    assert luck is not None
    return luck
