"""The tool that answers questions about the rules."""

from quacks_engine.rulebook import look_up
from quacks_mcp.server.arguments import SeatKey, Text
from quacks_mcp.server.results.shapes import Answer
from quacks_mcp.server.toolkit import Call, Reply, tool


@tool("Rules", Answer, read_only=True)
async def rules(call: Call, topic: Text = "", seat: SeatKey | None = None) -> Reply:
    """Look up any rule, book, price, card, witch or patient, in loose English or German ("can I buy two reds");
    also strategy and common mistakes. No topic: how to play. With seat, for that game.
    """
    view = None
    if seat:
        table, number = await call.backend.read(seat)
        view = table.view(number)
    answer = look_up(topic, view)
    return Reply(answer, {"answer": answer})
