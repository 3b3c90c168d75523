"""The expansions in virtual games, as a client meets them."""

import json
import random
import re

import pytest

from player import direct
from quacks_engine import STOP, Dealer, Options, Position, SeatFacts
from quacks_mcp.server.results.state import build_state
from quacks_mcp.server.results.text import write_state
from quacks_mcp.tables.seats import PERSON, Seat
from quacks_mcp.tables.table import Settings, Table

pytestmark = pytest.mark.anyio
BOTH = ["herb_witches", "alchemists"]
WITCHES = ["silver2", "copper2", "gold1"]


def call_from_text(text, dice):
    """A legal call from the words of a result, which often takes an optional action."""
    line = next(line for line in text.splitlines() if line.startswith("Your move"))
    line, _, optional = line.partition(" Optional first, with choose")
    if "Options:" in line or (optional and dice.random() < 0.3):
        listed = line.partition("Options")[2] or optional
        return "choose", {"option": dice.choice(re.findall(r"(?:^:|\);) (\w+) \(", listed))}
    if "Prices:" in line:
        return "buy", {"chips": [dice.choice(re.findall(r"[:,] (\w+) \d+", line.partition("Prices")[2]))]}
    if "spend_rubies" in line:
        return "spend_rubies", {}
    return (
        ("draw_chip", {"max_risk": 0.4, "then_stop": True})
        if "draw_chip" in line and "use_flask" not in line
        else ("stop", {})
    )


@pytest.mark.parametrize(
    ("books", "patient"), [("5", "ear_worm"), ("6", "nervousness"), ("random", "vampirism")]
)
async def test_the_text_alone_finishes_a_five_player_game_with_no_refusal(books, patient):
    dice, points = random.Random(books), 0
    with direct() as player:
        await player.new_game(
            expansions=BOTH, books=books, patients=patient, opponents=["random"] * 4, seed=books
        )
        assert all(line in player.text for line in player.state["in_play"].values())
        await player.call("choose", option=patient)
        while "Game over" not in player.text:
            tool, arguments = call_from_text(player.text, dice)
            state = await player.call(tool, **arguments)
            assert "in_play" not in state
            assert not re.search(r"[{}]|[a-z]_[a-z]|[a-z]:\d", " ".join(state["events"]))
            points += sum(state.get("last_round", {}).get("Player", {}).get("points", {}).values())
            decision = state.get("decision", {})
            assert ("choose" in decision.get("tools", ())) == (
                "optional" in decision or "options" in decision
            )
    assert points == state["you"]["score"]
    assert {"pennies", "bowl", "patient", "essence"} <= set(state["you"])
    assert [{"pennies", "patient", "essence"} <= set(rival) for rival in state["rivals"]] == [True] * 4


async def test_a_base_games_results_have_nothing_of_the_expansions():
    keys = set()
    with direct() as player:
        await player.new_game(seed="base", books="random")
        while player.state["status"] != "over":
            keys |= set(re.findall(r'"(\w+)":', json.dumps(player.state)))
            await player.move()
    assert "last_round" in keys
    assert not keys & {"pennies", "bowl", "patient", "essence", "held", "optional", "in_play", "expansions"}
    assert not keys & {"called", "extra_coins", "most_chips"}


async def test_a_set_up_is_read_loosely():
    with direct() as player:
        state = await player.new_game(
            expansions="Die Kräuterhexen, The Alchemists",
            books="set 2 with Narrenkraut 8",
            witches=["Silver 1", "Kupfer 2", "Witch of Bargains"],
            patients=["Ohrwurm", "witch's hump", "Wing-Ears"],
            opponents=["random"],
        )
    assert state["settings"]["witches"] == ["silver1", "copper2", "gold4"]
    assert set(state["decision"]["options"]) == {"ear_worm", "witchs_hump", "wing_ears"}
    assert "locoweed:8" in state["settings"]["books"]
    assert json.dumps(state).count("cannot explode the pot") == 1  # Ear Worm, explained once


