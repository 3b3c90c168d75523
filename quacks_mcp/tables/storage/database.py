"""The SQLite file: its schema, how it is opened, and what can be wrong with it."""

import logging
import os
import sqlite3
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from errno import EACCES, EDQUOT, ENOSPC, EPERM, EROFS
from pathlib import Path

from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.storage.places import database_path, files_of, log_of

_log = logging.getLogger(__name__)
# Commands print a refusal themselves, and only servers keep a log.
logging.getLogger(__package__).addHandler(logging.NullHandler())

LOCK_SECONDS = 5.0
PAGE = 4096  # bytes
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
    ],
    [
        # `revision` is the game's when the row was made. `review` is JSON with a version of its own, or empty.
        """CREATE TABLE reviews (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            revision INTEGER NOT NULL,
            player TEXT NOT NULL,
            checksum INTEGER NOT NULL,
            review TEXT NOT NULL,
            PRIMARY KEY (game, seat))""",
    ],
]

LOCKED = "another program has kept the file locked. Try again, or close that program"
_FULL = "the disk is full. Free some space, then try again"
_FORBIDDEN = (
    "the file or its folder is read-only, or not yours. Mend that, or set QUACKS_HOME to another folder"
)
_REMEDY = "Restore a backup, or save the games that still open with `quacks-mcp rescue rescued.db`"
_DAMAGED = f"the file is damaged. {_REMEDY}"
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


def cause_of(error: sqlite3.Error | OSError, path: Path) -> str:
    """What went wrong with the database at `path`, and what to do about it."""
    if isinstance(error, OSError):
        cause = _SYSTEM_CAUSES.get(error.errno or 0, f"{error.strerror}. Set QUACKS_HOME to a usable folder")
    else:
        cause = _SQLITE_CAUSES.get(_code(error), f"{error}. If this lasts, restore a backup")
    return (cause == _FORBIDDEN and read_only(path)) or cause


def read_only(path: Path) -> str:
    """Names those of a database's files, and its folder, that may not be written."""
    barred = [
        str(p) for p in (path.parent, *files_of(path)) if os.path.exists(p) and not os.access(p, os.W_OK)
    ]
    named = f"{' and '.join(barred)} {'is' if len(barred) == 1 else 'are'}"
    return _FORBIDDEN.replace("the file or its folder is", named) if barred else ""


def is_damage(error: sqlite3.Error) -> bool:
    """Python itself raises one without a code, for text that is not UTF-8."""
    return _code(error) in (0, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def connect(path: Path) -> sqlite3.Connection:
    """Open the database, creating or migrating it as needed."""
    _check_whole(path)
    if not path.exists():
        _create(path)
    _set_modes(path)
    connection = sqlite3.connect(path, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        version = check_version(connection, path)  # before anything is written
        _use_wal(connection)
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA fullfsync=ON")  # on macOS, a plain fsync stops at the drive's cache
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
    try:
        version, application, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_user_version, pragma_application_id"
        ).fetchone()
    except UnicodeDecodeError as error:  # SQLite's message quotes the broken schema
        raise Unusable(path, _DAMAGED) from error
    if tables and application != APPLICATION_ID:
        raise Unusable(path, "the file belongs to another program. Set QUACKS_HOME to another folder")
    if version > len(MIGRATIONS):
        raise Unusable(path, "the file was written by a newer quacks-mcp. Upgrade to open it")
    return int(version)


def _check_whole(path: Path) -> None:
    """SQLite would take an empty or missing file for a new one, and delete the log with the latest moves."""
    log = log_of(path)
    has_log = log.is_file() and log.stat().st_size > 0  # first: another server may be creating both
    if path.is_file() and (size := path.stat().st_size) < PAGE:
        raise Unusable(path, f"the file is damaged, and has only {size:,} bytes. {_REMEDY}, or move it away")
    if has_log and not path.exists():
        raise Unusable(
            path,
            f"the file is missing, but its log {log.name} is there. Put the file back, save what the log holds "
            "with `quacks-mcp rescue rescued.db`, or move the log away to start afresh",
        )


def _create(path: Path) -> None:
    """With its first page from the start, so that an empty file is always a damaged one."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".new-", dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.touch(0o600)
        with closing(sqlite3.connect(draft)) as connection:
            connection.executescript(f"PRAGMA page_size={PAGE}; PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL")
        try:
            os.link(draft, path)  # unlike a rename, it never replaces what another server has just made
        except OSError:
            if not path.exists():  # this disk has no links
                draft.rename(path)


def _set_modes(path: Path) -> None:
    """Only the owner may read the seats' keys. A side file that was born read-only would stay so."""
    mode = path.stat().st_mode & 0o700
    for file in files_of(path):
        with suppress(OSError):  # absent, or not ours to change
            if file.stat().st_mode & 0o777 != mode and file.is_file():
                file.chmod(mode)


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

    def __init__(
        self, path: Path | None = None, first: Callable[[sqlite3.Connection], None] | None = None
    ) -> None:
        """`first` is run once, on the first connection."""
        self._first = first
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
        with suppress(IndexError):  # another thread may take the last
            while True:
                self._idle.pop().close()

    @contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        connection = None
        try:
            connection = self._take()
            self.is_open = True
            yield connection
        except (sqlite3.Error, OSError) as error:
            unusable = Unusable(self.path, cause_of(error, self.path))
            if connection is not None:
                self._idle.append(connection)
                connection = None
            self.close()  # they may have opened read-only, and would stay so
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
            first, self._first = self._first, None
            if first is not None:
                first(connection)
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
                if (file := self.path.stat()).st_ino == self._inode:
                    if file.st_size < PAGE:
                        _check_whole(self.path)
                    return
            raise Unusable(self.path, "the file was moved or replaced while in use. Restart the server")
