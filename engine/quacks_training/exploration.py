"""Changes to a seat's belongings between rounds, so that the network also sees what good play avoids.

A round is valued by how it ended, before any of these, so they widen the positions and bias nothing.
"""

from __future__ import annotations

import random
from typing import Final

from quacks_engine.chips import BLACK1, Chip
from quacks_engine.game import Game
from quacks_engine.player import Player
from quacks_engine.rewards import Reward
from quacks_engine.shop import affordable, baskets
from quacks_strategy.outline.coloured import COLOURED

_MOST_NUDGED: Final = 0.8  # each seat has its own chance, up to this, of a nudge before a round
_WITH_HABITS: Final = 0.45  # of games
_WITH_A_FAVOURITE: Final = 0.5  # of habits
_RECOUNTED: Final = 0.12  # the chance for each counter, before each round
_ODD: Final = 0.06  # of games: full of weak bags and wide gaps


class Habit:
    """A random way to shop, kept up for a whole game."""

    def __init__(self, rng: random.Random, colours: list[str]) -> None:
        self._liking = {colour: rng.lognormvariate(0, 0.45) for colour in colours}
        self._fading = {colour: min(rng.uniform(0.3, 1.5), 1.0) for colour in colours}  # for each one owned
        self._power = rng.uniform(0.7, 1.7)
        if rng.random() < _WITH_A_FAVOURITE:  # some chips pay only in numbers
            favourite = rng.choice(colours)
            self._liking[favourite], self._fading[favourite] = 3.0, 0.9

    def swap(self, player: Player, coins: int, bought: tuple[Chip, ...]) -> None:
        """Take back the last round's purchase, and spend its coins by habit."""
        if not all([player.brew.bag[chip.index] for chip in bought]):
            return
        player.gain(Reward(from_bag=bought), "")
        shopper, bag = player.copy(player.supply.copy()), player.brew.bag
        shopper.coins = coins
        shopper.supply.round -= 1
        prices = affordable(shopper)
        appeal = {}
        for chip, price in prices.items():
            owned = sum([bag[other.index] for other in COLOURED if other.colour == chip.colour])
            appeal[chip] = price**self._power * self._liking[chip.colour] * self._fading[chip.colour] ** owned
        best = max(baskets(prices, coins), key=lambda basket: sum([appeal[chip] for chip in basket]))
        _give(player, best)


class Nudges:
    """The changes that one game's seats undergo between rounds."""

    def __init__(self, rng: random.Random, game: Game) -> None:
        seats, content = len(game.players), game.content
        colours = [colour for colour in content.colours if colour in game.rules.books]
        self._rng = rng
        self._counters = [counter for counter in content.counters.values() if not counter.quiet]
        self._tastes = [
            [rng.random() ** 4 / chip.value * (chip in content.chips) for chip in COLOURED]
            for _ in range(seats)
        ]
        self._nudged = [_MOST_NUDGED * rng.random() for _ in range(seats)]
        self._poverty = _poverty(rng, seats) if rng.random() < _ODD else []
        habits = [Habit(rng, colours) for _ in range(seats)]
        if rng.random() < 0.5:
            habits = habits[:1] * seats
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
        for counter in self._counters:  # so that each penny is both kept and missed in every round
            if rng.random() < _RECOUNTED:
                player.brew.set_counter(counter, rng.randint(0, counter.most))


def _give(player: Player, chips: tuple[Chip, ...]) -> None:
    """Straight into the bag, even where a book would pass them on."""
    for chip in chips:
        receiver = player.brew.rules.receivers.get(chip)
        player.gain(Reward(chips=(chip,)), "" if receiver is None else receiver.id)


def _nudge(player: Player, rng: random.Random, taste: list[float]) -> None:
    owned = [chip for chip in COLOURED for _ in range(player.brew.bag[chip.index])]
    kind = rng.random()
    if kind < 0.12:
        player.score = max(player.score + rng.randint(-6, 6), 0)
    elif kind < 0.78:
        count = rng.choice((1, 1, 2))
        lost = rng.sample(owned, min(len(owned), rng.choice((count, count, count - 1))))
        player.gain(Reward(from_bag=tuple(lost)), "")
        _give(player, tuple(rng.choices(COLOURED, taste, k=count)))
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
        owned = [chip for chip in COLOURED for _ in range(player.brew.bag[chip.index])]
        owned.sort(key=lambda chip: rng.random() * (3 if chip is BLACK1 else chip.value))
        player.gain(Reward(from_bag=tuple(owned[max(len(owned) - rng.randint(2, 3), 2) :])), "")
        player.droplet = max(player.droplet - rng.randrange(3), 0)
    if rng.random() < 0.3:
        player.score = max(player.score + round(rng.gauss(0, rng.choice((5, 10, 22)))), 0)
