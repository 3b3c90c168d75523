"""An entrant's files: hashed so that a change is noticed, and carried to the machines that lack them."""

from __future__ import annotations

import ast
import contextlib
import hashlib
import os
import re
import tempfile
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from quacks_mcp.arena.errors import TournamentError

LARGEST_BUNDLE: Final = 100_000_000  # bytes
_VARIABLE: Final = re.compile(
    rb"""\b(?:environ(?:\.get)?|[gG]etenv|ENV)\s*[\[(]\s*["'](\w+)|process\.env\.(\w+)"""
)
_NO_SETTING: Final = re.compile(
    r"(?i)PATH|HOME|USER\w*|(OLD)?PWD|TE?MP(DIR)?|TERM|LANG|QUACKS_(URL|SEAT|HOME)|\w*(PROXY|KEY|TOKEN|SECRET|PASSWORD)(_\w*)?"
)
_WRITERS: Final = ("write_text", "write_bytes", "basicConfig", "FileHandler", "save", "savetxt", "to_csv")
_OURS: Final = ("quacks_engine", "quacks_strategy", "quacks_training", "quacks_mcp")


@dataclass(frozen=True)
class Bundle:
    root: str = ""
    files: dict[str, bytes] = field(default_factory=dict, repr=False)  # by path from the root
    digest: str = ""
    outside: dict[str, bytes] = field(default_factory=dict, repr=False)  # the others' hashes, by whole path

    @staticmethod
    def gather(root: Path, paths: Iterable[Path], extras: Iterable[Path] = ()) -> Bundle:
        """Read these files. Those outside `root` count towards the digest, and are not carried.

        The `extras` do not count, and are carried if they fit.
        """
        files: dict[str, bytes] = {}
        outside: dict[str, bytes] = {}
        digest, size = hashlib.sha256(), 0
        for path in sorted(set(paths)):
            try:
                size += path.stat().st_size
                if size > LARGEST_BUNDLE:
                    raise TournamentError(
                        f"With {path}, one entrant's files pass {LARGEST_BUNDLE // 10**6} MB. "
                        "Leave large data out of `files`, and put it on each machine yourself."
                    )
                content = path.read_bytes()
            except OSError as error:
                raise TournamentError(f"Cannot read {path}: {error.strerror}.") from error
            mark = hashlib.sha256(content).digest()
            digest.update(mark)
            if path.is_relative_to(root):
                files[path.relative_to(root).as_posix()] = content
            else:
                outside[str(path)] = mark
        room = LARGEST_BUNDLE - size
        for path in sorted([path for path in extras if path.is_relative_to(root)]):
            with contextlib.suppress(OSError):  # then the bot cannot read it either
                if (name := path.relative_to(root).as_posix()) not in files and path.stat().st_size <= room:
                    files[name] = path.read_bytes()
                    room -= len(files[name])
        return Bundle(str(root), files, digest.hexdigest()[:16] if size else "", outside)

    @contextlib.contextmanager
    def folder(self) -> Iterator[Path]:
        """The original folder if it is here and unchanged, and otherwise a copy of it as it was."""
        self._check_outside()
        if self._is_intact():
            yield Path(self.root)
            return
        with tempfile.TemporaryDirectory(prefix="quacks-entrant-", ignore_cleanup_errors=True) as copy:
            for name, content in self.files.items():
                path = Path(copy, name)
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                path.chmod(0o700)
            self._link_the_rest(Path(copy))
            yield Path(copy)

    def _link_the_rest(self, copy: Path) -> None:
        """An edit during the run must not take away the libraries and data that lie beside the code."""
        for folder in {parent for name in self.files for parent in Path(name).parents}:
            with contextlib.suppress(OSError):  # on another machine, or where links are not allowed
                for original in Path(self.root, folder).iterdir():
                    link = copy / folder / original.name
                    if not link.exists() and original.name != "__pycache__":
                        link.symlink_to(original, original.is_dir())

    def _check_outside(self) -> None:
        for path, mark in self.outside.items():
            with contextlib.suppress(OSError):  # a machine that lacks it may not need it
                if hashlib.sha256(Path(path).read_bytes()).digest() != mark:
                    raise TournamentError(
                        f"{path} is not as it was when the tournament began. Restore it, and the same command "
                        "carries on."
                    )

    def _is_intact(self) -> bool:
        try:
            same = [Path(self.root, name).read_bytes() == content for name, content in self.files.items()]
        except OSError:
            return False
        return all(same) and Path(self.root).is_dir()


