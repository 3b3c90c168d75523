"""Bots keep pace with people, and stirs are revealed together."""

import pytest

from quacks_engine import (
    DRAW,
    FLASK,
    STOP,
    TABLE,
    Dealer,
    Game,
    IllegalMove,
    Malformed,
    Options,
    Position,
    Reason,
    Record,
    SeatFacts,
    View,
    advance,
    choose,
    load,
    save,
)
from quacks_engine.formats.record import write_entry
from quacks_strategy import Steady


class Reckless:
    def choose(self, view):
        return view.legal_moves()[0]


def brewing(*bags, round=2, **options):
    seats = [bag if isinstance(bag, SeatFacts) else SeatFacts(bag=bag) for bag in bags]
    return Position(seats, round, options=Options(**options)).build()


def pots(game):
    return [len(player.brew.pot) for player in game.players]


def steps(game):
    return [write_entry(entry) for entry in game.entries[1:]]


def test_a_bot_draws_only_as_often_as_the_person_has():
    game, dealer, bots = brewing("6x orange1", "6x green1"), Dealer(1), [Reckless(), None]
    advance(game, dealer, bots)
    assert pots(game) == [0, 0]
    for drawn in (1, 2, 3):
        game.play(1, DRAW)
        advance(game, dealer, bots)
        assert pots(game) == [drawn, drawn]
    game.play(1, STOP)
    advance(game, dealer, bots)
    assert pots(game) == [6, 3]


def test_a_bot_keeps_pace_with_the_slowest_person_still_brewing():
    game, dealer, bots = (
        brewing("5x orange1", "5x orange1", "5x orange1"),
        Dealer(1),
        [None, None, Reckless()],
    )
    for seat, move, expected in [
        (0, DRAW, [1, 0, 0]),
        (0, DRAW, [2, 0, 0]),
        (0, DRAW, [3, 0, 0]),
        (1, DRAW, [3, 1, 1]),
        (1, STOP, [3, 1, 3]),
    ]:
        game.play(seat, move)
        advance(game, dealer, bots)
        assert pots(game) == expected


def test_the_flask_and_a_book_s_choice_are_no_beats():
    game, dealer, bots = brewing("4x blue1", "4x white1", "6x orange1"), Dealer(1), [None, None, Reckless()]
    for seat, move in [(0, DRAW), (1, DRAW), (0, choose("none")), (1, FLASK)]:
        game.play(seat, move)
        advance(game, dealer, bots)
    assert pots(game) == [1, 0, 1]


def test_bots_alone_brew_beat_by_beat():
    game = brewing("2x orange1", "2x green1")
    advance(game, Dealer(1), [Reckless(), Reckless()])
    assert steps(game)[:8] == ["0 draw", "1 draw", "0 chip orange1", "1 chip green1"] * 2


def test_pace_follows_from_the_saved_state_alone():
    game, dealer, bots = brewing("6x orange1", "6x green1"), Dealer(1), [Reckless(), None]
    for drawn in (1, 2):
        game.play(1, DRAW)
        for _ in range(3):
            game = load(save(game))
            advance(game, dealer, bots)
        assert pots(game) == [drawn, drawn]


def test_without_a_dealer_chance_waits():
    game = Game(["Ann", "Ben"])
    advance(game, None, [Steady(), Steady()])
    assert game.entries == []
    assert game.outcomes(TABLE) == [("0", 1), ("1", 1)]


def test_every_seat_needs_a_bot_or_none():
    with pytest.raises(Malformed, match="2 seats, but 1 bots"):
        advance(Game(["Ann", "Ben"]), Dealer(1), [Steady()])


@pytest.mark.parametrize("when", [{"round": 9}, {"always_stir": True}])
def test_stirs_are_played_only_when_everyone_brewing_has_committed(when):
    game = brewing(*[SeatFacts(pot="orange1")] * 2, SeatFacts(pot="green1", stopped=True), **when)
    game.play(1, STOP)
    assert (View(game, 1).status, game.legal_moves(1), steps(game), game.events) == ("committed", [], [], [])
    with pytest.raises(IllegalMove) as refused:
        game.play(1, DRAW)
    assert refused.value.reason is Reason.ALREADY_COMMITTED
    game.play(0, DRAW)
    assert steps(game) == ["0 draw", "1 stop"]
    assert [View(game, seat).status for seat in range(3)] == ["brewing", "stopped", "stopped"]


def test_the_flask_is_used_openly_between_stirs():
    game = brewing(SeatFacts(pot="white3"), SeatFacts(pot="white2"), round=9)
    game.play(0, DRAW)
    game.play(1, FLASK)
    assert (steps(game), pots(game)) == (["1 flask"], [1, 0])


def test_a_stir_is_revealed_when_the_last_other_brewer_explodes():
    game = brewing(SeatFacts(pot="orange1"), SeatFacts(pot="white3 white2 white2"), round=9)
    game.play(0, DRAW)
    game.play(1, DRAW)
    game.deal(0, "green1")
    game.play(0, DRAW)
    game.deal(1, "white1")
    assert steps(game)[-2:] == ["1 chip white1", "0 draw"]
    assert save(Record.of(game).replay()) == save(game)


def test_a_bot_that_is_ahead_in_chips_still_joins_the_stir():
    game = brewing(SeatFacts(pot="orange1"), SeatFacts(pot="3x white1, green1"), round=9)
    dealer, bots = Dealer(1), [None, Reckless()]
    advance(game, dealer, bots)
    assert View(game, 1).status == "brewing"
    game.play(0, DRAW)
    advance(game, dealer, bots)
    assert pots(game) == [2, 5]


def test_a_bot_that_has_committed_is_not_asked_again_when_the_stir_is_revealed():
    game = brewing(SeatFacts(pot="orange1"), SeatFacts(pot="orange1"), round=9)
    game.play(1, DRAW)
    advance(game, None, [Reckless(), Reckless()])
    assert steps(game) == ["0 draw", "1 draw"]


def test_resuming_withdraws_a_stir_that_a_correction_made_impossible():
    game = brewing(SeatFacts(pot="white1"), SeatFacts(pot="white1"), round=9)
    game.play(0, DRAW)
    game.players[0].brew.position = 52
    game.resume()
    assert game.legal_moves(0) == [STOP, FLASK]
