"""Words that two steps could take go to the one that they plainly mean, or are refused. Eve is on Ann's right."""

import pytest

from full_table import in_round_four

pytestmark = pytest.mark.anyio

CARD = {"card": "Lucky Devil", "rats": 0}
NEXT_CARD = {"card": "Magic Potion", "rats": 0}
STOP = {"then_stop": True, "exploded": "none", "die": "none"}
BOOKS = "green:4 blue:2 red:5 yellow:5 purple:5 black:6 locoweed:9"


def table(patient="nervousness", silver="silver4", bought="green1 yellow1 locoweed purple1", **facts):
    rules = {"books": BOOKS, "witches": [silver, "copper1", "gold1"]}
    return in_round_four(rules, patient=patient, bought=bought, **facts)


@pytest.mark.parametrize(
    ("words", "steps"),
    [
        ("both ones", 2),
        ("pay for both", 2),
        ("both", 2),
        ("yes, the last two", 2),
        ("not both", 0),
        ("neither", 0),
    ],
)
async def test_both_pays_for_two_greens(words, steps):
    async with table(rubies=2) as ann:
        await ann.call("report", **CARD, chips="w3 w1 g1 g1", **STOP, option="space_1")
        await ann.raw("report", option=words)
        you = (await ann.call("get_state"))["you"]
        assert (you["droplet"], you["rubies"]) == (steps, 2 - steps)


@pytest.mark.parametrize("words", ["both ones", "I raised the last two", "both greens"])
async def test_a_late_upgrade_does_not_end_the_next_brew(words):
    async with table(rubies=0) as ann:
        await ann.call("report", **CARD, chips="w3 w1 g1 g1", **STOP, option="space_1", bought="orange1")
        await ann.call("report", option="copper witch")
        await ann.call("report", **NEXT_CARD, chips="o1 purple1")
        state = await ann.call("report", option=words)
        assert (state["you"]["bag"]["green2"], state["decision"]["kind"]) == (2, "brew")


@pytest.mark.parametrize(("way", "kind", "rats"), [({"round": 4}, "brew", 1), ({"then_stop": True}, None, 0)])
async def test_words_for_last_rounds_choice_or_one_after_this_brew_are_asked_about(way, kind, rats):
    async with table("carrot nose", rubies=0) as ann:
        await ann.call("report", **CARD, chips="w3 g1 purple1", **STOP, bought="none")
        await ann.call("report", **NEXT_CARD, chips="g1 purple1")
        refusal = await ann.refusal("report", option="settle on 1")
        assert "round 4's Essence" in refusal
        assert "then_stop" in refusal
        state = await ann.call("report", option="settle on 1", **way)
        assert state["you"].get("rats", 0) == rats
        assert ("You stopped" in ann.text) == (kind is None)


async def test_a_witch_beside_chips_needs_her_place_where_that_matters():
    async with table(silver="silver3") as ann:
        await ann.call("report", **CARD, chips="w1 w2")
        assert "before those chips, or after" in await ann.refusal(
            "report", chips="w3", option="silver witch, both"
        )
        state = await ann.call("report", chips=["w3", "silver witch", "both"])
        assert state["you"]["pot"] == ["white1"]


async def test_six_chips_are_placed_until_that_is_all():
    async with table(silver="silver2") as ann:
        six = {"option": "silver witch", "offered": "w1 w1 o1 g1 w2 purple1"}
        assert "before those chips" in await ann.refusal("report", **CARD, chips="w2 w3", **six)
        await ann.call("report", **CARD, chips="o1 g1", **six)
        state = await ann.call("report", option="that's all")
        assert (state["you"]["pot"], state["decision"]["kind"]) == (["orange1", "green1"], "brew")


@pytest.mark.parametrize("spent", [{}, {"spent": "none"}])
@pytest.mark.parametrize("earlier", [[], ["2 points"]])
async def test_a_cards_rolls_are_counted_once_although_an_earlier_roll_is_missing(earlier, spent):
    async with table(rubies=2) as ann:
        await ann.call(
            "report", **CARD, chips="w3 w2", then_stop=True, exploded="none", bought="orange1", **spent
        )
        before = ann.state["you"]
        die = [*earlier, "1 point", "ruby", "ruby", "droplet"]
        if earlier and not spent:
            await ann.call("report", die=die.pop(0))
        you = (await ann.call("report", card="Rich Offerings", option="the dice", die=die))["you"]
        gains = [you[name] - before[name] for name in ("score", "rubies", "droplet")]
        assert gains == [1 + 2 * len(earlier), 2, 1]
        assert "not counted" not in ann.text


