"""Blue, red and yellow of sets 5 and 6."""

from functools import partial

import pytest

from quacks_engine import IllegalMove
from scenes import about, seat
from witch_scenes import brew, table


@about("blue:5")
@pytest.mark.parametrize(
    ("script", "points"),
    [
        ("orange1 orange1 orange1 blue2", 2),
        ("orange1 orange1 orange1 blue4", 0),
        ("orange1 orange1 orange1 orange6 blue4", 4),
        ("orange6 blue2", 0),
        ("orange6 blue1 blue1", 2),
        ("blue1 orange1", 0),
    ],
)
def test_blue_5_scores_its_value_with_as_many_oranges(script, points):
    assert brew(script, books="5").score == points


@about("blue:6")
@pytest.mark.parametrize(
    ("script", "space", "rubies"),
    [
        ("white1 white2 white1 orange1 blue4", 9, 2),
        ("white1 white2 white1 orange1 blue2", 7, 1),
        ("white1 orange1 blue1", 3, 0),
        ("white1 orange6 blue2", 9, 1),
        ("white1 blue1 blue2 blue4", 8, 3),
        ("white1 flask blue1", 1, 0),
        ("white1 white2 flask blue1", 2, 1),
        ("white2 white3 blue2", 7, 0),
    ],
)
def test_blue_6_pays_for_each_white1_among_the_chips_before_it(script, space, rubies):
    player = brew(script, books="6")
    assert (player.spaces[-1], player.rubies) == (space, rubies)


def test_blue_6_looks_past_a_gap():
    assert brew("white1 white2 yellow1 >return blue2", books="blue:6").rubies == 1


@about("red:5")
@pytest.mark.parametrize(
    ("script", "spaces"),
    [("red4 red1 red2", [4, 8, 12]), ("red1 red2 red1 red4", [1, 3, 5, 9]), ("green4 red1", [4, 5])],
)
def test_red_5_moves_the_highest_red_value_in_the_pot(script, spaces):
    assert brew(script, books="5").spaces == spaces


def test_yellow_2_doubles_all_that_red_5_gives():
    assert brew("red4 yellow1 red1", books="red:5 yellow:2").spaces == [4, 5, 13]


red6 = partial(brew, books="red:6")
ASIDE = "red1 >draw_aside"


@about("red:6")
def test_a_white_set_aside_by_red_6_counts_once_it_is_placed_and_explodes_a_stopped_pot():
    player = red6(f"white3 white2 {ASIDE} (white3)")
    assert (player.white, player.aside, player.exploded) == (5, "white3", False)
    player.do("stop")
    assert (player.spaces[-1], player.white, player.exploded, player.options) == (
        9,
        8,
        True,
        ["points", "coins"],
    )


def test_its_draw_may_be_declined_beforehand_but_not_afterwards():
    assert red6("red1").options == ["draw_aside", "decline"]
    assert (red6("red1 >decline").aside, red6("red1 >decline").moves) == ("", ["draw", "stop"])
    assert red6(f"{ASIDE} (white2)").moves == ["draw", "stop", "choose place_white2"]
    assert red6("red4", bag="red4").kind == "buy"


def test_placed_while_brewing_its_chip_is_like_any_draw():
    player = red6(f"{ASIDE} (white2) orange1 >place_white2")
    assert (player.spaces, player.white, player.aside) == ([1, 2, 4], 2, "")
    assert (player.do("flask").white, player.spaces, player.optional) == (0, [1, 2], [])
    assert red6(f"{ASIDE} (blue1) >place_blue1 (green1)").options == ["green1", "none"]
    assert red6(f"{ASIDE} (red2) >place_red2").options == ["draw_aside", "decline"]
    assert red6(f"{ASIDE} (white1) >place_white1", card="well_stirred").options == ["return", "keep"]


def test_only_placing_its_chip_uses_up_blue_2_s_cover():
    script = f"white3 white2 white2 blue2 {ASIDE} (white1)"
    assert red6(f"{script} >place_white1", books="red:6 blue:2").kind == "buy"
    assert red6(f"{script} orange1 >place_white1", books="red:6 blue:2").options == ["points", "coins"]


