"""A five-player table with both expansions. Ben sits on Ann's left and Eve on her right."""

from contextlib import asynccontextmanager

import pytest

from player import direct

pytestmark = pytest.mark.anyio

TABLE = {"mode": "table", "name": "Ann", "opponents": ["Ben", "Cara", "Dev", "Eve"], "hints": False}
BOTH = {"expansions": ["herb_witches", "alchemists"]}
SEVEN = "w3 w2 w2 o1 g1"  # two colours and exactly 7, on 10 coins and 2 points


@asynccontextmanager
async def table(patient="wing_ears", books="1", witches=("silver3", "copper2", "gold1"), **facts):
    """In round 2, brewing, with no rats and no card."""
    with direct() as ann:
        await ann.new_game(**TABLE, **BOTH, books=f"{books} locoweed:7", witches=witches, fortune_cards=False)
        await ann.call("correct", **{"round": 2, "patient": patient, "bought": [], "rats": 0} | facts)
        yield ann


def said(player, part="events"):
    return " ".join(player.state.get(part, ()))


async def test_the_lots_are_asked_for_once_and_can_be_named_later():
    with direct() as ann:
        state = await ann.new_game(**TABLE, **BOTH)
        assert sorted(state["decision"]["needs"]) == ["books", "patients", "witches"]
        assert len((await ann.call("report", witches="skip"))["decision"]["options"]) == 8
        await ann.call("report", option="Rübennase", card="Lucky Devil", chips="o1 o1 w3")
        await ann.call("correct", add="locoweed")
        assert (await ann.call("draw_chip", chips="locoweed"))["you"]["space"]["index"] == 1 + 1 + 3 + 1 + 1
        assert "which is the silver witch" in await ann.refusal("choose", option="silver witch")
        state = await ann.call("report", witches="silver 3", books="locoweed 10")
        assert state["you"]["space"]["index"] == 1 + 1 + 3 + 3 + 1  # it moves as far as the whites
        assert list(state["decision"]["optional"]) == ["silver"]
        assert "silver" not in said(ann, "assumed")


async def test_a_patient_who_was_skipped_is_named_rounds_later():
    with direct() as ann:
        await ann.new_game(**TABLE, **BOTH, fortune_cards=False)
        await ann.call("report", chips="w1", then_stop=True)
        await ann.call("report", rats=0, chips="w1", then_stop=True)
        you = (await ann.call("report", rats=0, option="forgetfulness"))["you"]
        assert (you["patient"], you["bag"]["blue1"], you["bag"]["red1"]) == ("forgetfulness", 1, 1)


async def test_the_visiting_witch_is_asked_for_and_costs_no_penny():
    with direct() as ann:
        await ann.new_game(**TABLE, **BOTH, witches=["silver1", "copper2", "gold1"])
        state = await ann.call("report", option="wing ears", card="Visit from a Witch")
        assert state["decision"]["needs"] == ["witches"]
        you = (await ann.call("report", witches="silver3", chips=["w3", "w2", "visiting witch", "both"]))[
            "you"
        ]
        assert (you["white"], you["pennies"]) == (0, ["silver", "copper", "gold"])


async def test_only_the_neighbours_are_asked_about_and_the_sum_is_shown():
    async with table() as ann:
        state = await ann.call("report", chips=SEVEN, then_stop=True, rival_spaces={"Eve": "exploded"})
        assert state["decision"]["question"].startswith("Did Ben explode?")
        await ann.call("report", exploded="Ben, Cara")
        assert (
            "5 essence (2 colours, +1 for exactly 7, +1 for Eve's explosion, +1 for Ben's explosion)"
            in said(ann)
        )


async def test_an_explosion_told_a_round_late_adds_its_essence():
    async with table("forgetfulness") as ann:
        await ann.call("report", chips=SEVEN, then_stop=True, bought="none")
        assert (await ann.call("report", rats=0, chips="w1"))["you"]["essence"] == 3
        assert (await ann.call("report", exploded="Ben", round=2))["you"]["essence"] == 4


async def test_a_person_may_settle_on_a_space_that_the_rules_would_not_offer():
    async with table("forgetfulness") as ann:
        await ann.call("report", chips=SEVEN, then_stop=True, exploded="none")
        you = (await ann.call("choose", option="settle on 2"))["you"]
        assert (you["essence"], len(you["pennies"])) == (2, 3)


async def test_settling_lower_leaves_the_next_choice_open():
    async with table("forgetfulness") as ann:
        state = await ann.call("report", chips=f"{SEVEN} w1", exploded="none", option="space_1")
        assert (state["you"]["essence"], list(state["decision"]["options"])) == (1, ["points", "coins"])


async def test_ear_worms_draws_are_not_taken_for_the_next_rounds():
    async with table("ear_worm") as ann:
        await ann.call("report", chips=SEVEN, then_stop=True)
        state = await ann.call("draw_chip", chips="w1 w1")  # 3 essence: two chips
        assert (state["round"], state["you"]["white"], state["you"]["exploded"]) == (2, 9, False)


