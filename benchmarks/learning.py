"""How quickly puzzles come and how often the obvious move is wrong; and how quickly progress answers.

python benchmarks/learning.py puzzles [EACH] [EXPANSION...]
python benchmarks/learning.py progress [GAMES]
"""

import statistics
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import anyio

from quacks_engine import Options, Record, View
from quacks_mcp.cli.demo_player import next_call
from quacks_mcp.server import build_server
from quacks_mcp.tables.host import Host
from quacks_mcp.tables.names import seat_key
from quacks_mcp.tables.storage.store import LOCAL, Store
from quacks_strategy import Expert, Steady
from quacks_strategy.advice import rate
from quacks_strategy.review.puzzles import generate
from quacks_strategy.review.themes import THEMES


def puzzles(each="20", *expansions):
    options = Options("random", expansions=expansions).to_data()
    print(f"{each} puzzles a theme. How many each rule gets wrong; CPU seconds")
    print(f"{'':14}{'obvious':>8}{'steady':>8}{'expert':>8}{'median':>8}{'most':>8}")
    for name, theme in THEMES.items():
        wrong, seconds = [0, 0, 0], []
        for number in range(int(each)):
            start = time.process_time()
            record = generate(name, options, f"{name} {number}")
            seconds.append(time.process_time() - start)
            view = View(Record.from_data(record).replay(), 0)
            best = rate(view)[0].move
            for place, rule in enumerate((theme.obvious, Steady().choose, Expert().choose)):
                wrong[place] += rule(view) != best
        counts = "".join(f"{count:8}" for count in wrong)
        print(f"{name:14}{counts}{statistics.median(seconds):8.2f}{max(seconds):8.2f}", flush=True)


async def progress(games="500"):
    """One game is played and reviewed. The others are copies of it, each with its own kept review."""

    async def call(tool, **arguments):
        return (await server.call_tool(tool, arguments)).structured_content

    async def timed(what, tool="review_game"):
        wall, cpu = time.perf_counter(), time.process_time()
        found = await call(tool)
        counted = f", {found['games']} games counted" if "games" in found else ""
        print(f"{what}: {time.perf_counter() - wall:.2f} s ({time.process_time() - cpu:.2f} of CPU){counted}")

    with tempfile.TemporaryDirectory() as folder, closing(Store(Path(folder, "games.db"))) as store:
        server = build_server(host := Host(store))
        state = await call("new_game", opponents=["steady"] * 3, seed="progress")
        while state["status"] != "over":
            tool, arguments = next_call(state)
            state = await call(tool, seat=state["seat"], **arguments)
        await timed("Progress with one game to review")
        saved = store.open(state["seat"])
        review, steps, table, keys = (
            host.reviewer.kept.of_seat(saved),
            store.record(saved).steps,
            saved.table,
            [],
        )
        table.new_steps = lambda: steps
        for _ in range(int(games) - 1):
            keys.append(seat_key())
            table.seats[0] = replace(table.seats[0], key=keys[-1])
            store.create(table, LOCAL)
        with store.database.write() as db:
            db.execute("UPDATE games SET over = 1")
        cpu = time.process_time()
        host.reviewer.kept.sort(LOCAL)
        print(f"Sorting games from before, once: {time.process_time() - cpu:.2f} s of CPU")
        for key in keys:
            host.reviewer.kept.keep(store.open(key), review)
        server = build_server(Host(store))
        for _ in range(3):
            await timed("Progress")
        await timed("A puzzle from one's own mistakes", "practice")


if __name__ == "__main__":
    what, *given = sys.argv[1:] or ["puzzles"]
    anyio.run(progress, *given) if what == "progress" else puzzles(*given)
