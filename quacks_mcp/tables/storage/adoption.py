"""Taking over the games that earlier versions kept in other places."""

import json
import logging
import os
import sqlite3
from contextlib import suppress
from pathlib import Path

from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.storage.database import transaction
from quacks_mcp.tables.storage.places import data_folder, earlier_databases, log_of
from quacks_mcp.tables.storage.salvage import Found, Survey, games_in, insert, scratch_copy

_NOTES = "adopted.json"
_NOTES_VERSION = 1
_log = logging.getLogger(__name__)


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
