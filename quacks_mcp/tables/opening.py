"""Setting up a new table, and opening a saved one."""

from collections.abc import Sequence
from typing import Any

from quacks_engine import Dealer, Game, Options
from quacks_mcp.tables.names import game_name
from quacks_mcp.tables.seats import seat_everyone
from quacks_mcp.tables.table import Settings, Table
from quacks_strategy.bots import DEFAULT_BOT


def new_table(
    name: str, opponents: Sequence[str] | None, options: Options, settings: Settings, seed: str | None
) -> Table:
    """A game that has run on to its first decision. Its creator has seat 0."""
    names, seats = seat_everyone(name, [DEFAULT_BOT] if opponents is None else opponents, real_table=False)
    table = Table(game_name(), Game(names, options), Dealer(seed), seats, settings)
    table.start()
    return table


def saved_table(name: str, data: dict[str, Any]) -> Table:
    return Table.from_data(name, data)
