"""Generated arguments for every listed tool, and mutated records, never break the server or change a game."""

import json

from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from hosted import contents, request, sql
from quacks_engine import CARDS, CHIPS, HOUSE_RULES, Record, Refusal
from quacks_mcp.server.app import INTERNAL_ERROR

# One process for everything, so that a crash is in this log, and no analysis is made twice.
IN_ONE_PROCESS = """
import copy
from quacks_mcp.tables import thinking
begin = thinking.Thinker.__init__
thinking.Thinker.__init__ = lambda self, processes: begin(self, False)
thought = {}
async def think(self, work, *plain_data):
    if (job := repr((work, plain_data))) not in thought:
        thought[job] = work(*plain_data)
    return copy.deepcopy(thought[job])
thinking.Thinker.think = think
from quacks_mcp.tables.storage.watch import Watch
Watch.__len__ = lambda self: 10**6  # a wait is refused, and takes no time
"""
CHIP_TEXTS = [*[chip.name for chip in CHIPS], "2x blue1", "two pumpkins", "W2", "b1", "2 white", "Kürbis"]
WORDS = [
    *[
        "steady",
        "guest",
        "guest:Anna",
        "friend:Ben",
        "Anna",
        "Ben",
        "Player",
        "me",
        "none",
        "coins",
        "points",
    ],
    *[
        "1",
        "3",
        "random",
        "green:2 red:4",
        "second 17",
        "17",
        "spoon",
        "ruby",
        "2 points",
        "exploded",
        "?",
        "",
    ],
]
# Accepted calls move the games on, so an example cannot be shrunk.
quick = settings(suppress_health_check=list(HealthCheck), phases=[Phase.generate])


@st.composite
def mutated(draw, texts):
    text = draw(texts)
    cut = draw(st.integers(0, len(text)))
    piece = draw(st.text(max_size=3) | st.sampled_from(["-", "9" * 30, "x", '"', "\0", "\n", "٣", "²", ","]))
    return text[:cut] + piece + text[cut + draw(st.integers(0, 2)) :]


known_texts = (
    st.sampled_from(CHIP_TEXTS) | st.sampled_from([*WORDS, *HOUSE_RULES]) | st.sampled_from([*CARDS])
)
texts = known_texts | mutated(known_texts)
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | texts | st.just("[" * 3000),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=4,
)


def fitting(schema):
    if "enum" in schema:
        return st.sampled_from(schema["enum"])
    low, high = schema.get("minimum", 0), schema.get("maximum")
    return {
        "string": lambda: texts,
        "boolean": st.booleans,
        "integer": lambda: st.integers(low, high or 4) | st.integers(low, high or 10**9),
        "number": lambda: st.floats(low, high),
        "array": lambda: st.lists(fitting(schema["items"]), max_size=4),
        "object": lambda: st.dictionaries(texts, texts | st.integers(0, 99), max_size=2),
    }[schema["type"]]()


@st.composite
def arguments_for(draw, schema, seats):
    """Mostly as the schema asks, so that calls get past it; now and then anything at all."""
    fields = {name: fitting(part) for name, part in schema["properties"].items()}
    if "seat" in fields:
        fields["seat"] = st.sampled_from(seats)
    names = [*schema.get("required", ()), *draw(st.lists(st.sampled_from([*fields]), max_size=3))]
    arguments = {name: draw(fields[name]) for name in names}
    if draw(st.integers(0, 3)) == 3:
        arguments[draw(st.sampled_from([*fields, "sead", ""]))] = draw(anything)
    return arguments


def games_at_every_kind_of_decision(server):
    seats = [*server.with_guest(always_stir=True, aids="none")]
    for kind in ("brew", "choice", "buy", "rubies"):
        state = server.new_game(seed=3, fortune_cards=True, test_tubes=True, books=2)
        while state["decision"]["kind"] != kind:
            state = server.move(state)
        seats.append(state["seat"])
    for cards in (True, False):
        table = {"mode": "table", "opponents": ["friend:Ben"], "hints": False, "fortune_cards": cards}
        seats.append(server.new_game(**table)["seat"])
    return seats[::-1]


