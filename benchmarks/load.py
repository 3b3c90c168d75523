"""The HTTP server under load, on loopback, from a light client.

python benchmarks/load.py [speed] [crowd] [full_crowd] [archive] [memory]

With no name, all run. `archive` needs about 7 GB in the temporary folder for a minute or two.
"""

import asyncio
import json
import os
import re
import socket
import sqlite3
import statistics
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from budgets import exit_with_misses, report
from cost import commit_seconds

from quacks_mcp.cli.demo_player import next_call

BARE = """
import sys
from mcp.server import MCPServer
server = MCPServer("bare", log_level="WARNING")
@server.tool()
def nothing() -> str:
    return ""
server.run("streamable-http", port=int(sys.argv[2]), json_response=sys.argv[1] == "json")
"""
VERSION = "2026-07-28"
META = {"io.modelcontextprotocol/protocolVersion": VERSION, "io.modelcontextprotocol/clientCapabilities": {}}
TOKEN = "a-token-for-the-benchmark"
OPPONENTS = ["steady"]
BOTH_EXPANSIONS = {"expansions": ["herb_witches", "alchemists"], "books": "random"}
CONNECTIONS = 16
SEEDS = count()


class Line:
    """One kept-alive connection. The SDK's client would cost as much as the server."""

    def __init__(self, port, **rules):
        self.port, self.rules, self.streams, self.state = port, rules, None, None

    async def call(self, tool, arguments):
        if self.streams is None or self.streams[0].at_eof():
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        params = {"name": tool, "arguments": arguments, "_meta": META}
        body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})
        writer.write(
            f"POST /mcp HTTP/1.1\r\nHost: 127.0.0.1:{self.port}\r\nAuthorization: Bearer {TOKEN}\r\n"
            f"Content-Type: application/json\r\nAccept: application/json, text/event-stream\r\n"
            f"MCP-Protocol-Version: {VERSION}\r\nMcp-Method: tools/call\r\nMcp-Name: {tool}\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        answer = json.loads(await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1])))
        if "error" in answer or answer["result"].get("isError"):
            raise RuntimeError(f"{tool} failed: {answer}")
        return answer["result"]["structuredContent"]

    async def seat(self, opponents=OPPONENTS):
        if self.state is None or self.state["status"] == "over":
            game = {"opponents": opponents, "seed": f"load-{next(SEEDS)}", **self.rules}
            self.state = await self.call("new_game", game)

    async def move(self, opponents=OPPONENTS):
        """The demo's player, which brews a round in one call. Starts a game if it needs one."""
        await self.seat(opponents)
        tool, arguments = next_call(self.state)
        self.state = await self.call(
            tool, arguments | {"seat": self.state["seat"], "step": self.state["step"]}
        )

    async def finish(self):
        await self.move()
        while self.state["status"] != "over":
            await self.move()

    async def nothing(self):
        await self.call("nothing", {})

    async def listing(self):
        assert len((await self.call("list_games", {}))["games"]) == 10


@contextmanager
def running(arguments, home=""):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command, environment = [sys.executable, *arguments, str(port)], os.environ | {"QUACKS_HOME": home}
    with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            while True:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                assert process.poll() is None, "the server did not start"
                time.sleep(0.05)
            yield port, process.pid
        finally:
            process.terminate()


def ours(home):
    tokens = Path(home, "tokens")
    tokens.write_text(f"load {TOKEN}\n")
    return running(["-m", "quacks_mcp", "serve", "--http", "--tokens", str(tokens), "--port"], home)


async def rate(actions, seconds):
    """Calls a second, with each action repeated without pause on its own connection."""
    began, done = time.perf_counter(), count()

    async def repeat(action):
        while time.perf_counter() < began + seconds:
            await action()
            next(done)

    await asyncio.gather(*map(repeat, actions))
    return next(done) / (time.perf_counter() - began)


async def timed(action):
    began = time.perf_counter()
    await action()
    return time.perf_counter() - began


async def speed(home):
    """Against the SDK as it comes, and against the SDK with its quickest setting, which we use too."""
    with (
        ours(home) as (port, _),
        running(["-c", BARE, "default"]) as bare,
        running(["-c", BARE, "json"]) as tuned,
    ):
        loads = [[Line(port).move for _ in range(CONNECTIONS)]]
        loads += [[Line(other).nothing for _ in range(CONNECTIONS)] for other, _ in (bare, tuned)]
        turns = [[await rate(actions, 1) for actions in loads] for _ in range(9)][1:]
    moved, plain, quickest = (statistics.mean(column) for column in zip(*turns, strict=True))
    print(f"moves a second     {moved:.0f}")
    report(f"  bare no-ops      {plain:.0f}: {moved / plain:.0%} (at least 60%)", moved / plain >= 0.6)
    print(f"  json_response    {quickest:.0f}: {moved / quickest:.0%}")


async def crowd(home, games=100, seconds=30, masters=3, **rules):
    times, slow_calls = [], {"advise": 0, "review_game": 0, "master": 0}

    async def play(line, first):
        for second in range(seconds):
            due = first + second  # timed from here, so that a late answer cannot hide the next one's wait
            await asyncio.sleep(due - time.perf_counter())
            await line.move()
            times.append(time.perf_counter() - due)

    async def keep_busy(line, what):
        while True:
            if what == "master":
                await line.move(["master"] * masters)
            else:
                await line.move()
                await line.seat()
                await line.call(what, {"seat": line.state["seat"]})
            slow_calls[what] += 1

    with ours(home) as (port, _):
        lines = [Line(port, **rules) for _ in range(games)]
        for number, line in enumerate(lines):
            for _ in range(number % 30 + 1):  # so that every round is being played
                await line.move()
        busy = [asyncio.create_task(keep_busy(Line(port, **rules), what)) for what in slow_calls]
        start = time.perf_counter()
        await asyncio.gather(*[play(line, start + number / games) for number, line in enumerate(lines)])
        for task in busy:
            if not task.cancel():
                task.result()  # raises its error
    cuts = [cut * 1e3 for cut in statistics.quantiles(times, n=100)]
    waits = f"median {cuts[49]:.0f} ms, 95th percentile {cuts[94]:.0f} ms (under 100), 99th {cuts[98]:.0f} ms"
    report(f"{games} games at once  {len(times)} moves, no error; {waits}", cuts[94] < 100)
    advice, reviews, moves = slow_calls.values()
    print(f"  meanwhile        {advice} advice, {reviews} reviews, {moves} moves against master")


async def full_crowd(home):
    await crowd(home, masters=4, **BOTH_EXPANSIONS)


def multiply(path, total):
    """Copy the finished games, with every row of theirs, until there are `total`."""
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA journal_mode=OFF")
        played = db.execute("SELECT max(id) FROM games").fetchone()[0]
        for shift in range(played, total, played):
            values = {"shift": shift, "played": played}
            db.execute(
                "INSERT INTO games SELECT id + :shift, name || '-copy-' || :shift, owner, created, over,"
                " revision, size, checksum, snapshot FROM games WHERE id <= :played",
                values,
            )
            db.execute(
                "INSERT INTO seats SELECT lower(hex(randomblob(10))), game + :shift, seat"
                " FROM seats WHERE game <= :played",
                values,
            )
            db.execute(
                "INSERT INTO calls SELECT game + :shift, revision, seat, step, undone, checksum, request,"
                " entries, result, before FROM calls WHERE game <= :played",
                values,
            )
        db.commit()
        assert db.execute("SELECT count(*) FROM games WHERE over").fetchone()[0] == total


async def archive(home, total=100_000):
    with ours(home) as (port, _):
        line = Line(port)
        for _ in range(100):
            await line.finish()
    with TemporaryDirectory() as large:
        path = Path(large, "games.db")
        path.write_bytes(Path(home, "games.db").read_bytes())
        multiply(path, total)
        with ours(home) as (few_port, _), ours(large) as (many_port, _):
            lines, moves, lists = [Line(few_port), Line(many_port)], ([], []), ([], [])
            for seed in range(20):
                for line in lines:  # the same game on both
                    line.state = await line.call("new_game", {"opponents": OPPONENTS, "seed": f"same-{seed}"})
                while lines[0].state["status"] != "over":
                    for line, taken in zip(lines, moves, strict=True):
                        taken.append(await timed(line.move))
                    for line, taken in zip(lines, lists, strict=True):
                        taken.append(await timed(line.listing))
        print(f"{total:,} games      {path.stat().st_size / 1e9:.1f} GB")
    for name, taken in (("a move", moves), ("list_games", lists)):
        few, many = (statistics.median(column) * 1e3 for column in taken)
        line = f"  {name:17}{many:.2f} ms, with 100 games {few:.2f} ms: {many / few:.2f}x (at most 1.2)"
        report(line, many / few <= 1.2)


async def memory(home, stages=6, games=64):
    async def play(line):
        for _ in range(games):
            await line.finish()

    with ours(home) as (port, pid):
        lines = [Line(port) for _ in range(CONNECTIONS)]
        for stage in range(1, stages + 1):
            await asyncio.gather(*map(play, lines))
            resident = psutil.Process(pid).memory_info().rss / 2**20
            print(f"{stage * games * CONNECTIONS:6,} games       {resident:.1f} MB resident", flush=True)


PARTS = {part.__name__: part for part in (speed, crowd, full_crowd, archive, memory)}

if __name__ == "__main__":
    if not PARTS.keys() >= set(sys.argv[1:]):
        sys.exit(__doc__)
    for name in sys.argv[1:] or PARTS:
        with TemporaryDirectory() as folder:
            asyncio.run(PARTS[name](folder))
            print(f"  disk commit      {commit_seconds(folder) * 1e3:.2f} ms", flush=True)
    exit_with_misses()
