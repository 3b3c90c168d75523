"""A long run of the checker in tests/checker.py. The digest it prints is the same on every build."""

import argparse
import hashlib
import sys
import time
from collections import Counter
from pathlib import Path

import quacks_engine.game
from quacks_engine import BOOKS, CARDS, Record

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from checker import COVERING_GAMES, WANTED, check_game


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first game's number")
    parser.add_argument("--thorough-every", type=int, default=1, metavar="STEPS")
    arguments = parser.parse_args()
    met: Counter[object] = Counter()
    digest = hashlib.sha256()
    for done, number in enumerate(range(arguments.first, arguments.first + arguments.games), 1):
        game, in_game = check_game(number, arguments.thorough_every)
        met.update(in_game)
        digest.update(Record.of(game).dumps().encode())
        if done % 5000 == 0:
            print(f"{done:,} games", file=sys.stderr, flush=True)
    build = "plain" if quacks_engine.game.__file__.endswith(".py") else "compiled"
    print(f"{arguments.games:,} games passed on the {build} build in {time.process_time():.0f} CPU seconds.")
    print(f"{met['steps']:,} steps, {met['thorough steps']:,} of them checked thoroughly.")
    print(
        f"Each of {len(WANTED)} pairs and settings was met at least {min(met[key] for key in WANTED)} times."
    )
    in_a_pot = min(met["in a pot", book, card] for book in BOOKS for card in CARDS)
    print(f"Each book's chips lay in a pot under each card in at least {in_a_pot} rounds.")
    print(f"Digest of the records: {digest.hexdigest()[:16]}")
    if arguments.first == 0 and arguments.games >= COVERING_GAMES and WANTED - met.keys():
        sys.exit(f"Never met: {sorted(WANTED - met.keys())}")


if __name__ == "__main__":
    main()
