"""An answer may be given in the words that its option is shown with."""

import random

import pytest

from quacks_engine import Dealer, Game, Options, Position, Refusal, SeatFacts, View, advance
from quacks_engine.text.words import describe_option, explain_option
from quacks_mcp.tables.choices import option_id, read_answers
from scenes import brew, reveal

BOTH = ["herb_witches", "alchemists"]


class Parrot:
    def __init__(self, seed):
        self.dice, self.read = random.Random(seed), 0

    def choose(self, view):
        for words in (describe_option, lambda option: explain_option(view, option)):
            shown = {option.id: words(option) for option in view.options or view.optional}
            for id_, text in shown.items():
                if list(shown.values()).count(text) == 1:
                    assert read_answers(text.capitalize(), view) == [id_]
                    self.read += 1
        return self.dice.choice(view.legal_moves())


@pytest.mark.parametrize("seed", range(4))
def test_every_option_of_a_game_is_known_by_its_own_words(seed):
    parrot = Parrot(seed)
    advance(Game("AB", Options("random", expansions=BOTH, test_tubes=True)), Dealer(seed), [parrot] * 2)
    assert parrot.read > 20


@pytest.mark.parametrize("typed", ["Witch's Hump", "witch\u2019s hump", "pick the Witch's Hump"])
def test_a_patient_is_known_by_its_title(typed):
    game = Game("AB", Options(expansions=BOTH, patients=["witchs_hump"]))
    advance(game, Dealer(1), [None, None])
    assert option_id(typed, View(game, game.first)) == "witchs_hump"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("take the coins", "coins"),
        ("Take points", "points"),
        ("9 coins", "coins"),
        ("get 1", "points"),
        ("not the coins", None),
        ("do not take the points", None),
        ("2", None),
    ],
)
def test_a_loose_answer_is_read_only_where_it_can_mean_one_thing(typed, meant):
    view = brew("white3 white2 white2 white1").view  # it explodes on 9 coins and 1 point
    assert option_id(typed, view) == (meant or typed)


def open_choice(kind):
    if kind == "offer":
        return brew("blue2 (green1 white2)", bought="blue2").view
    if kind == "yellow":
        return brew("yellow1", bought="yellow1", books="6", expansions=["herb_witches"], rubies=2).view
    return brew("white3 white2 white2 white1").view if kind == "explosion" else reveal(kind)[0].view


@pytest.mark.parametrize(
    ("kind", "typed", "meant"),
    [
        ("offer", "place the green", "green1"),
        ("offer", "put them back", "none"),
        ("offer", "the white", "white2"),
        ("yellow", "pay a ruby", "pay"),
        ("yellow", "skip", "decline"),
        ("explosion", "money", "coins"),
        ("You Only Get to Choose One", "three rubies", "rubies"),
        ("Choose Wisely", "2 droplets", "droplet"),
        ("offer", "place it", None),
        ("offer", "don't place the green", None),
        ("offer", "anything but the white", None),
        ("offer", "put the white back", None),
        ("offer", "place the red", None),
        ("yellow", "keep the ruby", None),
        ("yellow", "save my ruby", None),
        ("yellow", "1", None),
        ("Choose Wisely", "2", None),
        ("You Only Get to Choose One", "spend a ruby", None),
        ("explosion", "not the money", None),
        ("explosion", "coins or points?", None),
        ("You Only Get to Choose One", "a 2-chip", None),
    ],
)
def test_peoples_own_words_are_read_unless_they_deny_or_leave_a_doubt(kind, typed, meant):
    view = open_choice(kind)
    if meant:
        assert read_answers(typed, view) == [meant]
    else:
        with pytest.raises(Refusal, match="is not an option"):
            read_answers(typed, view)


@pytest.mark.parametrize(
    ("typed", "is_landing", "meant"),
    [
        ("place it as usual", True, "decline"),
        ("No thanks", True, "decline"),
        ("return white 3", False, "return_white3"),
    ],
)
def test_a_pronoun_a_courtesy_or_a_space_changes_no_answer(typed, is_landing, meant):
    you = SeatFacts(pot="white3 white2", patient="wing_ears", counters={"essence": 3}, last_open=is_landing)
    options = Options(expansions=BOTH, patients=["wing_ears"])
    game = Position([you, SeatFacts()], 6, "brewing", options, card="a_good_neighborhood").build()
    assert read_answers(typed, View(game, 0)) == [meant]
