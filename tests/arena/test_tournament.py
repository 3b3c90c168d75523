import json
import re
import sqlite3
from contextlib import closing
from html.parser import HTMLParser

import pytest
from typer.testing import CliRunner

from arena_kit import EXAMPLES, records, rows, run, write
from quacks_engine import Dealer, Game, Options, Record, advance
from quacks_mcp.arena import TournamentError
from quacks_mcp.arena.output.files import as_text
from quacks_mcp.cli.app import build_app
from quacks_strategy import BOTS, Steady


def command(*words):
    return CliRunner().invoke(build_app(), ["tournament", "--workers", "1", *map(str, words)])


@pytest.mark.usefixtures("referee_here")
def test_four_copies_of_a_bot_tie_exactly(tmp_path):
    results = run(tmp_path, *["steady"] * 4, games=10)
    assert results.games == 12
    assert [standing.name for standing in results.standings] == [f"steady {n}" for n in (1, 2, 3, 4)]
    assert {(s.win_share, s.win_share_interval, s.rating) for s in results.standings} == {
        (0.25, (0.25, 0.25), 0)
    }
    assert len({(s.mean_score, s.mean_rank, s.explosion_rate) for s in results.standings}) == 1


def test_the_records_are_the_games_that_the_loop_plays_and_the_standings_follow_from_them(tmp_path):
    agents = ["expert", "random", "steady"]
    results = run(tmp_path, *agents, players=2, games=6, books="random", test_tubes=True)
    played = records(tmp_path)
    assert [record.seed for record in played] == [played[0].seed] * 3 + [played[3].seed] * 3
    assert played[0].seed != played[3].seed
    scores, wins = dict.fromkeys(agents, 0), dict.fromkeys(agents, 0)
    for record in played:
        game = Game(record.names, Options("random", test_tubes=True))
        advance(game, Dealer(record.seed), [BOTS[name]() for name in record.names])
        assert Record.of(game).steps == record.steps
        for player in record.replay().players:
            scores[player.name] += player.score
            wins[player.name] += (player.seat in game.winners()) / len(game.winners())
    assert [(s.agent, s.games, s.mean_score, s.win_share) for s in results.standings] == [
        (agent, 4, scores[agent] / 4, wins[agent] / 4) for agent in agents
    ]
    assert sum(int(row["score"]) for row in rows(tmp_path / "games.csv")) == sum(scores.values())
    assert [row["seed_number"] for row in rows(tmp_path / "games.csv")] == ["1"] * 6 + ["2"] * 6


@pytest.mark.usefixtures("referee_here")
def test_a_users_bot_sees_what_a_built_in_one_sees(tmp_path):
    results = run(tmp_path, Steady, "steady", "steady", games=6, books="random")
    assert results.standings[0].agent.endswith(":Steady")
    assert len({tuple(record.steps) for record in records(tmp_path)}) == 2
    assert "exactly the same" in results.comparisons[0].statement


def test_the_games_do_not_depend_on_the_workers_even_for_a_bot_that_uses_random(tmp_path):
    source = """
        import random
        class Dicer:
            def choose(self, view):
                return random.choice(view.legal_moves())
    """
    bot = write(tmp_path / "dicer.py", source)
    for workers in (1, 2):
        run(tmp_path / str(workers), str(bot), "steady", games=12, workers=workers)
    for name in ("results.json", "games.csv", "report.html", "records/game-000012.json"):
        assert (tmp_path / "1" / name).read_bytes() == (tmp_path / "2" / name).read_bytes()


@pytest.mark.usefixtures("referee_here")
def test_each_game_gets_a_fresh_bot_whose_process_holds_no_dealer(tmp_path):
    source = """
        import gc
        from quacks_engine import Dealer
        class Nosy:
            round = 0
            def __init__(self):
                assert not [thing for thing in gc.get_objects() if isinstance(thing, Dealer)]
            def choose(self, view):
                assert view.round >= self.round
                self.round = view.round
                return view.legal_moves()[-1]
    """
    results = run(tmp_path / "out", f"{write(tmp_path / 'nosy.py', source)}:Nosy", "steady", games=4)
    assert results.faults == []


@pytest.mark.usefixtures("referee_here")
def test_json_is_alone_on_stdout_with_the_standings_in_the_order_given(tmp_path, home):
    done = command("random", f"{EXAMPLES / 'my_bot.py'}:MyBot", "--games", 3, "--json", "--no-fortune-cards")
    data = json.loads(done.stdout)
    assert (done.exit_code, data["games"], data["settings"]["fortune_cards"]) == (0, 4, False)
    assert [(s["name"], s["faults"]) for s in data["standings"]] == [("random", 0), ("MyBot", 0)]
    assert sum(standing["win_share"] for standing in data["standings"]) == 1
    (saved,) = home.glob("tournaments/*/results.json")
    assert json.loads(saved.read_text()) == data


@pytest.mark.usefixtures("referee_here")
def test_a_finished_command_without_a_folder_plays_new_games_when_repeated():
    first, second = (json.loads(command("steady", "random", "--games", 2, "--json").stdout) for _ in range(2))
    assert first["settings"]["seed"] != second["settings"]["seed"]


@pytest.mark.usefixtures("referee_here")
def test_one_file_in_two_folders_is_two_agents(tmp_path):
    source = """
        from pathlib import Path
        PLACE = int(Path(__file__).with_name("place.txt").read_text())
        class Bot:
            def choose(self, view):
                return view.legal_moves()[PLACE]
    """
    for folder, place in (("old", "0"), ("new", "-1")):
        write(tmp_path / folder / "bot.py", source)
        write(tmp_path / folder / "place.txt", place)
    agents = [{"agent": "bot.py:Bot", "folder": tmp_path / name, "name": name} for name in ("old", "new")]
    (pair,) = run(tmp_path / "out", *agents).comparisons
    assert {pair.ahead, pair.behind} == {"old", "new"}


