import re
import runpy
from pathlib import Path

from quacks_engine import Game, View
from quacks_engine.boxes.registry import QUESTIONS
from quacks_engine.formats.record import read_entry, write_entry

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "engine.md").read_text(encoding="utf-8")


def table(heading):
    return PAGE.split(f"| {heading} |")[1].split("\n\n")[0]


def test_the_page_s_code_runs():
    blocks = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    assert len(blocks) > 5
    exec("\n".join(blocks), {})


def test_the_page_s_tables_name_what_exists():
    view = View(Game(["Ann", "Ben"]), 0)
    assert all(hasattr(view, name) for name in re.findall(r"`(\w+)`", table("A view also has")))
    assert set(re.findall(r"`(\w+)`", table("Question"))) == set(QUESTIONS)
    steps = re.findall(r"`((?:table|0) [^`{]+)`", table("Step"))
    assert len(steps) > 10
    assert [write_entry(read_entry(step)) for step in steps] == steps


def test_the_example_plays_a_whole_game_and_names_the_winner(capsys):
    runpy.run_path(str(ROOT / "examples" / "engine_alone.py"))
    printed = capsys.readouterr().out
    assert "The game is over." in printed
    assert re.search(r"(Careful|Steady): \d+ points, wins", printed)
