"""What the referee asks of every kind of entrant, and the simplest kind."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Protocol

from quacks_engine import Bot, Game
from quacks_mcp.arena.errors import Foul, TournamentError
from quacks_strategy import BOTS


@dataclass
class Place:
    """One seat at one game. An entrant that uses tools leaves its counts and its transcript here."""

    game: Game
    seat: int
    luck: int  # for an entrant's own random numbers
    usage: dict[str, int] = field(default_factory=dict)
    transcript: str = ""
    printed: str = ""
    printed_at_import: str = ""
    exam: bool = False  # then each decision is in a `game` of its own, which a correction has set up


class Agent(Protocol):
    """An entrant on one referee's machine, for any number of games in turn."""

    def check(self) -> None:
        """Raise a `Foul` if it could not even start."""

    def sit(self, place: Place) -> contextlib.AbstractContextManager[Bot]:
        """A fresh bot for one game. Its `choose` may take long, and may raise a `Foul`."""

    def close(self) -> None:
        """Let go of anything that lasts from game to game."""
        return


class Unavailable(Agent):
    """An entrant that is known to be broken, so that it is listed with those that turn out to be."""

    def __init__(self, why: str) -> None:
        self._why = why

    def check(self) -> None:
        raise Foul("error", self._why)

    def sit(self, place: Place) -> contextlib.AbstractContextManager[Bot]:
        raise TournamentError(self._why)


class BuiltIn(Agent):
    def __init__(self, name: str) -> None:
        self._make = BOTS[name]

    def check(self) -> None:
        self._make()

    @contextlib.contextmanager
    def sit(self, place: Place) -> Iterator[Bot]:
        yield self._make()
