"""Finding a decision with a clear best answer, in games that quick bots play."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random
from typing import TYPE_CHECKING, Any, Final

from quacks_engine import DRAW, Dealer, Game, Move, Options, Record, View, advance
from quacks_strategy.advice import rate
from quacks_strategy.bots.reference import Expert, Steady
from quacks_strategy.review.decisions import FIRST_LOOK, kind_of, stands_out
from quacks_strategy.review.moments import seen_by
from quacks_strategy.review.themes import THEMES, Theme

if TYPE_CHECKING:
    from quacks_strategy.search.analysis import Rating

_NAMES: Final = ["Player", "Rival 1", "Rival 2"]
_STILL_OPEN: Final = 15  # points of lead, either way
_PERFECT: Final = 2
_FUSSY_LOOKS: Final = 20  # after these, a lesser fit will do, and after twice as many, any clear answer
_FUSSY_GAMES: Final = 4
_MOST_LOOKS: Final = 150
_MOST_GAMES: Final = 60
_FROM_A_GAME: Final = 6


def generate(name: str, options: dict[str, Any], seed: str) -> dict[str, Any] | None:
    """The record of a game up to a puzzle for seat 0, as plain data. None if these rules yield none.

    A coin decides whether the obvious move is to be right or wrong. If it can be, so is `steady`'s rule of thumb.
    """
    from quacks_strategy.search.analysis import analyze  # late, since it loads numpy

    theme, luck = THEMES[name], Random(seed)
    boxes = dict.fromkeys([*options.get("expansions", ()), *filter(None, [theme.box])])
    options = options | {"expansions": list(boxes)}
    is_trap, chosen, best_fit = luck.random() < 0.5, None, -1
    positions = _positions(theme, Options(**options), luck)
    for looks, (record, view) in enumerate(islice(positions, _MOST_LOOKS)):
        if best_fit == _PERFECT or (chosen and looks >= _FUSSY_LOOKS * (1 if best_fit else 2)):
            break
        ratings = analyze(view, FIRST_LOOK)
        fits = [(move != ratings[0].move) == is_trap for move in (theme.obvious(view), Steady().choose(view))]
        fit = fits[0] + all(fits)
        if fit <= best_fit or not _is_puzzle(theme, view, ratings):
            continue
        deeper = ratings if all([rating.exact for rating in ratings]) else rate(view)
        if deeper[0].move == ratings[0].move and _is_puzzle(theme, view, deeper):
            chosen, best_fit = record, fit
    return chosen.to_data() if chosen else None


def _is_puzzle(theme: Theme, view: View, ratings: list[Rating]) -> bool:
    return stands_out(ratings) and theme.kind in ("", kind_of(view, ratings[0].move, ratings[1].move))


def _positions(theme: Theme, options: Options, luck: Random) -> Iterator[tuple[Record, View]]:
    for number in range(_MOST_GAMES):
        game = Game(_NAMES, options, events=False)
        scout = _Scout(game, theme)
        advance(game, Dealer(luck.getrandbits(64)), [scout, Steady(), Steady()])
        found, record = scout.found, Record.of(game)
        if number < _FUSSY_GAMES:
            found = [(steps, view) for steps, view in found if _is_tempting(theme, view)]
        for steps, view in luck.sample(found, min(len(found), _FROM_A_GAME)):
            yield replace(record, steps=record.steps[:steps], scores=None), view


def _is_tempting(theme: Theme, view: View) -> bool:
    """Of draws, those where `steady` makes the obvious move and, but for the flask, `expert` does not."""
    if not view.can_draw or theme.box:
        return True
    obvious = theme.obvious(view)
    return Steady().choose(view) == obvious and (view.can_flask or Expert().choose(view) != obvious)


class _Scout:
    """Plays seat 0, and notes each decision that suits the theme, with how many steps came before it."""

    def __init__(self, game: Game, theme: Theme) -> None:
        self._game, self._theme, self._bot = game, theme, Steady()
        self.found: list[tuple[int, View]] = []

    def choose(self, view: View) -> Move:
        if abs(view.lead) <= _STILL_OPEN and self._theme.suits(view) and len(view.legal_moves()) > 1:
            self.found.append((len(self._game.entries), seen_by(self._game, view.seat)))
        return DRAW if view.round in self._theme.explode_in and view.can_draw else self._bot.choose(view)
