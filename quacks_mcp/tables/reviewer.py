"""Reviewing saved games, and keeping the reviews of those that are finished."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import anyio
from anyio.to_thread import run_sync

from quacks_engine import Refusal
from quacks_mcp import __version__
from quacks_mcp.tables.errors import Busy, Refused
from quacks_mcp.tables.real.table import RealTable
from quacks_mcp.tables.storage.database import Unusable
from quacks_mcp.tables.storage.reviews import Reviews, Shelved
from quacks_mcp.tables.storage.store import Saved, Store
from quacks_mcp.tables.table import Table
from quacks_mcp.tables.thinking import Thinker
from quacks_strategy.review import Review
from quacks_strategy.review.judge import AssumedMove
from quacks_strategy.review.report import objection
from quacks_strategy.review.stored import review_round, sum_up, weights_mark

Report = Callable[[int, int], Awaitable[None]]  # how many are done, and of how many

_MOVE_FOR = {"bought": "buy", "spent": "rubies", "then_stop": "stop", "option": "choose"}  # by assumed fact
_log = logging.getLogger(__name__)


def is_current(review: dict[str, Any] | None) -> bool:
    """Whether today's coach made it."""
    return review is not None and review.get("coach") == _coach()


def _coach() -> str:
    return f"{__version__} {weights_mark()}"


class Reviewer:
    def __init__(self, store: Store, thinker: Thinker) -> None:
        self.kept = Reviews(store)
        self.failed: set[str] = set()  # games whose records cannot be reviewed
        self._store = store
        self._thinker = thinker
        self._behind: dict[tuple[str, str], asyncio.Task[None]] = {}
        self._one_behind = anyio.Lock()  # so that advice always finds a free worker

    async def review(self, saved: Saved, report: Report | None = None) -> dict[str, Any]:
        """The review of a game's `seat`, in the form that is kept. `report` hears of each round."""
        table, seat = saved.table, saved.seat
        is_final = table.over and not (table.practice and table.practice.puzzle)
        kept = await run_sync(self.kept.of_seat, saved) if is_final else None
        if kept and is_current(kept):
            return kept
        record = await run_sync(self._store.record, saved)
        if refusal := objection(record, seat):
            raise Refused(refusal)
        stored, found, assumed = record.to_data(), Review(), _assumed_moves(table, seat)
        first, since = (table.practice.round, table.practice.since) if table.practice else (1, 0)
        for round_ in range(first, table.game.round + 1):
            found.add(await self._thinker.think(review_round, stored, seat, round_, assumed, since))
            if report:
                await report(round_, table.game.round)
        review = {"coach": _coach()} | await self._thinker.think(sum_up, stored, seat, found)
        if is_final:
            with suppress(Unusable):  # a full disk need not withhold the review
                await run_sync(self.kept.keep, saved, review)
        return review

    async def shelf(self, owner: str, player: str) -> list[Shelved]:
        """A player's finished games, oldest first, with such reviews as are kept."""
        await run_sync(self.kept.sort, owner)
        return await run_sync(self.kept.of_player, owner, player)

    async def fill_in(self, entry: Shelved) -> Shelved:
        """With today's review, or as it was if its record cannot be reviewed."""
        try:
            saved = await run_sync(self._store.open_by_name, entry.game)
            return entry._replace(review=await self.review(replace(saved, seat=entry.seat)))
        except (Busy, Unusable):
            raise
        except (Refused, Refusal):
            self.failed.add(entry.game)
            return entry

    def is_behind(self, owner: str, player: str) -> bool:
        return (owner, player) in self._behind

    def catch_up(self, owner: str, player: str, shelf: list[Shelved]) -> None:
        """Review the rest in the background, for as long as the server runs: the missing first, then the old."""
        wanted = [
            each for each in reversed(shelf) if not is_current(each.review) and each.game not in self.failed
        ]
        if wanted and not self.is_behind(owner, player):
            wanted.sort(key=lambda each: each.review is not None)
            # It outlives the call, so it cannot belong to the call's task group.
            task = self._behind[owner, player] = asyncio.create_task(self._work_off(wanted))
            task.add_done_callback(lambda _: self._behind.pop((owner, player)))

    async def _work_off(self, wanted: list[Shelved]) -> None:
        try:
            for entry in wanted:
                async with self._one_behind:
                    await self.fill_in(entry)
        except Refused as refusal:  # the next call for progress starts again
            _log.info("Reviewing in the background has paused: %s", refusal)


def _assumed_moves(table: Table, seat: int) -> list[AssumedMove]:
    assumed = table.assumed(seat) if isinstance(table, RealTable) else []
    moves = [(each, _MOVE_FOR.get(each.fact or each.was)) for each in assumed]
    return [(each.round, move, each.about) for each, move in moves if move]
