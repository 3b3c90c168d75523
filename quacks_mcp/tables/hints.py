"""The best move in one line, for games with `hints`."""

from typing import Any

from quacks_engine import View, load, save
from quacks_mcp.tables.table import Table


def hint_job(table: Table, seat: int) -> tuple[dict[str, Any], int, float] | None:
    """The arguments for `hint`, if this seat should get one now."""
    if not table.settings.hints or not table.has_decision(seat) or table.need(seat):
        return None
    game, doubt = table.advice_game(seat)
    return save(game), seat, doubt


def hint(saved: dict[str, Any], seat: int, doubt: float) -> str:
    from quacks_strategy.advice import best_move_line  # only a worker should pay for the search's imports

    return best_move_line(View(load(saved, events=False), seat), doubt)
