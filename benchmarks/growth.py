"""CPU time and peak memory at a job's usual size and at ten times that, with both expansions.

Each job runs in a process that is forked with the libraries loaded, so that starting up hides no growth.
"""

import argparse
import re
import sys
from itertools import count

from servers import EXPANSIONS, FULL_TABLE, servers

import hosted

hosted.PATIENCE = 3600  # seconds: a long command prints nothing until it ends
WORST = 12  # times, which leaves room for noise
# The last thing that the process does. Its children count too.
TELL_USAGE = """
import os, resource, sys
def leave(status, leave=os._exit):
    used = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    print("used", sum(u.ru_utime + u.ru_stime for u in used), max(u.ru_maxrss for u in used), file=sys.stderr)
    leave(status)
os._exit = leave
"""


def open_games(start, home, size):
    """Games under way on one server, which makes three moves in each."""
    server = start(home=home, first=TELL_USAGE)
    states = [server.new_game(**FULL_TABLE, seed=number) for number in range(size)]
    for _ in range(3):
        states = [server.move(state) for state in states]
    return server


def table_calls(start, home, size, first=TELL_USAGE):
    """Calls in one game at a real table: chips, and corrections that take them out again."""
    server = start(home=home, first=first)
    seat = server.new_game(
        mode="table", opponents=["friend"], hints=False, fortune_cards=True, expansions=EXPANSIONS
    )["seat"]
    for _ in range(size // 2):
        server.call("correct", seat=seat, pot=[])
        server.call("draw_chip", seat=seat, chips=["white1", "orange1"])
    return server


def replay(start, home, size):
    """The record of those calls."""
    (game,) = table_calls(start, home, size, "").call("list_games")["games"]
    assert start("export", game["game"], "--out", home / "game.json", home=home).wait() == 0
    return start("replay", home / "game.json", first=TELL_USAGE)


def backup(start, home, size):
    """Finished games, each checked and copied."""
    server = start(home=home)
    for number in range(size):
        server.play_on(server.new_game(**FULL_TABLE, seed=number))
    return start("backup", home / "copy.db", home=home, first=TELL_USAGE)


def tournament(start, home, size):
    """Games of five `steady`, with the report."""
    boxes = [f"--expansion={name}" for name in EXPANSIONS]
    options = [f"--games={size}", "--books=random", "--seed=1", "--workers=1", f"--out={home}"]
    return start("tournament", *["steady"] * 5, *boxes, *options, first=TELL_USAGE)


def usage(process):
    """Seconds and megabytes."""
    process.hang_up()
    assert process.wait() == 0, process.log
    seconds, peak = re.findall(r"used (\S+) (\d+)", process.log)[-1]
    return float(seconds), int(peak) / (1e6 if sys.platform == "darwin" else 1e3)


USUAL = {open_games: 100, table_calls: 100, replay: 100, backup: 10, tournament: 100}


def main():
    jobs, homes, worst = {job.__name__: job for job in USUAL}, count(), 0
    command = argparse.ArgumentParser(description=__doc__)
    command.add_argument("jobs", nargs="*", help=f"any of {', '.join(jobs)}; by default all")
    command.add_argument("--scale", type=float, default=1, help="multiplies every size")
    given = command.parse_args()
    if unknown := set(given.jobs) - jobs.keys():
        command.error(f"there is no job {unknown.pop()}")
    with servers() as (start, folder):
        for name in given.jobs or jobs:
            size = max(1, round(USUAL[jobs[name]] * given.scale))
            # The short job runs before and after the long one, since a machine's speed drifts.
            (before, memory), (more_time, more_memory), (after, _) = [
                usage(jobs[name](start, folder / str(next(homes)), n)) for n in (size, 10 * size, size)
            ]
            time = (before + after) / 2
            worst = max(worst, more_time / time, more_memory / memory)
            print(
                f"{name:12}{size:4} to {10 * size:5,}: {time:5.2f} to {more_time:5.2f} s "
                f"({more_time / time:4.1f} times), {memory:3.0f} to {more_memory:3.0f} MB",
                flush=True,
            )
    sys.exit(f"A job grew {worst:.1f} times." if worst > WORST else 0)


if __name__ == "__main__":
    main()
