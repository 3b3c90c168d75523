import pytest
from typer.testing import CliRunner

from player import in_memory
from quacks_mcp.cli.app import build_app
from quacks_strategy.plan import games

pytestmark = pytest.mark.anyio


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    monkeypatch.setattr(games, "_SEATS_PLAYED", 1)


async def test_the_tool_and_the_command_give_the_same_plan():
    async with in_memory() as player:
        result = await player.client.call_tool("plan", {"books": "set 2", "players": 2})
    printed = CliRunner().invoke(build_app(), ["plan", "--books", "2", "--players", "2"]).output
    assert result.content[0].text == result.structured_content["plan"] == printed.strip()
    assert printed.startswith("Plan: set 2, 2 players.")


async def test_a_seats_plan_goes_on_from_its_round_and_changes_nothing():
    async with in_memory() as player:
        await player.new_game(seed=1, opponents=["random"], books="3")
        await player.play_until(lambda state: state["round"] == 7)
        before = await player.call("get_state")
        plan = (await player.call("plan"))["plan"]
        assert await player.call("get_state") == before
    assert plan.startswith("Plan: set 3, 2 players, your bag from round 7.")
    assert "Early" not in plan


async def test_one_refusal_names_every_fault_and_aids_are_respected():
    async def refusal(**arguments):
        result = await player.client.call_tool("plan", arguments)
        assert result.is_error
        return result.content[0].text

    async with in_memory() as player:
        faults = await refusal(books="random", witches=["gold1"], players=5)
        assert all(word in faults for word in ("Name the books", "Witch of Colours", "not 5"))
        await player.new_game(aids="odds", opponents=["random"])
        assert "aids" in await refusal(seat=player.seat)
        assert "its own books" in await refusal(seat=player.seat, books="2")
