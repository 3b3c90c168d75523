"""Runs calls against the store. A move is committed whole, before its answer."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Protocol
from weakref import WeakValueDictionary

import anyio
from anyio.to_thread import run_sync

from quacks_engine import Record, Refusal
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.reviewer import Reviewer
from quacks_mcp.tables.storage.recent import Recent
from quacks_mcp.tables.storage.store import Logged, Saved, Store
from quacks_mcp.tables.storage.watch import Watch
from quacks_mcp.tables.storage.writer import Update, Writer
from quacks_mcp.tables.table import Table
from quacks_mcp.tables.thinking import Thinker

_log = logging.getLogger(__name__)
_Attempt = tuple[Saved, dict[str, Any], Update | None]  # with its result, and what is to be written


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
        table.take_call(seat, self.request, self.act)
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
    table: Table  # as the call left it, until the next call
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

    def __init__(
        self, store: Store, *, workers: bool = False, clock: Callable[[], float] = time.time
    ) -> None:
        self.store = store
        self.clock = clock
        self.thinker = Thinker(workers)
        self.reviewer = Reviewer(store, self.thinker)
        self.watch = Watch(store)
        self._writer = Writer(store.database)
        self._recent = Recent()
        self._turns: WeakValueDictionary[str, anyio.Lock] = WeakValueDictionary()

    async def create(self, make: Callable[[], Table], owner: str | None) -> Table:
        table = await self.thinker.move(make)
        await run_sync(self.store.create, table, owner)
        return table

    async def open(self, key: str) -> Saved:
        await self._connect()
        return self.store.open(key)

    async def read(self, key: str, wait_seconds: float = 0) -> tuple[Table, int]:
        deadline = anyio.current_time() + wait_seconds
        while True:
            saved = await self.open(key)
            left = deadline - anyio.current_time()
            if left <= 0 or self.watch.stopped or saved.table.over or saved.table.has_decision(saved.seat):
                return saved.table, saved.seat
            await self.watch.wait({saved.id: saved.revision}, left)

    async def record(self, key: str) -> Record:
        return self.store.record(await self.open(key))

    async def change(self, key: str, change: Change) -> Changed:
        def apply(saved: Saved) -> _Attempt:
            step = saved.table.seats[saved.seat].step
            if change.undo:
                self.store.rewind(saved, change.undo)
                change.undone[:] = saved.undone
            result = change.apply(saved.table, saved.seat)
            return saved, result, self.store.prepare(saved, Logged(saved.seat, step, change.request, result))

        def attempt() -> _Attempt:
            # A remembered game may be out of date. The commit finds that out; any other answer needs the file.
            saved = self._recent.take(key)
            if saved and change.step in (None, saved.table.seats[saved.seat].step):
                with suppress(Refused, Refusal):
                    return apply(saved)
            saved = self.store.open(key)
            step = saved.table.seats[saved.seat].step
            if change.step is None or change.step == step:
                return apply(saved)
            return saved, change.replay(self.store.earlier_call(saved, change.step), step), None

        saved, result, update = await self._until_committed(key, attempt, remember=True)
        return Changed(saved.table, result, repeated=update is None)

    async def manage(self, key: str, request: str, act: Callable[[Table, int], bool]) -> Table:
        """A change that is not a move, and leaves every `step` alone. `act` says whether it changed anything."""

        def attempt() -> _Attempt:
            saved = self.store.open(key)
            if not act(saved.table, saved.seat):
                return saved, {}, None
            return saved, {}, self.store.prepare(saved, Logged(saved.seat, None, request, {}))

        saved, _, _ = await self._until_committed(key, attempt)
        return saved.table

    async def delete(self, game: int) -> None:
        await run_sync(self.store.delete, game)
        self.watch.changed(game)

    async def _connect(self) -> None:
        """Opening the file may have to wait for a lock. Reading it afterwards never does, and needs no thread."""
        if not self.store.database.is_open:
            await run_sync(self.store.check)

    async def _until_committed(
        self, key: str, attempt: Callable[[], _Attempt], remember: bool = False
    ) -> _Attempt:
        """Think outside the transaction; if the game has moved on meanwhile, start again."""
        # A seat's parallel calls go in the order of their arrival, and do not make each other start again.
        async with self._turns.setdefault(key, anyio.Lock(fast_acquire=True)):
            await self._connect()
            while True:
                saved, _, update = outcome = await self.thinker.move(attempt)
                if update is None:
                    return outcome
                if await self._writer.commit(update):
                    break
            self.watch.changed(saved.id)
            if update.over:
                _log.info("Game %s %s", saved.table.name, "abandoned" if saved.table.abandoned else "over")
            elif remember:
                self._recent.keep(key, saved, update)
            return outcome
