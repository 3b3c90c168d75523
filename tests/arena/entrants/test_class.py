"""A teacher's folder of submissions."""

import json
import re
from contextlib import closing

import pytest

from arena_kit import rows, run, write
from quacks_mcp.arena import Tournament, TournamentError
from quacks_mcp.arena.admission import plan_of
from quacks_mcp.arena.entrants import python_bot
from quacks_mcp.arena.entrants.lineup import contestants_of
from quacks_mcp.arena.plan import GameResult
from quacks_mcp.arena.running import ledger

BOT = "class Bot:\n    def choose(self, view):\n        return view.legal_moves()[-1]\n"


@pytest.fixture
def hand_in(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda files: [write(tmp_path / "subs" / name, text) for name, text in files.items()]


def entered(*agents, say=print):
    return [(c.name, c.agent, c.kind) for c in contestants_of(Tournament(agents=agents), say)]


def test_a_folder_enters_each_submission_under_its_own_name(hand_in):
    hand_in(
        {
            "ann/bot.py": f"import helper\n{BOT}",
            "ann/helper.py": BOT,
            "ann/test_bot.py": BOT,
            "Jo\u0308rg/upload/final (2).PY": BOT,
            "kim/two.py": f"{BOT}class A(Bot): pass\nclass B(Bot): pass",
            "team10.py": "from quacks_strategy import Expert\nimport common\nclass Mine(Expert): pass",
            "team2.py": f"open('tables/t.txt')\n{BOT}",
            "common.py": "class Helper: pass",
            "tables/t.txt": "data",
            "plot.py": "print(1)",
            "README.md": "",
            "__MACOSX/ann/._bot.py": "",
            "venv/pyvenv.cfg": "",
            "venv/lib/site.py": BOT,
            "typo.py": "class Bot\n",
            "zoe/bot.zip": "",
        }
    )
    said = []
    assert entered("subs/", say=said.append) == [
        ("ann", "subs/ann/bot.py", "python"),
        ("J\u00f6rg", "subs/Jo\u0308rg/upload/final (2).PY", "python"),
        ("kim/A", "subs/kim/two.py:A", "python"),
        ("kim/B", "subs/kim/two.py:B", "python"),
        ("team2", "subs/team2.py", "python"),
        ("team10", "subs/team10.py", "python"),
        ("typo", "subs/typo.py", "python"),
        ("zoe", "subs/zoe", "broken"),
    ]
    assert said == ["No bot is in subs/plot.py."]


@pytest.mark.parametrize(
    ("agents", "names"),
    [
        (["subs/*/bot.py"], ["ann", "ben"]),
        (["subs/ann/bot.py:Bot", "subs/ben/bot.py:Bot", "subs/ben/bot.py:Bot"], ["ann", "ben 1", "ben 2"]),
        (["subs/ann/bot.py:Bot", "subs/ann/old.py:Bot"], ["bot", "old"]),
        (["cmd:python subs/ann/bot.py", "cmd:python subs/ben/bot.py"], ["ann", "ben"]),
        (["cmd:run --risk 1", "cmd:run --risk 2"], ["run(1)", "run(2)"]),
        ([{"agent": "llm:a:m", "model_settings": {"seed": n}} for n in (1, 2)], ["m(seed=1)", "m(seed=2)"]),
        (["llm:a:m", "llm:b:m"], ["a:m", "b:m"]),
    ],
)
def test_namesakes_are_named_after_what_tells_them_apart(hand_in, agents, names):
    hand_in({"ann/bot.py": BOT, "ann/old.py": BOT, "ben/bot.py": BOT})
    assert [name for name, *_ in entered(*agents)] == names


def test_long_names_keep_the_part_that_differs(hand_in):
    hand_in(
        {
            f"Risk and Reward, Autumn term, week 3 - {name}_submission_file_/bot.py": BOT
            for name in ("Al", "Alf")
        }
    )
    assert [name for agent in ("subs", "subs/*/bot.py") for name, *_ in entered(agent)] == ["Al", "Alf"] * 2


def test_64_may_enter_and_no_more(hand_in):
    hand_in({f"{number}.py": BOT for number in range(64)})
    assert len(plan_of(Tournament(agents=["subs"])).contestants) == 64
    with pytest.raises(TournamentError, match="2 to 64 entrants"):
        plan_of(Tournament(agents=["subs", "steady"]))


@pytest.mark.usefixtures("referee_here")
def test_all_broken_entrants_are_listed_at_once_and_can_be_skipped_and_join_when_mended(tmp_path, hand_in):
    hand_in({"ann.py": "class Bot:\n  def choose(self view): pass", "ben.py": "class Bot: pass"})
    agents, out = ["subs", "nowhere.py", "steady", "random"], tmp_path / "out"
    with pytest.raises(TournamentError) as refusal:
        run(out, *agents)
    assert re.fullmatch(
        r"(?s)3 entrants cannot start.*ann\.py cannot start: SyntaxError.*line 2.*ben\.py has no class with a "
        r"method choose.*There is no file .*nowhere\.py.*With --skip-broken, the other 2 play\.",
        str(refusal.value),
    )
    assert not out.exists()

    (tmp_path / "subs" / "ben.py").unlink()
    first = run(out, *agents, skip_broken=True, games=4)
    assert [standing.name for standing in first.standings] == ["steady", "random"]
    assert "SyntaxError" in json.dumps(first.to_data()["left_out"])
    before = rows(out / "games.csv")

    hand_in({"ann.py": BOT})
    with closing(ledger.Ledger(out)) as stored, stored._db as db:  # a game played again would lose this
        db.execute("UPDATE games SET seats = json_set(seats, '$[0].explosions', 77) WHERE number = 0")
    late = run(out, *agents, skip_broken=True, games=4)
    after = rows(out / "games.csv")
    assert [(s.name, s.games) for s in late.standings] == [("steady", 6), ("random", 6), ("ann", 4)]
    assert [row["score"] for row in after[:8]] == [row["score"] for row in before]
    assert (after[0]["explosions"], late.settings["players"]) == ("77", 2)
    assert run(out, "subs", "steady", "random", games=4).standings == late.standings


@pytest.mark.usefixtures("referee_here")
def test_a_loop_at_import_is_cut_off_but_a_slow_library_is_not(tmp_path, hand_in, monkeypatch):
    write(tmp_path / "site" / "large.py", "import time\ntime.sleep(1.5)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    monkeypatch.setattr(python_bot, "START_SECONDS", 1)
    hand_in({"loops.py": f"import time\nwhile True: time.sleep(1)\n{BOT}", "slow.py": f"import large\n{BOT}"})
    with pytest.raises(
        TournamentError, match=r"^subs/loops\.py cannot start: .* 1 s while being imported"
    ) as said:
        run(tmp_path / "out", "subs", move_seconds=0.5)
    assert 'File "loops.py", line 2, in <module>\n    while True' in str(said.value)


def test_output_is_kept_for_an_entrants_first_games_in_whatever_order_they_end(tmp_path, monkeypatch):
    monkeypatch.setattr(ledger, "MOST_PRINTED", 2)
    with closing(ledger.Ledger(tmp_path)) as stored:
        for game in (7, 2, 9, 4):
            stored.store(
                [GameResult(game, [], b"", {}, [(0, 0, "hello"), (0, game, "mine"), (game, game, "x")])]
            )
        assert (stored.printed(0), stored.printed(9)) == (
            [(0, "hello"), (2, "mine"), (4, "mine")],
            [(9, "x")],
        )
