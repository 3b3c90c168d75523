"""Which differences are real, and how many more games would settle the rest."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import combinations
from statistics import NormalDist
from typing import Final, NamedTuple

import numpy as np

from quacks_mcp.arena.plan import Contestant
from quacks_mcp.arena.results import Comparison, Interval
from quacks_mcp.arena.stats.standings import Bootstrap, tidy, unseen_share
from quacks_mcp.arena.stats.tally import Floats, Tally
from quacks_mcp.arena.stats.wording import unnumbered

FALSE_ALARMS: Final = 0.05  # the chance of any false "real" in one tournament, for each of the two measures
POWER: Final = 0.8
FEWEST_SEEDS: Final = 6  # winning on five seeds out of five happens by luck more often than 5%
SMALLEST_GAP: Final = 0.01  # in win share: nobody is told to chase less
_NORMAL: Final = NormalDist()


class Gap(NamedTuple):
    size: float
    interval: Interval
    z: float
    error: float  # the standard error, if there were no true gap


def comparisons_of(contestants: Sequence[Contestant], tally: Tally, boot: Bootstrap) -> list[Comparison]:
    agents = sorted(_agents(contestants), key=lambda agent: tuple(-np.round(boot.means[:2] @ agent[1], 10)))
    pairs = list(combinations(agents, 2))
    wins, scores = [[_gap(measure, a[1] - b[1], tally, boot) for a, b in pairs] for measure in (0, 1)]
    enough = tally.seeds >= FEWEST_SEEDS
    comparisons = []
    for ((ahead, _), (behind, _)), win, score, real, score_real in zip(
        pairs, wins, scores, _real(wins), _real(scores), strict=True
    ):
        real, score_real = real and enough, score_real and enough
        alike = not win.error and not score.error
        more = None if real or alike else _more_games(win, len(pairs), tally)
        if alike:
            statement = f"{ahead} and {behind} had exactly the same wins and points on every seed."
        else:
            statement = _statement(ahead, behind, win, score, score_real, more, enough)
        comparisons.append(Comparison(ahead, behind, *win[:2], *score[:2], real, score_real, more, statement))
    return sorted(comparisons, key=lambda comparison: not comparison.real)


def _agents(contestants: Sequence[Contestant]) -> list[tuple[str, Floats]]:
    """Each distinct agent's name, and the weights that take the mean of its copies."""
    agents = []
    for place, contestant in enumerate(contestants):
        copies = np.array([other.is_copy_of(contestant) for other in contestants], dtype=float)
        if copies.argmax() == place:
            names = [other.name for other in contestants if other.is_copy_of(contestant)]
            stem = unnumbered(contestant.name)
            namesakes = [other.name for other in contestants if unnumbered(other.name) == stem]
            name = f"{stem} (x{len(names)})" if len(names) > 1 and names == namesakes else " / ".join(names)
            agents.append((name, copies / copies.sum()))
    return agents


def _gap(measure: int, weights: Floats, tally: Tally, boot: Bootstrap) -> Gap:
    size = tidy(boot.means[measure] @ weights)
    limit = math.inf if measure else 1
    interval = boot.interval(size, boot.drawn[:, measure] @ weights, -limit, limit)
    # Between equals, each seed's difference is as likely to have the other sign: a sign-flip test.
    by_seed = np.round(tally.sums[:, measure] @ weights, 10) / tally.played[:, 0].sum()
    error = math.sqrt((by_seed**2).sum())
    if not measure and interval is not None and interval[0] == interval[1]:
        # Every seed gave the same gap, and a kind of seed that was never seen could give any other.
        unseen = unseen_share(tally.seeds)
        interval = tidy(size * (1 - unseen) - unseen), tidy(size * (1 - unseen) + unseen)
    return Gap(size, interval, abs(size) / error if error else 0.0, error)


def _real(gaps: list[Gap]) -> list[bool]:
    """Holm's method: many pairs give luck many chances, so each must clear a higher bar."""
    real = [False] * len(gaps)
    for done, place in enumerate(sorted(range(len(gaps)), key=lambda place: -gaps[place].z)):
        if gaps[place].z < _bar(len(gaps) - done):
            break
        interval = gaps[place].interval
        real[place] = interval is not None and interval[0] * interval[1] > 0
    return real


def _bar(pairs: int) -> float:
    return _NORMAL.inv_cdf(1 - FALSE_ALARMS / 2 / pairs)


def _more_games(win: Gap, pairs: int, tally: Tally) -> int:
    """Enough to show a gap of the size seen, four times in five; to two significant figures."""
    # Level on every seed so far: suppose that the next one will differ by a game.
    error = win.error or 1 / tally.played[:, 0].sum()
    factor = ((_bar(pairs) + _NORMAL.inv_cdf(POWER)) * error / max(win.size, SMALLEST_GAP)) ** 2
    if tally.seeds < FEWEST_SEEDS:
        factor = 5 * FEWEST_SEEDS / tally.seeds  # too little is known to work it out
    more = tally.games * max(factor - 1, 0.25)
    unit: int = 10 ** max(0, int(math.log10(more)) - 1)
    return math.ceil(float(more) / unit) * unit


def _statement(
    ahead: str, behind: str, win: Gap, score: Gap, score_real: bool, more: int | None, enough: bool
) -> str:
    if not enough:
        return f"Too few games to say who is better. Start with about {more:,} more."
    wins, points = _signed(win, 100, "wins in 100 games"), _signed(score, 1, "points a game")
    if more is None:
        return f"{ahead} is better than {behind}: {wins} and {points}."
    if win.size < SMALLEST_GAP:
        outlook = f"A true gap of 1 in 100 would take about {more:,} more games to show."
    else:
        outlook = f"If that gap is true, about {more:,} more games would settle it."
    if not score_real and win.interval is not None and win.interval[0] > 0:
        doubt = "but these seeds are too few to rule out luck in every comparison made"
        return f"{ahead} leads {behind} by {wins}, {doubt}. {outlook}"
    if not score_real:
        return f"{ahead} and {behind} are too close to call: {wins} could be luck. {outlook}"
    side = "more" if score.size > 0 else "less"
    return f"{ahead} scores {side} than {behind}, {points}, but its {wins} could be luck. {outlook}"


def _signed(gap: Gap, scale: int, unit: str) -> str:
    assert gap.interval is not None
    low, high = gap.interval
    return f"{gap.size * scale:+z.1f} {unit} ({low * scale:+z.1f} to {high * scale:+z.1f})"
