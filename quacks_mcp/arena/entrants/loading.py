"""Importing a user's code, and wording what it raises."""

from __future__ import annotations

import importlib
import importlib.util
import os
import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import Final

from quacks_mcp.arena.entrants.redaction import redact

LONGEST_TRACEBACK: Final = 4000
LAST_WORDS: Final = "traceback"  # the file in a bot's scratch folder that shows where it hung or crashed


def load_module(folder: str, source: str) -> ModuleType:
    """Import a file in `folder`, or a module by name. Its neighbours can be imported too."""
    if folder not in sys.path:
        # Behind Python's own modules, which a stray numbers.py would hide, and ahead of what is installed.
        installed = [place for place, path in enumerate(sys.path) if path.endswith("-packages")]
        sys.path.insert(min(installed, default=len(sys.path)), folder)
    # A cached copy would hide an edit that keeps the file's size and is made within the second.
    sys.dont_write_bytecode = True
    if not source.endswith(".py"):
        return importlib.import_module(source)
    name = Path(source).stem
    if name in sys.modules or name in sys.stdlib_module_names:
        name = f"entrant_{name}"
    spec = importlib.util.spec_from_file_location(name, Path(folder, source))
    assert spec is not None
    assert spec.loader is not None
    sys.modules[name] = module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def describe(error: BaseException) -> tuple[str, str]:
    """One line, and the traceback without our own frames. Neither holds a secret."""
    summary = traceback.TracebackException.from_exception(error)
    summary.stack[:] = [frame for frame in summary.stack if is_users(frame.filename)]
    line = redact(f"{type(error).__name__}: {summary}").splitlines()[0][:200].rstrip(": ")
    return line, redact("".join(summary.format()))


def is_users(filename: str) -> bool:
    return os.path.dirname(os.path.dirname(__file__)) not in filename and "<frozen " not in filename


def tidy(text: str, folder: object) -> str:
    """A traceback that is short enough to keep, and the same on every machine."""
    plain = text.replace(f"{folder}{os.sep}", "").encode("utf-8", "replace").decode().rstrip()
    half = LONGEST_TRACEBACK // 2
    return plain if len(plain) <= LONGEST_TRACEBACK else f"{plain[:half]}\n...\n{plain[-half:]}"
