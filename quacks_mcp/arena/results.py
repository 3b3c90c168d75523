"""What a tournament found."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Final

RESULTS_FORMAT: Final = "quacks-tournament"
RESULTS_VERSION: Final = 1

Interval = tuple[float, float] | None  # 95%; None with a single seed


@dataclass(frozen=True)
class Standing:
    """One entrant's results. The counts from `calls` on are totals, and None where they do not apply."""

    agent: str
    name: str
    games: int
    win_share: float
    win_share_interval: Interval
    mean_score: float
    mean_score_interval: Interval
    mean_rank: float
    mean_rank_interval: Interval
    explosion_rate: float
    explosion_rate_interval: Interval
    rating: float
    rating_interval: Interval
    off_scale: bool  # then only the rating's sign means anything
    faults: int
    forfeits: int
    calls: int | None
    illegal_moves: int | None
    input_tokens: int | None
    output_tokens: int | None


@dataclass(frozen=True)
class Comparison:
    """How far `ahead` leads `behind`. Copies of one agent count as one, with their mean."""

    ahead: str
    behind: str
    win_share_gap: float
    win_share_gap_interval: Interval
    score_gap: float
    score_gap_interval: Interval
    real: bool
    score_real: bool
    more_games: int | None  # to settle a gap in win share that is not yet shown to be real
    statement: str


@dataclass
class FaultGroup:
    """An entrant's faults of one sort, with the first of them."""

    name: str
    kind: str
    message: str
    traceback: str
    game: int
    round: int
    count: int = 0


@dataclass(frozen=True)
class Results:
    """`standings` are in the order in which the agents were given. Only whole seeds are counted."""

    games: int
    planned_games: int
    seeds: int
    settings: dict[str, Any]
    standings: list[Standing]
    comparisons: list[Comparison]
    faults: list[FaultGroup]
    folder: Path

    def to_data(self) -> dict[str, Any]:
        """What `--json` prints and results.json holds."""
        data = asdict(self)
        del data["folder"]
        return {"format": RESULTS_FORMAT, "version": RESULTS_VERSION, **data}
