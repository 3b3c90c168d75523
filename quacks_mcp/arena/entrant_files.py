"""An entrant's files: hashed so that a change is noticed, and carried to the machines that lack them."""

from __future__ import annotations

import ast
import contextlib
import hashlib
import tempfile
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from quacks_mcp.arena.errors import TournamentError

LARGEST_BUNDLE: Final = 100_000_000  # bytes
_OURS: Final = ("quacks_engine", "quacks_strategy", "quacks_training", "quacks_mcp")


@dataclass(frozen=True)
class Bundle:
    root: str = ""
    files: dict[str, bytes] = field(default_factory=dict, repr=False)  # by path from the root
    digest: str = ""
    outside: dict[str, bytes] = field(default_factory=dict, repr=False)  # the others' hashes, by whole path

    @staticmethod
    def gather(root: Path, paths: Iterable[Path]) -> Bundle:
        """Read these files. Those outside `root` count towards the digest, and are not carried."""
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


def _imports(path: Path, root: Path) -> Iterator[tuple[Path, str]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError):
        return  # loading it will say what is wrong, with a traceback
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from [(root, alias.name) for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.level <= len(path.parents):
            base = path.parents[node.level - 1] if node.level else root
            yield from [(base, ".".join(filter(None, [node.module, alias.name]))) for alias in node.names]
