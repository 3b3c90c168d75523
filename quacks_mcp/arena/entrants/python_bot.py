"""The referee's side of a user's Python bot, which runs in a process that can be ended."""

from __future__ import annotations

import contextlib
import tempfile
import time
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import IO, Any, Final

from quacks_engine import Bot, Move, Refusal, View, parse_move
from quacks_engine.formats.record import write_entry
from quacks_mcp.arena.child import Child, Gone
from quacks_mcp.arena.entrants.loading import LAST_WORDS, LONGEST_OUTPUT, last_frames, tidy
from quacks_mcp.arena.entrants.redaction import redact
from quacks_mcp.arena.entrants.seating import Place
from quacks_mcp.arena.errors import Foul
from quacks_mcp.arena.plan import Contestant

START_SECONDS: Final = 10.0  # for a bot's own code at import, and for making it
LIBRARY_SECONDS: Final = 120.0  # on top, for the libraries that it imports
# How long a bot is waited for while it hangs in game after game.
_SHORTEST_WAIT: Final = 1.0  # seconds
_SLOWER: Final = 10  # times its slowest answer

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
        self._output: IO[bytes] | None = None
        self._printed = self._printed_at_import = b""
        self._hung = False  # at its last decision
        self._hung_games = 0  # in a row
        self._slowest = 0.0

    def check(self) -> None:
        self._start()
        self._prepare("check")
        self._take_output()

    @contextlib.contextmanager
    def sit(self, place: Place) -> Iterator[Bot]:
        self._place, self._told, self._printed, self._hung = place, None, b"", False
        hung_before = self._hung_games
        yield self
        if self._hung_games == hung_before:
            self._hung_games = 0
        place.printed = _readable(self._printed + self._take_output())
        place.printed_at_import, self._printed_at_import = _readable(self._printed_at_import), b""

    def choose(self, view: View) -> Move:
        hung, self._hung = self._hung, False
        try:
            return self._choose()
        except Foul as foul:
            self._hung = foul.kind == "timeout"
            # Started afresh, it has run into its loop again. Waiting for that at every decision would take hours.
            foul.final = foul.again = hung and self._hung
            self._hung_games += foul.final
            raise

    def _choose(self) -> Move:
        place, seconds = self._place, self._contestant.seconds
        game = place.game
        if self._told is None:
            self._start()
            names = [player.name for player in game.players]
            self._prepare("sit", names, game.options.to_data(), place.seat, place.luck)
            self._told = 0
        steps = [*map(write_entry if place.exam else write_step, game.entries[self._told :])]
        self._told += len(steps)
        # It has its full time after 0, 1, 2, 4, 8... such games, so one that is only slow soon shows it.
        if self._hung_games.bit_count() > 1:
            seconds = min(seconds, max(_SHORTEST_WAIT, round(_SLOWER * self._slowest)))
        try:
            asked = time.monotonic()
            answer = self._ask(seconds, "choose", steps)
            self._slowest = max(self._slowest, time.monotonic() - asked)
            return _read_move(answer)
        except Foul as foul:
            if foul.kind == "timeout" and seconds < self._contestant.seconds:
                foul.message += ", to which its time was cut after it hung in game after game"
            raise
        except Refusal as refusal:
            raise Foul("illegal", str(refusal)) from None

    def close(self) -> None:
        if self._child is not None:
            self._child.close()
        self._printed += self._take_output()
        self._files.close()
        self._child = self._told = self._output = None

    def _start(self) -> None:
        if self._child is not None:
            return
        self._folder = self._files.enter_context(self._contestant.bundle.folder())
        self._output = self._files.enter_context(tempfile.TemporaryFile(buffering=0))  # noqa: SIM115
        self._child = Child("quacks_mcp.arena.entrants.bot_process", self._output)
        try:
            self._ask(LIBRARY_SECONDS, "hello")
            arguments = ", ".join(self._contestant.arguments)
            self._prepare("load", str(self._folder), *self._contestant.target, arguments)
        except Foul:
            self.close()
            raise
        self._printed_at_import = self._take_output()

    def _prepare(self, *message: object) -> None:
        try:
            self._ask(max(self._contestant.seconds, START_SECONDS), *message, excusable=LIBRARY_SECONDS)
        except Foul as foul:
            if foul.kind == "timeout":
                doing = "being imported" if message[0] == "load" else "being made"
                foul.message += f" while {doing}. If that is no endless loop, raise its move_seconds."
            raise

    def _take_output(self) -> bytes:
        """The child shares the file's position, and is idle now."""
        if self._output is None or not self._output.tell():
            return b""
        self._output.seek(0)
        printed = self._output.read(LONGEST_OUTPUT + 1)
        self._output.seek(0)
        self._output.truncate()
        return printed

    def _ask(self, seconds: float, *message: object, excusable: float = 0.0) -> Any:
        child = self._child
        assert child is not None
        with contextlib.suppress(Gone):
            answer = child.ask(message, seconds, excusable)
            if isinstance(answer, Foul):
                raise Foul(
                    answer.kind, tidy(answer.message, self._folder), tidy(answer.traceback, self._folder)
                )
            if not child.timed_out:
                return answer
        dump = ""
        with contextlib.suppress(OSError):  # it ended before it began
            dump = Path(child.scratch, LAST_WORDS).read_text("ascii", "replace")
        traceback = tidy(redact(last_frames(dump, self._folder, self._contestant.bundle.files)), self._folder)
        self.close()
        if child.timed_out:
            raise Foul("timeout", f"no answer within {seconds:g} s", traceback)
        raise Foul("exit", f"the bot's process {child.how_it_ended()}", traceback)


def _readable(printed: bytes) -> str:
    text = redact(printed[:LONGEST_OUTPUT].decode(errors="replace")).replace("\r\n", "\n")
    return f"{text}\n[The rest was not kept.]" if len(printed) > LONGEST_OUTPUT else text
