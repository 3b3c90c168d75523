"""A brew's opening: its outline, solved once from the game as it was when brewing began.

It does not see how the rivals' pots have gone, which matters only to a close choice of when to stop.
"""

from __future__ import annotations

from threading import get_ident
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.game import Game
from quacks_engine.player import Player
from quacks_engine.steps.brewing import AWAY, TURN
from quacks_strategy.payout.phases import BREWING
from quacks_strategy.rivals.win_chance import Race
from quacks_strategy.search.horizon import Horizon
from quacks_strategy.value.network import Network

_REMEMBERED: Final = 10


class Opening:
    def __init__(self, network: Network, game: Game, seat: int) -> None:
        game = game.copy(history=False)
        for player in game.order:
            player.brew, player.steps, player.coins, player.stir = _begun(player.brew), [], 0, None
            player.brew.purse = player.rubies
        self.race = Race(network, game, seat)
        self.horizon = Horizon(self.race, game.players[seat].brew)

    def scores_after_draw(self, brew: Brew) -> list[float]:
        """A rough final score after each outcome of this brew's draw, to measure luck by."""
        return [value[1] for value in self.horizon.each_chip(brew)]


def has_opening(game: Game, seat: int) -> bool:
    """Whether the seat's open step is its brew's, at a table where every seat is followed."""
    brew = game.players[seat].brew
    is_brewing = game.phase == BREWING and brew.is_brewing() and brew.steps[-1] is not AWAY
    return is_brewing and len(game.order) == len(game.players)


_RECENT: Final[dict[object, Opening]] = {}


def opening_of(network: Network, game: Game, seat: int) -> Opening:
    """The key holds all that an `Opening` is made from, so no answer depends on what was asked before."""
    table = (game.options, game.rules, game.round, game.first, game.cards_seen, tuple(game.supply.counts))
    seats = tuple([_facts(player) for player in game.players])
    key = (get_ident(), network, seat, table, seats)  # its table is filled in as it is used, by one thread
    opening = _RECENT.pop(key, None)
    if opening is None:
        for oldest in list(_RECENT)[: 1 - _REMEMBERED]:
            _RECENT.pop(oldest, None)
        opening = Opening(network, game, seat)
    _RECENT[key] = opening  # as the newest, since rollouts keep coming back to their first round
    return opening


def _begun(brew: Brew) -> Brew:
    """With every chip of this round in the bag, and the flask full."""
    bag = brew.owned()
    fresh = Brew(brew.rules, bag, sum(bag), True, brew.seat)
    fresh.start = fresh.position = brew.start
    fresh.kept, fresh.counters = brew.kept, brew.opening.counters
    fresh.steps = [TURN]
    return fresh


def _facts(player: Player) -> object:
    brew = player.brew
    counters = tuple(sorted(brew.opening.counters.items())) if brew.rules.expanded else ()
    standing = (player.score, player.rubies, player.droplet, player.tubes, player.rats)
    return brew.rules, tuple(brew.owned()), brew.start, brew.kept, counters, standing
