"""What a referee can be asked to do, on this machine or on a cluster."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol, TypeVar

from quacks_mcp.arena.plan import GameResult
from quacks_mcp.arena.running.referee import Referee

T_co = TypeVar("T_co", covariant=True)


class Job(Protocol[T_co]):
    """It and its result are pickled. It may raise a `TournamentError`."""

    def run(self, referee: Referee) -> T_co: ...


@dataclass(frozen=True)
class Games:
    numbers: tuple[int, ...]

    def run(self, referee: Referee) -> list[GameResult]:
        return [referee.play(number) for number in self.numbers]

    def __str__(self) -> str:
        return f"playing from game {self.numbers[0] + 1}"


class Check:
    """Why each entrant that cannot start cannot, by its place in the plan."""

    def run(self, referee: Referee) -> dict[int, str]:
        return referee.broken()

    def __str__(self) -> str:
        return "checking the entrants"
