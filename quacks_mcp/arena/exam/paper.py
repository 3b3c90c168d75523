"""An exam's positions with the cost of each answer, and their file."""

from __future__ import annotations

import gzip
import hashlib
import json
from dataclasses import asdict, dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any, Final

from quacks_engine import View, load
from quacks_mcp.arena.errors import TournamentError

PAPER_FORMAT: Final = "quacks-exam-paper"
PAPER_VERSION: Final = 1
# An edition never changes: new positions or values get a new number. It is the fresh exam that `--seed standard-1
# --rollouts 90` gave with the weights in its `valued_by`.
EDITION: Final = "standard-1"
NAMES: Final = ("Candidate", "Agnes", "Bruno", "Clara", "Dieter")
SEAT: Final = 0  # the candidate's, in every position; the start player is drawn by lot


@dataclass(frozen=True)
class Position:
    """`costs` has, for each legal move, the points and the chance of winning that it gives away."""

    source: int  # the game that it comes from
    kind: str
    game: dict[str, Any]
    best: str
    costs: dict[str, list[float]]
    rollouts: int  # of each of the leading moves

    @cached_property
    def view(self) -> View:
        return View(load(self.game, events=False), SEAT)


@dataclass(frozen=True)
class Paper:
    name: str
    options: dict[str, Any]
    players: int
    valued_by: str
    positions: list[Position]

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(json.dumps(asdict(self)).encode()).hexdigest()[:8]

    def dumps(self) -> bytes:
        data = {"format": PAPER_FORMAT, "version": PAPER_VERSION, **asdict(self)}
        return gzip.compress(json.dumps(data, separators=(",", ":")).encode(), mtime=0)

    @classmethod
    def loads(cls, packed: bytes) -> Paper:
        data = json.loads(gzip.decompress(packed))
        if (data.pop("format"), data.pop("version")) != (PAPER_FORMAT, PAPER_VERSION):
            raise TournamentError("That exam was set by a newer quacks-mcp. Upgrade to sit it.")
        return cls(**data | {"positions": [Position(**position) for position in data["positions"]]})


def standard_paper() -> Paper:
    return Paper.loads(files(__package__).joinpath(f"{EDITION}.json.gz").read_bytes())
