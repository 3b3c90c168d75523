"""The search's horizon: where a real brew lies in the solved table, and what the table does not know of it."""

from __future__ import annotations

from math import exp
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import BLACK, PURPLE, WHITES, Chip
from quacks_engine.track import LAST_SPACE
from quacks_strategy.outline.aids import cover_of
from quacks_strategy.outline.coloured import coloured_in
from quacks_strategy.outline.whites import Whites, whites_of, whites_with
from quacks_strategy.payout.gains import OWED
from quacks_strategy.rivals.forecast import forecast_of
from quacks_strategy.rivals.win_chance import POINT_MERIT, Race, Value
from quacks_strategy.search.ends import COLOURED, EXPLODED, Ends, Spot, raised
from quacks_strategy.search.table import DOUBLED, Layer, Table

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
        self._table = Table(race, root, self._ends)

    def drawing(self, brew: Brew, lasting: dict[object, float], counted: bool) -> Value:
        """The value of drawing from this continuation, and playing on well. `lasting` is the caller's memo.

        With `counted` the table is read at the bag's true count of coloured chips, which takes more of it.
        """
        race, table, expanded = self._race, self._table, brew.rules.expanded
        shift, position = self._lasting(brew, lasting), self._position(brew)
        if expanded:
            shift += race.worth.space * race.spendable(brew)
        if expanded and any([chip.white for chip in brew.aside]):  # any that could be placed safely has been
            further = int(forecast_of(brew, race.round, risk=100).spaces)
            spot = self._ends.at(EXPLODED, brew.flask, position + further)
            return raised(spot.win, exp(race.sharpness * shift)), spot.score + shift
        coloured, bag = coloured_in(brew), brew.bag
        layer = self._layer(brew, position, coloured, counted)
        win = score = distance = used = 0.0
        if coloured:
            for chip in COLOURED:
                count = bag[chip.index]
                if count:
                    spot = self._after(brew, chip, layer, position)
                    if self._ends.partings[chip.index] and spot.draws:
                        spot = self._or_stop(spot, chip, layer, position)
                    aim = self._ends.aim(chip, brew.position)
                    win += count * (raised(spot.win, exp(race.sharpness * aim)) if aim else spot.win)
                    score += count * (spot.score + aim)
                    used += count * table.uses[chip.index]
                    distance += count * table.strides[chip.index]
            bonus = self._ends.mean_bonus(brew)
            win = coloured * raised(win / coloured, exp(race.sharpness * bonus))
            score += coloured * bonus
            # The later chips are not quite those that the table supposes.
            supposed = max(table.inferred(layer.left, position) + layer.spare, 0.0) / coloured
            better = bonus + race.worth.space * distance / used
            better -= supposed * (self._ends.bonus + race.worth.space * table.stride)
            shift += better * _later(layer.left, coloured)
        for white in table.whites(layer):
            spot = table.after_white(layer, white, position, float(coloured))
            win += white.count * spot.win
            score += white.count * spot.score
        if brew.pot and layer.left.dangers:  # the last chip stays among the last two if just one more comes
            shift += self._ends.partings[brew.pot[-1].index] * (1.0 + layer.left.dangers / brew.size) / 2
        return raised(win / brew.size, exp(race.sharpness * shift)), score / brew.size + shift

    def each_chip(self, brew: Brew) -> list[Value]:
        """After each of the brew's `outcomes`. They are rough, and only their differences mean much."""
        position, coloured = self._position(brew), coloured_in(brew)
        layer = self._layer(brew, position, coloured, is_near_the_limit(brew))
        values = []
        for white in self._table.whites(layer):
            spot = self._table.after_white(layer, white, position, float(coloured))
            values.append((spot.win, spot.score))
        later = _later(layer.left, coloured) / max(coloured, 1)  # the chance that a chip would come anyway
        for chip in COLOURED:
            if brew.bag[chip.index]:
                spot = self._after(brew, chip, layer, position)
                bonus = self._ends.bonuses[chip.index] * (1.0 - later) + self._ends.bonus * later
                bonus += self._ends.aim(chip, brew.position)
                values.append((raised(spot.win, exp(self._race.sharpness * bonus)), spot.score + bonus))
        return values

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
        return self._table.layer(whites, brew.limit, self._table.raisers(brew), brew.flask, spare, cover)

    def _after(self, brew: Brew, chip: Chip, layer: Layer, position: int) -> Spot:
        """A coloured chip's value, without its bonus."""
        table = self._table
        stride, aid = table.strides[chip.index], table.aids[chip.index]
        if aid is not None and aid.returns and brew.pot and brew.pot[-1].white:
            left, last = list(layer.left.left), brew.pot[-1]
            left[WHITES.index(last)] += 1
            whites = whites_with(tuple(left), layer.left.room + last.white)
            layer = table.layer(whites, layer.limit, layer.raisers, layer.flask, layer.spare, layer.cover)
        if aid is not None or layer.cover:
            layer = table.after_coloured(layer, aid)
        whole = int(stride)
        near = layer.spots[position + whole] or table.value(layer, position + whole)
        if stride == whole:
            return near
        far, part = table.value(layer, position + whole + 1), stride - whole
        return Spot(
            near.win + part * (far.win - near.win), near.score + part * (far.score - near.score), True
        )

    def _or_stop(self, going_on: Spot, chip: Chip, layer: Layer, position: int) -> Spot:
        """The better of that and stopping on a chip that pays for being last."""
        end = self._ends.at(layer.fate, layer.flask, position + int(self._table.strides[chip.index]))
        more = self._ends.partings[chip.index] - self._ends.parting
        stop = Spot(raised(end.win, exp(self._race.sharpness * more)), end.score + more, False)
        return stop if stop.win - going_on.win > POINT_MERIT * (going_on.score - stop.score) else going_on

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
