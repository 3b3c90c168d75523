"""What a scoring space pays."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from quacks_engine import resolver
from quacks_engine.books.black import BlackReward
from quacks_engine.chips import BLACK, to_counts
from quacks_engine.effect import NO_CARD
from quacks_engine.phases import PHASES
from quacks_engine.player import Player
from quacks_engine.rewards import Reward
from quacks_engine.round_rules import RoundRules, round_rules, rules_of
from quacks_engine.shop import BEFORE_BUYING
from quacks_engine.supply import LAST_ROUND
from quacks_engine.track import COINS, POINTS, SPOON
from quacks_strategy.outline.trials import lone_player
from quacks_strategy.payout.payout import Payout
from quacks_strategy.payout.phases import STEP_C, STEP_D
from quacks_strategy.value.prices import Worth

_PAYING_HOOKS: Final = {"in_step_c", "before_rubies"}


class Pay:
    """Steps C and D on one space."""

    def __init__(self, player: Player) -> None:
        self.rubies = player.rubies
        self.points = player.score
        self.coins = player.coins
        self.choices = [option.reward for option in resolver.options(player)]

    def goods(self, worth: Worth) -> float:
        best = 0.0
        for reward in self.choices:
            best = max(best, worth.point * reward.points + worth.coins(reward.coins))
        return best + worth.point * self.points + worth.coins(self.coins)


class Terms:
    """What the round's rules pay, found by trying them."""

    def __init__(self, rules: RoundRules, last: bool) -> None:
        self.full = [self._pay(rules, last, space, False) for space in range(SPOON + 1)]
        self.exploded = [self._pay(rules, last, space, True) for space in range(SPOON + 1)]
        player = lone_player(rules, to_counts([]))
        black = rules.books[BLACK]
        compares = isinstance(black.asks, BlackReward)  # other black books are paid as any book is
        rewards = [black.options(player, n)[0].reward if n and compares else Reward() for n in range(3)]
        self.black_rubies = [reward.rubies for reward in rewards]  # by the answer to `BlackReward`
        self.black_steps = [reward.droplet for reward in rewards]
        black.in_step_b(player)
        self.fewest_blacks = 0 if player.steps else 1
        rules.card.before_rubies(player)
        self.refills = player.brew.flask

    def _pay(self, rules: RoundRules, last: bool, space: int, exploded: bool) -> Pay:
        player = lone_player(rules, to_counts([]))
        player.brew.position = space - 1
        player.brew.drawn = True
        player.brew.exploded = exploded
        for phase in (STEP_C, STEP_D):
            PHASES[phase].enter(player, LAST_ROUND if last else 1)
        return Pay(player)


@lru_cache(maxsize=512)
def terms_of(rules: RoundRules, last: bool) -> Terms:
    # No witch is called, and a card that has no say here would only make more of the same.
    card = rules.card if rules.card.hooks & _PAYING_HOOKS else NO_CARD
    plain = round_rules(rules.setup._replace(drawn=(), card=card))
    return Terms(rules, last) if plain.setup == rules.setup else terms_of(plain, last)


def beyond_terms(payout: Payout, worth: Worth) -> tuple[float, int]:
    """The goods and rubies that a seat's own pot adds to its space's pay: a bowl, say, or a witch worth calling."""
    seat, known = payout.seat, payout.beyond
    if seat is None or known is None:
        return 0.0, 0
    key = 2 * payout.space + (1 if payout.safe or payout.covered else 0)
    found = known.get(key)
    if found is None:
        found = known[key] = _beyond(seat, payout, worth)
    return found


def _beyond(seat: Player, payout: Payout, worth: Worth) -> tuple[float, int]:
    rules = rules_of(seat)
    if not rules.payers and not rules.actors:
        return 0.0, 0
    points, coins = POINTS[payout.space], COINS[payout.space]
    more_points = sum([effect.extra_points(seat) for effect in rules.payers])
    more_coins = sum([effect.extra_coins(seat) for effect in rules.payers])
    both = payout.safe or payout.covered
    both = both or (worth.final and "final_coins_after_explosion" in rules.house_rules)
    plain = best = -1e9
    found = (0.0, 0)
    for takes_points, takes_coins in [(1, 1)] if both else [(1, 0), (0, 1)]:
        plain = max(plain, worth.point * takes_points * points + worth.coins(takes_coins * coins))
        goods, rubies = _calls(seat, payout, takes_coins * (coins + more_coins), both, worth)
        goods += worth.point * takes_points * (points + more_points)
        if goods + worth.ruby * rubies > best:
            best, found = goods + worth.ruby * rubies, (goods, rubies)
    return found[0] - plain, found[1]


def _calls(seat: Player, payout: Payout, coins: int, both: bool, worth: Worth) -> tuple[float, int]:
    """What these coins are worth, with what the actions before buying give for more than they cost."""
    brew, rules = seat.brew, rules_of(seat)
    holdings = worth.holdings()
    before = (brew.position, brew.exploded, brew.memory, brew.counters, seat.coins)
    brew.position, brew.exploded, seat.coins = payout.space - 1, not both, coins
    goods, rubies = 0.0, 0
    for effect in rules.actors:
        effect.in_step_e(seat)
        for option in effect.actions(seat, BEFORE_BUYING):
            reward = option.reward
            gain = (
                worth.point * reward.points + worth.coins(seat.coins + reward.coins) - worth.coins(seat.coins)
            )
            gain -= holdings.price_of(effect)
            if gain + worth.ruby * reward.rubies > 0.0:
                goods += gain
                rubies += reward.rubies
    brew.position, brew.exploded, brew.memory, brew.counters, seat.coins = before
    return goods + worth.coins(coins), rubies
