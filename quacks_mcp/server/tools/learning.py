"""Looking back at games, and trying again."""

from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypedDict

from quacks_mcp.server.arguments import AS_WORD, SeatKey, Text
from quacks_mcp.server.learning import open_moment, progress_data, review_data
from quacks_mcp.server.practising import from_moment, next_puzzle
from quacks_mcp.server.replies import state_reply
from quacks_mcp.server.results.moment import moment_result, write_moment
from quacks_mcp.server.results.shapes import State
from quacks_mcp.server.results.state import build_state
from quacks_mcp.server.toolkit import Call, Reply, tool
from quacks_mcp.server.tools.coaching import Top
from quacks_mcp.tables.errors import Refused
from quacks_strategy.review.progress import RECENT, write_progress
from quacks_strategy.review.report import WORST, write_summary
from quacks_strategy.review.themes import THEMES, read_theme

MomentId = Annotated[Text, AS_WORD]
_NEEDS_SEAT = "A moment needs the seat whose review named it. list_games finds the key."


class Reviewed(TypedDict):
    """A moment and progress have these too, and more."""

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
async def review_game(
    call: Call,
    seat: SeatKey = "",
    top: Top = WORST,
    moment: MomentId = "",
    player: Annotated[Literal["person", "assistant", "practice"], AS_WORD] | None = None,
) -> Reply:
    """A seat's worst decisions, their cost, and luck apart from skill. A mistake's moment opens it in full.
    No seat: the player's progress over finished games.
    """
    if seat and player:
        raise Refused("player is for progress over many games. Give either a seat or a player.")
    if moment and not seat:
        raise Refused(_NEEDS_SEAT)
    if (
        seat
        and not moment
        and (practised := (await call.host.open(seat)).table.practice)
        and practised.verdict
    ):
        moment = practised.moment  # an answered puzzle has only the one
    if moment:
        data = moment_result(moment, *await open_moment(call, seat, moment), call.arguments.get("top"))
        return Reply(write_moment(data), data)
    if seat:
        data = await review_data(call, seat, top)
        return Reply(write_summary(data, with_moments=True), data)
    data = await progress_data(call, player or "", top, with_keys=True)
    return Reply("\n".join(write_progress(data)), data | {"history": data["history"][-RECENT:]})


@tool("Practice", State)
async def practice(
    call: Call,
    seat: SeatKey = "",
    moment: MomentId = "",
    theme: Annotated[Text, Field(description=", ".join(THEMES))] = "",
) -> Reply:
    """A new game from a reviewed seat's moment, with fresh luck. No moment: a puzzle, from the user's own
    mistakes first; the move that answers it returns a verdict.
    """
    if moment and not seat:
        raise Refused(_NEEDS_SEAT)
    if moment and theme:
        raise Refused("A moment is practised as it was. Give either a moment or a theme.")
    if moment:
        table = await from_moment(call, seat, moment)
    else:
        table = await next_puzzle(call, seat, read_theme(theme) if theme else "")
    return state_reply(build_state(table, 0, cold=True))


TOOLS = [review_game, practice]
