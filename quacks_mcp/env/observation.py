"""A seat's view as numbers. It is made from the `View` alone, which holds nothing hidden.

`_facts` gives each entry's divisor, which keeps most between 0 and 1. A flag is 0 or 1, and an empty seat all zeros.

round.N, decision.KIND, asked_by.ID   flags for the round, the open decision, and the book or card that asks
in_play.ID, seen.ID                   flags for each book, witch, patient and card in play, and each card so far
lead, price.CHIP, supply.CHIP ...     amounts that the table shares
you. and, clockwise, rival1. ...      a seat's amounts, status, pennies, patient and scoring `space`
you.bag.CHIP, you.pot.CHIP ...        counts of chips; `last` and `second_last` are flags for the end of the pot
option0. to option31.                 what actions 3 to 34 do: their rewards, a hash of the `id`, the number of the
                                      `chip` named, and the values of the chips that it `gains` and `loses`
"""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from quacks_engine import Chip, Option, Options, PlayerView, View
from quacks_engine.boxes.registry import EFFECTS, EXPANSIONS
from quacks_engine.chips import CHIPS_BY_NAME
from quacks_engine.content import content_of
from quacks_engine.effect import Book
from quacks_engine.rewards import DECLINE, PASS
from quacks_engine.supply import LAST_ROUND
from quacks_mcp.env.actions import OPTIONS, action_count, legal_actions, offer

BOUND: Final = 100.0  # no entry comes near it

_KINDS: Final = ("brew", "choice", "buy", "rubies")
_STATUSES: Final = ("brewing", "committed", "stopped", "exploded")
# Each with what it is divided by, so that most entries lie between 0 and 1.
_OF_A_SEAT: Final = {
    **{"score": 50, "rubies": 10, "coins": 35, "droplet": 10, "tubes": 12, "rats": 10, "flask": 1},
    **{"white": 7, "limit": 7, "explode_chance": 1, "doom_chance": 1, "covered": 1},
}
_OF_A_SPACE: Final = {"index": 50, "coins": 35, "points": 15, "ruby": 1}
_OF_A_REWARD: Final = {
    **{"points": 10, "rubies": 4, "coins": 35, "droplet": 4, "pot_steps": 4, "tube_steps": 4},
    **{"rats": 10, "spaces": 10, "flask": 1, "rolls": 4},
}
_OF_AN_OPTION: Final = ("offered", "optional", "declines", "id", "chip", "gains", "loses", "counters")
_OWN_PILES: Final = ("bag", "pot", "last", "second_last", "aside", "bowl", "held", "shown")
_RIVALS_PILES: Final = ("bag", "pot")

Facts = Iterator[tuple[str, float]]


def observation_names(options: Options) -> list[str]:
    """What each entry of the observation is. It depends on the expansions only."""
    return list(_places(options.expansions))


def observe(view: View) -> dict[str, NDArray[Any]]:
    """What the environment shows this seat: its `observation` and its `action_mask`."""
    places = _places(view.settings.expansions)
    numbers = [0.0] * len(places)
    for name, value in _facts(view):
        numbers[places[name]] += value
    mask = np.zeros(action_count(view.settings), np.int8)
    mask[list(legal_actions(view))] = 1
    return {"observation": np.array(numbers, np.float32), "action_mask": mask}


def _facts(view: View) -> Facts:
    yield f"round.{view.round}", 1
    yield from [("lead", view.lead / 20), ("stirring", view.stirring), ("ruby_price", view.ruby_price / 2)]
    if view.kind in _KINDS:
        yield f"decision.{view.kind}", 1
    if source := view.source:
        yield f"asked_by.{source.id}", 1
    for effect in filter(None, [*view.books.values(), view.card, *view.drawn]):
        yield f"in_play.{effect.id}", 1
    yield from [(f"seen.{card}", 1) for card in view.cards_seen]
    yield from [(f"price.{chip.name}", price / 35) for chip, price in view.price_list.items()]
    yield from [(f"supply.{chip.name}", left / 20) for chip, left in view.supply.items()]
    for place, seat in enumerate([view, *view.rivals]):
        yield from _of_a_seat(_seat_name(place), seat, view.start_player)
    pot, held = view.pot, [chip for pile in view.held.values() for chip in pile]
    yield from _chips("you.last", pot[-1:], 1)
    yield from _chips("you.second_last", pot[-2:-1], 1)
    for pile, chips in (("aside", view.aside), ("bowl", view.bowl), ("held", held), ("shown", view.shown)):
        yield from _chips(f"you.{pile}", chips)
    answers = len(view.options)
    for place, option in enumerate(offer(view)):
        yield from [
            (f"option{place}.{name}", value) for name, value in _of_an_option(option, place >= answers)
        ]


