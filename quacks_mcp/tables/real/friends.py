"""What is known of friends, who are not followed: scores that age, and whatever chips were reported."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from math import prod, sqrt
from typing import NamedTuple

from quacks_engine import Chip, Game, amend, chip_named
from quacks_engine.formats.position import starting_chips
from quacks_engine.steps.brewing import TURN
from quacks_engine.track import LAP, rats_due
from quacks_mcp.tables.real.told import Sparse

# From `python benchmarks/table_scores.py`: the points that a player usually scores in each round; the weight
# of the followed seat's own pace beside that; and the estimate's standard error for the root of a point.
USUAL_POINTS = (0.9, 1.4, 2.1, 3.0, 3.9, 5.8, 7.5, 10.5, 16.6)
_OWN_PACE = 0.35
_ERROR = 1.6
# By how much an expansion raises the last round's points. Earlier rounds gain in proportion.
_RAISES = {"herb_witches": 0.25, "alchemists": 0.5}
_ERROR_OF_RATS = 1.0  # rat tails lie two or three points apart


@dataclass
class Friend(Sparse):
    """Beside the score last reported, which the game holds."""

    rounds: int = 0  # how many rounds' points are in that score, or in `fitted`
    own: int = 0  # the first followed seat's score after as many
    fitted: int | None = None  # an estimate, brought into line with reported rats
    error: float = 0.0  # of `fitted`
    shopped: list[int] = field(default_factory=list)  # the rounds whose purchases were reported
    passed: list[int] = field(
        default_factory=list
    )  # the rounds in which an unreported gift of theirs was drawn
    known: list[str] = field(default_factory=list)  # the counters that were reported


class Outset(NamedTuple):
    """What a followed seat brewed a round with, before anything that it won or bought in it."""

    round: int
    chips: str
    score: int
    rubies: int
    droplet: int
    tubes: int
    rats: int


def outset_of(game: Game, seat: int) -> Outset:
    own = game.players[seat]
    chips = " ".join([chip.name for chip in amend.chips_of_seat(game, seat).elements()])
    return Outset(game.round, chips, own.score, own.rubies, own.droplet, own.tubes, own.rats)


class Estimate(NamedTuple):
    score: int
    error: float


def usual_points(expansions: Collection[str]) -> list[float]:
    return [
        points * prod([1 + _RAISES.get(name, 0) * round_ / len(USUAL_POINTS) for name in expansions])
        for round_, points in enumerate(USUAL_POINTS, 1)
    ]


def estimate(friend: Friend, reported: int, rounds: int, own: int, pace: Sequence[float]) -> Estimate:
    """The friend's score after this many rounds, when the first followed seat's is `own`."""
    known = reported if friend.fitted is None else friend.fitted
    if rounds <= friend.rounds:  # reported after the round's scoring, which advice counts for itself
        return Estimate(max(0, known - round(sum(pace[rounds : friend.rounds]))), friend.error)
    usual = sum(pace[friend.rounds : rounds])
    gained = (1 - _OWN_PACE) * usual + _OWN_PACE * min(max(own - friend.own, 0), 3 * usual)
    return Estimate(known + round(gained), sqrt(friend.error**2 + _ERROR**2 * usual))


def fit_to_rats(
    estimates: dict[int, Estimate], own: int, rats: int, best_guest: int, top: int | None = None
) -> dict[int, Estimate]:
    """Rats say where the leader is. Nobody is beyond that, and the friend thought furthest on is taken to lead.

    `top` is the leader's score, if that was told.
    """
    leads = [score for score in range(own, own + 10 * LAP) if rats_due(own, score) == rats]
    leads = [top] if top is not None and top in leads else leads
    if not leads or not estimates:
        return estimates
    fitted = {seat: each._replace(score=min(each.score, leads[-1])) for seat, each in estimates.items()}
    if best_guest < leads[0]:
        leader = max(estimates, key=lambda seat: estimates[seat].score + estimates[seat].error)
        if not leads[0] <= estimates[leader].score <= leads[-1] or estimates[leader].error:
            fitted[leader] = Estimate(max(fitted[leader].score, leads[0]), _ERROR_OF_RATS)
    return {
        seat: each if each == estimates[seat] else each._replace(error=max(each.error, _ERROR_OF_RATS))
        for seat, each in fitted.items()
    }


def rounds_in(score: int, most: int) -> int:
    """For a score of unknown age: the most rounds that it can plausibly hold."""
    if not score:
        return 0
    return max([rounds for rounds in range(most + 1) if sum(USUAL_POINTS[:rounds]) <= 2 * score + 3])


def fill_bag(game: Game, seat: int, friend: Friend, model: Counter[Chip], shops: int) -> None:
    """For rounds whose purchases were not reported, give the friend a like share of what `model` has gained."""
    start = Counter(starting_chips(game.round))
    for chip in (start - amend.chips_of_seat(game, seat)).elements():
        amend.add_chip(game, seat, chip)
    gained = sorted((model - start).elements())
    unreported = len(set(range(1, shops + 1)) - set(friend.shopped))
    count = round(len(gained) * unreported / shops) if shops else 0
    for place in range(count):
        game.players[seat].brew.add(gained[(2 * place + 1) * len(gained) // (2 * count)])


def set_out(game: Game, seat: int, friend: Friend, model: Outset, lead: int) -> None:
    """Begin the friend's round as `model` began it, when the best score was `lead`."""
    player, chips = game.players[seat], Counter(map(chip_named, model.chips.split()))
    if friend.shopped:
        fill_bag(game, seat, friend, chips, game.round - 1)
    else:
        amend.set_bag(game, seat, list((chips - Counter(player.brew.pot)).elements()))
    player.rubies, player.droplet, player.tubes = model.rubies, player.droplet or model.droplet, model.tubes
    given = max(model.rats - rats_due(model.score, lead), 0)  # by the card or a patient
    player.rats = given + (rats_due(player.score, lead) if game.round > 1 else 0)
    player.coins = int(game.round not in friend.shopped)  # only whether it has any to spend is known
    player.brew.steps = [TURN]
