"""How often `master` beats the reference bots. Each seed is played once from every seat.

PYTHONPATH=build/compiled python benchmarks/strength.py [ROW ...] [--share 0.1]
"""

import argparse
import math
import os
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from quacks_engine import Dealer, Game, Options, View, advance
from quacks_strategy import BOTS

# Each row: the rival, the seats, the options and the number of games.
ROWS = {
    "set1": ("expert", 4, {"books": 1}, 2000),
    "duel": ("expert", 2, {"books": 1}, 2000),
    "set2": ("expert", 4, {"books": 2}, 2000),
    "set3": ("expert", 4, {"books": 3}, 2000),
    "set4": ("expert", 4, {"books": 4}, 2000),
    "random": ("expert", 4, {"books": "random"}, 2000),
    "tubes": ("expert", 4, {"books": 1, "test_tubes": True}, 2000),
    "steady": ("steady", 4, {"books": 1}, 600),
    "steady-duel": ("steady", 2, {"books": 1}, 600),
    "set5": ("expert", 4, {"books": 5, "expansions": ["herb_witches"]}, 1000),
    "set6": ("expert", 4, {"books": 6, "expansions": ["herb_witches"]}, 1000),
    "five": ("expert", 5, {"books": "random", "expansions": ["herb_witches"]}, 1000),
    "alchemists": ("expert", 4, {"books": "random", "expansions": ["alchemists"]}, 1000),
    "both": ("expert", 4, {"books": "random", "expansions": ["herb_witches", "alchemists"]}, 1000),
}


class Timed:
    def __init__(self, bot):
        self.bot, self.seconds, self.decisions = bot, 0.0, 0

    def choose(self, view):
        began = time.process_time()
        move = self.bot.choose(view)
        self.seconds += time.process_time() - began
        self.decisions += 1
        return move


def play_seed(bot, row, number):
    """Means over the seed's rotations: the win, master's score, a rival's, CPU seconds, decisions, pennies spent."""
    rival, seats, options, _ = ROWS[row]
    master = Timed(BOTS[bot]())
    wins = own = others = spent = 0
    for seat in range(seats):
        game = Game("ABCDE"[:seats], Options(**options), events=False)
        bots = [master if other == seat else BOTS[rival]() for other in range(seats)]
        advance(game, Dealer(f"strength/{row}/{number}"), bots)
        winners = game.winners()
        wins += (seat in winners) / len(winners)
        own += game.players[seat].score
        others += sum(player.score for player in game.players if player.seat != seat) / (seats - 1)
        spent += 3 - len(View(game, seat).counters.get("pennies", range(3)))
    return [total / seats for total in (wins, own, others, master.seconds, master.decisions, spent)]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; all by default")
    parser.add_argument("--share", type=float, default=1.0, help="play only this share of each row's games")
    parser.add_argument("--bot", default="master", choices=list(BOTS))
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    if unknown := [row for row in arguments.rows if row not in ROWS]:
        parser.error(f"there is no row {unknown[0]}; they are {', '.join(ROWS)}")
    print(
        f"{'row':12} {'against':9} {'games':>5} {'wins':>6} {'95% interval':>14} {'scores':>12} {'ms/decision':>12}"
        " pennies spent"
    )
    with ProcessPoolExecutor(arguments.workers) as pool:
        for row in arguments.rows or ROWS:
            rival, seats, _, games = ROWS[row]
            seeds = max(2, round(games * arguments.share / seats))
            results = list(zip(*pool.map(partial(play_seed, arguments.bot, row), range(seeds)), strict=True))
            wins, own, others, seconds, decisions, spent = map(statistics.mean, results)
            # A seed's rotations share their draws, so the seeds are the independent trials.
            margin = 1.96 * statistics.stdev(results[0]) / math.sqrt(seeds)
            print(
                f"{row:12} {seats - 1} {rival:7} {seeds * seats:5} {wins:6.1%}"
                f" {max(wins - margin, 0):6.1%} -{min(wins + margin, 1):6.1%}"
                f" {own:5.1f} to{others:5.1f} {1000 * seconds / decisions:11.2f} {spent:14.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
