"""Each entrant's figures, with intervals from a bootstrap over whole seeds."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any, Final

import numpy as np

from quacks_mcp.arena.plan import MODEL, Contestant
from quacks_mcp.arena.results import Interval, Standing
from quacks_mcp.arena.stats import ratings
from quacks_mcp.arena.stats.tally import MEASURES, Floats, Tally

RESAMPLES: Final = 2000
_AT_ONCE: Final = 50


class Bootstrap:
    """`means` by measure and entrant, and the same for each resample in `drawn`."""

    def __init__(self, tally: Tally) -> None:
        self.rows = rows = len(tally.played)
        self.means: Floats = tally.sums.sum(0) / tally.played.sum(0)
        chance = np.random.default_rng(0)  # fixed, so that the same games give the same report
        means, fits = [], []
        for _ in range(RESAMPLES // _AT_ONCE):
            weights = chance.multinomial(rows, np.full(rows, 1 / rows), _AT_ONCE).astype(float)
            played = np.einsum("br,re->be", weights, tally.played)
            means.append(np.einsum("br,rme->bme", weights, tally.sums) / played[:, None])
            fits.append(ratings.fit(np.einsum("br,rij->bij", weights, tally.beats)))
        self.drawn: Floats = np.concatenate(means)
        self.drawn_ratings: Floats = np.concatenate(fits)

    def interval(
        self, value: float, drawn: Floats, least: float = -math.inf, most: float = math.inf
    ) -> Interval:
        """The middle 95% of the resamples, stretched as Student's t would, since few seeds make it too narrow."""
        if self.rows < 2:
            return None
        free = self.rows - 1
        t = {1: 12.706, 2: 4.303}.get(free, 1.96 + 2.372 / free + 2.823 / free**2 + 2.556 / free**3)
        stretch = t / 1.96 * math.sqrt(self.rows / free)
        low, high = value + stretch * (np.quantile(drawn, [0.025, 0.975]) - value)
        return tidy(max(least, min(low, value))), tidy(min(most, max(high, value)))


def tidy(value: float) -> float:
    """Without the last bits, which depend on the order of a sum and would break an exact tie."""
    return round(float(value), 10) + 0.0


def unseen_share(seeds: int) -> float:
    """How common something may be that no seed showed, which resampling cannot tell: the exact binomial bound."""
    return 1 - math.pow(0.025, 1 / seeds)


def standings_of(
    contestants: Sequence[Contestant], seats: int, tally: Tally, boot: Bootstrap
) -> list[Standing]:
    beats = tally.beats.sum(0)
    scaled = ratings.on_the_scale(beats)
    rating = ratings.fit(beats)
    anchor = ratings.anchor(beats, rating)
    rating -= rating @ anchor
    drawn_rating = boot.drawn_ratings - (boot.drawn_ratings @ anchor)[:, None]
    limits = [(0, 1), (0, math.inf), (1, seats), (0, 1)]
    standings = []
    for entrant, contestant in enumerate(contestants):
        figures: dict[str, Any] = {}
        for place, measure in enumerate(MEASURES):
            mean = boot.means[place, entrant]
            figures[measure] = tidy(mean)
            figures[f"{measure}_interval"] = boot.interval(
                mean, boot.drawn[:, place, entrant], *limits[place]
            )
        if figures["win_share"] in (0, 1) and tally.seeds > 1:
            unseen = unseen_share(tally.seeds)
            figures["win_share_interval"] = (
                (tidy(1 - unseen), 1.0) if figures["win_share"] else (0.0, tidy(unseen))
            )
        interval = boot.interval(rating[entrant], drawn_rating[:, entrant]) if scaled[entrant] else None
        totals = tally.totals[entrant]
        standings.append(
            Standing(
                agent=contestant.agent,
                name=contestant.name,
                games=int(tally.played[:, entrant].sum()),
                **figures,
                rating=tidy(round(rating[entrant], 2)),
                rating_interval=interval and (tidy(round(interval[0], 2)), tidy(round(interval[1], 2))),
                off_scale=not scaled[entrant],
                faults=totals["faults"],
                forfeits=totals["forfeits"],
                calls=totals["calls"] if contestant.uses_tools else None,
                illegal_moves=totals["illegal_moves"] if contestant.uses_tools else None,
                input_tokens=totals["input_tokens"] if contestant.kind == MODEL else None,
                output_tokens=totals["output_tokens"] if contestant.kind == MODEL else None,
            )
        )
    return standings
