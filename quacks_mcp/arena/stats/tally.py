"""Sums of games, in memory that does not grow with their number."""

from __future__ import annotations

from collections import Counter
from typing import Final

import numpy as np
from numpy.typing import NDArray

from quacks_engine.phases import LAST_ROUND
from quacks_mcp.arena.plan import SeatResult
from quacks_mcp.arena.results import FaultGroup

Floats = NDArray[np.float64]

MEASURES: Final = ("win_share", "mean_score", "mean_rank", "explosion_rate")
MOST_BATCHES: Final = 2000
MOST_FAULT_GROUPS: Final = 8  # for one entrant


class Tally:
    """Each row sums one seed, or beyond `MOST_BATCHES` seeds, several whole ones: rows are independent."""

    def __init__(self, names: list[str]) -> None:
        size = len(names)
        self.names = names
        self.seeds = 0
        self.games = 0
        self.scores: list[Counter[int]] = [Counter() for _ in names]
        self.totals: list[Counter[str]] = [Counter() for _ in names]
        self._faults: list[dict[tuple[str, str], FaultGroup]] = [{} for _ in names]
        self._played = np.zeros((MOST_BATCHES, size))
        self._sums = np.zeros((MOST_BATCHES, len(MEASURES), size))
        self._beats = np.zeros((MOST_BATCHES, size, size))

    @property
    def played(self) -> Floats:
        """Games, by row and entrant."""
        return self._played[: self.seeds]

    @property
    def sums(self) -> Floats:
        """By row, measure and entrant."""
        return self._sums[: self.seeds]

    @property
    def beats(self) -> Floats:
        """How often one entrant finished above another, a tie as half, by row."""
        return self._beats[: self.seeds]

    def faults(self) -> list[FaultGroup]:
        return [group for groups in self._faults for group in groups.values()]

    def add_seed(self, games: list[tuple[int, list[SeatResult]]]) -> None:
        row = self.seeds % MOST_BATCHES
        self.seeds += 1
        self.games += len(games)
        for number, seats in games:
            for seat in seats:
                entrant = seat.entrant
                self._played[row, entrant] += 1
                self._sums[row, :, entrant] += (seat.win, seat.score, seat.rank, seat.explosions / LAST_ROUND)
                for other in seats:
                    if other is not seat and seat.rank <= other.rank:
                        self._beats[row, entrant, other.entrant] += 1 if seat.rank < other.rank else 0.5
                self.scores[entrant][seat.score] += 1
                if seat.faults or seat.usage:
                    self.totals[entrant].update(
                        seat.usage, faults=len(seat.faults), forfeits=int(seat.forfeit)
                    )
                    self._note_faults(number, seat)

    def _note_faults(self, number: int, seat: SeatResult) -> None:
        groups, name = self._faults[seat.entrant], self.names[seat.entrant]
        for fault in seat.faults:
            # Errors from one line of code belong together, whatever values their messages hold.
            key = (fault["kind"], fault["traceback"].rpartition("\n")[0] or fault["message"])
            if key not in groups and len(groups) >= MOST_FAULT_GROUPS:
                key = (fault["kind"], "")
                fault = fault | {"message": "others, listed in faults.csv", "traceback": ""}
            groups.setdefault(key, FaultGroup(name, game=number + 1, **fault)).count += 1
