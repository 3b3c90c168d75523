"""Generated arguments for every listed tool, and mutated records, never break the server or change a game."""

import json
import random

from generated import IN_ONE_PROCESS, check_every_tool
from hosted import contents, sql
from mutations import NAMES, VALUES, mutate, mutate_data
from quacks_engine import Record, Refusal
from quacks_mcp.server.app import INTERNAL_ERROR


def test_no_arguments_give_an_internal_error_or_change_anything_when_refused(start, home):
    server = start(first=IN_ONE_PROCESS)
    calls = check_every_tool(server, home, 12)
    never = {tool for tool, made in calls.items() if not any(accepted for _, accepted in made)}
    assert len(never) <= 4, "too few calls get as far as the game"
    assert not never & {"advise", "plan", "practice", "review_game"}
    assert server.log == ""


def test_a_mutated_record_replays_or_is_refused_in_words(start, tmp_path):
    server = start()
    seat = server.new_game(mode="table", opponents=["friend"], hints=False)["seat"]
    server.call("correct", seat=seat, round=3, pot=["white2", "orange1"])
    played = server.new_game(seed=1, fortune_cards=True, books="random")
    for _ in range(8):
        played = server.move(played)
    records = [server.state(key, include=["record"])["record"] for key in (seat, played["seat"])]
    refused, chance = {}, random.Random(1)
    for _ in range(50):
        record = chance.choice(records)
        steps = record["steps"].copy()
        steps[chance.randrange(len(steps))] = chance.choice(steps)
        texts = [
            json.dumps(mutate_data(chance, record)),
            json.dumps(record | {"steps": steps}),
            mutate(chance, json.dumps(record), NAMES).encode(errors="replace").decode(),
        ]
        for how, text in enumerate(texts):
            try:
                Record.loads(text).replay()
            except Refusal as refusal:
                refused[how] = text, str(refusal)
    assert len(refused) == 3
    for text, why in refused.values():
        (tmp_path / "record.json").write_text(text, encoding="utf-8")
        command = start("replay", tmp_path / "record.json")
        assert (command.wait(), why in command.log) == (1, True)


def test_a_stored_history_that_is_damaged_never_stops_the_game(start, home):
    server = start(first=IN_ONE_PROCESS)
    state = server.move(server.move(server.new_game(seed=1)))
    ((entries,),) = sql(home, "SELECT entries FROM calls WHERE revision = 1")
    chance = random.Random(1)
    spoilt = [mutate(chance, entries, NAMES).encode(errors="replace").decode() for _ in range(10)]
    for damaged in [*spoilt, *map(json.dumps, VALUES)]:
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
    assert server.play_on(state)["status"] == "over"
