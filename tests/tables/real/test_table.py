import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from player import Player, direct
from quacks_engine import Record, save

pytestmark = pytest.mark.anyio


@pytest.fixture
async def ann():
    with direct() as player:
        await player.new_game(mode="table", name="Ann", opponents=["friend:Ben", "Cara"], hints=False)
        yield player


def news(player):
    return " ".join(player.state["events"])


async def brewing(player, round_=1, **facts):
    await player.call("correct", round=round_, **facts)
    return await player.call("report", card="Magic Potion", rats=0)


async def test_one_call_takes_the_card_the_scores_and_the_first_chips(ann):
    await ann.call("correct", round=4, score=3)
    state = await ann.call(
        "report", card="portentous potabels", scores={"ben": 12, "Cara": 5}, chips="W3, pumpkin"
    )
    you = state["you"]
    assert (you["rats"], you["limit"], you["space"]["index"]) == (3, 9, 3 + 3 + 1 + 1)
    assert "rat stone 3 spaces" in news(ann)


async def test_only_the_missing_score_is_asked_for(ann):
    await ann.call("correct", round=2)
    state = await ann.call("report", card="Lucky Devil", scores={"Ben": 2})
    assert "Cara" in state["decision"]["question"]
    assert "Ben" not in state["decision"]["question"]


async def test_scores_from_before_a_card_that_gives_points_are_asked_again(ann):
    await ann.call("correct", round=2, scores={"Ben": 1, "Cara": 1})
    await ann.call("report", card="Just in Time")
    assert (await ann.call("choose", option="remove white1"))["decision"]["needs"] == ["scores"]


async def test_a_different_count_of_ones_own_score_is_pointed_out_and_not_taken(ann):
    state = await ann.call("report", scores={"me": 4})
    assert state["you"]["score"] == 0
    assert "0 points by my count, not 4" in news(ann)


async def test_a_third_white_two_is_refused_whole_with_the_bag_and_the_way_out(ann):
    before = await brewing(ann)
    refusal = await ann.refusal("draw_chip", chips=["white2", "orange", "white2", "white2"])
    assert "4x white1, 2x white2, 1x white3, 1x orange1, 1x green1" in refusal
    assert "correct" in refusal
    assert (await ann.call("get_state"))["you"] == before["you"]
    await ann.call("correct", add=["white2"], remove="green1")
    assert "Added: white2. Removed: green1." in news(ann)
    assert (await ann.call("draw_chip", chips="3x white2"))["you"]["white"] == 6


async def test_no_chip_can_follow_an_explosion(ann):
    await brewing(ann)
    assert "explodes the pot at 8" in await ann.refusal("draw_chip", chips="w3 w2 w2 w1 orange")


async def test_chips_pause_at_an_offer_and_the_rest_are_named(ann):
    await brewing(ann, bought="blue2, red1")
    state = await ann.call("draw_chip", chips="orange blue white1 green")
    assert "white1, green1" in news(ann)
    assert state["decision"]["tools"] == ["report", "choose"]
    state = await ann.call("report", offered="white3, red1")
    assert list(state["decision"]["options"]) == ["white3", "red1", "none"]
    assert (await ann.call("choose", option="toadstool"))["you"]["space"]["index"] == 1 + 2 + 2 + 1


@pytest.mark.parametrize(("option", "pot"), [("red", ["blue2", "red1"]), ("neither", ["blue2"])])
async def test_an_offer_can_be_settled_without_listing_it(ann, option, pot):
    await brewing(ann, bought="blue2, red1")
    await ann.call("draw_chip", chips="blue2")
    assert "not in the bag" in await ann.refusal("choose", option="yellow4")
    state = await ann.call("choose", option=option)
    assert (state["you"]["pot"], state["decision"]["kind"]) == (pot, "brew")


@pytest.mark.parametrize(("chips", "needs"), [("orange", ["die"]), ("black1", ["die", "neighbour_blacks"])])
async def test_neighbours_black_chips_are_asked_only_of_someone_who_has_one(ann, chips, needs):
    await brewing(ann, bought="black1")
    assert (await ann.call("draw_chip", chips=chips, then_stop=True))["decision"]["needs"] == needs


