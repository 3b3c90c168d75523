"""A seat that is played through tools. To the loop it is a bot like any other, and so is held to the beat.

The referee's thread and the server's share nothing but two queues. The server keeps its own copy of the game,
made from the record's steps, so it has no seed or secret stir to give away.
"""

from __future__ import annotations

import queue
import time
from dataclasses import dataclass
from typing import Final

from quacks_engine import Game, Move, View
from quacks_engine.formats.record import apply_entry
from quacks_engine.game import Entry
from quacks_mcp.arena.entrants.seating import Place
from quacks_mcp.arena.errors import Foul, TournamentError

START_SECONDS: Final = 30.0  # on top of the first decision's time


@dataclass
class _Turn:
    number: int
    entries: list[Entry]
    fault: str  # why the last decision was made for the agent
    last: bool = False


class Relay:
    def __init__(self, place: Place, seconds: float | None) -> None:
        self.seat = place.seat
        self._turns: queue.SimpleQueue[_Turn] = queue.SimpleQueue()
        self._answers: queue.SimpleQueue[tuple[int | None, Move | Foul | TournamentError]] = (
            queue.SimpleQueue()
        )
        # The referee's side
        self._place = place
        self._seconds = seconds
        self._asked = 0
        self._told = 0
        self._fault = ""
        # The server's side
        self.game = Game([player.name for player in place.game.players], place.game.options)
        self.turn = 0
        self.ended = False
        self.missed = ""  # a fault that the agent has not yet been told of
        self._open = False

    # On the referee's thread

    def choose(self, view: View) -> Move:
        self._send(last=False)
        answer = self._wait()
        if isinstance(answer, Move):
            return answer
        if isinstance(answer, Foul):
            self._fault = answer.message
        raise answer

    def finish(self) -> None:
        self._send(last=True)

    def is_heeded(self) -> bool:
        """Whether the agent had taken up its latest decision, rather than hung before it."""
        return self.turn >= self._asked - 1

    def _send(self, last: bool) -> None:
        self._asked += 1
        entries = self._place.game.entries
        self._turns.put(_Turn(self._asked, entries[self._told :], self._fault, last))
        self._told, self._fault = len(entries), ""

    def _wait(self) -> Move | Foul | TournamentError:
        allowed = self._seconds and self._seconds + START_SECONDS * (self._asked == 1)
        started = time.monotonic()
        while True:
            try:
                left = allowed and max(0.0, allowed - (time.monotonic() - started))
                number, answer = self._answers.get(timeout=left)
            except queue.Empty:
                if not self.turn:
                    return Foul("timeout", f"no call to the server within {allowed:g} s", final=True)
                return Foul("timeout", f"no move within {allowed:g} s")
            if number in (self._asked, None):  # any other came too late
                return answer

    # On any thread

    def give_up(self, why: Foul | TournamentError) -> None:
        """The agent will make no more moves."""
        self._answers.put((None, why))

    # On the server's side, one call at a time

    def catch_up(self) -> None:
        """Return at the seat's latest decision, or at the end."""
        while not self.ended and not (self._open and self._turns.empty()):
            turn = self._turns.get()
            for entry in turn.entries:
                self.game = apply_entry(self.game, entry)
            self.turn, self.ended, self._open = turn.number, turn.last, True
            self.missed = turn.fault or self.missed

    def answer(self, answer: Move | Foul) -> None:
        """Answer the open decision, and return at the next."""
        self._open = False
        self._answers.put((self.turn, answer))
        self.catch_up()
