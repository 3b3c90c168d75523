"""Goes past every stated limit, at its real value, with each process held to 512 MB of data.

Each refusal must name its limit within a second of CPU time, and a server must play on afterwards.
"""

import sys
from contextlib import suppress

import psutil
from servers import EXPANSIONS, FULL_TABLE, cpu_seconds, servers

from hosted import request, sql, tool_request
from quacks_mcp.tables import limits

CAP = "import resource; resource.setrlimit(resource.RLIMIT_DATA, (512 << 20, 512 << 20))"
HUGE = 10**10  # bytes, in a sparse file
SECONDS = 1.0
missed = []


def expect(what, says, server, ask, allowed=SECONDS):
    """`ask` returns the refusal. With no `server`, it is a command's, and starting up is counted too."""
    pid = server and server.pid
    before = cpu_seconds(pid)
    said = str(ask())
    seconds = cpu_seconds(pid) - before
    if says not in said or seconds > allowed:
        missed.append(what)
    print(
        f"{what:48}{seconds:5.2f} s  {'refused' if says in said else 'NOT REFUSED: ' + said[:200]}",
        flush=True,
    )


def arguments(start, _):
    server = start(first=CAP)
    seat = server.new_game(**FULL_TABLE)["seat"]

    def endless_line():
        server.write(b'{"id":"long","params":"')
        for _ in range(600):
            server.write(b"x" * 10**6)
        server.write(b'"}\n')
        return server.answer("long")

    # A pipe must be read to the end of the line, which takes most of this time.
    expect("A request of 600 MB, on stdio", "1,000,000 bytes", server, endless_line, allowed=3)
    for what, says, tool, given in [
        ("A text of 900,000 characters", "4000 characters", "rules", {"topic": "x " * 450_000}),
        (
            "A list of 200,000 items",
            "250 items",
            "buy",
            {"seat": seat, "chips": ["L"] * 190_000 + [1] * 10_000},
        ),
        (
            "10,000 chips in a short text",
            "250",
            "analyze_position",
            {"round": 1, "pot": ["9999x white1, white1"]},
        ),
        ("A name of 4,000 characters", "40 characters", "new_game", {"name": "x" * 4000}),
        (
            "250 opponents",
            "4 with herb_witches",
            "new_game",
            {"expansions": EXPANSIONS, "opponents": ["steady"] * 250},
        ),
        ("A plan for a billion players", "2 to 4 players", "plan", {"players": 10**9}),
        ("A puzzle's theme of 4,000 characters", "a theme", "practice", {"theme": "ab " * 1333}),
        ("A moment of 4,000 characters", "no moment", "review_game", {"seat": seat, "moment": "m" * 4000}),
        ("A wait of a day", "0 to 25", "get_state", {"seat": seat, "wait_seconds": 86_400}),
    ]:
        expect(what, says, server, lambda: server.refusal(tool, **given))  # noqa: B023
    listen = request(
        "subscriptions/listen", notifications={"resourceSubscriptions": ["quacks://rules"] * 50_000}
    )
    expect("A listener to 50,000 resources", "at most 400", server, lambda: server.ask(listen))
    server.move(server.state(seat))


def bodies(start, _):
    server = start("serve", "--http", "--port", "0", first=CAP)
    web, message = server.web(), tool_request("rules")
    declared = {"body": b"{", "headers": {"Content-Length": str(HUGE)}}
    expect("A request of 10 GB, over HTTP", "413", server, lambda: web.fetch(message, **declared))
    pieces = (b" " * 10**6 for _ in range(600))
    expect("One of 600 MB that declares no size", "413", server, lambda: web.fetch(message, body=pieces))
    web.move(web.new_game(**FULL_TABLE))


def games(start, home):
    server = start(home=(home := home / "games"), first=CAP)
    state = server.new_game(
        mode="table", opponents=["friend"], hints=False, fortune_cards=True, expansions=EXPANSIONS
    )
    sql(home, "UPDATE games SET revision = ?", limits.MOST_CALLS)
    expect("Move 10,001", "10,000", server, lambda: server.refusal("correct", seat=state["seat"], rubies=3))
    # Only their number matters, so these rows hold no game.
    for what, says, rows, over in [
        ("Unfinished game 1,001", "1,000 unfinished", limits.MOST_OPEN_GAMES - 1, 0),
        ("Saved game 200,001", "200,000 saved", limits.MOST_GAMES - limits.MOST_OPEN_GAMES, 1),
    ]:
        sql(
            home,
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1) INSERT INTO games"
            " SELECT NULL, ?2 || '-' || i, owner, created, ?2, 0, 0, 0, '' FROM n, games WHERE id = 1",
            rows,
            over,
        )
        expect(what, says, server, lambda: server.refusal("new_game", **FULL_TABLE))
    server.state(state["seat"])


