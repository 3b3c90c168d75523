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

    def __init__(self, whim: random.Random) -> None:
        self._liking = {colour: whim.lognormvariate(0, 0.45) for colour in COLOURS}
        self._fading = {colour: min(whim.uniform(0.3, 1.5), 1.0) for colour in COLOURS}  # for each one owned
        self._power = whim.uniform(0.7, 1.7)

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

    def __init__(self, whim: random.Random, seats: int) -> None:
        self._whim = whim
        self._tastes = [[whim.random() ** 4 / chip.value for chip in _COLOURED] for _ in range(seats)]
        self._nudged = [_MOST_NUDGED * whim.random() for _ in range(seats)]
        self._poverty = _poverty(whim, seats) if whim.random() < _ODD else []
        habits = [Habit(whim)] * seats if whim.random() < 0.5 else [Habit(whim) for _ in range(seats)]
        share = 0.65 if whim.random() < _WITH_HABITS else 0.0
        self._habits = [habit if whim.random() < share else None for habit in habits]

    def apply(self, player: Player, purchase: tuple[int, tuple[Chip, ...]] | None) -> None:
        """`purchase` is the coins and the chips of the round just ended."""
        whim, habit = self._whim, self._habits[player.seat]
        if habit is not None and purchase is not None and whim.random() < 0.9:
            habit.swap(player, *purchase)
        if whim.random() < self._nudged[player.seat]:
            _nudge(player, whim, self._tastes[player.seat])
        if self._poverty:
            _upset(player, whim, self._poverty[player.seat])


def _nudge(player: Player, whim: random.Random, taste: list[float]) -> None:
    owned = [chip for chip in _COLOURED for _ in range(player.brew.bag[chip.index])]
    kind = whim.random()
    if kind < 0.12:
        player.score = max(player.score + whim.randint(-6, 6), 0)
    elif kind < 0.78:
        count = whim.choice((1, 1, 2))
        lost = whim.sample(owned, min(len(owned), whim.choice((count, count, count - 1))))
        player.gain(Reward(chips=tuple(whim.choices(_COLOURED, taste, k=count)), from_bag=tuple(lost)), "")
    elif kind < 0.87:
        player.rubies = whim.randrange(5)
    elif kind < 0.93:
        player.brew.flask = not player.brew.flask
    elif player.brew.rules.test_tubes and whim.random() < 0.6:
        player.tubes = min(
            max(player.tubes + whim.choice((-2, -1, 1, 2)), 0), player.tubes + player.tubes_left()
        )
    else:
        player.droplet = max(player.droplet + whim.choice((-2, -1, 1, 2)), 0)


def _poverty(whim: random.Random, seats: int) -> list[float]:
    """For each seat, how often it loses what it gained. A described position gives all seats one bag."""
    levels = [whim.choice((0.0, 0.0, 0.3, 0.6, 1.0)) for _ in range(seats)]
    return [whim.choice((0.0, 0.4, 0.7, 1.0))] * seats if whim.random() < 0.5 else levels


def _upset(player: Player, whim: random.Random, poverty: float) -> None:
    """People ask about positions that good play never reaches, and the network cannot guess those."""
    if whim.random() < poverty:
        owned = [chip for chip in _COLOURED for _ in range(player.brew.bag[chip.index])]
        owned.sort(key=lambda chip: whim.random() * (3 if chip is BLACK1 else chip.value))
        player.gain(Reward(from_bag=tuple(owned[max(len(owned) - whim.randint(2, 3), 2) :])), "")
        player.droplet = max(player.droplet - whim.randrange(3), 0)
    if whim.random() < 0.3:
        player.score = max(player.score + round(whim.gauss(0, whim.choice((5, 10, 22)))), 0)
