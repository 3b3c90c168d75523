"""Run by test_recipe.py, on an engine that has the recipe's boxes."""

import json

import pytest

from player import direct
from quacks_engine import BOOKS, CARDS, CHIPS, Dealer, Game, Options, Record, View, advance, load, save
from quacks_engine.rulebook import look_up
from quacks_strategy import BOTS
from scenes import brew

BOXES = ["cellar", "hive", "bellows"]


def test_the_public_lists_keep_the_base_game():
    assert (len(CHIPS), len(CARDS), len(BOOKS)) == (18, 24, 23)


def test_they_are_saved():
    you = brew("amber3 >puff red1 stop", books="red:7", card="Thin Broth", expansions=BOXES)
    again = View(load(json.loads(json.dumps(save(you.game)))), 0)
    assert (again.spaces, again.counters, again.source.id) == ((5, 6), {"puffs": 2}, "thin_broth")


def test_every_bot_plays_them_and_the_record_replays():
    names = ["random", "steady", "expert", "master"]  # adept only blurs master's ratings
    game = Game(names, Options("red:7", expansions=BOXES))
    advance(game, Dealer(1), [BOTS[name]() for name in names])
    assert game.over
    assert save(Record.loads(Record.of(game).dumps()).replay()) == save(game)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Dünne Brühe", "4 or less"),
        ("red 7", "each red already"),
        ("honeycomb", "Score 1"),
        ("bellows", "a puff"),
    ],
)
def test_they_can_be_looked_up(question, answer):
    assert answer in look_up(question)


@pytest.mark.anyio
async def test_the_state_shows_the_counter_and_offers_its_action():
    with direct() as player:
        await player.new_game(expansions=BOXES, fortune_cards=False)
        state = await player.call("draw_chip")
        assert (state["you"]["puffs"], state["rivals"][0]["name"]) == (3, "Steady")
        assert "2 extra spaces" in state["decision"]["optional"]["puff"]
        assert "puff" in player.text
        assert (await player.call("choose", option="puff"))["you"]["puffs"] == 2
        await player.play_until(lambda state: state["round"] == 2)
        await player.call("show_board")


@pytest.mark.anyio
async def test_a_position_takes_the_chip_and_the_counter():
    position = {"expansions": BOXES, "round": 3, "pot": "white3, white2, amber3", "bag": "white3, amber3"}
    with direct() as player:
        advice = await player.call("analyze_position", counters={"puffs": 1}, **position)
        assert advice["you"]["explode_chance"] == 0.5
        assert "puff" in json.dumps(advice["advice"])
        advice = await player.call("analyze_position", counters={"puffs": 0}, **position)
        assert "puff" not in json.dumps(advice["advice"])


@pytest.mark.anyio
async def test_a_real_table_is_corrected():
    with direct() as player:
        await player.call("new_game", mode="table", opponents=["Ben"], expansions=BOXES, fortune_cards=False)
        state = await player.call("correct", add="amber3", counters={"puffs": 1})
        assert (state["you"]["puffs"], state["you"]["bag"]["amber3"]) == (1, 1)
        state = await player.call("report", chips="amber3")
        assert (state["you"]["score"], state["you"]["pot"]) == (1, ["amber3"])
