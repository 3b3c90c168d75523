import re

import pytest

from arena_kit import EXAMPLES, run, write
from quacks_mcp.arena import Tournament
from quacks_mcp.arena.admission import plan_of


def block(page, language):
    text = (EXAMPLES.parent / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)[0]


@pytest.mark.usefixtures("referee_here")
def test_the_python_example_finds_the_expert_better_than_random(capsys):
    exec(block("tournaments.md", "python"), {})
    assert "expert is better than random" in capsys.readouterr().out


@pytest.mark.usefixtures("referee_here")
def test_the_short_bot_makes_no_fault(tmp_path):
    bot = write(tmp_path / "careful.py", block("agents.md", "python"))
    assert run(tmp_path / "out", str(bot), "steady", books="random", games=4).faults == []


def test_the_tournament_files_are_sound(tmp_path):
    short = Tournament.from_file(write(tmp_path / "t.toml", block("tournaments.md", "toml")))
    assert short.agents[1].name == "Mine"
    mixed = plan_of(Tournament.from_file(EXAMPLES / "tournament.toml"))
    assert [contestant.kind for contestant in mixed.contestants] == ["built-in", "python", "cmd", "llm"]
