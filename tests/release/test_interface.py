"""A program written against a release keeps working. Each release's facts come from scripts/write_samples.py."""

import json
from pathlib import Path

import pytest

import promises

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/interface.json"))
TODAY = {
    ("tool", "resource", "prompt"): promises.server_facts,
    ("command",): promises.command_facts,
    ("python",): promises.python_facts,
}


@pytest.mark.parametrize("kinds", TODAY, ids="-".join)
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_nothing_released_is_gone_renamed_or_narrower(release, kinds):
    facts = json.loads((release / "interface.json").read_bytes())
    released = {fact: value for fact, value in facts.items() if fact.startswith(kinds)}
    assert {fact.split()[0] for fact in released} == set(kinds)
    assert promises.broken(released, TODAY[kinds]()) == []


@pytest.mark.parametrize(
    ("fact", "released", "wider", "narrower"),
    [
        ("round most", 9, None, 8),
        ("top least", 1, 0, 2),
        ("aids accepts", ["odds"], ["odds", "none"], ["none"]),
        ("stop needs", ["seat"], [], ["seat", "step"]),
        ("View has", ["pot"], ["bowl", "pot"], ["bowl"]),
        ("Game() order", ["names"], ["names", "options"], ["options", "names"]),
        ("top default", 5, 5, 6),
    ],
)
def test_adding_keeps_a_promise_and_taking_away_breaks_it(fact, released, wider, narrower):
    counts = [
        len(promises.broken({fact: released}, today)) for today in ({fact: wider}, {fact: narrower}, {})
    ]
    assert counts == [0, 1, 1]
