"""Whole games of four `steady` against two other engines, and a tournament on two workers against one.

The peers come with the `bench` extra. The compiled row needs `python scripts/compile.py` first.
`--against COMMIT` adds that commit's plain engine to the race, and fails if ours is over 5% slower.
With `--master GAMES` the two commits play those games between four `master` instead, and so do their builds.
"""

import argparse
import io
import os
import platform
import random
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from statistics import fmean

ROOT = Path(__file__).resolve().parent.parent
MOST_SLOWER = 0.05
SLICE = 0.25  # CPU seconds. The engines take turns, so that a busy moment slows them all alike.

Player = Callable[[int], int]  # plays the game with this seed, and returns its steps


def quacks() -> Player:
    from quacks_engine import Dealer, Game, advance
    from quacks_strategy import Steady

    def play(seed: int) -> int:
        game = Game(["Ann", "Ben", "Cy", "Di"], events=False)
        advance(game, Dealer(seed), [Steady() for _ in range(4)])
        assert game.over
        return len(game.entries)

    return play


def self_play(books: str, expansions: list[str]) -> None:
    """Play the game of each seed that arrives, and say how long it took."""
    from quacks_engine import Dealer, Game, Options, advance
    from quacks_strategy import BOTS

    options = Options(books, expansions=expansions) if expansions else Options(books)
    for seed in sys.stdin:
        began, game = time.process_time(), Game(["Ann", "Ben", "Cy", "Di"], options, events=False)
        advance(game, Dealer(int(seed)), [BOTS["master"]() for _ in range(4)])
        print(time.process_time() - began, sum(player.score for player in game.players) / 4, flush=True)


def catanatron() -> Player:
    from catanatron import Color, Game, RandomPlayer

    def play(seed: int) -> int:
        game = Game([RandomPlayer(colour) for colour in Color], seed=seed)
        game.play()
        return len(game.state.actions)

    return play


