"""Advice on a seat's open decision."""

from typing import Annotated, Any, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from quacks_engine import save
from quacks_mcp.server.arguments import (
    NOT_A_FLAG,
    SeatKey,
)
from quacks_mcp.server.results.advice import AS_ASSUMED, advice_result, call_for, write_advice, write_assumed
from quacks_mcp.server.results.real_table import advice_assumed, bag_doubt
from quacks_mcp.server.results.state import Data, build_state
from quacks_mcp.server.results.text import write_next
from quacks_mcp.server.toolkit import Call, Reply, tool
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.table import RealTable
from quacks_mcp.tables.table import Table
from quacks_strategy.advice import advise_saved
from quacks_strategy.advice.brewing import risk
from quacks_strategy.rollout.second_opinion import SECONDS, Opinion, second_opinion_saved

TOP = 5
Top = Annotated[int, Field(ge=1, le=10**9), NOT_A_FLAG]


class RankedCall(TypedDict):
    tool: str
    arguments: dict[str, Any]
    win_chance: float
    expected_score: float
    reason: str


class Advised(TypedDict):
    best: str
    advice: list[RankedCall]
    too_close_to_call: NotRequired[bool]
    precision: NotRequired[str]
    rough: NotRequired[list[str]]
    more: NotRequired[int]
    next_chip: NotRequired[dict[str, str]]
    assumed: NotRequired[list[str]]
    otherwise: NotRequired[list[str]]
    ask: NotRequired[list[str]]
    rollouts: NotRequired[dict[str, Any]]
    you: NotRequired[dict[str, Any]]


@tool("Advice", Advised, read_only=True)
async def advise(
    call: Call,
    seat: SeatKey,
    top: Top = TOP,
    deep: Annotated[bool, Field(description=f"Check by rollouts: {SECONDS} s")] = False,
) -> Reply:
    """Rank the options of your open decision, with the chance of winning, expected final score and reasons.
    Each comes with the tool and arguments that make it. Makes no move.
    """
    data = await advice_data(call, *await call.backend.read(seat), top, deep)
    first, *rest = write_advice(data)
    checked = [data["rollouts"]["verdict"]] if "rollouts" in data else []
    return Reply("\n".join([first, *checked, *rest, *write_assumed(data)]), data)


async def advice_data(call: Call, table: Table, seat: int, top: int = TOP, deep: bool = False) -> Data:
    """The structured half of `advise`."""
    if table.over:
        raise Refused("The game is over, so there is nothing to advise on. review_game judges how it went.")
    table.check_aids("advice")
    view = table.view(seat)
    if table.need(seat) or not view.legal_moves():
        first = "Report this first, then ask again." if table.need(seat) else "Nothing to decide yet."
        odds = f" As the pot stands, {risk(view.brew())}." if view.pot and view.status == "brewing" else ""
        return {"best": f"{first} {write_next(build_state(table, seat))}{odds}", "advice": []}
    game, doubt = table.advice_game(seat) if isinstance(table, RealTable) else (view.game(), 0.0)
    data = advice_result(await call.think(advise_saved, save(game), seat, top, doubt), view)
    if deep and len(view.legal_moves()) > 1:
        data["rollouts"] = _rollouts_result(await call.think(second_opinion_saved, save(game), seat))
    if unsure := bag_doubt(table, seat):
        data |= {"best": f"{data['best']}. {unsure}", "precision": AS_ASSUMED}
    if assumed := advice_assumed(table, seat):
        data["assumed"] = assumed
    return data


def _rollouts_result(opinion: Opinion) -> Data:
    options = [
        call_for(option.move)
        | {
            "win_chance": round(option.win_chance, 3),
            "expected_score": round(option.expected_score, 1),
            "gap": round(option.gap, 4),
            "interval": [round(option.gap - option.error, 4), round(option.gap + option.error, 4)],
        }
        for option in opinion.options
    ]
    return {"verdict": opinion.verdict, "games": opinion.games, "options": options}


TOOLS = [advise]
