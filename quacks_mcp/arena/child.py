"""Child processes that can be timed and ended, and that never outlive their parent.

`ProcessPoolExecutor` will not do: it cannot end one hung worker, leaves its workers behind after a kill, and
runs the user's main script again.
"""

from __future__ import annotations

import contextlib
import os
import pickle
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from typing import IO, Any, Final

import psutil

INSIDE: Final = "QUACKS_IN_TOURNAMENT"
EXCUSED: Final = "excused"  # while a child has this file in its scratch folder, its clock stands still
_GRACE: Final = 2.0  # seconds between asking a process to end and killing it
_RUNNING: Final[set[Process]] = set()


class Gone(Exception):
    """The child ended before it answered."""


class Process:
    """A program in a process group of its own, so that Ctrl-C misses it. Its children end with it."""

    def __init__(self, command: Sequence[str], **how: Any) -> None:
        if sys.platform == "win32":
            how["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
        else:
            how["process_group"] = 0
        self.popen = subprocess.Popen(command, **how)
        self._ending = threading.Lock()
        _RUNNING.add(self)

    def end(self) -> None:
        with self._ending:
            if self not in _RUNNING:
                return
            # Windows has no signal for a group, and gives a process no chance to end its children.
            children = _descendants(self.popen.pid) if sys.platform == "win32" else []
            self.popen.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.popen.wait(_GRACE)
            self.kill()
            self.popen.wait()
            _kill(children)
            _RUNNING.discard(self)

    def kill(self) -> None:
        if sys.platform != "win32":
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.popen.pid, signal.SIGKILL)
        self.popen.kill()

    def how_it_ended(self) -> str:
        code = self.popen.returncode
        if code >= 0:
            return f"exited with code {code}"
        return f"was ended by signal {-code} ({signal.strsignal(-code)})"


def _descendants(pid: int) -> list[psutil.Process]:
    with contextlib.suppress(psutil.Error):
        return list(psutil.Process(pid).children(recursive=True))
    return []


def _kill(processes: list[psutil.Process]) -> None:
    """And wait, since Windows deletes no file that one of them has open."""
    for process in processes:
        with contextlib.suppress(psutil.Error):
            process.kill()
    deadline = time.monotonic() + _GRACE
    while any(map(_is_alive, processes)) and time.monotonic() < deadline:
        time.sleep(0.01)


def _is_alive(process: psutil.Process) -> bool:
    with contextlib.suppress(psutil.NoSuchProcess):
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    return False


class Child(Process):
    """One of our modules, which answers each message with one of its own.

    Its one argument is a scratch folder, which whichever of the two processes lasts longer removes.
    """

    def __init__(self, module: str, output: IO[bytes] | None = None) -> None:
        self.scratch = tempfile.mkdtemp(prefix="quacks-")
        # A fixed hash seed keeps a bot that iterates over a set of strings deterministic.
        environment = {"PYTHONHASHSEED": "0", **os.environ, INSIDE: str(os.getpid())}
        command = [sys.executable, "-P", "-m", module, self.scratch]
        super().__init__(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=output, env=environment
        )
        self.timed_out = False
        self._deadline: float | None = None
        self._excused = self._most_excused = 0.0
        self._closed = threading.Event()
        self._watch: threading.Thread | None = None

    def ask(self, message: object, seconds: float | None = None, excusable: float = 0.0) -> Any:
        """On top of its `seconds`, the child may be `EXCUSED` for up to `excusable` more."""
        requests, answers = self.popen.stdin, self.popen.stdout
        assert requests is not None
        assert answers is not None
        if seconds is not None:
            self._excused, self._most_excused = 0.0, excusable
            self._deadline = time.monotonic() + seconds
            if self._watch is None:
                self._watch = threading.Thread(target=self._keep_time, daemon=True)
                self._watch.start()
        try:
            requests.write(pickle.dumps(message))
            requests.flush()
            answer = pickle.load(answers)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            self._deadline = None
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.popen.wait(_GRACE)  # for its own exit code
            self.end()
            raise Gone from None
        self._deadline = None
        return answer

    def close(self) -> None:
        self._closed.set()
        self.end()
        for pipe in (self.popen.stdin, self.popen.stdout):
            with contextlib.suppress(OSError):
                assert pipe is not None
                pipe.close()
        shutil.rmtree(self.scratch, ignore_errors=True)

    def _keep_time(self) -> None:
        # A thread, because waiting on a pipe with a timeout is slower, and impossible on Windows.
        now = time.monotonic()
        while not self._closed.wait(0.05):
            deadline, before, now = self._deadline, now, time.monotonic()
            if deadline is None:
                continue
            if self._excused < self._most_excused and os.path.exists(os.path.join(self.scratch, EXCUSED)):
                self._excused += now - before
            if now > deadline + self._excused:
                self.timed_out = True
                self.end()
                return


def serve(answer: Callable[[Any], object], scratch: str, *, tidy_on_signal: bool = False) -> None:
    """The child's side: answer messages until the parent has gone. Whatever is printed goes to stderr.

    It then ends its own children and removes its scratch folder; with `tidy_on_signal`, on SIGTERM too.
    """
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    def stop(*_: object) -> None:
        children = _descendants(os.getpid())
        for process in list(_RUNNING):
            process.kill()
        _kill(children)
        shutil.rmtree(scratch, ignore_errors=True)
        os._exit(0)

    def watch() -> None:
        # Not `os.getppid`: on Windows it never changes, and may name a virtual environment's launcher.
        with contextlib.suppress(psutil.NoSuchProcess):
            parent = psutil.Process(int(os.environ[INSIDE]))
            while _is_alive(parent):
                time.sleep(0.25)
        stop()

    if tidy_on_signal:
        signal.signal(signal.SIGTERM, stop)
    threading.Thread(target=watch, daemon=True).start()
    try:
        while True:
            answers.write(pickle.dumps(answer(pickle.load(requests))))
            answers.flush()
    except (EOFError, BrokenPipeError):
        pass
    except BaseException:
        traceback.print_exc()
    stop()
