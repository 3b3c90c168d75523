"""An MCP client for tests, which remembers its seat."""

import os
import sys
from contextlib import asynccontextmanager, contextmanager

from mcp import Client, StdioServerParameters

from quacks_mcp.cli.demo_player import next_call
from quacks_mcp.server import build_server
from quacks_mcp.tables.host import Host
from quacks_mcp.tables.storage.store import Store
from shared_schemas import share_schemas

share_schemas()


class Player:
    def __init__(self, client, seat=None):
        self.client, self.seat = client, seat
        self.state = self.text = None

    async def raw(self, tool, **arguments):
        if self.seat and tool not in ("new_game", "list_games", "analyze_position"):
            arguments = {"seat": self.seat} | arguments
        return await self.client.call_tool(tool, arguments)

    async def call(self, tool, **arguments):
        result = await self.raw(tool, **arguments)
        self.text = result.content[0].text
        assert not result.is_error, self.text
        if "step" in result.structured_content:
            self.state = result.structured_content
            self.seat = self.state["seat"]
        return result.structured_content

    async def refusal(self, tool, **arguments):
        result = await self.raw(tool, **arguments)
        assert result.is_error, result.content[0].text
        return result.content[0].text

    async def new_game(self, **arguments):
        return await self.call("new_game", **{"opponents": ["steady"]} | arguments)

    async def move(self):
        tool, arguments = next_call(self.state)
        return await self.call(tool, **arguments)

    async def play_until(self, reached):
        while not reached(self.state):
            await self.move()
        return self.state

    async def finish(self):
        return await self.play_until(lambda state: state["status"] == "over")

    async def finish_timidly(self):
        """One chip a round, which is quick to review and full of mistakes."""
        while self.state["status"] != "over":
            is_brewing = self.state["decision"]["kind"] == "brew"
            await (self.call("draw_chip", then_stop=True) if is_brewing else self.move())
        return self.state


@asynccontextmanager
async def in_memory(store=None):
    store = store or Store()
    try:
        async with Client(build_server(Host(store))) as client:
            yield Player(client)
    finally:
        store.close()


@contextmanager
def direct():
    """Straight at the server's tools, which is quicker than through a client."""
    store = Store()
    try:
        yield Player(build_server(Host(store)))
    finally:
        store.close()


@asynccontextmanager
async def over_stdio(**options):
    server = StdioServerParameters(command=sys.executable, args=["-m", "quacks_mcp"], env=dict(os.environ))
    async with Client(server, **options) as client:
        yield Player(client)
