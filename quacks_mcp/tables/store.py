"""Saved games. A game opens from its snapshot, and each accepted call adds a row."""

import json
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from quacks_engine import Record
from quacks_engine.refusals import echo
from quacks_mcp.tables.database import connect, database_path, transaction
from quacks_mcp.tables.errors import Refused, UnknownSeat
from quacks_mcp.tables.names import game_name
from quacks_mcp.tables.opening import saved_table
from quacks_mcp.tables.table import Table

LOCAL = "local"  # the owner of games made over stdio


@dataclass
class Saved:
    """A table as it was read, with the seat whose key opened it."""

    table: Table
    seat: int
    id: int
    revision: int
    snapshot: str


@dataclass
class Logged:
    """What is kept of an accepted call, so that a retry can be answered."""

    seat: int
    step: int | None  # the seat's step before the call
    request: str
    result: dict[str, Any]


def compact(data: object) -> str:
    return json.dumps(data, separators=(",", ":"))


class Store:
    """Safe to share among threads, and among processes on one file."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._idle: list[sqlite3.Connection] = []
        self._opening = threading.Lock()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        path = self._path = self._path or database_path()
        try:
            try:
                connection = self._idle.pop()
            except IndexError:
                with self._opening:
                    connection = connect(path)
            try:
                yield connection
            finally:
                self._idle.append(connection)
        except (sqlite3.Error, OSError) as error:
            raise Refused(
                f"The saved games in {path} cannot be used: {error}. Nothing was changed."
            ) from error

    def create(self, table: Table, owner: str | None) -> None:
        """Save a new table, renaming it if its name is taken."""
        with self.connection() as db, transaction(db):
            attempt = 0
            while db.execute("SELECT 1 FROM games WHERE name = ?", (table.name,)).fetchone():
                attempt += 1
                table.name = game_name(attempt)
            game = db.execute(
                "INSERT INTO games (name, owner, created, over, revision, snapshot) VALUES (?, ?, ?, 0, 0, ?)",
                (table.name, owner, time.time(), compact(table.to_data())),
            ).lastrowid
            db.executemany(
                "INSERT INTO seats VALUES (?, ?, ?)", [(table.seats[n].key, game, n) for n in table.people()]
            )
            db.execute(
                "INSERT INTO calls (game, revision, seat, request, entries, result) VALUES (?, 0, 0, '', ?, '{}')",
                (game, compact(table.new_steps())),
            )

    def open(self, key: str) -> Saved:
        with self.connection() as db:
            row = db.execute(
                "SELECT name, seat, id, revision, snapshot FROM seats JOIN games ON id = game WHERE key = ?",
                (key,),
            ).fetchone()
        if row is None:
            raise UnknownSeat
        return _read(*row)

    def open_by_name(self, name: str) -> Saved:
        """For whoever can read the file itself."""
        with self.connection() as db:
            row = db.execute(
                "SELECT name, 0, id, revision, snapshot FROM games WHERE name = ?", (name,)
            ).fetchone()
            if row is None:
                newest = [row[0] for row in db.execute("SELECT name FROM games ORDER BY id DESC LIMIT 5")]
                raise Refused(
                    f"No game is called {echo(name)}. The newest are: {', '.join(newest) or 'none'}."
                )
        return _read(*row)

    def commit(self, saved: Saved, call: Logged) -> bool:
        """Save a changed table with the call that changed it. False if someone else got there first."""
        table = saved.table
        snapshot, steps, result = compact(table.to_data()), compact(table.new_steps()), compact(call.result)
        with self.connection() as db, transaction(db):
            changed = db.execute(
                "UPDATE games SET snapshot = ?, over = ?, revision = revision + 1 WHERE id = ? AND revision = ?",
                (snapshot, table.over, saved.id, saved.revision),
            ).rowcount
            if changed:
                db.execute(
                    "INSERT INTO calls (game, revision, seat, step, request, entries, result)"
                    " VALUES (?, ?, ?, ?, ?, ?, ?)",
                    (saved.id, saved.revision + 1, call.seat, call.step, call.request, steps, result),
                )
        return bool(changed)

    def earlier_call(self, saved: Saved, step: int) -> Logged | None:
        with self.connection() as db:
            row = db.execute(
                "SELECT request, result FROM calls WHERE game = ? AND seat = ? AND step = ?",
                (saved.id, saved.seat, step),
            ).fetchone()
        return Logged(saved.seat, step, row[0], json.loads(row[1])) if row else None

    def record(self, saved: Saved) -> Record:
        with self.connection() as db:
            rows = db.execute(
                "SELECT entries FROM calls WHERE game = ? AND revision <= ? AND NOT undone ORDER BY revision",
                (saved.id, saved.revision),
            ).fetchall()
        steps = [step for row in rows for step in json.loads(row[0])]
        return Record.of(saved.table.game, saved.table.public_seed, steps)

    def games_of(self, owner: str, limit: int, skip: int = 0) -> list[Table | str]:
        """Newest first. A game that cannot be opened is given by its name."""
        with self.connection() as db:
            rows = db.execute(
                "SELECT name, 0, id, revision, snapshot FROM games WHERE owner = ? ORDER BY id DESC LIMIT ? OFFSET ?",
                (owner, limit, skip),
            ).fetchall()
        games: list[Table | str] = []
        for row in rows:
            try:
                games.append(_read(*row).table)
            except Refused:
                games.append(row[0])
        return games


def _read(name: str, seat: int, id_: int, revision: int, snapshot: str) -> Saved:
    try:
        return Saved(saved_table(name, json.loads(snapshot)), seat, id_, revision, snapshot)
    except (ValueError, LookupError, TypeError) as error:
        raise Refused(f"The game {name} cannot be opened ({error}). Other games are not affected.") from error
