"""What I win or buy must not become my friends', so an advised move leaves the figures as they were rated."""

import pytest

from player import direct
from quacks_engine import View, load, save
from quacks_strategy.rivals.stand_in import seated, yet_to_shop
from quacks_strategy.search.analysis import evaluate

pytestmark = pytest.mark.anyio

FRIENDS = ["Ben", "Cara", "Dev", "Eve"]
BOUGHT = ["red4", "blue4", "green4", "yellow4", "orange1", "orange1", "black1"]


@pytest.fixture
async def ann():
    """About to stop a good pot in round 6, level with four friends."""
    with direct() as player:
        await player.new_game(
            mode="table",
            name="Ann",
            opponents=[f"friend:{name}" for name in FRIENDS],
            hints=False,
            expansions=["herb_witches"],
            witches=["silver1", "copper3", "gold1"],
            books=1,
        )
        await player.call("correct", round=6, score=15, rubies=4, droplet=14, bought=BOUGHT)
        scores = dict.fromkeys(FRIENDS, 15)
        await player.call(
            "report", card="Magic Potion", scores=scores, chips=[*BOUGHT[:5], "white3", "white2"]
        )
        yield player


async def friends(player):
    """Each friend as advice takes them, and whether they are yet to shop."""
    table, _ = await player.client.backend.read(player.seat)
    game = load(save(table.advice_game(0)[0]))
    return [
        (each.brew.owned(), each.brew.counters, each.score, each.rubies, each.droplet, each.rats, to_shop)
        for each, to_shop in zip(seated(game, 0)[1:], yet_to_shop(game, 0)[1:], strict=True)
    ]


async def to_the_shop(player):
    state = await player.call("report", then_stop=True, die=["none"], neighbour_blacks=[0, 0])
    assert state["decision"]["kind"] == "buy"


async def best(player):
    return (await player.call("advise"))["advice"][0]


@pytest.mark.parametrize("seen", [{}, {"rival_bought": {"Ben": ["black1"]}}])
async def test_friends_get_none_of_my_points_purchases_or_witches(ann, seen):
    if seen:
        await ann.call("report", **seen)
    before = await friends(ann)
    await to_the_shop(ann)
    assert await friends(ann) == before
    await ann.call("choose", option="gold")
    assert await friends(ann) == before
    await ann.call("buy", chips=["black1", "blue4"])
    assert await friends(ann) == before


async def test_a_friend_whose_purchase_was_seen_does_not_shop_again(ann):
    await to_the_shop(ann)
    await ann.call("report", rival_bought={"Ben": ["red4"]})
    assert [friend[-1] for friend in await friends(ann)] == [False, True, True, True]


async def test_the_chance_stays_put_over_the_advised_moves_after_brewing(ann):
    await to_the_shop(ann)
    chances = []
    while ann.state["round"] == 6:
        advised = await best(ann)
        chances.append(advised["win_chance"])
        await ann.call(advised["tool"], **advised["arguments"])
    assert len(chances) > 1
    assert max(chances) - min(chances) < 0.04


async def test_what_a_neighbours_pot_did_moves_the_chance_either_way():
    async def chance(**told):
        with direct() as ann:
            rules = {"expansions": ["alchemists"], "patients": ["nervousness"], "books": 1}
            await ann.new_game(mode="table", name="Ann", opponents=["friend:Ben"], hints=False, **rules)
            await ann.call("correct", round=6, score=15, droplet=6, bought=BOUGHT, patient="nervousness")
            chips = [*BOUGHT[:3], "white3", "white2"]
            await ann.call("report", card="Magic Potion", scores={"Ben": 15}, chips=chips, then_stop=True)
            if told:
                await ann.call("report", **told)
            table, _ = await ann.client.backend.read(ann.seat)
            game = table.advice_game(0)[0]
            return evaluate(View(game, 0)).win_chance, seated(game, 0)[1].brew

    (safe, _), (unknown, _), (exploded, pot) = [
        await chance(**told) for told in ({"exploded": ["none"]}, {}, {"exploded": ["Ben"]})
    ]
    assert safe + 0.01 < unknown < exploded
    assert len(pot.colours()) > 2  # an exploded pot still counts for essence
