"""Writing a folder's files. A kill leaves the old file or the new one, never half."""

from __future__ import annotations

import contextlib
import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Final, TextIO

_MONTH: Final = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_TEXT: Final = re.compile(rf"[\W\d_]|(true|false)$|{_MONTH}[\W\d]*\d$", re.IGNORECASE)

Rows = Callable[[Iterable[object]], None]


def write_text(path: Path, text: str) -> None:
    with _replacing(path, "utf-8") as file:
        file.write(text)


def write_json(path: Path, data: object, indent: int = 2) -> None:
    write_text(path, json.dumps(data, indent=indent) + "\n")


@contextlib.contextmanager
def sheet(path: Path, names: Iterable[str]) -> Iterator[Rows]:
    """A CSV file. Excel needs a byte order mark if the `names` in it go beyond ASCII, and some readers trip on one."""
    with _replacing(path, "utf-8" if "".join(names).isascii() else "utf-8-sig") as file:
        # With every text quoted, a semicolon in a name cannot start a new cell where that is the separator.
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        yield lambda cells: writer.writerow(map(as_text, cells))


def as_text(cell: object) -> object:
    """An apostrophe before what a spreadsheet would take for a formula, a number or a date."""
    return f"'{cell}" if isinstance(cell, str) and _NOT_TEXT.match(cell) else cell


@contextlib.contextmanager
def _replacing(path: Path, encoding: str) -> Iterator[TextIO]:
    draft = path.with_name(f".{path.name}.part")
    with draft.open("w", encoding=encoding, errors="replace", newline="") as file:
        yield file
    draft.replace(path)
