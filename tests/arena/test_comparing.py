import json
import random
from collections import Counter

import pytest
from typer.testing import CliRunner

from arena_kit import records, run, write
from quacks_mcp.arena import TournamentError
from quacks_mcp.arena.stats.sequential import SequentialTest
from quacks_mcp.cli.app import build_app

pytestmark = pytest.mark.usefixtures("referee_here")


def compare(*words):
    return CliRunner().invoke(build_app(), ["compare", "--seed", "1", "--workers", "1", *map(str, words)])


@pytest.mark.parametrize(
    ("words", "verdict"),
    [
        (["steady", "random"], "better"),
        (["random", "steady"], "not_better"),
        (["random", "random", "--margin", 0.4], "not_better"),
        (["steady", "random", "--against", "random", "--against", "random", "--error", 0.2], "better"),
    ],
)
def test_a_plain_case_is_settled_in_a_few_games(words, verdict):
    found = json.loads(compare(*words, "--json").stdout)
    assert found["verdict"] == verdict
    assert found["games"] <= 60


def test_max_games_is_never_passed_and_a_higher_one_carries_on(tmp_path):
    cut = json.loads(compare("steady", "random", "--max-games", 5, "--out", tmp_path / "a", "--json").stdout)
    assert (cut["verdict"], cut["games"]) == ("undecided", 4)
    said = compare("steady", "random", "--out", tmp_path / "a").stdout.splitlines()[0]
    assert said.startswith("steady is better than random")
    assert said in (tmp_path / "a" / "report.html").read_text(encoding="utf-8")


def test_a_verdict_that_rests_on_forfeits_says_so(tmp_path):
    old = write(tmp_path / "old.py", "class Old:\n    def choose(self, view): ...")
    found = json.loads(compare("random", old, "--max-games", 2, "--json").stdout)
    assert found["statement"].endswith("over 2 games. old forfeited 2 games.")


def test_a_margin_in_percent_is_refused():
    assert "0.05 is 5 wins in 100" in compare("steady", "random", "--margin", 5).stderr


@pytest.mark.parametrize(
    ("up", "down", "wrong"), [(0.2, 0.2, "better"), (0.35, 0.05, "not_better"), (0.3, 0, "not_better")]
)
def test_a_wrong_verdict_is_no_commoner_than_promised(up, down, wrong):
    luck, verdicts = random.Random(1), Counter()
    for _ in range(400):
        test = SequentialTest(0.3, 0.05)
        while test.verdict == "undecided":
            test.add(luck.choices([1, -1, 0], [up, down, 1 - up - down])[0])
        verdicts[test.verdict] += 1
    assert verdicts[wrong] <= 28  # 20 and two standard errors


def test_in_a_gauntlet_each_variant_has_the_same_seeds_seats_and_rivals(tmp_path):
    variants = [{"agent": "steady", "name": "Old"}, {"agent": "random", "name": "New"}]
    results = run(tmp_path, *variants, against=["random", "random"], games=7)
    tables = {"Old": [], "New": []}
    for record in records(tmp_path):
        (variant,) = set(record.names) & set(tables)
        tables[variant].append((record.seed, [name.replace(variant, "it") for name in record.names]))
    assert tables["Old"] == tables["New"]
    assert Counter(names.index("it") for _, names in tables["Old"]) == {0: 2, 1: 2, 2: 2}
    assert [(pair.ahead, pair.behind) for pair in results.comparisons] == [("Old", "New")]


def test_a_gauntlets_seats_follow_from_its_field(tmp_path):
    with pytest.raises(TournamentError, match="makes 2 seats, not 4"):
        run(tmp_path, "steady", "expert", against=["random"], players=4)
