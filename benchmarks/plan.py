"""Whether `plan` is worth following: a bot that reads its text, and otherwise is `expert`, against three `expert`.

PYTHONPATH=build/compiled python benchmarks/plan.py [ROW ...] [--games 400] [--follow buying rubies ...]
"""

import argparse
import math
import os
import re
import statistics
import time

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

from quacks_engine import DRAW, STOP, Dealer, Game, Options, advance, buy, chip_named, choose, spend_rubies
from quacks_strategy import Expert
from quacks_strategy.plan import plan_for

SEATS = 4
ROWS = {f"set{n}": Options(n, expansions=["herb_witches"] if n > 4 else []) for n in range(1, 7)}
ROWS["both"] = Options("3 locoweed:8", expansions=["herb_witches", "alchemists"])
PARTS = ["buying", "rubies", "exploding", "risk"]


def rounds_in(text):
    spans = re.findall(r"(\d)(?:-(\d))?", text)
    return [r for first, last in spans for r in range(int(first), int(last or first) + 1)]


def last_round(line):
    return int(found[1]) if (found := re.search(r"through round (\d)", line)) else 0


class Reader:
    """It is given the plan as text, and sees no price of `master`'s."""

    def __init__(self, text, follows=("buying",)):
        lines = dict(line.split(": ", 1) for line in text.splitlines())
        self.follows, self.expert = follows, Expert()
        self.limits = {c: int(most) for most, c in re.findall(r"(\d) (\w+)", lines["Buy"])}
        self.lists = {
            round_: [chip_named(name) for name in listed.rstrip(".").split(", ")]
            for label, listed in lines.items()
            for round_ in rounds_in(label)
        }
        spans = re.findall(r"(\d+)% in ([^,.]+)", lines["Risk"])
        self.risks = {round_: int(share) / 100 for share, span in spans for round_ in rounds_in(span)}
        self.last_coins, self.last_step = last_round(lines["If you explode"]), last_round(lines["Rubies"])
        self.refills = rounds_in(lines["Rubies"].partition(";")[2])

    def choose(self, view):
        move = self.expert.choose(view)
        if move.kind == "buy" and "buying" in self.follows:
            return self.buy(view)
        if move.kind == "rubies" and "rubies" in self.follows:
            pairs = view.rubies // view.ruby_price
            refill = not view.flask and view.round in self.refills
            wanted = spend_rubies((pairs - refill) * (view.round <= self.last_step), flask=refill)
            return wanted if wanted in view.legal_moves() else move
        if view.source and view.source.id == "explosion" and "exploding" in self.follows and view.round < 9:
            return choose("coins" if view.round <= self.last_coins else "points")
        if move in (DRAW, STOP) and "risk" in self.follows and view.can_draw and view.can_stop:
            return DRAW if view.doom_chance <= self.risks[view.round] else STOP
        return move

    def buy(self, view):
        coins, basket = view.coins, []
        for chip in self.lists[min(view.round, max(self.lists))]:
            owned = sum(count for other, count in view.owned.items() if other.colour == chip.colour)
            wanted = owned < self.limits.get(chip.colour, math.inf) and len(basket) < view.most_chips
            is_new = chip.colour not in [other.colour for other in basket]
            if wanted and is_new and view.prices.get(chip, math.inf) <= coins:
                basket.append(chip)
                coins -= view.prices[chip]
        return buy(*basket)


def play_seed(reader, options, seed):
    """The reader's share of the wins and its lead over the mean rival, from each seat in turn."""
    wins = lead = 0
    for seat in range(SEATS):
        game = Game("ABCD", options, events=False)
        advance(game, Dealer(seed), [reader if other == seat else Expert() for other in range(SEATS)])
        scores = [player.score for player in game.players]
        wins += (seat in game.winners()) / len(game.winners())
        lead += scores.pop(seat) - statistics.mean(scores)
    return wins / SEATS, lead / SEATS


def interval(values):
    """A seed's rotations share their draws, so the seeds are the independent trials."""
    return statistics.mean(values), 1.96 * statistics.stdev(values) / math.sqrt(len(values))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; the sets by default"
    )
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument(
        "--follow", nargs="+", choices=PARTS, default=PARTS[:1], help="the lines that it obeys"
    )
    parser.add_argument("--seed", default="plan")
    arguments = parser.parse_args()
    if unknown := [row for row in arguments.rows if row not in ROWS]:
        parser.error(f"there is no row {unknown[0]}; they are {', '.join(ROWS)}")
    print("row   games  wins, % (par 25)  lead, points  plan: characters  CPU seconds")
    for row in arguments.rows or list(ROWS)[:6]:
        began = time.process_time()
        text = plan_for(ROWS[row], SEATS)
        seconds, reader = time.process_time() - began, Reader(text, arguments.follow)
        seeds = [f"{arguments.seed}/{row}/{number}" for number in range(max(2, arguments.games // SEATS))]
        wins, leads = map(interval, zip(*[play_seed(reader, ROWS[row], seed) for seed in seeds], strict=True))
        print(
            f"{row:5} {len(seeds) * SEATS:5} {100 * wins[0]:8.1f} ± {100 * wins[1]:3.1f}"
            f" {leads[0]:+9.1f} ± {leads[1]:3.1f} {len(text):16} {seconds:12.1f}",
            flush=True,
        )


if __name__ == "__main__":
    main()
