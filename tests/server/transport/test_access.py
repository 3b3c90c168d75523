"""Who gets in, and what they are shown. Nothing here listens on, or sends to, any address but loopback."""

import json
import re
import socket
import stat

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from hosted import request, tool_request
from quacks_mcp.server.transport.access import Access
from quacks_mcp.server.transport.tokens import Tokens, read_tokens
from quacks_mcp.tables.errors import Refused

ANNA, BEN = "a-token-that-is-annas-own", "a-token-that-is-bens-own"
ROUTES = [{"message": request("tools/list")}, {"path": "/health"}, {"path": "/elsewhere"}]
NEVER_LISTEN = """
import socket
def bind(self, address):
    raise SystemExit(99)
socket.socket.bind = bind
"""


@pytest.fixture
def tokens(tmp_path):
    file = tmp_path / "tokens"
    file.write_text(f"anna {ANNA}\nben {BEN}\n")
    return file


def names(caller):
    return [game["game"] for game in caller.call("list_games")["games"]]


def test_every_route_checks_host_and_origin(serve):
    web = serve().web()
    for route, usual in zip(ROUTES, (200, 200, 404), strict=True):
        for headers, status in [
            ({}, usual),
            ({"Host": f"LocalHost:{web.port}", "Origin": "http://localhost:6274"}, usual),
            ({"Host": "[::1]"}, usual),
            ({"Host": "rebound.example"}, 421),
            ({"Host": "localhost.rebound.example"}, 421),
            ({"Host": "localhost:80@rebound.example"}, 421),
            ({"Host": ""}, 421),
            ({"Origin": "https://rebound.example"}, 403),
            ({"Origin": "http://127.0.0.1.rebound.example"}, 403),
            ({"Origin": "null"}, 403),
            ({"X-Forwarded-For": "a proxy's client"}, 403),
        ]:
            assert web.fetch(**route, headers=headers)[0] == status, (route, headers)


def test_behind_a_proxy_the_public_name_and_listed_origins_are_accepted(serve, tokens):
    options = ["--allow-host", "Quacks.example", "--allow-origin", "app://desktop"]
    web = serve("--tokens", tokens, *options).web(ANNA)
    proxied = {"Host": "quacks.example", "X-Forwarded-For": "a proxy's client"}
    for origin, status in [("https://quacks.example", 200), ("app://desktop", 200), ("app://other", 403)]:
        assert web.fetch(request("tools/list"), headers=proxied | {"Origin": origin})[0] == status


def test_without_tokens_it_refuses_to_start_for_any_other_address(start):
    for options in (["--host", "0.0.0.0"], ["--allow-host", "quacks.example"]):
        server = start("serve", "--http", *options, first=NEVER_LISTEN)
        assert server.wait() == 1
        assert "needs bearer tokens" in server.log


@pytest.mark.parametrize("address", ["", "::", "0", "192.0.2.1", "127.0.0.1.example", "::ffff:192.0.2.1"])
def test_only_loopback_is_exempt_from_tokens(address, tokens):
    with pytest.raises(Refused, match="needs bearer tokens"):
        Access(address)
    assert Access(address, Tokens(tokens)).address == address


def test_a_port_in_use_or_an_http_option_without_http_is_explained(start):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        server = start("serve", "--http", "--port", taken.getsockname()[1])
        assert (server.wait(), "Try another --port" in server.log) == (1, True)
    server = start("serve", "--port", "0")
    assert (server.wait(), "Add --http" in server.log) == (1, True)


def test_with_tokens_only_the_health_route_is_open(serve, tokens):
    server = serve("--tokens", tokens)
    for token in (None, "wrong", ANNA[:-1], ANNA + "x", "anna"):
        assert [server.web(token).fetch(**route)[0] for route in ROUTES] == [401, 200, 401]
    assert server.web().fetch(request("tools/list"), headers={"Authorization": f"Basic {ANNA}"})[0] == 401
    assert [server.web(ANNA).fetch(**route)[0] for route in ROUTES] == [200, 200, 404]
    assert ANNA[:-1] not in server.log


