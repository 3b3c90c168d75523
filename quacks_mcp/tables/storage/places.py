"""Where the games are kept."""

import os
import sys
from pathlib import Path

GAMES = "games.db"
_NAME = "quacks-mcp"


def data_folder() -> Path:
    """On Windows it is outside AppData, of which each program from the Store sees a private copy."""
    if _chosen() or sys.platform != "win32":
        return _usual_folder()
    return Path.home() / f".{_NAME}"


def database_path() -> Path:
    return data_folder() / GAMES


def tournaments_folder() -> Path:
    return _usual_folder() / "tournaments"


def earlier_databases() -> list[Path]:
    """Where earlier versions kept games on Windows: in AppData, and in packaged hosts' copies of it."""
    if _chosen() or sys.platform != "win32":
        return []
    local = Path(os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local")
    folders = [local, *sorted(local.glob("Packages/*/LocalCache/Local"))]
    return [file for folder in folders if os.path.isfile(file := folder / _NAME / GAMES)]


def log_of(database: Path) -> Path:
    """SQLite's write-ahead log, which holds the latest moves."""
    return Path(f"{database}-wal")


def files_of(database: Path) -> list[Path]:
    return [database, log_of(database), Path(f"{database}-shm")]


def _chosen() -> str:
    return os.environ.get("QUACKS_HOME", "")


def _usual_folder() -> Path:
    if _chosen():
        return Path(_chosen()).expanduser()
    from platformdirs import user_data_path

    return user_data_path(_NAME, appauthor=False)
