"""Every space of every patient's chart."""

import pytest

from scenes import about

RAT = "rat"
# Spaces 1 to 10. A number is chips, coins or points, as the test says.
NERVOUSNESS = [RAT, 1, 2, 3, 4, 5, 6, 7, 8, 10]
EAR_WORM = [(1, 0), (1, 1), (2, 0), (2, 1), (3, 0), (3, 1), (4, 0), (4, 1), (5, 0), (6, 0)]  # chips, rats
VAMPIRISM = [RAT, 2, 4, 6, 8, 10, 12, 14, 16, 18]
POINTS = {
    "carrot_nose": [RAT, 0, RAT, 0, RAT, 0, 1, 1, 2, 2],
    "witchs_hump": [RAT, 0, RAT, 0, RAT, 0, 1, 1, 2, 2],
    "wing_ears": [RAT, 0, 0, 0, 0, 0, 1, 1, 2, 2],
    "forgetfulness": [0, 0, 0, 0, 0, 0, 1, 1, 2, 2],
}
SET_1 = {
    "orange1": 3, "black1": 10, "purple1": 9, "locoweed": 11,
    "green1": 4, "green2": 8, "green4": 14, "blue1": 5, "blue2": 10, "blue4": 19,
    "red1": 6, "red2": 10, "red4": 16, "yellow1": 8, "yellow2": 12, "yellow4": 18,
}  # fmt: skip
LEADING = {"score": 40}  # so that any rat is the glass's


def row(glasses, on_zero=0):
    return list(enumerate([on_zero, *glasses]))


def number(glass):
    return 0 if glass == RAT else glass


@pytest.mark.parametrize(("space", "glass"), row(NERVOUSNESS))
def test_nervousness_lays_out_chips(play, space, glass):
    you = play.next_round(play.glass("nervousness", space, bag="12x orange1", **LEADING))
    chips = 0
    while you.step == "peek":
        you.game.deal(0, you.game.outcomes(0)[-1][0])
        chips += 1
    assert (chips, len(you.held.get("laid out", ()))) == (number(glass), number(glass))
    assert (you.kind, you.rats, you.extras) == ("brew", glass == RAT, {})


@pytest.mark.parametrize(("space", "glass"), row(EAR_WORM, (0, 0)))
def test_ear_worm_draws_chips(play, space, glass):
    chips, rats = glass
    you = play.glass("ear_worm", space, pot="white3", bag="8x orange1", **LEADING).do("orange1 " * chips)
    assert you.phase == "shopping"
    assert (you.coins, play.next_round(you).rats, you.extras) == (4 + chips, rats, {})


@pytest.mark.parametrize(("space", "glass"), row(VAMPIRISM))
def test_vampirism_buys_one_chip(play, space, glass):
    you = play.glass("vampirism", space, pot="white3", **LEADING)
    if number(glass) >= 3:
        offered = {chip.name for chip in you.prices}
        assert offered == {chip for chip, price in SET_1.items() if price <= glass}
        assert (you.phase, you.coins, you.most_chips) == ("glasses", glass, 1)
        you.buy()
    assert (you.phase, you.coins) == ("shopping", 4)
    assert (play.next_round(you).rats, you.extras) == (glass == RAT, {})


@pytest.mark.parametrize(
    ("patient", "space", "glass"), [(patient, *each) for patient in POINTS for each in row(POINTS[patient])]
)
def test_the_patients_who_spend_take_a_rat_or_points_and_keep_the_essence(play, patient, space, glass):
    you = play.glass(patient, space, pot="white3", **LEADING)
    assert you.score == 40 + number(glass)
    play.next_round(you)
    assert (you.rats, you.counters["essence"], you.rubies) == (glass == RAT, space, 0)


@about("chicken_eyes")
@pytest.mark.parametrize(
    ("space", "script", "extras"),
    [
        (0, "", {}),
        (1, "", {"rubies": 1}),
        (2, "", {"chips": "orange1"}),
        (3, ">red1_to_red2", {"chips": "red2", "lost": "red1"}),
        (4, "", {}),
        (5, "", {"chips": "red1"}),
        (6, "", {"rubies": 3}),
        (7, "@ruby @2_points", {"rubies": 1, "points": 2}),
        (8, "", {"droplet": 2}),
        (9, ">red1_to_red4", {"chips": "red4", "lost": "red1"}),
        (10, "@1_point @1_point @droplet @orange1", {"points": 2, "droplet": 1, "chips": "orange1"}),
    ],
)
def test_chicken_eyes_takes_what_the_glass_shows(play, space, script, extras):
    you = play.glass("chicken_eyes", space, pot="red1 white2", bag="white1", flask=False, **LEADING).do(
        script
    )
    assert (you.extras, you.flask, you.phase) == (extras, space == 4, "shopping")
    assert play.next_round(you).rats == 0


def test_chicken_eyes_is_offered_every_lower_glass_that_a_higher_one_does_not_include(play):
    you = play.brew(patient="chicken_eyes", essence=10, pot="red1", bag="", phase="glasses", flask=False)
    assert {f"space_{space}" for space in (10, 9, 8, 6, 5, 4, 3, 2)} <= set(you.options)


@pytest.mark.parametrize("patient", ["nervousness", "vampirism", "carrot_nose", "witchs_hump", "wing_ears"])
def test_a_lower_rat_is_always_on_offer(play, patient):
    you = play.brew(patient=patient, essence=10, pot="white3", phase="glasses", **LEADING)
    assert play.next_round(you.do(f">{you.options[-1]}")).rats == 1