def test_each_caller_lists_only_their_own_games_and_an_anonymous_one_none(serve, start, tokens):
    guarded = serve("--tokens", tokens)
    anna, ben, anonymous, local = guarded.web(ANNA), guarded.web(BEN), serve().web(), start()
    games = [caller.new_game(opponents=["guest"]) for caller in (anna, ben, local, anonymous)]
    assert ben.state(games[0]["guest_seats"]["Guest"])["you"]["name"] == "Guest"
    assert [names(caller) for caller in (anna, ben, local)] == [[game["game"]] for game in games[:3]]
    assert names(anonymous) == []


@pytest.mark.anyio
async def test_callers_are_told_apart_in_the_older_protocol_too(serve, tokens):
    server = serve("--tokens", tokens)
    own = {token: server.web(token).new_game()["game"] for token in (ANNA, BEN)}
    for token, game in own.items():
        async with (
            httpx2.AsyncClient(headers={"Authorization": f"Bearer {token}"}, trust_env=False) as http,
            Client(streamable_http_client(server.web().url, http_client=http), mode="legacy") as client,
        ):
            listed = await client.call_tool("list_games", {})
        assert [found["game"] for found in listed.structured_content["games"]] == [game]


@pytest.mark.anyio
async def test_a_private_address_is_opt_in_personal_revocable_and_never_logged(serve, start, tokens):
    said = start("invite", "Zoë", "--tokens", tokens, "--at", "https://Quacks.example/").printed
    path, token = re.search(r"https://quacks\.example(/p/(\w+)/mcp)", said).groups()
    assert "Whoever sees it can" in said
    listing = {"message": tool_request("list_games"), "path": path}
    assert serve("--tokens", tokens).web().fetch(**listing)[0] == 401
    assert start("serve", "--http", "--private-addresses", first=NEVER_LISTEN).wait() == 1

    server = serve("--tokens", tokens, "--private-addresses")
    web = server.web()
    async with (
        httpx2.AsyncClient(trust_env=False) as http,
        Client(
            streamable_http_client(web.url.replace("/mcp", path), http_client=http), mode="legacy"
        ) as client,
    ):
        game = (await client.call_tool("new_game", {"opponents": ["steady"]})).structured_content["game"]
    assert (names(server.web(token)), names(server.web(ANNA))) == ([game], [])
    for wrong in (path.replace("/mcp", "0/mcp"), f"{path}/more", "/.well-known/oauth-protected-resource"):
        assert web.fetch(**listing | {"path": wrong})[0] == 404
    assert (web.fetch(**listing, body="{")[0], web.fetch(**listing)[0]) == (400, 200)

    assert start("revoke", "ZOË", "--tokens", tokens).wait() == 0
    assert (web.fetch(**listing)[0], names(server.web(ANNA))) == (404, [])
    again = start("invite", "zoë", "--tokens", tokens).printed.split()[-1]
    assert names(server.web(again)) == [game]
    assert (token in server.log, "begun by token:zoë" in server.log) == (False, True)


def test_a_second_invitation_says_that_the_first_stands(start, tokens):
    first = start("invite", "cleo", "--tokens", tokens)
    assert (first.wait(), first.log) == (0, "")
    second = start("invite", "ANNA", "--tokens", tokens)
    assert second.wait() == 0
    assert "ANNA already had 1 token, still valid" in second.log


@pytest.mark.parametrize(
    ("at", "address"),
    [("http://127.0.0.1:8000/mcp", "http://127.0.0.1:8000"), ("http://q.example", "https://q.example")],
)
def test_a_private_address_is_in_the_clear_only_on_loopback(start, tokens, at, address):
    assert f"address: {address}/p/" in start("invite", "cleo", "--tokens", tokens, "--at", at).printed


@pytest.mark.parametrize("text", ["", f"anna {ANNA}\nhalf a line"])
def test_a_file_of_tokens_that_is_emptied_or_spoilt_lets_nobody_in(serve, tokens, text):
    server = serve("--tokens", tokens)
    callers = server.web(ANNA), server.web()
    tokens.write_text(text)
    assert [web.fetch(request("tools/list"))[0] for web in callers] == [401, 401]
    assert "Nobody is let in" in server.log


