"""`master` as it plays in training: at the least depth, and with a few corners cut for speed."""

from __future__ import annotations

from typing import Final

from quacks_engine.chips import Chip
from quacks_engine.game import Game
from quacks_engine.moves import DRAW, Move
from quacks_engine.view import View
from quacks_strategy.bots.master import draws_freely
from quacks_strategy.payout.gains import AFTER_BREWING
from quacks_strategy.rivals.stand_in import yet_to_shop
from quacks_strategy.rivals.win_chance import Race, merit
from quacks_strategy.search.analysis import GLANCE, rate
from quacks_strategy.search.expectimax import Search, after
from quacks_strategy.value.network import Network
from quacks_strategy.value.prices import worth_for

_CLOSE: Final = 0.3  # points: baskets within this of the best are valued whole


class FastMaster:
    def __init__(self, network: Network) -> None:
        self._network = network
        self.scores: dict[int, list[float]] = {}  # for a seat that chose to draw: after each outcome
        self.purchases: dict[int, tuple[int, tuple[Chip, ...]]] = {}  # each seat's last coins and chips

    def choose(self, view: View) -> Move:
        if view.kind == "brew" and draws_freely(view, 3):
            return DRAW
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        game = view.game()
        if view.kind == "buy":
            move = self._buy(game, view.seat, moves)
            self.purchases[view.seat] = (view.coins, move.chips)
            return move
        race = Race(self._network, game, view.seat, chasing=None)
        if moves[0] is DRAW:
            return self._draw_or_not(race, moves)
        merits = [merit(value) for value in rate(race, game, moves, GLANCE)[0]]
        return moves[merits.index(max(merits))]

    def _buy(self, game: Game, seat: int, moves: list[Move]) -> Move:
        worth = worth_for(self._network, game, game.players, yet_to_shop(game, seat), seat, game.round + 1)
        apart = [sum([worth.gained[chip.index] for chip in move.chips], 0.0) for move in moves]
        least = max(apart) - _CLOSE
        close = [place for place in range(len(moves)) if apart[place] >= least]
        if len(close) == 1:
            return moves[close[0]]
        extras = worth.together([moves[place].chips for place in close])
        merits = [apart[place] + extras[at] for at, place in enumerate(close)]
        return moves[close[merits.index(max(merits))]]

    def _draw_or_not(self, race: Race, moves: list[Move]) -> Move:
        """As `rate` would choose, but keeping each outcome's value, which measures the draw's luck."""
        brew = race.players[race.seat].brew
        outcomes = brew.outcomes()
        brews = [after(brew, DRAW) for _ in outcomes]
        for place, (chip, _) in enumerate(outcomes):
            brews[place].deal(chip)
        brews += [after(brew, move) for move in moves[1:]]
        values = Search(race, brew, AFTER_BREWING).values(brews, GLANCE)
        drawing = sum([count * merit(values[place]) for place, (_, count) in enumerate(outcomes)])
        merits = [drawing / brew.size] + [merit(value) for value in values[len(outcomes) :]]
        best = merits.index(max(merits))
        if best == 0:
            self.scores[race.seat] = [score for _, score in values[: len(outcomes)]]
        return moves[best]
