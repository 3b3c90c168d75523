"""Taps a round on a real table's page: python benchmarks/table_taps.py [GAMES]. It needs .ci/install-clients."""

import os
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import mean

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))

from app_host import PHONE, chat_with, launched
from player import in_memory
from quacks_engine import Options
from quacks_strategy import Expert, Steady
from relay import watch
from tapper import CHIPS, EXTRAS, Tapper


def main(games: int) -> None:
    taps = []
    with tempfile.TemporaryDirectory() as home, launched() as window:
        os.environ["QUACKS_HOME"] = home
        for seed in range(games):
            books = str(seed % 4 + 1)
            _, rounds = watch(Options(books), [Expert(), Steady(), Steady()], f"taps {seed}")
            with chat_with(window, in_memory()) as chat:
                state = chat.call(
                    "new_game", mode="table", opponents=["Ben", "Cara"], books=books, aids="odds"
                )
                board = chat.show(state["seat"], **PHONE)
                board.reach(0)
                board.spare_the_paint()
                taps += [Counter(Tapper(board).play(*each)) for each in enumerate(rounds, 1)]
    for what, left_out in [
        ("Besides chips drawn or bought, and choices", CHIPS | EXTRAS),
        ("Besides chips drawn or bought", CHIPS),
        ("Besides chips drawn", CHIPS - {"bought"}),
    ]:
        counts = [sum(each[kind] for kind in each.keys() - left_out) for each in taps]
        within = sum(count <= 6 for count in counts)
        print(
            f"{what}: mean {mean(counts):.1f}, most {max(counts)}, at most six in {within} of {len(counts)}"
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 4)
