import pytest

from quacks_engine import Refusal, narrate
from scenes import about, seat

SEVEN = "white3 white2 white2"
BLOWN = f"{SEVEN} white1"


def nervous(play, essence, bag, **given):
    return play.begin(patient="nervousness", essence=essence, bag=bag, **given)


def laid_out(you):
    return " ".join(chip.name for chip in you.held.get("laid out", ()))


# Nervousness


@about("nervousness")
def test_nervousness_on_five_lays_out_the_coloured_of_four_chips(play):
    you = nervous(play, 5, "white1 white2 green2 red1 orange1").do("(white1 white2 green2 red1)")
    assert (laid_out(you), you.bag, you.white, you.pot) == ("green2 red1", "white1 white2 orange1", 0, "")


def test_a_laid_out_chip_is_placed_at_any_time_with_its_action_and_counts_as_a_draw(play):
    you = nervous(play, 3, "orange1 red1 white1 white2").do("(orange1 red1)")
    assert not you.can_stop
    assert you.do(">use_orange1").can_stop
    assert (you.do("white1 >use_red1").spaces, laid_out(you)) == ([1, 2, 4], "")


def test_only_a_chip_that_was_laid_out_is_told_as_one(play):
    you = nervous(play, 2, "orange1 white1 white2").do("(orange1) white2 >use_orange1")
    told = " ".join(narrate(you.game.events, ["Ann", "Ben"]))
    assert "laid out orange1; drew white2; placed orange1 (laid out)" in told


def test_a_laid_out_chip_uses_up_blue_2s_cover(play):
    you = nervous(play, 2, f"orange1 blue1 {BLOWN}", books="blue:2").do(
        f"(orange1) {SEVEN} blue1 >use_orange1"
    )
    assert you.do("white1").exploded
    assert not you.covered


def test_no_laid_out_chip_is_placed_after_an_explosion(play):
    ann, _ = play.table(seat(patient="nervousness", counters={"essence": 2}), seat(), phase="before_brewing")
    assert (ann.do(f"(orange1) {BLOWN}").moves, laid_out(ann)) == ([], "orange1")


def test_laid_out_reds_are_set_aside_under_red_2(play):
    you = nervous(play, 3, "red2 green1 white1 white2", books="red:2").do("(red2 green1)")
    assert (you.aside, you.optional) == ("red2", ["use_green1"])
    assert play.rival_brews(you).do("white1 stop >place").spaces == [1, 3]


def test_nervousness_draws_after_the_card_and_the_rats(play):
    you, _ = play.reveal(
        "Choose Wisely", seat(patient="nervousness", counters={"essence": 2}), seat(score=5), idle=[1]
    )
    assert you.kind == "choice"
    assert (you.do(">purple1").rats, you.step) == (2, "peek")
    assert you.do("(purple1) >use_purple1").spaces == [3]


def test_nervousness_draws_before_a_starter(both):
    you = nervous(both, 2, "red1 white1", books="green:5", held={"starters": "blue1"})
    assert (you.pot, you.source.id) == ("", "nervousness")
    assert (you.do("(red1)").pot, you.source.id, you.bag) == ("blue1", "blue:1", "white1")


def test_in_a_stir_a_laid_out_chip_is_the_secret_choice(play):
    ann, ben = play.table(
        seat(patient="nervousness", counters={"essence": 2}), seat(), phase="before_brewing", round=9
    )
    ann.do("(orange1) >use_orange1")
    assert (ann.status, ann.pot, laid_out(ann)) == ("committed", "", "orange1")
    ben.do("white1")
    assert ann.pot == "orange1"


def test_an_empty_bag_forces_no_stop_while_a_chip_is_laid_out(play):
    you = nervous(play, 2, "green1 orange1").do("(green1) orange1")
    assert you.moves == ["stop", "choose use_green1"]


def test_unplaced_chips_stay_out_of_the_bag_until_the_round_ends(play):
    you = nervous(play, 2, "green2 white3 white1", card="Strong Ingredient").do("(green2)")
    play.rival_brews(you).do("white3 stop (white1)")
    assert you.options == ["white1", "none"]
    assert (you.do(">none").phase, you.bag, laid_out(you)) == ("shopping", "white1", "green2")
    assert (play.next_round(you).bag, laid_out(you)) == ("white1 white3 green2", "")


def test_gold_2_does_not_count_laid_out_chips(both):
    you = nervous(both, 2, "green2 red2 white3", witches=["gold2"]).do("(green2)")
    both.rival_brews(you).do("white3 stop >gold")
    assert you.extras == {"points": 2}


def test_a_second_chance_restores_the_same_laid_out_chips(play):
    you = nervous(play, 3, "green2 red1 5x orange1", card="A Second Chance").do("(green2 red1)")
    you.do(">use_green2 orange1 orange1 orange1 orange1 >begin_again")
    assert (laid_out(you), you.pot, you.kind, you.bag) == (
        "green2 red1",
        "",
        "brew",
        "orange1 " * 4 + "orange1",
    )


