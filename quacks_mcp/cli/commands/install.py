"""`quacks-mcp install`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from quacks_mcp.cli.errors import fail
from quacks_mcp.tables.errors import Refused


def install(
    host: Annotated[str, typer.Argument(help="claude-desktop, claude-code, cursor or vscode")],
    config: Annotated[
        Path | None, typer.Option(help="The file to change, if not the host's usual one")
    ] = None,
) -> None:
    """Add this server to a host. The rest of its file is kept, and a backup is made."""
    from quacks_mcp.cli.files import back_up, replace
    from quacks_mcp.cli.host_config import HostConfig
    from quacks_mcp.cli.hosts import ENTRY_NAME, Machine, entry_for, host_named

    program = host_named(host)
    path = config.expanduser() if config else program.locate(Machine.here())
    try:
        file = HostConfig(path, comments=program.comments)
        entry = entry_for(program, file.entry(program.section, ENTRY_NAME))
        # Always UTF-8 without a byte order mark, which is what every host reads.
        content = file.text_with(program.section, ENTRY_NAME, entry).encode()
        if path.exists() and path.read_bytes() == content:
            typer.echo(f"{program.title} already has Quacks, in {path}. Nothing was changed.")
            return
        backup = back_up(path) if path.exists() else None
        replace(path, content)
    except (Refused, OSError) as error:
        problem = error if isinstance(error, Refused) else f"Cannot change {path}: {error.strerror}."
        by_hand = json.dumps({program.section: {ENTRY_NAME: entry_for(program)}}, indent=2)
        fail(f"{problem}\nThe file is untouched. Mend that and run this again, or add by hand:\n{by_hand}")
    typer.echo(f"Added Quacks to {program.title}, in {path}.")
    if backup:
        typer.echo(f"The file as it was: {backup}")
    typer.echo(f'{program.restart}, then type "Teach me to play Quacks."')


COMMANDS = [install]
