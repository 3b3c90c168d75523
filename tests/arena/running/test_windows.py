"""A tournament leaves no process or folder behind, also where processes behave as on Windows."""

import os
import subprocess
import sys

import psutil
import pytest

from arena_kit import has_ended, wait_for, write

# Run first in every Python process: no signal can be caught, a group cannot be signalled, and an orphan
# goes on naming its parent.
AS_ON_WINDOWS = """
    import os, subprocess, sys, types
    from quacks_mcp.arena import child

    if os.name != "nt":
        os.getppid = lambda first=os.getppid(): first
        subprocess.Popen.terminate = subprocess.Popen.kill
        subprocess.CREATE_NEW_PROCESS_GROUP = 0
        child.sys = types.SimpleNamespace(platform="win32", executable=sys.executable, stderr=sys.stderr)
"""
BOT = """
    import os, pathlib, subprocess, sys, time
    from quacks_strategy import Steady

    HERE = pathlib.Path(__file__).parent
    helper = subprocess.Popen([sys.executable, "-S", "-c", "import time; time.sleep(300)"])
    (HERE / "draft").write_text(f"{os.getppid()} {os.getpid()} {helper.pid}")
    (HERE / "draft").replace(HERE / "pids")
    time.sleep(300 * (HERE / "hang").exists())
"""


@pytest.mark.parametrize("killed", [False, True], ids=["finished", "killed"])
def test_nothing_is_left_behind(tmp_path, killed):
    site, scratch = write(tmp_path / "site" / "sitecustomize.py", AS_ON_WINDOWS).parent, tmp_path / "temp"
    scratch.mkdir()
    if killed:
        write(tmp_path / "hang", "")
    bot = f"{write(tmp_path / 'bot.py', BOT)}:Steady"
    line = [sys.executable, "-m", "quacks_mcp", "tournament", bot, "steady", "--games=2", "--workers=1"]
    environment = os.environ | {"PYTHONPATH": str(site), "TMPDIR": str(scratch)}
    with subprocess.Popen(line, env=environment, stdout=subprocess.DEVNULL) as command:
        wait_for((tmp_path / "pids").exists)
        pids = [int(pid) for pid in (tmp_path / "pids").read_text().split()]
        if killed:
            assert list(scratch.iterdir())
            command.kill()
    try:
        assert killed or command.returncode == 0
        wait_for(lambda: all(map(has_ended, pids)) and not list(scratch.iterdir()), 20)
    finally:
        for pid in [pid for pid in pids if not has_ended(pid)]:
            psutil.Process(pid).kill()
