"""Ghost's breath, which acts in step B."""

from __future__ import annotations

from typing import Final

from quacks_engine.brew_state import INERT, BrewState
from quacks_engine.chips import BLACK1, BLUE2, CHIPS, GREEN1, PURPLE, PURPLE1, YELLOW4, Chip, upgrades
from quacks_engine.effect import Book
from quacks_engine.player import Player
from quacks_engine.rewards import DECLINE, Option, Reward
from quacks_engine.shop import COINS_PER_POINT, Buy
from quacks_engine.supply import LAST_ROUND
from quacks_engine.track import COINS, POINTS


class GhostsBreath(Book):
    title = "Ghost's breath"
    colour = PURPLE

    def in_step_b(self, player: Player) -> None:
        purples = player.brew.count(PURPLE)
        if purples:
            player.choose(self, min(purples, 3))


_TIERS: Final = [
    Option("one_purple", Reward(points=1)),
    Option("two_purples", Reward(points=1, rubies=1)),
    Option("three_purples", Reward(points=2, droplet=1)),
]


class RewardingBreath(GhostsBreath):
    id = "purple:1"
    set = 1
    costs = [9]
    text = "1 purple in your pot: 1 point. 2: 1 point and a ruby. 3 or more: 2 points and a droplet step."
    notes = [
        "You get one reward, however many purples there are. With ask_every_action you may pick a lower one."
    ]
    prompt = "Which reward do you take?"

    def options(self, player: Player, count: int) -> list[Option]:
        if player.brew.rules.ask_every_action:
            return [*reversed(_TIERS[:count]), DECLINE]
        return [_TIERS[count - 1]]


_TRADES: Final = [
    Option("trade_one", Reward(points=1, rubies=1, chips=(BLACK1,), from_pot=(PURPLE1,))),
    Option("trade_two", Reward(points=3, droplet=1, chips=(GREEN1, BLUE2), from_pot=(PURPLE1,) * 2)),
    Option("trade_three", Reward(points=6, rubies=1, droplet=2, chips=(YELLOW4,), from_pot=(PURPLE1,) * 3)),
]


class TradingBreath(GhostsBreath):
    id = "purple:2"
    set = 2
    costs = [12]
    text = (
        "You may trade in purples from your pot. 1: black1, 1 point, a ruby. "
        "2: green1, blue2, 3 points, a droplet step. 3: yellow4, 6 points, a ruby, 2 droplet steps."
    )
    notes = ["One trade a round. The purples go to the supply, and your scoring space stays."]
    rulings = ["If a chip of the reward is sold out, you still get the rest."]
    prompt = "Trade purples in?"

    def options(self, player: Player, count: int) -> list[Option]:
        options = []
        for trade in _TRADES[: min(count, player.brew.count_real(PURPLE))]:
            in_stock = tuple([chip for chip in trade.reward.chips if player.supply.has(chip)])
            options.append(Option(trade.id, trade.reward._replace(chips=in_stock)))
        return [*options, DECLINE] if options and player.looks_ahead() else options[-1:]


class PlacedBreath(GhostsBreath):
    """Each purple is worth something by the space that it lies on."""

    by_space: list[int] = []

    def worth(self, brew: BrewState) -> int:
        return sum(
            [self.by_space[brew.spaces[place]] for place, chip in enumerate(brew.faces()) if chip is PURPLE1]
        )

    def key(self, brew: BrewState) -> object:
        # Green's third book can still move the last chip.
        last = sum([1 << age for age, chip in enumerate(brew.recent(1)) if chip is PURPLE1])
        return 4 * self.worth(brew) + last


class ScoringBreath(PlacedBreath):
    id = "purple:3"
    set = 3
    costs = [10]
    text = "Each purple scores by the coin number of its space: 10-19, 1 point; 20-29, 2; 30 or more, 3."
    notes = ["It is the space that the purple lies on, not the scoring space."]
    by_space = [coins // 10 for coins in COINS]

    def options(self, player: Player, count: int) -> list[Option]:
        points = self.worth(player.brew)
        return self.gift(player, Reward(points=points)) if points else []


_PURPLES_NEEDED: Final = {(1, 2): 1, (2, 4): 2, (1, 4): 3}
_SWAPS: Final[list[tuple[Chip, Chip, int]]] = [
    (old, new, _PURPLES_NEEDED[old.value, new.value]) for old in CHIPS for new in upgrades(old)
]


class UpgradingBreath(GhostsBreath):
    id = "purple:4"
    set = 4
    costs = [11]
    text = (
        "Swap a chip in your pot for a higher one of its colour. 1 purple: a 1 for a 2. 2 purples: a 2 for a "
        "4. 3 purples: a 1 for a 4."
    )
    notes = [
        "One swap a round, of green, blue, red or yellow. A swap that needs fewer purples is allowed.",
        "The new chip goes into your bag and the old one to the supply. Your scoring space stays.",
    ]
    prompt = "Swap a chip?"

    def options(self, player: Player, count: int) -> list[Option]:
        if not player.looks_ahead():
            return []
        counted = player.brew.real()
        options = [
            Option(f"{old.name}_to_{new.name}", Reward(chips=(new,), from_pot=(old,)))
            for old, new, needed in _SWAPS
            if needed <= count and old in counted and player.supply.has(new)
        ]
        return [*options, DECLINE] if options else []


class ShoppingBreath(PlacedBreath):
    id = "purple:5"
    set = 5
    costs = [9]
    text = (
        "Add up the points printed on the spaces where your purples lie, and spend that many coins at once "
        "on up to two chips of different colours."
    )
    notes = ["These coins never join the scoring space's. In round 9 every 5 of them give a point."]
    rulings = ["Change is lost, round 9 rounds them down by themselves, and no copper witch works on them."]
    prompt = "What do your purples buy?"
    by_space = list(POINTS)

    def options(self, player: Player, count: int) -> list[Option]:
        coins = self.worth(player.brew)
        if player.supply.round < LAST_ROUND:
            return [Option("take", Reward(coins=coins))] if coins else []
        return self.gift(player, Reward(points=coins // COINS_PER_POINT)) if coins >= COINS_PER_POINT else []

    def chosen(self, player: Player, option: Option) -> None:
        super().chosen(player, option)
        if option.reward.coins:
            player.steps.append(Buy(self))


class LeadingBreath(GhostsBreath):
    id = "purple:6"
    set = 6
    costs = [16]
    text = "Each purple scores the printed value of the chip after it in your pot."
    notes = ["It does not matter how far that chip moved. A locoweed is worth 1."]
    rulings = ["A purple scores nothing if no chip follows it, or only Strong Ingredient's."]

    def worth(self, brew: BrewState) -> int:
        faces = brew.faces()
        return sum(
            [
                brew.pot[place].value
                for place in range(1, len(faces))
                if faces[place - 1] is PURPLE1 and faces[place] is not INERT
            ]
        )

    def options(self, player: Player, count: int) -> list[Option]:
        points = self.worth(player.brew)
        return self.gift(player, Reward(points=points)) if points else []

    def key(self, brew: BrewState) -> object:
        recent = brew.recent(2)  # a white after a purple can still be put back
        if PURPLE1 not in recent:
            return self.worth(brew)
        return self.worth(brew), tuple(recent), tuple(brew.pot[-len(recent) :])


BOOKS: Final[list[Book]] = [RewardingBreath(), TradingBreath(), ScoringBreath(), UpgradingBreath()]
