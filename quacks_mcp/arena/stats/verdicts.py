"""Which differences are real, and how large a run would settle the rest."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Final

import numpy as np

from quacks_mcp.arena.entrants.naming import unnumbered
from quacks_mcp.arena.plan import Contestant
from quacks_mcp.arena.results import FEWEST_SEEDS, FIRST_SEEDS, Comparison, Interval
from quacks_mcp.arena.stats.intervals import NORMAL, Estimate, tidy, unseen_share
from quacks_mcp.arena.stats.standings import LOST, REVIEWED
from quacks_mcp.arena.stats.statements import SMALLEST_GAP, statement_of
from quacks_mcp.arena.stats.tally import GAMES, Tally

FALSE_ALARMS: Final = 0.05  # the chance of any false "real" in one tournament, for each measure
RANK_ALARMS: Final = 0.01  # places are a second way to be called better, which must add little to that chance
POWER: Final = 0.8


class _Agent:
    """An entrant with its copies."""

    def __init__(self, name: str, entrants: list[int], tally: Tally) -> None:
        self.name, self.entrants = name, entrants
        self.games, self.won = tally.sums(GAMES, entrants), tally.sums("win_share", entrants)
        self.wins, self.score, self.rank = [
            tally.mean(measure, entrants) for measure in ("win_share", "mean_score", "mean_rank")
        ]
        self.lost = tally.mean(LOST, entrants, REVIEWED)


def comparisons_of(contestants: Sequence[Contestant], tally: Tally) -> list[Comparison]:
    agents = [_Agent(name, entrants, tally) for name, entrants in distinct(contestants).items()]
    agents = sorted([a for a in agents if a.wins.seeds], key=lambda a: (-a.wins.value, -a.score.value))
    pairs = list(combinations(agents, 2))
    seeds = [min(a.wins.seeds, b.wins.seeds) for a, b in pairs]
    wins, errors = [a.wins - b.wins for a, b in pairs], [_error_among_equals(a, b) for a, b in pairs]
    scores, ranks = [a.score - b.score for a, b in pairs], [b.rank - a.rank for a, b in pairs]
    losses = [b.lost - a.lost for a, b in pairs]
    flips = [win.value / error if error else 0.0 for win, error in zip(wins, errors, strict=True)]
    real, score_real = holm(flips, seeds), holm([gap.z for gap in scores], seeds)
    rank_real = holm([gap.z for gap in ranks], seeds, RANK_ALARMS)
    lost_real = holm([gap.z for gap in losses], [min(a.lost.seeds, b.lost.seeds) for a, b in pairs])
    comparisons = []
    for place, (a, b) in enumerate(pairs):
        win, score, rank, loss = wins[place], scores[place], ranks[place], losses[place]
        interval, both = _win_gap_interval(win), np.ix_(a.entrants, b.entrants)
        is_real = real[place] and interval is not None and interval[0] > 0
        alike = not (errors[place] or score.value or score.varies) and seeds[place] == win.seeds
        size = _games_needed(win.value, errors[place] or 1 / a.games.sum(), len(pairs), seeds[place])
        comparison = Comparison(
            *(a.name, b.name, win.value, interval, score.value, score.interval(), is_real, score_real[place]),
            more_games=None if is_real or alike else _rounded(tally.games * max(size - 1, 0.25)),
            statement="",
            rank_gap=rank.value,
            rank_gap_interval=rank.interval(),
            rank_real=rank_real[place],
            seeds=seeds[place],
            met=int(tally.met[both].sum()),
            above=int(tally.above[both].sum()),
            below=int(tally.above.T[both].sum()),
        )
        if a.lost.seeds and b.lost.seeds:
            comparison = replace(
                comparison,
                points_lost_gap=loss.value,
                points_lost_gap_interval=loss.interval(),
                points_lost_real=lost_real[place],
            )
        statement = statement_of(
            comparison,
            winless=not a.wins.value,
            new_run=_rounded(tally.games + (comparison.more_games or 0)),
            forfeits={x.name: sum([tally.totals[e]["forfeits"] for e in x.entrants]) for x in (a, b)},
        )
        comparisons.append(replace(comparison, statement=statement))
    return sorted(comparisons, key=lambda comparison: not comparison.real)


def distinct(contestants: Sequence[Contestant]) -> dict[str, list[int]]:
    """Each distinct agent's name, and the entrants that are copies of it."""
    agents = {}
    for place, contestant in enumerate(contestants):
        copies = [number for number, other in enumerate(contestants) if other.is_copy_of(contestant)]
        if copies[0] == place:
            names = [contestants[number].name for number in copies]
            stem = unnumbered(contestant.name)
            namesakes = [other.name for other in contestants if unnumbered(other.name) == stem]
            name = f"{stem} (x{len(names)})" if len(names) > 1 and names == namesakes else " / ".join(names)
            agents[name] = copies
    return agents


def _error_among_equals(a: _Agent, b: _Agent) -> float:
    """Between equals, each seed's difference in wins is as likely to have the other sign: a sign-flip test."""
    share = (a.won.sum() + b.won.sum()) / (a.games.sum() + b.games.sum())
    by_seed = (a.won - share * a.games) / a.games.sum() - (b.won - share * b.games) / b.games.sum()
    return tidy(math.sqrt(by_seed @ by_seed))


def _win_gap_interval(win: Estimate) -> Interval:
    if win.varies or not win.free:
        return win.interval(-1, 1)
    # Every seed gave the same gap, and a kind of seed that was never seen could give any other.
    unseen = unseen_share(win.seeds)
    return tidy(win.value * (1 - unseen) - unseen), tidy(win.value * (1 - unseen) + unseen)


def holm(deviates: list[float], seeds: list[int], alarms: float = FALSE_ALARMS) -> list[bool]:
    """Holm's method: many pairs give luck many chances, so each must clear a higher bar."""
    deviates = [z if count >= FEWEST_SEEDS else 0.0 for z, count in zip(deviates, seeds, strict=True)]
    real = [False] * len(deviates)
    for done, place in enumerate(sorted(range(len(deviates)), key=lambda place: -deviates[place])):
        if deviates[place] < _bar(len(deviates) - done, alarms):
            break
        real[place] = True
    return real


def _bar(pairs: int, alarms: float = FALSE_ALARMS) -> float:
    return NORMAL.inv_cdf(1 - alarms / 2 / pairs)


def _games_needed(gap: float, error: float, pairs: int, seeds: int) -> float:
    """To show a gap of the size seen, four times in five, as a multiple of the games played."""
    if seeds < FEWEST_SEEDS:
        return FIRST_SEEDS / seeds  # too little is known to work it out
    return ((_bar(pairs) + NORMAL.inv_cdf(POWER)) * error / max(gap, SMALLEST_GAP)) ** 2


def _rounded(games: float) -> int:
    """Up, to two significant figures."""
    unit: int = 10 ** max(0, int(math.log10(games)) - 1)
    return math.ceil(float(games) / unit) * unit
