"""How long `advise` takes, on every decision of some games.

python benchmarks/advice.py [GAMES [EXPANSION ...]]
"""

import json
import statistics
import sys
import time
from collections import defaultdict

from quacks_engine import Dealer, Game, Options, View, advance, load, save
from quacks_mcp.server.results.advice import advice_result, write_advice
from quacks_mcp.server.tools.coaching import TOP
from quacks_strategy import BOTS
from quacks_strategy.advice import advise


class Collector:
    """Plays as `master`, and keeps each position."""

    def __init__(self):
        self.bot, self.positions = BOTS["master"](), []

    def choose(self, view):
        self.positions.append((save(view.game()), view.seat))
        return self.bot.choose(view)


def positions(games, expansions):
    collector = Collector()
    for number in range(games):
        seats = 2 + (number + 2) % 3
        books = "random" if expansions else [1, 2, 3, 4, "random"][number % 5]
        options = Options(books, test_tubes=number % 4 == 3, expansions=expansions)
        game = Game([f"Seat {seat}" for seat in range(seats)], options, events=False)
        advance(game, Dealer(f"advice {number}"), [collector, *[BOTS["expert"]()] * (seats - 1)])
    return collector.positions


def time_advice(found):
    times, sizes = defaultdict(list), []
    for saved, seat in found:
        start = time.process_time()
        view = View(load(saved, events=False), seat)
        data = advice_result(advise(view, TOP), view)
        text = "\n".join(write_advice(data))
        spent = 1000 * (time.process_time() - start)
        for group in ["all", view.kind] + ["round 9"] * (view.round == 9):
            times[group].append(spent)
        sizes.append((len(text), len(json.dumps(data, separators=(",", ":")))))
    print(f"{'CPU ms':8} {'count':>6} {'median':>7} {'95th':>6} {'most':>6}")
    for group, spent in sorted(times.items()):
        high = statistics.quantiles(spent, n=20)[-1]
        print(f"{group:8} {len(spent):6} {statistics.median(spent):7.0f} {high:6.0f} {max(spent):6.0f}")
    text, structured = (statistics.mean(half) for half in zip(*sizes, strict=True))
    print(f"Characters, on average: text {text:.0f}, structured {structured:.0f}")


if __name__ == "__main__":
    time_advice(positions(int(sys.argv[1]) if len(sys.argv) > 1 else 5, sys.argv[2:]))
