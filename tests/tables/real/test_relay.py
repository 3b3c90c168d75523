import random
from dataclasses import replace
from functools import cache

import pytest

from player import direct
from quacks_engine import CARDS, Record, save
from relay import Relay, watch
from relayed_games import mixed_setting, setting

pytestmark = pytest.mark.anyio


GAMES = range(16)
MANNERS = [{"planning": True}, {"chatty": True}, {"eager": True}, {"planning": True}, {}]


@cache
def _watched(number):
    return watch(*setting(number))


def watched(number):
    game, rounds = _watched(number)
    return game, [replace(each, acts=each.acts.copy()) for each in rounds]


def test_the_relayed_games_meet_every_card_and_draw_every_colour_of_every_set():
    cards, drawn = set(), set()
    for number in GAMES:
        game, rounds = watched(number)
        cards |= set(game.cards_seen)
        drawn |= {
            (game.options.books, act.value[:-1]) for r in rounds for act in r.acts if act.kind == "chip"
        }
    assert cards == set(CARDS)
    assert len(drawn) == 4 * 8


@pytest.mark.parametrize("number", GAMES)
async def test_a_relayed_game_agrees_after_every_round(number):
    await _agrees(*watched(number), **MANNERS[number % 5])


async def _agrees(game, rounds, **manner):
    with direct() as player:
        state = await Relay(player, game, rounds, **manner).tell_game()
        assert state["result"]["scores"] == {seat.name: seat.score for seat in game.players}
        assert state["result"]["winners"] == [game.players[seat].name for seat in game.winners()]

        record = Record.from_data((await player.call("get_state", include=["record"]))["record"])
        table, _ = await player.client.backend.read(player.seat)
        assert save(record.replay()) == save(table.game)


SLIPS = [
    ("draw_chip", {"chips": ["white1"]}),
    ("draw_chip", {"chips": ["white3", "white2", "white2", "white1"]}),
    ("stop", {}),
    ("use_flask", {}),
    ("choose", {"option": "points"}),
    ("choose", {"option": "none"}),
    ("buy", {"chips": ["orange1"]}),
    ("spend_rubies", {"droplet": 1}),
    ("report", {"card": "Lucky Devil", "rats": 3}),
    ("report", {"die": ["ruby"], "neighbour_exploded": True, "lowest": True}),
    ("report", {"scores": {"Ben": 40}, "rival_spaces": {"Ben": "second 17"}}),
    ("correct", {"rubies": 7, "flask": False}),
    ("correct", {"round": 7, "bought": ["red4"]}),
    ("correct", {"pot": ["white3", "orange1"]}),
    ("correct", {"books": "3", "card": "Living in Luxury"}),
]


@pytest.mark.parametrize("number", [0])
async def test_random_slips_followed_by_undo_change_nothing(number):
    game, rounds = watched(number)
    dice, undone = random.Random(number), []

    async def slip_and_undo():
        if dice.random() < 0.6:
            return
        before = (await player.client.backend.read(player.seat))[0].to_data()
        slips = [
            await player.raw(tool, **arguments)
            for tool, arguments in dice.choices(SLIPS, k=dice.randint(1, 6))
        ]
        accepted = sum(not result.is_error for result in slips)
        first = dice.randint(0, accepted)
        for count in filter(None, (first, accepted - first)):
            await player.call("correct", undo=count)
        after = (await player.client.backend.read(player.seat))[0].to_data()
        assert (after["game"], after["heard"]) == (before["game"], before["heard"])
        undone.append(accepted)

    with direct() as player:
        await Relay(player, game, rounds, chatty=True, before_call=slip_and_undo).tell_game()
        record = Record.from_data((await player.call("get_state", include=["record"]))["record"])
    assert record.replay().players[0].score == game.players[0].score
    assert sum(undone) > 20


@pytest.mark.parametrize("number", [0, 1, 2, 3, 6, 7])
async def test_a_relayed_game_with_expansions_agrees_after_every_round(number):
    await _agrees(*watch(*mixed_setting(number)), **MANNERS[number % 5])
