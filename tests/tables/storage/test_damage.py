"""A damaged store says so, is kept as it is, and gives up the games that still open."""

import os
import shutil
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from hosted import contents, next_move, sql
from quacks_mcp.tables.storage.database import PAGE, connect

ONLY_THE_GAMES = "from quacks_mcp.cli import checkup; checkup.check_hosts = lambda *_: []"
UNPRIVILEGED = "import os\nif os.getuid() == 0: os.setuid(65534)"  # root may write anywhere


def five_games(start, killed=False, **options):
    """Their states. A server that is killed leaves them all in the log."""
    server = start(**options)
    games = [
        server.move(server.new_game(name=f"Player {n}", opponents=["steady"] * 3, seed=n)) for n in range(5)
    ]
    if not killed:
        server.hang_up()
    server.end() if killed else server.wait()
    return games


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.glob("games.db*") if "shm" not in file.name}


def zero(file, *pages):
    data = bytearray(file.read_bytes())
    for page in pages:
        data[page * PAGE : (page + 1) * PAGE] = bytes(PAGE)
    file.write_bytes(data)


def root_page(file, name):
    return sql(file.parent, "SELECT rootpage FROM sqlite_master WHERE name = ?", name)[0][0] - 1


def zero_a_game(file):
    zero(file, file.read_bytes().index(b'"name":"Player 2"') // PAGE)


def zero_the_keys_and_indexes(file):
    zero(file, *[root_page(file, name) for name in ("seats", "seats_by_game", "games_by_owner")])


def garble_the_schema(file):
    file.write_bytes(file.read_bytes().replace(b"CREATE TABLE games", b"CREATE \xff\xfe\xfdLE games"))


def change_a_step(file):
    sql(file.parent, "UPDATE calls SET entries = replace(entries, '0 draw', '0 stop') WHERE game = 4")


def cut(size):
    return lambda file: os.truncate(file, size if size >= 0 else file.stat().st_size + size)


@pytest.mark.parametrize(
    ("harm", "killed", "says", "least"),
    [
        (zero_a_game, False, "cannot be opened", 4),
        (zero_the_keys_and_indexes, False, "pages are broken", 5),
        (lambda file: zero(file, 0), False, "is damaged", 5),
        (garble_the_schema, False, "is damaged", 5),
        (change_a_step, False, "not replayed", 5),
        (cut(-100), False, "end is cut off", 4),
        (cut(-PAGE), False, "is damaged", 4),
        (cut(0), True, "only 0 bytes", 5),
        (Path.unlink, True, "its log games.db-wal is there", 5),
    ],
)
def test_doctor_and_backup_say_so_and_rescue_saves_the_rest(start, home, tmp_path, harm, killed, says, least):
    games, mended = five_games(start, killed), tmp_path / "mended"
    mended.mkdir()
    harm(home / "games.db")
    before = files_in(home)
    doctor, backup = start("doctor", first=ONLY_THE_GAMES), start("backup", mended / "games.db")
    assert (doctor.wait(), backup.wait(), list(mended.iterdir())) == (1, 1, [])
    for message in (doctor.printed, backup.log):
        assert (says in message, "quacks-mcp rescue" in message) == (True, True), message

    rescue = start("rescue", mended / "games.db")
    assert rescue.wait() == 0, rescue.log
    assert files_in(home) == before
    server = start(home=mended)
    listed = {game["seat"] for game in server.call("list_games")["games"]}
    assert len(listed) >= least
    assert f"games.db: {len(listed)}\n" in rescue.printed
    for game in games:
        if game["seat"] in listed:
            assert server.state(game["seat"])["you"] == game["you"]
            assert server.move(game)["step"] == 2
        else:
            assert game["game"] in rescue.printed
    assert start("backup", tmp_path / "sound.db", home=mended).wait() == 0


def released_store(home):
    shutil.copytree(
        Path(__file__).parents[2] / "release/878a079", home, ignore=lambda _, names: {*names} - {"games.db"}
    )
    return home / "games.db"


@pytest.mark.parametrize("inner", [[], ["calls"], ["sqlite_autoindex_calls_1"], ["games", "calls"]])
def test_a_rescue_loses_nothing_while_the_rows_own_pages_are_sound(start, home, tmp_path, inner):
    file = released_store(home)
    before = contents(home)
    zero(file, *[root_page(file, name) for name in inner])
    rescue = start("rescue", tmp_path / "games.db")
    assert (rescue.wait(), "Damaged" in rescue.printed) == (0, False)
    assert contents(tmp_path) == before


def test_a_rescue_does_not_bring_back_a_deleted_game(start, home, tmp_path):
    file = released_store(home)
    with closing(connect(file)) as db:
        db.execute("PRAGMA secure_delete=OFF")  # so that freed pages keep its rows
        db.execute("DELETE FROM games WHERE id = 1")
    names = sql(home, "SELECT name FROM games ORDER BY id")
    zero(file, root_page(file, "calls"))
    rescue = start("rescue", tmp_path / "games.db")
    assert (rescue.wait(), "Damaged" in rescue.printed) == (0, False)
    assert sql(tmp_path, "SELECT name FROM games ORDER BY id") == names


def test_a_game_that_was_rescued_without_its_history_says_so(start, home, tmp_path):
    game = five_games(start)[3]["game"]
    change_a_step(home / "games.db")
    assert start("rescue", tmp_path / "games.db").wait() == 0
    export = start("export", game, home=tmp_path)
    assert (export.wait(), f"{game} was rescued without its history" in export.log) == (1, True)


@pytest.mark.parametrize("migrated", [False, True])
def test_a_store_of_the_first_version_is_rescued_without_its_first_page(start, home, tmp_path, migrated):
    five_games(start, first="from quacks_mcp.tables.storage import database; del database.MIGRATIONS[1:]")
    if migrated:  # its later tables do not lie where those of a new file do
        connect(home / "games.db").close()
    before = contents(home)
    zero(home / "games.db", 0)
    assert start("rescue", tmp_path / "games.db").wait() == 0
    assert contents(tmp_path) == before


@pytest.mark.parametrize("size", [0, 1])
def test_no_server_starts_afresh_on_a_file_that_was_emptied(start, home, size):
    running = start()
    state = running.new_game()
    os.truncate(home / "games.db", size)
    before = files_in(home)
    assert "is damaged" in running.refusal("draw_chip", seat=state["seat"])
    assert "is damaged" in start().refusal("new_game", opponents=["steady"])
    assert files_in(home) == before


def test_a_rescue_that_finds_nothing_writes_nothing(start, home, tmp_path):
    home.mkdir()
    (home / "games.db").touch()
    rescue = start("rescue", tmp_path / "rescued.db")
    assert (rescue.wait(), "start afresh" in rescue.log, (tmp_path / "rescued.db").exists()) == (
        1,
        True,
        False,
    )


@pytest.mark.parametrize("command", ["backup", "rescue"])
def test_a_copy_that_cannot_be_written_is_blamed_and_not_the_games(start, home, tmp_path, command):
    no_room = """
    import sqlite3
    connect = sqlite3.connect
    def cramped(path, **options):
        db = connect(path, **options)
        return db.execute("PRAGMA max_page_count=10").connection if ".quacks-" in str(path) else db
    sqlite3.connect = cramped
    """
    five_games(start)
    for file, cause in (
        (tmp_path / "copy.db", "the disk is full"),
        (tmp_path / "no/copy.db", "No such file"),
    ):
        done = start(command, file, first=no_room)
        assert (done.wait(), file.exists()) == (1, False)
        assert (f"Cannot write {file}: {cause}" in done.log, "games.db" in done.log) == (True, False), (
            done.log
        )


def test_writes_resume_once_the_file_is_writable_whatever_mode_its_side_files_got(start):
    with tempfile.TemporaryDirectory() as name:  # where an unprivileged process can reach it
        folder, file = Path(name), Path(name, "games.db")
        tool, arguments = next_move(five_games(start, home=folder)[0])
        if os.getuid() == 0:
            for path in (folder, file):
                os.chown(path, 65534, -1)
        file.chmod(0o400)
        server = start(home=folder, first=UNPRIVILEGED)
        doctor = start("doctor", home=folder, first=f"{ONLY_THE_GAMES}\n{UNPRIVILEGED}")
        for message in (doctor.printed, server.refusal(tool, **arguments)):
            assert f"{file}-shm are read-only" in message
        file.chmod(0o600)
        assert server.call(tool, **arguments)["step"] == 2


def test_commits_ask_macos_to_empty_the_drives_cache(tmp_path):
    with closing(connect(tmp_path / "games.db")) as db:
        assert [db.execute(f"PRAGMA {name}").fetchone() for name in ("fullfsync", "synchronous")] == [
            (1,),
            (2,),
        ]
