"""What each thing is worth to one seat: the network, asked about one small change at a time.

The unit is a point of expected final lead, so it counts what a chip or a point does to the rivals too.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Final

import numpy as np

from quacks_engine.chips import KNOWN_CHIPS, ORANGE1, PURPLE1, WHITE1, Chip
from quacks_engine.effect import Book
from quacks_engine.game import Game
from quacks_engine.phases import EXTRA_WHITE_ROUND
from quacks_engine.player import Player
from quacks_engine.rewards import Reward
from quacks_engine.round_rules import rules_of
from quacks_engine.shop import COINS_PER_POINT, RUBIES_PER_POINT, RUBY_PRICE, baskets
from quacks_engine.steps.seat import DIE
from quacks_engine.supply import LAST_ROUND
from quacks_engine.tubes import TUBES
from quacks_strategy.outline.trials import landings
from quacks_strategy.value.holdings import Holdings, usual_amount, with_offers
from quacks_strategy.value.inputs import (
    COLUMNS,
    DROPLET,
    FLASK,
    KEPT,
    KEPT_VALUE,
    RUBIES,
    SCORE,
    TUBE,
    Array,
    Setting,
    row_of,
    setting_of,
)
from quacks_strategy.value.network import Network

_MOST_COINS: Final = 44  # no basket that is worth its price costs more
_HELD: Final = 3  # rubies asked about one by one
_TUBES_AHEAD: Final = 4
DIE_SIDES: Final = sum([side[1] for side in DIE.values()])


@lru_cache(maxsize=256)
def _questions(
    chips: tuple[Chip, ...], passed: tuple[Chip, ...], tubes: bool, keeping: bool, seat: int, seats: int
) -> Array:
    """The changes to a table that the network is asked about, in the order that `Worth._ask` reads them.

    The chips' and the rest's each start with no change, to measure from.
    """
    own: list[dict[int, int]] = [{}, *[{DROPLET if chip in passed else chip.index: 1} for chip in chips]]
    own += [{WHITE1.index: -1}, {PURPLE1.index: -1}, {}, {SCORE: 2}, {SCORE: -2}, {DROPLET: 1}, {FLASK: -1}]
    own += [{RUBIES: count + 1} for count in range(_HELD)]
    if tubes:
        own += [{TUBE: count + 1} for count in range(_TUBES_AHEAD)]
    if keeping:
        own += [{KEPT: 1, KEPT_VALUE: 1}, {KEPT: 1, KEPT_VALUE: 4}]
    changes = np.zeros((len(own), seats, COLUMNS), np.float32)
    changes[:, seat] = [[change.get(column, 0) for column in range(COLUMNS)] for change in own]
    for chip in passed:
        changes[1 + chips.index(chip), (seat + 1) % seats, chip.index] = 1
    return changes


@lru_cache(maxsize=256)
def _baskets(prices: tuple[int, ...]) -> list[tuple[int, int, int]]:
    """Each basket as its cost and two chips. A white, which is worth nothing, fills an empty place."""
    on_sale = {chip: prices[chip.index] for chip in KNOWN_CHIPS if prices[chip.index]}
    found = []
    for basket in baskets(on_sale, _MOST_COINS):
        indices = [chip.index for chip in basket] + [WHITE1.index] * 2
        found.append((sum([on_sale[chip] for chip in basket]), indices[0], indices[1]))
    return found


class Worth:
    """Prices as at the start of `round_`. After the last round, only points count.

    `table` is the position that they are measured from: full flasks, no rubies and no chips kept.
    The seats that are yet `to_shop` are expected to gain what a seat usually does in this round.
    """

    def __init__(
        self,
        network: Network,
        table: list[list[int]],
        to_shop: list[bool],
        seat: int,
        setting: Setting,
        round_: int,
        books: tuple[Book, ...],
        prices: tuple[int, ...],
        seen: tuple[str, ...],
    ) -> None:
        self.table = table
        self._network = network
        self.fold = network.fold(setting)
        self._to_shop = to_shop
        self._seat = seat
        self._setting = setting
        self._round = min(round_, LAST_ROUND)
        self._prices = prices
        self.rounds = LAST_ROUND + 1 - round_  # brews to come
        self.final = round_ > LAST_ROUND
        self.last_tube = len(TUBES) if setting.test_tubes else 0
        self.ratings = [float(row[SCORE]) for row in table]  # expected final scores
        self.gained = [0.0] * len(KNOWN_CHIPS)  # one more of each chip
        self.lost = [0.0] * len(KNOWN_CHIPS)  # one fewer
        self.landing = [0.0] * len(KNOWN_CHIPS)  # what each wins as it lands, for the chips before it
        self.point = 1.0
        self.droplet = 0.0
        self.space = 0.5  # for one round
        self.flask = 0.0
        self.held = [count / RUBIES_PER_POINT for count in range(_HELD + 1)]  # so many rubies, unspent
        self.tube_costs = [0.0] * len(TUBES)  # of no longer having each tube ahead
        self.kept = 0.0  # a chip kept beside the pot
        self.kept_value = 0.0  # and each point of its value
        self.baskets = [0.0] * (_MOST_COINS + 1)  # the best for so many coins
        self._spent: dict[int, float] = {}
        self._holdings: Holdings | None = None
        self._expected: Array = np.array(table, np.float32)
        self._shopper: Array = self._expected  # the same, without the chips that this seat would usually gain
        self._weights: Array = self._expected  # of each seat's score in this seat's lead
        self._changes = _questions(
            setting.chips, setting.passed, setting.test_tubes, setting.keeping, seat, len(table)
        )
        if not self.final:
            self._ask(network.deck(round_, seen))
            self._shop()
        self.ruby = max(self.held[2], 0.0 if self.final else self.droplet) / RUBY_PRICE
        self.die = 0.0
        self.step = self.droplet  # a droplet step, wherever it does most good
        self.tubes = [0.0] * len(TUBES)
        for tube in range(self.last_tube):
            self.tubes[tube] = self.of(TUBES[tube]) + self.tube_costs[tube]
        if table[seat][TUBE] < self.last_tube:
            self.step = max(self.droplet, self.tubes[table[seat][TUBE]])
        self.die = sum([self.of(reward) * sides / DIE_SIDES for reward, sides in DIE.values()], 0.0)
        if setting.expanded:
            for chip, points, rubies in landings(books, table[seat][ORANGE1.index]):
                self.landing[chip.index] = self.point * points + self.ruby * rubies

    def holdings(self) -> Holdings:
        if self._holdings is None:
            self._holdings = Holdings(
                self._network, self._setting, self._expected, self._seat, self.rounds, self.space, self.gained
            )
        return self._holdings

    def _ratings(self, tables: Array) -> Array:
        """Every seat's expected final score, at each of these tables."""
        ratings: Array = self.fold.remaining(tables, self._round) + tables[:, :, SCORE]
        return ratings

    def _ask(self, deck: float) -> None:
        seat, setting, growth = self._seat, self._setting, self.fold.growth[self._round]
        if setting.on_offer:
            with_offers(self._expected, setting)
        if any(self._to_shop):
            self._expected = self._expected + np.multiply.outer(self._to_shop, growth)
            own, self._shopper = self._shopper[seat, :SCORE], self._expected.copy()
            self._shopper[seat, :SCORE] = own
        of_chips = len(setting.chips) + 3
        tables = self._changes.copy()
        tables[:of_chips] += self._shopper
        tables[of_chips:] += self._expected
        ratings = self._ratings(tables)
        self.ratings = ratings[of_chips].tolist()
        # A rival counts by its chance of being the one to beat.
        sharpness = self.fold.sharpness[self._round]
        best = max([rating for other, rating in enumerate(self.ratings) if other != seat])
        shares = [2.0 ** (sharpness * min(rating - best, 0.0)) for rating in self.ratings]
        shares[seat] = 0.0
        total = sum(shares, 0.0)
        self._weights = np.array([1.0 if at == seat else -share / total for at, share in enumerate(shares)])
        leads: list[float] = (ratings @ self._weights).tolist()
        answers = [lead - leads[0] for lead in leads[1:of_chips]]
        answers += [lead - leads[of_chips] for lead in leads[of_chips + 1 :]]
        answers.reverse()
        for chip in setting.chips:
            self.gained[chip.index] = answers.pop()
            self.lost[chip.index] = -self.gained[chip.index]
        self.lost[WHITE1.index] = answers.pop()
        self.lost[PURPLE1.index] = answers.pop()
        self.point = (answers.pop() - answers.pop()) / 4  # early on, the rats that it costs can outweigh it
        self.droplet = max(answers.pop(), 0.01)
        self.space = self.droplet / self.rounds
        self.flask = max(-answers.pop(), 0.0)
        for count in range(_HELD):
            self.held[count + 1] = max(answers.pop(), self.held[count])
        if setting.test_tubes:
            filled, before = self.table[seat][TUBE], 0.0
            for tube in range(filled, filled + _TUBES_AHEAD):
                answer = answers.pop()
                if tube < len(TUBES):
                    self.tube_costs[tube] = answer - before
                before = answer
            for tube in range(len(TUBES)):
                if not filled <= tube < filled + _TUBES_AHEAD:
                    self.tube_costs[tube] = before / _TUBES_AHEAD
        if setting.keeping:
            small = answers.pop()
            self.kept_value = (answers.pop() - small) / 3
            self.kept = small - self.kept_value
        # What a seat really gains is added to its rating later, at these prices.
        gains: list[float] = growth.tolist()
        usual = self.droplet * gains[DROPLET]
        for chip in setting.chips:
            usual += 0.0 if chip in setting.passed else self.gained[chip.index] * gains[chip.index]
        for other, to_shop in enumerate(self._to_shop):
            self.ratings[other] += deck - (usual if to_shop else 0.0)

    def _shop(self) -> None:
        best, gained = self.baskets, self.gained
        for cost, first, second in _baskets(self._prices):
            value = gained[first] + gained[second]
            if value > best[cost]:
                best[cost] = value
        for coins in range(1, len(best)):
            if best[coins - 1] > best[coins]:
                best[coins] = best[coins - 1]

    def together(self, bought: list[tuple[Chip, ...]]) -> list[float]:
        """How much more each basket is worth than its chips one by one."""
        chips = self._setting.chips
        places = [[chips.index(chip) + 1 for chip in basket] + [0] * (2 - len(basket)) for basket in bought]
        changes = self._changes.take([[0, 0], *places], 0)
        ratings = self._ratings(changes[:, 0] + changes[:, 1] + self._shopper)
        whole: list[float] = ((ratings[1:] - ratings[0]) @ self._weights).tolist()
        for place, basket in enumerate(bought):
            for chip in basket:
                whole[place] -= self.gained[chip.index]
        return whole

    def coins(self, coins: int) -> float:
        """The best basket that they buy."""
        if self.final:
            return float(coins // COINS_PER_POINT)
        return self.baskets[coins if coins < _MOST_COINS else _MOST_COINS]

    def one_chip(self, coins: int) -> float:
        return max([self.gained[at] if 0 < price <= coins else 0.0 for at, price in enumerate(self._prices)])

    def goods(self, reward: Reward) -> float:
        """A reward's points, coins and chips, which are worth the same whatever else comes."""
        value = self.point * reward.points + self.droplet * reward.pot_steps + self.space * reward.rats
        if reward.coins:
            value += self.coins(reward.coins)
        for chip in reward.chips:
            value += self.gained[chip.index]
        for chip in reward.from_bag:
            value += self.lost[chip.index]
        for chip in reward.from_pot:
            value += self.lost[chip.index]
        return value

    def of(self, reward: Reward) -> float:
        """A whole reward, with rubies and steps at their average."""
        value = self.goods(reward) + self.ruby * reward.rubies + self.step * reward.droplet
        if reward.rolls:
            value += self.die * reward.rolls
        return value + self.space * reward.spaces + (self.flask if reward.flask else 0.0)

    def holding(self, rubies: int, flask: bool) -> float:
        """Rubies and the flask, carried into the next round."""
        if self.final:
            return float(rubies // RUBIES_PER_POINT)
        if rubies <= _HELD:
            value = self.held[rubies]
        else:
            value = self.held[_HELD] + (rubies - _HELD) * min(self.held[_HELD] / _HELD, self.ruby)
        return value if flask else value - self.flask

    def spending(self, rubies: int, steps: int, tubes: int, flask: bool) -> float:
        """The best use of these rubies and free droplet steps, with this many tubes filled."""
        key = ((rubies * 32 + steps) * 16 + tubes) * 2 + int(flask)
        known = self._spent.get(key)
        if known is not None:
            return known
        best = self._without_tubes(rubies, flask) + steps * self.droplet
        if tubes < self.last_tube:
            tube = TUBES[tubes]
            left = rubies + tube.rubies - (0 if steps else RUBY_PRICE)
            if steps or rubies >= RUBY_PRICE:
                value = self.goods(tube) + self.tube_costs[tubes]
                best = max(best, value + self.spending(left, max(steps - 1, 0), tubes + 1, flask))
        self._spent[key] = best
        return best

    def _without_tubes(self, rubies: int, flask: bool) -> float:
        best = self.holding(rubies, flask)
        if not self.final:
            for bought in range(1, rubies // RUBY_PRICE + 1):
                left = rubies - RUBY_PRICE * bought
                best = max(best, bought * self.droplet + self.holding(left, flask))
                if not flask:
                    best = max(best, (bought - 1) * self.droplet + self.holding(left, True))
        return best


# Brewing changes nothing that prices depend on, so one set serves a whole brew.
_RECENT: Final[dict[object, Worth]] = {}


def worth_for(
    network: Network, game: Game, players: list[Player], to_shop: list[bool], seat: int, round_: int
) -> Worth:
    """The prices for this seat, looking to the start of `round_`."""
    setting, table = setting_of(game), []
    for player in players:
        row = row_of(player, setting)
        row[RUBIES] = row[KEPT] = row[KEPT_VALUE] = 0
        row[FLASK] = 1
        for count in setting.counts:
            if not count.token:
                row[count.column] = usual_amount(count)
        if round_ == EXTRA_WHITE_ROUND > game.round:
            row[WHITE1.index] += 1
        table.append(row)
    rules, seen = rules_of(players[seat]), game.cards_seen[: round_ - 1]
    on_sale = [0] * len(KNOWN_CHIPS)
    for chip, price in game.supply.within(rules.prices, _MOST_COINS).items():
        on_sale[chip.index] = price
    prices = tuple(on_sale)
    key = (network, setting, seat, round_, prices, seen, tuple(to_shop), tuple([tuple(row) for row in table]))
    worth = _RECENT.get(key)
    if worth is None:
        if len(_RECENT) >= 64:
            _RECENT.clear()
        worth = _RECENT[key] = Worth(
            network, table, to_shop, seat, setting, round_, rules.setup.books, prices, seen
        )
    return worth
