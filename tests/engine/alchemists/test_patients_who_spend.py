from functools import partial

import pytest

from scenes import about, seat

SEVEN = "white3 white2 white2"
BLOWN = f"{SEVEN} white1"


@pytest.fixture
def nose(play):
    return partial(play.brew, patient="carrot_nose", essence=5)


@pytest.fixture
def ears(play):
    return partial(play.brew, patient="wing_ears", essence=5)


@pytest.fixture
def hump(play):
    return partial(play.brew, patient="witchs_hump", essence=4)


@pytest.fixture
def forgetful(play):
    return partial(play.brew, patient="forgetfulness", essence=5)


def essence(you):
    return you.counters["essence"]


# Carrot Nose


@about("carrot_nose")
def test_carrot_nose_pays_two_for_each_ruby_space_while_the_essence_lasts(nose):
    you = nose("white2 orange1 >ruby_space orange1 >ruby_space orange1")
    assert (you.spaces, essence(you), you.rubies, you.kind) == ([2, 5, 9, 10], 1, 0, "brew")


def test_carrot_nose_is_asked_before_the_chip_lands_and_only_for_oranges(nose):
    you = nose("green1 white1 orange1")
    assert (you.pot, you.kind) == ("green1 white1", "choice")
    assert (you.do(">decline").spaces, essence(you)) == ([1, 2, 3], 5)


@pytest.mark.parametrize(
    ("start", "space"), [({}, 5), ({"droplet": 5}, 9), ({"droplet": 7, "rats": 3}, 13), ({"droplet": 50}, 52)]
)
def test_the_first_ruby_space_beyond_the_start(nose, start, space):
    assert nose("orange1 >ruby_space", **start).spaces == [space]


def test_an_orange6_goes_to_the_next_ruby_space_even_if_that_is_nearer(both):
    assert both.brew("white3 orange6 >ruby_space", patient="carrot_nose", essence=2).spaces == [3, 5]


def test_carrot_nose_adds_no_bonus_and_uses_up_a_doubling(nose):
    assert nose("orange1 >ruby_space", card="Pumpkin Patch Party").spaces == [5]
    assert nose("yellow1 orange1 >ruby_space white2", books="yellow:2").spaces == [1, 5, 7]


def test_an_orange_from_blue_1_is_drawn(nose):
    assert nose("blue1 (orange1) >orange1 >ruby_space").spaces == [1, 5]


@pytest.mark.parametrize(
    ("script", "given"),
    [
        ("red1 >draw_aside ({chip}) >place_{chip}", {"books": "red:6"}),
        (">silver ({chip} green1) >{chip}", {"witches": ["silver2"], "bag": "{chip} green1"}),
    ],
)
@pytest.mark.parametrize(
    ("patient", "chip", "use"), [("carrot_nose", "orange1", "ruby_space"), ("wing_ears", "white2", "double")]
)
def test_a_chip_from_red_6_or_silver_2_is_drawn(both, script, given, patient, chip, use):
    given = {**given, "bag": given.get("bag", "red1 {chip} white1").format(chip=chip)}
    assert use in both.brew(script.format(chip=chip), patient=patient, essence=2, **given).options


@pytest.mark.parametrize(
    ("patient", "chip"), [("carrot_nose", "orange1"), ("wing_ears", "white2"), ("witchs_hump", "green4")]
)
def test_no_essence_is_spent_after_stopping(both, patient, chip):
    given = {"patient": patient, "essence": 6, "bag": f"red1 {chip}"}
    you = both.brew(f"red1 >draw_aside ({chip}) stop", books="red:6", **given)
    assert you.pot == f"red1 {chip}"
    assert you.phase != "waiting_chips"
    you = both.brew(f"red1 stop ({chip}) >{chip}", card="Strong Ingredient", **given)
    assert you.pot == f"red1 {chip}"
    assert you.phase != "card_after_brewing"


@pytest.mark.parametrize(
    ("patient", "chip", "use"), [("carrot_nose", "orange1", "ruby_space"), ("wing_ears", "white2", "double")]
)
def test_a_starter_is_drawn(both, patient, chip, use):
    assert use in both.begin(patient=patient, essence=2, books="green:5", held={"starters": chip}).options


def test_in_a_stir_essence_is_spent_between_stirs(play):
    ann, ben = play.table(seat(patient="carrot_nose", counters={"essence": 2}), seat(), round=9)
    ann.do("draw"), ben.do("white1"), ann.do("orange1")
    assert (ann.do(">ruby_space").spaces, ann.status) == ([5], "brewing")


