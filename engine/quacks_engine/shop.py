"""Steps E and F: spending coins and rubies."""

from __future__ import annotations

from typing import Final

from quacks_engine.chips import Chip
from quacks_engine.moves import Move, buy, spend_rubies
from quacks_engine.player import Player
from quacks_engine.rewards import Reward
from quacks_engine.round_rules import rules_of
from quacks_engine.steps.step import BUY, PASSING, RUBIES, Step
from quacks_engine.supply import OPENS_IN
from quacks_engine.text.refusals import IllegalMove, Reason
from quacks_engine.track import LAST_START
from quacks_engine.tubes import TUBES

RUBY_PRICE: Final = 2
COINS_PER_POINT: Final = 5
RUBIES_PER_POINT: Final = 2
_MOST_CHIPS: Final = 2

# The moments at which effects can offer optional actions. A purchase that an effect grants has its id as one.
BEFORE_BUYING: Final = "buy"
AFTER_BUYING: Final = "bought"
AT_RUBIES: Final = "rubies"


def ruby_price(player: Player) -> int:
    """Of a droplet step, a test tube or a refill."""
    price = RUBY_PRICE
    for effect in rules_of(player).discounters:
        price = max(1, price - effect.ruby_discount(player))
    return price


def has_use_for_rubies(player: Player, last_round: bool) -> bool:
    return player.tubes_left() > 0 or (
        not last_round and (player.droplet < LAST_START or not player.brew.flask)
    )


def affordable(player: Player) -> dict[Chip, int]:
    """The chips that this seat can buy now, with their prices."""
    return player.supply.within(player.brew.rules.prices, player.coins)


def baskets(prices: dict[Chip, int], coins: int) -> list[tuple[Chip, ...]]:
    """Every legal purchase from these prices, the empty one first."""
    chips = sorted([chip for chip, price in prices.items() if price <= coins])
    found: list[tuple[Chip, ...]] = [()]
    for place, first in enumerate(chips):
        found.append((first,))
        for second in chips[place + 1 :]:
            if first.colour != second.colour and prices[first] + prices[second] <= coins:
                found.append((first, second))
    return found


class Spending(Step):
    """A decision that is skipped when there is nothing to buy."""

    def moment(self) -> str:
        return self.source.id or self.name

    def is_open(self, player: Player) -> bool:
        return False

    def moves(self, player: Player) -> list[Move]:
        return []

    def play(self, player: Player, move: Move) -> None:
        """Refuse the move, or pop this step and apply it."""
        raise self.wrong_move(move)

    def close(self, player: Player) -> None:
        """Pop this step with nothing bought."""
        player.steps.pop()


class Bought(Spending):
    name = AFTER_BUYING
    kind = PASSING


class Buy(Spending):
    """Spend the seat's coins on up to `count` fewer chips than usual. With none to buy, they become points."""

    name = BEFORE_BUYING
    kind = BUY

    def most(self) -> int:
        return _MOST_CHIPS - self.count

    def is_open(self, player: Player) -> bool:
        for chip, price in player.brew.rules.prices.items():
            if price <= player.coins and player.supply.has(chip):
                return self.count < _MOST_CHIPS
        return False

    def close(self, player: Player) -> None:
        player.steps.pop()
        points, player.coins = player.coins // COINS_PER_POINT, 0
        if points and not self.most():
            player.gain(Reward(points=points), "final_coins")

    def moves(self, player: Player) -> list[Move]:
        most = self.most()
        return [buy(*basket) for basket in baskets(affordable(player), player.coins) if len(basket) <= most]

    def play(self, player: Player, move: Move) -> None:
        if move.kind != "buy":
            raise self.wrong_move(move)
        chips = move.chips
        if len(chips) > self.most():
            raise IllegalMove(Reason.ONLY_ONE_CHIP if self.count else Reason.TOO_MANY_CHIPS)
        cost = 0
        for chip in chips:
            if chip.white:
                raise IllegalMove(Reason.NOT_FOR_SALE)
            if chip not in player.brew.rules.prices:
                raise IllegalMove(Reason.NOT_IN_GAME, chip=chip.name, takes=chip.takes)
            if not player.supply.is_open(chip):
                raise IllegalMove(Reason.NOT_OPEN, colour=chip.colour, round=OPENS_IN[chip.colour])
            if not player.supply.has(chip):
                raise IllegalMove(Reason.SOLD_OUT, chip=chip.name)
            cost += player.brew.rules.prices[chip]
        if len(chips) == 2 and chips[0].colour == chips[1].colour:
            raise IllegalMove(Reason.SAME_COLOUR)
        if cost > player.coins:
            raise IllegalMove(Reason.TOO_DEAR, cost=cost, coins=player.coins)
        player.steps.pop()
        player.gain(Reward(chips=chips), "shop")
        player.coins = 0
        if not self.source.id:
            for effect in rules_of(player).shoppers:
                effect.on_purchase(player, chips)


