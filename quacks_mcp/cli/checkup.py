"""What `quacks-mcp doctor` looks at."""

import logging
import os
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import Any, Literal, NamedTuple, TextIO

import anyio
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client

from quacks_engine import game
from quacks_mcp.cli.host_config import HostConfig
from quacks_mcp.cli.hosts import ENTRY_NAME, HOSTS, Machine, entry_for, host_named
from quacks_mcp.server.app import text_of
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.storage.adoption import is_adopted
from quacks_mcp.tables.storage.copies import examine
from quacks_mcp.tables.storage.database import read_only
from quacks_mcp.tables.storage.places import earlier_databases
from quacks_mcp.tables.storage.salvage import Survey, games_in, scratch_copy
from quacks_mcp.tables.storage.store import Store

_ERROR_LINES = 5


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]
    text: str


def check_build() -> Finding:
    if str(game.__file__).endswith(".py"):
        return Finding(
            "ok", "The engine is plain Python. The compiled wheel plays the same, several times faster."
        )
    return Finding("ok", "The engine is compiled.")


def check_data() -> list[Finding]:
    """The games, and the places from which earlier versions' games have come."""
    return [_check_games(), *map(_check_earlier, earlier_databases())]


def _check_games() -> Finding:
    with closing(Store()) as store:
        path = store.database.path
        try:
            games = examine(store.database).whole
        except Refused as refusal:
            return Finding("FAIL", str(refusal))
    if cause := read_only(path):
        return Finding("FAIL", f"No move can be saved: {cause}.")
    return Finding("ok", f"Saved games: {games}, in {path.parent}")


def _check_earlier(file: Path) -> Finding:
    state = Survey()
    try:
        with scratch_copy(file) as db:
            games = sum([1 for _ in games_in(db, state)])
    except (Refused, OSError, sqlite3.Error) as error:
        return Finding("FAIL", f"An earlier version's games in {file} cannot be read: {error}")
    if not is_adopted(file):
        return Finding("FAIL", f"An earlier version's games in {file} have not been copied yet: {games}")
    damage = f" There, {state.damage()}." if state.damage() else ""
    return Finding("note", f"Games copied from an earlier version's {file}: {games}.{damage}")


def check_hosts(only: str | None, config: Path | None, timeout: float) -> list[Finding]:
    """A host that was asked for must have an entry; the others are checked if they have one."""
    hosts = {name: host for name, host in HOSTS.items() if not only or host is host_named(only)}
    if config and not only:
        raise Refused(f"With --config, also name the host: {', '.join(HOSTS)}.")
    findings = []
    for name, host in hosts.items():
        path = config or host.locate(Machine.here())
        mend = f"Run: quacks-mcp install {name}" + (f' --config "{config}"' if config else "")
        try:
            entry = HostConfig(path, comments=host.comments).entry(host.section, ENTRY_NAME)
        except (Refused, OSError) as error:
            findings.append(Finding("FAIL", f"{host.title}: {error}"))
            continue
        if entry is not None:
            verdict, text = _start(entry, timeout)
            findings.append(
                Finding(verdict, f"{host.title} ({path}): {text}" + f"\n      {mend}" * (verdict != "ok"))
            )
        elif only:
            findings.append(
                Finding("FAIL", f'{host.title}: {path} has no server called "{ENTRY_NAME}". {mend}')
            )
    if findings:
        return findings
    verdict, text = _start(entry_for(), timeout)
    nowhere = (
        "No host's file lists Quacks (an installed .mcpb is not listed). To add it: quacks-mcp install HOST"
    )
    return [Finding(verdict, f"This installation: {text}"), Finding("note", nowhere)]


def _start(entry: Any, timeout: float) -> Finding:
    """From the root folder and with the barest PATH, as desktop programs do."""
    try:
        environment = {"PATH": os.defpath} | entry.get("env", {})
        root = os.path.abspath(os.sep)
        server = StdioServerParameters(
            command=entry["command"], args=entry.get("args", []), env=environment, cwd=root
        )
    except (AttributeError, KeyError, TypeError, ValueError):
        return Finding(
            "FAIL", 'the entry needs "command" as text, and may have "args" (a list) and "env" (an object).'
        )
    if not shutil.which(
        os.path.join(root, server.command) if os.sep in server.command else server.command,
        path=environment["PATH"],
    ):
        return Finding("FAIL", f"a host would not find the program {server.command}.")
    logging.getLogger("mcp").setLevel(logging.CRITICAL)  # the finding says it in a line, without tracebacks
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as errors:
        try:
            return anyio.run(_converse, server, errors, timeout)
        except Exception as error:  # the SDK wraps whatever went wrong in groups
            while isinstance(error, ExceptionGroup):
                error = error.exceptions[0]
            errors.seek(0)
            said = "".join(f"\n      | {line.rstrip()[:200]}" for line in errors.readlines()[-_ERROR_LINES:])
            why = f"no answer in {timeout:g} s" if isinstance(error, TimeoutError) else str(error)
            return Finding("FAIL", f"the server did not start ({why}).{said}")


async def _converse(server: StdioServerParameters, errors: TextIO, timeout: float) -> Finding:
    began = time.monotonic()
    with anyio.fail_after(timeout):
        async with Client(stdio_client(server, errlog=errors)) as client:
            tools = [tool.name for tool in (await client.list_tools()).tools]
            seconds = time.monotonic() - began
            if "list_games" not in tools:
                return Finding("FAIL", "a server started, but it is not Quacks.")
            games = await client.call_tool("list_games", {})
    if games.is_error:
        return Finding("FAIL", f"the server starts, but cannot open its games. {text_of(games)}")
    return Finding("ok", f"starts in {seconds:.1f} s with {len(tools)} tools, and opens its games.")
