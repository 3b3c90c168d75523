"""Writing a user's files so that none is ever half written, or lost."""

import itertools
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from quacks_mcp.cli.errors import fail


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """A draft to write, which gets that name only once it is whole. Otherwise the command fails."""
    try:
        if path.exists():
            fail(f"Cannot write {path}: it exists already. Give another name.")
        with tempfile.TemporaryDirectory(prefix=".quacks-", dir=path.parent) as folder:
            yield Path(folder, "draft")
            Path(folder, "draft").rename(path)
    except OSError as error:
        fail(f"Cannot write {path}: {error.strerror}. Mend that, or give a name in another place.")


def back_up(path: Path) -> Path:
    """Copy the file beside itself, never over an earlier copy. It may hold keys, so the copy is private."""
    copies = (path.with_name(f"{path.name}.backup{n if n > 1 else ''}") for n in itertools.count(1))
    copy = next(name for name in copies if not os.path.lexists(name))
    with open(copy, "xb", opener=partial(os.open, mode=0o600)) as file:
        file.write(path.read_bytes())
    return copy


def replace(path: Path, content: bytes) -> None:
    """All at once, so that a host never reads half a file. A link stays a link."""
    target = path.resolve()
    target.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    try:
        with open(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    finally:
        Path(draft).unlink(missing_ok=True)
