"""No acknowledged move is lost, and none is half applied."""

import signal

import pytest

from hosted import next_move, sql
from interruptions import survive_kills

NO_TRANSACTION = """
import contextlib
from quacks_mcp.tables.storage import database
database.transaction = contextlib.nullcontext
"""
KILLS = 70  # enough to catch a missing transaction, as the second test shows. benchmarks/kills.py makes thousands.
GAME = {"opponents": ["steady", "expert"], "seed": "kills", "fortune_cards": True}


def test_kills_inside_a_move_lose_nothing(start, home):
    done, not_begun = survive_kills(start, GAME, KILLS)
    assert done + not_begun == KILLS
    assert min(done, not_begun) >= 5, "the kills should fall on both sides of the commit"
    assert sql(home, "PRAGMA integrity_check") == [("ok",)]


def test_without_the_transaction_the_same_kills_tear_a_move(start):
    with pytest.raises(AssertionError, match="half applied"):
        survive_kills(start, GAME, KILLS, NO_TRANSACTION)


def test_a_game_carries_on_after_a_kill_and_a_retry_does_not_move_twice(start):
    server = start()
    state = server.new_game(seed=1)
    for _ in range(10):
        tool, arguments = next_move(state)
        state = server.call(tool, **arguments)
    server.end(signal.SIGKILL)

    server = start()
    assert server.call(tool, **arguments) == state | {"repeated": True}
    (listed,) = server.call("list_games")["games"]
    resumed = server.state(listed["seat"])
    assert (resumed["step"], resumed["you"]) == (10, state["you"])
    assert server.play_on(resumed)["result"] == server.play_on(server.new_game(seed=1))["result"]
