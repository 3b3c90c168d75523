"""How to play a set of books, in a few lines that are worked out from `master`'s prices and play."""

from __future__ import annotations

from typing import Any

from quacks_engine import Game, Options, View, load
from quacks_engine.phases import PHASE_NUMBERS
from quacks_engine.supply import LAST_ROUND


def plan_for(options: Options, seats: int) -> str:
    """For a game that is yet to begin. What its options leave to the lot is left out."""
    return _plan(View(Game([str(seat) for seat in range(seats)], options, events=False), 0), own=False)


def plan_from(view: View) -> str:
    """From this seat's bag and round on. For a finished game, from the start with its books."""
    if view.phase != "over":
        return _plan(view, own=True)
    game = Game([str(seat) for seat in range(len(view.rivals) + 1)], view.settings, events=False)
    lasting = [effect for effect in view.drawn if not effect.for_one_round]
    game.set_effects(view.books.values(), lasting, game.rules.card)
    return _plan(View(game, 0), own=False)


def plan_saved(saved: dict[str, Any], seat: int) -> str:
    """`plan_from` from plain data, for a worker process."""
    return plan_from(View(load(saved, events=False), seat))


def plan_options(options: dict[str, Any], seats: int) -> str:
    """`plan_for` from plain data."""
    return plan_for(Options(**options), seats)


def _plan(view: View, *, own: bool) -> str:
    from quacks_strategy.plan import games, shopping, timing, words  # late, since they load numpy

    start = games.round_ahead(view)
    opening = View(start, view.seat)
    patients = games.ranked_patients(start, view.seat)
    first_brew = view.round + (PHASE_NUMBERS[view.phase] > PHASE_NUMBERS["brewing"])
    if first_brew > LAST_ROUND:
        return "Plan: the last brew is over, so nothing is left to plan."
    seen = games.play_on(start, view.seat if own else None, patients[0] if patients else None)
    visits = seen.visits
    if view.kind == "buy" and view.phase == "shopping" and view.round < LAST_ROUND:
        # These coins are known, and count as much as a game's.
        visits += [games.Visit(view, games.prices_for(view.game(), view.seat))] * 3
    lines = [words.heading(opening, own)]
    if visits:
        found = shopping.shopping(visits)
        lines += words.buying(found)
        bought = {chip.colour for stage in found.stages for chip in stage.chips}
        pairs = [pair for pair in shopping.pairs(visits) if bought.issuperset(pair[:2])]
        lines += [words.together(pairs), words.overpriced(found.overpriced, view.price_list)]
    lines.append(words.risk(max(first_brew, 1)))
    witches = games.witches_left(opening)
    if visits:
        lines.append(words.exploding(timing.last_round_for_coins(visits)))
        lines.append(
            words.spending(timing.rubies(visits), next(filter(timing.cheapens_rubies, witches), None))
        )
    if patients:
        lines.append(words.picking(patients))
    for witch in witches:
        openings = seen.openings.get(witch)
        rule = timing.calling(openings, by_rubies=timing.cheapens_rubies(witch)) if openings else None
        lines.append(words.witch(witch, rule))
    return "\n".join(lines + words.left_out(opening))
