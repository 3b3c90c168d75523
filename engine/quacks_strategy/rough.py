"""Where advice is rough, because the network was not trained on something that is in the game."""

from __future__ import annotations

from quacks_engine.supply import LAST_ROUND
from quacks_engine.view import View


def rough(view: View) -> list[str]:
    """Short clauses in the players' words. There are none for what the boxes hold."""
    from quacks_strategy.value.features import input_for  # late, since they load numpy
    from quacks_strategy.value.network import shipped

    setup, trained = view.game().rules.setup, shipped().trained
    lasting = [effect for effect in (*setup.books, *setup.drawn) if not effect.for_one_round]
    new = [effect.id for effect in lasting if input_for(effect.id) not in trained]
    if not new or view.round == LAST_ROUND:
        return []
    return [f"the coach was not trained on {', '.join(new)}, and guesses what that brings in later rounds"]
