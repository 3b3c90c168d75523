"""What each thing is worth to one seat: the network, asked about one small change at a time.

The unit is a point of expected final lead, so it counts what a chip or a point does to the rivals too.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Final

import numpy as np

from quacks_engine.chips import BLACK, BLACK1, CHIPS, KNOWN_CHIPS, PURPLE1, WHITE1, Chip, chips_of
from quacks_engine.game import Game
from quacks_engine.phases import EXTRA_WHITE_ROUND, LAST_ROUND
from quacks_engine.player import Player
from quacks_engine.rewards import Reward
from quacks_engine.round_rules import RoundRules, rules_of
from quacks_engine.shop import COINS_PER_POINT, RUBIES_PER_POINT, RUBY_PRICE, baskets
from quacks_engine.steps.seat import DIE
from quacks_engine.track import rats_due
from quacks_engine.tubes import TUBES
from quacks_strategy.outline.coloured import DRAWN
from quacks_strategy.value.holdings import Holdings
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
from quacks_strategy.value.likeness import Likeness, likeness_of
from quacks_strategy.value.network import Network
from quacks_strategy.value.tried_prices import Rates, tried

_MOST_COINS: Final = 44  # no basket that is worth its price costs more
_COLOURED: Final = [chip.index for chip in CHIPS if not chip.white]
_HELD: Final = 3  # rubies asked about one by one
_TUBES_AHEAD: Final = 4
DIE_SIDES: Final = sum([side[1] for side in DIE.values()])


# The questions put to the network, in the order that `Worth._ask` reads the answers. The chips' and the
# rest's each start with no change, to measure from.
_OF_CHIPS: Final[list[dict[int, int]]] = [
    {}, *[{index: 1} for index in _COLOURED], {WHITE1.index: -1}, {PURPLE1.index: -1}
]  # fmt: skip


@lru_cache(maxsize=4)
def _changes(tubes: bool, keeping: bool) -> Array:
    changes: list[dict[int, int]] = [*_OF_CHIPS, {}, {SCORE: 2}, {SCORE: -2}, {DROPLET: 1}, {FLASK: -1}]
    changes += [{RUBIES: count + 1} for count in range(_HELD)]
    if tubes:
        changes += [{TUBE: count + 1} for count in range(_TUBES_AHEAD)]
    if keeping:
        changes += [{KEPT: 1, KEPT_VALUE: 1}, {KEPT: 1, KEPT_VALUE: 4}]
    return np.array([[change.get(column, 0) for column in range(COLUMNS)] for change in changes], np.float32)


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
    """Prices as at the start of round `setting[0]`. After the last round, only points count.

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
        rules: RoundRules,
        prices: tuple[int, ...],
        likeness: Likeness | None = None,
    ) -> None:
        self.table = table
        self._network = network
        self._to_shop = to_shop
        self._seat = seat
        self._likeness = likeness
        self._setting = setting if likeness is None else likeness.setting(setting)
        self._prices = prices
        self._holdings: dict[RoundRules, Holdings] = {}
        self.rounds = LAST_ROUND + 1 - setting[0]  # brews to come
        self._weights: list[float] = []  # of each seat's score in this seat's lead
        self.final = setting[0] > LAST_ROUND
        self.last_tube = len(TUBES) if rules.test_tubes else 0
        self.ratings = [float(row[SCORE]) for row in table]  # expected final scores
        self.gained = [0.0] * len(KNOWN_CHIPS)
        self.lost = [0.0] * len(KNOWN_CHIPS)
        self._asked = self.gained  # the network's own answers
        self.landing = [0.0] * len(KNOWN_CHIPS)  # what each wins as it lands, under a book that is only tried
        self.point = 1.0
        self.droplet = 0.0
        self.space = 0.5  # for one round
        self.flask = 0.0
        self.held = [count / RUBIES_PER_POINT for count in range(_HELD + 1)]
        self.tube_costs = [0.0] * len(TUBES)  # of no longer having each tube ahead
        self.kept = 0.0
        self.kept_value = 0.0
        self.baskets = [0.0] * (_MOST_COINS + 1)
        self._spent: dict[int, float] = {}
        if not self.final:
            self._ask(rules)
        self.ruby = max(self.held[2], 0.0 if self.final else self.droplet) / RUBY_PRICE
        self.die = 0.0
        if likeness is not None:
            self._price_the_rest(rules, likeness)
        if not self.final:
            self._shop(prices)
        self.step = self.droplet  # a droplet step, wherever it does most good
        self.tubes = [0.0] * len(TUBES)
        for tube in range(self.last_tube):
            self.tubes[tube] = self.of(TUBES[tube]) + self.tube_costs[tube]
        if table[seat][TUBE] < self.last_tube:
            self.step = max(self.droplet, self.tubes[table[seat][TUBE]])
        self.die = self._roll()

    def _roll(self) -> float:
        value = 0.0
        for reward, sides in DIE.values():
            value += self.of(reward) * sides / DIE_SIDES
        return value

    def _price_the_rest(self, rules: RoundRules, likeness: Likeness) -> None:
        """Correct the network's prices for what it does not know."""
        row, essence = self.table[self._seat], self.holdings(rules).later_essence
        self._asked, self.step = self.gained.copy(), self.droplet
        rates = Rates(self.rounds, self.point, self.ruby, self.droplet, self._roll(), essence)
        rats = rats_due(row[SCORE], max([other[SCORE] for other in self.table]))
        found = tried(rules, row[:SCORE], row[DROPLET], rats, max(self.rounds, 1), likeness.unpriced)
        for chip, adds in found.items():
            self.landing[chip.index] = self.point * adds.points_landing + self.ruby * adds.rubies_landing
            self.gained[chip.index] = 0.0 if self.final else rates.price(adds)
        if self.final:
            return
        for chip in rules.prices:
            alike = sum([row[other.index] for other in chips_of(chip.colour)])
            self.gained[chip.index] += DRAWN * (1 - DRAWN) ** alike * essence
            if chip in found:
                self.lost[chip.index] = -self.gained[chip.index]
        if rules.books[BLACK].takes_gains:
            self.gained[BLACK1.index] = self.droplet + rates.given_away(len(self.table) - 1)
            self.lost[BLACK1.index] = -self.gained[BLACK1.index]

    def holdings(self, rules: RoundRules) -> Holdings:
        found = self._holdings.get(rules)
        if found is None:
            found = self._holdings[rules] = Holdings(rules, self.rounds, self.space)
        return found

    def _ratings(self, changes: Array, of_chips: int) -> Array:
        """Every seat's expected final score, after each of these changes to this seat's row.

        The first `of_chips` changes take the place of the chips that it would usually gain.
        """
        seat, growth = self._seat, self._network.growth(self._setting)
        tables = np.empty((len(changes), len(self.table), COLUMNS), np.float32)
        tables[:] = self.table + np.multiply.outer(self._to_shop, growth)
        tables[:of_chips, seat, :SCORE] = self.table[seat][:SCORE]
        tables[:, seat] += changes
        like = self._likeness
        if like is None:
            remaining = self._network.remaining(tables, self._setting)
        else:
            remaining = self._network.remaining(tables @ like.fold, self._setting, like.in_box)
        ratings: Array = remaining + tables[:, :, SCORE]
        return ratings

    def _ask(self, rules: RoundRules) -> None:
        network, seat, setting = self._network, self._seat, self._setting
        keeping = any([book.sets_aside() for book in rules.books.values()])
        of_chips = len(_OF_CHIPS)
        ratings = self._ratings(_changes(rules.test_tubes, keeping), of_chips)
        self.ratings = ratings[of_chips].tolist()
        # A rival counts by its chance of being the one to beat.
        sharpness = network.sharpness[setting[0]][setting[1]]
        best = max([rating for other, rating in enumerate(self.ratings) if other != seat])
        shares = [2.0 ** (sharpness * min(rating - best, 0.0)) for rating in self.ratings]
        shares[seat] = 0.0
        total = sum(shares)
        self._weights = [1.0 if other == seat else -share / total for other, share in enumerate(shares)]
        leads: list[float] = (ratings @ np.array(self._weights)).tolist()
        answers = [lead - leads[0] for lead in leads[1:of_chips]]
        answers += [lead - leads[of_chips] for lead in leads[of_chips + 1 :]]
        answers.reverse()
        for index in _COLOURED:
            self.gained[index] = answers.pop()
            self.lost[index] = -self.gained[index]
        self.lost[WHITE1.index] = answers.pop()
        self.lost[PURPLE1.index] = answers.pop()
        self.point = (answers.pop() - answers.pop()) / 4  # early on, the rats that it costs can outweigh it
        self.droplet = max(answers.pop(), 0.01)
        self.space = self.droplet / (LAST_ROUND + 1 - setting[0])
        self.flask = max(-answers.pop(), 0.0)
        for count in range(_HELD):
            self.held[count + 1] = max(answers.pop(), self.held[count])
        if rules.test_tubes:
            filled, before = self.table[seat][TUBE], 0.0
            for tube in range(filled, filled + _TUBES_AHEAD):
                answer = answers.pop()
                if tube < len(TUBES):
                    self.tube_costs[tube] = answer - before
                before = answer
            for tube in range(len(TUBES)):
                if not filled <= tube < filled + _TUBES_AHEAD:
                    self.tube_costs[tube] = before / _TUBES_AHEAD
        if keeping:
            small = answers.pop()
            self.kept_value = (answers.pop() - small) / 3
            self.kept = small - self.kept_value
        # What a seat really gains is added to its rating later, at these prices.
        growth: list[float] = network.growth(setting).tolist()
        usual = self.droplet * growth[DROPLET] + sum(
            [self.gained[index] * growth[index] for index in _COLOURED]
        )
        for other, to_shop in enumerate(self._to_shop):
            self.ratings[other] -= usual if to_shop else 0.0

    def _shop(self, prices: tuple[int, ...]) -> None:
        best, gained = self.baskets, self.gained
        for cost, first, second in _baskets(prices):
            value = gained[first] + gained[second]
            if value > best[cost]:
                best[cost] = value
        for coins in range(1, len(best)):
            if best[coins - 1] > best[coins]:
                best[coins] = best[coins - 1]

    def together(self, bought: list[tuple[Chip, ...]]) -> list[float]:
        """How much more each basket is worth than its chips one by one."""
        changes = np.zeros((len(bought) + 1, COLUMNS), np.float32)
        for place, basket in enumerate(bought):
            for chip in basket:
                changes[place + 1, chip.index] += int(chip in CHIPS)
        ratings = self._ratings(changes, len(changes))
        whole: list[float] = ((ratings[1:] - ratings[0]) @ np.array(self._weights)).tolist()
        for place, basket in enumerate(bought):
            for chip in basket:
                whole[place] -= self._asked[chip.index]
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
    table = []
    for player in players:
        row = row_of(player)
        row[RUBIES] = row[KEPT] = row[KEPT_VALUE] = 0
        row[FLASK] = 1
        if round_ == EXTRA_WHITE_ROUND > game.round:
            row[WHITE1.index] += 1
        table.append(row)
    rules, supply = rules_of(players[seat]), game.supply
    prices = tuple([rules.prices.get(chip, 0) if supply.has(chip) else 0 for chip in KNOWN_CHIPS])
    like = likeness_of(network, game.content, rules) if rules.expanded else None
    setting = setting_of(game, round_)
    key = (network, like, seat, setting, prices, tuple(to_shop), tuple([tuple(row) for row in table]))
    worth = _RECENT.get(key)
    if worth is None:
        if len(_RECENT) >= 64:
            _RECENT.clear()
        worth = _RECENT[key] = Worth(network, table, to_shop, seat, setting, rules, prices, like)
    return worth
