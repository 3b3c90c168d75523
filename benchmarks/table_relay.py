"""How many games, told with a share of their facts withheld and told late, end on the true scores.

python benchmarks/table_relay.py [GAMES] [SHARE] [FIRST]
"""

import os
import random
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import anyio
from budgets import exit_with_misses, report

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from loose_relay import LooseRelay
from player import direct
from relay import watch
from relayed_games import mixed_setting, setting


async def main(games=20, share=0.3, first=0):
    for name, kind in (("base game", setting), ("expansions", mixed_setting)):
        counts, failed = Counter(), []
        for number in range(first, first + games):
            game, rounds = watch(*kind(number))
            with direct() as player:
                relay = LooseRelay(player, game, rounds, random.Random(number), share)
                try:
                    await relay.tell_game()
                except AssertionError as fault:
                    failed.append(number)
                    print(f"{name} {number}: {str(fault)[:200]}", file=sys.stderr)
            counts += relay.counts
        report(f"{name}: {games - len(failed)} of {games} agree; {dict(counts)}", not failed)


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["QUACKS_HOME"] = home
        anyio.run(main, *[read(typed) for read, typed in zip((int, float, int), sys.argv[1:], strict=False)])
    exit_with_misses()
