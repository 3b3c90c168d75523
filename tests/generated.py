"""Generates arguments for every listed tool, and checks what a server does with them."""

import sqlite3
from contextlib import closing

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st

from hosted import request
from quacks_engine import HOUSE_RULES, Record
from quacks_engine.boxes.registry import EFFECTS, EXPANSIONS
from quacks_engine.chips import KNOWN_CHIPS
from quacks_mcp.server.app import INTERNAL_ERROR
from quacks_mcp.server.board_coach import QUESTIONS
from quacks_strategy.review.moments import moment_ids
from quacks_strategy.review.themes import THEMES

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
from quacks_strategy.review import puzzles
puzzles._FUSSY_LOOKS = puzzles._FUSSY_GAMES = 0  # the first clear puzzle will do
from quacks_strategy.rollout import second_opinion
second_opinion._MOST_GAMES, second_opinion._ROUNDS = second_opinion._FEWEST_GAMES, 0
from quacks_mcp.tables.storage.watch import Watch
Watch.__len__ = lambda self: 10**6  # a wait is refused, and takes no time
"""
CHIP_TEXTS = [
    *[chip.name for chip in KNOWN_CHIPS],
    "2x blue1",
    "two pumpkins",
    "W2",
    "b1",
    "2 white",
    "Kürbis",
]
WORDS = [
    *["steady", "guest", "guest:Anna", "friend:Ben", "Anna", "Ben", "Player", "me", "none", "coins", "points"],
    *["1", "3", "6", "random", "green:2 red:4", "5 locoweed:8", "second 17", "17", "spoon", "ruby", "2 points"],
    *["exploded", "?", "", "null", "skip", "pass", *HOUSE_RULES, *EXPANSIONS],
    *sorted({effect.pool for effect in EFFECTS.values()}),
]  # fmt: skip
NOW = "NOW"  # stands for the id of the moment that the seat's game has reached
# Arguments for which no other word would get past the first check.
OWN_WORDS = {"moment": [NOW], "theme": [*THEMES], "page": [*QUESTIONS, "hint", "first", f"moment {NOW}"]}
# Accepted calls move the games on, so an example cannot be shrunk.
quick = settings(
    suppress_health_check=list(HealthCheck), phases=[Phase.generate], deadline=None, database=None
)


@st.composite
def mutated(draw, texts):
    text = draw(texts)
    cut = draw(st.integers(0, len(text)))
    piece = draw(st.text(max_size=3) | st.sampled_from(["-", "9" * 30, "x", '"', "\0", "\n", "٣", "²", ","]))
    return text[:cut] + piece + text[cut + draw(st.integers(0, 2)) :]


known_texts = st.sampled_from(CHIP_TEXTS) | st.sampled_from(WORDS) | st.sampled_from([*EFFECTS])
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


def arguments_for(schema, seats):
    """Mostly as the schema asks, so that calls get past it; now and then anything at all."""
    fields = {name: fitting(part) for name, part in schema["properties"].items()}
    fields |= {name: st.sampled_from(words) | texts for name, words in OWN_WORDS.items() if name in fields}
    if "seat" in fields:
        fields["seat"] = st.sampled_from(seats)
    optional, spoilt = (
        st.lists(st.sampled_from([*fields]), max_size=3),
        st.sampled_from([*fields, "sead", ""]),
    )

    @st.composite
    def arguments(draw):
        chosen = {name: draw(fields[name]) for name in [*schema.get("required", ()), *draw(optional)]}
        if draw(st.integers(0, 3)) == 3:
            chosen[draw(spoilt)] = draw(anything)
        return chosen

    return arguments()


def games_at_every_kind_of_decision(server, luck, round_, boxes):
    seats = [*server.with_guest(always_stir=True, aids="none", **boxes)]
    for kind in ("brew", "choice", "buy", "rubies"):
        state = server.new_game(seed=luck, fortune_cards=True, test_tubes=True, **{"books": 2} | boxes)
        while state["status"] != "over" and (state["round"] < round_ or state["decision"]["kind"] != kind):
            state = server.move(state)
        seats.append(state["seat"])
    seats.append(server.new_game(seed=luck, tutor=True, **boxes)["seat"])
    for cards in (True, False):
        table = {"mode": "table", "opponents": ["friend:Ben"], "hints": False, "fortune_cards": cards}
        seats.append(server.new_game(**table, **boxes)["seat"])
    if round_ > 1:
        server.call("correct", seat=seats[-1], round=round_)
    return seats[::-1]


def check_every_tool(server, home, examples, luck=3, round_=1, **boxes):
    """For each tool, each call's arguments and whether it was accepted. `boxes` are arguments of `new_game`."""

    def fill_in(arguments):
        if type(arguments.get("seat")) is not int or not 0 <= arguments["seat"] < len(seats):
            return
        arguments["seat"] = seats[arguments["seat"]]
        for name in [name for name in OWN_WORDS if str(arguments.get(name)).endswith(NOW)]:
            result = server.result("get_state", seat=arguments["seat"], include=["record"])
            if not result.get("isError"):
                *_, moment = moment_ids(Record.from_data(result["structuredContent"]["record"]), 0)
                arguments[name] = arguments[name].replace(NOW, moment)

    def stored():
        return db.execute("PRAGMA data_version").fetchone()  # it changes with each commit of the server's

    def revisions():
        marks = ", ".join("?" * len(seats))
        return db.execute(
            f"SELECT revision FROM seats JOIN games ON id = game WHERE key IN ({marks})", seats
        ).fetchall()

    def check(tool):
        nonlocal seats, as_dealt
        if revisions() != as_dealt:
            seats = games_at_every_kind_of_decision(server, luck, round_, boxes)
            as_dealt = revisions()
        made = []

        @seed(luck)
        @settings(quick, max_examples=examples + 3 * len(tool["inputSchema"]["properties"]))
        @given(arguments_for(tool["inputSchema"], range(len(seats))))
        def call(arguments):
            fill_in(arguments)
            before, result = stored(), server.result(tool["name"], **arguments)
            text = result["content"][0]["text"]
            assert text != INTERNAL_ERROR, server.log
            made.append((arguments, not result.get("isError")))
            assert made[-1][1] or len(text.partition("\nYour move")[0]) < 1500, text
            if tool["name"] in ("review_game", "practice", "show_board"):  # they may keep a review
                assert revisions() == as_dealt
            elif result.get("isError") or tool["annotations"]["readOnlyHint"]:
                assert stored() == before

        call()
        # Whatever was accepted has left a game that opens, and a record that replays.
        for seat in seats if revisions() != as_dealt else ():
            result = server.result("get_state", seat=seat, include=["record"])
            if "No seat has" not in result["content"][0]["text"]:
                Record.from_data(result["structuredContent"]["record"]).replay()
        return made

    seats = games_at_every_kind_of_decision(server, luck, round_, boxes)
    with closing(sqlite3.connect(home / "games.db")) as db:
        as_dealt = revisions()
        return {tool["name"]: check(tool) for tool in server.ask(request("tools/list"))["result"]["tools"]}
