import pytest

from scenes import about, seat

SEVEN = "white3 white2 white2"
BLOWN = f"{SEVEN} white1"
SEVEN_COLOURS = "orange1 green1 blue1 red1 yellow1 purple1 black1"
EIGHT_COLOURS = f"{SEVEN_COLOURS} locoweed"


def essence(*players):
    return [player.counters["essence"] for player in players]


def counted(play, *pots, **given):
    return play.table(*[seat(pot=pot) for pot in pots], phase="after_brewing", **given)


@about("essence")
def test_three_colours_exactly_seven_and_an_exploded_left_neighbour_make_five(play):
    you, _, _ = counted(play, f"red1 red2 orange1 blue1 {SEVEN}", BLOWN, "white1")
    assert essence(you) == [5]


@pytest.mark.parametrize(
    ("pot", "expected"),
    [
        ("white1", 0),
        ("green1 green2 green4", 1),
        (SEVEN_COLOURS, 7),
        ("locoweed locoweed", 1),
        ("white3 white2 white1", 0),
        (SEVEN, 1),
        (f"orange1 {BLOWN}", 1),
    ],
)
def test_each_colour_counts_once_and_whites_only_at_exactly_seven(play, pot, expected):
    assert essence(counted(play, pot, "white1", books="locoweed:8")[0]) == [expected]


def test_only_the_two_neighbours_explosions_count(play):
    assert essence(*counted(play, "white1", BLOWN, "white1", BLOWN)) == [2, 0, 2, 0]
    assert essence(*counted(play, BLOWN, "white1", "white1", "white1")) == [0, 1, 0, 1]
    assert essence(*counted(play, BLOWN, BLOWN, BLOWN)) == [2, 2, 2]


def test_five_players_have_two_neighbours_each(both):
    assert essence(*counted(both, BLOWN, "white1", BLOWN, "white1", "white1")) == [0, 2, 0, 1, 1]


def test_with_two_players_the_rival_counts_once_and_an_exploded_pot_is_counted(play):
    assert essence(*counted(play, f"orange1 green1 {BLOWN}", BLOWN)) == [3, 1]


def test_nothing_is_saved_from_the_round_before(play):
    assert essence(play.brew("orange1 stop", patient="forgetfulness", essence=6)) == [1]


def test_essence_waits_for_every_brew_and_comes_before_the_die(play):
    ann, ben = play.table(seat(patient="chicken_eyes"), seat())
    ann.do("white3 orange1 stop")
    assert essence(ann) == [0]
    ben.do("white1 stop")
    assert (essence(ann), ann.rubies, ann.step) == ([1], 1, "roll")


@pytest.mark.parametrize("card", [None, "All's Well That Ends Well"])
def test_essence_is_capped_at_ten(play, card):
    players = counted(play, f"{EIGHT_COLOURS} {SEVEN}", BLOWN, BLOWN, books="locoweed:8", card=card)
    assert essence(players[0]) == [10]


def test_round_nine_pays_a_point_a_space_and_no_glass(play):
    pots = [seat(pot=f"{EIGHT_COLOURS} {SEVEN}", patient="chicken_eyes"), seat(pot=BLOWN), seat(pot=BLOWN)]
    you, left, _ = play.table(*pots, phase="after_brewing", round=9, books="locoweed:8")
    assert (you.score, left.score, you.phase) == (10, 1, "die")


@pytest.mark.parametrize(
    "patient",
    [
        "nervousness",
        "ear_worm",
        "vampirism",
        "chicken_eyes",
        "carrot_nose",
        "wing_ears",
        "witchs_hump",
        "forgetfulness",
    ],
)
def test_no_patient_has_a_glass_in_round_nine(play, patient):
    you, _ = play.table(
        seat(pot=SEVEN_COLOURS, patient=patient), seat(pot="white1"), phase="essence", round=9
    )
    assert (you.score, you.rubies, you.phase, you.pot) == (7, 0, "die", SEVEN_COLOURS)


def test_round_eights_essence_is_spent_in_round_nine(play):
    you = play.next_round(
        play.settle(play.brew("orange1 red1 stop", patient="carrot_nose", round=8, score=40), 2)
    )
    type(you)(you.game, 1).do("draw"), you.do("draw")
    assert (you.round, you.do("orange1 >ruby_space").spaces, essence(you)) == (9, [5], [0])


def test_any_lower_space_may_be_taken(play):
    you = play.brew("orange1 green1 black1 stop", patient="wing_ears", ask_every_action=True)
    assert you.options == ["space_3", "space_2", "space_1", "space_0"]
    assert essence(you.do(">space_0")) == [0]


@pytest.mark.parametrize(("space", "rats"), [(4, 0), (3, 1)])
def test_carrot_nose_on_four_keeps_four_or_settles_on_three_for_a_rat(play, space, rats):
    you = play.brew("orange1 red1 yellow1 black1 stop", patient="carrot_nose", score=40)
    play.next_round(you.do(f">space_{space}"))
    assert (essence(you), you.rats) == ([space], rats)


def test_spending_down_to_a_space_pays_no_glass(play):
    you = play.brew("orange1 >ruby_space", patient="carrot_nose", essence=9)
    assert (essence(you), you.score) == ([7], 0)