def test_a_bad_option_gets_one_line():
    done = command("steady", "random", "--house-rule", "cheat")
    assert (done.exit_code, done.stdout) == (1, "")
    assert done.stderr.startswith("quacks-mcp: house_rules: 'cheat' is not a house rule.")


@pytest.mark.usefixtures("referee_here")
def test_names_stay_text_in_the_terminal_the_page_and_the_spreadsheet(tmp_path):
    names = ['<img src="x">&', "=1+1", "[/bold]"]
    agents = ", ".join(
        f"{{agent = '{bot}', name = '{name}'}}" for bot, name in zip(BOTS, names, strict=False)
    )
    done = command("--config", write(tmp_path / "t.toml", f"agents = [{agents}]\ngames = 6\nout = 'out'"))
    assert all(name in done.stdout for name in names)
    for file in ("standings.csv", "games.csv"):
        assert {row["name"] for row in rows(tmp_path / "out" / file)} == {f"'{name}" for name in names}

    tags, texts, page = set(), [], HTMLParser()
    page.handle_starttag = lambda tag, attributes: tags.update([tag, *dict(attributes)])
    page.handle_data = texts.append
    page.feed((tmp_path / "out" / "report.html").read_text(encoding="utf-8"))
    assert "svg" in tags
    assert not tags & {"img", "script", "link", "src"}
    assert set(re.findall(r'href="(\w+)/', (tmp_path / "out" / "report.html").read_text("utf-8"))) == {
        "entrants"
    }
    assert set(names) <= set(texts)


@pytest.mark.parametrize("name", ["+1", "-x", "@SUM(A1)", "\t=1", "007", "1e5", "TRUE", "Mar 1", "SEPT2"])
def test_what_a_spreadsheet_would_convert_is_marked_as_text(name):
    assert (as_text(name), as_text("master 1")) == (f"'{name}", "master 1")


@pytest.mark.usefixtures("referee_here")
def test_more_games_and_more_records_can_be_added_to_a_folder(tmp_path):
    run(tmp_path / "grown", "steady", "random", games=2, records=1, seed=None)
    assert len(records(tmp_path / "grown")) == 1
    grown = run(tmp_path / "grown", "steady", "random", games=6, seed=None)
    whole = run(tmp_path / "whole", "steady", "random", games=6, seed=grown.settings["seed"])
    assert grown.to_data() == whole.to_data()
    assert len(records(tmp_path / "grown")) == 6


@pytest.mark.usefixtures("referee_here")
def test_a_large_field_in_a_folder_of_the_first_schedule_keeps_it(tmp_path, monkeypatch):
    with monkeypatch.context() as released:
        released.setattr("quacks_mcp.arena.admission.version_for", lambda *_: 1)
        assert run(tmp_path / "old", *["random"] * 5, players=2).games == 10
    old, new = [run(tmp_path / folder, *["random"] * 5, players=2, games=11) for folder in ("old", "new")]
    assert [(r.games, r.seeds, r.settings.get("schedule")) for r in (old, new)] == [
        (20, 2, None),
        (20, 10, 2),
    ]


@pytest.mark.usefixtures("referee_here")
def test_a_folder_is_refused_for_other_settings_or_a_changed_bot(tmp_path):
    helper = write(tmp_path / "helper.py", "PLACE = 0")
    source = (
        "from helper import PLACE\nclass Mine:\n    def choose(self, view): return view.legal_moves()[PLACE]"
    )
    bot, out = str(write(tmp_path / "mine.py", source)), tmp_path / "out"
    run(out, bot, "steady", games=4)
    before = (out / "results.json").read_bytes()
    for agents, settings, said in [
        ([bot, "steady"], {"seed": 2}, 'seed was "1" and is now "2"'),
        ([bot, "steady"], {"test_tubes": True}, "test_tubes was false and is now true"),
        ([bot, "steady"], {"games": 2}, "Give --games 4 or more"),
        (["steady", bot], {}, "the agents were"),
    ]:
        with pytest.raises(TournamentError, match=re.escape(said)):
            run(out, *agents, **{"games": 4} | settings)
    helper.write_text("PLACE = -1")
    with pytest.raises(TournamentError, match=r"the code of .*mine\.py changed"):
        run(out, bot, "steady", games=4)
    assert (out / "results.json").read_bytes() == before


@pytest.mark.parametrize(
    ("name", "said"), [("report.html", "would be overwritten"), ("tournament.db", "not a database")]
)
def test_a_folder_with_someone_elses_files_is_left_alone(tmp_path, name, said):
    precious = write(tmp_path / name, "precious " * 100)
    with pytest.raises(TournamentError, match=said):
        run(tmp_path, "steady", "random")
    assert precious.read_text() == "precious " * 100


@pytest.mark.parametrize(("version", "said"), [(0, "another program's database"), (99, "newer quacks-mcp")])
def test_a_database_of_another_program_or_a_newer_version_is_left_alone(tmp_path, version, said):
    path = tmp_path / "tournament.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript(f"CREATE TABLE matches (winner); PRAGMA user_version={version}")
    before = path.read_bytes()
    with pytest.raises(TournamentError, match=said):
        run(tmp_path, "steady", "random")
    assert path.read_bytes() == before
