"""Who sits where, and with which seed. Games and seeds both count from 0."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from hashlib import blake2b
from typing import Final

from quacks_mcp.arena.plan import Plan
from quacks_mcp.arena.running.designs import Design, Gauntlet, OneTable, WholeField

SCHEDULE_VERSION: Final = 2


@dataclass
class _Stage:
    """The games from one change of the field to the next."""

    game: int
    seed: int
    design: Design
    catch_up: list[int] = field(default_factory=list)  # the design's seeds that are played first
    resume: int = 0  # the design's seed that follows them
    weight: float = 1.0

    @property
    def caught_up(self) -> int:
        return self.game + len(self.catch_up) * self.design.games_per_seed


class Schedule:
    """`joined` has, for each late entry, the games and the entrants that there were before it."""

    def __init__(
        self,
        entrants: int,
        seats: int,
        version: int = 1,
        joined: tuple[tuple[int, int], ...] = (),
        gauntlet: bool = False,
    ) -> None:
        fields = [*[before for _, before in joined], entrants]
        design = Gauntlet if gauntlet else WholeField if version == 1 else OneTable
        self._stages = [_Stage(0, 0, design(fields[0], seats))]
        for (games, before), after in zip(joined, fields[1:], strict=True):
            self._join(games, before, after, seats)

    def round_up(self, games: int) -> int:
        """To whole rotations, and no fewer than it takes for late entries to catch up."""
        stage = self._stages[-1]
        rotations = max(0, -((stage.caught_up - games) // stage.design.rotation))
        return stage.caught_up + rotations * stage.design.rotation

    def seed_of(self, game: int) -> int:
        stage = self._stage_of(game)
        return stage.seed + (game - stage.game) // stage.design.games_per_seed

    def games_of(self, seed: int) -> range:
        stage = self._stage_with(seed)
        start = stage.game + (seed - stage.seed) * stage.design.games_per_seed
        return range(start, start + stage.design.games_per_seed)

    def weight(self, seed: int) -> float:
        """What each of its games counts for in an average, so that every entrant faces the same field."""
        return self._stage_with(seed).weight

    def table(self, game: int) -> list[int]:
        """The entrant in each seat."""
        stage = self._stage_of(game)
        place, turn = divmod(game - stage.game, stage.design.games_per_seed)
        past = place - len(stage.catch_up)
        seed = stage.catch_up[place] if past < 0 else stage.resume + past
        return stage.design.table(seed * stage.design.games_per_seed + turn)

    def _stage_of(self, game: int) -> _Stage:
        return next(stage for stage in reversed(self._stages) if stage.game <= game)

    def _stage_with(self, seed: int) -> _Stage:
        return next(stage for stage in reversed(self._stages) if stage.seed <= seed)

    def _join(self, games: int, before: int, after: int, seats: int) -> None:
        """Of the larger field's tables, only those with a newcomer are played: the old games are the others.

        In a small field that would take more games than a fresh start. There the newcomers play about as often
        as the others did, and the old games count for less.
        """
        ends = [*[stage.game for stage in self._stages[1:]], games]
        old = sum([(end - s.game) * s.weight for s, end in zip(self._stages, ends, strict=True)]) / seats
        odds = math.comb(after, seats) / math.comb(before, seats) - 1  # that a table has a newcomer
        balanced = round(old * odds)
        design = OneTable(after, seats)
        rounds = math.ceil(games / before)  # the tables that each of the others has had
        tables: list[int] = []
        seed = 0
        while seed * seats < rounds * after or len(tables) < min(balanced, old / 2):
            tables += [seed] * (max(design.guests(seed)) >= before)
            seed += 1
        if len(tables) < balanced:
            for stage in self._stages:
                stage.weight *= len(tables) / (old * odds)
        resume = seed + -seed % (design.rotation // seats)
        self._stages.append(_Stage(games, self.seed_of(games), design, tables, resume))


def schedule_of(plan: Plan) -> Schedule:
    return Schedule(len(plan.contestants), plan.players, plan.schedule, plan.joined, bool(plan.field))


def version_for(entrants: int, seats: int) -> int:
    """A field that nearly fits one table can all play on every seed, which cancels more luck."""
    return 1 if entrants <= seats + 1 else SCHEDULE_VERSION


def derive(seed: str, *labels: object) -> str:
    """A new seed that follows from `seed`, and does not give it away."""
    message = "/".join([*map(str, labels), seed])
    return blake2b(message.encode("utf-8", "surrogatepass"), digest_size=16).hexdigest()
