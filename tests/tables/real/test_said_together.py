"""One fact must not spoil another that comes with it, before it or after it. Eve is on Ann's right."""

import pytest

from full_table import in_round_four

pytestmark = pytest.mark.anyio

MIX = "green:2 blue:1 red:6 yellow:1 purple:4 black:6 locoweed:9"
CARD = {"card": "Lucky Devil", "rats": 0}


def table(books="5", patient="ear worm", bought="red1 blue1 green1", **facts):
    rules = {"books": books, "witches": ["silver2", "copper3", "gold2"]}
    return in_round_four(rules, patient=patient, bought=bought, **facts)


async def books_of(ann):
    return (await ann.client.backend.read(ann.seat))[0].game.options.sets


@pytest.mark.parametrize("tool", ["report", "correct"])
@pytest.mark.parametrize(
    ("said", "changed"),
    [
        ("yellow 4", {"yellow": 4}),
        ("mandrake 4, Kreuzspinne 3", {"yellow": 4, "green": 3}),
        ("red 1", {"red": 1}),
        ("locoweed 8", {"locoweed": 8}),
        ("set 5", dict.fromkeys(("green", "blue", "red", "yellow", "purple", "black", "locoweed"), 5)),
        ("set 6, locoweed 8", dict.fromkeys(("green", "blue", "yellow", "purple"), 6) | {"locoweed": 8}),
    ],
)
async def test_only_the_books_that_are_named_change(tool, said, changed):
    async with table(MIX) as ann:
        before = await books_of(ann)
        await ann.call(tool, books=said)
        assert await books_of(ann) == before | changed


async def test_a_base_set_leaves_the_locoweed_that_was_drawn():
    async with table(MIX) as ann:
        await ann.call("correct", books="3")
        books = await books_of(ann)
        assert (books["red"], books["locoweed"]) == (3, 9)
        assert books.get("black") != 6


@pytest.mark.parametrize(("when", "blacks"), [({}, 1), ({"round": 3}, 1), (None, 2)])
async def test_a_passed_black_is_counted_once_however_it_comes_to_light(when, blacks):
    async with table() as ann:
        await ann.call("report", **CARD, chips="moth w3")
        if when != {}:
            await ann.call("report", then_stop=True, exploded="none")
        await ann.call("report", rival_bought={"Eve": "moth"}, **when or {})
        you = ann.state["you"]
        assert you["bag"].get("black1", 0) + you["pot"].count("black1") == blacks


async def test_the_rat_stone_goes_where_all_the_rats_take_it():
    async with table() as ann:
        await ann.call("report", **CARD, chips="o1 r1 w1", then_stop=True, exploded="none", option="space_2")
        await ann.call("report", chips="w1", die="none", neighbour_blacks=[0], bought="none", option="pass")
        await ann.call("report", card="Magic Potion")
        await ann.call("report", rats=3)
        assert ann.state["you"]["rats"] == 4
        assert "rat stone 4 spaces" in ann.text


async def test_a_score_told_with_the_card_is_not_held_against_points_of_the_brew():
    async with table() as ann:
        scores = {"Ben": 5, "Cara": 5, "Dev": 5, "Eve": 5}
        await ann.call("report", card="Magic Potion", scores=scores | {"me": 9}, chips="o1 blue1")
        assert ann.state["you"]["score"] == 10
        assert "by my count" not in ann.text


@pytest.mark.parametrize("words", ["Eve lets me throw out a white 1", "she let me remove a white"])
@pytest.mark.parametrize("when", ["with the card", "after it", "after chips"])
async def test_a_neighbours_favour_is_mine_whenever_it_is_told(words, when):
    async with table() as ann:
        card = {"card": "Neighbor in Need", "rats": 0}
        if when != "with the card":
            await ann.call(
                "report", card=card.pop("card"), **({"chips": "w3"} if when == "after chips" else {})
            )
        await ann.call("report", option=words, **card)
        assert ann.state["you"]["bag"]["white1"] == 3
        assert "You let Ben remove" not in ann.text


@pytest.mark.parametrize(("more", "round_", "pot"), [("r1 blue1", 4, 8), ("r1 blue1 w1", 5, 3)])
async def test_draws_owed_after_the_stop_do_not_open_the_next_round(more, round_, pot):
    async with table(rubies=2) as ann:
        await ann.call("report", **CARD, chips="o1 g1 w3 w2 w1 w2", exploded=["Ben"], option="points")
        await ann.call("report", chips=more)
        game = (await ann.client.backend.read(ann.seat))[0].game
        assert (game.round, len(game.players[0].brew.pot)) == (round_, pot)


@pytest.mark.parametrize(
    "told",
    [
        {"option": "yes", "chips": "r1", "offered": "w2"},
        {"option": "hump"},
        {"chips": ["reward", "blue1"], "offered": "w1", "option": "neither"},
    ],
)
async def test_a_patients_question_takes_its_own_answer(told):
    async with table(MIX, "hump", essence=2, rubies=0) as ann:
        await ann.call("report", **CARD, chips="w3 w1 g1")  # the green lies on the 5, a ruby space
        you = (await ann.call("report", **told))["you"]
        assert (you["rubies"], you["essence"]) == (1, 0)


async def test_both_answers_the_choice_twice():
    async with table(patient="wing ears") as ann:
        await ann.call("report", **CARD, chips="w3 g1 g1", then_stop=True, exploded="none", die="none")
        await ann.call("report", option="start with both greens", bought="orange1")
        assert "green1 to start the next pot 2 times" in ann.text
        assert "declined" not in ann.text


@pytest.mark.parametrize(("blacks", "is_reminded"), [({}, False), ({"neighbour_blacks": [1]}, True)])
async def test_nobody_is_told_to_take_what_a_guess_gave(blacks, is_reminded):
    async with table(patient="wing ears") as ann:
        await ann.call("report", **CARD, chips="w3 w2 w2", rival_chips={"Ben": "moth"})
        await ann.call("report", then_stop=True, bought="orange1", **blacks)
        assert "1 ruby (black" in ann.text
        assert ("ruby for black" in ann.text) == is_reminded


async def test_old_gaps_without_bearing_are_left_to_advise():
    async with table(patient="wing ears") as ann:
        await ann.call("report", **CARD, chips="w3 w2 w2", then_stop=True, die="none", bought="orange1")
        assert "black chips" in ann.text
        await ann.call("report", card="Magic Potion", rats=0, chips="w3")
        await ann.call("report", chips="w2")
        assert "black chips" not in ann.text
        await ann.call("advise")
        assert "black chips" in ann.text


@pytest.mark.parametrize("books", [MIX, "red:2"])
@pytest.mark.parametrize(
    "corrections",
    [
        [{"aside": [], "remove": "red1"}],
        [{"remove": "blue1"}, {"aside": "green1"}],
        [{"aside": "green1"}, {"aside": [], "remove": "green1"}],
        [{"aside": "green1", "bag": "w1 w1 w2"}],
        [{"aside": "red1", "pot": "w2 o1", "remove": "blue1"}],
    ],
)
async def test_a_late_fact_leaves_what_was_set_beside_the_pot(books, corrections):
    async with table(books, "wing ears", "red1 red1 blue1") as ann:
        await ann.call("report", rats=0, chips="w3 r1", **({"offered": "w2"} if books == MIX else {}))
        for facts in corrections:
            await ann.call("correct", **facts)
        before = ann.state["you"]
        after = (await ann.call("report", card="Lucky Devil"))["you"]
        assert [after.get(name) for name in ("bag", "pot", "aside")] == [
            before.get(name) for name in ("bag", "pot", "aside")
        ]
