"""`demo`."""

from typing import Annotated

import typer


def demo(seed: Annotated[str | None, typer.Option(help="Play the same game again.")] = None) -> None:
    """Play a narrated game. It starts the real server, and uses a real MCP client."""
    import anyio

    from quacks_mcp.cli.demo_player import play_demo

    try:
        anyio.run(play_demo, seed)
    except* SystemExit:  # how the console ends when its reader, such as `head`, has gone
        raise SystemExit(1) from None


COMMANDS = [demo]
