import re

import pytest

from arena_kit import write
from quacks_mcp.arena import Tournament, TournamentError
from quacks_mcp.arena.admission import plan_of
from quacks_mcp.arena.entrants.lineup import contestants_of

PAIR = 'agents = ["steady", "expert"]\n'


def read(tmp_path, text, **overrides):
    return Tournament.from_file(write(tmp_path / "t.toml", text), **overrides)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (PAIR + "gmaes = 5", "gmaes: there is no such key. Did you mean games?"),
        (PAIR + 'games = "5"', "games: should be a whole number, not the text '5'"),
        (PAIR + "games = true", "games: should be a whole number"),
        (PAIR + "games = 0", "games: should be greater than or equal to 1"),
        (PAIR + "players = 5", "players: A game has 2 to 4 seats, not 5. The expansion herb_witches"),
        (PAIR + "players = 1", "players: A game has 2 to"),
        (PAIR + 'expansions = ["herb_witches"]\nplayers = 6', "players: A game has 2 to"),
        (
            PAIR + "books = 5",
            "books: Set 5 comes with an expansion that is not in this game. Add herb_witches",
        ),
        (PAIR + 'patients = ["ear_worm"]', "Add alchemists to expansions"),
        (PAIR + 'expansions = ["dragons"]', "expansions: 'dragons' is not an expansion"),
        (
            PAIR + 'expansions = "herb_witches"\nwitches = ["gold1", "gold2"]',
            "witches: These do not go together",
        ),
        (PAIR + "move_seconds = nan", "move_seconds: should be"),
        (PAIR + "books = 7", "books: Cannot read the books '7'"),
        (PAIR + 'house_rules = ["x"]', "house_rules: 'x' is not a house rule"),
        (PAIR + 'test_tubes = "no"', "test_tubes: should be true or false"),
        (PAIR + 'aids = "all"', "aids: should be 'coach', 'odds' or 'none'"),
        (PAIR + "seed = 1.5", "seed: should be text"),
        (PAIR + "self = 1", "self: there is no such key"),
        (PAIR + "books = random", "The line is 'books = random'"),
        (PAIR + "books = \u201crandom\u201d", "Use straight quotes"),
        ("games = 5", "agents: name 2 to 64 entrants"),
        ('agents = "steady"', "agents: should be a list"),
        ('agents = ["steady", 3]', "agents[2]: should be an agent in quotes"),
        ('agents = ["steady", {name = "x"}]', "agents[2].agent: this key is missing"),
        (
            '[[agents]]\nagent = "steady"\n[[agents]]\nagent = "steady"\ngames = 5',
            "agents[2].games: this is a key of",
        ),
        ("x = " + "[" * 5000, "nested too deeply"),
    ],
)
def test_a_mistake_in_the_file_names_the_key(tmp_path, text, said):
    with pytest.raises(TournamentError, match=rf"t\.toml.*{re.escape(said)}"):
        read(tmp_path, text)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_read_as_windows_saves_it(tmp_path, encoding):
    path = tmp_path / "t.toml"
    path.write_bytes(
        'test-tubes = true\r\nagents = ["steady", {agent = "expert", name = "Jörg"}]\r\n'.encode(encoding)
    )
    settings = Tournament.from_file(path)
    assert (settings.test_tubes, settings.agents[1].name) == (True, "Jörg")


def test_paths_start_from_the_file_and_options_override_it(tmp_path):
    write(tmp_path / "bots" / "mine.py", "")
    settings = read(tmp_path, 'agents = ["bots/mine.py:Mine", "steady"]\nout = "results"\ngames = 5', games=9)
    assert (settings.out, settings.games) == (tmp_path / "results", 9)
    assert plan_of(settings).contestants[0].bundle.root == str(tmp_path / "bots")


