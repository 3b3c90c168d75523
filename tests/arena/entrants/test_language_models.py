"""No hosted model is called. There are FunctionModel, and mocks of OpenAI's and Anthropic's endpoints on loopback."""

import contextlib
import json
import os
import re
import sys
import threading
from concurrent.futures import Future
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise

import pytest

from arena_kit import EXAMPLES, rows, run, write
from quacks_mcp.arena import Tournament, TournamentError
from quacks_mcp.arena.admission import plan_of
from quacks_mcp.arena.entrants import language_model
from quacks_mcp.arena.entrants.prompts import neutral_prompt
from quacks_mcp.arena.plan import GameResult, SeatResult
from quacks_mcp.arena.running import budget
from quacks_mcp.arena.running.budget import Budget
from quacks_mcp.arena.running.ledger import Ledger
from quacks_mcp.arena.running.referee import Referee
from quacks_mcp.arena.running.venues import check_entrants

KEY = "made-up-key-for-a-mock"
MODELS = """
    from pydantic_ai import exceptions
    from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
    from pydantic_ai.models.function import FunctionModel

    def raising(error):
        def answer(messages, info):
            raise error
        return FunctionModel(answer)

    chatty = FunctionModel(lambda messages, info: ModelResponse([TextPart("What a fine game!")]))
    garbled = FunctionModel(lambda messages, info: ModelResponse([ToolCallPart("stop", "{not json")]))
    forgetful = raising(exceptions.ModelContextWindowExceededError("small", "too long"))
    locked_out = raising(exceptions.ModelHTTPError(401, "m", "bad key made-up-key-for-a-mock"))
    down = raising(exceptions.ModelHTTPError(503, "m", retry_after=0.01))

    def second_thoughts(messages, info):
        assert len(messages) == 1, "a bug"
        return ModelResponse([TextPart("A first thought.")])

    buggy = FunctionModel(second_thoughts)
"""


@pytest.fixture(autouse=True)
def no_real_provider(monkeypatch):
    for name in [name for name in os.environ if re.search("OPENAI|ANTHROPIC|_PROXY", name.upper())]:
        monkeypatch.delenv(name)
    monkeypatch.setattr("sys.path", sys.path.copy())


def referee(agent, **settings):
    return contextlib.closing(Referee(plan_of(Tournament(agents=[agent, "steady"], seed=1, **settings))))


def play(tmp_path, name):
    with referee(f"llm:{write(tmp_path / 'odd_models.py', MODELS)}:{name}") as one:
        return one.play(0).seats[0]


def test_a_model_plays_each_game_in_a_fresh_conversation_with_the_neutral_prompt():
    agent = {"agent": f"llm:{EXAMPLES / 'scripted_model.py'}:model", "model_settings": {"temperature": 0.2}}
    with referee(agent) as one:
        games = [one.play(number) for number in (0, 1)]
    for seat, game in enumerate(games):
        result, transcript = game.seats[seat], json.loads(game.transcripts[seat])
        parts = [part for message in transcript["messages"] for part in message["parts"]]
        assert (result.faults, result.usage["illegal_moves"]) == ([], 0)
        assert parts[0]["content"].startswith(neutral_prompt("odds"))
        assert sum("Game over" in part.get("content", "") for part in parts) == 1
        assert result.usage["calls"] == sum(part["part_kind"] == "tool-call" for part in parts)
        assert transcript["model_settings"] == {"temperature": 0.2}


@pytest.mark.parametrize(
    ("name", "faults", "illegal", "said"),
    [
        ("chatty", 3, 0, "4 answers without a legal move"),
        ("garbled", 3, 12, "4 illegal moves in a row"),
        ("forgetful", 1, 0, "context window"),
    ],
)
def test_a_model_that_cannot_play_forfeits(tmp_path, name, faults, illegal, said):
    seat = play(tmp_path, name)
    assert (seat.forfeit, seat.rank, len(seat.faults)) == (True, 2, faults)
    assert illegal <= seat.usage["illegal_moves"] <= illegal + 1
    assert said in seat.faults[0]["message"]


