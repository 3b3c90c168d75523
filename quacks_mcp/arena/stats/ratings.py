"""Bradley-Terry ratings on the Elo scale, fitted to all games at once so that their order cannot matter."""

from __future__ import annotations

import math
from typing import Final

import numpy as np
from numpy.typing import NDArray

from quacks_mcp.arena.stats.tally import Floats

ELO: Final = 400 / math.log(10)
ALPHA: Final = 0.01  # a slight pull towards zero, which keeps an unbeaten entrant's rating finite


def fit(beats: Floats) -> Floats:
    """Ratings from `beats[..., i, j]`, the times that i finished above j.

    This is the model of `choix.opt_pairwise`, by Newton's method on a whole bootstrap's tables at once.
    """
    size = beats.shape[-1]
    met = beats + np.swapaxes(beats, -1, -2)
    strength = np.zeros(beats.shape[:-1])
    for _ in range(100):
        expected = 1 / (1 + np.exp(strength[..., None, :] - strength[..., :, None]))
        slope = (beats - met * expected).sum(-1) - 2 * ALPHA * strength
        spread = met * expected * (1 - expected)
        curve = np.eye(size) * (spread.sum(-1) + 2 * ALPHA)[..., None] - spread
        step = np.linalg.solve(curve, slope[..., None])[..., 0]
        longest = np.abs(step).max(-1, keepdims=True)
        strength += step / np.maximum(longest, 1)
        if longest.max() < 1e-8:
            break
    return strength * ELO


def anchor(beats: Floats, ratings: Floats) -> Floats:
    """Weights for the mean that is called zero. A hopeless entrant's vague rating must not blur the others'."""
    expected = 1 / (1 + np.exp((ratings[None, :] - ratings[:, None]) / ELO))
    precision = ((beats + beats.T) * expected * (1 - expected)).sum(1)
    scaled = on_the_scale(beats)
    precision *= scaled if scaled.any() else 1
    weights: Floats = precision / precision.sum()
    return weights


def on_the_scale(beats: Floats) -> NDArray[np.bool_]:
    """The largest group in which each has finished above each other, directly or through a chain."""
    size = len(beats)
    reach = (beats > 0) | np.eye(size, dtype=bool)
    for _ in range(size.bit_length()):
        reach = reach @ reach
    linked = reach & reach.T
    group: NDArray[np.bool_] = linked[linked.sum(1).argmax()]
    return group if group.sum() > 1 else np.zeros(size, dtype=bool)
