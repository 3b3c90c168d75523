"""Grading one seat's decisions, and measuring its luck."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Final, NamedTuple

from quacks_engine import DRAW, FLASK, STOP, Chip, Move, Record, View, load, write_space
from quacks_engine.effect import Effect
from quacks_engine.evaluation import EXPLOSION
from quacks_engine.phases import LAST_ROUND
from quacks_engine.resolver import OPTIONAL
from quacks_engine.steps.step import CHANCE, Outcome
from quacks_engine.text.words import list_chips, plural, title_of
from quacks_engine.tubes import DROPLET_STEP
from quacks_strategy.advice import is_close, key_facts, rate
from quacks_strategy.advice.names import name_of, source_of, without_name
from quacks_strategy.advice.reasons import chips_gained, facts_for, what_they_do, why_buy
from quacks_strategy.rough import rough

if TYPE_CHECKING:
    from quacks_strategy.search.analysis import Rating

ROUNDS: Final = range(1, LAST_ROUND + 1)
FIRST_LOOK: Final = 100  # nodes
SECOND_LOOKS: Final = 4  # in a round, at the depth of advice
_KINDS: Final = {"book": "chip actions", "card": "card choices", "witch": "witches", "patient": "essence"}

AssumedMove = tuple[int, str, str]  # its round, its kind, and the id of what asked for it, if anything did


class Mistake(NamedTuple):
    """A move that was not the best. The costs are in chance of winning and in expected final score."""

    round: int
    kind: str
    position: str
    played: str
    better: str
    win_cost: float
    point_cost: float
    reason: str
    close: bool  # too close to call

    @property
    def weight(self) -> float:
        """Points count too, or nothing done in a game that is already lost would."""
        return self.win_cost + self.point_cost / 200


class Fluke(NamedTuple):
    """What one outcome of chance was worth, beyond the mean of all that could have come."""

    round: int
    what: str
    win_chance: float
    points: float


@dataclass
class Review:
    """`decisions` counts those that were judged, and `unjudged` says, by round, what could not be."""

    decisions: int = 0
    mistakes: list[Mistake] = field(default_factory=list)  # worst first
    flukes: list[Fluke] = field(default_factory=list)
    unjudged: list[tuple[int, str]] = field(default_factory=list)
    rough: list[str] = field(default_factory=list)  # what was weighed only by rules of thumb

    def add(self, other: Review) -> None:
        self.decisions += other.decisions
        self.mistakes = sorted(self.mistakes + other.mistakes, key=lambda mistake: -mistake.weight)
        self.flukes += other.flukes
        self.unjudged += other.unjudged
        self.rough = self.rough or other.rough  # later rounds only have fewer


def review(
    record: Record, seat: int, rounds: Iterable[int] = ROUNDS, assumed: Collection[AssumedMove] = ()
) -> Review:
    """Judge a seat by what it could see at the time. Reviews of single rounds `add` up to the whole.

    Moves that a real table only `assumed` are not the player's, and are left out.
    """
    whole = Review()
    for round_ in rounds:
        whole.add(_review_round(record, seat, round_, assumed))
    return whole


def _review_round(record: Record, seat: int, round_: int, assumed: Collection[AssumedMove]) -> Review:
    from quacks_strategy.search.analysis import analyze  # late, since it loads numpy

    moments, gaps = _moments(record, seat, round_)
    found = Review(unjudged=[(round_, gap) for gap in gaps])
    doubts = []
    for view, item in moments:
        if not isinstance(item, Move):
            found.flukes.append(_fluke(view, item))
        elif (round_, item.kind, view.source.id if view.source else "") in assumed:
            found.unjudged = list(dict.fromkeys([*found.unjudged, (round_, "moves that were not reported")]))
        elif len(view.legal_moves()) > 1:
            found.decisions += 1
            ratings = analyze(view, FIRST_LOOK)
            loss = ratings[0].merit - _rating_of(item, ratings).merit
            if loss > 0:
                doubts.append((loss, view, item, ratings))
    found.rough = rough(moments[0][0]) if moments else []
    looks = SECOND_LOOKS
    for _, view, move, ratings in sorted(doubts, key=lambda doubt: -doubt[0]):
        if looks and not all([rating.exact for rating in ratings]):
            looks -= 1
            ratings = rate(view)
        best, played = ratings[0], _rating_of(move, ratings)
        if best.merit > played.merit:
            found.mistakes.append(_mistake(view, best, played))
    return found


def _moments(record: Record, seat: int, round_: int) -> tuple[list[tuple[View, Move | Outcome]], list[str]]:
    """The seat's moves and outcomes, each with its view just before; and what the record leaves unclear."""
    moments: list[tuple[View, Move | Outcome]] = []
    gaps = []
    unlisted = False
    for game, entry in record.walk():
        if entry is None or not game.round:
            continue
        who, item = entry
        if isinstance(item, dict):
            before, after = View(game, seat), View(load(item, events=False), seat)
            if after.round != round_:
                continue
            if before.round == round_ and before.step == "peek" and after.step != "peek":
                unlisted = after.step == "offer"
                gaps.append("chips that were shown but not listed")
            elif (before.round, before.pot, before.bag) != (round_, after.pot, after.bag):
                moments.clear()  # they were made on other facts than the record holds
                gaps.append("what came before a correction")
        elif game.round == round_ and who == seat and isinstance(item, Move | Chip | str):
            if not unlisted:
                moments.append((View(View(game, seat).game(), seat), item))
            unlisted = False
    return moments, list(dict.fromkeys(gaps))


