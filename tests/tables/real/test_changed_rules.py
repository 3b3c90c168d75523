"""A record begins under the rules that the table began with, so it replays however they are corrected."""

import pytest

from player import direct
from quacks_engine import Record, save

pytestmark = pytest.mark.anyio

BOTH = {"expansions": ["herb_witches", "alchemists"]}
CHANGES = [
    ({}, "correct", {"expansions": ["alchemists"]}),
    ({}, "correct", {"expansions": ["herb_witches"], "witches": ["gold2"]}),
    ({"expansions": ["herb_witches"]}, "correct", {"expansions": ["none"]}),
    ({}, "correct", {"books": "3"}),
    ({}, "report", {"books": ["green 3"]}),
    ({}, "correct", {"house_rules": ["no_starting_ruby"]}),
    ({"house_rules": ["no_starting_ruby"]}, "correct", {"house_rules": []}),
    ({}, "correct", {"test_tubes": True}),
    ({}, "correct", {"fortune_cards": False}),
    (BOTH, "report", {"witches": ["silver3"], "books": ["locoweed 10"]}),
    (BOTH, "report", {"patients": ["vampirism", "ear worm", "wing ears"]}),
]


async def play_into_round_two(ann):
    await ann.call("report", card="The Pot Is Filling Up", chips="w3 w2 w2 o1 g1", then_stop=True)
    await ann.call("report", card="Lucky Devil", rats=0, chips="w1")


async def assert_replays(ann):
    record = Record.from_data((await ann.call("get_state", include=["record"]))["record"])
    assert save(record.replay()) == save((await ann.client.backend.read(ann.seat))[0].game)


@pytest.mark.parametrize("is_early", [True, False])
@pytest.mark.parametrize(("settings", "tool", "change"), CHANGES)
async def test_a_record_replays_after_the_rules_are_corrected(settings, tool, change, is_early):
    with direct() as ann:
        await ann.new_game(mode="table", name="Ann", opponents=["Ben"], hints=False, **settings)
        if not is_early:
            await play_into_round_two(ann)
        await ann.call(tool, **change)
        await assert_replays(ann)
        await ann.call("correct", undo=1)
        await assert_replays(ann)
        await ann.call(tool, **change)
        if not is_early:
            await ann.call("report", round=1, bought="blue1")
            assert ann.state["you"]["bag"]["blue1"] == 1
        await assert_replays(ann)


async def test_a_game_whose_boxes_were_corrected_is_reviewed():
    with direct() as ann:
        await ann.new_game(mode="table", name="Ann", opponents=["Ben"], hints=False)
        await play_into_round_two(ann)
        await ann.call("correct", **BOTH, books="2 locoweed:8")
        await ann.call("report", chips="w2 w3", then_stop=True, bought="orange1")
        await ann.call("review_game")
        assert "real decision" in ann.text
