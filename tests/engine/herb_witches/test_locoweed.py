"""Locoweed 5 and 6, and what a locoweed is worth to everything else."""

import pytest

from scenes import about, seat
from witch_scenes import brew, evaluated, reveal, stopped, table


def copying(script, books="", **given):
    return brew(script, books=f"{books} locoweed:6", **given)


def copied(pot, books="", **given):
    return evaluated(pot, books=f"{books} locoweed:6", **given)


@about("locoweed:5")
@pytest.mark.parametrize(("rats", "moves"), [(0, 1), (1, 2), (2, 3), (3, 4), (5, 4)])
def test_locoweed_5_moves_the_rats_plus_1_and_4_at_most(rats, moves):
    assert brew("locoweed locoweed", books="5", rats=rats, droplet=2).spaces == [
        2 + rats + moves,
        2 + rats + 2 * moves,
    ]


@pytest.mark.parametrize(
    ("card", "script", "space"), [("rat_infestation", "", 2 + 3), ("a_good_start", ">one_rat", 1)]
)
def test_it_counts_the_rats_after_the_card(card, script, space):
    ann, _ = reveal(card, seat(score=1, bought="locoweed"), seat(score=2), books="5")
    assert ann.do(f"{script} locoweed").spaces == [space]


def test_its_rats_last_one_round():
    ann, _ = table(
        stopped("orange1", rats=3, bought="locoweed"), stopped("orange1"), phase="rubies", books="5"
    )
    assert (ann.round, ann.do("locoweed").spaces) == (4, [1])


@pytest.mark.parametrize(("rats", "moves"), [(1, 4), (5, 8)])
def test_yellow_2_doubles_it_after_the_cap(rats, moves):
    assert brew("yellow1 locoweed", books="2 locoweed:5", rats=rats).spaces == [rats + 1, rats + 1 + moves]


def test_less_is_more_counts_a_locoweed_as_1():
    ann, ben = reveal("less_is_more", seat(bought="locoweed"), seat(score=9), books="5")
    ann.do("(locoweed white1 white1 white1 white1)")
    ben.do("(orange1 white1 white1 white1 white1)")
    assert ann.extras == ben.extras == {"chips": "blue2"}


@pytest.mark.parametrize("books", ["5", "6"])
def test_strong_ingredient_moves_it_1(books):
    script = "green4 stop (locoweed white1 white1 white1 white1) >locoweed"
    assert brew(script, books=f"1 locoweed:{books}", rats=3, card="strong_ingredient").spaces == [7, 8]


def test_its_own_book_s_value_cannot_be_declined_but_a_copied_action_can():
    assert brew("locoweed", books="5", rats=2, ask_every_action=True).spaces == [5]
    assert copying("green4 locoweed", ask_every_action=True).spaces == [4, 8]
    script = "orange1 red2 >use locoweed"
    assert copying(f"{script} >use", ask_every_action=True).spaces == [1, 4, 7]
    assert copying(f"{script} >decline", ask_every_action=True).spaces == [1, 4, 6]


@about("locoweed:6")
def test_locoweed_6_is_the_last_coloured_chip_again():
    player = copying("green2 white1 locoweed stop")
    assert (player.spaces, player.extras) == ([2, 3, 5], {"rubies": 1})


@pytest.mark.parametrize(
    ("script", "books", "spaces"),
    [
        ("locoweed", "", [1]),
        ("white3 locoweed locoweed", "", [3, 4, 5]),
        ("orange6 locoweed", "", [6, 12]),
        ("green4 locoweed white1 locoweed", "", [4, 8, 9, 13]),
        ("green4 locoweed green2 locoweed", "", [4, 8, 10, 12]),
        ("white3 red1 locoweed", "red:3", [3, 7, 8]),
        ("red1 white3 locoweed", "red:3", [1, 4, 8]),
        ("yellow1 locoweed locoweed locoweed", "yellow:4", [2, 5, 9, 10]),
        ("yellow1 green4 locoweed", "yellow:2", [1, 9, 13]),
        ("yellow2 locoweed orange1", "yellow:2", [2, 6, 8]),
        ("red4 red1 locoweed", "red:5", [4, 8, 12]),
        ("yellow2 (white1) locoweed (white3)", "yellow:5", [3, 8]),
        ("green2 red4 locoweed", "red:2", [2, 4]),
    ],
)
def test_it_copies_the_printed_value_and_works_out_bonuses_afresh(script, books, spaces):
    assert copying(script, books).spaces == spaces


def test_it_takes_the_action_too():
    assert copying("blue2 (white1 white2) >none locoweed (green1 orange1)").options == [
        "orange1",
        "green1",
        "none",
    ]
    assert copying("yellow1 white3 locoweed >return").white == 0
    assert copying("red1 >decline locoweed >draw_aside (green1)", "red:6").aside == "green1"
    assert copying("orange1 blue1 locoweed", "blue:5").score == 2
    assert copying("yellow1 >decline locoweed >pay", "yellow:6", rubies=1).spaces == [1, 5]


def test_a_copy_counts_for_that_colour_s_own_book():
    assert copying("yellow1 locoweed locoweed", "yellow:3").limit == 9
    assert copied("green1 locoweed locoweed").extras == {"rubies": 2}
    assert copied("purple1 locoweed white1").extras == {"points": 1, "rubies": 1}
    assert copied("green2 locoweed white3 white2 white2", "green:3").spaces[-1] == 11 + 4
    assert copied("green4 white1 white1 locoweed", "green:2").options == ["yellow1", "purple1", "decline"]
    seats = stopped("black1 locoweed white3"), stopped("black1 white3")
    ann, ben = table(*seats, phase="chip_actions", books="locoweed:6")
    assert (ann.extras, ben.extras) == ({"droplet": 1, "rubies": 1}, {})
    ann, ben = table(*seats, phase="chip_actions", books="6")
    assert (ann.extras, ben.extras) == ({"droplet": 1, "rubies": 1}, {"rubies": 1})


def test_to_all_else_it_is_locoweed():
    assert copying("orange1 locoweed locoweed red1").spaces == [1, 2, 3, 5]
    assert copying("orange1 locoweed blue2", "blue:5").score == 0
    assert copying("orange1 locoweed", card="pumpkin_patch_party").spaces == [2, 3]
    assert copied("purple1 green4 purple1 white1 locoweed orange1 locoweed", "purple:6").extras == {
        "points": 4 + 1 + 1
    }
    assert copied("green4 locoweed purple1 locoweed white2", "purple:6").extras == {"points": 1 + 2}


def test_a_copied_purple_raises_purple_4_s_tier_but_not_purple_2_s():
    assert copied("blue2 locoweed purple1 locoweed", "2").options == ["trade_one", "decline"]
    player = copied("blue2 locoweed purple1 locoweed", "4")
    assert player.options == ["blue2_to_blue4", "decline"]
    assert player.do(">blue2_to_blue4").pot == "locoweed purple1 locoweed"


def test_a_copy_lasts_the_round_though_its_original_leaves_and_no_longer():
    player = copied("purple1 green1 locoweed", "purple:4 green:1", rubies=0)
    assert player.do(">green1_to_green2").rubies == 2
    player = copying("green4 locoweed white1 white1 stop").buy()
    assert (player.round, player.do("locoweed").spaces) == (4, [player.rats + 1])
