import json
import sys

import pytest


@pytest.fixture
def doctor_on(run, tmp_path):
    def doctor_on(entry, *options):
        file = tmp_path / "config.json"
        file.write_text(json.dumps({"mcpServers": {"quacks": entry}}))
        return run("doctor", "cursor", "--config", file, *options, code=1)

    return doctor_on


def test_an_installed_server_is_found_and_starts_from_the_root_with_the_barest_path(run, home):
    run("install", "claude-desktop")
    data, host, build = run("doctor").splitlines()
    assert data == f"ok    Saved games: 0, in {home}"
    assert host.startswith("ok    Claude Desktop")
    assert build.startswith("ok    The engine is plain Python.")


def test_with_no_host_set_up_this_installation_is_started(run):
    said = run("doctor")
    assert "ok    This installation: starts in" in said
    assert "quacks-mcp install HOST" in said


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        (None, 'has no server called "quacks"'),
        ({"command": "/moved/away/python"}, "would not find the program /moved/away/python"),
        ({"command": "quacks-mcp"}, "would not find the program quacks-mcp"),
        ({"command": sys.executable, "args": ["-m", "no_such_module"]}, "No module named no_such_module"),
        ({"command": sys.executable, "args": "-m quacks_mcp"}, '"args" (a list)'),
        ("quacks-mcp", 'needs "command"'),
    ],
)
def test_a_broken_entry_is_explained_with_the_way_to_mend_it(doctor_on, entry, reason):
    said = doctor_on(entry)
    assert reason in said
    assert "quacks-mcp install cursor" in said


def test_a_server_that_never_answers_is_given_up_on(doctor_on):
    silent = {"command": sys.executable, "args": ["-c", "import sys; sys.stdin.read()"]}
    assert "no answer in 0.2 s" in doctor_on(silent, "--timeout", "0.2")


def test_a_damaged_database_is_reported_and_left_alone(doctor_on, home):
    home.mkdir()
    (home / "games.db").write_bytes(b"not a database" * 100)
    assert f"{home / 'games.db'} cannot be used: the file is damaged" in doctor_on(None)
    assert (home / "games.db").read_bytes() == b"not a database" * 100


def test_a_data_folder_that_cannot_be_made_is_reported(doctor_on, home):
    home.touch()
    assert "Set QUACKS_HOME" in doctor_on(None)


def test_a_hosts_unreadable_file_is_reported_with_its_line(run, user):
    (user / ".claude.json").write_text("{\n oops")
    assert "line 2" in run("doctor", code=1)
