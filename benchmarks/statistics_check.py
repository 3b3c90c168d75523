"""Whether the tournaments' statistics keep their promises, on made-up games whose truth is known.

python benchmarks/statistics_check.py [coverage] [alarms] [sequential] [--share 0.1]
"""

import argparse
import random
from collections import defaultdict
from statistics import fmean, median

import numpy as np

from quacks_mcp.arena.entrant_files import Bundle
from quacks_mcp.arena.plan import Contestant, SeatResult
from quacks_mcp.arena.running.schedule import Schedule, version_for
from quacks_mcp.arena.stats import ratings
from quacks_mcp.arena.stats.sequential import BETTER, NOT_BETTER, SequentialTest
from quacks_mcp.arena.stats.standings import standings_of
from quacks_mcp.arena.stats.tally import Tally
from quacks_mcp.arena.stats.verdicts import comparisons_of

# Entrants, seats, games, and runs.
FIELDS = [
    (2, 2, 4, 1000),
    (2, 2, 10, 1000),
    (2, 2, 40, 1000),
    (2, 2, 200, 400),
    (4, 4, 8, 500),
    (4, 4, 40, 400),
    (4, 4, 200, 200),
    (10, 4, 100, 100),
    (20, 4, 200, 40),
    (64, 4, 640, 5),
]
CARDS, SEAT, OWN = 4.0, 3.5, 5.0  # points of luck: a whole seed's, a seat's on that seed, and one game's


def play(chance, strengths, tables, seeds):
    """Scores by game and seat."""
    count = seeds.max() + 1
    luck = chance.normal(0, CARDS, (count, 1)) + chance.normal(0, SEAT, (count, tables.shape[1]))
    return np.rint(50 + strengths[tables] + luck[seeds] + chance.normal(0, OWN, tables.shape)).astype(int)


def outcomes(scores):
    ranks = 1 + (scores[:, None, :] > scores[:, :, None]).sum(2)
    return ranks, (ranks == 1) / (ranks == 1).sum(1, keepdims=True)


def truth(chance, strengths, seats, games=400_000):
    tables = chance.random((games, len(strengths)), dtype=np.float32).argsort(1)[:, :seats]
    scores = play(chance, strengths, tables, np.arange(games))
    ranks, wins = outcomes(scores)
    played = np.bincount(tables.ravel())
    means = [np.bincount(tables.ravel(), each.ravel()) / played for each in (wins, scores, ranks)]
    beats = np.zeros((len(strengths),) * 2)
    for a in range(seats):
        for b in set(range(seats)) - {a}:
            np.add.at(beats, (tables[:, a], tables[:, b]), (np.sign(ranks[:, b] - ranks[:, a]) + 1) / 2)
    return *means, [rating.value for rating in ratings.estimates(beats[None])]


def tournaments(chance, strengths, seats, games, runs):
    """By the real schedule."""
    size = len(strengths)
    schedule = Schedule(size, seats, version_for(size, seats))
    numbers = range(schedule.round_up(games))
    tables, seeds = np.array([*map(schedule.table, numbers)]), np.array([*map(schedule.seed_of, numbers)])
    contestants = [Contestant(f"e{n}", f"e{n}", "built-in", (), 0, Bundle()) for n in range(size)]
    for _ in range(runs):
        cast = chance.permutation(size)[tables]  # the entrants' order is no part of the truth
        scores = play(chance, strengths, cast, seeds)
        columns = [cast, scores, *outcomes(scores), chance.binomial(9, 0.25, scores.shape)]
        played = [
            [SeatResult(*seat, False, [], {}) for seat in zip(*game, strict=True)]
            for game in zip(*[each.tolist() for each in columns], strict=True)
        ]
        tally = Tally([contestant.name for contestant in contestants])
        for seed in range(seeds.max() + 1):
            tally.add_seed([(number, played[number]) for number in schedule.games_of(seed)])
        yield contestants, tally


def coverage(share):
    print(
        "How often a 95% interval holds the truth. Strengths are spread evenly over 10 points (4 for two entrants)."
    )
    for size, seats, games, runs in FIELDS:
        chance = np.random.default_rng([size, games])
        strengths = np.linspace(-1, 1, size) * (2 if size == 2 else 5)
        wins, scores, ranks, rating = truth(chance, strengths, seats)
        held = defaultdict(list)

        def check(measure, interval, true, held=held):
            if interval is not None:
                held[measure].append(interval[0] <= true <= interval[1])

        for contestants, tally in tournaments(chance, strengths, seats, games, max(1, round(runs * share))):
            for n, standing in enumerate(standings_of(contestants, seats, tally)):
                check("wins", standing.win_share_interval, wins[n])
                check("score", standing.mean_score_interval, scores[n])
                check("rank", standing.mean_rank_interval, ranks[n])
                check("explosions", standing.explosion_rate_interval, 0.25)
                check("rating", standing.rating_interval, rating[n])
            for pair in comparisons_of(contestants, tally):
                a, b = int(pair.ahead[1:]), int(pair.behind[1:])
                check("gap in wins", pair.win_share_gap_interval, wins[a] - wins[b])
                check("gap in score", pair.score_gap_interval, scores[a] - scores[b])
        cells = ", ".join([f"{measure} {fmean(each):.1%}" for measure, each in held.items()])
        print(
            f"{size} entrants, {tally.games} games, {tally.seeds} seeds ({len(held['wins'])} intervals): {cells}"
        )


def alarms(share):
    print("How often a tournament of equals calls any of them better.")
    for size, seats, games, runs in [(2, 2, 12, 1000), (2, 2, 200, 600), (4, 4, 40, 600), (10, 4, 200, 200)]:
        runs = max(1, round(runs * share))
        found = tournaments(np.random.default_rng([size, games]), np.zeros(size), seats, games, runs)
        wrong = sum([any([pair.better for pair in comparisons_of(*each)]) for each in found])
        print(f"{size} entrants, {games} games: {wrong / runs:.1%} of {runs} runs")


def sequential(share):
    print("compare, with its default margin of 5 wins in 100, error of 5% and 20,000 games.")
    chance, runs = random.Random(1), max(1, round(1000 * share))
    for decisive in (0.4, 0.1):  # the share of seeds on which one agent wins from both seats
        for gap in (0.0, 0.025, 0.05, 0.1):
            tests = [SequentialTest(0.05, 0.05) for _ in range(runs)]
            for test in tests:
                while test.verdict not in (BETTER, NOT_BETTER) and test.seeds < 10_000:
                    luck = chance.random()
                    test.add(0 if luck >= decisive else 1 if luck < (decisive + gap) / 2 else -1)
            shares = [f"{v} {fmean([t.verdict == v for t in tests]):.1%}" for v in (BETTER, NOT_BETTER)]
            games = median([2 * test.seeds for test in tests])
            print(
                f"{decisive:.0%} of seeds decisive, true gap {gap:.3f}: {', '.join(shares)}; median {games:,.0f} games"
            )


if __name__ == "__main__":
    checks = {check.__name__: check for check in (coverage, alarms, sequential)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="*", help=", ".join(checks))
    parser.add_argument("--share", type=float, default=1.0, help="of the usual number of runs")
    arguments = parser.parse_args()
    for name in arguments.checks or checks:
        checks[name](arguments.share)
