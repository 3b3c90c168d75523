"""A program in any language that plays its seat over MCP. It is started afresh for each game."""

from __future__ import annotations

import contextlib
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Final

import uvicorn

from quacks_engine import Bot
from quacks_mcp.arena.child import Process
from quacks_mcp.arena.entrants.loading import tidy
from quacks_mcp.arena.entrants.redaction import redact
from quacks_mcp.arena.entrants.relay import Relay
from quacks_mcp.arena.entrants.seat_server import SeatServer
from quacks_mcp.arena.entrants.seating import Agent, Place
from quacks_mcp.arena.entrants.transcripts import write_transcript
from quacks_mcp.arena.errors import Foul, TournamentError
from quacks_mcp.arena.plan import Contestant

_FAREWELL_SECONDS: Final = 5.0  # to read the result and leave
_LONGEST_OUTPUT: Final = 100_000  # bytes kept, from the end


class McpAgent(Agent):
    def __init__(self, contestant: Contestant, aids: str) -> None:
        self._contestant = contestant
        self._aids = aids

    def check(self) -> None:
        with self._contestant.bundle.folder() as folder:
            self._command(folder, "", "")

    @contextlib.contextmanager
    def sit(self, place: Place) -> Iterator[Bot]:
        relay = Relay(place, self._contestant.seconds)
        server = SeatServer(place, relay, self._aids)
        with contextlib.ExitStack() as stack:
            folder = stack.enter_context(self._contestant.bundle.folder())
            log = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)), "output")
            log.touch()
            with _serving(server) as url, self._running(folder, url, server.key, log, relay):
                try:
                    yield relay
                finally:
                    relay.finish()
            output = _output(log)
        place.printed = redact(output)
        if output or server.refusals:
            place.transcript = write_transcript(self._contestant, refused=server.refusals, output=output)

    def _command(self, folder: Path, url: str, key: str) -> list[str]:
        program, *arguments = [
            word.replace("{url}", url).replace("{seat}", key).replace("{python}", sys.executable)
            for word in self._contestant.target
        ]
        found = shutil.which(folder / program if os.path.dirname(program) else program)
        if found is None:
            raise Foul("exit", f"there is no program {program}, or it may not be run")
        return [str(found), *arguments]

    @contextlib.contextmanager
    def _running(self, folder: Path, url: str, key: str, log: Path, relay: Relay) -> Iterator[None]:
        # A proxy from the environment must not be asked for a loopback address.
        exempt = os.environ.get("no_proxy") or os.environ.get("NO_PROXY") or "localhost"
        direct = exempt if exempt == "*" else f"{exempt},127.0.0.1"
        environment = {
            **os.environ,
            "QUACKS_URL": url,
            "QUACKS_SEAT": key,
            "no_proxy": direct,
            "NO_PROXY": direct,
        }
        try:
            with log.open("ab") as output:
                streams = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
                process = Process(self._command(folder, url, key), cwd=folder, env=environment, **streams)
        except (Foul, OSError) as error:
            why = error.message if isinstance(error, Foul) else error.strerror
            raise TournamentError(f"{self._contestant.agent} cannot start: {why}") from None

        def watch() -> None:
            process.popen.wait()
            ending, last_words = process.how_it_ended(), tidy(redact(_output(log)), folder)
            relay.give_up(Foul("exit", f"the program {ending} before the end", last_words, final=True))

        watcher = threading.Thread(target=watch, daemon=True)
        watcher.start()
        try:
            yield
            watcher.join(_FAREWELL_SECONDS if relay.is_heeded() else 0)
        finally:
            process.end()
            watcher.join()


def _output(log: Path) -> str:
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - _LONGEST_OUTPUT))
        return file.read(_LONGEST_OUTPUT).decode(errors="replace")


@contextlib.contextmanager
def _serving(server: SeatServer) -> Iterator[str]:
    """Streamable HTTP on a free loopback port, without sessions or streams so that any HTTP client will do."""
    app = server.streamable_http_app(json_response=True, stateless_http=True)
    http = uvicorn.Server(uvicorn.Config(app, log_config=None, access_log=False, timeout_graceful_shutdown=1))
    # Unless the protocol is named, asyncio leaves Nagle's algorithm on, and each call takes 40 ms.
    with socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.listen()
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
        thread = threading.Thread(target=http.run, args=[[listener]], daemon=True)
        thread.start()
        try:
            yield url
        finally:
            http.should_exit = True
            thread.join()
