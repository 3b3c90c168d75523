"""The search's horizon: where a real brew lies in the solved table, and what the table does not know of it."""

from __future__ import annotations

from math import exp
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import BLACK, PURPLE, WHITES, Chip
from quacks_engine.track import LAST_SPACE
from quacks_strategy.outline.aids import cover_of
from quacks_strategy.outline.coloured import COLOURED, coloured_in
from quacks_strategy.outline.strides import DOUBLED, Strides
from quacks_strategy.outline.whites import Whites, whites_of, whites_with
from quacks_strategy.payout.tally import OWED
from quacks_strategy.rivals.forecast import forecast_of
from quacks_strategy.rivals.win_chance import Race, Value, better_of
from quacks_strategy.search.ends import EXPLODED, Ends, raised
from quacks_strategy.search.table import Layer, Table, end_of

_MOST_SPARE: Final = 2


def is_near_the_limit(brew: Brew) -> bool:
    """Whether what can follow is only a small part of a table."""
    return brew.limit - brew.white <= WHITES[-1].white


def _aside(brew: Brew) -> int:
    total = 0
    for chip in brew.aside:
        total += chip.value
    return total


class Horizon:
    """Estimates for the continuations of one brew."""

    def __init__(self, race: Race, root: Brew) -> None:
        self._race = race
        self._aside = _aside(root)
        self._ends = Ends(race, root)
        self._strides = Strides(root)
        self._table = Table(race, root, self._strides, self._ends)

    def drawing(self, brew: Brew, lasting: dict[object, float], counted: bool) -> Value:
        """The value of drawing from this continuation, and playing on well. `lasting` is the caller's memo.

        With `counted` the table is read at the bag's true count of coloured chips, which takes more of it.
        """
        race, table, strides, expanded = self._race, self._table, self._strides, brew.rules.expanded
        shift, position = self._lasting(brew, lasting), self._position(brew)
        if expanded:
            shift += race.worth.space * race.worth.holdings().spendable(brew)
        if expanded and any([chip.white for chip in brew.aside]):  # any that could be placed safely has been
            further = int(forecast_of(brew, race.round, risk=100).spaces)
            end = end_of(EXPLODED, brew.flask) + min(position + further, LAST_SPACE)
            return self._plus(table.value(end), shift)
        coloured, bag = coloured_in(brew), brew.bag
        layer = self._layer(brew, position, coloured, counted)
        win = score = distance = used = 0.0
        if coloured:
            for chip in COLOURED:
                count = bag[chip.index]
                if count:
                    after_win, after_score = self._after(brew, chip, layer, position)
                    win += count * after_win
                    score += count * after_score
                    used += count * strides.uses[chip.index]
                    distance += count * strides.spaces[chip.index]
            bonus = self._ends.mean_bonus(brew)
            win = coloured * raised(win / coloured, exp(race.sharpness * bonus))
            score += coloured * bonus
            # The later chips are not quite those that the table supposes.
            supposed = max(table.inferred(layer.left, position) + layer.spare, 0.0) / coloured
            better = bonus + race.worth.space * distance / used
            better -= supposed * (self._ends.bonus + race.worth.space * strides.mean)
            shift += better * _later(layer.left, coloured)
        for count, kept, back in table.whites(layer):
            after_win, after_score = table.after_white(layer, kept, back, position, float(coloured))
            win += count * after_win
            score += count * after_score
        if brew.pot and layer.left.dangers:  # the last chip stays among the last two if just one more comes
            shift += self._ends.partings[brew.pot[-1].index] * (1.0 + layer.left.dangers / brew.size) / 2
        return self._plus((win / brew.size, score / brew.size), shift)

    def each_chip(self, brew: Brew) -> list[Value]:
        """After each of the brew's `outcomes`. They are rough, and only their differences mean much."""
        table, position, coloured = self._table, self._position(brew), coloured_in(brew)
        layer = self._layer(brew, position, coloured, is_near_the_limit(brew))
        values = [
            table.after_white(layer, kept, back, position, float(coloured))
            for _, kept, back in table.whites(layer)
        ]
        later = _later(layer.left, coloured) / max(coloured, 1)  # the chance that a chip would come anyway
        for chip in COLOURED:
            if brew.bag[chip.index]:
                bonus = self._ends.bonuses[chip.index] * (1.0 - later) + self._ends.bonus * later
                values.append(self._plus(self._after(brew, chip, layer, position), bonus))
        return values

    def _plus(self, value: Value, points: float) -> Value:
        return raised(value[0], exp(self._race.sharpness * points)), value[1] + points

    def _position(self, brew: Brew) -> int:
        position = brew.position + _aside(brew) - self._aside
        if brew.rules.doublers and brew.is_doubling():
            position += round(DOUBLED)
        return max(0, min(position, LAST_SPACE))

    def _layer(self, brew: Brew, position: int, coloured: int, counted: bool) -> Layer:
        whites, spare = whites_of(brew), 0
        if counted:
            spare = round(coloured - self._table.inferred(whites, position))
            spare = max(-_MOST_SPARE, min(spare, _MOST_SPARE))
        cover = cover_of(brew) if brew.rules.coverers else 0
        return self._table.layer(whites, brew.limit, self._strides.raisers(brew), brew.flask, spare, cover)

    def _after(self, brew: Brew, chip: Chip, layer: Layer, position: int) -> Value:
        """A coloured chip's value, without its usual bonus."""
        table, ends = self._table, self._ends
        stride, aid = self._strides.spaces[chip.index], self._strides.aids[chip.index]
        if aid is not None and aid.returns and brew.pot and brew.pot[-1].white:
            left, last = list(layer.left.left), brew.pot[-1]
            left[WHITES.index(last)] += 1
            whites = whites_with(tuple(left), layer.left.room + last.white)
            layer = table.layer(whites, layer.limit, layer.raisers, layer.flask, layer.spare, layer.cover)
        if aid is not None or layer.cover:
            layer = table.after_coloured(layer, aid)
        whole = int(stride)
        value = table.value(layer.first + position + whole)
        if stride > whole:
            far, part = table.value(layer.first + position + whole + 1), stride - whole
            value = (value[0] + part * (far[0] - value[0]), value[1] + part * (far[1] - value[1]))
        if ends.partings[chip.index] and layer.left.room <= WHITES[-1].white:  # it pays for being last
            stop = table.value(layer.stopped + position + whole)
            value = better_of(value, self._plus(stop, ends.partings[chip.index] - ends.parting))
        return self._plus(value, ends.aim(chip, brew.position)) if ends.landings[chip.index] else value

    def _lasting(self, brew: Brew, known: dict[object, float]) -> float:
        key: object = ((brew.points * 32 + brew.rubies) * 32 + brew.count(BLACK)) * 32 + brew.count(PURPLE)
        if brew.rules.expanded:
            key = (
                key,
                len(brew.colours()),
                tuple(brew.counters.values()),
                brew.recall(OWED),
                brew.recall(OWED, "rolls"),
                self._race.rules.books[PURPLE].key(brew),
                tuple(brew.bag[len(WHITES) :] if self._ends.called else ()),
            )
        shift = known.get(key)
        if shift is None:
            shift = known[key] = self._ends.lasting(brew)
        return shift


def _later(whites: Whites, coloured: int) -> float:
    """About how many coloured chips come after the next chip: those that lie among the whites that fit."""
    if not whites.count:
        return max(coloured - 1.0, 0.0)
    fitting = min(0.9 * max(whites.room, 0) * whites.count / whites.total, float(whites.count))
    return max(coloured - 1, 0) * (fitting + 0.1) / (whites.count + 1)
