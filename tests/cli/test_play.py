"""`quacks-mcp play`: its refusals, and who can reach its page."""

import socket
from contextlib import closing

import httpx2
import pytest
from typer.testing import CliRunner

from quacks_mcp.cli.app import build_app
from quacks_mcp.cli.browser_board import board_app
from quacks_mcp.server import build_server
from quacks_mcp.tables.host import Host
from quacks_mcp.tables.storage.store import Store


@pytest.fixture
async def web():
    with closing(Store()) as store:
        transport = httpx2.ASGITransport(board_app(build_server(Host(store)), "secret"))
        async with httpx2.AsyncClient(transport=transport, base_url="http://127.0.0.1") as client:
            yield client


@pytest.mark.anyio
async def test_the_page_needs_its_secret_address_and_a_loopback_name(web):
    assert (await web.get("/secret/")).status_code == 200
    assert (await web.get("/")).status_code == 404
    assert (await web.post("/guess/call", json={"name": "new_game", "arguments": {}})).status_code == 404
    assert (await web.get("/secret/", headers={"host": "elsewhere.invalid"})).status_code == 400


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("body", "status"),
    [
        ('{"name": "list_games", "arguments": {}}', 400),
        ('{"name": "stop", "arguments": []}', 400),
        ('{"name": ["stop"], "arguments": {}}', 400),
        ("not json", 400),
        ("[" * 9_000, 400),
        (" " * 20_000, 413),
    ],
    ids=lambda value: str(value)[:30],
)
async def test_only_the_pages_own_calls_are_passed_on(web, body, status):
    assert (await web.post("/secret/call", content=body)).status_code == status


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["no-such-game"], "No game is called"),
        (["--opponent", "wizard"], "is not an opponent"),
        (["amber-toad", "--books", "2"], "keeps its own players and rules"),
        (["--watch"], "needs a game"),
    ],
)
def test_play_says_what_is_wrong(arguments, reason):
    result = CliRunner().invoke(build_app(), ["play", "--no-browser", *arguments])
    assert result.exit_code == 1
    assert reason in result.output


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = CliRunner().invoke(build_app(), ["play", "--no-browser", "--port", str(port)])
    assert result.exit_code == 1
    assert f"Cannot listen on port {port}" in result.output
