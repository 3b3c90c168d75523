"""Hands out the games that are still to play, and stores each result as it arrives."""

from __future__ import annotations

import queue
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import Any, Final, TypeVar

from quacks_mcp.arena.errors import GameStopped, TournamentError
from quacks_mcp.arena.plan import GameResult
from quacks_mcp.arena.running.budget import Budget
from quacks_mcp.arena.running.jobs import Games, Job
from quacks_mcp.arena.running.ledger import Ledger
from quacks_mcp.arena.running.venues import Venue

J = TypeVar("J", bound=Job[Any])

_JOB_SECONDS: Final = 0.5  # long enough to hide the cost of a job, and short enough to lose to a kill
_LARGEST_JOB: Final = 200


def play_missing(
    venue: Venue,
    ledger: Ledger,
    total: int,
    budget: Budget | None,
    note: Callable[[list[GameResult]], None],
    enough: Callable[[], bool] = lambda: False,
) -> None:
    """After a failure, or once there are `enough`, the games under way are stored if they cost tokens."""
    failure: TournamentError | None = None
    missing = _missing(ledger, total)
    upcoming = next(missing, None)
    arrived: queue.SimpleQueue[Future[list[GameResult]]] = queue.SimpleQueue()
    started: dict[Future[list[GameResult]], float] = {}
    size = 1
    while True:
        # One job waits behind each worker, unless games cost tokens.
        room = venue.workers * (1 if budget else 2)
        while upcoming is not None and len(started) < room and (budget is None or budget.admit(upcoming)):
            games: list[int] = []
            while upcoming is not None and len(games) < min(size, 1 + (total - upcoming) // room):
                games.append(upcoming)
                upcoming = next(missing, None)
            job = venue.submit(Games(tuple(games)))
            started[job] = time.monotonic()
            job.add_done_callback(arrived.put)
        if not started:
            break
        try:
            job = arrived.get(timeout=1)  # Windows does not deliver Ctrl-C to an endless wait
        except queue.Empty:
            continue
        seconds = (time.monotonic() - started.pop(job)) / 2
        try:
            results = job.result()
        except TournamentError as error:
            explained = _with_transcripts(error, ledger)
            if budget is None:
                raise explained from None
            failure, upcoming = failure or explained, None
            continue
        ledger.store(results)
        note(results)
        if budget is None:
            size = max(1, min(int(len(results) * _JOB_SECONDS / max(seconds, 1e-3)), 2 * size, _LARGEST_JOB))
        else:
            budget.charge(results)
        if enough():
            if budget is None:
                return
            upcoming = None
    if failure is not None:
        raise failure


def do_all(venue: Venue, jobs: Iterable[J]) -> Iterator[tuple[J, Any]]:
    """Each job with its result, as they arrive. After a failure, those under way arrive before it is raised."""
    failure: TournamentError | None = None
    waiting = iter(jobs)
    started: dict[Future[Any], J] = {}
    while True:
        for job in islice(waiting, 0 if failure else max(0, venue.workers - len(started))):
            started[venue.submit(job)] = job
        if not started:
            break
        # With a timeout, since Windows does not deliver Ctrl-C to an endless wait.
        for done in wait(started, 1, FIRST_COMPLETED).done:
            job = started.pop(done)
            try:
                result = done.result()
            except TournamentError as error:
                failure = failure or error
            else:
                yield job, result
    if failure is not None:
        raise failure


def _with_transcripts(error: TournamentError, ledger: Ledger) -> TournamentError:
    if not isinstance(error, GameStopped) or not error.transcripts:
        return error
    paths = ledger.keep_transcripts(error.number, error.transcripts, "-stopped")
    return TournamentError(f"{error}\nThe game so far, with the traceback: {', '.join(map(str, paths))}")


def _missing(ledger: Ledger, total: int) -> Iterator[int]:
    reach = ledger.reach()
    return (number for number in range(total) if number >= reach or not ledger.count(number, number + 1))
