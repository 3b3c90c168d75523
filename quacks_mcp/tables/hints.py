"""The best move in one line, for games with `hints`."""

from collections.abc import Callable
from typing import Any

from quacks_engine import STOP, Move, View, load, save
from quacks_mcp.tables.table import Table

_MOST_AHEAD = 6


def hint_job(table: Table, seat: int) -> tuple[dict[str, Any], int, float, bool] | None:
    """The arguments for `hint`, if this seat should get one now."""
    if not table.settings.hints or not table.has_decision(seat) or table.need(seat):
        return None
    game, doubt = table.advice_game(seat)
    return save(game), seat, doubt, table.settings.mode == "table"


def hint(saved: dict[str, Any], seat: int, doubt: float, looks_ahead: bool) -> str:
    """At a real table it goes on to the round's end, so that nobody has to ask again before shopping."""
    from quacks_strategy.advice import rate  # only a worker should pay for the search's imports
    from quacks_strategy.advice.line import line_of
    from quacks_strategy.advice.names import name_of

    view = View(load(saved, events=False), seat)
    if not (ratings := rate(view, doubt)):
        return ""
    ahead = rest_of_round(view, ratings[0].move, lambda later: rate(later)[0].move) if looks_ahead else []
    then = ", ".join([name_of(move, later) for later, move in ahead])
    return line_of(view, ratings, doubt) + (f". Then, if nothing else comes: {then}" if then else "")


def rest_of_round(view: View, move: Move, pick: Callable[[View], Move]) -> list[tuple[View, Move]]:
    """The decisions after a move that ends the brewing or follows it, until chance has a say.

    Whatever depends on friends, such as the die, is taken to bring nothing.
    """
    if move != STOP and (view.brew().is_brewing() or not view.pot):
        return []
    game, ahead = view.game(), list[tuple[View, Move]]()
    game.play(view.seat, move)
    while (
        len(ahead) < _MOST_AHEAD and (later := View(game.copy(history=False), view.seat)).round == view.round
    ):
        if later.kind == "question":
            game.answer(view.seat, 0)
        elif later.legal_moves():
            ahead.append((later, pick(later)))
            game.play(view.seat, ahead[-1][1])
        else:
            break
    return ahead
