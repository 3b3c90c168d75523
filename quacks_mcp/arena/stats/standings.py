"""Each entrant's figures, with their intervals."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

from quacks_engine.supply import LAST_ROUND
from quacks_mcp.arena.plan import MODEL, Contestant
from quacks_mcp.arena.results import Interval, Standing
from quacks_mcp.arena.stats import ratings
from quacks_mcp.arena.stats.intervals import Estimate, tidy, unseen_share
from quacks_mcp.arena.stats.tally import MEASURES, Tally

# What a review adds to a tally. The points lost are also counted as "kind: ..." and "round: ...".
REVIEWED: Final = "reviewed_games"
LOST: Final = "points_lost"
ADJUSTED: Final = "luck_adjusted_score"
LUCK_KNOWN: Final = "games with known luck"


def standings_of(contestants: Sequence[Contestant], seats: int, tally: Tally) -> list[Standing]:
    scaled = ratings.on_the_scale(tally.beats.sum(0))
    one_agent = all([contestant.is_copy_of(contestants[0]) for contestant in contestants])
    standings = []
    for entrant, rating in enumerate(ratings.estimates(tally.beats)):
        contestant, totals = contestants[entrant], tally.totals[entrant]
        wins, score, rank, explosions = [tally.mean(measure, [entrant]) for measure in MEASURES]
        interval = rating.interval() if scaled[entrant] else None
        # Copies of one agent have an even share by symmetry, which needs no sample.
        even = one_agent and wins.free and not wins.varies and wins.value == tidy(1 / seats)
        standings.append(
            Standing(
                agent=contestant.agent,
                name=contestant.name,
                games=tally.scores[entrant].total(),
                win_share=wins.value,
                win_share_interval=(wins.value, wins.value) if even else _share_interval(wins),
                mean_score=score.value,
                mean_score_interval=score.interval(0),
                mean_rank=rank.value,
                mean_rank_interval=rank.interval(1, seats),
                explosion_rate=explosions.value,
                explosion_rate_interval=explosions.interval(0, 1),
                rating=tidy(round(rating.value, 2)),
                rating_interval=interval and (tidy(round(interval[0], 2)), tidy(round(interval[1], 2))),
                off_scale=not scaled[entrant],
                faults=totals["faults"],
                forfeits=totals["forfeits"],
                calls=totals["calls"] if contestant.uses_tools else None,
                illegal_moves=totals["illegal_moves"] if contestant.uses_tools else None,
                input_tokens=totals["input_tokens"] if contestant.kind == MODEL else None,
                output_tokens=totals["output_tokens"] if contestant.kind == MODEL else None,
                cached_tokens=totals["cached_tokens"] if contestant.kind == MODEL else None,
                **_reviewed(tally, entrant),
            )
        )
    return standings


def _share_interval(wins: Estimate) -> Interval:
    if wins.free and wins.value in (0, 1):
        unseen = unseen_share(wins.seeds)
        return (tidy(1 - unseen), 1.0) if wins.value else (0.0, tidy(unseen))
    # Few wins understate their own spread, so the end towards a half lies further out.
    return wins.interval(0, 1, wins.step * (1 - 2 * wins.value))


def _reviewed(tally: Tally, entrant: int) -> dict[str, Any]:
    if ADJUSTED not in tally.measures():
        return {}
    adjusted, lost = tally.mean(ADJUSTED, [entrant], LUCK_KNOWN), tally.mean(LOST, [entrant], REVIEWED)
    figures: dict[str, Any] = {
        REVIEWED: tally.totals[entrant][REVIEWED],
        ADJUSTED: adjusted.value if adjusted.seeds else None,
        f"{ADJUSTED}_interval": adjusted.interval(0),
        "referee_moves": tally.totals[entrant]["referee_moves"],
    }
    if not lost.seeds:
        return figures
    kinds = [measure.removeprefix("kind: ") for measure in tally.measures() if measure.startswith("kind: ")]
    for split, keys in (("kind", sorted(kinds)), ("round", [str(n + 1) for n in range(LAST_ROUND)])):
        parts = {key: tally.mean(f"{split}: {key}", [entrant], REVIEWED, step=0.2) for key in keys}
        figures[f"{LOST}_by_{split}"] = {key: part.value for key, part in parts.items()}
        figures[f"{LOST}_by_{split}_intervals"] = {key: part.interval(0) for key, part in parts.items()}
    return figures | {LOST: lost.value, f"{LOST}_interval": lost.interval(0)}
