"""What was left out is named once, and does not change the meaning of what is told later."""

from contextlib import asynccontextmanager

import pytest

from player import direct
from quacks_engine import DRAW, TABLE, Game, Options, Record, amend, chip_named, save

pytestmark = pytest.mark.anyio

BOXES = {"expansions": ["herb_witches", "alchemists"], "witches": ["silver3", "copper2", "gold1"]}


@asynccontextmanager
async def table(rules, **facts):
    with direct() as ann:
        await ann.new_game(mode="table", name="Ann", opponents=["Ben", "Cara"], hints=False, **rules)
        if facts:
            await ann.call("correct", **facts)
        yield ann


def said(player):
    return " ".join(player.state.get("events", ()))


@pytest.mark.parametrize(("chips", "is_late"), [("black1, white2", False), ("orange1, white2", True)])
async def test_an_answer_is_for_an_earlier_round_only_if_this_one_will_not_ask(chips, is_late):
    async with table(BOXES | {"books": "6"}, round=4, patient="wing_ears", bought="black1", rubies=0) as ann:
        await ann.call("report", card="Magic Potion", rats=0, chips="black1, white3", then_stop=True)
        await ann.call("report", card="Pumpkin Patch Party", rats=0, chips=chips, then_stop=True)
        await ann.call("report", exploded="none", die="none", answer="second", bought="nothing")
        assert ("Entered for round 4" in said(ann)) == is_late
        assert ("1 ruby (black hawkmoth)" in said(ann)) != is_late
        assert not any("round 5: the answer" in line for line in ann.state["assumed"])


async def test_a_patient_who_was_not_mentioned_is_listed_once_a_round():
    async with table(BOXES | {"books": "6"}, round=4, patient="wing_ears", essence=5, bought="red1") as ann:
        await ann.call("report", card="Magic Potion", rats=0, chips="white1, white2, white3, orange1")
        assert [line for line in ann.state["assumed"] if "Wing Ears" in line] == [
            "round 4: you used Wing Ears only where you said so"
        ]
        assert "(round 4's Wing Ears not reported)" in ann.state["you"]["doubt"]


async def test_round_sixs_white_is_not_put_down_to_a_late_fact():
    async with table({"books": 1}, round=5, bought="black1", rubies=1) as ann:
        await ann.call("report", card="Magic Potion", rats=0, chips="black1, white1", then_stop=True)
        await ann.call("report", die="none", bought="nothing")
        assert ann.state["decision"]["kind"] == "rubies"
        await ann.call("report", neighbour_blacks=[2, 2])
        assert ann.state["round"] == 6
        assert "+white1" not in said(ann)
        assert "everyone adds a white1" in said(ann)


async def test_points_that_follow_a_skipped_step_are_not_called_a_correction():
    async with table(BOXES | {"books": "6", "expansions": ["herb_witches"]}) as ann:
        chips = "white3, white2, orange1, white1, green1"  # green 6 gives a roll, which is never told
        await ann.call("report", card="Magic Potion", chips=chips, then_stop=True, die="none")
        result = await ann.raw("report", bought="orange1", spent="none")
        assert "points +1 (scoring space)" in result.content[0].text  # space 9


@pytest.mark.parametrize("scores", [{}, {"scores": {"Ben": 3, "Cara": 2}}])
async def test_a_review_names_the_rounds_whose_scores_were_old(scores):
    async with table({"books": 1}) as ann:
        await ann.call("report", card="Magic Potion", chips="white3", then_stop=True)
        await ann.call("report", card="Pumpkin Patch Party", chips="white3", then_stop=True, **scores)
        notes = " ".join((await ann.call("review_game"))["notes"])
        assert ("old in round 2," in notes) == (not scores)


def test_a_stir_that_a_correction_reveals_is_replayed():
    game = Game(["Ann", "Ben"], Options(always_stir=True, fortune_cards=False))
    game.deal(TABLE, "0")
    for seat in (0, 1):
        game.play(seat, DRAW)
    for seat in (0, 1):
        game.deal(seat, chip_named("white1"))
    game.play(0, DRAW)
    amend.pass_over(game, 1)
    amend.carry_on(game)
    game.deal(0, chip_named("white2"))
    assert save(Record.of(game).replay()) == save(game)


async def test_a_reminder_that_is_due_twice_says_so():
    with direct() as ann:
        await ann.new_game(
            mode="table", name="Ann", opponents=["Ben"], hints=False, books=3, fortune_cards=False
        )
        await ann.call("correct", add=["blue4", "blue4"])
        await ann.call("draw_chip", chips=["white1", "blue4", "blue4"])  # spaces 5 and 9 show a ruby
    assert "Remember: take 1 ruby for blue, 2 times." in ann.text
