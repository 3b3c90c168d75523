"""What a table can change."""

from __future__ import annotations

from typing import Final

from quacks_engine.options import HOUSE_RULES
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.amounts import describe_reward
from quacks_engine.text.rulebook.topic import Fact, Piece, Ruling, Topic
from quacks_engine.tubes import TUBES

TUBES_PAY: Final = [describe_reward(tube._replace(tube_steps=0)) for tube in TUBES]
WHAT_TUBES_PAY: Final = Fact(
    f"The {len(TUBES)} test tubes pay, in order: {'; '.join(TUBES_PAY)}. Chips go into your bag.",
    "tube number/reward/give/spend/many/last/get/order, tube number give/get/spend, tube colour/point",
)
TEST_TUBES: Final = Topic(
    "Test tubes",
    Fact(
        "In this variant, on the back of the board, each droplet step from any source goes to your pot or "
        "fills your next test tube, as you choose step by step. A tube pays at once.",
        "board return/side, return side, flip side/board, 2/second droplet -move -step -round -ruby, "
        "tube use/droplet/variant/side, tube droplet choose/or/2/die/card, board return player",
    ),
    WHAT_TUBES_PAY,
    Fact(
        "After the last test tube, only the pot is left for your droplet steps.",
        "tube full/end/soldout, tube all full/refill, tube after last",
    ),
    Ruling(
        f"In round {LAST_ROUND} rubies may buy test tubes before the rest become points.",
        "tube endgame, tube endgame ruby",
    ),
    Ruling("The first test tube's ruby can be spent at once.", "tube ruby spend during/together"),
)
OPTIONS: Final = Topic(
    "Options",
    Fact(
        "A new game takes books (a set, random, or a mix such as 'green:2 red:4'), fortune_cards (on unless "
        "turned off), test_tubes (that variant), always_stir (every round is stirred, not only round "
        f"{LAST_ROUND}) and ask_every_action (you are also asked about chip actions that only give "
        "something). It also takes expansions, and with them witches and patients, which are otherwise drawn by "
        "lot.",
        "disable",
    ),
    Fact(
        "You can play without fortune cards: start the game with fortune_cards off.",
        "play not card, card disable/gap, game not card",
    ),
    names="always_stir, ask_every_action",
)
ALL_HOUSE_RULES: Final = Topic(
    "House rules", Fact("Tables and printings differ on these. Each is off unless a game is started with it.")
)
EACH_HOUSE_RULE: Final = {
    name: Piece(name, "house", name, Fact(f"A house rule, off by default. {text}"))
    for name, text in HOUSE_RULES.items()
}

VARIANTS: Final = [OPTIONS, TEST_TUBES, ALL_HOUSE_RULES]
