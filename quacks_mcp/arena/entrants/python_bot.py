"""The referee's side of a user's Python bot, which runs in a process that can be ended."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, Final

from quacks_engine import Bot, Move, Refusal, View, parse_move
from quacks_engine.formats.record import write_entry
from quacks_mcp.arena.child import Child, Gone
from quacks_mcp.arena.entrants.loading import LAST_WORDS, is_users, tidy
from quacks_mcp.arena.entrants.seating import Place
from quacks_mcp.arena.errors import Foul
from quacks_mcp.arena.plan import Contestant

START_SECONDS: Final = 120.0  # to import a bot, which may load a large library

write_step = lru_cache(maxsize=8192)(write_entry)
_read_move = lru_cache(maxsize=1024)(parse_move)


class PythonBot:
    _place: Place

    def __init__(self, contestant: Contestant) -> None:
        self._contestant = contestant
        self._child: Child | None = None
        self._told: int | None = None  # how many of this game's steps the child knows
        self._files = contextlib.ExitStack()
        self._folder = Path()

    def check(self) -> None:
        self._start()
        self._ask(START_SECONDS, "check")

    @contextlib.contextmanager
    def sit(self, place: Place) -> Iterator[Bot]:
        self._place, self._told = place, None
        yield self

    def choose(self, view: View) -> Move:
        place, seconds = self._place, self._contestant.seconds
        game = place.game
        if self._told is None:
            self._start()
            names = [player.name for player in game.players]
            self._ask(
                max(seconds, START_SECONDS), "sit", names, game.options.to_data(), place.seat, place.luck
            )
            self._told = 0
        steps = [write_step(entry) for entry in game.entries[self._told :]]
        self._told += len(steps)
        try:
            return _read_move(self._ask(seconds, "choose", steps))
        except Refusal as refusal:
            raise Foul("illegal", str(refusal)) from None

    def close(self) -> None:
        if self._child is not None:
            self._child.close()
        self._files.close()
        self._child = self._told = None

    def _start(self) -> None:
        if self._child is not None:
            return
        self._folder = self._files.enter_context(self._contestant.bundle.folder())
        self._child = Child("quacks_mcp.arena.entrants.bot_process")
        try:
            self._ask(START_SECONDS, "load", str(self._folder), *self._contestant.target)
        except Foul:
            self.close()
            raise

    def _ask(self, seconds: float, *message: object) -> Any:
        child = self._child
        assert child is not None
        with contextlib.suppress(Gone):
            answer = child.ask(message, seconds)
            if isinstance(answer, Foul):
                raise Foul(
                    answer.kind, tidy(answer.message, self._folder), tidy(answer.traceback, self._folder)
                )
            if not child.timed_out:
                return answer
        lines = []
        with contextlib.suppress(OSError):  # it ended before it began
            lines = Path(child.scratch, LAST_WORDS).read_text("ascii", "replace").splitlines()
        traceback = tidy("\n".join(filter(is_users, lines)), self._folder)
        self.close()
        if child.timed_out:
            raise Foul("timeout", f"no answer within {seconds:g} s", traceback)
        raise Foul("exit", f"the bot's process {child.how_it_ended()}", traceback)
