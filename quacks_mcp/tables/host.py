"""Runs calls against the store: one transaction a move, committed before the answer."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Protocol

import anyio
from anyio.to_thread import run_sync

from quacks_engine import Record
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.store import Logged, Saved, Store
from quacks_mcp.tables.table import Table
from quacks_mcp.tables.thinking import Thinker
from quacks_mcp.tables.watch import Watch


@dataclass
class Change:
    """One call that changes a game."""

    request: str  # the tool and its arguments, equal for a retry
    step: int | None
    act: Callable[[Table, int], None]
    present: Callable[[Table, int], dict[str, Any]]  # the result, as plain data
    undo: int = 0  # how many calls of a table-mode game to take back first
    undone: list[Logged] = field(default_factory=list)  # those calls, newest first, by the time `act` runs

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
    """The backend of a server with saved games. With `workers`, slow work runs in other processes."""

    def __init__(self, store: Store, *, workers: bool = False) -> None:
        self.store = store
        self.thinker = Thinker(workers)
        self.watch = Watch(store)

    async def create(self, make: Callable[[], Table], owner: str | None) -> Table:
        def create() -> Table:
            table = make()
            self.store.create(table, owner)
            return table

        return await self.thinker.move(create)

    async def open(self, key: str) -> Saved:
        return await run_sync(self.store.open, key)

    async def wait_for_change(self, key: str, revision: int | None, seconds: float) -> Saved:
        """The key's game, once its revision is not the given one, the time is up, or the server stops."""
        saved = await self.open(key)
        if saved.revision != revision or seconds <= 0:
            return saved
        await self.watch.wait({saved.id: saved.revision}, seconds)
        return await self.open(key)

    async def read(self, key: str, wait_seconds: float = 0) -> tuple[Table, int]:
        deadline = anyio.current_time() + wait_seconds
        while True:
            saved = await self.open(key)
            left = deadline - anyio.current_time()
            if left <= 0 or self.watch.stopped or saved.table.over or saved.table.has_decision(saved.seat):
                return saved.table, saved.seat
            await self.watch.wait({saved.id: saved.revision}, left)

    async def record(self, key: str) -> Record:
        return await run_sync(lambda: self.store.record(self.store.open(key)))

    async def change(self, key: str, change: Change) -> Changed:
        def attempt(saved: Saved) -> Changed | None:
            step = saved.table.seats[saved.seat].step
            if change.step is not None and change.step != step:
                earlier = self.store.earlier_call(saved, change.step)
                return Changed(saved.table, change.replay(earlier, step), repeated=True)
            if change.undo:
                self.store.rewind(saved, change.undo)
                change.undone[:] = saved.undone
            result = change.apply(saved.table, saved.seat)
            done = self.store.commit(saved, Logged(saved.seat, step, change.request, result))
            return Changed(saved.table, result) if done else None

        return await self._until_committed(key, attempt)

    async def manage(self, key: str, request: str, act: Callable[[Table, int], bool]) -> Table:
        """A change that is not a move, and leaves every `step` alone. `act` says whether it changed anything."""

        def attempt(saved: Saved) -> Changed | None:
            if not act(saved.table, saved.seat):
                return Changed(saved.table, {}, repeated=True)
            done = self.store.commit(saved, Logged(saved.seat, None, request, {}))
            return Changed(saved.table, {}) if done else None

        return (await self._until_committed(key, attempt)).table

    async def delete(self, game: int) -> None:
        await run_sync(self.store.delete, game)
        self.watch.changed(game)

    async def _until_committed(self, key: str, attempt: Callable[[Saved], Changed | None]) -> Changed:
        """Think outside the transaction; if the game has moved on meanwhile, start again."""

        def keep_trying() -> tuple[int, Changed]:
            while True:
                saved = self.store.open(key)
                if changed := attempt(saved):
                    return saved.id, changed

        game, changed = await self.thinker.move(keep_trying)
        if not changed.repeated:
            self.watch.changed(game)
        return changed
