import json

import anyio
import pytest
from mcp import MCPError
from mcp_types import PromptReference, ResourceTemplateReference

from player import Player, direct, in_memory
from quacks_engine import Record

pytestmark = pytest.mark.anyio


async def read(client, uri):
    return (await client.read_resource(uri)).contents[0].text


async def test_tools_are_annotated_flat_and_within_their_budget():
    async with in_memory() as player:
        tools = (await player.client.list_tools()).tools
    listed = [{"name": t.name, "description": t.description, "inputSchema": t.input_schema} for t in tools]
    assert len(json.dumps(listed, separators=(",", ":"))) <= 14_000
    for tool in tools:
        assert tool.description
        assert tool.output_schema["type"] == "object"
        assert tool.annotations.open_world_hint is False
        assert all("type" in schema for schema in tool.input_schema["properties"].values())
        assert "$ref" not in json.dumps([tool.input_schema, tool.output_schema])
    read_only = {tool.name for tool in tools if tool.annotations.read_only_hint}
    assert {"get_state", "rules", "list_games"} <= read_only
    assert not {"new_game", "draw_chip", "buy", "correct"} & read_only


async def test_a_seats_resources_hold_what_the_tools_give():
    async with in_memory() as player:
        await player.new_game(name="Claude", seed=1)
        await player.play_until(lambda state: state["round"] == 3)
        uri = f"quacks://seats/{player.seat}"
        assert json.loads(await read(player.client, f"{uri}/state")) == await player.call("get_state")
        full = await player.call("get_state", include=["log", "record"])
        assert (await read(player.client, f"{uri}/log")).splitlines() == full["log"]
        assert json.loads(await read(player.client, f"{uri}/record")) == full["record"]
        with pytest.raises(MCPError, match="list_games"):
            await read(player.client, "quacks://seats/nobody/state")
    assert any(line.startswith("Claude drew") for line in full["log"])
    assert Record.from_data(full["record"]).replay().round == 3


async def test_the_reference_resources_can_be_read():
    async with in_memory() as player:
        assert "flask" in await read(player.client, "quacks://rules")
        assert "Schadenfreude" in await read(player.client, "quacks://fortunes")
        assert "35" in await read(player.client, "quacks://track")
        assert "21" in await read(player.client, "quacks://books/3")
        assert "8/15/19" in await read(player.client, "quacks://books/5")
        assert "Ear Worm" in await read(player.client, "quacks://expansions/alchemists")
        with pytest.raises(MCPError, match="1, 2, 3, 4, 5, 6"):
            await read(player.client, "quacks://books/7")
        with pytest.raises(MCPError, match="herb_witches, alchemists"):
            await read(player.client, "quacks://expansions/dragons")


async def test_rules_answers_for_the_callers_books():
    async with in_memory() as player:
        await player.new_game(books="blue:3")
        answer = (await player.call("rules", topic="what does blue do"))["answer"]
    assert "ruby" in answer
    assert "place one" not in answer


async def test_a_listener_hears_of_a_rivals_move():
    async with in_memory() as claude:
        state = await claude.new_game(opponents=["guest:Anna"], fortune_cards=False)
        uri = f"quacks://seats/{claude.seat}/state"
        async with claude.client.listen(resource_subscriptions=[uri]) as changes:
            await Player(claude.client, state["guest_seats"]["Anna"]).call("draw_chip")
            with anyio.fail_after(20):
                assert (await anext(changes)).uri == uri


async def test_arguments_complete_but_never_to_a_seat_key():
    async def complete(reference, name, value):
        return (await player.client.complete(reference, {"name": name, "value": value})).completion.values

    async with in_memory() as player:
        await player.new_game()
        assert await complete(ResourceTemplateReference(uri="quacks://books/{set}"), "set", "") == list(
            "123456"
        )
        assert await complete(PromptReference(name="play"), "opponents", "steady,ex") == ["steady,expert"]
        assert await complete(ResourceTemplateReference(uri="quacks://seats/{seat}/state"), "seat", "") == []


async def test_every_prompt_is_served_with_its_arguments_filled_in():
    async with in_memory() as player:
        names = {prompt.name for prompt in (await player.client.list_prompts()).prompts}
        assert names == {"play", "versus", "teach", "coach", "table", "review"}
        for name in names:
            assert "$" not in (await player.client.get_prompt(name)).messages[0].content.text
        play = await player.client.get_prompt(
            "play", {"opponents": "expert,random", "books": "3", "expansions": "alchemists"}
        )
    assert "expansions 'alchemists'" in play.messages[0].content.text
    assert "opponents 'expert,random' and books '3'" in play.messages[0].content.text


@pytest.mark.parametrize(
    "topic", ["when should I stop drawing?", "which patient is best", "how do I beat my dad"]
)
async def test_a_question_of_strategy_points_to_the_coach_where_there_is_one(topic):
    with direct() as player:
        assert "advise" in (await player.call("rules", topic=topic))["answer"]
        for aids in ("coach", "odds"):
            seat = (await player.new_game(aids=aids))["seat"]
            answer = (await player.call("rules", topic=topic, seat=seat))["answer"]
            assert ("advise" in answer) == (aids == "coach")
        assert "advise" not in (await player.call("rules", topic="how many points is a ruby worth"))["answer"]
