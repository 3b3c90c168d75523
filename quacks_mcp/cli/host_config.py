"""A host's JSON file, changed in one place only: the rest keeps its comments, order and layout."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from quacks_engine.formats.encoding import decode
from quacks_mcp.tables.errors import Refused

LARGEST_FILE = 100_000_000  # Claude Code keeps its history in the same file

_STRING = r'"(?:[^"\\\n]|\\.)*+"'
_COMMENT = re.compile(rf"{_STRING}|(//[^\r\n]*|/\*.*?(?:\*/|\Z))", re.DOTALL)
_LAST_COMMA = re.compile(rf"{_STRING}|[\[{{]\s*+,|(,)(?=\s*+[\]}}])")
_GAP = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


class _Member(NamedTuple):
    start: int  # of its value
    end: int


class HostConfig:
    def __init__(self, path: Path, *, comments: bool) -> None:
        self.path = path
        self._text = _read(path)
        # The same text, character for character, with all that is not plain JSON blanked out.
        self._plain = _blank(_LAST_COMMA, _blank(_COMMENT, self._text)) if comments else self._text
        if not self._plain.strip():
            ending = "\n{}\n" if self._text.strip() else "{}\n"
            self._text, self._plain = (
                self._text.rstrip() + ending,
                self._plain[: len(self._text.rstrip())] + ending,
            )
        try:
            self._data = json.loads(self._plain)
        except json.JSONDecodeError as error:
            raise Refused(
                f"{path} is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}."
            ) from None
        except (ValueError, RecursionError):
            raise Refused(f"{path} holds JSON that is too deep or too large to read.") from None
        self._top = len(self._plain) - len(self._plain.lstrip())
        if not isinstance(self._data, dict):
            raise self._not_an_object("the file's contents", self._top)

    def entry(self, section: str, name: str) -> object:
        servers = self._data.get(section)
        if servers is not None and not isinstance(servers, dict):
            raise self._not_an_object(f'"{section}"', self._members(self._top)[section].start)
        return (servers or {}).get(name)

    def text_with(self, section: str, name: str, entry: dict[str, Any]) -> str:
        if self.entry(section, name) == entry:
            return self._text
        if self._data.get(section) is None:
            return self._set(self._top, section, {name: entry}, depth=1)
        return self._set(self._members(self._top)[section].start, name, entry, depth=2)

    def _not_an_object(self, what: str, at: int) -> Refused:
        line = self._text.count("\n", 0, at) + 1
        return Refused(f"In {self.path}, line {line}, {what} should be an object in {{ }}.")

    def _members(self, brace: int) -> dict[str, _Member]:
        """Of the object that opens there. As for the hosts, the last of a repeated key counts."""
        members, at = {}, brace + 1
        while self._plain[at := self._skip(at)] != "}":
            key, at = _DECODER.raw_decode(self._plain, at)
            start = self._skip(at)
            _, at = _DECODER.raw_decode(self._plain, start)
            members[key] = _Member(start, at)
        return members

    def _skip(self, at: int) -> int:
        gap = _GAP.match(self._plain, at)
        return gap.end() if gap else at

    def _set(self, brace: int, key: str, value: object, depth: int) -> str:
        text, members = self._text, self._members(brace)
        indented = re.search(r'^([ \t]+)"', self._plain, re.MULTILINE)
        unit = indented[1] if indented else "  "
        newline = "\r\n" if "\r\n" in text else "\n"
        written = json.dumps(value, indent=unit).replace("\n", newline + unit * depth)
        if key in members:
            return text[: members[key].start] + written + text[members[key].end :]
        # A new member goes first, so that no comma or comment of the others has to move.
        after = "," if members else newline + unit * (depth - 1) if text[brace + 1] == "}" else ""
        return f"{text[: brace + 1]}{newline}{unit * depth}{json.dumps(key)}: {written}{after}{text[brace + 1 :]}"


def _blank(pattern: re.Pattern[str], text: str) -> str:
    def blanked(match: re.Match[str]) -> str:
        unclosed = match[0].startswith("/*") and not match[0][2:].endswith("*/")
        return re.sub(r"[^\r\n]", " ", match[0]) if match[1] and not unclosed else match[0]

    return pattern.sub(blanked, text)


def _read(path: Path) -> str:
    if not path.exists():
        return ""
    if not path.is_file() or path.stat().st_size > LARGEST_FILE:
        raise Refused(f"{path} should be a file of at most {LARGEST_FILE // 10**6} MB.")
    try:
        return decode(path.read_bytes())
    except UnicodeError as error:
        raise Refused(f"{path}: {error}.") from None
