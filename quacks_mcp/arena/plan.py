"""The plain data that passes between a tournament and its referees."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Final

from quacks_mcp.arena.entrant_files import Bundle

BUILT_IN: Final = "built-in"
PYTHON: Final = "python"
COMMAND: Final = "cmd"
MODEL: Final = "llm"
BROKEN: Final = "broken"  # its target says why

MOST_FAULTS: Final = 3  # in one game: then the seat forfeits
MOST_RETRIES: Final = 3  # of refused calls at one decision: one more is a fault
MOST_CALLS: Final = 25  # of any tools at one decision
LEGAL_MOVES: Final = " Legal moves: "
USAGE: Final = ("calls", "illegal_moves", "input_tokens", "output_tokens")  # of an entrant that uses tools


@dataclass(frozen=True)
class Contestant:
    """An entrant, with all that a referee on any machine needs to seat it."""

    name: str
    agent: str
    kind: str
    target: tuple[str, ...]  # a built-in's name; a file or module and a class; a command; a model
    seconds: float
    bundle: Bundle
    model_settings: dict[str, Any] = field(default_factory=dict)
    label: str = ""  # its name, before it was told apart from its namesakes
    named: bool = False  # by the user
    arguments: tuple[str, ...] = ()  # as in `agent`
    reads: dict[str, str] = field(default_factory=dict)  # a hash of each file and $VARIABLE in its code
    prompt: str = ""  # empty for a model in a folder from before prompts were saved
    prompt_file: str = ""

    @property
    def uses_tools(self) -> bool:
        return self.kind in (COMMAND, MODEL)

    def identity(self) -> dict[str, Any]:
        """All that bears on its games, wherever its folder has been moved to."""
        return {
            "agent": self.agent,
            "code": self.bundle.digest,
            "move_seconds": self.seconds,
            "model_settings": self.model_settings,
            **({"reads": self.reads} if self.reads else {}),
            **({"prompt": self.prompt} if self.prompt else {}),
        }

    def is_copy_of(self, other: Contestant) -> bool:
        """The same command in another folder may run other code, or load other data."""
        return self.identity() == other.identity() and self.bundle.root == other.bundle.root


@dataclass(frozen=True)
class Plan:
    contestants: tuple[Contestant, ...]
    players: int
    options: dict[str, Any]
    aids: str
    seed: str
    version: str
    schedule: int = 1  # its version
    joined: tuple[tuple[int, int], ...] = ()  # the games and the entrants before each late entry
    left_out: tuple[tuple[str, str], ...] = ()  # the name of each entrant that could not start, and why
    field: int = 0  # in a gauntlet, how many of the last contestants all the others play against

    def has(self, kind: str) -> bool:
        return any([contestant.kind == kind for contestant in self.contestants])

    def settings(self) -> dict[str, Any]:
        """Everything that bears on the games."""
        return {
            "agents": [{"name": contestant.name, **contestant.identity()} for contestant in self.contestants],
            "players": self.players,
            "seed": self.seed,
            **self.options,
            "aids": self.aids,
            **({"schedule": self.schedule} if self.schedule > 1 else {}),
            **({"joined": [list(entry) for entry in self.joined]} if self.joined else {}),
            **({"field": self.field} if self.field else {}),
            "quacks_mcp": self.version,
        }


@dataclass
class SeatResult:
    entrant: int
    score: int
    rank: int
    win: float  # a shared win is split
    explosions: int
    forfeit: bool
    faults: list[dict[str, Any]]  # kind, round, message, traceback
    usage: dict[str, int]  # by `USAGE`, and the cached_tokens among the input_tokens
    stand_ins: list[int] = field(default_factory=list)  # the steps of the record that the referee chose


def tokens_in(usage: dict[str, int]) -> int:
    return usage.get("input_tokens", 0) + usage.get("output_tokens", 0)


def fault_sort(fault: dict[str, Any]) -> tuple[str, str]:
    """The same for faults with one cause, whatever values they show, and wherever a loop was cut off."""
    place = "" if fault["kind"] == "timeout" else fault["traceback"].rpartition("\n")[0]
    return fault["kind"], place or fault["message"].partition(LEGAL_MOVES)[0]


@dataclass
class GameResult:
    number: int
    seats: list[SeatResult]
    steps: bytes  # the record's steps, one a line, compressed
    transcripts: dict[int, str]  # by seat
    # The entrant, the game from 1 (0 for its import) and the text
    printed: list[tuple[int, int, str]] = field(default_factory=list)

    @property
    def tokens(self) -> int:
        return sum([tokens_in(seat.usage) for seat in self.seats])
