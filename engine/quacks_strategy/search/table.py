"""The rest of a brew, solved in outline by dynamic programming, as far as it is asked about.

Whites are counted exactly. Coloured chips are only strides, aids and a small bonus, and how many are left is
inferred from the distance covered, which leaves a few hundred states in place of millions.
"""

from __future__ import annotations

from math import comb, exp
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import KNOWN_CHIPS, WHITES, Chip
from quacks_engine.rule import NORMAL_LIMIT
from quacks_engine.track import LAST_SPACE
from quacks_strategy.outline.aids import Aid, aids_of
from quacks_strategy.outline.coloured import coloured_in, strides_of
from quacks_strategy.outline.whites import WhiteDraw, Whites, whites_of, whites_with
from quacks_strategy.rivals.forecast import USUAL_RISK
from quacks_strategy.rivals.win_chance import POINT_MERIT, Race
from quacks_strategy.search.ends import COLOURED, COVERED, EXPLODED, SEVEN, STOPPED, Ends, Spot

SAFE_UNTIL: Final = LAST_SPACE - 8  # short of here, a draw that cannot explode the pot is always made
DOUBLED: Final = 1.4  # the spaces that doubling the next chip usually adds
_RASH: Final = 0.3  # beyond the usual risk by this much, a draw is not looked at
_RASH_AT_THE_END: Final = 0.6
_LONGEST: Final = 8
_SPOTS: Final = LAST_SPACE + _LONGEST + 2


class _Stride:
    def __init__(self, spaces: int, share: float, aid: Aid | None) -> None:
        self.spaces = spaces
        self.share = share
        self.aid = aid


class _Onward:
    """A `_Stride` into a layer."""

    def __init__(self, stride: _Stride, then: Layer) -> None:
        self.spaces = stride.spaces
        self.share = stride.share
        self.then = then


class White:
    """A `WhiteDraw` between layers. `then` is None if it explodes, and `back` if it will not be flasked."""

    def __init__(self, draw: WhiteDraw, then: Layer | None, back: Layer | None, returns: bool) -> None:
        self.value = draw.value
        self.count = draw.count
        self.then = then
        self.back = back
        self.is_plain = back is None and not returns


class Layer:
    """One state of the whites, the flask and the cover, with its value at each position."""

    def __init__(self, left: Whites, limit: int, raisers: int, flask: bool, spare: int, cover: int) -> None:
        self.left = left
        self.limit = limit
        self.raisers = raisers  # chips in the pot that count towards a higher limit
        self.flask = flask
        self.spare = spare  # coloured chips in the bag beyond those that the distance suggests
        self.cover = cover
        self.fate = SEVEN if limit - left.room == NORMAL_LIMIT else STOPPED
        self.whites: list[White] | None = None
        self.onward: list[_Onward] | None = None
        self.spots: list[Spot | None] = [None] * _SPOTS


