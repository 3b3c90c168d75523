import pytest

from quacks_engine import (
    DRAW,
    STOP,
    Dealer,
    Game,
    Move,
    Options,
    Position,
    Record,
    SeatFacts,
    View,
    advance,
    save,
)
from quacks_strategy import Steady
from quacks_strategy.review.decisions import grade, judge_move
from quacks_strategy.review.moments import find_moment, from_seat, moment_ids


def brewing(pot, round_=3):
    return Position([SeatFacts(pot=pot, flask=False), SeatFacts()], round_).build()


@pytest.mark.parametrize(
    ("pot", "move", "real"),
    [
        ("white1", DRAW, False),
        ("white3 white2", DRAW, False),  # the largest white is out, so nothing can explode it
        ("white1", STOP, True),
        ("white3 white2 white1", DRAW, True),
        ("white3 white2 white2 orange1 green1", STOP, False),  # only whites are left
        ("white3 white2 white2 orange1 green1", DRAW, True),
    ],
)
def test_a_move_that_goes_without_saying_is_no_real_decision(pot, move, real):
    assert bool(judge_move(View(brewing(pot), 0), move)) == real


def test_grading_gives_each_seats_decisions_but_for_those_made_by_others():
    game = brewing("white1")
    game.play(0, STOP)
    (decision,) = grade(Record.of(game))[0]
    assert (decision.round, decision.fault, decision.risk, decision.best) == (3, "stopping too soon", 0, DRAW)
    assert decision.point_cost > 1
    assert grade(Record.of(game), {decision.step})[0] == []


def test_a_moment_leads_to_the_game_as_the_seat_saw_it_also_when_renumbered():
    game = Game(["Ann", "Ben", "Cy"], Options(expansions=["herb_witches", "alchemists"]))
    advance(game, Dealer(3), [Steady()] * 3)
    record = Record.of(game)
    ids = list(moment_ids(record, 1))
    seen = [
        (ids[place], save(View(now, 1).game()))
        for place, (now, entry) in enumerate(record.walk())
        if entry and entry[0] == 1 and isinstance(entry[1], Move)
    ]
    for id_, saved in seen[::25] + seen[-6:]:  # the last are stirs
        before = find_moment(record, 1, id_).record
        assert save(before.replay()) == saved
        assert save(from_seat(before, 1).replay())["players"] == saved["players"][1:] + saved["players"][:1]
        assert find_moment(record, 0, id_) is None
