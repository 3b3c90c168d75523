import re

import pytest

from player import Player, direct
from quacks_engine import STOP, Position, SeatFacts, View
from quacks_mcp.tables.orders import Order

pytestmark = pytest.mark.anyio
PLAIN = {"fortune_cards": False}


def risk_of(you):
    """From the bag, by the rules."""
    fatal = sum(
        n for chip, n in you["bag"].items() if "white" in chip and you["white"] + int(chip[-1]) > you["limit"]
    )
    return fatal / sum(you["bag"].values())


@pytest.mark.parametrize("seed", range(8))
async def test_a_run_draws_what_single_draws_would_until_the_risk_is_too_high(seed):
    with direct() as run, direct() as single:
        await single.new_game(seed=seed, **PLAIN)
        while risk_of(single.state["you"]) == 0:
            await single.call("draw_chip")
        await run.new_game(seed=seed, **PLAIN)
        state = await run.call("draw_chip", max_risk=0)
    assert state["you"] == single.state["you"]
    assert state["you"]["explode_chance"] == round(risk_of(state["you"]), 4)
    assert state["step"] == 1
    assert any(line.startswith("Run ended: next risk") for line in state["events"])


async def test_a_run_may_draw_nothing():
    with direct() as player:
        await player.new_game(seed=1, **PLAIN)
        before = await player.call("draw_chip", max_risk=0)
        assert (await player.call("draw_chip", max_risk=0))["you"] == before["you"]


async def test_then_stop_stops_unless_the_flask_would_bring_the_risk_back():
    paused = 0
    for seed in range(8):
        with direct() as player:
            await player.new_game(seed=seed, **PLAIN)
            state = await player.call("draw_chip", max_risk=0, then_stop=True)
            # At no risk, the last chip is always the white that made the next draw risky.
            assert state["decision"]["tools"] == ["draw_chip", "stop", "use_flask"]
            paused += "after the flask" in " ".join(state["events"])
            await player.call("use_flask")
            state = await player.call("draw_chip", max_risk=0, then_stop=True)
            assert state["decision"]["kind"] == "buy"
    assert paused == 8


@pytest.mark.parametrize("singly", [False, True])
async def test_a_run_that_is_ordered_again_after_its_pause_for_the_flask_stops(singly):
    with direct() as player:
        state = await player.new_game(seed=0, **PLAIN)
        while singly and not state["you"]["explode_chance"]:
            state = await player.call("draw_chip")
        paused = await player.call("draw_chip", max_risk=0, then_stop=True)
        assert "after the flask" in paused["events"][-1]
        state = await player.call("draw_chip", max_risk=0, then_stop=True)
        assert state["decision"]["kind"] == "buy"
        assert (state["you"]["pot"], state["you"]["flask"]) == (paused["you"]["pot"], paused["you"]["flask"])


@pytest.mark.parametrize("facts", [{"droplet": 51}, {"bag": ""}], ids=["full pot", "empty bag"])
def test_then_stop_does_not_pause_for_the_flask_when_nothing_more_can_be_drawn(facts):
    view = View(Position([SeatFacts(pot="white1", **facts), SeatFacts()]).build(), 0)
    assert view.can_flask
    assert Order(1, 0.5, True).next_move(view)[0] == STOP


async def test_then_stop_alone_draws_one_chip():
    with direct() as player:
        await player.new_game(seed=2, **PLAIN)
        state = await player.call("draw_chip", then_stop=True)
    assert re.match(r"You drew \w+; stopped on", state["events"][0])


async def test_a_run_pauses_for_a_choice_and_resumes_after_it():
    with direct() as player:
        await player.new_game(seed="pause", books="1")
        await player.play_until(lambda state: "run" in state.get("decision", {}))
        assert "resumes" in player.text
        while "run" in player.state["decision"]:
            await player.call("choose", option=list(player.state["decision"]["options"])[-1])
    assert any(line.startswith("Run ended") for line in player.state["events"])


async def test_a_bot_never_gets_ahead_of_the_person():
    with direct() as player:
        await player.new_game(seed=3, opponents=["expert"], **PLAIN)
        for draws in range(4):
            assert len((await player.call("get_state", include="rivals"))["rivals"][0]["pot"]) == draws
            await player.call("draw_chip")


async def test_a_repeated_step_gives_the_stored_result_and_any_other_stale_step_is_refused():
    with direct() as player:
        await player.new_game(seed=4, **PLAIN)
        first = await player.call("draw_chip", step=0)
        second = await player.call("draw_chip", step=1)
        assert await player.call("draw_chip", step=0) == first | {"repeated": True}
        assert "nothing moved again" in player.text
        assert "at step 2" in await player.refusal("stop", step=1)
        assert "at step 2" in await player.refusal("draw_chip", step=7)
        assert (await player.call("get_state"))["you"] == second["you"]


async def test_an_empty_buy_or_spend_succeeds_only_just_after_it_was_skipped():
    with direct() as player:
        for seed in range(20):  # until a first chip leaves nothing affordable
            await player.new_game(seed=seed, house_rules=["no_starting_ruby"], **PLAIN)
            await player.refusal("buy")
            if (await player.call("draw_chip"))["you"]["space"]["coins"] < 3:
                break
        skipped = await player.call("stop")
        assert (skipped["round"], skipped["decision"]["kind"]) == (2, "brew")
        for tool in ("buy", "spend_rubies"):
            assert (await player.call(tool))["you"] == skipped["you"]
        assert "too few coins" in await player.refusal("buy", chips=["orange1"])
        await player.call("draw_chip")
        await player.refusal("buy")
        await player.refusal("spend_rubies")


