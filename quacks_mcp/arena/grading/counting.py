"""Adds reviews to a tally, and keeps each entrant's worst decisions."""

from __future__ import annotations

from collections import defaultdict
from typing import Final

from quacks_mcp.arena.grading.grades import Mark, SeatGrade
from quacks_mcp.arena.plan import SeatResult
from quacks_mcp.arena.stats.standings import ADJUSTED, LOST, LUCK_KNOWN, REVIEWED
from quacks_mcp.arena.stats.tally import Tally

WORST: Final = 8
WORST_OF_A_KIND: Final = 3

Blunder = tuple[int, Mark]  # with its game's number


class Reviews:
    def __init__(self, tally: Tally) -> None:
        self._tally = tally
        self._worst: list[defaultdict[str, list[Blunder]]] = [defaultdict(list) for _ in tally.names]

    def add(self, number: int, seat: SeatResult, grade: SeatGrade) -> None:
        """Of a game of the seed that the tally was given last."""
        tally, entrant = self._tally, seat.entrant
        tally.add(LUCK_KNOWN, entrant, 1)
        tally.add(ADJUSTED, entrant, seat.score - grade.luck)
        tally.totals[entrant].update({"referee_moves": grade.referee_moves, REVIEWED: int(not seat.forfeit)})
        for mark in grade.marks:
            alike = self._worst[entrant][mark.kind]
            # A seed's games often repeat a position.
            if mark.reason and all([mark[3:] != other[3:] for _, other in alike]):
                alike[:] = sorted([*alike, (number, mark)], key=_by_cost)[:WORST_OF_A_KIND]
        if seat.forfeit:  # with most of its moves made for it, it would seem to lose nothing
            return
        tally.add(REVIEWED, entrant, 1)
        for mark in grade.marks:
            for measure in (LOST, f"kind: {mark.kind}", f"round: {mark.round}") if mark.cost else ():
                tally.add(measure, entrant, mark.cost)

    def worst(self, entrant: int) -> list[Blunder]:
        return sorted([each for kind in self._worst[entrant].values() for each in kind], key=_by_cost)[:WORST]


def _by_cost(blunder: Blunder) -> float:
    return -blunder[1].cost
