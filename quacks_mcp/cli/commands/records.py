"""`export`, and reading a record from a file or the saved games."""

import re
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from quacks_engine import Record, Refusal
from quacks_engine.formats.record import LARGEST_RECORD
from quacks_mcp.cli.errors import fail
from quacks_mcp.cli.files import new_file

_GAME_NAME = re.compile(r"\s*[A-Za-z]+-[A-Za-z]+(?:-\d+)?\s*")


def export(
    game: Annotated[str, typer.Argument(help="The game's name, such as amber-toad.")],
    out: Annotated[Path | None, typer.Option(help="A new file to write, instead of standard output.")] = None,
) -> None:
    """Print a saved game's record."""
    record = _saved(game)[0].dumps().encode()
    if out is None:
        typer.echo(record, nl=False)
        return
    with new_file(out) as draft:
        draft.write_bytes(record)


def _saved(game: str) -> tuple[Record, int]:
    from quacks_mcp.tables.players import users_seat
    from quacks_mcp.tables.storage.store import Store

    with closing(Store()) as store:
        saved = store.open_by_name(game.strip().lower())
        return store.record(saved), users_seat(saved.table)


def read_record(file: Path) -> tuple[Record, int | None]:
    """From a file, or else of the saved game of that name, which also tells the user's seat."""
    if _GAME_NAME.fullmatch(str(file)) and not file.exists():
        return _saved(str(file))
    try:
        with file.open("rb") as source:
            return Record.loads(source.read(LARGEST_RECORD + 1)), None
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}.")
    except Refusal as refusal:
        fail(f"{file}: {refusal}")


COMMANDS = [export]
