import re

import pytest

from quacks_engine import BOOKS, chip_named
from quacks_engine.boxes.registry import EFFECTS
from quacks_engine.text.rulebook.contents import RULES
from quacks_engine.text.rulebook.guide import chip_help, effect_help, how_to_play, term_help, tube_help
from scenes import brew


def test_people_are_shown_no_id_and_no_chip_in_shorthand():
    helps = [
        *how_to_play(brew(test_tubes=True, expansions=["herb_witches", "alchemists"]).view),
        *map(effect_help, [effect for effect in EFFECTS.values() if effect.text]),
        *map(tube_help, range(1, 13)),
        *[term_help(topic.title) for topic in RULES],
    ]
    texts = [text for entry in helps for text in (entry.title, entry.text, *entry.fine_points)]
    assert [text for text in texts if not text or re.search(r"_|[a-z]:?\d", text)] == []


def test_a_chip_is_explained_by_this_games_book_and_limit():
    view = brew(books="blue:3", card="Living in Luxury").view
    assert chip_help(chip_named("blue2"), view).text == f"Moves 2 spaces. {BOOKS['blue:3'].text}"
    assert "more than 9" in chip_help(chip_named("white1"), view).text


@pytest.mark.parametrize(("number", "pays"), [(1, "1 ruby"), (7, "red 2-chip"), (12, "4 points")])
def test_a_tube_says_what_it_pays(number, pays):
    assert pays in tube_help(number).text


def test_the_guide_mentions_test_tubes_only_in_a_game_that_has_them():
    for tubes in (True, False):
        assert ("Test tubes" in [step.title for step in how_to_play(brew(test_tubes=tubes).view)]) == tubes


def test_a_witch_says_when_a_patient_its_glasses_and_a_locoweed_no_printed_value():
    assert "before buying" in effect_help(EFFECTS["copper2"]).text
    assert "8: 2 droplet steps" in effect_help(EFFECTS["chicken_eyes"]).fine_points[0]
    view = brew(books="locoweed:10", expansions=["alchemists"]).view
    assert chip_help(chip_named("locoweed"), view)[:2] == ("Locoweed", EFFECTS["locoweed:10"].text)
