"""The rules that every round has, whatever its books: rats, the bonus die, and what the scoring space pays."""

from __future__ import annotations

from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.effect import Effect
from quacks_engine.events import Event
from quacks_engine.player import Player
from quacks_engine.rewards import Option, Reward
from quacks_engine.round_rules import rules_of
from quacks_engine.shop import COINS_PER_POINT
from quacks_engine.steps.questions import Question
from quacks_engine.steps.seat import ROLL
from quacks_engine.supply import LAST_ROUND
from quacks_engine.track import COINS, POINTS, rats_due


class RatsDue(Question):
    name = "rats_due"
    words = "How many rat tails lie between your score and the leader's?"
    most = 99

    def answer(self, player: Player, players: list[Player]) -> int | None:
        leader = 0
        for other in players:
            if not other.followed:
                return None
            if other.score > leader:
                leader = other.score
        return rats_due(player.score, leader)


class Rats(Effect):
    id = "rats"
    title = "Rats"
    asks: Question = RatsDue()

    def answered(self, player: Player, answer: int) -> None:
        player.rats += answer  # on top of any extra rats
        if answer and player.brew.events is not None:
            player.brew.events.append(Event("rats", player.seat, number=answer))


def races(player: Player) -> bool:
    """Whether this pot competes for the die."""
    if not player.brew.exploded:
        return True
    return player.brew.rules.expanded and any([effect.races(player) for effect in rules_of(player).racers])


class Furthest(Question):
    name = "rolls"
    words = "Is your pot the furthest of those that did not explode, or level with it?"

    def answer(self, player: Player, players: list[Player]) -> int | None:
        verdict: int | None = 1
        for other in players:
            if not other.followed:
                verdict = None
            elif other.brew.position > player.brew.position and races(other):
                return 0
        return verdict


class Die(Effect):
    id = "die"
    title = "The bonus die"
    asks: Question = Furthest()

    def answered(self, player: Player, answer: int) -> None:
        for _ in range(answer * player.brew.rules.rolls):
            player.steps.append(ROLL)


class Explosion(Effect):
    id = "explosion"
    title = "Explosion"
    prompt = "Take your scoring space's points or its coins?"

    def options(self, player: Player, count: int) -> list[Option]:
        space = player.brew.space()
        if not rules_of(player).payers:
            return _AFTER_EXPLODING[space].copy()
        points, coins = added_to_space(player)
        return [
            Option("points", Reward(points=POINTS[space] + points)),
            Option("coins", Reward(coins=COINS[space] + coins)),
        ]

    def chosen(self, player: Player, option: Option) -> None:
        coins = option.id == "coins"
        player.gain(_AFTER_EXPLODING[player.brew.space()][int(coins)].reward, self.id)
        if rules_of(player).payers:
            _pay_extras(player, not coins, coins)


RATS: Final = Rats()
DIE_RACE: Final = Die()
EXPLOSION: Final = Explosion()

_PAYOUTS: Final = [Reward(points=points, coins=coins) for points, coins in zip(POINTS, COINS, strict=True)]
_AFTER_EXPLODING: Final = [
    [Option("points", Reward(points=both.points)), Option("coins", Reward(coins=both.coins))]
    for both in _PAYOUTS
]


def pays_both(brew: Brew, round_: int) -> bool:
    """Whether the scoring space pays this pot its points and its coins."""
    if not brew.exploded or brew.is_covered():
        return True
    return round_ == LAST_ROUND and "final_coins_after_explosion" in brew.rules.house_rules


def last_round_points(space: int, both: bool, extra_points: int = 0, extra_coins: int = 0) -> int:
    """What a scoring space is worth in round 9. An uncovered explosion keeps only the larger part."""
    points, for_coins = POINTS[space] + extra_points, (COINS[space] + extra_coins) // COINS_PER_POINT
    return points + for_coins if both else max(points, for_coins)


def pay_space(player: Player, round_: int) -> None:
    """Step D."""
    brew = player.brew
    space, both = brew.position + 1, not brew.exploded or pays_both(brew, round_)
    payers = rules_of(player).payers
    if round_ == LAST_ROUND and not any([effect.bears_on_last_pay(player) for effect in payers]):
        points, coins = added_to_space(player)
        total = last_round_points(space, both, points, coins)
        took_points = both or total == POINTS[space] + points
        player.gain(Reward(points=total - points if took_points else total), "final_space")
        _pay_extras(player, took_points, False)
    elif both:
        player.gain(_PAYOUTS[space], "space")
        if payers:
            _pay_extras(player, True, True)
    else:
        player.choose(EXPLOSION)


def added_to_space(player: Player) -> tuple[int, int]:
    """The points and the coins that effects add to what the scoring space pays."""
    points = coins = 0
    for effect in rules_of(player).payers:
        points += effect.extra_points(player)
        coins += effect.extra_coins(player)
    return points, coins


def _pay_extras(player: Player, points: bool, coins: bool) -> None:
    for effect in rules_of(player).payers:
        extra = Reward(
            points=effect.extra_points(player) if points else 0,
            coins=effect.extra_coins(player) if coins else 0,
        )
        if extra.points or extra.coins:
            player.gain(extra, effect.id)
