"""The rest of a brew, solved in outline by dynamic programming, as far as it is asked about.

Whites are counted exactly. Coloured chips are only strides, aids and a small bonus, and how many are left is
inferred from the distance covered, which leaves a few hundred states in place of millions.

A state is a cell of two flat lists: its layer's first cell plus the pot's position. An object for each state
would keep the garbage collector busy.
"""

from __future__ import annotations

from math import exp
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import WHITES
from quacks_engine.rule import NORMAL_LIMIT
from quacks_engine.track import LAST_SPACE
from quacks_strategy.outline.aids import Aid
from quacks_strategy.outline.coloured import coloured_in
from quacks_strategy.outline.strides import LONGEST, Strides
from quacks_strategy.outline.whites import Whites, whites_of, whites_with
from quacks_strategy.rivals.forecast import USUAL_RISK
from quacks_strategy.rivals.win_chance import POINT_MERIT, Race, Value
from quacks_strategy.search.ends import COVERED, EXPLODED, FATES, SEVEN, STOPPED, Ends

SAFE_UNTIL: Final = LAST_SPACE - 8  # short of here, a draw that cannot explode the pot is always made
_RASH: Final = 0.3  # beyond the usual risk by this much, a draw is not looked at
_RASH_AT_THE_END: Final = 0.6
_CELLS: Final = LAST_SPACE + LONGEST + 2  # of a layer
_ENDS: Final = 2 * FATES  # the first layers are of finished pots, without the flask and with it
_UNKNOWN: Final = -9.0
_BLANK: Final = [_UNKNOWN] * _CELLS
_NO_FLASK: Final = -1

# Drawing one kind of white: how many there are, and the cell that it leads to from position 0, kept and flasked.
White = tuple[int, int, int]


def end_of(fate: int, flask: bool) -> int:
    """The first cell of the pots that have finished so."""
    return (2 * fate + (1 if flask else 0)) * _CELLS


class Layer:
    """One state of the whites, the limit, the flask and the cover."""

    def __init__(
        self, first: int, left: Whites, limit: int, raisers: int, flask: bool, spare: int, cover: int
    ) -> None:
        self.first = first
        self.left = left
        self.limit = limit
        self.raisers = raisers  # chips in the pot that count towards a higher limit
        self.flask = flask
        self.spare = spare  # coloured chips in the bag beyond those that the distance suggests
        self.cover = cover
        self.stopped = end_of(SEVEN if limit - left.room == NORMAL_LIMIT else STOPPED, flask)
        self.whites: list[White] | None = None
        # Where a coloured chip leads from position 0: cells, and their chances.
        self.onward: list[tuple[int, float]] | None = None


