"""The referees of one tournament on one machine, each in a process of its own."""

from __future__ import annotations

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Final, TypeVar, cast

from quacks_mcp.arena.child import Child, Gone
from quacks_mcp.arena.errors import TournamentError
from quacks_mcp.arena.plan import Plan
from quacks_mcp.arena.running.jobs import Check, Job

T = TypeVar("T")

_ATTEMPTS: Final = 3


class Crew:
    """Any number of threads may call `run` at once: each gets a referee that is free."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._lock = threading.Lock()
        self._all: list[Child] = []
        self._free: list[Child] = []
        self._closed = False

    def run(self, job: Job[T]) -> T:
        for _ in range(_ATTEMPTS):
            child, new = self._take()
            try:
                answer = child.ask(self._plan) if new else None
                answer = answer or child.ask(job)
            except Gone:
                child.close()
                continue
            if isinstance(answer, TournamentError):
                child.close()
                raise answer
            self._free.append(child)
            return cast(T, answer)
        raise TournamentError(
            f"A referee's process ended {_ATTEMPTS} times while {job}. If it printed no error, it may have run "
            "out of memory: the same command with fewer --workers carries on."
        )

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for child in self._all:
            child.close()

    def _take(self) -> tuple[Child, bool]:
        with self._lock:
            if self._closed:
                raise TournamentError("The tournament has ended.")
            if self._free:
                return self._free.pop(), False
            self._all.append(Child("quacks_mcp.arena.running.referee_process"))
            return self._all[-1], True


class ThisMachine:
    def __init__(self, plan: Plan, workers: int) -> None:
        self.workers = workers
        self._crew = Crew(plan)
        self._threads = ThreadPoolExecutor(workers)

    def broken(self) -> dict[int, str]:
        return self.submit(Check()).result()

    def submit(self, job: Job[T]) -> Future[T]:
        return self._threads.submit(self._crew.run, job)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._crew.close()
        self._threads.shutdown()
