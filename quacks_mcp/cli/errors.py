"""How a command gives up."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from quacks_engine import Refusal
from quacks_mcp.tables.errors import Refused


def fail(message: object) -> NoReturn:
    typer.echo(f"quacks-mcp: {message}", err=True)
    raise typer.Exit(1)


@contextmanager
def failing_if_refused() -> Iterator[None]:
    """It surrounds every command, so one catches a refusal only to add to its words."""
    try:
        yield
    except (Refused, Refusal) as refusal:
        fail(refusal)
