"""Facts that come before the one which gives them their meaning."""

import pytest

from player import direct
from quacks_mcp.tables.real.friends import usual_points

pytestmark = pytest.mark.anyio


@pytest.fixture
def ann():
    with direct() as player:
        yield player


async def sit_down(ann, **settings):
    await ann.new_game(mode="table", name="Ann", opponents=["Ben"], hints=False, **settings)


def said(player):
    return " ".join(player.state["events"])


@pytest.mark.parametrize("calls", [["w3 w2 w2 w1 flask"], ["w3 w2 w2 w1", "flask"]])
async def test_a_flask_whose_refill_was_not_told_still_saves_the_pot(ann, calls):
    await sit_down(ann, house_rules=["flask_after_explosion"], fortune_cards=False)
    await ann.call("correct", rubies=2, flask=False)
    await ann.call("report", chips="w1", then_stop=True, die="none", bought="none")
    await ann.call("report", rats=0)
    for chips in calls:
        you = (await ann.call("report", chips=chips))["you"]
        assert "doubt" in you or not you["exploded"]
    assert (you["exploded"], you["white"], ann.state["decision"]["kind"]) == (False, 7, "brew")
    assert (await ann.call("report", spent="flask", round=1))["you"]["rubies"] == 0


async def test_a_no_that_comes_before_the_stop_counts_once_that_is_told(ann):
    await sit_down(ann, fortune_cards=False, ask_every_action=True)
    await ann.call("report", chips="w3 w2 g1", die="none")
    state = await ann.call("report", option="decline", round=1)
    assert state["decision"]["kind"] == "brew"
    assert "once your stop is known" in said(ann)
    state = await ann.call("report", then_stop=True)
    assert (state["decision"]["kind"], state["you"]["rubies"]) == ("buy", 1)  # none for the green


async def test_a_witch_called_after_all_overrules_a_pass(ann):
    await sit_down(ann, fortune_cards=False, expansions=["herb_witches"], witches=["copper1"])
    await ann.call("correct", rubies=0)
    await ann.call("report", chips="w3 w2 g1 w2 w1", option="points")
    await ann.call("report", option="pass")
    await ann.call("report", option="copper", round=1)
    assert "copper" not in ann.state["you"]["pennies"]


async def test_a_bare_dont_know_answers_whatever_is_open(ann):
    await sit_down(ann, expansions=["alchemists"], fortune_cards=False)
    await ann.call("report", option="ear worm")
    assert (await ann.call("report", chips="w3", then_stop=True))["decision"]["needs"] == ["exploded"]
    assert (await ann.call("report", answer="no idea"))["decision"]["needs"] == ["die"]
    assert "Ben did not explode" in " ".join(ann.state["assumed"])


async def test_a_late_purchase_that_leaves_a_drawn_chip_unexplained_says_so(ann):
    await sit_down(ann, fortune_cards=False)
    await ann.call("report", chips="g1 w3 w2 o1 w1", then_stop=True, die="none")
    await ann.call("report", rats=0, chips="red1")
    await ann.call("report", bought="blue1")
    assert "You also drew red1, which nothing reported explains" in said(ann)


async def test_friends_are_thought_to_score_more_with_the_expansions(ann):
    estimates = []
    for expansions in ([], ["herb_witches", "alchemists"]):
        await sit_down(ann, expansions=expansions)
        estimates.append((await ann.call("correct", round=9, score=40))["rivals"][0]["estimated_score"])
    assert estimates[1] > estimates[0] + 8
    assert usual_points(["alchemist_cards"]) == usual_points([])


async def test_a_cards_option_is_kept_although_another_choice_is_open(ann):
    await sit_down(ann)
    await ann.call("report", chips="w3 w2 w2 w1")
    await ann.call("report", option="black")
    assert "once the card is known" in said(ann)
    await ann.call("report", card="You Only Get to Choose One")
    assert "+black1" in said(ann)


async def test_a_choice_that_a_purchase_brings_may_be_told_first(ann):
    await sit_down(ann, expansions=["alchemist_cards"])
    await ann.call("report", card="Sale", chips="g1 w3 w2 o1 w1", then_stop=True, die="none")
    await ann.call("correct", coins=20)
    await ann.call("report", option="red2")
    await ann.call("report", bought="blue2 red2")
    assert "+red2" in said(ann)


async def test_a_roll_told_in_the_next_brew_says_where_it_went(ann):
    await sit_down(ann, fortune_cards=False)
    await ann.call("report", chips="w3 w2", then_stop=True, die="none", bought="none")
    await ann.call("report", rats=0, chips="w1")
    before = (await ann.call("report", die="2 points"))["you"]["score"]
    assert "Kept for the end of this brew: die" in said(ann)
    assert (await ann.call("report", die="2 points", round=1))["you"]["score"] == before + 2


async def test_a_cards_chips_told_late_are_not_taken_for_a_crow_skulls(ann):
    await sit_down(ann)
    await ann.call("correct", add="blue1")
    await ann.call("report", card="An Opportunistic Moment", chips="w1 blue1")
    state = await ann.call("report", offered="w2 w3 g1 o1")
    assert state["decision"]["needs"] == ["offered"]