@pytest.mark.parametrize(
    ("given", "faults"),
    [
        (
            {"books": "6", "witches": ["gold1"], "patients": ["ear_worm"], "opponents": ["random"] * 4},
            ["Set 6 comes", "Witch of Colours comes", "Add alchemists", "4 opponents need"],
        ),
        (
            {
                "expansions": BOTH,
                "witches": ["gold1", "gold2", "tin1"],
                "patients": ["gout"],
                "opponents": ["random"] * 5,
            },
            ["only 1 of gold1, gold2", "'tin1'", "'gout'", "not 5"],
        ),
        ({"expansions": ["dragons"], "books": "5", "name": "x" * 50}, ["'dragons'", "cannot be a name"]),
        (
            {"expansions": BOTH, "witches": ["silver1"], "house_rules": ["flask_after_explosion"]},
            ["Change either"],
        ),
    ],
)
async def test_a_refused_set_up_names_every_fault(given, faults):
    with direct() as player:
        refusal = await player.refusal("new_game", **given)
    assert [fault for fault in faults if fault not in refusal] == []


def scene(you, *, phase="brewing", rival=None, patient=None, witches=WITCHES, books="1"):
    """Round 4, against Ben, who has stopped."""
    options = Options(
        f"{books} locoweed:7",
        fortune_cards=False,
        expansions=BOTH,
        witches=witches,
        patients=[patient or "vampirism"],
    )
    seats = [
        SeatFacts("Ann", patient=patient, **you),
        SeatFacts("Ben", **rival or {"pot": "white1", "stopped": True}),
    ]
    game = Position(seats, 4, phase, options).build()
    table = Table("test", game, Dealer(1), [Seat(PERSON), Seat("random")], Settings())
    table.start()
    return table


def after(table, move, *arguments):
    table.mark_told(0)
    table.begin_move(0)
    getattr(table, move)(0, *arguments)
    table.end_move()
    return build_state(table, 0)


@pytest.mark.parametrize("typed", ["gold", "Gold witch", "call the gold witch", "Witch of Colours", "gold1"])
def test_a_witch_is_offered_beside_the_decision_and_called_in_loose_words(typed):
    table = scene({"pot": "orange1 white3 green1 white2", "stopped": True}, phase="points")
    before = build_state(table, 0)
    assert (before["decision"]["tools"], list(before["decision"]["optional"])) == (
        ["buy", "choose"],
        ["copper", "gold"],
    )
    state = after(table, "choose", typed)
    assert state["you"]["score"] - before["you"]["score"] == 3  # two colours
    assert (state["you"]["pennies"], state["decision"]["kind"]) == (["silver", "copper"], "buy")
    assert state["events"] == ["You called the Witch of Colours; got 3 points (Witch of Colours)."]


def test_a_run_passes_over_a_witch_and_says_so():
    table = scene({"flask": False}, witches=["silver3", "copper2", "gold1"])
    state = after(table, "draw", 0, True)
    assert (state["decision"]["kind"], len(state["you"]["pennies"])) == ("buy", 3)
    assert "Witch of Two Whites" in next(line for line in state["events"] if line.startswith("Run ended"))


def test_a_run_carries_on_after_a_patients_question():
    table = scene({"bag": "4x white1", "counters": {"essence": 5}, "flask": False}, patient="wing_ears")
    state = after(table, "draw", 0, False)
    assert list(state["decision"]["options"]) == ["double", "return", "no_more", "decline"]
    assert "pay 2 essence" in state["decision"]["options"]["double"]
    assert after(table, "choose", "double")["you"]["essence"] == 3
    state = after(table, "choose", "no more")
    assert state["you"]["pot"] == ["white1"] * 4


def test_a_run_places_laid_out_chips_before_it_takes_a_risk():
    you = {
        "pot": "white3 white2",
        "bag": "white3 white3",
        "held": {"laid out": "green1 red2"},
        "flask": False,
    }
    state = after(scene(you, patient="nervousness"), "draw", 0, False)
    assert state["you"]["pot"] == ["white3", "white2", "green1", "red2"]
    assert state["events"][0] == "You placed green1, red2 (laid out)."


def test_the_essence_is_told_as_a_sum():
    you = {"pot": "white3 white2 white2 orange1 green1 red1", "bought": "red1", "flask": False}
    table = scene(you, rival={"pot": "white3 white2 white2 white1"}, patient="vampirism")
    text = write_state(after(table, "draw", 0, True))
    assert "reached 5 essence (3 colours, +1 for exactly 7, +1 for Ben's explosion)" in text


