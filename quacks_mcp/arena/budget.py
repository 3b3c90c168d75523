"""Keeps a tournament with language models within its tokens, and stops it only between seeds."""

from __future__ import annotations

from quacks_mcp.arena.ledger import Ledger
from quacks_mcp.arena.plan import GameResult
from quacks_mcp.arena.schedule import Schedule


class Budget:
    """A seed is begun only if it, and all that are under way, are expected to fit."""

    def __init__(self, most: int | None, estimate: float, schedule: Schedule, ledger: Ledger) -> None:
        self._most = most
        self._estimate = estimate  # for a game, until some have been played
        self._schedule = schedule
        self._ledger = ledger
        self._played = ledger.count()
        self.spent = ledger.tokens()
        self._admitted = schedule.round_up(ledger.reach())  # the games of every seed that has been begun

    def admit(self, game: int) -> bool:
        if self._most is not None and game >= self._admitted:
            wanted = self._schedule.round_up(game + 1)
            each = (
                self.spent / self._played if self._played >= self._schedule.games_per_seed else self._estimate
            )
            if self.spent + each * (wanted - self._played) > self._most:
                return False
            self._admitted = wanted
        return True

    def charge(self, games: list[GameResult]) -> None:
        self._played += len(games)
        self.spent += sum([game.tokens for game in games])
