import re
import runpy
import statistics
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quacks_engine import BOOKS, CARDS, HOUSE_RULES, Malformed
from quacks_engine.rulebook import books_in_play, books_text, fortunes_text, look_up, track_text
from quacks_engine.text.ingredients import COLOUR_NAMES
from quacks_engine.text.rulebook.contents import BASE_GAME, BY_ID, GENERAL
from quacks_engine.text.rulebook.pages import manual
from scenes import brew, start

ROOT = Path(__file__).resolve().parents[3]


def read_questions():
    questions = {}
    files = sorted(Path(__file__).parent.glob("questions*.txt"))
    for line in [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]:
        if line.startswith("= "):
            pattern = line[2:]
        elif not line.startswith("#"):
            questions |= dict.fromkeys(line.split(" | "), pattern)
    return questions


QUESTIONS = read_questions()
WORDS = sorted({*" ".join(QUESTIONS).split()})


@pytest.fixture(scope="module")
def answers():
    return {question: look_up(question) for question in QUESTIONS}


def first_line(question, view=None):
    return look_up(question, view).splitlines()[0]


def headings(question, view=None):
    return [
        re.split(r"[:(]|, t(?:wo|hree)", line)[0].strip() for line in look_up(question, view).splitlines()
    ]


def test_the_first_line_answers_the_question(answers):
    first = {question: answer.splitlines()[0] for question, answer in answers.items()}
    assert {q: line for q, line in first.items() if not re.search(QUESTIONS[q], line, re.IGNORECASE)} == {}


def test_answers_are_short(answers):
    lengths = [len(answer) for answer in answers.values()]
    assert statistics.median(lengths) <= 600
    assert max(lengths) < 1300


def test_no_answer_or_page_names_a_space_by_a_letter(answers):
    assert re.findall(r"\b\d\d[ab]\b", " ".join([*answers.values(), manual()])) == []


def test_an_answer_that_leaves_most_of_the_question_unexplained_says_so():
    assert "only the nearest rule" in look_up("can my dog eat raw pumpkin seeds")
    assert "only the nearest rule" not in look_up("what does the pumpkin do")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("I am on 39 and the leader on 68, how many rats", "12 rats"),
        ("how many points for 14 coins in round 9", "2 points"),
        ("what does tube 11 give", "yellow4"),
        ("how much is a green in set 3", "green4 costs 21"),
    ],
)
def test_the_numbers_in_a_question_are_worked_out(question, answer):
    assert answer in first_line(question)


@pytest.mark.parametrize("spell", [str, str.upper, "what is {}?".format])
def test_every_title_of_every_printing_finds_its_card(spell):
    for card in CARDS.values():
        for title in [card.title, *card.other_titles]:
            assert card.text in look_up(spell(title)), title


def test_every_name_of_a_colour_finds_its_books():
    for book in BOOKS.values():
        for name in [book.colour, *COLOUR_NAMES[book.colour]]:
            assert book.text in look_up(f"{name} {book.set or ''}"), name


def test_every_topic_and_house_rule_is_found_by_each_of_its_names():
    for topic in GENERAL:
        for name in topic.names:
            assert topic.title in headings(name), name
    for name, text in HOUSE_RULES.items():
        assert headings(name) == [name]
        assert text in look_up(name.replace("_", " "))


def test_every_topic_that_the_index_lists_comes_first_when_asked_for():
    listed = re.search(r"Topics: (.*);", look_up(""))[1].split(", ")
    assert len(listed) > 30
    assert [headings(name)[0].lower() for name in listed] == listed


def test_an_empty_topic_explains_the_game():
    assert headings("") == headings("  rules? ") == ["How to play", "Topics"]


def test_no_match_gives_the_nearest_topics():
    assert re.match(r"No rule matches 'valtion'\. Nearest: Evaluation", look_up("valtion"))
    assert "Topics: " in look_up("qqq")


def test_a_long_question_is_refused_without_an_echo():
    assert look_up("flask " * 100_000).startswith("That is too long")


