"""Serving a game's boards to browsers: on this machine, and on the home network if asked."""

import socket
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from ipaddress import IPv4Address
from typing import Any

import anyio
import psutil
import segno
import typer
import uvicorn

from quacks_mcp.cli.board_site import Address, BoardSite
from quacks_mcp.server.app import TOOLS, QuacksServer, text_of
from quacks_mcp.server.practising import next_puzzle
from quacks_mcp.server.toolkit import Call
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.faults import Faults
from quacks_mcp.tables.host import Host
from quacks_mcp.tables.opening import read_options
from quacks_mcp.tables.players import users_seat
from quacks_mcp.tables.storage.store import LOCAL, Store

LOOPBACK = "127.0.0.1"
USUAL_PORTS = range(7825, 7835)  # the same after a restart, so that open pages find their game again


@dataclass
class Serving:
    watch: bool = False
    port: int | None = None
    lan: str | None = None  # this machine's address on the home network
    open_browser: bool = True

    def command(self, game: str) -> str:
        """What serves `game` again at the same addresses."""
        flags = ["--watch"] * self.watch + [f"--lan --address {self.lan}"] * bool(self.lan)
        return " ".join(["quacks-mcp play", game, *flags, *[f"--port {self.port}"] * bool(self.port)])


def home_address(given: str | None) -> str:
    """The address to serve `--lan` on. It is never one that the internet can reach."""
    if given is None:
        up = {name for name, link in psutil.net_if_stats().items() if link.isup}
        found = [
            IPv4Address(entry.address)
            for name, entries in psutil.net_if_addrs().items()
            for entry in entries
            if name in up and entry.family == socket.AF_INET
        ]
        homely = [one for one in found if one.is_private and not (one.is_loopback or one.is_link_local)]
        if not homely:
            raise Refused("This machine is on no home network. Join one, or leave --lan out.")
        # Home routers hand out 192.168 or 10; containers and virtual machines favour 172.
        return str(min(homely, key=lambda one: {192: 0, 10: 1}.get(one.packed[0], 2)))
    with suppress(ValueError):
        address = IPv4Address(given.strip())
        if not (address.is_global or address.is_unspecified or address.is_multicast):
            return str(address)
    raise Refused("--address must be this machine's address on a home network, such as 192.168.1.20.")


def serve_board(game: str | None, settings: dict[str, Any], serving: Serving, puzzles: bool = False) -> None:
    """A saved `game`, or else a new one or `puzzles` with these `settings`."""
    hosts = list(dict.fromkeys([LOOPBACK, serving.lan or LOOPBACK]))

    faults = Faults()
    puzzle_rules = read_options(settings, faults) if puzzles and settings else None
    faults.refuse_any()

    def began(title: str) -> None:
        typer.echo(f"Every move is saved. Ctrl+C ends this; to carry on later: {serving.command(title)}")

    async def serve(store: Store, listeners: list[socket.socket]) -> None:
        host, port = Host(store, workers=True), listeners[0].getsockname()[1]
        if puzzles:
            typer.echo("Finding a puzzle…")
            opened = (await next_puzzle(Call("practice", {}, host, LOCAL, None), None, "", puzzle_rules)).name
        else:
            opened = await _new_game(host, settings) if game is None else game.strip().lower()
        title, keys = _boards(store, opened, serving.watch)
        addresses = {
            name: Address(key, serving.watch, guest=not _is_the_users(store, key, serving))
            for name, key in keys.items()
        }
        links = {
            name: f"http://{hosts[-1]}:{port}{address.path(with_key=not serving.lan)}"
            for name, address in addresses.items()
        }
        for name, link in links.items():
            typer.echo(f"{name}'s board: {link}")
            if serving.lan:
                segno.make(link, error="l").terminal(compact=True)
        if serving.lan:
            typer.echo(
                "Each player scans their own code, on the same network. Whoever has a code has that seat."
            )
        if puzzles:
            typer.echo(
                "Every answer is saved. Ctrl+C ends this; to carry on later: quacks-mcp play --puzzles"
            )
        else:
            began(title)
        if serving.open_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[*links.values()][:1], daemon=True).start()
        app = BoardSite(host, list(addresses.values()), began, puzzle_rules).app([*hosts, "localhost"])
        await uvicorn.Server(uvicorn.Config(app, log_level="error", lifespan="off", ws="none")).serve(
            listeners
        )

    with ExitStack() as stack, suppress(KeyboardInterrupt):
        listeners = [stack.enter_context(listener) for listener in _listen(hosts, serving.port)]
        anyio.run(serve, stack.enter_context(closing(Store())), listeners)


def _listen(hosts: list[str], wanted: int | None) -> list[socket.socket]:
    """One port on every host."""
    for port in [*USUAL_PORTS, 0] if wanted is None else [wanted]:
        listeners: list[socket.socket] = []
        try:
            for host in hosts:
                listeners.append(
                    socket.create_server((host, listeners[0].getsockname()[1] if listeners else port))
                )
            return listeners
        except OSError as error:
            failure = f"Cannot listen on port {port} of {host}: {error.strerror}."
            for listener in listeners:
                listener.close()
    raise Refused(f"{failure} Leave --port and --address out to have them found.")


def _is_the_users(store: Store, key: str, serving: Serving) -> bool:
    """On a network only a game's first seat is, and not if a guest began that game."""
    return not serving.lan or (store.open(key).seat == 0 and store.owner_of(key) == LOCAL)


async def _new_game(host: Host, settings: dict[str, Any]) -> str:
    result = await QuacksServer(host, TOOLS).call_tool("new_game", settings | {"assistant": False})
    if result.is_error:
        raise Refused(text_of(result))
    return str(result.structured_content["game"])


def _boards(store: Store, game: str, watch: bool) -> tuple[str, dict[str, str]]:
    """The game's name and seat keys by player: one for a key, all for a name. The browser opens the first."""
    with suppress(Refused):
        saved = store.open(game)
        return saved.table.name, {saved.table.names[saved.seat]: game}
    table = store.open_by_name(game).table
    seats = dict.fromkeys([0 if watch else users_seat(table), *range(len(table.seats))])
    return table.name, {table.names[each]: key for each in seats if (key := table.seats[each].key)}
