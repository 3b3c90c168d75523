"""What to do in which round: rubies, explosions and witches, as `master` judges them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from statistics import mean
from typing import Final, NamedTuple, TypeVar

from quacks_engine import Reward, choose
from quacks_engine.effect import Effect
from quacks_engine.shop import RUBY_PRICE
from quacks_strategy.plan.games import Opening, Visit
from quacks_strategy.search.analysis import GLANCE, analyze

T = TypeVar("T")

# By round, risks fitted to the coach over all six sets, and measured by benchmarks/risk.py. A plan's few games
# are too few to improve on them. Round 8 allows more: the coins that an explosion loses buy for only one brew.
RISKS: Final = {1: 0.8, 2: 0.8, 3: 0.7, 4: 0.45, 5: 0.35, 6: 0.25, 7: 0.25, 8: 0.3, 9: 0.2}
_ASKED_A_WITCH: Final = 12
_TRIFLE: Final = 0.05  # points


def _spread(items: Sequence[T], count: int) -> list[T]:
    count = min(count, len(items))
    return [items[int((place + 0.5) * len(items) / count)] for place in range(count)]


def _by_round(visits: list[Visit], worth: Callable[[Visit], float]) -> dict[int, float]:
    rounds = sorted({visit.view.round for visit in visits})
    return {r: mean([worth(visit) for visit in visits if visit.view.round == r]) for r in rounds}


def _last_of(gains: dict[int, float]) -> int:
    """The round up to which these gains add up to most, or 0 if it is best never to start."""
    return max([0, *gains], key=lambda last: sum([gain for r, gain in gains.items() if r <= last]))


class Rubies(NamedTuple):
    """Steps pay up to round `last_step`, and an empty flask comes first in `refills`."""

    last_step: int
    tubes: bool
    refills: list[int]


def rubies(visits: list[Visit]) -> Rubies:
    step = _by_round(visits, lambda visit: visit.worth.of(Reward(droplet=1)))
    droplet = _by_round(visits, lambda visit: visit.worth.of(Reward(pot_steps=1)))
    flask = _by_round(visits, lambda visit: visit.worth.of(Reward(flask=True)))
    kept = _by_round(visits, lambda visit: visit.worth.holding(RUBY_PRICE, True))
    return Rubies(
        _last_of({round_: step[round_] - kept[round_] for round_ in step}),
        sum(step.values()) > sum(droplet.values()) + _TRIFLE * len(step),
        [round_ for round_ in step if flask[round_] > max(step[round_], kept[round_])],
    )


def last_round_for_coins(visits: list[Visit]) -> int:
    """After an explosion. 0 if points are better from the start."""

    def gain(visit: Visit) -> float:
        space = visit.view.space
        return visit.worth.of(Reward(coins=space.coins)) - visit.worth.of(Reward(points=space.points))

    return _last_of(_by_round(visits, gain))


class Calling(NamedTuple):
    """Call her from round `first`, if she gives `least` or more, and in round `last` in any case.

    A round of 0 is never. `while_brewing` is for one who is called in place of stopping.
    """

    first: int
    least: Reward
    last: int
    while_brewing: bool


def cheapens_rubies(witch: Effect) -> bool:
    return "ruby_discount" in witch.hooks


def calling(openings: list[Opening], *, by_rubies: bool = False) -> Calling:
    """The rule that agrees best with `master`, at a few of the moments when she could have been called.

    `by_rubies` is for one who gives nothing, and is worth more the more rubies are held.
    """

    def stake(opening: Opening) -> Reward:
        return Reward(rubies=opening.view.rubies) if by_rubies else opening.option.reward

    ordered = sorted(openings, key=lambda opening: (opening.view.round, _size(stake(opening))))
    asked = [(o.view.round, stake(o), _advantage(o)) for o in _spread(ordered, _ASKED_A_WITCH)]
    final = asked[-1][0]
    earlier = [each for each in asked if each[0] < final]

    def brings(rule: tuple[int, Reward]) -> float:
        return sum([gain for r, reward, gain in earlier if r >= rule[0] and _size(reward) >= _size(rule[1])])

    good = [each for each in reversed(earlier) if each[2] > _TRIFLE]
    first, least = max([(a[0], b[1]) for a in good for b in good], key=brings, default=(0, Reward()))
    worth_it = max([gain for round_, _, gain in asked if round_ == final]) > 0
    return Calling(first, least, final if worth_it else 0, openings[0].view.kind == "brew")


def _size(reward: Reward) -> int:
    return reward.points + reward.coins + reward.rubies


def _advantage(opening: Opening) -> float:
    """In points, over the best move that calls no witch."""
    view, call = opening.view, choose(opening.option.id)
    scores = {rating.move: rating.expected_score for rating in analyze(view, GLANCE)}
    actions = [call, *[choose(option.id) for option in view.optional]]
    return scores[call] - max([score for move, score in scores.items() if move not in actions])
