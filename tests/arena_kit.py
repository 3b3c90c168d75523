"""Shared by the tournament tests."""

import csv
import os
import textwrap
import time
from pathlib import Path

import pytest

from quacks_engine import Record
from quacks_mcp.arena import Tournament, run_tournament

EXAMPLES = Path(__file__).parent.parent / "examples"
needs_signals = pytest.mark.skipif(os.name == "nt", reason="it sends or awaits a POSIX signal")


def run(out, *agents, **settings):
    return run_tournament(
        Tournament(agents=agents, out=out, **{"seed": 1, "workers": 1, "games": 1} | settings)
    )


def write(path, source):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(textwrap.dedent(source), encoding="utf-8")
    return path


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def records(folder):
    return [Record.loads(path.read_bytes()) for path in sorted((folder / "records").glob("*.json"))]


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return found


def has_ended(pid):
    import psutil

    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
