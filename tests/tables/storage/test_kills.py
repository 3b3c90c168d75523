"""No acknowledged move is lost, and none is half applied."""

import signal

import pytest

from hosted import Gone, next_move, sql

# SIGALRM, left to its default, ends a process as abruptly as SIGKILL does, and the kernel times it to the
# microsecond. The timer runs only during a move, or only during its write, for a random part of the time
# that the move before took.
KILL_INSIDE = """
import random, signal, time
from contextlib import contextmanager
from quacks_mcp.tables.storage.database import Database
from quacks_mcp.tables.host import Host

chance, taken = random.Random({seed}), []

@contextmanager
def timer():
    began = time.perf_counter()
    if taken:
        signal.setitimer(signal.ITIMER_REAL, max(1e-6, chance.random() * min(taken)))
    yield
    signal.setitimer(signal.ITIMER_REAL, 0)
    taken.append(time.perf_counter() - began)

change, write, moving = Host.change, Database.write, []

async def timed_change(self, key, made):
    moving.append(True)
    try:
        if {seed} % 2:
            return await change(self, key, made)
        with timer():
            return await change(self, key, made)
    finally:
        moving.clear()

@contextmanager
def timed_write(self):
    if {seed} % 2 and moving:
        with timer(), write(self) as db:
            yield db
    else:
        with write(self) as db:
            yield db

Host.change, Database.write = timed_change, timed_write
"""
NO_TRANSACTION = """
import contextlib
from quacks_mcp.tables.storage import database
database.transaction = contextlib.nullcontext
"""
GAME = {"opponents": ["steady", "expert"], "seed": "kills", "fortune_cards": True}


def facts(state):
    return {name: value for name, value in state.items() if name not in ("game", "seat", "guest_seats")}


def whole(server, seat):
    return facts(server.state(seat, include=["rivals", "record"]))


def undisturbed(server):
    """By step: the result that led there, and all that can be seen there."""
    state = server.new_game(**GAME)
    steps = [(facts(state), whole(server, state["seat"]))]
    while state["status"] != "over":
        state = server.move(state)
        steps.append((facts(state), whole(server, state["seat"])))
    return steps


def survive_kills(start, kills, sabotage=""):
    """How many of the interrupted moves were found done, and how many not begun."""
    server = start()
    expected, state = undisturbed(server), server.new_game(**GAME)
    server.end()
    done = []
    for life in range(kills + 1):
        server = start(first=sabotage + KILL_INSIDE.format(seed=life))
        if life:
            found = whole(server, state["seat"])
            assert found["step"] in (state["step"], state["step"] + 1), "an acknowledged move was lost"
            assert found == expected[found["step"]][1], "a move was half applied"
            done.append(found["step"] > state["step"])
            state = server.move(state)  # the retry, with the same step
            assert state.pop("repeated", False) == done[-1]
            assert facts(state) == expected[state["step"]][0]
        try:
            while life < kills:
                state = server.new_game(**GAME) if state["status"] == "over" else server.move(state)
                assert facts(state) == expected[state["step"]][0]
        except Gone:
            assert server.wait() == -signal.SIGALRM
    return done.count(True), done.count(False)


def test_200_kills_inside_a_move_lose_nothing(start, home):
    done, not_begun = survive_kills(start, 200)
    assert done + not_begun == 200
    assert min(done, not_begun) >= 5, "the kills should fall on both sides of the commit"
    assert sql(home, "PRAGMA integrity_check") == [("ok",)]


def test_without_the_transaction_the_same_kills_tear_a_move(start):
    with pytest.raises(AssertionError, match="half applied"):
        survive_kills(start, 200, NO_TRANSACTION)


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
