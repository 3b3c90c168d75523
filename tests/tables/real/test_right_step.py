"""Words that could settle more than one step go to the one that was meant. Ben is on Ann's left, Eve on her right."""

from contextlib import asynccontextmanager

import pytest

from player import direct

pytestmark = pytest.mark.anyio

TABLE = {
    "mode": "table",
    "name": "Ann",
    "opponents": ["Ben", "Cara", "Dev", "Eve"],
    "hints": False,
    "books": "6",
    "expansions": ["herb_witches", "alchemists"],
    "witches": ["silver2", "copper3", "gold2"],
}


@asynccontextmanager
async def table(patient="wing_ears", **facts):
    """At the start of round 4, before its card."""
    with direct() as ann:
        await ann.new_game(**TABLE)
        await ann.call("correct", round=4, patient=patient, bought="red1 black1 green1", score=9, **facts)
        yield ann


def said(player):
    return " ".join(player.state.get("events", ()))


@pytest.mark.parametrize(
    ("words", "patient"),
    [
        ("I'll take the nervous one", "nervousness"),
        ("that vampire one", "vampirism"),
        ("the forgetful one", "forgetfulness"),
    ],
)
async def test_a_patient_is_picked_or_corrected_by_a_nickname(words, patient):
    with direct() as ann:
        await ann.new_game(**TABLE, patients=["nervousness", "vampirism", "forgetfulness"])
        assert (await ann.call("report", option=words))["you"]["patient"] == patient
        await ann.call("correct", patient="wing ears")
        nickname = words.removeprefix("I'll take ").replace("that", "the")
        assert (await ann.call("correct", patient=nickname))["you"]["patient"] == patient


async def test_one_is_no_number_where_it_stands_for_a_thing():
    with direct() as ann:
        await ann.new_game(**TABLE, patients=["nervousness", "vampirism", "wing_ears"])
        await ann.raw("choose", option="the funny one")
        assert "patient" not in (await ann.call("get_state"))["you"]


@pytest.mark.parametrize("option", [{}, {"option": "draw aside"}])
async def test_a_chip_shown_by_the_open_choice_is_not_taken_for_one_that_was_skipped(option):
    async with table("nervousness", essence=3) as ann:
        await ann.call("report", card="Lucky Devil", rats=0, chips="w2 r1")
        you = (await ann.call("report", offered="w3", **option))["you"]
        assert you["aside"] == ["white3"]
        you = (await ann.call("report", offered="o1 w1"))["you"]
        assert (you["aside"], you["bag"]["white1"], "orange1" in you["bag"]) == (["white3"], 4, False)
        assert "beside your pot now" in said(ann)


@pytest.mark.parametrize(
    ("words", "in_bag"),
    [("green 1 from the bag", 0), ("green 1 (out of my bag)", 0), ("the green I laid out", 1)],
)
async def test_a_chip_comes_from_where_it_is_said_to(words, in_bag):
    async with table("nervousness", essence=2) as ann:
        you = (await ann.call("report", card="Lucky Devil", rats=0, offered="g1", chips=["w1", words]))["you"]
        assert (you["pot"], you["bag"].get("green1", 0)) == (["white1", "green1"], in_bag)


@pytest.mark.parametrize(
    ("words", "droplet", "rubies"),
    [("1", 1, 1), ("my moth was the furthest", 1, 1), ("second furthest", 0, 2), ("second", 0, 2)],
)
async def test_an_answer_is_not_spent_on_a_question_that_another_fact_settles(words, droplet, rubies):
    async with table() as ann:
        await ann.call("report", card="Lucky Devil", rats=0, chips="black1 w2", then_stop=True)
        await ann.call("report", exploded="none", die="none", answer=words)
        you = ann.state["you"]
        assert (you["essence"], you["droplet"], you["rubies"]) == (1, droplet, rubies)


async def test_an_answer_with_other_words_than_the_questions_is_refused():
    async with table() as ann:
        await ann.call("report", card="Lucky Devil", rats=0, chips="black1 w2", then_stop=True)
        for words in ("Ben's was the furthest", "third furthest"):
            assert "does not answer" in await ann.refusal("report", exploded="none", answer=words)


@pytest.mark.parametrize(
    ("words", "chip", "count"),
    [
        ("Eve lets me take any chip, I took orange 6", "orange6", 1),
        ("she let me remove a white", "white1", 3),
    ],
)
async def test_what_a_neighbour_allows_is_not_the_speakers_own_choice(words, chip, count):
    async with table() as ann:
        await ann.call("report", card="Neighbor in Need")
        state = await ann.call("report", option=words)
        assert state["you"]["bag"][chip] == count
        assert "let_take_a_chip" in state["decision"]["options"]


@pytest.mark.parametrize("more", [{}, {"bought": "orange1"}])
async def test_a_chip_for_a_finished_pot_is_refused_and_never_opens_the_next_round(more):
    async with table() as ann:
        await ann.call("report", card="Lucky Devil", rats=0, chips="w3 w2", then_stop=True)
        assert "round 4 is finished" in await ann.refusal("report", round=4, chips="w1", **more)


async def test_after_a_round_that_went_unreported_the_score_track_gives_the_rats():
    async with table() as ann:
        await ann.call("report", card="Lucky Devil", rats=2, chips="w3 w2", then_stop=True)
        scores = {"me": 15, "Ben": 24, "Cara": 3, "Dev": 3, "Eve": 3}
        you = (await ann.call("report", round=6, card="Well Stirred", scores=scores))["you"]
        assert (you["score"], you["rats"]) == (15, 4)  # tails follow 16, 18, 20 and 22
        assert "put your rat stone 4 spaces" in said(ann)
        you = (await ann.call("report", round=5, chips="w3 w2 w2 o1 g1", then_stop=True))["you"]
        assert (you["score"], you["rats"]) == (15, 4)
        await ann.call("correct", score=20)
        assert "rats stay at 4" in said(ann)


async def test_a_score_that_was_counted_in_full_is_not_overruled():
    with direct() as ann:
        await ann.new_game(mode="table", name="Ann", opponents=["Ben"], hints=False)
        await ann.call("report", card="Lucky Devil", chips="w3 w2", then_stop=True, die="none", bought="o1")
        state = await ann.call("report", card="Well Stirred", scores={"me": 4, "Ben": 2})
        assert state["you"]["score"] == 1
        assert "by my count" in said(ann)


@pytest.mark.parametrize("leader", [10, 13, 14])
async def test_the_leaders_score_is_kept_as_told(leader):
    async with table(scores={"Ben": 5}) as ann:
        state = await ann.call("report", card="Lucky Devil", scores={"leader": leader})
        assert max([each.get("estimated_score", each["score"]) for each in state["rivals"]]) == leader
