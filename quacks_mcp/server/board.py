"""The board: its tool, the page that MCP Apps hosts show for it, and `board.svg`.

The drawing is imported on first use, to keep start-up short.
"""

import re
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any, NotRequired

from anyio.to_thread import run_sync
from mcp.server import MCPServer
from mcp.server.apps import APP_MIME_TYPE, Apps
from pydantic import Field

from quacks_engine import Event, Record, Refusal
from quacks_mcp.server.arguments import SeatKey, Text
from quacks_mcp.server.models import State
from quacks_mcp.server.resources import as_resource_error
from quacks_mcp.server.state import build_state
from quacks_mcp.server.text import write_next
from quacks_mcp.server.toolkit import Call, Reply, tool
from quacks_mcp.server.tools.coaching import advice_data
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.host import Backend
from quacks_mcp.tables.seats import PERSON
from quacks_mcp.tables.storage.store import compact
from quacks_mcp.tables.table import Table
from quacks_strategy import BOTS

if TYPE_CHECKING:
    from quacks_mcp.board.scene import Scene

PAGE_URI = "ui://quacks/board.html"
_OPENS_PAGE = {"ui": {"resourceUri": PAGE_URI}, "ui/resourceUri": PAGE_URI}  # older hosts read the second


class Shown(State):
    board: NotRequired[str]


@tool("Show the board", Shown, read_only=True, meta=_OPENS_PAGE)
async def show_board(
    call: Call,
    seat: SeatKey,
    watch: bool = False,
    page: Annotated[Text, Field(description="Leave out")] = "",
) -> Reply:
    """Show the user a seat's board: a live picture if the host has Apps, else text. Call it once; it follows
    every move. The user can play that seat by clicking, and you are told. For your own seat set watch: no
    buttons.
    """
    from quacks_mcp.board.text import text_board

    table, number = await call.backend.read(seat)
    state = build_state(table, number)
    if page:
        # The page reads the text half, because some hosts drop the structured one on the way to it.
        return Reply(compact(await _answer_page(call, table, number, page)), state)
    heading = f"Game {table.name}. seat={state['seat']} step={state['step']}"
    board = text_board(scene_of(table, number))
    return Reply("\n".join([heading, board, write_next(state)]), state | {"board": board})


async def _answer_page(call: Call, table: Table, number: int, asked: str) -> dict[str, Any]:
    """The page asks for a hint, or names the frame that it has and gets the next one, if any."""
    from quacks_mcp.board.frame import frame, story

    if asked == "hint":
        return _hint(await advice_data(call, table, number))
    scene = scene_of(table, number)
    now = frame(scene)
    if now["tag"] == asked:
        return {}
    record = await call.backend.record(table.seats[number].key)
    if table.game.over:
        now["chances"] = await _chances(call, record, number)
    return now | story(scene, await run_sync(_events_of, record))


def _hint(advised: dict[str, Any]) -> dict[str, Any]:
    best: dict[str, Any] = next(iter(advised["advice"]), {})
    return {"text": advised["best"], "tool": best.get("tool"), "arguments": best.get("arguments")}


async def _chances(call: Call, record: Record, number: int) -> list[tuple[float, float]]:
    from quacks_strategy.review import win_curves

    try:
        return (await call.think(win_curves, record))[number]
    except (Refusal, Refused):  # the standings are worth showing without their graph
        return []


def _events_of(record: Record) -> list[Event]:
    events: list[Event] = []
    with suppress(Refusal):  # a rule has been mended since; the game itself still opens
        for game, _ in record.walk():
            events = game.events or []
    return events


def scene_of(table: Table, number: int) -> "Scene":
    from quacks_mcp.board.scene import Scene

    seat, aids = table.seats[number], table.settings.aids
    need = table.need(number)
    return Scene(
        table.view(number),
        title=table.name,
        step=seat.step,
        news=seat.news,
        odds=aids != "none",
        hints=aids == "coach",
        playable=seat.player == PERSON,
        abandoned=table.abandoned,
        real_table=table.settings.mode == "table",
        to_report=_for_people(need.question) if need else "",
        awaited=[
            table.names[other] for other in table.people() if other != number and table.has_decision(other)
        ],
        again=_rematch(table) if table.over and number == 0 else None,
    )


def _for_people(question: str) -> str:
    """Without the part that tells a model which argument to use."""
    return re.sub(r"(?<=\?) Give .*", "", question).replace("_", " ")


def _rematch(table: Table) -> dict[str, Any] | None:
    """Only against bots: other people would need their new keys."""
    opponents = [seat.player for seat in table.seats[1:]]
    if not all(opponent in BOTS for opponent in opponents):
        return None
    agreed = {"opponents": opponents, "name": table.names[0], "aids": table.settings.aids}
    return table.game.options.to_data() | agreed


def add_to(server: MCPServer[Any], backend: Backend) -> None:
    @server.resource(PAGE_URI, name="board", mime_type=APP_MIME_TYPE, meta={"ui": {"prefersBorder": False}})
    def board_page() -> str:
        """The page that show_board opens."""
        from quacks_mcp.board.page import page

        return page()

    @server.resource("quacks://seats/{seat}/board.svg", name="board.svg", mime_type="image/svg+xml")
    async def board_picture(seat: str) -> str:
        """A picture of a seat's board."""
        from quacks_mcp.board.picture import picture

        with as_resource_error():
            return picture(scene_of(*await backend.read(seat)))


TOOLS = [show_board]
EXTENSIONS = [Apps()]
