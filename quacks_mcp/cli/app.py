"""Gathers the commands."""

import importlib
import pkgutil
from typing import Annotated

import typer

from quacks_mcp import __version__
from quacks_mcp.cli import commands
from quacks_mcp.cli.errors import failing_if_refused


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"quacks-mcp {__version__}")
        raise typer.Exit


def build_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)

    @app.callback()
    def quacks_mcp(
        version: Annotated[
            bool, typer.Option("--version", callback=_print_version, help="Print the version.")
        ] = False,
    ) -> None:
        """The Quacks of Quedlinburg over MCP. With no command, serves on stdio."""

    for module in pkgutil.iter_modules(commands.__path__):
        for command in importlib.import_module(f"{commands.__name__}.{module.name}").COMMANDS:
            app.command()(failing_if_refused()(command))
    return app
