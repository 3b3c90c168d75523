"""Model-written positions, each with the call that an assistant would make and facts worked out from the rules."""

import json
import re
from pathlib import Path

import pytest

from player import direct

pytestmark = pytest.mark.anyio

POSITIONS = [
    json.loads(line)
    for name in ("positions.jsonl", "held_out.jsonl", "loose.jsonl", "more_loose.jsonl")
    for line in (Path(__file__).parent / name).read_text("utf-8").splitlines()
]
_DECISIONS = {"choose": "choice", "buy": "buy", "spend_rubies": "rubies"}


@pytest.fixture(scope="module")
def player(tmp_path_factory):
    """A described position leaves nothing behind, so one server does for all."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("QUACKS_HOME", str(tmp_path_factory.mktemp("home")))
        with direct() as player:
            yield player


@pytest.mark.parametrize("position", POSITIONS, ids=[each["said"][:50] for each in POSITIONS])
async def test_a_position_is_understood_at_the_first_call(player, position, monkeypatch):
    if "refused" in position:  # it has two readings
        assert position["refused"] in await player.refusal("analyze_position", **position["call"])
        return
    if "best" not in position:  # how deep the search goes has no bearing on how a position is read
        monkeypatch.setattr("quacks_strategy.advice.ratings.BUDGET", 0)
    result = await player.call("analyze_position", **position["call"], top=8)
    you, advice = result["you"], result["advice"]
    tools = [each["tool"] for each in advice if each["tool"] != "choose"] or [
        "choose"
    ]  # optional actions aside
    assert (_DECISIONS.get(tools[0], "brew") if advice else "none") == position["decision"]
    found = {
        "white": you["white"],
        "coins": you["space"]["coins"],
        "chips": sum(you.get("owned", {}).values()),
        "best": advice and advice[0]["tool"],
    }
    assert {key: found[key] for key in found if key in position} == {
        key: position[key] for key in found if key in position
    }
    if "risk" in position:
        dangers, chips = map(int, position["risk"].split("/"))
        assert you["explode_chance"] == pytest.approx(dangers / chips, abs=1e-4)
    assert set(position.get("options", ())) <= {
        each["arguments"].get("option", each["tool"]) for each in advice
    }
    assert [words for words in position.get("says", ()) if words not in player.text] == []
    if position.get("guess"):
        assert re.search("a guess|depends on it", player.text)
        assert "exact" not in result["precision"]


async def test_both_answers_are_given_where_a_value_decides_and_one_where_it_does_not():
    # Level in the last round with a rival on 10, who gets 4 points: a green1 stops for 2, a green4 for 4 and the die.
    facts = {"round": 9, "pot": "a green, white3, white2, white2", "bag": "4x white1, orange1", "rubies": 0}
    with direct() as player:
        close = await player.call(
            "analyze_position", **facts, flask=False, score=40, rival_scores=[40], rival_spaces=["10"]
        )
        assert close["advice"][0]["tool"] == "draw_chip"
        assert "depends" in close["best"]
        assert [line for line in close["otherwise"] if "green4: stop" in line and line in player.text]
        assert close["ask"] == ["the values of the green chips"]
        safe = await player.call("analyze_position", round=3, pot="white1, a green", bought="a green")
        assert "ask" not in safe
        assert "'green' in the pot is green1" in safe["assumed"][0]


async def test_odds_that_rest_on_a_guess_say_how_far_they_may_be_out():
    with direct() as player:
        result = await player.call("analyze_position", round=1, white=7)
    assert re.search(r"The risk is a guess: from \d+% to 100%", result["best"])
    assert "As assumed, pot:" in player.text


async def test_the_other_answers_count_the_bowl_in_what_stopping_pays(monkeypatch):
    monkeypatch.setattr("quacks_mcp.server.described.answer._is_among", lambda *_: False)  # list them all
    # The spoon's 15 points, 2 for a bowl of 5, and 7 for 35 coins.
    with direct() as player:
        result = await player.call("analyze_position", round=9, expansions="witches", bowl="g4, w1", white=6)
    assert result["otherwise"]
    assert all("stopping pays 24 points" in line for line in result["otherwise"])


@pytest.mark.parametrize(("round_", "white"), [(6, "extra white"), (8, "white 1"), (5, "white 1")])
async def test_round_sixs_white_is_counted_once_beside_the_starting_chips(player, round_, white):
    owned = ["the starting chips", white, "blue 2"]
    result = await player.call(
        "analyze_position", round=round_, pot=["white 3", "white 2", "white 2"], owned=owned
    )
    assert result["you"]["bag"]["white1"] == 5
