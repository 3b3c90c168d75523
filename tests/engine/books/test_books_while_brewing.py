"""Blue, red and yellow."""

import pytest

from quacks_engine import IllegalMove
from scenes import about, brew, seat, table

SEVEN = "white3 white2 white2"


def got_both(you):
    assert you.exploded
    return you.kind == "buy" and you.score > 0


@about("blue:1", "example:offer")
@pytest.mark.parametrize(
    ("pick", "pot"), [("white3", "blue2 white3"), ("red1", "blue2 red1"), ("none", "blue2")]
)
def test_crow_skull_places_one_of_its_offer_or_none(pick, pot):
    you = brew("blue2 (white3 red1)", bag="blue2 white3 red1 orange1")
    assert you.options == ["white3", "red1", "none"]
    assert you.do(f">{pick}").pot == pot
    assert len(you.bag.split()) == 4 - len(pot.split())


def test_crow_skull_shows_as_many_chips_as_its_value():
    assert brew("blue1 (orange1)").options == ["orange1", "none"]
    assert brew("blue4 (orange1 white1 white2)").kind == "chance"
    assert brew("blue4 (orange1 white1 white2 green1)").kind == "choice"


def test_crow_skull_cannot_show_one_chip_twice():
    with pytest.raises(IllegalMove):
        brew("blue2 (white3 white3)", bought="blue2")


@about("example:offer_twins")
def test_only_one_of_two_like_chips_leaves_the_bag():
    you = brew("blue2 (orange1 orange1) >orange1", bag="blue2 orange1 orange1 white1")
    assert you.bag == "white1 orange1"


@about("example:offer_short")
def test_a_short_bag_offers_what_it_has():
    assert brew("blue4 (white1 red1)", bag="blue4 white1 red1").options == ["white1", "red1", "none"]
    assert brew("blue4", bag="blue4").kind == "buy"


def test_an_offered_chip_acts_so_crow_skulls_chain():
    assert brew("orange1 blue1 (blue1) >blue1 (red1) >red1").spaces == [1, 2, 3, 5]


def test_an_offered_white_can_explode_the_pot_or_be_flasked():
    assert brew(f"{SEVEN} blue1 (white1) >white1").exploded
    assert brew("blue1 (white3) >white3 flask").pot == "blue1"


@pytest.mark.parametrize("move", ["stop", "flask", "draw"])
def test_an_open_offer_must_be_answered_first(move):
    with pytest.raises(IllegalMove, match="choice must be answered"):
        brew(f"white1 blue1 (white2) {move}")


def test_a_crow_skull_on_the_last_space_offers_nothing():
    assert brew("blue2 @orange1", droplet=50).space == 53


@about("blue:2")
@pytest.mark.parametrize("value", [1, 2, 4])
def test_blue_two_covers_as_many_chips_as_its_value(value):
    def exploding_after(others):
        return brew(f"{SEVEN} blue{value} {'orange1 ' * others} white1", books="blue:2")

    assert got_both(exploding_after(value - 1))
    assert exploding_after(value).options == ["points", "coins"]


@about("example:cover_longer")
def test_covers_do_not_add_up():
    assert got_both(brew(f"{SEVEN} blue2 blue4 {'orange1 ' * 3} white1", books="blue:2"))
    assert not got_both(brew(f"{SEVEN} blue2 blue4 {'orange1 ' * 4} white1", books="blue:2"))


@about("example:cover_renewed")
def test_a_new_cover_replaces_a_shorter_rest():
    assert got_both(brew(f"{SEVEN} blue4 orange1 orange1 blue2 orange1 white1", books="blue:2"))
    assert not got_both(brew(f"{SEVEN} blue4 orange1 orange1 blue2 orange1 orange1 white1", books="blue:2"))


def test_a_short_cover_does_not_cut_a_longer_one():
    assert got_both(brew(f"{SEVEN} blue4 blue1 orange1 orange1 white1", books="blue:2"))


def test_a_flasked_white_uses_up_cover():
    assert not got_both(brew("white3 white2 blue2 white1 flask white1 white2", books="blue:2"))


def test_a_red_set_aside_uses_up_cover():
    assert not got_both(brew(f"{SEVEN} blue1 red1 white1 >return", books="2"))


def test_a_covered_explosion_does_not_roll_the_die():
    ann, ben = table(seat(pot=f"{SEVEN} blue1 white1"), seat(pot="white1"), books="blue:2", phase="die")
    assert (ann.kind, ben.kind) == ("", "chance")


