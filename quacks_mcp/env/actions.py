"""Moves as numbers. A choice's options differ from card to card, so they go by their place in the offer."""

from __future__ import annotations

from functools import cache
from itertools import product
from operator import index
from typing import Final, SupportsIndex

from quacks_engine import DRAW, FLASK, STOP, Move, Option, Options, View, buy, choose, spend_rubies
from quacks_engine.content import content_of
from quacks_engine.shop import baskets
from quacks_engine.tubes import TUBES

OPTIONS: Final = 32
MOST_DROPLET_STEPS: Final = 12  # in one purchase
_BREWING: Final = (DRAW, STOP, FLASK)


def action_names(options: Options) -> list[str]:
    """What each action does. It depends on the expansions and the test tubes only."""
    names = {number: repr(move) for move, number in _numbers(options.expansions, options.test_tubes).items()}
    return [names.get(n, f"option {n - len(_BREWING)}") for n in range(action_count(options))]


def action_count(options: Options) -> int:
    return len(_numbers(options.expansions, options.test_tubes)) + OPTIONS


def offer(view: View) -> list[Option]:
    """The answers to the open choice, and then the optional actions."""
    return [*view.options, *view.optional][:OPTIONS]


def legal_actions(view: View) -> dict[int, Move]:
    numbers = _numbers(view.settings.expansions, view.settings.test_tubes)
    moves = view.legal_moves()
    actions = {numbers[move]: move for move in moves if move in numbers}
    offered = {len(_BREWING) + place: choose(option.id) for place, option in enumerate(offer(view))}
    return actions | {number: move for number, move in offered.items() if move in moves}


def move_of(view: View, action: SupportsIndex) -> Move:
    """Raises `ValueError` for an action that the mask rules out."""
    legal = legal_actions(view)
    number = _number(action)
    if number not in legal:
        allowed = ", ".join([f"{each} ({move})" for each, move in sorted(legal.items())])
        raise ValueError(f"Action {number} is not legal now. The action_mask allows: {allowed or 'none'}.")
    return legal[number]


def _number(action: SupportsIndex) -> int:
    try:
        return index(action)
    except TypeError:
        raise TypeError(
            f"An action is one whole number that the action_mask allows, not {action!r:.60}. "
            "None is only for an agent whose game is over."
        ) from None


@cache
def _numbers(expansions: tuple[str, ...], test_tubes: bool) -> dict[Move, int]:
    for_sale = {chip: 0 for chip in content_of(expansions).chips if not chip.white}
    spends = product(range(len(TUBES) + 1 if test_tubes else 1), range(MOST_DROPLET_STEPS + 1), (False, True))
    spending = [
        *[buy(*basket) for basket in baskets(for_sale, 0)],
        *[spend_rubies(droplet, tubes, flask) for tubes, droplet, flask in spends],
    ]
    numbers = {move: number for number, move in enumerate(_BREWING)}
    return numbers | {move: number for number, move in enumerate(spending, len(_BREWING) + OPTIONS)}