VIEWS = [
    start(3)[0].view,
    brew(books="5", expansions=["herb_witches", "alchemists"], witches=["gold1"], patient="vampirism").view,
]


@settings(max_examples=60)
@given(st.text(max_size=40) | st.lists(st.sampled_from(WORDS), max_size=30).map(" ".join))
def test_any_text_gets_an_answer(question):
    assert 0 < len(look_up(question)) < 5000
    for view in VIEWS:
        assert 0 < len(look_up(question, view)) < 5000


def test_a_game_is_told_of_its_own_book_only():
    view = brew(books="blue:3").view
    assert headings("what does blue do", view) == headings("blue2", view) == ["Blue 3"]
    assert "blue4 costs 14" in first_line("how much is a blue 4", view)
    assert headings("blue 1", view) == ["This game uses Blue 3", "Not in this game, Blue 1"]


def test_black_depends_on_the_number_of_players():
    assert "rival" in look_up("black", start(2)[0].view)
    assert "neighbour" in look_up("black", start(3)[0].view)


def test_what_changes_a_rule_in_this_game_is_said_first():
    for question, game, text in [
        ("when do I explode", brew(books="3"), BOOKS["yellow:3"].text),
        ("is 8 too many whites", brew(card="Living in Luxury"), CARDS["living_in_luxury"].text),
        ("flask after exploding", brew(house_rules=HOUSE_RULES), HOUSE_RULES["flask_after_explosion"]),
    ]:
        assert text in first_line(question, game.view)
        assert text not in look_up(question, brew().view)


def test_what_changes_a_rule_exists():
    assert {name for topic in GENERAL for fact in topic.facts for name in fact.bent_by} <= {*BY_ID}


def test_a_game_is_told_its_card_prices_house_rules_and_tubes():
    view = brew(books="green:3", card="Lucky Devil", house_rules=["unlimited_supply"]).view
    assert "This round, Lucky Devil" in look_up("what does the card do", view)
    assert "green 6/11/21" in look_up("prices", view)
    assert "This game uses: unlimited_supply." in look_up("house rules", view)
    assert "It is off in this game." in look_up("no_starting_ruby", view)
    assert "This game has none." in look_up("test tubes", view)


def test_a_space_is_found_by_its_printed_number():
    assert "first 17 pays 17 coins, 4 points. The second 17 pays 17 coins, 4 points, ruby" in look_up(
        "space 17"
    )


def test_the_books_in_play_are_seven_short_lines_with_prices():
    lines = books_in_play(brew(books="red:2").view)
    assert len(lines) == 7
    assert f"red1/2/4 cost 4/8/14: {BOOKS['red:2'].text}" in lines
    assert any(line.startswith("purple1 costs 9, from round 3") for line in lines)


def test_a_cards_text_is_short_enough_to_repeat():
    assert max(len(card.text) for card in CARDS.values()) <= 100


def test_the_pages_hold_their_books_cards_and_spaces():
    for book in BOOKS.values():
        assert (book.text in books_text(2)) == (book.set in (0, 2))
    assert all(card.text in fortunes_text() for card in CARDS.values())
    assert "| second 15 | 15 | 3 | ruby | 16 |" in track_text()
    assert "| spoon | 35 | 15 |  | 53 |" in track_text()


@pytest.mark.parametrize("number", [0, 7, 11, "x", ""])
def test_an_unknown_set_is_refused(number):
    with pytest.raises(Malformed, match="set"):
        books_text(number)


def test_the_manual_has_every_ruling():
    page = manual()
    for source in [*BASE_GAME, *BOOKS.values(), *CARDS.values()]:
        assert all(f"**Ruling:** {ruling}" in page for ruling in source.rulings)


def test_the_rules_pages_are_up_to_date():
    pages = runpy.run_path(str(ROOT / "scripts/write_rules.py"))["pages"]()
    assert [page.name for page in pages] == ["rules.md", "herb-witches.md", "alchemists.md"]
    for page, text in pages.items():
        assert page.read_text(encoding="utf-8") == text, "run: python scripts/write_rules.py"
