"""Runs calls against the store: one transaction a move, committed before the answer."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import anyio
from anyio.to_thread import run_sync

from quacks_engine import Record
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.store import Logged, Store
from quacks_mcp.tables.table import Table

_POLL_SECONDS = 0.05


@dataclass
class Change:
    """One call that changes a game."""

    request: str  # the tool and its arguments, equal for a retry
    step: int | None
    act: Callable[[Table, int], None]
    present: Callable[[Table, int], dict[str, Any]]  # the result, as plain data

    def apply(self, table: Table, seat: int) -> dict[str, Any]:
        table.begin_move(seat)
        self.act(table, seat)
        table.end_move()
        return self.present(table, seat)

    def replay(self, earlier: Logged | None, step_now: int) -> dict[str, Any]:
        """The answer to a call whose `step` is not the seat's current one."""
        if earlier is None or earlier.request != self.request:
            raise Refused(
                f"step {self.step} is not current: this seat is at step {step_now}. Nothing was done."
            )
        return earlier.result


@dataclass
class Changed:
    table: Table
    result: dict[str, Any]
    repeated: bool = False


class Backend(Protocol):
    """What the tools for playing need. A tournament's referee supplies its own."""

    async def read(self, key: str, wait_seconds: float = 0) -> tuple[Table, int]:
        """The table and the key's seat, once it has a decision, the game is over, or the time is up."""

    async def record(self, key: str) -> Record: ...

    async def change(self, key: str, change: Change) -> Changed: ...


class Host:
    """The backend of a server with saved games."""

    def __init__(self, store: Store) -> None:
        self.store = store

    async def create(self, make: Callable[[], Table], owner: str | None) -> Table:
        def create() -> Table:
            table = make()
            self.store.create(table, owner)
            return table

        return await run_sync(create)

    async def read(self, key: str, wait_seconds: float = 0) -> tuple[Table, int]:
        deadline = anyio.current_time() + wait_seconds
        while True:
            saved = await run_sync(self.store.open, key)
            if saved.table.over or saved.table.has_decision(saved.seat) or anyio.current_time() >= deadline:
                return saved.table, saved.seat
            await anyio.sleep(_POLL_SECONDS)

    async def record(self, key: str) -> Record:
        return await run_sync(lambda: self.store.record(self.store.open(key)))

    async def change(self, key: str, change: Change) -> Changed:
        return await run_sync(self._change, key, change)

    def _change(self, key: str, change: Change) -> Changed:
        """Think outside the transaction; if the game has moved on meanwhile, start again."""
        while True:
            saved = self.store.open(key)
            step = saved.table.seats[saved.seat].step
            if change.step is not None and change.step != step:
                earlier = self.store.earlier_call(saved, change.step)
                return Changed(saved.table, change.replay(earlier, step), repeated=True)
            result = change.apply(saved.table, saved.seat)
            if self.store.commit(saved, Logged(saved.seat, step, change.request, result)):
                return Changed(saved.table, result)
