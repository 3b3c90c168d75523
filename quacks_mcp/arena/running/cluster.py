"""The same jobs on a Dask cluster. Each of its workers keeps a crew, as this machine would."""

from __future__ import annotations

import contextlib
import hashlib
import itertools
import pickle
import secrets
import threading
import time
from collections import Counter
from concurrent.futures import Future
from typing import Any, Final, TypeVar

import distributed
from distributed.comm import inproc
from distributed.comm.addressing import resolve_address

from quacks_mcp.arena.errors import TournamentError
from quacks_mcp.arena.plan import Plan
from quacks_mcp.arena.running.crew import Crew
from quacks_mcp.arena.running.jobs import Check, Job

T = TypeVar("T")

CONNECT_SECONDS: Final = 20
WORKER_SECONDS: Final = 120
_IDLE_SECONDS: Final = 60.0  # then a worker takes the tournament for killed, and lets its crew go
_RECOUNT_SECONDS: Final = 5.0

_Client: Any = distributed.Client  # it has no types
_lock = threading.Lock()
_crews: dict[str, Crew] = {}
_busy: Counter[str] = Counter()
_timers: dict[str, threading.Timer] = {}


class Cluster:
    def __init__(self, plan: Plan, address: str, workers: int | None) -> None:
        # Left alone, Dask learns an address for this process by connecting a socket to a public one.
        inproc.global_manager._ip = inproc.global_manager._ip or "127.0.0.1"
        self._address = address
        self._most = workers
        self._threads, self._counted = 1, -_RECOUNT_SECONDS
        try:
            resolve_address(address)  # a client that fails on it complains again when it is collected
            self._client = _Client(address, set_as_default=False, timeout=CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            raise TournamentError(f"cluster: cannot reach a Dask scheduler at {address}: {error}") from error
        try:
            self._client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except BaseException as error:
            self._client.close()
            if not isinstance(error, TimeoutError):
                raise
            raise TournamentError(
                f"cluster: {address} has no workers. Start some with `dask worker`."
            ) from None
        self._executor = self._client.get_executor(pure=False)
        packed = pickle.dumps(plan)
        # With the entrants' code in the keys, Dask can never answer with another bot's games.
        self._run = f"{hashlib.sha256(packed).hexdigest()[:16]}{secrets.token_hex(4)}"
        self._jobs = itertools.count()
        # As a task, the plan travels once to each worker, and is made again if its holder dies.
        self._plan = self._client.submit(bytes, packed, key=f"plan-{self._run}")

    @property
    def workers(self) -> int:
        if time.monotonic() - self._counted > _RECOUNT_SECONDS:
            with contextlib.suppress(OSError):  # the jobs will fail too, and say why
                self._threads, self._counted = sum(self._client.nthreads().values()), time.monotonic()
        return max(1, min(self._threads, self._most or self._threads))

    def broken(self) -> dict[int, str]:
        checks = [
            self.submit(Check(), workers=[worker], allow_other_workers=True)
            for worker in self._client.nthreads()
        ]
        return dict(sorted([trouble for check in checks for trouble in check.result().items()]))

    def close(self) -> None:
        with contextlib.suppress(Exception):  # a cluster that has gone needs no tidying
            self._executor.shutdown(wait=False)
            self._client.run(_dismiss, self._run, on_error="ignore")
        self._client.close()

    def submit(self, job: Job[T], **where: Any) -> Future[T]:
        result: Future[T] = Future()
        key = f"{type(job).__name__.lower()}-{self._run}-{next(self._jobs)}"

        def deliver(task: Future[T]) -> None:
            try:
                result.set_result(task.result())
            except BaseException as error:
                result.set_exception(self._explain(error))

        try:
            # Pickled, since Dask takes a dataclass apart in search of futures.
            task = self._executor.submit(_do, self._run, self._plan, pickle.dumps(job), key=key, **where)
        except Exception as error:
            raise self._explain(error) from error
        task.add_done_callback(deliver)
        return result

    def _explain(self, error: BaseException) -> TournamentError:
        if isinstance(error, TournamentError):
            return error
        return TournamentError(
            f"The cluster at {self._address} failed ({type(error).__name__}: {str(error)[:300]}). Its scheduler and "
            "workers must be running, with this version of quacks-mcp. Then the same command carries on."
        )


def _do(run: str, plan: bytes, job: bytes) -> object:
    with _lock:
        if run in _timers:
            _timers.pop(run).cancel()
        if run not in _crews:
            _crews[run] = Crew(pickle.loads(plan))
        crew = _crews[run]
        _busy[run] += 1
    try:
        return crew.run(pickle.loads(job))
    finally:
        with _lock:
            _busy[run] -= 1
            if not _busy[run]:
                del _busy[run]
                _timers[run] = threading.Timer(_IDLE_SECONDS, _dismiss, [run, True])
                _timers[run].daemon = True
                _timers[run].start()


def _dismiss(run: str, only_if_idle: bool = False) -> None:
    with _lock:
        if only_if_idle and _busy[run]:
            return
        if run in _timers:
            _timers.pop(run).cancel()
        crew = _crews.pop(run, None)
    if crew is not None:
        crew.close()
