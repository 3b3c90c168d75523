import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quacks_engine import (
    CHIPS,
    TRACK,
    Ambiguous,
    IllegalMove,
    Malformed,
    Options,
    Position,
    Refusal,
    SeatFacts,
    View,
    chip_named,
    parse_chips,
    parse_space,
    write_space,
)
from quacks_engine.chips import KNOWN_CHIPS
from quacks_engine.text.spaces import spaces_meant


@pytest.mark.parametrize(
    ("text", "chips"),
    [
        *[
            (text, "white2")
            for text in ("W2", "white 2", "2-white", "Cherry Bomb 2", "weiß 2", "white two", "WHITE-2")
        ],
        ("pumpkin", "orange1"),
        ("2x blue1", "blue1 blue1"),
        ("blue1 \u00d72", "blue1 blue1"),
        ("two pumpkins", "orange1 orange1"),
        ("3 pumpkins", "orange1 orange1 orange1"),
        ("2 white 1", "white1 white1"),
        ("orange 2x red1", "orange1 red1 red1"),
        ("b2", "blue2"),
        ("k1; moth", "black1 black1"),
        ("Ghost\u2019s Breath", "purple1"),
        ("grün 1, gruen2, Krähenschädel 4 und Kuerbis", "green1 green2 blue4 orange1"),
        ("a blue2, a red1 and two pumpkins.", "blue2 red1 orange1 orange1"),
        ("white 2 orange white 3", "white2 orange1 white3"),
        ("", ""),
        ("nothing yet", ""),
        ("fly agaric 1, firecracker 2, snowberry 3", "red1 white2 white3"),
        ("red mushroom 2", "red2"),
        ("mandrake root 1", "yellow1"),
        ("orange pumpkin black moth", "orange1 black1"),
        ("two orange pumpkins", "orange1 orange1"),
        ("orange orange pumpkin pumpkin", "orange1 orange1 orange1"),
        ("green 2 (spider), toadstool (red) 4, crow skull (blue 1)", "green2 red4 blue1"),
        ("green 2 spider 1", "green2 green1"),
        ("African Death's Head Hawkmoth", "black1"),
        ("a 2 white, the three white, a 4-chip blue, a value 2 red", "white2 white3 blue4 red2"),
        ("eine weiße 2, ein 4er blau und zwei Kürbisse", "white2 blue4 orange1 orange1"),
        ("a green of value 2", "green2"),
        ("both white 2s and a pair of pumpkins", "white2 white2 orange1 orange1"),
        ("the 2 white 1s", "white1 white1"),
        ("two white twos", "white2 white2"),
        ("whites 1, 2 and 3, 2 pumpkins", "white1 white2 white3 orange1 orange1"),
        ("3 whites (1, 1, 2), red 1", "white1 white1 white2 red1"),
        ("white 1+3 and 2 red 1", "white1 white3 red1 red1"),
        ("2 white, 1 orange, 3 white", "white2 orange1 white3"),
        ("w1w2o1", "white1 white2 orange1"),
        ("2xblue1", "blue1 blue1"),
        ("W2 -> O1 > G1 - W3", "white2 orange1 green1 white3"),
        ("white - 2, small pumpkin", "white2 orange1"),
    ],
)
def test_chips_are_read_as_people_type_them(text, chips):
    assert [chip.name for chip in parse_chips(text)] == chips.split()


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("b1", "blue1 or black1"),
        ("green", "green1 or green2 or green4"),
        ("2 white", "white2 or 2 white chips"),
        ("2 whites", "white1 or white2 or white3"),
        ("black spider 1", "black or green"),
    ],
)
def test_an_ambiguous_chip_names_its_readings(text, readings):
    with pytest.raises(Ambiguous, match=readings):
        parse_chips(text)


@pytest.mark.parametrize(
    ("text", "chip", "note"),
    [
        ("whtie 2", "white2", "'whtie' read as white"),
        ("pumkin", "orange1", "'pumkin' read as pumpkin"),
        ("crow scull 4", "blue4", "'crow scull' read as crow skull"),
        ("red mushrom 2", "red2", "'mushrom' read as mushroom"),
    ],
)
def test_a_misspelt_chip_is_taken_only_where_that_can_be_said(text, chip, note):
    notes = []
    assert (parse_chips(text, notes=notes), notes) == ([chip_named(chip)], [note])
    with pytest.raises(Malformed, match="Did you mean"):
        parse_chips(text)


@pytest.mark.parametrize("text", ["grey 1", "brown 1", "pink 2", "bed 1", "3 whites (1, 2)", "fellow 1"])
def test_another_word_is_not_taken_for_a_colour(text):
    with pytest.raises(Malformed):
        parse_chips(text, notes=[])


