"""Past a limit comes a quick refusal that names it, and the server carries on."""

import json

import pytest

from hosted import Web, contents, request, sql, tool_request, until
from quacks_engine import Record
from quacks_mcp.server import arguments
from quacks_mcp.tables import limits


def with_limits(**values):
    return f"from quacks_mcp.tables import limits; vars(limits).update({values})"


def of_size(size, **first):
    """A line that asks for the rules, padded with spaces."""
    message = tool_request("rules")
    text = json.dumps(first | message)
    return message["id"], text.replace('"params":', '"params":' + " " * (size - len(text))).encode()


def test_on_stdio_a_request_that_is_too_large_is_answered_by_its_id(start):
    server = start()
    id_, line = of_size(limits.LARGEST_REQUEST)
    server.write(line + b"\n")
    assert "result" in server.answer(id_)
    for size in (limits.LARGEST_REQUEST + 1, 30 * limits.LARGEST_REQUEST):
        for order in ({}, {"method": 0, "params": 0}, {"params": 0, "id": 0}):
            id_, line = of_size(size, **order)
            server.write(line + b"\r\n")
            assert "at most 1,000,000 bytes" in server.answer(id_)["error"]["message"]
    server.write(b'{"params":{"id":7,"rest":"' + b"x" * limits.LARGEST_REQUEST + b'"}}\n')
    assert "too large" in server.answer(None)["error"]["message"]
    server.write(b"\n\xff\xfe not JSON\n")
    assert server.new_game()["step"] == 0


def test_over_http_it_is_refused_whether_or_not_its_size_is_declared(serve):
    web, message = serve().web(), tool_request("rules")
    assert web.fetch(message, body=of_size(limits.LARGEST_REQUEST)[1])[0] == 200
    status, text = web.fetch(message, body=b"{", headers={"Content-Length": str(limits.LARGEST_REQUEST + 1)})
    assert (status, "at most 1,000,000 bytes" in text) == (413, True)
    assert web.fetch(message, body=iter([of_size(limits.LARGEST_REQUEST + 1)[1]]))[0] == 413


def test_long_lists_long_texts_and_names_that_are_not_one_plain_line_are_refused(start, home):
    server = start()
    seat = server.new_game()["seat"]
    before = contents(home)
    assert "250 items" in server.refusal("buy", seat=seat, chips=["orange1"] * (arguments.LONGEST_LIST + 1))
    assert "4000 characters" in server.refusal("rules", topic="x" * (arguments.LONGEST_TEXT + 1))
    assert len(server.refusal("get_state", seat=seat, include=["x"] * 100_000)) < 300
    for name in ("two\nlines", "a\u2028b", "\x1b[31mred", "a\u202eb", "nul\0", "x" * 41):
        for given in ({"name": name, "opponents": ["steady"]}, {"opponents": [f"guest:{name}"]}):
            assert "one line of plain text" in server.refusal("new_game", **given)
    assert contents(home) == before


def test_a_caller_has_only_so_many_games(serve, start, home):
    few = with_limits(MOST_OPEN_GAMES=2, MOST_GAMES=4)
    server, anonymous = start(first=few), serve(first=few).web()
    first, _ = server.new_game(), server.new_game()
    assert "2 unfinished games" in server.refusal("new_game", opponents=["steady"])
    server.call("manage_game", seat=first["seat"], action="abandon")
    server.new_game()

    anonymous.new_game(), anonymous.new_game()
    assert "2 unfinished games" in anonymous.refusal("new_game", opponents=["steady"])
    sql(home, "UPDATE games SET created = created - 8 * 24 * 3600")
    anonymous.new_game(), server.new_game()

    assert "4 saved games" in server.refusal("new_game", opponents=["steady"])
    server.call("manage_game", seat=first["seat"], action="delete")
    server.new_game()


@pytest.mark.parametrize("limit", [{"MOST_CALLS": 3}, {"LARGEST_STEPS": 12_000}])
def test_a_game_cannot_grow_past_what_a_record_may_hold(start, limit):
    server = start(first=with_limits(**limit))
    seat = server.new_game(mode="table", opponents=["friend"], hints=False)["seat"]
    results = [server.result("correct", seat=seat, rubies=rubies) for rubies in range(2, 12)]
    accepted = [result["structuredContent"] for result in results if not result.get("isError")]
    assert 3 <= len(accepted) < 10
    assert "has reached the limit" in results[-1]["content"][0]["text"]
    assert server.call("manage_game", seat=seat, action="abandon")["status"] == "over"
    record = Record.from_data(server.state(seat, include=["record"])["record"])
    assert record.replay().players[0].rubies == accepted[-1]["you"]["rubies"]
    assert len(record.dumps().encode()) < 12_500


def test_only_so_many_calls_may_wait(serve):
    web = serve(first=with_limits(MOST_WAITS_A_GAME=2, MOST_WAITS=3)).web()
    (crowded, anna), (second, _), (third, _) = games = [web.with_guest() for _ in range(3)]
    for seat, _ in games:
        web.call("draw_chip", seat=seat, then_stop=True)

    def wait(seat, then):
        begun = web.begin(tool_request("get_state", seat=seat, wait_seconds=25))
        until(lambda: web.waiting() == then)
        return begun

    waits = [wait(crowded, 1), wait(crowded, 2)]
    assert "at most 2 for a game" in web.refusal("get_state", seat=crowded, wait_seconds=25)
    last = wait(second, 3)
    assert "3 in all" in web.refusal("get_state", seat=third, wait_seconds=25)
    for uris, says in ((["quacks://rules"], "3 in all"), (["quacks://rules"] * 401, "at most 400")):
        listen = request("subscriptions/listen", notifications={"resourceSubscriptions": uris})
        assert says in web.ask(listen)["error"]["message"]
    assert web.state(third)["status"] == "waiting"
    web.play_on(web.state(anna))
    assert [Web.finish(begun)[0] for begun in waits] == [200, 200]
    assert web.state(third, wait_seconds=0.01)["status"] == "waiting"
    last.close()


def test_only_so_many_may_listen_and_one_who_leaves_makes_room(serve):
    web = serve(first=with_limits(MOST_LISTENERS=1)).web()
    listen = request("subscriptions/listen", notifications={"resourceSubscriptions": ["quacks://rules"]})
    for _ in range(2):
        stream = web.begin(listen)
        until(web.waiting)
        assert "1 listeners, the limit" in web.ask(listen)["error"]["message"]
        stream.close()
        until(lambda: not web.waiting())


def test_the_docs_state_the_limits_as_they_are(pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "hosting.md").read_text(encoding="utf-8")
    stated = page.partition("## Limits")[2].partition("\n## ")[0].replace("|", " ").split()
    numbers = {
        name: value for name, value in vars(limits).items() if name.isupper() and name != "LARGEST_STEPS"
    }
    numbers |= {"list": arguments.LONGEST_LIST, "text": arguments.LONGEST_TEXT}
    assert [name for name, value in numbers.items() if f"{value:,}" not in stated] == []
