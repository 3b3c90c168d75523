"""Where a plan's jobs are done."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterable
from concurrent.futures import Future
from typing import Final, Protocol, TypeVar

from quacks_mcp.arena.errors import TournamentError, need_extra
from quacks_mcp.arena.plan import MODEL, Plan
from quacks_mcp.arena.running.crew import ThisMachine
from quacks_mcp.arena.running.jobs import Job

T = TypeVar("T")

MODEL_WORKERS: Final = 4


class Venue(Protocol):
    @property
    def workers(self) -> int: ...

    def broken(self) -> dict[int, str]:
        """Why each entrant that cannot start here cannot, by its place in the plan."""

    def submit(self, job: Job[T]) -> Future[T]: ...

    def close(self) -> None: ...


def open_venue(plan: Plan, cluster: str | None, workers: int | None) -> contextlib.closing[Venue]:
    if cluster:
        need_extra("distributed", "cluster", "--cluster")
        from quacks_mcp.arena.running.cluster import Cluster

        return contextlib.closing(Cluster(plan, cluster, workers))
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    # A language model's game waits for its provider, not for a core.
    return contextlib.closing(
        ThisMachine(plan, workers or (MODEL_WORKERS if plan.has(MODEL) else cores or 1))
    )


def check_entrants(plan: Plan, venue: Venue) -> None:
    """Raise a `TournamentError` that lists all who cannot start."""
    if broken := venue.broken():
        raise cannot_start(
            [(plan.contestants[place].agent, why) for place, why in broken.items()],
            len(plan.contestants) - len(broken),
        )


def cannot_start(broken: Iterable[tuple[str, str]], others: int = 0) -> TournamentError:
    """From each agent and its trouble."""
    troubles = [f"{agent[:200]} cannot start: {why}" for agent, why in broken]
    count = [f"{len(troubles)} entrants cannot start."] * (len(troubles) > 1)
    advice = [f"With --skip-broken, the other {others} play."] * (others > 1)
    return TournamentError("\n\n".join([*count, *troubles, *advice]))
