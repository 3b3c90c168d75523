"""`quacks-mcp serve`."""

from pathlib import Path
from typing import Annotated

import typer

from quacks_mcp.cli.errors import fail


def serve(
    http: Annotated[
        bool, typer.Option("--http", help="Serve Streamable HTTP at /mcp, instead of stdio.")
    ] = False,
    host: Annotated[
        str | None, typer.Option(help="The address to listen on: 127.0.0.1. Any other needs --tokens.")
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="8000 unless given; 0 picks a free one.")
    ] = None,
    tokens: Annotated[
        Path | None,
        typer.Option(help="A file with a line for each caller: a name, a space and a bearer token."),
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(help="A name by which clients reach this server. May repeat.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(help="Another Origin to accept. May repeat.")
    ] = None,
    private_addresses: Annotated[
        bool,
        typer.Option(
            "--private-addresses",
            help="Also take a token in the address, /p/TOKEN/mcp, for hosts that send no header. "
            "Whoever sees such an address can act as its owner.",
        ),
    ] = False,
) -> None:
    """Serve MCP. With --http, for several people and agents at once."""
    if not http:
        if private_addresses or any(
            option is not None for option in (host, port, tokens, allow_host, allow_origin)
        ):
            fail("These options are for HTTP. Add --http.")
        from quacks_mcp.server import serve_stdio

        serve_stdio()
        return
    from quacks_mcp.server.transport.access import Access
    from quacks_mcp.server.transport.http import serve_http
    from quacks_mcp.server.transport.tokens import Tokens

    address = "127.0.0.1" if host is None else host.strip("[]")
    callers = Tokens(tokens) if tokens else None
    access = Access(address, callers, allow_host or (), allow_origin or (), private_addresses)
    serve_http(access, 8000 if port is None else port)


COMMANDS = [serve]
