"""What a game costs a model, and how the server compares with a bare SDK server in the same run.

python benchmarks/cost.py [GAMES]
"""

import json
import os
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import anyio
from mcp import Client, StdioServerParameters

from quacks_engine import CHIPS, Position, SeatFacts, View, chip_named
from quacks_mcp.cli.demo_player import next_call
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


def size(data):
    return len(json.dumps(data, separators=(",", ":"), ensure_ascii=False))


def decide(state):
    """The demo's player, which brews with max_risk and then_stop, but shopping as `expert` does."""
    decision = state["decision"]
    if decision["kind"] != "buy":
        return next_call(state)
    you = state["you"]
    facts = SeatFacts(
        owned=[chip_named(name) for name in {*you["bag"], *you["pot"]}], coins=decision["coins"]
    )
    not_on_offer = [chip for chip in CHIPS if chip.name not in decision["prices"]]
    game = Position([facts, SeatFacts()], state["round"], "shopping", sold_out=not_on_offer).build()
    return "buy", {"chips": [chip.name for chip in Expert().choose(View(game, 0)).chips]}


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
    assert not result.is_error, result.content
    return result


def resident_megabytes():
    listing = subprocess.run(
        ["ps", "-Ao", "ppid=,rss=,args="], capture_output=True, text=True, check=True
    ).stdout
    rows = [line.split(None, 2) for line in listing.splitlines()]
    return (
        max(int(rss) for parent, rss, args in rows if int(parent) == os.getpid() and "quacks_mcp" in args)
        / 1024
    )


def commit_seconds(folder):
    times = []
    with Path(folder, "probe").open("wb", buffering=0) as file:
        for _ in range(50):
            began = time.perf_counter()
            file.write(bytes(16384))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - began)
    return statistics.median(times)


async def main(games):
    bare_command = [sys.executable, "-c", BARE]
    starts = [(await start_up(OURS), await start_up(bare_command)) for _ in range(STARTS)]
    calls, texts, structures, moves, no_ops = Counter(), [], [], [], []
    async with connect(OURS) as ours, connect(bare_command) as bare:
        tools = (await ours.list_tools()).tools
        for seed in range(games):
            tool, arguments = "new_game", {"opponents": ["steady"] * 3, "seed": f"cost-{seed}"}
            while True:
                result = await timed(ours, tool, arguments, [] if tool == "new_game" else moves)
                await timed(bare, "nothing", {}, no_ops)
                state = result.structured_content
                calls[tool] += 1
                texts.append(len(result.content[0].text))
                structures.append(size(state))
                if state["status"] == "over":
                    break
                tool, arguments = decide(state)
                arguments |= {"seat": state["seat"], "step": state["step"]}
        memory = resident_megabytes()

    listed = size(
        [{"name": t.name, "description": t.description, "inputSchema": t.input_schema} for t in tools]
    )
    move, no_op = statistics.median(moves), statistics.median(no_ops)
    start, bare_start = (statistics.median(column) for column in zip(*starts, strict=True))
    by_tool = ", ".join(f"{tool} {count / games:.1f}" for tool, count in calls.most_common())
    print(f"{games} games against three steady")
    print(f"calls a game       {calls.total() / games:.1f} (at most 45): {by_tool}")
    print(f"text half          {statistics.mean(texts):.0f} characters (at most 1,200)")
    print(f"structured half    {statistics.mean(structures):.0f} characters (at most 1,200)")
    print(f"{len(tools)} tools           {listed} characters (at most 15,000)")
    print(
        f"move, median       {move * 1e3:.2f} ms, bare {no_op * 1e3:.2f} ms: {move / no_op:.2f}x (at most 2.5)"
    )
    print(
        f"start-up, median   {start:.2f} s, bare {bare_start:.2f} s: {start / bare_start:.2f}x (at most 1.2)"
    )
    print(f"resident memory    {memory:.0f} MB (under 120)")
    print(f"disk commit        {commit_seconds(os.environ['QUACKS_HOME']) * 1e3:.2f} ms")


if __name__ == "__main__":
    with TemporaryDirectory() as home:
        os.environ["QUACKS_HOME"] = home
        anyio.run(main, int(sys.argv[1]) if len(sys.argv) > 1 else 100)
