"""Where a brew is likely to end, for a sensible player of whom nothing else is known."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.steps.brewing import DRAWING
from quacks_engine.track import LAST_SPACE
from quacks_strategy.outline.coloured import Coloured
from quacks_strategy.outline.whites import Whites, whites_of

# By round, the risk in per cent at which a good player is as likely to stop as to draw.
USUAL_RISK: Final = [0, 72, 72, 56, 44, 38, 30, 26, 30, 26]
_DOUBT: Final = 0.24  # the range of risk over which drawing gives way to stopping
_TIMID: Final = 6
_DESPERATE: Final = 85
_UNLIKELY: Final = 0.002
_GRAIN: Final = 4  # mean strides are rounded to quarters, so that forecasts can be remembered
_LONG_STRIDE: Final = 4

# The risk accepted now, and how it falls with each space of a white and (in grains) each coloured chip.
_Nerve = tuple[int, int, int]


class Forecast:
    """The ways for a brew to end: each has a chance, the spaces still to be moved, and a fate."""

    def __init__(self, ends: list[tuple[float, int, bool]], coloured: float, flask: float) -> None:
        self.ends = ends
        self.coloured = coloured  # how many more coloured chips are drawn, on average
        self.flask = flask  # the chance that the flask is used
        self.spaces = 0.0
        for chance, spaces, _ in ends:
            self.spaces += chance * spaces


_SAFE: Final = Forecast([(1.0, 0, True)], 0.0, 0.0)
_EXPLODED: Final = Forecast([(1.0, 0, False)], 0.0, 0.0)


def forecast_of(brew: Brew, round_: int, short: int = 0, urgency: int = 0, risk: int = 0) -> Forecast:
    """With `urgency`, the player accepts that many per cent more risk for each space that it is `short`.

    `risk` takes the place of the round's usual one.
    """
    if not brew.is_brewing() or not brew.can_draw():
        return _EXPLODED if brew.exploded else _SAFE
    chips = Coloured(brew)
    coloured = chips.count
    stride = min(int(_GRAIN * chips.distance / coloured + 0.5), _GRAIN * _LONG_STRIDE) if coloured else _GRAIN
    forced = brew.steps[-1] is DRAWING or not brew.drawn
    nerve = ((risk or USUAL_RISK[round_]) + urgency * short, urgency, urgency * stride)
    return _forecast(whites_of(brew), min(coloured, 40), brew.flask, forced, nerve, stride)


def mixed(first: Forecast, second: Forecast, share: float) -> Forecast:
    """The forecast of a player who is of the first kind with this chance, and otherwise of the second."""
    chances: dict[tuple[int, bool], float] = {}
    for forecast, weight in ((first, share), (second, 1.0 - share)):
        for chance, spaces, safe in forecast.ends:
            chances[spaces, safe] = chances.get((spaces, safe), 0.0) + weight * chance
    return Forecast(
        [(chance, end[0], end[1]) for end, chance in chances.items()],
        share * first.coloured + (1.0 - share) * second.coloured,
        share * first.flask + (1.0 - share) * second.flask,
    )


@lru_cache(maxsize=32768)
def prospects(whites: Whites, coloured: int, flask: bool, round_: int) -> tuple[float, float, float]:
    """On average, the coloured chips and the whites' spaces still to come, and the chance of exploding."""
    stops, drawn, _flasked = _stops(whites, coloured, flask, False, (USUAL_RISK[round_], 0, 0))
    spaces = exploding = 0.0
    for chance, _count, moved, safe in stops:
        spaces += chance * moved
        exploding += 0.0 if safe else chance
    return drawn, spaces, exploding


def binomial(count: int, share: float) -> list[float]:
    """The chances that none, one or more of `count` chips are drawn, if each is with this chance."""
    chances = [1.0]
    for _ in range(count):
        chances.append(0.0)
        for drawn in range(len(chances) - 1, -1, -1):
            chances[drawn] = chances[drawn] * (1.0 - share) + (chances[drawn - 1] * share if drawn else 0.0)
    return chances


