"""Whether a new version of an agent is better than the old: a tournament that stops when it knows."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any, Final

from quacks_mcp.arena.errors import TournamentError
from quacks_mcp.arena.output.files import write_json
from quacks_mcp.arena.output.folder import COMPARISON
from quacks_mcp.arena.plan import Plan
from quacks_mcp.arena.results import Interrupted, Interval, Results
from quacks_mcp.arena.run import run_tournament
from quacks_mcp.arena.running.ledger import Ledger
from quacks_mcp.arena.running.schedule import schedule_of
from quacks_mcp.arena.settings import Tournament
from quacks_mcp.arena.stats.sequential import BETTER, UNDECIDED, SequentialTest
from quacks_mcp.arena.stats.statements import forfeit_words, gap_words
from quacks_mcp.arena.stats.tally import Tally

COMPARISON_FORMAT: Final = "quacks-comparison"
COMPARISON_VERSION: Final = 1


@dataclass(frozen=True)
class Verdict:
    """The gaps are NEW's figure less OLD's. A test stops on a good or bad run, so they tend to overstate."""

    verdict: str  # better, not_better or undecided
    games: int
    seeds: int
    new: str
    old: str
    margin: float
    error: float
    win_share_gap: float
    win_share_gap_interval: Interval
    score_gap: float
    score_gap_interval: Interval
    faults: dict[str, int]
    seed: str
    statement: str

    def to_data(self) -> dict[str, Any]:
        return {"format": COMPARISON_FORMAT, "version": COMPARISON_VERSION, **asdict(self)}


def compare(
    tournament: Tournament, margin: float, error: float, *, progress: bool = False
) -> tuple[Verdict, Results, bool]:
    """Of its first agent, NEW, and its second, in no more than its `games`. Also says if Ctrl-C cut it short."""
    each = 2 * (len(tournament.against) + 1) if tournament.against else 2
    if tournament.games < each:
        raise TournamentError(f"max_games: one seed takes {each} games. Allow at least that.")
    watch, interrupted = _Watch(margin, error), False
    whole_seeds = tournament.model_copy(update={"games": tournament.games // each * each})
    try:
        results = run_tournament(whole_seeds, progress=progress, until=watch.enough)
    except Interrupted as stop:
        results, interrupted = stop.results, True
        if not results.games:
            raise
    return watch.keep(), results, interrupted


class _Watch:
    """Takes the seeds in order, so that the verdict does not depend on which worker finished first."""

    _plan: Plan
    _ledger: Ledger

    def __init__(self, margin: float, error: float) -> None:
        self._margin, self._error = margin, error
        self._test = SequentialTest(margin, error)
        self._tally = Tally([""])

    def enough(self, plan: Plan, ledger: Ledger) -> int | None:
        if len(plan.contestants) - plan.field != 2:
            raise TournamentError(
                "compare takes one NEW and one OLD agent. For a folder of them, use tournament."
            )
        if not self._tally.seeds:
            self._plan, self._ledger = plan, ledger
            self._tally = Tally([contestant.name for contestant in plan.contestants])
        schedule = schedule_of(plan)
        while self._test.verdict == UNDECIDED:
            numbers = schedule.games_of(self._test.seeds)
            games = list(ledger.games(numbers.stop, numbers.start))
            if len(games) < len(numbers):
                return None
            self._tally.add_seed(games)
            new, old = [[s.win for _, seats in games for s in seats if s.entrant == side] for side in (0, 1)]
            self._test.add((sum(new) - sum(old)) / len(new))
        self.keep()  # now, so that the report can open with it
        return self._tally.games

    def keep(self) -> Verdict:
        tally, (new, old) = self._tally, self._tally.names[:2]
        wins, points = [
            tally.mean(measure, [0]) - tally.mean(measure, [1]) for measure in ("win_share", "mean_score")
        ]
        seen = f"{gap_words(wins.value, wins.interval(-1, 1), 100, 'wins in 100 games')} and "
        seen += (
            f"{gap_words(points.value, points.interval(), 1, 'points a game')}, over {tally.games:,} games"
        )
        margin = f"{100 * self._margin:g} wins in 100"
        if self._test.verdict == BETTER:
            statement = f"{new} is better than {old}: {seen}."
        elif self._test.verdict == UNDECIDED:
            statement = f"Undecided whether {new} is better than {old}: {seen}."
        elif not (wins.value or wins.varies or points.value or points.varies):
            statement = (
                f"{new} is not better than {old}: the same wins and points on all {tally.seeds} seeds."
            )
        elif wins.value < 0:
            statement = f"{new} is not better than {old}: {seen}."
        else:
            statement = f"{new} is not better than {old} by as much as {margin}: {seen}."
        forfeits = {name: total["forfeits"] for name, total in zip(tally.names, tally.totals, strict=True)}
        statement = " ".join([statement, *forfeit_words(forfeits)])
        verdict = Verdict(
            *(self._test.verdict, tally.games, tally.seeds, new, old, self._margin, self._error),
            *(wins.value, wins.interval(-1, 1), points.value, points.interval()),
            *({new: tally.totals[0]["faults"], old: tally.totals[1]["faults"]}, self._plan.seed, statement),
        )
        write_json(self._ledger.folder / COMPARISON, verdict.to_data())
        return verdict
