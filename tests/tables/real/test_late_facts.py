"""Facts that come before the one which gives them their meaning."""

import re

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


async def test_a_roll_for_a_book_does_not_overrule_that_none_was_due_for_the_pot(ann):
    await sit_down(ann, expansions=["herb_witches"], books="green:6", fortune_cards=False)
    await ann.call("report", chips="w3 w2 g1", die="none")
    await ann.call("report", die="droplet")
    state = await ann.call("report", then_stop=True)
    assert (state["you"]["droplet"], state["decision"]["kind"]) == (1, "buy")
    assert "green garden spider" in said(ann)


async def test_a_roll_told_after_the_stop_turns_out_to_be_the_cards(ann):
    await sit_down(ann)
    await ann.call("report", card="Roll the Die", chips="w3 w2", then_stop=True)
    assert "doubt" in (await ann.call("report", die="droplet"))["you"]
    you = (await ann.call("report", die="none"))["you"]
    assert (you["space"]["index"], "doubt" in you) == (1 + 3 + 2 + 1, False)


async def test_what_comes_with_a_card_that_is_named_again_is_the_cards(ann):
    await sit_down(ann)
    await ann.call("correct", add="blue4")
    await ann.call("report", card="An Opportunistic Moment", chips="blue4")
    state = await ann.call("report", card="Flea Market", offered="w1 w1 w2 g1", option="green2")
    assert (state["you"]["bag"]["green2"], state["decision"]["needs"]) == (1, ["offered"])


async def test_a_second_witch_of_one_metal_is_the_visitor(ann):
    await sit_down(ann, expansions=["herb_witches", "alchemists"], witches="silver1, copper1, gold1")
    await ann.call("correct", round=2, patient="ear worm")
    state = await ann.call("report", witches="silver3", rats=0, chips="w3")
    assert state["fortune"].startswith("Visit from a Witch")
    assert list(state["decision"]["optional"]) == ["visitor"]


async def test_a_glass_may_be_told_before_the_stop_and_the_explosion_that_reach_it(ann):
    await sit_down(ann, expansions=["alchemists"], fortune_cards=False)
    await ann.call("report", option="chicken eyes", chips="w3 g1 o1")
    await ann.call("report", option="space_3", round=1)
    await ann.call("report", then_stop=True)
    assert (await ann.call("report", exploded="Ben"))["you"]["essence"] == 3
    assert "space_3" not in ann.state["decision"].get("options", ())


async def test_rubies_that_were_not_counted_may_have_bought_a_cards_chip(ann):
    await sit_down(ann)
    await ann.call("correct", rubies=0, add="black1")
    await ann.call(
        "report", card="Lucky Devil", chips="black1 w3 w2", then_stop=True, die="none", bought="none"
    )
    assert "doubt" in (await ann.call("report", card="Wheel and Deal", rats=0, chips="w1"))["you"]
    await ann.call("report", chips="red1")
    assert "red1 to come from round 2's Wheel and Deal" in said(ann)


@pytest.mark.parametrize(
    ("space", "asked"), [("14", ""), ("3", "Yours is"), ("went bust", "Yours is"), ("6", "Is yours")]
)
async def test_a_friends_space_settles_who_is_furthest(ann, space, asked):
    await sit_down(ann, fortune_cards=False)
    state = await ann.call("report", chips="3, 2", then_stop=True, rival_spaces={"Ben": space})  # on 6
    assert state["decision"].get("question", "").startswith(asked)
    assert (state["decision"]["kind"] == "buy") == (not asked)
    assert (await ann.call("report", die="2 points"))["you"]["score"] == 1 + 2


async def test_the_hint_goes_on_past_a_stop_and_one_call_reports_it_all(ann):
    await ann.new_game(mode="table", name="Ann", opponents=["Ben"], books="the second set")
    await ann.call("correct", round=8, bought="red2", rubies=2, flask=False, droplet=20)
    state = await ann.call("report", card="Lucky Devil", rats=0, chips="red2 g1 o1 w3 w2 w2")
    assert re.fullmatch(r"stop .*Then, if nothing else comes: .*, buy .*, .*rubies.*", state["hint"])
    await ann.call(
        "report", then_stop=True, option="place", die="none", bought="orange1", spent="droplet",
        card="Magic Potion", rats=0, chips="w1",
    )  # fmt: skip
    you = ann.state["you"]
    assert (you["pot"], you["droplet"], ann.state["decision"]["kind"]) == (["white1"], 21, "brew")
    assert "placed red2" in said(ann)


async def test_an_earlier_crows_offer_and_choice_are_not_taken_for_the_open_ones(ann):
    await sit_down(ann, fortune_cards=False)
    await ann.call("correct", round=3, bought="2x blue1, red1")
    await ann.call("report", rats=0, chips="blue1, green1, blue1")
    await ann.call("report", offered="green1")
    state = await ann.call("report", option="none")
    assert state["decision"]["needs"] == ["offered"]
    you = (await ann.call("report", offered="red1", option="red1"))["you"]
    assert (you["pot"], "doubt" in you) == (["blue1", "green1", "blue1", "red1"], False)


async def test_a_choice_that_the_chips_gave_away_can_still_be_told(ann):
    await sit_down(ann)
    await ann.call("report", card="Well Stirred", chips="white3")
    await ann.call("report", chips="white3")
    await ann.call("report", card="Lucky Devil", rats=0, die="none", bought="none")
    await ann.call("report", option="return", round=1)
    assert "counted already" in said(ann)


async def test_scores_given_in_a_round_still_hold_once_its_card_is_named(ann):
    await sit_down(ann)
    await ann.call("correct", round=3, score=1)
    await ann.call("report", scores={"Ben": 8}, chips="white1")
    state = await ann.call("report", card="Just in Time", option="remove a white 1")
    assert state["you"]["rats"] == 3  # the tails after 1, 4 and 7
    assert "estimated" not in str(state.get("assumed"))
