import json
from collections import Counter
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from arena_kit import EXAMPLES, rows, write
from quacks_engine import DRAW, STOP
from quacks_mcp.arena.exam import marking, valuing
from quacks_mcp.arena.exam.paper import standard_paper
from quacks_mcp.arena.exam.sitting import Script
from quacks_mcp.arena.plan import Contestant
from quacks_mcp.cli.app import build_app
from quacks_strategy import BOTS

pytestmark = pytest.mark.usefixtures("referee_here")

# It plays as examples/my_bot.py does, and starts sooner than with an MCP library.
PROGRAM = """
    import json, os, sys, types, urllib.request
    sys.modules["mcp"] = types.SimpleNamespace(Client=None)
    sys.path.insert(0, sys.argv[1])
    from mcp_agent import decide
    tool, arguments = "get_state", {}
    while True:
        params = {"name": tool, "arguments": {"seat": os.environ["QUACKS_SEAT"], **arguments}}
        body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}).encode()
        headers = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
        answer = urllib.request.urlopen(urllib.request.Request(os.environ["QUACKS_URL"], body, headers))
        state = json.load(answer)["result"]["structuredContent"]
        if state["status"] == "over":
            break
        tool, arguments = decide(state)
"""


@pytest.fixture(scope="module")
def paper():
    return standard_paper()


def exam(*words):
    return CliRunner().invoke(build_app(), ["exam", "--workers", "1", *map(str, words)])


def marked(paper, choose):
    scripts = [Script([str(choose(position.view)) for position in paper.positions])]
    return marking.standing_of(Contestant("", "", "", (), 0, None), marking.mark(paper, scripts), scripts)


def test_the_standard_exam_is_fixed_and_prices_every_legal_move(paper):
    assert (paper.name, paper.digest, len(paper.positions)) == ("standard-1", "5402376a", 200)
    for position in paper.positions:
        assert set(position.costs) == set(map(str, position.view.legal_moves()))
        assert position.costs[position.best] == [0, 0]
        assert position.rollouts > 1
    kinds = Counter(position.kind for position in paper.positions)
    assert min(kinds[kind] for kind in ("stop or draw", "flask", "buying", "rubies", "card choices")) >= 5


def test_it_ranks_the_fixed_bots_as_their_games_do(paper):
    lost = [marked(paper, BOTS[name]().choose).points_lost for name in ("expert", "steady", "random")]
    assert lost == sorted(set(lost))


def test_it_tells_a_lean_when_ahead_from_one_when_behind(paper):
    def contrary(view):
        wanted = DRAW if view.lead > 0 else STOP
        return wanted if wanted in view.legal_moves() else view.legal_moves()[0]

    standing = marked(paper, contrary)
    assert (standing.ahead.verdict, standing.ahead.too_timid) == ("too bold", 0)
    assert (standing.behind.verdict, standing.behind.too_bold) == ("too timid", 0)
    answers = {id(position.view): position.best for position in paper.positions}
    perfect = marked(paper, lambda view: answers[id(view)])
    assert (perfect.points_lost, perfect.best_moves, perfect.ahead.verdict) == (0, 200, "no clear lean")


def test_every_kind_of_entrant_sits_it_and_a_model_takes_under_two_games_tokens(tmp_path, paper):
    program = f'cmd:{{python}} "{write(tmp_path / "agent.py", PROGRAM)}" "{EXAMPLES}"'
    agents = ["steady", EXAMPLES / "my_bot.py", program, f"llm:{EXAMPLES / 'scripted_model.py'}:model"]
    found = json.loads(exam(*agents, "--positions", 8, "--out", tmp_path / "out", "--json").stdout)
    steady, bot, agent, model = found["standings"]
    few = replace(paper, positions=paper.positions[:8])
    assert (found["positions"], steady["points_lost"]) == (
        8,
        marked(few, BOTS["steady"]().choose).points_lost,
    )
    assert [standing["unanswered"] for standing in found["standings"]] == [0] * 4
    moves = [row["move"] for row in rows(tmp_path / "out" / "answers.csv")]
    assert (moves[8:16], agent["calls"]) == (moves[16:24], 9)
    assert bot["points_lost"] == agent["points_lost"]
    assert 0 < (model["input_tokens"] + model["output_tokens"]) / 8 * 200 < 2 * 138_000


def test_no_answer_costs_the_most_and_a_mended_bot_sits_again(tmp_path, paper):
    source = "class Bot:\n    def choose(self, view):\n        return {}"
    words = [write(tmp_path / "bot.py", source.format("'draw'")), "--positions", 3, "--out", tmp_path / "out"]
    (broken,) = json.loads(exam(*words, "--json").stdout)["standings"]
    worst = sum(max(points for points, _ in position.costs.values()) for position in paper.positions[:3])
    assert (broken["unanswered"], broken["points_lost"]) == (3, pytest.approx(worst))
    assert "'draw' (str)" in broken["faults"][0]["message"]
    write(tmp_path / "bot.py", source.format("view.legal_moves()[0]"))
    assert json.loads(exam(*words, "--json").stdout)["standings"][0]["unanswered"] == 0


def test_a_seed_sets_a_fresh_exam_once_for_any_rules(monkeypatch):
    monkeypatch.setattr("quacks_mcp.arena.exam.setting._PLAYERS", ("steady",))
    rules = ["--expansion", "herb_witches", "--expansion", "alchemists", "--players", 2, "--rollouts", 1]
    assert "add --seed" in exam("steady", *rules).stderr
    first, again = (exam("steady", *rules, "--seed", "x", "--positions", 2, "--json") for _ in range(2))
    assert ("Setting" in first.stderr, "Setting" in again.stderr) == (True, False)
    assert first.stdout == again.stdout
    assert json.loads(first.stdout)["paper"]["expansions"] == ["herb_witches", "alchemists"]


def test_rollouts_that_agree_overrule_the_search(paper, monkeypatch):
    view = next(p.view for p in paper.positions if set(p.costs) == {"draw", "stop"})

    class Certain:
        def __init__(self, *_):
            self.scores, self.wins = {DRAW: [40] * 999, STOP: [49] * 999}, {DRAW: [0] * 999, STOP: [1] * 999}

        def play(self, games):
            return self

    monkeypatch.setattr(valuing, "Rollout", Certain)
    best, costs, _ = valuing.value(view, 999, "")
    assert (best, costs["draw"]) == (STOP, pytest.approx([9, 1], abs=0.01))
