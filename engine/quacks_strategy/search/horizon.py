"""The search's horizon: the rest of a brew, solved in outline.

Whites are counted exactly. Coloured chips are only strides and a small bonus, and how many are left is
inferred from the distance covered, which leaves a few hundred states in place of millions.
"""

from __future__ import annotations

from math import exp
from typing import Final, cast

from quacks_engine.brew import Brew
from quacks_engine.chips import BLACK, BLACK1, GREEN, KNOWN_CHIPS, PURPLE, PURPLE1, WHITE2, WHITES, Chip
from quacks_engine.round_rules import RoundRules
from quacks_engine.rule import NORMAL_LIMIT
from quacks_engine.track import LAST_SPACE
from quacks_strategy.outline.coloured import DRAWN, Coloured, coloured_in, winnings_of
from quacks_strategy.outline.habits import lay_usual_share
from quacks_strategy.outline.whites import WhiteDraw, Whites, whites_of
from quacks_strategy.payout.gains import BREWING, OWED
from quacks_strategy.payout.payout import Payout
from quacks_strategy.payout.terms import beyond_terms
from quacks_strategy.rivals.forecast import USUAL_RISK, forecast_of
from quacks_strategy.rivals.win_chance import POINT_MERIT, Race, Value

_RASH: Final = 0.2  # beyond the usual risk by this much, a draw is not looked at
_RASH_AT_THE_END: Final = 0.6
_MOST_SPARE: Final = 2
_STOPPED: Final = 0
_SEVEN: Final = 1
_EXPLODED: Final = 2


class _Spot:
    """A value. Compiled, this is much cheaper to store than a pair."""

    def __init__(self, win: float, score: float) -> None:
        self.win = win
        self.score = score


class _Stride:
    def __init__(self, spaces: int, share: float) -> None:
        self.spaces = spaces
        self.share = share


class _White:
    """A `WhiteDraw` between layers. `back` is None if it will not be flasked."""

    def __init__(self, draw: WhiteDraw, then: _Layer | None, back: _Layer | None) -> None:
        self.value = draw.value
        self.count = draw.count
        self.then = then
        self.back = back


class _Layer:
    """One state of the whites and the flask, with its value at each position."""

    def __init__(self, left: Whites, limit: int, flask: bool, spare: int) -> None:
        self.left = left
        self.limit = limit
        self.flask = flask
        self.spare = spare  # coloured chips in the bag beyond those that the distance suggests
        self.fate = _SEVEN if limit - left.room == NORMAL_LIMIT else _STOPPED
        self.whites: list[_White] | None = None
        self.spots: list[_Spot | None] = [None] * (LAST_SPACE + 1)


def _aside(brew: Brew) -> int:
    total = 0
    for chip in brew.aside:
        total += chip.value
    return total


