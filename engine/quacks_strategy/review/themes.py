"""What puzzles can be about, and the move that looks obvious in each."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Final, NamedTuple

from quacks_engine import DRAW, FLASK, STOP, Move, View
from quacks_engine.evaluation import EXPLOSION
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.spelling import fold, names_meant, read_name
from quacks_strategy.bots.reference import Steady
from quacks_strategy.review.decisions import STOP_OR_DRAW, TOO_LONG, TOO_SOON, kind_of

_FEELS_SAFE: Final = 0.25
_WORTH_ASKING: Final = (0.1, 0.7)  # risks
_HARD_ROUNDS: Final = (6, 7)  # to explode in: earlier the coins are always better, and later the points


class Theme(NamedTuple):
    """`kind` is that of the decision between the two best moves. Any will do where it is empty."""

    kind: str
    suits: Callable[[View], bool]
    obvious: Callable[[View], Move]
    other_names: str
    box: str = ""  # the expansion that it needs
    explode_in: tuple[int, ...] = ()  # the rounds in which to look for it by never stopping


def _is_risky(view: View) -> bool:
    return view.can_draw and view.can_stop and _WORTH_ASKING[0] <= view.explode_chance <= _WORTH_ASKING[1]


def _by_the_risk(view: View) -> Move:
    return DRAW if view.explode_chance <= _FEELS_SAFE else FLASK if view.can_flask else STOP


def _dearest(view: View) -> Move:
    prices = view.prices
    return max(view.legal_moves(), key=lambda move: (sum([prices[c] for c in move.chips]), len(move.chips)))


def _most_steps(view: View) -> Move:
    return max(view.legal_moves(), key=lambda move: (move.droplet, move.tubes, move.flask))


def _offers(kind: str) -> Callable[[View], bool]:
    return lambda view: any([kind_of(view, move, move) == kind for move in view.legal_moves()])


THEMES: Final = {
    STOP_OR_DRAW: Theme(
        STOP_OR_DRAW,
        lambda view: _is_risky(view) and not view.can_flask and view.round < LAST_ROUND,
        _by_the_risk,
        "draw or stop, stop, stopping, draw, drawing, brew, brewing, risk, push your luck",
    ),
    "flask": Theme("flask", lambda view: _is_risky(view) and view.can_flask, _by_the_risk, "bottle, flasche"),
    "shopping": Theme(
        "buying",
        lambda view: view.kind == "buy",
        _dearest,
        "shop, buy, buying, purchase, purchases, einkaufen",
    ),
    "explosion": Theme(
        "points or coins",
        lambda view: view.source is EXPLOSION and view.round in _HARD_ROUNDS,
        Steady().choose,  # coins through round 6, as a plan says
        "explode, exploded, exploding, bust, points or coins, coins or points",
        explode_in=_HARD_ROUNDS,
    ),
    "rubies": Theme(
        "rubies",
        lambda view: view.kind == "rubies" and view.round < LAST_ROUND,
        _most_steps,
        "ruby, droplet, rubine",
    ),
    "last round": Theme(
        "",
        lambda view: _is_risky(view) and view.round == LAST_ROUND,
        _by_the_risk,
        "final round, round 9, round nine, last, final, endgame, stirring, letzte runde",
    ),
    "witches": Theme("witches", _offers("witches"), Steady().choose, "witch, hexen", "herb_witches"),
    "essence": Theme("essence", _offers("essence"), Steady().choose, "patient, patients", "alchemists"),
}


def read_theme(text: str) -> str:
    """The theme that is named, or that every telling word of a phrase points to."""
    names = {name: [name, *theme.other_names.split(", ")] for name, theme in THEMES.items()}
    if not names_meant(text, names)[0]:
        words = [
            word for word in re.findall(r"[a-z]+", fold(text[:100])) if len(word) > 2 and word != "round"
        ]
        meant = {name for word in words for name in names_meant(word, names)[0]}
        if len(meant) == 1:
            return meant.pop()
    return read_name(text, names, "a theme")


def themes_of(fault: str, round_: int) -> list[str]:
    """Those under which a mistake of this kind belongs, the closest first."""
    kind = STOP_OR_DRAW if fault in (TOO_LONG, TOO_SOON) else fault
    last = ["last round"] if round_ == LAST_ROUND else []
    return last + [name for name, theme in THEMES.items() if theme.kind == kind]