async def test_vampirisms_printed_coins_are_remembered_and_its_chip_is_no_part_of_the_shopping():
    async with table("vampirism", rubies=0) as ann:
        brew = {"chips": SEVEN, "then_stop": True, "exploded": "none", "option": "space_3"}
        assert (await ann.call("report", **brew))["decision"]["coins"] == 4
        assert list((await ann.call("correct", coins=3))["decision"]["prices"]) == ["orange1"]
        await ann.call("buy", chips="pumpkin")
        assert (await ann.call("report", die="none"))["decision"]["coins"] == 10
        await ann.call("report", bought="blue2", spent="none")
        state = await ann.call("report", rats=0, **brew)
        assert (state["decision"]["coins"], state["you"]["bag"]["orange1"], state["you"]["bag"]["blue2"]) == (
            3,
            1,
            1,
        )


async def test_a_laid_out_chip_is_reported_like_any_other():
    async with table("nervousness", bought="red2", rats=None, essence=4) as ann:
        assert (await ann.call("report", rats=0))["decision"]["needs"] == ["offered"]
        you = (await ann.call("report", offered="w1 red2 g1", chips="w2 red2"))["you"]
        assert (you["pot"], you["held"]) == (["white2", "red2"], {"laid out": ["green1"]})


async def test_red_sixs_white_counts_once_it_is_placed():
    async with table(books="red:6", bought="red1") as ann:
        you = (await ann.call("report", chips="w2 w2 w1 red1", offered="w3"))["you"]
        assert (you["aside"], you["white"]) == (["white3"], 5)
        assert (await ann.call("correct", aside="w1"))["you"]["bag"]["white3"] == 1
        await ann.call("correct", undo=1)
        assert (await ann.call("draw_chip", chips="white3"))["you"]["exploded"]


async def test_a_starter_that_is_listed_with_the_first_chips_is_placed_once():
    async with table("forgetfulness", books="green:5") as ann:
        await ann.call("report", chips="w1 g1", then_stop=True, exploded="none", die="none", option="white1")
        assert (await ann.call("report", rats=0, chips="w1 w2"))["you"]["pot"] == ["white1", "white2"]


async def test_chips_after_an_explosion_show_that_the_witch_of_rescue_was_called():
    async with table(witches=["silver1"]) as ann:
        you = (await ann.call("report", chips="w3 w2 w2 w1 o1"))["you"]
        assert (you["white"], you["flask"], you["pennies"]) == (7, False, ["copper", "gold"])


async def test_a_purchase_beyond_the_coins_is_put_down_to_the_witch_who_doubles_them():
    async with table("forgetfulness") as ann:
        await ann.call("report", chips=SEVEN, then_stop=True, exploded="none", die="none")
        assert "coins" in await ann.refusal("buy", chips="blue4, red2")
        assert (await ann.call("buy", chips="blue4"))["you"]["pennies"] == ["silver", "gold"]
        assert "I assume: call the Witch of Double Coins" in said(ann)


async def test_a_witch_told_in_the_next_round_scores_for_her_own():
    async with table("forgetfulness") as ann:
        await ann.call("report", chips=SEVEN, then_stop=True, exploded="none", die="none", bought="none")
        await ann.call("report", rats=0, chips="w1")
        you = (await ann.call("choose", option="I called the gold witch"))["you"]
        assert (you["score"], you["pennies"]) == (2 + 3, ["silver", "copper"])


async def test_taking_the_coins_does_not_call_the_witch_who_gives_both():
    async with table("forgetfulness", witches=["silver4"]) as ann:
        state = await ann.call("report", chips=f"{SEVEN} w1", exploded="none", option="coins")
        assert (state["decision"]["kind"], state["you"]["score"], len(state["you"]["pennies"])) == (
            "buy",
            0,
            3,
        )


async def test_black_five_passes_chips_between_friends():
    async with table("forgetfulness", books="black:5") as ann:
        assert (await ann.call("report", rival_bought={"Eve": "moth", "Ben": "moth"}))["you"]["bag"][
            "black1"
        ] == 1
        await ann.call("draw_chip", chips="moth moth w3 w2 w2")
        assert "Eve passed you a black1" in said(ann)
        before = ann.state["you"]["rubies"]
        you = (await ann.call("report", then_stop=True, exploded="none", die="none", neighbour_blacks=2))[
            "you"
        ]
        assert you["rubies"] == before + 2
        you = (await ann.call("buy", chips="moth"))["you"]
        assert (you["droplet"], you["owned"]["black1"]) == (1, 2)


async def test_neighbor_in_need_asks_what_eve_allows():
    with direct() as ann:
        await ann.new_game(
            **TABLE, expansions=["herb_witches", "alchemist_cards"], witches="silver1, copper1, gold1"
        )
        assert "Eve let you" in (await ann.call("report", card="Neighbour in need"))["decision"]["question"]
        assert (await ann.call("report", answer="remove a white"))["you"]["bag"]["white1"] == 3


