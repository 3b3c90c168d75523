"""Puts the compiled build first on the path. `compile.py --install` copies this into an environment."""

import os
import sys

PACKAGES = ("quacks_engine", "quacks_strategy", "quacks_training")


def activate(build: str, source: str) -> None:
    if os.environ.get("QUACKS_PLAIN") or build in sys.path:
        return
    if is_current(build, source):
        sys.path.insert(0, build)
    elif sys.stderr is not None and not os.environ.get("QUACKS_STALE_BUILD"):
        os.environ["QUACKS_STALE_BUILD"] = "told"  # so that worker processes do not repeat it
        print(
            "quacks-mcp: the compiled build is missing or out of date, so plain Python runs instead. "
            "`make compiled` builds it again, and `make uncompiled` ends this notice.",
            file=sys.stderr,
        )


def is_current(build: str, source: str) -> bool:
    """Whether the build holds every source file as it now is. Copying kept their sizes and times."""
    for package in PACKAGES:
        for folder, inner, names in os.walk(os.path.join(source, package)):
            inner[:] = [name for name in inner if name != "__pycache__"]
            for name in names:
                path = os.path.join(folder, name)
                if not name.startswith(".") and _stamp(path) != _stamp(build + path.removeprefix(source)):
                    return False
    return os.path.isdir(source)


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        facts = os.stat(path)
    except OSError:
        return None
    return facts.st_size, facts.st_mtime_ns
