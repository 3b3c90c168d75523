"""The `quacks-mcp` command."""

import sys


def main() -> None:
    if len(sys.argv) == 1:
        # Hosts wait for this path at every start, so it skips the command-line libraries.
        from quacks_mcp.server import serve_stdio

        serve_stdio()
    else:
        from quacks_mcp.cli.app import build_app

        build_app()(prog_name="quacks-mcp")