def check_every_tool(server, home, examples):
    def stored():
        return sql(home, "SELECT id, revision, checksum FROM games"), sql(
            home, "SELECT count(*), sum(undone) FROM calls"
        )

    def check(tool):
        seats, accepted = games_at_every_kind_of_decision(server), []

        @settings(quick, max_examples=examples + 3 * len(tool["inputSchema"]["properties"]))
        @given(arguments_for(tool["inputSchema"], range(len(seats))))
        def call(arguments):
            if type(arguments.get("seat")) is int and 0 <= arguments["seat"] < len(seats):
                arguments["seat"] = seats[arguments["seat"]]
            before, result = stored(), server.result(tool["name"], **arguments)
            text = result["content"][0]["text"]
            assert text != INTERNAL_ERROR, server.log
            if result.get("isError"):
                assert len(text) < 1500
            else:
                accepted.append(arguments)
            if result.get("isError") or tool["annotations"]["readOnlyHint"]:
                assert stored() == before

        call()
        for seat in seats:  # whatever was accepted has left a game that opens, and a record that replays
            result = server.result("get_state", seat=seat, include=["record"])
            if "No seat has" not in result["content"][0]["text"]:
                Record.from_data(result["structuredContent"]["record"]).replay()
        return len(accepted)

    return {tool["name"]: check(tool) for tool in server.ask(request("tools/list"))["result"]["tools"]}


def test_no_arguments_give_an_internal_error_or_change_anything_when_refused(start, home):
    server = start(first=IN_ONE_PROCESS)
    accepted = check_every_tool(server, home, 15)
    assert sum(map(bool, accepted.values())) >= len(accepted) - 4, "too few calls get as far as the game"
    assert server.log == ""


def test_a_mutated_record_replays_or_is_refused_in_words(start, tmp_path):
    server = start()
    seat = server.new_game(mode="table", opponents=["friend"], hints=False)["seat"]
    server.call("correct", seat=seat, round=3, pot=["white2", "orange1"])
    played = server.new_game(seed=1, fortune_cards=True, books="random")
    for _ in range(8):
        played = server.move(played)
    records = [server.state(key, include=["record"])["record"] for key in (seat, played["seat"])]
    refused = {}

    @settings(quick, max_examples=200)
    @given(st.data())
    def replay(data):
        record = json.loads(json.dumps(data.draw(st.sampled_from(records))))
        steps = record["steps"]
        place, how = data.draw(st.integers(0, len(steps) - 1)), data.draw(st.integers(0, 3))
        if how == 0:
            record[data.draw(st.sampled_from([*record]))] = data.draw(anything)
        elif how < 3:
            steps[place] = data.draw(mutated(st.just(steps[place])) if how == 1 else st.sampled_from(steps))
        text = data.draw(mutated(st.just(json.dumps(record)))) if how == 3 else json.dumps(record)
        try:
            Record.loads(text).replay()
        except Refusal as refusal:
            refused[how] = text, str(refusal)

    replay()
    assert len(refused) == 4
    for text, why in refused.values():
        (tmp_path / "record.json").write_text(text, encoding="utf-8")
        command = start("replay", tmp_path / "record.json")
        assert (command.wait(), why in command.log) == (1, True)


def test_a_stored_history_that_is_damaged_never_stops_the_game(start, home):
    server = start(first=IN_ONE_PROCESS)
    state = server.move(server.move(server.new_game(seed=1)))
    ((entries,),) = sql(home, "SELECT entries FROM calls WHERE revision = 1")

    @settings(quick, max_examples=25)
    @given(mutated(st.just(entries)) | anything.map(json.dumps))
    def read(damaged):
        sql(home, "UPDATE calls SET entries = ?1, result = ?1 WHERE revision = 1", damaged)
        before = contents(home)
        for tool, arguments in [
            ("get_state", {"include": ["log", "record"]}),
            ("show_board", {"page": "first"}),
            ("draw_chip", {"max_risk": 0.6, "then_stop": True, "step": 0}),
        ]:
            assert (
                server.result(tool, seat=state["seat"], **arguments)["content"][0]["text"] != INTERNAL_ERROR
            )
        assert contents(home) == before

    read()
    assert server.play_on(state)["status"] == "over"
