"""The `quacks-mcp` command."""

import gc
import io
import os
import sys


def main() -> None:
    # Redirected on Windows, output would be in a code page that lacks most of the world's letters.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if len(sys.argv) == 1:
        # Hosts wait for this path at every start, so it skips the command-line libraries.
        gc.disable()  # until it serves: collections would take a quarter of the start, and find little
        from quacks_mcp.server import serve_stdio

        serve_stdio()
    else:
        _run_command()


def _run_command() -> None:
    from quacks_mcp.cli.app import build_app

    try:
        build_app()(prog_name="quacks-mcp")
    except OSError as error:  # such as a full disk under redirected output
        print(
            f"quacks-mcp: Cannot use {error.filename or 'the output'}: {error.strerror or error}.",
            file=sys.stderr,
        )
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try to write the rest as it exits
        sys.exit(1)
