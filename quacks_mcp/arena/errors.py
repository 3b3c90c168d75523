"""What can go wrong with a tournament, and with one entrant."""

from __future__ import annotations

import importlib.util
from collections.abc import Iterable
from difflib import get_close_matches


class TournamentError(ValueError):
    """The tournament cannot start or go on. The message says why, and what to do."""


class GameStopped(TournamentError):
    """A game could not go on. What its agents had said, by seat, is still worth keeping."""

    def __init__(self, message: str, number: int = 0, transcripts: dict[int, str] | None = None) -> None:
        super().__init__(message)
        self.number = number
        self.transcripts = transcripts or {}


class Foul(Exception):
    """An entrant gave no legal move. `kind` is error, exit, timeout or illegal."""

    def __init__(
        self, kind: str, message: str, traceback: str = "", *, final: bool = False, again: bool = False
    ) -> None:
        super().__init__(kind, message, traceback)
        self.kind = kind
        self.message = message
        self.traceback = traceback
        self.final = final  # the entrant cannot play on in this game
        self.again = again  # it only repeats the last fault, and is not counted


def need_extra(module: str, extra: str, purpose: str) -> None:
    if importlib.util.find_spec(module) is None:
        raise TournamentError(
            f'{purpose} needs the {extra} extra. In a clone of quacks-mcp: pip install ".[{extra}]"'
        )


def guess(word: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """A sentence that suggests the nearest known word, or nothing."""
    near = get_close_matches(word[:100].lower(), list(known), 1, likeness)
    return f" Did you mean {near[0]}?" if near else ""
