"""Reading a database that may be damaged, game by game: to check it, or to copy what still opens."""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic_core import from_json

from quacks_engine.text.refusals import Reason, Refusal
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.opening import saved_table
from quacks_mcp.tables.storage.database import PAGE, check_version, connect
from quacks_mcp.tables.storage.history import record_of
from quacks_mcp.tables.storage.leaves import CALL, GAME, readable
from quacks_mcp.tables.storage.places import GAMES, log_of
from quacks_mcp.tables.storage.writer import checksum, free_name
from quacks_mcp.tables.table import Table

UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, RecursionError)
NO_HISTORY = "null"  # the steps of a game that was rescued without them
_REVIEW = "seat, revision, player, checksum, review"
_HIGHEST_ID = 10**7  # a higher one is itself damage
_UNLISTED = "part of the list of games is lost, so some may be missing"
_NAMED = 10  # games in one message


@dataclass
class Found:
    """A game that opens, as its rows."""

    id: int
    table: Table
    revision: int
    row: tuple[Any, ...]
    calls: list[tuple[Any, ...]] | None  # None if its history is damaged
    reviews: list[tuple[Any, ...]]

    @property
    def keys(self) -> dict[str, int]:
        return {seat.key: number for number, seat in enumerate(self.table.seats) if seat.key}


@dataclass
class Survey:
    """The state of one database's games."""

    whole: int = 0
    without_history: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # of the file as such

    @property
    def opening(self) -> int:
        return self.whole + len(self.without_history)

    def damage(self) -> str:
        """In words, or nothing if there is none."""
        games = {
            "cannot be opened": self.lost,
            "can be played, but not replayed or undone": self.without_history,
        }
        return "; ".join(
            [*self.faults, *[f"{_some(names)} {state}" for state, names in games.items() if names]]
        )


def survey(db: sqlite3.Connection) -> Survey:
    """Check the file's structure, open every game and replay its record."""
    state = Survey()
    db.execute("BEGIN")  # one moment's view, whatever servers write meanwhile
    try:
        if readable(db, "PRAGMA integrity_check(1)") != [("ok",)]:
            state.faults.append("some of the file's pages are broken")
        for game in games_in(db, state):
            stored = dict(readable(db, "SELECT key, seat FROM seats WHERE game = ?", game.id))
            if stored != game.keys and not state.faults:
                state.faults.append(f"the keys of {game.table.name} are wrong")
    finally:
        db.rollback()
    return state


def games_in(
    db: sqlite3.Connection, state: Survey, gather: Callable[[], None] | None = None
) -> Iterator[Found]:
    """Those that open, oldest first, noting them all in `state`. One by one, since a broken page fails a query.

    With `gather`, what is damaged is also looked for among the loose rows.
    """
    names = dict(readable(db, "SELECT id, name FROM games INDEXED BY games_by_owner"))
    last = [*readable(db, "SELECT max(id) FROM games"), *readable(db, "SELECT seq FROM sqlite_sequence")]
    ids = [id_ for id_, *_ in (*last, *names.items()) if isinstance(id_, int) and id_ < _HIGHEST_ID]
    keyed = {game for (game,) in readable(db, "SELECT game FROM seats")}
    for id_ in range(1, max(ids, default=0) + 1):
        rows = readable(db, f"SELECT {GAME} FROM games WHERE id = ?", id_)
        game = _opened(db, id_, rows[0]) if rows else None
        known = bool(rows) or id_ in names or id_ in keyed
        if not known and readable(db, "SELECT count(*) FROM games WHERE id = ?", id_):
            continue  # it was deleted
        if gather and (game is None or game.calls is None):
            gather()
            game = _from_loose_rows(db, id_, rows) or game
        if game is None:
            if known:
                state.lost.append(str(names.get(id_, f"game number {id_}")))
            elif _UNLISTED not in state.faults:
                state.faults.append(_UNLISTED)
            continue
        if game.calls is None:
            state.without_history.append(game.table.name)
        else:
            state.whole += 1
        yield game


