"""A decision's moves, best first, each with its reason."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

from quacks_engine import Move, View, load
from quacks_strategy.advice.brewing import chip_effect
from quacks_strategy.advice.contrast import ALIKE, lesser_basket, why_dare
from quacks_strategy.advice.line import line_of
from quacks_strategy.advice.names import name_of, source_of, without_name
from quacks_strategy.advice.ratings import close_to_best, rate, widened
from quacks_strategy.advice.reasons import facts_for, standing
from quacks_strategy.rough import rough

if TYPE_CHECKING:
    from quacks_strategy.search.analysis import Rating


class RankedMove(NamedTuple):
    move: Move
    win_chance: float
    expected_score: float
    reason: str


class NextChip(NamedTuple):
    """What one kind of chip in the bag would do if it were drawn."""

    chip: str
    copies: int
    effect: str
    win_chance: float


class Advice(NamedTuple):
    """`close` counts the moves after the first that are too close to call against it.

    Odds and payouts are always exact. `exact` says that the chances of winning and the scores are too.
    `rough` names what is in the game but was not in the network's training.
    """

    line: str
    moves: list[RankedMove]
    close: int
    exact: bool
    next_chips: list[NextChip]
    rough: tuple[str, ...] = ()


class Verdict(NamedTuple):
    """The best move in words. `good` is that move, and those too close to call against it."""

    best: str
    win_chance: float
    good: list[Move]


def advise(view: View, top: int | None = None, doubt: float = 0.0) -> Advice:
    """The `top` moves of the seat's open decision, or all of them, best first. With none open, it is empty.

    `doubt` is the standard deviation, in points, of rivals' scores that are only estimates.
    """
    ratings = rate(view, doubt)
    if not ratings:
        return Advice("", [], 0, False, [])
    moves: list[RankedMove] = []
    last_with: dict[str, Move] = {}  # by reason
    for rating in _listed(view, ratings, top):
        is_lesser = moves and rating.move.chips
        facts = lesser_basket(view, rating.move, moves[0].move) if is_lesser else facts_for(view, rating.move)
        if view.kind == "brew" and not moves:
            facts += [*why_dare(view, rating.move), standing(view)]
        told = without_name(view, rating.move, facts)
        if told in last_with:  # such as giving up one or the other of two like chips
            facts = [f"this and {name_of(last_with[told], view)} are {ALIKE}"]
        last_with[told] = rating.move
        moves.append(RankedMove(rating.move, rating.win_chance, rating.expected_score, "; ".join(facts)))
    exact = all([rating.certain for rating in ratings])
    line, caveats = line_of(view, ratings, doubt), () if exact else tuple(rough(view))
    return Advice(line, moves, len(close_to_best(ratings)), exact, _next_chips(view, ratings, doubt), caveats)


def _listed(view: View, ratings: list[Rating], top: int | None) -> list[Rating]:
    """Each effect's best optional action is listed however it ranks, since players wonder about it."""
    listed = ratings[:top]
    for rating in ratings[len(listed) :] if view.optional else []:
        source = view.offered_by(rating.move.option) if rating.move.kind == "choose" else None
        if source is not None and source not in [source_of(view, other.move) for other in listed]:
            listed.append(rating)
    return listed


def advise_saved(saved: dict[str, Any], seat: int, top: int, doubt: float = 0.0) -> Advice:
    """`advise` from plain data, for a worker process."""
    return advise(View(load(saved, events=False), seat), top, doubt)


def verdict_saved(saved: dict[str, Any], seat: int) -> Verdict:
    """The gist of `advise`, from plain data."""
    view = View(load(saved, events=False), seat)
    ratings = rate(view)
    good = [ratings[0], *close_to_best(ratings)]
    return Verdict(name_of(good[0].move, view), good[0].win_chance, [rating.move for rating in good])


def _next_chips(view: View, ratings: list[Rating], doubt: float) -> list[NextChip]:
    chances = {branch.outcome: branch.win_chance for rating in ratings for branch in rating.branches}
    return [
        NextChip(chip.name, copies, chip_effect(view, chip), widened(chances[chip], view, doubt))
        for chip, copies in view.bag.items()
        if chip in chances
    ]
