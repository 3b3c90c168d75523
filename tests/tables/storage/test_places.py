"""On Windows, a host from the Store and a terminal find the same games. Both are simulated."""

import json

import pytest

from hosted import sql

# A packaged program's AppData is redirected, without its knowing, to a private folder.
ON_WINDOWS = """
import os, types
from quacks_mcp.tables.storage import places
from quacks_mcp.cli import checkup
checkup.check_hosts = lambda *_: []
places.sys = types.SimpleNamespace(platform="win32")
del os.environ["QUACKS_HOME"]
os.environ.update(HOME={user}, LOCALAPPDATA={seen})
"""


@pytest.fixture
def app_data(tmp_path):
    local = tmp_path / "AppData" / "Local"
    return {"terminal": local, "desktop": local / "Packages/Claude_pzs8sxrjxfjjc/LocalCache/Local"}


@pytest.fixture
def windows(start, tmp_path, app_data):
    def windows(where, *arguments):
        paths = {"user": json.dumps(str(tmp_path)), "seen": json.dumps(str(app_data[where]))}
        return start(*arguments, first=ON_WINDOWS.format(**paths))

    return windows


@pytest.fixture
def earlier(start, app_data):
    """An earlier version's server. It names every game alike, and is killed with its games in the log."""
    same_name = "from quacks_mcp.tables import opening; opening.game_name = lambda: 'amber-toad'"
    return lambda where: start(home=app_data[where] / "quacks-mcp", first=same_name)


def steps(server):
    return {game["seat"]: server.state(game["seat"])["step"] for game in server.call("list_games")["games"]}


@pytest.mark.parametrize(
    "order", [("terminal", "desktop"), ("desktop", "terminal")], ids=" first, then ".join
)
def test_both_find_every_game_from_both_places(windows, earlier, app_data, tmp_path, order):
    expected = {}
    for where in order:
        old = earlier(where)
        expected[old.move(old.new_game())["seat"]] = 1
        old.end()
    before = {file: file.read_bytes() for file in app_data["terminal"].rglob("games.db*")}
    for where in order:
        expected[windows(where).new_game()["seat"]] = 0
    assert steps(windows("terminal")) == steps(windows("desktop")) == expected
    assert before == {file: file.read_bytes() for file in app_data["terminal"].rglob("games.db*")}

    said = windows("terminal", "doctor").printed
    assert f"ok    Saved games: 4, in {tmp_path / '.quacks-mcp'}" in said
    assert all(f"{folder / 'quacks-mcp' / 'games.db'}: 1." in said for folder in app_data.values())


def test_an_earlier_server_that_plays_on_neither_undoes_moves_nor_brings_back_a_deleted_game(
    windows, earlier
):
    old = earlier("desktop")
    ahead_there, ahead_here, deleted = (old.new_game() for _ in range(3))
    new = windows("terminal")
    new.move(ahead_here)
    new.call("manage_game", seat=deleted["seat"], action="delete")
    old.move(ahead_there)
    expected = {ahead_there["seat"]: 1, ahead_here["seat"]: 1, old.new_game()["seat"]: 0}
    assert steps(windows("terminal")) == expected


def test_an_earlier_file_that_cannot_be_read_stops_nothing_and_doctor_names_it(windows, earlier, app_data):
    earlier("desktop").new_game()
    sql(app_data["desktop"] / "quacks-mcp", "PRAGMA user_version=999")
    assert windows("terminal").new_game()["round"] == 1
    assert "FAIL  An earlier version's games in" in windows("terminal", "doctor").printed
