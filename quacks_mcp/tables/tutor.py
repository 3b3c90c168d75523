"""A table that holds a costly move back, with a warning, until it is made again."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import replace

from quacks_engine import DRAW, STOP, Move, parse_move, save
from quacks_mcp.tables.seats import Warned
from quacks_mcp.tables.table import Table
from quacks_mcp.tables.thinking import think_in_move
from quacks_strategy.review.verdicts import second_thoughts


class TutoredTable(Table):
    _excused: tuple[int, list[str]] | None = None  # a seat, and the moves that it was last warned of
    _has_moved = False

    def take_call(self, seat: int, request: str, act: Callable[[Table, int], None]) -> None:
        """A call that only earns a warning leaves the seat as it was, its `step` too."""
        place = self.seats[seat]
        before, warned = deepcopy(place), place.warning
        is_repeated = warned is not None and request == place.last_call
        self.begin_move(seat)
        place.warning, place.last_call = None, request
        self._excused, self._has_moved = (seat, warned.moves) if warned else None, False
        if warned and is_repeated and warned.paused:  # what the call did first is not done again
            place.order = None if warned.move == str(STOP) else warned.order
            self._decide(seat, parse_move(warned.move))
        else:
            act(self, seat)
        if warned and is_repeated and warned.in_run and place.order:
            place.order.confirmed = True
        self.end_move()
        if (warning := self.seats[seat].warning) and not self._has_moved:
            self.seats[seat] = replace(before, last_call=request, warning=replace(warning, paused=False))

    def _decide(self, seat: int, move: Move) -> None:
        self._excused, self._has_moved = None, True
        super()._decide(seat, move)

    def _allows(self, seat: int, moves: list[Move], in_run: bool = False) -> bool:
        place, view, written = self.seats[seat], self.view(seat), [str(move) for move in moves]
        if place.warning:
            return False
        is_meant = self._excused == (seat, written) or (in_run and place.order and place.order.confirmed)
        is_safe = moves == [DRAW] and not view.doom_chance
        if is_meant or is_safe or moves[0] not in view.legal_moves():  # the game refuses what is illegal
            return True
        if found := think_in_move(second_thoughts, save(view.game()), seat, written):
            order = place.order if in_run else None
            place.warning = Warned(moves=written, in_run=in_run, paused=in_run, order=order, **found)
        return not found
