"""What an earlier version stored still opens. Samples come from scripts/write_samples.py, and never change."""

import json
import shutil
from pathlib import Path

import pytest

from hosted import contents, sql
from quacks_engine import Record
from quacks_engine.formats import record
from quacks_mcp.tables.storage.database import MIGRATIONS

SAMPLES = sorted(file.parent for file in Path(__file__).parent.glob("samples/*/games.db"))
every_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)


def install(sample, home):
    home.mkdir()
    shutil.copy(sample / "games.db", home)
    return json.loads((sample / "expected.json").read_text(encoding="utf-8"))


def migration(*statements):
    return f"from quacks_mcp.tables.storage import database; database.MIGRATIONS.append({list(statements)})"


@every_sample
def test_stored_games_open_as_they_were_left_and_play_on(start, home, sample):
    games, server = install(sample, home), start()
    assert len(server.call("list_games")["games"]) == len(games)
    for label, game in games.items():
        tool, arguments = game.pop("last_call")
        state = server.state(game["seat"], include=["record"])
        state["you"] = {name: state["you"][name] for name in game["you"]}  # later versions may add fields
        assert {name: state[name] for name in game} == game
        assert state["record"]["steps"] == Record.loads((sample / f"{label}.record.json").read_bytes()).steps
        assert server.call(tool, **arguments)["repeated"]
        if label == "stirring":
            state = server.call("manage_game", seat=game["seat"], action="bot", player="Anna", bot="steady")
        if label == "table":
            assert server.call("correct", seat=game["seat"], undo=1)["you"]["pot"] == ["orange1", "white2"]
        else:
            assert server.play_on(state)["status"] == "over"


@every_sample
def test_stored_records_replay_to_the_same_position(sample):
    for label, game in json.loads((sample / "expected.json").read_text(encoding="utf-8")).items():
        replayed = Record.loads((sample / f"{label}.record.json").read_bytes()).replay()
        player, you = replayed.players[0], game["you"]
        assert (replayed.round, player.name, player.score) == (game["round"], you["name"], you["score"])
        assert [chip.name for chip in player.brew.pot] == you["pot"]


def test_todays_schema_has_a_sample_and_no_released_migration_has_changed(start, home, tmp_path):
    def schema(folder):
        start(home=folder).call("list_games")
        return sql(folder, "SELECT sql FROM sqlite_master ORDER BY name")

    versions = set()
    for sample in SAMPLES:
        install(sample, tmp_path / sample.name)
        versions.add(sql(tmp_path / sample.name, "PRAGMA user_version")[0][0])
        assert schema(tmp_path / sample.name) == schema(home)
    assert len(MIGRATIONS) in versions


def test_a_migration_runs_once_and_one_that_fails_changes_nothing(start, home):
    seat = install(SAMPLES[-1], home)["buying"]["seat"]
    start().state(seat)
    before, adding = contents(home), "ALTER TABLE games ADD COLUMN note TEXT DEFAULT 'migrated'"
    assert "Nothing was changed" in start(first=migration(adding, "NOT SQL")).refusal("get_state", seat=seat)
    assert (contents(home), sql(home, "PRAGMA user_version")) == (before, [(len(MIGRATIONS),)])
    for _ in range(2):
        assert start(first=migration(adding)).state(seat)["decision"]["kind"] == "buy"
    assert sql(home, "SELECT DISTINCT note FROM games") == [("migrated",)]


def test_an_older_record_is_upgraded_as_it_is_read(monkeypatch):
    monkeypatch.setattr(record, "RECORD_VERSION", record.RECORD_VERSION + 1)
    monkeypatch.setattr(record, "UPGRADES", [*record.UPGRADES, lambda data: data | {"names": ["A", "B"]}])
    assert Record.loads((SAMPLES[0] / "buying.record.json").read_bytes()).names == ["A", "B"]
