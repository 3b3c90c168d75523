"""What a bot is."""

from __future__ import annotations

from typing import Protocol

from quacks_engine.moves import Move
from quacks_engine.view import View


class Bot(Protocol):
    """Anything with this one method can take a seat."""

    def choose(self, view: View, /) -> Move:
        """One of `view.legal_moves()`."""
        ...
