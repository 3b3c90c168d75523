"""Run the checker on the compiled build, and show that it plays the same games as plain Python."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else ROOT / "build" / "compiled"

BOT_GAMES = """
import hashlib
import quacks_engine.game
from quacks_engine import Dealer, Game, Options, Record, advance
from quacks_strategy import BOTS, Steady
from quacks_strategy.advice import advise
from quacks_strategy.rollout.playout import play_out

class Own:
    def choose(self, view):
        return view.legal_moves()[0]

class Borrowed(Steady):
    def choose(self, view):
        return view.legal_moves()[-1] if view.kind == "buy" else super().choose(view)

class Advised(Steady):
    def choose(self, view):
        advise(view, 3)  # compiled code checks the types that plain Python lets pass
        return super().choose(view)

digest = hashlib.sha256()
for number in range(60):
    bots = [Own(), Borrowed(), *[BOTS[name]() for name in ("random", "steady", "expert")]] * 2
    bots = bots[number % 5 :][: 2 + number % 3]
    if number < 2:
        bots[0] = BOTS["master"]()
    game = Game("ABCD"[: len(bots)], Options("random", test_tubes=number % 4 == 0))
    advance(game, Dealer(number), bots)
    digest.update(f"{Record.of(game).dumps()}{game.events}".encode())
for number, expansions in enumerate([["alchemists"], ["herb_witches", "alchemists"]]):
    game = Game("AB", Options("random", expansions=expansions))
    play_out(game, [BOTS["master"](), BOTS["adept"]()], str(number))
    digest.update(Record.of(game).dumps().encode())
for number in range(20):
    game = Game("ABCDE", Options("random", expansions=["herb_witches", "alchemists"]))
    advance(game, Dealer(number), [BOTS[name]() for name in ("steady", "expert", "random", "steady", "expert")])
    digest.update(Record.of(game).dumps().encode())
for books in "156":
    game = Game("AB", Options(books, expansions=["herb_witches", "alchemists"]))
    advance(game, Dealer(books), [Advised(), Advised()])
    digest.update(Record.of(game).dumps().encode())
build = "plain" if quacks_engine.game.__file__.endswith(".py") else "compiled"
print(f"85 games of bots were played on the {build} build.")
print(f"Digest of the records and events: {digest.hexdigest()[:16]}")
"""


def digest(build: str, *arguments: str) -> str:
    path = str(BUILD if build == "compiled" else ROOT / "engine")
    environment = os.environ | {"PYTHONPATH": path, "QUACKS_PLAIN": "1"}
    done = subprocess.run([sys.executable, *arguments], env=environment, stdout=subprocess.PIPE, text=True)
    print(done.stdout, flush=True)
    if done.returncode or f"on the {build} build" not in done.stdout:
        sys.exit(f"The {build} build failed, or was not the one that ran.")
    return done.stdout.split()[-1]


def main() -> None:
    checker = [str(ROOT / "benchmarks" / "checker.py"), "--games", "30", "--thorough-every"]
    # The tests check plain Python thoroughly. Here it only has to play the same games.
    if digest("compiled", *checker, "1") != digest("plain", *checker, "1000"):
        sys.exit("The two builds gave different random games.")
    if digest("compiled", "-c", BOT_GAMES) != digest("plain", "-c", BOT_GAMES):
        sys.exit("The two builds' bots played differently.")
    print("Both builds play identical games.")


if __name__ == "__main__":
    main()
