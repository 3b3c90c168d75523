import platform

import pytest

# Frees 40 MB in pieces that lie between small ones still in use, and prints the megabytes that a trim gives back.
FRAGMENTS = """
import psutil
from quacks_mcp.server.transport.heap import Heap
heap = Heap()
pairs = [(b"x" * (40_000 + n % 2), b"y" * (1000 + n % 2)) for n in range(1000)]
kept = [small for _, small in pairs]
del pairs
before = psutil.Process().memory_info().rss
heap.trim()
print((before - psutil.Process().memory_info().rss) / 1e6)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is trimmed")
def test_a_trim_gives_back_the_free_memory_between_live_objects(start):
    assert float(start("--version", first=FRAGMENTS).printed.split()[0]) > 25