def test_a_seat_key_shows_in_nothing_that_a_rival_or_the_log_can_see(serve, start, tokens):
    server = serve("--tokens", tokens)
    creator, guest = server.web(ANNA), server.web(BEN)
    created = creator.new_game(opponents=["guest:Ben", "guest:Cleo"], aids="odds")
    ben, secrets = created["guest_seats"]["Ben"], [created["seat"], created["guest_seats"]["Cleo"]]
    for key in (*secrets, ben):
        creator.call("draw_chip", seat=key)
        creator.refusal("buy", seat=key, chips=key)
    tools = [tool["name"] for tool in guest.ask(request("tools/list"))["result"]["tools"]]
    template = {"type": "ref/resource", "uri": "quacks://seats/{seat}/state"}
    public = [
        guest.ask(request("resources/list")),
        guest.ask(request("resources/templates/list")),
        guest.ask(request("completion/complete", ref=template, argument={"name": "seat", "value": ""})),
        guest.call("list_games"),
        guest.state(ben, include=["record"])["record"],
        guest.state(ben, include=["log"])["log"],
        start("export", created["game"]).printed,
    ]
    own = [guest.state(ben, include=["rivals"]), *[guest.result(tool, seat=ben) for tool in tools]]
    for name in ("state", "log", "record", "board.svg"):
        own.append(guest.ask(request("resources/read", uri=f"quacks://seats/{ben}/{name}"))["result"])
    assert created["game"] in server.log
    assert [key for key in (*secrets, ben) if key in json.dumps(public) + server.log] == []
    assert [key for key in secrets if key in json.dumps(own)] == []


def test_a_crash_is_logged_without_the_key_and_changes_nothing(start):
    broken = """
    from quacks_mcp.tables.table import Table
    def crash(table, *_):
        raise RuntimeError(table.seats[0].key)
    Table.end_move = Table.to_data = Table.view = crash
    """
    seat = start().new_game()["seat"]
    server = start(first=broken)
    assert server.refusal("draw_chip", seat=seat).startswith("Internal error")
    assert "error" in server.ask(request("resources/read", uri=f"quacks://seats/{seat}/state"))
    assert "RuntimeError: [seat key]" in server.log
    assert seat not in server.log
    assert start().state(seat)["step"] == 0


def test_every_seat_is_told_of_a_chosen_seed_even_if_it_never_asks(start):
    server = start()
    for seed, told in (({"seed": 7}, True), ({}, False)):
        created = server.result("new_game", opponents=["guest:A", "guest:B"], fortune_cards=False, **seed)
        a, b = created["structuredContent"]["guest_seats"].values()
        for result in (created, server.result("get_state", seat=a), server.result("draw_chip", seat=b)):
            assert ("seed" in result["content"][0]["text"]) == told
            assert ("seed" in json.dumps(result["structuredContent"])) == told


def test_only_its_owner_can_read_the_database_or_a_backup(start, home, tmp_path):
    def modes(*paths):
        return {stat.S_IMODE(path.stat().st_mode) for path in paths}

    careless = "import os; os.umask(0)"
    server = start(first=careless)
    server.new_game()
    assert start("backup", tmp_path / "copy.db", first=careless).wait() == 0
    files = list(home.iterdir())
    assert (len(files), modes(*files, tmp_path / "copy.db"), modes(home)) == (3, {0o600}, {0o700})
    server.end()
    for file in files:
        file.chmod(0o644)  # as after copying a backup into place
    start().ask(tool_request("list_games"))
    assert modes(*files) == {0o600}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_of_tokens_is_read_however_it_was_saved(tmp_path, encoding):
    file = tmp_path / "tokens"
    file.write_bytes(f"# who plays\r\n\r\n Anna:  {ANNA}  # her laptop\r\nben\t{BEN}==".encode(encoding))
    assert read_tokens(file) == {ANNA: "anna", f"{BEN}==": "ben"}


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("# nobody\n", "has no tokens"),
        (f"anna {ANNA}\n{BEN}", "line 2: write a one-word name"),
        ("anna short", "line 1: .* at least 20"),
        (f"anna {ANNA}\nben {ANNA}", "line 2: another caller has this token"),
    ],
)
def test_a_bad_file_of_tokens_is_refused_without_quoting_it(tmp_path, text, says):
    file = tmp_path / "tokens"
    file.write_text(text)
    with pytest.raises(Refused, match=says) as refusal:
        read_tokens(file)
    assert "a-token" not in str(refusal.value)
