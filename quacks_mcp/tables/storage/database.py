"""The SQLite file: where it lives, how it is opened, and its schema."""

import logging
import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from errno import EACCES, EDQUOT, ENOSPC, EPERM, EROFS
from pathlib import Path

from quacks_mcp.tables.errors import Refused

_log = logging.getLogger(__name__)
# Commands print a refusal themselves, and only servers keep a log.
logging.getLogger(__package__).addHandler(logging.NullHandler())

LOCK_SECONDS = 5.0
APPLICATION_ID = int.from_bytes(b"Quak")

# Entry n takes the schema from version n to n + 1. Released entries never change.
MIGRATIONS: list[list[str]] = [
    [
        f"PRAGMA application_id={APPLICATION_ID}",
        # `size` is that of the record's steps. SQLite does not notice damage inside a value, hence `checksum`.
        """CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            name TEXT NOT NULL UNIQUE,
            owner TEXT,
            created REAL NOT NULL,
            over INTEGER NOT NULL,
            revision INTEGER NOT NULL,
            size INTEGER NOT NULL,
            checksum INTEGER NOT NULL,
            snapshot TEXT NOT NULL)""",
        "CREATE INDEX games_by_owner ON games (owner, id, name)",
        "CREATE INDEX open_games ON games (owner, created) WHERE NOT over",
        """CREATE TABLE seats (
            key TEXT PRIMARY KEY,
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            seat INTEGER NOT NULL) WITHOUT ROWID""",
        "CREATE INDEX seats_by_game ON seats (game)",
        # `before` is the snapshot that an undo restores, for the calls that can be undone.
        # `checksum` covers all the text but `entries`, which are checked by replaying them.
        """CREATE TABLE calls (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            revision INTEGER NOT NULL,
            seat INTEGER NOT NULL,
            step INTEGER,
            undone INTEGER NOT NULL DEFAULT 0,
            checksum INTEGER NOT NULL DEFAULT 0,
            request TEXT NOT NULL,
            entries TEXT NOT NULL,
            result TEXT NOT NULL,
            before TEXT,
            PRIMARY KEY (game, revision))""",
    ]
]

LOCKED = "another program has kept the file locked. Try again, or close that program"
_FULL = "the disk is full. Free some space, then try again"
_FORBIDDEN = (
    "the file or its folder is read-only, or not yours. Mend that, or set QUACKS_HOME to another folder"
)
_DAMAGED = "the file is damaged. Restore a backup, or move the file away to start afresh"
_SQLITE_CAUSES = {
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_IOERR: "the disk refused a read or a write, and may be full. Check it, then try again",
    sqlite3.SQLITE_READONLY: _FORBIDDEN,
    sqlite3.SQLITE_CANTOPEN: _FORBIDDEN,
    sqlite3.SQLITE_PERM: _FORBIDDEN,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}
_SYSTEM_CAUSES = {ENOSPC: _FULL, EDQUOT: _FULL, EACCES: _FORBIDDEN, EPERM: _FORBIDDEN, EROFS: _FORBIDDEN}


