"""The SDK's stdio transport, with a limit on the size of a request."""

import json
import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, BinaryIO, cast

from anyio.to_thread import run_sync
from mcp.os.win32.utilities import rebind_std_handle_to_fd
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage
from mcp_types import INVALID_REQUEST, ErrorData, JSONRPCError

from quacks_mcp.tables.limits import LARGEST_REQUEST

TOO_LARGE = f"The request is too large: at most {LARGEST_REQUEST:,} bytes. Nothing was done."

# Clients write the id before or after the parameters, so it is near one end of the line.
_END = 400
_VALUE = rb'\s*(?:-?\d{1,18}|"[ !#-\[\]-~]*")\s*'
_PAIR = rb'\s*"\w+"\s*:' + _VALUE
_ID_FIRST = re.compile(rb'\s*\{(?:%b,)*?\s*"id"\s*:(%b),' % (_PAIR, _VALUE))
_ID_LAST = re.compile(rb',\s*"id"\s*:(%b)(?:,%b)*\}\s*$' % (_VALUE, _PAIR))


@asynccontextmanager
async def limited_stdio() -> AsyncIterator[tuple[Any, Any]]:
    source = _claim_stdin()

    async def lines() -> AsyncIterator[str]:
        while line := await run_sync(source.readline, LARGEST_REQUEST + 1, abandon_on_cancel=True):
            if len(line) <= LARGEST_REQUEST or line.endswith(b"\n"):
                yield line.decode(errors="replace")
                continue
            tail = await run_sync(_skip_line, source, line, abandon_on_cancel=True)
            error = ErrorData(code=INVALID_REQUEST, message=TOO_LARGE)
            await replies.send(
                SessionMessage(JSONRPCError(jsonrpc="2.0", id=_id_of(line, tail), error=error))
            )

    async with stdio_server(stdin=cast(Any, lines())) as (requests, replies):
        yield requests, replies


def _claim_stdin() -> BinaryIO:
    """Leave the null device in its place, so that no child process can take requests, or hang on Windows.

    The SDK does the same, but only when it reads the lines itself.
    """
    # Never closed: a thread may still be reading when the server exits.
    source = open(os.dup(0), "rb", closefd=False)  # noqa: SIM115
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    rebind_std_handle_to_fd(0)
    return source


def _skip_line(source: BinaryIO, start: bytes) -> bytes:
    """Read the rest of the line without keeping it, and return its end."""
    tail = start[-_END:]
    while not tail.endswith(b"\n") and (piece := source.readline(1 << 16)):
        tail = (tail + piece)[-_END:]
    return tail


def _id_of(start: bytes, tail: bytes) -> int | str | None:
    found = _ID_FIRST.match(start[:_END]) or _ID_LAST.search(tail)
    try:
        return cast(int | str, json.loads(found[1])) if found else None
    except ValueError:
        return None
