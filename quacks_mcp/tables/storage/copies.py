"""Copies of the games: backups, rescues, and taking over what earlier versions kept elsewhere."""

import json
import logging
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.storage.database import PAGE, Database, cause_of, connect, transaction
from quacks_mcp.tables.storage.places import data_folder, earlier_databases, log_of
from quacks_mcp.tables.storage.salvage import Found, Survey, games_in, insert, scratch_copy, survey

_NOTES = "adopted.json"
_NOTES_VERSION = 1
_OF_THE_SOURCE = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_IOERR_READ")

_log = logging.getLogger(__name__)


class Unwritable(Refused):
    """The copy cannot be written, which says nothing against the original."""


def examine(database: Database) -> Survey:
    """Refuses if anything in it is damaged."""
    with database.read() as db:
        state = survey(db)
        if database.path.stat().st_size % PAGE:
            state.faults.insert(0, "the file's end is cut off")
    if damage := state.damage():
        raise Refused(
            f"The saved games in {database.path} are damaged: {damage}. Nothing was changed. Restore a backup, or "
            f"save the games that still open ({state.opening:,} now) with: quacks-mcp rescue rescued.db"
        )
    return state


def back_up(database: Database, copy: Path) -> int:
    """Write a consistent copy of a sound database, also while servers run. Returns how many games it has."""
    games = examine(database).whole
    os.close(os.open(copy, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o600))
    with database.read() as db:
        try:
            with closing(sqlite3.connect(copy)) as target:
                target.execute("PRAGMA fullfsync=ON")
                db.backup(target)
        except sqlite3.Error as error:
            if error.sqlite_errorname.startswith(_OF_THE_SOURCE):
                raise
            raise Unwritable(cause_of(error, copy)) from error
    return games


def rescue(source: Path, copy: Path) -> Survey:
    """Write the games that still open to a new database."""
    state = Survey()
    try:
        with scratch_copy(source) as db:
            try:
                with closing(connect(copy)) as target, transaction(target):
                    for game in games_in(db, state):
                        insert(target, game)
            except sqlite3.OperationalError as error:
                raise Unwritable(cause_of(error, copy)) from error
    except (sqlite3.Error, OSError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise Refused(
            f"No game can be read from {source}: {why}. It is as it was. Restore a backup."
        ) from error
    return state


def adopt_earlier_games(db: sqlite3.Connection) -> None:
    """Copy in what is new in the places of earlier versions, whose files stay as they are."""
    for source in earlier_databases():
        notes, stamp = _read_notes(), _stamp(source)
        if stamp in notes["files"]:
            continue
        taken = set(notes["games"])
        try:
            with scratch_copy(source) as earlier:
                for game in games_in(earlier, Survey()):
                    taken.add(_adopt(db, game, taken))
        except (Refused, sqlite3.Error, OSError) as error:  # it is tried again at the next start
            _log.error("The games in %s cannot be taken over: %s", source, error)
            continue
        _write_notes([*notes["files"], stamp], taken)


def is_adopted(source: Path) -> bool:
    return _stamp(source) in _read_notes()["files"]


def _adopt(db: sqlite3.Connection, game: Found, taken: set[str]) -> str:
    """Unless it is further on here, or was deleted here. Returns what identifies the game."""
    key, mark = next(iter(game.keys)), f"{game.table.name} {game.row[2]}"
    with transaction(db):
        here = db.execute(
            "SELECT id, revision FROM seats JOIN games ON id = game WHERE key = ?", (key,)
        ).fetchone()
        if here and here[1] < game.revision:
            db.execute("DELETE FROM games WHERE id = ?", here[:1])
            insert(db, game)
        elif not here and mark not in taken:
            insert(db, game)
    return mark


def _stamp(source: Path) -> str:
    """Inside a packaged host one path stands for another file than outside, so the path alone will not do."""
    files = [file.stat() for file in (source, log_of(source)) if file.exists()]
    return f"{source} {[(file.st_size, file.st_mtime_ns) for file in files]}"


def _read_notes() -> dict[str, list[str]]:
    with suppress(OSError, ValueError, LookupError, TypeError):
        notes = json.loads((data_folder() / _NOTES).read_bytes())
        return {"files": list(notes["files"]), "games": list(notes["games"])}
    return {"files": [], "games": []}  # at worst, a deleted game comes back


def _write_notes(files: list[str], games: set[str]) -> None:
    draft = data_folder() / f".{_NOTES}.{os.getpid()}"
    draft.write_text(json.dumps({"version": _NOTES_VERSION, "files": files, "games": sorted(games)}))
    with suppress(PermissionError):  # on Windows, while another server reads them
        draft.replace(data_folder() / _NOTES)
