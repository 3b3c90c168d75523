"""Putting the server together, and the way from a call to its tool and back."""

from collections.abc import Callable, Sequence
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver import Context
from mcp_types import CallToolResult, TextContent
from mcp_types import Tool as ListedTool

from quacks_engine.refusals import Refusal, echo
from quacks_mcp import __version__
from quacks_mcp.server.arguments import read_arguments
from quacks_mcp.server.prompts import add_prompts
from quacks_mcp.server.resources import add_resources, seat_uris
from quacks_mcp.server.state import build_state
from quacks_mcp.server.text import write_next
from quacks_mcp.server.toolkit import Call, Tool
from quacks_mcp.server.tools.games import get_state, list_games, new_game
from quacks_mcp.server.tools.moves import MOVES
from quacks_mcp.server.tools.rules import rules
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.host import Backend, Host
from quacks_mcp.tables.names import KEY_LENGTH
from quacks_mcp.tables.store import LOCAL, Store

INSTRUCTIONS = (
    "The Quacks of Quedlinburg. Start with new_game, or list_games to resume. Every result has your state and "
    "the tools that are legal next, so never poll. draw_chip with max_risk and then_stop brews a round in one call."
)
TOOLS = [new_game, get_state, *MOVES, rules, list_games]


class QuacksServer(MCPServer[Any]):
    """Serves `tools` over `backend`. The SDK's own tools ignore unknown arguments and dump validators' errors."""

    def __init__(
        self,
        backend: Backend,
        tools: Sequence[Tool],
        identify: Callable[[], str | None] = lambda: LOCAL,
        **sdk_options: Any,
    ) -> None:
        defaults: dict[str, Any] = {
            "instructions": INSTRUCTIONS,
            "version": __version__,
            "log_level": "WARNING",
        }
        super().__init__("quacks-mcp", **defaults | sdk_options)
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
        except (Refused, Refusal) as refusal:
            text = f"{refusal}{await self._what_now(arguments.get('seat'))}"
            return CallToolResult(content=[TextContent(type="text", text=text)], is_error=True)
        if reply.changed is not None and context is not None:
            for seat in reply.changed.seats:
                for uri in seat_uris(seat.key) if seat.key else ():
                    await context.notify_resource_updated(uri)
        return CallToolResult(
            content=[TextContent(type="text", text=reply.text)], structured_content=reply.data
        )

    async def _what_now(self, key: object) -> str:
        """The way forward after a refusal, if the call named a seat."""
        if not isinstance(key, str) or len(key) > 2 * KEY_LENGTH or not key.isascii():
            return ""
        try:
            return f"\n{write_next(build_state(*await self.backend.read(key.strip().lower())))}"
        except Refused:
            return ""


def build_server(
    host: Host | None = None, identify: Callable[[], str | None] = lambda: LOCAL, **sdk_options: Any
) -> QuacksServer:
    """The whole server, on the user's saved games unless a `host` is given."""
    host = host or Host(Store())
    server = QuacksServer(host, TOOLS, identify, **sdk_options)
    add_resources(server, host)
    add_prompts(server)
    return server


def serve_stdio() -> None:
    store = Store()
    try:
        build_server(Host(store)).run()
    except KeyboardInterrupt:
        pass
    finally:
        store.close()
