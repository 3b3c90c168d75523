"""Who may reach the server over HTTP."""

import hashlib
import ipaddress
import logging
import re
from collections.abc import Iterable
from contextvars import ContextVar
from pathlib import Path

from starlette.datastructures import Headers
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from quacks_engine.formats.encoding import decode
from quacks_engine.text.refusals import echo
from quacks_mcp.server.transport.stdio import TOO_LARGE
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.limits import LARGEST_REQUEST

HEALTH = "/health"
SHORTEST_TOKEN = 20
_LARGEST_FILE = 1_000_000
_LOOPBACK_NAMES = {"localhost", "127.0.0.1", "::1"}
_AUTHORITY = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::\d{1,5})?")
_TOKEN_LINE = re.compile(r"(?P<name>[\w.@+-]{1,40})(?:\s*[:=,;]\s*|\s+)(?P<token>[A-Za-z0-9._~+/-]+=*)")

_log = logging.getLogger(__name__)
caller: ContextVar[str | None] = ContextVar("caller", default=None)


def is_loopback(address: str) -> bool:
    """Names are never looked up: what they stand for can change."""
    try:
        return ipaddress.ip_address(address).is_loopback
    except ValueError:
        return address.lower() == "localhost"


def read_tokens(file: Path) -> dict[str, str]:
    """Callers' names by token, from lines of `NAME TOKEN`. No message quotes a line, which may hold a secret."""
    try:
        with file.open("rb") as source:
            data = source.read(_LARGEST_FILE + 1)
        if len(data) > _LARGEST_FILE:
            raise Refused(f"{file} is too large for a file of tokens: at most {_LARGEST_FILE:,} bytes.")
        text = decode(data)
    except OSError as error:
        raise Refused(f"Cannot read {file}: {error.strerror}.") from error
    except UnicodeError as error:
        raise Refused(f"{file}: {error}.") from error
    names: dict[str, str] = {}
    for number, line in enumerate(text.splitlines(), 1):
        if not (entry := line.partition("#")[0].strip()):
            continue
        read = _TOKEN_LINE.fullmatch(entry)
        if read is None or len(read["token"]) < SHORTEST_TOKEN:
            raise Refused(
                f"{file}, line {number}: write a one-word name, a space, and a token of at least "
                f"{SHORTEST_TOKEN} letters and digits."
            )
        if names.setdefault(read["token"], read["name"].casefold()) != read["name"].casefold():
            raise Refused(f"{file}, line {number}: another caller has this token. Give each their own.")
    if not names:
        raise Refused(f"{file} has no tokens. Write a line for each caller: a name, a space and a token.")
    return names


class Access:
    """The rules for one server. Refuses to exist if they would leave it open to other machines."""

    def __init__(
        self,
        address: str = "127.0.0.1",
        tokens: dict[str, str] | None = None,
        hosts: Iterable[str] = (),
        origins: Iterable[str] = (),
    ) -> None:
        self.address = address
        self._origins = {origin.lower().rstrip("/") for origin in origins}
        # By digest, so that the time of a look-up says nothing about a token.
        self._owners = {_digest(token): f"token:{name}" for token, name in (tokens or {}).items()}
        named = set()
        for host in hosts:
            if not (name := _host_of(host)):
                raise Refused(f"--allow-host takes a name such as quacks.example.org, not {echo(host)}.")
            named.add(name)
        for name in (address, *sorted(named)):
            if not tokens and not is_loopback(name):
                raise Refused(
                    f"Serving at {echo(name)} lets other machines in, so it needs bearer tokens. "
                    "Give --tokens FILE, with a line for each caller: a name, a space and a token."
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
        if self._owners and scope["path"] != HEALTH:
            scheme, _, token = headers.get("authorization", "").partition(" ")
            owner = self._owners.get(_digest(token.strip())) if scheme.lower() == "bearer" else None
            if owner is None:
                return _refuse(
                    401, "Send the header Authorization: Bearer TOKEN, with a token from the server's owner."
                )
        if not self._owners and ("x-forwarded-for" in headers or "forwarded" in headers):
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


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode()).digest()


def _refuse(status: int, message: str) -> Response:
    """In JSON-RPC's form, so that clients show the message."""
    _log.warning("Refused a request with %d: %s", status, message)
    body = {"jsonrpc": "2.0", "id": None, "error": {"code": -32600, "message": message}}
    return JSONResponse(body, status, {"WWW-Authenticate": "Bearer"} if status == 401 else None)
