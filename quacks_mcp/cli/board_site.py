"""A host of our own for the board's page: each seat's address serves the page and passes on that seat's calls."""

import hashlib
import json
from base64 import urlsafe_b64encode
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from mcp_types import CallToolResult, TextContent
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from quacks_mcp.board.page import page
from quacks_mcp.server.app import QuacksServer
from quacks_mcp.server.board import rematch

LARGEST_CALL = 10_000
MOVE_TOOLS = ("draw_chip", "stop", "use_flask", "choose", "buy", "spend_rubies", "report", "correct")
_HEADERS = {"cache-control": "no-store", "referrer-policy": "no-referrer", "x-frame-options": "DENY"}


class Address(NamedTuple):
    """One seat's way in."""

    key: str
    watch: bool = False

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
    """`began` hears the name of each game that "Play again" starts."""

    def __init__(
        self, server: QuacksServer, addresses: Sequence[Address], began: Callable[[str], None]
    ) -> None:
        self._server = server
        self._addresses = {address.secret: address for address in addresses}
        self._began = began

    def app(self, hosts: Sequence[str]) -> Starlette:
        routes = [
            Route("/{secret}/", self._page),
            Route("/{secret}/call", self._call, methods=["POST"]),
            Route("/{secret}/again", self._again, methods=["POST"]),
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
                result = await self._server.call_tool(name, arguments | {"seat": address.key})
                # Results name the seat's key, which would let someone who only watches make moves.
                return _answer(text_of(result).replace(address.key, ""), error=result.is_error)
        raise HTTPException(400, f'Send JSON with "arguments" and a "name" from: {", ".join(tools)}.')

    async def _again(self, request: Request) -> Response:
        address = self._address(request)
        settings = rematch(*await self._server.backend.read(address.key))
        if settings is None or address.watch:
            return _answer("This seat cannot start another game.", error=True)
        result = await self._server.call_tool("new_game", settings)
        if result.is_error:
            return _answer(text_of(result), error=True)
        fresh = Address(result.structured_content["seat"])
        self._addresses[fresh.secret] = fresh
        self._began(result.structured_content["game"])
        return _answer(fresh.path(with_key=False))


def text_of(result: CallToolResult) -> str:
    return " ".join(block.text for block in result.content if isinstance(block, TextContent))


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
