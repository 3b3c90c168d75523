"""Saved games. A game opens from its snapshot, and each accepted call adds a row."""

import logging
import sqlite3
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json

from quacks_engine import Record
from quacks_engine.text.refusals import echo
from quacks_mcp.tables import limits
from quacks_mcp.tables.errors import Refused, UnknownSeat
from quacks_mcp.tables.opening import saved_table
from quacks_mcp.tables.players import PUZZLE
from quacks_mcp.tables.storage.adoption import adopt_earlier_games
from quacks_mcp.tables.storage.database import Database
from quacks_mcp.tables.storage.history import record_of
from quacks_mcp.tables.storage.salvage import NO_HISTORY, UNREADABLE, refuse_if_newer
from quacks_mcp.tables.storage.writer import UNDOABLE, Update, checksum, free_name
from quacks_mcp.tables.table import Table

LOCAL = "local"  # the owner of games made over stdio

_log = logging.getLogger(__name__)
# As bytes, so that text which is no longer UTF-8 spoils only its own game.
_GAME = "name, id, revision, size, checksum, CAST(snapshot AS BLOB)"
_CALL = "seat, step, revision, checksum, request, result, before"


@dataclass
class Logged:
    """What is kept of an accepted call, so that a retry can be answered."""

    seat: int
    step: int | None  # the seat's step before the call; None if it was not a move
    request: str
    result: dict[str, Any]
    revision: int = 0


@dataclass
class Saved:
    """A table as it was read, with the seat whose key opened it."""

    table: Table
    seat: int
    id: int
    revision: int  # rises with every change to the game
    size: int
    snapshot: str
    undone: list[Logged] = field(default_factory=list)  # by `rewind`, newest first


def compact(data: object) -> str:
    return to_json(data).decode()


