"""The tournament's folder and its database: each finished game is stored once, and survives a kill."""

from __future__ import annotations

import contextlib
import json
import sqlite3
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

from quacks_mcp.arena.errors import TournamentError
from quacks_mcp.arena.plan import GameResult, SeatResult

LEDGER_VERSION: Final = 2
MOST_PRINTED: Final = 100  # games whose output is kept, for one entrant
DATABASE: Final = "tournament.db"
OUTPUTS: Final = (
    "results.json",
    "standings.csv",
    "games.csv",
    "faults.csv",
    "decisions.csv",
    "report.html",
    "entrants",
    "records",
    "transcripts",
)
_TABLES: Final = (
    "settings (data TEXT NOT NULL)",
    "games (number INTEGER PRIMARY KEY, tokens INTEGER NOT NULL, seats TEXT NOT NULL)",
    "records (number INTEGER PRIMARY KEY, steps BLOB NOT NULL)",
    "printed (entrant INTEGER, game INTEGER, text BLOB NOT NULL, PRIMARY KEY (entrant, game))",
    "reviews (number INTEGER PRIMARY KEY, judge TEXT NOT NULL, grades BLOB NOT NULL)",
)


class FolderInUse(TournamentError):
    """Another process is running this tournament."""


class Ledger:
    """Holds the folder's lock from opening until `close`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._made_folder = not folder.exists()
        folder.mkdir(parents=True, exist_ok=True)
        if not (folder / DATABASE).exists():
            for name in OUTPUTS:
                if (folder / name).exists():
                    raise TournamentError(
                        f"{folder} holds no tournament, but has a {name} that would be overwritten. "
                        "Choose another folder with --out."
                    )
        self._db = sqlite3.connect(folder / DATABASE, timeout=0, isolation_level=None)
        try:
            self._prepare()
        except BaseException:
            self._db.close()
            raise

    def _prepare(self) -> None:
        db = self._db
        try:
            db.execute("PRAGMA locking_mode=EXCLUSIVE")
            self._check_version()
            db.execute("PRAGMA journal_mode=WAL")
            db.execute("PRAGMA synchronous=NORMAL")
            db.execute("PRAGMA fullfsync=ON")  # on macOS, a plain fsync stops at the drive's cache
            with db:
                db.execute("BEGIN EXCLUSIVE")
                for table in _TABLES:
                    db.execute(f"CREATE TABLE IF NOT EXISTS {table}")
                db.execute(f"PRAGMA user_version={LEDGER_VERSION}")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise FolderInUse(
                f"A tournament is running in {self.folder}. Wait, or choose another --out."
            ) from None

    def _check_version(self) -> None:
        """Before anything is written, so that a file that is refused stays as it was."""
        version = self._number("PRAGMA user_version")
        if version > LEDGER_VERSION:
            raise TournamentError(
                f"{self.folder} was written by a newer quacks-mcp. Upgrade to carry on with it."
            )
        if version < 1 and self._number("SELECT count(*) FROM sqlite_master"):
            raise TournamentError(
                f"{self.folder / DATABASE} is another program's database. Choose another folder with --out."
            )

    def settings(self) -> dict[str, Any] | None:
        """Those under which its games were played, if it has any."""
        row = self._db.execute("SELECT data FROM settings WHERE EXISTS (SELECT 1 FROM games)").fetchone()
        return None if row is None else dict(json.loads(row[0]))

    def keep_settings(self, settings: dict[str, Any]) -> None:
        with self._db:
            self._db.execute("BEGIN")
            self._db.execute("DELETE FROM settings")
            self._db.execute("INSERT INTO settings VALUES (?)", [json.dumps(settings)])

    def keep_transcripts(self, number: int, transcripts: dict[int, str], ending: str = "") -> list[Path]:
        folder = self.folder / "transcripts"
        paths = [folder / f"game-{number + 1:06}-seat-{seat + 1}{ending}.json" for seat in transcripts]
        for path, transcript in zip(paths, transcripts.values(), strict=True):
            folder.mkdir(exist_ok=True)
            path.write_text(transcript, encoding="utf-8")
        return paths

    def store(self, games: list[GameResult]) -> None:
        for game in games:
            self.keep_transcripts(game.number, game.transcripts)
        rows = [(game.number, game.tokens, json.dumps([vars(seat) for seat in game.seats])) for game in games]
        with self._db:
            self._db.execute("BEGIN")
            self._db.executemany("INSERT INTO games VALUES (?, ?, ?)", rows)
            self._db.executemany("INSERT INTO records VALUES (?, ?)", [(g.number, g.steps) for g in games])
            for entrant, number, text in [output for game in games for output in game.printed]:
                packed = zlib.compress(text.encode())
                self._db.execute("INSERT OR IGNORE INTO printed VALUES (?, ?, ?)", [entrant, number, packed])
                self._db.execute(
                    "DELETE FROM printed WHERE entrant = ?1 AND game >= "
                    "(SELECT game FROM printed WHERE entrant = ?1 AND game ORDER BY game LIMIT 1 OFFSET ?2)",
                    [entrant, MOST_PRINTED],
                )

    def printed(self, entrant: int) -> list[tuple[int, str]]:
        """Its output in the first games in which it had any. Games count from 1 here, and 0 is its import."""
        rows = self._db.execute("SELECT game, text FROM printed WHERE entrant = ? ORDER BY 1", [entrant])
        return [(game, zlib.decompress(text).decode()) for game, text in rows]

    def count(self, start: int = 0, end: int = 2**62) -> int:
        return self._number("SELECT count(*) FROM games WHERE number >= ? AND number < ?", start, end)

    def tokens(self) -> int:
        return self._number("SELECT total(tokens) FROM games")

    def reach(self) -> int:
        """One more than the highest game's number."""
        return self._number("SELECT coalesce(max(number) + 1, 0) FROM games")

    def games(self, end: int, start: int = 0) -> Iterator[tuple[int, list[SeatResult]]]:
        query = "SELECT number, seats FROM games WHERE number >= ? AND number < ? ORDER BY 1"
        for number, seats in self._db.execute(query, [start, end]):
            yield number, [SeatResult(**seat) for seat in json.loads(seats)]

    def seats(self, number: int) -> list[SeatResult]:
        return dict(self.games(number + 1, number))[number]

    def judge(self) -> str | None:
        """What made the reviews, if there are any."""
        return next((str(judge) for (judge,) in self._db.execute("SELECT judge FROM reviews LIMIT 1")), None)

    def review(self, number: int) -> bytes | None:
        rows = self._db.execute("SELECT grades FROM reviews WHERE number = ?", [number]).fetchall()
        return bytes(rows[0][0]) if rows else None

    def unreviewed(self, end: int) -> list[int]:
        query = "SELECT number FROM games WHERE number < ? EXCEPT SELECT number FROM reviews ORDER BY 1"
        return [number for (number,) in self._db.execute(query, [end])]

    def keep_review(self, number: int, judge: str, grades: bytes) -> None:
        self._db.execute("INSERT INTO reviews VALUES (?, ?, ?)", [number, judge, grades])

    def drop_reviews(self, unless_by: str) -> None:
        self._db.execute("DELETE FROM reviews WHERE judge != ?", [unless_by])

    def steps(self, number: int) -> list[str]:
        (packed,) = self._db.execute("SELECT steps FROM records WHERE number = ?", [number]).fetchone()
        return zlib.decompress(packed).decode().split("\n")

    def close(self) -> None:
        """A tournament that never started leaves nothing behind."""
        try:
            unused = self._made_folder and not self.reach() and not (self.folder / "transcripts").exists()
        finally:
            self._db.close()
        if unused:
            with contextlib.suppress(OSError):
                (self.folder / DATABASE).unlink()
                self.folder.rmdir()

    def _number(self, query: str, *values: int) -> int:
        return int(self._db.execute(query, values).fetchone()[0])
