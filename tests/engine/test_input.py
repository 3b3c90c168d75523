"""What a program hands the engine is either taken whole or refused."""

import copy
import pickle

import numpy
import pytest

from checker import state
from quacks_engine import (
    DRAW,
    STOP,
    Game,
    IllegalMove,
    Malformed,
    Move,
    Options,
    Position,
    Reason,
    Record,
    SeatFacts,
    buy,
    chip_named,
    spend_rubies,
)


def at(phase, **facts):
    return Position([SeatFacts(pot="white1", **facts), SeatFacts(pot="white1")], 3, phase).build()


@pytest.mark.parametrize(
    ("phase", "move"),
    [
        ("brewing", "draw"),
        ("brewing", None),
        ("brewing", tuple(DRAW)),
        ("brewing", Move("draw", "twice")),
        ("brewing", Move("stop", flask=True)),
        ("shopping", buy("orange1")),
        ("shopping", Move("buy", chips=[chip_named("orange1")])),
        ("rubies", Move("rubies", droplet=0.5)),
        ("rubies", Move("rubies", droplet=True)),
    ],
)
def test_what_no_record_could_hold_is_not_a_move(phase, move):
    game = at(phase, coins=9, rubies=4)
    before = game.copy()
    with pytest.raises(Malformed, match="is not a Move"):
        game.play(0, move)
    assert state(game) == state(before)


def test_moves_made_anew_or_from_numpy_s_numbers_are_played_and_recorded():
    game = Position([SeatFacts(pot="white1", rubies=4), SeatFacts(pot="white2")], 8).build()
    game.play(0, pickle.loads(pickle.dumps(STOP)))
    game.play(1, Move("stop"))
    game.deal(1, "1_point")
    game.play(1, buy())
    game.play(0, spend_rubies(numpy.int64(2)))
    assert Record.of(game).replay().players[0].droplet == 2


def test_an_impossible_outcome_is_refused_with_what_is_possible():
    game = at("brewing")
    game.play(0, DRAW)
    for outcome in (chip_named("blue1"), "blue1", "ruby"):
        with pytest.raises(IllegalMove, match=r"Possible: white1.*green1"):
            game.deal(0, outcome)
    rolling = at("die")
    with pytest.raises(IllegalMove, match="Possible: 1_point"):
        rolling.deal(0, chip_named("white1"))


@pytest.mark.parametrize("seat", [2, -1, -2])
def test_a_seat_that_is_not_there_cannot_move(seat):
    with pytest.raises(IllegalMove, match="numbered 0 to 1"):
        at("brewing").play(seat, DRAW)


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        (["Ann"], Reason.SEAT_COUNT),
        (list("ABCDE"), Reason.SEAT_COUNT),
        (["Ann", " ANN"], Reason.REPEATED_NAME),
        (["Ann", " "], Reason.BAD_NAME),
        (["Ann", "two\nlines"], Reason.BAD_NAME),
        (["Ann", "x" * 41], Reason.BAD_NAME),
    ],
)
def test_seats_need_names_that_can_be_told_apart(names, reason):
    with pytest.raises(Malformed) as refused:
        Game(names)
    assert refused.value.reason is reason


@pytest.mark.parametrize(
    ("typed", "books"),
    [
        (3, "3"),
        (" Set 2 ", "2"),
        ("Random", "random"),
        ("red:4 green:2", "green:2 blue:1 red:4 yellow:1 purple:1"),
        ("Grün=2, toadstool set 4", "green:2 blue:1 red:4 yellow:1 purple:1"),
        ("green:1", "1"),
    ],
)
def test_books_are_read_as_people_name_them(typed, books):
    assert Options(typed).books == books
    assert Options(typed) == Options(books) == Options(**Options(typed).to_data())


@pytest.mark.parametrize("typed", ["", "0", "12", "black:2", "green", "green:2 green:3", "a1 " * 60 + "!"])
def test_books_that_cannot_be_read_are_refused(typed):
    with pytest.raises(Malformed, match="book"):
        Options(typed)


def test_an_unknown_house_rule_is_refused_with_the_known_ones():
    assert Options(house_rules="No starting-ruby").house_rules == ("no_starting_ruby",)
    with pytest.raises(Malformed, match="flask_after_explosion"):
        Options(house_rules=["free_beer"])


def test_a_deep_copy_plays_on_by_itself_and_pickling_points_to_save():
    game = at("brewing")
    twin = copy.deepcopy(game)
    twin.play(0, DRAW)
    assert (twin.legal_moves(0), len(game.legal_moves(0))) == ([], 3)
    with pytest.raises(TypeError, match=r"save\(game\)"):
        pickle.dumps(game)


def test_refusals_moves_and_options_cross_processes():
    with pytest.raises(IllegalMove) as refused:
        at("brewing").play(0, buy())
    arrived = pickle.loads(pickle.dumps(refused.value))
    assert (type(arrived), str(arrived), arrived.reason) == (
        IllegalMove,
        str(refused.value),
        Reason.WRONG_MOVE,
    )
    for value in (buy(chip_named("red2")), Options("red:2")):
        assert pickle.loads(pickle.dumps(value)) == value
