"""How a command gives up."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

import typer


def fail(message: object) -> NoReturn:
    typer.echo(f"quacks-mcp: {message}", err=True)
    raise typer.Exit(1)


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """A draft to write, which gets that name only once it is whole. Otherwise the command fails."""
    try:
        if path.exists():
            fail(f"Cannot write {path}: it exists already. Give another name.")
        with tempfile.TemporaryDirectory(prefix=".quacks-", dir=path.parent) as folder:
            yield Path(folder, "draft")
            Path(folder, "draft").rename(path)
    except OSError as error:
        fail(f"Cannot write {path}: {error.strerror}. Mend that, or give a name in another place.")
