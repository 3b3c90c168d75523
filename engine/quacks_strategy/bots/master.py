"""The strongest bot. It plays for the best chance of winning, and knows nothing of its rivals' habits."""

from __future__ import annotations

from typing import Final

from quacks_engine.chips import GREEN, WHITES
from quacks_engine.moves import DRAW, Move
from quacks_engine.supply import LAST_ROUND
from quacks_engine.view import View
from quacks_strategy.search.choice import best_move
from quacks_strategy.search.table import SAFE_UNTIL
from quacks_strategy.value.network import Network, shipped

PLAY: Final = 400  # nodes for a decision, at most


class Master:
    """Searches its close decisions within `budget` nodes, and values the ends with the network.

    With a budget of 0 it searches no draw, which is what self-play and rollouts can afford.
    """

    def __init__(self, budget: int = PLAY, network: Network | None = None) -> None:
        self._budget = budget
        self._network = network or shipped()

    def choose(self, view: View) -> Move:
        if view.kind == "brew" and draws_freely(view):
            return DRAW
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        if view.step == "brew_choice" and view.expanded:  # of equals, the one that changes least
            moves.reverse()
        return best_move(self._network, view.game(), view.seat, moves, self._budget)


def draws_freely(view: View, flask_from: int = WHITES[-1].white) -> bool:
    """Whether no chip could explode the pot, and the last is no white of `flask_from` or more to put back."""
    spare = view.limit - view.white - WHITES[-1].white
    if not view.can_draw or spare < 0 or view.space.index > SAFE_UNTIL:
        return False
    if not spare and any([chip.colour == GREEN for chip in view.pot[-2:]]):
        return False  # what greens pay for being last can outweigh the rest of the brew
    if view.expanded and (view.aside or any([each.reward.counters for each in view.optional])):
        return False  # a white may be waiting, or something is best bought early
    if not view.can_flask or view.pot[-1].white < flask_from:
        return True
    card = view.card
    is_free = view.round == LAST_ROUND or (card is not None and "before_rubies" in card.hooks)
    return spare > 0 and not is_free  # a flask that costs rubies is kept for when the pot is in danger