def test_its_chip_is_placed_even_after_an_explosion():
    player = red6(f"{ASIDE} (green4) white3 white2 white2 white1")
    assert (player.exploded, player.spaces[-1], player.rubies) == (True, 13, 1)


def test_several_may_wait_and_an_empty_bag_forces_no_stop_meanwhile():
    player = red6(f"{ASIDE} (white1) {ASIDE} (green2)", bag="red1 red1 white1 green2")
    assert player.moves == ["stop", "choose place_white1", "choose place_green2"]
    assert player.do(">place_green2").moves == ["stop", "choose place_white1"]


@pytest.mark.parametrize("stir", [{"round": 9}, {"always_stir": True}])
def test_in_stirring_it_is_placed_between_stirs(stir):
    ann, ben = table(
        seat(pot="red1", aside="green1", bought="red1"), seat(pot="white1"), books="red:6", **stir
    )
    ben.do("draw")
    assert (ann.do(">place_green1").pot, ann.kind, ben.status) == ("red1 green1", "brew", "committed")
    ann, _ = table(seat(pot="red1", aside="green1", bought="red1"), seat(pot="white1"), books="red:6", **stir)
    with pytest.raises(IllegalMove, match="committed"):
        ann.do("draw >place_green1")


def test_waiting_chips_go_in_by_turn_order_once_all_have_stopped_and_before_strong_ingredient():
    def waiting():
        return seat(pot="red1", aside="green1 white2", bought="red1")

    ann, ben = table(waiting(), waiting(), books="red:6", first=1, card="strong_ingredient")
    assert (ann.do("stop").kind, ann.aside) == ("", "white2 green1")
    assert (ben.do("stop").options, ann.kind) == (["place_white2", "place_green1"], "")
    assert (ben.do(">place_green1").pot, ben.kind) == ("red1 green1 white2", "")
    assert (ann.do(">place_white2").pot, ben.step) == ("red1 white2 green1", "peek")


def test_after_stopping_its_chips_act_but_draw_nothing():
    assert red6(f"white1 {ASIDE} (blue2) stop", books="6").extras == {"rubies": 1}
    assert red6(f"{ASIDE} (yellow2) stop >pay", books="6", rubies=1).spaces == [1, 6]
    assert red6(
        f"{ASIDE} (yellow2) stop (green4)", books="red:6 yellow:5", bought="red1 yellow2 green4"
    ).spaces == [1, 7]
    for chip in ("blue2", "red2"):
        player = red6(f"{ASIDE} ({chip}) stop")
        assert (player.kind, player.spaces, player.aside) == ("buy", [1, 3], "")


def test_after_stopping_a_waiting_doubling_or_cover_applies():
    assert red6(f"{ASIDE} (green4) yellow1 stop", books="red:6 yellow:2").spaces == [1, 2, 10]
    player = red6(f"white3 white2 white2 {ASIDE} (white1) blue1 stop", books="red:6 blue:2")
    assert (player.exploded, player.score, player.coins) == (True, 2, 11)


@pytest.mark.parametrize("rules", [[], ["flask_after_explosion"]])
def test_after_stopping_there_is_no_flask(rules):
    assert red6(f"{ASIDE} (white2) stop", house_rules=rules).kind == "buy"
    assert red6(f"white3 white2 white2 {ASIDE} (white1) stop", house_rules=rules).options == [
        "points",
        "coins",
    ]


def test_yellow_1_from_beside_the_pot_undoes_no_explosion():
    player = red6(f"{ASIDE} (yellow1) white3 white2 white2 white1 >return")
    assert (player.white, player.exploded, player.options) == (7, True, ["points", "coins"])


def test_nor_does_yellow_3_and_a_late_blue_2_covers_none():
    for books, chip in ("yellow:3", "yellow1"), ("blue:2", "blue4"):
        player = red6(f"{ASIDE} ({chip}) white3 white2 white2 white1", books=f"red:6 {books}")
        assert player.options == ["points", "coins"]