class Table:
    """The values of the states that can follow from `root`."""

    def __init__(self, race: Race, root: Brew, strides: Strides, ends: Ends) -> None:
        self._strides = strides
        self._ends = ends
        self._flasks_late = root.rules.flask_after_explosion
        self._keeps_flask = not race.worth.final
        self._boldest = _RASH_AT_THE_END if race.worth.final else USUAL_RISK[race.round] / 100 + _RASH
        self._bonus = ends.bonus
        self._bonus_odds = exp(race.sharpness * ends.bonus)
        self._coloured = float(coloured_in(root))
        self._most = self._coloured + len([chip for chip in root.pot if not chip.white])
        self._anchor = root.position + whites_of(root).total  # only coloured chips change this sum
        self._layers: list[Layer] = []
        self._by_state: dict[tuple[Whites, int, int, bool, int, int], Layer] = {}
        self._wins = _BLANK * _ENDS
        self._scores = _BLANK * _ENDS

    def inferred(self, whites: Whites, position: int) -> float:
        """How many coloured chips are left, to judge by the distance."""
        return self._coloured - (position + whites.total - self._anchor) / self._strides.mean

    def layer(self, left: Whites, limit: int, raisers: int, flask: bool, spare: int, cover: int) -> Layer:
        if cover and left.room >= WHITES[-1].white + 2 * (cover - 1):
            cover = 0  # it seldom lasts until it is needed
        key = (left, limit, raisers, flask, spare, cover)
        layer = self._by_state.get(key)
        if layer is None:
            layer = self._by_state[key] = Layer(len(self._wins), left, limit, raisers, flask, spare, cover)
            self._layers.append(layer)
            self._wins.extend(_BLANK)
            self._scores.extend(_BLANK)
        return layer

    def after_coloured(self, layer: Layer, aid: Aid | None) -> Layer:
        if aid is None and not layer.cover:
            return layer
        left, limit, raisers, cover = layer.left, layer.limit, layer.raisers, max(layer.cover - 1, 0)
        if aid is not None:
            cover = max(cover, aid.cover)
            if aid.limits and raisers < self._strides.most_raisers:
                raisers += 1
                rise = max(aid.limits[raisers] - limit, 0)
                left, limit = whites_with(left.left, left.room + rise), limit + rise
        return self.layer(left, limit, raisers, layer.flask, layer.spare, cover)

    def whites(self, layer: Layer) -> list[White]:
        if layer.whites is not None:
            return layer.whites
        limit, raisers, spare, cover = layer.limit, layer.raisers, layer.spare, max(layer.cover - 1, 0)
        whites = layer.whites = []
        for draw in layer.left.draws():
            then, back = draw.then, _NO_FLASK
            if layer.flask and (self._flasks_late if then is None else then.dangers > 0):
                back = self.layer(layer.left, limit, raisers, False, spare, cover).first
            if then is None:
                kept = end_of(COVERED if layer.cover else EXPLODED, layer.flask)
            else:
                kept = self.layer(then, limit, raisers, layer.flask, spare, cover).first
            whites.append((draw.count, kept + draw.value, back))
        return whites

    def after_white(self, layer: Layer, kept: int, back: int, position: int, coloured: float) -> Value:
        wins, scores, cell = self._wins, self._scores, kept + position
        if wins[cell] == _UNKNOWN:
            self._solve(cell)
        win, score = wins[cell], scores[cell]
        if self._strides.returning and coloured > 0.0 and self._draws(cell):
            chance = self._strides.returning * coloured / max(coloured + layer.left.count - 1, 1.0)
            stays, returned = self.value(cell + 1), self.value(layer.first + cell % _CELLS + 1)
            win += chance * (returned[0] - stays[0])
            score += chance * (returned[1] - stays[1])
        if back != _NO_FLASK:
            cell = back + position
            if wins[cell] == _UNKNOWN:
                self._solve(cell)
            if wins[cell] - win > POINT_MERIT * (score - scores[cell]):
                return wins[cell], scores[cell]
        return win, score

    def value(self, cell: int) -> Value:
        """With the better of stopping and drawing."""
        if self._wins[cell] == _UNKNOWN:
            self._solve(cell)
        return self._wins[cell], self._scores[cell]

    def _draws(self, cell: int) -> bool:
        """Whether a state that has been solved is drawn on from."""
        number, position = cell // _CELLS - _ENDS, cell % _CELLS
        if number < 0 or position >= LAST_SPACE:
            return False
        layer = self._layers[number]
        is_safe = not layer.left.dangers and position < SAFE_UNTIL
        return is_safe or self._scores[cell] != self._scores[layer.stopped + position]

    def _solve(self, cell: int) -> None:
        wins, scores, number, position = self._wins, self._scores, cell // _CELLS, cell % _CELLS
        if position > LAST_SPACE:
            wins[cell], scores[cell] = self.value(cell - position + LAST_SPACE)
            return
        if number < _ENDS:
            if number % 2 and not self._keeps_flask:
                wins[cell], scores[cell] = self.value(cell - _CELLS)
            else:
                wins[cell], scores[cell] = self._ends.at(number // 2, number % 2 == 1, position)
            return
        layer = self._layers[number - _ENDS]
        whites = layer.left
        coloured = self.inferred(whites, position) + layer.spare
        if coloured < 0.25:
            coloured = 0.0
        elif coloured > self._most:
            coloured = self._most
        size = coloured + whites.count
        if not whites.dangers and size > 0.0 and position < SAFE_UNTIL:
            wins[cell], scores[cell] = self._draw(layer, position, coloured)
            return
        stop = layer.stopped + position
        if wins[stop] == _UNKNOWN:
            self._solve(stop)
        if (whites.dangers <= self._boldest * size or layer.cover) and position < LAST_SPACE and size > 0.0:
            win, score = self._draw(layer, position, coloured)
            if win - wins[stop] > POINT_MERIT * (scores[stop] - score):
                wins[cell], scores[cell] = win, score
                return
        wins[cell], scores[cell] = wins[stop], scores[stop]

    def _onward(self, layer: Layer) -> list[tuple[int, float]]:
        shares = self._strides.shares
        layer.onward = [
            (self.after_coloured(layer, aid).first + spaces, share) for spaces, share, aid in shares
        ]
        return layer.onward

    def _draw(self, layer: Layer, position: int, coloured: float) -> Value:
        wins, scores = self._wins, self._scores
        win = score = 0.0
        if coloured > 0.0:
            for first, share in layer.onward or self._onward(layer):
                cell = first + position
                if wins[cell] == _UNKNOWN:
                    self._solve(cell)
                win += share * wins[cell]
                score += share * scores[cell]
            # This is `raised`, without the cost of a call.
            win *= coloured * self._bonus_odds / (1.0 - win + win * self._bonus_odds)
            score = coloured * (score + self._bonus)
        plain = not self._strides.returning
        for count, kept, back in layer.whites or self.whites(layer):
            if plain and back == _NO_FLASK:
                cell = kept + position
                if wins[cell] == _UNKNOWN:
                    self._solve(cell)
                win += count * wins[cell]
                score += count * scores[cell]
            else:
                after_win, after_score = self.after_white(layer, kept, back, position, coloured)
                win += count * after_win
                score += count * after_score
        size = coloured + layer.left.count
        return win / size, score / size
