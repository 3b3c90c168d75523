"""Putting a few positions to an entrant of any kind, through the seat that it would have in a game."""

from __future__ import annotations

import contextlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Final

from quacks_engine import Game, Options, View
from quacks_engine.events import TABLE
from quacks_engine.formats.record import apply_entry
from quacks_mcp.arena.entrants.seating import Place
from quacks_mcp.arena.errors import GameStopped, TournamentError
from quacks_mcp.arena.exam.paper import NAMES, SEAT
from quacks_mcp.arena.plan import BUILT_IN, COMMAND
from quacks_mcp.arena.running.referee import Guard, Referee

AT_A_SITTING: Final = 10  # positions
_MOST_BREAKDOWNS: Final = 2  # timeouts or exits in a row; then the rest of a sitting goes unanswered


@dataclass
class Script:
    """What a sitting brought. A move is None where the entrant gave no legal one."""

    moves: list[str | None] = field(default_factory=list)
    faults: list[dict[str, Any]] = field(default_factory=list)
    usage: dict[str, int] = field(default_factory=dict)
    transcripts: list[str] = field(default_factory=list)
    printed: str = ""


@dataclass(frozen=True)
class Sitting:
    """A job for any worker. It holds the saved games, and none of the answers."""

    entrant: int
    first: int  # the number of its first position, from 0
    games: list[dict[str, Any]]

    def run(self, referee: Referee) -> Script:
        script, usage = Script(), Counter[str]()
        # A bot or a model meets each position afresh. A program is slow to start, and so goes from one to the next.
        together = len(self.games) if referee.plan.contestants[self.entrant].kind == COMMAND else 1
        breakdowns = 0
        while len(script.moves) < len(self.games) and breakdowns < _MOST_BREAKDOWNS:
            before = len(script.moves)
            place, broke_down = self._sit(referee, script, self.games[before : before + together])
            breakdowns = 0 if not broke_down else 1 if any(script.moves[before:]) else breakdowns + 1
            usage.update(place.usage)
            script.transcripts += [place.transcript] * bool(place.transcript)
            script.printed += place.printed_at_import + place.printed
        script.moves += [None] * (len(self.games) - len(script.moves))
        script.usage = dict(usage)
        return script

    def __str__(self) -> str:
        return f"posing the exam from position {self.first + 1}"

    def _sit(self, referee: Referee, script: Script, games: list[dict[str, Any]]) -> tuple[Place, bool]:
        plan = referee.plan
        empty = Game(NAMES[: plan.players], Options(**plan.options), events=False)
        number = self.first + len(script.moves)
        place = Place(empty, SEAT, luck=number, exam=True)
        with _keeping_transcript(place, number), referee.agents[self.entrant].sit(place) as bot:
            for saved in games:
                place.game = apply_entry(place.game, (TABLE, saved))
                guard = Guard(bot, plan.contestants[self.entrant].kind == BUILT_IN)
                move = guard.choose(View(place.game, SEAT))
                script.moves.append(None if guard.faults else str(move))
                script.faults += [
                    fault | {"position": self.first + len(script.moves)} for fault in guard.faults
                ]
                if any([fault["kind"] in ("timeout", "exit") for fault in guard.faults]):
                    return place, True
        return place, False


@contextlib.contextmanager
def _keeping_transcript(place: Place, number: int) -> Iterator[None]:
    try:
        yield
    except TournamentError as error:
        message = str(error).replace("finished games", "answers so far")
        raise GameStopped(message, number, {SEAT: place.transcript} if place.transcript else {}) from None
