"""Luck, noted as surprises: what an outcome brought, less the mean over all that could have come.

A surprise averages zero whatever the position and the play. So taking its fitted effect off a round's
result leaves the mean as it was, with a fraction of the noise.
"""

from __future__ import annotations

from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import BLACK1, PURPLE1, Chip
from quacks_engine.game import Game
from quacks_engine.steps.brewing import DRAWING
from quacks_engine.steps.seat import DIE
from quacks_engine.steps.step import Outcome
from quacks_engine.track import RUBY, SPOON
from quacks_strategy.outline.coloured import winnings_of
from quacks_strategy.value.prices import DIE_SIDES
from quacks_training.pot_forecast import Pot, Prospect, black_chances, die_chances

# Places in a seat's list of surprises. Each measure of its own chips has one for a free draw, a risky draw and an
# offer. The first three measures have one more, for what the rivals' chips mean to it.
_DIE: Final = 0
_WINS: Final = 1
_SWEEPS: Final = 2
_SPACES: Final = 3
_FAR_SPACES: Final = 4
_SAFE: Final = 5
_FAR_SAFE: Final = 6
_RUBY: Final = 7
_PURPLES: Final = 8
_DRAWS: Final = 9
_WON: Final = 10
_COLOURS: Final = 11
_MEASURES: Final = 12
_FREE: Final = 0
_RISKY: Final = _MEASURES
_OFFERED: Final = 2 * _MEASURES
_RIVALS: Final = 3 * _MEASURES
_RATED: Final = _RIVALS + 3  # the outline's own expected score, for a free draw and for a risky one
_WHITE: Final = _RATED + 2
_AFTERWARDS: Final = _RATED + 3
_SHOWN: Final = _RATED + 4
_FACES: Final = {face: _SHOWN + 1 + place for place, face in enumerate(DIE)}
SURPRISES: Final = _SHOWN + 1 + len(DIE)


class Luck:
    """The surprises of one round, by seat."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.surprises = [[0.0] * SURPRISES for _ in game.players]
        self._prospects: dict[int, tuple[int, Prospect]] = {}

    def note(self, seat: int, outcome: Outcome, scores: list[float] | None = None) -> None:
        """Note an outcome that is about to be dealt. `scores` rate a draw's outcomes, in their order."""
        brew, own = self._game.players[seat].brew, self.surprises[seat]
        if not isinstance(outcome, Chip):
            for face, (_, sides) in DIE.items():
                own[_FACES[face]] += float(face == outcome) - sides / DIE_SIDES
            return
        outcomes, left = brew.outcomes(), brew.size - len(brew.shown)
        chips = [chip for chip, _ in outcomes]
        surprises = [float(chip is outcome) - count / left for chip, count in outcomes]
        if not brew.is_brewing():
            for place, chip in enumerate(chips):
                own[_AFTERWARDS if brew.steps[-1] is DRAWING else _SHOWN] += surprises[place] * chip.value
        elif brew.steps[-1] is DRAWING:
            risky = bool(brew.dangers())
            for place, chip in enumerate(chips):
                own[_RATED + int(risky)] += surprises[place] * scores[place] if scores else 0.0
                own[_WHITE] += surprises[place] * chip.white if brew.flask and not risky else 0.0
            placed: list[tuple[Chip | None, float]] = [(chip, surprises[at]) for at, chip in enumerate(chips)]
            self._note_chips(brew, _RISKY if risky else _FREE, placed)
        else:
            self._note_offer(brew, chips, surprises)

    def _note_offer(self, brew: Brew, chips: list[Chip], surprises: list[float]) -> None:
        best: Chip | None = None
        for shown in brew.shown:
            best = _likelier(best, shown)
        weight = 1.0 / (brew.steps[-1].count - len(brew.shown)) ** 0.7  # a later chip may replace this one
        taken: dict[Chip | None, float] = {}
        for place, chip in enumerate(chips):
            pick = _likelier(best, chip)
            taken[pick] = taken.get(pick, 0.0) + weight * surprises[place]
        if len(taken) > 1:
            self._note_chips(brew, _OFFERED, list(taken.items()))

    def _note_chips(self, brew: Brew, occasion: int, placed: list[tuple[Chip | None, float]]) -> None:
        seat, own = brew.seat, self.surprises[brew.seat]
        pot = Pot(brew, self._game.round)
        table = [self._prospect(player.brew) for player in self._game.players]
        far = table[seat].position / 30
        winnings = winnings_of(brew.rules)
        colours = brew.colours() if brew.rules.expanded else None
        blacks = [0.0] * (brew.bag[BLACK1.index] + 1)  # the surprise of ending with so many more
        for chip, surprise in placed:
            table[seat] = after = pot.prospect(chip)
            for other, chance in enumerate(die_chances(table)):
                self.surprises[other][(occasion if other == seat else _RIVALS) + _DIE] += surprise * chance
            for more, chance in enumerate(after.blacks):
                blacks[after.placed - pot.blacks + more] += surprise * chance
            own[occasion + _SPACES] += surprise * after.position
            own[occasion + _FAR_SPACES] += surprise * after.position * far
            own[occasion + _SAFE] += surprise * after.safe
            own[occasion + _FAR_SAFE] += surprise * after.safe * far
            own[occasion + _PURPLES] += surprise * after.purples
            own[occasion + _DRAWS] += surprise * after.draws
            if chip is not None:
                if colours is not None and not chip.white and chip.colour not in colours:
                    own[occasion + _COLOURS] += surprise / (1.0 + after.draws / 4)
                landing = min(brew.position + chip.value, SPOON - 1)
                own[occasion + _RUBY] += surprise * RUBY[landing + 1] / (1.0 + after.draws * after.draws)
                if RUBY[landing]:
                    own[occasion + _WON] += surprise * (winnings[chip.index][0] + winnings[chip.index][1])
        if len(blacks) > 1:
            for more, surprise in enumerate(blacks):
                table[seat] = Prospect(0.0, 1.0, pot.blacks + more, 0)
                for other in range(len(table)):
                    wins, sweeps = black_chances(table, other)
                    first = occasion if other == seat else _RIVALS
                    self.surprises[other][first + _WINS] += surprise * wins
                    self.surprises[other][first + _SWEEPS] += surprise * sweeps

    def _prospect(self, brew: Brew) -> Prospect:
        stamp = 2 * len(brew.pot) + int(brew.is_brewing())
        known = self._prospects.get(brew.seat)
        if known is None or known[0] != stamp:
            known = self._prospects[brew.seat] = (stamp, Pot(brew, self._game.round).prospect())
        return known[1]


def _likelier(best: Chip | None, chip: Chip) -> Chip | None:
    """Which of two offered chips is likely to be placed."""
    return chip if not chip.white and (best is None or _appeal(chip) > _appeal(best)) else best


def _appeal(chip: Chip) -> float:
    return 4.5 if chip is BLACK1 else 2.5 if chip is PURPLE1 else float(chip.value)
