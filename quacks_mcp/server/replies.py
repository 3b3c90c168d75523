"""From a table to a reply, and from a tool's call to a change of the table."""

import json
from collections.abc import Callable
from typing import Any

from quacks_mcp.server.state import build_state
from quacks_mcp.server.text import write_state
from quacks_mcp.server.toolkit import Call, Reply
from quacks_mcp.tables.host import Change
from quacks_mcp.tables.table import Table


def state_reply(state: dict[str, Any], changed: Table | None = None) -> Reply:
    return Reply(write_state(state), state, changed)


async def make_move(call: Call, act: Callable[[Table, int], None]) -> Reply:
    """Apply `act` to the seat's table, once, and answer with the state that follows."""
    arguments = call.arguments.copy()
    key, step = arguments.pop("seat"), arguments.pop("step", None)
    request = json.dumps([call.tool, arguments], sort_keys=True)
    outcome = await call.backend.change(key, Change(request, step, act, _present))
    if outcome.repeated:
        text = f"Repeated call: this is its earlier result, and nothing moved again.\n{write_state(outcome.result)}"
        return Reply(text, outcome.result | {"repeated": True})
    return state_reply(outcome.result, outcome.table)


def _present(table: Table, seat: int) -> dict[str, Any]:
    state = build_state(table, seat)
    if "fortune" in state:
        table.seats[seat].card_told = state["round"]
    return state
