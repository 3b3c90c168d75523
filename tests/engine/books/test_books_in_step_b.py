"""Black, green and purple."""

import pytest

from scenes import about, brew, seat, table

SEVEN = "white3 white2 white2"
STEP = {"droplet": 1}
STEP_AND_RUBY = {"droplet": 1, "rubies": 1}


def moths(*counts, **given):
    seats = [seat(pot="black1 " * count + "white3") for count in counts]
    return [player.extras for player in table(*seats, phase="chip_actions", **given)]


@about("black:duel")
def test_two_players_compare_their_moths():
    assert moths(1, 1) == [STEP, STEP]
    assert moths(2, 1) == [STEP_AND_RUBY, {}]
    assert moths(0, 4) == [{}, STEP_AND_RUBY]
    assert moths(0, 0) == [{}, {}]


@about("black")
def test_three_players_compare_with_each_neighbour():
    assert moths(2, 1, 0) == [STEP_AND_RUBY, STEP, {}]
    assert moths(1, 1, 0) == [STEP, STEP, {}]
    assert moths(1, 1, 1) == [{}, {}, {}]


def test_the_player_opposite_is_no_neighbour():
    assert moths(1, 0, 3, 0) == [STEP_AND_RUBY, {}, STEP_AND_RUBY, {}]


def test_a_moth_in_the_bag_counts_for_nothing():
    assert brew("white3 stop", bought="black1").extras == {}


@about("green:1")
@pytest.mark.parametrize(
    ("pot", "rubies"),
    [
        ("green4", 1),
        ("green1 green2", 2),
        ("green1 red4", 1),
        ("green1 white1 white1", 0),
        ("green1 " * 3, 2),
    ],
)
def test_spider_gives_a_ruby_among_the_last_two_chips(pot, rubies):
    assert brew(f"{pot} stop").extras.get("rubies", 0) == rubies


def test_a_flasked_white_does_not_push_a_spider_out():
    assert brew("green1 white2 white1 flask stop").extras == {"rubies": 1}


@about("green:2")
def test_green_two_gives_a_chip_by_its_value():
    assert brew("white2 green1 stop", books="green:2").extras == {"chips": "orange1"}
    assert brew("green2 stop", books="green:2").options == ["blue1", "red1", "decline"]
    assert brew("green4 stop", books="green:2").options == ["yellow1", "purple1", "decline"]
    assert brew("green2 green4 stop >red1 >purple1", books="green:2").extras == {"chips": "red1 purple1"}


def test_green_two_gives_no_closed_or_sold_out_chip():
    assert brew("green4 stop", books="green:2", round=1).extras == {}
    assert brew("green4 stop", books="green:2", round=2).extras == {"chips": "yellow1"}
    assert brew("green2 stop", books="green:2", sold_out="blue1").extras == {"chips": "red1"}


def test_a_purple_from_green_two_goes_into_the_bag_and_does_not_score():
    assert brew("green4 stop >purple1", books="green:2").extras == {"chips": "purple1"}


@about("green:3")
def test_green_three_moves_the_last_chip_on_at_exactly_seven():
    you = brew(f"green1 green2 {SEVEN} orange1 stop", books="green:3")
    assert (you.spaces[-1], you.coins, you.score) == (14, 15, 3)
    assert brew("green1 green2 white3 white2 white1 stop", books="green:3").space == 10
    assert brew(f"green2 {SEVEN} white1", books="green:3").space == 11


def test_green_three_needs_seven_under_a_raised_limit_too():
    assert brew(f"green2 yellow1 {SEVEN} stop", books="3").space == 13
    assert brew(f"green2 yellow1 {SEVEN} white1 stop", books="3").space == 12


def test_green_three_comes_too_late_for_the_die_but_not_for_the_ruby():
    ann, ben = table(
        seat(pot=f"green4 {SEVEN}"), seat(pot="white1", droplet=12), books="green:3", phase="die"
    )
    assert (ann.kind, ben.kind) == ("", "chance")
    ben.do("@orange1")
    assert (ann.space, ann.rubies) == (16, 1)


def test_green_three_counts_for_the_tie_break():
    ann, ben = table(
        seat(pot=f"green2 {SEVEN}"),
        seat(pot="white1", droplet=9),
        books="green:3",
        phase="chip_actions",
        round=9,
    )
    assert (ann.score, ben.score, ann.game.winners()) == (4, 4, [0])


def test_green_three_stops_at_the_last_space():
    assert brew(f"green4 {SEVEN} stop", droplet=39, books="green:3").spaces[-1] == 52


def test_green_three_moves_a_purple_before_it_scores():
    assert brew(f"green1 {SEVEN} purple1 stop", books="3").extras == {"points": 1}


def test_a_blue_moved_onto_a_ruby_by_green_three_wins_nothing():
    you = brew(f"green2 {SEVEN} blue2 stop", books="3")
    assert (you.spaces[-1], you.extras) == (13, {})


@about("green:4")
def test_green_four_sells_a_droplet_step_for_each_green():
    you = brew("green1 green2 stop", rubies=3, books="green:4")
    assert you.options == ["one_step", "two_steps", "decline"]
    assert (you.do(">two_steps").extras, you.coins) == ({"rubies": -2, "droplet": 2}, 4)
    assert brew("white2 green1 stop", rubies=3, books="green:4").options == ["one_step", "decline"]
    assert brew("green1 green2 stop", rubies=1, books="green:4").options == ["one_step", "decline"]


