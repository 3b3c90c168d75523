"""Sums of games, in memory that does not grow with their number."""

from __future__ import annotations

from collections import Counter
from typing import Final

import numpy as np

from quacks_engine.supply import LAST_ROUND
from quacks_mcp.arena.plan import SeatResult, fault_sort
from quacks_mcp.arena.results import FaultGroup
from quacks_mcp.arena.stats.intervals import Estimate, Floats

GAMES: Final = "games"
# Each with the least that one game can differ by.
MEASURES: Final = {"win_share": 1.0, "mean_score": 1.0, "mean_rank": 1.0, "explosion_rate": 1 / LAST_ROUND}
MOST_BATCHES: Final = 2000
MOST_CELLS: Final = 1_000_000  # of who finished above whom, so a large field has fewer batches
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
        self.met = np.zeros((size, size), dtype=int)
        self.above = np.zeros((size, size), dtype=int)  # how often the row finished above the column
        self._faults: list[dict[tuple[str, str], FaultGroup]] = [{} for _ in names]
        self._rows = min(MOST_BATCHES, MOST_CELLS // size**2)
        self._sums = {measure: np.zeros((self._rows, size)) for measure in (GAMES, *MEASURES)}
        self._beats = np.zeros((self._rows, size, size))
        self._row, self._weight = 0, 1.0

    @property
    def beats(self) -> Floats:
        """How often one entrant finished above another, a tie as half, by row."""
        return self._beats[: self.seeds]

    def measures(self) -> list[str]:
        return list(self._sums)

    def sums(self, measure: str, entrants: list[int]) -> Floats:
        """By row, for these entrants together."""
        by_entrant = self._sums.get(measure)
        rows = min(self.seeds, self._rows)
        return np.zeros(rows) if by_entrant is None else by_entrant[:rows, entrants].sum(1)

    def mean(self, measure: str, entrants: list[int], per: str = GAMES, step: float = 1.0) -> Estimate:
        step = MEASURES.get(measure, step)
        return Estimate.mean(self.sums(measure, entrants), self.sums(per, entrants), step)

    def faults(self) -> list[FaultGroup]:
        return [group for groups in self._faults for group in groups.values()]

    def add_seed(self, games: list[tuple[int, list[SeatResult]]], weight: float = 1.0) -> None:
        self._row, self._weight = self.seeds % self._rows, weight
        self.seeds += 1
        self.games += len(games)
        for number, seats in games:
            for seat in seats:
                entrant = seat.entrant
                figures = (1, seat.win, seat.score, seat.rank, seat.explosions / LAST_ROUND)
                for measure, figure in zip((GAMES, *MEASURES), figures, strict=True):
                    self.add(measure, entrant, figure)
                for other in seats:
                    if other is not seat:
                        above, level = seat.rank < other.rank, seat.rank == other.rank
                        self.met[entrant, other.entrant] += 1
                        self.above[entrant, other.entrant] += above
                        self._beats[self._row, entrant, other.entrant] += weight * (above + level / 2)
                self.scores[entrant][seat.score] += 1
                if seat.faults or seat.usage:
                    self.totals[entrant].update(
                        seat.usage, faults=len(seat.faults), forfeits=int(seat.forfeit)
                    )
                    self._note_faults(number, seat)

    def add(self, measure: str, entrant: int, figure: float) -> None:
        """To the seed that was added last."""
        if measure not in self._sums:
            self._sums[measure] = np.zeros_like(self._sums[GAMES])
        self._sums[measure][self._row, entrant] += self._weight * figure

    def _note_faults(self, number: int, seat: SeatResult) -> None:
        groups, name = self._faults[seat.entrant], self.names[seat.entrant]
        for fault in seat.faults:
            key = fault_sort(fault)
            if key not in groups and len(groups) >= MOST_FAULT_GROUPS:
                key = (fault["kind"], "")
                fault = fault | {"message": "others, listed in faults.csv", "traceback": ""}
            groups.setdefault(key, FaultGroup(name, game=number + 1, **fault)).count += 1
