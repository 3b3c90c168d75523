"""What one more chip adds to a seat's round, found by brewing its bag with and without it in the engine."""

from __future__ import annotations

import random
from functools import lru_cache
from typing import Final, NamedTuple

from quacks_engine import resolver
from quacks_engine.brew import Brew
from quacks_engine.chips import KNOWN_CHIPS, Chip
from quacks_engine.moves import DRAW, choose
from quacks_engine.patients.patient import ESSENCE
from quacks_engine.phases import LAST_ROUND, PHASE_NUMBERS, PHASES, begin_brewing
from quacks_engine.player import Player
from quacks_engine.round_rules import RoundRules, rules_of
from quacks_engine.rule import NORMAL_LIMIT
from quacks_engine.steps.brewing import TURN
from quacks_engine.steps.seat import Choice, Roll
from quacks_engine.steps.step import CHANCE
from quacks_engine.supply import Supply
from quacks_strategy.outline.coloured import DRAWN
from quacks_strategy.outline.habits import placing, usual

_ORDERS: Final = 8
_ROUND_END: Final = PHASES[PHASE_NUMBERS["round_end"]]
_NO_LIMIT: Final = 99


class Yield(NamedTuple):
    """What a brew brings, apart from its scoring space."""

    spaces: float
    points: float
    rubies: float
    steps: float
    rolls: float
    coins: float  # chips count at their prices
    essence: float  # besides that for colours
    points_landing: float  # the part of `points` and `rubies` that is won while brewing
    rubies_landing: float


def lone_player(rules: RoundRules, bag: list[int], round_: int = LAST_ROUND) -> Player:
    """A seat with no table, and a supply that never runs out."""
    supply = Supply([0] * len(bag), True, round_, [0] * len(bag))
    return Player(0, "", True, Brew(rules, bag, sum(bag), False), supply)


@lru_cache(maxsize=256)
def yields(
    rules: RoundRules, owned: tuple[int, ...], droplet: int, rats: int, chips: tuple[Chip, ...]
) -> dict[Chip, Yield]:
    """For each of `chips`, the mean over a few fixed orders of the bag, in a round in which it is drawn."""
    totals = {chip: [0.0] * len(Yield._fields) for chip in chips}
    for number in range(_ORDERS):
        player = lone_player(rules, list(owned), LAST_ROUND // 2)
        player.droplet, player.rats, player.rubies = droplet, rats, number % 2
        begin_brewing(player)
        player.brew.limit = _NO_LIMIT
        order = _order(owned, number)
        place = int((number + 0.5) * (len(order) + 1) / _ORDERS)
        rest = order[place:]
        _brew(player.brew, order[:place], number)
        without = _finish(player, None, rest, number)
        for chip in chips:
            for part, amount in enumerate(_finish(player, chip, rest, number)):
                totals[chip][part] += (amount - without[part]) / _ORDERS
    return {chip: Yield(*total) for chip, total in totals.items()}


def _order(owned: tuple[int, ...], number: int) -> list[Chip]:
    """A shuffled bag, as far as the limit allows."""
    chips = [chip for chip in KNOWN_CHIPS for _ in range(owned[chip.index])]
    random.Random(number).shuffle(chips)
    white = 0
    for place, chip in enumerate(chips):
        white += chip.white
        if white > NORMAL_LIMIT:
            return chips[:place]
    return chips


def _brew(brew: Brew, order: list[Chip], number: int) -> None:
    """Draw these chips. An action that looks into the bag sees the next of them."""
    while brew.steps:
        step = brew.steps[-1]
        if step is TURN:
            option = placing(brew)
            while order and not brew.bag[order[0].index]:
                del order[0]
            if option is not None:
                brew.play(choose(option.id))
            elif order and brew.can_draw():
                brew.play(DRAW)
                brew.deal(order.pop(0))
            else:
                return
        elif step.kind == CHANCE:
            unseen = brew.unseen()
            coming = [chip for chip in order[len(brew.shown) :] if unseen[chip.index]]
            brew.deal(coming[0] if coming else brew.outcomes()[0][0])
        else:
            pot = brew.pot.copy()
            brew.play(choose(usual(brew.options())))
            if len(brew.pot) < len(pot) and number % 2:  # a chip that went back comes again half the time
                order += [chip for chip in dict.fromkeys(pot) if pot.count(chip) > brew.pot.count(chip)]


def _finish(begun: Player, chip: Chip | None, rest: list[Chip], number: int) -> Yield:
    player = begun.copy(begun.supply.copy())
    brew, rules = player.brew, rules_of(player)
    if chip is not None:
        brew.add(chip)
    _brew(brew, rest.copy() if chip is None else [chip, *rest], number)
    brew.steps.clear()
    points, rubies = brew.points, brew.rubies
    essence = sum([book.adds_to(player, ESSENCE) for book in rules.books.values()])
    player.collect()
    for book in reversed(rules.step_b):
        if not book.question:
            book.in_step_b(player)
    rolls = coins = 0
    while player.steps:
        step = player.steps[-1]
        options = resolver.options(player) if isinstance(step, Choice) else []
        if options:
            resolver.play(player, choose(usual(options)))
        else:
            rolls += int(isinstance(player.steps.pop(), Roll))
    for other, price in rules.prices.items():
        coins -= price * player.supply.counts[other.index]
    _ROUND_END.enter(player, player.supply.round)
    spaces = float(brew.position + sum([other.value for other in brew.aside + brew.bowl]))
    spaces += (1 - DRAWN) * sum([other.value for other in brew.all_held()])
    steps = player.droplet - begun.droplet
    return Yield(
        spaces, player.score, player.rubies, steps, rolls, coins + player.coins, essence, points, rubies
    )
