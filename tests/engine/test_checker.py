import inspect
from collections import Counter

import pytest

from checker import check_game
from quacks_engine import BOOKS, CARDS, Brew, Game
from quacks_engine.boxes.alchemists import ANY_GAME_CARDS
from quacks_engine.player import Player
from quacks_engine.witches.witch import Witch
from random_games import COVERING_GAMES, wanted


def test_random_games_keep_every_invariant_over_every_book_card_variant_and_house_rule():
    met = Counter()
    for number in range(COVERING_GAMES):
        met.update(check_game(number, thorough_every=8)[1])
    assert met["thorough steps"] > met["steps"] / 8
    for number in range(COVERING_GAMES, 50):
        met.update(check_game(number, thorough_every=25)[1])

    assert not wanted() - met.keys()
    in_a_pot = [met["in a pot", book, card] > 0 for book in BOOKS for card in CARDS]
    assert sum(in_a_pot) > 0.95 * len(in_a_pot)
    asked = {key[2] for key in met if key[0] == "step"}
    assert not {effect.id for effect in [*BOOKS.values(), *CARDS.values()] if effect.prompt} - asked
    assert {"explosion", "droplet_step"} <= asked


@pytest.mark.parametrize(
    "expansions",
    [("herb_witches",), ("alchemists",), ("herb_witches", "alchemists")],
    ids=" ".join,
)
def test_random_games_keep_them_with_expansions_and_reach_every_witch_patient_book_and_card(expansions):
    met = Counter()
    for number in range(COVERING_GAMES):
        met.update(check_game(number, 60, expansions)[1])
    assert [key for key in wanted(expansions) if not met[key]] == []


def test_and_with_only_the_cards_of_the_alchemists():
    met = sum((check_game(number, 60, ("alchemist_cards",))[1] for number in (3, 4)), Counter())
    assert all(met["card", card.id] for card in ANY_GAME_CARDS)


def forget_the_flask(brew, copy=Brew.copy):
    twin = copy(brew)
    twin.flask = True
    return twin


def list_too_little(game, seat, legal_moves=Game.legal_moves):
    moves = legal_moves(game, seat)
    return [move for move in moves if not move.chips[1:]]


@pytest.mark.skipif(not inspect.isfunction(Brew.copy), reason="compiled methods cannot be replaced")
@pytest.mark.parametrize(
    ("owner", "method", "fault", "complaint"),
    [
        (Brew, "add", lambda brew, chip: None, "made or lost"),
        (Brew, "copy", forget_the_flask, "a copy differs|flask"),
        (Game, "legal_moves", list_too_little, "it is not listed"),
        (Player, "pending", lambda player: None, "nobody can act"),
    ],
)
def test_the_checker_notices_a_fault(monkeypatch, owner, method, fault, complaint):
    monkeypatch.setattr(owner, method, fault)
    with pytest.raises((AssertionError, ValueError), match=complaint):
        check_game(0)


def forget_the_bowl(brew, copy=Brew.copy):
    twin = copy(brew)
    twin.bowl = ()
    return twin


def call_for_nothing(witch, brew):
    brew.remember(witch, 1, "called")
    brew.note(witch, "called her")


def flask_for_ever(brew):
    brew.undo_white("flask")


@pytest.mark.skipif(not inspect.isfunction(Brew.copy), reason="compiled methods cannot be replaced")
@pytest.mark.parametrize(
    ("owner", "method", "fault", "complaint"),
    [
        (Brew, "copy", forget_the_bowl, "a copy differs"),
        (Brew, "use_flask", flask_for_ever, "go on for ever"),
        (Witch, "call", call_for_nothing, "more was paid than was held"),
        (Brew, "pay", lambda brew, source, counter, amount: None, "go on for ever"),
    ],
)
def test_the_checker_notices_a_fault_in_an_expansion(monkeypatch, owner, method, fault, complaint):
    monkeypatch.setattr(owner, method, fault)
    with pytest.raises(AssertionError, match=complaint):
        [check_game(number, 25, ("herb_witches", "alchemists")) for number in (7, 0)]
