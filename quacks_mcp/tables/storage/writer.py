"""Writing moves to the disk. Those that arrive during one commit share the next."""

import sqlite3
from dataclasses import dataclass
from zlib import crc32

import anyio
from anyio.to_thread import run_sync

from quacks_mcp.tables.names import game_name
from quacks_mcp.tables.storage.database import LOCKED, Database, Unusable

UNDOABLE = "game = ? AND before IS NOT NULL AND NOT undone"


def checksum(*texts: str | None) -> int:
    return crc32("".join([text or "" for text in texts]).encode())


def free_name(db: sqlite3.Connection, name: str) -> str:
    """This name, or another if a game has it."""
    attempt = 0
    while db.execute("SELECT 1 FROM games WHERE name = ?", (name,)).fetchone():
        name = game_name(attempt := attempt + 1)
    return name


@dataclass
class Update:
    """A game's next revision, as the columns that hold it."""

    game: int
    revision: int
    snapshot: str
    size: int
    over: bool
    undo_from: int | None  # the revision of the oldest call that this one takes back
    seat: int
    step: int | None
    request: str
    entries: str
    result: str
    before: str | None

    def write(self, db: sqlite3.Connection) -> bool:
        """False, with nothing written, if someone else got there first."""
        if not db.execute(
            "UPDATE games SET snapshot = :snapshot, checksum = :checksum, size = :size, revision = :revision"
            " WHERE id = :game AND revision = :revision - 1",
            vars(self) | {"checksum": checksum(self.snapshot)},
        ).rowcount:
            return False
        if self.over or self.undo_from:  # apart, so that an ordinary move writes to no index of games
            db.execute("UPDATE games SET over = ? WHERE id = ?", (self.over, self.game))
        if self.undo_from:
            db.execute(
                f"UPDATE calls SET undone = 1 WHERE {UNDOABLE} AND revision >= ?", (self.game, self.undo_from)
            )
        db.execute(
            "INSERT INTO calls (game, revision, seat, step, checksum, request, entries, result, before)"
            " VALUES (:game, :revision, :seat, :step, :checksum, :request, :entries, :result, :before)",
            vars(self) | {"checksum": checksum(self.request, self.result, self.before)},
        )
        return True


@dataclass
class _Job:
    update: Update
    done: anyio.Event
    outcome: bool | Exception | None = None


class Writer:
    """The first job in the queue writes all the others with its own, and then wakes the next first."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._queue: list[_Job] = []

    async def commit(self, update: Update) -> bool:
        """`Update.write`, on the disk by the time that this returns."""
        job = _Job(update, anyio.Event())
        self._queue.append(job)
        with anyio.CancelScope(shield=True):  # others may be counting on this job to write theirs
            if len(self._queue) > 1:
                await job.done.wait()
            if job.outcome is None:
                await self._lead()
        if isinstance(job.outcome, Exception):
            raise job.outcome
        return bool(job.outcome)

    async def _lead(self) -> None:
        batch = self._queue.copy()
        try:
            outcomes = await run_sync(self._write, [job.update for job in batch])
        except Exception as error:
            outcomes = [error] * len(batch)
        del self._queue[: len(batch)]
        for job, outcome in zip(batch, outcomes, strict=True):
            job.outcome = outcome
            job.done.set()
        if self._queue:
            self._queue[0].done.set()

    def _write(self, updates: list[Update]) -> list[bool | Exception]:
        try:
            with self._database.write() as db:
                return [update.write(db) for update in updates]
        except Unusable as fault:
            if len(updates) == 1 or fault.cause == LOCKED:
                return [fault] * len(updates)
        # One at a time, so that a damaged game fails alone.
        return [self._write([update])[0] for update in updates]
