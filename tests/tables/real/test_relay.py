import random

import pytest

from player import direct
from quacks_engine import CARDS, HOUSE_RULES, Options, Record, buy, save
from quacks_strategy import Expert, Random, Steady
from relay import Relay, watch

pytestmark = pytest.mark.anyio


class Dabbler:
    """Brews well enough to get rich, and tries every chip and option."""

    def choose(self, view):
        new = [chip for chip in view.prices if not view.owns(chip) and chip.value == 1]
        if view.kind == "buy" and new:
            return buy(new[-1])
        return (Steady() if view.kind == "brew" else Random()).choose(view)


def setting(number):
    rules = [rule for place, rule in enumerate(HOUSE_RULES) if (number + place) % 3 == 0]
    options = Options(
        number % 4 + 1,
        fortune_cards=number != 5,
        test_tubes=number % 3 == 0,
        always_stir=number % 5 == 0,
        ask_every_action=number % 7 == 3,
        # Friends' purchases are not followed, so a chip could sell out unnoticed.
        house_rules=[*rules, "unlimited_supply"],
    )
    return options, [Dabbler(), *[Expert()] * (1 + number % 3)], f"relay-{number}"


GAMES = range(16)


def test_the_relayed_games_meet_every_card_and_draw_every_colour_of_every_set():
    cards, drawn = set(), set()
    for number in GAMES:
        game, rounds = watch(*setting(number))
        cards |= set(game.cards_seen)
        drawn |= {
            (game.options.books, act.value[:-1]) for r in rounds for act in r.acts if act.kind == "chip"
        }
    assert cards == set(CARDS)
    assert len(drawn) == 4 * 8


@pytest.mark.parametrize("chatty", [False, True], ids=["only what is asked", "ahead of being asked"])
@pytest.mark.parametrize("number", GAMES)
async def test_a_relayed_game_agrees_after_every_round(number, chatty):
    game, rounds = watch(*setting(number))
    with direct() as player:
        state = await Relay(player, game, rounds, chatty).tell_game()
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


@pytest.mark.parametrize("number", [0, 1, 2])
async def test_random_slips_followed_by_undo_change_nothing(number):
    game, rounds = watch(*setting(number))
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
