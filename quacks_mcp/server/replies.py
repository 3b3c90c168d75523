"""From a table to a reply, and from a tool's call to a change of the table."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from quacks_mcp.server.results.history import round_just_scored
from quacks_mcp.server.results.state import build_state
from quacks_mcp.server.results.text import write_state
from quacks_mcp.server.toolkit import Call, Reply
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.hints import hint, hint_job
from quacks_mcp.tables.host import Change
from quacks_mcp.tables.storage.store import Logged
from quacks_mcp.tables.table import Table
from quacks_mcp.tables.thinking import think_in_move

_UNDONE_NAMED = 3
# Stands in a stored result for `last_round`, which is counted from the record once the move is part of it.
_SCORED = "round_scored"


def state_reply(state: dict[str, Any]) -> Reply:
    return Reply(write_state(state), state)


async def add_hint(call: Call, state: dict[str, Any], table: Table, seat: int) -> None:
    if job := hint_job(table, seat):
        with suppress(Refused):  # a busy server must not withhold the state, or a new game's key
            state["hint"] = await call.think(hint, *job)


async def make_move(call: Call, act: Callable[[Table, int], None], undo: int = 0) -> Reply:
    """Apply `act` to the seat's table, once, and answer with the state that follows."""
    arguments = call.arguments.copy()
    key, step = arguments.pop("seat"), arguments.pop("step", None)
    request = json.dumps([call.tool, arguments], sort_keys=True)

    def act_after_undo(table: Table, seat: int) -> None:
        if change.undone:
            table.remark(seat, _undone(change.undone))
            table.note_undo(seat, [(logged.seat, logged.request) for logged in change.undone])
        act(table, seat)

    change = Change(request, step, act_after_undo, _present, undo)
    outcome = await call.backend.change(key, change)
    state = outcome.result.copy()
    if scored := state.pop(_SCORED, 0):
        with suppress(Refused):  # the move is made, and must be answered even if its record is damaged
            state |= await round_just_scored(call.backend, key, scored)
    if outcome.repeated:
        text = f"Repeated call: this is its earlier result, and nothing moved again.\n{write_state(state)}"
        return Reply(text, state | {"repeated": True})
    return state_reply(state)


def _present(table: Table, seat: int) -> dict[str, Any]:
    state = build_state(table, seat)
    place = table.seats[seat]
    if place.warning and not place.warning.paused:  # told again, the last move would seem to be a new one
        state["events"] = place.news[place.news_told :]
    if table.rounds_scored != place.round_told:
        state[_SCORED] = table.rounds_scored
    table.mark_told(seat)
    if job := hint_job(table, seat):
        state["hint"] = think_in_move(hint, *job)
    return state


def _undone(calls: list[Logged]) -> str:
    named = []
    for logged in calls[:_UNDONE_NAMED]:
        tool, arguments = json.loads(logged.request)
        facts = " ".join([f"{name}={value}" for name, value in arguments.items()]).replace("'", "")
        named.append(f"{tool} {facts[:80]}".strip())
    more = f"; and {len(calls) - len(named)} earlier" if len(calls) > len(named) else ""
    return f"Undone: {'; '.join(named)}{more}."
