"""The real server's tools, cut down to one seat at one game."""

from __future__ import annotations

from typing import Any, Final

import anyio
from anyio.to_thread import run_sync
from mcp.server.mcpserver import Context
from mcp_types import CallToolResult
from mcp_types import Tool as ListedTool

from quacks_mcp.arena.entrants.relay import Relay
from quacks_mcp.arena.entrants.seat_backend import ExamBackend, SeatBackend
from quacks_mcp.arena.entrants.seating import Place
from quacks_mcp.arena.errors import Foul
from quacks_mcp.arena.plan import MOST_CALLS, MOST_RETRIES
from quacks_mcp.server.app import TOOLS, QuacksServer, error_result, text_of
from quacks_mcp.server.results.state import build_state
from quacks_mcp.server.results.text import write_state
from quacks_mcp.server.tools.moves import MOVES

_MOVES: Final = {tool.name for tool in MOVES}
_INSTRUCTIONS: Final = (
    "One seat at a tournament game of The Quacks of Quedlinburg. Call get_state once with your seat key. "
    "Each move returns at your next decision, with the tools that are legal then, so never poll."
)
_UNAIDED: Final = {
    "draw_chip": (
        "Draw one chip into your pot. It moves you on by its value, to a space that pays more. If your whites then "
        "total more than the limit (7), the pot explodes: you get points or coins, not both. step (on any move, "
        "from your last result) makes a retry safe."
    ),
    "choose": "Answer the open choice with an option id, or take an optional action, such as calling a witch.",
}


class SeatServer(QuacksServer):
    """Takes one call at a time, and only while the seat has a decision or the game is over."""

    def __init__(self, place: Place, relay: Relay, aids: str) -> None:
        self._backend = (ExamBackend if place.exam else SeatBackend)(relay, aids)
        allowed = {*_MOVES, "get_state", "rules", *["advise"] * (aids == "coach")}
        tools = [tool for tool in TOOLS if tool.name in allowed]
        super().__init__(self._backend, tools, lambda: None, instructions=_INSTRUCTIONS)
        self.key = self._backend.key
        self.refusals: list[str] = []
        self._aids = aids
        self._relay = relay
        self._usage = place.usage
        self._usage.update(calls=0, illegal_moves=0)
        self._one_at_a_time = anyio.Lock()
        self._turn = self._calls = self._failures = 0

    async def list_tools(self) -> list[ListedTool]:
        return [_at_this_table(tool, self._aids) for tool in await super().list_tools()]

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult:
        async with self._one_at_a_time:
            # A client that hangs up must not leave a move half made.
            with anyio.CancelScope(shield=True):
                self._usage["calls"] += 1
                result = await self._referee(name, arguments)
        return result

    async def opening(self) -> tuple[str, set[str]]:
        """An exam's position in full, and the tools that can answer it. That saves a model a call and the rest."""
        await self._begin()
        state = build_state(self._backend.table(), self._relay.seat, cold=True)
        state["events"] = []
        return write_state(state), {*state["decision"]["tools"], "advise"}

    async def silence(self) -> str:
        """What to tell a language model that answered without a call."""
        await self._begin()
        self._failures += 1
        if self._failures > MOST_RETRIES and not self._relay.ended:
            await run_sync(
                self._backend.catch_up, Foul("illegal", f"{self._failures} answers without a legal move")
            )
        return f"Nobody is watching: play on, by calling a tool.\n{self._situation()}"

    async def _begin(self) -> None:
        await run_sync(self._backend.catch_up)
        if self._turn != self._relay.turn:
            self._turn, self._calls, self._failures = self._relay.turn, 0, 0

    async def _referee(self, name: str, arguments: dict[str, Any]) -> CallToolResult:
        await self._begin()
        relay = self._relay
        if relay.missed and name in _MOVES:
            return error_result(f"That call came too late, and was not played. {self._situation()}")
        result = await super().call_tool(name, arguments)
        if name == "get_state" and not result.is_error:
            relay.missed = ""
        if relay.turn != self._turn or relay.ended:
            return result
        self._calls += 1
        said = text_of(result)
        if result.is_error and name in _MOVES:
            self._failures += 1
            self._usage["illegal_moves"] += 1
            self.refusals.append(f"round {relay.game.round}, {name}: {said.splitlines()[0]}")
        if self._failures > MOST_RETRIES:
            foul = Foul("illegal", f"{self._failures} illegal moves in a row. {said.splitlines()[0]}")
        elif self._calls >= MOST_CALLS:
            foul = Foul("illegal", f"{self._calls} calls without a move", f"The last call was {name[:40]}.")
        else:
            return result
        await run_sync(self._backend.catch_up, foul)
        return error_result(self._situation())

    def _situation(self) -> str:
        missed, self._relay.missed = self._relay.missed.rstrip("."), ""
        state = write_state(build_state(self._backend.table(), self._relay.seat))
        return f"Fault: {missed}. A cautious move was made for you.\n{state}" if missed else state


def _at_this_table(tool: ListedTool, aids: str) -> ListedTool:
    """Without what would be refused here: reporting real chips, and without aids, standing orders."""
    refused = {"chips"} if tool.name == "draw_chip" else set()
    description = tool.description or ""
    if aids == "none":
        refused |= {"max_risk", "then_stop"}
        description = _UNAIDED.get(tool.name, description)
    offered = {
        name: schema for name, schema in tool.input_schema["properties"].items() if name not in refused
    }
    schema = tool.input_schema | {"properties": offered}
    return tool.model_copy(update={"description": description, "input_schema": schema})
