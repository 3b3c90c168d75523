"""Putting the server together, and the way from a call to its tool and back."""

import gc
import logging
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp_types import CallToolResult, TextContent
from mcp_types import Tool as ListedTool

from quacks_engine.text.refusals import Refusal, echo
from quacks_mcp import __version__
from quacks_mcp.server import board
from quacks_mcp.server.arguments import read_arguments
from quacks_mcp.server.logs import log_to_stderr
from quacks_mcp.server.notices import Notices
from quacks_mcp.server.prompts import add_prompts
from quacks_mcp.server.resources import add_resources
from quacks_mcp.server.results.state import build_state
from quacks_mcp.server.results.text import write_next
from quacks_mcp.server.toolkit import Call, Tool
from quacks_mcp.server.tools import coaching, learning, planning, positions, real_table
from quacks_mcp.server.tools.games import get_state, list_games, new_game
from quacks_mcp.server.tools.manage import manage_game
from quacks_mcp.server.tools.moves import MOVES
from quacks_mcp.server.tools.rules import rules
from quacks_mcp.server.transport.stdio import limited_stdio
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.host import Backend, Host
from quacks_mcp.tables.names import KEY_LENGTH
from quacks_mcp.tables.storage.database import Unusable
from quacks_mcp.tables.storage.store import LOCAL, Store

INSTRUCTIONS = (
    "The Quacks of Quedlinburg. Start with new_game, or list_games to resume. Every result has your state and "
    "the tools that are legal next, so never poll. draw_chip with max_risk and then_stop brews a round in one call. "
    "You are not told of clicks on the board: if the user may have made any, call get_state first."
)
TOOLS = [
    new_game,
    get_state,
    *MOVES,
    *coaching.TOOLS,
    *positions.TOOLS,
    *planning.TOOLS,
    *learning.TOOLS,
    *real_table.TOOLS,
    rules,
    list_games,
    manage_game,
    *board.TOOLS,
]
INTERNAL_ERROR = "Internal error in quacks-mcp; its log has the details. get_state shows how the game stands."

_log = logging.getLogger(__name__)


class QuacksServer(MCPServer[Any]):
    """Serves `tools` over `backend`. The SDK's own tools ignore unknown arguments and dump validators' errors."""

    def __init__(
        self,
        backend: Backend,
        tools: Sequence[Tool],
        identify: Callable[[], str | None] = lambda: LOCAL,
        **sdk_options: Any,
    ) -> None:
        defaults: dict[str, Any] = {"instructions": INSTRUCTIONS, "version": __version__, "log_level": None}
        super().__init__("quacks-mcp", **defaults | sdk_options)
        # Tracing costs every call time, and its spans would quote errors that hold a seat's address.
        self.middleware[:] = [
            step for step in self.middleware if type(step).__name__ != "OpenTelemetryMiddleware"
        ]
        self.backend = backend
        self._tools = {tool.name: tool for tool in tools}
        self._identify = identify

    async def list_tools(self) -> list[ListedTool]:
        return [tool.listing for tool in self._tools.values()]

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult:
        try:
            tool = self._tools.get(name)
            if tool is None:
                raise Refused(f"There is no tool {echo(name)}. The tools are: {', '.join(self._tools)}.")
            read = read_arguments(name, tool.arguments, arguments)
            reply = await tool.function(Call(name, read, self.backend, self._identify(), context), **read)
        except Unusable as fault:
            return error_result(str(fault))
        except (Refused, Refusal) as refusal:
            return error_result(f"{refusal}{await self._what_now(arguments.get('seat'))}")
        except Exception:
            _log.exception("%s failed", name)
            return error_result(INTERNAL_ERROR)
        return CallToolResult(
            content=[TextContent(type="text", text=reply.text)], structured_content=reply.data
        )

    async def run_stdio_async(self) -> None:
        async with limited_stdio() as (requests, replies):
            server = self._lowlevel_server  # the SDK has no public way to serve on streams of our own
            await server.run(requests, replies, server.create_initialization_options())

    async def _what_now(self, key: object) -> str:
        """The way forward after a refusal, if the call named a seat."""
        if not isinstance(key, str) or len(key) > 2 * KEY_LENGTH or not key.isascii():
            return ""
        try:
            return f"\n{write_next(build_state(*await self.backend.read(key.strip().lower())))}"
        except Refused:
            return ""


def error_result(text: str) -> CallToolResult:
    return CallToolResult(content=[TextContent(type="text", text=text)], is_error=True)


def text_of(result: CallToolResult) -> str:
    return "\n".join([part.text for part in result.content if isinstance(part, TextContent)])


def build_server(
    host: Host | None = None, identify: Callable[[], str | None] = lambda: LOCAL, **sdk_options: Any
) -> QuacksServer:
    """The whole server, on the user's saved games unless a `host` is given."""
    host = host or Host(Store())
    notices = Notices(host)
    sdk_options["middleware"] = [*(sdk_options.get("middleware") or ()), notices]
    server = QuacksServer(
        host, TOOLS, identify, subscriptions=notices.bus, extensions=board.EXTENSIONS, **sdk_options
    )
    add_resources(server, host)
    add_prompts(server)
    board.add_to(server, host)
    return server


def serve_stdio() -> None:
    log_to_stderr(logging.WARNING)
    with closing(Store()) as store, suppress(KeyboardInterrupt):
        server = build_server(Host(store, workers=True))
        gc.freeze()  # a full collection would otherwise walk the SDK's objects, in the middle of a move
        gc.enable()
        server.run()
