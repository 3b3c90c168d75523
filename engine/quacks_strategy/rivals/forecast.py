"""Where a brew is likely to end, for a sensible player of whom nothing else is known."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import KNOWN_CHIPS, ORANGE1, WHITE1, WHITES
from quacks_engine.round_rules import RoundRules
from quacks_engine.steps.brewing import DRAWING, TURN
from quacks_engine.steps.step import CHANCE
from quacks_engine.track import LAST_SPACE

# By round, the risk in per cent at which a good player is as likely to stop as to draw.
USUAL_RISK: Final = [0, 72, 72, 56, 44, 38, 30, 26, 30, 26]
_DOUBT: Final = 0.24  # the range of risk over which drawing gives way to stopping
_TIMID: Final = 6
_DESPERATE: Final = 85
_UNLIKELY: Final = 0.002
_GRAIN: Final = 4  # mean strides are rounded to quarters, so that forecasts can be remembered
_LONG_STRIDE: Final = 4
_MIDDLE: Final = list(range(8, 36))

# The risk accepted now, and how it falls with each space of a white and (in grains) each coloured chip.
_Nerve = tuple[int, int, int]


@lru_cache(maxsize=512)
def _strides(rules: RoundRules, oranges: int) -> list[float]:
    strides = []
    for chip in KNOWN_CHIPS:
        brew = Brew(rules, [oranges + 2] * len(KNOWN_CHIPS), (oranges + 2) * len(KNOWN_CHIPS), False)
        for earlier in [ORANGE1] * oranges + [WHITE1]:
            brew.lay(earlier, 0, "")
        brew.steps = [TURN]
        brew.place(chip, rules.actions[chip.index])
        stride = float(brew.position + sum([aside.value for aside in brew.aside]))
        if brew.steps[-1].kind == CHANCE:
            stride += 0.6 + 0.45 * brew.steps[-1].count  # the best of the chips that it offers
        strides.append(stride)
    return strides


def strides_of(brew: Brew) -> list[float]:
    """About how far each chip would carry this pot, found by trying it on a typical one."""
    return _strides(brew.rules, min(brew.count(ORANGE1.colour) + brew.bag[ORANGE1.index] // 2, 3))


@lru_cache(maxsize=512)
def winnings_of(rules: RoundRules) -> list[tuple[int, int, float]]:
    """The points and rubies that each chip can win as it lands, and how often it does in the middle of the pot."""
    winnings = []
    for chip in KNOWN_CHIPS:
        brew = Brew(rules, [len(_MIDDLE)] * len(KNOWN_CHIPS), len(_MIDDLE) * len(KNOWN_CHIPS), False)
        wins = 0
        for position in _MIDDLE if rules.actions[chip.index] is not None else []:
            before, brew.position = brew.points + brew.rubies, position
            brew.place(chip, rules.actions[chip.index])
            wins += int(brew.points + brew.rubies > before)
        winnings.append((brew.points // max(wins, 1), brew.rubies // max(wins, 1), wins / len(_MIDDLE)))
    return winnings


def coloured_in(brew: Brew) -> int:
    coloured = brew.size
    for chip in WHITES:
        coloured -= brew.bag[chip.index]
    return coloured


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
    bag, strides = brew.bag, strides_of(brew)
    coloured, distance = coloured_in(brew), 0.0
    for index in range(len(WHITES), len(KNOWN_CHIPS)):
        distance += bag[index] * strides[index]
    stride = min(int(_GRAIN * distance / coloured + 0.5), _GRAIN * _LONG_STRIDE) if coloured else _GRAIN
    whites = (min(bag[0], 15), min(bag[1], 15), min(bag[2], 15))
    forced = brew.steps[-1] is DRAWING or not brew.drawn
    room = brew.limit - brew.white
    nerve = ((risk or USUAL_RISK[round_]) + urgency * short, urgency, urgency * stride)
    return _forecast(whites, min(coloured, 40), room, brew.flask, forced, nerve, stride)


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
def prospects(
    whites: tuple[int, int, int], coloured: int, room: int, flask: bool, round_: int
) -> tuple[float, float, float]:
    """On average, the coloured chips and the whites' spaces still to come, and the chance of exploding."""
    stops, drawn, _flasked = _stops(whites, coloured, room, flask, False, (USUAL_RISK[round_], 0, 0))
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
    whites: tuple[int, int, int],
    coloured: int,
    room: int,
    flask: bool,
    forced: bool,
    nerve: _Nerve,
    stride: int,
) -> Forecast:
    stops, drawn, flasked = _stops(whites, coloured, room, flask, forced, nerve)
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
    whites: tuple[int, int, int], coloured: int, room: int, flask: bool, forced: bool, nerve: _Nerve
) -> tuple[list[tuple[float, int, int, bool]], float, float]:
    """Each end as its chance, the coloured chips drawn, the spaces that whites moved and whether it is safe."""
    ends: dict[tuple[int, int, bool], float] = {}
    layer = {(whites[0], whites[1], whites[2], 0, 0, flask): 1.0}
    drawn = flasked = 0.0
    while layer:
        following: dict[tuple[int, int, int, int, int, bool], float] = {}
        for (ones, twos, threes, count, moved, full), chance in layer.items():
            left = [ones, twos, threes]
            size = ones + twos + threes + coloured - count
            usual = min(max(nerve[0] - nerve[1] * moved - nerve[2] * count // _GRAIN, _TIMID), _DESPERATE)
            drawing = 1.0 if forced else _eagerness(left, size, room - moved, usual)
            end = (count, moved, True)
            ends[end] = ends.get(end, 0.0) + chance * (1.0 - drawing)
            if chance * drawing < 1e-5:
                continue
            each = chance * drawing / size
            if count < coloured:
                drawn += each * (coloured - count)
                state = (ones, twos, threes, count + 1, moved, full)
                following[state] = following.get(state, 0.0) + each * (coloured - count)
            for kind, white in enumerate(WHITES):
                share = each * left[kind]
                if not share:
                    continue
                if moved + white.value > room:
                    end = (count, moved + white.value, False)
                    ends[end] = ends.get(end, 0.0) + share
                    continue
                after = left.copy()
                after[kind] -= 1
                state = (after[0], after[1], after[2], count, moved + white.value, full)
                if full and kind and _eagerness(after, size - 1, room - moved - white.value, usual) < 0.75:
                    flasked += share
                    state = (ones, twos, threes, count, moved, False)
                following[state] = following.get(state, 0.0) + share
        layer, forced = following, False
    return [(chance, end[0], end[1], end[2]) for end, chance in ends.items() if chance > 1e-5], drawn, flasked


def _eagerness(whites: list[int], size: int, room: int, usual: int) -> float:
    """The chance of choosing to draw."""
    if size <= 0:
        return 0.0
    dangers = 0
    for kind, white in enumerate(WHITES):
        if white.value > room:
            dangers += whites[kind]
    if not dangers:
        return 1.0
    return min(1.0, max(0.0, 0.5 + (usual / 100 - dangers / size) / _DOUBT))
