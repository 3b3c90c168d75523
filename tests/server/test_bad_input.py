import pytest

from player import direct

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    ("tool", "arguments", "says"),
    [
        ("stop", {}, "at least one chip"),
        ("use_flask", {}, "white chip that you have just placed"),
        ("choose", {"option": "points"}, "you are brewing"),
        ("choose", {}, "choose needs option"),
        ("buy", {"chips": ["blue1"]}, "you are brewing"),
        ("draw_chip", {"max_risk": 30}, "max_risk must be a number from 0 to 1"),
        ("draw_chip", {"max_risk": True}, "max_risk must be a number"),
        ("draw_chip", {"max_risk": float("nan")}, "max_risk must be a number"),
        ("draw_chip", {"maxrisk": 0.3}, "Did you mean max_risk?"),
        ("draw_chip", {"then_stop": "perhaps"}, "true or false"),
        ("draw_chip", {"chips": ["white1"]}, "only for games with mode table"),
        ("draw_chip", {"step": -1}, "whole number"),
        ("spend_rubies", {"droplet": 1.5}, "whole number"),
        ("get_state", {"wait_seconds": 26}, "0 to 25"),
        ("get_state", {"include": ["seed"]}, "rivals, scores, log, record"),
        ("correct", {"rubies": 9}, "only for games with mode table"),
        ("correct", {"undo": 1}, "table"),
        ("report", {"die": ["ruby"]}, "only for games with mode table"),
        ("brew", {}, "There is no tool 'brew'"),
    ],
)
async def test_a_refusal_says_why_and_what_is_legal_and_changes_nothing(tool, arguments, says):
    with direct() as player:
        await player.new_game(fortune_cards=False)
        before = await player.call("get_state", include=["record"])
        refusal = await player.refusal(tool, **arguments)
        assert await player.call("get_state", include=["record"]) == before
    assert says in refusal
    assert "Your move: draw_chip" in refusal


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ({"sead": 3}, "Did you mean seed?"),
        ({"opponents": []}, "1 to 3"),
        ({"opponents": ["steady"] * 4}, "add herb_witches"),
        ({"opponents": ["grandmaster"]}, "steady"),
        ({"opponents": ["friend:Ben"]}, "mode table"),
        ({"opponents": ["guest:Ann"], "name": "ann"}, "Names must differ"),
        ({"name": "two\nlines"}, "one line"),
        ({"name": "x" * 41}, "40 characters"),
        ({"books": 5}, "Add herb_witches"),
        ({"books": 7}, "1 to 4"),
        ({"books": "black:2"}, "green:2 red:4"),
        ({"house_rules": ["free_lunch"]}, "flask_after_explosion"),
        ({"aids": "all"}, "coach, odds, none"),
        ({"aids": "odds", "hints": True}, "hints are advice"),
        ({"seed": True}, "seed must be text"),
        ({"seed": "x" * 101}, "100 characters"),
        ({"name": "x" * 10**6}, "too long"),
        ({"mode": "table", "opponents": ["steady"]}, "friend:NAME"),
        ({"mode": "table", "opponents": ["Ben"], "books": "random"}, "name the books"),
    ],
)
async def test_a_game_that_cannot_be_is_not_started(arguments, says):
    with direct() as player:
        refusal = await player.refusal("new_game", **arguments)
        assert (await player.call("list_games"))["games"] == []
    assert says in refusal
    assert len(refusal) < 400


async def test_an_unknown_or_missing_seat_points_to_list_games():
    with direct() as player:
        assert "list_games" in await player.refusal("stop", seat="amber-toad")
        assert "list_games" in await player.refusal("stop")


async def shopping(player):
    await player.new_game(seed="shop", fortune_cards=False, books=1)
    await player.call("draw_chip", max_risk=1)
    coins = (await player.call("choose", option=" Coins "))["decision"]["coins"]
    assert 9 <= coins < 14


@pytest.mark.parametrize(
    ("chips", "says"),
    [
        (["orange1", "orange1"], "differ in colour"),
        (["green4"], "costs 14"),
        (["yellow1"], "round 2"),
        (["white1"], "never sold"),
        (["orange1", "green1", "blue1"], "at most two"),
        (["green"], "green1 or green2"),
        (["green3"], "1, 2, 4"),
        (["banana"], "'banana' is not a chip"),
    ],
)
async def test_a_refused_purchase_lists_the_prices(chips, says):
    with direct() as player:
        await shopping(player)
        refusal = await player.refusal("buy", chips=chips)
    assert says in refusal
    assert "orange1 3" in refusal


@pytest.mark.parametrize("chips", ["Pumpkin, Crow Skull 1", ["o1", "1-blue"], '["Kürbis", "blau 1"]'])
async def test_chips_are_bought_as_people_type_them(chips):
    with direct() as player:
        await shopping(player)
        assert "You bought orange1, blue1." in (await player.call("buy", chips=chips))["events"][0]