async def test_what_a_seat_keeps_is_set_outright_and_outlasts_a_jump():
    async with table(books="green:5") as ann:
        await ann.call("correct", pennies="bronze and gold", essence=7, patient="Carrot Nose")
        you = (await ann.call("correct", round=5, counters={"starters": "green1"}))["you"]
        assert (you["pennies"], you["essence"], you["patient"]) == (["copper", "gold"], 7, "carrot_nose")
        assert (you["held"], you["bag"]["orange1"]) == ({"starters": ["green1"]}, 2)
        assert "0 to 10" in await ann.refusal("correct", essence=11)
        assert "nothing called" in await ann.refusal("correct", counters={"luck": 1})


async def test_the_bowl_fills_and_is_corrected():
    async with table(droplet=49) as ann:
        assert (await ann.call("draw_chip", chips="w3 w2 g1"))["you"]["bowl"] == ["white2", "green1"]
        you = (await ann.call("correct", bowl="w1"))["you"]
        assert (you["bowl"], you["white"], you["bag"]["green1"]) == (["white1"], 4, 1)


async def test_an_expansion_that_was_forgotten_is_added_and_taken_away():
    with direct() as ann:
        await ann.new_game(mode="table", name="Ann", opponents=["Ben"], hints=False)
        await ann.call("report", card="Lucky Devil", chips="w3")
        assert "herb_witches" in await ann.refusal("correct", pennies="gold")
        you = (await ann.call("correct", expansions="Herb Witches", witches="silver3", add="orange6"))["you"]
        assert (you["pot"], you["pennies"]) == (["white3"], ["silver", "copper", "gold"])
        assert list(ann.state["decision"]["optional"]) == ["silver"]
        assert "orange6" in await ann.refusal("correct", expansions="none")
        await ann.call("correct", remove="orange6")
        assert "pennies" not in (await ann.call("correct", expansions="none"))["you"]


async def test_a_friends_patient_and_counts_are_shown_once_reported():
    async with table() as ann:
        facts = {"patient": "Ohrwurm", "essence": 4, "pennies": ["gold"]}
        ben, cara, *_ = (await ann.call("report", rival_facts={"Ben": facts}))["rivals"]
        assert (ben["patient"], ben["essence"], ben["pennies"]) == ("ear_worm", 4, ["gold"])
        assert "pennies" not in cara


@pytest.mark.parametrize("first", [{}, {"exploded": "none"}, {"exploded": "none", "option": "space_3"}])
async def test_ear_worms_draws_may_come_in_one_message_with_the_purchase(first):
    async with table("ear_worm", rubies=2) as ann:
        await ann.call("report", chips=SEVEN, then_stop=True, **first)
        state = await ann.call("report", chips="w1 w1", die="none", bought="yellow 2")  # from 10 coins to 12
        assert (state["round"], state["you"]["space"]["coins"], state["you"]["owned"]["yellow2"]) == (
            2,
            12,
            1,
        )


async def test_more_chips_than_ear_worm_allows_begin_the_next_round():
    async with table("ear_worm") as ann:
        await ann.call("report", chips=SEVEN, then_stop=True, exploded="none")
        state = await ann.call("report", bought="blue 1", chips="w1 w1 w2")
        assert (state["round"], state["you"]["pot"]) == (3, ["white1", "white1", "white2"])


@pytest.mark.parametrize("typed", ["silver witch", "I call the silver one", "Silber"])
async def test_a_witch_whose_penny_is_spent_is_refused_even_while_facts_are_missing(typed):
    async with table(pennies=["gold"]) as ann:
        await ann.call("report", chips="w1", then_stop=True)
        await ann.call("report", rats=0, chips="w3 w2")
        assert "silver penny is spent" in await ann.refusal("report", option=typed)


@pytest.mark.parametrize("key", ["leader", "The leader", "highest score"])
async def test_the_leaders_score_gives_the_rats_without_a_name(key):
    async with table(score=0) as ann:
        await ann.call("report", chips=SEVEN, then_stop=True, exploded="none", die="none")
        state = await ann.call("report", bought="blue1", scores={key: 9}, chips="o1")
        # From 2 points to 9 lie the tails after 4 and after 7.
        assert (state["round"], state["you"]["score"]) == (3, 2)
        assert (state["you"]["rats"], state["you"]["space"]["index"]) == (2, 2 + 1 + 1)


async def test_the_leaders_score_can_come_late():
    async with table(score=0) as ann:
        await ann.call("report", chips=SEVEN, then_stop=True, exploded="none", die="none")
        await ann.call("report", bought="blue1", chips="w1")
        assert (await ann.call("report", scores={"leader": 11}))["you"]["rats"] == 3  # after 4, 7 and 10


async def test_the_leaders_score_alone_does_not_end_a_round():
    async with table() as ann:
        await ann.call("report", chips=SEVEN, then_stop=True)
        assert "Who leads?" in await ann.refusal("report", scores={"leader": 9})
