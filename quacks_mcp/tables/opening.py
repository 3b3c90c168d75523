"""Setting up a new table, and opening a saved one."""

from collections.abc import Sequence
from typing import Any

from quacks_engine import Dealer, Game, Options
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.names import game_name
from quacks_mcp.tables.real.table import RealTable
from quacks_mcp.tables.seats import FRIEND, seat_everyone
from quacks_mcp.tables.table import Settings, Table
from quacks_strategy.bots.registry import DEFAULT_BOT


def new_table(
    name: str, opponents: Sequence[str] | None, options: Options, settings: Settings, seed: str | None
) -> Table:
    """A game that has run on to its first decision. Its creator has seat 0."""
    real = settings.mode == "table"
    if real and (seed is not None or not options.sets):
        raise Refused(
            "At a real table nothing is left to the server's chance: give no seed, and name the books."
        )
    usual = [FRIEND if real else DEFAULT_BOT]
    names, seats = seat_everyone(name, usual if opponents is None else opponents, real)
    game = Game(
        names, options, unfollowed=[number for number, seat in enumerate(seats) if seat.player == FRIEND]
    )
    table = (RealTable if real else Table)(game_name(), game, None if real else Dealer(seed), seats, settings)
    table.start()
    return table


def saved_table(name: str, data: dict[str, Any]) -> Table:
    return (RealTable if data["settings"]["mode"] == "table" else Table).from_data(name, data)
