"""Two games that differ only in what is hidden look alike from outside."""

import json

import pytest
from typer.testing import CliRunner

from player import Player, in_memory
from quacks_engine import Dealer
from quacks_mcp.cli.app import build_app
from quacks_mcp.tables.storage.store import Logged, Store

pytestmark = pytest.mark.anyio


async def everything_visible(player):
    state = await player.call("get_state", include=["rivals", "log", "record"])
    seen = [player.text, state, (await player.call("list_games"))["games"][0]["scores"]]
    for tool, arguments in [
        ("advise", {}),
        ("show_board", {}),
        ("rules", {"topic": "card"}),
        ("buy", {"chips": "o1"}),
    ]:
        result = await player.raw(tool, **arguments)
        seen += [result.content[0].text, result.structured_content]
    for name in ("state", "log", "record", "board.svg"):
        seen.append(
            (await player.client.read_resource(f"quacks://seats/{player.seat}/{name}")).contents[0].text
        )
    exported = CliRunner().invoke(build_app(), ["export", state["game"]])
    assert exported.exit_code == 0
    return json.dumps([*seen, exported.output]).replace(player.seat, "KEY").replace(state["game"], "GAME")


async def test_a_committed_stir_shows_nowhere():
    pictures = []
    async with in_memory() as claude:
        for secret in ("draw_chip", "stop"):
            state = await claude.new_game(
                opponents=["guest", "expert"], always_stir=True, fortune_cards=False, seed=1
            )
            guest = Player(claude.client, state["guest_seats"]["Guest"])
            await claude.call("draw_chip")
            await guest.call("draw_chip")
            await guest.call(secret)
            pictures.append(await everything_visible(claude))
    assert "committed" in pictures[0]
    assert pictures[0] == pictures[1]


async def test_the_seed_and_so_the_draws_to_come_show_nowhere():
    store = Store()
    async with in_memory(store) as player:
        await player.new_game(seed="first secret", books="random")
        await player.play_until(lambda state: state["round"] == 4 and state["decision"]["kind"] == "brew")
        before = await everything_visible(player)
        saved = store.open(player.seat)
        saved.table.dealer = Dealer("second secret")
        with store.database.write() as db:
            assert store.prepare(saved, Logged(0, None, "", {})).write(db)
        assert await everything_visible(player) == before
    assert "secret" not in before.replace("in secret", "")