class Table:
    """The values of the states that can follow from `root`."""

    def __init__(self, race: Race, root: Brew, ends: Ends) -> None:
        self._ends = ends
        self._flasks_late = root.rules.flask_after_explosion
        self._boldest = _RASH_AT_THE_END if race.worth.final else USUAL_RISK[race.round] / 100 + _RASH
        self._layers: dict[tuple[Whites, int, int, bool, int, int], Layer] = {}
        self._bonus = ends.bonus
        self._bonus_odds = exp(race.sharpness * ends.bonus)
        self._coloured = float(coloured_in(root))
        self._most = self._coloured + len([chip for chip in root.pot if not chip.white])
        self._anchor = root.position + whites_of(root).total
        self.aids = aids_of(root.rules)
        self.strides = strides_of(root).copy()
        self.uses = [1.0] * len(KNOWN_CHIPS)  # the coloured chips that leave the bag when this one is drawn
        self._most_raisers = 0  # that this seat owns and can gain by
        self._read_aids(root)
        self.stride = 1.0  # the mean, for each chip that leaves the bag
        self._shares: list[_Stride] = []
        self._returning = 0.0  # the share of the coloured chips that put back the white before them
        self._share_out(root.bag if self._coloured else root.owned())

    def _read_aids(self, root: Brew) -> None:
        owned, raisers = root.owned(), 0
        plain = [
            float(chip.value) if self._offers(chip) else self.strides[chip.index] for chip in KNOWN_CHIPS
        ]
        for chip in COLOURED:
            index, aid = chip.index, self.aids[chip.index]
            if aid is not None and owned[index]:
                if aid.doubles:
                    self.strides[index] += DOUBLED
                if aid.offers:
                    spaces, chance = _best_offered(root, chip, plain, aid.offers)
                    self.strides[index], self.uses[index] = chip.value + spaces, 1.0 + chance
                if aid.limits:
                    raisers = min(raisers + owned[index], len(aid.limits) - 1)
                    self._most_raisers = aid.limits.index(aid.limits[raisers])
            self.strides[index] = min(self.strides[index], float(_LONGEST))

    def _offers(self, chip: Chip) -> bool:
        aid = self.aids[chip.index]
        return aid is not None and aid.offers > 0

    def raisers(self, brew: Brew) -> int:
        count = 0
        for chip in brew.pot if self._most_raisers else []:
            aid = self.aids[chip.index]
            count += 1 if aid is not None and aid.limits else 0
        return min(count, self._most_raisers)

    def _share_out(self, counts: list[int]) -> None:
        total, distance, used, shares = sum(counts[len(WHITES) :]), 0.0, 0.0, [0.0] * (_LONGEST + 2)
        for index in range(len(WHITES), len(KNOWN_CHIPS)):
            if counts[index]:
                share, stride, aid = counts[index] / total, self.strides[index], self.aids[index]
                distance += share * stride
                used += share * self.uses[index]
                if aid is not None and aid.returns:
                    self._returning += share
                if aid is None or not (aid.limits or aid.cover):
                    whole = int(stride)
                    shares[whole] += share * (1.0 - (stride - whole))
                    shares[whole + 1] += share * (stride - whole)
                else:
                    self._shares.append(_Stride(int(stride), share, aid))
        self._shares += [_Stride(spaces, share, None) for spaces, share in enumerate(shares) if share > 0.0]
        self.stride = distance / used if distance else 1.0

    def inferred(self, whites: Whites, position: int) -> float:
        """How many coloured chips are left, to judge by the distance."""
        return self._coloured - (position + whites.total - self._anchor) / self.stride

    def layer(self, left: Whites, limit: int, raisers: int, flask: bool, spare: int, cover: int) -> Layer:
        if left.room >= WHITES[-1].white + 2 * (cover - 1):
            cover = 0  # it seldom lasts until it is needed
        key = (left, limit, raisers, flask, spare, cover)
        layer = self._layers.get(key)
        if layer is None:
            layer = self._layers[key] = Layer(left, limit, raisers, flask, spare, cover)
        return layer

    def after_coloured(self, layer: Layer, aid: Aid | None) -> Layer:
        if aid is None and not layer.cover:
            return layer
        left, limit, raisers, cover = layer.left, layer.limit, layer.raisers, max(layer.cover - 1, 0)
        if aid is not None:
            cover = max(cover, aid.cover)
            if aid.limits and raisers < self._most_raisers:
                raisers += 1
                rise = max(aid.limits[raisers] - limit, 0)
                left, limit = whites_with(left.left, left.room + rise), limit + rise
        return self.layer(left, limit, raisers, layer.flask, layer.spare, cover)

    def _onward(self, layer: Layer) -> list[_Onward]:
        layer.onward = [_Onward(stride, self.after_coloured(layer, stride.aid)) for stride in self._shares]
        return layer.onward

    def whites(self, layer: Layer) -> list[White]:
        if layer.whites is None:
            layer.whites = [self._white(layer, draw) for draw in layer.left.draws()]
        return layer.whites

    def _white(self, layer: Layer, draw: WhiteDraw) -> White:
        limit, raisers, spare, cover = layer.limit, layer.raisers, layer.spare, max(layer.cover - 1, 0)
        then = None if draw.then is None else self.layer(draw.then, limit, raisers, layer.flask, spare, cover)
        back = None
        if layer.flask and (then.left.dangers > 0 if then else self._flasks_late):
            back = self.layer(layer.left, limit, raisers, False, spare, cover)
        return White(draw, then, back, self._returning > 0.0)

    def after_white(self, layer: Layer, white: White, position: int, coloured: float) -> Spot:
        then, landing = white.then, position + white.value
        if then is None:
            after = self._ends.at(COVERED if layer.cover else EXPLODED, layer.flask, landing)
        else:
            after = then.spots[landing] or self.value(then, landing)
            if self._returning and after.draws and coloured > 0.0:
                chance = self._returning * coloured / max(coloured + then.left.count, 1.0)
                kept, returned = self.value(then, landing + 1), self.value(layer, landing + 1)
                win = after.win + chance * (returned.win - kept.win)
                after = Spot(win, after.score + chance * (returned.score - kept.score), True)
        back = white.back
        if back is not None:
            other = back.spots[position] or self.value(back, position)
            if other.win - after.win > POINT_MERIT * (after.score - other.score):
                return other
        return after

    def value(self, layer: Layer, position: int) -> Spot:
        """With the better of stopping and drawing."""
        if position > LAST_SPACE:
            position = LAST_SPACE
        best = layer.spots[position]
        if best is not None:
            return best
        whites = layer.left
        coloured = self._coloured - (position + whites.total - self._anchor) / self.stride + layer.spare
        if coloured < 0.25:
            coloured = 0.0
        elif coloured > self._most:
            coloured = self._most
        size = coloured + whites.count
        if size > 0.0 and not whites.dangers and position < SAFE_UNTIL:
            best = self._draw(layer, position, coloured)
        else:
            best = self._ends.at(layer.fate, layer.flask, position)
            if (
                position < LAST_SPACE
                and size > 0.0
                and (whites.dangers <= self._boldest * size or layer.cover)
            ):
                drawn = self._draw(layer, position, coloured)
                if drawn.win - best.win > POINT_MERIT * (best.score - drawn.score):
                    best = drawn
        layer.spots[position] = best
        return best

    def _draw(self, layer: Layer, position: int, coloured: float) -> Spot:
        win = score = 0.0
        if coloured > 0.0:
            for way in layer.onward or self._onward(layer):
                after = way.then.spots[position + way.spaces] or self.value(way.then, position + way.spaces)
                win += way.share * after.win
                score += way.share * after.score
            win *= (
                coloured * self._bonus_odds / (1.0 - win + win * self._bonus_odds)
            )  # `raised`, without the call
            score = coloured * (score + self._bonus)
        for white in layer.whites or self.whites(layer):
            then = white.then
            if then is not None and white.is_plain:
                after = then.spots[position + white.value] or self.value(then, position + white.value)
            else:
                after = self.after_white(layer, white, position, coloured)
            win += white.count * after.win
            score += white.count * after.score
        size = coloured + layer.left.count
        return Spot(win / size, score / size, True)


def _best_offered(brew: Brew, offering: Chip, strides: list[float], draws: int) -> tuple[float, float]:
    """The mean stride of the best coloured chip among so many, and the chance that there is one."""
    others = [(strides[chip.index], brew.bag[chip.index] - int(chip is offering)) for chip in COLOURED]
    size = worse = brew.size - min(brew.bag[offering.index], 1)
    spaces, unseen = 0.0, 1.0
    for stride, count in sorted([pair for pair in others if pair[1] > 0], reverse=True):
        worse -= count
        still = comb(worse, min(draws, size)) / comb(size, min(draws, size))
        spaces += (unseen - still) * stride
        unseen = still
    return spaces, 1.0 - unseen