def test_one_call_takes_an_optional_action_and_answers_its_question():
    table = scene({"pot": "white2 orange1 white3"}, witches=["silver3", "copper2", "gold1"])
    assert after(table, "choose", "silver, both")["you"]["pot"] == ["orange1"]


def test_an_answer_for_all_holds_for_the_rest_of_the_run():
    table = scene({"bag": "4x yellow1", "rubies": 3}, books="yellow:6")
    after(table, "draw", 0, False)
    you = after(table, "choose", "pay all")["you"]
    assert (you["pot"], you["space"]["index"]) == (["yellow1"] * 4, 4 + 3 * 3 + 1)


def test_a_run_first_offers_to_answer_witchs_hump_for_good():
    table = scene({"bag": "9x orange1", "counters": {"essence": 4}, "rubies": 0}, patient="witchs_hump")
    options = after(table, "draw", 0, False)["decision"]["options"]
    assert list(options) == ["reward_all", "reward", "no_more", "decline"]
    you = after(table, "choose", "reward_all")["you"]
    assert (len(you["pot"]), you["rubies"]) == (9, 2)  # spaces 5 and 9 show rubies


def test_a_run_does_not_offer_to_double_every_white():
    table = scene({"bag": "4x white1", "counters": {"essence": 4}}, patient="wing_ears")
    assert list(after(table, "draw", 0, False)["decision"]["options"])[:2] == ["double", "return"]


def test_a_run_does_not_call_a_chip_unused_that_it_places_after_stopping():
    table = scene({"pot": "white3 white2 white2", "aside": "orange1", "flask": False}, books="red:6")
    state = after(table, "draw", 0, True)
    assert state["you"]["pot"][-1] == "orange1"
    assert "Toadstool" not in " ".join(state["events"])


def test_chips_that_red_6_left_waiting_are_placed_in_the_order_named():
    table = scene({"pot": "white3", "aside": "orange1 green1 white2", "flask": False}, books="red:6")
    assert len(after(table, "move", STOP)["decision"]["options"]) == 3
    assert "with green1 after it" in after(table, "choose", "white2")["decision"]["options"]["place_orange1"]
    assert after(table, "choose", "orange1")["you"]["pot"] == [
        "white3",
        "white2",
        "orange1",
        "green1",
    ]


def waiting_white(pot, **more):
    you = {"pot": pot, "aside": "white3", "bag": "white1 white1 white1 white1", "flask": False} | more
    return scene(you, books="red:6")


def test_a_run_counts_the_white_that_waits_beside_the_pot():
    state = after(waiting_white("white2"), "draw", 0, True)
    assert (state["you"]["white"], state["you"]["exploded"]) == (7, False)  # 2 + 1 + 1, and then the 3


def test_a_run_that_a_waiting_white_ended_draws_on_when_it_is_ordered_again():
    table = waiting_white("white2")
    you = after(table, "draw", 0, False)["you"]
    assert (you["white"], you["explode_chance"], you["doom_chance"]) == (4, 0, 1)
    assert "Counting the white set aside, which must go in: 100%" in write_state(build_state(table, 0))
    assert after(table, "draw", 0, False)["you"]["white"] > 4


def test_a_run_pauses_where_the_flask_would_save_a_doomed_pot():
    table = waiting_white("white2 white2", bag="white1 orange1 orange1 orange1 green1", flask=True)
    state = after(table, "draw", 0.5, True)
    assert (state["you"]["white"], state["you"]["doom_chance"]) == (5, 1)
    assert "after the flask" in state["events"][-1]


@pytest.mark.parametrize(
    ("patient", "by_run", "asked"),
    [
        ("wing_ears", True, []),
        ("wing_ears", False, ["space_4", "space_1"]),
        ("carrot_nose", True, ["space_4", "space_3"]),
    ],
)
def test_a_run_keeps_its_essence_unless_a_rat_comes_cheap(patient, by_run, asked):
    table = scene(
        {"pot": "white3 white2 white2 orange1 green1 red1", "bought": "red1", "flask": False}, patient=patient
    )
    state = after(table, "draw", 0, True) if by_run else after(table, "move", STOP)
    assert (state["you"]["essence"], list(state["decision"].get("options", ()))) == (4, asked)
    assert ("The run kept 4 essence, not 1 and a rat." in state["events"]) == (not asked)
