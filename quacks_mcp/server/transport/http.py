"""Serving many players over Streamable HTTP."""

import gc
import logging
import signal
import socket
import sys
from contextlib import closing, suppress

import uvicorn
from anyio.to_thread import run_sync
from mcp.server.transport_security import TransportSecuritySettings
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp

from quacks_mcp import __version__
from quacks_mcp.server.app import build_server
from quacks_mcp.server.logs import log_to_stderr
from quacks_mcp.server.transport.access import HEALTH, Access, caller
from quacks_mcp.server.transport.heap import Heap
from quacks_mcp.tables import limits
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.host import Host
from quacks_mcp.tables.storage.store import Store

_GRACE_SECONDS = 10
_TRIM_TICKS = 50  # uvicorn ticks ten times a second
_KEEP_ALIVE_SECONDS = 150  # longer than proxies keep an idle connection, so that they never meet a closed one

_log = logging.getLogger(__name__)


def http_app(host: Host, access: Access) -> ASGIApp:
    server = build_server(host, caller.get)

    async def health(_: Request) -> JSONResponse:
        try:
            await run_sync(host.store.check)
        except Refused:
            return JSONResponse({"status": "the saved games cannot be read; see the log"}, 503)
        return JSONResponse({"status": "ok", "version": __version__, "waiting": len(host.watch)})

    server.custom_route(HEALTH, ["GET"])(health)
    app = server.streamable_http_app(
        stateless_http=True,  # with no sessions, a restart costs a client nothing
        json_response=True,
        max_request_body_size=limits.LARGEST_REQUEST,
        transport_security=TransportSecuritySettings(enable_dns_rebinding_protection=False),  # see `guard`
    )
    return access.guard(app)


class _Server(uvicorn.Server):
    def __init__(self, host: Host, access: Access) -> None:
        config = uvicorn.Config(
            http_app(host, access),
            interface="asgi3",
            ws="none",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        super().__init__(config)
        self._host = host
        self._heap = Heap()

    async def on_tick(self, counter: int) -> bool:
        if counter % _TRIM_TICKS == 0:
            self._heap.trim()
        return await super().on_tick(counter)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        for listener in sockets or ():
            address, port = listener.getsockname()[:2]
            shown = f"[{address}]" if ":" in address else address
            _log.info(
                "Serving at http://%s:%d/mcp, with the games in %s",
                shown,
                port,
                self._host.store.database.path,
            )

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._host.watch.stop()
        await super().shutdown(sockets)


def serve_http(access: Access, port: int) -> None:
    """Until SIGINT or SIGTERM. Calls that are under way then finish, and waiting calls answer at once."""
    with closing(Store()) as store:
        store.check()
        with _listen(access.address, port) as listener:
            log_to_stderr(logging.INFO)
            _allow_many_connections()
            server = _Server(Host(store, workers=True), access)
            gc.freeze()  # a full collection would otherwise walk the SDK's objects, and pause every game
            # Uvicorn raises the signal again once it has stopped, and by default that would skip closing the store.
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            with suppress(KeyboardInterrupt):
                server.run([listener])
    _log.info("Stopped")


def _listen(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET
        )
    except (OSError, UnicodeError, TypeError) as error:
        raise Refused(
            f"Cannot listen on {address}, port {port}: {error}. Try another --port or --host."
        ) from error
    # Connections inherit this. Without it, the body of each answer waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _allow_many_connections() -> None:
    """Each waiting call holds one, and the usual allowance is 256 or 1,024 open files."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4 * limits.MOST_WAITS
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, hard) if hard > 0 else wanted, hard))
