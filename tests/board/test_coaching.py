"""What the page may ask the coach, and when, without a browser."""

import json

import pytest

from player import direct
from quacks_mcp.server import board_coach
from quacks_mcp.server.tools import planning

pytestmark = pytest.mark.anyio


async def ask(player, question):
    await player.call("show_board", page=question)
    return json.loads(player.text)


@pytest.mark.parametrize("aids", ["odds", "none"])
async def test_a_game_without_the_coach_has_no_plan_review_or_moment_until_it_ends(aids):
    with direct() as player:
        await player.new_game(aids=aids, fortune_cards=False)
        await player.call("draw_chip")
        await player.call("stop")
        assert not (await ask(player, "now"))["coach"]["open"]
        for question in ("hint", "plan", "review", "moment 1"):
            assert f"aids set to {aids}" in await player.refusal("show_board", page=question)
        await player.call("manage_game", action="abandon")
        assert (await ask(player, "now"))["coach"]["open"]
        assert (await ask(player, "review"))["mistakes"][0]["played"] == "stop"


async def test_a_moment_is_the_frame_of_its_time_and_holds_nothing_later():
    with direct() as player:
        await player.new_game(expansions=["herb_witches"], fortune_cards=False, seed="very-secret")
        await player.call("draw_chip")
        then = await ask(player, "now")
        await player.call("stop")
        (mistake,) = (await ask(player, "review"))["mistakes"]
        moment = await ask(player, f"moment {mistake['moment']}")
        assert "very-secret" not in player.text
        for part in ("players", "decision", "risk", "card"):
            assert moment[part] == then[part]
        assert [option["move"] for option in moment["options"] if option["was_played"]] == ["Stop"]
        assert "witches" in then["coach"]["themes"]
        assert "essence" not in then["coach"]["themes"]


async def test_a_puzzle_has_no_hint_or_ranking_before_its_answer():
    with direct() as player:
        await player.new_game(fortune_cards=False, mode="table", opponents=["Ben"], hints=False)
        await player.call("report", chips=["orange1"], then_stop=True)
        mistake = (await ask(player, "review"))["mistakes"][0]
        await player.call("practice", moment=mistake["moment"])  # a real table's moment is posed as a puzzle
        posed = await ask(player, "now")
        assert (posed["hints"], posed["again"]) == (False, None)
        for question in ("hint", "options"):
            await player.refusal("show_board", page=question)
        await player.call("draw_chip")
        assert (await ask(player, "now"))["practice"]["verdict"]["correct"]
        assert [option["was_played"] for option in (await ask(player, "options"))["options"]] == [True, False]


async def test_each_line_of_the_plan_is_a_topic(monkeypatch):
    monkeypatch.setattr(planning, "plan_saved", lambda *_: "Plan: set 1.\nBuy: this: blue4.\nRisk: none.")
    with direct() as player:
        await player.new_game()
        topics = [["Buy", "this: blue4."], ["Risk", "none."]]
        assert await ask(player, "plan") == {"heading": "Plan: set 1.", "topics": topics}


async def test_playing_again_keeps_the_tutor_and_is_the_persons_game():
    with direct() as player:
        await player.new_game(tutor=True, name="Claude")
        await player.call("manage_game", action="abandon")
        again = (await ask(player, "now"))["again"]
        assert (again["tutor"], again["assistant"]) == (True, False)


@pytest.mark.parametrize(
    ("reason", "told"),
    [
        ("stop", ""),
        ("stop; you lead", "you lead"),
        ("stop, and you lead", "you lead"),
        ("stopping pays", "stopping pays"),
    ],
)
def test_a_hints_reason_does_not_repeat_its_move(reason, told):
    ranked = {"tool": "stop", "arguments": {}, "win_chance": 0.5, "expected_score": 40, "reason": reason}
    assert board_coach._option(None, ranked)["reason"] == told
