"""Slow work, in low-priority worker processes. In a thread it would slow every game, since threads take turns."""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache, partial
from typing import Any, TypeVar

import anyio
from anyio import from_thread, to_thread

from quacks_engine import Refusal
from quacks_mcp.tables import limits
from quacks_mcp.tables.errors import Busy, Refused

T = TypeVar("T")

_NICENESS = 10
_SLOW_THREADS = 32
_in_move: ContextVar[Callable[..., Any] | None] = ContextVar("in_move", default=None)


class _TurnedSlow(BaseException):
    """A move has turned out to need slow work."""


def think_in_move(work: Callable[..., T], *plain_data: object) -> T:
    """`work(*plain_data)`, from within a move: in a worker if the server has them, and otherwise here."""
    hand_over = _in_move.get()
    result: T = work(*plain_data) if hand_over is None else hand_over(work, *plain_data)
    return result


def is_handed_over() -> bool:
    """Whether slow work must go through `think_in_move` here."""
    return _in_move.get() is not None


class Thinker:
    """Moves and analyses queue apart, so that no bot waits for someone's review. Workers start on demand."""

    def __init__(self, processes: bool) -> None:
        self._processes = processes
        if processes:  # anyio starts them with `python -m`, which would import from the working folder
            os.environ["PYTHONSAFEPATH"] = "1"
        workers = min(8, max(2, (os.cpu_count() or 1) - 1))
        self._for_moves = anyio.CapacityLimiter(workers)
        self._for_analysis = anyio.CapacityLimiter(workers)
        self._slow_threads = anyio.CapacityLimiter(_SLOW_THREADS)
        self._thoughts = 0

    async def think(self, work: Callable[..., T], *plain_data: object) -> T:
        if self._thoughts >= limits.MOST_THOUGHTS:
            raise Busy(f"The server is busy with {limits.MOST_THOUGHTS} other analyses. Try again soon.")
        self._thoughts += 1
        try:
            if self._processes:
                return await _in_worker(self._for_analysis, work, *plain_data)
            return await to_thread.run_sync(work, *plain_data, limiter=self._for_analysis)
        finally:
            self._thoughts -= 1

    async def move(self, attempt: Callable[[], T]) -> T:
        """Run `attempt` here, which is far cheaper than on a thread. If it turns slow, start it again on one."""
        try:
            return _attempt(attempt, _give_up)
        except _TurnedSlow:
            pass
        hand_over = (
            partial(from_thread.run, partial(_in_worker, self._for_moves)) if self._processes else None
        )
        return await to_thread.run_sync(_attempt, attempt, hand_over, limiter=self._slow_threads)


def _attempt(attempt: Callable[[], T], hand_over: Callable[..., Any] | None) -> T:
    earlier = _in_move.set(hand_over)
    try:
        return attempt()
    finally:
        _in_move.reset(earlier)


def _give_up(*_: object) -> None:
    raise _TurnedSlow


async def _in_worker(limiter: anyio.CapacityLimiter, work: Callable[..., T], *plain_data: object) -> T:
    from anyio import to_process

    run: Callable[[bytes], T] = _work
    job = pickle.dumps((work, plain_data))  # unpacked by `_work`, so that its imports run at low priority too
    try:
        try:
            return await to_process.run_sync(run, job, cancellable=True, limiter=limiter)
        except anyio.BrokenWorkerProcess:  # it may have died while idle
            return await to_process.run_sync(run, job, cancellable=True, limiter=limiter)
    except (anyio.BrokenWorkerProcess, OSError) as error:
        raise Busy(
            "The process that thinks for this server failed. Nothing was changed; try again."
        ) from error


def _work(job: bytes) -> Any:
    _step_back()
    work, plain_data = pickle.loads(job)
    try:
        return work(*plain_data)
    except (Refusal, Refused) as refusal:  # not every kind can be pickled
        raise Refused(str(refusal)) from None


@cache
def _step_back() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which lets calls finish
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if sys.platform != "win32":
        os.nice(_NICENESS)
