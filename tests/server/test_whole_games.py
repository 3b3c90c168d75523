import random
import re

import pytest

from player import direct, over_stdio
from quacks_engine import Record

pytestmark = pytest.mark.anyio


async def test_a_client_of_the_earlier_protocol_plays_nine_rounds_over_stdio_and_learns_who_won():
    """The demo's test does the same with today's."""
    async with over_stdio(mode="legacy") as player:
        assert player.client.protocol_version < "2026"
        await player.new_game(name="Claude", opponents=["random", "steady", "expert"], seed="legacy")
        state = await player.finish()
        record = Record.from_data((await player.call("get_state", include=["record"]))["record"])
    scores = state["result"]["scores"]
    assert state["round"] == 9
    assert list(scores) == ["Claude", "Random", "Steady", "Expert"]
    assert {scores[name] for name in state["result"]["winners"]} == {max(scores.values())}
    assert state["result"]["seed"] == "legacy"
    assert [seat.score for seat in record.replay().players] == list(scores.values())


def call_from_text(text, dice):
    """A legal call, from nothing but the words of a result."""
    line = next(line for line in text.splitlines() if line.startswith("Your move"))
    if "Options:" in line:
        return "choose", {"option": dice.choice(re.findall(r"(?:Options:|\);) (\w+) \(", line))}
    if "Prices:" in line:
        return "buy", {"chips": [dice.choice(re.findall(r"([a-z]+\d) \d+", line))]}
    if "spend_rubies" in line:
        what = dice.choice(re.findall(r"[:,] (droplet|tubes|flask)", line))
        return "spend_rubies", {what: True if what == "flask" else 1}
    tools = re.findall(r"draw_chip|stop|use_flask", line.partition(".")[0])
    return ("draw_chip" if "pot: 0%" in line else dice.choice(tools)), {}


@pytest.mark.parametrize("books", ["1", "2", "3", "4", "random"])
async def test_the_text_half_alone_is_enough_to_play(books):
    dice = random.Random(books)
    with direct() as player:
        await player.new_game(books=books, test_tubes=books > "2", ask_every_action=books in "23", seed=books)
        while "Game over" not in player.text:
            tool, arguments = call_from_text(player.text, dice)
            seat, step = re.search(r"seat=(\w+) step=(\d+)", player.text).groups()
            await player.call(tool, seat=seat, step=step, **arguments)
    assert f"{player.state['result']['winners'][0]}" in player.text.splitlines()[-1]


async def test_exactly_the_listed_tools_are_legal():
    trials = {"draw_chip": {}, "stop": {}, "use_flask": {}, "choose": {"option": "points"}}
    trials |= {"buy": {"chips": ["orange1"]}, "spend_rubies": {"droplet": 1}}
    kinds = set()
    with direct() as player:
        await player.new_game(seed="legal", books="2")
        while player.state["status"] != "over":
            before = await player.call("get_state")
            kinds.add(before["decision"]["kind"])
            for tool in trials.keys() - set(before["decision"]["tools"]):
                refusal = await player.refusal(tool, **trials[tool])
                assert before["decision"]["tools"][0] in refusal.splitlines()[-1]
            assert await player.call("get_state") == before
            await player.move()
        assert "over" in await player.refusal("draw_chip")
    assert kinds == {"brew", "choice", "buy", "rubies"}


async def test_the_books_and_each_card_are_explained_once():
    told = []
    with direct() as player:
        assert len((await player.new_game(seed="once"))["books"]) == 7
        while player.state["status"] != "over":
            told.append((player.state["round"], player.state.get("fortune")))
            assert "books" not in await player.move()
        assert len((await player.call("get_state"))["books"]) == 7
    for round_ in range(1, 10):
        fortunes = [fortune for when, fortune in told if when == round_]
        assert fortunes[0]
    assert sum(fortune is None for _, fortune in told) > len(told) / 3


@pytest.mark.parametrize("books", ["2", "3"])
async def test_each_round_is_summed_up_once_and_accounts_for_every_point(books):
    rounds = []
    with direct() as player:
        await player.new_game(books=books, test_tubes=True, opponents=["steady", "expert"], seed=books)
        while player.state["status"] != "over":
            round_ = player.state["round"]
            state = await player.move()
            assert ("last_round" in state) == (state["round"] > round_ or state["status"] == "over")
            if "last_round" in state:
                rounds.append(
                    {name: sum(row["points"].values()) for name, row in state["last_round"].items()}
                )
                assert all(
                    cause in player.text for row in state["last_round"].values() for cause in row["points"]
                )
        asked = await player.call("get_state", include=["scores"])
    assert asked["scores"] == {name: [each[name] for each in rounds] for name in rounds[0]}
    assert {name: sum(points) for name, points in asked["scores"].items()} == state["result"]["scores"]
    for row in asked["last_round"].values():
        assert sum(row.get("rubies_by_cause", {}).values()) == row["rubies"]
        assert sum(row.get("droplet_by_cause", {}).values()) == row["droplet"]
