"""Whether review can be trusted: luck should average zero, and better bots should give less away.

python benchmarks/review.py [GAMES] [--time]

The four bots share each game, with seats rotated, and every seat is reviewed. --time only times one seat a game.
"""

import statistics
import sys
import time
from collections import defaultdict

from quacks_engine import Dealer, Game, Options, Record, advance
from quacks_strategy import BOTS
from quacks_strategy.review import review
from quacks_strategy.review.report import summary

PLAYERS = ["master", "expert", "steady", "random"]
COLUMNS = ["points lost", "win % lost", "luck, points", "luck, win %"]


def played(number):
    names = PLAYERS[number % 4 :] + PLAYERS[: number % 4]
    game = Game(names, Options([1, 2, 3, 4, "random"][number % 5]))
    advance(game, Dealer(f"review {number}"), [BOTS[name]() for name in names])
    return Record.of(game)


def interval(values):
    half = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.mean(values):.2f} ± {half:.2f}"


def judge(games):
    rows = defaultdict(list)
    for number in range(games):
        record = played(number)
        for seat, name in enumerate(record.names):
            found = review(record, seat)
            row = (
                sum(mistake.point_cost for mistake in found.mistakes),
                100 * sum(mistake.win_cost for mistake in found.mistakes),
                sum(fluke.points for fluke in found.flukes),
                100 * sum(fluke.win_chance for fluke in found.flukes),
            )
            rows[name].append(row)
    rows["all"] = [
        [statistics.mean(part) for part in zip(*game, strict=True)]
        for game in zip(*rows.values(), strict=True)
    ]
    print(f"{games} games; means for a seat, with 95% intervals")
    print(f"{'':8}" + "".join(f"{column:>16}" for column in COLUMNS))
    for name in [*PLAYERS, "all"]:
        print(f"{name:8}" + "".join(f"{interval(values):>16}" for values in zip(*rows[name], strict=True)))


def time_reviews(games):
    seconds = []
    for number in range(games):
        record = played(number)
        start = time.process_time()
        summary(record, 0, review(record, 0))
        seconds.append(time.process_time() - start)
    print(
        f"{games} reviews: {statistics.mean(seconds):.1f} CPU seconds on average, {max(seconds):.1f} at most"
    )


if __name__ == "__main__":
    counts = [int(word) for word in sys.argv[1:] if word.isdigit()]
    if "--time" in sys.argv:
        time_reviews(counts[0] if counts else 12)
    else:
        judge(counts[0] if counts else 100)
