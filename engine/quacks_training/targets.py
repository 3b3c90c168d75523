"""What self-play teaches: temporal differences, with the luck of each round taken off."""

from __future__ import annotations

from typing import Final

import numpy as np

from quacks_engine.supply import LAST_ROUND
from quacks_strategy.outline.coloured import COLOURED
from quacks_strategy.value.features import reach
from quacks_strategy.value.inputs import (
    CARDS,
    DROPLET,
    EXPANDED,
    FLASK,
    RUBIES,
    SCORE,
    SWITCHES,
    WITH_TUBES,
    Array,
)
from quacks_strategy.value.network import ROUND_SLOTS
from quacks_training.fit import BEYOND_THE_BASE, Descent, Games, Lesson, Positions, Weights

_LUCK_RIDGE: Final = 15
_SWITCH_RIDGE: Final = 10
_CARD_RIDGE: Final = 100
_GROWTH_RIDGE: Final = 3
_GROWING: Final = [DROPLET, *[chip.index for chip in COLOURED]]


def is_expanded(part: Games) -> bool:
    return bool(part["on"][0, SWITCHES[EXPANDED]])


class Targets:
    """A heap of games to learn from. The games of a part have the same seats, and all or none have an expansion."""

    def __init__(self, games: list[Games]) -> None:
        self.games = games
        self.starts = Positions(games, [part["starts"] for part in games], 1)
        self.ends = Positions(games, [part["ends"][:, :-1] for part in games], 2)
        self.noise: dict[bool, float] = {}  # by whether there is an expansion

    def _by_game(self, values: Array, rounds: int) -> list[Array]:
        """Back to [game, round, seat], for each part."""
        sizes = np.cumsum([part["wins"].size * rounds for part in self.games])[:-1]
        parts = zip(np.split(values, sizes), self.games, strict=True)
        return [piece.reshape(len(part["wins"]), rounds, -1) for piece, part in parts]

    def fit(self, weights: Weights, first: Weights, lesson: Lesson, random: np.random.Generator) -> Weights:
        """The targets are renewed after every second pass. Luck's effect moves less, and is measured once."""
        descent = Descent(weights, first, self.starts, lesson)
        luck: list[Array] = []
        for number in range(lesson.passes):
            if number % 2 == 0:
                now, errors = self.errors(descent.weights())
                luck = luck or self.luck(errors)
                errors = [error - lucky for error, lucky in zip(errors, luck, strict=True)]
                self._level(errors)
                for error in errors:
                    for round_ in reversed(range(LAST_ROUND - 1)):
                        error[:, round_] += lesson.trace * error[:, round_ + 1]
                targets = _flat(now) + _flat(errors)
            descent.make_pass(targets, random)
        errors = [error - lucky for error, lucky in zip(self.errors(descent.weights())[1], luck, strict=True)]
        self.noise = self.spread(errors)
        return descent.weights() | self._level(errors) | {"growth": self.growth(first["growth"])}

    def spread(self, errors: list[Array]) -> dict[bool, float]:
        """The standard deviation of the leads' errors, for base games and for the others."""
        return {
            kind: float(_flat([_leads(errors[place]) for place in places]).std())
            for kind, places in self._kinds().items()
        }

    def _kinds(self) -> dict[bool, list[int]]:
        kinds = [is_expanded(part) for part in self.games]
        return {kind: [at for at, other in enumerate(kinds) if other == kind] for kind in sorted(set(kinds))}

    def ratings(self, weights: Weights) -> tuple[list[Array], list[Array]]:
        """The expected final scores before each round, and after each but the last."""
        found = []
        for positions, name, first in ((self.starts, "starts", 1), (self.ends, "ends", 2)):
            rounds = range(first, ROUND_SLOTS)
            parts = self._by_game(positions.predict(weights), len(rounds))
            for part, ratings in zip(self.games, parts, strict=True):
                for at, round_ in enumerate(rounds):
                    effects = np.concatenate([weights["offsets"][round_], weights["seen"][round_]])
                    ratings[:, at] += part[name][:, at, :, SCORE] + (_known(part, round_) @ effects)[:, None]
            found.append(parts)
        return found[0], found[1]

    def errors(self, weights: Weights) -> tuple[list[Array], list[Array]]:
        """The prediction before each round, and by how much the round and the next prediction beat it."""
        now = self._by_game(self.starts.predict(weights), LAST_ROUND)
        later = self._by_game(self.ends.predict(weights), LAST_ROUND - 1)
        errors = []
        for part, before, after in zip(self.games, now, later, strict=True):
            error = part["ends"][..., SCORE] - part["starts"][..., SCORE] - before
            error[:, :-1] += after
            errors.append(error)
        return now, errors

    def _level(self, errors: list[Array]) -> Weights:
        """What each switch and each card that is gone adds for a whole table. It is taken off `errors`."""
        effects = np.zeros((ROUND_SLOTS, len(SWITCHES) + len(CARDS)), np.float32)
        ridge = np.repeat([_SWITCH_RIDGE, _CARD_RIDGE], [len(SWITCHES), len(CARDS)])
        for round_ in range(LAST_ROUND, 0, -1):
            known = [_known(part, round_) for part in self.games]
            wanted = _flat([error[:, round_ - 1].mean(1) for error in errors])
            effects[round_] = _ridge(np.concatenate(known), wanted - wanted.mean(), ridge)
            effects[round_, 0] += wanted.mean()  # the first switch is always on
            for error, facts in zip(errors, known, strict=True):
                offset = (facts @ effects[round_])[:, None]
                error[:, round_ - 1] -= offset
                if round_ > 1:
                    error[:, round_ - 2] += offset
        return {"offsets": effects[:, : len(SWITCHES)], "seen": effects[:, len(SWITCHES) :]}

    def luck(self, errors: list[Array]) -> list[Array]:
        """The part of each error that the round's surprises explain: for the whole table, and for each lead."""
        luck = [np.zeros_like(error) for error in errors]
        for places in self._kinds().values():
            for round_ in range(LAST_ROUND):
                some = [errors[place][:, round_] for place in places]
                shared = [error.mean(1, keepdims=True) for error in some]
                for surprises, wanted in ((_of_tables, shared), (_of_leads, [_leads(one) for one in some])):
                    known = [surprises(self.games[place], round_) for place in places]
                    for place, explained in zip(places, _explained(known, wanted), strict=True):
                        luck[place][:, round_] += explained
        return luck

    def growth(self, first: Array) -> Array:
        """For each round, what each switch adds to the mean gain in the round before. The base game's stay."""
        growth, on = first.copy(), self.starts.on.astype(np.float32)
        for round_ in range(1, LAST_ROUND):
            gains = [
                (part["ends"][:, round_ - 1] - part["starts"][:, round_ - 1]).mean(1) for part in self.games
            ]
            missed = (np.concatenate(gains) - on @ first[round_ + 1])[:, _GROWING]
            growth[round_ + 1][:, _GROWING] += _ridge(
                on * BEYOND_THE_BASE, missed, np.full(on.shape[1], _GROWTH_RIDGE)
            )
        return growth