def test_a_pot_that_red_6_explodes_loses_the_die_and_pays_schadenfreude():
    seats = (
        seat(pot="white3 white2 white2 red1", aside="white1", bought="red1"),
        seat(pot="white1", stopped=True),
    )
    ann, ben = table(*seats, books="red:6", card="schadenfreude")
    ann.do("stop")
    assert (ben.do(">green2").step, ann.kind) == ("roll", "")


def test_beginning_again_returns_the_chips_that_red_6_set_aside():
    player = red6(f"{ASIDE} (green4) white1 white1 white1 white1 >begin_again", card="a_second_chance")
    assert (player.aside, player.pot, player.extras, len(player.bag.split())) == ("", "", {}, 11)


@about("yellow:5")
def test_yellow_5_moves_on_by_a_chip_that_goes_back():
    player = brew("yellow2 (white3)", books="5")
    assert (player.spaces, player.white, player.bag.count("white3")) == ([5], 0, 1)
    assert (player.moves, player.do("orange1").spaces) == (["draw", "stop"], [5, 6])


@pytest.mark.parametrize(("chip", "space"), [("locoweed", 2), ("orange6", 7), ("yellow4", 5), ("blue1", 2)])
def test_the_chip_that_yellow_5_draws_has_no_other_effect(chip, space):
    player = brew(f"yellow1 ({chip})", books="yellow:5 locoweed:5", rats=3, card="pumpkin_patch_party")
    assert (player.spaces, player.moves) == ([3 + space], ["draw", "stop"])


def test_not_even_a_white_that_would_explode_the_pot():
    assert not brew("white3 white2 white2 yellow1 (white1)", books="5").exploded
    assert brew("yellow1 (white1) white2", books="5", card="well_stirred").options == ["return", "keep"]


@pytest.mark.parametrize("ask", [False, True])
def test_yellow_5_s_draw_is_compulsory(ask):
    assert brew("yellow1", books="5", ask_every_action=ask).step == "peek"


def test_it_gives_nothing_from_an_empty_bag_and_uses_up_no_cover():
    assert brew("yellow4", books="5", bag="yellow4").spaces == [4]
    player = brew("white3 white2 white2 blue2 yellow1 (orange1) white1", books="yellow:5 blue:2")
    assert (player.exploded, player.kind) == (True, "buy")


@about("yellow:6")
def test_yellow_6_moves_3_further_for_a_ruby_once_for_each_yellow():
    player = brew("yellow2 >pay", books="6", rubies=2)
    assert (player.spaces, player.rubies, player.moves) == ([5], 1, ["draw", "stop"])
    assert brew("yellow2 >pay yellow1 >pay", books="6", rubies=2).spaces == [5, 9]
    player = brew("yellow2 >decline", books="6", rubies=2)
    assert (player.spaces, player.rubies) == ([2], 2)


def test_it_needs_a_ruby_which_may_have_just_been_won():
    assert brew("yellow1 >pay yellow1", books="6", rubies=1).kind == "brew"
    player = brew("white1 blue1 yellow1 >pay", books="6")
    assert (player.spaces, player.rubies) == ([1, 2, 6], 0)


def test_beginning_again_undoes_what_these_books_paid_and_cost():
    script = "orange1 blue1 yellow1 >pay white1 white1 >begin_again"
    assert brew(script, books="blue:5 yellow:6", rubies=1, card="a_second_chance").extras == {}


@about("ask_every_action")
def test_their_actions_can_be_declined():
    asking = partial(brew, ask_every_action=True)
    assert asking("orange1 blue1 >decline", books="5").score == 0
    assert asking("orange1 blue1 >use", books="5").score == 1
    assert asking("white1 blue1 >decline", books="6").rubies == 0
    assert asking("red4 red1 >decline", books="5").spaces == [4, 5]
    assert asking("red4 red1 >use", books="5").spaces == [4, 8]
    assert asking("red1", books="6").options == ["draw_aside", "decline"]
