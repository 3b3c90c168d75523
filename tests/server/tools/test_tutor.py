import pytest

from player import Player, direct
from quacks_engine import Dealer, Options, Position, SeatFacts
from quacks_mcp.tables.seats import PERSON, Seat
from quacks_mcp.tables.table import Settings
from quacks_mcp.tables.tutor import TutoredTable

pytestmark = pytest.mark.anyio
RICH = "red4 red4 green4 green4 orange1 orange1"


@pytest.fixture
def ann():
    with direct() as player:
        yield player


async def seat_at(player, facts, round_=8, phase="brewing", books=1):
    game = Position(
        [facts, SeatFacts(score=facts.score)], round_, phase, Options(books, fortune_cards=False)
    ).build()
    table = TutoredTable("test", game, Dealer(1), [Seat(PERSON, "ann"), Seat("steady")], Settings(tutor=True))
    table.start()
    player.client.backend.store.create(table, "local")
    return await player.call("get_state", seat="ann")


async def test_a_warning_changes_nothing_and_the_same_call_confirms_the_move(ann):
    await ann.new_game(tutor=True, fortune_cards=False)
    assert "warning" not in await ann.call("draw_chip")
    before = await ann.call("get_state", include=["record"])
    warned = await ann.call("stop", step=1)
    assert "Better: draw" in warned["warning"]
    assert warned["events"] == []  # the draw has been told
    assert f"Tutor: {warned['warning']}" in ann.text
    assert await ann.call("get_state", include=["record"]) == before | {"warning": warned["warning"]}
    made = await ann.call("stop", step=1)
    assert ("warning" in made, made["step"]) == (False, 2)
    assert made["events"][0].startswith("You stopped")
    assert (await ann.call("stop", step=1))["events"] == made[
        "events"
    ]  # a retry gets the move, not the warning


async def test_another_move_drops_the_warning_and_good_moves_pass_in_silence(ann):
    await seat_at(ann, SeatFacts(pot="orange1"))
    assert "warning" in await ann.call("stop")
    assert "warning" not in await ann.call("draw_chip")
    assert "warning" in await ann.call("stop")
    while ann.state["round"] == 8:
        best = (await ann.call("advise", top=1))["advice"][0]
        assert "warning" not in await ann.call(best["tool"], **best["arguments"])


async def test_a_run_pauses_before_its_costly_stop_and_goes_on_from_there(ann):
    await seat_at(ann, SeatFacts(bought=RICH))
    paused = await ann.call("draw_chip", then_stop=True)
    assert "paused" in paused["warning"]
    assert (len(paused["you"]["pot"]), paused["decision"]["kind"], paused["step"]) == (1, "brew", 1)
    made = await ann.call("draw_chip", then_stop=True)
    assert "warning" not in made
    assert made["events"][0].startswith("You stopped")  # without another draw


async def test_a_confirmed_run_is_not_warned_of_again(ann):
    before = await seat_at(ann, SeatFacts(pot=f"white3 white2 white2 {RICH}", bought=RICH, flask=False))
    warned = await ann.call("draw_chip", max_risk=1)
    assert (warned["you"], warned["step"], "Not made" in warned["warning"]) == (before["you"], 0, True)
    made = await ann.call("draw_chip", max_risk=1)
    assert made["you"]["exploded"]
    assert "warning" not in made


async def test_answers_given_together_are_all_held_back(ann):
    facts = SeatFacts(pot="orange1", bought="red4 red4 red4", aside="red4 red4 red4", flask=False)
    await seat_at(ann, facts, round_=9, books=2)
    await ann.call("stop")
    before = await ann.call("stop") if "warning" in ann.state else ann.state
    assert (await ann.call("choose", option="place, return the rest"))["you"] == before["you"]
    assert "warning" in ann.state
    assert "warning" not in await ann.call("choose", option="place, return the rest")
    assert ann.state["you"]["pot"] == ["orange1", "red4"]


async def test_a_run_that_goes_on_in_a_guests_call_is_warned_of_at_its_own_seat(ann):
    state = await ann.new_game(tutor=True, opponents=["guest:Ben"], always_stir=True, fortune_cards=False)
    ben = Player(ann.client, state["guest_seats"]["Ben"])
    assert (await ann.call("draw_chip", then_stop=True))["status"] == "waiting"
    assert "warning" not in await ben.call("draw_chip")
    assert "stop. That would cost" in (await ann.call("get_state"))["warning"]
    assert (await ann.call("draw_chip", then_stop=True))["committed"]
    await ben.call("draw_chip")
    state = await ann.call("get_state")
    assert (len(state["you"]["pot"]), state["status"]) == (1, "waiting")


async def test_the_tutor_is_refused_where_it_cannot_help(ann):
    refusal = await ann.refusal("new_game", tutor=True, aids="odds", mode="table")
    assert "aids odds" in refusal
    assert "real table" in refusal
