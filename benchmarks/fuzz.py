"""Generated arguments for every tool, and mutated input for each of our parsers, with both expansions.

Input must be read, or refused in words. Any other exception is a crash, and 2 CPU seconds on one input is a hang.
"""

import argparse
import json
import random
import re
import signal
import sys
import time
import traceback
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from servers import EXPANSIONS, FULL_TABLE, cpu_seconds, servers

from generated import IN_ONE_PROCESS, check_every_tool
from mutations import CHIPS, NAMES, VALUES, mutate, mutate_data
from quacks_engine import Game, Options, Record, Refusal, parse_chips, parse_move, parse_space
from quacks_mcp.arena import Tournament, TournamentError
from quacks_mcp.arena.admission import plan_of
from quacks_mcp.server.app import TOOLS

HANG_SECONDS = 2
SPACES = [
    "17 coins, 4 points, ruby",
    "second 17",
    "the spoon",
    "last chip on 19",
    "4 VP",
    "23b",
    "15/3 ohne Rubin",
]
BOOKS = ["random", "set 6", "green:2 red:4", "5 but black:6, locoweed:8", "Narrenkraut 10 and crow skull = 5"]
SETTINGS = """games = 8
players = 5
seed = "a"
expansions = ["herb_witches", "alchemists"]
books = "5 locoweed:8"
witches = ["silver1", "gold4"]
patients = ["ear_worm"]
house_rules = ["unlimited_supply"]
test_tubes = true
aids = "odds"
move_seconds = 2.5
agents = ["steady", "expert", "random", "cmd:agent --fast",
  { agent = "llm:a:b", name = "Model", model_settings = { temperature = 0.2 } }]
"""


class Hang(BaseException):
    pass


def chips(chance, _):
    content = Options("5", expansions=EXPANSIONS).content

    def read(text):
        with suppress(Refusal):
            parse_move(f"buy {text}")
        parse_chips(text, content.chips[::2], notes=[], in_play=content.chips)

    return read, lambda: mutate(chance, ", ".join(chance.sample(CHIPS, chance.randint(1, 3))), CHIPS)


def spaces(chance, _):
    words = " ".join(SPACES).split()
    return parse_space, lambda: mutate(chance, chance.choice(SPACES), words)


def books(chance, _):
    """With the other names that set a game up. What is accepted must give a game, and read back the same."""

    def read(given):
        options = Options(**given)
        assert Options(**options.to_data()) == options
        Game(["a", "b"], options)

    def make():
        key = chance.choice(["books", "books", "expansions", "witches", "patients"])
        text = mutate(chance, chance.choice(BOOKS if key == "books" else NAMES), NAMES + BOOKS)
        return {"expansions": EXPANSIONS[: chance.randint(0, 2)], key: text}

    return read, make


def records(chance, _):
    with servers() as (start, _):
        server, keys = start(), []
        for moves in (2, 6, 12, 80):
            state = server.new_game(**FULL_TABLE, seed=moves)
            for _ in range(moves):
                state = state if state["status"] == "over" else server.move(state)
            keys.append(state["seat"])
        for round_ in (1, 3, 6, 9):
            table = {"mode": "table", "opponents": ["friend"], "hints": False, "books": 5 + round_ % 2}
            keys.append(server.new_game(**table, expansions=EXPANSIONS)["seat"])
            server.call("correct", seat=keys[-1], round=round_, pot=["white2", "orange1"])
            server.call("draw_chip", seat=keys[-1], chips=["white1"], then_stop=True)
        samples = [server.state(key, include=["record"])["record"] for key in keys]

    def make():
        if chance.random() < 0.2:
            return mutate(chance, json.dumps(chance.choice(samples)), NAMES)
        return json.dumps(mutate_data(chance, chance.choice(samples)))

    return lambda text: Record.loads(text.encode(errors="surrogatepass")).replay(), make