def test_a_covered_explosion_in_the_last_round_scores_both_parts():
    assert brew(f"{SEVEN} blue1 white1", books="blue:2", round=9).score == 2 + 2


@about("blue:3")
def test_blue_three_takes_a_ruby_from_the_space_it_lands_on():
    assert brew("orange1 blue4", books="blue:3").rubies == 1
    assert brew("blue4 blue2", books="blue:3").rubies == 0


@about("blue:4")
@pytest.mark.parametrize("value", [1, 2, 4])
def test_blue_four_scores_its_value_on_a_ruby_space(value):
    assert brew(f"blue{value}", droplet=9 - value, books="blue:4").extras == {"points": value}
    assert brew(f"blue{value}", droplet=8 - value, books="blue:4").extras == {}


def test_what_a_blue_won_survives_an_explosion_and_is_paid_once():
    assert brew(f"orange1 blue4 {SEVEN} white1 >coins", books="blue:4").score == 4
    assert brew(f"orange1 blue4 {SEVEN} white1 >coins", books="blue:3").extras == {"rubies": 1}


def test_a_blue_that_would_pass_the_end_lands_on_its_ruby():
    assert brew("blue4", droplet=50, books="blue:3").rubies == 1


@about("red:1")
@pytest.mark.parametrize(("oranges", "moves"), [(0, 2), (1, 3), (2, 3), (3, 4), (5, 4)])
def test_toadstool_moves_further_after_pumpkins(oranges, moves):
    assert brew("orange1 " * oranges + "red2").spaces[-1] == oranges + moves


def test_a_later_pumpkin_does_not_move_a_toadstool():
    assert brew("red1 orange1").spaces == [1, 2]


@about("red:2")
def test_red_two_waits_beside_the_pot_and_is_placed_after_brewing():
    you = brew("white2 red4 orange1", books="red:2")
    assert (you.spaces, you.aside) == ([2, 3], "red4")
    assert you.do("stop").options == ["place", "keep", "return"]
    assert (you.do(">place").spaces, you.coins) == ([2, 3, 7], 8)


def test_a_kept_red_stays_out_of_the_bag_until_a_later_round_ends():
    you = brew("white1 red4 stop >keep", books="red:2")
    assert (you.round, you.aside, "red4" in you.bag) == (4, "red4", False)
    later = brew("white1 stop >place", kept="red4", books="red:2")
    assert later.spaces == [1, 5]
    assert "red4" in later.buy().bag


def test_a_kept_red_can_be_kept_again_or_returned():
    assert brew("white1 stop >keep", kept="red2", books="red:2").aside == "red2"
    you = brew("white1 stop >return", kept="red2", books="red:2")
    assert (you.aside, "red2" in you.bag) == ("", True)


def test_each_red_has_its_own_choice():
    you = brew("white3 red1 red4 red2 stop >place >keep >return", books="red:2")
    assert (you.pot, you.aside, "red1" in you.bag) == ("white3 red4", "red2", True)


def test_reds_wait_for_everyone_go_in_turn_order_and_can_win_the_die():
    ann, ben = table(seat(bought="red4"), seat(bought="red1"), books="red:2", first=1)
    assert ann.do("white1 red4 stop").options == []
    ben.do("white3 red1 stop")
    assert (ann.kind, ben.kind) == ("", "choice")
    ben.do(">place"), ann.do(">place")
    assert (ann.kind, ben.kind) == ("chance", "")


def test_a_red_can_be_placed_after_an_explosion():
    you = brew(f"red2 {SEVEN} white1 >place", books="red:2")
    assert (you.space, you.options) == (11, ["points", "coins"])


def test_a_placed_red_can_push_a_green_out_of_the_last_two():
    assert brew("red2 green1 white3 stop >keep", books="red:2").extras == {"rubies": 1}
    assert brew("red2 green1 white3 stop >place", books="red:2").extras == {}


def test_a_red_can_be_placed_on_a_full_pot():
    assert brew("red2 green2 >place", droplet=50, books="red:2").spaces == [52, 52]


def test_a_red_set_aside_counts_as_the_first_draw():
    assert brew("red1", books="red:2").moves == ["draw", "stop"]


def test_a_red_set_aside_ends_the_chance_to_flask():
    assert "flask" not in brew("white3 red1", books="red:2").moves


