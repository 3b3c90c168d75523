"""How a command gives up."""

from typing import NoReturn

import typer


def fail(message: object) -> NoReturn:
    typer.echo(f"quacks-mcp: {message}", err=True)
    raise typer.Exit(1)
