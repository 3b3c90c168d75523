"""What the expansions add to the page's data, the text board and the picture."""

import json

import pytest

from player import direct
from quacks_engine import View
from quacks_mcp.board.frame import frame
from quacks_mcp.board.picture import picture
from quacks_mcp.board.scene import Scene
from quacks_mcp.board.text import text_board
from scenes import brew

WITCHES = {"expansions": ["herb_witches"], "witches": ["silver3", "copper2", "gold1"]}


def scene(script, **given):
    return Scene(View(brew(script, **given).game, 0))


def test_the_bowl_holds_its_chips_and_adds_to_what_stopping_pays():
    # The orange 6 lands on the last space, and half of 4 + 2 + 1 joins the spoon's 15 points.
    full = scene("white1 orange6 green4 white2 orange1", droplet=48, **WITCHES)
    own = frame(full)["players"][0]
    assert [name for name, *_ in own["bowl"]] == ["green4", "white2", "orange1"]
    assert (own["pays"]["points"], own["pays"]["coins"]) == (18, 35)
    assert "Overflow bowl: green4, white2, orange1" in text_board(full)
    assert picture(full).count('href="#green4"') == 1


def test_a_witch_is_offered_until_her_penny_is_spent():
    (action,) = frame(scene("white2", **WITCHES))["decision"]["optional"]
    assert (action["id"], action["signs"]) == ("silver", ["silver-witch"])
    after = scene("white2 >silver", **WITCHES)
    own, rival = frame(after)["players"]
    assert frame(after)["decision"]["optional"] == []
    assert [witch["spent"] for witch in own["effects"] + rival["effects"]] == [True] + [False] * 5
    assert "Holds the copper and gold pennies" in text_board(after)
    assert "Witch of Two Whites (called already)" in picture(after)


def wing_ears(essence, **given):
    facts = {
        "patient": "wing_ears",
        "counters": {"essence": essence},
        "owned": "orange1 green1 white3 white3 white2",
    }
    treating = scene("orange1 green1", expansions=["alchemists"], books="1 locoweed:8", **facts, **given)
    return frame(treating)["players"][0]["alchemy"]


def test_the_flask_shows_the_patients_glasses_and_the_one_that_the_pot_has_reached():
    flask = wing_ears(0)
    glasses = ["1 rat next round", *["nothing"] * 5, "1 point", "1 point", "2 points", "2 points"]
    assert [glass["words"] for glass in flask["glasses"][1:]] == glasses
    assert flask["reach"] == 2  # orange and green
    assert wing_ears(0, round=9)["glasses"][6]["words"] == "6 points"


def test_essence_buys_only_what_it_can_pay_for():
    # It takes 2 to double a white, and 3 to put it back.
    assert [[use["chip"] for use in wing_ears(essence)["uses"]] for essence in (1, 2, 3)] == [
        [],
        ["white2", "white3"],
        ["white2", "white2", "white3", "white3"],
    ]


@pytest.mark.anyio
async def test_at_a_real_table_black_5_asks_for_the_count_and_pays_a_ruby_for_each():
    rules = {"books": "1 black:5", "fortune_cards": False, "hints": False, **WITCHES}
    with direct() as player:
        await player.new_game(mode="table", opponents=["Ben"], **rules)
        await player.call("report", chips="white3", then_stop=True, die="none")
        await player.call("show_board", page="now")
        (three,) = [each for each in json.loads(player.text)["decision"]["answers"] if each["text"] == "3"]
        assert (await player.call("report", **three["arguments"]))["you"]["rubies"] == 1 + 3
