"""Changes to a seat's belongings between rounds, so that the network also sees what good play avoids.

A round is valued by how it ended, before any of these, so they widen the positions and bias nothing.
"""

from __future__ import annotations

import random
from typing import Final

from quacks_engine import CHIPS, Reward
from quacks_engine.chips import BLACK1, COLOURS, Chip
from quacks_engine.player import Player
from quacks_engine.shop import affordable, baskets

_COLOURED: Final = [chip for chip in CHIPS if not chip.white]
_MOST_NUDGED: Final = 0.8  # each seat has its own chance, up to this, of a nudge before a round
_WITH_HABITS: Final = 0.45  # of games
_ODD: Final = 0.06  # of games: full of weak bags and wide gaps


class Habit:
    """A random way to shop, kept up for a whole game."""

    def __init__(self, rng: random.Random) -> None:
        self._liking = {colour: rng.lognormvariate(0, 0.45) for colour in COLOURS}
        self._fading = {colour: min(rng.uniform(0.3, 1.5), 1.0) for colour in COLOURS}  # for each one owned
        self._power = rng.uniform(0.7, 1.7)

    def swap(self, player: Player, coins: int, bought: tuple[Chip, ...]) -> None:
        """Take back the last round's purchase, and spend its coins by habit."""
        player.gain(Reward(from_bag=tuple([chip for chip in bought if player.brew.bag[chip.index]])), "")
        shopper, bag = player.copy(player.supply.copy()), player.brew.bag
        shopper.coins = coins
        shopper.supply.round -= 1
        prices = affordable(shopper)
        appeal = {}
        for chip, price in prices.items():
            owned = sum([bag[other.index] for other in _COLOURED if other.colour == chip.colour])
            appeal[chip] = price**self._power * self._liking[chip.colour] * self._fading[chip.colour] ** owned
        best = max(baskets(prices, coins), key=lambda basket: sum([appeal[chip] for chip in basket]))
        player.gain(Reward(chips=best), "")


class Nudges:
    """What one game's seats are in for."""

    def __init__(self, rng: random.Random, seats: int) -> None:
        self._rng = rng
        self._tastes = [[rng.random() ** 4 / chip.value for chip in _COLOURED] for _ in range(seats)]
        self._nudged = [_MOST_NUDGED * rng.random() for _ in range(seats)]
        self._poverty = _poverty(rng, seats) if rng.random() < _ODD else []
        habits = [Habit(rng)] * seats if rng.random() < 0.5 else [Habit(rng) for _ in range(seats)]
        share = 0.65 if rng.random() < _WITH_HABITS else 0.0
        self._habits = [habit if rng.random() < share else None for habit in habits]

    def apply(self, player: Player, purchase: tuple[int, tuple[Chip, ...]] | None) -> None:
        """`purchase` is the coins and the chips of the round just ended."""
        rng, habit = self._rng, self._habits[player.seat]
        if habit is not None and purchase is not None and rng.random() < 0.9:
            habit.swap(player, *purchase)
        if rng.random() < self._nudged[player.seat]:
            _nudge(player, rng, self._tastes[player.seat])
        if self._poverty:
            _upset(player, rng, self._poverty[player.seat])


def _nudge(player: Player, rng: random.Random, taste: list[float]) -> None:
    owned = [chip for chip in _COLOURED for _ in range(player.brew.bag[chip.index])]
    kind = rng.random()
    if kind < 0.12:
        player.score = max(player.score + rng.randint(-6, 6), 0)
    elif kind < 0.78:
        count = rng.choice((1, 1, 2))
        lost = rng.sample(owned, min(len(owned), rng.choice((count, count, count - 1))))
        player.gain(Reward(chips=tuple(rng.choices(_COLOURED, taste, k=count)), from_bag=tuple(lost)), "")
    elif kind < 0.87:
        player.rubies = rng.randrange(5)
    elif kind < 0.93:
        player.brew.flask = not player.brew.flask
    elif player.brew.rules.test_tubes and rng.random() < 0.6:
        player.tubes = min(
            max(player.tubes + rng.choice((-2, -1, 1, 2)), 0), player.tubes + player.tubes_left()
        )
    else:
        player.droplet = max(player.droplet + rng.choice((-2, -1, 1, 2)), 0)


def _poverty(rng: random.Random, seats: int) -> list[float]:
    """For each seat, how often it loses what it gained. A described position gives all seats one bag."""
    levels = [rng.choice((0.0, 0.0, 0.3, 0.6, 1.0)) for _ in range(seats)]
    return [rng.choice((0.0, 0.4, 0.7, 1.0))] * seats if rng.random() < 0.5 else levels


def _upset(player: Player, rng: random.Random, poverty: float) -> None:
    """People ask about positions that good play never reaches, and the network cannot guess those."""
    if rng.random() < poverty:
        owned = [chip for chip in _COLOURED for _ in range(player.brew.bag[chip.index])]
        owned.sort(key=lambda chip: rng.random() * (3 if chip is BLACK1 else chip.value))
        player.gain(Reward(from_bag=tuple(owned[max(len(owned) - rng.randint(2, 3), 2) :])), "")
        player.droplet = max(player.droplet - rng.randrange(3), 0)
    if rng.random() < 0.3:
        player.score = max(player.score + round(rng.gauss(0, rng.choice((5, 10, 22)))), 0)