def test_a_second_chance_restores_the_essence(nose):
    you = nose("orange1 >ruby_space white1 white1 white1 white1", card="A Second Chance")
    assert (essence(you), essence(you.do(">begin_again"))) == (3, 5)


# Wing Ears


@about("wing_ears")
def test_wing_ears_moves_a_white3_six_and_it_counts_three(ears):
    you = ears("white3 >double")
    assert (you.spaces, you.white, essence(you)) == ([6], 3, 3)


def test_wing_ears_returns_a_white_for_three_and_that_was_a_draw(ears):
    you = ears("white3 >return", bag="white3 orange1")
    assert (you.pot, you.white, essence(you), you.bag) == ("", 0, 2, "white3 orange1")
    assert (you.flask, you.can_stop, you.can_flask) == (True, True, False)


def test_at_six_both_uses_are_open_for_a_white1_and_neither_for_a_white2(ears):
    given = {"pot": "white3 white2 white1", "bag": "white1 white2"}
    assert {"double", "return"} <= set(ears("white1", **given).options)
    assert ears("white2", **given).exploded


@pytest.mark.parametrize(("have", "uses"), [(1, set()), (2, {"double"}), (3, {"double", "return"})])
def test_wing_ears_offers_what_can_be_paid(ears, have, uses):
    assert {"double", "return"} & set(ears("white1", essence=have).options) == uses


def test_wing_ears_is_used_as_often_as_the_essence_lasts(ears):
    you = ears("white1 >double white2 >return white1 >double white1 >return white1", essence=10)
    assert (you.spaces, essence(you)) == ([2, 4, 5], 0)


def test_a_doubled_white_can_be_flasked_and_the_essence_is_not_refunded(ears):
    you = ears("orange1 white3 >double flask")
    assert (you.space, you.white, essence(you)) == (2, 0, 3)


def test_wing_ears_does_not_double_on_top_of_yellow_2(ears):
    you = ears("yellow1 white2", books="yellow:2")
    assert "double" not in you.options
    assert you.do(">decline").spaces == [1, 5]


def test_red_4s_space_is_added_after_the_doubling(ears):
    assert ears("red1 white1 >double", books="red:4").spaces == [1, 1 + 2 + 1]


def test_a_returned_white_uses_up_cover_but_not_well_stirred_or_a_doubling(ears):
    given = {"books": "blue:2", "pot": "white3 white2", "bag": "blue1 white1 white3", "essence": 3}
    assert not ears("blue1 white1 >return white3", **given).covered
    assert ears("blue1 white3", **given).covered
    assert ears("white1 >return white2", card="Well Stirred", essence=3).source.id == "well_stirred"
    assert ears("yellow1 white1 >return green2", books="yellow:2").spaces == [1, 5]


def test_a_returned_white_was_that_stir(play):
    ann, ben = play.table(seat(patient="wing_ears", counters={"essence": 3}), seat(), round=9)
    ann.do("draw"), ben.do("white1"), ann.do("white3 >return")
    assert (ann.pot, ann.kind, ann.can_stop) == ("", "brew", True)


def test_a_raised_limit_lets_wing_ears_act_on_more_whites(ears):
    assert "return" in ears("white1", pot=SEVEN, bag="white1", card="Living in Luxury").options


# Witch's Hump


@about("witchs_hump")
def test_witchs_hump_pays_for_a_four_chip_on_five_and_a_purple_on_nine(hump):
    you = hump("white1 green4 >reward white3 purple1 >reward")
    assert (you.spaces, you.extras, essence(you)) == ([1, 5, 8, 9], {"points": 3, "chips": "yellow1"}, 0)


@pytest.mark.parametrize(
    ("chips", "value", "roll", "extras"),
    [
        ("white1 orange1 green1 blue1 red1 yellow1", 1, "", {"rubies": 1}),
        ("black1", 1, "@2_points", {"points": 2}),
        ("white2 green2 blue2 red2 yellow2", 2, "@2_points", {"points": 2}),
        ("purple1", 1, "", {"chips": "yellow1"}),
        ("white3", 3, "", {"chips": "yellow1"}),
        ("locoweed", 1, "", {"points": 3}),
        ("green4 blue4 red4 yellow4", 4, "", {"points": 3}),
    ],
)
def test_witchs_humps_reward_for_every_chip(hump, chips, value, roll, extras):
    for chip in chips.split():
        you = hump(f"{chip} >reward {roll}", droplet=5 - value, books="blue:2")
        assert (you.extras, essence(you), you.kind) == (extras, 2, "brew"), chip


