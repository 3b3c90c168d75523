"""Waiting for games to change, with no thread, database lock or background task."""

from collections import Counter
from collections.abc import Mapping

import anyio
from anyio.to_thread import run_sync

from quacks_mcp.tables import limits
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.storage.store import Store

POLL_SECONDS = 0.05


class Watch:
    """This process's changes wake a waiter at once. One waiter at a time looks for others', on behalf of all."""

    def __init__(self, store: Store) -> None:
        self.stopped = False
        self._store = store
        self._waiters: dict[anyio.CancelScope, Mapping[int, int]] = {}
        self._watched: Counter[int] = Counter()
        self._lookout = anyio.Lock()
        self._next_look = 0.0

    def __len__(self) -> int:
        return len(self._waiters)

    def check_room(self, games: Mapping[int, int]) -> None:
        if len(self) >= limits.MOST_WAITS or any(
            [self._watched[g] >= limits.MOST_WAITS_A_GAME for g in games]
        ):
            raise Refused(
                f"Too many calls are waiting: at most {limits.MOST_WAITS_A_GAME} for a game and "
                f"{limits.MOST_WAITS:,} in all. Ask without waiting, or try again soon."
            )

    async def wait(self, revisions: Mapping[int, int], seconds: float) -> None:
        """Until one of these games, by id, has left its revision, the time is up, or the server stops."""
        if self.stopped:
            return
        self.check_room(revisions)
        with anyio.move_on_after(seconds) as waiter:
            self._waiters[waiter] = revisions
            self._watched.update(revisions.keys())
            try:
                if not revisions:
                    await anyio.sleep_forever()
                async with self._lookout:
                    while True:
                        await self._look()
            finally:
                del self._waiters[waiter]
                for game in revisions:
                    self._watched[game] -= 1
                    if not self._watched[game]:
                        del self._watched[game]

    def changed(self, game: int) -> None:
        if game in self._watched:
            for waiter, revisions in self._waiters.items():
                if game in revisions:
                    waiter.cancel()

    def stop(self) -> None:
        """Let every waiter go, now and from now on."""
        self.stopped = True
        for waiter in self._waiters:
            waiter.cancel()

    async def _look(self) -> None:
        await anyio.sleep_until(self._next_look)
        self._next_look = anyio.current_time() + POLL_SECONDS
        waiters = list(self._waiters.items())  # a later one may know more than this look will
        try:
            now = await run_sync(self._store.revisions, list(self._watched))
        except Refused:
            self._next_look += 1  # the fault is in the log, and each waiter meets it when its time is up
            return
        for waiter, revisions in waiters:
            if any([now.get(game) != revision for game, revision in revisions.items()]):
                waiter.cancel()
