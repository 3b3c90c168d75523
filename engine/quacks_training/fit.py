"""The network as training needs it: many positions at once, fitted with JAX and Optax."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Final, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np
import optax
from scipy.optimize import minimize

from quacks_engine.boxes.base import BASE
from quacks_strategy.value.features import FEATURE_OF, FEATURES, SWITCH_OF, describe
from quacks_strategy.value.inputs import (
    ALWAYS,
    BLACK_RACE,
    EXPANDED,
    FIRST_ROUND,
    KEEPING,
    RULES,
    SWITCHES,
    Array,
)
from quacks_strategy.value.network import ROUND_SLOTS, TRENDS

Weights = dict[str, Array]
Games = dict[str, Array]  # of one number of seats. Each array's first axis is the game.

_BATCH: Final = 512  # seats
_CHUNK: Final = 256  # games that are described at once
_SHARED: Final = 0.06  # the weight of the error that a table shares, which is noisy and decides no move
_OUTLIER: Final = 4.0  # points; a larger error counts as no more than this
# The base game's weights come from 29,400 games, and a few thousand more only blur them.
_BASE_PACE: Final = 0.03
_DIRECT_PACE: Final = 5.0  # a direct weight has further to go than one of many
_DIRECT_PULL: Final = 0.25
_WARM_UP: Final = 30  # steps
_LAYERS: Final = ("first", "direct", "second", "second_bias", "head", "shortcut", "level")
_OF_THE_BASE: Final = [
    *[ALWAYS, BLACK_RACE, KEEPING],
    *[name for name in RULES if name.startswith(("round:", "test tubes:", "fortune cards:"))],
    *[f"seats:{seats}" for seats in range(2, BASE.most_seats + 1)],
    *[book.id for book in BASE.books],
]
# By switch, a 1 if no base game without house rules has it. The first weights know nothing of these.
BEYOND_THE_BASE: Final = np.array([name not in _OF_THE_BASE for name in SWITCHES], np.float32)
_PACES: Final[dict[str, Any]] = dict.fromkeys(_LAYERS, _BASE_PACE) | {
    "first": np.where(BEYOND_THE_BASE, 1, _BASE_PACE).astype(np.float32)[SWITCH_OF, None],
    "direct": _DIRECT_PACE,
}
_TRUST: Final = np.array([0, 1, 1, 1, 1, 1, 1, 1, 0.8, 0.3], np.float32)  # by round: the last is the noisiest


class Lesson(NamedTuple):
    passes: int
    rate: float
    pull: float  # towards the first weights
    trace: float  # the lambda of TD(lambda)


class Positions:
    """Seats at the start of a round, game by game. `tables` are [game, round, seat, column], from `first_round`."""

    def __init__(self, games: list[Games], tables: list[Array], first_round: int) -> None:
        shapes = [part.shape[:3] for part in tables]
        self.on = np.concatenate([part["on"] for part in games])
        rounds = shapes[0][1]
        self.seats = np.concatenate([np.full(count * rounds, seats) for count, _, seats in shapes])
        self._table = np.repeat(np.arange(len(self.seats), dtype=np.int32), self.seats)
        self._game, self._round = self._table // rounds, first_round + self._table % rounds
        self._firsts = np.cumsum(self.seats) - self.seats
        self._features = np.empty((len(self._table), FEATURES), np.float16)
        filled = 0
        for part, whole in zip(games, tables, strict=True):
            for at in range(0, len(whole), _CHUNK):
                some = whole[at : at + _CHUNK].reshape(-1, *whole.shape[2:]).astype(np.float32)
                in_box = np.repeat(part["in_box"][at : at + _CHUNK], rounds, 0).astype(np.float32)
                described = describe(some, in_box).reshape(-1, FEATURES)
                self._features[filled : filled + len(described)] = described
                filled += len(described)

    def of_tables(self, tables: Array) -> Array:
        """The positions of all the seats at these tables."""
        seats = self.seats[tables]
        picked: Array = np.repeat(self._firsts[tables] - np.cumsum(seats) + seats, seats)
        return picked + np.arange(len(picked))

    def batches(self, order: Array) -> Array:
        """These positions, and the first of them again to fill the last batch."""
        return np.resize(order, (-(-len(order) // _BATCH), _BATCH))

    def inputs(self, picked: Array) -> tuple[Array, Array, Array]:
        return self._features[picked], self.on[self._game[picked]], self._round[picked]

    def tables(self, picked: Array) -> Array:
        """Numbers from 0, the same for neighbours that share a table."""
        table = self._table[picked]
        return np.cumsum(np.diff(table, prepend=table[0]) != 0)

    def predict(self, weights: Weights) -> Array:
        """Without the offsets, which are the same for a whole table."""
        learned, count = {name: jnp.asarray(weights[name]) for name in _LAYERS}, len(self._table)
        parts = [np.asarray(forward(learned, *self.inputs(part))) for part in self.batches(np.arange(count))]
        return np.concatenate(parts)[:count]


def _bend(values: jax.Array) -> jax.Array:
    return jnp.sqrt(values * values + 1) + values


@jax.jit
def forward(weights: Any, features: jax.Array, on: jax.Array, rounds: jax.Array) -> jax.Array:
    switches = on.T + jax.nn.one_hot(FIRST_ROUND + rounds - 1, len(SWITCHES), axis=0)
    inputs = features.T.astype(jnp.float32)[FEATURE_OF] * switches[SWITCH_OF]
    first = _bend(inputs.T @ weights["first"])
    second = _bend(first @ weights["second"] + weights["second_bias"])
    by_round = second @ weights["head"].T + first @ weights["shortcut"].T + weights["level"]
    by_round += on[:, SWITCHES[EXPANDED], None] * (inputs.T @ weights["direct"] @ TRENDS.T)
    points: jax.Array = (by_round * jax.nn.one_hot(rounds, ROUND_SLOTS)).sum(1)
    return points


def loss(errors: jax.Array, tables: jax.Array, rounds: jax.Array) -> jax.Array:
    """The mean Huber loss of each seat's lead, and a little of its table's mean."""
    sums = jax.ops.segment_sum(jnp.stack([errors, jnp.ones_like(errors)], 1), tables, len(errors))[tables]
    shared = sums[:, 0] / sums[:, 1]
    each = optax.huber_loss(errors - shared, delta=_OUTLIER) + _SHARED * optax.l2_loss(shared)
    return jnp.mean(jnp.asarray(_TRUST)[rounds] * each)


def _changed(prior: Any, changes: Any) -> Any:
    return {name: prior[name] + _PACES[name] * changes[name] for name in _LAYERS}


def _adam(rate: float, pull: float) -> Any:
    pulls = dict.fromkeys(_LAYERS, pull) | {"direct": _DIRECT_PULL * pull}
    each = {name: optax.adamw(rate, b2=0.99, weight_decay=decay) for name, decay in pulls.items()}
    return optax.partition(each, {name: name for name in each})


@jax.jit
def _step(changes: Any, state: Any, prior: Any, rate: float, pull: float, batch: Any) -> Any:
    features, on, rounds, tables, targets = batch

    def cost(tried: Any) -> jax.Array:
        return loss(forward(_changed(prior, tried), features, on, rounds) - targets, tables, rounds)

    updates, state = _adam(rate, pull).update(jax.grad(cost)(changes), state, changes)
    return optax.apply_updates(changes, updates), state


class Descent:
    """AdamW for a known number of passes, at a rate that falls to nothing. Weights decay towards `prior`."""

    def __init__(self, weights: Weights, prior: Weights, positions: Positions, lesson: Lesson) -> None:
        passes, rate, pull = lesson.passes, lesson.rate, lesson.pull
        self._rest = weights
        self._prior = {name: jnp.asarray(prior[name]) for name in _LAYERS}
        self._changes = {name: (weights[name] - prior[name]) / _PACES[name] for name in _LAYERS}
        self._state = _adam(rate, pull).init(self._changes)
        self._positions = positions
        self._pull = pull
        steps = np.arange(1, passes * -(-positions.seats.sum() // _BATCH) + 1)
        self._rates = iter((rate * np.minimum(steps / _WARM_UP, 1) * (1 - steps / (len(steps) + 1))).tolist())

    def weights(self) -> Weights:
        changed: Weights = jax.tree.map(np.asarray, _changed(self._prior, self._changes))
        return self._rest | changed

    def make_pass(self, targets: Array, random: np.random.Generator) -> None:
        positions = self._positions
        for picked in positions.batches(positions.of_tables(random.permutation(len(positions.seats)))):
            batch = (*positions.inputs(picked), positions.tables(picked), targets[picked])
            self._changes, self._state = _step(
                self._changes, self._state, self._prior, next(self._rates), self._pull, batch
            )


def minimiser(cost: Callable[..., jax.Array]) -> Callable[..., Array]:
    """For a smooth `cost(vector, *data)`: a function of the vector's length and the data, that finds its least."""
    slope = jax.jit(jax.value_and_grad(cost))

    def least(length: int, *data: Array) -> Array:
        held = [jnp.asarray(part) for part in data]

        def tried(vector: Array) -> tuple[float, Array]:
            value, gradient = slope(vector.astype(np.float32), *held)
            return float(value), np.asarray(gradient, float)

        found: Array = minimize(
            tried, np.zeros(length), jac=True, method="L-BFGS-B", options={"maxiter": 60}
        ).x
        return found.astype(np.float32)

    return least