def test_a_red_from_an_offer_is_set_aside_too():
    you = brew("blue1 (red2) >red2", books="red:2")
    assert (you.pot, you.aside) == ("blue1", "red2")


def test_a_red_set_aside_leaves_the_doubling_for_the_next_chip():
    assert brew("yellow1 red4 white2 stop >place", books="2").spaces == [1, 5, 9]
    assert brew("red4 yellow1 stop >place", books="2").spaces == [1, 5]


def test_a_red_set_aside_does_not_come_between_a_white_and_a_mandrake():
    assert brew("white3 red1 yellow1 >return", books="red:2").pot == "yellow1"


@about("red:3", "example:red_after_white")
def test_red_three_adds_the_white_before_it():
    assert brew("white2 red1", books="red:3").spaces == [2, 5]
    assert brew("white3 red4 red1", books="red:3").spaces == [3, 10, 11]
    assert brew("red2 white2 orange1 red1", books="red:3").spaces == [2, 4, 5, 6]


def test_red_three_follows_the_last_chip_still_in_the_pot():
    assert brew("white1 white3 flask red1", books="red:3").spaces == [1, 3]
    assert brew("white3 flask red1", books="red:3").spaces == [1]


@about("red:4")
def test_red_four_makes_later_small_whites_move_two():
    you = brew("white1 red1 white1 red1 white1 white2", books="red:4")
    assert (you.spaces, you.white) == ([1, 2, 4, 5, 7, 9], 5)


@about("yellow:1", "example:white_returned")
def test_mandrake_returns_the_white_before_it_and_stays():
    you = brew("white3 yellow1 >return orange1")
    assert (you.spaces, you.white, you.flask, "white3" in you.bag) == ([4, 5], 0, True, True)


def test_mandrake_may_leave_the_white():
    assert brew("white3 yellow1 >keep").pot == "white3 yellow1"


@pytest.mark.parametrize(
    "script", ["yellow1", "white1 orange1 yellow1", "white1 white2 yellow1 >return yellow1"]
)
def test_mandrake_needs_a_white_directly_before_it(script):
    assert brew(script).moves == ["draw", "stop"]


def test_mandrake_follows_the_white_that_a_flask_uncovered():
    assert brew("white2 white3 flask yellow1 >return").white == 0


@about("yellow:2")
def test_yellow_two_doubles_only_the_next_chip():
    you = brew("yellow1 white3 orange1", books="yellow:2")
    assert (you.spaces, you.white) == ([1, 7, 8], 3)


def test_a_doubled_yellow_doubles_the_next():
    assert brew("yellow1 yellow2 green4", books="yellow:2").spaces == [1, 5, 13]


def test_the_doubling_waits_when_its_chip_is_put_back():
    assert brew("yellow1 white3 flask green2", books="yellow:2").spaces == [1, 5]
    assert brew("yellow1 orange1 white3 flask green2", books="yellow:2").spaces == [1, 3, 5]


@pytest.mark.parametrize(
    ("script", "books", "moves"),
    [
        ("orange1 yellow1 red2", "yellow:2", 2 * 2 + 1),
        ("red1 yellow1 white1", "yellow:2 red:4", 2 * 1 + 1),
        ("yellow1 white2 red1", "yellow:2 red:3", 1 + 2),
    ],
)
def test_other_bonuses_are_not_doubled(script, books, moves):
    *_, before, last = brew(script, books=books).spaces
    assert last - before == moves


def test_a_doubled_blue_acts_by_its_printed_value_where_it_lands():
    assert brew("yellow1 blue1 (green2) >green2", books="yellow:2").spaces == [1, 3, 5]
    assert brew("yellow1 blue2", books="yellow:2 blue:4").score == 2


@about("yellow:3")
@pytest.mark.parametrize(("yellows", "limit"), [(0, 7), (1, 8), (2, 8), (3, 9), (4, 9)])
def test_yellow_three_raises_the_limit(yellows, limit):
    you = brew("yellow1 " * yellows + SEVEN + " white1" * (limit - 7), books="yellow:3")
    assert (you.white, you.exploded) == (limit, False)
    assert you.do("white1").exploded


def test_the_raised_limit_lasts_one_round():
    assert brew("yellow1 stop", books="yellow:3").limit == 7


@about("yellow:4")
def test_yellow_four_moves_the_first_three_further():
    assert brew("yellow1 yellow1 orange1 yellow2 yellow1", books="yellow:4").spaces == [2, 5, 6, 11, 12]
