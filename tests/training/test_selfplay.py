import random

import numpy as np
import pytest

from quacks_engine import DRAW, Options, Position, SeatFacts
from quacks_engine.chips import BLACK1, CHIPS, COLOURS, chip_named
from quacks_engine.options import HOUSE_RULES
from quacks_engine.witches.witch import PENNIES
from quacks_training.exploration import Habit, Nudges
from quacks_training.luck import _RIVALS, _SWEEPS, _WINS, Luck
from quacks_training.selfplay import random_game


def test_self_play_has_every_box_house_rule_and_number_of_seats():
    games = [random_game(random.Random(seed), expanded=True) for seed in range(400)]
    assert {len(game.players) for game in games} == {2, 3, 4, 5}
    assert {rule for game in games for rule in game.options.house_rules} == set(HOUSE_RULES)
    assert len({game.options.expansions for game in games}) == 4


def test_nudges_take_pennies_and_give_them_back_and_leave_no_step_open():
    options = Options(5, expansions=["herb_witches"])
    game, held = Position([SeatFacts(bought="black1")] * 2, round=4, options=options).build(), set()
    player, steps = game.players[0], game.players[0].steps.copy()
    for seed in range(300):
        Nudges(random.Random(seed), game).apply(player, None)
        held.add(player.brew.have(PENNIES))
    assert held == set(range(8))
    assert player.steps == steps


@pytest.mark.parametrize("seed", range(10))
def test_a_habit_swaps_a_purchase_for_one_that_the_shop_would_have_sold(seed):
    game = Position([SeatFacts(bought="red4 green1"), SeatFacts()], round=3, options=Options(1)).build()
    player, before = game.players[0], game.players[1].brew.owned()
    Habit(random.Random(seed), list(COLOURS)).swap(player, 20, (chip_named("red4"), chip_named("green1")))
    chips = [chip for chip in CHIPS for _ in range(player.brew.owned()[chip.index] - before[chip.index])]
    assert 1 <= len(chips) == len({chip.colour for chip in chips}) <= 2
    assert sum(game.rules.prices[chip] for chip in chips) <= 20
    assert chip_named("purple1") not in chips  # it was not on sale in round 2


@pytest.mark.parametrize("searched", [False, True])
@pytest.mark.parametrize(
    ("pot", "phase"), [("white2 white2", "brewing"), ("blue2", "brewing"), ("red1", "die")]
)
def test_surprises_average_zero_over_the_outcomes(pot, phase, searched):
    own = SeatFacts(bought="blue2 red1 black1 purple1 green4", pot=pot, last_open=True, droplet=5)
    game = Position(
        [own, SeatFacts(bought="black1", pot="white1")], round=5, phase=phase, options=Options(1)
    ).build()
    if not game.outcomes(0):
        game.play(0, game.legal_moves(0)[0])
    noted = []
    for outcome, weight in game.outcomes(0):
        luck = Luck(game)
        luck.note(0, outcome, [float(n * n) for n in range(len(game.outcomes(0)))] if searched else None)
        noted += [luck.surprises] * weight
    assert np.abs(noted).max() > 0.1
    assert np.abs(np.mean(noted, 0)).max() < 1e-9


def test_a_drawn_black_chip_is_bad_luck_for_a_rival_who_has_one():
    seats = [SeatFacts(bought="black1", pot="orange1"), SeatFacts(bought="black1", pot="black1")]
    game = Position(seats, round=3, options=Options(1)).build()
    game.play(0, DRAW)
    luck = Luck(game)
    luck.note(0, BLACK1)
    assert luck.surprises[1][_RIVALS + _SWEEPS] < -0.1
    assert luck.surprises[1][_RIVALS + _WINS] == pytest.approx(0)  # a tie wins the step too