def test_a_short_bag_lays_out_what_it_has(play):
    assert laid_out(nervous(play, 10, "orange1 white1").do("(orange1 white1)")) == "orange1"


# Ear Worm


@about("ear_worm")
def test_ear_worms_whites_cannot_explode_the_pot_and_the_evaluation_uses_the_new_one(play):
    you = play.glass("ear_worm", 3, pot=f"{SEVEN} orange1", bag="white2 green1 red1", droplet=4).do(
        "white2 green1"
    )
    assert (you.spaces[-3:], you.exploded, you.space) == ([12, 14, 15], False, 16)
    assert (you.score, you.coins, you.rubies) == (3, 15, 1 + 1)  # the space's ruby and green 1's


def test_ear_worms_chips_can_win_the_die(play):
    worm = seat(pot="white1", bag="red4", patient="ear_worm", counters={"essence": 1})
    ann, ben = play.table(worm, seat(pot="white3"), phase="glasses")
    assert (play.settle(ann, 1).do("red4").step, ben.kind) == ("roll", "")


def test_ear_worms_draws_are_compulsory_and_allow_no_flask(play):
    you = play.glass("ear_worm", 3, bag="white2 white3 orange1").do("white2")
    assert (you.kind, you.moves) == ("chance", [])
    assert (you.do("white3").phase, you.flask, you.white) == ("shopping", True, 6)


def test_ear_worm_ends_early_with_an_empty_bag(play):
    assert play.glass("ear_worm", 10, bag="orange1").do("orange1").phase == "shopping"


def test_ear_worm_ends_on_the_last_space_unless_there_is_a_bowl(play):
    you = play.glass("ear_worm", 3, bag="red4 orange1 orange1", droplet=49).do("red4")
    if play.has_witches:
        assert you.do("orange1").bowl == "orange1"
    assert (you.spaces, you.phase) == ([50, 52], "die")


def test_an_exploded_pot_draws_too_and_stays_exploded(play):
    you = play.glass("ear_worm", 1, pot=BLOWN, bag="yellow2 red1").do("yellow2 >return")
    assert (you.space, you.exploded, you.options) == (11, True, ["points", "coins"])


def test_ear_worms_chips_act(play):
    assert play.glass("ear_worm", 1, pot="orange1", bag="red1").do("red1").spaces == [1, 3]
    assert play.glass("ear_worm", 1, bag="blue4", books="blue:4").do("blue4").extras == {"points": 4}


def test_ear_worm_gets_no_well_stirred(play):
    you = play.glass("ear_worm", 1, pot="orange1", bag="white2", card="Well Stirred").do("white2")
    assert (you.pot, you.phase) == ("orange1 white2", "shopping")


@pytest.mark.parametrize("witch", ["silver1", "silver2", "silver3", "silver4"])
def test_ear_worm_gets_no_witch(both, witch):
    you = both.glass("ear_worm", 3, pot=SEVEN, bag="white1 white1 red1", witches=[witch]).do("white1")
    assert (you.kind, you.optional) == ("chance", [])
    assert you.do("white1").phase == "shopping"


def test_a_chip_from_blue_1_is_extra_and_as_safe(play):
    you = play.glass("ear_worm", 3, pot=SEVEN, bag="blue1 white1 orange1 red1").do(
        "blue1 (white1) >white1 orange1"
    )
    assert (you.pot, you.exploded, you.phase) == (f"{SEVEN} blue1 white1 orange1", False, "shopping")


def test_a_chip_from_red_6_is_extra_as_safe_and_placed_when_the_draws_end(both):
    you = both.glass("ear_worm", 3, pot=SEVEN, bag="red1 white1 orange1 green1", books="red:6")
    you.do("red1 >draw_aside (white1) orange1")
    assert (you.pot, you.exploded, you.phase) == (f"{SEVEN} red1 orange1 white1", False, "shopping")


def test_a_red_that_red_2_sets_aside_is_one_of_the_draws_and_is_settled_after_them(play):
    you = play.glass("ear_worm", 3, bag="red2 orange1 green1", books="red:2").do("red2 orange1")
    assert you.options == ["place", "keep", "return"]
    assert (you.do(">place").pot, you.phase) == ("white1 orange1 red2", "shopping")


def test_a_red_that_was_just_kept_is_not_asked_about_again(play):
    you = play.brew("orange1 red2 stop >keep", patient="ear_worm", books="red:2")
    assert (play.settle(you, 1).do("white2").phase, you.aside) == ("shopping", "red2")


def test_a_waiting_doubling_and_pumpkin_patch_party_apply_to_ear_worm(play):
    you = play.brew("yellow1 stop", patient="ear_worm", books="yellow:2")
    assert play.settle(you, 1).do("white3").spaces == [1, 7]
    you = play.glass("ear_worm", 1, bag="orange1", card="Pumpkin Patch Party")
    assert you.do("orange1").spaces == [1, 3]


