"""Prices for the chips that the network cannot price, from what they yield in trial brews."""

from __future__ import annotations

from typing import Final, NamedTuple

from quacks_engine.chips import Chip, chip_named, to_counts
from quacks_engine.effect import NO_CARD
from quacks_engine.round_rules import RoundRules, round_rules
from quacks_strategy.outline.coloured import DRAWN
from quacks_strategy.outline.trials import Yield, yields

# A bag grows. One of these is added for each round to come.
_GROWTH: Final = [chip_named(name) for name in ("orange1", "red1", "blue2", "green2", "yellow1", "red2")]
_FADING: Final = 0.45  # a step or a chip that comes in a later round is worth this much of one now
_STEPS_A_COIN: Final = 0.15
_LAST_RUBY: Final = 0.5
_LAST_ROLL: Final = 0.75
_AMONG_LAST_TWO: Final = 0.17  # the chance of it, for a chip that is drawn


class Rates(NamedTuple):
    """What things are worth now, with `rounds` brews to come."""

    rounds: int
    point: float
    ruby: float
    droplet: float
    die: float
    later_essence: float

    def later_ruby(self) -> float:
        return (self.ruby + _LAST_RUBY) / 2

    def price(self, found: Yield) -> float:
        each_round = found.points * (self.point + 1) / 2 + found.rubies * self.later_ruby()
        each_round += found.rolls * (self.die + _LAST_ROLL) / 2
        later_steps = (found.steps + found.coins * _STEPS_A_COIN) * _FADING * (self.rounds - 1)
        steps = found.spaces + later_steps
        return DRAWN * (self.rounds * each_round + steps * self.droplet + found.essence * self.later_essence)

    def given_away(self, rivals: int) -> float:
        """A chip that goes to the neighbour, and pays its giver a ruby whenever it is drawn there."""
        rubies = DRAWN * self.rounds * self.later_ruby()
        return rubies - (DRAWN * self.droplet + _AMONG_LAST_TWO * rubies) / rivals


def tried(
    rules: RoundRules, owned: list[int], droplet: int, rats: int, rounds: int, chips: tuple[Chip, ...]
) -> dict[Chip, Yield]:
    """What each chip would yield in a later round, under these books alone."""
    setup = rules.setup._replace(card=NO_CARD, drawn=(), own=(), standing=(), test_tubes=False)
    plain = round_rules(setup._replace(ask_every_action=False, house_rules=()))
    grown = [count + more for count, more in zip(owned, to_counts(_GROWTH[: rounds - 1]), strict=True)]
    return yields(plain, tuple(grown), droplet + rounds // 2, (rats + 2) // 2, chips)
