"""The commands in a working folder, a code page and a disk that are against them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from arena_kit import run, write
from player import Player

RECORD = Path(__file__).parents[1] / "release/878a079/records/table-brewing.json"
CODE_PAGE = (
    "import sys\nfor stream in sys.stdout, sys.stderr: stream.reconfigure(encoding='cp1252', errors='strict')"
)


@pytest.fixture
def cluttered(tmp_path):
    for name in ("token", "signal", "numbers", "random", "typing"):
        write(tmp_path / "work" / f"{name}.py", "raise SystemExit('imported from the working folder')")
    return tmp_path / "work"


@pytest.mark.anyio
async def test_neither_the_server_nor_its_worker_imports_from_the_working_folder(cluttered):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONSAFEPATH"}
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "quacks_mcp"], env=environment, cwd=cluttered
    )
    async with Client(server) as client:
        player = Player(client)
        await player.call("new_game", seed=1, fortune_cards=False)
        assert (await player.move())["rivals"][0]["space"]["index"] > 1


def test_a_bot_imports_its_neighbours_but_they_hide_none_of_pythons_modules(cluttered, monkeypatch):
    monkeypatch.chdir(cluttered)
    write(cluttered / "yaml.py", "from quacks_strategy import Steady")
    write(cluttered / "mine.py", "import fractions\nfrom yaml import Steady")
    assert run("out", "mine.py:Steady", "steady").standings[0].faults == 0


@pytest.mark.parametrize("command", ["replay", "review"])
def test_a_name_outside_the_code_page_is_printed_whole(start, tmp_path, command):
    file = write(tmp_path / "game.json", RECORD.read_text(encoding="utf-8").replace("Player", "Łukasz"))
    done = start(command, file, first=CODE_PAGE)
    assert (done.wait(), "Łukasz" in done.printed) == (0, True)


def test_a_child_of_the_server_finds_nothing_to_read_on_its_input(start):
    peek = """
    import subprocess, sys
    from quacks_mcp.tables.storage.store import Store
    def games_of(*_):
        assert subprocess.check_output(["cat"], timeout=20) == b""
        return []
    Store.games_of = games_of
    """
    assert start(first=peek).call("list_games")["games"] == []


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it stands for a full disk")
def test_printing_to_a_full_disk_gets_one_line():
    with open("/dev/full", "w") as full:
        command = [sys.executable, "-m", "quacks_mcp", "replay", RECORD]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr) == (
        1,
        "quacks-mcp: Cannot use the output: No space left on device.\n",
    )


def test_an_export_that_does_not_fit_leaves_no_half_file(start, tmp_path):
    server, folder = start(), tmp_path / "out"
    game = server.play_on(server.new_game())["game"]
    folder.mkdir()
    no_room = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"
    done = start("export", game, "--out", folder / "game.json", first=no_room)
    assert (done.wait(), list(folder.iterdir())) == (1, [])
    assert "game.json: File too large" in done.log