def test_witchs_hump_needs_a_ruby_space_and_two_essence(hump):
    assert hump("green4").kind == hump("white1 green4", essence=1).kind == "brew"
    assert essence(hump("white1 green4 >decline")) == 4


def test_the_printed_value_counts_where_the_chip_ends_up(hump):
    assert hump("yellow1 green2 >reward @ruby", books="yellow:2").extras == {"rubies": 1}
    assert hump("white2 red1 >reward", books="red:3").extras == {"rubies": 1}


def test_witchs_hump_waits_for_yellow_5_and_6_to_move_the_chip(both):
    given = {"patient": "witchs_hump", "essence": 2, "rubies": 1}
    assert both.brew("yellow2 (white3) >reward @1_point", books="yellow:5", **given).spaces == [5]
    assert both.brew("yellow2 (white1)", books="yellow:5", droplet=3, **given).kind == "brew"
    assert both.brew("yellow2 >pay >reward @1_point", books="yellow:6", **given).spaces == [5]


def test_witchs_hump_comes_before_any_further_chip_and_a_chip_won_can_be_drawn(hump):
    you = hump("blue2 >reward @orange1 (orange1)", droplet=3, bag="blue2")
    assert you.options == ["orange1", "none"]
    assert hump("purple1 >reward yellow1", droplet=4, bag="purple1").spaces == [5, 6]


def test_witchs_hump_comes_before_red_6s_draw(both):
    you = both.brew("red1 >reward", patient="witchs_hump", essence=2, droplet=4, books="red:6")
    assert (you.rubies, you.source.id) == (1, "red:6")


def test_a_white_earns_even_if_it_explodes_the_pot_or_is_flasked(hump):
    you = hump("white1 >reward", pot=SEVEN, bag="white1", droplet=1)
    assert (you.exploded, you.extras) == (True, {"rubies": 1})
    you = hump("green4 white1 >reward flask")
    assert (you.pot, you.rubies, essence(you)) == ("green4", 1, 2)


def test_witchs_hump_is_asked_before_well_stirred_and_a_second_chance(hump):
    assert hump("green4 white1 >reward", card="Well Stirred").source.id == "well_stirred"
    assert hump("orange1 " * 5 + ">reward", card="A Second Chance").source.id == "a_second_chance"


def test_witchs_hump_is_asked_before_silver_1(both):
    you = both.brew(
        "white1 >reward",
        patient="witchs_hump",
        essence=2,
        pot=SEVEN,
        bag="white1",
        droplet=1,
        witches=["silver1"],
    )
    assert (you.rubies, you.options) == (1, ["silver", "pass"])


def test_witchs_hump_is_asked_before_a_forced_stop(hump):
    assert hump("green4 >reward", droplet=1, bag="green4").extras["points"] == 3
    assert hump("red4 >reward", droplet=50).extras == {"points": 3}


def test_an_orange6_earns_nothing(both):
    you = both.brew("orange6", patient="witchs_hump", essence=4, droplet=3)
    assert (you.spaces, you.kind) == ([9], "brew")


def test_a_droplet_step_moves_no_chip_and_leaves_this_rounds_start(hump):
    you = hump("white2 >reward @droplet", droplet=3)
    assert (you.droplet, you.spaces) == (4, [5])
    assert you.do("flask green1").spaces == [4]


def test_reds_placed_after_the_stop_earn_nothing(hump):
    you = hump("white3 red2 stop >place", books="red:2")
    assert (you.spaces, you.extras) == ([3, 5], {})
    assert you.phase != "after_brewing"


def test_the_pot_is_full_doubles_witchs_humps_roll(hump):
    you = hump("white3 green2 >reward @ruby @ruby", card="The Pot Is Full")
    assert (you.rubies, you.kind) == (2, "brew")


def test_a_tubes_chip_won_while_brewing_can_be_drawn_that_round(hump):
    you = hump("green2 >reward @droplet >tubes", droplet=3, test_tubes=True, tubes=2, bag="green2")
    assert you.do("blue1").spaces == [5, 6]


def test_a_sold_out_yellow_is_no_reward(hump):
    assert hump("purple1", droplet=4, sold_out="yellow1").kind == "brew"


# Forgetfulness


@about("forgetfulness")
def test_forgetfulness_returns_a_red4_for_four_and_the_gap_stays(forgetful):
    you = forgetful("red4 white1 green1 >return_red4")
    assert (you.pot, you.spaces, essence(you), you.bag.count("red4")) == ("white1 green1", [5, 6], 1, 1)


