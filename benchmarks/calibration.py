"""Whether predicted chances of winning and expected scores come true, in games between copies of `master`.

PYTHONPATH=build/compiled python benchmarks/calibration.py [GAMES] [--expansions] [--first SEED]
"""

import argparse
import os
import random
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from math import sqrt
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from quacks_engine import Dealer, Game, Options, advance
from quacks_strategy.bots.master import PLAY, Master
from quacks_strategy.search.analysis import analyze
from quacks_strategy.value.network import load, shipped

SAMPLED = 0.05  # of decisions
SEATS = (4, 2, 4, 3, 4, 2, 4)
BOOKS = (1, 2, 1, 3, 1, 4, "random", "random")
WITCHES, ALCHEMISTS = "herb_witches", "alchemists"
BOXES = ((5, [WITCHES]), (6, [WITCHES]), ("random", [ALCHEMISTS]), ("random", [WITCHES, ALCHEMISTS]))


class Forecast(NamedTuple):
    game: int
    round: int
    chance: float
    won: float
    points_over: float


class Forecaster:
    """Plays as `master`, and at some decisions notes the rating of the best move."""

    def __init__(self, seed, network):
        self.network, self.bot, self.rng, self.noted = network, Master(PLAY, network), random.Random(seed), []

    def choose(self, view):
        if self.rng.random() < SAMPLED:
            self.noted.append((view.seat, view.round, analyze(view, PLAY, self.network)[0]))
        return self.bot.choose(view)


@cache
def network_of(path):
    return load(path) if path else shipped()


def play(number, expansions, weights):
    books, boxes = BOXES[number % len(BOXES)] if expansions else (BOOKS[number % len(BOOKS)], [])
    seats, seed = SEATS[number % len(SEATS)], f"calibration/{number}"
    seats += WITCHES in boxes and number % len(SEATS) == 0
    game = Game("ABCDE"[:seats], Options(books, test_tubes=number % 5 == 0, expansions=boxes), events=False)
    forecaster = Forecaster(seed, network_of(weights))
    advance(game, Dealer(seed), [forecaster] * seats)
    wins = [(seat in game.winners()) / len(game.winners()) for seat in range(seats)]
    return [
        Forecast(number, round_, best.win_chance, wins[seat], best.expected_score - game.players[seat].score)
        for seat, round_, best in forecaster.noted
    ]


def grouped(forecasts, key):
    groups = defaultdict(list)
    for one in forecasts:
        groups[key(one)].append(one)
    return dict(sorted(groups.items()))


def tenths(forecasts):
    return grouped(forecasts, lambda one: min(int(10 * one.chance), 9)).values()


def chance_over(one):
    return 100 * (one.chance - one.won)


def mean(forecasts, measure):
    """With its 95% interval. A game's forecasts share one result, so the games are the independent trials."""
    middle = fmean(map(measure, forecasts))
    games = grouped(forecasts, lambda one: one.game).values()
    spread = sqrt(sum(sum(measure(one) - middle for one in game) ** 2 for game in games))
    return f"{middle:+5.1f} ± {1.96 * spread / len(forecasts):3.1f}"


def gap(forecasts):
    return sum(abs(sum(map(chance_over, tenth))) for tenth in tenths(forecasts)) / len(forecasts)


def print_tenths(title, forecasts):
    print(f"\n{title}\n{'forecasts':>9} {'predicted':>9} {'observed':>9} {'over by':>12}")
    for tenth in tenths(forecasts):
        predicted, observed = fmean(one.chance for one in tenth), fmean(one.won for one in tenth)
        print(f"{len(tenth):9} {predicted:9.1%} {observed:9.1%} {mean(tenth, chance_over):>12}")
    print(f"Weighted mean gap: {gap(forecasts):.2f} points")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="?", type=int, default=600)
    parser.add_argument("--expansions", action="store_true", help="sets 5 and 6, The Alchemists, and both")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--weights", type=Path, help="the shipped ones by default")
    parser.add_argument("--workers", type=int, default=2)
    arguments = parser.parse_args()
    one_game = partial(play, expansions=arguments.expansions, weights=arguments.weights)
    with ProcessPoolExecutor(arguments.workers) as pool:
        games = pool.map(one_game, range(arguments.first, arguments.first + arguments.games), chunksize=10)
        forecasts = [one for game in games for one in game]
    print_tenths(f"All rounds of {arguments.games} games", forecasts)
    print_tenths("Round 9", [one for one in forecasts if one.round == 9])
    print(f"\n{'round':>5} {'gap':>5} {'chance over by':>15} {'score over by':>15}")
    for round_, some in grouped(forecasts, lambda one: one.round).items():
        score = mean(some, lambda one: one.points_over)
        print(f"{round_:5} {gap(some):5.1f} {mean(some, chance_over):>15} {score:>15}")


if __name__ == "__main__":
    main()
