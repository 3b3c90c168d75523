"""Positions with the expansions. The expected facts are worked out from their rules."""

import pytest

from quacks_engine import Refusal
from quacks_mcp.server.described.description import Description
from quacks_mcp.server.described.readings import read_position
from quacks_mcp.tables.errors import Refused

WITCHES, ALCHEMISTS = {"expansions": "herb witches"}, {"expansions": "Die Alchemisten"}
LISTS = ("pot", "bought", "owned", "bag", "offered", "expansions", "witches", "pennies", "bowl", "aside")


def read(round_=4, **facts):
    return read_position(Description(round_, **{k: [v] if k in LISTS else v for k, v in facts.items()}))[0]


def offered(view):
    return [move.option for move in view.legal_moves() if move.kind == "choose"]


@pytest.mark.parametrize(
    ("facts", "options"),
    [
        ({"witches": "silver 3, copper2, gold1", "pot": "w3 w2"}, ["silver"]),
        ({"witches": "silver3", "pot": "w3 w2", "pennies": "gold and bronze"}, []),
        ({"witches": "silver1", "pot": "w3 w2 w2 w1"}, ["silver", "pass"]),
        ({"witches": "silver1", "pot": "w3 w2 w2 w1", "flask": False}, ["points", "coins"]),
        ({"witches": "silver4", "question": "explosion", "scoring_space": "12"}, ["silver", "pass"]),
        ({"witches": "silver2", "pot": "w3", "offered": "w1 w1 w2", "pennies": "gold"}, ["white1", "white2", "done"]),
        ({"witches": "copper1", "question": "witch", "pot": "w3 red2 blue2"}, ["copper", "pass"]),
        ({"witches": "copper2", "coins": 12}, ["copper"]),
        ({"witches": "copper3", "question": "witch", "offered": "blue4", "bought": "blue4"}, ["copper", "pass"]),
        ({"witches": "gold1", "question": "witch", "pot": "w3 orange1"}, ["gold"]),
        ({"witches": "gold2", "coins": 12, "bought": "blue4"}, []),  # where the blue4 lies was not said
        ({"witches": "gold2", "coins": 12, "bag": "blue4 w1"}, ["gold"]),
        ({"witches": "gold3", "question": "rubies", "rubies": 2, "scoring_space": "22, ruby"}, ["gold"]),
        ({"witches": "gold4", "question": "rubies", "rubies": 1}, ["gold", "pass"]),
        ({"books": "red:6", "pot": "w3 red1", "aside": "w2"}, ["place_white2"]),
        ({"books": "5", "pot": "w3 red4 green2 w1", "question": "choice"}, ["white1", "green2", "decline"]),
    ],
)  # fmt: skip
def test_the_herb_witches_decisions_are_reached(facts, options):
    assert offered(read(**WITCHES, **facts).view) == options


@pytest.mark.parametrize(
    ("round_", "facts", "options"),
    [
        (None, {"patient": "ear worm, Vampirism or Rübennase"}, ["ear_worm", "vampirism", "carrot_nose"]),
        (4, {"patient": "carrot nose", "question": "essence", "essence": 4}, ["space_4", "space_3"]),
        (4, {"patient": "wing ears", "essence": 2, "pot": "w2 w3", "question": "choice"},
         ["double", "no_more", "decline"]),
        (4, {"patient": "nervousness", "pot": "w2", "aside": "green2", "bought": "green2"}, ["use_green2"]),
        (4, {"patient": "nervousness", "pot": "w2", "counters": {"laid out": ["green1"]}}, ["use_green1"]),
        (4, {"patient": "forgetfulness", "essence": 1, "pot": "w2 red1 green2"}, ["return_red1"]),
    ],
)  # fmt: skip
def test_the_alchemists_decisions_are_reached(round_, facts, options):
    assert offered(read(round_, **ALCHEMISTS, **facts).view) == options


def test_essence_is_counted_from_the_pot_and_the_neighbours():
    # Three colours, exactly 7, and of three rivals only the two neighbours' explosions count.
    pot, spaces = "w3 w2 w2 red1 red1 orange1 blue1", ["exploded", "exploded", "14"]
    view = read(**ALCHEMISTS, patient="vampirism", question="essence", pot=pot, rival_spaces=spaces).view
    assert view.counters["essence"] == 5


def test_a_glass_with_no_choice_is_told():
    reading = read(9, **ALCHEMISTS, patient="ear worm", question="essence", pot="w3 orange1 green1")
    assert "your 2 essence is worth as many points" in reading.nothing_to_decide


def test_the_bowls_whites_count_and_its_chips_are_not_in_the_bag():
    view = read(9, **WITCHES, pot="w3 O6", bowl="green4 w2", bought="O6 green4", players=5).view
    assert (view.white, view.space.coins, len(view.rivals)) == (5, 35, 4)
    assert view.explode_chance == 0
    assert sum(view.bag.values()) == 10 + 2 - 4
    assert read(9, **WITCHES, white=7, bowl="w2", bag="5x w1, O6").view.explode_chance == pytest.approx(5 / 6)


