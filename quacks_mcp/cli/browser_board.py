"""A host of our own for the board's page: it serves the page on loopback and passes its calls to the tools."""

import json
import secrets
import socket
import threading
import webbrowser
from contextlib import closing, suppress
from typing import Any

import anyio
import typer
import uvicorn
from mcp_types import TextContent
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from quacks_mcp.board.page import page
from quacks_mcp.server.app import QuacksServer, build_server
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.host import Host
from quacks_mcp.tables.storage.store import Store

LOOPBACK = "127.0.0.1"
LARGEST_CALL = 10_000
PAGE_TOOLS = ("show_board", "new_game", "draw_chip", "stop", "use_flask", "choose", "buy", "spend_rubies")
_HEADERS = {"cache-control": "no-store", "referrer-policy": "no-referrer", "x-frame-options": "DENY"}


def board_app(server: QuacksServer, secret: str) -> Starlette:
    """Everything lies under `secret`, so other pages in the browser and other users cannot reach it."""

    async def show(_: Request) -> Response:
        return HTMLResponse(page(), headers=_HEADERS)

    async def call(request: Request) -> Response:
        body = b""
        async for chunk in request.stream():
            body += chunk
            if len(body) > LARGEST_CALL:
                return PlainTextResponse(f"A call may have {LARGEST_CALL} bytes at most.", 413)
        with suppress(ValueError, RecursionError):
            body = json.loads(body)
        match body:
            case {"name": name, "arguments": dict(arguments)} if name in PAGE_TOOLS:
                result = await server.call_tool(name, arguments)
                return JSONResponse(
                    result.model_dump(mode="json", by_alias=True, include={"content", "is_error"})
                )
        return PlainTextResponse(
            f'Send JSON with "arguments" and a "name" from: {", ".join(PAGE_TOOLS)}.', 400
        )

    return Starlette(
        routes=[Route(f"/{secret}/", show), Route(f"/{secret}/call", call, methods=["POST"])],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=[LOOPBACK, "localhost"])],
    )


def serve_board(
    game: str | None, settings: dict[str, Any], *, watch: bool, port: int, open_browser: bool
) -> None:
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError as error:
        raise Refused(
            f"Cannot listen on port {port}: {error.strerror}. Leave --port out for a free one."
        ) from None

    async def serve(store: Store) -> None:
        server, secret = build_server(Host(store, workers=True)), secrets.token_urlsafe(16)
        title, keys = _boards(
            store, await _new_game(server, settings) if game is None else game.strip().lower()
        )
        base = f"http://{LOOPBACK}:{listener.getsockname()[1]}/{secret}/"
        addresses = [f"{base}#seat={key}{'&watch=true' if watch else ''}" for key in keys.values()]
        for name, address in zip(keys, addresses, strict=True):
            typer.echo(f"{name}'s board: {address}")
        typer.echo(f"Every move is saved. Ctrl+C ends this; to carry on later: quacks-mcp play {title}")
        if open_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=addresses[:1], daemon=True).start()
        config = uvicorn.Config(board_app(server, secret), log_level="error", lifespan="off", ws="none")
        await uvicorn.Server(config).serve([listener])

    with listener, closing(Store()) as store, suppress(KeyboardInterrupt):
        anyio.run(serve, store)


async def _new_game(server: QuacksServer, settings: dict[str, Any]) -> str:
    result = await server.call_tool("new_game", settings)
    if result.is_error:
        raise Refused(" ".join(block.text for block in result.content if isinstance(block, TextContent)))
    return str(result.structured_content["game"])


def _boards(store: Store, game: str) -> tuple[str, dict[str, str]]:
    """The game's name and seat keys by player: one for a key, all for a name."""
    with suppress(Refused):
        saved = store.open(game)
        return saved.table.name, {saved.table.names[saved.seat]: game}
    table = store.open_by_name(game).table
    return table.name, {
        name: seat.key for name, seat in zip(table.names, table.seats, strict=True) if seat.key
    }
