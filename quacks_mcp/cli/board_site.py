"""A host of our own for the board's page: each seat's address serves the page and passes on that seat's calls."""

import hashlib
import json
from base64 import urlsafe_b64encode
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from quacks_engine import Options, Refusal
from quacks_mcp.board.page import page
from quacks_mcp.server.app import TOOLS, QuacksServer, text_of
from quacks_mcp.server.board import easier_rematch, rematch
from quacks_mcp.server.practising import from_moment, next_puzzle
from quacks_mcp.server.toolkit import Call
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.host import Host
from quacks_mcp.tables.storage.store import LOCAL
from quacks_strategy.review.themes import read_theme

LARGEST_CALL = 10_000
MOVE_TOOLS = ("draw_chip", "stop", "use_flask", "choose", "buy", "spend_rubies", "report", "correct")
_HEADERS = {"cache-control": "no-store", "referrer-policy": "no-referrer", "x-frame-options": "DENY"}


class Address(NamedTuple):
    """One seat's way in."""

    key: str
    watch: bool = False
    guest: bool = False  # someone other than this computer's user

    @property
    def caller(self) -> str | None:
        """Only the user's own address reaches their progress and their mistakes, or adds to them."""
        return None if self.guest or self.watch else LOCAL

    @property
    def secret(self) -> str:
        """It follows from the seat's key, so it outlasts a restart, and the key cannot be read from it."""
        digest = hashlib.blake2b(
            self.key.encode(), digest_size=15, person=b"watch" if self.watch else b"play"
        )
        return urlsafe_b64encode(digest.digest()).decode()

    def path(self, *, with_key: bool) -> str:
        """With the key, its owner can also hand the seat to an assistant."""
        parts = [f"seat={self.key}"] * with_key + ["watch=true"] * self.watch
        return f"/{self.secret}/" + (f"#{'&'.join(parts)}" if parts else "")


class BoardSite:
    """`began` hears the name of each game that the user starts from a page."""

    def __init__(
        self,
        host: Host,
        addresses: Sequence[Address],
        began: Callable[[str], None],
        puzzle_rules: Options | None = None,
    ) -> None:
        self._host = host
        self._servers = {LOCAL: QuacksServer(host, TOOLS), None: QuacksServer(host, TOOLS, lambda: None)}
        self._puzzle_rules = puzzle_rules
        self._addresses = {address.secret: address for address in addresses}
        self._began = began

    def app(self, hosts: Sequence[str]) -> Starlette:
        routes = [
            Route("/{secret}/", self._page),
            Route("/{secret}/call", self._call, methods=["POST"]),
            Route("/{secret}/again", self._again, methods=["POST"]),
            Route("/{secret}/practice", self._practice, methods=["POST"]),
        ]
        return Starlette(routes=routes, middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=hosts)])

    def _address(self, request: Request) -> Address:
        own = f"http://{request.headers['host']}"
        if request.headers.get("origin", own) != own:
            raise HTTPException(403, "Only the board's own page may call it.")
        if address := self._addresses.get(request.path_params["secret"]):
            return address
        raise HTTPException(404, "No seat has this address. Use one that quacks-mcp play has just printed.")

    async def _page(self, request: Request) -> Response:
        self._address(request)
        return HTMLResponse(page(), headers=_HEADERS)

    async def _call(self, request: Request) -> Response:
        address = self._address(request)
        tools = ("show_board",) if address.watch else ("show_board", *MOVE_TOOLS)
        match await _json_of(request):
            case {"name": name, "arguments": dict(arguments)} if name in tools:
                if arguments.get("seat") not in (None, "", address.key):
                    raise HTTPException(403, "This address is for another seat.")
                result = await self._servers[address.caller].call_tool(
                    name, arguments | {"seat": address.key}
                )
                # Results name the seat's key, which would let someone who only watches make moves.
                return _answer(text_of(result).replace(address.key, ""), error=result.is_error)
        raise HTTPException(400, f'Send JSON with "arguments" and a "name" from: {", ".join(tools)}.')

    async def _again(self, request: Request) -> Response:
        address = self._address(request)
        settings_for = easier_rematch if await _json_of(request) == {"easier": True} else rematch
        settings = settings_for(*await self._host.read(address.key))
        if settings is None or address.watch:
            return _answer("This seat cannot start another game.", error=True)
        result = await self._servers[address.caller].call_tool("new_game", settings)
        if result.is_error:
            return _answer(text_of(result), error=True)
        return self._lead_on(address, result.structured_content["seat"], result.structured_content["game"])

    async def _practice(self, request: Request) -> Response:
        address = self._address(request)
        if address.watch:
            return _answer("Someone who watches cannot practise.", error=True)
        call = Call("practice", {}, self._host, address.caller, None)
        try:
            match await _json_of(request):
                case {"moment": str(moment)}:
                    table = await from_moment(call, address.key, moment)
                case {"theme": str(theme), "from_here": bool(from_here)}:
                    key = address.key if from_here else None
                    table = await next_puzzle(call, key, theme and read_theme(theme), self._puzzle_rules)
                case _:
                    raise HTTPException(400, 'Send JSON with a "moment", or with "theme" and "from_here".')
        except (Refused, Refusal) as refusal:
            return _answer(str(refusal), error=True)
        is_puzzle = table.practice and table.practice.puzzle
        return self._lead_on(address, table.seats[0].key, "" if is_puzzle else table.name)

    def _lead_on(self, address: Address, key: str, game: str) -> Response:
        """The address of a seat in a new game. A guest stays a guest there."""
        fresh = address._replace(key=key)
        self._addresses[fresh.secret] = fresh
        if game and not fresh.guest:
            self._began(game)
        return _answer(fresh.path(with_key=False))


def _answer(text: str, *, error: bool = False) -> Response:
    return JSONResponse({"content": [{"type": "text", "text": text}], "isError": error}, headers=_HEADERS)


async def _json_of(request: Request) -> Any:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > LARGEST_CALL:
            raise HTTPException(413, f"A call may have {LARGEST_CALL} bytes at most.")
    with suppress(ValueError, RecursionError):
        return json.loads(body)
    return None
