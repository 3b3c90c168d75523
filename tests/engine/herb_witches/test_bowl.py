"""The overflow bowl. With the droplet on 51 the first chip lands on the last space, 52."""

from functools import partial

import pytest

import witch_scenes
from scenes import about, seat
from scenes import brew as any_brew
from witch_scenes import stopped, table

brew = partial(witch_scenes.brew, droplet=51)
ROLL = "@orange1"  # of the die, which all on the spoon roll. It changes no score.


@about("bowl", "green:1")
def test_the_bowl_adds_half_its_values_to_the_spoon():
    player = brew("white1 orange6 green4 white2 orange1", droplet=48)
    assert (player.pot, player.spaces, player.bowl) == ("white1 orange6", [49, 52], "green4 white2 orange1")
    player.do(f"stop {ROLL}")
    assert (player.score, player.coins, player.rubies) == (18, 35, 0)


def test_a_chip_that_just_reaches_52_stays_in_the_pot_and_one_may_draw_on():
    player = brew("orange1")
    assert (player.spaces, player.bowl, player.moves) == ([52], "", ["draw", "stop"])


@pytest.mark.parametrize(
    ("bowl", "points"), [("", 15), ("white1", 15), ("locoweed locoweed", 16), ("orange6 white3", 19)]
)
def test_half_is_rounded_down_and_a_locoweed_is_worth_1(bowl, points):
    assert brew(f"orange1 {bowl} stop {ROLL}", books="locoweed:5", droplet=48, rats=3).score == points


@pytest.mark.parametrize("books", ["1", "2", "3", "4", "5", "6"])
def test_a_chip_in_the_bowl_has_no_action(books):
    chips = "blue1 red1 yellow1 purple1 black1 green1"
    player = brew(f"orange1 white1 {chips}", books=books, rubies=1)
    assert (player.bowl, player.aside, player.limit, player.white) == (f"white1 {chips}", "", 7, 1)
    player.do(f"stop {ROLL}")
    assert (player.kind, player.extras) == ("buy", {"points": 3, "chips": "orange1"})


def test_a_bowl_chip_pushes_no_green_out_of_the_last_two():
    assert brew(f"green1 white1 orange1 stop {ROLL}").rubies == 1


def test_its_whites_can_explode_the_pot_and_its_points_go_with_the_points():
    script = "orange1 white3 white2 white2"
    assert brew(script).explode_chance == 4 / 5
    assert (brew(f"{script} white1").exploded, brew(f"{script} white1").options) == (
        True,
        ["points", "coins"],
    )
    assert brew(f"{script} white1 >points", rubies=2).score == 19
    player = brew(f"{script} white1 >coins")
    assert (player.score, player.coins) == (0, 35)


def test_its_whites_count_for_exactly_7():
    script = "white3 white2 white2 stop"
    assert brew(script, card="seasoned_perfectly", test_tubes=True).tubes == 1


def test_all_safe_players_on_the_spoon_roll_whatever_their_bowls_hold():
    seats = [
        stopped("orange1", 53, bowl="green4", bought="green4"),
        stopped("orange1", 53),
        stopped("orange1", 52),
        stopped("white3 white2 white2", 53, bowl="white1"),
    ]
    players = table(*seats, phase="die")
    players[0].do("@ruby")
    players[1].do("@ruby")
    assert [event.seat for event in players[0].game.events if event.kind == "rolled"] == [0, 1]
    assert players[3].options == ["points", "coins"]


def test_the_bowl_is_emptied_into_the_bag():
    player = brew("orange1 green1 white3 stop @1_point").buy()
    assert (player.round, player.bowl, len(player.bag.split()), player.extras) == (4, "", 9, {"points": 3})


def test_no_copper_or_gold_witch_sees_the_bowl():
    pot = f"orange1 green2 blue1 red1 yellow1 purple1 stop {ROLL}"
    player = brew(pot, witches=["gold1", "copper1"], rubies=2).do(">gold").buy()
    assert (player.score, player.optional) == (15 + 3 + 3, [])
    assert brew(pot, witches=["gold2"]).optional == []


def test_silver_1_and_3_see_the_bowl():
    player = brew("orange1 white3 white2 white2 white1 >silver", witches=["silver1"])
    assert (player.exploded, player.white, player.bowl) == (False, 7, "white3 white2 white2")
    player = brew("orange1 white3 green1 white2 >silver >both", witches=["silver3"])
    assert (player.white, player.bowl) == (0, "green1")


def test_the_chip_on_52_loses_what_would_affect_the_next_chip():
    assert brew("blue2").moves == ["draw", "stop"]
    assert brew("red1", books="6").moves == ["draw", "stop"]
    assert brew("blue4 white3 white2 white2 white1", books="2").options == ["points", "coins"]
    player = brew("white2 yellow1", books="2", droplet=49, witches=["silver3"]).do(">silver orange1")
    assert (player.spaces, player.bowl) == ([52], "orange1")
    assert player.do(f"stop {ROLL}").score == 15