@lru_cache(maxsize=32768)
def _forecast(
    whites: Whites,
    coloured: int,
    flask: bool,
    forced: bool,
    nerve: _Nerve,
    stride: int,
) -> Forecast:
    stops, drawn, flasked = _stops(whites, coloured, flask, forced, nerve)
    chances = [0.0] * (2 * LAST_SPACE + 2)
    for chance, count, moved, safe in stops:
        for spaces, share in _distances(count, stride):
            chances[2 * min(moved + spaces, LAST_SPACE) + int(safe)] += chance * share
    total = 0.0
    for chance in chances:
        total += chance if chance > _UNLIKELY else 0.0
    ends = [
        (chance / total, code // 2, code % 2 == 1)
        for code, chance in enumerate(chances)
        if chance > _UNLIKELY
    ]
    return Forecast(ends, drawn, flasked)


@lru_cache(maxsize=1024)
def _distances(count: int, stride: int) -> list[tuple[int, float]]:
    """How far this many coloured chips move, taking them for a mix of 1, 2 and 4 with the given mean."""
    if not count:
        return [(0, 1.0)]
    extra = max(stride / _GRAIN - 1.0, 0.0)
    two = min(extra, _LONG_STRIDE - 1 - extra) / 3
    long = (extra - two) / (_LONG_STRIDE - 1)
    chances = [0.0] * (_LONG_STRIDE * count + 1)
    for spaces, chance in _distances(count - 1, stride):
        chances[spaces + 1] += chance * (1.0 - two - long)
        chances[spaces + 2] += chance * two
        chances[spaces + _LONG_STRIDE] += chance * long
    return [(spaces, chance) for spaces, chance in enumerate(chances) if chance > 1e-4]


@lru_cache(maxsize=16384)
def _stops(
    whites: Whites, coloured: int, flask: bool, forced: bool, nerve: _Nerve
) -> tuple[list[tuple[float, int, int, bool]], float, float]:
    """Each end as its chance, the coloured chips drawn, the spaces that whites moved and whether it is safe."""
    ends: dict[tuple[int, int, bool], float] = {}
    layer = {(whites, 0, flask): 1.0}
    drawn = flasked = 0.0
    while layer:
        following: dict[tuple[Whites, int, bool], float] = {}
        for (left, count, full), chance in layer.items():
            moved, size = whites.room - left.room, left.count + coloured - count
            usual = min(max(nerve[0] - nerve[1] * moved - nerve[2] * count // _GRAIN, _TIMID), _DESPERATE)
            drawing = 1.0 if forced else _eagerness(left, size, usual)
            end = (count, moved, True)
            ends[end] = ends.get(end, 0.0) + chance * (1.0 - drawing)
            if chance * drawing < 1e-5:
                continue
            each = chance * drawing / size
            if count < coloured:
                drawn += each * (coloured - count)
                state = (left, count + 1, full)
                following[state] = following.get(state, 0.0) + each * (coloured - count)
            for white in left.draws():
                share = each * white.count
                if white.then is None:
                    end = (count, moved + white.value, False)
                    ends[end] = ends.get(end, 0.0) + share
                    continue
                state = (white.then, count, full)
                if full and white.value > 1 and _eagerness(white.then, size - 1, usual) < 0.75:
                    flasked += share
                    state = (left, count, False)
                following[state] = following.get(state, 0.0) + share
        layer, forced = following, False
    return [(chance, end[0], end[1], end[2]) for end, chance in ends.items() if chance > 1e-5], drawn, flasked


def _eagerness(whites: Whites, size: int, usual: int) -> float:
    """The chance of choosing to draw."""
    if size <= 0:
        return 0.0
    if not whites.dangers:
        return 1.0
    return min(1.0, max(0.0, 0.5 + (usual / 100 - whites.dangers / size) / _DOUBT))
