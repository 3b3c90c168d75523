"""After the last brew nothing is asked that only a later brew could use, unless every action is."""

import pytest

from scenes import brew, reveal, seat, table

BLOWN = "white3 white2 white2 white1"


def after_brewing(pot, round=9, **given):
    return brew(pot=pot, bought=pot, round=round, phase="chip_actions", **given)


@pytest.mark.parametrize(
    ("given", "options"),
    [
        ({"round": 8}, ["place", "keep", "return"]),
        ({"round": 9}, ["place", "return"]),
        ({"round": 9, "ask_every_action": True}, ["place", "keep", "return"]),
    ],
)
def test_a_red_is_kept_only_for_a_round_that_will_come(given, options):
    assert brew(books="2", pot="white1", kept="red2", phase="after_brewing", **given).options == options


@pytest.mark.parametrize(
    ("books", "pot"),
    [("green:2", "green2"), ("green:4", "green1"), ("purple:2", "purple1"), ("purple:4", "red1 purple1")],
)
def test_a_book_that_trades_for_the_future_does_not_ask_in_the_last_round(books, pot):
    assert after_brewing(pot, books=books, rubies=1).game.over
    assert after_brewing(pot, round=8, books=books, rubies=1).source.id == books
    assert after_brewing(pot, books=books, rubies=1, ask_every_action=True).source.id == books


def test_the_last_rounds_purples_make_the_best_trade():
    # Space 3 is worth nothing, and the trade of two purples pays 3 points.
    assert after_brewing("purple1 purple1", books="purple:2").score == 3


@pytest.mark.parametrize(
    ("given", "options"),
    [
        ({"test_tubes": True, "tubes": 10}, ["one_step", "two_steps", "decline"]),
        ({"test_tubes": True, "tubes": 11}, ["one_step", "decline"]),
        ({"test_tubes": True, "tubes": 12}, []),
        ({"round": 5, "droplet": 50}, ["one_step", "decline"]),
    ],
)
def test_green_four_sells_only_steps_that_have_somewhere_to_go(given, options):
    assert after_brewing("green1 green1", books="green:4", rubies=2, **given).options == options


def test_a_step_won_after_the_last_brew_fills_a_tube_but_one_before_it_may_move_the_droplet():
    you = after_brewing("black1", test_tubes=True, tubes=3)
    assert (you.tubes, you.droplet) == (4, 0)
    you, _ = reveal("The Pot Is Filling Up", round=9, test_tubes=True)
    assert you.options == ["pot", "tubes"]


def test_schadenfreude_offers_no_chip_that_could_never_be_drawn():
    _, you = table(seat(pot=BLOWN), seat(pot="white1"), card="Schadenfreude", phase="after_brewing", round=9)
    assert you.step == "roll"
