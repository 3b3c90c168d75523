"""The tool that answers questions about the rules."""

import re

from quacks_engine.rulebook import look_up
from quacks_mcp.server.arguments import SeatKey, Text
from quacks_mcp.server.results.shapes import Answer
from quacks_mcp.server.toolkit import Call, Reply, tool
from quacks_mcp.tables.host import Host

_WANTS_ADVICE = re.compile(
    r"\b(?:best|better|strongest|should i|strateg\w+|tips?|advice|recommend\w*|beste[nrs]?|besser|soll ich|lohnt)\b",
    re.IGNORECASE,
)
_IN_A_GAME = "For your own position, advise ranks every move."
_ANYWHERE = (
    "advise (in a game) or analyze_position ranks the moves of a position. plan says what to buy and pick."
)


@tool("Rules", Answer, read_only=True)
async def rules(call: Call, topic: Text = "", seat: SeatKey | None = None) -> Reply:
    """Look up any rule, book, price, card, witch or patient, in loose English or German ("can I buy two reds");
    also strategy and common mistakes. No topic: how to play. With seat, for that game.
    """
    view, coach = None, _ANYWHERE if isinstance(call.backend, Host) else ""  # a tournament has fewer tools
    if seat:
        table, number = await call.backend.read(seat)
        view = table.view(number)
        coach = _IN_A_GAME if table.settings.aids == "coach" and not table.over else ""
    answer = look_up(topic, view)
    if coach and (answer.startswith("Strategy:") or _WANTS_ADVICE.search(topic)):
        answer += f"\n{coach}"
    return Reply(answer, {"answer": answer})
