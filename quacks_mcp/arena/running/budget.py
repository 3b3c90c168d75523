"""Keeps a tournament with language models within its tokens, and stops it only between seeds."""

from __future__ import annotations

from typing import Final

from quacks_mcp.arena.errors import TournamentError
from quacks_mcp.arena.plan import MODEL, GameResult, Plan
from quacks_mcp.arena.running.ledger import Ledger
from quacks_mcp.arena.running.schedule import schedule_of

# For one seat at one game: what examples/scripted_model.py takes, and half as much again for a better player's
# extra decisions. Asking the coach doubles the calls, and without odds each chip takes one. Each expansion
# adds as much again.
TOKENS: Final = {"odds": 200_000, "coach": 600_000, "none": 1_100_000}


class Budget:
    """A seed is begun only if it, and all that are under way, are expected to fit within `most` tokens."""

    def __init__(self, plan: Plan, ledger: Ledger, most: int | None) -> None:
        self.spent = ledger.tokens()
        self._most = most
        self._schedule = schedule_of(plan)
        self._played = ledger.count()
        self._seed = len(self._schedule.games_of(0))
        self._admitted = ledger.reach() and self._end_of_seed(ledger.reach() - 1)
        models = [contestant.kind == MODEL for contestant in plan.contestants]
        rotating = len(models) - plan.field  # a gauntlet's field sits at every table
        seated = sum(models[rotating:]) + (plan.players - plan.field) * sum(models[:rotating]) / rotating
        longer = 1 + len(plan.options.get("expansions", ()))
        self._estimate = TOKENS[plan.aids] * longer * seated

    def forecast(self, total: int) -> str:
        """Raises a `TournamentError` if not even the first seed fits."""
        each, seed = self._each(), self._seed
        if not self.admit(0):
            raise TournamentError(
                f"max_tokens: one seed ({seed} games) takes about {each * seed:,.0f} tokens. Allow at least that."
            )
        left = total - self._played
        basis = "as so far" if self._played >= seed else "mostly input; a model that reasons takes more"
        return f"Estimate: {each * left:,.0f} tokens for {left:,} games ({basis})."

    def admit(self, game: int) -> bool:
        if self._most is not None and game >= self._admitted:
            wanted = self._end_of_seed(game)
            if self.spent + self._each() * (wanted - self._played) > self._most:
                return False
            self._admitted = wanted
        return True

    def charge(self, games: list[GameResult]) -> None:
        self._played += len(games)
        self.spent += sum([game.tokens for game in games])

    def _end_of_seed(self, game: int) -> int:
        return self._schedule.games_of(self._schedule.seed_of(game)).stop

    def _each(self) -> float:
        return self.spent / self._played if self._played >= self._seed else self._estimate
