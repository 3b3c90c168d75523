"""Advice, reviews and searching bots run in worker processes, and hold up no other game."""

import os
import signal
import subprocess

from hosted import next_move, tool_request, until
from quacks_mcp.tables import thinking

ONE_THOUGHT = "from quacks_mcp.tables import limits; limits.MOST_THOUGHTS = 1"
NO_NUMPY_HERE = "\nimport sys; assert 'numpy' not in sys.modules; sys.modules['numpy'] = None"
NO_WORKERS = """
from quacks_mcp.tables import bots
bots.is_handed_over = lambda: False
"""


def processes():
    listing = subprocess.check_output(["ps", "-Ao", "pid=,ppid=,nice=,stat="], text=True)
    return [line.split() for line in listing.splitlines()]


def workers(server):
    """Their niceness, by process id."""
    return {int(pid): int(nice) for pid, parent, nice, _ in processes() if int(parent) == server.pid}


def is_running(pid):
    return any(int(other) == pid and not state.startswith("Z") for other, _, _, state in processes())


def test_a_stuck_worker_holds_up_only_its_own_call_and_a_dead_one_is_replaced(start):
    server = start(first=ONE_THOUGHT + NO_NUMPY_HERE)
    seat, against_master = server.new_game()["seat"], server.new_game(opponents=["master"])
    advice = server.call("advise", seat=seat)
    ((worker, niceness),) = workers(server).items()
    assert niceness == min(19, os.nice(0) + thinking._NICENESS)
    assert "white9" in server.refusal("analyze_position", round=1, pot=["white9"])

    os.kill(worker, signal.SIGSTOP)
    try:
        (stuck,) = server.send(tool_request("advise", seat=seat))
        assert server.play_on(server.new_game())["status"] == "over"
        assert "busy" in server.refusal("advise", seat=seat)
        assert server.move(against_master)["rivals"][0]["space"]["index"] > 1
        assert not server.has_answered(stuck)
    finally:
        os.kill(worker, signal.SIGKILL)
    assert server.answer(stuck)["result"]["structuredContent"] == advice

    (worker,) = workers(server)
    os.kill(worker, signal.SIGSTOP)
    try:
        tool, arguments = next_move(server.state(against_master["seat"]))
        (stuck,) = server.send(tool_request(tool, **arguments))
        assert server.play_on(server.new_game())["status"] == "over"
        assert not server.has_answered(stuck)
    finally:
        os.kill(worker, signal.SIGCONT)
    assert server.answer(stuck)["result"]["structuredContent"]["step"] == 2

    server.end(signal.SIGKILL)
    until(lambda: not is_running(worker))


def test_a_bot_in_a_worker_plays_the_game_that_it_would_play_in_the_server(start):
    def play(first):
        # The rehearsal is the same for every bot, and these two are quick.
        server = start(first=first + "\nfrom quacks_mcp.tables import bots; bots._QUICK = {None}")
        options = {"books": 2, "fortune_cards": True, "test_tubes": True, "seed": 8}
        seat = server.play_on(server.new_game(opponents=["random", "expert"], **options))["seat"]
        return server.state(seat, include=["record"])["record"], len(workers(server))

    (there, used), (here, unused) = play(""), play(NO_WORKERS)
    assert (there, used, unused) == (here, 1, 0)
