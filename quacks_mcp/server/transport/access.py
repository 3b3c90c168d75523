"""Who may reach the server over HTTP."""

import ipaddress
import logging
import re
from collections.abc import Iterable
from contextvars import ContextVar

from starlette.datastructures import Headers
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from quacks_engine.text.refusals import echo
from quacks_mcp.server.transport.stdio import TOO_LARGE
from quacks_mcp.server.transport.tokens import Tokens
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.limits import LARGEST_REQUEST

HEALTH = "/health"
MCP = "/mcp"
_PRIVATE = re.compile(rf"/p/(.+){MCP}/?")
_LOOPBACK_NAMES = {"localhost", "127.0.0.1", "::1"}
_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::\d{1,5})?")

_log = logging.getLogger(__name__)
caller: ContextVar[str | None] = ContextVar("caller", default=None)


def is_loopback(address: str) -> bool:
    """Names are never looked up: what they stand for can change."""
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address.lower() == "localhost"


def private_path(token: str) -> str:
    return f"/p/{token}{MCP}"


class Access:
    """The rules for one server. Refuses to exist if they would leave it open to other machines."""

    def __init__(
        self,
        address: str = "127.0.0.1",
        tokens: Tokens | None = None,
        hosts: Iterable[str] = (),
        origins: Iterable[str] = (),
        private_addresses: bool = False,
    ) -> None:
        if private_addresses and not tokens:
            raise Refused(
                "A private address holds a caller's token, so --private-addresses needs --tokens FILE."
            )
        self._tokens, self._private_addresses = tokens, private_addresses
        self.address = address
        self._origins = {origin.lower().rstrip("/") for origin in origins}
        named = set()
        for host in hosts:
            if not (name := _host_of(host)):
                raise Refused(f"--allow-host takes a name such as quacks.example.org, not {echo(host)}.")
            named.add(name)
        for name in (address, *sorted(named)):
            if not tokens and not is_loopback(name):
                raise Refused(
                    f"Serving at {echo(name)} lets other machines in, so it needs bearer tokens. "
                    "Give --tokens FILE, which `quacks-mcp invite NAME --tokens FILE` writes."
                )
        self._hosts = (_LOOPBACK_NAMES | named | {address.lower()}) - {"", "0.0.0.0", "::"}

    def guard(self, app: ASGIApp) -> ASGIApp:
        """Wraps the whole application, because the SDK's own checks skip added routes."""

        async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
            answer = app if scope["type"] == "lifespan" else self._refusal(scope) or app
            await answer(scope, receive, send)

        return guarded

    def _refusal(self, scope: Scope) -> Response | None:
        headers = Headers(scope=scope)
        hosts = headers.getlist("host")
        # The address that the connection came in on is no name, so nobody can rebind it.
        reached_at = (scope.get("server") or [None])[0]
        if len(hosts) != 1 or _host_of(hosts[0]) not in {*self._hosts, reached_at}:
            return _refuse(
                421, "This server does not answer to that Host. Its owner can add it with --allow-host."
            )
        if not all([self._knows(origin.lower()) for origin in headers.getlist("origin")]):
            return _refuse(
                403, "This server does not accept that Origin. Its owner can add it with --allow-origin."
            )
        owner = None
        if self._tokens and scope["path"] != HEALTH:
            scheme, _, token = headers.get("authorization", "").partition(" ")
            private = _PRIVATE.fullmatch(scope["path"]) if self._private_addresses else None
            if private:
                owner = self._tokens.owner_of(private[1])
                scope.update(path=MCP, raw_path=MCP.encode())  # so that nothing further in can log it
            elif scheme.lower() == "bearer":
                owner = self._tokens.owner_of(token.strip())
            if owner is None and self._private_addresses and (private or scope["path"] != MCP):
                # A 401, here or at /.well-known, would send a connector looking for an OAuth server.
                return _refuse(404, "Nothing is at this address. Ask the server's owner for a new one.")
            if owner is None:
                return _refuse(
                    401, "Send the header Authorization: Bearer TOKEN, with a token from the server's owner."
                )
        if not self._tokens and ("x-forwarded-for" in headers or "forwarded" in headers):
            return _refuse(403, "Behind a proxy this server needs bearer tokens. Start it with --tokens.")
        size = headers.get("content-length", "")
        if size.isdecimal() and (len(size) > 18 or int(size) > LARGEST_REQUEST):
            return _refuse(413, TOO_LARGE)
        caller.set(owner)
        return None

    def _knows(self, origin: str) -> bool:
        scheme, _, authority = origin.partition("://")
        return origin in self._origins or (scheme in ("http", "https") and _host_of(authority) in self._hosts)


def _host_of(authority: str) -> str:
    found = _AUTHORITY.fullmatch(authority.lower())
    return found[1] or found[2] if found else ""


def _refuse(status: int, message: str) -> Response:
    """In JSON-RPC's form, so that clients show the message."""
    _log.warning("Refused a request with %d: %s", status, message)
    body = {"jsonrpc": "2.0", "id": None, "error": {"code": -32600, "message": message}}
    return JSONResponse(body, status, {"WWW-Authenticate": "Bearer"} if status == 401 else None)
