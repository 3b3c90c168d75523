import json
import zlib
from contextlib import closing

import pytest

from arena_kit import EXAMPLES, has_ended, records, run, write
from quacks_mcp.arena import Tournament, TournamentError
from quacks_mcp.arena.admission import plan_of
from quacks_mcp.arena.entrants.transcripts import write_transcript
from quacks_mcp.arena.running.referee import Referee

# Plain JSON-RPC from the standard library, as an agent in any language might speak it.
AGENT = """
    import http.client, json, os, sys, time, urllib.parse

    url = urllib.parse.urlsplit(sys.argv[2])
    server = http.client.HTTPConnection(url.netloc)

    def rpc(method, **params):
        headers = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
        body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        server.request("POST", url.path, json.dumps(body), headers)
        answer = json.load(server.getresponse())
        return answer.get("result") or answer["error"]

    def call(tool, **arguments):
        result = rpc("tools/call", name=tool, arguments={"seat": os.environ["QUACKS_SEAT"], **arguments})
        return result["content"][0]["text"] if result.get("isError") else result["structuredContent"]

    def move(state):
        decision = state["decision"]
        if decision["kind"] == "choice":
            return call("choose", option=next(iter(decision["options"])))
        return call("stop" if "stop" in decision["tools"] else decision["tools"][0])

    def finish():
        state = call("get_state")
        while state["status"] != "over":
            assert state["status"] == "your_move"
            state = move(state)
        return state

    def nosy():
        seen = {"listed": rpc("tools/list")["tools"]}
        seen["resources"] = rpc("resources/read", uri=f"quacks://seats/{os.environ['QUACKS_SEAT']}/record")
        seen["first"] = call("get_state", include=["rivals"])
        seen["refused"] = [call(tool) for tool in ("advise", "analyze_position", "new_game", "list_games")]
        seen["other_seat"] = [call(tool, seat="steady") for tool in ("get_state", "draw_chip")]
        seen["max_risk"] = call("draw_chip", max_risk=0.5)
        seen["retried"] = [call("draw_chip", step=0) for _ in range(2)]
        seen["last"] = finish()
        seen["record"] = call("get_state", include=["record", "log"])
        print(json.dumps(seen))

    def clumsy():
        said = [call("buy") for _ in range(4)]
        finish()
        print(json.dumps(said))

    def crashes():
        call("draw_chip")
        raise RuntimeError("out of " + os.environ["SOME_API_KEY"])

    def hangs():
        call("draw_chip")
        print(os.getpid(), flush=True)
        time.sleep(600)

    globals()[sys.argv[1]]()
"""


@pytest.fixture
def agent(tmp_path):
    script = write(tmp_path / "agent.py", AGENT)
    return lambda role, **more: {
        "agent": f"cmd:{{python}} -S '{script}' {role} {{url}}",
        "name": role,
        **more,
    }


def output(folder, seat=1):
    return json.loads((folder / "transcripts" / f"game-000001-seat-{seat}.json").read_text())["output"]


def test_one_policy_gives_the_same_record_as_a_python_bot_and_as_an_mcp_agent():
    agents = [f"cmd:{{python}} '{EXAMPLES / 'mcp_agent.py'}'", f"{EXAMPLES / 'my_bot.py'}:MyBot", "steady"]
    plan = plan_of(Tournament(agents=agents, players=2, books="random", seed=1))
    with closing(Referee(plan)) as referee:
        remote, local = [referee.play_at(0, 0, [entrant, 2]) for entrant in (0, 1)]
    assert [contestant.name for contestant in plan.contestants[:2]] == ["mcp_agent", "MyBot"]
    assert remote.steps == local.steps
    usage = remote.seats[0].usage
    assert (remote.seats[0].faults, usage["illegal_moves"], local.seats[0].faults, local.seats[0].usage) == (
        [],
        0,
        [],
        {},
    )
    # Standing orders save calls.
    steps = zlib.decompress(remote.steps).decode().splitlines()
    assert 0 < usage["calls"] < sum(step.startswith("0 ") and " chip " not in step for step in steps)


@pytest.mark.usefixtures("referee_here")
def test_an_agent_gets_no_other_seat_no_advice_and_no_seed(tmp_path, agent):
    results = run(tmp_path / "out", agent("nosy"), "steady", aids="none", fortune_cards=False)
    seen = json.loads(output(tmp_path / "out"))
    assert "max_risk" not in json.dumps(seen["listed"])
    assert {tool["name"] for tool in seen["listed"]} == {
        *("draw_chip", "stop", "use_flask", "choose", "buy", "spend_rubies"),
        *("get_state", "rules"),
    }
    assert "code" in seen["resources"]
    assert all(said.startswith("There is no tool") for said in seen["refused"])
    assert seen["other_seat"] == ["That is not your seat key. Pass the one that you were given, exactly."] * 2
    assert "max_risk is not available" in seen["max_risk"]
    assert "explode_chance" not in json.dumps([seen["first"], seen["last"]])
    assert seen["retried"][1] == seen["retried"][0] | {"repeated": True}

    played = records(tmp_path / "out")[0]
    assert seen["record"]["record"]["steps"] == played.steps
    assert played.seed not in json.dumps(seen)
    assert (results.standings[0].faults, results.standings[0].illegal_moves) == (0, 4)
    assert "aids: none" in (tmp_path / "out" / "report.html").read_text(encoding="utf-8")


@pytest.mark.usefixtures("referee_here")
def test_agents_that_blunder_crash_or_hang_never_stop_the_game(tmp_path, agent, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "a-made-up-key")
    agents = [agent("clumsy"), agent("crashes"), agent("hangs", move_seconds=0.1)]
    results = run(tmp_path / "out", *agents, fortune_cards=False)
    assert [(s.faults, s.forfeits, s.illegal_moves, s.mean_rank) for s in results.standings] == [
        (3, 0, 12, 1),
        (3, 3, 0, 3),
        (9, 3, 0, 3),
    ]
    clumsy, crashed, hung = results.faults
    assert (clumsy.kind, crashed.kind, hung.kind) == ("illegal", "exit", "timeout")
    assert "RuntimeError: out of [SOME_API_KEY]" in crashed.traceback

    *explained, last = json.loads(output(tmp_path / "out"))
    assert all("You cannot buy now" in said and "Your move: draw_chip" in said for said in explained)
    assert "A cautious move was made for you" in last
    assert has_ended(int(output(tmp_path / "out", seat=3)))


@pytest.mark.usefixtures("referee_here")
def test_a_program_that_does_not_exist_is_reported_before_any_game(tmp_path):
    with pytest.raises(TournamentError, match="there is no program no-such-program"):
        run(tmp_path, "cmd:no-such-program --fast", "steady")


@pytest.mark.parametrize("password", ['pass"wörd\\', "12345678"])
def test_a_transcript_blanks_any_password_and_stays_json(monkeypatch, password):
    monkeypatch.setenv("DB_PASSWORD", password)
    contestant = plan_of(Tournament(agents=["cmd:x", "steady"])).contestants[0]
    saved = json.loads(write_transcript(contestant, refused=[f"with {password}"], pauses=12345678))
    assert (saved["refused"], saved["pauses"]) == (["with [DB_PASSWORD]"], 12345678)
