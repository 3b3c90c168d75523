import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
from typer.testing import CliRunner

from arena_kit import records, rows, run, write
from quacks_engine import Move, View
from quacks_mcp.arena import TournamentError, reviewing
from quacks_mcp.arena.grading import grades
from quacks_mcp.arena.grading.grades import Mark, SeatGrade
from quacks_mcp.arena.grading.refereed import refereed_in
from quacks_mcp.arena.reviewing import review_folder
from quacks_mcp.cli.app import build_app

RELEASED = Path(__file__).parents[2] / "release" / "878a079" / "tournaments"
QUITTER = """
    from quacks_engine import DRAW, STOP
    class Quitter:
        def choose(self, view):
            if view.round > 1:
                print("<b>enough</b>")
                raise ValueError("no more")
            return (STOP if view.can_stop else DRAW) if view.kind == "brew" else view.legal_moves()[0]
"""


def command(*words):
    return CliRunner().invoke(build_app(), [*map(str, words)])


@pytest.fixture(scope="module")
def reviewed(tmp_path_factory):
    home = tmp_path_factory.mktemp("reviewed")
    return run(home / "out", write(home / "quitter.py", QUITTER), "steady", review=True)


@pytest.fixture
def stand_in_judge(monkeypatch, referee_here):
    """Seat n has luck n, and loses n points on one purchase."""
    judged = []

    def grades_of(record, seats):
        judged.append(record)
        purchase = (2, 9, "buying", "buying", "with 9 coins", 0.0, 0, "buy nothing", "buy blue1")
        return [SeatGrade(n, 0, [Mark(*purchase, n, 0.01)]) for n in range(1, len(seats) + 1)]

    monkeypatch.setattr(grades, "grades_of", grades_of)
    return judged


def test_the_points_lost_are_the_sum_of_the_decisions(reviewed):
    steady, by_kind, by_round = reviewed.standings[1], Counter(), Counter()
    for row in [row for row in rows(reviewed.folder / "decisions.csv") if row["name"] == "steady"]:
        assert row["move"] != row["best"] or float(row["cost"]) == 0
        by_kind[row["kind"]] += float(row["cost"]) / 2
        by_round[row["round"]] += float(row["cost"]) / 2
    assert 0 < steady.points_lost == pytest.approx(by_kind.total())
    assert +Counter(steady.points_lost_by_kind) == pytest.approx(+by_kind)
    assert +Counter(steady.points_lost_by_round) == pytest.approx(+by_round)


def test_a_row_has_the_risk_and_the_move_of_its_step(reviewed):
    brewing = [r for r in rows(reviewed.folder / "decisions.csv") if r["move"] in ("draw", "stop")]
    wanted = {int(row["step"]): row for row in brewing if row["game"] == "1"}
    assert len(wanted) > 5
    for step, (game, entry) in enumerate(records(reviewed.folder)[0].walk(), 1):
        if step in wanted:
            view = View(game, entry[0])
            fatal = sum(count for chip, count in view.bag.items() if view.white + chip.white > view.limit)
            assert (str(entry[1]), view.name) == (wanted[step]["move"], wanted[step]["name"])
            assert float(wanted[step]["risk"]) == pytest.approx(fatal / sum(view.bag.values()), abs=1e-4)


def test_the_referees_moves_are_not_judged_and_a_forfeit_does_not_look_like_good_play(reviewed):
    quitter = reviewed.standings[0]
    own = [row for row in rows(reviewed.folder / "decisions.csv") if row["name"] == quitter.name]
    assert {row["round"] for row in own} == {"1"}
    assert "stopping too soon" in {row["kind"] for row in own}
    later = [
        entry
        for record in records(reviewed.folder)
        for game, entry in record.walk()
        if entry and game.round > 1 and isinstance(entry[1], Move) and record.names[entry[0]] == quitter.name
    ]
    assert (quitter.points_lost, quitter.reviewed_games, quitter.referee_moves) == (None, 0, len(later))
    assert "It forfeited 2 games" in (reviewed.folder / "report.html").read_text(encoding="utf-8")


def test_an_entrants_page_has_its_own_decisions_faults_and_output(reviewed):
    own, other = [page.read_text(encoding="utf-8") for page in sorted(reviewed.folder.glob("entrants/*"))]
    for part in ("Played: stop. Better: draw.", "ValueError: no more", "&lt;b&gt;enough"):
        assert part in own
    assert "no more" not in other
    assert "enough&lt;" not in other


def test_one_record_says_who_forfeited_wherever_it_is_copied(reviewed, tmp_path):
    copy = shutil.copy(reviewed.folder / "records" / "game-000001.json", tmp_path / "mine.json")
    review = json.loads(command("review", copy, "--json").stdout)
    assert {mistake["round"] for mistake in review["mistakes"]} == {1}
    assert "3 faults and forfeited in round 2" in review["notes"][0]


def test_a_record_that_does_not_say_so_is_understood_from_its_folder(reviewed, tmp_path):
    file = shutil.copytree(reviewed.folder, tmp_path / "old") / "records" / "game-000002.json"
    record = records(reviewed.folder)[1]
    said = refereed_in(file, record)
    file.write_text(record.dumps())
    assert refereed_in(file, record) == said
    assert said[1].forfeit


@pytest.mark.parametrize("name", ["quick", "slow"])
def test_a_released_folder_is_reviewed_without_its_entrants(tmp_path, stand_in_judge, name):
    folder = shutil.copytree(RELEASED / name, tmp_path / name)
    before, games = json.loads((folder / "results.json").read_bytes()), (folder / "games.csv").read_bytes()
    after = json.loads(command("review", folder, "--workers", 1, "--json").stdout)
    assert (after["settings"], (folder / "games.csv").read_bytes()) == (before["settings"], games)
    for was, now in zip(before["standings"], after["standings"], strict=True):
        assert was.items() <= now.items()
        # Each took seats 1, 2 and 3.
        assert now["luck_adjusted_score"] == pytest.approx(was["mean_score"] - 2)
        assert now["points_lost"] == (None if was["forfeits"] else 2)


def test_a_game_is_reviewed_once_for_each_judge(tmp_path, stand_in_judge, monkeypatch):
    run(tmp_path, "steady", "random", games=2, review=True)
    grown = run(tmp_path, "steady", "random", games=4)
    assert (len(stand_in_judge), grown.standings[0].reviewed_games) == (2, 2)
    assert "Not every game is reviewed" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert (review_folder(tmp_path, workers=1).standings[0].reviewed_games, len(stand_in_judge)) == (4, 4)
    for module in (grades, reviewing):
        monkeypatch.setattr(module, "this_judge", lambda: "a retrained master")
    assert (review_folder(tmp_path, workers=1).reviewed_by, len(stand_in_judge)) == ("a retrained master", 8)


def test_a_folder_without_a_tournament_is_left_alone(tmp_path):
    (empty := tmp_path / "empty").mkdir()
    with pytest.raises(TournamentError, match="no tournament's folder"):
        review_folder(empty)
    assert not list(empty.iterdir())