def test_green_3_looks_at_the_whites_after_ear_worm(play):
    given = {"books": "green:3", "bag": "white2"}
    assert play.glass("ear_worm", 1, pot="green2 white3 white2", **given).do("white2").space == 10 + 2
    assert (
        play.glass("ear_worm", 1, pot="green2 white3 white2 white1 white1", **given).do("white2").space == 12
    )


def test_ear_worm_does_not_shield_the_next_round(play):
    you = play.next_round(play.glass("ear_worm", 1, bag=f"{SEVEN} orange1").do("orange1"))
    assert you.do(BLOWN).exploded


# Vampirism


@about("vampirism")
def test_vampirism_on_six_in_round_two_buys_one_open_chip_for_up_to_ten(play):
    you = play.glass("vampirism", 6, pot="white3", bag="", round=2)
    assert {"buy blue2", "buy yellow1"} <= set(you.moves)
    for refused in ("purple1", "yellow2", "orange1 green1"):
        with pytest.raises(Refusal):
            you.buy(refused)
    assert you.buy("blue2").bag == "blue2"


def test_vampirisms_change_is_lost_and_step_e_is_as_ever(play):
    you = play.glass("vampirism", 10, pot="white3 red4", bag="").buy("orange1")
    assert (you.phase, you.coins) == ("shopping", 8)
    assert you.buy("orange1 green1").extras == {"chips": "orange1 orange1 green1"}


def test_vampirism_buys_after_an_explosion_and_leaves_the_choice_of_points(play):
    you = play.glass("vampirism", 3, pot=BLOWN).buy("green1")
    assert (you.do(">points").score, you.extras) == (1, {"chips": "green1"})


@pytest.mark.parametrize("witch", ["copper1", "copper2", "copper3", "copper4"])
def test_no_witch_or_card_adds_to_vampirism(both, witch):
    you = both.glass(
        "vampirism", 3, pot="red1 white2", bag="", witches=[witch], card="A Rat's Blessing", rats=2, rubies=3
    )
    assert (you.coins, you.optional) == (4, [])
    assert you.buy("green1").phase == "shopping"
    assert ("copper" in you.optional) == (witch in ("copper2", "copper4"))


def test_copper_3_does_not_copy_vampirisms_chip(both):
    you = both.glass("vampirism", 3, pot="white3", witches=["copper3"]).buy("green1").buy()
    assert (you.round, you.extras) == (4, {"chips": "green1"})


# Chicken Eyes


def test_a_green_swapped_for_a_four_earns_a_four_chips_gift(play):
    you = play.glass("chicken_eyes", 9, pot="white1 green1", round=7, books="green:2").do(">green1_to_green4")
    assert (you.pot, you.spaces, you.options[:2]) == ("white1 green4", [1, 2], ["yellow1", "purple1"])


def test_a_swap_is_for_a_green_blue_red_or_yellow_1_chip_in_stock(play):
    pot = "white1 orange1 purple1 black1 locoweed green2 green1 blue1 red1 yellow1"
    you = play.glass("chicken_eyes", 9, pot=pot, bag="", sold_out="red4")
    assert you.options == ["green1_to_green4", "blue1_to_blue4", "yellow1_to_yellow4", "decline"]
    assert you.do(">decline").pot == pot


def test_a_swapped_chip_does_not_move_or_act_and_the_old_one_goes_to_the_supply(play):
    you = play.glass("chicken_eyes", 3, pot="red4 blue1", bag="white1", books="blue:4")
    ones, twos = you.left("blue1"), you.left("blue2")
    you.do(">blue1_to_blue2")
    assert (you.spaces, you.space, you.extras) == ([4, 5], 6, {"chips": "blue2", "lost": "blue1"})
    assert (you.left("blue1"), you.left("blue2")) == (ones + 1, twos - 1)


def test_a_swap_leaves_the_same_chip_for_next_rounds_bag(play):
    you = play.glass("chicken_eyes", 3, pot="red1 white2", bag="").do(">red1_to_red2")
    assert play.next_round(you).bag == "white2 red2"


@pytest.mark.parametrize(("space", "rolls"), [(7, 4), (10, 8)])
def test_the_pot_is_full_doubles_chicken_eyes_rolls(play, space, rolls):
    you = play.glass("chicken_eyes", space, pot="white3", card="The Pot Is Full").do("@1_point " * rolls)
    assert (you.score, you.phase) == (rolls, "shopping")


def test_a_glasses_droplet_steps_may_go_to_the_tubes_and_leave_the_scoring_space(play):
    you = play.glass("chicken_eyes", 8, pot="white3", test_tubes=True).do(">tubes >pot")
    assert (you.tubes, you.droplet, you.rubies, you.space) == (1, 1, 1, 4)
    you = play.glass("chicken_eyes", 7, pot="white3", test_tubes=True).do("@droplet >tubes @1_point")
    assert (you.tubes, you.droplet) == (1, 0)
