"""Games as their last move left them, since opening one costs as much as a move."""

from quacks_mcp.tables.limits import MOST_OPEN_GAMES
from quacks_mcp.tables.storage.store import Saved
from quacks_mcp.tables.storage.writer import Update


class Recent:
    """Only for one person against bots, where hardly anyone else changes the game between two calls."""

    def __init__(self) -> None:
        self._games: dict[str, Saved] = {}

    def keep(self, key: str, saved: Saved, update: Update) -> None:
        old = saved.table
        if old.settings.mode != "virtual" or len(old.people()) > 1:
            return
        old.game.entries.clear()  # as if it had just been loaded
        (old.game.events or []).clear()
        table = type(old)(old.name, old.game, old.dealer, old.seats, old.settings)
        table.practice = old.practice
        self._games[key] = Saved(table, saved.seat, saved.id, update.revision, update.size, update.snapshot)
        for oldest in list(self._games)[:-MOST_OPEN_GAMES]:  # all that one person may have take about 30 MB
            self.take(oldest)

    def take(self, key: str) -> Saved | None:
        """It is forgotten here, so that a move which fails halfway leaves nothing behind."""
        return self._games.pop(key, None)
