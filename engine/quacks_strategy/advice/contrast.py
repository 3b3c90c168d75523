"""Why one move beats another: the facts in which they differ."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, TypeVar

from quacks_engine import DRAW, FLASK, STOP, Chip, Move, View
from quacks_engine.patients.essence import PatientPick
from quacks_strategy.advice import chips
from quacks_strategy.advice.names import name_of, without_name
from quacks_strategy.advice.reasons import facts_for, price_of, standing

T = TypeVar("T")

ALIKE: Final = "alike in all that can be counted"
_BOLD: Final = 0.25  # advice to draw at such a risk also says what an explosion would pay
_RASH: Final = 0.5
_EARLY: Final = 4
_ENDGAME: Final = 7  # the round from which the scores sway how much to risk
_OWN_FACTS: Final = 3
_OTHERS_FACTS: Final = 2


def why_better(view: View, better: Move, other: Move, *, lesson: bool = False) -> str:
    """One line, for a reader who has been given both moves' names.

    A `lesson` follows a move. It keeps to what decided it, and someone who stopped hears what was really at stake.
    """
    if {better, other} == {DRAW, STOP}:
        facts = key_facts(view, better, with_stakes=lesson)
        return "; ".join(_only_in(facts, [standing(view)] if lesson and view.round < _ENDGAME else []))
    if lesson and (better, other) == (STOP, FLASK):  # nobody drew, so a draw's odds would only mislead
        own, others = facts_for(view, STOP)[:1], facts_for(view, FLASK)
    elif better.chips and other.chips:
        own, others = _baskets(view, better.chips, other.chips)
        own += [] if lesson else chips.how_often(view, _only_in(better.chips, other.chips))
    elif better.kind == other.kind == "choose":
        own, others = facts_for(view, better), facts_for(view, other)
    elif other.kind == "choose" and view.kind != "brew":  # a witch, after whom the same decision would come
        own, others = ["do not call her now"], facts_for(view, other)
    else:
        own, others = key_facts(view, better), _first_facts(view, other)
    gains = _told(view, better, _only_in(own, others), _OWN_FACTS)
    losses = _told(view, other, _only_in(others, own), _OTHERS_FACTS)
    if not gains:
        return f"{name_of(other, view)} is worth less: {losses}" if losses else f"the two are {ALIKE}"
    if not losses or (lesson and isinstance(view.source, PatientPick)):
        return gains
    return f"{gains}. {'With the flask' if other == FLASK else 'The other way'}: {losses}"


def _told(view: View, move: Move, facts: list[str], most: int) -> str:
    if move.kind == "choose":  # the first is its name, and a price comes last
        facts = facts[: most + 1] + facts[most + 1 :][-1:] * view.expanded
    return without_name(view, move, facts)


def _first_facts(view: View, move: Move) -> list[str]:
    facts = facts_for(view, move)
    if move.kind == "choose":
        return facts
    return facts[1:] if move == FLASK else facts[: 1 if view.kind == "brew" else _OTHERS_FACTS]


def key_facts(view: View, move: Move, *, with_stakes: bool = False) -> list[str]:
    """The few facts that a short line has room for."""
    is_open = view.can_draw and view.can_stop and (move == STOP or view.explode_chance or view.aside)
    if move in (DRAW, STOP) and is_open:
        risk, *rest = facts_for(view, DRAW)
        chance = view.explode_chance
        tells_stakes = view.covered or ((with_stakes or chance >= _BOLD) if move == DRAW else chance < 1)
        drawing = rest if tells_stakes else rest[: int(chance < 1)]
        return [risk, *drawing, facts_for(view, STOP)[0], *why_dare(view, move), standing(view)]
    if move == FLASK:
        change, _, cost = facts_for(view, move)
        return [change, cost]
    return facts_for(view, move)[: 1 if move in (DRAW, STOP) else _OWN_FACTS + (move.kind == "choose")]


def why_dare(view: View, best: Move) -> list[str]:
    """Advice to draw a chip that will probably explode the pot looks like an error without it."""
    dares = best == DRAW and view.explode_chance >= _RASH and view.round <= _EARLY and not view.covered
    return ["this early, coins matter more than points"] if dares else []


def _baskets(view: View, better: tuple[Chip, ...], other: tuple[Chip, ...]) -> tuple[list[str], list[str]]:
    """What each has that the other lacks. Unspent coins are lost, so the price is no reason."""
    new, dropped = _only_in(better, other), _only_in(other, better)
    gains, losses = [[chips.what_it_does(view, chip) for chip in each] for each in (new, dropped)]
    shares = [chips.white_share(view, basket) for basket in (better, other)]
    if len(better) > len(other) and shares[0] != shares[1]:
        gains.append(f"whites would be {shares[0]} of the bag, not {shares[1]}")
    return gains, losses


def lesser_basket(view: View, move: Move, best: Move) -> list[str]:
    """Its facts for a reader who has had those of the best, which are not told twice."""
    new, dropped = _only_in(move.chips, best.chips), _only_in(best.chips, move.chips)
    if len(new) == len(move.chips):
        facts = facts_for(view, move)
        return [fact for fact in facts if fact not in chips.how_often(view, move.chips) or not best.chips]
    if not new or not dropped:
        swap = f"with {_names(new)} too" if new else f"without {_names(dropped)}"
    else:
        swap = f"{_names(new)} in place of {_names(dropped)}"
    return [swap, *[chips.what_it_does(view, chip) for chip in new], price_of(view, move)]


def _only_in(items: Sequence[T], others: Sequence[T]) -> list[T]:
    return [item for item in items if item not in others]


def _names(basket: list[Chip]) -> str:
    return " and ".join([chip.name for chip in basket])
