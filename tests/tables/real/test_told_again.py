"""Facts that are told twice, or before the round that they close has been seen through."""

import pytest

from player import Player, direct

pytestmark = pytest.mark.anyio

STOPPED = {"chips": "w3 w2 o1", "then_stop": True}
ALCHEMISTS = {"expansions": ["alchemists"], "fortune_cards": False}


@pytest.fixture
def ann():
    with direct() as player:
        yield player


async def sit_down(ann, opponents=("Ben",), **settings):
    return await ann.new_game(mode="table", name="Ann", opponents=[*opponents], hints=False, **settings)


def said(player):
    return " ".join(player.state["events"])


@pytest.mark.parametrize("pot", [STOPPED, STOPPED | {"die": "none"}, {"chips": "w3 w2 w2 w1"}])
@pytest.mark.parametrize("more", [{}, {"rats": 0}, {"round": 1}, {"round": 2}])
async def test_no_card_opens_a_second_round(ann, pot, more):
    await sit_down(ann)
    await ann.call("report", card="Magic Potion", **pot)
    assert "Magic Potion" in await ann.refusal("report", card="Magic Potion", chips="g1", **more)
    assert (await ann.call("get_state"))["round"] == 1
    state = await ann.call("report", card="skip", chips="g1")
    assert (state["round"], state["you"]["pot"]) == (2, ["green1"])


async def test_a_repeated_card_keeps_other_facts_in_its_round(ann):
    await sit_down(ann)
    await ann.call("correct", round=2)
    await ann.call("report", card="Magic Potion", chips="w3 w2", die="none", bought="none")
    await ann.call("report", card="Lucky Devil", **STOPPED)
    state = await ann.call("report", card="Lucky Devil", rats=2)
    assert (state["round"], state["you"]["space"]["index"]) == (3, 2 + 3 + 2 + 1 + 1)


async def last_pot(ann, **settings):
    """On 7 coins and 1 point, which make 2 points."""
    await ann.call("correct", round=9, score=50, rubies=0)
    await ann.call("report", **{"card": "Magic Potion", "scores": {"Ben": 49}} | settings)
    await ann.call("report", **STOPPED)


async def test_final_scores_end_the_game_and_the_die_can_follow(ann):
    await sit_down(ann)
    await last_pot(ann)
    state = await ann.call("report", scores={"Ben": 53})
    assert (state["result"]["winners"], state["you"]["score"]) == (["Ben"], 52)
    assert "as final scores" in said(ann)
    assert "round 9: you did not roll the die" in state["assumed"]
    state = await ann.call("report", die="2 points")
    assert (state["result"]["winners"], state["you"]["score"]) == (["Ann"], 54)


async def test_only_the_missing_final_scores_are_asked_for(ann):
    await sit_down(ann, ["Ben", "Cara"], expansions=["alchemists"])
    await last_pot(ann, rats=0)
    state = await ann.call("report", scores={"Ben": 70})
    assert "final scores of Cara," in state["decision"]["question"]
    assert (await ann.call("report", scores={"Cara": 60}))["result"]["winners"] == ["Ben"]


@pytest.mark.parametrize("facts", [{"scores": {"Ben": 49}}, {"scores": {"Ben": 50}, "round": 9}])
async def test_scores_from_before_the_last_scoring_crown_nobody(ann, facts):
    await sit_down(ann)
    await last_pot(ann)
    assert (await ann.call("report", **facts))["decision"]["needs"] == ["die"]
    assert "before round 9" in said(ann)
    assert (await ann.call("report", die="none"))["decision"]["needs"] == ["scores"]


async def test_scores_do_not_end_a_guests_last_brew(ann):
    state = await sit_down(ann, ["Ben", "guest:Cara"], fortune_cards=False)
    cara = Player(ann.client, state["guest_seats"]["Cara"])
    await ann.call("correct", round=9)
    await ann.call("report", scores={"Ben": 0}, chips="w3", then_stop=True)
    await cara.call("report", chips="w3 w2")
    await ann.call("report", scores={"Ben": 60})
    assert (await cara.call("get_state"))["decision"]["kind"] == "brew"


@pytest.mark.parametrize(
    ("settings", "patient", "purchases"),
    [
        ({}, {}, ["orange1"]),
        ({"test_tubes": True}, {}, ["orange1"]),
        (ALCHEMISTS, {"patient": "chicken eyes"}, ["orange1"]),
        (ALCHEMISTS, {"patient": "vampirism"}, ["orange1", "green1"]),
        (ALCHEMISTS, {"patient": "vampirism"}, ["green2", "orange1"]),  # too dear for the glass
    ],
)
async def test_what_was_skipped_allows_no_purchase_beyond_those_of_the_rules(
    ann, settings, patient, purchases
):
    await sit_down(ann, **settings)
    await ann.call("correct", round=3, bought="red1", rubies=3, **patient)
    await ann.call("report", rats=0, chips="w3 w2 o1 g1 red1", then_stop=True)
    for chip in purchases:
        await ann.call("report", bought=chip)
    assert "entered already" in await ann.refusal("report", bought="blue1")


async def test_a_glass_that_a_skipped_explosion_would_reach_may_have_bought_a_chip(ann):
    await sit_down(ann, ["Ben", "Cara"], **ALCHEMISTS)
    await ann.call("correct", round=3, rubies=3, patient="vampirism")
    await ann.call("report", rats=0, chips="w3 w2 o1", then_stop=True, bought="green1")
    await ann.call("report", bought="orange1")
    assert "+orange1" in said(ann)