async def test_step_b_and_the_ruby_after_an_explosion_are_remembered(ann):
    await brewing(ann, bought="black1", rubies=0)
    state = await ann.call("report", chips="w3 w2 w2 moth w1", neighbour_blacks=[0, 1], die="none")
    assert state["you"]["space"] == {"index": 10, "coins": 10, "points": 2, "ruby": False}
    assert "take 1 droplet step for black" in news(ann)
    await ann.call("correct", undo=1)
    state = await ann.call("draw_chip", chips="w3 w2 w2 w1")
    assert state["you"]["rubies"] == 1
    assert "even though you exploded" in news(ann)


@pytest.mark.parametrize(("round_", "says"), [(1, "yellow book"), (2, "purple book"), (5, "adds a white1")])
async def test_a_new_rounds_event_is_remembered(ann, round_, says):
    await brewing(ann, round_, rubies=0)
    await ann.call("report", chips="white1", then_stop=True, die="none")
    assert says in news(ann)


async def test_a_late_die_is_not_saved_up_for_the_next_round(ann):
    await brewing(ann, rubies=0)
    await ann.call("report", chips="white1", then_stop=True, die="none")
    await ann.call("report", die="ruby")
    assert "not counted" in news(ann)
    state = await ann.call("report", card="Lucky Devil", rats=0, chips="white1", then_stop=True)
    assert state["decision"]["needs"] == ["die"]


async def test_a_sold_out_chip_leaves_the_shop_and_a_rivals_space_is_shown(ann):
    await brewing(ann)
    state = await ann.call("report", sold_out="pumpkin", rival_spaces={"Ben": "second 17"})
    assert state["rivals"][0]["space"] == {"index": 20, "coins": 17}
    await ann.call("correct", rubies=0)
    state = await ann.call("report", chips="w3 w2", then_stop=True, die="none")
    assert set(state["decision"]["prices"]) == {"green1", "blue1", "red1"}
    assert "orange1" in (await ann.call("correct", sold_out=[]))["decision"]["prices"]


async def test_someone_joins_in_the_middle_of_round_seven(ann):
    state = await ann.call(
        "correct", round=7, bought="red2, 2 pumpkins", pot="orange, red2, white3", droplet=4, rats=2, rubies=3,
        flask=False, scores={"Ann": 20, "Ben": 25}, card="Pumpkin Party", books="red:1 blue:3",
    )  # fmt: skip
    you = state["you"]
    assert you["bag"] == {"white1": 5, "white2": 2, "orange1": 2, "green1": 1}
    assert you["space"]["index"] == 6 + 2 + 3 + 3 + 1
    assert (you["score"], you["rubies"], state["rivals"][0]["score"]) == (20, 3, 25)
    assert state["decision"]["tools"] == ["draw_chip", "stop"]


async def test_facts_set_while_brewing_move_the_pot(ann):
    await brewing(ann)
    await ann.call("draw_chip", chips="orange w3")
    assert (await ann.call("correct", droplet=2))["you"]["space"]["index"] == 7
    assert (await ann.call("correct", card="Pumpkin Party"))["you"]["space"]["index"] == 8
    assert (await ann.call("correct", scoring_space="12"))["you"]["space"]["index"] == 12
    assert (await ann.call("correct", bag="white3, white1"))["you"]["pot"] == ["orange1", "white3"]
    assert (await ann.call("correct", pot="white3 white3"))["you"]["bag"] == {"white1": 1, "orange1": 1}


async def test_a_house_rule_can_be_added_when_the_flask_is_refused(ann):
    await brewing(ann)
    await ann.call("draw_chip", chips="w3 w2 w2 w1")
    await ann.call("correct", undo=1, house_rules=["flask_after_explosion"])
    await ann.call("draw_chip", chips="w3 w2 w2 w1")
    assert (await ann.call("use_flask"))["you"]["white"] == 7


