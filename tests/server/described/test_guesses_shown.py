"""What is taken for granted of a rival's explosion, or of the last chip, is said."""

import pytest

from player import direct

pytestmark = pytest.mark.anyio


async def test_where_a_rival_exploded_is_a_guess_that_can_change_the_last_move():
    # Stopping ends on 45 + 7 + 4 and the die, at most 58. A rival who exploded on 30 ends on 47 + 12.
    told = {"white": 7, "bag": ["white2", "green4", "green4"], "scoring_space": "22, no ruby"}
    told |= {"round": 9, "score": 45, "rival_scores": [47]}
    with direct() as player:
        open_ = await player.call("analyze_position", **told, rival_spaces=["exploded"])
        known = await player.call("analyze_position", **told, rival_spaces=["exploded on 30"])
    assert any("exploded where" in each for each in open_["assumed"])
    assert any(each.startswith("If your rival exploded on 30: draw") for each in open_["otherwise"])
    assert "which space a rival exploded on" in open_["ask"]
    assert not any("exploded where" in each for each in known["assumed"])


@pytest.mark.parametrize(
    ("last", "essence", "is_open"), [("white2", 3, True), ("white2", 1, False), ("green1", 3, False)]
)
async def test_essence_that_could_still_be_spent_on_the_last_chip_is_pointed_out(last, essence, is_open):
    with direct() as player:
        found = await player.call(
            "analyze_position", round=2, pot=["white3", last], bought=[], patient="wing ears", essence=essence
        )
    assert any("ask with question choice" in each for each in found["assumed"]) == is_open
