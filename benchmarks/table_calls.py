"""Calls a round at a real table, for someone who reports before every risky draw and every choice.

python benchmarks/table_calls.py [GAMES]
"""

import os
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import anyio

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from player import direct
from quacks_engine import Options
from quacks_strategy import Expert, Steady
from relay import Relay, watch


async def main(games):
    for books in "1234":
        calls = Counter()
        for seed in range(games):
            options = Options(books, house_rules=["unlimited_supply"])
            game, rounds = watch(options, [Expert(), Steady(), Steady(), Steady()], f"calls-{seed}")
            with direct() as player:
                relay = Relay(player, game, rounds, chatty=True)
                await relay.tell_game()
            calls += relay.calls
        by_tool = ", ".join(f"{tool} {count / games / 9:.1f}" for tool, count in calls.most_common())
        print(f"set {books}: {calls.total() / games / 9:.2f} calls a round (at most 8): {by_tool}")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["QUACKS_HOME"] = home
        anyio.run(main, int(sys.argv[1]) if len(sys.argv) > 1 else 50)