def test_a_colour_is_enough_where_only_one_value_makes_sense():
    assert parse_chips("green", among=[chip_named("green2"), chip_named("red1")]) == [chip_named("green2")]


@pytest.mark.parametrize(
    "text", ["white4", "orange2", "wombat", "9999x white1", "white1 " * 1000, "1-white2"]
)
def test_what_is_no_chip_is_malformed(text):
    with pytest.raises(Malformed):
        parse_chips(text)


@settings(max_examples=300)
@given(
    st.lists(
        st.sampled_from([*"wbx-*, 0129(.\u00b2\u0663", "white", "two", "pumpkins"]) | st.text(max_size=2)
    )
)
def test_any_text_gives_chips_and_spaces_or_a_short_refusal(pieces):
    for read, known in ((parse_chips, KNOWN_CHIPS), (lambda text: [parse_space(text)], TRACK)):
        try:
            found, message = read("".join(pieces)), ""
        except Refusal as refusal:
            found, message = [], str(refusal)
        assert set(found) <= set(known)
        assert len(message) < 250


def test_every_space_is_read_back_from_how_it_is_printed():
    assert [parse_space(write_space(space)) for space in TRACK] == list(TRACK)


@pytest.mark.parametrize(
    ("text", "index"), [("second 17", 20), ("first 17", 19), ("17b", 20), ("14", 14), ("the spoon", 53)]
)
def test_a_space_is_read_by_its_coin_number(text, index):
    assert parse_space(text).index == index


@pytest.mark.parametrize(
    ("text", "indexes"),
    [
        ("on 27", [39, 40]),
        ("the 27 with the ruby", [40]),
        ("ruby 17", [20]),
        ("17 without a ruby", [19]),
        ("20 (6 VP)", [26]),
        ("20/5", [25]),
        ("4 victory points", [18, 19, 20, 21]),
        ("my last chip is on 19", [24, 25]),
        ("auf der zweiten 16", [18]),
    ],
)
def test_loose_talk_of_a_space_gives_all_that_fit(text, indexes):
    assert [space.index for space in spaces_meant(text)] == indexes


@pytest.mark.parametrize(
    "text", ["34", "12 with a ruby", "17 or 18", "second 12", "ruby", "before 17", "170"]
)
def test_what_is_no_space_is_malformed(text):
    with pytest.raises(Malformed):
        spaces_meant(text)


def test_a_number_that_is_printed_twice_is_answered_with_both():
    with pytest.raises(
        Ambiguous, match=r"first 17 \(17 coins, 4 points\) or second 17 \(17 coins, 4 points, ruby\)"
    ):
        parse_space("17")


def seat(round_=1, books="1", **facts):
    return View(Position([SeatFacts(**facts), SeatFacts()], round_, options=Options(books)).build(), 0)


def test_a_position_lays_the_pot_out_with_bonuses_and_declines_offers():
    view = seat(bought="red1 blue2", pot="orange1 red1 blue2 white3", droplet=2, rats=1)
    assert view.spaces == (4, 6, 8, 11)
    assert view.kind == "brew"


def test_a_position_implies_round_sixs_white():
    assert [seat(round_).bag[chip_named("white1")] for round_ in (5, 6)] == [4, 5]


def test_with_a_scoring_space_the_pot_may_be_in_any_order():
    view = seat(pot="white3 white2 white2 white1 orange1", scoring_space=12)
    assert (view.exploded, view.space.index) == (True, 12)


@pytest.mark.parametrize(
    ("facts", "why"),
    [
        ({"pot": "3x white2"}, "3 white2, of 2 owned"),
        ({"pot": "white3 white2 white2 white1 orange1"}, "whites reach 8"),
        ({"pot": "white3 white2", "scoring_space": 4}, "at least the space with 6 coins"),
        ({"bought": "7x yellow2"}, "only 6 yellow2"),
        ({"bought": "", "bag": "white1"}, "only one of"),
        ({"droplet": 52}, "0 to 51"),
        ({"kept": "red1"}, "cannot be kept"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(facts, why):
    with pytest.raises(IllegalMove, match=why):
        seat(**facts)


@pytest.mark.parametrize(
    ("text", "chips"),
    [
        ("L L O6", "locoweed locoweed orange6"),
        ("fool's herb, Narrenkraut, 2 loco weeds", "locoweed " * 4),
        ("big pumpkin, pumpkin", "orange6 orange1"),
        ("orange L white 2 locoweed", "orange1 locoweed white2 locoweed"),
    ],
)
def test_the_expansions_chips_are_read_and_refused_where_they_are_not_in_play(text, chips):
    assert [chip.name for chip in parse_chips(text)] == chips.split()
    with pytest.raises(Malformed, match="the expansion herb_witches"):
        parse_chips(text, in_play=CHIPS)