async def test_a_yellows_chip_is_not_taken_for_a_look_that_was_left_out():
    async with table() as ann:
        await ann.call("report", **CARD, chips="o1 g1 purple1 w3", **STOP, option="space_3", bought="none")
        state = await ann.call("report", **NEXT_CARD, chips="w2 yellow1", offered="w3")
        assert state["you"]["space"]["coins"] == 2 + 1 + 3 + 1


@pytest.mark.parametrize("told", [{"option": "yes pay"}, {"option": "I'll pay"}, {"answer": "yes"}])
async def test_a_plain_yes_is_for_the_open_choice(told):
    async with table("hump", essence=2, rubies=0) as ann:
        await ann.call("report", **CARD, chips="w3 w1 g1")  # the green lies on the 5, a ruby space
        you = (await ann.call("report", **told))["you"]
        assert (you["rubies"], you["essence"]) == (1, 0)


@pytest.mark.parametrize("order", [1, -1])
async def test_a_chips_two_questions_are_answered_in_either_order(order):
    async with table("hump", essence=2) as ann:
        await ann.call("report", **CARD, chips="w3 o1 locoweed")
        words = " and ".join(["put the pumpkin back", "pay for the 3 points"][::order])
        you = (await ann.call("report", option=words))["you"]
        assert (you["score"], you["pot"]) == (12, ["white3", "locoweed"])


async def test_essence_that_nobody_speaks_of_leaves_no_doubt_beyond_its_round():
    async with table("hump", essence=2) as ann:
        await ann.call("report", **CARD, chips="w2 w3 w1")  # the white3 could have had a yellow1
        assert "in doubt" in ann.text
        await ann.call("report", **STOP, bought="orange1")
        await ann.call("report", **NEXT_CARD, chips="yellow1", offered="w1")
        assert "in doubt" not in ann.text
        await ann.call("report", chips="yellow1", offered="w1")
        assert "from round 4's Witch's Hump" in ann.text


async def test_a_patient_who_has_nothing_to_offer_is_named():
    async with table("hump") as ann:
        assert "Hump offers nothing" in await ann.refusal("report", **CARD, chips=["w2", "w3", "hump"])


async def test_a_purchase_may_say_where_its_coins_came_from():
    async with table(droplet=20) as ann:
        await ann.call("report", **CARD, chips="purple1", **STOP)  # on a space with 4 points
        await ann.call("report", bought="a pumpkin from the ghost")
        assert (ann.state["you"]["bag"]["orange1"], ann.state["decision"]["coins"]) == (2, 18)


async def test_just_me_is_no_neighbour():
    async with table() as ann:
        await ann.call("report", **CARD, chips="o1 w3 w2 w2 w1")
        assert (await ann.call("report", exploded="just me"))["you"]["essence"] == 1


async def test_a_penny_comes_back_after_the_rubies():
    async with table(rubies=2, pennies="silver") as ann:
        await ann.call("report", card="A Joyful Reunion", rats=0, chips="w3 w2", **STOP, bought="orange1")
        assert "Give spent first" in await ann.refusal("report", option="gold penny back")
        await ann.call("report", spent="none", option="gold penny back")
        assert "the silver and gold pennies" in ann.text


async def test_what_the_count_cannot_account_for_is_said():
    async with table(rubies=0) as ann:
        await ann.call("report", chips="w3 w2", **STOP, answer="my moth is second")
        await ann.call("report", bought="orange1", spent="droplet", option="pass")
        assert "too few rubies" in ann.text
        assert "answer was not counted" in ann.text


async def test_guessed_rats_are_to_be_counted():
    async with table() as ann:
        await ann.call("report", card="Lucky Devil", scores={"Ben": 20}, chips="w3")
        assert "count your rats (5 by estimated scores)" in ann.text  # tails after 10, 12, 14, 16 and 18


async def test_a_review_blames_nobody_for_a_purchase_left_out_before_a_jump():
    async with table(rubies=0) as ann:
        await ann.call("report", **CARD, chips="w3 w2 w2 o1", **STOP)
        await ann.call("report", **NEXT_CARD)
        await ann.call("correct", round=7)
        await ann.call("review_game")
        assert "buy nothing" not in ann.text
        assert "moves that were not reported" in ann.text


async def test_an_answer_that_a_skipped_question_could_take_too_is_asked_about():
    async with table("carrot nose", bought="black1", rubies=0) as ann:
        await ann.call("report", **CARD, chips="black1 w3", **STOP, bought="orange1")
        await ann.call("report", **NEXT_CARD, chips="o1 g1", then_stop=True, exploded="none")
        assert "for the open choice, or for" in await ann.refusal("report", answer="1")
        assert (await ann.call("report", answer="black:6 1", round=4))["you"]["droplet"] == 1
