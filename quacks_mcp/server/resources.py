"""Resources. Each is also available through a tool, because some hosts never let a model read them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from anyio.to_thread import run_sync
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ResourceNotFoundError

from quacks_engine import rulebook
from quacks_engine.boxes.registry import EXPANSIONS
from quacks_engine.text.rulebook.pages import WHOLE_SETS, expansion_text
from quacks_mcp.server.results.history import add_past, log_of
from quacks_mcp.server.results.state import build_state
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.host import Backend
from quacks_mcp.tables.storage.store import compact

SEAT_RESOURCES = ("state", "log", "record", "board.svg")
SET_NAMES = list(WHOLE_SETS)
_MARKDOWN = "text/markdown"


def seat_uris(key: str) -> list[str]:
    return [f"quacks://seats/{key}/{name}" for name in SEAT_RESOURCES]


@contextmanager
def as_resource_error() -> Iterator[None]:
    """Without this, the client would not see why."""
    try:
        yield
    except Refused as refusal:
        raise ResourceNotFoundError(str(refusal)) from refusal


def add_resources(server: MCPServer[Any], backend: Backend) -> None:
    @server.resource("quacks://seats/{seat}/state", mime_type="application/json")
    async def state(seat: str) -> str:
        """A seat's state, as get_state gives it."""
        with as_resource_error():
            table, number = await backend.read(seat)
            data = build_state(table, number, cold=True)
            await add_past(backend, data, table)
            return compact(data)

    @server.resource("quacks://seats/{seat}/log", mime_type="text/plain")
    async def log(seat: str) -> str:
        """Everything that has happened in a seat's game."""
        with as_resource_error():
            return "\n".join(await run_sync(log_of, await backend.record(seat)))

    @server.resource("quacks://seats/{seat}/record", mime_type="application/json")
    async def record(seat: str) -> str:
        """The game's record, which `quacks-mcp replay` reads."""
        with as_resource_error():
            return (await backend.record(seat)).dumps()

    @server.resource("quacks://rules", mime_type=_MARKDOWN)
    def rules() -> str:
        """The rules as this server plays them."""
        return rulebook.rules_text()

    @server.resource("quacks://books/{set}", mime_type=_MARKDOWN)
    def books(set: str) -> str:
        """The ingredient books of one set, with prices: 1 to 4, or 5 or 6 of The Herb Witches."""
        if set not in SET_NAMES:
            raise ResourceNotFoundError(f"The sets of books are {', '.join(SET_NAMES)}.")
        return rulebook.books_text(int(set))

    @server.resource("quacks://expansions/{expansion}", mime_type=_MARKDOWN)
    def expansions(expansion: str) -> str:
        """All that an expansion adds, such as herb_witches or alchemists: rules, books, witches, patients and cards."""
        if expansion not in EXPANSIONS:
            raise ResourceNotFoundError(f"The expansions are {', '.join(EXPANSIONS)}.")
        return expansion_text(expansion)

    @server.resource("quacks://fortunes", mime_type=_MARKDOWN)
    def fortunes() -> str:
        """The base game's 24 fortune cards."""
        return rulebook.fortunes_text()

    @server.resource("quacks://track", mime_type=_MARKDOWN)
    def track() -> str:
        """What each space of the pot pays."""
        return rulebook.track_text()
