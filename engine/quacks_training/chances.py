"""From expected scores to chances of winning that come true.

Each round is fitted to the chances at its end, and only the last to the winners, which leaves out most of the noise.
"""

from __future__ import annotations

from typing import Final

import jax
import jax.numpy as jnp
import numpy as np
import optax
from scipy.special import logit, softmax

from quacks_engine.supply import LAST_ROUND
from quacks_strategy.value.inputs import MOST_SEATS, SCORE, SWITCHES, Array
from quacks_strategy.value.network import ROUND_SLOTS, STAGES, no_links
from quacks_training.fit import Games, Weights, minimiser
from quacks_training.targets import Targets, is_expanded

_NOBODY: Final = -1000.0  # the rating of an empty seat
_RIDGE: Final = 100.0
_LINK_RIDGE: Final = 3.0
_SCORE_RIDGE: Final = 10.0
_SURE: Final = 1e-4


def _softmax_cost(effects: jax.Array, on: jax.Array, odds: jax.Array, chances: jax.Array) -> jax.Array:
    sharpened = odds * jnp.exp(on @ effects)[:, None]
    cost = optax.softmax_cross_entropy(sharpened, chances).sum() + _RIDGE * optax.l2_loss(effects).sum()
    return cost / len(on)  # type: ignore[no-any-return]


def _link_cost(effects: jax.Array, known: jax.Array, odds: jax.Array, chances: jax.Array) -> jax.Array:
    factor, term = effects.reshape(2, -1) @ known.T
    cost = optax.sigmoid_binary_cross_entropy(odds * jnp.exp(factor) + term, chances).sum()
    return (cost + _LINK_RIDGE * optax.l2_loss(effects).sum()) / len(known)  # type: ignore[no-any-return]


_fit_softmax: Final = minimiser(_softmax_cost)
_fit_link: Final = minimiser(_link_cost)


def _padded(parts: list[Array], filler: float) -> Array:
    widths = [((0, 0), (0, MOST_SEATS - part.shape[1])) for part in parts]
    return np.concatenate([np.pad(*pair, constant_values=filler) for pair in zip(parts, widths, strict=True)])


def sharpening(targets: Targets, weights: Weights) -> Array:
    """By round, the logarithm of how much each switch sharpens the softmax of expected scores."""
    found = np.zeros((ROUND_SLOTS, len(SWITCHES)), np.float32)
    starts, ends = targets.ratings(weights)
    on = targets.starts.on.astype(np.float32)
    chances = _padded([part["wins"] for part in targets.games], 0)

    def odds(ratings: list[Array], round_: int) -> Array:
        leads = [part - part.mean(1, keepdims=True) for part in ratings]
        return _padded([part * weights["sharpness"][round_, part.shape[1]] for part in leads], _NOBODY)

    for round_ in range(LAST_ROUND, 1, -1):
        found[round_] = _fit_softmax(
            on.shape[1], on, odds([p[:, round_ - 1] for p in starts], round_), chances
        )
        # These come before any nudge, as in real games.
        before = odds([part[:, round_ - 2] for part in ends], round_)
        chances = softmax(before * np.exp(on @ found[round_])[:, None], 1)
    found[:2] = found[2]
    return found


def _after_each_round(part: Games, ends: Array, weights: Weights) -> tuple[Array, Array]:
    """As [game, round, seat]: the chances of winning, and the expected final scores."""
    sharpness = weights["sharpness"][2:, ends.shape[2]] * np.exp(part["on"] @ weights["sharpening"][2:].T)
    chances = np.concatenate([softmax(ends * sharpness[..., None], 2), part["wins"][:, None]], axis=1)
    return chances, np.concatenate([ends, part["ends"][:, -1:, :, SCORE]], axis=1)


def _cells(rounds: Array, stages: Array, seats: Array, expanded: Array) -> Array:
    """A moment as the groups that it belongs to, each with an effect of its own."""
    groups = [
        (rounds * STAGES + stages, ROUND_SLOTS * STAGES),
        (rounds * 2 + expanded, ROUND_SLOTS * 2),
        (stages * 2 + expanded, STAGES * 2),
        (2 * seats + ((rounds == LAST_ROUND) & (stages > 0)), 2 * MOST_SEATS + 2),
    ]
    return np.concatenate([np.eye(size, dtype=np.float32)[group] for group, size in groups], axis=1)


def links(targets: Targets, weights: Weights) -> Array:
    """`Network.link`, from games in which forecasts were noted and nothing was nudged."""
    parts = list(zip(targets.games, targets.ratings(weights)[1], strict=True))
    after = [_after_each_round(part, ends, weights) for part, ends in parts]
    moments, forecasts, outcomes = [], [], []
    for part, (chances, scores) in zip(targets.games, after, strict=True):
        alike = [
            pair[1]
            for other, pair in zip(targets.games, after, strict=True)
            if is_expanded(other) == is_expanded(part)
        ]
        missed = np.concatenate([(each[:, -1:] - each).mean(2) for each in alike]).mean(0)
        game, round_, seat, stage = np.nonzero(np.isfinite(part["forecasts"][..., 0]))
        kind = np.full((2, len(game)), [[scores.shape[2]], [int(is_expanded(part))]])
        moments.append(_cells(round_ + 1, stage, *kind))
        forecasts.append(part["forecasts"][game, round_, seat, stage])
        outcomes.append(
            np.stack([chances[game, round_, seat], scores[game, round_, seat] + missed[round_]], 1)
        )
    known, (said, expected), (chance, score) = (
        np.concatenate(moments),
        np.concatenate(forecasts).T,
        np.concatenate(outcomes).T,
    )
    factors, terms = _fit_link(2 * known.shape[1], known, logit(said.clip(_SURE, 1 - _SURE)), chance).reshape(
        2, -1
    )
    points = np.linalg.solve(
        known.T @ known + _SCORE_RIDGE * np.eye(known.shape[1]), known.T @ (score - expected)
    )
    shape = no_links().shape
    every = _cells(*np.indices(shape[:-1]).reshape(4, -1))
    found = np.stack([np.exp(every @ factors), every @ terms, every @ points], 1).reshape(shape)
    return _even_before_brewing(found.astype(np.float32))


def _even_before_brewing(found: Array) -> Array:
    """Nothing is searched then, so the term must leave equal seats with equal chances."""
    rivals = np.maximum(np.arange(MOST_SEATS + 1) - 1, 1)[:, None]
    found[:, 0, ..., 1] = (found[:, 0, ..., 0] - 1) * np.log(rivals)
    return found