def insert(db: sqlite3.Connection, game: Found) -> None:
    """Add it to another database, within a transaction. It is renamed if its name is taken there."""
    name = free_name(db, game.table.name)
    id_ = db.execute(f"INSERT INTO games ({GAME}) VALUES (?{', ?' * 7})", (name, *game.row[1:])).lastrowid
    db.executemany("INSERT INTO seats VALUES (?, ?, ?)", [(key, id_, n) for key, n in game.keys.items()])
    calls = game.calls or [(0, 0, None, 0, 0, "", NO_HISTORY, "{}", None)]
    db.executemany(
        f"INSERT INTO calls (game, {CALL}) VALUES (?{', ?' * 9})", [(id_, *call) for call in calls]
    )
    db.executemany(
        f"INSERT OR IGNORE INTO reviews (game, {_REVIEW}) VALUES (?{', ?' * 5})",
        [(id_, *row) for row in game.reviews],
    )


@contextmanager
def scratch_copy(path: Path) -> Iterator[sqlite3.Connection]:
    """The database with its log, patched up until SQLite will read it. The original is not touched."""
    with tempfile.TemporaryDirectory(prefix="quacks-") as folder:
        copy = Path(folder, GAMES)
        copy.touch()
        for source, target in ((path, copy), (log_of(path), log_of(copy))):
            with suppress(FileNotFoundError):
                shutil.copyfile(source, target)
        _patch_up(copy)
        with closing(sqlite3.connect(copy, isolation_level=None)) as db:
            db.text_factory = lambda raw: raw.decode(errors="replace")
            db.execute("PRAGMA writable_schema=ON")  # or a file that is cut short is refused as a whole
            check_version(db, path)
            yield db


def _patch_up(copy: Path) -> None:
    """Without its first page SQLite reads nothing, and deletes the log. That page is alike in all our files."""
    with (
        suppress(sqlite3.Error, UnicodeError),
        closing(sqlite3.connect(f"{copy.as_uri()}?immutable=1", uri=True)) as db,
    ):
        db.execute("PRAGMA writable_schema=ON")
        for query in (f"SELECT {GAME} FROM games", f"SELECT {CALL} FROM calls"):
            db.execute(f"{query} LIMIT 0")
        return
    connect(fresh := copy.with_name("fresh.db")).close()
    page = bytearray(fresh.read_bytes()[:PAGE])
    page[28:32] = bytes(4)  # the count of pages, which SQLite then takes from the file's size
    with copy.open("r+b") as file:
        file.write(page)


def refuse_if_newer(error: Exception) -> None:
    """What a newer version has saved is unreadable, but not damaged."""
    if isinstance(error, Refusal) and error.reason is Reason.NEWER_FORMAT:
        raise Refused(str(error)) from error


def _from_loose_rows(db: sqlite3.Connection, id_: int, rows: list[Any]) -> Found | None:
    """Only with its whole history, which shows that the row is no older copy from a freed page."""
    rows = rows or readable(db, f"SELECT {GAME} FROM loose_games WHERE id = ? ORDER BY revision DESC", id_)
    game = _opened(db, id_, rows[0], "loose_calls") if rows else None
    return game if game and game.calls else None


def _opened(db: sqlite3.Connection, id_: int, row: tuple[Any, ...], among: str = "calls") -> Found | None:
    name, _, _, _, revision, _, check, snapshot = row
    try:
        if checksum(snapshot) != check or not isinstance(revision, int):
            return None
        table = saved_table(name, from_json(snapshot))
    except UNREADABLE as error:
        refuse_if_newer(error)
        return None
    calls = readable(db, f"SELECT {CALL} FROM {among} WHERE game = ? ORDER BY revision", id_)
    kept = readable(db, f"SELECT {_REVIEW} FROM reviews WHERE game = ? AND revision = ?", id_, revision)
    sound = [each for each in kept if isinstance(each[-1], str) and checksum(each[-1]) == each[-2]]
    reviews = kept if sound == kept else []  # they are made again
    return Found(id_, table, revision, row, calls if _is_history(calls, table, revision) else None, reviews)


def _is_history(calls: list[tuple[Any, ...]], table: Table, revision: int) -> bool:
    standing, opening = [], None
    try:
        for number, _, _, undone, check, request, entries, result, before in calls:
            if number and checksum(request, result, before) != check:
                return False
            standing += [] if undone else [entries]
            opening = opening or before
        if calls[0][6] == NO_HISTORY:
            return True
        record_of(table, standing, opening).replay()
    except UNREADABLE:
        return False
    return [call[0] for call in calls] == [*range(len(calls))] and calls[-1][0] == revision


def _some(names: list[str]) -> str:
    more = f" and {len(names) - _NAMED:,} more" if len(names) > _NAMED else ""
    return f"{', '.join(names[:_NAMED])}{more}"
