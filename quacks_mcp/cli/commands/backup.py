"""`backup` and `rescue`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from quacks_mcp.cli.errors import fail
from quacks_mcp.cli.files import new_file
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.storage.places import database_path, earlier_databases, files_of

NewFile = Annotated[Path, typer.Argument(help="A new file to write.")]


def backup(file: NewFile) -> None:
    """Check the saved games, and copy them all to one file. Servers may keep running."""
    from quacks_mcp.tables.storage.copies import Unwritable, back_up
    from quacks_mcp.tables.storage.store import Store

    _check_there(*files_of(database_path()), *earlier_databases())
    with closing(Store()) as store, new_file(file) as draft:
        try:
            games = back_up(store.database, draft)
        except Unwritable as cause:
            fail(f"Cannot write {file}: {cause}.")
        except Refused as refusal:
            fail(f"No backup was written. {refusal}")
    typer.echo(f"Games checked and copied to {file}: {games:,}", err=True)


def rescue(
    file: NewFile,
    source: Annotated[
        Path | None, typer.Option("--from", help="The damaged database, if not your games.db.")
    ] = None,
) -> None:
    """Copy the games that still open from a damaged database, which is left as it is."""
    from quacks_mcp.tables.storage import copies

    source = source or database_path()
    _check_there(*files_of(source))
    with new_file(file) as draft:
        try:
            state = copies.rescue(source, draft)
        except copies.Unwritable as cause:
            fail(f"Cannot write {file}: {cause}.")
        if not state.opening:
            fail(f"No game in {source} opens, so nothing was written. {_START_AFRESH}")
    typer.echo(f"Games saved in {file}: {state.opening:,}")
    if damage := state.damage():
        typer.echo(f"Damaged: {damage}.")
    names = ", ".join([path.name for path in files_of(database_path())])
    typer.echo(f"To use it, stop every server, move {names} away, and copy it to {database_path()}.")


_START_AFRESH = "Restore a backup, or move the file away with its -wal and -shm to start afresh."


def _check_there(*files: Path) -> None:
    if not any([file.exists() for file in files]):
        fail(f"There are no saved games in {files[0]}. Is QUACKS_HOME as the server has it?")


COMMANDS = [backup, rescue]