def test_a_patient_brings_chips_and_a_bare_pumpkin_is_the_small_one():
    assert sum(read(1, **ALCHEMISTS, patient="Vergesslichkeit").view.bag.values()) == 11
    reading = read(**WITCHES, pot="pumpkin", bought="pumpkin")
    assert reading.view.spaces == (1,)
    assert "orange with no value is orange1" in reading.assumed


def test_a_visitor_asks_no_penny():
    facts = {"fortune": "Hexenbesuch", "witches": "silver1, silver3", "pennies": "none", "pot": "w3"}
    assert offered(read(expansions="witches and alchemists", **facts).view) == ["visitor"]


@pytest.mark.parametrize(
    ("facts", "box"),
    [
        ({"pot": "fool's herb"}, "herb_witches.*alchemists"),
        ({"bought": "big pumpkin"}, "herb_witches"),
        ({"players": 5, **ALCHEMISTS}, "herb_witches"),
        ({"patient": "Ohrwurm", **WITCHES}, "Add alchemists"),
        ({"fortune": "A Joyful Reunion", **ALCHEMISTS}, "Add herb_witches"),
    ],
)
def test_what_comes_in_a_box_that_was_not_named_is_refused_with_its_name(facts, box):
    with pytest.raises(Refused, match=box):
        read(**facts)


@pytest.mark.parametrize(
    ("facts", "boxes"),
    [
        ({"pot": "w3 orange6", "bought": "orange6"}, ["herb_witches"]),
        ({"fortune": "A small donation"}, ["alchemist_cards"]),
    ],
)
def test_with_no_box_named_the_refusal_names_those_that_the_facts_need(facts, boxes):
    with pytest.raises(Refused) as refused:
        read(**facts)
    assert [box for box in boxes if box not in str(refused.value)] == []
    assert list(read(**facts, expansions=", ".join(boxes)).view.settings.expansions) == boxes


@pytest.mark.parametrize(
    ("facts", "boxes"),
    [
        ({"pennies": "gold"}, ["herb_witches"]),
        ({"players": 5}, ["herb_witches"]),
        ({"essence": 3}, ["alchemists"]),
        ({"patient": "Ohrwurm", "witches": "gold1"}, ["herb_witches", "alchemists"]),
    ],
)
def test_an_argument_that_only_one_box_has_brings_that_box_and_says_so(facts, boxes):
    reading = read(**facts)
    assert list(reading.view.settings.expansions) == boxes
    assert f"you play with {' and '.join(boxes)}" in reading.assumed


@pytest.mark.parametrize(
    ("facts", "why"),
    [
        ({**ALCHEMISTS, "pot": "L"}, "Add the locoweed book.*locoweed:10"),
        ({**ALCHEMISTS, "essence": 11}, "from 0 to 10"),
        ({**ALCHEMISTS, "question": "essence"}, "Give patient.*Give the pot"),
        ({**ALCHEMISTS, "patient": "ear ache"}, "not a patient"),
        ({**WITCHES, "witches": "gold1 and gold2"}, "only 1 of gold1, gold2"),
        ({**WITCHES, "witches": "visiting gold2"}, "only with the card"),
        ({**WITCHES, "pennies": "iron"}, "silver, copper, gold"),
        ({**WITCHES, "counters": {"mana": 2}}, "mana"),
        ({**WITCHES, "players": 6}, "at most 4 rivals"),
        ({"aside": "red1"}, "Nothing here puts red1"),
        ({"pot": "w3", "bowl": "w1", **ALCHEMISTS}, "only with herb_witches"),
    ],
)
def test_what_cannot_be_is_refused_with_the_reason(facts, why):
    with pytest.raises((Refusal, Refused), match=why):
        read(**facts)


def test_in_the_shop_a_bowl_needs_no_pot():
    view = read(
        expansions="witches, alchemists", patient="witch's hump", essence=4, bowl="w1", question="buy"
    ).view
    assert (view.kind, view.coins) == ("buy", 35)


def test_a_refusal_of_many_faults_stays_short():
    with pytest.raises(Refused, match="more") as refusal:
        read(**WITCHES, counters={f"mana{number}": 1 for number in range(250)})
    assert len(str(refusal.value)) < 2000


@pytest.mark.parametrize(
    ("books", "boxes"),
    [
        ("set 5", ["herb_witches"]),
        ("the sixth set", ["herb_witches"]),
        ("2 locoweed:10", ["alchemists"]),
        ("green 2, red 4", []),
    ],
)
def test_a_book_brings_its_box(books, boxes):
    assert list(read(books=books, pot="w3 w2").view.settings.expansions) == boxes