def _ridge(known: Array, wanted: Array, ridge: Array) -> Array:
    return np.linalg.solve(known.T @ known + np.diag(ridge), known.T @ wanted)


def _explained(known: list[Array], wanted: list[Array]) -> list[Array]:
    """What a ridge regression on the last axis of `known` makes of `wanted`, apart from its mean."""
    flat, values = np.concatenate([part.reshape(-1, part.shape[2]) for part in known]), _flat(wanted)
    effects = _ridge(flat, values - values.mean(), np.full(flat.shape[1], _LUCK_RIDGE)).astype(np.float32)
    return [part @ effects for part in known]


def _seen(part: Games, round_: int) -> Array:
    """By game, a 1 for each card that was turned before this round."""
    turned: Array = part["turned"]
    return ((turned > 0) & (turned < round_)).astype(np.float32)


def _known(part: Games, round_: int) -> Array:
    return np.concatenate([part["on"], _seen(part, round_)], axis=1)


def _card_surprises(part: Games, round_: int) -> Array:
    """As [game, 1, card]: the card that came, less each card's chance of coming."""
    came = (part["turned"] == round_ + 1).astype(np.float32)
    deck = part["deck"] - _seen(part, round_ + 1)
    surprises: Array = came - came.sum(1, keepdims=True) * deck / deck.sum(1, keepdims=True)
    return surprises[:, None, :]


# A surprise times a fact that was known before it also averages zero.


def _of_tables(part: Games, round_: int) -> Array:
    own = part["luck"][:, round_].astype(np.float32)
    plain = np.concatenate([own.mean(1, keepdims=True), _card_surprises(part, round_)], axis=2)
    strength = _standard(reach(part["starts"][:, round_].astype(np.float32)).mean(1))[:, None, None]
    return np.concatenate([plain, plain * (own.shape[1] == 2), plain * strength], axis=2)


def _of_leads(part: Games, round_: int) -> Array:
    own, tables = part["luck"][:, round_].astype(np.float32), part["starts"][:, round_].astype(np.float32)
    cards = _card_surprises(part, round_)
    scores, strength = tables[..., SCORE, None], _standard(reach(tables))[..., None]
    behind = np.minimum(scores.max(1, keepdims=True) - scores, 20) / 5
    rubies = np.minimum(tables[..., RUBIES, None], 2) / 2
    tubes = part["on"][:, SWITCHES[WITH_TUBES], None, None]
    parts = [own, own * (own.shape[1] == 2), own * strength, own * behind / 2, own * tubes]
    parts += [cards * fact for fact in (behind, strength, rubies, tables[..., FLASK, None])]
    joined: Array = np.concatenate(parts, axis=2)
    joined -= joined.mean(1, keepdims=True)
    return joined


def _standard(values: Array) -> Array:
    return (values - values.mean()) / (values.std() + 1)  # type: ignore[no-any-return]


def _leads(values: Array) -> Array:
    return values - values.mean(-1, keepdims=True)  # type: ignore[no-any-return]


def _flat(parts: list[Array]) -> Array:
    return np.concatenate([part.ravel() for part in parts])
