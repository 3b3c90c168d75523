"""A tournament's folder survives an upgrade."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from quacks_mcp.arena import Tournament, TournamentError, run_tournament
from quacks_mcp.arena.running import referee, rerun
from quacks_strategy import BOTS, Expert


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*/tournaments")), ids=lambda path: path.parent.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "stored")


def again(stored, name, **changes):
    return run_tournament(Tournament.from_file(stored / f"{name}.toml", workers=1, **changes))


def figures(data):
    """Flat, and without the sentences."""
    parts = [*data["standings"], *data["comparisons"], *data["faults"], data["settings"]]
    rows = {
        (n, key): value for n, part in enumerate(parts) for key, value in part.items() if key != "statement"
    }
    return json.loads(json.dumps(list(rows.items())), parse_float=lambda text: round(float(text), 6))


def edit_ledger(folder, statement):
    with closing(sqlite3.connect(folder / "tournament.db")) as db, db:
        assert db.execute(statement).rowcount


@pytest.mark.parametrize("name", ["quick", "slow"])
def test_its_results_open_and_report_whatever_has_changed(stored, name, monkeypatch):
    monkeypatch.setattr(referee, "__version__", "9.0.0")
    monkeypatch.setattr(rerun, "RULES_VERSION", 9)
    folder = stored / name
    kept = {path: path.read_bytes() for path in [folder / "games.csv", *folder.glob("*/*.json")]}
    released = json.loads((folder / "results.json").read_bytes())
    (folder / "report.html").unlink()
    today = figures(again(stored, name, records=3).to_data())
    assert [figure for figure in figures(released) if figure not in today] == []
    assert kept == {path: path.read_bytes() for path in kept}
    assert released["standings"][0]["name"] in (folder / "report.html").read_text(encoding="utf-8")
    assert len(list(folder.glob("records/*.json"))) == 3


def test_games_are_added_under_another_version_as_if_it_had_played_them_all(stored):
    edit_ledger(stored / "quick", """UPDATE settings SET data = replace(data, '"0.1.0 ', '"0.0.9 ')""")
    grown, whole = again(stored, "quick", games=6), again(stored, "quick", games=6, out=stored / "afresh")
    assert (grown.games, grown.to_data()) == (6, whole.to_data())


class SavesLate(Expert):
    def choose(self, view):
        return view.legal_moves()[0] if view.kind == "buy" and view.round == 8 else super().choose(view)


def test_a_built_in_bot_that_plays_differently_is_named(stored, monkeypatch):
    monkeypatch.setitem(BOTS, "expert", SavesLate)
    with pytest.raises(
        TournamentError, match=r": expert plays differently now \(game 1, round 8\)\. "
    ) as refusal:
        again(stored, "quick", games=6)
    assert "The report of 3 games so far" in str(refusal.value)


@pytest.mark.parametrize(
    "earlier_rules",
    [
        "UPDATE settings SET data = replace(data, 'rules 1', 'rules 0')",
        "UPDATE games SET seats = json_set(seats, '$[0].score', 1) WHERE number = 2",
        "UPDATE records SET steps = (SELECT steps FROM records WHERE number = 0) WHERE number = 1",
    ],
)
def test_changed_rules_are_named(stored, earlier_rules):
    edit_ledger(stored / "quick", earlier_rules)
    with pytest.raises(TournamentError, match="the rules have changed"):
        again(stored, "quick", games=6)
