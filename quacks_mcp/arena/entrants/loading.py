"""Importing a user's code, and wording what it raises."""

from __future__ import annotations

import codecs
import importlib
import importlib.machinery
import importlib.util
import os
import re
import sys
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType
from typing import Final

from quacks_mcp.arena.entrants.redaction import redact
from quacks_mcp.arena.errors import Foul

LONGEST_TRACEBACK: Final = 4000
LAST_WORDS: Final = "traceback"  # the file in a bot's scratch folder that shows where it hung or crashed
LONGEST_OUTPUT: Final = 50_000  # bytes that are kept of what a bot prints in one game


def load_module(folder: str, source: str) -> ModuleType:
    """Import a file in `folder`, or a module by name. Its neighbours can be imported too."""
    if folder not in sys.path:
        # Behind Python's own modules, which a stray numbers.py would hide, and ahead of what is installed.
        installed = [place for place, path in enumerate(sys.path) if path.endswith("-packages")]
        sys.path.insert(min(installed, default=len(sys.path)), folder)
    # A cached copy would hide an edit that keeps the file's size and is made within the second.
    sys.dont_write_bytecode = True
    if not source.lower().endswith(".py"):
        return importlib.import_module(source)
    name, path = Path(source).stem, os.path.join(folder, source)
    if Path(path).read_bytes().startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise Foul("error", f"{source} is saved as UTF-16, which Python cannot read. Save it as UTF-8.")
    if name in sys.modules or name in sys.stdlib_module_names:
        name = f"entrant_{name}"
    spec = importlib.util.spec_from_file_location(
        name, path, loader=importlib.machinery.SourceFileLoader(name, path)
    )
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


def last_frames(dump: str, folder: Path, own: Iterable[str]) -> str:
    """A stack as faulthandler writes it, as a usual traceback of the frames in the bot's `own` files."""
    # It writes ASCII only.
    paths = {
        str(folder / name).encode("ascii", "backslashreplace").decode(): str(folder / name) for name in own
    }
    stack = re.findall(r'File "(.*)", line (\d+) in (.*)', dump)[::-1]
    frames = [frame for frame in stack if frame[0] in paths] or [f for f in stack if is_users(f[0])]
    lines = traceback.format_list(
        [(paths.get(file, file), int(line), name, None) for file, line, name in frames]
    )
    crash = re.findall(r"^(?:Fatal Python error|Windows fatal exception).*", dump, re.MULTILINE)
    return "".join(["Traceback (most recent call last):\n"] * bool(lines) + lines + crash)


def is_users(filename: str) -> bool:
    return os.path.dirname(os.path.dirname(__file__)) not in filename and "<frozen " not in filename


def tidy(text: str, folder: object) -> str:
    """A traceback that is short enough to keep, and the same on every machine."""
    plain = text.replace(f"{folder}{os.sep}", "").encode("utf-8", "replace").decode().rstrip()
    half = LONGEST_TRACEBACK // 2
    return plain if len(plain) <= LONGEST_TRACEBACK else f"{plain[:half]}\n...\n{plain[-half:]}"
