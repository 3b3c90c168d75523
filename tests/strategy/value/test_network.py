from importlib.resources import files

import numpy as np
import pytest

from quacks_strategy.value.inputs import BASE_NAMES, NAMES
from quacks_strategy.value.network import load, shipped


def stored():
    with np.load(files("quacks_strategy.value") / "weights.npz") as arrays:
        return dict(arrays)


def loaded(tmp_path, arrays):
    np.savez(tmp_path / "weights.npz", **arrays)
    return load(tmp_path / "weights.npz").arrays


def test_no_two_inputs_share_a_name():
    assert all(len(set(names)) == len(names) for names in NAMES)


def test_weights_follow_their_names_and_an_input_that_they_lack_is_zero(tmp_path):
    arrays = stored()
    lacking = arrays["inputs"][0]
    found = loaded(tmp_path, arrays | {"first": arrays["first"][:0:-1], "inputs": arrays["inputs"][:0:-1]})
    by_name = dict(zip(arrays["inputs"][1:], arrays["first"][1:], strict=True))
    assert arrays["first"][0].any()
    assert not found["first"][NAMES.inputs.index(lacking)].any()
    for name, row in zip(NAMES.inputs, found["first"], strict=True):
        assert np.array_equal(row, by_name.get(name, 0 * row)), name


def test_weights_from_before_inputs_had_names_still_load(tmp_path):
    today = shipped().arrays
    columns, switches, inputs = (
        [now.index(name) for name in old] for now, old in zip(NAMES, BASE_NAMES, strict=True)
    )
    old = {name: array for name, array in today.items() if name not in NAMES._fields} | {
        "format": np.array(3),
        "first": today["first"][inputs],
        "growth": today["growth"][:, switches][..., columns],
        "sharpness": today["sharpness"][:, :5],
    }
    assert (old["first"].shape, old["growth"].shape) == ((284, 144), (10, 44, 25))  # as in the first release
    found = loaded(tmp_path, old)
    assert all(np.array_equal(found[name], today[name]) for name in today)


def test_weights_for_an_input_that_does_not_exist_are_refused(tmp_path):
    arrays = stored()
    with pytest.raises(ValueError, match="unknown input, moon"):
        loaded(tmp_path, arrays | {"inputs": np.array(["moon", *arrays["inputs"][1:]])})