def _rating_of(move: Move, ratings: list[Rating]) -> Rating:
    for rating in ratings:
        if rating.move == move:
            return rating
    raise ValueError(f"{move} is not legal here")


def _fluke(view: View, outcome: Outcome) -> Fluke:
    from quacks_strategy.search.analysis import branches, mean

    assert view.kind == CHANCE
    possible = branches(view, view.seat)
    usual, came = mean(possible), next(branch for branch in possible if branch.outcome == outcome)
    if not isinstance(outcome, Chip):
        what = f"the die gave {outcome.replace('_', ' ')}"
    elif view.step != "draw":
        what = f"{outcome.name} was shown"
    elif view.brew().would_explode(outcome) and not view.exploded:
        what = f"{outcome.name} exploded the pot at {view.explode_chance:.0%} risk"
    else:
        what = f"you drew {outcome.name}" + (
            f" at {view.explode_chance:.0%} risk" if view.explode_chance else ""
        )
    return Fluke(
        view.round, what, came.win_chance - usual.win_chance, came.expected_score - usual.expected_score
    )


def _mistake(view: View, best: Rating, played: Rating) -> Mistake:
    return Mistake(
        view.round,
        _kind(view, best.move, played.move),
        _position(view),
        name_of(played.move, view),
        name_of(best.move, view),
        max(0.0, best.win_chance - played.win_chance),
        best.expected_score - played.expected_score,
        _reason(view, best.move, played.move),
        is_close(best, played),
    )


def _reason(view: View, best: Move, played: Move) -> str:
    if played.kind == "choose" and best.kind != "choose":  # an optional action that could have waited
        return f"it was not worth doing yet. As played: {without_name(view, played, facts_for(view, played))}"
    if view.kind == "brew":
        return without_name(view, best, key_facts(view, best))
    if best.chips and played.chips:
        return "; ".join(why_buy(view, best.chips, played.chips))
    better, own = facts_for(view, best), facts_for(view, played)
    new = [chip for chip in chips_gained(view, best) if chip not in chips_gained(view, played)]
    gains = [fact for fact in better if fact not in own]
    if view.kind == "choice" or not gains:  # rules are long, so only where little else tells chips apart
        gains += what_they_do(view, new)
    losses = [fact for fact in own if fact not in better][:2]
    why, instead = without_name(view, best, gains or better), without_name(view, played, losses)
    return (why or "it is estimated to be worth more") + (f". As played: {instead}" if instead else "")


def _kind(view: View, best: Move, played: Move) -> str:
    sources = [each for move in (played, best) if (each := source_of(view, move)) and each is not OPTIONAL]
    if sources and (view.kind != "buy" or "choose" in (best.kind, played.kind)):
        return _kind_of_choice(sources[0])
    if view.kind == "brew":
        if FLASK in (best, played):
            return "flask"
        return {DRAW: "drawing too long", STOP: "stopping too soon"}[played]
    return "buying" if view.kind == "buy" else "rubies"


def _kind_of_choice(source: Effect) -> str:
    by_rule = {EXPLOSION.id: "points or coins", DROPLET_STEP.id: "test tubes"}
    return _KINDS.get(source.kind) or by_rule.get(source.id) or source.title.lower()


def _position(view: View) -> str:
    if view.kind == "buy":
        return plural(view.coins, "coin") + (f" from {title_of(view.source)}" if view.source else "")
    if view.kind == "rubies":
        return f"{plural(view.rubies, 'ruby', 'rubies')}, flask {'full' if view.flask else 'empty'}"
    pot = f"whites {view.white} (limit {view.limit}), to score {write_space(view.space)}"
    beside = {"beside the pot": view.aside, "in the bowl": view.bowl} | view.held
    pot += "".join([f", {list_chips(chips)} ({where})" for where, chips in beside.items() if chips])
    source = view.source
    if source is None:
        return pot
    if source is EXPLOSION:
        return f"exploded on {write_space(view.space)}"
    if view.step == "offer":
        return f"{pot}, offered {list_chips(view.shown)}"
    if view.phase == "round_event":
        return "before the first card"
    if source is OPTIONAL:
        return f"after the pot paid, with {plural(view.rubies, 'ruby', 'rubies')}"
    return title_of(source) + ("" if view.step == "choice" else f", {pot}")
