"""What the coach does when facts are skipped, late, stale or nearly right."""

import random

import pytest

from loose_relay import LooseRelay
from player import Player, direct
from relay import watch
from relayed_games import mixed_setting, setting

pytestmark = pytest.mark.anyio


@pytest.fixture
async def ann():
    with direct() as player:
        await player.new_game(mode="table", name="Ann", opponents=["Benjamin", "Cara"], hints=False)
        yield player


def said(player, part="events"):
    return " ".join(player.state.get(part, ()))


async def in_the_shop(ann):
    """With 9 coins and no ruby to spend."""
    await ann.call("correct", rubies=0)
    return await ann.call("report", card="Lucky Devil", chips="g1 w3 w2 o1 w1", then_stop=True, die="none")


@pytest.mark.parametrize(("kind", "number"), [(setting, 4), (mixed_setting, 4)])
async def test_a_game_told_with_facts_dropped_and_reordered_ends_on_the_true_scores(kind, number):
    game, rounds = watch(*kind(number))
    with direct() as player:
        relay = LooseRelay(player, game, rounds, random.Random(number), share=0.2)
        state = await relay.tell_game()
    assert state["result"]["scores"] == {seat.name: seat.score for seat in game.players}
    assert relay.counts["withheld"] > 5
    assert min(relay.counts["exact"], relay.counts["marked"]) > 0


async def test_old_scores_give_way_to_the_rats_that_contradict_them(ann):
    await ann.call("report", scores={"Benjamin": 1, "Cara": 2})
    await ann.call("correct", round=9, score=30)
    state = await ann.call("report", card="Magic Potion", rats=10, chips="w3 w2")
    # Tails follow 30, 32 ... 48, so ten of them put the leader on 49 or more.
    assert max([rival["estimated_score"] for rival in state["rivals"]]) >= 49
    assert "win chances are rough" in said(ann, "assumed")
    advice = await ann.call("advise")
    assert max([option["win_chance"] for option in advice["advice"]]) < 0.1


@pytest.mark.parametrize(
    ("facts", "why"),
    [
        ({"card": "A small donation"}, "alchemist"),
        ({"chips": "locoweed"}, "expansion"),
        ({"scores": {"Mara": 3}}, "Say one of: Ann, Benjamin, Cara"),
        ({"witches": "gold2"}, "herb_witches"),
        ({"patients": "ear worm"}, "alchemists"),
    ],
)
async def test_no_name_is_taken_for_another(ann, facts, why):
    assert why in await ann.refusal("report", **facts)


async def test_a_near_miss_is_taken_and_said(ann):
    await ann.call("report", card="Lucky Devill", scores={"Ben": 0}, chips="pumkin")
    for reading in ("as Lucky Devil", "as Benjamin", "'pumkin' read as"):
        assert reading in said(ann, "assumed")


async def test_a_corrected_card_gives_what_it_gives_at_once_and_takes_back_the_others(ann):
    await ann.call("report", card="Charity", lowest=True, chips="w3")
    assert ann.state["you"]["rubies"] == 2
    you = (await ann.call("correct", card="The Pot Is Filling Up"))["you"]
    assert (you["rubies"], you["droplet"], you["space"]["index"]) == (1, 1, 1 + 3 + 1)


async def test_nobody_wins_before_the_final_scores_are_in(ann):
    await ann.call("correct", round=9, score=50, rubies=0)
    state = await ann.call("report", rats=0, chips="w3", then_stop=True, die="none")
    assert "result" not in state
    assert (await ann.call("report", scores={"Benjamin": 60, "Cara": 1}))["result"]["winners"] == ["Benjamin"]


async def test_a_guest_is_told_when_an_undo_takes_back_their_chip():
    with direct() as ann:
        state = await ann.new_game(mode="table", name="Ann", opponents=["guest:Ben"], hints=False)
        ben = Player(ann.client, state["guest_seats"]["Ben"])
        await ben.call("report", card="Lucky Devil", chips="white3")
        await ann.call("correct", undo=1)
        await ben.call("get_state")
    assert "what Ben had entered" in said(ann)
    assert "Ann undid" in said(ben)
    assert "white3" in said(ben)


async def test_a_stray_no_does_not_stop_the_pot(ann):
    await ann.call("report", card="Lucky Devil", chips="w3 w2")
    await ann.call("correct", add="purple1", books="purple:2")
    assert (await ann.call("report", chips="purple1", option="decline"))["decision"]["kind"] == "brew"


async def test_odds_come_without_a_card(ann):
    state = await ann.call("draw_chip", chips="w3 w2 w1")
    assert state["you"]["explode_chance"] == pytest.approx(1 / 6, abs=0.001)
    assert "card" in said(ann, "assumed")


async def test_a_chip_that_turns_up_is_taken_as_the_skipped_purchase(ann):
    await in_the_shop(ann)
    assert "purchase" in (await ann.call("report", card="Magic Potion", rats=0, chips="w1"))["you"]["doubt"]
    assert "no blue4 left" in await ann.refusal("draw_chip", chips="blue4")  # it costs 19
    await ann.call("draw_chip", chips="red1")
    assert "red1 to come from round 1's purchase" in said(ann)
    assert "doubt" in ann.state["you"]  # 3 coins are left, for a pumpkin
    assert "doubt" not in (await ann.call("report", bought="red1"))["you"]


async def test_a_late_start_in_the_last_round_still_doubts_the_bag(ann):
    assert "doubt" in (await ann.call("correct", round=9, pot="white3"))["you"]


async def test_a_roll_told_before_its_card_counts_once_the_card_is_named(ann):
    await in_the_shop(ann)
    await ann.call("report", bought="none", spent="none")
    before = (await ann.call("report", die="droplet"))["you"]["droplet"]
    assert (await ann.call("report", card="Roll the Die", rats=0))["you"]["droplet"] == before + 1


async def test_friends_chips_leave_the_supply_and_enter_advice(ann):
    await in_the_shop(ann)
    await ann.call("report", rival_bought={"Cara": "blue1"})
    assert (await ann.call("get_state", include=["rivals"]))["supply"]["blue1"] == 14 - 1
    assert "chips reported for Cara" in str(await ann.call("advise"))
