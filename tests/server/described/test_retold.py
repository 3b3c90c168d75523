"""Moments of played games, told with facts left out, are read back as they were or marked as guesses."""

import random

import pytest

from quacks_engine import Dealer, Game, Options, View, advance, write_space
from quacks_mcp.server.described.description import Description
from quacks_mcp.server.described.readings import read_position
from quacks_strategy import Steady


class Onlooker(Steady):
    def __init__(self, moments):
        super().__init__()
        self.moments = moments

    def choose(self, view):
        if view.kind == "brew" and view.can_draw and view.white >= 4 and not view.aside:
            self.moments.append(View(view.game(), view.seat))
        return super().choose(view)


def moments(books):
    seen = []
    advance(
        Game(["Ann", "Ben"], Options(books, fortune_cards=False)), Dealer(books), [Onlooker(seen), Steady()]
    )
    assert len(seen) >= 5
    return random.Random(books).sample(seen, min(len(seen), 12))


def named(counts):
    return [f"{count}x {chip.name}" for chip, count in counts.items()]


def retell(view, **facts):
    return read_position(Description(view.round, books=view.settings.books, **facts))


@pytest.mark.parametrize("books", "1234")
def test_the_bag_gives_the_true_odds_and_anything_less_is_marked(books):
    for view in moments(books):
        space, pot = write_space(view.space), [chip.name for chip in view.pot]
        colours = [chip.name if chip.white else chip.colour for chip in view.pot]
        whole = [
            {"bag": named(view.bag), "pot": pot, "scoring_space": space},
            {"bag": named(view.bag), "owned": named(view.owned), "scoring_space": space},
            {"owned": named(view.owned), "pot": colours, "scoring_space": space},
        ]
        if view.limit == 7:  # a raised limit shows only in the pot
            whole.append({"bag": named(view.bag), "white": view.white, "scoring_space": space})
        for facts in whole:
            read = retell(view, **facts)[0].view
            assert (read.white, read.space) == (view.white, view.space), facts
            assert read.explode_chance == pytest.approx(view.explode_chance), facts
        reading, doubts = retell(view, owned=named(view.owned), white=view.white, scoring_space=space)
        assert (reading.view.white, reading.view.space) == (view.white, view.space)
        assert [doubt.guess.topic for doubt in doubts] == ["which chips are in the pot"]
