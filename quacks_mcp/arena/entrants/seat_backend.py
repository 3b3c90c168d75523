"""What stands behind a seat's tools: the referee's game, or an exam's positions."""

from __future__ import annotations

import secrets
from copy import deepcopy
from typing import Final, cast

from anyio.to_thread import run_sync

from quacks_engine import Move, Record, Refusal
from quacks_mcp.arena.entrants.relay import Relay
from quacks_mcp.arena.errors import Foul
from quacks_mcp.server.results.state import build_state
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.host import Change, Changed
from quacks_mcp.tables.names import seat_key
from quacks_mcp.tables.seats import PERSON, Seat
from quacks_mcp.tables.storage.store import Logged
from quacks_mcp.tables.table import Aids, Settings, Table

NEW_POSITION: Final = (
    "An exam position, which has nothing to do with any before it. Only your first move counts."
)


class _RelayedTable(Table):
    relay: Relay

    def play(self, seat: int, move: Move) -> None:
        if self.abandoned:
            raise Refused("The game has been called off.")
        self.game.copy(history=False).play(seat, move)  # refuses, with the reason
        self.relay.answer(move)
        self.abandoned = self.relay.ended and not self.game.over


class SeatBackend:
    """Knows one key. The other seats have none."""

    def __init__(self, relay: Relay, aids: str) -> None:
        self.key = seat_key()
        self._relay = relay
        self._settings = Settings(aids=cast(Aids, aids))
        self._seats = [Seat("rival") for _ in relay.game.players]
        self._seats[relay.seat] = Seat(PERSON, self.key)
        self._calls: dict[int, Logged] = {}

    def table(self) -> Table:
        table = _RelayedTable("tournament", self._relay.game, None, self._seats, self._settings)
        table.relay, table.abandoned = self._relay, self._relay.ended and not self._relay.game.over
        return table

    def catch_up(self, answer: Move | Foul | None = None) -> None:
        """Wait for the seat's decision, after giving any `answer` to the open one."""
        relay, before = self._relay, self._relay.turn
        if answer is None:
            relay.catch_up()
        else:
            relay.answer(answer)
        if relay.turn != before:
            self._begin_turn(self._seats[relay.seat].step + bool(relay.missed))
            self._forget_events()

    async def read(self, key: str, wait_seconds: float = 0) -> tuple[Table, int]:
        self._check(key)
        return self.table(), self._relay.seat

    async def record(self, key: str) -> Record:
        self._check(key)
        return Record.of(self._relay.game)

    async def change(self, key: str, change: Change) -> Changed:
        self._check(key)
        table, seat = self.table(), self._relay.seat
        before = deepcopy(self._seats[seat])
        if change.step is not None and change.step != before.step:
            return Changed(table, change.replay(self._calls.get(change.step), before.step), repeated=True)
        try:
            result = await run_sync(change.apply, table, seat)
        except (Refused, Refusal):
            self._seats[seat] = before
            raise
        self._forget_events()
        self._calls[before.step] = Logged(seat, before.step, change.request, result)
        return Changed(table, result)

    def _begin_turn(self, step: int) -> None:
        seat = self._seats[self._relay.seat]
        seat.order, seat.news, seat.step = None, [], step
        self.table().end_move()

    def _check(self, key: str) -> None:
        if not secrets.compare_digest(key.encode(errors="replace"), self.key.encode()):
            raise Refused("That is not your seat key. Pass the one that you were given, exactly.")

    def _forget_events(self) -> None:
        # A table takes every event of its game for news.
        assert self._relay.game.events is not None
        self._relay.game.events.clear()


class _Answered(Exception):
    """Ends a call at its first move, whatever standing order or further answers it holds."""

    def __init__(self, move: Move) -> None:
        self.move = move


class _ExamTable(Table):
    def play(self, seat: int, move: Move) -> None:
        if self.abandoned:
            raise Refused("The exam is over.")
        self.game.copy(history=False).play(seat, move)  # refuses, with the reason
        raise _Answered(move)


class ExamBackend(SeatBackend):
    """A move is not played out. Its result is the next position, with all that it takes to answer that."""

    def table(self) -> Table:
        table = _ExamTable("exam", self._relay.game, None, self._seats, self._settings)
        table.abandoned = self._relay.ended
        return table

    async def record(self, key: str) -> Record:
        raise Refused("An exam position has no past.")

    async def change(self, key: str, change: Change) -> Changed:
        seat = self._relay.seat
        step = self._seats[seat].step
        try:
            return await super().change(key, change)
        except _Answered as answered:
            await run_sync(self.catch_up, answered.move)
        table = self.table()
        self._calls[step] = Logged(seat, step, change.request, state := build_state(table, seat, cold=True))
        return Changed(table, state)

    def _begin_turn(self, step: int) -> None:
        relay, table = self._relay, self.table()
        self._seats[relay.seat] = Seat(
            *(PERSON, self.key, step),
            news=["These positions are done."] if relay.ended else [NEW_POSITION],
            moved_at=(relay.game.round, table.view(relay.seat).phase),
            round_told=table.rounds_scored,
        )
