"""Generates arguments for every listed tool, and checks what a server does with them."""

import json
import random
import sqlite3
from contextlib import closing

from hosted import request
from mutations import CHIPS, NAMES, VALUES, WORDS, mutate, mutate_data
from quacks_engine import Record
from quacks_engine.boxes.registry import EFFECTS, EXPANSIONS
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
NOW = "NOW"  # stands for the step, or the id of the moment, that the seat's game has reached
SOME_CHIPS = [["white1"], ["orange1"], ["white2", "green1"], ["white3", "flask"]]
# Arguments for which hardly any other value would get past the first check.
LIKELY = {
    "step": [NOW],
    "moment": [NOW],
    "theme": [*THEMES],
    "page": [*QUESTIONS, "hint", "first", f"moment {NOW}"],
    "max_risk": [0, 0.3, 1],
    "chips": SOME_CHIPS,
    "pot": SOME_CHIPS,
    "remove": SOME_CHIPS,
    "bought": SOME_CHIPS,
    "exploded": [["Ben"], ["none"]],
    "spent": [["droplet"], ["none"]],
    "bot": ["steady"],
    "die": [["ruby"], ["2 points", "droplet"], ["none"]],
    "rival_facts": [{"Ben": {"essence": 3}}, {"Ben": {"patient": "Ear Worm", "pennies": ["gold"]}}],
    "owned": [["4x white1", "2x white2", "white3", "green1", "orange1", "blue2"]],
    "scoring_space": ["2", "9", "second 17", "spoon"],
    "expansions": [[*EXPANSIONS], ["alchemists"], ["herb witches"]],
    "patient": [effect.title for effect in EFFECTS.values() if effect.pool == "patient"],
    "card": [effect.title for effect in EFFECTS.values() if effect.kind == "card"],
    "witches": [["silver1"], ["gold4", "copper2"]],
    "house_rules": [["unlimited_supply"]],
    "pennies": [["gold"], ["silver", "copper"]],
    "player": ["Anna", "Ben", "Guest", "Player", "steady"],
    "start_player": ["Ben", "me"],
    "answer": ["yes", "no", "0", "1", "none"],
    "books": ["2", "green:2 red:4", ["green 2"], ["locoweed 8"]],
}
LIKELY["fortune"] = LIKELY["card"]
TABLES = 3  # the first of the seats
SPOILT = [*VALUES, "[" * 3000, {"a": {"b": []}}]


def fitting(chance, schema):
    if "enum" in schema:
        return chance.choice(schema["enum"])
    low, high = schema.get("minimum", 0), schema.get("maximum")
    match schema["type"]:
        case "string":
            text = chance.choice(chance.choice([CHIPS, WORDS, NAMES]))
            return mutate(chance, text, NAMES + CHIPS) if chance.random() < 0.25 else text
        case "boolean":
            return chance.random() < 0.5
        case "integer":
            return chance.randint(low, high or chance.choice([4, 4, 4, 40, 10**9]))
        case "number":
            return chance.uniform(low, high or 100)
        case "array":
            return [fitting(chance, schema["items"]) for _ in range(chance.choice([0, 1, 1, 1, 2, 4]))]
        case "object":
            keys = [chance.choice(["Ben", fitting(chance, {"type": "string"})]) for _ in range(2)]
            return {key: fitting(chance, {"type": chance.choice(["string", "integer"])}) for key in keys}


def arguments_for(chance, tool, seats):
    """Mostly as the schema asks, so that calls get past it; now and then anything at all."""
    fields, chosen = tool["inputSchema"]["properties"], {}
    optional = chance.choices([*fields], k=chance.choice([0, 1, 1, 2, 2, 3, 5]))
    for name in [*tool["inputSchema"].get("required", ()), *optional]:
        likely = name in LIKELY and chance.random() < 0.7
        chosen[name] = chance.choice(LIKELY[name]) if likely else fitting(chance, fields[name])
    if "seat" in chosen:
        at_table = tool["name"] in ("report", "correct") and chance.random() < 0.9
        chosen["seat"] = chance.choice(seats[:TABLES] if at_table else seats)
    if chance.random() < 0.2:
        name = chance.choice([*chosen, *fields, "sead", ""])
        chosen[name] = chance.choice([mutate_data(chance, chosen.get(name)), chance.choice(SPOILT)])
    return json.loads(json.dumps(chosen).replace("\\ud800", "?"))  # half a surrogate pair reaches no tool


def games_at_every_kind_of_decision(server, luck, round_, boxes):
    seats = [*server.with_guest(always_stir=True, aids="none", **boxes)]
    for kind in ("brew", "choice", "buy", "rubies"):
        state = server.new_game(seed=luck, fortune_cards=True, test_tubes=True, **{"books": 2} | boxes)
        while state["status"] != "over" and (state["round"] < round_ or state["decision"]["kind"] != kind):
            state = server.move(state)
        seats.append(state["seat"])
        if kind == "brew":
            server.result("draw_chip", seat=seats[-1])  # so that it may stop
    seats.append(server.new_game(seed=luck, tutor=True, **boxes)["seat"])
    table = {"mode": "table", "opponents": ["friend:Ben"], "hints": False} | boxes
    seats.append(server.new_game(**table, fortune_cards=True)["seat"])
    for stopped in (False, True):
        seats.append(server.new_game(**table, fortune_cards=False)["seat"])
        if round_ > 1:
            server.call("correct", seat=seats[-1], round=round_)
        server.call("report", seat=seats[-1], chips=["white3", "orange1", "white2"], then_stop=stopped)
    return seats[::-1]


def check_every_tool(server, home, examples, luck=3, round_=1, **boxes):
    """For each tool, each call's arguments and whether it was accepted. `boxes` are arguments of `new_game`."""

    def fill_in(arguments):
        if arguments.get("seat") not in seats:
            return
        for name in [name for name in LIKELY if str(arguments.get(name)).endswith(NOW)]:
            result = server.result("get_state", seat=arguments["seat"], include=["record"])
            if result.get("isError"):
                return
            if name == "step":
                arguments[name] = result["structuredContent"]["step"]
            else:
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
        for _ in range(examples + 3 * len(tool["inputSchema"]["properties"])):
            arguments = arguments_for(chance, tool, seats)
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
        # Whatever was accepted has left a game that opens, and a record that replays.
        for seat in seats if revisions() != as_dealt else ():
            result = server.result("get_state", seat=seat, include=["record"])
            if "No seat has" not in result["content"][0]["text"]:
                Record.from_data(result["structuredContent"]["record"]).replay()
        return made

    chance, seats = random.Random(luck), games_at_every_kind_of_decision(server, luck, round_, boxes)
    with closing(sqlite3.connect(home / "games.db")) as db:
        as_dealt = revisions()
        return {tool["name"]: check(tool) for tool in server.ask(request("tools/list"))["result"]["tools"]}
