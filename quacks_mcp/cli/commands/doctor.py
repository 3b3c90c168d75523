"""`quacks-mcp doctor`."""

from pathlib import Path
from typing import Annotated

import typer


def doctor(
    host: Annotated[str | None, typer.Argument(help="Check only this host")] = None,
    config: Annotated[Path | None, typer.Option(help="The host's file, if not its usual one")] = None,
    timeout: Annotated[float, typer.Option(min=0.1, max=600, help="Seconds that a start may take")] = 30,
) -> None:
    """Check this installation. It reads the saved games, and starts the server as each host would."""
    from quacks_mcp.cli.checkup import check_build, check_data, check_hosts

    findings = [*check_data(), *check_hosts(host, config and config.expanduser(), timeout), check_build()]
    for finding in findings:
        typer.echo(f"{finding.verdict:<5} {finding.text}")
    if any(finding.verdict == "FAIL" for finding in findings):
        raise typer.Exit(1)


COMMANDS = [doctor]
