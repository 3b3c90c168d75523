"""Whatever is wrong with the disk or the file, the message is clear and nothing is destroyed."""

import json
import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from hosted import contents, next_move, sql, tool_request

IMPATIENT = "from quacks_mcp.tables.storage import database; database.LOCK_SECONDS = 0.05"
UNPRIVILEGED = "import os\nif os.getuid() == 0: os.setuid(65534)"  # root may write anywhere
SMALL_DISK = """
from quacks_mcp.tables.storage import database
connect = database.connect
def cramped(path):
    connection = connect(path)
    connection.execute("PRAGMA max_page_count=16")
    return connection
database.connect = cramped
"""


def closed_game(start, **options):
    """A game's state after three moves, with its server gone and everything in the one file."""
    server = start(**options)
    state = server.move(server.move(server.move(server.new_game(seed=1))))
    server.hang_up()
    assert server.wait() == 0
    return state


def refused_move(server, state):
    tool, arguments = next_move(state)
    return server.refusal(tool, **arguments)


@pytest.mark.parametrize(
    ("tool", "arguments", "write"),
    [
        ("draw_chip", {}, "UPDATE ON games"),
        ("draw_chip", {}, "INSERT ON calls"),
        ("correct", {"undo": 1}, "UPDATE ON calls"),
        ("correct", {"undo": 1}, "INSERT ON calls"),
        ("manage_game", {"action": "abandon"}, "UPDATE OF over ON games"),
        ("manage_game", {"action": "delete"}, "DELETE ON seats"),
        ("new_game", {}, "INSERT ON seats"),
        ("new_game", {}, "INSERT ON calls"),
    ],
)
def test_a_write_that_fails_takes_the_whole_call_with_it(start, home, tool, arguments, write):
    server = start()
    seat = server.new_game(
        **{"mode": "table", "opponents": ["friend"], "hints": False} if tool == "correct" else {}
    )["seat"]
    server.call("draw_chip", seat=seat, **{"chips": "white1"} if tool == "correct" else {})
    arguments = {"opponents": ["steady"]} if tool == "new_game" else arguments | {"seat": seat}
    sql(home, f"CREATE TRIGGER fault AFTER {write} BEGIN SELECT RAISE(FAIL, 'injected'); END")
    before = contents(home)
    assert "Nothing was changed" in server.refusal(tool, **arguments)
    assert contents(home) == before
    sql(home, "DROP TRIGGER fault")
    assert server.call(tool, **arguments).get("step", 0) <= 2  # the failed call has not counted


def test_a_game_that_cannot_be_written_does_not_fail_those_committed_with_it(start, home):
    server = start()
    seats = [server.new_game()["seat"] for _ in range(8)]
    sql(
        home,
        "CREATE TRIGGER fault AFTER INSERT ON calls WHEN new.game = 5 BEGIN SELECT RAISE(FAIL, 'x'); END",
    )
    with closing(sqlite3.connect(home / "games.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")  # so that the moves queue up behind the first
        sent = server.send(*[tool_request("draw_chip", seat=seat) for seat in seats])
        server.call("list_games")
    failed = [bool(server.answer(id_)["result"].get("isError")) for id_ in sent]
    assert failed == [number == 5 for number in range(1, 9)]
    assert [server.state(seat)["step"] for seat in seats] == [1, 1, 1, 1, 0, 1, 1, 1]


def test_a_commit_torn_at_any_byte_is_refused_and_can_be_made_again(start, home):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("limiting another process needs Linux")
    server = start()
    state, unlimited = server.new_game(seed=1), resource.RLIM_INFINITY
    for room in (0, 1, 24, 2000, 4120, 6000, 8239):  # a move writes at least two pages of 4,120 bytes
        limit = (home / "games.db-wal").stat().st_size + room
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (limit, unlimited))
        assert "may be full" in refused_move(server, state)
        server.end()
        server = start()
        step, state = state["step"], server.move(state)
        assert (state["step"], "repeated" in state) == (step + 1, False)
    assert server.play_on(state)["result"] == server.play_on(server.new_game(seed=1))["result"]


def test_a_full_disk_refuses_moves_and_keeps_the_game(start):
    server = start(first=SMALL_DISK)
    state = server.new_game(seed=1)
    with pytest.raises(AssertionError, match="the disk is full. Free some space"):  # noqa: PT012, RUF043
        while True:
            state = server.move(state)
    assert state["step"] > 0
    assert server.state(state["seat"])["you"] == state["you"]
    roomy = start()
    assert roomy.play_on(state)["result"] == roomy.play_on(roomy.new_game(seed=1))["result"]


def test_a_read_only_folder_is_named_and_the_server_recovers_when_it_is_mended(start):
    with tempfile.TemporaryDirectory() as name:  # where an unprivileged process can reach it
        folder, file = Path(name), Path(name, "games.db")
        state = closed_game(start, home=folder)
        for path, mode in ((file, 0o400), (folder, 0o500)):
            if os.getuid() == 0:
                os.chown(path, 65534, -1)
            path.chmod(mode)
        before = file.read_bytes()
        server, fresh = (start(home=home, first=UNPRIVILEGED) for home in (folder, folder / "new"))
        for refusal in (refused_move(server, state), fresh.refusal("new_game", opponents=["steady"])):
            assert "read-only" in refusal
            assert name in refusal
        assert "explode" in fresh.call("rules")["answer"]
        assert file.read_bytes() == before
        folder.chmod(0o700)
        file.chmod(0o600)
        assert server.move(state)["step"] == 4


