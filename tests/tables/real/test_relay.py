import random

import pytest

from player import direct
from quacks_engine import CARDS, HOUSE_RULES, Options, Record, buy, choose, save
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


MIXES = [
    ["herb_witches"],
    ["alchemists"],
    ["herb_witches", "alchemists"],
    ["alchemist_cards"],
    ["herb_witches", "alchemists"],
]
PATIENTS = [
    "nervousness",
    "ear_worm",
    "vampirism",
    "chicken_eyes",
    "carrot_nose",
    "wing_ears",
    "witchs_hump",
    "forgetfulness",
]


class Caller(Dabbler):
    """Also takes optional actions, and picks the patient that it is given."""

    def __init__(self, patient, seed):
        self.patient, self.dice = patient, random.Random(seed)

    def choose(self, view):
        if self.patient in [option.id for option in view.options]:
            return choose(self.patient)
        if view.optional and self.dice.random() < 0.25:
            return choose(self.dice.choice(view.optional).id)
        return super().choose(view)


def mixed_setting(number):
    expansions, patient = MIXES[number % 5], PATIENTS[number % 8]
    witches = "herb_witches" in expansions
    options = Options(
        [5, 6, 2, 5, 6, 1][number % 6] if witches else number % 4 + 1,
        expansions=expansions,
        witches=[
            f"{metal}{(number + step) % 4 + 1}"
            for step, metal in enumerate(["silver", "copper", "gold"])
            if witches
        ],
        patients=[patient] if "alchemists" in expansions else [],
        test_tubes=number % 7 == 3,
        house_rules=["unlimited_supply"],
    )
    rivals = 4 - number % 4 if witches else 1 + number % 3
    return options, [Caller(patient, number), *[Dabbler()] * rivals], f"mixed-{number}"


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


@pytest.mark.parametrize("number", GAMES)
async def test_a_relayed_game_agrees_after_every_round(number):
    await _agrees(*watch(*setting(number)), chatty=number % 3 == 1, eager=number % 3 == 2)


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


@pytest.mark.parametrize("number", [0, 1])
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


@pytest.mark.parametrize("number", range(10))
async def test_a_relayed_game_with_expansions_agrees_after_every_round(number):
    await _agrees(*watch(*mixed_setting(number)), chatty=number % 3 == 1, eager=number % 3 == 2)
