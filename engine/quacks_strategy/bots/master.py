"""The strongest bot. It plays for the best chance of winning, and knows nothing of its rivals' habits."""

from __future__ import annotations

from typing import Final

from quacks_engine.chips import WHITES
from quacks_engine.moves import DRAW, Move
from quacks_engine.phases import LAST_ROUND
from quacks_engine.track import LAST_SPACE
from quacks_engine.view import View
from quacks_strategy.rivals.win_chance import Race, merit
from quacks_strategy.search.analysis import rate
from quacks_strategy.value.network import Network, shipped

PLAY: Final = 1000  # nodes for a decision, at most
_CLEAR: Final = 0.6  # points by which a move must lead, for the search to end at a glance
_CHASING: Final = 1 / 3  # in the last round some rivals play the score, and nothing says which
_NEAR_THE_END: Final = LAST_SPACE - 8


class Master:
    """Searches its brew within `budget` nodes, and values the ends with the network."""

    def __init__(self, budget: int = PLAY, network: Network | None = None) -> None:
        self._budget = budget
        self._network = network or shipped()

    def choose(self, view: View) -> Move:
        if view.kind == "brew" and draws_freely(view, 2):
            return DRAW
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        game = view.game()
        # In the last round a point can decide all, and a shallow search can be far out.
        clear = _CLEAR if view.round < LAST_ROUND else 0.0
        values, _ = rate(Race(self._network, game, view.seat, _CHASING), game, moves, self._budget, clear)
        merits = [merit(value) for value in values]
        if view.step == "brew_choice" and view.content.expansions:  # of equals, the one that changes least
            moves, merits = moves[::-1], merits[::-1]
        return moves[merits.index(max(merits))]


def draws_freely(view: View, flask_from: int) -> bool:
    """Whether no chip could explode the pot, and the last is no white of `flask_from` or more to put back."""
    if not view.can_draw or view.white + WHITES[-1].white > view.limit or view.space.index > _NEAR_THE_END:
        return False
    if view.content.expansions and (view.aside or any([each.reward.counters for each in view.optional])):
        return False  # a white may be waiting, or something is best bought early
    return not view.can_flask or view.pot[-1].white < flask_from
