"""How many games each measure needs to tell `expert` from `steady`, four times in five, at the 5% level.

python benchmarks/separation.py [--games 3000] [--reviewed 60]

Smaller runs are drawn from the seeds of one long run, and tested as a tournament tests them.
"""

import argparse
import csv
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np

from quacks_mcp.arena import Tournament, run_tournament
from quacks_mcp.arena.grading.grades import unpack
from quacks_mcp.arena.results import FEWEST_SEEDS
from quacks_mcp.arena.running.ledger import Ledger
from quacks_mcp.arena.stats.intervals import Estimate

RUNS = 1000


def gaps(folder, column):
    """For each seed, expert's mean less steady's."""
    found = Counter()
    with (folder / "games.csv").open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            found[row["seed_number"]] += float(row[column]) / (2 if row["name"] == "expert" else -2)
    return np.array(list(found.values()))


def reviewed_gaps(folder, games):
    """Likewise, of the luck and of the points kept."""
    luck, kept, ledger = np.zeros(games // 2), np.zeros(games // 2), Ledger(folder)
    for number, seats in ledger.games(games):
        for seat, grade in zip(seats, unpack(ledger.review(number)), strict=True):
            share = -0.5 if seat.entrant else 0.5
            luck[number // 2] += share * grade.luck
            kept[number // 2] -= share * sum([mark.cost for mark in grade.marks])
    ledger.close()
    return luck, kept


def games_needed(by_seed):
    chance, seeds = np.random.default_rng(1), FEWEST_SEEDS
    while seeds < 100_000:
        runs = [Estimate.mean(2 * chance.choice(by_seed, seeds), np.full(seeds, 2.0)) for _ in range(RUNS)]
        if sum([run.value > 0 and run.z > 1.96 for run in runs]) >= 0.8 * RUNS:
            break
        seeds += max(1, seeds // 10)
    return 2 * seeds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3000)
    parser.add_argument("--reviewed", type=int, default=60)
    parser.add_argument("--out", type=Path, help="a folder to keep the games in")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        long, short = [(arguments.out or Path(scratch)) / name for name in ("long", "reviewed")]
        duel = {"agents": ["expert", "steady"], "seed": "separation", "records": 0, "workers": 1}
        run_tournament(Tournament(**duel, games=arguments.games, out=long))
        reviewed = run_tournament(Tournament(**duel, games=arguments.reviewed, out=short, review=True))
        luck, kept = reviewed_gaps(short, reviewed.games)
        scores, adjusted = gaps(long, "score"), gaps(short, "score") - luck
        measures = {
            "win share": gaps(long, "win"),
            "score": scores,
            # Luck averages zero, so the long run knows this gap better than the short one does.
            "score without luck": adjusted - adjusted.mean() + scores.mean(),
            "points lost": kept,
        }
    for name, by_seed in measures.items():
        spread = f"{by_seed.mean():+.3f} a game, SD {by_seed.std(ddof=1):.2f} a seed, from {2 * len(by_seed):,} games"
        print(f"{name}: {games_needed(by_seed):,} games ({spread})")


if __name__ == "__main__":
    main()
