"""A long run of the checker in tests/checker.py. The digest it prints is the same on every build."""

import argparse
import gc
import hashlib
import sys
import time
import traceback
from collections import Counter
from pathlib import Path
from typing import Any

import quacks_engine.game
from quacks_engine import BOOKS, CARDS, Record
from quacks_engine.options import read_expansions

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from checker import check_game
from random_games import COVERING_GAMES, wanted

_LISTED = ["seats", "bowl", "called", "visited", "patient", "spent essence", "essence"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first game's number")
    parser.add_argument("--thorough-every", type=int, default=1, metavar="STEPS")
    parser.add_argument("--expansion", action="append", default=[], help="may repeat")
    arguments = parser.parse_args()
    expansions = read_expansions(arguments.expansion)
    gc.set_threshold(200_000, 50)  # looking for cycles less often saves a tenth of the time
    met: Counter[Any] = Counter()
    digest, failed = hashlib.sha256(), []
    for done, number in enumerate(range(arguments.first, arguments.first + arguments.games), 1):
        try:
            game, in_game = check_game(number, arguments.thorough_every, expansions)
        except Exception:
            traceback.print_exc(limit=-2)
            failed.append(number)
            continue
        met.update(in_game)
        digest.update(Record.of(game).dumps().encode())
        if done % 1000 == 0:
            print(f"{done:,} games, {len(failed)} failed", file=sys.stderr, flush=True)
    build = "plain" if quacks_engine.game.__file__.endswith(".py") else "compiled"
    passed = arguments.games - len(failed)
    print(f"{passed:,} games passed on the {build} build in {time.process_time():.0f} CPU seconds.")
    print_coverage(met, expansions)
    print(f"Digest of the records: {digest.hexdigest()[:16]}")
    if failed:
        sys.exit(f"Failed: games {failed}")
    missed = [key for key in wanted(expansions) if not met[key]]
    if arguments.first == 0 and arguments.games >= COVERING_GAMES and missed:
        sys.exit(f"Never met: {missed}")


def print_coverage(met: Counter[Any], expansions: tuple[str, ...]) -> None:
    print(f"{met['steps']:,} steps, {met['thorough steps']:,} of them checked thoroughly.")
    keys = wanted(expansions)
    print(
        f"Each of {len(keys)} effects, pairs and settings was met at least {min(met[key] for key in keys)} times."
    )
    books = {key[1] for key in keys if key[0] == "book"} or BOOKS
    cards = {key[1] for key in keys if key[0] == "card"} or CARDS
    in_a_pot = min(met["in a pot", book, card] for book in books for card in cards)
    print(f"Each book's chips lay in a pot under each card in at least {in_a_pot} rounds.")
    for kind in _LISTED:
        counts = sorted((key[1], count) for key, count in met.items() if key[0] == kind and count)
        if counts:
            print(f"{kind.capitalize()}: {', '.join(f'{name} {count:,}' for name, count in counts)}.")


if __name__ == "__main__":
    main()
