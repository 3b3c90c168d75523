"""The strongest bot. It plays for the best chance of winning, and knows nothing of its rivals' habits."""

from __future__ import annotations

from typing import Final

from quacks_engine.chips import WHITES
from quacks_engine.moves import DRAW, Move
from quacks_engine.track import LAST_SPACE
from quacks_engine.view import View
from quacks_strategy.analysis import GLANCE, rate
from quacks_strategy.network import Network, shipped
from quacks_strategy.race import Race, merit
from quacks_strategy.stand_in import seated
from quacks_strategy.worth import worth_for

PLAY: Final = 150  # nodes for a decision
_NEAR_THE_END: Final = LAST_SPACE - 8


class Master:
    """Searches its brew within `budget` nodes, and values the ends with the network.

    Self-play uses the budget `GLANCE`, which also cuts a few corners for speed.
    """

    def __init__(self, budget: int = PLAY, network: Network | None = None) -> None:
        self._budget = budget
        self._network = network or shipped()

    def choose(self, view: View) -> Move:
        if view.kind == "brew" and self._draws_freely(view):
            return DRAW
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        game = view.game()
        if view.kind == "buy" and self._budget == GLANCE:
            # Nearly what the ratings would come to, and much quicker.
            gained = worth_for(self._network, game, seated(game, view.seat), view.seat, view.round + 1).gained
            worths = [sum([gained[chip.index] for chip in move.chips]) for move in moves]
            return moves[worths.index(max(worths))]
        race = Race(self._network, game, view.seat, wary=self._budget > GLANCE)
        values, _ = rate(race, game, moves, self._budget)
        merits = [merit(value) for value in values]
        return moves[merits.index(max(merits))]

    def _draws_freely(self, view: View) -> bool:
        """Whether no chip could explode the pot, and nothing else is worth a thought."""
        if (
            not view.can_draw
            or view.white + WHITES[-1].white > view.limit
            or view.space.index > _NEAR_THE_END
        ):
            return False
        return not view.can_flask or view.pot[-1].white < (3 if self._budget == GLANCE else 2)
