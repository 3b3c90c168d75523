"""A real scheduler and two workers, all on loopback."""

import json
import os
import signal
import subprocess
import sys
import threading
from unittest.mock import Mock

import psutil
import pytest

from arena_kit import has_ended, needs_signals, run, wait_for, write
from quacks_mcp.arena import TournamentError
from quacks_mcp.arena import run as run_module

# Dask would learn its address from a public one. The hook makes sure that it reaches for nothing but loopback.
START = """
import gc, os, sys
gc.disable()
def loopback_only(event, arguments):
    if event in ("socket.connect", "socket.bind") and arguments[1][0] != "127.0.0.1":
        raise RuntimeError(f"{event} to {arguments[1]}")
sys.addaudithook(loopback_only)
from distributed.comm import inproc
inproc.global_manager._ip = "127.0.0.1"
from distributed.cli import dask_scheduler, dask_worker
import quacks_mcp.arena.running.cluster
for _ in range(2):  # forked, since importing Dask takes longer than all that they do here
    if not os.fork():
        dask_worker.main(["--no-nanny", "--nthreads", "1", *sys.argv[1:]])
dask_scheduler.main(["--port", "0", *sys.argv[1:]])
"""
LOOPBACK = ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0", "--no-dashboard"]

BOT = """
    import os, pathlib, time
    import psutil
    from habit import ROUND
    from quacks_strategy import Steady

    class Exits:
        made = 0
        def __init__(self, data):
            print(open(data).read())
            Exits.made += 1
            trap = pathlib.Path(os.environ["TRAP"])
            if Exits.made == 2 and trap.exists():
                try:
                    trap.unlink()
                except FileNotFoundError:
                    return
                referee = psutil.Process().parent()
                trap.with_name("pids.part").write_text(f"{referee.ppid()} {referee.pid} {os.getpid()}")
                trap.with_name("pids.part").rename(trap.with_name("pids"))
                time.sleep(600)

        def choose(self, view):
            if view.round == ROUND and view.kind == "buy" and view.seat == 0 and view.coins % 2:
                os._exit(3)
            return Steady().choose(view)
"""


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    monkeypatch.setenv("TRAP", str(tmp_path / "trap"))
    monkeypatch.setenv("DASK_TEMPORARY_DIRECTORY", str(tmp_path))
    contact = tmp_path / "scheduler.json"
    command = [sys.executable, "-c", START, *LOOPBACK, "--scheduler-file", str(contact)]
    with subprocess.Popen(command) as scheduler:
        try:
            wait_for(lambda: contact.exists() and contact.read_text().strip().endswith("}"))
            yield json.loads(contact.read_text())["address"], psutil.Process(scheduler.pid).children()
        finally:
            for worker in psutil.Process(scheduler.pid).children():
                worker.kill()
            scheduler.kill()


@needs_signals
def test_a_cluster_that_loses_a_worker_gives_the_results_of_a_local_run(tmp_path, cluster, monkeypatch):
    address, workers = cluster
    sources = {"exits.py": BOT, "habit.py": "ROUND = 4", "words.txt": "Carried along"}
    files = [write(tmp_path / "bots" / name, source) for name, source in sources.items()]
    agents = [f"{files[0]}:Exits(data='words.txt')", "steady"]
    settings = {"games": 6, "expansions": ["herb_witches", "alchemists"]}
    local = run(tmp_path / "local", *agents, **settings)
    assert local.faults[0].kind == "exit"

    def plan_and_remove_the_files(tournament, *how, admit=run_module.admit):
        plan = admit(tournament, *how)
        for file in files:
            file.unlink()
        return plan

    def kill_the_trapped_worker():
        wait_for((tmp_path / "pids").exists)
        os.kill(int((tmp_path / "pids").read_text().split()[0]), signal.SIGKILL)

    monkeypatch.setattr(run_module, "admit", plan_and_remove_the_files)
    write(tmp_path / "trap", "")
    killer = threading.Thread(target=kill_the_trapped_worker, daemon=True)
    killer.start()
    remote = run(tmp_path / "remote", *agents, **settings, cluster=address, workers=None)
    killer.join()

    assert sorted(has_ended(worker.pid) for worker in workers) == [False, True]
    assert remote.to_data() == local.to_data()
    for name in ("games.csv", "faults.csv", "records/game-000006.json"):
        assert (tmp_path / "remote" / name).read_bytes() == (tmp_path / "local" / name).read_bytes()
    assert any(
        "Carried along" in page.read_text("utf-8") for page in (tmp_path / "remote").glob("entrants/*")
    )
    wait_for(lambda: all(has_ended(int(pid)) for pid in (tmp_path / "pids").read_text().split()))


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    with pytest.raises(TournamentError, match=r'pip install "\.\[cluster\]"'):
        run(tmp_path, "steady", "random", cluster="tcp://127.0.0.1:1")


def test_a_scheduler_without_workers_is_named_and_let_go(tmp_path, monkeypatch):
    client = Mock(**{"wait_for_workers.side_effect": TimeoutError})
    monkeypatch.setattr("quacks_mcp.arena.running.cluster._Client", lambda *_, **__: client)
    with pytest.raises(TournamentError, match="has no workers"):
        run(tmp_path, "steady", "random", cluster="tcp://127.0.0.1:1")
    client.close.assert_called_once()
