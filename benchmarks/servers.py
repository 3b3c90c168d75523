"""What the benchmarks of reliability share: real servers from the tests' nursery, and the largest game."""

import sys
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from hosted import Nursery

EXPANSIONS = ["herb_witches", "alchemists"]
FULL_TABLE = {"expansions": EXPANSIONS, "opponents": ["steady"] * 4, "books": "random", "fortune_cards": True}


@contextmanager
def servers():
    """A function that starts `quacks-mcp ARGUMENTS`, and the data folder that they share."""
    with TemporaryDirectory() as folder, closing(Nursery()) as nursery, nursery.starting(folder) as start:
        yield start, Path(folder)


def cpu_seconds(pid=None):
    """Of a process and all its descendants. Unlike the clock's, they hardly depend on what else is running."""
    first = psutil.Process(pid)
    return sum(sum(process.cpu_times()[:4]) for process in [first, *first.children(recursive=True)])
