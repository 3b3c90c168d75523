"""Where a patient, a book and a card meet."""

import pytest

from scenes import seat

SEVEN = "white3 white2 white2"
BLOWN = f"{SEVEN} white1"


def test_ear_worms_draws_keep_a_cover_and_begin_none(play):
    you = play.brew(f"{SEVEN} blue1 white1", patient="ear_worm", books="blue:2")
    assert (play.settle(you, 1).do("orange1").score, you.coins) == (2, 11)
    you = play.glass("ear_worm", 3, pot=BLOWN, bag="blue2 white1", books="blue:2").do("blue2 white1")
    assert you.options == ["points", "coins"]


def test_ear_worms_fifth_chip_brings_no_second_chance(play):
    you = play.brew("orange1 white1 white1 white1 stop", patient="ear_worm", card="A Second Chance")
    assert play.settle(you, 1).do("white2").phase == "shopping"


def test_ear_worm_draws_a_chip_again_that_locoweed_9_returned(play):
    you = play.glass("ear_worm", 3, pot="red2", bag="locoweed", books="locoweed:9")
    assert you.do("locoweed >return_red2 red2").spaces == [3, 5]


def test_ear_worms_chips_come_after_strong_ingredients(play):
    you = play.brew(
        "orange1 stop (red1) >red1", card="Strong Ingredient", patient="ear_worm", bag="orange1 red1"
    )
    assert (you.counters["essence"], you.pot) == (2, "orange1 red1")


def test_a_second_chance_keeps_laid_out_reds_beside_the_pot(play):
    given = {"card": "A Second Chance", "books": "red:2", "bag": "red4 5x orange1"}
    you = play.begin(patient="nervousness", essence=2, **given).do("(red4)")
    assert you.do("orange1 " * 5 + ">begin_again").aside == "red4"


def test_a_laid_out_chip_cannot_be_placed_in_a_full_pot_without_a_bowl(play):
    you = play.begin(patient="nervousness", essence=2, droplet=51, bag="green1 orange1 red1").do(
        "(green1) orange1"
    )
    assert you.optional == ["use_green1"] * play.has_witches


def test_a_white_is_not_flasked_once_another_chip_has_been_drawn_and_returned(play):
    assert not play.brew("white2 >decline white1 >return", patient="wing_ears", essence=3).can_flask


def test_a_white_that_is_last_again_cannot_be_flasked(play):
    assert not play.brew("white2 green1 >return_green1", patient="forgetfulness", essence=1).can_flask


def test_a_white_that_a_second_chance_protects_is_open_to_wing_ears(play):
    you = play.brew(
        "white3 >decline white2 >decline white2 >decline white1",
        patient="wing_ears",
        essence=3,
        card="A Second Chance",
    )
    assert "return" in you.options


@pytest.mark.parametrize(
    ("book", "script"), [("9", "red4 locoweed >return_red4"), ("6", "white1 red2 locoweed")]
)
def test_a_locoweed_earns_witchs_hump_three_points_whatever_it_does(both, book, script):
    assert (
        both.brew(f"{script} >reward", patient="witchs_hump", essence=2, books=f"locoweed:{book}").score == 3
    )


@pytest.mark.parametrize(
    ("chip", "reward"),
    [
        ("green4", ""),
        ("green1", ""),
        ("purple1", ""),
        ("green2", "@2_points"),
    ],
)
def test_a_second_chance_restores_the_player_with_witchs_hump(play, chip, reward):
    given = {
        "patient": "witchs_hump",
        "essence": 2,
        "droplet": 1 if chip == "green4" else 3 if chip == "green2" else 4,
        "card": "A Second Chance",
    }
    you = play.brew(f"{chip} >reward {reward} white1 white1 white1 white1 >begin_again", **given)
    assert (you.counters["essence"], you.extras) == (2, {})


def test_rubies_won_while_brewing_pay_for_yellow_6(both):
    you = both.brew(
        "green1 >reward yellow1 >pay", patient="witchs_hump", essence=2, droplet=4, books="yellow:6"
    )
    assert (you.spaces, you.rubies) == ([5, 9], 0)
    ann, ben = both.table(seat(), seat(bought="yellow1"), card="A Good Neighborhood", books="yellow:6")
    ann.do("white3 >return_white3")
    assert (ben.do("yellow1 >pay").spaces, ben.rubies) == ([4], 1)


def test_locoweed_5_counts_the_rats_that_a_card_gave_or_took(both):
    given = {"books": "locoweed:5", "idle": [1]}
    you, _ = both.reveal("Useful Rodent", seat(bag="locoweed"), seat(score=8), **given)
    assert you.do(">orange1 locoweed").spaces == [1 + 2]
    you, _ = both.reveal("A Rat to Cherish", seat(bag="locoweed", rubies=1), **given)
    assert you.do(">one_ruby locoweed").spaces == [3 + 4]


def test_black_5_covers_a_black_from_a_glasses_test_tube(both):
    you = both.glass("chicken_eyes", 8, pot="white3", books="black:5", test_tubes=True, tubes=4)
    assert you.do(">tubes >pot >pot").extras == {"droplet": 2}


def test_a_pot_under_silver_4_has_exploded_for_schadenfreude(both):
    ann, ben = both.table(seat(), seat(pot="white1", stopped=True), card="Schadenfreude", witches=["silver4"])
    ann.do(BLOWN)
    assert "red2" in ben.options


@pytest.mark.parametrize(("which", "spaces"), [("", [2, 3, 4]), ("2nd_", [1, 3, 4]), ("last_", [1, 2, 3])])
def test_forgetfulness_can_return_any_of_several_alike(play, which, spaces):
    script = f"green1 green1 white1 green1 >return_{which}green1"
    assert play.brew(script, patient="forgetfulness", essence=1).spaces == spaces
