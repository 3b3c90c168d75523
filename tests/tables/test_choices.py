"""An answer may be given in the words that its option is shown with."""

import random

import pytest

from quacks_engine import Dealer, Game, Options, View, advance
from quacks_engine.text.words import describe_option, explain_option
from quacks_mcp.tables.choices import option_id, read_answers
from scenes import brew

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