class Rubies(Spending):
    """Spend rubies. `count` is 1 in the last round, when only tubes are sold and the rest become points."""

    name = AT_RUBIES
    kind = RUBIES

    def is_open(self, player: Player) -> bool:
        return (
            player.rubies > 0
            and player.rubies >= ruby_price(player)
            and has_use_for_rubies(player, bool(self.count))
        )

    def moves(self, player: Player) -> list[Move]:
        tubes_left = player.tubes_left()
        most = player.rubies // ruby_price(player) + int(tubes_left > 0)  # a tube can pay a ruby
        moves = [
            spend_rubies(droplet, tubes, bool(refills))
            for refills in range(1 if player.brew.flask else 2)
            for tubes in range(min(most - refills, tubes_left) + 1)
            for droplet in range(most - refills - tubes + 1)
        ]
        return [move for move in moves if self._objection(player, move) is None]

    def play(self, player: Player, move: Move) -> None:
        if move.kind != "rubies":
            raise self.wrong_move(move)
        objection = self._objection(player, move)
        if objection is not None:
            raise objection
        player.steps.pop()
        price = ruby_price(player)
        for _ in range(move.tubes):
            tube = TUBES[player.tubes]
            player.gain(tube._replace(rubies=tube.rubies - price), "rubies")
        if move.droplet or move.flask:
            cost = price * (move.droplet + int(move.flask))
            player.gain(Reward(rubies=-cost, pot_steps=move.droplet, flask=move.flask), "rubies")
        self._cash_in(player)

    def _objection(self, player: Player, move: Move) -> IllegalMove | None:
        if move.droplet < 0 or move.tubes < 0:
            return IllegalMove(Reason.NEGATIVE_COUNT)
        if self.count and (move.droplet or move.flask):
            return IllegalMove(Reason.LAST_ROUND_RUBIES)
        if move.flask and player.brew.flask:
            return IllegalMove(Reason.FLASK_FULL)
        if move.tubes and not player.brew.rules.test_tubes:
            return IllegalMove(Reason.NO_TUBES)
        if move.tubes > player.tubes_left():
            return IllegalMove(Reason.TUBES_END, left=player.tubes_left())
        cost = ruby_price(player) * (move.droplet + move.tubes + int(move.flask))
        purse = player.rubies
        for tube in TUBES[player.tubes : player.tubes + move.tubes]:
            purse += tube.rubies
        if cost > purse:
            return IllegalMove(Reason.TOO_FEW_RUBIES, cost=cost, rubies=player.rubies)
        if player.droplet + move.droplet > LAST_START:
            return IllegalMove(Reason.DROPLET_END, left=LAST_START - player.droplet)
        return None

    def close(self, player: Player) -> None:
        player.steps.pop()
        self._cash_in(player)

    def _cash_in(self, player: Player) -> None:
        points = player.rubies // RUBIES_PER_POINT
        if self.count and points:
            player.gain(Reward(points=points, rubies=-RUBIES_PER_POINT * points), "final_rubies")


SHOPPING: Final = Buy()
LAST_SHOPPING: Final = Buy(count=_MOST_CHIPS)
BOUGHT: Final = Bought()
SPENDING: Final = Rubies()
LAST_SPENDING: Final = Rubies(count=1)
