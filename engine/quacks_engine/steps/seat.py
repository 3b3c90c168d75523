"""One seat's steps outside the brew. Those that spend coins and rubies are in `shop`."""

from __future__ import annotations

from typing import Final

from quacks_engine.chips import ORANGE1
from quacks_engine.rewards import Reward
from quacks_engine.steps.step import CHANCE, CHOICE, PASSING, QUESTION, Step

# Each face, with how often it is on the die.
DIE: Final = {
    "1_point": (Reward(points=1), 2),
    "2_points": (Reward(points=2), 1),
    "ruby": (Reward(rubies=1), 1),
    "droplet": (Reward(droplet=1), 1),
    "orange1": (Reward(chips=(ORANGE1,)), 1),
}
DIE_FACES: Final = [face for face, side in DIE.items() for _ in range(side[1])]


class Choice(Step):
    """Pick one of the source's options. They are listed when the step is reached, as the supply then is."""

    name = "choice"
    kind = CHOICE


class LastChance(Step):
    """Take an optional action or pass, where the step below has no decision to offer it with."""

    name = "last_chance"
    kind = CHOICE


class Ask(Step):
    """The source's question about other seats. It stays pending only if one of them is not followed."""

    name = "ask"
    kind = QUESTION


class Roll(Step):
    name = "roll"
    kind = CHANCE


class PassLeft(Step):
    """The source's `received` is run for the next seat clockwise."""

    name = "pass_left"
    kind = PASSING


ROLL: Final = Roll()
