"""Compile the engine and the search with mypyc into build/compiled, leaving the source as it is.

Put that folder on PYTHONPATH to use it.
"""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = ("quacks_engine", "quacks_strategy")


def compile_into(target: Path) -> None:
    shutil.rmtree(target, ignore_errors=True)
    for package in PACKAGES:
        shutil.copytree(
            ROOT / "engine" / package, target / package, ignore=shutil.ignore_patterns("__pycache__")
        )
    modules = sorted(
        str(path.relative_to(target)) for path in target.rglob("*.py") if path.stem != "__init__"
    )
    subprocess.run([sys.executable, "-m", "mypyc", "--config-file=", *modules], cwd=target, check=True)


if __name__ == "__main__":
    compile_into(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT / "build" / "compiled")
