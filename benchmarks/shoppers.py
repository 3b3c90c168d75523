"""`master` against shoppers with one plan, who brew as it does. It fails if one of them is ahead beyond doubt.

PYTHONPATH=build/compiled python benchmarks/shoppers.py [ROW ...] [--seeds 12]
"""

import argparse
import sys

from margin import play_seed
from strength import ROWS

from quacks_strategy.bots.master import Master
from quacks_strategy.rollout.options import interval
from quacks_strategy.search.analysis import GLANCE, analyze

PLANS = ["blue", "yellow", "red orange", "green", "purple", "black"]


class Shopper:
    """Takes `master`'s favourite of the baskets that hold the most of its colours."""

    def __init__(self, colours):
        self.master, self.colours = Master(), colours

    def choose(self, view):
        if view.kind != "buy" or view.round == 9:
            return self.master.choose(view)
        ranked = [rating.move for rating in analyze(view, GLANCE)]
        return max(ranked, key=lambda move: sum(chip.colour in self.colours for chip in move.chips))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", metavar="ROW", default=["set1", "set4"], help=", ".join(ROWS))
    parser.add_argument("--seeds", type=int, default=12, help="each is played twice, with the seats swapped")
    arguments = parser.parse_args()
    ahead = []
    for row in arguments.rows:
        for plan in PLANS:
            shopper = Shopper(plan.split())
            lead = interval([play_seed(row, seed, shopper, Master())[0] for seed in range(arguments.seeds)])
            print(
                f"{row:10} {plan:11} {lead.mean:+5.1f} ± {lead.error:.1f} points against master", flush=True
            )
            ahead += [f"{plan} in {row}"] * (lead.mean > lead.error)
    if ahead:
        sys.exit(f"Ahead of master: {', '.join(ahead)}.")


if __name__ == "__main__":
    main()
