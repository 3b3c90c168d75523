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
import threading
import time
import traceback
from collections.abc import Callable, Sequence
from typing import Any, Final

INSIDE: Final = "QUACKS_IN_TOURNAMENT"
_GRACE: Final = 2.0  # seconds between asking a process to end and killing it
_RUNNING: Final[set[Process]] = set()


class Gone(Exception):
    """The child ended before it answered."""


class Process:
    """A program in a process group of its own, so that Ctrl-C misses it and its children end with it."""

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
            self.popen.terminate()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.popen.wait(_GRACE)
            self.kill()
            self.popen.wait()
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


class Child(Process):
    """One of our modules, which answers each message with one of its own."""

    def __init__(self, module: str, *arguments: str) -> None:
        # A fixed hash seed keeps a bot that iterates over a set of strings deterministic.
        environment = {"PYTHONHASHSEED": "0", **os.environ, INSIDE: str(os.getpid())}
        command = [sys.executable, "-P", "-m", module, *arguments]
        super().__init__(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
        self.timed_out = False
        self._deadline: float | None = None
        self._closed = threading.Event()
        self._watch: threading.Thread | None = None

    def ask(self, message: object, seconds: float | None = None) -> Any:
        requests, answers = self.popen.stdin, self.popen.stdout
        assert requests is not None
        assert answers is not None
        if seconds is not None:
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
            self.close()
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

    def _keep_time(self) -> None:
        # A thread, because waiting on a pipe with a timeout is slower, and impossible on Windows.
        while not self._closed.wait(0.05):
            deadline = self._deadline
            if deadline is not None and time.monotonic() > deadline:
                self.timed_out = True
                self.end()
                return


def serve(answer: Callable[[Any], object], scratch: str | None = None) -> None:
    """The child's side: answer messages until the parent has gone. Whatever is printed goes to stderr.

    A child with a `scratch` folder removes it and ends its own children, even when asked to terminate.
    """
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    def stop(*_: object) -> None:
        for process in list(_RUNNING):
            process.kill()
        if scratch is not None:
            shutil.rmtree(scratch, ignore_errors=True)
        os._exit(0)

    def watch(parent: int) -> None:
        while os.getppid() == parent:
            time.sleep(0.25)
        stop()

    if scratch is not None:
        signal.signal(signal.SIGTERM, stop)
    threading.Thread(target=watch, args=[os.getppid()], daemon=True).start()
    try:
        while True:
            answers.write(pickle.dumps(answer(pickle.load(requests))))
            answers.flush()
    except (EOFError, BrokenPipeError):
        pass
    except BaseException:
        traceback.print_exc()
    stop()