async def test_undo_says_what_it_took_back_and_how_far_it_can_go(ann):
    await brewing(ann)
    await ann.call("draw_chip", chips="w3")
    assert "3" in await ann.refusal("correct", undo=4)
    state = await ann.call("correct", undo=1)
    assert (state["you"]["pot"], state["step"]) == ([], 4)
    assert "Undone: draw_chip chips=[w3]" in news(ann)


async def test_the_end_asks_for_friends_scores_and_a_tie_for_their_space(ann):
    await brewing(ann, 9, score=50, rubies=0)
    state = await ann.call("report", chips="w3 w2", then_stop=True, die="none")
    assert (state["status"], state["you"]["score"]) == ("your_move", 50 + 1 + 6 // 5)
    assert (await ann.call("report", scores={"Ben": 52, "Cara": 9}))["decision"]["needs"] == ["rival_spaces"]
    assert (await ann.call("report", rival_spaces={"Ben": "7"}))["result"]["winners"] == ["Ben"]


async def test_two_guests_are_followed_and_their_stirs_interleave():
    with direct() as ann:
        state = await ann.new_game(
            mode="table", name="Ann", opponents=["guest:Ben"], always_stir=True, hints=False
        )
        ben = Player(ann.client, state["guest_seats"]["Ben"])
        assert (await ann.call("report", card="Lucky Devil", chips="w1 w2 green", then_stop=True))[
            "status"
        ] == "waiting"
        assert "no white3 left" in await ben.refusal("draw_chip", chips="w3 w3")
        await ben.call("draw_chip", chips="w3 w2", then_stop=True)
        assert (await ann.call("get_state"))["you"]["pot"] == ["white1", "white2", "green1"]
        # Both are followed, so nobody is asked who rolls: Ben is further.
        assert (await ben.call("get_state"))["decision"]["question"].startswith("Roll")


@pytest.mark.parametrize("for_the_card", ["", "4x white1, white3,"])
async def test_less_is_more_leaves_a_crow_skulls_offer_alone(ann, for_the_card):
    await ann.call("correct", add="blue1")
    state = await ann.call(
        "report", card="Less Is More", lowest=False, chips="blue1", offered=f"{for_the_card} g1"
    )
    assert list(state["decision"]["options"]) == ["green1", "none"]


async def test_a_late_start_takes_the_rats_from_the_scores(ann):
    state = await ann.call("correct", round=5, pot="white2", scores={"Ann": 10, "Ben": 15}, droplet=2)
    assert (state["you"]["rats"], state["you"]["space"]["index"]) == (3, 2 + 3 + 2 + 1)


async def test_a_late_start_doubles_the_rats_under_rat_infestation(ann):
    state = await ann.call(
        "correct", round=5, pot="white2", scores={"Ann": 10, "Ben": 15}, card="Infestation"
    )
    assert state["you"]["rats"] == 2 * 3


@pytest.mark.parametrize(
    ("said", "title"),
    [
        ("the pumpkin festival one", "Pumpkin Patch Party"),
        ("it's the lucky devil card again", "Lucky Devil"),
        ("the one where the limit is 9", "Living in Luxury"),
        ("the one with the flask", "Magic Potion"),
    ],
)
async def test_a_card_may_be_described_and_the_result_names_it(ann, said, title):
    assert (await ann.call("report", card=said))["fortune"].startswith(title)


async def test_a_description_that_fits_several_cards_or_none_is_not_guessed(ann):
    assert "Rat Infestation or Rats Are Your Friends" in await ann.refusal("report", card="the rat one")
    for said in ("the dragon one", "The Witch Returns"):
        assert "not a fortune card" in await ann.refusal("report", card=said)


async def test_a_card_reported_early_is_acknowledged_and_a_rival_may_have_exploded(ann):
    await brewing(ann)
    state = await ann.call(
        "report", chips="w3 w2", then_stop=True, die="none", rival_spaces={"Ben": "exploded"}
    )
    assert state["rivals"][0]["status"] == "exploded"
    await ann.call("report", card="Charity")
    assert "Charity is noted" in news(ann)


@pytest.mark.parametrize(
    ("card", "chips", "option", "pot"),
    [
        ("Well Stirred", "w3", "yes", []),
        ("Well Stirred", "w3", "No", ["white3"]),
        ("Second Chances", "w1 w1 w1 w1 w2", "start over", []),
    ],
)
async def test_a_choice_is_answered_in_plain_words(ann, card, chips, option, pot):
    assert (await ann.call("report", card=card, chips=chips, option=option))["you"]["pot"] == pot


async def test_what_a_guest_says_before_their_turn_waits_and_their_slip_refuses_nobody_else():
    with direct() as ann:
        state = await ann.new_game(mode="table", name="Ann", opponents=["guest:Ben"], hints=False)
        ben = Player(ann.client, state["guest_seats"]["Ben"])
        assert (await ben.call("report", card="Just in Time", option="points", chips="w3 w3"))[
            "status"
        ] == "waiting"
        await ann.call("choose", option="points")
        you = (await ben.call("get_state"))["you"]
        assert (you["score"], you["pot"]) == (4, ["white3"])
        assert "no white3 left" in news(ben)


CHIPS = st.lists(
    st.sampled_from(["w1", "w2", "w3", "o1", "g1", "blue2", "red1", "yellow1", "k1", "p1"]), max_size=6
)
CARD = st.sampled_from(
    ["Second Chances", "Well Stirred", "Flea Market", "Safety Procedure", "Less Is More", "none"]
)
FACTS = {
    "round": st.integers(1, 9), "bag": CHIPS, "bought": CHIPS, "pot": CHIPS, "aside": st.sampled_from([[], ["red1"]]),
    "droplet": st.sampled_from([0, 51]), "rubies": st.integers(0, 5), "flask": st.booleans(), "card": CARD,
    "books": st.sampled_from("1234"), "test_tubes": st.booleans(), "fortune_cards": st.booleans(),
    "scoring_space": st.sampled_from(["3", "spoon"]), "start_player": st.just("Ben"), "undo": st.integers(1, 3),
}  # fmt: skip
CORRECTIONS = st.lists(st.sampled_from(sorted(FACTS)), min_size=1, max_size=3, unique=True).flatmap(
    lambda names: st.fixed_dictionaries({name: FACTS[name] for name in names})
)


def anything_asked(state, dice):
    """Some call that the result says will work."""
    decision, bag = state["decision"], list(state["you"]["bag"])
    if decision["kind"] == "report":
        told = {
            "card": dice.choice(["none", "Second Chances", "Flea Market", "Safety Procedure"]),
            "scores": {"Ben": 30}, "lowest": True, "neighbour_exploded": True, "die": ["droplet"],
            "neighbour_blacks": [0], "rival_spaces": {"Ben": "5"}, "offered": [dice.choice(bag or ["w1"])],
        }  # fmt: skip
        return "report", {need: told[need] for need in decision["needs"]}
    if decision["kind"] == "choice":
        return "choose", {"option": dice.choice(list(decision["options"]))}
    tool = decision["tools"][0] if dice.random() < 0.8 else decision["tools"][-1]
    return tool, {"chips": [dice.choice(bag)]} if tool == "draw_chip" else {}


@settings(max_examples=20, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(CORRECTIONS, st.integers(0, 8)), max_size=6), st.randoms(use_true_random=True))
async def test_no_correction_traps_the_game_or_spoils_its_record(script, dice):
    with direct() as ann:
        await ann.new_game(mode="table", name="Ann", opponents=["Ben"], hints=False, ask_every_action=True)
        await ann.call("correct", bought="blue2 blue2 red1 red1 yellow1 black1 purple1")
        for facts, moves in script:
            assert "Internal error" not in (await ann.raw("correct", **facts)).content[0].text
            for _ in range(moves):
                if (await ann.call("get_state"))["status"] == "over":
                    break
                for _ in range(50):  # a card may have been seen, or a chip shown, already
                    tool, arguments = anything_asked(ann.state, dice)
                    result = await ann.raw(tool, **arguments)
                    if not any(why in result.content[0].text for why in ("earlier round", "left in the bag")):
                        break
                assert not result.is_error, result.content[0].text
        record = Record.from_data((await ann.call("get_state", include=["record"]))["record"])
        assert save(record.replay()) == save((await ann.client.backend.read(ann.seat))[0].game)
