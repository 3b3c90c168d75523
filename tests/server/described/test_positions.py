import pytest

from quacks_engine import Refusal, chip_named
from quacks_mcp.server.described.description import Description
from quacks_mcp.server.described.readings import read_position
from quacks_mcp.tables.errors import Refused

BURST = "white2 white3 white1 orange1 white2"  # the rulebook's example: whites 8, scoring space 10


def read(round_=4, **facts):
    return read_with_doubts(round_, **facts)[0]


def read_with_doubts(round_=4, **facts):
    listed = ("pot", "bought", "owned", "bag", "offered")
    return read_position(Description(round_, **{k: [v] if k in listed else v for k, v in facts.items()}))


def test_one_sentence_of_facts_makes_a_position():
    reading = read(bought="a blue2, a red1 and two pumpkins", pot="white 2, orange, white 3")
    view = reading.view
    assert (view.kind, view.white, view.space.index, sum(view.bag.values())) == ("brew", 5, 7, 10)
    assert view.explode_chance == 0
    assert {"droplet at 0", "flask full", "set 1 books", "no rats"} <= set(reading.assumed)


def test_what_was_given_is_not_assumed():
    reading = read(pot="white3", bought="", droplet=2, rats=1, flask=False, rubies=0, books="2", score=4)
    assert reading.view.space.index == 7
    assert not any(word in " ".join(reading.assumed) for word in ("droplet", "rat", "flask", "ruby", "books"))


@pytest.mark.parametrize("asked", [{"fortune": "Choose Wisely"}, {"fortune": "Just in Time"}, {"coins": 12}])
def test_a_late_choice_takes_two_purchases_a_round_of_mixed_colours(asked):
    reading, doubts = read_with_doubts(8, **asked)
    view = reading.view
    colours = [chip.colour for chip in view.owned for _ in range(view.owns(chip)) if not chip.white]
    assert len(colours) == 2 + 2 * 7
    assert max(map(colours.count, colours)) <= len(colours) / 3
    assert [premise for doubt in doubts for premise, _ in doubt.others] == ["you bought nothing"]


def test_round_six_implies_its_white():
    assert [sum(read(round_).view.bag.values()) for round_ in (5, 6)] == [9, 10]


@pytest.mark.parametrize(("fortune", "rats"), [(None, 3), ("Rattenplage", 6)])
def test_rats_follow_from_the_scores(fortune, rats):
    reading = read(pot="white1", score=3, rival_scores=[12], fortune=fortune)
    assert reading.view.space.index == rats + 2
    assert f"{rats} rats, from the scores" in reading.assumed


@pytest.mark.parametrize(("printed", "index"), [("second 17", 20), ("17 coins, 4 points", 19)])
def test_spaces_are_taken_as_printed(printed, index):
    assert read(pot="white3 white2", scoring_space=printed).view.space.index == index


def test_the_droplet_follows_from_the_space():
    reading = read(pot="white3 white2", scoring_space="11 coins", rats=2)
    assert reading.view.droplet == 3
    assert "droplet at 3, from your space" in reading.assumed


def test_rivals_spaces_survive_being_split_at_commas():
    spaces = ["17 coins", "4 points", "ruby", "exploded", "?"]
    first, second, third = read(pot="white3", rival_spaces=spaces).view.rivals
    assert (first.space.index, second.exploded, third.brew().drawn) == (20, True, False)


def test_neighbours_blacks_go_to_the_neighbours():
    rivals = read(pot="white3", rival_scores=[1, 2, 3], neighbour_blacks=[2, 1]).view.rivals
    assert [len(rival.pot) for rival in rivals] == [2, 0, 1]


@pytest.mark.parametrize(
    ("facts", "options"),
    [
        ({"pot": "blue2", "bought": "blue2 red1", "offered": "white3 red"}, ["white3", "red1", "none"]),
        ({"pot": "white3 yellow1", "bought": "yellow1", "question": "offer"}, ["return", "keep"]),
        (
            {"pot": "white3", "fortune": "Strong Ingredient", "offered": "4x white1, orange1"},
            ["white1", "orange1", "none"],
        ),
        ({"pot": BURST}, ["points", "coins"]),
        ({"scoring_space": "second 17", "question": "explosion"}, ["points", "coins"]),
    ],
)
def test_choices_are_reached(facts, options):
    assert [option.id for option in read(**facts).view.options] == options


@pytest.mark.parametrize(
    ("facts", "coins"), [({"coins": 12}, 12), ({"pot": BURST}, 10), ({"scoring_space": "first 23"}, 23)]
)
def test_coins_are_given_or_come_from_the_space(facts, coins):
    view = read(question="buy", **facts).view
    assert (view.kind, view.coins) == ("buy", coins)


