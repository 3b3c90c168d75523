"""A rough guess at how each pot will end, and what that means for the die and for black.

It only has to move with a seat's luck. A poor guess leaves more noise in training, and no bias.
"""

from __future__ import annotations

from functools import lru_cache
from math import exp, sqrt
from typing import Final

import numpy as np

from quacks_engine.books.black import black_reward
from quacks_engine.brew import Brew
from quacks_engine.chips import BLACK, BLACK1, PURPLE, PURPLE1, Chip
from quacks_engine.steps.questions import neighbours
from quacks_strategy.outline.coloured import Coloured
from quacks_strategy.outline.whites import Whites, whites_of
from quacks_strategy.rivals.forecast import USUAL_RISK, binomial
from quacks_strategy.rivals.stops import stops_of

_NORMAL: Final = 1.7  # a logistic curve at this scale is close to the normal one


@lru_cache(maxsize=32768)
def _still_to_come(whites: Whites, coloured: int, flask: bool, round_: int) -> tuple[float, float, float]:
    """On average, the coloured chips and the whites' spaces still to come, and the chance of exploding."""
    stops = stops_of(whites, coloured, flask, False, (USUAL_RISK[round_], 0, 0))
    by_whites = stops.chances.sum(0)
    return stops.coloured, float(by_whites @ (np.arange(len(by_whites)) // 2)), float(by_whites[::2].sum())


class Prospect:
    """How a pot may end."""

    def __init__(self, position: float, safe: float, blacks: int, purples: int) -> None:
        self.position = position
        self.variance = 0.0
        self.safe = safe
        self.draws = 0.0  # coloured chips still to come
        self.purples = float(purples)
        self.placed = blacks  # black chips in the pot
        self.blacks = [1.0]  # the chances of so many more


class Pot:
    """The facts of a brew that its prospects follow from."""

    def __init__(self, brew: Brew, round_: int) -> None:
        self.brew = brew
        self.round = round_
        self.coloured = Coloured(brew)
        self.blacks = brew.count(BLACK)
        self.purples = brew.count(PURPLE)

    def prospect(self, chip: Chip | None = None) -> Prospect:
        """As it is, or once this chip is placed."""
        brew = self.brew
        if brew.exploded or not brew.is_brewing():
            return Prospect(float(brew.position), 0.0 if brew.exploded else 1.0, self.blacks, self.purples)
        stride = 0.0 if chip is None else self.coloured.strides[chip.index]
        white = 0 if chip is None else chip.white
        black, purple = int(chip is BLACK1), int(chip is PURPLE1)
        found = Prospect(brew.position + stride, 0.0, self.blacks + black, self.purples + purple)
        whites = whites_of(brew).after(white - 1) if white else whites_of(brew)
        if whites is None or whites.room < 0:
            return found
        bag, gone = brew.bag, 0.0 if white else stride
        coloured = self.coloured.count - int(gone > 0.0)
        more, moved, blast = _still_to_come(whites, coloured, brew.flask, self.round)
        share = min(more / coloured, 1.0) if coloured else 0.0
        distance, squares = self.coloured.distance - gone, self.coloured.squares - gone * gone
        found.safe = 1.0 - blast
        found.draws = more + float(gone > 0.0)
        found.position += moved + share * distance
        found.variance = share * (1.0 - share) * (squares + distance * distance / 7) + min(moved, 1.0)
        found.purples += share * (bag[PURPLE1.index] - purple)
        found.blacks = binomial(bag[BLACK1.index] - black, share)
        return found


def die_chances(table: list[Prospect]) -> list[float]:
    """Each seat's chance of rolling."""
    chances = [own.safe for own in table]
    for seat in range(len(table)):
        for other in range(seat):
            own, rival = table[seat], table[other]
            scale = _NORMAL / sqrt(own.variance + rival.variance + 0.1)
            lead = own.position - rival.position
            chances[seat] *= 1.0 - rival.safe / (1.0 + exp(min(scale * (lead + 0.5), 30.0)))
            chances[other] *= 1.0 - own.safe / (1.0 + exp(min(scale * (0.5 - lead), 30.0)))
    return chances


def black_chances(table: list[Prospect], seat: int) -> tuple[float, float]:
    """The seat's chance of black's reward, and of its larger one."""
    own, beside = table[seat], neighbours(seat, len(table))
    left, right = table[beside[0]], table[beside[-1]]
    duel = len(beside) == 1
    wins = sweeps = 0.0
    for more in range(0 if own.placed else 1, len(own.blacks)):
        for on_left in range(len(left.blacks)):
            for on_right in range(1 if duel else len(right.blacks)):
                chance = own.blacks[more] * left.blacks[on_left] * (1.0 if duel else right.blacks[on_right])
                rivals = [left.placed + on_left] if duel else [left.placed + on_left, right.placed + on_right]
                reward = black_reward(own.placed + more, rivals)
                wins += chance if reward else 0.0
                sweeps += chance if reward > 1 else 0.0
    return wins, sweeps