class Store:
    """Safe to share among threads, and among processes on one file."""

    def __init__(self, path: Path | None = None) -> None:
        self.database = Database(path, first=None if path else adopt_earlier_games)

    def close(self) -> None:
        self.database.close()

    def check(self) -> None:
        """Refuses if the file cannot be read."""
        with self.database.read() as db:
            self.database.check_in_place()
            db.execute("SELECT max(id) FROM games").fetchone()

    def create(self, table: Table, owner: str | None) -> None:
        """Save a new table, renaming it if its name is taken."""
        snapshot, steps = compact(table.to_data()), table.new_steps()
        with self.database.read() as db:
            stored = db.execute("SELECT count(*) FROM games WHERE owner IS ?", (owner,)).fetchone()[0]
        if stored >= limits.MOST_GAMES:
            raise Refused(
                f"You have {limits.MOST_GAMES:,} saved games, the limit. Delete one with manage_game."
            )
        with self.database.write() as db:
            _check_open_games(db, owner)
            table.name = free_name(db, table.name)
            game = db.execute(
                "INSERT INTO games (name, owner, created, over, revision, size, checksum, snapshot)"
                " VALUES (?, ?, ?, 0, 0, ?, ?, ?)",
                (table.name, owner, time.time(), _size(steps), checksum(snapshot), snapshot),
            ).lastrowid
            db.executemany(
                "INSERT INTO seats VALUES (?, ?, ?)", [(table.seats[n].key, game, n) for n in table.people()]
            )
            db.execute(
                "INSERT INTO calls (game, revision, seat, request, entries, result) VALUES (?, 0, 0, '', ?, '{}')",
                (game, compact(steps)),
            )
        _log.info("Game %s begun by %s", table.name, owner or "an anonymous caller")

    def open(self, key: str) -> Saved:
        return _read(*self._find(key, f"seat, {_GAME}"))

    def locate(self, key: str) -> tuple[int, str, int]:
        """The id and name of a key's game, and the key's seat, even if the game is damaged."""
        game, name, seat = self._find(key, "id, name, seat")
        return game, name, seat

    def owner_of(self, key: str) -> str | None:
        owner: str | None = self._find(key, "owner")[0]
        return owner

    def _find(self, key: str, columns: str) -> Any:
        if not key.isascii():
            raise UnknownSeat
        with self.database.read() as db:
            row = db.execute(
                f"SELECT {columns} FROM seats JOIN games ON id = game WHERE key = ?", (key,)
            ).fetchone()
        if row is None:
            raise UnknownSeat
        return row

    def open_by_name(self, name: str) -> Saved:
        """For whoever can read the file itself."""
        with self.database.read() as db:
            found = db.execute(
                f"SELECT 0, {_GAME} FROM games WHERE name = ?", (ascii(name)[1:-1],)
            ).fetchone()
            if found is None:
                newest = [row[0] for row in db.execute("SELECT name FROM games ORDER BY id DESC LIMIT 5")]
                raise Refused(
                    f"No game is called {echo(name)}. The newest are: {', '.join(newest) or 'none'}."
                )
        return _read(*found)

    def revisions(self, games: Collection[int]) -> dict[int, int]:
        """By id. Deleted games are left out."""
        with self.database.read() as db:
            # As one value, because each row fetched would have to wait for the interpreter's lock.
            found = db.execute(
                "SELECT json_group_array(json_array(id, revision)) FROM games"
                " WHERE id IN (SELECT value FROM json_each(?))",
                (compact(list(games)),),
            ).fetchone()[0]
        return dict(from_json(found))

    def rewind(self, saved: Saved, count: int) -> None:
        """Put the table back to before its last `count` calls. A commit makes that last."""
        if saved.table.settings.mode != "table":
            raise Refused(
                "Only a game in table mode can be undone. Here the server draws, and every move stands."
            )
        with self.database.read() as db:
            rows = db.execute(
                f"SELECT {_CALL} FROM calls WHERE {UNDOABLE}"
                " AND revision <= ? ORDER BY revision DESC LIMIT ?",
                (saved.id, saved.revision, count),
            ).fetchall()
        if len(rows) < count:
            raise Refused(
                f"Only {len(rows)} of this game's calls can be undone, not {count}."
                if rows
                else "This game has 0 calls that can be undone."
            )
        now = saved.table
        with _reading(f"history of {now.name}"):
            saved.undone = [_logged(*row) for row in rows]
            saved.table = saved_table(now.name, from_json(rows[-1][-1]))
        saved.table.abandoned = now.abandoned
        for seat, current in zip(saved.table.seats, now.seats, strict=True):
            seat.step, seat.player = current.step, current.player
        saved.snapshot = rows[-1][-1]

    def prepare(self, saved: Saved, call: Logged) -> Update:
        """What `Writer` must commit to save a changed table, with the call that changed it."""
        table, steps = saved.table, saved.table.new_steps()
        size, is_move = saved.size + _size(steps), call.step is not None
        if is_move and (saved.revision >= limits.MOST_CALLS or size > limits.LARGEST_STEPS):
            raise Refused(
                f"This game has reached the limit of {limits.MOST_CALLS:,} calls or {limits.LARGEST_STEPS:,} bytes "
                "of record. It can still be read, and ended with manage_game."
            )
        undoable = is_move and table.settings.mode == "table" and (bool(steps) or not saved.undone)
        return Update(
            game=saved.id,
            revision=saved.revision + 1,
            snapshot=compact(table.to_data()),
            size=size,
            over=table.over,
            undo_from=saved.undone[-1].revision if saved.undone else None,
            seat=call.seat,
            step=call.step,
            request=call.request,
            entries=compact(steps),
            result=compact(call.result),
            before=saved.snapshot if undoable else None,
        )

    def delete(self, game: int) -> None:
        with self.database.write() as db:
            db.execute("DELETE FROM games WHERE id = ?", (game,))

    def earlier_call(self, saved: Saved, step: int) -> Logged | None:
        """An undone call is not repeated: its result no longer holds. After a warning, a step has a later call."""
        with self.database.read() as db:
            row = db.execute(
                f"SELECT {_CALL} FROM calls WHERE game = ? AND seat = ? AND step = ? AND NOT undone"
                " ORDER BY revision DESC",
                (saved.id, saved.seat, step),
            ).fetchone()
        with _reading(f"history of {saved.table.name}"):
            return _logged(*row) if row else None

    def record(self, saved: Saved) -> Record:
        with self.database.read() as db:
            rows = db.execute(
                "SELECT CAST(entries AS BLOB) FROM calls WHERE game = ? AND revision <= ? AND NOT undone"
                " ORDER BY revision",
                (saved.id, saved.revision),
            ).fetchall()
            (opening,) = db.execute(
                "SELECT (SELECT CAST(before AS BLOB) FROM calls WHERE game = ? AND before IS NOT NULL"
                " ORDER BY revision)",
                (saved.id,),
            ).fetchone()
        if rows and rows[0][0] == NO_HISTORY.encode():
            raise Refused(
                f"{saved.table.name} was rescued without its history, so it cannot be replayed or reviewed. "
                "Only a backup from before the damage has its record."
            )
        with _reading(f"record of {saved.table.name}"):
            return record_of(saved.table, [row[0] for row in rows], opening)

    def games_of(self, owner: str, limit: int, skip: int = 0) -> list[Table | str]:
        """Newest first, without puzzles. A game that cannot be opened is given by its name."""
        with self.database.read() as db:
            names = db.execute(
                "SELECT name FROM games WHERE owner = ? AND NOT EXISTS"
                " (SELECT 1 FROM reviews WHERE game = id AND player = ?) ORDER BY id DESC LIMIT ? OFFSET ?",
                (owner, PUZZLE, limit, skip),
            ).fetchall()
        games: list[Table | str] = []
        for (name,) in names:  # one at a time, since a damaged page fails its whole query
            try:
                games.append(self.open_by_name(name).table)
            except Refused:
                games.append(name)
        return games


def _size(steps: list[str]) -> int:
    """At least the bytes that these steps take in a record's file."""
    return len(to_json(steps)) + len(steps)


def _check_open_games(db: sqlite3.Connection, owner: str | None) -> None:
    since = time.time() - limits.OPEN_DAYS * 24 * 3600
    count = db.execute(
        "SELECT count(*) FROM games WHERE owner IS ? AND NOT over AND created > ?", (owner, since)
    ).fetchone()[0]
    if count >= limits.MOST_OPEN_GAMES:
        raise Refused(
            f"You have {limits.MOST_OPEN_GAMES:,} unfinished games from the last {limits.OPEN_DAYS} days, the limit. "
            "Finish one, or abandon it with manage_game."
        )


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except UNREADABLE as error:
        refuse_if_newer(error)
        _log.error("The saved %s is damaged: %s", name, type(error).__name__)
        raise Refused(
            f"The saved {name} is damaged, and cannot be opened. Other games are not affected. "
            "Restore a backup to get it back. quacks-mcp doctor checks them all."
        ) from error


def _verify(expected: int, *texts: str | None) -> None:
    if checksum(*texts) != expected:
        raise ValueError("the checksum differs")


def _logged(
    seat: int, step: int, revision: int, check: int, request: str, result: str, before: str | None
) -> Logged:
    _verify(check, request, result, before)
    return Logged(seat, step, request, from_json(result), revision)


def _read(seat: int, name: str, id_: int, revision: int, size: int, check: int, snapshot: bytes) -> Saved:
    with _reading(f"game {name}"):
        text = snapshot.decode()
        table = saved_table(name, from_json(text))  # first, so that a newer format is reported as such
        _verify(check, text)
    return Saved(table, seat, id_, revision, size, text)