@pytest.mark.parametrize(
    ("round_", "facts", "why"),
    [
        (9, {"pot": BURST}, "no choice in round 9"),
        (4, {"pot": "white3 white2 white1 blue1 white2", "bought": "blue1", "books": "2"}, "blue covers it"),
        (4, {"pot": "orange1", "bag": ""}, "bag is empty"),
        (9, {"coins": 20}, "Nothing is bought"),
        (4, {"coins": 2}, "No chip can be bought"),
        (4, {"question": "rubies", "rubies": 1}, "costs 2 rubies"),
        (9, {"question": "rubies", "rubies": 4}, "become points"),
    ],
)
def test_a_position_without_a_decision_says_why(round_, facts, why):
    reading = read(round_, **facts)
    assert why in reading.nothing_to_decide
    assert reading.view.round == round_


@pytest.mark.parametrize(
    ("round_", "facts", "why"),
    [
        (4, {"pot": "white3 white3"}, "holds 2 white3, of 1 owned"),
        (4, {"pot": "4x white1, 2x white2, white3"}, "whites reach 8 before the last chip"),
        (4, {"pot": "blue1", "bought": "red1"}, "Add it to bought"),
        (4, {"pot": "white3 white2", "white": 3}, "whites listed in pot total 5"),
        (4, {"white": 6, "scoring_space": "3"}, "no pot of your chips"),
        (4, {"white": 9}, "scoring_space"),
        (4, {"score": 3, "rival_scores": [9], "lead": 2}, "make it -6"),
        (4, {"players": 2, "rival_scores": [9, 4]}, "it is 3"),
        (4, {"pot": "b1", "bought": "blue1, black1"}, "blue or black"),
        (4, {"bought": "white1"}, "never bought"),
        (2, {"bought": "purple1"}, "purple before round 3"),
        (1, {"rats": 2}, "no rats in round 1"),
        (4, {"bought": "red1", "bag": "red1"}, "not in the bag total 11"),
        (4, {"pot": "white3 white2", "scoring_space": "3 coins"}, "reach at least"),
        (4, {"pot": "white3", "question": "explosion"}, "has not exploded"),
        (4, {"pot": "white3", "offered": "white1", "books": "2"}, "nothing is on offer"),
        (4, {"pot": "blue2", "bought": "blue2", "offered": "white1"}, "shows 2 chips"),
        (4, {"pot": "blue2", "bought": "blue2", "offered": "2x white3"}, "the bag holds 1"),
        (4, {"pot": "white3", "scoring_space": "8 coins", "droplet": 5}, "at least 9 coins"),
        (4, {"scoring_space": "8 coins"}, "Give pot"),
        (4, {"question": "buy"}, "Give coins"),
        (4, {"coins": 36}, "more than 35"),
        (4, {"question": "rubies"}, "Give rubies"),
        (4, {"rival_scores": [1, 2, 3, 4, 5]}, "at most 4 rivals"),
        (4, {"neighbour_blacks": [1, 1, 1]}, "two counts"),
        (4, {"droplet": 60}, "droplet must be from 0 to 51"),
    ],
)
def test_an_impossible_position_is_refused_with_the_reason(round_, facts, why):
    with pytest.raises((Refusal, Refused), match=why):
        read(round_, **facts)


def test_a_card_that_is_only_described_is_named_among_the_assumptions():
    reading = read_position(Description(3, pot=["orange1"], rats=0, fortune="the pumpkin festival one"))[0]
    assert reading.view.spaces == (2,)
    assert "'the pumpkin festival one' read as Pumpkin Patch Party" in reading.assumed


def test_one_refusal_names_all_that_is_wrong_or_missing():
    with pytest.raises(Refused) as refusal:
        read(
            None,
            question="rubies",
            pot="wombat",
            fortune="Dragon",
            books="77",
            rival_spaces=["99"],
            droplet=60,
        )
    for part in ("wombat", "Dragon", "77", "99", "droplet", "Give rubies", "round", "bought, owned or bag"):
        assert part in str(refusal.value)


def test_a_colour_whose_value_the_other_facts_settle_is_no_guess():
    reading, doubts = read_with_doubts(pot="a blue, three whites", white=7, bought="blue2")
    assert sorted([chip.name for chip in reading.view.pot]) == ["blue2", "white2", "white2", "white3"]
    assert doubts == []


def test_a_colour_is_tried_at_each_value_and_is_the_same_chip_in_every_list():
    reading, (doubt,) = read_with_doubts(pot="a red", bought="a red")
    views = [reading.view, *[other.view for _, other in doubt.others]]
    assert sorted([(view.space.index, sum(view.bag.values())) for view in views]) == [(2, 9), (3, 9), (5, 9)]


def test_a_number_before_a_colour_is_tried_as_a_count_and_as_a_value():
    reading, (doubt,) = read_with_doubts(coins=9, bought="2 blue")
    blues = [
        (view.owns(chip_named("blue1")), view.owns(chip_named("blue2")))
        for view in (reading.view, *[other.view for _, other in doubt.others])
    ]
    assert {(2, 0), (0, 1)} <= set(blues)


