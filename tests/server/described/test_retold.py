"""Moments of played games, told with facts left out, are read back as they were or marked as guesses."""

import random

import pytest

from quacks_engine import Dealer, Game, Options, View, advance, choose, write_space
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


@pytest.mark.parametrize(("books", "patient"), [("5", "nervousness"), ("6", "forgetfulness")])
def test_with_both_expansions_the_odds_and_the_moves_are_the_same_when_retold(books, patient):
    options = Options(
        books, expansions=["herb_witches", "alchemists"], patients=[patient], fortune_cards=False
    )
    seen = []
    advance(Game(["Ann", "Ben"], options), Dealer(books), [Collector(seen, patient), Steady()])
    assert len(seen) > 10
    for view in seen[:: len(seen) // 10]:
        read = retell(view, **everything_about(view))[0].view
        assert (read.white, read.space, read.bag) == (view.white, view.space, view.bag)
        assert read.explode_chance == pytest.approx(view.explode_chance)
        assert {option.id for option in read.optional} == {option.id for option in view.optional}


class Collector(Steady):
    def __init__(self, moments, patient):
        super().__init__()
        self.moments, self.patient = moments, patient

    def choose(self, view):
        if view.kind == "brew" and view.pot:
            self.moments.append(View(view.game(), view.seat))
        wanted = choose(self.patient)
        return wanted if wanted in view.legal_moves() else super().choose(view)


def everything_about(view):
    return {
        "expansions": list(view.settings.expansions),
        "witches": [effect.id for effect in view.drawn if effect.kind == "witch"],
        "patient": view.own_effects["patient"].id,
        "counters": view.counters
        | {pile: [chip.name for chip in chips] for pile, chips in view.held.items()},
        "pot": [chip.name for chip in view.pot],
        "bag": named(view.bag),
        "aside": [chip.name for chip in view.aside],
        "bowl": [chip.name for chip in view.bowl],
        "scoring_space": write_space(view.space),
    }
