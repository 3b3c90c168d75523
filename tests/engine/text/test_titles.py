import pytest

from quacks_engine import CARDS, Ambiguous, Malformed, card_named
from quacks_engine.content import content_of
from quacks_engine.text.rulebook.card_lookup import card_meant
from quacks_engine.text.spelling import read_name
from quacks_engine.text.titles import effects_meant, read_count


def test_every_title_and_id_names_its_own_card_with_nothing_to_note():
    notes = []
    for card in CARDS.values():
        for title in (card.id, card.title, card.title.upper(), *card.other_titles):
            assert card_named(title, notes=notes) is card
    assert card_named("Waehle weise", notes=notes).title == "Choose Wisely"
    assert notes == []


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("Schadenfruede", "Schadenfreude"),
        ("portentous potabels", "Living in Luxury"),
        ("well stired", "Well Stirred"),
        ("lucky devl", "Lucky Devil"),
        ("luxury", "Living in Luxury"),
        ("the pumpkin festival one", "Pumpkin Patch Party"),
        ("it's the lucky devil card again", "Lucky Devil"),
        ("the one where the limit is 9", "Living in Luxury"),
        ("the one with the flask", "Magic Potion"),
        ("everybody moves their droplet one on", "The Pot Is Filling Up"),
        ("all advance the drop", "The Pot Is Filling Up"),
        ("move your droplet two", "Choose Wisely"),
    ],
)
def test_a_misspelling_a_part_or_a_description_is_taken_and_noted(typed, title):
    notes = []
    assert card_meant(typed, notes=notes).title == title
    assert notes == [f"'{typed}' read as {title}"]


@pytest.mark.parametrize(
    "typed",
    ["A Big Sale", "A large donation", "Pumpkin Soup", "Lucky Day", "A Good Heart", "A Third Chance",
     "Magic Portal", "Less Is Less", "Strong Drink", "Rat Race", "Arms", "the dragon one", "", "?"],
)  # fmt: skip
def test_another_title_is_never_taken_for_a_card(typed):
    with pytest.raises(Malformed):
        card_meant(typed, in_play=CARDS.values())


def test_a_refusal_suggests_the_nearest_titles():
    with pytest.raises(Malformed, match=r"Did you mean .*A Second Chance"):
        card_named("A Third Chance")


@pytest.mark.parametrize("typed", ["chance", "the rat one"])
def test_what_fits_several_cards_names_them(typed):
    with pytest.raises(Ambiguous, match=" or "):
        card_meant(typed)


PLAYERS = {name: [name] for name in ("Mark", "John", "Harry", "Alexander", "Player 2", "Ann Lee", "李")}


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Jon", "John"), ("Makr", "Mark"), ("alex", "Alexander"), ("Ann", "Ann Lee"), ("Hary", "Harry")],
)
def test_a_player_may_be_misspelt_or_shortened(typed, name):
    notes = []
    assert read_name(typed, PLAYERS, "a player", notes) == name
    assert notes == [f"'{typed}' read as {name}"]


@pytest.mark.parametrize("typed", ["Mary", "Joan", "Larry", "Player 3", "Al", "王"])
def test_another_persons_name_is_not_a_misspelling(typed):
    with pytest.raises(Malformed, match=r"is not a player\. Say one of: Mark, John"):
        read_name(typed, PLAYERS, "a player")


def test_a_slip_between_two_names_is_not_settled_by_guessing():
    with pytest.raises(Ambiguous, match="Anna or Anne"):
        read_name("Ann", {1: ["Anna"], 2: ["Anne"]}, "a player")


BOTH = content_of(("herb_witches", "alchemists"))


@pytest.mark.parametrize("typed", ["A small donation", "a small donaton", "Eine kleine Spende"])
def test_an_expansions_card_is_itself_in_any_game(typed):
    assert card_meant(typed, in_play=CARDS.values()).title == "A Small Donation"


@pytest.mark.parametrize(
    ("typed", "kind", "ids"),
    [
        ("Silber 2, bronze 1 and gold4", "witch", ["silver2", "copper1", "gold4"]),
        ("copper, doubles your coins", "witch", ["copper2"]),
        ("the gold witch that scores for colors", "witch", ["gold1"]),
        ("silver draws six chips; gold scores the bag", "witch", ["silver2", "gold2"]),
        ("earworm or Witches Hump", "patient", ["ear_worm", "witchs_hump"]),
    ],
)
def test_witches_and_patients_are_named_or_described(typed, kind, ids):
    assert [effect.id for effect in effects_meant(typed, kind, BOTH, [])] == ids


@pytest.mark.parametrize(
    ("typed", "kind"),
    [("silver 5", "witch"), ("gold", "witch"), ("silver, puts whites back", "witch"), ("the green witch", "witch"),
     ("gold that doubles coins", "witch"), ("Tooth Ache", "patient"), ("Red Nose", "patient")],
)  # fmt: skip
def test_no_witch_or_patient_is_taken_on_a_hunch(typed, kind):
    with pytest.raises((Malformed, Ambiguous)):
        effects_meant(typed, kind, BOTH, [])


@pytest.mark.parametrize(
    ("said", "held"),
    [(["Gold", "bronze penny"], ["copper", "gold"]), (["all"], ["silver", "copper", "gold"]), ([], []), (["none"], [])],
)  # fmt: skip
def test_pennies_are_read_by_their_metals(said, held):
    assert read_count(BOTH.counters["pennies"], said, []) == held
