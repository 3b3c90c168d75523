"""How a saved game of each earlier version becomes the next. Released upgrades never change."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final

Data = dict[str, Any]


def _to_version_2(saved: Data) -> Data:
    """Adds what expansions need, and names the colour whose book is being drawn."""
    colours = ["green", "blue", "red", "yellow", "purple"]
    steps = [["book", colours[row[2]], 0] if row[0] == "book" else row for row in saved["steps"]]
    players = [seat | {"own": [], "brew": _brew_to_version_2(seat["brew"])} for seat in saved["players"]]
    return saved | {"version": 2, "drawn": [], "steps": steps, "players": players}


def _brew_to_version_2(brew: Data) -> Data:
    places = range(len(brew["pot"]))
    guises = {str(place): "" for place in places if place >= len(places) - brew["inert"]}
    # Yellow 2 remembered how many chips came before the doubled one, and now its place from 1.
    memory = {
        name: value + 1 if name == "yellow:2" and value else value for name, value in brew["memory"].items()
    }
    return brew | {
        "guises": guises,
        "memory": memory,
        "bowl": [],
        "counters": {},
        "held": {},
        "opening": None,
    }


# Entry n rewrites version n + 1 as version n + 2.
SNAPSHOT_UPGRADES: Final[list[Callable[[Data], Data]]] = [_to_version_2]
