"""`quacks-mcp play`: its refusals, and who can reach its pages. Nothing here listens beyond loopback."""

import json
import socket
from contextlib import closing
from types import SimpleNamespace

import httpx2
import pytest
from typer.testing import CliRunner

from player import Player
from quacks_mcp.cli import browser_board
from quacks_mcp.cli.app import build_app
from quacks_mcp.cli.board_site import Address, BoardSite
from quacks_mcp.server import build_server
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.host import Host
from quacks_mcp.tables.storage.store import LOCAL, Store

DRAW = {"name": "draw_chip", "arguments": {}}
LOOK = {"name": "show_board", "arguments": {"page": "now"}}


@pytest.fixture
async def site():
    """Anna's and Ben's boards, and one that watches Anna's."""
    with closing(Store()) as store:
        server = build_server(host := Host(store))
        rules = {"name": "Anna", "opponents": ["guest:Ben"], "fortune_cards": False}
        state = (await server.call_tool("new_game", rules)).structured_content
        anna, ben = Address(state["seat"]), Address(state["guest_seats"]["Ben"], guest=True)
        watcher = Address(anna.key, watch=True)
        transport = httpx2.ASGITransport(BoardSite(host, [anna, ben, watcher], print).app(["127.0.0.1"]))
        async with httpx2.AsyncClient(transport=transport, base_url="http://127.0.0.1") as web:

            async def call(address, body, **options):
                return await web.post(f"/{address.secret}/call", json=body, **options)

            async def frame(address):
                return json.loads((await call(address, LOOK)).json()["content"][0]["text"])

            yield SimpleNamespace(
                web=web, call=call, frame=frame, anna=anna, ben=ben, watcher=watcher, store=store
            )


@pytest.mark.anyio
async def test_a_page_needs_its_secret_address_a_known_host_and_its_own_origin(site):
    home = site.anna.path(with_key=False)
    assert (await site.web.get(home)).status_code == 200
    assert (await site.web.get("/")).status_code == 404
    assert (await site.web.get(f"/{site.anna.key}/")).status_code == 404
    assert (await site.call(Address("a guess"), DRAW)).status_code == 404
    assert (await site.web.get(home, headers={"host": "elsewhere.invalid"})).status_code == 400
    for origin in ("http://elsewhere.invalid", "http://127.0.0.1:9", "null"):
        assert (await site.call(site.anna, DRAW, headers={"origin": origin})).status_code == 403
    assert (await site.frame(site.anna))["step"] == 0
    await site.call(site.anna, DRAW, headers={"origin": "http://127.0.0.1"})
    assert (await site.frame(site.anna))["step"] == 1


@pytest.mark.anyio
async def test_an_address_is_good_for_one_seat_only(site):
    for_anna = {"name": "draw_chip", "arguments": {"seat": site.anna.key}}
    assert (await site.call(site.ben, for_anna)).status_code == 403
    assert site.anna.key not in (await site.call(site.ben, DRAW)).text
    assert [(await site.frame(address))["step"] for address in (site.anna, site.ben)] == [0, 1]
    assert (await site.web.post(f"/{site.ben.secret}/again")).json()["isError"]


@pytest.mark.anyio
async def test_a_guest_practises_their_own_moments_and_never_reaches_the_hosts_progress(site):
    async def said(path, **body):
        answer = (await site.web.post(path, json=body)).json()
        return None if answer["isError"] else answer["content"][0]["text"]

    def asking(question):
        return {"name": "show_board", "arguments": {"page": question}}

    anna, ben, watcher = (f"/{address.secret}/" for address in (site.anna, site.ben, site.watcher))
    for tool in ("draw_chip", "stop"):
        await said(f"{ben}call", name=tool, arguments={})
    moment = json.loads(await said(f"{ben}call", **asking("review")))["mistakes"][0]["moment"]
    assert await said(f"{anna}practice", moment=moment) is None
    assert await said(f"{watcher}practice", theme="", from_here=False) is None
    practice = await said(f"{ben}practice", moment=moment)
    assert json.loads(await said(f"{practice}call", **LOOK))["players"][0]["name"] == "Ben"
    assert len(site.store.games_of(LOCAL, 5)) == 1
    assert await said(f"{anna}call", **asking("progress"))
    for path in (ben, practice, watcher):
        assert await said(f"{path}call", **asking("progress")) is None
        assert not json.loads(await said(f"{path}call", **LOOK))["coach"]["own"]
    assert (await site.web.post(f"{ben}practice", json={"moment": 1})).status_code == 400


