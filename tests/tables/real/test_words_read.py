"""Every part of what is said finds its choice, and the result says which. Eve is on Ann's right."""

import pytest

from full_table import in_round_four

pytestmark = pytest.mark.anyio

CARD = {"card": "Lucky Devil", "rats": 0}
STOP = {"then_stop": True, "exploded": "none", "die": "none"}


def table(bought, patient="carrot nose", books="green:4", rubies=2, **settings):
    rules = {"books": f"{books} yellow:6 purple:2 locoweed:8", "witches": ["silver1", "copper1", "gold1"]}
    return in_round_four(rules | settings, patient=patient, bought=bought, rubies=rubies)


@pytest.mark.parametrize(
    ("words", "paid"),
    [("paid a ruby for the yellow", 1), ("paid for the mandrake", 1), ("didn't pay for the yellow", 0)],
)
async def test_a_books_colour_names_its_choice(words, paid):
    async with table("yellow1") as ann:
        you = (await ann.call("report", **CARD, chips="w1 yellow1", option=words))["you"]
        assert (you["rubies"], you["space"]["index"]) == (2 - paid, 3 + 3 * paid)
        assert f"read as {'pay' if paid else 'decline'} for Mandrake" in ann.text


async def test_keeping_the_purple_declines_its_trade():
    async with table("purple1", rubies=0) as ann:
        await ann.call("report", **CARD, chips="purple1 w3", **STOP, option="keep the purple", bought="none")
        assert ann.state["you"]["bag"]["purple1"] == 1
        assert "in doubt" not in ann.text


async def test_rats_are_bought_with_rubies():
    async with table("blue1") as ann:
        you = (await ann.call("report", card="A Rat to Cherish", rats=0, option="buy 3 rats"))["you"]
        assert (you["rats"], you["rubies"]) == (3, 1)


@pytest.mark.parametrize(
    ("words", "meant"),
    [("Ben may take a chip", "let_take_a_chip"), ("Ben may remove a white chip", "let_remove_white1")],
)
async def test_what_a_neighbour_is_allowed(words, meant):
    async with table("blue1") as ann:
        await ann.call("report", card="Neighbor in Need", rats=0, answer="nothing", option=words)
        assert f"read as {meant}" in ann.text
        assert ann.state["decision"]["kind"] == "brew"


@pytest.mark.parametrize(
    "told",
    [
        {"option": "copper witch, upgrade last two"},
        {"option": "the copper witch raises both"},
        {"option": "copper", "answer": "last two"},
    ],
)
async def test_a_witch_and_her_question_in_one_breath(told):
    async with table("green1 blue1", books="green:1 blue:2", rubies=0) as ann:
        await ann.call("report", **CARD, chips="w3 w2 blue1 green1", **STOP)
        await ann.call("report", bought="orange1", **told)
        bag = ann.state["you"]["bag"]
        assert (bag.get("green2"), bag.get("blue2")) == (1, 1)


@pytest.mark.parametrize(
    ("words", "steps"),
    [("pay, pot", (1, 0)), ("paid a ruby for green, droplet in the pot", (1, 0)), ("pay, tube", (0, 1))],
)
async def test_a_payment_and_where_its_step_goes(words, steps):
    async with table("blue1", test_tubes=True) as ann:
        await ann.call("report", **CARD, chips="w3 green1", **STOP, option="space_1")
        you = (await ann.call("report", option=words))["you"]
        assert (you["droplet"], you.get("tubes", 0)) == steps
        assert ann.state["decision"]["kind"] == "buy"


async def test_a_late_option_says_which_of_two_like_choices_it_answered():
    async with table("blue1", test_tubes=True) as ann:
        await ann.call("report", card="The Pot Is Filling Up", rats=0, chips="w3 w2")
        await ann.call("report", option="tubes")
        assert "'tubes' read as tubes for Droplet step, before round 4's stop" in ann.text
        await ann.call("report", chips="w1")
        assert "read as" not in ann.text


async def test_an_action_beside_chips_needs_its_place_where_that_moves_the_pot():
    async with table("blue1") as ann:
        told = {"card": "A Good Neighborhood", "rats": 0, "chips": "w3 o1 g1"}
        assert "before those chips" in await ann.refusal("report", **told, option="put my white 3 back")


async def test_a_corrected_pot_keeps_the_spaces_that_were_paid_for():
    async with table("yellow1") as ann:
        await ann.call("report", **CARD, chips=["w1", "yellow1", "pay", "w2"])
        you = (await ann.call("correct", pot="w1 yellow1 o1"))["you"]
        assert (you["space"]["index"], you["rubies"]) == (1 + 1 + 3 + 1 + 1, 1)
        you = (await ann.call("correct", pot="w1 o1"))["you"]
        assert you["space"]["index"] == 3


async def test_ear_worms_draws_show_which_glass_was_taken():
    async with table("blue1", "ear worm", "green:1 blue:2", rubies=0, test_tubes=True) as ann:
        await ann.call("correct", owned="4 white1, 2 white2, white3, o1, g1, blue1")
        await ann.call("report", **CARD, chips="o1 g1 blue1 w3", then_stop=True, exploded="none")
        await ann.call("report", chips="w1 w2", die="none", bought="orange1")
        assert "in doubt" not in ann.text


async def test_a_roll_that_was_not_for_the_furthest_pot_was_the_spiders():
    async with table("blue1", books="green:6", rubies=0) as ann:
        await ann.call("report", **CARD, chips="w3 g1", then_stop=True, exploded="none", die="2 points")
        await ann.call("report", bought="orange1")
        assert (await ann.call("report", die="none"))["you"]["score"] == 9 + 2 + 2  # with Lucky Devil's
        assert "in doubt" not in ann.text


async def test_a_stop_among_chips_is_told_where_to_go():
    async with table("blue1", "ear worm") as ann:
        assert "in the next call" in await ann.refusal("report", **CARD, chips=["o1", "stop", "w1"])


async def test_words_that_the_open_choice_lacks_do_not_call_its_witch_again():
    async with table("blue1", books="green:1 blue:2", rubies=0) as ann:
        await ann.call("report", **CARD, chips="blue1 green1 w3 w1", **STOP, bought="o1", option="copper")
        assert "not an option" in await ann.refusal("report", option="last two")


@pytest.mark.parametrize(
    ("told", "words"),
    [({"scores": {"Ben": 20}}, "count your rats (5 by"), ({"rats": 5}, "put your rat stone 5")],
)
async def test_the_page_hedges_rats_that_rest_on_estimates(told, words):
    async with table("blue1") as ann:  # from 9 to 20: tails after 10, 12, 14, 16 and 18
        await ann.call("report", card="Lucky Devil", **told)
        if "scores" in told:
            await ann.call("report", rats="skip")
        await ann.call("show_board", page="now")
        assert words in ann.text
