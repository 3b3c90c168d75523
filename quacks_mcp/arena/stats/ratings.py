"""Bradley-Terry ratings on the Elo scale, fitted to all games at once so that their order cannot matter."""

from __future__ import annotations

import math
from typing import Final

import numpy as np
from numpy.typing import NDArray

from quacks_mcp.arena.stats.intervals import Estimate, Floats

ELO: Final = 400 / math.log(10)
ALPHA: Final = 0.01  # a slight pull towards zero, which keeps an unbeaten entrant's rating finite


def fit(beats: Floats) -> Floats:
    """Ratings from `beats[i, j]`, the times that i finished above j: `choix.opt_pairwise`, by Newton's method."""
    strength = np.zeros(len(beats))
    for _ in range(100):
        expected = _expected(strength)
        slope = (beats - (beats + beats.T) * expected).sum(1) - 2 * ALPHA * strength
        step = np.linalg.solve(_curvature(beats, expected), slope)
        longest = np.abs(step).max()
        strength += step / max(longest, 1)
        if longest < 1e-8:
            break
    return strength * ELO


def estimates(by_row: Floats) -> list[Estimate]:
    """Each entrant's rating, with how far each row of seeds pulls it: the sandwich estimate of its error."""
    beats = by_row.sum(0)
    ratings = fit(beats)
    expected = _expected(ratings / ELO)
    curvature = _curvature(beats, expected)
    # Zero is a weighted mean, so that a hopeless entrant's vague rating does not blur the others'.
    scaled = on_the_scale(beats)
    anchor = (np.diag(curvature) - 2 * ALPHA) * (scaled if scaled.any() else 1)
    centre = np.eye(len(beats)) - anchor / anchor.sum()
    response = ELO * centre @ np.linalg.inv(curvature)
    met = by_row + by_row.swapaxes(1, 2)
    present = met.sum(2) > 0
    seeds = present.sum(0)
    pulls = (by_row - met * expected).sum(2) @ response.T * np.sqrt(seeds / np.maximum(seeds - 1, 1))
    return [
        Estimate(rating, pulls[:, place], present[:, place], response[place, place], max(seeds[place] - 1, 0))
        for place, rating in enumerate(centre @ ratings)
    ]


def _expected(strength: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
    return chances


def _curvature(beats: Floats, expected: Floats) -> Floats:
    spread = (beats + beats.T) * expected * (1 - expected)
    curvature: Floats = np.diag(spread.sum(1) + 2 * ALPHA) - spread
    return curvature


def on_the_scale(beats: Floats) -> NDArray[np.bool_]:
    """The largest group in which each has finished above each other, directly or through a chain."""
    size = len(beats)
    reach = (beats > 0) | np.eye(size, dtype=bool)
    for _ in range(size.bit_length()):
        reach = reach @ reach
    linked = reach & reach.T
    group: NDArray[np.bool_] = linked[linked.sum(1).argmax()]
    return group if group.sum() > 1 else np.zeros(size, dtype=bool)
