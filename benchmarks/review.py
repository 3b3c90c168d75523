"""Whether review can be trusted: luck should average zero, and better bots should give less away.

python benchmarks/review.py [GAMES]

The four bots share each game, and take turns to be the seat that is reviewed.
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


def main(games):
    rows, seconds = defaultdict(list), []
    for number in range(games):
        record = played(number)
        start = time.process_time()
        found = review(record, 0)
        summary(record, 0, found)
        seconds.append(time.process_time() - start)
        row = (
            sum(mistake.point_cost for mistake in found.mistakes),
            100 * sum(mistake.win_cost for mistake in found.mistakes),
            sum(fluke.points for fluke in found.flukes),
            100 * sum(fluke.win_chance for fluke in found.flukes),
        )
        rows[record.names[0]].append(row)
        rows["all"].append(row)
    print(f"{games} games; means for a game, with 95% intervals")
    print(f"{'':8}" + "".join(f"{column:>16}" for column in COLUMNS))
    for name in [*PLAYERS, "all"]:
        print(f"{name:8}" + "".join(f"{interval(values):>16}" for values in zip(*rows[name], strict=True)))
    print(
        f"A review takes {statistics.mean(seconds):.1f} CPU seconds on average, and {max(seconds):.1f} at most."
    )


if __name__ == "__main__":
    main(max(2 * len(PLAYERS), int(sys.argv[1])) if len(sys.argv) > 1 else 100)
