"""Peak memory of `quacks-mcp tournament steady steady`, by the number of games.

python benchmarks/tournament_memory.py [GAMES...]
"""

import contextlib
import subprocess
import sys
import tempfile
from pathlib import Path

import psutil


def measure(games: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        options = [f"--games={games}", "--workers=1", "--seed=1", f"--out={folder}"]
        command = [sys.executable, "-m", "quacks_mcp", "tournament", "steady", "steady", *options]
        run = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        main = referee = 0
        while run.poll() is None:
            with contextlib.suppress(psutil.Error):
                main = max(main, run.memory_info().rss)
                referee = max(referee, sum(child.memory_info().rss for child in run.children()))
                run.wait(0.1)
        if not Path(folder, "report.html").exists():
            sys.exit("The tournament failed.")
        disk = sum(path.stat().st_size for path in Path(folder).rglob("*"))
    return f"{games:>8,} games: command {main / 1e6:.1f} MB, referee {referee / 1e6:.1f} MB, folder {disk / 1e6:.0f} MB"


if __name__ == "__main__":
    for count in map(int, sys.argv[1:] or ["10000", "100000"]):
        print(measure(count), flush=True)