def settings(chance, folder):
    values = re.findall(r"= (.*)", SETTINGS) + [json.dumps(value) for value in [*VALUES, *NAMES]]

    def read(text):
        (folder / "t.toml").write_bytes(text.encode(errors="surrogatepass"))
        plan_of(Tournament.from_file(folder / "t.toml"))

    def make():
        if chance.random() < 0.5:
            return mutate(chance, SETTINGS, NAMES)
        lines = SETTINGS.splitlines()
        place = chance.randrange(len(lines) - 2)
        lines[place] = f"{lines[place].split()[0]} = {chance.choice(values)}"
        return "\n".join(lines)

    return read, make


def fuzz(parser, seconds, seed):
    """Prints the first input for each line of code that fails, and returns how many such lines there are."""
    with TemporaryDirectory() as folder:
        read, make = parser(random.Random(seed), Path(folder))
        failures, tried, accepted, slowest = set(), 0, 0, 0.0
        end = time.process_time() + seconds
        while time.process_time() < end:
            given, tried, began = make(), tried + 1, time.thread_time()
            try:
                signal.setitimer(signal.ITIMER_PROF, HANG_SECONDS)
                read(given)
                accepted += 1
            except (Refusal, TournamentError):
                pass
            except (Exception, Hang) as error:
                frames = traceback.format_tb(error.__traceback__)
                if (place := "hang" if isinstance(error, Hang) else frames[-1]) not in failures:
                    failures.add(place)
                    print(
                        f"Input {tried}: {given!a:.600}\n{''.join(frames[-4:])}{error!a:.300}",
                        file=sys.stderr,
                    )
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
            slowest = max(slowest, time.thread_time() - began)
    print(
        f"{parser.__name__:9} {tried:,} inputs, {accepted:,} accepted, slowest {slowest * 1e3:.0f} ms; "
        f"crashes and hangs: {len(failures)}",
        flush=True,
    )
    return len(failures)


def fuzz_tools(seconds, seed):
    """Stops at the first internal error, or refusal that changes a game, or minute without an answer."""
    calls = []
    with servers() as (start, folder):
        end = cpu_seconds() + seconds
        for luck in count(seed):
            home = folder / str(luck)  # one store would reach the limit of unfinished games
            server = start(home=home, first=IN_ONE_PROCESS)
            server.play_on(server.new_game(expansions=EXPANSIONS, seed=luck))  # for progress, and puzzles
            round_, books = luck * 4 % 9 + 1, 6 - luck % 6
            by_tool = check_every_tool(server, home, 60, luck, round_, expansions=EXPANSIONS, books=books)
            calls += [(tool, *call) for tool, made in by_tool.items() for call in made]
            assert server.log == "", server.log
            server.end()
            if cpu_seconds() > end:
                break
    taken = [(tool, arguments) for tool, arguments, accepted in calls if accepted]
    print(
        f"tools     {len(calls):,} calls of {len(by_tool)} tools, {len(taken):,} accepted; no crash or hang"
    )
    every = {f"{tool.name}.{name}" for tool in TOOLS for name in tool.arguments.model_fields}
    unreached = every - {f"{tool}.{name}" for tool, arguments in taken for name in arguments}
    print(
        f"Of {len(every)} arguments, no accepted call had: {', '.join(sorted(unreached)) or '-'}", flush=True
    )


def give_up(*_):
    raise Hang


def main():
    parsers = {parser.__name__: parser for parser in (chips, spaces, books, records, settings)}
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("parts", nargs="*", help=f"any of {', '.join(parsers)} and tools; by default all")
    command.add_argument("--minutes", type=float, default=10, help="of CPU time, for each part")
    command.add_argument("--seed", type=int, default=0)
    given, failures = command.parse_args(), 0
    if unknown := set(given.parts) - {*parsers, "tools"}:
        command.error(f"there is no part {unknown.pop()}")
    signal.signal(signal.SIGPROF, give_up)
    for part in given.parts or [*parsers, "tools"]:
        if part == "tools":
            fuzz_tools(60 * given.minutes, given.seed)
        else:
            failures += fuzz(parsers[part], 60 * given.minutes, given.seed)
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
