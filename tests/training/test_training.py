from concurrent.futures import ThreadPoolExecutor

import jax
import numpy as np
import pytest

from quacks_engine import Dealer, Game, Options
from quacks_engine.chips import BLACK1, chip_named
from quacks_engine.events import TABLE
from quacks_strategy.value.inputs import CARDS, COLUMNS, SCORE, setting_of
from quacks_strategy.value.network import Network, shipped
from quacks_training import fit, selfplay
from quacks_training.chances import links, sharpening
from quacks_training.fit import Lesson, Positions
from quacks_training.luck import SURPRISES
from quacks_training.schedule import Generation, WrongFolder, train
from quacks_training.targets import Targets, _card_surprises

SCHEDULE = [Generation(1, 0, Lesson(1, 0.01, 1.0, 0.5)), Generation(1, 0)]
ONE = setting_of(Game("AB"))
FIVE, SIX = (setting_of(Game("AB", Options(books, expansions=["herb_witches"]))) for books in (5, 6))


def run(folder, seed=5):
    lines = []
    with ThreadPoolExecutor(1) as pool:
        return train(folder, seed, SCHEDULE, pool, lines.append), lines


def made_up(count, setting=ONE):
    """Games in which nothing happens, for a test to fill in."""
    seats = setting.seats
    return {
        "starts": np.zeros((count, 9, seats, COLUMNS), np.int16),
        "ends": np.zeros((count, 9, seats, COLUMNS), np.int16),
        "on": np.tile(setting.on.astype(np.int8), (count, 1)),
        "in_box": np.tile(setting.in_box, (count, 1)),
        "deck": np.ones((count, len(CARDS)), np.int8),
        "turned": np.zeros((count, len(CARDS)), np.int8),
        "luck": np.zeros((count, 9, seats, SURPRISES), np.float16),
        "wins": np.zeros((count, seats), np.float32),
    }


def test_an_interrupted_run_carries_on_to_the_same_weights_and_another_seed_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(selfplay, "random_game", lambda *_: Game("AB", events=False))  # the quickest kind
    whole, _ = run(tmp_path)
    for name in ("weights-1.npz", "weights-2.npz", "games-2-base-0.npz"):
        (tmp_path / name).unlink()
    resumed, lines = run(tmp_path)
    assert len(lines) == 2
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)
    assert run(tmp_path)[1] == []
    assert whole["offsets"].any()
    with pytest.raises(WrongFolder, match="--work"):
        run(tmp_path, seed=6)


@pytest.mark.parametrize(
    ("names", "options"),
    [
        ("ABC", Options("green:2 red:2", test_tubes=True, house_rules=["unlimited_supply"])),
        ("ABCDE", Options("random", expansions=["herb_witches", "alchemists"])),
    ],
)
def test_play_and_training_compute_the_same_network(names, options):
    game, dealer = Game(names, options), Dealer(0)
    while not game.round:
        game.deal(TABLE, dealer.outcome(game, TABLE))
    setting = setting_of(game)
    games = made_up(3, setting)
    games["starts"] += np.random.default_rng(0).integers(0, 3, games["starts"].shape, np.int16)
    rated = Targets([games]).ratings(shipped().arrays)[0][0][:, 5]
    tables = games["starts"][:, 5].astype(np.float32)
    assert shipped().fold(setting).remaining(tables, 6) + tables[..., SCORE] == pytest.approx(rated, abs=0.02)


def test_a_batch_holds_whole_tables():
    parts = [made_up(1), made_up(1, setting_of(Game("ABC")))]
    positions = Positions(parts, [part["starts"][:, :2] for part in parts], 1)
    picked = positions.of_tables(np.array([3, 0, 2]))
    assert picked.tolist() == [7, 8, 9, 0, 1, 4, 5, 6]
    assert positions.tables(picked).tolist() == [0, 0, 0, 1, 1, 2, 2, 2]


