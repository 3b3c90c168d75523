"""Several people, calls and processes at one game."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from mcp import Client

from hosted import Web, next_move, request, sql, tool_request, until
from player import Player
from quacks_engine import Record

WAIT = 25
# A waiter that is not woken looks again when its time is up, so this makes that take for ever.
ENDLESS_WAITS = """
from quacks_mcp.tables.storage.watch import Watch
wait = Watch.wait
Watch.wait = lambda self, revisions, seconds: wait(self, revisions, 1000)
"""
NO_POLLING = "\nfrom quacks_mcp.tables.storage import watch; watch.POLL_SECONDS = 1000"


def waiting_game(server):
    """The creator has stopped, and waits for Anna."""
    creator, anna = server.with_guest(seed=1)
    assert server.call("draw_chip", seat=creator, then_stop=True)["status"] == "waiting"
    return creator, anna


def structured(answer):
    return answer["result"]["structuredContent"]


def listen(*seats):
    uris = [f"quacks://seats/{seat}/state" for seat in seats]
    return request("subscriptions/listen", notifications={"resourceSubscriptions": uris})


@pytest.mark.anyio
async def test_a_guest_joins_from_a_client_of_the_other_era(serve):
    url = serve().web().url
    async with Client(url) as new, Client(url, mode="legacy") as old:
        creator = Player(new)
        await creator.new_game(opponents=["guest:Anna"], seed=2)
        anna = Player(old, creator.state["guest_seats"]["Anna"])
        while creator.state["round"] < 2:
            for player in (anna, creator):
                await player.call("get_state")
                await player.play_until(lambda state: state["status"] != "your_move" or state["round"] > 1)
        assert (await anna.call("get_state"))["rivals"][0]["score"] == creator.state["you"]["score"]


def test_two_copies_of_the_server_play_one_game_turn_about(start):
    copies = [start(), start()]
    state = copies[0].new_game(seed=3)
    while state["status"] != "over":
        state = copies[state["step"] // 2 % 2].move(state)
    assert state["result"] == copies[0].play_on(copies[0].new_game(seed=3))["result"]


def test_a_copy_that_remembers_an_older_game_does_not_answer_from_it(start):
    first, second = start(), start()
    seat = first.new_game(seed=3)["seat"]
    first.call("draw_chip", seat=seat)
    second.call("draw_chip", seat=seat, step=1)
    assert len(first.call("draw_chip", seat=seat)["you"]["pot"]) == 3
    assert second.call("draw_chip", seat=seat, step=2)["repeated"]
    second.call("manage_game", seat=seat, action="delete")
    assert "No seat" in first.refusal("draw_chip", seat=seat)


def test_copies_that_start_together_on_a_new_folder_all_work(start, tmp_path):
    for attempt in range(3):
        copies = [start(home=tmp_path / str(attempt)) for _ in range(4)]
        for copy in copies:
            copy.ask(request("tools/list"))
        sent = [copy.send(tool_request("new_game", opponents=["steady"]))[0] for copy in copies]
        names = {structured(copy.answer(id_))["game"] for copy, id_ in zip(copies, sent, strict=True)}
        assert {game["game"] for game in copies[0].call("list_games")["games"]} == names
        assert len(names) == 4


def test_one_call_sent_many_times_at_once_to_two_copies_moves_once(start):
    copies = [start(), start()]
    state = copies[0].new_game(seed=4)
    for step in range(1, 13):
        tool, arguments = next_move(state)
        sent = [(copy, copy.send(tool_request(tool, **arguments))[0]) for copy in copies * 3]
        results = [structured(copy.answer(id_)) for copy, id_ in sent]
        assert sorted(result.pop("repeated", False) for result in results) == [False] + [True] * 5
        state = results[0]
        assert results == [state] * 6
        assert state["step"] == step


def test_parallel_draws_by_every_seat_through_two_copies_are_all_kept(start):
    copies = [start(), start()]
    games = [copies[0].new_game(opponents=["guest"] * 3, seed=seed) for seed in range(4)]
    seats = [key for game in games for key in (game["seat"], *game["guest_seats"].values())]
    # No three chips of the starting bag can explode.
    sent = [
        (seat, copy, *copy.send(tool_request("draw_chip", seat=seat)))
        for copy in [*copies, copies[0]]
        for seat in seats
    ]
    steps = {seat: [] for seat in seats}
    for seat, copy, id_ in sent:
        steps[seat].append(structured(copy.answer(id_))["step"])
    for seat in seats:
        state = copies[1].state(seat, include=["record"])
        assert (sorted(steps[seat]), len(state["you"]["pot"])) == ([1, 2, 3], 3)
        assert [len(player.brew.pot) for player in Record.from_data(state["record"]).replay().players] == [
            3
        ] * 4


def test_four_people_play_a_whole_game_at_once_through_two_http_servers(serve):
    webs = [server.web() for server in (serve(), serve())]
    created = webs[0].new_game(opponents=["guest"] * 3, fortune_cards=True, seed=5)

    def play(number, seat):
        web = webs[number % 2]
        while (state := web.play_on(web.state(seat, wait_seconds=WAIT)))["status"] != "over":
            pass
        return state["result"]["scores"]

    with ThreadPoolExecutor(4) as people:
        scores = list(people.map(play, range(4), [created["seat"], *created["guest_seats"].values()]))
    record = Record.from_data(webs[1].state(created["seat"], include=["record"])["record"])
    assert scores == [{player.name: player.score for player in record.replay().players}] * 4


@pytest.mark.parametrize("through", ["the same process", "another process"])
def test_a_move_wakes_whoever_waits(serve, start, through):
    same = through == "the same process"
    web = serve(first=ENDLESS_WAITS + NO_POLLING * same).web()
    creator, anna = waiting_game(web)
    for_nobody, _ = waiting_game(web)
    other = web.begin(tool_request("get_state", seat=for_nobody, wait_seconds=WAIT))
    until(lambda: web.waiting() == 1)
    wait = web.begin(tool_request("get_state", seat=creator, wait_seconds=WAIT))
    until(lambda: web.waiting() == 2)
    mover = web if same else start()
    mover.play_on(mover.state(anna))
    assert structured(json.loads(Web.finish(wait)[1]))["status"] == "your_move"
    assert web.waiting() == 1
    other.close()


def test_a_wait_ends_when_its_time_is_up(start):
    server = start()
    creator, _ = waiting_game(server)
    assert server.state(creator, wait_seconds=0.05)["waiting_for"] == ["Anna"]


def test_waiting_calls_hold_no_thread_and_no_lock(serve, home):
    server = serve()
    web = server.web()
    games = [waiting_game(web) for _ in range(3)]
    waits = [web.begin(tool_request("get_state", seat=seat, wait_seconds=WAIT)) for seat, _ in games * 40]
    until(lambda: web.waiting() == 120)
    if (threads := Path(f"/proc/{server.pid}/task")).exists():
        assert len(list(threads.iterdir())) < 10
    assert sql(home, "PRAGMA wal_checkpoint(TRUNCATE)")[0][0] == 0  # any open read would make this 1
    for _, anna in games:
        web.play_on(web.state(anna))
    assert {structured(json.loads(Web.finish(wait)[1]))["status"] for wait in waits} == {"your_move"}


def test_a_cancelled_wait_gives_its_place_back(start):
    server = start(first="from quacks_mcp.tables import limits; limits.MOST_WAITS = 1")
    creator, _ = waiting_game(server)

    def is_refused():
        return server.result("get_state", seat=creator, wait_seconds=0.001).get("isError")

    (wait,) = server.send(tool_request("get_state", seat=creator, wait_seconds=WAIT))
    until(is_refused)
    server.send({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": wait}})
    until(lambda: not is_refused())


def test_each_listener_hears_once_of_a_move_in_another_process_and_not_of_other_games(start):
    server, other = start(), start()
    (creator, anna), (elsewhere, _), (last, _) = (other.with_guest() for _ in range(3))
    server.send(listen(creator, "nobody"), listen(creator, last))

    def heard(number):
        while len(server.notices) < number:
            server.hear()
        return [notice["params"].get("uri") for notice in server.notices]

    heard(2)  # the acknowledgements
    other.call("draw_chip", seat=elsewhere)
    other.call("draw_chip", seat=anna)
    heard(4)
    other.call("manage_game", seat=last, action="delete")
    assert heard(5)[2:] == [f"quacks://seats/{seat}/state" for seat in (creator, creator, last)]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
def test_on_a_signal_waiting_calls_are_answered_and_the_file_is_closed(serve, home, how):
    server = serve(first=ENDLESS_WAITS)
    web = server.web()
    creator, _ = waiting_game(web)
    wait = web.begin(tool_request("get_state", seat=creator, wait_seconds=WAIT))
    stream = web.begin(listen(creator))
    until(lambda: web.waiting() == 2)
    assert server.end(how) == 0
    assert structured(json.loads(Web.finish(wait)[1]))["status"] == "waiting"
    assert '"resultType":"complete"' in Web.finish(stream)[1]
    assert [file.name for file in home.iterdir()] == ["games.db"]
    assert (server.printed, server.log.split()[-1]) == ("", "Stopped")
    assert "ERROR" not in server.log


@pytest.mark.parametrize("how", ["hangs up", "interrupts"])
def test_the_stdio_server_ends_when_its_host_does_even_with_a_call_waiting(start, home, how):
    server = start(first=ENDLESS_WAITS)
    creator, _ = waiting_game(server)
    server.send(tool_request("get_state", seat=creator, wait_seconds=WAIT), listen(creator))
    server.state(creator)
    server.hang_up() if how == "hangs up" else server.end(signal.SIGINT)
    assert (server.wait(), server.log) == (0, "")
    assert [file.name for file in home.iterdir()] == ["games.db"]
