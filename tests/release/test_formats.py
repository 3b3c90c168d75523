"""What a release stored still opens, whole. Its samples come from scripts/write_samples.py, and never change."""

import json
import shutil
from pathlib import Path

import pytest

from generated import IN_ONE_PROCESS
from hosted import contents, sql
from quacks_engine import Record, load, save
from quacks_engine.formats import record
from quacks_engine.formats.record import apply_entry, read_entry
from quacks_mcp.tables.storage.database import MIGRATIONS
from quacks_strategy.review.stored import REVIEW_VERSION
from release.test_seeded_games import written

RELEASES = sorted(file.parent for file in Path(__file__).parent.glob("*/games.db"))
every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
# Sentences may be reworded. Everything else in a state is compared.
WORDING = {"events", "fortune", "question", "options", "books", "tubes_pay"}


def install(release, home):
    home.mkdir()
    shutil.copy(release / "games.db", home)
    return json.loads((release / "games.json").read_bytes())


def stored_record(release, label):
    return Record.loads((release / "records" / f"{label}.json").read_bytes())


def lines_of(file):
    return [json.loads(line) for line in file.read_bytes().splitlines()]


def assert_holds(today, released, place="state"):
    """Fields, and tools that are legal, may have been added."""
    if isinstance(released, dict) and not place.endswith(("bag", "owned", "prices", "scores")):
        for name, value in released.items():
            assert name in today, f"{place}.{name} is gone"
            if name not in WORDING:
                assert_holds(today[name], value, f"{place}.{name}")
    elif place.endswith("rivals"):
        for rival, was in zip(today, released, strict=True):
            assert_holds(rival, was, "rival")
    elif place.endswith("tools"):
        assert set(released) <= set(today), place
    else:
        assert today == released, place


def migration(*statements):
    return f"from quacks_mcp.tables.storage import database; database.MIGRATIONS.append({list(statements)})"


@every_release
def test_live_games_open_as_they_were_left_and_answer_a_retry(start, home, release):
    games, server = install(release, home), start()
    listed = server.call("list_games")["games"]
    assert {game["seat"] for game in listed} == {game["state"]["seat"] for game in games.values()}
    for label, game in games.items():
        state = server.state(game["state"]["seat"], include=["record", "log"])
        assert_holds(state, game["state"], label)
        assert state["record"]["steps"] == stored_record(release, label).steps
        tool, arguments = game["last_call"]
        assert server.call(tool, **arguments)["repeated"]


@every_release
def test_virtual_games_play_on_as_their_seeds_deal(start, home, release):
    games, server = install(release, home), start()
    server.call(
        "manage_game", seat=games["stirring"]["state"]["seat"], action="bot", player="Anna", bot="steady"
    )
    for label in ("stirring", "choosing", "buying", "finished"):
        seat = games[label]["state"]["seat"]
        scores = server.play_on(server.state(seat))["result"]["scores"]
        whole = Record.from_data(server.state(seat, include=["record"])["record"])
        assert (whole.seed, [player.score for player in whole.replay().players]) == (
            label,
            [*scores.values()],
        )


@every_release
def test_a_store_is_migrated_whole_and_its_finished_game_counts_towards_progress(start, home, release):
    finished = install(release, home)["finished"]["state"]
    before = contents(home)
    found = start(first=IN_ONE_PROCESS).call("review_game")
    assert [(game["game"], game["score"]) for game in found["history"]] == [
        (finished["game"], finished["you"]["score"])
    ]
    assert (contents(home), sql(home, "PRAGMA user_version")) == (before, [(len(MIGRATIONS),)])
    assert sql(home, "SELECT json_extract(review, '$.version') FROM reviews") == [(REVIEW_VERSION,)]


@every_release
def test_real_tables_undo_and_play_on(start, home, release):
    games, server = install(release, home), start()
    end = games["table-bought"]["state"]["you"]
    for label in [label for label in games if label.startswith("table")]:
        seat, (tool, arguments) = games[label]["state"]["seat"], games[label]["last_call"]
        assert_holds(server.call("correct", seat=seat, undo=1)["you"], games[label]["undone"], label)
        for call, given in [(tool, arguments), *games[label]["rest"]]:
            state = server.call(call, **given | {"seat": seat, "step": None})
        assert_holds(state["you"], end, label)
        Record.from_data(server.state(seat, include=["record"])["record"]).replay()


def test_a_table_whose_rules_were_corrected_replays_and_is_backed_up(start, home, tmp_path):
    """878a079 began this table in set 1 without cards, drew two chips, and corrected it to set 2 with cards."""
    home.mkdir()
    shutil.copy(RELEASES[0].parent / "878a079" / "corrected-rules.db", home / "games.db")
    server = start()
    (listed,) = server.call("list_games")["games"]
    whole = Record.from_data(server.state(listed["seat"], include=["record"])["record"])
    game = whole.replay()
    assert (whole.options.fortune_cards, game.options.fortune_cards) == (False, True)
    assert [chip.name for chip in game.players[0].brew.pot] == ["white2", "orange1"]
    assert start("backup", tmp_path / "copy.db").wait() == 0


@every_release
def test_records_replay_to_the_same_position(release):
    for label, game in json.loads((release / "games.json").read_bytes()).items():
        replayed, you = stored_record(release, label).replay(), game["state"]["you"]
        player = replayed.players[0]
        assert (replayed.round, player.name, player.score) == (
            game["state"]["round"],
            you["name"],
            you["score"],
        )
        assert [chip.name for chip in player.brew.pot] == you["pot"]


@every_release
def test_saved_games_go_on_from_every_kind_of_pending_step_as_they_did_then(release):
    logs = {log["seed"]: log for log in lines_of(release / "seeded-games.jsonl")}
    for sample in lines_of(release / "saved-games.jsonl"):
        log, game = logs[sample["seed"]], load(json.loads(json.dumps(save(load(sample["saved"])))))
        for step in log["steps"][sample["played"] :]:
            game = apply_entry(game, read_entry(step))
        assert game.over
        assert [written(event) for event in game.events] == log["events"][sample["events"] :], sample[
            "played"
        ]


def test_no_released_migration_has_changed(start, home, tmp_path):
    def schema(folder):
        start(home=folder).call("list_games")
        return sql(folder, "SELECT sql FROM sqlite_master ORDER BY name")

    for release in RELEASES:
        install(release, tmp_path / release.name)
        assert schema(tmp_path / release.name) == schema(home)


def test_a_migration_runs_once_and_one_that_fails_changes_nothing(start, home):
    seat = install(RELEASES[-1], home)["buying"]["state"]["seat"]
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
    assert stored_record(RELEASES[0], "buying").names == ["A", "B"]
