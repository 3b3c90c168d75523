import json
import os
import re
import signal
import subprocess
import sys
from contextlib import closing

import pytest
from typer.testing import CliRunner

from arena_kit import has_ended, needs_signals, records, rows, run, wait_for, write
from quacks_engine import View
from quacks_mcp.arena import Tournament, TournamentError
from quacks_mcp.arena.admission import plan_of
from quacks_mcp.arena.entrants.python_bot import PythonBot
from quacks_mcp.arena.errors import Foul
from quacks_mcp.arena.running.ledger import Ledger
from quacks_mcp.arena.running.referee import Referee, safe_move
from quacks_mcp.cli.app import build_app

BAD_BOTS = """
    import os, signal, sys
    from quacks_engine import buy
    from quacks_strategy import Expert

    class Raises:
        def choose(self, view):
            print("chatter", "\\u00e4" * 20_000)
            return {}[view.round]

    class Quits:
        def choose(self, view):
            sys.exit(5)

    class Cheats:
        def choose(self, view):
            return buy() if view.kind == "brew" else "draw"

    class Slips:
        slips = 0
        def choose(self, view):
            if view.round == 9 and self.slips < 2:
                self.slips += 1
                raise ValueError("a slip")
            return Expert().choose(view)

    class Dies:
        def choose(self, view):
            if view.round == 5 and not view.can_stop and view.kind == "brew":
                os._exit(7)
            return Expert().choose(view)

    class Hangs:
        def choose(self, view):
            while view.round == 2 and not view.can_stop and view.kind == "brew":
                signal.pause()
            return Expert().choose(view)

    class Loops:
        def choose(self, view):
            while view.round == 9:
                view.game().legal_moves(0), signal.pause()
            return Expert().choose(view)
"""


@pytest.fixture
def bots(tmp_path):
    return write(tmp_path / "bad.py", BAD_BOTS)


def test_bots_that_raise_quit_or_cheat_forfeit_and_two_faults_are_forgiven(tmp_path, bots, capfd):
    results = run(tmp_path / "out", *[f"{bots}:{name}" for name in ("Raises", "Quits", "Cheats", "Slips")])
    assert [(s.faults, s.forfeits, s.mean_rank, s.win_share) for s in results.standings] == [
        *[(12, 4, 4, 0)] * 3,
        (8, 0, 1, 1),
    ]
    first = {fault.name: fault for fault in reversed(results.faults)}
    assert [first[name].kind for name in ("Raises", "Quits", "Cheats")] == ["error", "exit", "illegal"]
    assert 'File "bad.py", line 9, in choose\n    return {}[view.round]' in first["Raises"].traceback
    assert any("You cannot buy now" in fault.message for fault in results.faults)
    assert "chatter" not in "".join(capfd.readouterr())
    with closing(Ledger(tmp_path / "out")) as ledger:
        assert [(game, text[:9], len(text) < 26_000) for game, text in ledger.printed(0)] == [
            (game, "chatter \u00e4", True) for game in (1, 2, 3, 4)
        ]
        for number, seats in ledger.games(4):
            steps = ledger.steps(number)
            for place, seat in enumerate(seats):
                own = [n for n, step in enumerate(steps) if re.match(rf"{place} (?!chip|die)", step)]
                assert seat.stand_ins == own if seat.entrant < 3 else len(set(seat.stand_ins) & set(own)) == 2
    assert "return {}[view.round]" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert len(rows(tmp_path / "out" / "faults.csv")) == 44
    assert [record.replay().over for record in records(tmp_path / "out")] == [True] * 4


@pytest.mark.usefixtures("referee_here")
def test_a_key_in_a_bots_error_is_not_saved(tmp_path, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "a-made-up-key")
    source = """
        import os
        class Leaks:
            def choose(self, view):
                raise ValueError("refused: " + os.environ["SOME_API_KEY"])
    """
    (fault,) = run(tmp_path / "out", str(write(tmp_path / "leaks.py", source)), "steady").faults
    assert fault.message == "ValueError: refused: [SOME_API_KEY]"
    assert not [path for path in (tmp_path / "out").rglob("*.*") if b"a-made-up-key" in path.read_bytes()]


@needs_signals
@pytest.mark.usefixtures("referee_here")
def test_a_bot_that_dies_or_hangs_is_started_again_and_plays_on(tmp_path, bots):
    hangs = {"agent": f"{bots}:Hangs", "move_seconds": 1.5}
    results = run(tmp_path / "out", f"{bots}:Dies", hangs, workers=2, fortune_cards=False)
    died, hung = results.faults
    assert (died.kind, died.round, died.count, died.message) == (
        "exit",
        5,
        2,
        "the bot's process exited with code 7",
    )
    assert (hung.kind, hung.round, hung.count) == ("timeout", 2, 2)
    assert 'File "bad.py", line 36, in choose' in hung.traceback
    # The default is the first draw, which the expert would have made too.
    run(tmp_path / "sound", "expert", "expert", fortune_cards=False)
    assert [r.steps for r in records(tmp_path / "out")] == [r.steps for r in records(tmp_path / "sound")]


