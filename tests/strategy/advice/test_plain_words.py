"""Hints, advice and reviews are for people, so they hold no id and no shorthand of the record."""

import re

import pytest

from quacks_engine import DRAW, Dealer, Game, Options, Record, advance
from quacks_engine.boxes.registry import EFFECTS
from quacks_strategy import Random
from quacks_strategy.advice import advise
from quacks_strategy.review import review
from quacks_strategy.review.report import summary, write_summary

# An id that is one plain word, such as "charity", is also English.
_IDS = [re.escape(name) for name in EFFECTS if not name.isalpha()]
_JARGON = re.compile(
    rf"[_{{}}\[\]<>=]|\w:\w|\b(?:None|True|False|[WOGBRYPK]\d|step [A-F]|VP|{'|'.join(_IDS)})\b"
)


def plain(text):
    return not _JARGON.search(text)


class Listener(Random):
    """Reads the advice at each new sort of decision."""

    def __init__(self):
        super().__init__()
        self.heard = {}

    def choose(self, view):
        sort = (view.kind, view.source, view.round == 9, bool(view.optional), bool(view.explode_chance))
        if sort not in self.heard:
            advice = advise(view, top=3)
            texts = [each.reason for each in advice.moves] + [chip.effect for chip in advice.next_chips]
            self.heard[sort] = [advice.line, *texts, *advice.rough]
        return DRAW if view.can_draw and not view.explode_chance else super().choose(view)


def test_the_check_knows_jargon():
    assert not any(map(plain, ["call silver4", "green:2 pays", "witchs_hump", "place W2", "in step B"]))


@pytest.mark.parametrize(
    "options",
    [Options("2", test_tubes=True), Options("5", expansions=["herb_witches", "alchemists"])],
    ids=["base", "expansions"],
)
@pytest.mark.usefixtures("few_trials")
def test_a_whole_game_is_advised_and_reviewed_in_plain_words(options, monkeypatch):
    for budget in ("advice.ratings.BUDGET", "review.decisions.FIRST_LOOK"):
        monkeypatch.setattr(f"quacks_strategy.{budget}", 0)
    game, listener = Game(["Ann", "Ben"], options), Listener()
    advance(game, Dealer(1), [listener, Random()])
    record = Record.of(game)
    reviewed = write_summary(summary(record, 0, review(record, 0, [1, 4, 7]), top=100)).splitlines()
    reviewed = [line.partition(" moment=")[0] for line in reviewed]  # an argument for the next call
    assert len(listener.heard) > 10
    assert len(reviewed) > 10
    texts = [text for texts in listener.heard.values() for text in texts] + reviewed
    assert [text for text in texts if not plain(text)] == []
