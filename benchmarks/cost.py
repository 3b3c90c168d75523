"""What a game costs a model, and how the server compares with a bare SDK server in the same run.

python benchmarks/cost.py [GAMES] [--only base|expansions|times]
"""

import argparse
import json
import os
import statistics
import sys
import time
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import anyio
import psutil
from budgets import exit_with_misses, report
from mcp import Client, StdioServerParameters

from quacks_engine import Options, Position, SeatFacts, View, chip_named
from quacks_mcp.cli.demo_player import next_call
from quacks_mcp.server import build_server
from quacks_mcp.tables.host import Host
from quacks_mcp.tables.storage.store import Store
from quacks_strategy import Expert

BARE = """
from mcp.server import MCPServer
server = MCPServer("bare", log_level="WARNING")
@server.tool()
def nothing() -> str:
    return ""
server.run()
"""
OURS = [sys.executable, "-m", "quacks_mcp"]
STARTS = 21
TIMED_GAMES = 10
BOTH = ["herb_witches", "alchemists"]


def size(data):
    return len(json.dumps(data, separators=(",", ":"), ensure_ascii=False))


def decide(state, settings, patient=None):
    """The demo's player, which brews with max_risk and then_stop, but shopping as `expert` does."""
    decision = state["decision"]
    if patient in decision.get("options", ()):
        return "choose", {"option": patient}
    tool, arguments = next_call(state)
    if tool != "buy" or "most_chips" in decision:
        return tool, arguments
    you, options = state["you"], Options(settings["books"], expansions=settings.get("expansions", ()))
    facts = SeatFacts(
        owned=[chip_named(name) for name in {*you["bag"], *you["pot"]}], coins=decision["coins"]
    )
    not_on_offer = [chip for chip in options.content.chips if chip.name not in decision["prices"]]
    game = Position([facts, SeatFacts()], state["round"], "shopping", options, sold_out=not_on_offer).build()
    return "buy", {"chips": [chip.name for chip in Expert().choose(View(game, 0)).chips]}


async def play(call, seed, patient=None, **setup):
    """One game against `steady`: each tool called, with its result."""
    tool, arguments = "new_game", {"opponents": ["steady"] * 3, "seed": f"cost-{seed}"} | setup
    results = []
    while True:
        result = await call(tool, arguments)
        assert not result.is_error, result.content
        results.append((tool, result))
        state = result.structured_content
        if state["status"] == "over":
            return results
        tool, arguments = decide(state, results[0][1].structured_content["settings"], patient)
        arguments |= {"seat": state["seat"], "step": state["step"]}


async def count(games, **setup):
    """The calls of each game, all calls by tool, and the mean size of a result's text and structure."""
    with closing(Store()) as store:
        server = build_server(Host(store))
        played = [await play(server.call_tool, seed, **setup) for seed in range(games)]
    results = [pair for game in played for pair in game]
    return (
        [len(game) for game in played],
        Counter(tool for tool, _ in results),
        statistics.mean(len(result.content[0].text) for _, result in results),
        statistics.mean(size(result.structured_content) for _, result in results),
    )


async def base(games):
    calls, by_tool, text, structure = await count(games)
    with closing(Store()) as store:
        tools = await build_server(Host(store)).list_tools()
    listed = size(
        [{"name": t.name, "description": t.description, "inputSchema": t.input_schema} for t in tools]
    )
    each = ", ".join(f"{tool} {number / games:.1f}" for tool, number in by_tool.most_common())
    print(f"{games} games against three steady")
    mean = statistics.mean(calls)
    report(f"calls a game       {mean:.1f} (at most 40): {each}", mean <= 40)
    report(f"text half          {text:.0f} characters (at most 950)", text <= 950)
    report(f"structured half    {structure:.0f} characters (at most 1,300)", structure <= 1300)
    report(f"{len(tools)} tools           {listed} characters (at most 14,000)", listed <= 14_000)


async def expansions(games):
    witches = {"expansions": ["herb_witches"], "opponents": ["steady"] * 4}
    rows = {f"Herb Witches, set {books}": (50, witches | {"books": books}) for books in "156"}
    for patient in Options(expansions=BOTH).content.pool("patient"):
        setup = witches | {"expansions": BOTH, "patients": [patient.id], "patient": patient.id}
        rows[f"Both, {patient.title}"] = (65, setup)
    print(
        f"{games} games a row against four steady: calls a game (the most), characters of text, of structure"
    )
    for title, (budget, setup) in rows.items():
        calls, _, text, structure = await count(games, **setup)
        mean = statistics.mean(calls)
        line = f"{title:22} {mean:5.1f} ({max(calls)}), at most {budget}  {text:5.0f} {structure:5.0f}"
        report(line, mean <= budget)


def connect(command):
    return Client(StdioServerParameters(command=command[0], args=command[1:], env=dict(os.environ)))


async def start_up(command):
    began = time.perf_counter()
    async with connect(command) as client:
        await client.list_tools()
        return time.perf_counter() - began


async def timed(client, tool, arguments, times):
    began = time.perf_counter()
    result = await client.call_tool(tool, arguments)
    times.append(time.perf_counter() - began)
    return result


def resident_megabytes():
    ours = [child for child in psutil.Process().children() if "quacks_mcp" in child.cmdline()]
    return max(child.memory_info().rss for child in ours) / 2**20


def commit_seconds(folder):
    times = []
    with Path(folder, "probe").open("wb", buffering=0) as file:
        for _ in range(50):
            began = time.perf_counter()
            file.write(bytes(16384))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - began)
    return statistics.median(times)


async def times():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed wheel has its bytecode, as the SDK has
    bare_command = [sys.executable, "-c", BARE]
    starts = [(await start_up(OURS), await start_up(bare_command)) for _ in range(STARTS)]
    moves, no_ops = [], []
    async with connect(OURS) as ours, connect(bare_command) as bare:

        async def call(tool, arguments):
            await timed(bare, "nothing", {}, no_ops)
            return await timed(ours, tool, arguments, [] if tool == "new_game" else moves)

        for seed in range(TIMED_GAMES):
            await play(call, seed)
        memory = resident_megabytes()

    move, no_op = statistics.median(moves), statistics.median(no_ops)
    start, bare_start = (statistics.median(column) for column in zip(*starts, strict=True))
    for what, taken, bare_taken, most in [("move", move, no_op, 2.5), ("start-up", start, bare_start, 1.2)]:
        medians, ratio = f"{taken * 1e3:.1f} ms, bare {bare_taken * 1e3:.1f} ms", taken / bare_taken
        report(f"{what + ', median':19}{medians}: {ratio:.2f}x (at most {most})", ratio <= most)
    report(f"resident memory    {memory:.0f} MB (under 120)", memory < 120)
    print(f"disk commit        {commit_seconds(os.environ['QUACKS_HOME']) * 1e3:.2f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=100)
    parser.add_argument("--only", choices=["base", "expansions", "times"])
    wanted = parser.parse_args()
    with TemporaryDirectory() as home:
        os.environ["QUACKS_HOME"] = home
        for part, *arguments in [(base, wanted.games), (times,), (expansions, wanted.games)]:
            if wanted.only in (None, part.__name__):
                anyio.run(part, *arguments)
    exit_with_misses()