def test_forgetfulness_returns_no_white_or_locoweed_and_nothing_too_dear(forgetful):
    assert forgetful("white1 locoweed green4 red2 black1", essence=3).optional == [
        "return_red2",
        "return_black1",
    ]


def test_forgetfulness_is_used_as_often_as_the_essence_lasts(forgetful):
    you = forgetful("green2 red2 orange1 white1 >return_green2 >return_orange1 >return_red2")
    assert (you.pot, you.space, essence(you)) == ("white1", 7, 0)


def test_an_orange6_costs_six(both):
    assert both.brew("orange6", patient="forgetfulness", essence=5).optional == []
    assert essence(both.brew("orange6 >return_orange6", patient="forgetfulness", essence=7)) == 1


def test_the_position_falls_back_when_the_last_chip_leaves(forgetful):
    assert forgetful("white1 red4 >return_red4 green1").spaces == [1, 2]
    assert forgetful("red4 >return_red4 green1", droplet=2, rats=1).spaces == [4]


def test_only_the_last_chips_doubling_comes_back(forgetful):
    assert forgetful("yellow1 green2 >return_green2 white1", books="yellow:2").spaces == [1, 3]
    assert forgetful("yellow1 green2 white1 >return_green2 white1", books="yellow:2").spaces == [1, 6, 7]


def test_a_chip_that_leaves_keeps_what_it_earned_and_acts_again(forgetful):
    you = forgetful("white3 blue2 >return_blue2", books="blue:4")
    assert (you.score, you.do("blue2").score) == (2, 4)


def test_a_doubling_or_a_cover_outlasts_the_chip_that_began_it(forgetful):
    assert forgetful("white1 yellow1 >return_yellow1 green2", books="yellow:2").spaces == [1, 5]
    you = forgetful(f"{SEVEN} blue1 >return_blue1 white1", books="blue:2")
    assert you.exploded
    assert you.covered


def test_books_no_longer_count_a_chip_that_left(forgetful):
    assert forgetful("orange1 white1 >return_orange1 red1").spaces == [2, 3]
    assert forgetful("red1 green1 >return_red1 white1", books="red:4").spaces == [2, 3]
    assert forgetful("yellow1 green1 >return_yellow1 yellow1", books="yellow:4").spaces == [3, 5]
    assert forgetful("green1 orange1 white1 >return_orange1 stop").extras == {"rubies": 1}


def test_a_limit_that_falls_explodes_nothing_until_the_next_white(forgetful):
    you = forgetful(f"yellow1 {BLOWN} >return_yellow1 orange1", books="yellow:3")
    assert (you.limit, you.white, you.exploded) == (7, 8, False)
    assert you.do("white1").exploded


def test_forgetfulness_is_closed_after_an_explosion_a_stop_or_during_a_choice(play):
    for script in (f"orange1 {BLOWN}", "orange1 stop", "orange1 blue1 (white1)"):
        you, _ = play.table(seat(patient="forgetfulness", counters={"essence": 5}), seat())
        assert not [move for move in you.do(script).moves if "return" in move], script


def test_forgetfulness_works_with_an_empty_bag_or_a_chip_on_the_last_space(forgetful):
    assert forgetful("green1 >return_green1 green1", bag="green1").spaces == [1]
    assert forgetful("white1 red4 >return_red4 green1", droplet=49).spaces == [50, 51]


def test_in_a_stir_a_chip_is_returned_between_stirs(play):
    ann, _ben = play.table(
        seat(pot="orange1 white1", patient="forgetfulness", counters={"essence": 2}), seat(), round=9
    )
    assert (ann.do(">return_orange1").pot, ann.status) == ("white1", "brewing")
    assert ann.do("draw").optional == []


# The bowl


def test_the_bowl_allows_no_essence_action_but_wing_ears_return(both):
    full = {"droplet": 51, "essence": 6, "pot": "locoweed", "bag": "orange1 white1 green2 red1"}
    assert both.brew("orange1", patient="carrot_nose", **full).bowl == "orange1"
    assert both.brew("green2", patient="witchs_hump", **full).kind == "brew"
    assert both.brew("green2", patient="forgetfulness", **full).optional == []
    you = both.brew("white1", patient="wing_ears", **full)
    assert "double" not in you.options
    assert (you.do(">return").bowl, you.white) == ("", 0)


def test_the_position_stays_while_the_bowl_holds_a_chip(both):
    you = both.brew("red4 green1 >return_red4 orange1", patient="forgetfulness", essence=4, droplet=49)
    assert (you.pot, you.bowl, you.space) == ("", "green1 orange1", 53)