def backgammon() -> Player:
    import pyspiel

    rules = pyspiel.load_game("backgammon")

    def play(seed: int) -> int:
        rng, state = random.Random(seed), rules.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                actions, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(rng.choices(actions, chances)[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
        return len(state.history())

    return play


ENGINES = {
    "plain": quacks,
    "earlier": quacks,
    "compiled": quacks,
    "catanatron": catanatron,
    "backgammon": backgammon,
}


def serve(name: str) -> None:
    """Play for one slice whenever a line arrives, and say how much was played."""
    play, seed = ENGINES[name](), 0
    if ENGINES[name] is quacks:
        assert str(sys.modules["quacks_engine.game"].__file__).endswith(".py") == (name != "compiled")
    for _ in sys.stdin:
        began, games, steps = time.process_time(), 0, 0
        while time.process_time() - began < SLICE:
            seed += 1
            games += 1
            steps += play(seed)
        print(games, steps, time.process_time() - began, flush=True)


def environment(path: Path) -> dict[str, str]:
    paths = [str(path), *filter(None, [os.environ.get("PYTHONPATH")])]
    return os.environ | {
        "PYTHONPATH": os.pathsep.join(paths),
        "QUACKS_PLAIN": "1",
        "OPENBLAS_NUM_THREADS": "1",
    }


def check_out(commit: str, folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", commit, "engine"], cwd=ROOT, check=True, capture_output=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder / "engine"


def start(path: Path, *arguments: str) -> subprocess.Popen[str]:
    command = [sys.executable, __file__, "--serve", *arguments]
    return subprocess.Popen(
        command, env=environment(path), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    )


def ask(child: subprocess.Popen[str], line: object) -> list[float]:
    assert child.stdin is not None
    assert child.stdout is not None
    child.stdin.write(f"{line}\n")
    return [float(word) for word in child.stdout.readline().split()]


def race_masters(paths: dict[str, Path], games: int, table: list[str]) -> None:
    """They take turns at each seed. The first game, which fills the caches, is not counted."""
    children = {name: start(path, "master", *table) for name, path in paths.items()}
    played = [{name: ask(child, seed) for name, child in children.items()} for seed in range(games + 1)][1:]
    seconds = {name: fmean(game[name][0] for game in played) for name in children}
    print(f"{'':18}{'s/game':>8}{'score':>7}")
    for name, child in children.items():
        child.communicate()
        print(f"{name:18}{seconds[name]:8.2f}{fmean(game[name][1] for game in played):7.1f}")
    for ours, peer in [("plain", "earlier"), ("compiled", "earlier compiled"), ("compiled", "plain")]:
        if ours in seconds and peer in seconds:
            print(f"{ours} / {peer}: {seconds[peer] / seconds[ours]:.2f}")


def race(names: list[str], paths: dict[str, Path], seconds: float) -> dict[str, float]:
    children = {name: start(paths.get(name, ROOT / "engine"), name) for name in names}
    slices: dict[str, list[list[float]]] = {name: [] for name in names}
    warm_up = 4
    for _ in range(warm_up + max(1, round(seconds / SLICE))):
        for name, child in children.items():
            slices[name].append(ask(child, ""))
    rates = {}
    print(f"{'':12}{'games/s':>9}{'steps/game':>12}{'steps/s':>10}")
    for name, child in children.items():
        child.communicate()
        games, steps, spent = (sum(column) for column in zip(*slices[name][warm_up:], strict=True))
        rates[name] = steps / spent
        print(f"{name:12}{games / spent:9.0f}{steps / games:12.0f}{rates[name]:10,.0f}")
    pairs = [("plain", "earlier"), ("plain", "catanatron"), ("compiled", "backgammon"), ("compiled", "plain")]
    for ours, peer in pairs:
        if ours in rates and peer in rates:
            print(f"{ours} / {peer}: {rates[ours] / rates[peer]:.2f}")
    return rates


def tournament_rate(games: int, workers: int) -> float:
    """Games a second by the wall clock, for the whole command: start-up, storing and the report too."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "quacks_mcp", "tournament", *["steady"] * 4, "--seed", "1", "--json"]
        command += [
            "--games",
            str(games),
            "--workers",
            str(workers),
            "--records",
            "0",
            "--out",
            f"{folder}/out",
        ]
        began = time.perf_counter()
        subprocess.run(command, env=environment(ROOT / "engine"), check=True, capture_output=True)
        return games / (time.perf_counter() - began)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=8, help="CPU time for each engine")
    parser.add_argument("--build", type=Path, default=ROOT / "build" / "compiled")
    parser.add_argument("--tournament-games", type=int, default=6000, help="0 leaves the tournaments out")
    parser.add_argument("--against", metavar="COMMIT", help="an earlier commit to race")
    parser.add_argument("--master", type=int, metavar="GAMES", help="race self-play of master instead")
    parser.add_argument("--earlier-build", type=Path, help="with --master: the earlier commit, compiled")
    parser.add_argument("--books", default="1", help="with --master")
    parser.add_argument("--expansions", nargs="*", default=[], help="with --master")
    parser.add_argument("--serve", choices=[*ENGINES, "master"], help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.serve == "master":
        self_play(arguments.books, arguments.expansions)
        return
    if arguments.serve:
        serve(arguments.serve)
        return
    if arguments.master:
        with tempfile.TemporaryDirectory() as folder:
            rivals = {
                "plain": ROOT / "engine",
                "earlier": arguments.against and check_out(arguments.against, Path(folder)),
                "compiled": arguments.build.is_dir() and arguments.build.resolve(),
                "earlier compiled": arguments.earlier_build and arguments.earlier_build.resolve(),
            }
            table = ["--books", arguments.books, "--expansions", *arguments.expansions]
            race_masters({name: path for name, path in rivals.items() if path}, arguments.master, table)
        return
    missing = {
        "compiled": not arguments.build.is_dir() and "run scripts/compile.py",
        "catanatron": not find_spec("catanatron") and "install the bench extra",
        "backgammon": not find_spec("pyspiel") and "install the bench extra",
    }
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores")
    for name, remedy in missing.items():
        if remedy:
            print(f"Left out: {name} ({remedy})")
    names = [name for name in ENGINES if not missing.get(name) and (name != "earlier" or arguments.against)]
    paths = {"compiled": arguments.build.resolve()}
    with tempfile.TemporaryDirectory() as folder:
        if arguments.against:
            paths["earlier"] = check_out(arguments.against, Path(folder))
        rates = race(names, paths, arguments.seconds)
    if arguments.tournament_games:
        one, two = (tournament_rate(arguments.tournament_games, workers) for workers in (1, 2))
        print(f"plain tournament: {one:.0f} games/s on one worker, {two:.0f} on two: {two / one:.2f}")
    if rates["plain"] * (1 + MOST_SLOWER) < rates.get("earlier", 0):
        sys.exit(f"More than {MOST_SLOWER:.0%} slower than {arguments.against}.")


if __name__ == "__main__":
    main()
