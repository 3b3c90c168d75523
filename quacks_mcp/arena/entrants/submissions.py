"""Finds the bots in a folder of submissions, from their source alone: nothing is run."""

from __future__ import annotations

import ast
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Final, NamedTuple

from quacks_mcp.arena.entrant_files import files_named, syntax_of, with_imports
from quacks_mcp.arena.entrants.naming import shortened
from quacks_mcp.arena.errors import TournamentError
from quacks_strategy import BOTS

MOST_FILES: Final = 5000
_CLUTTER: Final = ("__pycache__", "__MACOSX", "node_modules", "Thumbs.db", "desktop.ini")
_MARKS_OF_OTHER_FOLDERS: Final = ("pyvenv.cfg", "conda-meta", "tournament.db")
_WRAPPED: Final = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz", ".ipynb", ".py.txt", ".py.rtf")


class Submission(NamedTuple):
    name: str  # of the file or folder that was handed in
    path: Path  # from the folder of submissions
    bot: str = ""  # the class, where the file leaves a choice
    trouble: str = ""


def submissions_in(folder: Path) -> tuple[list[Submission], list[Path]]:
    """Each Python file or folder in it is one person's. Also returns those that hold no bot and are unused."""
    files = list(_walk(folder))
    handed_in = sorted([item for item in folder.iterdir() if _counts(item)], key=_in_natural_order)
    loose = _bots([file for file in files if file.parent == folder])
    code = with_imports(folder, loose)
    used = (code - set(loose)) | files_named(folder, code)
    found: list[Submission] = []
    passed_over = []
    names = shortened([item.name if item.is_dir() else item.stem for item in handed_in])
    for item, name in zip(handed_in, names, strict=True):
        inside = [file for file in files if file.is_relative_to(item)]
        bots = {file: loose[file] for file in inside if file in loose} if item.is_file() else _bots(inside)
        sources = [file for file in inside if _is_source(file)]
        wrapped = [file for file in inside if file.name.lower().endswith(_WRAPPED)]
        if item not in loose and used & set(inside):
            continue
        if bots:
            for file, classes in bots.items():
                for bot in classes:
                    parts = [name, *[file.stem] * (len(bots) > 1), *[bot] * (len(classes) > 1)]
                    found.append(Submission("/".join(parts), file, bot))
        elif suspects := [file for file in sources if item.is_dir() or _was_meant_as_a_bot(file)]:
            # Loading it will say what is wrong.
            found.append(Submission(name, max(suspects, key=_was_meant_as_a_bot)))
        elif wrapped:
            why = f"{wrapped[0].name} is not a Python file. Unpack it, or save its code as bot.py."
            found.append(Submission(name, item, trouble=why))
        elif item.is_dir() and not loose:
            found.append(Submission(name, item, trouble="it holds no Python file."))
        elif item.is_dir() or sources:
            passed_over.append(item.relative_to(folder))
    return [entry._replace(path=entry.path.relative_to(folder)) for entry in found], passed_over


def _walk(folder: Path) -> Iterator[Path]:
    seen = 0
    for place, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted([name for name in folders if _counts(Path(place, name))])
        seen += len(folders) + len(names)
        if seen > MOST_FILES:
            raise TournamentError(f"it holds over {MOST_FILES:,} files. Name the bots, as in subs/*/bot.py.")
        yield from filter(_counts, [Path(place, name) for name in sorted(names)])


def _counts(path: Path) -> bool:
    if path.name.startswith((".", "~$")) or path.name in _CLUTTER:
        return False
    return not any([os.path.exists(path / mark) for mark in _MARKS_OF_OTHER_FOLDERS])


def _in_natural_order(path: Path) -> tuple[str, int, str]:
    """So that team2 comes before team10."""
    letters = path.stem.rstrip("0123456789")
    return letters.casefold(), len(path.stem) - len(letters), path.name


def _is_source(file: Path) -> bool:
    plumbing = file.stem in ("__init__", "conftest", "setup") or file.stem.startswith("test_")
    return file.suffix.lower() == ".py" and not plumbing


def _was_meant_as_a_bot(file: Path) -> bool:
    tree = syntax_of(file)
    if tree is None or not tree.body:
        return True
    return any([isinstance(node, ast.ClassDef) or _is_choose(node) for node in tree.body])


def _is_choose(node: ast.stmt) -> bool:
    return isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name == "choose"


def _bots(files: list[Path]) -> dict[Path, list[str]]:
    """The files with bots, and their classes. A class that another in its file builds on is only a part."""
    classes = {
        file: [node for node in tree.body if isinstance(node, ast.ClassDef)]
        for file in filter(_is_source, files)
        if (tree := syntax_of(file))
    }
    bases = {
        node: {ast.unparse(base).rpartition(".")[2] for base in node.bases}
        for nodes in classes.values()
        for node in nodes
    }
    bots = {node for node in bases if any(map(_is_choose, node.body))}
    known = {name.title() for name in BOTS}
    while heirs := {node for node in bases.keys() - bots if bases[node] & (known | {b.name for b in bots})}:
        bots |= heirs
    found = {}
    for file, nodes in classes.items():
        own = [node for node in nodes if node in bots]
        parts = {name for node in own for name in bases[node] - {node.name}}
        whole = [node.name for node in own if node.name not in parts and not node.name.startswith("_")]
        if own:
            found[file] = list(dict.fromkeys(whole)) if len(own) > 1 and whole else [""]
    imported = {other for file in found for other in with_imports(file.parent, [file]) - {file}}
    return {file: names for file, names in found.items() if file not in imported} or found
