"""Looking back at a game."""

from typing import Any

from typing_extensions import TypedDict

from quacks_mcp.server.arguments import (
    SeatKey,
)
from quacks_mcp.server.toolkit import Call, Reply, tool
from quacks_mcp.server.tools.coaching import Top, check_aids
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.table import RealTable
from quacks_mcp.tables.table import Table
from quacks_strategy.review import Review
from quacks_strategy.review.judge import AssumedMove
from quacks_strategy.review.report import WORST, objection, write_summary
from quacks_strategy.review.stored import review_round, sum_up

_MOVE_FOR = {"bought": "buy", "spent": "rubies", "then_stop": "stop", "option": "choose"}  # by assumed fact


class Reviewed(TypedDict):
    player: str
    finished: bool
    scores: dict[str, int]
    winners: list[str]
    decisions: int
    mistakes: list[dict[str, Any]]
    given_away: dict[str, float]
    by_kind: dict[str, dict[str, float]]
    luck: dict[str, Any]
    win_chances: dict[str, float]
    notes: list[str]


@tool("Review a game", Reviewed, read_only=True)
async def review_game(call: Call, seat: SeatKey, top: Top = WORST) -> Reply:
    """Judge your play so far: the worst decisions with the better move and its cost, totals by kind, luck apart
    from skill, and your chance of winning round by round.
    """
    table, number = await call.backend.read(seat)
    check_aids(table, "review")
    if table.game.over and not table.over:
        raise Refused("The review needs everyone's final score. Report those first.")
    record = await call.backend.record(seat)
    if refusal := objection(record, number):
        raise Refused(refusal)
    stored, found, rounds = record.to_data(), Review(), table.game.round
    for round_ in range(1, rounds + 1):
        found.add(await call.think(review_round, stored, number, round_, _assumed_moves(table, number)))
        if call.context is not None:
            await call.context.report_progress(round_, rounds, f"Reviewed round {round_} of {rounds}")
    data = await call.think(sum_up, stored, number, found, top)
    return Reply(write_summary(data), data)


def _assumed_moves(table: Table, seat: int) -> list[AssumedMove]:
    assumed = table.assumed(seat) if isinstance(table, RealTable) else []
    return [(each.round, _MOVE_FOR[each.fact], each.about) for each in assumed if each.fact in _MOVE_FOR]


TOOLS = [review_game]
