"""What results say of a choice or a pot, and several answers in one call. A real table sets the scene."""

import pytest

from player import direct
from quacks_engine import Dealer, Options, Position, SeatFacts
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.orders import percent, shown_risk
from quacks_mcp.tables.seats import PERSON, Seat
from quacks_mcp.tables.table import Settings, Table

pytestmark = pytest.mark.anyio


@pytest.fixture
async def ann():
    with direct() as player:
        await player.new_game(mode="table", opponents=["Ben"], hints=False, books="2", fortune_cards=False)
        yield player


async def brewing(player, **facts):
    await player.call("correct", round=4, **facts)
    await player.call("report", rats=0)


async def three_reds(player, **more):
    await brewing(player, bought="red1 red2 red4")
    return await player.call("report", chips="white3 red1 red4 red2", then_stop=True, **more)


@pytest.mark.parametrize(
    ("option", "placed", "aside"),
    [
        ("place all", "red4 red2 red1", ""),
        ("Keep them all", "", "red1 red2 red4"),
        ("place, keep, return", "red4", "red2"),
        ("keep red1, place red2 and red4", "red4 red2", "red1"),
        ("keep red 2; place the rest", "red4 red1", "red2"),
        ("return red1 and place the others", "red4 red2", ""),
        ("place red4", "red4", "red1 red2"),
    ],
)
@pytest.mark.parametrize("tool", ["choose", "report"])
async def test_one_call_settles_several_reds(ann, tool, option, placed, aside):
    if tool == "choose":
        await three_reds(ann)
    you = (await (ann.call(tool, option=option) if tool == "choose" else three_reds(ann, option=option)))[
        "you"
    ]
    assert (you["pot"], you.get("aside", [])) == (["white3", *placed.split()], aside.split())


@pytest.mark.parametrize(
    ("option", "why"),
    [
        ("place, place, place, place", "only 3 answers"),
        ("place, eat", "'eat'"),
        ("place red1", "red4 is asked about first"),
        ("place 2x red4", "red4, red2, red1"),
        ("all", "'all'"),
        (",", "','"),
    ],
)
async def test_answers_that_do_not_fit_are_refused_whole(ann, option, why):
    before = await three_reds(ann)
    assert why in await ann.refusal("choose", option=option)
    assert (await ann.call("get_state"))["you"] == before["you"]


def test_on_screen_no_answer_is_played_until_all_are_known_to_fit():
    seats = [SeatFacts(pot="white3", kept="red1 red2"), SeatFacts(pot="white1")]
    game = Position(seats, 4, "after_brewing", Options(2)).build()
    table = Table("test", game, Dealer(1), [Seat(PERSON), Seat("steady")], Settings())
    with pytest.raises(Refused):
        table.choose(0, "place, place, place")
    assert table.view(0).spaces == (3,)
    table.choose(0, "place both")
    assert table.view(0).spaces == (3, 5, 6)


async def test_the_question_lists_the_other_reds_and_where_this_one_lands(ann):
    decision = (await three_reds(ann))["decision"]
    assert "After it: red2, red1" in decision["question"]
    assert (
        "With all placed, you score 11 coins, 2 points." in decision["question"]
    )  # 3 + 4 + 2 + 1, and one on
    assert decision["options"]["place"] == "red4 lands on 7 coins, to score 8 coins, 1 point"


async def test_a_bought_tube_is_told_with_its_reward_and_its_whole_price(ann):
    await brewing(ann, test_tubes=True, rubies=4)
    await ann.call("report", chips="white3", then_stop=True, die="none")
    await ann.call("buy", chips=[])
    told = " ".join((await ann.call("spend_rubies", tubes=2))["events"])
    assert "filled a test tube (1 ruby) for 2 rubies, a test tube (1 point) for 2 rubies" in told


def test_a_risk_reads_the_same_from_the_exact_chance_and_from_the_shown_one():
    chances = [dangers / size for size in range(1, 40) for dangers in range(size + 1)]
    assert [percent(chance) for chance in chances] == [percent(shown_risk(chance)) for chance in chances]
    assert percent(1 / 3) == "33.3%"


async def test_two_droplet_steps_are_placed_in_one_call(ann):
    await ann.call("correct", test_tubes=True, fortune_cards=True, round=2)
    assert "'pot all'" in (await ann.call("report", card="Choose Wisely"))["decision"]["question"]
    you = (await ann.call("choose", option="tubes, pot"))["you"]
    assert (you["tubes"], you["droplet"]) == (1, 1)


async def test_an_offers_options_say_what_each_chip_would_do(ann):
    await brewing(ann, books="1", bought="blue2", droplet=7)
    state = await ann.call("report", chips="w3 w2 w1 blue2", offered="white2, orange1")
    assert state["decision"]["options"] == {
        "white2": "explodes the pot and lands on 16 coins, to score 16 coins, 4 points",
        "orange1": "lands on 15 coins, to score 16 coins, 3 points",
        "none": "put them all back",
    }


async def test_a_buyer_sees_every_chip_in_the_bag_in_the_pot_and_beside_it(ann):
    await brewing(ann, bought="red1", rubies=2)
    assert "owned" not in (await ann.call("draw_chip", chips="w3 red1 orange"))["you"]
    state = await ann.call("report", then_stop=True, option="keep", die="none")
    owned = {"white1": 4, "white2": 2, "white3": 1, "orange1": 1, "green1": 1, "red1": 1}
    assert (state["decision"]["kind"], state["you"]["owned"]) == ("buy", owned)
    assert "All 10 of your chips: 4x white1, 2x white2, white3, orange1, green1, red1." in ann.text
    state = await ann.call("buy", chips="orange1")
    assert (state["decision"]["kind"], state["you"]["owned"]) == ("rubies", owned | {"orange1": 2})


async def test_a_cover_is_told_before_and_after_the_explosion(ann):
    await brewing(ann, bought="blue1")
    you = (await ann.call("draw_chip", chips="w3 w2 w2 blue1"))["you"]
    assert (you["covered"], you["explode_chance"]) == (True, round(4 / 6, 4))
    assert "If it does, blue covers it" in ann.text
    assert "covered" not in (await ann.call("draw_chip", chips="orange"))["you"]
    await ann.call("correct", undo=1)
    you = (await ann.call("draw_chip", chips="w1"))["you"]
    assert (you["exploded"], you["covered"], you["explode_chance"]) == (True, True, 0)
    assert "EXPLODED, but blue covers it: both points and coins are kept" in ann.text
    assert "both points and coins" in ann.state["events"][0]


@pytest.mark.parametrize("chips", ["w3 w2 w2", "w3 w2 w2 w1"])
async def test_a_finished_pot_runs_no_risk(ann, chips):
    await brewing(ann)
    you = (await ann.call("draw_chip", chips=chips, then_stop=True))["you"]
    assert (you["white"] >= 7, you["explode_chance"], "covered" in you) == (True, 0, False)
