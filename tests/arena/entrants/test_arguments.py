"""Tuning: one class with other values is another bot, and a folder never pools two."""

import re
from pathlib import Path

import numpy as np
import pytest

from arena_kit import run, write
from quacks_mcp.arena import Entrant, Tournament, TournamentError
from quacks_mcp.arena.admission import plan_of

TUNED = """
    import os
    LOG = "moves.txt"

    class Tuned:
        def __init__(self, place=0, seen=(), table="table.txt"):
            print(place, seen, open(table).read(), os.environ.get("BOLDNESS"))
            open(LOG, "a").write("made")
            self.place = place
            if seen:
                seen.append("changed")

        def choose(self, view):
            return view.legal_moves()[self.place]
"""


@pytest.fixture(autouse=True)
def tuned(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "bots" / "table.txt", "first")
    return write(tmp_path / "bots" / "tuned (1).py", TUNED)


def contestants(*agents):
    return plan_of(Tournament(agents=[*agents, "steady"])).contestants[:-1]


def test_the_command_line_the_file_and_python_give_the_same_entrant(tmp_path):
    agent = "bots/tuned (1).py:Tuned"
    table = f'agents = [{{agent = "{agent}", arguments = {{place = -1, table = "t.txt"}}}}, "steady"]'
    filed = plan_of(Tournament.from_file(write(tmp_path / "t.toml", table))).contestants[0]
    typed, mixed, made = contestants(
        f'{agent}( place = -1,table="t.txt", )',
        {"agent": f"{agent}(place=-1)", "arguments": {"table": "t.txt"}},
        Entrant(agent=agent, arguments={"place": np.int64(-1), "table": Path("t.txt")}),
    )
    assert typed.agent == f"{agent}(place=-1, table='t.txt')"
    assert all(other.is_copy_of(typed) for other in (filed, mixed, made))


@pytest.mark.parametrize(
    ("call", "said"),
    [
        ("(style=bold)", "'bold' is not a literal"),
        ("(x=__import__('os').getpid())", "is not a literal"),
        ("(**{'a': 1})", "is not a literal"),
        ("(risk=0,3)", "with a decimal point"),
        ("(style=\u201cbold\u201d)", "straight quotes"),
        ("(a=1)(b=2)", "Cannot read the arguments"),
        ("(a=1, a=2)", "a is given twice"),
    ],
)
def test_arguments_are_literals_only(call, said):
    with pytest.raises(TournamentError, match=re.escape(said)):
        contestants(f"bots/tuned (1).py:Tuned{call}")


@pytest.mark.parametrize("agent", ["expert(risk=1)", {"agent": "cmd:run", "arguments": {"risk": 1}}])
def test_only_a_class_takes_arguments(agent):
    with pytest.raises(TournamentError, match="Only a Python class takes arguments"):
        contestants(agent)


def test_variants_are_named_by_the_arguments_that_differ():
    calls = ["place=0.19999999999999998, table='x'", "place=-1, table='x'", "place=-1, table='x'"]
    names = [contestant.name for contestant in contestants(*[f"bots/tuned (1).py:Tuned({c})" for c in calls])]
    assert names == ["Tuned(place=0.2)", "Tuned(place=-1) 1", "Tuned(place=-1) 2"]


@pytest.mark.usefixtures("referee_here")
def test_a_folder_notices_other_arguments_data_or_variables_but_not_the_bots_own_log(tmp_path, monkeypatch):
    agent, out = "bots/tuned (1).py:Tuned(-1, seen=['a'])", tmp_path / "out"
    write(tmp_path / "bots" / "moves.txt", "made")
    monkeypatch.setenv("BOLDNESS", "high")
    assert run(out, agent, "steady").faults == []
    (page,) = [text for path in out.glob("entrants/*") if "first high" in (text := path.read_text("utf-8"))]
    assert (page.count("] first high"), page.count("changed")) == (2, 0)
    assert (tmp_path / "bots" / "moves.txt").read_text() == "made" * 4
    assert run(out, agent, "steady").games == 2

    with pytest.raises(TournamentError, match=r"the agents were others, with .*Tuned\(-1, seen"):
        run(out, agent.replace("-1", "0"), "steady")
    monkeypatch.setenv("BOLDNESS", "low")
    write(tmp_path / "bots" / "table.txt", "second")
    with pytest.raises(TournamentError, match=r"\$BOLDNESS, which .* reads, changed; table\.txt, which"):
        run(out, agent, "steady")


def test_the_data_that_a_bot_names_travels_with_it(tmp_path):
    write(tmp_path / "bots" / "data" / "other.txt", "other")
    (contestant,) = contestants("bots/tuned (1).py:Tuned(table='data/other.txt')")
    (tmp_path / "bots").rename(tmp_path / "gone")
    with contestant.bundle.folder() as folder:
        assert [(folder / name).read_text() for name in ("table.txt", "data/other.txt")] == ["first", "other"]
