"""What each step of a seat means: its options, its moves, and what follows from an answer.

The game, the searches and real tables all move a seat on through these functions.
"""

from __future__ import annotations

from typing import Final, cast

from quacks_engine.effect import Effect
from quacks_engine.events import Event
from quacks_engine.moves import Move, choose
from quacks_engine.player import Player
from quacks_engine.rewards import PASS, Option, find_option
from quacks_engine.round_rules import rules_of
from quacks_engine.shop import Spending
from quacks_engine.steps.brewing import AWAY
from quacks_engine.steps.questions import on_the_left
from quacks_engine.steps.seat import DIE, Ask, Choice, LastChance, PassLeft
from quacks_engine.steps.step import CHOICE, PASSING, Errand, Step


class OptionalActions(Effect):
    id = "optional"
    title = "Last chance this round"
    prompt = "Do you take an optional action?"


OPTIONAL: Final = OptionalActions()
_LAST_CHANCE: Final = LastChance(OPTIONAL)
_PASSED: Final = "passed"


def source_of(step: Step) -> Effect:
    return step.source  # type: ignore[return-value]  # `cast` would be one more call


# What is open


def options(player: Player) -> list[Option]:
    """The answers to the seat's open choice."""
    if player.brew.steps and player.brew.steps[-1] is not AWAY:
        return player.brew.options()
    step = player.steps[-1] if player.steps else None
    if isinstance(step, Choice):
        return source_of(step).options(player, step.count)
    if isinstance(step, LastChance):
        return [*[pair[1] for pair in _actions(player, player.steps[-2])], PASS]
    return []


def optional(player: Player) -> list[Option]:
    """What the seat may do besides its open decision."""
    if player.brew.steps:
        return player.brew.optional() if player.stir is None else []
    return [pair[1] for pair in _actions(player, player.steps[-1])] if player.steps else []


def actor(player: Player, action: str) -> Effect | None:
    """The effect that offers this optional action now."""
    if player.brew.steps:
        return cast("Effect | None", player.brew.actor(choose(action)))
    for step in player.steps[-2:]:
        for effect, option in _actions(player, step):
            if option.id == action:
                return effect
    return None


def _actions(player: Player, step: Step) -> list[tuple[Effect, Option]]:
    if not player.brew.rules.expanded or not isinstance(step, Spending):
        return []
    actors = rules_of(player).actors
    return [(effect, option) for effect in actors for option in effect.actions(player, step.moment())]


def moves(player: Player) -> list[Move]:
    """The legal moves, optional actions last."""
    if player.brew.steps and player.brew.steps[-1] is not AWAY:
        return player.brew.moves() if player.stir is None else []
    step = player.steps[-1] if player.steps else None
    if isinstance(step, Spending):
        return step.moves(player) + [choose(option.id) for option in optional(player)]
    return [choose(option.id) for option in options(player)]


# Answers. Each pops the seat's top step, or refuses and changes nothing. Call `settle` after it.


def play(player: Player, move: Move) -> None:
    step = player.steps[-1]
    if isinstance(step, Spending):
        offered = _actions(player, step)
        if offered and move.kind == "choose":
            _act(player, offered, move.option)
        else:
            step.play(player, move)
            if offered:
                _mark_passed(player, offered)
    elif move.kind != "choose" or step.kind != CHOICE:
        raise step.wrong_move(move)
    else:
        take(player, find_option(options(player), move.option))


def take(player: Player, option: Option) -> None:
    """`play`, for what is known to be one of `options`."""
    step = player.steps.pop()
    if isinstance(step, Choice):
        source_of(step).chosen(player, option)
    elif option.id == PASS.id:
        _mark_passed(player, _actions(player, player.steps[-1]))
    else:
        _act(player, _actions(player, player.steps[-1]), option.id)


def _act(player: Player, offered: list[tuple[Effect, Option]], wanted: str) -> None:
    options = [pair[1] for pair in offered]
    option = find_option(options, wanted)
    offered[options.index(option)][0].acted(player, option)


def _mark_passed(player: Player, offered: list[tuple[Effect, Option]]) -> None:
    for effect, _ in offered:
        player.brew.remember(effect, 1, _PASSED)


def roll(player: Player, face: str) -> None:
    player.steps.pop()
    if player.brew.events is not None:
        player.brew.events.append(Event("rolled", player.seat, face))
    player.gain(DIE[face][0], "die")


def answer(player: Player, number: int) -> None:
    source_of(player.steps.pop()).answered(player, number)


# What needs nobody


def settle(player: Player, players: list[Player]) -> None:
    """Apply the seat's steps until one needs a move, an outcome or an answer."""
    brew, steps = player.brew, player.steps
    while True:
        if brew.steps:
            brew.settle()
        if brew.steps:
            step = brew.steps[-1]
            if step.kind != PASSING:
                return
            if step is not AWAY:
                brew.steps[-1] = AWAY
                source_of(step).errand(player, step.count)
            if not steps:
                brew.steps.pop()
                continue
        if not steps or not apply_unasked(player, players):
            return


def apply_unasked(player: Player, players: list[Player]) -> bool:
    """Apply the seat's top step if it has at most one answer. Returns whether anything changed."""
    step = player.steps[-1]
    if isinstance(step, Ask):
        source = source_of(step)
        known = source.asks.answer(player, players)
        if known is None:
            return False
        player.steps.pop()
        source.answered(player, known)
    elif isinstance(step, Spending):
        if step.is_open(player):
            return False
        for effect, _ in _actions(player, step):
            if not effect.waits(player, step.moment()) and not player.brew.recall(effect, _PASSED):
                player.steps.append(_LAST_CHANCE)
                return False
        step.close(player)
    elif isinstance(step, Choice):
        source = source_of(step)
        found = source.options(player, step.count)
        if len(found) > 1:
            return False
        player.steps.pop()
        if found:
            source.chosen(player, found[0])
    elif isinstance(step, LastChance) and not _actions(player, player.steps[-2]):
        player.steps.pop()  # a correction took the action away
    elif isinstance(step, Errand):
        source_of(player.steps.pop()).errand(player, step.count)
    elif isinstance(step, PassLeft):
        left = on_the_left(player, players)
        source_of(player.steps.pop()).received(left, step.count)
        if left.steps:
            settle(left, players)
    else:
        return False
    return True
