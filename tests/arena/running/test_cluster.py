"""A real scheduler and two workers, all on loopback."""

import contextlib
import json
import subprocess
import sys
import threading

import pytest

from arena_kit import has_ended, run, wait_for, write
from quacks_mcp.arena import TournamentError
from quacks_mcp.arena import run as run_module

# Dask would learn its address from a public one. The hook makes sure that it reaches for nothing but loopback.
START = """
import runpy, sys
def loopback_only(event, arguments):
    if event in ("socket.connect", "socket.bind") and arguments[1][0] != "127.0.0.1":
        raise RuntimeError(f"{event} to {arguments[1]}")
sys.addaudithook(loopback_only)
from distributed.comm import inproc
inproc.global_manager._ip = "127.0.0.1"
runpy.run_module(f"distributed.cli.dask_{sys.argv.pop(1)}", run_name="__main__")
"""
LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]

BOT = """
    import os, pathlib, time
    import psutil
    from habit import ROUND
    from quacks_strategy import Expert

    class Exits:
        made = 0
        def __init__(self):
            Exits.made += 1
            trap = pathlib.Path(os.environ["TRAP"])
            if Exits.made == 3 and trap.exists():
                try:
                    trap.unlink()
                except FileNotFoundError:
                    return
                referee = psutil.Process().parent()
                trap.with_name("pids.part").write_text(f"{referee.ppid()} {referee.pid} {os.getpid()}")
                trap.with_name("pids.part").rename(trap.with_name("pids"))
                time.sleep(600)

        def choose(self, view):
            if view.round == ROUND and view.kind == "buy" and view.coins % 5 == 0:
                os._exit(3)
            return Expert().choose(view)
"""


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    monkeypatch.setenv("TRAP", str(tmp_path / "trap"))
    monkeypatch.setenv("DASK_TEMPORARY_DIRECTORY", str(tmp_path))
    contact = tmp_path / "scheduler.json"
    with contextlib.ExitStack() as stack:

        def start(*words):
            command = [sys.executable, "-c", START, *words, *LOOPBACK, "--scheduler-file", str(contact)]
            process = stack.enter_context(subprocess.Popen(command))
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0")
        workers = [start("worker", "--no-nanny", "--nthreads", "1") for _ in range(2)]
        wait_for(lambda: contact.exists() and contact.read_text().strip().endswith("}"))
        yield json.loads(contact.read_text())["address"], {worker.pid: worker for worker in workers}


def test_a_cluster_that_loses_a_worker_gives_the_results_of_a_local_run(tmp_path, cluster, monkeypatch):
    address, workers = cluster
    files = [write(tmp_path / "bots" / "exits.py", BOT), write(tmp_path / "bots" / "habit.py", "ROUND = 4")]
    agents = [f"{files[0]}:Exits", "steady"]
    settings = {"games": 16, "expansions": ["herb_witches", "alchemists"]}
    local = run(tmp_path / "local", *agents, **settings)
    assert local.faults[0].kind == "exit"

    def plan_and_remove_the_files(tournament, *how, admit=run_module.admit):
        plan = admit(tournament, *how)
        for file in files:
            file.unlink()
        return plan

    def kill_the_trapped_worker():
        wait_for((tmp_path / "pids").exists)
        workers[int((tmp_path / "pids").read_text().split()[0])].kill()

    monkeypatch.setattr(run_module, "admit", plan_and_remove_the_files)
    write(tmp_path / "trap", "")
    killer = threading.Thread(target=kill_the_trapped_worker, daemon=True)
    killer.start()
    remote = run(tmp_path / "remote", *agents, **settings, cluster=address, workers=None)
    killer.join()

    assert sorted(worker.poll() is None for worker in workers.values()) == [False, True]
    assert remote.to_data() == local.to_data()
    for name in ("games.csv", "faults.csv", "records/game-000016.json"):
        assert (tmp_path / "remote" / name).read_bytes() == (tmp_path / "local" / name).read_bytes()
    wait_for(lambda: all(has_ended(int(pid)) for pid in (tmp_path / "pids").read_text().split()))


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(TournamentError, match=r'pip install "\.\[cluster\]"'):
        run(tmp_path, "steady", "random", cluster="tcp://127.0.0.1:1")
