"""What a tournament found."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, fields
from itertools import product
from pathlib import Path
from typing import Any, Final

RESULTS_FORMAT: Final = "quacks-tournament"
RESULTS_VERSION: Final = 1
FEWEST_SEEDS: Final = 6  # for a verdict: winning on five seeds out of five happens by luck more often than 5%
FIRST_SEEDS: Final = 5 * FEWEST_SEEDS  # what a run that was too small is told to try

Interval = tuple[float, float] | None  # 95%; None with a single seed
_REVIEW: Final = {"review": True}  # marks a field that the files have only after a review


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
    cached_tokens: int | None = None  # a part of the input tokens
    # From a review, all for one game. Forfeited games are left out of the points lost.
    reviewed_games: int | None = field(default=None, metadata=_REVIEW)
    points_lost: float | None = field(default=None, metadata=_REVIEW)
    points_lost_interval: Interval = field(default=None, metadata=_REVIEW)
    points_lost_by_kind: dict[str, float] | None = field(default=None, metadata=_REVIEW)
    points_lost_by_kind_intervals: dict[str, Interval] | None = field(default=None, metadata=_REVIEW)
    points_lost_by_round: dict[str, float] | None = field(default=None, metadata=_REVIEW)
    points_lost_by_round_intervals: dict[str, Interval] | None = field(default=None, metadata=_REVIEW)
    luck_adjusted_score: float | None = field(default=None, metadata=_REVIEW)
    luck_adjusted_score_interval: Interval = field(default=None, metadata=_REVIEW)
    referee_moves: int | None = field(default=None, metadata=_REVIEW)  # in all games: they are not judged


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
    more_games: int | None  # how many more a new run needs, to settle a gap in win share that is not `real`
    statement: str
    rank_gap: float = 0.0  # places higher
    rank_gap_interval: Interval = None
    rank_real: bool = False
    seeds: int = 0  # of the one that played fewer
    met: int = 0  # how often they sat at one table
    above: int = 0  # and `ahead` finished above `behind`
    below: int = 0
    points_lost_gap: float | None = field(default=None, metadata=_REVIEW)  # how many fewer `ahead` gives away
    points_lost_gap_interval: Interval = field(default=None, metadata=_REVIEW)
    points_lost_real: bool | None = field(default=None, metadata=_REVIEW)

    @property
    def better(self) -> str | None:
        """Who is shown to win more or, failing that, to finish higher."""
        if not self.real and not self.rank_real:
            return None
        return self.ahead if self.real or self.rank_gap > 0 else self.behind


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
    left_out: dict[str, str] = field(default_factory=dict)  # entrants that could not start, and why
    reviewed_by: str | None = field(default=None, metadata=_REVIEW)

    def to_data(self) -> dict[str, Any]:
        """What `--json` prints and results.json holds."""
        data = asdict(self)
        del data["folder"]
        parts = [(Results, [data]), (Standing, data["standings"]), (Comparison, data["comparisons"])]
        for kind, rows in [] if self.reviewed_by else parts:
            for row, key in product(rows, [each.name for each in fields(kind) if each.metadata]):
                del row[key]
        return {"format": RESULTS_FORMAT, "version": RESULTS_VERSION, **data}


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the results so far."""

    def __init__(self, results: Results) -> None:
        super().__init__(f"the tournament can be carried on in {results.folder}")
        self.results = results
