"""`export`, and reading a record from a file."""

from pathlib import Path
from typing import Annotated

import typer

from quacks_engine import Record, Refusal
from quacks_engine.formats.record import LARGEST_RECORD
from quacks_mcp.cli.errors import fail
from quacks_mcp.cli.files import new_file
from quacks_mcp.tables.errors import Refused


def export(
    game: Annotated[str, typer.Argument(help="The game's name, such as amber-toad.")],
    out: Annotated[Path | None, typer.Option(help="A new file to write, instead of standard output.")] = None,
) -> None:
    """Print a saved game's record."""
    from quacks_mcp.tables.storage.store import Store

    store = Store()
    try:
        record = store.record(store.open_by_name(game.strip().lower())).dumps().encode()
    except Refused as refusal:
        fail(refusal)
    finally:
        store.close()
    if out is None:
        typer.echo(record, nl=False)
        return
    with new_file(out) as draft:
        draft.write_bytes(record)


def read_record(file: Path) -> Record:
    try:
        with file.open("rb") as source:
            return Record.loads(source.read(LARGEST_RECORD + 1))
    except OSError as error:
        fail(f"Cannot read {file}: {error.strerror}.")
    except Refusal as refusal:
        fail(f"{file}: {refusal}")


COMMANDS = [export]
