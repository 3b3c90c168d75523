"""Change notices for listeners, whichever process made the change."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from weakref import WeakValueDictionary

import anyio
from anyio.to_thread import run_sync
from mcp.server.context import CallNext, HandlerResult, ServerRequestContext
from mcp.server.subscriptions import SUBSCRIPTION_ID_META_KEY, InMemorySubscriptionBus, ResourceUpdated
from mcp.shared.exceptions import MCPError
from mcp_types import INVALID_PARAMS, SubscriptionsListenResult

from quacks_mcp.server.resources import seat_uris
from quacks_mcp.tables import limits
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.host import Host

_SEAT_URI = re.compile(r"quacks://seats/(\w+)/[\w.]+")


@dataclass
class _Heard:
    """One seat, shared by its listeners so that each change is announced once."""

    game: int
    revision: int | None  # None once the game is deleted


class Notices:
    """SDK middleware that watches the games of a `subscriptions/listen` stream for as long as it is open."""

    def __init__(self, host: Host) -> None:
        self.bus = InMemorySubscriptionBus()
        self._host = host
        self._listeners = 0
        self._heard: WeakValueDictionary[str, _Heard] = WeakValueDictionary()

    async def __call__(self, ctx: ServerRequestContext[Any, Any], call_next: CallNext) -> HandlerResult:
        if ctx.method != "subscriptions/listen":
            return await call_next(ctx)
        if self._listeners >= limits.MOST_LISTENERS:
            raise MCPError(
                INVALID_PARAMS,
                f"This server has {limits.MOST_LISTENERS:,} listeners, the limit. Use get_state with wait_seconds.",
            )
        self._listeners += 1
        try:
            return await self._listen(ctx, call_next)
        finally:
            self._listeners -= 1

    async def _listen(self, ctx: ServerRequestContext[Any, Any], call_next: CallNext) -> HandlerResult:
        try:
            found = await run_sync(self._find, _keys_in(ctx.params))
            seats = {key: self._heard.setdefault(key, heard) for key, heard in found.items()}
            self._host.watch.check_room(_revisions(seats))
        except Refused as refusal:
            raise MCPError(INVALID_PARAMS, str(refusal)) from None
        # This result ends the stream in good order, and the client may then listen again.
        result: HandlerResult = SubscriptionsListenResult(_meta={SUBSCRIPTION_ID_META_KEY: ctx.request_id})
        failure = None
        async with anyio.create_task_group() as group:
            group.start_soon(self._announce, seats, group.cancel_scope)
            try:
                result = await call_next(ctx)
            except Exception as error:  # raised in here, it would reach the SDK wrapped in a group
                failure = error
            group.cancel_scope.cancel()
        if failure is not None:
            raise failure
        return result

    def _find(self, keys: set[str]) -> dict[str, _Heard]:
        games = {}
        for key in keys:
            with suppress(Refused):  # the protocol accepts any address, and stays silent about it
                games[key] = self._host.store.locate(key)[0]
        now = self._host.store.revisions(games.values()) if games else {}
        return {key: _Heard(game, now.get(game)) for key, game in games.items()}

    async def _announce(self, seats: dict[str, _Heard], stream: anyio.CancelScope) -> None:
        watch = self._host.watch
        with suppress(Refused):
            while not watch.stopped:
                await watch.wait(_revisions(seats), math.inf)
                now = await run_sync(self._host.store.revisions, list(_revisions(seats)))
                for key, heard in seats.items():
                    revision = now.get(heard.game)
                    if heard.revision is not None and (revision is None or revision > heard.revision):
                        heard.revision = revision
                        with anyio.CancelScope(shield=True):  # other listeners count on it
                            for uri in seat_uris(key):
                                await self.bus.publish(ResourceUpdated(uri=uri))
        stream.cancel()


def _revisions(seats: dict[str, _Heard]) -> dict[int, int]:
    """The oldest that any of the seats has heard of, by game."""
    known = [(heard.game, heard.revision) for heard in seats.values() if heard.revision is not None]
    return dict(sorted(known, reverse=True))


def _keys_in(params: Any) -> set[str]:
    match params:
        case {"notifications": {"resourceSubscriptions": list(uris)}}:
            if len(uris) > limits.MOST_URIS:
                raise Refused(f"A listener can follow at most {limits.MOST_URIS} resources.")
            return {found[1] for uri in uris if (found := _SEAT_URI.fullmatch(str(uri)))}
    return set()
