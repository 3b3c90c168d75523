"""`demo`."""

from typing import Annotated

import typer


def demo(seed: Annotated[str | None, typer.Option(help="Play the same game again.")] = None) -> None:
    """Start the real server, and play a narrated game through a real MCP client."""
    import anyio

    from quacks_mcp.cli.demo_player import play_demo

    anyio.run(play_demo, seed)


COMMANDS = [demo]
