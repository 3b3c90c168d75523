"""The server's side of a seat, with the test in the referee's place."""

import anyio
import pytest
from anyio.to_thread import run_sync

from quacks_engine import Dealer, Game, Options, advance
from quacks_mcp.arena.entrants import relay as relay_module
from quacks_mcp.arena.entrants.relay import Relay
from quacks_mcp.arena.entrants.seat_server import SeatServer
from quacks_mcp.arena.entrants.seating import Place
from quacks_mcp.arena.running.referee import Guard
from quacks_mcp.server.app import text_of
from quacks_strategy import Steady

pytestmark = pytest.mark.anyio


class Seated:
    def __init__(self, seconds=None, aids="odds"):
        self.game = Game(["Agent", "Steady"], Options(fortune_cards=False))
        place = Place(self.game, 0, 0)
        self.relay = Relay(place, seconds)
        self.server = SeatServer(place, self.relay, aids)
        self.guard = Guard(self.relay, trusted=False)

    def referee(self):
        advance(self.game, Dealer(1), [self.guard, Steady()])
        self.relay.finish()

    async def call(self, tool, **arguments):
        return await self.server.call_tool(tool, {"seat": self.server.key, **arguments})

    async def __aenter__(self):
        self.tasks = await anyio.create_task_group().__aenter__()
        self.tasks.start_soon(run_sync, self.referee)
        return self

    async def __aexit__(self, *_):
        self.relay.give_up(relay_module.Foul("exit", "the test is over", final=True))
        await self.tasks.__aexit__(None, None, None)


async def test_a_move_that_comes_too_late_is_not_played_at_the_next_decision():
    async with Seated() as seated:
        await seated.call("get_state")
        seated.relay.give_up(relay_module.Foul("timeout", "no move within 1 s"))
        while not seated.game.players[1].brew.pot or seated.relay._turns.empty():
            await anyio.sleep(0.01)
        late = await seated.call("stop")
        assert late.is_error
        assert "too late, and was not played. Fault: no move within 1 s." in text_of(late)
        assert (await seated.call("draw_chip", step=0)).is_error
        assert len((await seated.call("draw_chip")).structured_content["you"]["pot"]) == 2


async def test_calls_made_at_once_are_played_one_by_one():
    async with Seated() as seated:
        async with anyio.create_task_group() as tasks:
            for _ in range(3):
                tasks.start_soon(seated.call, "draw_chip")
        state = (await seated.call("get_state")).structured_content
        assert (state["step"], len(state["you"]["pot"])) == (3, 3)
        assert len(seated.game.players[1].brew.pot) <= 4  # the rival keeps to the beat


async def test_endless_calls_without_a_move_are_a_fault():
    async with Seated() as seated:
        results = [await seated.call("rules", topic="flask") for _ in range(25)]
        assert [result.is_error for result in results] == [False] * 24 + [True]
        assert [fault["message"] for fault in seated.guard.faults] == ["25 calls without a move"]


async def test_an_agent_that_never_calls_forfeits_at_once(monkeypatch):
    monkeypatch.setattr(relay_module, "START_SECONDS", 0)
    seated = Seated(seconds=0.01)
    seated.referee()
    assert (seated.game.over, seated.guard.forfeit, len(seated.guard.faults)) == (True, True, 1)


@pytest.mark.parametrize(("aids", "advised"), [("coach", True), ("odds", False)])
async def test_advice_is_given_only_with_the_coach(aids, advised):
    async with Seated(aids=aids) as seated:
        assert (await seated.call("draw_chip")).structured_content["you"]["explode_chance"] == 0
        result = await seated.call("advise")
        assert result.is_error != advised
        if advised:
            assert result.structured_content["advice"][0]["tool"] == "draw_chip"
