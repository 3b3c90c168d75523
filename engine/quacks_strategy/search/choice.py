"""Picking one move with as little work as it needs. Each look is dearer, and sees only the moves still in doubt."""

from __future__ import annotations

from typing import Final

from quacks_engine.game import Game
from quacks_engine.moves import STOP, Move
from quacks_engine.round_rules import rules_of
from quacks_engine.supply import LAST_ROUND
from quacks_strategy.payout.phases import BREWING, DIE_RACE, next_phase
from quacks_strategy.rivals.stand_in import seated, yet_to_shop
from quacks_strategy.rivals.win_chance import Race, Value, merit
from quacks_strategy.search.analysis import rate
from quacks_strategy.search.continuations import after
from quacks_strategy.search.expectimax import Search
from quacks_strategy.search.horizon import is_near_the_limit
from quacks_strategy.search.opening import has_opening, opening_of
from quacks_strategy.value.network import Network
from quacks_strategy.value.prices import worth_for

# The points by which a move must trail to be dropped.
_AT_A_GLANCE: Final = 0.4
_AT_A_FRESH_GLANCE: Final = 0.3
_AFTER_A_DRAW: Final = 0.15
_IN_THE_SHOP: Final = 0.4  # with its chips priced one by one
_MOST_BASKETS: Final = 8  # where an effect may add to a purchase


def best_move(network: Network, game: Game, seat: int, moves: list[Move], budget: int) -> Move:
    """The first of the best. `game` must be a copy."""
    if moves[0].kind == "buy" and game.round < LAST_ROUND:
        moves = _worth_buying(network, game, seat, moves)
    elif has_opening(game, seat):
        return _brewing(network, game, seat, moves, budget)
    if len(moves) == 1:
        return moves[0]
    # Outside the race for the die, a choice is worth the same whatever the rivals are about to get.
    rivals = game.round == LAST_ROUND or BREWING <= game.phase <= DIE_RACE
    return _best(moves, rate(Race(network, game, seat, rivals=rivals), game, moves, budget, _AFTER_A_DRAW)[0])


def _brewing(network: Network, game: Game, seat: int, moves: list[Move], budget: int) -> Move:
    brew = game.players[seat].brew
    phase = next_phase(game, game.players[seat])
    search = None
    if game.round < LAST_ROUND or not (brew.dangers() or brew.exploded):
        opening = opening_of(network, game, seat)
        search = Search(opening.race, brew, phase, opening.horizon)
        values = search.glance(moves)
        close = [moves[place] for place in opening.race.in_doubt(values, _AT_A_GLANCE)]
        if len(close) == 1 or not budget:
            return _best(moves, values)
        moves = close
    if search is None or STOP in moves or is_near_the_limit(brew):
        search = Search(Race(network, game, seat), brew, phase)
        values = search.glance(moves)
        close = [moves[place] for place in search.race.in_doubt(values, _AT_A_FRESH_GLANCE)]
        if len(close) == 1 or not budget:
            return _best(moves, values)
        moves = close
    return _best(moves, search.values([after(brew, move) for move in moves], budget, _AFTER_A_DRAW))


def _worth_buying(network: Network, game: Game, seat: int, moves: list[Move]) -> list[Move]:
    """The best basket, or where effects have a say in the shop, the best few and the optional actions."""
    worth = worth_for(network, game, seated(game, seat), yet_to_shop(game, seat), seat, game.round + 1)
    actions = [move for move in moves if move.kind != "buy"]
    baskets = moves[: len(moves) - len(actions)]
    apart = [sum([worth.gained[chip.index] for chip in move.chips], 0.0) for move in baskets]
    rules = rules_of(game.players[seat])
    if rules.actors or rules.shoppers:
        least = sorted(apart)[-_MOST_BASKETS:][0]
        return [move for place, move in enumerate(baskets) if apart[place] >= least] + actions
    least = max(apart) - _IN_THE_SHOP
    close = [place for place in range(len(baskets)) if apart[place] >= least]
    extras = worth.together([baskets[place].chips for place in close]) if len(close) > 1 else [0.0]
    whole = [apart[place] + extras[at] for at, place in enumerate(close)]
    return [baskets[close[whole.index(max(whole))]]]


def _best(moves: list[Move], values: list[Value]) -> Move:
    merits = [merit(value) for value in values]
    return moves[merits.index(max(merits))]
