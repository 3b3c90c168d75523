"""By how many points this checkout's `master` leads an earlier one at the same table, with luck taken off.

python benchmarks/margin.py COMMIT [ROW ...] [--seeds 20]         an earlier commit's code and weights
python benchmarks/margin.py old.npz [ROW ...] [--weights new.npz]  today's code with other weights

The two take alternate seats, and each seed is played again with the seats swapped.
"""

import argparse
import importlib
import os
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path
from statistics import fmean

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from strength import ROWS

from quacks_engine import Game, Options
from quacks_strategy.bots.master import PLAY, Master
from quacks_strategy.rollout.options import interval
from quacks_strategy.rollout.playout import play_out
from quacks_strategy.value.network import load

ROOT = Path(__file__).resolve().parent.parent


def strategy_modules():
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.startswith("quacks_strategy")}


@cache
def master_of(source, budget):
    """From a file of weights, or from a commit whose strategy runs on today's engine."""
    if source is None or source.endswith(".npz"):
        return Master(budget, source and load(Path(source)))
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", f"{source}:engine", "quacks_strategy"])
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        todays = strategy_modules()
        sys.path.insert(0, folder)
        master = importlib.import_module("quacks_strategy.bots.master").Master(budget)
        sys.path.remove(folder)
        strategy_modules()
        sys.modules.update(todays)
    return master


def play_seed(row, seed, new, old):
    """The new master's lead in points and in share of the wins, for each of its seats."""
    _, seats, options, _ = ROWS[row]
    points, wins = [], []
    for swap in range(2):
        is_new = [(seat + swap) % 2 == 0 for seat in range(seats)]
        game = Game("ABCDE"[:seats], Options(**options), events=False)
        fates = play_out(game, [new if mine else old for mine in is_new], f"margin/{row}/{seed}")
        points += [fate.score if mine else -fate.score for fate, mine in zip(fates, is_new, strict=True)]
        wins += [fate.win if mine else -fate.win for fate, mine in zip(fates, is_new, strict=True)]
    return 2 * fmean(points), 2 * fmean(wins)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("old", help="a commit, or a file of weights")
    parser.add_argument("rows", nargs="*", metavar="ROW", default=["set1"], help=", ".join(ROWS))
    parser.add_argument("--weights", help="for the new master; the shipped ones by default")
    parser.add_argument("--seeds", type=int, default=20)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--budget", type=int, default=PLAY, help="nodes for a decision, for both")
    arguments = parser.parse_args()
    new, old = (master_of(source, arguments.budget) for source in (arguments.weights, arguments.old))
    for row in arguments.rows:
        began = time.process_time()
        seeds = range(arguments.first, arguments.first + arguments.seeds)
        points, wins = map(interval, zip(*[play_seed(row, seed, new, old) for seed in seeds], strict=True))
        print(
            f"{row}: {points.mean:+.2f} ± {points.error:.2f} points, {wins.mean:+.1%} ± {wins.error:.1%} wins a seat"
            f" ({2 * len(seeds)} games, {time.process_time() - began:.0f} CPU seconds)",
            flush=True,
        )


if __name__ == "__main__":
    main()
