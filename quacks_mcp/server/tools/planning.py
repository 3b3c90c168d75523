"""How to play a set of books."""

from typing_extensions import TypedDict

from quacks_engine import save
from quacks_mcp.server.arguments import Count, SeatKey, Text, Texts
from quacks_mcp.server.toolkit import Call, Reply, tool
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.planning import planned_table
from quacks_mcp.tables.real.table import RealTable
from quacks_mcp.tables.table import Table
from quacks_strategy.plan import plan_options, plan_saved


class Planned(TypedDict):
    plan: str


@tool("Plan", Planned, read_only=True)
async def plan(
    call: Call,
    books: Text | None = None,
    expansions: Texts | None = None,
    witches: Texts | None = None,
    players: Count | None = None,
    seat: SeatKey | None = None,
) -> Reply:
    """How to play these books: what to buy, risk and rubies by round, patient, witches. seat: for that game."""
    named = {"books": books, "expansions": expansions, "witches": witches, "players": players}
    if not seat:
        options, seats = planned_table(books, expansions, witches, players)
        text = await call.think(plan_options, options.to_data(), seats)
    elif given := [name for name, value in named.items() if value]:
        raise Refused(f"A seat's game has its own {' and '.join(given)}. Give seat alone, or leave it out.")
    else:
        text = await plan_text(call, *await call.backend.read(seat))
    return Reply(text, {"plan": text})


async def plan_text(call: Call, table: Table, seat: int) -> str:
    """One topic a line, each a label, a colon and the advice."""
    table.check_aids("plan")
    game = table.advice_game(seat)[0] if isinstance(table, RealTable) else table.view(seat).game()
    return await call.think(plan_saved, save(game), seat)


TOOLS = [plan]
