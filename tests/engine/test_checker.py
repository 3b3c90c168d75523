import inspect
from collections import Counter

import pytest

from checker import COVERING_GAMES, WANTED, check_game
from quacks_engine import BOOKS, CARDS, Brew, Game
from quacks_engine.player import Player


def test_random_games_keep_every_invariant_over_every_book_card_variant_and_house_rule():
    met = Counter()
    for number in range(COVERING_GAMES):
        met.update(check_game(number)[1])
    assert met["thorough steps"] == met["steps"]
    for number in range(COVERING_GAMES, 50):
        met.update(check_game(number, thorough_every=25)[1])

    assert not WANTED - met.keys()
    in_a_pot = [met["in a pot", book, card] > 0 for book in BOOKS for card in CARDS]
    assert sum(in_a_pot) > 0.95 * len(in_a_pot)
    asked = {key[2] for key in met if key[0] == "step"}
    assert not {effect.id for effect in [*BOOKS.values(), *CARDS.values()] if effect.prompt} - asked
    assert {"explosion", "droplet_step"} <= asked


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
