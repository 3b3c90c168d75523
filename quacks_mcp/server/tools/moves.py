"""The tools that make a move."""

from typing import Annotated

from pydantic import Field

from quacks_engine import FLASK, STOP, moves, parse_chips
from quacks_mcp.server.arguments import NOT_A_FLAG, Count, SeatKey, Text, Texts
from quacks_mcp.server.replies import make_move
from quacks_mcp.server.results.shapes import State
from quacks_mcp.server.toolkit import Call, Reply, tool
from quacks_mcp.server.tools.real_table import tell_table
from quacks_mcp.tables.real.table import RealTable
from quacks_mcp.tables.table import Table


@tool("Draw a chip", State)
async def draw_chip(
    call: Call,
    seat: SeatKey,
    max_risk: Annotated[float, Field(ge=0, le=1), NOT_A_FLAG] | None = None,
    then_stop: bool = False,
    chips: Annotated[Texts | None, Field(description="Table mode: those drawn, in order")] = None,
    step: Count | None = None,
) -> Reply:
    """Draw a chip into your pot. It moves you on by its value, to a space that pays more. If your whites then
    total more than the limit (7), the pot explodes: you get points or coins, not both. max_risk (0 to 1) keeps
    drawing while explode_chance is at most that, pausing for choices; then_stop stops at the end (skipping
    optional actions), unless the flask would allow more. Both together brew a round. step (on any move, from
    your last result) makes a retry safe.
    """

    def act(table: Table, number: int) -> None:
        if chips:
            tell_table(table, number, "chips", chips=chips, then_stop=then_stop, pauses=True)
        else:
            table.draw(number, max_risk, then_stop)

    return await make_move(call, act)


@tool("Stop brewing", State)
async def stop(call: Call, seat: SeatKey, step: Count | None = None) -> Reply:
    """Stop drawing and take your space's points, coins and any ruby. The furthest unexploded pot also rolls a
    bonus die.
    """
    return await make_move(call, lambda table, number: table.move(number, STOP))


@tool("Use the flask", State)
async def use_flask(call: Call, seat: SeatKey, step: Count | None = None) -> Reply:
    """Put the white chip just drawn back in your bag, unless it exploded the pot. This empties the flask. You
    may draw on or stop.
    """
    return await make_move(call, lambda table, number: table.move(number, FLASK))


@tool("Choose an option", State)
async def choose(call: Call, seat: SeatKey, option: Text, step: Count | None = None) -> Reply:
    """Answer the open choice with an option id, or take an optional action, such as calling a witch. In a run,
    'ID all' also answers this question whenever it recurs.
    """
    return await make_move(call, lambda table, number: table.choose(number, option))


@tool("Buy chips", State)
async def buy(call: Call, seat: SeatKey, chips: Texts | None = None, step: Count | None = None) -> Reply:
    """Spend this round's coins on none, one or two chips of different colours, such as ["blue1","orange1"].
    They join your bag for good and thin out the whites. Unspent coins are lost.
    """

    def act(table: Table, number: int) -> None:
        if isinstance(table, RealTable):
            tell_table(table, number, "buy", bought=chips or [])
        else:
            view = table.view(number)
            table.move(number, moves.buy(*parse_chips(chips or (), view.prices, in_play=view.content.chips)))

    return await make_move(call, act)


@tool("Spend rubies", State)
async def spend_rubies(
    call: Call,
    seat: SeatKey,
    droplet: Count = 0,
    tubes: Count = 0,
    flask: bool = False,
    step: Count | None = None,
) -> Reply:
    """End your round. Each costs 2 rubies: a droplet step (start one space further from now on), a test tube
    step, refilling the flask. Give none to keep your rubies; at the end 2 are worth 1 point.
    """
    move = moves.spend_rubies(droplet, tubes, flask)
    return await make_move(call, lambda table, number: table.move(number, move))


MOVES = [draw_chip, stop, use_flask, choose, buy, spend_rubies]
