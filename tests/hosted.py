"""Real server processes, and light clients that speak to them in raw JSON-RPC."""

import http.client
import json
import os
import re
import select
import signal
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path
from textwrap import dedent

from quacks_mcp.cli.demo_player import next_call

VERSION = "2026-07-28"
META = {"io.modelcontextprotocol/protocolVersion": VERSION, "io.modelcontextprotocol/clientCapabilities": {}}
PATIENCE = 60  # seconds; only a failing test waits this long
_IDS = count(1)


def until(reached):
    deadline = time.monotonic() + PATIENCE
    while not (found := reached()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.005)
    return found


def request(method, **params):
    return {"jsonrpc": "2.0", "id": next(_IDS), "method": method, "params": params | {"_meta": META}}


def tool_request(tool, /, **arguments):
    return request("tools/call", name=tool, arguments=arguments)


def next_move(state):
    """The demo player's call at this state, safe to retry."""
    tool, arguments = next_call(state)
    return tool, arguments | {"seat": state["seat"], "step": state["step"]}


def sql(home, statement, *values):
    with closing(sqlite3.connect(home / "games.db", isolation_level=None)) as db:
        return db.execute(statement, values).fetchall()


def contents(home):
    """Everything that is stored."""
    return [sql(home, f"SELECT * FROM {table}") for table in ("games", "seats", "calls")]


class Gone(Exception):
    """The server ended without answering."""


class Caller:
    """What a client does, given `ask`."""

    def result(self, tool, /, **arguments):
        answer = self.ask(tool_request(tool, **arguments))
        assert "result" in answer, answer
        return answer["result"]

    def call(self, tool, /, **arguments):
        result = self.result(tool, **arguments)
        assert not result.get("isError"), result["content"][0]["text"]
        return result["structuredContent"]

    def refusal(self, tool, /, **arguments):
        result = self.result(tool, **arguments)
        assert result.get("isError"), result["content"][0]["text"]
        return result["content"][0]["text"]

    def new_game(self, **arguments):
        return self.call("new_game", **{"opponents": ["steady"], "fortune_cards": False} | arguments)

    def with_guest(self, **arguments):
        """The keys of a game's creator and of its guest, Anna."""
        state = self.new_game(**{"opponents": ["guest:Anna"]} | arguments)
        return state["seat"], state["guest_seats"]["Anna"]

    def state(self, seat, **arguments):
        return self.call("get_state", seat=seat, **arguments)

    def move(self, state):
        tool, arguments = next_move(state)
        return self.call(tool, **arguments)

    def play_on(self, state):
        """Until the game is over or waits for someone else."""
        while state["status"] == "your_move":
            state = self.move(state)
        return state


class Process(Caller):
    """One `quacks-mcp`. As a caller it speaks on stdio, with any number of calls under way."""

    def __init__(self, nursery, arguments, home, first):
        self._nursery, self._unread, self._answers = nursery, b"", {}
        self.notices, self.status = [], None
        (theirs_in, self._input), (self._output, theirs_out) = os.pipe(), os.pipe()
        self._log = tempfile.TemporaryFile("a+b")  # noqa: SIM115
        order = {"arguments": list(map(str, arguments)), "home": str(home), "first": dedent(first)}
        self.pid = nursery.ask(order, [theirs_in, theirs_out, self._log.fileno()])
        os.close(theirs_in)
        os.close(theirs_out)

    @property
    def log(self):
        return os.pread(self._log.fileno(), 1 << 24, 0).decode()

    def write(self, data):
        while data:
            data = data[os.write(self._input, data) :]

    def send(self, *messages):
        self.write("".join(json.dumps(message) + "\n" for message in messages).encode())
        return [message.get("id") for message in messages]

    def answer(self, id_):
        while id_ not in self._answers:
            self.hear()
        return self._answers.pop(id_)

    def hear(self):
        while b"\n" not in self._unread:
            if not self._read():
                raise Gone(self.log)
        line, _, self._unread = self._unread.partition(b"\n")
        message = json.loads(line)
        if "id" in message:
            self._answers[message["id"]] = message
        else:
            self.notices.append(message)

    def has_answered(self, id_):
        return id_ in self._answers

    def ask(self, message):
        return self.answer(*self.send(message))

    def _read(self):
        assert select.select([self._output], [], [], PATIENCE)[0], f"no answer\n{self.log}"
        data = os.read(self._output, 1 << 16)
        self._unread += data
        return data

    def read_until(self, pattern):
        """What it prints up to the end of this pattern."""
        while not (found := re.search(pattern.encode(), self._unread)):
            assert self._read(), self.log
        text, self._unread = self._unread[: found.end()], self._unread[found.end() :]
        return text.decode()

    def hang_up(self):
        if self._input is not None:
            os.close(self._input)
            self._input = None

    def wait(self):
        """The exit status, once the process has ended by itself."""
        if self.status is None:
            while self._read():
                pass
            self.status = self._nursery.ask({"reap": self.pid})
        return self.status

    @property
    def printed(self):
        self.wait()
        return self._unread.decode()

    def end(self, how=None):
        if self.status is None:
            os.kill(self.pid, how or signal.SIGKILL)
        return self.wait()

    def close(self):
        self.end()
        self.hang_up()
        os.close(self._output)
        self._log.close()

    def web(self, token=None):
        return Web(int(until(lambda: re.search(r"http://127\.0\.0\.1:(\d+)/mcp", self.log))[1]), token)


class Web(Caller):
    """A caller over HTTP, with a new connection for each request, so that threads can share it."""

    path = "/mcp"

    def __init__(self, port, token):
        self.port, self.url = port, f"http://127.0.0.1:{port}/mcp"
        self._credentials = {"Authorization": f"Bearer {token}"} if token else {}

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def begin(self, message=None, path=None, headers=None, body=None):
        connection, path = self.connect(), path or self.path
        usual = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
        if message:
            body = body or json.dumps(message)
            usual |= {"MCP-Protocol-Version": VERSION, "Mcp-Method": message["method"]}
            if name := message["params"].get("name") or message["params"].get("uri"):
                usual["Mcp-Name"] = name
        with suppress(BrokenPipeError, ConnectionResetError):  # a refusal may come before the body is sent
            connection.request(
                "POST" if body else "GET", path, body, usual | self._credentials | (headers or {})
            )
        return connection

    @staticmethod
    def finish(connection):
        with closing(connection), connection.getresponse() as response:
            return response.status, response.read().decode()

    def fetch(self, *arguments, **options):
        return self.finish(self.begin(*arguments, **options))

    def ask(self, message):
        return json.loads(self.fetch(message)[1])

    def waiting(self):
        return json.loads(self.fetch(path="/health")[1])["waiting"]


class Nursery:
    def __init__(self):
        self._channel, theirs = socket.socketpair()
        with theirs:
            script = Path(__file__).with_name("nursery.py")
            self._process = subprocess.Popen([sys.executable, script], stdin=theirs)

    def ask(self, order, streams=()):
        socket.send_fds(self._channel, [json.dumps(order).encode()], streams)
        return int(self._channel.recv(100))

    @contextmanager
    def starting(self, home):
        """Gives a function that starts a `Process`. They all end with the block."""
        started = []

        def start(*arguments, home=home, first=""):
            for ended in [process for process in started[:-20] if process.status is not None]:
                started.remove(ended)  # some tests start hundreds
                ended.close()
            started.append(Process(self, arguments, home, first))
            return started[-1]

        try:
            yield start
        finally:
            for process in started:
                process.close()

    def close(self):
        self._channel.close()
        self._process.wait()