class Unusable(Refused):
    """The file itself is at fault, and not the call."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"The saved games in {path} cannot be used: {cause}. Nothing was changed.")
        self.cause = cause


def cause_of(error: sqlite3.Error | OSError) -> str:
    """What went wrong and what to do about it."""
    if isinstance(error, OSError):
        return _SYSTEM_CAUSES.get(error.errno or 0, f"{error.strerror}. Set QUACKS_HOME to a usable folder")
    return _SQLITE_CAUSES.get(_code(error), f"{error}. If this lasts, restore a backup")


def data_folder() -> Path:
    if home := os.environ.get("QUACKS_HOME"):
        return Path(home).expanduser()
    from platformdirs import user_data_path

    return user_data_path("quacks-mcp", appauthor=False)


def database_path() -> Path:
    return data_folder() / "games.db"


def connect(path: Path) -> sqlite3.Connection:
    """Open the database, creating or migrating it as needed."""
    _make_private(path)
    connection = sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        version = check_version(connection, path)  # before anything is written
        _use_wal(connection)
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA foreign_keys=ON")
        connection.execute("PRAGMA cache_size=-256")  # KiB; every other connection's commit empties it anyway
        if version < len(MIGRATIONS):
            with transaction(connection):
                for statements in MIGRATIONS[check_version(connection, path) :]:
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


def check_version(connection: sqlite3.Connection, path: Path) -> int:
    """The schema's version, if this program may write to the file."""
    version, application, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
    ).fetchone()
    if tables and application != APPLICATION_ID:
        raise Unusable(path, "the file belongs to another program. Set QUACKS_HOME to another folder")
    if version > len(MIGRATIONS):
        raise Unusable(path, "the file was written by a newer quacks-mcp. Upgrade to open it")
    return int(version)


def _make_private(path: Path) -> None:
    """The file holds every seat's key. SQLite gives its side files the same mode."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():  # closing any handle on an open database would drop this process's locks
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    for file in (path, Path(f"{path}-wal"), Path(f"{path}-shm")):
        with suppress(OSError):  # absent, or not ours to change
            if (mode := file.stat().st_mode) & 0o077 and file.is_file():
                file.chmod(mode & 0o700)


def _use_wal(connection: sqlite3.Connection) -> None:
    """This pragma ignores the busy timeout, and fails when two processes create the file at once."""
    deadline = time.monotonic() + LOCK_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            return
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


class Database:
    """Connections to one file, for any thread. Nothing is opened until it is needed."""

    def __init__(self, path: Path | None = None) -> None:
        self.is_open = False  # from then on no lock can keep a reader waiting
        self._path = path
        self._idle: list[sqlite3.Connection] = []
        self._opening = threading.Lock()
        self._writing = threading.Lock()  # SQLite's own wait sleeps and retries, which is slow and unfair
        self._inode: int | None = None

    @property
    def path(self) -> Path:
        self._path = self._path or database_path()
        return self._path

    def close(self) -> None:
        self.is_open = False
        while self._idle:
            self._idle.pop().close()

    @contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        connection = None
        try:
            connection = self._take()
            self.is_open = True
            yield connection
        except (sqlite3.Error, OSError) as error:
            self.is_open = False
            if connection is not None:
                connection.close()  # it may have opened read-only, and would stay so
                connection = None
            unusable = Unusable(self.path, cause_of(error))
            _log.error("%s (%s)", unusable, error)
            raise unusable from error
        finally:
            if connection is not None:
                self._idle.append(connection)

    @contextmanager
    def write(self) -> Iterator[sqlite3.Connection]:
        """One transaction, which is on the disk when the block ends."""
        with self.read() as connection, self._turn(self._writing), transaction(connection):
            self.check_in_place()
            # A newer copy of the server may have migrated the file since it was opened.
            if connection.execute("PRAGMA user_version").fetchone()[0] != len(MIGRATIONS):
                check_version(connection, self.path)
            yield connection

    def _take(self) -> sqlite3.Connection:
        with suppress(IndexError):
            return self._idle.pop()
        with self._turn(self._opening):
            self.check_in_place()
            connection = connect(self.path)
            self._inode = self.path.stat().st_ino
        return connection

    @contextmanager
    def _turn(self, lock: threading.Lock) -> Iterator[None]:
        if not lock.acquire(timeout=LOCK_SECONDS):
            raise Unusable(self.path, LOCKED)
        try:
            yield
        finally:
            lock.release()

    def check_in_place(self) -> None:
        """SQLite would go on writing to a deleted file, and those moves would be lost."""
        if self._inode is not None:
            with suppress(FileNotFoundError):
                if self.path.stat().st_ino == self._inode:
                    return
            raise Unusable(self.path, "the file was moved or replaced while in use. Restart the server")
