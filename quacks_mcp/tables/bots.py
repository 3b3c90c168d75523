"""Letting a live game's bots move."""

from collections.abc import Iterator, Sequence
from typing import Any

from quacks_engine import Bot, Dealer, Game, Move, View, advance, load, parse_move, save
from quacks_mcp.tables.thinking import is_handed_over, think_in_move
from quacks_strategy import BOTS

_QUICK = {None, "random", "steady", "expert"}  # they decide in less time than asking a worker takes


def advance_bots(game: Game, dealer: Dealer | None, names: Sequence[str | None]) -> None:
    """`advance`, with the built-in bots by name.

    Searching bots play ahead on a copy in a worker, and their moves are then repeated here.
    """
    if dealer is None or _QUICK.issuperset(names) or not is_handed_over():
        advance(game, dealer, [BOTS[name]() if name else None for name in names])
        return
    script = _Script(iter(think_in_move(_rehearse, save(game), dealer.seed, dealer.counters(), names)))
    advance(game, dealer, [script if name else None for name in names])


def _rehearse(
    saved: dict[str, Any], seed: str, counters: dict[str, int], names: Sequence[str | None]
) -> list[str]:
    moves: list[str] = []
    bots = [_Noting(BOTS[name](), moves) if name else None for name in names]
    advance(load(saved, events=False), Dealer(seed, counters), bots)
    return moves


class _Noting:
    def __init__(self, bot: Bot, moves: list[str]) -> None:
        self._bot = bot
        self._moves = moves

    def choose(self, view: View) -> Move:
        move = self._bot.choose(view)
        self._moves.append(str(move))
        return move


class _Script:
    def __init__(self, moves: Iterator[str]) -> None:
        self._moves = moves

    def choose(self, view: View) -> Move:
        return parse_move(next(self._moves))
