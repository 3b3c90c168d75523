"""Kills a server in the middle of moves, and compares what it finds afterwards with an undisturbed game."""

import signal

from hosted import Gone

# SIGALRM, left to its default, ends a process as abruptly as SIGKILL does, and the kernel times it to the
# microsecond. The timer runs only during a move, or only during its write, for a random part of the time
# that the move before took.
KILL_INSIDE = """
import random, signal, time
from contextlib import contextmanager
from quacks_mcp.tables.storage.database import Database
from quacks_mcp.tables.host import Host
from quacks_mcp.server import app

app.add_resources = lambda *_: None  # which would take most of each short life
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


def facts(state):
    return {name: value for name, value in state.items() if name not in ("game", "seat", "guest_seats")}


def whole(server, seat):
    return facts(server.state(seat, include=["rivals", "record"]))


def undisturbed(server, game):
    """By step: the result that led there, and all that can be seen there."""
    state = server.new_game(**game)
    steps = [(facts(state), whole(server, state["seat"]))]
    while state["status"] != "over":
        state = server.move(state)
        steps.append((facts(state), whole(server, state["seat"])))
    return steps


def survive_kills(start, game, kills, sabotage=""):
    """How many of the interrupted moves were found done, and how many not begun."""
    server = start()
    expected, state = undisturbed(server, game), server.new_game(**game)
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
                state = server.new_game(**game) if state["status"] == "over" else server.move(state)
                assert facts(state) == expected[state["step"]][0]
        except Gone:
            assert server.wait() == -signal.SIGALRM
    return done.count(True), done.count(False)