def waits(start, _):
    server = start(first=CAP)
    last, *seats = [server.with_guest()[0] for _ in range(limits.MOST_WAITS // limits.MOST_WAITS_A_GAME + 1)]
    for seat in (last, *seats):
        server.call("draw_chip", seat=seat, then_stop=True)

    def listen(seat):
        uris = [f"quacks://seats/{seat}/state"]
        return request("subscriptions/listen", notifications={"resourceSubscriptions": uris})

    def wait(seat):
        return tool_request("get_state", seat=seat, wait_seconds=25)

    listened = limits.MOST_LISTENERS // limits.MOST_WAITS_A_GAME
    for number, seat in enumerate(seats[:listened], 1):
        server.send(*[listen(seat) for _ in range(limits.MOST_WAITS_A_GAME)])
        while len(server.notices) < number * limits.MOST_WAITS_A_GAME:
            server.hear()
    expect("A game's wait 51", "at most 50", server, lambda: server.ask(wait(seats[0])))
    expect("Listener 1,001", "1,000 listeners", server, lambda: server.ask(listen(last)))
    server.send(*[wait(seat) for seat in seats[listened:] for _ in range(limits.MOST_WAITS_A_GAME)])
    server.state(last)
    expect("Wait 2,001", "2,000 in all", server, lambda: server.ask(wait(last)))
    server.move(server.new_game(**FULL_TABLE))


def analyses(start, home):
    """Its workers are stopped, so that the queue fills however quickly they would have answered."""
    server = start(home=home / "analyses", first=CAP + "\nimport os; os.cpu_count = lambda: 2")
    question = {"round": 5, "pot": ["white2"], "expansions": EXPANSIONS}
    for id_ in server.send(*[tool_request("analyze_position", **question) for _ in range(2)]):
        assert not server.answer(id_)["result"].get("isError")
    workers = psutil.Process(server.pid).children()
    try:
        for worker in workers:
            worker.suspend()
        server.send(*[tool_request("analyze_position", **question) for _ in range(limits.MOST_THOUGHTS)])
        server.call("list_games")
        expect("Analysis 201", "200 other", server, lambda: server.refusal("analyze_position", **question))
        seat = server.new_game(**FULL_TABLE)["seat"]
        for what, tool, given in [
            ("A plan", "plan", {}),
            ("A puzzle", "practice", {}),
            ("Deep advice", "advise", {"seat": seat, "deep": True}),
        ]:
            expect(f"{what}, as analysis 201", "200 other", server, lambda: server.refusal(tool, **given))  # noqa: B023
        server.move(server.state(seat))
    finally:
        server.end()
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.kill()


def files(start, home):
    huge, settings = home / "huge", home / "t.toml"
    with huge.open("wb") as file:
        file.truncate(HUGE)
    settings.write_text('agents = ["steady", {agent = "cmd:agent", files = ["huge"]}]')

    def failure(words):
        command = start(*words, first=CAP)
        return command.log if command.wait() == 1 else ""

    for what, says, *words in [
        ("A record of 10 GB", "4000000", "replay", huge),
        ("Tokens of 10 GB", "1,000,000 bytes", "serve", "--http", "--port", "0", "--tokens", huge),
        ("A host's file of 10 GB", "100 MB", "install", "cursor", "--config", huge),
        ("Tournament settings of 10 GB", "1,000,000 bytes", "tournament", "--config", huge),
        ("An entrant's file of 10 GB", "100 MB", "tournament", "--config", settings),
        ("2,000 entrants", "2 to 64", "tournament", *["steady"] * 2000),
    ]:
        expect(what, says, None, lambda: failure(words))  # noqa: B023


if __name__ == "__main__":
    with servers() as (start, home):
        for part in (arguments, bodies, games, waits, analyses, files):
            part(start, home)
    sys.exit(f"Too slow, or not refused: {'; '.join(missed)}" if missed else 0)
