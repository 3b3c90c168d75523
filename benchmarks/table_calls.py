"""Calls a round at a real table, for someone who waits for advice before every decision that matters.

python benchmarks/table_calls.py [GAMES]
"""

import os
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import anyio

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from player import direct
from quacks_engine import Options
from quacks_strategy import Expert, Steady
from relay import Relay, watch

MANNERS = {"step by step": {"chatty": True}, "together": {"eager": True}, "by the hint": {"planning": True}}


async def main(games):
    for books in "1234":
        calls = {manner: Counter() for manner in MANNERS}
        for seed in range(games):
            options = Options(books, house_rules=["unlimited_supply"])
            game, rounds = watch(options, [Expert(), Steady(), Steady(), Steady()], f"calls-{seed}")
            for manner, how in MANNERS.items():
                with direct() as player:
                    relay = Relay(
                        player, game, [replace(each, acts=each.acts.copy()) for each in rounds], **how
                    )
                    await relay.tell_game()
                calls[manner] += relay.calls
        counts = ", ".join(f"{manner} {made.total() / games / 9:.2f}" for manner, made in calls.items())
        print(f"set {books}, calls a round: {counts}")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["QUACKS_HOME"] = home
        anyio.run(main, int(sys.argv[1]) if len(sys.argv) > 1 else 20)
