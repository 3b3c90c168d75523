"""What is kept of finished games: whose they were, their reviews, and how puzzles were answered.

All of it follows from the games themselves, so a row that is damaged, out of date or of another version is made again.
"""

import sqlite3
from contextlib import suppress
from typing import Any, NamedTuple

from pydantic_core import from_json

from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.players import PUZZLE, players_of
from quacks_mcp.tables.storage.store import Saved, Store, compact
from quacks_mcp.tables.storage.writer import checksum
from quacks_mcp.tables.table import Table
from quacks_strategy.review.drills import Attempt
from quacks_strategy.review.stored import REVIEW_VERSION

_SORTED_AT_ONCE = 2000  # games; older ones wait for the next call
_IN_ONE_COMMIT = 100  # so that no move waits long for the file
_CURRENT = "reviews JOIN games ON id = game AND reviews.revision = games.revision"
_KEPT = "reviews.checksum, CAST(review AS BLOB)"


class Shelved(NamedTuple):
    """One seat of a finished game."""

    game: str
    seat: int
    key: str
    review: dict[str, Any] | None


class Reviews:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._database = store.database

    def of_seat(self, saved: Saved) -> dict[str, Any] | None:
        with self._database.read() as db:
            row = db.execute(
                f"SELECT {_KEPT} FROM reviews WHERE game = ? AND seat = ? AND revision = ?",
                (saved.id, saved.seat, saved.revision),
            ).fetchone()
        return _read(*row) if row else None

    def keep(self, saved: Saved, review: dict[str, Any] | None = None) -> None:
        """Enter the game, with this review of its `seat`."""
        with self._database.write() as db:
            _enter(db, saved)
            if review is not None:
                db.execute(
                    "UPDATE reviews SET checksum = ?, review = ? WHERE game = ? AND seat = ? AND revision = ?",
                    (*_written(review), saved.id, saved.seat, saved.revision),
                )

    def sort(self, owner: str) -> None:
        """Enter the games that have ended, or been corrected, since the last time."""
        with self._database.read() as db:
            names = db.execute(
                "SELECT name FROM games WHERE owner = ? AND over AND NOT EXISTS (SELECT 1 FROM reviews"
                " WHERE game = id AND seat = 0 AND reviews.revision = games.revision) ORDER BY id DESC LIMIT ?",
                (owner, _SORTED_AT_ONCE),
            ).fetchall()
        for first in range(0, len(names), _IN_ONE_COMMIT):
            games = []
            for (name,) in names[first : first + _IN_ONE_COMMIT]:
                with suppress(Refused):  # list_games and doctor tell of a damaged game
                    games.append(self._store.open_by_name(name))
            with self._database.write() as db:
                for saved in games:
                    _enter(db, saved)

    def of_player(self, owner: str, player: str) -> list[Shelved]:
        """Oldest first."""
        with self._database.read() as db:
            rows = db.execute(
                f"SELECT name, seat, key, {_KEPT} FROM {_CURRENT} JOIN seats USING (game, seat)"
                " WHERE owner = ? AND player = ? ORDER BY id, seat",
                (owner, player),
            ).fetchall()
        return [Shelved(name, seat, key, _read(check, text)) for name, seat, key, check, text in rows]

    def counts(self, owner: str) -> dict[str, int]:
        """How many games each player has."""
        with self._database.read() as db:
            query = f"SELECT player, count(DISTINCT id) FROM {_CURRENT} WHERE owner = ? GROUP BY player"
            return dict(db.execute(query, (owner,)).fetchall())

    def attempts(self, owner: str) -> list[Attempt]:
        attempts = []
        for each in self.of_player(owner, PUZZLE):
            with suppress(Refused):
                kept = each.review or _attempt(self._store.open_by_name(each.game).table)
                attempts.append(Attempt(kept["mistake"], kept["posed"], kept["correct"]))
        return attempts


def _attempt(table: Table) -> dict[str, Any]:
    """Empty unless it is a puzzle."""
    practice = table.practice
    if not practice or not practice.puzzle:
        return {}
    return Attempt(practice.mistake, practice.posed, (practice.verdict or {}).get("correct"))._asdict()


def _enter(db: sqlite3.Connection, saved: Saved) -> None:
    """Unless the game has been changed or deleted since it was read."""
    if not db.execute(
        "SELECT 1 FROM games WHERE id = ? AND revision = ?", (saved.id, saved.revision)
    ).fetchone():
        return
    db.execute("DELETE FROM reviews WHERE game = ? AND revision != ?", (saved.id, saved.revision))
    kept = _written(attempt) if (attempt := _attempt(saved.table)) else (0, "")
    db.executemany(
        "INSERT OR IGNORE INTO reviews VALUES (?, ?, ?, ?, ?, ?)",
        [(saved.id, seat, saved.revision, player, *kept) for seat, player in players_of(saved.table).items()],
    )


def _written(review: dict[str, Any]) -> tuple[int, str]:
    text = compact({"version": REVIEW_VERSION} | review)
    return checksum(text), text


def _read(check: int, raw: bytes) -> dict[str, Any] | None:
    text = raw.decode(errors="replace")
    review: dict[str, Any] = from_json(text) if text and checksum(text) == check else {}
    return review if review.get("version") == REVIEW_VERSION else None