def test_rubies_from_the_die_and_black_can_pay_green_four():
    you, _ = table(seat(pot="black1 green1 green1"), seat(pot="white1"), books="green:4", phase="die")
    assert you.do("@ruby >two_steps").extras == {"droplet": 3}


def test_a_ruby_from_blue_three_can_pay_green_four():
    assert brew("orange1 blue4 green1 stop >one_step", books="green:4 blue:3").extras == {"droplet": 1}


def test_rubies_from_purple_and_the_space_come_too_late_for_green_four():
    you = brew("purple1 purple1 green2 stop", books="green:4")
    assert (you.rubies, you.droplet, you.kind) == (2, 0, "buy")


@about("purple:1", "example:four_purples")
@pytest.mark.parametrize(
    ("purples", "reward"),
    [
        (1, {"points": 1}),
        (2, {"points": 1, "rubies": 1}),
        (3, {"points": 2, **STEP}),
        (4, {"points": 2, **STEP}),
    ],
)
def test_ghosts_breath_gives_one_reward_by_its_number(purples, reward):
    assert brew("purple1 " * purples + "white2 stop").extras == reward


@about("purple:2")
@pytest.mark.parametrize(
    ("trade", "traded", "reward"),
    [
        ("trade_one", 1, {"points": 1, "rubies": 1, "chips": "black1"}),
        ("trade_two", 2, {"points": 3, "droplet": 1, "chips": "green1 blue2"}),
        ("trade_three", 3, {"points": 6, "rubies": 1, "droplet": 2, "chips": "yellow4"}),
    ],
)
def test_purple_two_makes_one_trade_and_keeps_the_scoring_space(trade, traded, reward):
    you = brew(f"white3 {'purple1 ' * 4} stop >{trade}", books="purple:2")
    assert you.extras == {**reward, "lost": " ".join(["purple1"] * traded)}
    assert (you.kind, you.coins, you.left("purple1")) == ("buy", 8, 15 - 4 + traded)


def test_purple_two_offers_only_what_the_pot_can_pay_and_may_be_declined():
    you = brew("purple1 purple1 stop", books="purple:2", bought="3x purple1")
    assert you.options == ["trade_one", "trade_two", "decline"]
    assert you.do(">decline").extras == {}


def test_purple_two_pays_the_rest_when_a_chip_is_sold_out():
    you = brew("purple1 purple1 stop >trade_two", books="purple:2", sold_out="blue2")
    assert you.extras == {"points": 3, "droplet": 1, "chips": "green1", "lost": "purple1 purple1"}


def test_traded_purples_do_not_bring_a_green_back_into_the_last_two():
    assert brew("green1 purple1 purple1 stop >trade_two", books="purple:2").rubies == 0


@about("purple:3")
@pytest.mark.parametrize(("space", "points"), [(9, 0), (10, 1), (24, 1), (25, 2), (44, 2), (45, 3), (51, 3)])
def test_purple_three_scores_by_the_coin_number_under_it(space, points):
    assert brew("purple1 stop", droplet=space - 1, books="purple:3").extras.get("points", 0) == points


def test_every_purple_scores_under_purple_three():
    assert brew("purple1 " * 4 + "stop", droplet=22, books="purple:3").extras == {"points": 1 + 1 + 2 + 2}


@about("purple:4")
@pytest.mark.parametrize(
    ("purples", "swaps"),
    [
        (1, {"red1_to_red2"}),
        (2, {"red1_to_red2", "green2_to_green4"}),
        (3, {"red1_to_red2", "green2_to_green4", "red1_to_red4"}),
    ],
)
def test_purple_four_offers_the_swaps_that_its_number_reaches(purples, swaps):
    you = brew(f"red1 green2 yellow4 white1 orange1 black1 {'purple1 ' * purples} stop", books="purple:4")
    assert set(you.options) == swaps | {"decline"}


def test_purple_four_swaps_once_through_the_supply_and_keeps_the_scoring_space():
    you = brew("red1 purple1 purple1 red1 stop >red1_to_red2", books="purple:4")
    assert (you.extras, you.coins, "red2" in you.bag) == ({"chips": "red2", "lost": "red1"}, 5, True)
    assert (you.left("red1"), you.left("red2")) == (12 - 1, 8 - 1)


def test_purple_four_cannot_swap_for_a_sold_out_chip():
    assert brew("red1 white1 purple1 stop", books="purple:4", sold_out="red2").kind == "buy"


def test_a_green_acts_before_purple_four_swaps_it():
    you = brew("white1 purple1 green1 stop >green1_to_green2", books="purple:4")
    assert you.extras == {"rubies": 1, "chips": "green2", "lost": "green1"}


def test_step_b_goes_in_turn_order():
    ann, ben = table(seat(pot="green2"), seat(pot="green2"), books="green:2", phase="chip_actions", first=1)
    assert (ann.kind, ben.kind) == ("", "choice")
    ben.do(">red1")
    assert ann.kind == "choice"
