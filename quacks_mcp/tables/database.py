"""The SQLite file: where it lives, how it is opened, and its schema."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from quacks_mcp.tables.errors import Refused

LOCK_SECONDS = 10.0

# Entry n takes the schema from version n to n + 1. Released entries never change.
MIGRATIONS: list[list[str]] = [
    [
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL UNIQUE,
            owner TEXT,
            created REAL NOT NULL,
            over INTEGER NOT NULL,
            revision INTEGER NOT NULL,
            snapshot TEXT NOT NULL)""",
        "CREATE INDEX games_by_owner ON games (owner, id)",
        """CREATE TABLE seats (
            key TEXT PRIMARY KEY,
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            seat INTEGER NOT NULL) WITHOUT ROWID""",
        "CREATE INDEX seats_by_game ON seats (game)",
        """CREATE TABLE calls (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            revision INTEGER NOT NULL,
            seat INTEGER NOT NULL,
            step INTEGER,
            request TEXT NOT NULL,
            entries TEXT NOT NULL,
            result TEXT NOT NULL,
            before TEXT,
            undone INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (game, revision))""",
    ]
]


def data_folder() -> Path:
    if home := os.environ.get("QUACKS_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("quacks-mcp", appauthor=False)


def database_path() -> Path:
    return data_folder() / "games.db"


def connect(path: Path) -> sqlite3.Connection:
    """Open the database, creating or migrating it as needed."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():  # closing any handle on an open database would drop this process's locks
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    connection = sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        _use_wal(connection)
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA foreign_keys=ON")
        if _version(connection, path) < len(MIGRATIONS):
            with transaction(connection):
                for statements in MIGRATIONS[_version(connection, path) :]:
                    for statement in statements:
                        connection.execute(statement)
                connection.execute(f"PRAGMA user_version={len(MIGRATIONS)}")
    except BaseException:
        connection.close()
        raise
    return connection


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    try:
        yield
        connection.execute("COMMIT")
    finally:
        if connection.in_transaction:
            connection.execute("ROLLBACK")


def _version(connection: sqlite3.Connection, path: Path) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > len(MIGRATIONS):
        raise Refused(
            f"{path} was written by a newer quacks-mcp, and was left untouched. Upgrade to open it."
        )
    return version


def _use_wal(connection: sqlite3.Connection) -> None:
    """This pragma ignores the busy timeout, and fails when two processes create the file at once."""
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
