import pytest

from quacks_engine import BOOKS, Malformed
from quacks_engine.boxes.registry import EFFECTS, EXPANSIONS
from quacks_engine.rulebook import books_in_play, books_text, look_up, rules_text
from quacks_engine.text.rulebook.card_lookup import card_meant
from quacks_engine.text.rulebook.expansions import EXPANSION_TOPICS
from quacks_engine.text.rulebook.pages import expansion_text
from scenes import brew, seat, table

NEW = [effect for effect in EFFECTS.values() if effect.expansion and not effect.for_one_round]


@pytest.fixture(scope="module")
def view():
    return table(
        seat(name="Ann", patient="vampirism"),
        seat(name="Ben", patient="ear_worm"),
        books="5 locoweed:8",
        expansions=["herb_witches", "alchemists"],
        witches=["silver1", "copper2", "gold4"],
        patients=["vampirism", "ear_worm", "wing_ears"],
    )[0].view


def first_line(question, view=None):
    return look_up(question, view).splitlines()[0]


def test_everything_is_found_by_its_id_and_each_of_its_titles():
    for effect in NEW:
        titles = [] if effect.kind == "book" else [effect.title, *effect.other_titles]
        for name in [effect.id, *titles] * (effect.id != "orange:6"):
            assert effect.text in first_line(name), name


def test_each_page_has_all_that_its_box_says():
    for box in EXPANSIONS.values():
        page = expansion_text(box.id)
        for source in [*box.effects(), *[topic for topic in EXPANSION_TOPICS if box.id in topic.boxes]]:
            if not getattr(source, "for_one_round", False):
                assert all(
                    text in page for note in [source.text, *source.notes] for text in note.split(". ")
                ), source
                assert all(f"**Ruling:** {ruling}" in page for ruling in source.rulings), source


def test_a_page_is_asked_for_by_any_name_of_one_expansion():
    assert expansion_text("Die Kräuterhexen").startswith("# The Herb Witches")
    for name in ("", "dragons", "witches and alchemists"):
        with pytest.raises(Malformed):
            expansion_text(name)


@pytest.mark.parametrize("question", ["vampirism", "vampirism on 6", "how many coins does vampirism give"])
def test_vampirisms_coins_are_never_given_without_the_doubt(question, view):
    for answer in (
        look_up(question),
        look_up("my patient", view),
        look_up("", view),
        expansion_text("alchemists"),
    ):
        assert "10 coins" in answer
        assert "unconfirmed" in answer


@pytest.mark.parametrize(
    ("question", "glass"),
    [
        ("nervousness at 10 essence", "10 chips"),
        ("chicken eyes space 6", "3 rubies"),
        ("wing ears 4", "no glass"),
    ],
)
def test_one_glass_is_looked_up(question, glass):
    assert glass in first_line(question).split(".")[0]


@pytest.mark.parametrize(
    "question",
    ["green", "black", "orange", "prices", "what happens past the last space", "flask after exploding"],
)
def test_a_base_game_question_hears_nothing_of_the_expansions(question):
    for answer in (look_up(question), look_up(question, brew().view)):
        assert [effect.id for effect in NEW if effect.text in answer] == []
        assert "locoweed" not in answer


def test_the_base_games_page_holds_no_expansions_rule():
    assert [effect.id for effect in NEW if effect.text in rules_text()] == []


@pytest.mark.parametrize(
    ("question", "effect"),
    [
        ("what does black do", "black:5"),
        ("locoweed", "locoweed:8"),
        ("orange", "orange:6"),
        ("what does the silver witch do", "silver1"),
        ("gold", "gold4"),
        ("which witches do we have", "silver1"),
        ("what does my patient do", "vampirism"),
        ("Was macht mein Patient?", "vampirism"),
        ("what happens past the last space", "bowl"),
        ("flask after exploding", "silver1"),
        ("silver 2", "silver1"),
    ],
)
def test_a_game_hears_its_own_rule_first(view, question, effect):
    assert EFFECTS[effect].text in first_line(question, view)


def test_with_no_topic_a_game_hears_all_its_own_rules_and_no_others(view):
    answer = look_up("", view)
    assert {effect.id for effect in NEW if effect.text in answer} == {
        *[f"{colour}:5" for colour in ("green", "blue", "red", "yellow", "purple", "black")],
        *["orange:6", "locoweed:8", "silver1", "copper2", "gold4", "vampirism", "ear_worm", "wing_ears"],
        *["bowl", "pennies", "patient", "essence"],
    }
    assert "Ear Worm, picked by Ben" in answer


def test_a_game_is_told_what_it_lacks(view):
    assert "played without The Alchemists" in look_up("essence", brew().view)
    assert "It is not in this game." in look_up("carrot nose", view)
    assert "Not in this game, Green 5" in look_up("green 5", brew().view)


def test_a_games_prices_and_supply_are_its_own(view):
    assert "orange1/orange6 3/22, green 5/9/16" in look_up("prices", view)
    assert "25 green1, 15 green2 and 18 green4" in look_up("how many green chips are there", view)
    assert any(line.startswith("locoweed costs 16:") for line in books_in_play(view))


def test_sets_5_and_6_have_their_own_black_orange_and_locoweed():
    shown = {effect.id for effect in [*NEW, *BOOKS.values()] if effect.text in books_text(6)}
    colours = ["orange", "green", "blue", "red", "yellow", "purple", "black", "locoweed"]
    assert shown == {f"{colour}:6" for colour in colours}


def test_a_described_card_is_sought_in_the_games_deck(view):
    assert card_meant("the one where you get a penny back", in_play=view.content.cards.values()).id == (
        "a_joyful_reunion"
    )
    with pytest.raises(Malformed, match="not a fortune card"):
        card_meant("no such card")
