"""Pin a release: write its interface and a sample of every stored format to tests/release/COMMIT.

    PYTHONPATH=CHECKOUT:CHECKOUT/engine python scripts/write_samples.py COMMIT

CHECKOUT holds that commit's code. The folder must already have its seeded-games.jsonl, which
tests/release/test_seeded_games.py writes. Once committed, these files never change.
"""

import json
import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import chdir, closing
from pathlib import Path
from typing import Any

import anyio
from mcp import Client

from quacks_engine import Options, Record, save
from quacks_mcp.arena import Tournament, run_tournament
from quacks_mcp.cli.demo_player import Data, next_call
from quacks_mcp.server import build_server

TESTS = Path(__file__).resolve().parents[1] / "tests"
TOURNAMENTS = {
    "quick": {"agents": ["expert", "steady", "my_bot.py:MyBot"], "books": "random"},
    "slow": {"agents": ["master", "llm:scripted_model.py:model", "cmd:{python} -c exit(print(3))"]},
}
REAL_ROUND = [
    ("correct", {"round": 3, "bought": ["red1", "green1", "blue2", "black1"], "score": 4}),
    ("report", {"card": "Lucky Devil", "scores": {"Ben": 9}, "chips": ["orange1", "white2"]}),
    ("draw_chip", {"chips": ["white3"]}),
    ("correct", {"undo": 1}),
    ("draw_chip", {"chips": ["black1"]}),
    ("report", {"chips": ["blue2"], "offered": ["red1", "white1"], "die": ["ruby"]}),
    ("choose", {"option": "red1"}),
    ("stop", {}),
    ("report", {"neighbour_blacks": [0]}),
    ("buy", {"chips": ["orange1"]}),
]


class Games:
    """Leaves live games at many kinds of moment, and notes how each then looked."""

    def __init__(self, client: Client) -> None:
        self.client, self.kept = client, {}

    async def call(self, tool: str, **arguments: Any) -> Data:
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, result.content
        return result.structured_content

    async def move(self, state: Data, tool: str, arguments: Data) -> tuple[Data, list[Any]]:
        last_call = [tool, arguments | {"seat": state["seat"], "step": state["step"]}]
        return await self.call(tool, **last_call[1]), last_call

    async def keep(self, label: str, seat: str, last_call: list[Any], **more: Any) -> None:
        state = await self.call("get_state", seat=seat, include=["record"])
        self.kept[label] = {"state": state, "last_call": last_call, **more}

    async def virtual(self, label: str, reached: Callable[[Data], bool], **options: Any) -> None:
        state = await self.call("new_game", **{"opponents": ["steady"], "seed": label} | options)
        while not reached(state):
            state, last_call = await self.move(state, *next_call(state))
        await self.keep(label, state["seat"], last_call)

    async def real(self, label: str, calls: int) -> None:
        state = await self.call("new_game", mode="table", opponents=["friend:Ben"], hints=False)
        for tool, arguments in REAL_ROUND[:calls]:
            before = state
            state, last_call = await self.move(state, tool, arguments)
        await self.keep(label, state["seat"], last_call, undone=before["you"], rest=REAL_ROUND[calls:])


async def live_games() -> Data:
    def at(kind: str) -> Callable[[Data], bool]:
        return lambda state: state["round"] > 5 and state["decision"]["kind"] == kind

    async with Client(build_server()) as client:
        games = Games(client)
        over = {"name": "Zoë", "opponents": ["expert", "random"]}
        await games.virtual("finished", lambda state: state["status"] == "over", **over)
        await games.virtual("choosing", at("choice"), books="2", test_tubes=True)
        await games.virtual("buying", at("buy"), books="random", house_rules=["unlimited_supply"])
        guest = {"opponents": ["guest:Anna"], "always_stir": True, "fortune_cards": False}
        await games.virtual("stirring", lambda state: state["status"] == "waiting", **guest)
        for label, calls in {
            "table-brewing": 5,
            "table-offer": 6,
            "table-asking": 8,
            "table-bought": 10,
        }.items():
            await games.real(label, calls)
    return games.kept


def saved_games(logs: Iterable[Data]) -> Iterator[Data]:
    """From the seeded games: the first save with each kind of pending step, and at each phase."""
    seen = set()
    for log in logs:
        names = [f"{bot} {seat}" for seat, bot in enumerate(log["bots"])]
        for played, (game, _) in enumerate(Record(names, Options(**log["options"]), log["steps"]).walk()):
            saved = save(game)
            holders = [saved, *saved["players"], *[seat["brew"] for seat in saved["players"]]]
            pending = [step for holder in holders for step in holder["steps"]]
            kinds = {(name, source) for name, source, _ in pending} | {saved["phase"], saved["over"]}
            kinds |= {seat["stir"] for seat in saved["players"]}
            if saved["steps"][:1] and saved["steps"][0][0] == "book":
                kinds.add(("books drawn", len(saved["books"])))
            if not kinds <= seen:
                seen |= kinds
                yield {"seed": log["seed"], "played": played, "events": len(game.events), "saved": saved}


def tournaments(folder: Path, examples: Path) -> None:
    folder.mkdir()
    for script in ("my_bot.py", "scripted_model.py"):
        shutil.copy(examples / script, folder)
    with chdir(folder):
        for name, settings in TOURNAMENTS.items():
            keys = settings | {"games": 3, "records": 1, "seed": name, "out": name}
            write_lines(Path(f"{name}.toml"), [f"{key} = {json.dumps(value)}" for key, value in keys.items()])
            run_tournament(Tournament.from_file(f"{name}.toml", workers=1))


def write_lines(path: Path, rows: list[str], opening: str = "", joint: str = "\n", closing: str = "") -> None:
    path.write_text(f"{opening}{joint.join(rows)}\n{closing}", encoding="utf-8")


def write_object(path: Path, data: Data) -> None:
    rows = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in data.items()]
    write_lines(path, rows, "{\n", ",\n", "}\n")


def main(folder: Path) -> None:
    sys.path.append(str(TESTS))
    import promises

    logs = map(json.loads, (folder / "seeded-games.jsonl").read_text(encoding="utf-8").splitlines())
    write_lines(
        folder / "saved-games.jsonl", [json.dumps(s, separators=(",", ":")) for s in saved_games(logs)]
    )
    with tempfile.TemporaryDirectory() as home:
        os.environ["QUACKS_HOME"] = home
        facts = promises.server_facts() | promises.command_facts()
        facts |= promises.python_facts(promises.documented_words())
        games = anyio.run(live_games)
        with closing(sqlite3.connect(Path(home, "games.db"))) as db:
            db.execute("VACUUM INTO ?", [str(folder / "games.db")])
    write_object(folder / "interface.json", facts)
    (folder / "records").mkdir()
    for label, game in games.items():
        record = Record.from_data(game["state"].pop("record"))
        (folder / "records" / f"{label}.json").write_text(record.dumps(), encoding="utf-8")
    write_object(folder / "games.json", games)
    tournaments(folder / "tournaments", promises.PROJECT / "examples")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(TESTS / "release" / sys.argv[1])