async def two_people(player, **options):
    state = await player.new_game(name="Claude", opponents=["guest:Anna"], **PLAIN | options)
    return Player(player.client, state["guest_seats"]["Anna"])


async def test_guests_brew_at_once_each_with_their_own_step_and_legal_moves():
    with direct() as claude:
        anna = await two_people(claude, seed=6)
        await claude.call("draw_chip", step=0)
        assert (await anna.call("get_state"))["decision"]["tools"] == ["draw_chip"]
        assert (await anna.call("draw_chip", step=0))["you"]["name"] == "Anna"
        assert (await claude.call("stop", step=1))["waiting_for"] == ["Anna"]
        assert claude.seat not in str(await anna.call("get_state", include=["rivals", "log", "record"]))


async def test_a_run_carries_through_stirs():
    with direct() as claude:
        anna = await two_people(claude, seed=7, always_stir=True)
        assert (await claude.call("draw_chip", max_risk=0))["status"] == "waiting"
        for draws in (1, 2):
            state = await anna.call("draw_chip")
            assert state["rivals"][0]["status"] == "committed"
            assert len((await claude.call("get_state"))["you"]["pot"]) == draws


async def test_aids_none_gives_no_odds_and_no_runs():
    with direct() as player:
        state = await player.new_game(aids="none", **PLAIN)
        assert "explode_chance" not in str(await player.call("get_state", include="rivals")) + str(state)
        assert "%" not in player.text
        assert "aids" in await player.refusal("draw_chip", max_risk=0.2)


async def test_games_are_listed_newest_first_with_their_keys():
    with direct() as player:
        made = [await player.new_game(opponents=["guest"]) for _ in range(12)]
        first, second = await player.call("list_games"), await player.call("list_games", page=2)
    listed = [(game["seat"], game["guest_seats"]) for game in first["games"] + second["games"]]
    assert listed == [(state["seat"], state["guest_seats"]) for state in reversed(made)]
    assert (first["more"], second["more"]) == (True, False)


async def test_a_page_past_the_end_does_not_say_that_there_are_no_games():
    with direct() as player:
        none = (await player.call("list_games", page=2))["note"]
        assert "created no game" in none
        assert "as a guest is not listed" in none
        for _ in range(3):
            await player.new_game()
        past = await player.call("list_games", page=2)
    assert "past the end" in past["note"]
    assert player.text == past["note"]


async def test_faults_of_one_kind_share_their_advice():
    with direct() as player:
        refusal = await player.refusal("new_game", house_rules=["cats", "dogs"])
    assert refusal.startswith("'cats' is not a house rule. 'dogs' is not a house rule. They are: ")
    assert refusal.count("no_starting_ruby") == 1


async def test_a_refused_new_game_names_every_fault():
    with direct() as player:
        refusal = await player.refusal(
            "new_game",
            opponents=["wizard", "steady", "guest:Al", "guest:al"],
            books="pink:2",
            house_rules=["no_flask", "no_starting_ruby", "no_rats"],
            seed="x" * 101,
            hints=True,
            aids="odds",
        )
    for fault in (
        "wizard",
        "4",
        "Names must differ",
        "pink",
        "no_flask",
        "no_rats",
        "seed must",
        "hints are",
    ):
        assert fault in refusal


@pytest.mark.parametrize(
    ("name", "opponents", "expected"),
    [
        ("", ["steady", "steady", "expert"], ["Player", "Steady 1", "Steady 2", "Expert"]),
        ("Steady", "STEADY, guest", ["Steady", "Steady 1", "Guest"]),
        (" Zoë ", '["guest: Anna B"]', ["Zoë", "Anna B"]),
    ],
)
async def test_every_seat_gets_a_name_of_its_own(name, opponents, expected):
    with direct() as player:
        state = await player.new_game(name=name, opponents=opponents)
    assert [seat["name"] for seat in [state["you"], *state["rivals"]]] == expected


async def test_a_move_tells_what_happened_during_the_other_guests_calls_and_who_is_to_do_what():
    with direct() as claude:
        anna = await two_people(claude, seed=8, always_stir=True)
        await claude.call("draw_chip")
        assert "committed" in claude.text
        assert "Waiting for Anna to brew" in claude.text
        assert (await anna.call("draw_chip"))["others_to"] == {"Claude": "brew"}
        state = await claude.call("stop")
        assert state["events"] == [f"You drew {state['you']['pot'][0]}."]


async def test_rivals_points_are_told_so_that_every_score_can_be_followed():
    scored = 0
    with direct() as player:
        await player.new_game(seed=9, books="1")
        while True:
            scored += sum(
                map(int, re.findall(r"Steady [a-z, ]*scored (\d+)", " ".join(player.state["events"])))
            )
            assert scored == player.state["rivals"][0]["score"]
            if player.state["status"] == "over":
                break
            await player.move()
