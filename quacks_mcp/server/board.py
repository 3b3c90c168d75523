"""The board: its tool, the page that MCP Apps hosts show for it, and `board.svg`.

The drawing is imported on first use, to keep start-up short.
"""

from copy import deepcopy
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, NotRequired

from anyio.to_thread import run_sync
from mcp.server import MCPServer
from mcp.server.apps import APP_MIME_TYPE, Apps
from pydantic import Field

from quacks_engine.evaluation import EXPLOSION
from quacks_engine.options import write_books
from quacks_engine.summary import history_of
from quacks_mcp.server.arguments import SeatKey, Text
from quacks_mcp.server.resources import as_resource_error
from quacks_mcp.server.results.real_table import assumed_lines
from quacks_mcp.server.results.shapes import State
from quacks_mcp.server.results.state import build_state
from quacks_mcp.server.results.text import write_next
from quacks_mcp.server.toolkit import Call, Reply, tool
from quacks_mcp.tables.host import Backend
from quacks_mcp.tables.real.answers import ROLLS, question_of
from quacks_mcp.tables.real.lots import FACT_OF_KIND
from quacks_mcp.tables.real.table import RealTable
from quacks_mcp.tables.real.told import NO_ROLL, Told
from quacks_mcp.tables.seats import FRIEND, PERSON
from quacks_mcp.tables.storage.store import compact
from quacks_mcp.tables.table import Table
from quacks_strategy import BOTS

if TYPE_CHECKING:
    from quacks_mcp.board.scene import AtTable, Scene

_HEAVY_LOSS = 10  # points
PAGE_URI = "ui://quacks/board.html"
_OPENS_PAGE = {"ui": {"resourceUri": PAGE_URI}, "ui/resourceUri": PAGE_URI}  # older hosts read the second
_PAGE_WISHES = {"prefersBorder": False, "availableDisplayModes": ["inline", "fullscreen"]}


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
    every move. The user can play that seat by clicking, and you may not be told: get_state before you move
    or comment. For your own seat set watch: no buttons.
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
    """The page puts a question to the coach, or names the frame that it has and gets the next one, if any."""
    from quacks_mcp.board.frame import frame
    from quacks_mcp.board.scene import Passed
    from quacks_mcp.board.story import story
    from quacks_mcp.board.teaching import lessons
    from quacks_mcp.server import board_coach as coach

    if asked in coach.QUESTIONS:
        return await coach.QUESTIONS[asked](call, table, number)
    if asked.startswith("moment "):
        return await coach.moment(call, table, number, asked.removeprefix("moment "))
    ahead = _a_step_ahead(table, number)
    if asked == "hint":
        return await coach.hint(call, table, number, ahead)
    scene = scene_of(ahead or table, number)
    if ahead and scene.real_table:
        passed = Passed(table.view(number), ahead.game.events or ())
        scene = replace(scene, real_table=replace(scene.real_table, passed=passed))
    scene = replace(scene, practice=coach.practice_of(table), warning=coach.warning_of(table, number))
    now = frame(scene)
    if now["tag"] == asked:
        return {}
    history = await run_sync(history_of, await call.backend.record(table.seats[number].key))
    return now | lessons(scene) | story(scene, history) | {"coach": coach.on_offer(call, table)}


def _a_step_ahead(table: Table, number: int) -> RealTable | None:
    """To save a tap, a real table's page shows what follows the usual answer, with the others beside it.

    Most pots do not roll the die, and most that explode take the coins.
    """
    view = table.view(number)
    if not isinstance(table, RealTable) or table.over:
        return None
    may_roll = question_of(view) == ROLLS
    if not may_roll and (view.source is not EXPLOSION or view.optional or table.need(number)):
        return None
    ahead = RealTable.from_data(table.name, deepcopy(table.to_data()))
    ahead.report(number, Told(die=[NO_ROLL]) if may_roll else Told(option=["coins"]))
    after = ahead.view(number)
    fits = after.kind and after.step != "roll" if may_roll else after.kind == "buy" and not ahead.need(number)
    return ahead if fits and after.round == view.round else None


def scene_of(table: Table, number: int) -> "Scene":
    from quacks_mcp.board.scene import Scene

    seat, aids = table.seats[number], table.settings.aids
    return Scene(
        table.view(number),
        title=table.name,
        step=seat.step,
        drawing_on=seat.order is not None,
        odds=aids != "none",
        hints=aids == "coach" and not (table.practice and table.practice.puzzle),
        playable=seat.player == PERSON,
        abandoned=table.abandoned,
        real_table=_at_table(table, number) if isinstance(table, RealTable) else None,
        awaited=[
            table.names[other] for other in table.people() if other != number and table.has_decision(other)
        ],
        again=rematch(table, number),
        easier=easier_rematch(table, number),
    )


def _at_table(table: RealTable, number: int) -> "AtTable":
    from quacks_mcp.board.scene import AtTable

    estimates = {seat: each.score for seat, each in table.estimates().items()}
    assumed, notices = assumed_lines(table, number), table.notices(number)
    guessed = table.guessed(number)
    return AtTable(
        table.need(number),
        table.doubt(number),
        assumed,
        notices,
        estimates,
        table.heard.unnamed,
        guessed,
        rats_guessed="rats" in table.heard.lacks(number, table.game.round),
    )


def rematch(table: Table, number: int) -> dict[str, Any] | None:
    """The arguments of `new_game` for another game like this one. Guests would need their new keys."""
    others = list(zip(table.seats, table.names, strict=True))[1:]
    is_puzzle = table.practice and table.practice.puzzle
    if not table.over or is_puzzle or number or any(seat.player == PERSON for seat, _ in others):
        return None
    view = table.view(0)
    drawn: dict[str, list[str]] = {}
    for effect in view.drawn:
        if not effect.for_one_round:
            drawn.setdefault(effect.kind, []).append(effect.id)
    return view.settings.to_data() | {
        "books": write_books({colour: book.set for colour, book in view.books.items() if book.set}),
        **{fact: ids for kind, fact in FACT_OF_KIND.items() if (ids := drawn.get(kind))},
        "opponents": [f"{FRIEND}:{name}" if seat.player == FRIEND else seat.player for seat, name in others],
        "name": view.name,
        "aids": table.settings.aids,
        "mode": table.settings.mode,
        "hints": table.settings.hints,
        "tutor": table.settings.tutor,
        "assistant": False,  # a person has clicked
    }


def easier_rematch(table: Table, number: int) -> dict[str, Any] | None:
    """After a heavy loss to a bot: the same game, with the strongest bots one step weaker."""
    settings, ladder = rematch(table, number), list(BOTS)[1:]  # from the weakest that plays in earnest
    if settings is None or table.abandoned:
        return None
    lead = table.view(0).score + _HEAVY_LOSS
    beaten_by = {seat.player for place, seat in enumerate(table.seats) if table.view(place).score >= lead}
    if not beaten_by & {*ladder[1:]}:
        return None
    top = max([bot for bot in settings["opponents"] if bot in ladder], key=ladder.index)
    weaker = ladder[ladder.index(top) - 1]
    return settings | {"opponents": [weaker if bot == top else bot for bot in settings["opponents"]]}


def add_to(server: MCPServer[Any], backend: Backend) -> None:
    @server.resource(PAGE_URI, name="board", mime_type=APP_MIME_TYPE, meta={"ui": _PAGE_WISHES})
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