@pytest.mark.parametrize(
    ("agents", "said"),
    [
        (["stedy", "steady"], "Did you mean steady?"),
        (["nowhere.py:Bot", "steady"], "There is no file"),
        (["no_such_module:Bot", "steady"], "No module 'no_such_module'"),
        (["llm:gpt", "steady"], "llm:PROVIDER:MODEL"),
        (["cmd:{python} nowhere.py --fast", "steady"], "nowhere.py."),
        ([{"agent": "cmd:./run", "folder": "nowhere"}, "steady"], "agents.folder: there is no folder"),
        (["cmd:", "steady"], "needs a command"),
        (["cmd:run 'it", "steady"], "no closing quotation"),
        ([{"agent": "steady", "name": "A"}, {"agent": "expert", "name": "a"}], "Names must differ"),
        ([{"agent": "steady", "name": "A\nB"}, "expert"], "cannot be a name"),
        (["steady"] * 65, "2 to 64"),
    ],
)
def test_an_agent_that_cannot_be_is_refused(agents, said):
    with pytest.raises(TournamentError, match=re.escape(said)):
        plan_of(Tournament(agents=agents))


def test_too_few_agents_for_the_seats_are_refused():
    with pytest.raises(TournamentError, match="2 agents cannot fill 4 seats"):
        plan_of(Tournament(agents=["steady", "expert"], players=4))


@pytest.mark.parametrize(
    ("agents", "expansions", "seats"),
    [(5, [], 4), (5, ["alchemists"], 4), (3, ["herb_witches"], 3), (6, ["herb_witches"], 5)],
)
def test_by_default_a_table_has_as_many_seats_as_its_boxes_allow(agents, expansions, seats):
    assert plan_of(Tournament(agents=["steady"] * agents, expansions=expansions)).players == seats


def test_expansions_are_named_loosely_and_an_option_may_supply_the_one_that_the_file_needs(tmp_path):
    typed = PAIR + 'Books = 6\nWitches = "Gold 4, silver1"\nPatients = ["Ear Worm"]\n'
    options = plan_of(read(tmp_path, typed, expansions=["The Alchemists", "Kräuterhexen"])).options
    assert [options[key] for key in ("expansions", "books", "witches", "patients")] == [
        ["herb_witches", "alchemists"],
        "6",
        ["silver1", "gold4"],
        ["ear_worm"],
    ]


def test_a_bots_files_are_the_modules_that_it_imports_and_the_data_that_it_names(tmp_path):
    write(tmp_path / "pack" / "__init__.py", "")
    write(
        tmp_path / "pack" / "bot.py",
        "import json, quacks_engine\nfrom . import near\ndef f():\n    import late",
    )
    for name in ("pack/near.py", "late.py", "unused.py", "weights.txt"):
        write(tmp_path / name, name.upper())
    entrant = {"agent": "pack.bot:Bot", "folder": tmp_path, "files": ["*.txt"]}
    bundle = plan_of(Tournament(agents=[entrant, "steady"])).contestants[0].bundle
    assert set(bundle.files) == {"pack/__init__.py", "pack/bot.py", "pack/near.py", "late.py", "weights.txt"}

    write(tmp_path / "late.py", "edited while the tournament runs")
    with bundle.folder() as folder:
        assert (folder / "late.py").read_text() == "LATE.PY"


def contestant(agent, folder):
    return plan_of(Tournament(agents=[{"agent": agent, "folder": folder}, "steady"])).contestants[0]


def test_a_command_that_runs_a_module_has_that_modules_files(tmp_path):
    write(tmp_path / "pack" / "__main__.py", "from pack import brain")
    write(tmp_path / "pack" / "brain.py", "")
    found = contestant("cmd:{python} -m pack", tmp_path)
    assert (found.name, set(found.bundle.files)) == ("pack", {"pack/__main__.py", "pack/brain.py"})


