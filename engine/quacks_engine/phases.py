"""A round, as a list of phases. Each gives every followed seat its steps, at once or in turn order."""

from __future__ import annotations

from typing import Final

from quacks_engine.chips import WHITE1
from quacks_engine.evaluation import DIE_RACE, RATS, pay_space, races
from quacks_engine.player import Player
from quacks_engine.rewards import Reward
from quacks_engine.round_rules import RoundRules, rules_of
from quacks_engine.shop import BOUGHT, LAST_SHOPPING, LAST_SPENDING, RUBY_PRICE, SHOPPING, SPENDING
from quacks_engine.supply import LAST_ROUND
from quacks_engine.track import RUBY

EXTRA_WHITE_ROUND: Final = 6
_RUBY: Final = Reward(rubies=1)


def prepare_brewing(player: Player) -> None:
    """Let effects remember what the brew must know of its seat. It may be repeated if that changes."""
    for effect in rules_of(player).preparers:
        effect.before_begin(player)


def begin_brewing(player: Player) -> None:
    if player.brew.rules.expanded:
        prepare_brewing(player)
    player.brew.purse = player.rubies
    player.brew.begin(player.rat_stone())


class Phase:
    name: str = ""
    in_turn: bool = False
    card_hook: str = ""  # if named, the phase is skipped unless the round's card has this hook

    def enter(self, player: Player, round_: int) -> None:
        self.apply(player, rules_of(player), round_)

    def apply(self, player: Player, rules: RoundRules, round_: int) -> None:
        raise NotImplementedError


class Stage(Phase):
    """A phase that does only what effects do in it. A game has it if one of its effects lists it."""

    def __init__(self, name: str, *, in_turn: bool) -> None:
        self.name = name
        self.in_turn = in_turn

    def apply(self, player: Player, rules: RoundRules, round_: int) -> None:
        for effect in reversed(rules.effects):  # the stack runs backwards
            if self.name in effect.phases:
                effect.in_phase(player, self.name)


class CardPhase(Phase):
    """A phase that does only what the round's card does in one of its hooks."""

    def __init__(self, name: str, hook: str, *, in_turn: bool) -> None:
        self.name = name
        self.card_hook = hook
        self.in_turn = in_turn

    def apply(self, player: Player, rules: RoundRules, round_: int) -> None:
        getattr(rules.card, self.card_hook)(player)


class RoundEvent(Phase):
    name = "round_event"
    in_turn = True

    def apply(self, player: Player, rules: RoundRules, round_: int) -> None:
        if round_ == EXTRA_WHITE_ROUND:
            player.gain(Reward(chips=(WHITE1,)), "round_6")
        for effect in rules.round_openers:
            effect.on_round(player)


class CountRats(Phase):
    name = "rats"

    def apply(self, player: Player, rules: RoundRules, round_: int) -> None:
        if round_ > 1:
            player.ask(RATS)


class Brewing(Phase):
    name = "brewing"

    def apply(self, player: Player, rules: RoundRules, round_: int) -> None:
        begin_brewing(player)


class AfterBrewing(Phase):
    name = "after_brewing"
    in_turn = True

    def apply(self, player: Player, rules: RoundRules, round_: int) -> None:
        if player.brew.points or player.brew.rubies:
            player.collect()
        if player.brew.exploded:
            player.explosions += 1
        for effect in rules.late:
            effect.after_brewing(player)


class StepA(Phase):
    name = "die"
    in_turn = True

    def apply(self, player: Player, rules: RoundRules, round_: int) -> None:
        if player.brew.points or player.brew.rubies:  # from chips drawn after stopping
            player.collect()
        if not player.brew.exploded or races(player):
            player.ask(DIE_RACE)


class StepB(Phase):
    name = "chip_actions"
    in_turn = True

    def apply(self, player: Player, rules: RoundRules, round_: int) -> None:
        for book in reversed(rules.step_b):  # the stack runs backwards
            book.in_step_b(player)


class StepC(Phase):
    name = "ruby"

    def apply(self, player: Player, rules: RoundRules, round_: int) -> None:
        if RUBY[player.brew.space()]:
            player.gain(_RUBY, "space")
        if rules.card.lasts:
            rules.card.in_step_c(player)


class StepD(Phase):
    name = "points"

    def apply(self, player: Player, rules: RoundRules, round_: int) -> None:
        pay_space(player, round_)


class StepE(Phase):
    name = "shopping"
    in_turn = True

    def apply(self, player: Player, rules: RoundRules, round_: int) -> None:
        for effect in rules.shoppers:
            effect.in_step_e(player)
        if rules.actors:
            player.steps.append(BOUGHT)
        if player.coins or rules.actors:
            player.steps.append(LAST_SHOPPING if round_ == LAST_ROUND else SHOPPING)


class StepF(Phase):
    name = "rubies"

    def apply(self, player: Player, rules: RoundRules, round_: int) -> None:
        if rules.card.lasts:
            rules.card.before_rubies(player)
        if player.rubies >= RUBY_PRICE or rules.actors or rules.discounters:
            player.steps.append(LAST_SPENDING if round_ == LAST_ROUND else SPENDING)


# Those of every box, in order. A game has the ones in its `Content`.
PHASES: Final[list[Phase]] = [
    RoundEvent(),
    CardPhase("reveal", "on_reveal", in_turn=False),
    CardPhase("fortune", "on_turn", in_turn=True),
    CountRats(),
    CardPhase("after_rats", "after_rats", in_turn=True),
    Stage("before_brewing", in_turn=False),
    Brewing(),
    Stage("waiting_chips", in_turn=True),
    AfterBrewing(),
    CardPhase("card_after_brewing", "after_brewing", in_turn=True),
    Stage("essence", in_turn=False),
    Stage("glasses", in_turn=True),
    Stage("before_die", in_turn=True),
    StepA(),
    StepB(),
    StepC(),
    StepD(),
    StepE(),
    StepF(),
    Stage("round_end", in_turn=False),
    Stage("last_points", in_turn=False),
]
PHASE_NUMBERS: Final = {phase.name: number for number, phase in enumerate(PHASES)}