def _of_a_seat(who: str, seat: PlayerView, start_player: int) -> Facts:
    yield from [(f"{who}.{seat.status}", 1), (f"{who}.starts", seat.seat == start_player)]
    yield from [(f"{who}.{name}", getattr(seat, name) / unit) for name, unit in _OF_A_SEAT.items()]
    space = seat.space
    yield from [(f"{who}.space.{name}", getattr(space, name) / unit) for name, unit in _OF_A_SPACE.items()]
    yield from [(f"{who}.bag.{chip.name}", count / 4) for chip, count in seat.bag.items()]
    yield from _chips(f"{who}.pot", seat.pot)
    yield from [(f"{who}.has.{effect.id}", 1) for effect in seat.own_effects.values()]
    for name, count in seat.counters.items():
        if isinstance(count, int):
            yield f"{who}.{name}", count / 10
        else:
            yield from [(f"{who}.{name}.{token}", 1) for token in count]


def _chips(pile: str, chips: Iterable[Chip], unit: int = 4) -> Facts:
    yield from [(f"{pile}.{chip.name}", 1 / unit) for chip in chips]


def _of_an_option(option: Option, optional: bool) -> Facts:
    reward = option.reward
    named = [CHIPS_BY_NAME[word] for word in option.id.split("_") if word in CHIPS_BY_NAME]
    yield from [("offered", 1), ("optional", optional), ("declines", option.id in (DECLINE.id, PASS.id))]
    yield "id", zlib.crc32(option.id.encode()) / 2**32
    yield "chip", (named[-1].index + 1) / 20 if named else 0
    yield "gains", sum([chip.value for chip in reward.chips]) / 4
    yield "loses", sum([chip.value for chip in (*reward.from_bag, *reward.from_pot)]) / 4
    yield "counters", sum([change for _, change in reward.counters]) / 10
    yield from [(name, getattr(reward, name) / unit) for name, unit in _OF_A_REWARD.items()]


def _seat_name(place: int) -> str:
    return f"rival{place}" if place else "you"


@cache
def _places(expansions: tuple[str, ...]) -> dict[str, int]:
    content, boxed = content_of(expansions), content_of(tuple(EXPANSIONS)).effects
    chips = [chip.name for chip in content.chips]
    drawn = [name for name, effect in content.effects.items() if effect.pool and not isinstance(effect, Book)]
    names = [
        *[f"round.{number}" for number in range(1, LAST_ROUND + 1)],
        *["lead", "stirring", "ruby_price", *[f"decision.{kind}" for kind in _KINDS]],
        *[f"asked_by.{name}" for name in EFFECTS if name in content.effects or name not in boxed],
        *[f"in_play.{name}" for name in content.effects],
        *[f"seen.{name}" for name in content.cards],
        *[f"{group}.{chip}" for group in ("price", "supply") for chip in chips],
    ]
    for place in range(content.most_seats):
        facts = [
            *[*_STATUSES, "starts", *_OF_A_SEAT, *[f"space.{name}" for name in _OF_A_SPACE]],
            *[f"{pile}.{chip}" for pile in (_RIVALS_PILES if place else _OWN_PILES) for chip in chips],
            *[f"has.{name}" for name in drawn],
        ]
        for name, counter in content.counters.items():
            facts += [f"{name}.{token}" for token in counter.tokens] or [name]
        names += [f"{_seat_name(place)}.{fact}" for fact in facts]
    names += [f"option{place}.{name}" for place in range(OPTIONS) for name in (*_OF_AN_OPTION, *_OF_A_REWARD)]
    return {name: place for place, name in enumerate(dict.fromkeys(names))}