def test_exactly_seven_stays_seven_under_a_raised_limit(play):
    assert essence(play.brew(f"{SEVEN} stop", card="Living in Luxury")) == [1]
    assert essence(play.brew(f"{SEVEN} white2 stop", card="Living in Luxury")) == [0]
    assert essence(play.brew(f"yellow1 {BLOWN} stop", books="yellow:3")) == [1]


def test_red_2_comes_before_the_card_and_both_before_essence(play):
    you = play.brew("white1 red2 stop", books="red:2", card="From Good to Better")
    assert essence(you.do(">place")) == [0]
    assert (you.do(">red2_to_blue2").pot, essence(you)) == ("white1 blue2", [1])
    assert essence(play.brew("white1 red2 stop >keep", books="red:2")) == [0]


def test_red_6_comes_before_the_card_and_both_before_essence(both):
    you = both.brew("red1 >draw_aside (white2) stop", books="red:6", card="The White Blessing")
    assert (you.pot, you.extras) == ("red1 white2", {"points": 2})
    assert essence(both.brew("red1 >draw_aside (green1) white1 stop", books="red:6")) == [2]


def test_schadenfreude_and_seasoned_perfectly_come_before_essence(play):
    you, _ = counted(play, "orange1", BLOWN, card="Schadenfreude")
    assert (you.source.id, essence(you)) == ("schadenfreude", [0])
    you = play.brew(f"orange1 {SEVEN} stop", card="Seasoned Perfectly", patient="vampirism", test_tubes=True)
    assert (you.options, essence(you)) == (["pot", "tubes"], [0])


@pytest.mark.parametrize(("chip", "expected"), [("red1", 2), ("locoweed", 2)])
def test_strong_ingredients_chip_is_a_colour_but_nothing_to_locoweed_7(play, chip, expected):
    you = play.brew(f"orange1 stop ({chip}) >{chip}", card="Strong Ingredient", bag=f"orange1 {chip}")
    assert essence(you) == [expected]


def test_everyone_is_counted_first_and_glasses_are_paid_in_turn_order(play):
    pot = "orange1 green1 red1"
    ann, ben = play.table(*[seat(pot=pot, patient="vampirism") for _ in "ab"], phase="essence", first=1)
    assert (essence(ann, ben), ann.kind) == ([3, 3], "")
    play.settle(ben, 3).buy()
    assert (play.settle(ann, 3).kind, ben.kind) == ("buy", "")


def test_what_a_glass_does_changes_nobodys_count(play):
    ann, ben = play.table(
        seat(pot=f"orange1 {SEVEN}", patient="ear_worm"), seat(pot="white1"), phase="essence"
    )
    play.settle(ann, 2).do("white1")
    assert (ann.white, essence(ann, ben)) == (8, [2, 0])
    you = play.settle(play.brew("orange1 stop", patient="ear_worm"), 1).do("green1")
    assert essence(you) == [1]


def test_a_glasses_rat_lasts_one_round_and_goes_to_the_leader_too(play):
    you = play.next_round(play.glass("wing_ears", 1, score=40))
    assert (you.rats, you.do("white1").spaces) == (1, [2])


def test_a_glasses_rat_joins_those_for_being_behind(play):
    assert play.next_round(play.glass("wing_ears", 1, score=11)).rats == 2 + 1  # tails at 12 and 14


@pytest.mark.parametrize(
    ("card", "check"),
    [
        ("rat_infestation", lambda you: you.rats == 6),
        ("a_good_start", lambda you: len(you.options) == 4),
        ("a_small_donation", lambda you: you.step == "roll"),
        ("rats_are_your_friends", lambda you: you.do(">points").score == 11 + 3),
    ],
)
def test_a_glasses_rat_is_a_rat_to_every_card(play, card, check):
    assert check(play.next_round(play.glass("wing_ears", 1, score=11, fortune_cards=True), card))


def test_a_glasses_rat_is_a_rat_to_locoweed_5(both):
    you = both.glass("wing_ears", 1, score=40, books="locoweed:5", bag="locoweed")
    assert both.next_round(you).do("locoweed").spaces == [1 + 2]


@pytest.mark.parametrize("copied", ["green1", "red2"])
def test_a_locoweed_is_its_own_colour_whatever_it_copies(both, copied):
    assert essence(both.brew(f"{copied} locoweed stop", books="locoweed:6")) == [2]


def test_the_bowl_adds_no_colour_but_its_whites_count_towards_seven(both):
    you = both.brew("orange6 green1 red1 white3 white2 white2 stop", droplet=50)
    assert (you.bowl, essence(you)) == ("green1 red1 white3 white2 white2", [1 + 1])


@pytest.mark.parametrize(
    ("script", "given", "expected"),
    [
        (f"{BLOWN} >silver stop", {"witches": ["silver1"]}, 0),
        (f"{BLOWN} >pass", {"witches": ["silver1"]}, 1),
        (BLOWN, {"witches": ["silver4"]}, 1),
        (f"{SEVEN} blue1 white1", {"books": "blue:2"}, 1),
    ],
)
def test_to_a_neighbour_only_silver_1_undoes_an_explosion(both, script, given, expected):
    ann, ben = both.table(seat(bought="blue1"), seat(pot="white1", stopped=True), **given)
    ann.do(script)
    assert essence(ben) == [expected]


def test_silver_4_is_decided_after_the_glass(both):
    you = both.settle(both.brew(f"orange1 {BLOWN}", patient="chicken_eyes", witches=["silver4"]), 1)
    assert (you.rubies, you.options) == (1, ["silver", "pass"])