def first_game(agent, **settings):
    plan = plan_of(Tournament(agents=[agent, "steady"], seed=1, fortune_cards=False, **settings))
    with closing(Referee(plan)) as referee:
        return referee.play(0).seats[0]


def test_a_choice_made_with_anything_but_an_id_says_what_it_takes(tmp_path):
    source = "from quacks_engine import *\nclass Bot:\n    def choose(self, view): return choose(1)"
    assert "choose(option.id)" in first_game(str(write(tmp_path / "bot.py", source))).faults[0]["message"]


def test_a_bot_that_hangs_in_game_after_game_is_not_waited_for_until_it_finishes_one(bots, monkeypatch):
    hanging, waits = [*[True] * 7, False, True], []

    def ask(self, seconds, *message, excusable=0):
        if message[0] != "choose":
            return None
        if hanging[len(waits) - 1]:
            waits[-1].append(seconds)
            raise Foul("timeout", "no answer")
        return repr(safe_move(View(self._place.game, self._place.seat)))

    monkeypatch.setattr(PythonBot, "_start", lambda self: None)
    monkeypatch.setattr(PythonBot, "_ask", ask)
    plan = plan_of(Tournament(agents=[f"{bots}:Loops", "random"], seed=1, move_seconds=600))
    with closing(Referee(plan)) as referee:
        for hangs in hanging:
            waits.append([])
            assert referee.play(0).seats[0].forfeit == hangs
    full, cut = [600, 600], [1, 1]
    assert waits == [full, full, full, cut, full, cut, cut, [], full]


@needs_signals
def test_an_endless_loop_is_one_fault_in_the_bots_own_frames(bots):
    seat = first_game(f"{bots}:Loops", move_seconds=1)
    assert (seat.forfeit, [fault["kind"] for fault in seat.faults]) == (True, ["timeout"])
    assert seat.faults[0]["traceback"].splitlines()[1:] == [
        '  File "bad.py", line 42, in choose',
        "    view.game().legal_moves(0), signal.pause()",
    ]


def test_a_wrong_return_value_is_shown_as_it_was_with_the_legal_moves(tmp_path):
    source = """
        from quacks_engine import buy
        WRONG = ["draw", None, buy("blue1")]
        class Wrong:
            def choose(self, view):
                return WRONG.pop(0)
    """
    seat = first_game(str(write(tmp_path / "wrong.py", source)))
    assert [fault["message"] for fault in seat.faults] == [
        "choose returned 'draw' (str), which is not a move. Legal moves: DRAW.",
        "choose returned None, which is not a move. Legal moves: DRAW, STOP, FLASK.",
        "choose returned Move(kind='buy', chips=('blue1',)), which is not a move. buy takes each chip by itself, "
        "as a key of view.prices or as chip_named('green1'). Legal moves: DRAW, STOP, FLASK.",
    ]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("class Other:\n  def choose(self, view): pass", r"has no Bot; write bot\.py:Other"),
        ("class Bot: pass", "needs a method choose"),
    ],
)
@pytest.mark.usefixtures("referee_here")
def test_a_bot_that_cannot_start_is_reported_before_any_game(tmp_path, source, said):
    with pytest.raises(TournamentError, match=said):
        run(tmp_path / "out", f"{write(tmp_path / 'bot.py', source)}:Bot", "steady")
    assert not (tmp_path / "out").exists()


STALLS = """
    import os, pathlib, signal
    from quacks_strategy import Steady
    HERE = pathlib.Path(__file__).parent

    class Stalls:
        made = 0
        def __init__(self):
            Stalls.made += 1
            if Stalls.made == 8 and (HERE / "stall").exists():
                (HERE / "pids").write_text(f"{os.getpid()} {os.getppid()}")
                (HERE / "stall").unlink()
                signal.pause()
            self.choose = Steady().choose
"""


@needs_signals
@pytest.mark.usefixtures("referee_here")
def test_after_ctrl_c_and_a_kill_the_same_command_carries_on(tmp_path, home):
    agents = [f"{write(tmp_path / 'stalls.py', STALLS)}:Stalls", "random"]
    line = [sys.executable, "-m", "quacks_mcp", "tournament", *agents, "--games=30", "--workers=1", "--json"]
    said = []
    for stop in (signal.SIGINT, signal.SIGKILL):
        stall = write(tmp_path / "stall", "")
        with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
            try:
                wait_for(lambda: not stall.exists())  # noqa: B023
                (folder,) = home.glob("tournaments/*")
                with pytest.raises(TournamentError, match="is running in"):
                    run(folder, *agents)
            finally:
                os.kill(process.pid, stop)
            said.append((*process.communicate(), process.returncode))
        wait_for(lambda: all(has_ended(int(pid)) for pid in (tmp_path / "pids").read_text().split()))
    assert said[0][2] == 130
    assert 0 < json.loads(said[0][0])["games"] < 30
    assert "Carrying on after" in said[1][1]

    resumed = json.loads(CliRunner().invoke(build_app(), line[3:]).stdout)
    straight = run(tmp_path / "straight", *agents, games=30, seed=resumed["settings"]["seed"])
    assert resumed == json.loads(json.dumps(straight.to_data()))
    assert rows(folder / "games.csv") == rows(tmp_path / "straight" / "games.csv")
