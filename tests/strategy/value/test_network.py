from importlib.resources import files

import numpy as np
import pytest

from quacks_engine import CHIPS, Game, Options, Position, SeatFacts, chip_named
from quacks_strategy.value.features import INPUTS, input_for
from quacks_strategy.value.inputs import COLUMN_NAMES, OWN, RULES, row_of, setting_of
from quacks_strategy.value.network import FIRST_WEIGHTS, NAMES, load, shipped
from quacks_strategy.value.prices import worth_for

SHIPPED = files("quacks_strategy.value") / "weights.npz"


def stored(path=SHIPPED):
    with np.load(path, allow_pickle=False) as arrays:
        return dict(arrays)


def loaded(tmp_path, arrays):
    np.savez(tmp_path / "weights.npz", **arrays)
    return load(tmp_path / "weights.npz")


def test_no_two_columns_share_a_name():
    assert len(set(COLUMN_NAMES)) == len(COLUMN_NAMES)


def test_the_shipped_weights_are_small_and_were_trained_on_everything_in_the_boxes():
    assert len(SHIPPED.read_bytes()) < 2_000_000
    assert all(np.isfinite(array).all() for array in stored().values() if array.dtype.kind == "f")
    names = [*RULES, *[effect.id for effect in OWN], "orange6", "locoweed", "essence", "gold penny"]
    assert {input_for(name) for name in names} <= shipped().trained


def test_weights_follow_their_names_and_an_input_that_they_lack_is_zero(tmp_path):
    arrays = stored()
    lacking = arrays["inputs"][0]
    found = loaded(tmp_path, arrays | {name: arrays[name][:0:-1] for name in ("first", "direct", "inputs")})
    by_name = dict(zip(arrays["inputs"][1:], arrays["first"][1:], strict=True))
    assert arrays["first"][0].any()
    assert lacking not in found.trained
    for name, row in zip(INPUTS, found.arrays["first"], strict=True):
        assert np.array_equal(row, by_name.get(name, 0 * row)), name


def test_weights_from_before_inputs_had_names_still_load(tmp_path):
    old = {name: array for name, array in stored(FIRST_WEIGHTS).items() if name not in NAMES}
    assert (old["first"].shape, old["growth"].shape) == ((284, 144), (10, 44, 25))  # as in the first release
    found, named = loaded(tmp_path, old | {"format": np.array(3)}).arrays, load(FIRST_WEIGHTS).arrays
    assert all(np.array_equal(found[name], named[name]) for name in named)


def test_a_book_and_a_chip_that_were_never_trained_are_priced_as_their_likes():
    """The first weights have seen only the base game."""
    network = load(FIRST_WEIGHTS)

    def prices(books):
        options = Options(books, expansions=["herb_witches"])
        game = Position([SeatFacts(bought="red1 blue1 green2")] * 4, round=3, options=options).build()
        return worth_for(network, game, game.players, [True] * 4, 0, 4).gained

    red2, green4, orange6 = (chip_named(name).index for name in ("red2", "green4", "orange6"))
    trained = [prices(f"red:{number}")[red2] for number in (1, 2, 3, 4)]
    assert min(trained) < prices("red:5")[red2] < max(trained)
    assert 1.1 < prices("1")[orange6] / prices("1")[green4] < 6 / 4 + 0.1


def test_weights_for_an_input_that_does_not_exist_are_refused(tmp_path):
    arrays = stored()
    with pytest.raises(ValueError, match="unknown input, moon"):
        loaded(tmp_path, arrays | {"inputs": np.array(["moon", *arrays["inputs"][1:]])})


def test_weights_of_another_format_are_refused(tmp_path):
    with pytest.raises(ValueError, match="Train them again"):
        loaded(tmp_path, stored() | {"format": np.array(0)})


@pytest.mark.parametrize("options", [Options(1), Options("2 red:4 blue:3", test_tubes=True)])
def test_learning_the_expansions_leaves_a_base_games_leads_nearly_as_they_were(options):
    game = Game("ABC", options)
    setting = setting_of(game)
    tables = np.array([[row_of(player, setting) for player in game.players]] * 20, np.float32)
    tables[..., 3 : len(CHIPS)] += np.random.default_rng(0).random((20, 3, len(CHIPS) - 3)) < 0.3
    now, first = (network.fold(setting).remaining(tables, 4) for network in (shipped(), load(FIRST_WEIGHTS)))
    moved = now - first
    assert np.abs(moved - moved.mean(1, keepdims=True)).max() < 0.3