def with_imports(root: Path, start: Iterable[Path], within: Path | None = None) -> set[Path]:
    """These Python files, and the modules under `root` that they import, however indirectly."""
    found: set[Path] = set()
    waiting = list(start)
    while waiting:
        path = waiting.pop()
        if path in found:
            continue
        found.add(path)
        for base, dotted in _imports(path, root):
            waiting += [file for file in module_files(base, dotted) if file.is_relative_to(within or root)]
    return found


def module_files(base: Path, dotted: str) -> list[Path]:
    """The files under `base` that importing this name would run."""
    parts = dotted.split(".")
    if parts[0] in _OURS:
        return []
    stems = [base.joinpath(*parts[:depth]) for depth in range(1, len(parts) + 1)]
    files = [file for stem in stems for file in (stem / "__init__.py", stem.with_name(f"{stem.name}.py"))]
    return [file for file in files if file.is_file()]


def syntax_of(path: Path) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return None  # loading it will say what is wrong, with a traceback


def files_named(root: Path, code: Iterable[Path], arguments: Iterable[str] = ()) -> set[Path]:
    """The data that a bot's source or arguments name, from `root`, other than what it plainly writes."""
    trees = [tree for path in code if (tree := syntax_of(path))]
    trees += [ast.parse(f"bot({argument})") for argument in arguments]
    texts = {text for tree in trees for text in _texts(tree)}
    texts -= {text for tree in trees for text in _written(tree)}
    texts = {text for text in texts if len(text) < 200 and not text.endswith((".py", ".log"))}
    # A path may be put together from a folder and a name.
    folders = {root, *[root / text for text in texts if text.isidentifier() and os.path.isdir(root / text)]}
    paths = {Path(os.path.abspath(folder / text)) for folder in folders for text in texts}
    # An empty file is a flag, and a hidden one may hold keys.
    return {path for path in paths if os.path.isfile(path) and path.stat().st_size and path.name[0] != "."}


def marks_of(root: Path, code: Iterable[Path], data: Iterable[Path]) -> dict[str, str]:
    """A hash of each file of data, and of each environment variable that the code names as a setting."""
    marks = {}
    for path in code:
        with contextlib.suppress(OSError):
            for name in [b"".join(found).decode() for found in _VARIABLE.findall(path.read_bytes())]:
                if not _NO_SETTING.fullmatch(name):
                    marks[f"${name}"] = hashlib.sha256(ascii(os.environ.get(name)).encode()).hexdigest()[:16]
    for path in data:
        with contextlib.suppress(OSError), path.open("rb") as file:
            name = path.relative_to(root).as_posix() if path.is_relative_to(root) else str(path)
            marks[name] = hashlib.file_digest(file, "sha256").hexdigest()[:16]
    return dict(sorted(marks.items()))


def _texts(tree: ast.AST) -> set[str]:
    constants = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    return {value for value in constants if isinstance(value, str)}


def _written(tree: ast.Module) -> set[str]:
    """The texts in calls that write a file, and in the variables that those calls name."""
    calls = []
    # What a script's main part or its training saves is what the bot reads.
    playing = [part for part in tree.body if not re.match(r"if __name__|def (main|train)", ast.unparse(part))]
    for node in [node for part in playing for node in ast.walk(part)]:
        if isinstance(node, ast.Call):
            verb = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
            if verb in _WRITERS or (
                verb == "open" and any(map(re.compile("[wax][bt+]*").fullmatch, _texts(node)))
            ):
                calls.append(node.func if verb.startswith("write_") else node)
    names = {
        ast.unparse(n) for call in calls for n in ast.walk(call) if isinstance(n, ast.Name | ast.Attribute)
    }
    values = [
        n.value for n in ast.walk(tree) if isinstance(n, ast.Assign) and ast.unparse(n.targets[0]) in names
    ]
    return {text for node in [*calls, *values] for text in _texts(node)}


def _imports(path: Path, root: Path) -> Iterator[tuple[Path, str]]:
    for node in ast.walk(syntax_of(path) or ast.Pass()):
        if isinstance(node, ast.Import):
            yield from [(root, alias.name) for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.level <= len(path.parents):
            base = path.parents[node.level - 1] if node.level else root
            yield from [(base, ".".join(filter(None, [node.module, alias.name]))) for alias in node.names]