def test_a_script_that_is_edited_during_the_run_stays_as_it_was_with_its_libraries(tmp_path):
    script = write(tmp_path / "src" / "agent.js", "old")
    write(tmp_path / "src" / "data.json", "data")
    library = write(tmp_path / "node_modules" / "library.js", "library")
    found = contestant(f"cmd:node '{script}'", tmp_path)
    script.write_text("new")
    with found.bundle.folder() as folder:
        names = (found.target[1], "src/data.json", "node_modules/library.js")
        assert [(folder / name).read_text() for name in names] == ["old", "data", "library"]
    assert (script.read_text(), library.read_text()) == ("new", "library")


def test_an_edit_to_a_script_outside_the_folder_stops_the_run(tmp_path):
    script = write(tmp_path / "agent.js", "old")
    (tmp_path / "home").mkdir()
    found = contestant("cmd:node ../agent.js", tmp_path / "home")
    script.write_text("new")
    with pytest.raises(TournamentError, match=r"agent\.js is not as it was"), found.bundle.folder():
        pass


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path / "me"))
    settings = read(tmp_path, 'agents = ["steady", {agent = "bot.py", folder = "~/bots"}]', out="~/results")
    assert (settings.out, settings.agents[1].folder) == (tmp_path / "me/results", tmp_path / "me/bots")


def test_a_pasted_name_gets_plain_spaces(tmp_path):
    settings = read(tmp_path, 'agents = ["steady", {agent = "expert", name = " My\u00a0bot "}]')
    assert plan_of(settings).contestants[1].name == "My bot"


def test_keys_and_words_take_any_letter_case(tmp_path):
    typed = 'Aids = "Odds"\nBOOKS = "Random"\nHouse-Rules = ["Unlimited Supply"]\n'
    typed += 'Agents = ["Steady", "CMD:agent", {Agent = "LLM:OpenAI:Model-X", Move_Seconds = 2}]'
    clean = 'aids = "odds"\nbooks = "random"\nhouse_rules = ["unlimited_supply"]\n'
    clean += 'agents = ["steady", "cmd:agent", {agent = "llm:OpenAI:Model-X", move_seconds = 2}]'
    plan = plan_of(read(tmp_path, typed))
    assert (plan, plan.contestants[2].target) == (plan_of(read(tmp_path, clean)), ("openai:Model-X",))
    with pytest.raises(TournamentError, match="'games' and 'Games' are the same key"):
        read(tmp_path, "games = 2\nGames = 4")


def test_a_file_in_a_windows_code_page_is_refused_with_its_line(tmp_path):
    (tmp_path / "t.toml").write_bytes('games = 2\nseed = "Jörg"'.encode("cp1252"))
    with pytest.raises(TournamentError, match=r"t\.toml: line 2 is not UTF-8\. Save the file as UTF-8\."):
        Tournament.from_file(tmp_path / "t.toml")


@pytest.mark.parametrize(
    "text",
    [r'agents = ["bots\new.py", "steady"]', PAIR + r'out = "runs\today"', PAIR + r'prompt = "texts\bold.md"'],
)
def test_a_windows_path_that_toml_takes_for_an_escape_is_refused(tmp_path, text):
    with pytest.raises(TournamentError, match=r"read as an escape\. Put the path in 'single quotes'"):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("other", "settings", "idle"),
    [
        ("expert", {"prompt": "p.md", "max_tokens": 5, "aids": "none"}, ["prompt", "max_tokens", "aids"]),
        ({"agent": "expert", "prompt": "p.md", "model_settings": {"a": 1}}, {}, ["prompt", "model_settings"]),
        ("cmd:agent", {"aids": "none", "max_tokens": 5}, ["max_tokens"]),
        ("llm:a:b", {"aids": "none", "max_tokens": 5}, []),
        ("expert", {"aids": "odds", "move_seconds": 1}, []),
    ],
)
def test_a_setting_that_no_entrant_uses_is_warned_of(other, settings, idle):
    said = []
    assert len(contestants_of(Tournament(agents=["steady", other], **settings), said.append)) == 2
    assert [line.partition(" has no effect")[0] for line in said] == idle
