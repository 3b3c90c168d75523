"""The file that says who may call a server: a line of `NAME TOKEN` for each."""

import hashlib
import logging
import re
from pathlib import Path

from quacks_engine.formats.encoding import decode
from quacks_mcp.tables.errors import Refused

SHORTEST_TOKEN = 20
NAME = re.compile(r"[\w.@+-]{1,40}")
_LARGEST_FILE = 1_000_000
_LINE = re.compile(rf"(?P<name>{NAME.pattern})(?:\s*[:=,;]\s*|\s+)(?P<token>[A-Za-z0-9._~+/-]+=*)")

_log = logging.getLogger(__name__)


class Tokens:
    """Follows the file, so that a caller is let in or shut out without a restart."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._stamp = self._stamp_now()
        self._owners = self._read()

    def owner_of(self, token: str) -> str | None:
        if (stamp := self._stamp_now()) != self._stamp:
            self._stamp, self._owners = stamp, {}
            try:
                self._owners = self._read()
            except Refused as refusal:
                _log.error("Nobody is let in until this is mended: %s", refusal)
        return self._owners.get(_digest(token))

    def _read(self) -> dict[bytes, str]:
        # By digest, so that the time of a look-up says nothing about a token.
        return {_digest(token): f"token:{name}" for token, name in read_tokens(self._file).items()}

    def _stamp_now(self) -> tuple[int, ...]:
        try:
            status = self._file.stat()
        except OSError:
            return ()
        # A pipe, as in `--tokens <(command)`, can be read only once.
        is_file = self._file.is_file()
        return (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns) if is_file else ()


def read_text(file: Path) -> str:
    try:
        with file.open("rb") as source:
            data = source.read(_LARGEST_FILE + 1)
        if len(data) > _LARGEST_FILE:
            raise Refused(f"{file} is too large for a file of tokens: at most {_LARGEST_FILE:,} bytes.")
        return decode(data)
    except OSError as error:
        raise Refused(f"Cannot read {file}: {error.strerror}.") from error
    except UnicodeError as error:
        raise Refused(f"{file}: {error}.") from error


def read_tokens(file: Path) -> dict[str, str]:
    if not (names := names_by_token(read_text(file), file)):
        raise Refused(f"{file} has no tokens. Add a caller with: quacks-mcp invite NAME --tokens {file}")
    return names


def names_by_token(text: str, file: Path) -> dict[str, str]:
    """No message quotes a line, which may hold a secret."""
    names: dict[str, str] = {}
    for number, line in enumerate(text.splitlines(), 1):
        if not (entry := line.partition("#")[0].strip()):
            continue
        read = _LINE.fullmatch(entry)
        if read is None or len(read["token"]) < SHORTEST_TOKEN:
            raise Refused(
                f"{file}, line {number}: write a one-word name, a space, and a token of at least "
                f"{SHORTEST_TOKEN} letters and digits."
            )
        if names.setdefault(read["token"], read["name"].casefold()) != read["name"].casefold():
            raise Refused(f"{file}, line {number}: another caller has this token. Give each their own.")
    return names


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode(errors="replace")).digest()
