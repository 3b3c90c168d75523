"""Copies of the games: backups, and rescues from a damaged file."""

import os
import sqlite3
from contextlib import closing
from functools import cache
from pathlib import Path

from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.storage.database import PAGE, Database, cause_of, connect, transaction
from quacks_mcp.tables.storage.leaves import gather
from quacks_mcp.tables.storage.salvage import Survey, games_in, insert, scratch_copy, survey

_OF_THE_SOURCE = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_IOERR_READ")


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
            f"save the games that still open ({state.opening:,} now, perhaps more) with: quacks-mcp rescue rescued.db"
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
                    for game in games_in(db, state, cache(lambda: gather(db))):
                        insert(target, game)
            except sqlite3.OperationalError as error:
                raise Unwritable(cause_of(error, copy)) from error
    except (sqlite3.Error, OSError) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise Refused(
            f"No game can be read from {source}: {why}. It is as it was. Restore a backup."
        ) from error
    return state
