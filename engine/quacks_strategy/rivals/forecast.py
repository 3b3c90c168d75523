"""Where a brew is likely to end, for a sensible player of whom nothing else is known."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

import numpy as np

from quacks_engine.brew import Brew
from quacks_engine.steps.brewing import DRAWING
from quacks_engine.track import LAST_SPACE
from quacks_strategy.outline.coloured import Coloured
from quacks_strategy.outline.whites import Whites, whites_of
from quacks_strategy.rivals.stops import GRAIN, Nerve, stops_of
from quacks_strategy.value.inputs import Array

# By round, the risk in per cent at which a good player is as likely to stop as to draw.
USUAL_RISK: Final = [0, 72, 72, 56, 44, 38, 30, 26, 30, 26]
_UNLIKELY: Final = 0.002
_LONG_STRIDE: Final = 4
_MOST_COLOURED: Final = 40


class Forecast:
    """The ways for a brew to end, nearest first: each has a chance, the spaces still to be moved, and a fate."""

    def __init__(self, ends: list[tuple[float, int, bool]], coloured: float, flask: float) -> None:
        self.ends = ends
        self.coloured = coloured  # how many more coloured chips are drawn, on average
        self.flask = flask  # the chance that the flask is used
        self.spaces = 0.0
        for chance, spaces, _ in ends:
            self.spaces += chance * spaces

    def if_safe(self) -> Forecast:
        """Once it is known that the pot did not explode."""
        total = sum([chance for chance, _, safe in self.ends if safe], 0.0)
        ends = [(chance / total, spaces, True) for chance, spaces, safe in self.ends if safe]
        return Forecast(ends, self.coloured, self.flask) if ends else self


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
    stride = min(int(GRAIN * chips.distance / coloured + 0.5), GRAIN * _LONG_STRIDE) if coloured else GRAIN
    whites = whites_of(brew)
    forced = whites.dangers > 0 and (brew.steps[-1] is DRAWING or not brew.drawn)
    nerve = ((risk or USUAL_RISK[round_]) + urgency * short, urgency, urgency * stride)
    return _forecast(whites, min(coloured, _MOST_COLOURED), brew.flask, forced, nerve, stride)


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
    whites: Whites, coloured: int, flask: bool, forced: bool, nerve: Nerve, stride: int
) -> Forecast:
    stops = stops_of(whites, coloured, flask, forced, nerve)
    joint = _distances(stride)[:, : coloured + 1] @ stops.chances
    chances = np.bincount(_codes(joint.shape[1]), joint.ravel())
    codes = np.flatnonzero(chances > _UNLIKELY)
    likely = chances[codes]
    shares: list[float] = (likely / likely.sum()).tolist()
    listed: list[int] = codes.tolist()
    ends = [(shares[place], code // 2, code % 2 == 1) for place, code in enumerate(listed)]
    return Forecast(ends, stops.coloured, stops.flask)


@lru_cache(maxsize=64)
def _codes(columns: int) -> Array:
    """Twice the spaces in all, plus 1 if safe, by the coloured chips' spaces and the column of `Stops.chances`."""
    moved, safe = np.divmod(np.arange(columns), 2)
    codes: Array = 2 * np.minimum(np.arange(LAST_SPACE + 1)[:, None] + moved, LAST_SPACE) + safe
    return codes.ravel()


@lru_cache(maxsize=64)
def _distances(stride: int) -> Array:
    """The chances of moving so far, by the count of coloured chips: a mix of 1, 2 and 4 with the given mean."""
    extra = max(stride / GRAIN - 1.0, 0.0)
    two = min(extra, _LONG_STRIDE - 1 - extra) / 3
    long = (extra - two) / (_LONG_STRIDE - 1)
    table, chances = np.zeros((LAST_SPACE + 1, _MOST_COLOURED + 1)), np.eye(1, LAST_SPACE + 1)[0]
    for count in range(_MOST_COLOURED + 1):
        table[:LAST_SPACE, count], table[LAST_SPACE, count] = chances[:LAST_SPACE], chances[LAST_SPACE:].sum()
        chances = np.convolve(chances, [0.0, 1.0 - two - long, two, 0.0, long])
    return table