def test_a_refused_key_stops_the_tournament_and_is_not_repeated(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with pytest.raises(TournamentError, match=r"cannot play.*401.*bad key \[OPENAI_API_KEY\]"):
        play(tmp_path, "locked_out")


@pytest.mark.usefixtures("referee_here")
def test_a_models_exception_keeps_its_traceback_and_transcript(tmp_path):
    agent = f"llm:{write(tmp_path / 'odd_models.py', MODELS)}:buggy"
    for _ in range(2):  # what the first attempt leaves must not bar the folder
        with pytest.raises(
            TournamentError, match=r'(?s)"odd_models\.py", line \d+, in second_thoughts'
        ) as said:
            run(tmp_path / "out", agent, "steady")
    (path,) = (tmp_path / "out" / "transcripts").iterdir()
    transcript = json.loads(path.read_text())
    assert str(path) in str(said.value)
    assert transcript["traceback"].endswith("AssertionError: a bug")
    assert transcript["messages"][1]["parts"][0]["content"] == "A first thought."


@pytest.mark.parametrize("aids", ["none", "odds", "coach"])
def test_the_prompt_gives_no_advice_and_names_only_the_aids_that_are_allowed(aids):
    prompt = plan_of(Tournament(agents=["llm:a:b", "steady"], aids=aids)).settings()["agents"][0]["prompt"]
    assert not re.search(r"\b(risks?|behind|ahead|early|late|usually|should|better)\b", prompt)
    assert ("max_risk" in prompt, "advise" in prompt) == (aids != "none", aids == "coach")


@pytest.mark.usefixtures("referee_here")
def test_a_users_prompt_is_sent_and_saved_and_a_folder_keeps_to_its_own(tmp_path):
    agent, out = f"llm:{write(tmp_path / 'odd_models.py', MODELS)}:chatty", tmp_path / "out"
    prompt = tmp_path / "bold.md"
    prompt.write_bytes("Be bold.\r\nIt costs $5, J\u00f6rg.".encode("utf-16"))
    run(out, agent, "steady", prompt=prompt)
    results = run(out, agent, "steady", games=4)
    last = json.loads((out / "transcripts" / "game-000004-seat-2.json").read_text())
    assert results.settings["agents"][0]["prompt"] == "Be bold.\nIt costs $5, J\u00f6rg.\n"
    assert last["messages"][0]["parts"][0]["content"].startswith("Be bold.\nIt costs $5")
    with pytest.raises(TournamentError, match=r"the prompt of .* changed"):
        run(out, {"agent": agent, "prompt": write(prompt, "Be timid.")}, "steady", games=4)


def test_an_endless_outage_stops_the_tournament_without_a_fault(tmp_path, monkeypatch):
    monkeypatch.setattr(language_model, "PATIENCE_SECONDS", 0.05)
    with pytest.raises(TournamentError, match=r"(?s)503.*the same command carries on"):
        play(tmp_path, "down")


@pytest.mark.parametrize(
    ("agent", "said"),
    [
        ("llm:openai:some-model", "OPENAI_API_KEY"),
        ("llm:nobody:some-model", "Unknown model"),
        (
            {"agent": f"llm:{EXAMPLES / 'scripted_model.py'}:model", "model_settings": {"temprature": 1}},
            "Did you mean temperature",
        ),
        ({"agent": "llm:openai:m", "model_settings": {"extra_headers": {"X": "y"}}}, "no key or header"),
    ],
)
def test_a_missing_key_or_a_bad_setting_is_said_before_any_game(agent, said):
    with pytest.raises(TournamentError, match=said), referee(agent) as one:
        check_entrants(one.plan, one)


def briefly(text):
    """A game in few calls."""
    move = text.rpartition("Your move: ")[2]
    if "Your move: " not in text:
        return "get_state", {}
    if move.startswith("choose"):
        return "choose", {"option": re.findall(r"Options: (\S+)", move)[0]}
    return ("draw_chip", {"then_stop": True}) if move.startswith("draw") else (re.match(r"\w+", move)[0], {})


class Endpoint(BaseHTTPRequestHandler):
    """Answers 429 and then 500 to each conversation, and nothing until two conversations are open."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        mock = self.server
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.path.startswith("/v1/messages"):
            return self.as_anthropic(request)
        if self.path != "/v1/chat/completions":
            return self.reply(404, {"error": {"message": "Not found"}})
        seat = re.findall(r"Your seat key is (\w+)", request["messages"][0]["content"])[0]
        mock.keys.add(self.headers["Authorization"])
        tries = mock.tries[seat] = mock.tries.get(seat, 0) + 1
        if tries == 1:
            mock.together.wait(120)
        if tries in (3, 4):
            return self.reply(429 if tries == 3 else 500, {"error": {"message": "later"}})
        tool, arguments = briefly(request["messages"][-1]["content"])
        assert tool in [offered["function"]["name"] for offered in request["tools"]]
        function = {"name": tool, "arguments": json.dumps(arguments | {"seat": seat})}
        message = {
            "role": "assistant",
            "tool_calls": [{"id": f"c{tries}", "type": "function", "function": function}],
        }
        return self.reply(
            200,
            {
                **{"id": "r", "object": "chat.completion", "created": 1, "model": request["model"]},
                "choices": [{"index": 0, "finish_reason": "tool_calls", "message": message}],
                "usage": {"prompt_tokens": 20_000, "completion_tokens": 10, "total_tokens": 20_010},
            },
        )

    def as_anthropic(self, request):
        """It only chats, and so forfeits. Like the real one, it counts cached tokens apart from the others."""
        self.server.requests.append(request)
        usage = {
            "input_tokens": 5,
            "output_tokens": 1,
            "cache_read_input_tokens": 900,
            "cache_creation_input_tokens": 95,
        }
        message = {
            "id": "m",
            "type": "message",
            "role": "assistant",
            "model": request["model"],
            "usage": usage,
        }
        self.reply(200, message | {"content": [{"type": "text", "text": "Hm."}], "stop_reason": "end_turn"})

    def reply(self, status, data):
        body = json.dumps(data).encode()
        self.send_response(status)
        for header in [
            ("Content-Type", "application/json"),
            ("Content-Length", len(body)),
            ("retry-after-ms", 5),
        ]:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def endpoint(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Endpoint) as mock:
        mock.keys, mock.tries, mock.together = set(), {}, threading.Barrier(2)
        mock.requests = []
        monkeypatch.setenv("ANTHROPIC_BASE_URL", f"http://127.0.0.1:{mock.server_port}")
        monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{mock.server_port}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        threading.Thread(target=mock.serve_forever, args=[0.02]).start()
        yield mock
        mock.shutdown()


@pytest.mark.usefixtures("endpoint")
def test_a_server_with_only_chat_completions_gets_the_prefix_that_it_needs():
    with (
        referee("llm:openai:local") as one,
        pytest.raises(TournamentError, match="write llm:openai-chat:MODEL"),
    ):
        one.play(0)


@pytest.mark.parametrize("cache", [{}, {"cache": False}], ids=["by default", "turned off"])
def test_anthropic_is_asked_to_cache_every_request(endpoint, cache):
    agent = {"agent": "llm:anthropic:claude-haiku-4-5", "model_settings": {"max_tokens": 100, **cache}}
    with referee(agent, aids="none") as one:
        game = one.play(0)
    requests = endpoint.requests
    assert len(requests) >= 12
    assert {(request.get("cache_control") or {}).get("type") for request in requests} == {
        None if cache else "ephemeral"
    }
    # A cache serves only a prefix that stays the same.
    assert all(a["messages"] == b["messages"][: len(a["messages"])] for a, b in pairwise(requests))
    assert "max_risk" not in json.dumps(requests)
    assert (game.tokens, game.seats[0].usage["cached_tokens"]) == (1001 * len(requests), 900 * len(requests))


@pytest.mark.usefixtures("referee_here")
def test_games_run_at_once_through_outages_and_stop_at_a_whole_seed(tmp_path, endpoint):
    agent = {"agent": "llm:openai-chat:mock", "model_settings": {"max_retries": 0}}
    results = run(
        tmp_path,
        agent,
        "steady",
        games=6,
        workers=2,
        max_tokens=int(2.5 * budget.TOKENS["odds"]),
        fortune_cards=False,
    )
    model = results.standings[0]
    answered = sum(endpoint.tries.values()) - 4
    assert (results.games, results.planned_games, len(endpoint.tries)) == (2, 6, 2)
    assert (model.faults, model.illegal_moves, model.calls) == (0, 0, answered)
    assert (model.input_tokens, model.output_tokens) == (20_000 * answered, 10 * answered)
    assert sum(int(row["calls"] or 0) for row in rows(tmp_path / "games.csv")) == answered
    assert f"{20_000 * answered:,} in all" in (tmp_path / "report.html").read_text(encoding="utf-8")
    assert [json.loads(path.read_text())["pauses"] for path in tmp_path.glob("transcripts/*")] == [2, 2]
    assert endpoint.keys == {f"Bearer {KEY}"}
    assert not [path for path in tmp_path.rglob("*.*") if KEY.encode() in path.read_bytes()]


def test_a_seed_is_begun_only_if_it_should_fit_and_is_then_finished(tmp_path, monkeypatch):
    def game(number, tokens):
        return GameResult(number, [SeatResult(0, 0, 1, 1, 0, False, [], {"input_tokens": tokens})], b"", {})

    monkeypatch.setitem(budget.TOKENS, "odds", 100)
    plan = plan_of(Tournament(agents=["llm:a:b", "steady"]))
    with contextlib.closing(Ledger(tmp_path)) as ledger:
        with pytest.raises(TournamentError, match="takes about 200 tokens"):
            Budget(plan, ledger, 199).forecast(10)
        limit = Budget(plan, ledger, 399)
        assert limit.forecast(10).startswith("Estimate: 1,000 tokens for 10 games")
        assert [limit.admit(number) for number in range(3)] == [True, True, False]
        limit.charge([game(0, 50), game(1, 50)])
        assert [limit.admit(number) for number in range(2, 7)] == [True] * 4 + [False]

        ledger.store([game(0, 5000)])
        resumed = Budget(plan, ledger, 399)
        assert [resumed.admit(1), resumed.admit(2)] == [True, False]


def test_when_a_provider_gives_up_the_games_under_way_are_finished_and_reported(tmp_path, monkeypatch):
    class Venue:
        """Game 3 fails at once, and the others end only after it."""

        workers = 3

        def __init__(self):
            self.jobs = []

        def submit(self, job):
            self.jobs.append(Future())
            if job.numbers == (2,):
                self.jobs[2].set_exception(TournamentError("The quota is spent."))
                self.jobs[2].add_done_callback(lambda _: later.start())
            return self.jobs[-1]

        def broken(self):
            return {}

        def close(self):
            later.join()

    def finish():
        for number in (0, 1):
            venue.jobs[number].set_result([played[number]])

    with referee("expert") as one:
        played = [one.play(number) for number in (0, 1)]
    venue, later = Venue(), threading.Timer(0.1, finish)
    monkeypatch.setattr("quacks_mcp.arena.run.open_venue", lambda *_: contextlib.closing(venue))
    with pytest.raises(TournamentError, match=r"quota is spent\.\nThe report of 2 games so far: .*report"):
        run(tmp_path, "llm:a:b", "steady", games=10)
    results = json.loads((tmp_path / "results.json").read_text())
    assert (results["games"], results["planned_games"], len(venue.jobs)) == (2, 10, 3)
