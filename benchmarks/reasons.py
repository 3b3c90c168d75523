"""Whether reasons can be trusted. It fails if two options of one decision share a reason.

python benchmarks/reasons.py [--rounds 400] [--games 40]

A chip's figures are compared with rounds played in the engine, for every book. Then every option of the decisions
of whole games is explained, three games in four with both expansions.
"""

import argparse
import statistics
import sys
from collections import Counter, defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from chip_trials import claims, simulate, table
from quacks_engine import Dealer, Game, Options, View, advance, chip_named
from quacks_strategy import Expert
from quacks_strategy.advice import advise
from quacks_strategy.advice.chips import share_of_rounds, what_it_does
from quacks_strategy.advice.contrast import ALIKE
from quacks_strategy.advice.names import without_name

BOUGHT = "2x orange1, green2, blue2, red1, yellow1, purple1"
CHIPS = ["orange1", "green2", "blue2", "red2", "yellow1", "purple1"]
TRIED = [
    *[(str(books), 0, CHIPS) for books in range(1, 5)],
    *[(str(books), 1, [*CHIPS, "locoweed"]) for books in (5, 6)],
    *[(f"1 locoweed:{book}", 2, ["locoweed"]) for book in (8, 9, 10)],
]
OF_A_SORT = 3  # decisions in one game


def figures(rounds):
    errors = defaultdict(list)
    for books, boxes, names in TRIED:
        view = View(table(books, BOUGHT, "shopping", coins=30, boxes=boxes).build(), 0)
        for name in names:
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


class Listener(Expert):
    """An option's own name does not count as a reason."""

    def __init__(self, counts):
        super().__init__()
        self.counts, self.sorts = counts, Counter()

    def choose(self, view):
        sort = (view.kind, view.source, len(view.optional), view.can_flask, bool(view.explode_chance))
        self.sorts[sort] += 1
        if self.sorts[sort] <= OF_A_SORT and len(view.legal_moves()) > 1:
            moves = advise(view).moves
            reasons = [without_name(view, each.move, each.reason.split("; ")) for each in moves]
            faulty = [
                each for each, own in zip(moves, reasons, strict=True) if not own or reasons.count(own) > 1
            ]
            for each in faulty:
                print(f"Shared or empty: {each.move}: {each.reason}")
            alike = len([reason for reason in reasons if ALIKE in reason])
            self.counts.update(decisions=1, options=len(moves), faulty=len(faulty), alike=alike)
        return super().choose(view)


def sharing(games):
    counts = Counter()
    for number in range(games):
        boxes = ["herb_witches", "alchemists"] if number % 4 else []
        options = Options("random", test_tubes=number % 5 == 0, expansions=boxes)
        names = ["Ann", "Ben", "Cy", "Di"][: 2 + number % 3]
        bots = [Listener(counts), *[Expert()] * (len(names) - 1)]
        advance(Game(names, options, events=False), Dealer(f"reasons {number}"), bots)
    print(
        f"{counts['options']} options of {counts['decisions']} decisions: {counts['faulty']} with a shared or empty "
        f"reason, and {counts['alike']} told only that they are like another"
    )
    return counts["faulty"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=400, help="for each chip")
    parser.add_argument("--games", type=int, default=40)
    arguments = parser.parse_args()
    if arguments.rounds:
        figures(arguments.rounds)
    sys.exit(bool(sharing(arguments.games)))
