"""When a sensible player stops: a Markov chain over the whites in the bag and the flask, run draw by draw."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

import numpy as np

from quacks_engine.chips import WHITES
from quacks_strategy.outline.whites import Whites
from quacks_strategy.value.inputs import Array

# The risk accepted now, in per cent, and how it falls with each space of a white and (in grains) each coloured chip.
Nerve = tuple[int, int, int]

GRAIN: Final = 4  # mean strides are rounded to quarters, so that forecasts can be remembered
DOUBT: Final = 0.24  # the range of risk over which drawing gives way to stopping
_TIMID: Final = 6
_DESPERATE: Final = 85
_FLASK_BELOW: Final = 0.75  # a white goes back if it leaves the player less eager than this


class Stops:
    def __init__(self, chances: Array, coloured: float, flask: float) -> None:
        self.chances = chances  # by coloured chips drawn, and by twice the whites' spaces, plus 1 if safe
        self.coloured = coloured  # drawn on average
        self.flask = flask  # the chance that it is used


class _Chain:
    """The states that can follow from one, which is the first, and the whites that lead between them."""

    def __init__(self, first: Whites, flask: bool) -> None:
        states, numbers = [(first, flask)], {(first, flask): 0}
        steps: list[tuple[int, int, int, int]] = []
        blasts: list[tuple[int, int, int]] = []
        number = 0
        while number < len(states):
            left, full = states[number]
            for white in left.draws():
                if white.then is None:
                    blasts.append((number, white.count, 2 * (first.room - left.room + white.value)))
                    continue
                kept = (white.then, full)
                back = (left, False) if full and white.value > 1 else kept
                for state in (kept, back):
                    if state not in numbers:
                        numbers[state] = len(states)
                        states.append(state)
                steps.append((number, white.count, numbers[kept], numbers[back]))
            number += 1
        self.source, self.copies, self.kept, back_to = np.array(steps, np.intp).reshape(-1, 4).T.copy()
        self.blasted, self.blasts, blast_columns = np.array(blasts, np.intp).reshape(-1, 3).T.copy()
        self.whites = np.array([state[0].count for state in states])
        self.dangers = np.array([float(state[0].dangers) for state in states])
        self.moved = np.array([first.room - state[0].room for state in states])
        self.draws = first.count - self.whites + np.array([int(flask and not state[1]) for state in states])
        self.may_flask = back_to != self.kept
        own = np.arange(len(states))
        self.sources = np.concatenate([own, self.source, self.source])
        self.targets = np.concatenate([own, self.kept, back_to])
        self.enders = np.concatenate([own, self.blasted])
        self.columns = np.concatenate([2 * self.moved + 1, blast_columns])
        self.width = 2 * (max(first.room, 0) + WHITES[-1].value + 1)
        self.longest = int(self.draws.max())


@lru_cache(maxsize=2048)
def _chain(first: Whites, flask: bool) -> _Chain:
    return _Chain(first, flask)


@lru_cache(maxsize=4096)
def stops_of(whites: Whites, coloured: int, flask: bool, forced: bool, nerve: Nerve) -> Stops:
    """With `forced`, the first chip is drawn whatever the risk. Arrays are by draws made and by state."""
    chain = _chain(whites, flask)
    turns = coloured + chain.longest + 1
    count = np.minimum(np.maximum(np.arange(turns)[:, None] - chain.draws, 0), coloured)
    left = coloured - count
    size = left + chain.whites
    usual = nerve[0] - nerve[1] * chain.moved - nerve[2] * count // GRAIN
    bar = 0.5 + np.minimum(np.maximum(usual, _TIMID), _DESPERATE) / (100 * DOUBT)
    share = 1.0 / np.maximum(size, 1)
    eager = np.minimum(np.maximum(bar - chain.dangers / DOUBT * share, chain.dangers == 0), 1.0)
    if forced:
        eager[0, 0] = 1.0
    eager *= size > 0
    each = eager * share
    white = each[:, chain.source] * chain.copies
    dangers = chain.dangers[chain.kept]
    fear = dangers / DOUBT > (bar[:, chain.source] - _FLASK_BELOW) * (size[:, chain.source] - 1)
    flasked = white * (fear & chain.may_flask & (dangers > 0))
    weights = np.concatenate([each * left, white - flasked, flasked], 1)
    reached = np.zeros(size.shape)
    reached[0, 0] = 1.0
    now, sources, targets = reached[0], chain.sources, chain.targets
    for turn in range(turns - 1):
        now = reached[turn + 1] = np.bincount(targets, now[sources] * weights[turn])
    ends = reached[:, chain.enders] * np.concatenate([1.0 - eager, each[:, chain.blasted] * chain.blasts], 1)
    cells = count[:, chain.enders] * chain.width + chain.columns
    chances = np.bincount(cells.ravel(), ends.ravel(), (coloured + 1) * chain.width).reshape(coloured + 1, -1)
    drawn = float(chances.sum(1) @ np.arange(coloured + 1))
    return Stops(chances, drawn, float((reached[:, chain.source] * flasked).sum()))
