import random
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import numpy as np
import pytest

from quacks_engine import DRAW, Options, Position, SeatFacts, View
from quacks_engine.chips import BLACK1, CHIPS, chip_named
from quacks_strategy.search.analysis import GLANCE, analyze, draw_branches
from quacks_strategy.value.inputs import COLUMNS, INPUTS, SCORE
from quacks_strategy.value.network import Network, load, shipped
from quacks_training import fit as fitting
from quacks_training.exploration import Habit
from quacks_training.fast_master import FastMaster
from quacks_training.luck import _RIVALS, _SWEEPS, _WINS, Luck
from quacks_training.schedule import Generation, WrongFolder, train
from quacks_training.targets import Targets

SCHEDULE = [Generation(2, 1, 1, 0.01), Generation(1, 2, 1, 0.01)]


def run(folder, seed=5):
    lines = []
    with ThreadPoolExecutor(1) as pool:
        return train(folder, seed, SCHEDULE, pool, lines.append), lines


def test_an_interrupted_run_carries_on_to_the_same_weights_and_another_seed_is_refused(tmp_path):
    whole, _ = run(tmp_path)
    for name in ("weights-2.npz", "games-2-0.npz"):
        (tmp_path / name).unlink()
    resumed, lines = run(tmp_path)
    assert [line[:12] for line in lines] == ["Generation 2"]
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)
    assert not np.array_equal(whole["first"], load(tmp_path / "weights-1.npz").arrays["first"])
    with pytest.raises(WrongFolder, match="--work"):
        run(tmp_path, seed=6)


def test_the_gradients_match_finite_differences():
    chance = np.random.default_rng(0)
    weights = {
        name: array.astype(float)
        for name, array in fitting.untrained(chance).items()
        if name in fitting._LEARNED
    }
    inputs, rounds, seats = chance.normal(size=(7, INPUTS)), np.repeat([2, 9], [4, 3]), np.array([4, 3])
    misses = np.array([1, -2, 0.5, 9, 3, 4, 6])  # the 9 is an outlier at its table
    targets = fitting.forward(weights, inputs, rounds)[0] + misses

    def loss(changed):
        errors, total = fitting.forward(weights | changed, inputs, rounds)[0] - targets, 0
        for table, round_ in ((errors[:4], 2), (errors[4:], 9)):
            leads, most = np.abs(table - table.mean()), fitting._OUTLIER
            huber = np.where(leads <= most, leads**2 / 2, most * (leads - most / 2))
            total += fitting._TRUST[round_] * (huber + fitting._SHARED * table.mean() ** 2 / 2).sum()
        return total / 7

    for name, slope in fitting.gradients(weights, inputs, rounds, targets, seats).items():
        step = 1e-6 * chance.normal(size=slope.shape)
        change = loss({name: weights[name] + step}) - loss({name: weights[name] - step})
        assert change / 2 == pytest.approx((slope * step).sum(), rel=1e-4), name


def test_play_and_training_compute_the_same_network():
    tables = np.random.default_rng(0).integers(0, 4, (5, 1, 3, COLUMNS))
    setting = (6, 3, 1, 1, 2, 4, 1, 3, 2)
    trained = fitting.Positions([tables], [np.tile(setting, (5, 1, 1))]).predict(shipped().arrays)
    played = shipped().remaining(tables[:, 0].astype(np.float32), setting)
    assert played.ravel() == pytest.approx(trained, abs=1e-3)


def test_a_batch_holds_whole_tables():
    def part(games, seats):
        return np.zeros((games, 1, seats, COLUMNS)), np.tile((1, seats, 0, 1, 1, 1, 1, 1, 1), (games, 1, 1))

    positions = fitting.Positions(*zip(part(2, 2), part(2, 3), strict=True))
    assert positions.of_tables(np.array([3, 0, 2])).tolist() == [7, 8, 9, 0, 1, 4, 5, 6]


def test_the_usual_growth_is_the_mean_gain_under_each_book_and_is_kept_for_the_next_round():
    starts = np.zeros((400, 9, 2, COLUMNS), np.int16)
    ends, settings = starts.copy(), np.tile((0, 2, 0, 1, 1, 1, 1, 1, 1), (400, 9, 1))
    settings[..., 0] = np.arange(1, 10)
    settings[200:, :, 4:] = 3
    ends[:200, 3, 0, BLACK1.index] = 1  # in round 4 of set 1, one seat of the two
    ends[..., SCORE] = 5
    targets = Targets([{"starts": starts, "ends": ends, "settings": settings}])
    network = Network(shipped().arrays | {"growth": targets._growth()})
    half_a_black = 0.5 * np.eye(COLUMNS)[BLACK1.index]
    assert network.growth((5, 2, 0, 1, 1, 1, 1, 1, 1)) == pytest.approx(half_a_black, abs=0.01)
    for setting in ((5, 2, 0, 1, 3, 3, 3, 3, 3), (4, 2, 0, 1, 1, 1, 1, 1, 1)):
        assert network.growth(setting) == pytest.approx(0 * half_a_black, abs=0.01)


@pytest.mark.parametrize("seed", range(10))
def test_a_habit_swaps_a_purchase_for_one_that_the_shop_would_have_sold(seed):
    game = Position([SeatFacts(bought="red4 green1"), SeatFacts()], round=3, options=Options(1)).build()
    player, before = game.players[0], game.players[1].brew.owned()
    Habit(random.Random(seed)).swap(player, 20, (chip_named("red4"), chip_named("green1")))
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


def test_the_fast_master_draws_as_a_glance_would_and_keeps_each_outcomes_score():
    for pot in ("white3 white2", "white3 white2 white2", "white2 white2 white1 green1 orange1 white1 white1"):
        seats = [SeatFacts(bought="blue2 red1", pot=pot, last_open=True), SeatFacts(pot="white1")]
        view = View(Position(seats, round=7, options=Options(1)).build(), 0)
        bot = FastMaster(shipped())
        move = bot.choose(view)
        assert move == analyze(view, GLANCE)[0].move
        scores = [branch.expected_score for branch in draw_branches(view, GLANCE)]
        assert bot.scores == ({0: pytest.approx(scores)} if move == DRAW else {})


def test_the_shipped_weights_are_small_and_need_no_pickle():
    path = files("quacks_strategy.value") / "weights.npz"
    assert len(path.read_bytes()) < 2_000_000
    assert all(
        np.isfinite(array).all() for name, array in load(path).arrays.items() if name in fitting._LEARNED
    )


def test_weights_of_another_format_are_refused(tmp_path):
    np.savez(tmp_path / "old.npz", **shipped().arrays | {"format": np.array(0)})
    with pytest.raises(ValueError, match="Train them again"):
        load(tmp_path / "old.npz")