@pytest.mark.anyio
async def test_a_watchers_address_makes_no_move_and_gives_away_no_key(site):
    assert (await site.call(site.watcher, DRAW)).status_code == 400
    as_text = await site.call(site.watcher, {"name": "show_board", "arguments": {}})
    assert "Anna" in as_text.text
    assert site.anna.key not in as_text.text + site.watcher.path(with_key=False)


@pytest.mark.anyio
async def test_only_the_pages_own_calls_are_passed_on(site):
    statuses = {
        '{"name": "list_games", "arguments": {}}': 400,
        '{"name": "new_game", "arguments": {}}': 400,
        '{"name": "stop", "arguments": []}': 400,
        '{"name": ["stop"], "arguments": {}}': 400,
        "not json": 400,
        "[" * 9_000: 400,
        " " * 20_000: 413,
    }
    for body, status in statuses.items():
        assert (await site.web.post(f"/{site.anna.secret}/call", content=body)).status_code == status


def with_adapters(monkeypatch, down=(), **addresses):
    entries = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in addresses.items()}
    links = {name: SimpleNamespace(isup=name not in down) for name in addresses}
    listing = SimpleNamespace(net_if_addrs=lambda: entries, net_if_stats=lambda: links)
    monkeypatch.setattr(browser_board, "psutil", listing)


def test_the_home_network_is_preferred_to_a_containers_and_to_one_that_is_down(monkeypatch):
    with_adapters(
        monkeypatch, ["cable"], lo="127.0.0.1", docker="172.17.0.1", cable="192.168.0.2", wifi="10.0.0.7"
    )
    assert browser_board.home_address(None) == "10.0.0.7"


def test_no_address_that_the_internet_can_reach_is_served(monkeypatch):
    with_adapters(monkeypatch, lo="127.0.0.1", unplugged="169.254.3.4", public="93.184.215.14")
    with pytest.raises(Refused, match="no home network"):
        browser_board.home_address(None)
    for given in ("93.184.215.14", "0.0.0.0", "my-laptop"):
        with pytest.raises(Refused, match="on a home network"):
            browser_board.home_address(given)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["no-such-game"], "No game is called"),
        (["--opponent", "wizard"], "is not an opponent"),
        (["amber-toad", "--books", "2"], "keeps its own players and rules"),
        (["--witch", "silver1"], "herb_witches"),
        (["--watch"], "needs a game"),
        (["--puzzles", "--tutor", "--name", "Ann"], "Leave out --name and --tutor"),
        (["--puzzles", "--books", "5"], "herb_witches"),
        (["--tutor", "--table"], "too late for the tutor"),
        (["--address", "127.0.0.1"], "needs --lan"),
        (["--table", "--books", "random"], "name the books"),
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


@pytest.mark.anyio
@pytest.mark.parametrize(("watch", "order"), [(False, ["Mia", "Claude"]), (True, ["Claude", "Mia"])])
async def test_against_the_assistant_the_browser_opens_the_persons_own_seat(watch, order):
    with closing(Store()) as store:
        rules = {"name": "Claude", "opponents": ["steady", "guest:Mia"]}
        state = (await build_server(Host(store)).call_tool("new_game", rules)).structured_content
        assert list(browser_board._boards(store, state["game"], watch)[1]) == order


@pytest.mark.anyio
async def test_a_heavy_loss_offers_the_next_weaker_bot():
    with closing(Store()) as store:
        player = Player(build_server(host := Host(store)))
        await player.new_game(opponents=["expert", "random"], aids="none", seed="1")
        await player.finish_timidly()
        anna = Address(player.seat)
        transport = httpx2.ASGITransport(BoardSite(host, [anna], print).app(["127.0.0.1"]))
        async with httpx2.AsyncClient(transport=transport, base_url="http://127.0.0.1") as web:
            for easier, bots in [(False, ["expert", "random"]), (True, ["steady", "random"])]:
                led = (await web.post(f"/{anna.secret}/again", json={"easier": easier})).json()
                secret = led["content"][0]["text"].split("/")[1]
                shown = (await web.post(f"/{secret}/call", json=LOOK)).json()["content"][0]["text"]
                frame = json.loads(shown)
                assert [each["name"].lower() for each in frame["players"][1:]] == bots
                assert frame["easier"] is None