def test_a_whites_total_is_tried_with_safe_and_risky_pots():
    # Of the starting whites, 6 leaves one dangerous chip or two; the orange and the green thin the bag or not.
    reading, (doubt,) = read_with_doubts(1, white=6)
    views = [reading.view, *[other.view for _, other in doubt.others]]
    assert [view.white for view in views] == [6, 6, 6]
    assert 1 / 6 <= views[1].explode_chance < views[0].explode_chance < views[2].explode_chance <= 1
    assert not any([view.can_flask for view in views])


def test_a_space_far_beyond_the_listed_whites_is_put_down_to_other_chips():
    view = read(pot="white3 white2", bought="2x green4, red2", scoring_space="first 16").view
    assert view.droplet <= 2
    assert view.pot[-2:] == (chip_named("white3"), chip_named("white2"))


def test_a_lead_places_the_scores():
    assert [read(6, lead=lead).view.lead for lead in (-7, 30)] == [-7, 30]
    assert read(6, lead=-4, rival_scores=[20, 9]).view.score == 16


@pytest.mark.parametrize(
    ("texts", "blacks"),
    [(["black1", "black1"], [2]), (["Ben has 2 moths, a blue", "a black"], [2, 1]), (["?; black1"], [0, 1])],
)
def test_rivals_chips_go_to_each_rival(texts, blacks):
    assert [rival.owns(chip_named("black1")) for rival in read(rival_chips=texts).view.rivals] == blacks


def test_what_is_said_of_a_named_rival_goes_to_that_rival():
    facts = {
        "rival_spaces": ["Ann on 12", "Ben exploded"],
        "rival_chips": ["Ben: 2 moths", "Ann has nothing"],
    }
    ann, ben = read(pot="white3", bought="blue2", **facts).view.rivals
    assert (ann.name, ann.space.coins, sum(ann.owned.values())) == ("Ann", 12, 9)
    assert (ben.name, ben.exploded, ben.owns(chip_named("black1"))) == ("Ben", True, 2)


def test_a_rough_count_is_taken_and_a_vague_one_is_a_guess_or_asked_for():
    reading = read(pot="white3", bought="about 3 pumpkins")
    assert reading.view.owns(chip_named("orange1")) == 4
    assert "the rough numbers in bought are exact" in reading.assumed
    likeliest, [doubt] = read_with_doubts(pot="white3", bought="a few pumpkins")
    tried = [likeliest, *[other for _, other in doubt.others]]
    assert [each.view.owns(chip_named("orange1")) for each in tried] == [4, 3, 5]  # one is a starting chip
    for facts in ({"pot": "white3, a few pumpkins"}, {"white": 5, "bag": "some whites, orange"}):
        with pytest.raises(Refused, match="say how many"):
            read(**facts)


@pytest.mark.parametrize(
    ("said", "pot", "note"),
    [
        ("a 3, two 2s, pumpkin", "white3 white2 white2 orange1", "are whites"),
        ("3-2-1", "white3 white2 white1", "are whites"),
        ("two ones and a three", "white1 white1 white3", "are whites"),
        ("3, blue 1, 2 (flasked), 1", "white3 blue1 white1", "are whites"),
        ("blue 1, 2", "blue1 blue2", "same colour as 'blue 1'"),
        ("the big white, a small green", "white3 green1", "'big white' read as white3"),
        ("3 white 2 white 1 orange", "white3 white2 orange1", ""),
        ("two 2 whites, all four white 1s", "white2 white2 white1 white1 white1 white1", ""),
        ("ein blauer Zweier und zwei weiße Einser", "blue2 white1 white1", ""),
    ],
)
def test_values_are_read_however_they_are_said_and_a_choice_of_reading_is_noted(said, pot, note):
    reading = read(pot=said, bought="blue1 blue2")
    assert [chip.name for chip in reading.view.pot] == pot.split()
    assert note in "; ".join(reading.assumed)


@pytest.mark.parametrize(
    ("said", "green", "red"),
    [
        ("the third set", 3, 3),
        ("Set zwei", 2, 2),
        ("all set 2 except red 4", 2, 4),
        ("red book 3 and the rest 2", 2, 3),
    ],
)
def test_books_are_named_in_words(said, green, red):
    books = read(pot="white3", books=said).view.books
    assert (books["green"].set, books["red"].set) == (green, red)


@pytest.mark.parametrize(("question", "shops"), [("buy", 6), ("rubies", 7)])
def test_a_late_shopper_is_not_taken_to_have_bought_nothing(question, shops):
    reading, doubts = read_with_doubts(
        7, question=question, rubies=2, coins=20 if question == "buy" else None
    )
    assert sum(reading.view.owned.values()) == 10 + 2 * shops
    assert [doubt.guess.topic for doubt in doubts] == ["what you have bought"]
