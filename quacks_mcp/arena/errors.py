"""What can go wrong with a tournament, and with one entrant."""

from __future__ import annotations

from difflib import get_close_matches
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterable


class TournamentError(ValueError):
    """The tournament cannot start or go on. The message says why, and what to do."""


class Foul(Exception):
    """An entrant gave no legal move. `kind` is error, exit, timeout or illegal."""

    def __init__(self, kind: str, message: str, traceback: str = "", *, final: bool = False) -> None:
        super().__init__(kind, message, traceback)
        self.kind = kind
        self.message = message
        self.traceback = traceback
        self.final = final  # the entrant cannot play on in this game


def guess(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests the nearest known word, or nothing."""
    near = get_close_matches(word[:100].lower(), list(known), 1)
    return f" Did you mean {near[0]}?" if near else ""
