"""How far the figures that advice gives for a chip are from those of rounds played in the engine.

PYTHONPATH=tests python benchmarks/reasons.py [ROUNDS]
"""

import statistics
import sys
from collections import defaultdict

from chip_trials import claims, simulate, table
from quacks_engine import View, chip_named
from quacks_strategy.advice.chips import share_of_rounds, what_it_does

BOUGHT = "2x orange1, green2, blue2, red1, yellow1, purple1"


def main(rounds):
    errors = defaultdict(list)
    for books in range(1, 7):
        boxes = int(books > 4)
        view = View(table(books, BOUGHT, "shopping", coins=30, boxes=boxes).build(), 0)
        for name in ["orange1", "green2", "blue2", "red2", "yellow1", "purple1", *["locoweed"] * boxes]:
            sentence = what_it_does(view, chip_named(name))
            true, told = simulate(books, BOUGHT, name, rounds, boxes=boxes), claims(sentence)
            for part, figure in told.items():
                errors["spaces" if part == "spaces" else "rewards"].append(abs(figure - true[part]))
            print(f"Set {books}: {sentence}. Played: {', '.join([f'{true[p]:.2f} {p}' for p in told])}")
        errors["share of rounds"].append(abs(share_of_rounds(view, [5]) - true["drawn"]))
    for part, found in errors.items():
        print(
            f"{part}: {len(found)} figures, mean error {statistics.mean(found):.2f}, largest {max(found):.2f}"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 400)
