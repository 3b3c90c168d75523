"""Which decisions are real ones, of what kind they are, and what a move costs."""

from __future__ import annotations

from collections.abc import Container
from typing import TYPE_CHECKING, Final, NamedTuple

from quacks_engine import DRAW, FLASK, STOP, Move, Record, View, write_space
from quacks_engine.effect import Effect
from quacks_engine.evaluation import EXPLOSION
from quacks_engine.resolver import OPTIONAL
from quacks_engine.text.amounts import plural
from quacks_engine.text.words import list_chips, title_of
from quacks_engine.tubes import DROPLET_STEP
from quacks_strategy.advice import is_close, rate
from quacks_strategy.advice.names import source_of

if TYPE_CHECKING:
    from quacks_strategy.search.analysis import Rating

STOP_OR_DRAW: Final = "stop or draw"
TOO_LONG: Final = "drawing too long"
TOO_SOON: Final = "stopping too soon"
FIRST_LOOK: Final = 100  # nodes
_CLEAR_POINTS: Final = 0.3
_CLEAR_CHANCE: Final = 0.03
_ALIKE: Final = 1e-9
_KINDS: Final = {"book": "chip actions", "card": "card choices", "witch": "witches", "patient": "essence"}
_RULES: Final = {EXPLOSION.id: "points or coins", DROPLET_STEP.id: "test tubes"}


class Decision(NamedTuple):
    """A real decision, judged. The best move is the likeliest to win, so `point_cost` can be below zero."""

    round: int
    kind: str
    risk: float  # that the next chip explodes the pot
    move: Move
    best: Move
    point_cost: float
    win_cost: float
    close: bool  # the move is the best, or too close to call against it
    clear: bool  # the best move stands out from all the others
    lead: int  # in points, over the best rival
    position: str
    step: int = -1  # its place in a record's steps

    @property
    def fault(self) -> str:
        """The kind, and for drawing or stopping also the direction of the mistake."""
        if self.kind != STOP_OR_DRAW:
            return self.kind
        return TOO_LONG if self.move == DRAW else TOO_SOON


def grade(record: Record, left_out: Container[int] = ()) -> dict[int, list[Decision]]:
    """Each followed seat's real decisions, judged quickly, but for the steps that are `left_out`."""
    graded = {seat: list[Decision]() for seat in range(len(record.names)) if seat not in record.unfollowed}
    for step, (game, entry) in enumerate(record.walk()):
        if entry is None or entry[0] not in graded or step in left_out:
            continue
        seat, item = entry
        if isinstance(item, Move) and (decision := judge_move(View(game, seat), item, thorough=False)):
            graded[seat].append(decision._replace(step=step))
    return graded


def judge_move(view: View, move: Move, *, thorough: bool = True) -> Decision | None:
    """None if it was no real decision: the options are all alike, or the move goes without saying.

    `thorough` searches as advice does. Otherwise only a move that a quick search doubts gets that search.
    """
    from quacks_strategy.search.analysis import analyze  # late, since it loads numpy

    if needs_no_thought(view, move):
        return None
    routine = view.kind == "brew" and (move, view.doom_chance) in ((DRAW, 0), (STOP, 1))
    quick = routine or not thorough
    ratings = analyze(view, FIRST_LOOK) if quick else rate(view)
    if quick and ratings[0].move != move and not all([rating.exact for rating in ratings]):
        ratings = rate(view)
    decision = decision_of(view, move, ratings)
    if (routine and decision.close) or ratings[0].merit - ratings[-1].merit < _ALIKE:
        return None
    return decision


def needs_no_thought(view: View, move: Move) -> bool:
    from quacks_strategy.bots.master import draws_freely

    return (move == DRAW and draws_freely(view, 2)) or len(view.legal_moves()) < 2


def decision_of(view: View, move: Move, ratings: list[Rating]) -> Decision:
    played = {rating.move: rating for rating in ratings}[move]
    best = ratings[0] if ratings[0].merit - played.merit > _ALIKE else played
    return Decision(
        view.round,
        kind_of(view, best.move, move),
        view.explode_chance,
        move,
        best.move,
        best.expected_score - played.expected_score,
        max(0.0, best.win_chance - played.win_chance),
        is_close(best, played),
        stands_out(ratings),
        view.lead,
        describe_position(view),
    )


def stands_out(ratings: list[Rating]) -> bool:
    """Whether the best move is so far ahead of every other that a player can be asked to find it."""
    best = ratings[0]
    return all(
        [
            best.expected_score - other.expected_score >= _CLEAR_POINTS
            or best.win_chance - other.win_chance >= _CLEAR_CHANCE
            for other in ratings[1:]
        ]
    )


def kind_of(view: View, best: Move, other: Move) -> str:
    """What the choice between two moves is about."""
    sources = [each for move in (other, best) if (each := source_of(view, move)) and each is not OPTIONAL]
    if sources and (view.kind != "buy" or "choose" in (best.kind, other.kind)):
        return _kind_of_choice(sources[0])
    if view.kind == "brew":
        return "flask" if FLASK in (best, other) else STOP_OR_DRAW
    if view.kind == "choice":  # optional actions, all of them passed over
        offering = [view.offered_by(option.id) for option in view.options]
        return _kind_of_choice(next(filter(None, offering), OPTIONAL))
    return "buying" if view.kind == "buy" else "rubies"


def _kind_of_choice(source: Effect) -> str:
    return _KINDS.get(source.kind) or _RULES.get(source.id) or source.title.lower()


def describe_position(view: View) -> str:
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
