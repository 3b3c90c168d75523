"""Store a database and records as this version writes them. Every later version must open them.

python scripts/write_samples.py NAME

Run it once for each release that changes a format. It writes tests/release/samples/NAME.
"""

import json
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import anyio
from mcp import Client

from quacks_engine import Record
from quacks_mcp.cli.demo_player import next_call
from quacks_mcp.server import build_server
from quacks_mcp.tables.host import Host
from quacks_mcp.tables.storage.store import Store

KEPT = ("game", "seat", "step", "round", "status", "you")


async def play(client, folder):
    expected = {}

    async def call(tool, **arguments):
        result = await client.call_tool(tool, arguments)
        assert not result.is_error, result.content
        return result.structured_content

    async def keep(label, seat, last_call):
        state = await call("get_state", seat=seat, include=["record"])
        expected[label] = {name: state[name] for name in KEPT} | {"last_call": last_call}
        (folder / f"{label}.record.json").write_text(
            Record.from_data(state["record"]).dumps(), encoding="utf-8"
        )

    async def virtual(label, reached, **options):
        state, last_call = await call("new_game", **{"opponents": ["steady"], "seed": label} | options), None
        while not reached(state):
            tool, arguments = next_call(state)
            last_call = [tool, arguments | {"seat": state["seat"], "step": state["step"]}]
            state = await call(tool, **last_call[1])
        await keep(label, state["seat"], last_call)

    def at(kind):
        return lambda state: state["round"] > 1 and state["decision"]["kind"] == kind

    await virtual(
        "finished", lambda state: state["status"] == "over", name="Zoë", opponents=["expert", "random"]
    )
    await virtual("choosing", at("choice"), books="2", test_tubes=True)
    await virtual("buying", at("buy"), books="random", house_rules=["unlimited_supply"])
    await virtual(
        "stirring",
        lambda state: state["status"] == "waiting",
        opponents=["guest:Anna"],
        always_stir=True,
        fortune_cards=False,
    )

    seat = (await call("new_game", mode="table", opponents=["friend:Ben"], hints=False))["seat"]
    for step, (tool, arguments) in enumerate(
        [
            ("correct", {"round": 3, "bought": ["red1", "green1"], "score": 4}),
            ("report", {"card": "Lucky Devil", "scores": {"Ben": 9}, "chips": ["orange1", "white2"]}),
            ("draw_chip", {"chips": ["white3"]}),
            ("correct", {"undo": 1}),
            ("draw_chip", {"chips": ["red1"]}),
        ]
    ):
        last_call = [tool, arguments | {"seat": seat, "step": step}]
        await call(tool, **last_call[1])
    await keep("table", seat, last_call)
    return expected


async def main(folder):
    folder.mkdir(parents=True)
    with closing(Store(folder / "games.db")) as store:
        async with Client(build_server(Host(store))) as client:
            expected = await play(client, folder)
    with closing(sqlite3.connect(folder / "games.db")) as db:
        db.execute("VACUUM")
    (folder / "expected.json").write_text(json.dumps(expected, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    anyio.run(main, Path(__file__).resolve().parents[1] / "tests" / "release" / "samples" / sys.argv[1])