def test_the_loss_is_mostly_on_leads_and_an_outlier_counts_less():
    tables, rounds, loss = np.array([0, 0]), np.array([2, 2]), jax.jit(fit.loss)
    assert loss(np.array([1.0, -1.0]), tables, rounds) == pytest.approx(1 / 2)
    assert loss(np.array([1.0, 1.0]), tables, rounds) == pytest.approx(0.06 / 2)
    assert loss(np.array([10.0, -10.0]), tables, rounds) == pytest.approx(4 * (10 - 4 / 2))


def test_the_usual_growth_is_the_mean_gain_under_each_book_and_is_kept_for_the_next_round():
    fifth, sixth = made_up(200, FIVE), made_up(200, SIX)
    fifth["ends"][:, 3, 0, BLACK1.index] = 1  # in round 4 of set 5, one seat of the two
    fifth["ends"][..., SCORE] = 5
    network = Network(
        shipped().arrays | {"growth": Targets([fifth, sixth]).growth(0 * shipped().arrays["growth"])}
    )
    half_a_black = 0.5 * np.eye(COLUMNS)[BLACK1.index]
    assert network.fold(FIVE).growth[5] == pytest.approx(half_a_black, abs=0.01)
    for growth in (network.fold(SIX).growth[5], network.fold(FIVE).growth[4]):
        assert growth == pytest.approx(0 * half_a_black, abs=0.01)


def test_a_cards_surprise_averages_zero_over_the_cards_that_are_left():
    games = made_up(len(CARDS) - 1)
    games["turned"][:, 0] = 1
    games["turned"][:, 1:] = 2 * np.eye(len(CARDS) - 1)
    surprises = _card_surprises(games, 1)
    assert surprises[0, 0, :3] == pytest.approx(np.array([0, 1, 0]) - np.array([0, 1, 1]) / (len(CARDS) - 1))
    assert np.abs(surprises.mean(0)).max() < 1e-6


def flat(weights):
    """A network that expects nobody to score again, so that ratings are the scores."""
    zeros = ("direct", "head", "shortcut", "level", "offsets", "seen", "sharpening")
    return weights | {name: 0 * weights[name] for name in zeros}


def test_fitting_finds_what_a_chip_and_a_book_bring_in_the_last_round():
    fifth, sixth, green = made_up(150, FIVE), made_up(150, SIX), chip_named("green1").index
    for games, bonus in ((fifth, 0), (sixth, 4)):
        games["starts"][:75, :, 0, green] = games["ends"][:75, :, 0, green] = 1
        games["ends"][:, 8, :, SCORE] = bonus + 3 * games["starts"][:, 8, :, green]
    start, targets = flat(shipped().arrays), Targets([fifth, sixth])
    fitted = targets.fit(start, start, Lesson(12, 0.02, 0.0, 0.0), np.random.default_rng(0))
    of_fifth, of_sixth = (part[:, 8] for part in targets.ratings(fitted)[0])
    assert of_fifth[0, 0] - of_fifth[0, 1] == pytest.approx(3, abs=0.6)
    assert of_sixth.mean() - of_fifth.mean() == pytest.approx(4, abs=0.3)


def test_calibration_finds_the_true_odds_and_undoes_overconfidence():
    games, chance = made_up(400), np.random.default_rng(0)
    leads = chance.integers(-8, 9, 400)
    games["starts"][..., 0, SCORE] = games["ends"][..., 0, SCORE] = leads[:, None]
    games["wins"][:, 0] = 1 / (1 + np.exp(-0.2 * leads))
    games["wins"][:, 1] = 1 - games["wins"][:, 0]
    games["forecasts"] = np.full((400, 9, 2, 3, 2), np.nan, np.float32)
    games["forecasts"][:, 4, 0, 1] = np.stack([1 / (1 + np.exp(-0.3 * leads)), leads + 2], 1)
    weights, targets = flat(shipped().arrays), Targets([games])
    weights["sharpening"] = sharpening(targets, weights)
    network = Network(weights | {"links": links(targets, weights)})
    assert network.fold(ONE).sharpness[2:] == pytest.approx([0.2] * 8, abs=0.03)
    assert network.link(5, 1, 2, False) == pytest.approx([2 / 3, 0, -2], abs=0.03)
