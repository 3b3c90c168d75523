"""Generated arguments for every listed tool, and mutated records, never break the server or change a game."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from generated import IN_ONE_PROCESS, anything, check_every_tool, mutated, quick
from hosted import contents, sql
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
