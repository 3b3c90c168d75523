"""Changing only what is hidden changes nothing that a player or a bot can observe."""

import itertools
import json
import random

import pytest

from quacks_engine import (
    DRAW,
    FLASK,
    STOP,
    TABLE,
    Dealer,
    Game,
    Options,
    PlayerView,
    Position,
    Record,
    Refusal,
    SeatFacts,
    View,
    advance,
    buy,
    choose,
    save,
)
from quacks_engine.formats.record import apply_entry
from quacks_strategy import Expert, Random, Steady
from random_games import NAMES, act


def facts(view):
    """Every public attribute, found by looking, so that a new one is tested too."""
    found = {name: getattr(view, name) for name in dir(view) if not name.startswith("_")}
    return {
        name: [facts(rival) for rival in value] if name == "rivals" else value
        for name, value in found.items()
        if not callable(value)
    }


def observed(game, seed=None):
    seen = [game.events, Record.of(game, seed).dumps(), game.ranks(), game.outcomes(TABLE)]
    for seat in range(len(game.players)):
        view = View(game, seat)
        moves = view.legal_moves()
        seen += [facts(view), moves, save(view.game()), view.brew().key(), game.outcomes(seat)]
        seen += [bot.choose(view) for bot in (Random(), Steady(), Expert()) if moves]
        for move in {
            DRAW,
            STOP,
            FLASK,
            buy(),
            *map(choose, ["none", "silver", "use_green1", "use_red2"]),
        }.difference(moves):
            with pytest.raises(Refusal) as refused:
                game.play(seat, move)
            seen.append(str(refused.value))
    return seen


def test_the_only_methods_of_a_view_are_those_that_these_tests_know():
    methods = {name for name in dir(View) if not name.startswith("_") and callable(getattr(View, name))}
    assert methods == {"brew", "game", "legal_moves", "offered_by", "owns"}
    assert issubclass(View, PlayerView)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_committed_stir_shows_nowhere(seats):
    rng, dealer, compared = random.Random(seats), Dealer(seats), 0
    game = Game(NAMES[:seats], Options("random", always_stir=True))
    while not game.over:
        seat = rng.choice([seat for seat in range(TABLE, seats) if game.pending(seat)])
        if seat != TABLE and {DRAW, STOP} <= set(game.legal_moves(seat)) and rng.random() < 0.3:
            drawing, stopping = game.copy(), game.copy()
            drawing.play(seat, DRAW)
            stopping.play(seat, STOP)
            if View(drawing, seat).status == "committed":
                assert save(drawing) != save(stopping)
                assert observed(drawing) == observed(stopping)
                compared += 1
        act(game, seat, dealer, rng, 0.8)
    assert compared >= 3


def test_nor_does_one_among_five_seats_with_witches_and_patients():
    options = Options(
        "6",
        always_stir=True,
        expansions=["herb_witches", "alchemists"],
        witches=["silver3"],
        patients=["nervousness", "forgetfulness", "witchs_hump"],
    )
    seats = [
        SeatFacts(bought="red1 red2 yellow1 blue2", patient=patient) for patient in (options.patients * 2)[:5]
    ]
    game, rng, dealer = Position(seats, 6, options=options).build(), random.Random(5), Dealer(5)
    compared = []
    while not game.over:
        seat = rng.choice([seat for seat in range(TABLE, 5) if game.pending(seat)])
        if seat != TABLE and View(game, seat).kind == "brew" and rng.random() < 0.1:
            twins = committed(game, seat)
            if len(twins) > 1:
                assert all(observed(twin) == observed(twins[0]) for twin in twins[1:])
                compared.append(len(twins))
        act(game, seat, dealer, rng, 0.8, 0.8)
    assert len(compared) >= 3


def committed(game, seat):
    """The game after each move by which this seat would commit itself."""
    twins = []
    for move in game.legal_moves(seat):
        twin = game.copy()
        twin.play(seat, move)
        twins += [twin] * (View(twin, seat).status == "committed")
    return twins


def nervous():
    options = Options("6", expansions=["herb_witches", "alchemists"], witches=["silver2"])
    laid_out = SeatFacts(pot="white1", bought="red2", patient="nervousness", held={"laid out": "green1 red2"})
    return Position([laid_out, SeatFacts(pot="white2")], round=9, options=options).build()


def test_a_laid_out_chip_chosen_in_secret_shows_nowhere():
    twins = committed(nervous(), 0)
    assert [str(twin.players[0].stir) for twin in twins] == [
        "draw",
        "stop",
        "choose use_green1",
        "choose use_red2",
    ]
    assert all(observed(twin) == observed(twins[0]) for twin in twins[1:])
    assert len({Record.of(apply_entry(twin, (TABLE, save(twin)))).dumps() for twin in twins}) == 1
    twins[-1].play(1, STOP)
    assert [chip.name for chip in View(twins[-1], 0).pot] == ["white1", "red2"]


def test_a_correction_does_not_give_a_committed_stir_away():
    records = []
    for move in (DRAW, STOP):
        game = Position([SeatFacts(pot="white1"), SeatFacts(pot="white2")], round=9).build()
        game.play(0, move)
        game = apply_entry(game, (TABLE, save(game)))
        records.append(Record.of(game).dumps())
        game.play(1, DRAW)
        assert save(Record.of(game).replay()) == save(game)
    assert records[0] == records[1]


def test_two_seeds_that_have_dealt_alike_so_far_look_alike():
    def opening(seed):
        game, dealer = Game(NAMES[:2]), Dealer(seed)
        advance(game, dealer, [None, Steady()])
        return game, dealer

    by_start = {}
    for seed in (f"secret-{number}" for number in itertools.count()):
        other_seed = by_start.setdefault(repr(opening(seed)[0].entries), seed)
        if other_seed != seed:
            break
    (one, dealer), (other, other_dealer) = opening(seed), opening(other_seed)
    assert observed(one, seed) == observed(other, other_seed)
    assert save(one) == save(other)
    assert "secret" not in json.dumps(save(one)) + Record.of(one, seed).dumps()

    advance(one, dealer, [Steady()] * 2)
    advance(other, other_dealer, [Steady()] * 2)
    assert one.cards_seen != other.cards_seen
    assert Record.of(one, seed).seed == seed


def test_a_view_cannot_be_written_to_and_hands_out_only_copies():
    game = Position([SeatFacts(pot="white1", coins=9), SeatFacts()]).build()
    view, before = View(game, 0), repr(facts(View(game, 0)))
    for name, value in facts(view).items():
        with pytest.raises(AttributeError):
            setattr(view, name, value)
        if isinstance(value, list | dict):
            value.clear()
    assert repr(facts(view)) == before