class Horizon:
    """Estimates for the continuations of one brew."""

    def __init__(self, race: Race, root: Brew) -> None:
        self._race = race
        self._root = root
        self._aside = _aside(root)
        self._boldest = _RASH_AT_THE_END if race.worth.final else USUAL_RISK[race.round] / 100 + _RASH
        self._layers: dict[tuple[Whites, int, bool, int], _Layer] = {}
        self._ends: list[_Spot | None] = [None] * (6 * (LAST_SPACE + 1))
        self._lasting: dict[object, float] = {}
        self._payouts = [self._payout(root, None, fate, False) for fate in (_STOPPED, _SEVEN, _EXPLODED)]
        self._base = self._extras(self._payouts[_STOPPED])
        self._coloured = float(coloured_in(root))
        self._most = self._coloured + len([chip for chip in root.pot if not chip.white])
        self._anchor = root.position + whites_of(root).total
        shares, self._stride = Coloured(root, None if self._coloured else root.owned()).shares()
        self._shares = [_Stride(spaces, share) for spaces, share in enumerate(shares) if share > 0.0]
        self._bonus = self._parting = 0.0
        self._try_chips(root)
        if root.rules.expanded and self._coloured:
            self._bonus += race.to_come(root, DRAWN) / (DRAWN * self._coloured)
        self._called = self._witches(self._payouts[_STOPPED])
        if self._called:
            later = self._payout(root, None, _STOPPED, False)
            laid = lay_usual_share(later.seat.brew, DRAWN) if later.seat else 0
            self._bonus += (self._witches(later) - self._called) / max(laid, 1)
        # Odds are a poor stand-in for many points, so the ends get those to be expected and the odds only the rest.
        self._ahead = round(self._bonus * race.forecasts[race.seat].coloured) if root.rules.expanded else 0
        self._bonus_odds = exp(race.sharpness * self._bonus)
        self._parting_odds = exp(race.sharpness * self._parting)

    def _try_chips(self, root: Brew) -> None:
        """What an average coloured chip wins as it lands and in step B: for good, or among the last two."""
        worth, winnings = self._race.worth, winnings_of(root.rules)
        essence, placed = worth.holdings(cast(RoundRules, root.rules)).essence, root.colours()
        for chip in KNOWN_CHIPS:
            count = root.bag[chip.index]
            base = self._base if chip.colour in placed else self._base + essence  # colours are counted apart
            if count and not chip.white:
                points, rubies, chance = winnings[chip.index]
                self._bonus += chance * (worth.point * points + worth.ruby * rubies) * count / self._coloured
            if count and (chip is BLACK1 or chip is PURPLE1):
                gain = self._extras(self._payout(root, chip, _STOPPED, False)) - base
                self._bonus += gain * count / self._coloured
            elif count and chip.colour == GREEN:
                gain = self._extras(self._payout(root, chip, _STOPPED, True)) - base
                self._parting += gain * count / root.size

    def _payout(self, brew: Brew, chip: Chip | None, fate: int, last: bool) -> Payout:
        """The payout of this pot with one more chip, when its present last chips no longer are."""
        twin = brew.copy()
        twin.steps.clear()
        twin.shown = ()
        twin.drawn = True
        midway = int(self._race.forecasts[self._race.seat].spaces / 2)  # some books score by the chip's space
        for added in (WHITE2, WHITE2, chip) if last else (chip, WHITE2, WHITE2):
            if added is not None:
                twin.lay(added, midway if added is chip else 0, "")
        twin.white = NORMAL_LIMIT if fate == _SEVEN else 0
        twin.exploded = fate == _EXPLODED
        twin.flask = False
        if twin.rules.expanded and fate == _SEVEN:
            twin.limit += sum([chip.white for chip in twin.aside])
        payout = self._race.payout(twin, self._race.content.next_phase[BREWING])
        payout.covered = False
        return payout

    def _extras(self, payout: Payout) -> float:
        race, worth = self._race, self._race.worth
        black = race.blacks.worth(race.blacks.odds(race.seat, payout.blacks)) + race.blacks.denial(
            payout.blacks
        )
        return (
            payout.goods
            + worth.ruby * payout.rubies
            + worth.step * payout.steps
            + black
            + worth.die * payout.rolls
        )

    def _witches(self, payout: Payout) -> float:
        """What calls after brewing add, for this pot and bag on the root's space."""
        if payout.seat is None:
            return 0.0
        return beyond_terms(payout.moved(self._root.position - payout.position), self._race.worth)[0]

    def drawing(self, brew: Brew) -> Value:
        """The value of drawing from this continuation, and playing on well."""
        race, expanded = self._race, brew.rules.expanded
        key: object = ((brew.points * 32 + brew.rubies) * 32 + brew.count(BLACK)) * 32 + brew.count(PURPLE)
        if expanded:
            purple = (
                race.rules.books[PURPLE].key(brew),
                tuple(brew.bag[len(WHITES) :] if self._called else ()),
            )
            key = (
                key,
                len(brew.colours()),
                tuple(brew.counters.values()),
                brew.recall(OWED),
                brew.recall(OWED, "rolls"),
                purple,
            )
        shift = self._lasting.get(key)
        if shift is None:
            payout = self._payout(brew, None, _STOPPED, False)
            shift = self._lasting[key] = (
                self._extras(payout) - self._base + (self._witches(payout) - self._called)
            )
        position = max(0, min(brew.position + _aside(brew) - self._aside, LAST_SPACE))
        shift -= self._ahead
        whites, coloured, spare = whites_of(brew), coloured_in(brew), 0
        if expanded:
            # Chips go back into the bag and come from beside it, so the distance says less.
            spare = max(-_MOST_SPARE, min(round(coloured - self._inferred(whites, position)), _MOST_SPARE))
            shift += race.worth.space * race.spendable(brew)
        if expanded and any([chip.white for chip in brew.aside]):  # any that could be placed safely has been
            further = int(forecast_of(brew, race.round, risk=100).spaces)
            spot = self._end(_EXPLODED, brew.flask, min(position + further, LAST_SPACE))
        else:
            spot = self._draw(self._layer(whites, brew.limit, brew.flask, spare), position, float(coloured))
        return _raised(spot.win, exp(self._race.sharpness * shift)), spot.score + shift

    def _layer(self, left: Whites, limit: int, flask: bool, spare: int) -> _Layer:
        key = (left, limit, flask, spare)
        layer = self._layers.get(key)
        if layer is None:
            layer = self._layers[key] = _Layer(left, limit, flask, spare)
        return layer

    def _whites(self, layer: _Layer) -> list[_White]:
        whites = []
        for draw in layer.left.draws():
            then = (
                None if draw.then is None else self._layer(draw.then, layer.limit, layer.flask, layer.spare)
            )
            back = None
            if layer.flask and (then.left.dangers > 0 if then else self._root.rules.flask_after_explosion):
                back = self._layer(layer.left, layer.limit, False, layer.spare)
            whites.append(_White(draw, then, back))
        layer.whites = whites
        return whites

    def _draw(self, layer: _Layer, position: int, coloured: float) -> _Spot:
        win = score = 0.0
        if coloured > 0.0:
            for stride in self._shares:
                after = self._value(layer, position + stride.spaces)
                win += stride.share * after.win
                score += stride.share * after.score
            win = coloured * _raised(win, self._bonus_odds)
            score = coloured * (score + self._bonus)
        for white in self._whites(layer) if layer.whites is None else layer.whites:
            if white.then is None:
                after = self._end(_EXPLODED, layer.flask, min(position + white.value, LAST_SPACE))
            else:
                after = self._value(white.then, position + white.value)
            if white.back is not None:
                after = _better(after, self._value(white.back, position))
            win += white.count * after.win
            score += white.count * after.score
        size = coloured + layer.left.count
        return _Spot(win / size, score / size)

    def _value(self, layer: _Layer, position: int) -> _Spot:
        if position > LAST_SPACE:
            position = LAST_SPACE
        best = layer.spots[position]
        if best is not None:
            return best
        whites = layer.left
        coloured = self._coloured - (position + whites.total - self._anchor) / self._stride + layer.spare
        if coloured < 0.25:
            coloured = 0.0
        elif coloured > self._most:
            coloured = self._most
        size = coloured + whites.count
        best = self._end(layer.fate, layer.flask, position)
        if position < LAST_SPACE and size > 0.0 and whites.dangers <= self._boldest * size:
            best = _better(best, self._draw(layer, position, coloured))
        layer.spots[position] = best
        return best

    def _inferred(self, whites: Whites, position: int) -> float:
        """How many coloured chips are left, to judge by the distance."""
        return self._coloured - (position + whites.total - self._anchor) / self._stride

    def _end(self, fate: int, flask: bool, position: int) -> _Spot:
        key = (position * 3 + fate) * 2 + int(flask)
        spot = self._ends[key]
        if spot is None:
            payout = self._payouts[fate].moved(position - self._root.position)
            payout.flask = payout.flask or flask
            payout.goods += self._ahead
            win, score = self._race.value(payout)
            spot = self._ends[key] = _Spot(_raised(win, self._parting_odds), score + self._parting)
        return spot


def _better(first: _Spot, second: _Spot) -> _Spot:
    return second if second.win - first.win > POINT_MERIT * (first.score - second.score) else first


def _raised(chance: float, odds: float) -> float:
    return chance * odds / (1.0 - chance + chance * odds)
