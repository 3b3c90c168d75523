import json
import re
import runpy
from pathlib import Path

import pytest
from typer.testing import CliRunner

from player import direct
from quacks_mcp import __version__
from quacks_mcp.cli.app import build_app

ROOT = Path(__file__).parents[2]


def quacks(*arguments):
    return CliRunner().invoke(build_app(), [str(argument) for argument in arguments])


@pytest.fixture
async def finished():
    with direct() as player:
        await player.new_game(name="Zoë", seed="export")
        return await player.finish()


@pytest.mark.anyio
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_an_exported_game_replays_however_it_was_saved(finished, tmp_path, encoding):
    file = tmp_path / "game.json"
    file.write_text(quacks("export", finished["game"]).stdout, encoding=encoding, newline="\r\n")
    scores = finished["result"]["scores"]
    assert f"Scores: Zoë {scores['Zoë']}, Steady {scores['Steady']}. Won by" in quacks("replay", file).stdout


@pytest.mark.anyio
async def test_replay_names_the_step_that_was_edited(finished, tmp_path):
    file = tmp_path / "game.json"
    quacks("export", finished["game"], "--out", file)
    assert "exists" in quacks("export", finished["game"], "--out", file).stderr
    record = json.loads(file.read_text(encoding="utf-8"))
    place = record["steps"].index("0 draw")
    record["steps"][place] = "0 stop"
    file.write_text(json.dumps(record))
    result = quacks("replay", file)
    assert result.exit_code == 1
    assert f"step {place + 1} ('0 stop')" in result.stderr


def test_review_finds_a_player_however_the_accents_were_stored(tmp_path):
    sample = (ROOT / "tests/release/878a079/records/choosing.json").read_text(encoding="utf-8")
    file = tmp_path / "game.json"
    file.write_text(sample.replace('"Steady"', '"Zoe\u0308 "'), encoding="utf-8")
    assert json.loads(quacks("review", file, "--player", "zoë", "--json").stdout)["player"].startswith("Zo")


def test_the_version_can_be_asked_for():
    assert quacks("--version").stdout == f"quacks-mcp {__version__}\n"


def test_a_missing_game_or_file_is_named(tmp_path):
    assert "No game is called 'amber-toad'" in quacks("export", "amber-toad").stderr
    assert "nothing.json" in quacks("replay", tmp_path / "nothing.json").stderr


def test_the_demo_plays_through_the_real_server():
    assert re.search(r"Round 9.*Game over", quacks("demo").stdout, re.DOTALL)


def test_the_example_client_plays_through_the_real_server(capsys):
    runpy.run_path(str(ROOT / "examples/mcp_player.py"))
    assert re.search(r"Won by \w+", capsys.readouterr().out)


@pytest.mark.anyio
async def test_a_saved_game_is_replayed_and_reviewed_by_its_name_for_the_person():
    with direct() as claude:
        game = (await claude.new_game(name="Claude", opponents=["guest:Mia"], fortune_cards=False))["game"]
    assert "Scores: Claude 0, Mia 0. Unfinished" in quacks("replay", game.title()).stdout
    assert json.loads(quacks("review", game, "--json").stdout)["player"] == "Mia"
    assert f"The newest are: {game}" in quacks("review", "wrong-name").stderr
