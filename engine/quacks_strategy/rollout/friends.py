"""A real table as a game that can be played out: each friend's stand-in takes the seat."""

from __future__ import annotations

from quacks_engine import resolver
from quacks_engine.bot import Bot
from quacks_engine.dealer import Dealer
from quacks_engine.game import Game
from quacks_engine.loop import advance
from quacks_engine.phases import PHASES
from quacks_strategy.bots.reference import Expert
from quacks_strategy.payout.phases import BREWING
from quacks_strategy.rivals.stand_in import seated, yet_to_shop


def with_friends_seated(game: Game, seat: int, seed: str) -> Game:
    """A copy in which every seat is followed. Friends first play the part of the round that is over."""
    twin = game.copy(history=False)
    away = [player.seat for player in twin.players if not player.followed]
    if not away:
        return twin
    to_shop = yet_to_shop(twin, seat)
    twin.players = seated(twin, seat)
    friends = [twin.players[other] for other in away]
    for friend in friends:
        friend.followed = True
    # Those who have entered the phase stay at the head of the order.
    twin.order = friends + twin.order
    twin.entered += len(friends)
    if twin.phase <= BREWING:
        return twin
    dealer = Dealer(f"{seed}/friends")
    bots: list[Bot | None] = [Expert() if other in away else None for other in range(len(twin.players))]
    phase = BREWING
    advance(twin, dealer, bots)
    while phase < twin.phase:
        phase = twin.content.next_phase[phase]
        for friend in friends:
            friend.coins = friend.coins if to_shop[friend.seat] else 0
            PHASES[phase].enter(friend, twin.round)
            resolver.settle(friend, twin.players)
            advance(twin, dealer, bots)
    return twin
