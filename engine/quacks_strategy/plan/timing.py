"""What to do in which round: the risk to take, rubies, explosions and witches, as `master` judges them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from statistics import mean
from typing import Final, NamedTuple, TypeVar

from quacks_engine import DRAW, STOP, Reward, View, choose
from quacks_engine.effect import Effect
from quacks_engine.phases import LAST_ROUND
from quacks_engine.shop import RUBY_PRICE
from quacks_engine.witches.witch import PENNIES
from quacks_strategy.plan.games import Opening, Visit
from quacks_strategy.search.analysis import GLANCE, analyze, draw_branches

T = TypeVar("T")

_STOPS_A_ROUND: Final = 4
_ASKED_A_WITCH: Final = 12
_TRIFLE: Final = 0.05  # points


def _spread(items: Sequence[T], count: int) -> list[T]:
    count = min(count, len(items))
    return [items[int((place + 0.5) * len(items) / count)] for place in range(count)]


def risks(stops: list[View]) -> dict[int, float]:
    """By round, the chance of exploding at which what a safe chip gains just pays for what an explosion loses."""
    stakes: dict[int, list[tuple[float, float]]] = {}
    for round_ in sorted({view.round for view in stops}):
        found = [view for view in stops if view.round == round_ and view.explode_chance < 1]
        count = _STOPS_A_ROUND * (4 if round_ == LAST_ROUND else 1)
        stakes[round_] = [_stakes(view) for view in _spread(found, count)]
    blocks: list[_Block] = []
    for round_, own in stakes.items():
        # One ruby space sways a few positions, so neighbouring rounds count too. The last is unlike the others.
        near = [] if round_ == LAST_ROUND else [r for r in (round_ - 1, round_ + 1) if r < LAST_ROUND]
        blocks.append(_Block([round_], own + own + [stake for r in near for stake in stakes.get(r, [])]))
        while blocks[1:] and blocks[-1].even() > blocks[-2].even():  # the stakes only rise
            later, earlier = blocks.pop(), blocks.pop()
            blocks.append(_Block(earlier.rounds + later.rounds, earlier.stakes + later.stakes))
    return {round_: block.even() for block in blocks if block.stakes for round_ in block.rounds}


class _Block(NamedTuple):
    """Rounds that share one limit."""

    rounds: list[int]
    stakes: list[tuple[float, float]]

    def even(self) -> float:
        gain, loss = sum([stake[0] for stake in self.stakes]), sum([stake[1] for stake in self.stakes])
        return min(max(gain, 0.0) / max(loss, _TRIFLE), 1.0)


def _stakes(view: View) -> tuple[float, float]:
    """What a safe chip gains over stopping, and what an explosion loses against a safe chip."""
    game = view.game()
    brew = game.players[view.seat].brew
    if view.expanded:
        brew.set_counter(PENNIES, 0)  # the risk is for the rounds in which no witch helps
    view = View(game, view.seat)
    scores = {rating.move: rating.expected_score for rating in analyze(view, GLANCE)}
    safe = [branch for branch in draw_branches(view, GLANCE) if not _explodes(view, branch.outcome)]
    survived = sum([b.chance * b.expected_score for b in safe]) / sum([b.chance for b in safe])
    return survived - scores[STOP], (survived - scores[DRAW]) / view.explode_chance


def _explodes(view: View, outcome: object) -> bool:
    return any([chip is outcome and view.white + chip.white > view.limit for chip in view.bag if chip.white])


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
