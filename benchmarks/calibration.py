"""Whether the predicted chances of winning come true, in games between copies of `master`.

PYTHONPATH=build/compiled python benchmarks/calibration.py [GAMES]
"""

import argparse
import os
import random
import statistics
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from quacks_engine import Dealer, Game, Options, advance
from quacks_strategy.bots.master import PLAY, Master
from quacks_strategy.search.analysis import analyze

SAMPLED = 0.1  # of decisions
SEATS = (4, 2, 4, 3, 4, 2, 4)
BOOKS = (1, 2, 1, 3, 1, 4, "random", "random")


class Forecaster:
    """Plays as `master`, and at some decisions notes the rating of the best move."""

    def __init__(self, seed):
        self.bot, self.rng, self.forecasts = Master(), random.Random(seed), []

    def choose(self, view):
        if self.rng.random() < SAMPLED:
            self.forecasts.append((view.seat, view.round, analyze(view, PLAY)[0]))
        return self.bot.choose(view)


def play(number):
    """For each forecast: the round, the predicted chance, the win, and how far the expected score was over."""
    seats, seed = SEATS[number % len(SEATS)], f"calibration/{number}"
    game = Game("ABCD"[:seats], Options(BOOKS[number % len(BOOKS)], test_tubes=number % 5 == 0), events=False)
    forecaster = Forecaster(seed)
    advance(game, Dealer(seed), [forecaster] * seats)
    winners = game.winners()
    return [
        (
            round_,
            best.win_chance,
            (seat in winners) / len(winners),
            best.expected_score - game.players[seat].score,
        )
        for seat, round_, best in forecaster.forecasts
    ]


def tenths(forecasts):
    """For each tenth of predicted chance: the count, the mean prediction and the share of wins."""
    groups = defaultdict(list)
    for _, predicted, won, _ in forecasts:
        groups[min(int(10 * predicted), 9)].append((predicted, won))
    return [
        (len(group), *map(statistics.fmean, zip(*group, strict=True))) for _, group in sorted(groups.items())
    ]


def gap(forecasts):
    return sum(count * abs(predicted - won) for count, predicted, won in tenths(forecasts)) / len(forecasts)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="?", type=int, default=600)
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    with ProcessPoolExecutor(arguments.workers) as pool:
        forecasts = [one for game in pool.map(play, range(arguments.games), chunksize=10) for one in game]
    print(f"{'forecasts':>9} {'predicted':>9} {'observed':>9}")
    for count, predicted, won in tenths(forecasts):
        print(f"{count:9} {predicted:9.1%} {won:9.1%}")
    print(f"\n{'round':>5} {'gap':>5} {'mean chance over by':>20} {'expected score over by':>23}")
    for round_ in sorted({one[0] for one in forecasts}):
        some = [one for one in forecasts if one[0] == round_]
        chance = 100 * statistics.fmean(one[1] - one[2] for one in some)
        print(
            f"{round_:5} {100 * gap(some):5.1f} {chance:20.1f} {statistics.fmean(one[3] for one in some):23.2f}"
        )
    print(f"\nWeighted mean gap over tenths: {100 * gap(forecasts):.2f} points, in {arguments.games} games")


if __name__ == "__main__":
    main()
