"""Tournaments between bots, MCP agents and language models."""

from __future__ import annotations

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from quacks_mcp.arena.errors import TournamentError
    from quacks_mcp.arena.results import Comparison, FaultGroup, Results, Standing
    from quacks_mcp.arena.run import run_tournament
    from quacks_mcp.arena.settings import Entrant, Tournament

__all__ = [
    "Comparison",
    "Entrant",
    "FaultGroup",
    "Results",
    "Standing",
    "Tournament",
    "TournamentError",
    "run_tournament",
]

_HOMES = {
    "Comparison": "results",
    "Entrant": "settings",
    "FaultGroup": "results",
    "Results": "results",
    "Standing": "results",
    "Tournament": "settings",
    "TournamentError": "errors",
    "run_tournament": "run",
}


def __getattr__(name: str) -> Any:
    # Referees and bots start in this package too, and need neither pydantic nor numpy.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_HOMES[name]}"), name)
