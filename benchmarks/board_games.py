"""The page's whole games with every round tapped: python benchmarks/board_games.py. It needs .ci/install-clients."""

import os
import sys
from pathlib import Path

import pytest

if __name__ == "__main__":
    os.environ["QUACKS_TAP_EVERY_ROUND"] = "1"
    sys.exit(pytest.main([str(Path(__file__).resolve().parent.parent / "tests" / "board"), "-k", "a_whole"]))
