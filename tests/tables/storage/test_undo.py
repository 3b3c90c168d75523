"""What the store does for `correct(undo=N)`."""

import pytest

from hosted import contents, sql
from quacks_engine import Record


@pytest.fixture
def server(start):
    return start()


@pytest.fixture
def seats(server):
    return server.with_guest(mode="table", hints=False)


def pots(server, seat):
    """By the snapshot, which the record must agree with."""
    state = server.state(seat, include=["rivals", "record"])
    shown = [state["you"]["pot"], state["rivals"][0]["pot"]]
    replayed = Record.from_data(state["record"]).replay()
    assert [[chip.name for chip in player.brew.pot] for player in replayed.players] == shown
    return shown


def test_each_undo_goes_further_back_through_any_seats_calls_and_steps_never_fall(server, seats, home):
    creator, anna = seats
    for seat, chip in ((creator, "white1"), (anna, "white2"), (creator, "white3"), (anna, "orange1")):
        server.call("draw_chip", seat=seat, chips=chip)
    assert server.call("correct", seat=creator, undo=1)["step"] == 3
    assert pots(server, creator) == [["white1", "white3"], ["white2"]]
    assert server.call("correct", seat=creator, undo=2)["step"] == 4
    assert pots(server, creator) == [["white1"], []]
    assert server.state(anna)["step"] == 2

    before = contents(home)
    assert "Only 1 " in server.refusal("correct", seat=anna, undo=2)
    assert "not current" in server.refusal("draw_chip", seat=anna, chips="white2", step=0)
    assert "'no such card'" in server.refusal("correct", seat=anna, undo=1, card="no such card")
    assert server.call("correct", seat=creator, undo=2, step=3)["repeated"]
    assert contents(home) == before


def test_an_undo_that_sets_facts_is_itself_undone_without_bringing_back_what_it_took(server, seats):
    creator, _ = seats
    server.call("draw_chip", seat=creator, chips="white1")
    server.call("draw_chip", seat=creator, chips="white2")
    assert server.call("correct", seat=creator, undo=1, rubies=5)["you"]["rubies"] == 5
    assert server.call("correct", seat=creator, undo=1)["you"]["rubies"] == 1
    assert pots(server, creator) == [["white1"], []]


def test_undo_does_not_revive_an_abandoned_game_or_touch_a_virtual_one(server, seats, home):
    server.call("draw_chip", seat=seats[0], chips="white1")
    server.call("manage_game", seat=seats[0], action="abandon")
    assert "abandoned" in server.refusal("correct", seat=seats[1], undo=1)
    virtual = server.move(server.new_game())["seat"]
    assert "table mode" in server.refusal("correct", seat=virtual, undo=1)
    assert sql(home, "SELECT count(before) FROM calls") == [(1,)]