def test_its_other_actions_work():
    assert brew("blue1", books="3").extras == {"rubies": 1}
    assert brew("blue2", books="4").extras == {"points": 2}
    assert brew("yellow1", books="3").limit == 8
    assert brew("white1 blue1", books="6", droplet=50).extras == {"rubies": 1}
    assert brew("orange1 blue1", books="5", droplet=50).extras == {"points": 1}
    assert brew("white1 yellow1 >return", droplet=50).white == 0


def test_an_earlier_cover_reaches_into_the_bowl():
    player = brew("blue4 white3 white2 white2 white1", books="2", droplet=45)
    assert (player.bowl, player.exploded, player.score, player.coins) == (
        "white2 white2 white1",
        True,
        17,
        35,
    )


def test_the_flask_and_well_stirred_take_a_white_back_from_the_bowl():
    for player in (
        brew("orange1 green1 white3 flask"),
        brew("orange1 green1 white3 >return", card="well_stirred"),
    ):
        assert (player.pot, player.bowl, player.white, player.space) == ("orange1", "green1", 0, 53)


def test_a_chip_in_the_bowl_keeps_the_spoon_even_if_the_chip_on_52_leaves():
    player = brew("white3 green1 >silver", droplet=49, witches=["silver3"])
    assert (player.pot, player.space) == ("", 53)
    assert (player.do("orange1").pot, player.bowl) == ("", "green1 orange1")
    assert player.do(f"stop {ROLL}").score == 16


def test_green_3_then_moves_the_pot_s_last_chip_by_its_greens_and_no_further():
    script = "green1 white3 orange1 >silver white3 white2 white2 stop"
    player = brew(f"{script} {ROLL}", books="3", droplet=48, witches=["silver3"])
    assert (player.pot, player.spaces, player.space) == ("green1", [50], 53)


def test_with_an_empty_bowl_the_spoon_is_lost_with_the_chip_on_52():
    assert brew("white3 flask", droplet=49).space == 50
    assert brew("white3 white2 >silver >both", droplet=49, witches=["silver3"]).space == 50


def test_whatever_is_placed_on_a_full_pot_goes_to_the_bowl():
    assert brew("red2 orange1 stop >place", books="2").bowl == "red2"
    assert brew("red1 >draw_aside (green4) orange1 >place_green4", books="6", droplet=50).bowl == "green4"
    assert brew("red1 >draw_aside (green4) orange1 stop", books="6", droplet=50).bowl == "green4"
    assert (
        brew("orange1 >silver (blue2 green1) >blue2", witches=["silver2"], bag="orange1 blue2 green1").bowl
        == "blue2"
    )


def test_strong_ingredient_is_offered_on_52_and_its_white_explodes_nothing():
    script = "white3 white2 white2 stop (white1 white1 white1 green1 orange1) >white1"
    player = brew(script, card="strong_ingredient").do(ROLL)
    assert (player.bowl, player.exploded, player.score) == ("white2 white2 white1", False, 17)


def test_red_2_sets_no_red_aside_once_the_pot_is_full():
    player = brew("orange1 red4", books="2")
    assert (player.aside, player.bowl) == ("", "red4")


def test_the_bowl_breaks_no_tie():
    seats = [stopped("orange1", 53, bowl="green4", bought="green4"), stopped("orange1", 53, score=2)]
    ann, ben = table(*seats, round=9, phase="points")
    assert (ann.score, ben.score, ann.game.winners()) == (15 + 2 + 7 + 6, 2 + 15 + 7 + 6, [0, 1])


@about("final_coins_after_explosion")
def test_an_explosion_in_round_9_pays_the_bowl_with_the_better_part():
    script = "orange1 white3 white2 white2 white1"
    assert brew(script, round=9, counters={"pennies": []}).score == 19
    rule = ["final_coins_after_explosion"]
    assert brew(script, round=9, counters={"pennies": []}, house_rules=rule).score == 19 + 7


@about("always_stir")
def test_a_full_pot_goes_on_stirring():
    ann, ben = table(seat(droplet=51), seat(), always_stir=True)
    for chip in ("orange1", "green1"):
        ann.do("draw")
        ben.do("draw")
        ann.do(chip)
        ben.do(chip)
    assert (ann.bowl, ben.spaces) == ("green1", [1, 2])


def test_a_chip_in_the_bowl_beside_an_empty_pot_earns_nothing_from_witchs_hump():
    hump = {"patient": "witchs_hump", "counters": {"essence": 2}, "droplet": 51, "witches": ["silver3"]}
    script = "white3 >decline green1 >silver orange1"
    you = any_brew(script, expansions=["herb_witches", "alchemists"], **hump)
    assert (you.pot, you.bowl, you.kind, you.counters["essence"]) == ("", "green1 orange1", "brew", 2)