@pytest.mark.parametrize("lock", ["BEGIN IMMEDIATE", "PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE"])
def test_a_locked_database_refuses_the_move_until_it_is_free(start, home, lock):
    state, server = closed_game(start), start(first=IMPATIENT)
    with closing(sqlite3.connect(home / "games.db", isolation_level=None)) as other:
        other.executescript(lock)
        assert "locked. Try again" in refused_move(server, state)
    assert server.move(state)["step"] == 4


def test_while_a_move_waits_for_a_lock_other_calls_are_answered(start, home):
    server = start(first="from quacks_mcp.tables.storage import database; database.LOCK_SECONDS = 1000")
    seat = server.new_game()["seat"]
    with closing(sqlite3.connect(home / "games.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        (move,) = server.send(tool_request("draw_chip", seat=seat))
        assert [server.state(seat)["step"] for _ in range(3)] == [0] * 3
    assert server.answer(move)["result"]["structuredContent"]["step"] == 1


def overwrite_header(file):
    file.write_bytes(b"\xff" * 100 + file.read_bytes()[100:])


def cut_short(file):
    file.write_bytes(file.read_bytes()[:6000])


def make_newer(file):
    sql(file.parent, "PRAGMA journal_mode=DELETE")
    sql(file.parent, "PRAGMA user_version=999")


def make_foreign(file):
    file.unlink()
    sql(file.parent, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("harm", "says"),
    [
        (overwrite_header, "damaged. Restore a backup"),
        (cut_short, "damaged. Restore a backup"),
        (make_newer, "newer quacks-mcp. Upgrade"),
        (make_foreign, "another program"),
    ],
)
def test_a_file_that_cannot_be_used_is_explained_and_left_untouched(start, serve, home, harm, says):
    state, file = closed_game(start), home / "games.db"
    harm(file)
    before = file.read_bytes()
    server, commands = start(), [serve(), start("export", state["game"])]
    messages = [
        refused_move(server, state),
        server.refusal("list_games"),
        server.refusal("new_game", opponents=["steady"]),
    ]
    assert [command.wait() for command in commands] == [1, 1]
    for message in [*messages, *[command.log for command in commands]]:
        assert (message.count(says), str(file) in message, "Traceback" in message) == (1, True, False)
    assert file.read_bytes() == before


def test_a_running_server_stops_writing_once_a_newer_one_has_migrated_the_file(start, home):
    server = start()
    state = server.new_game()
    sql(home, "PRAGMA user_version=999")
    assert "Upgrade" in refused_move(server, state)


def test_no_move_is_acknowledged_into_a_deleted_file_and_health_says_so(serve, home):
    web = serve().web()
    state = web.new_game()
    (home / "games.db").unlink()
    assert web.fetch(path="/health")[0] == 503
    assert "moved or replaced" in refused_move(web, state)


@pytest.mark.parametrize(
    ("snapshot", "says"),
    [
        ("substr(snapshot, 1, 500)", "is damaged"),
        ("'[]'", "is damaged"),
        ("CAST(x'7bff00' AS TEXT)", "is damaged"),
        ("""replace(snapshot, '"score":0', '"score":9')""", "is damaged"),
        ("json_set(snapshot, '$.version', 999)", "Upgrade"),
        ("json_set(snapshot, '$.game.version', 999)", "Upgrade"),
    ],
)
def test_one_damaged_game_does_not_hide_the_others(start, home, snapshot, says):
    server = start()
    old, harmed, new = (server.new_game() for _ in range(3))
    sql(home, f"UPDATE games SET snapshot = {snapshot} WHERE name = ?", harmed["game"])
    assert says in refused_move(server, harmed)
    listed = [(game["game"], game["status"]) for game in server.call("list_games")["games"]]
    assert listed == [(new["game"], "your_move"), (harmed["game"], "damaged"), (old["game"], "your_move")]
    assert server.move(old)["step"] == 1
    assert server.call("manage_game", seat=harmed["seat"], action="delete")["deleted"]


def test_a_damaged_page_costs_only_the_games_on_it(start, home):
    server = start()
    games = [server.new_game(name=f"Player {number}", opponents=["steady"] * 3) for number in range(5)]
    server.hang_up()
    server.wait()
    data = bytearray((home / "games.db").read_bytes())
    page = data.index(b'"name":"Player 2"') // 4096 * 4096
    data[page : page + 4096] = bytes(4096)
    (home / "games.db").write_bytes(data)
    server = start()
    assert [game["status"] == "damaged" for game in server.call("list_games")["games"]] == [0, 0, 1, 0, 0]
    assert server.move(games[0])["step"] == 1


def test_a_backup_of_a_running_server_restores_every_acknowledged_move(start, tmp_path):
    server, restored = start(), tmp_path / "restored"
    state = server.move(server.move(server.new_game()))
    restored.mkdir()
    assert start("backup", restored / "games.db").wait() == 0
    again = start("backup", restored / "games.db")
    assert (again.wait(), "Give another name" in again.log) == (1, True)
    assert json.dumps(start(home=restored).move(state)) == json.dumps(server.move(state))
