"""A round, as a list of phases. Each gives every followed seat its steps, at once or in turn order."""

from __future__ import annotations

from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import WHITE1
from quacks_engine.effect import Effect
from quacks_engine.events import Event
from quacks_engine.player import Player
from quacks_engine.rewards import Option, Reward
from quacks_engine.shop import COINS_PER_POINT, LAST_SPENDING, SHOPPING, SPENDING
from quacks_engine.steps.questions import RATS_DUE, ROLLS
from quacks_engine.steps.seat import ROLL
from quacks_engine.supply import ROUNDS
from quacks_engine.track import COINS, POINTS, RUBY

LAST_ROUND: Final = ROUNDS
EXTRA_WHITE_ROUND: Final = 6


class Rats(Effect):
    id = "rats"
    title = "Rats"
    question = RATS_DUE

    def answered(self, player: Player, answer: int) -> None:
        player.rats = answer
        if answer and player.brew.events is not None:
            player.brew.events.append(Event("rats", player.seat, number=answer))


class Die(Effect):
    id = "die"
    title = "The bonus die"
    question = ROLLS

    def answered(self, player: Player, answer: int) -> None:
        for _ in range(answer * player.brew.rules.card.rolls):
            player.steps.append(ROLL)


class Explosion(Effect):
    id = "explosion"
    title = "Explosion"
    prompt = "Take your scoring space's points or its coins?"

    def options(self, player: Player, count: int) -> list[Option]:
        return _AFTER_EXPLODING[player.brew.space()].copy()


RATS: Final = Rats()
DIE_RACE: Final = Die()
EXPLOSION: Final = Explosion()

_RUBY: Final = Reward(rubies=1)
_PAYOUTS: Final = [Reward(points=points, coins=coins) for points, coins in zip(POINTS, COINS, strict=True)]
_AFTER_EXPLODING: Final = [
    [Option("points", Reward(points=both.points)), Option("coins", Reward(coins=both.coins))]
    for both in _PAYOUTS
]


def pays_both(brew: Brew, round_: int) -> bool:
    """Whether the scoring space pays this pot its points and its coins."""
    if not brew.exploded or brew.is_covered():
        return True
    return round_ == LAST_ROUND and "final_coins_after_explosion" in brew.rules.house_rules


def last_round_points(space: int, both: bool) -> int:
    """What a scoring space is worth in round 9. An uncovered explosion keeps only the larger part."""
    for_coins = COINS[space] // COINS_PER_POINT
    return POINTS[space] + for_coins if both else max(POINTS[space], for_coins)


class Phase:
    name: str = ""
    in_turn: bool = False
    card_hook: str = ""  # if named, the phase is skipped unless the round's card has this hook

    def enter(self, player: Player, round_: int) -> None:
        raise NotImplementedError


class RoundEvent(Phase):
    name = "round_event"

    def enter(self, player: Player, round_: int) -> None:
        if round_ == EXTRA_WHITE_ROUND:
            player.gain(Reward(chips=(WHITE1,)), "round_6")


class Reveal(Phase):
    name = "reveal"
    card_hook = "on_reveal"

    def enter(self, player: Player, round_: int) -> None:
        player.brew.rules.card.on_reveal(player)


class Fortune(Phase):
    name = "fortune"
    in_turn = True
    card_hook = "on_turn"

    def enter(self, player: Player, round_: int) -> None:
        player.brew.rules.card.on_turn(player)


class CountRats(Phase):
    name = "rats"

    def enter(self, player: Player, round_: int) -> None:
        if round_ > 1:
            player.ask(RATS)


class AfterRats(Phase):
    name = "after_rats"
    in_turn = True
    card_hook = "after_rats"

    def enter(self, player: Player, round_: int) -> None:
        player.brew.rules.card.after_rats(player)


class Brewing(Phase):
    name = "brewing"

    def enter(self, player: Player, round_: int) -> None:
        player.brew.begin(player.rat_stone())


class AfterBrewing(Phase):
    name = "after_brewing"
    in_turn = True

    def enter(self, player: Player, round_: int) -> None:
        brew = player.brew
        # Held back until now, because beginning again would take them away.
        player.score += brew.points
        player.rubies += brew.rubies
        brew.points = brew.rubies = 0
        player.explosions += int(brew.exploded)
        for book in brew.rules.late_books:
            book.after_brewing(player)


class CardAfterBrewing(Phase):
    name = "card_after_brewing"
    in_turn = True
    card_hook = "after_brewing"

    def enter(self, player: Player, round_: int) -> None:
        player.brew.rules.card.after_brewing(player)


class StepA(Phase):
    name = "die"
    in_turn = True

    def enter(self, player: Player, round_: int) -> None:
        if not player.brew.exploded:
            player.ask(DIE_RACE)


class StepB(Phase):
    name = "chip_actions"
    in_turn = True

    def enter(self, player: Player, round_: int) -> None:
        for book in reversed(player.brew.rules.step_b):  # the stack runs backwards
            book.in_step_b(player)


class StepC(Phase):
    name = "ruby"

    def enter(self, player: Player, round_: int) -> None:
        if RUBY[player.brew.space()]:
            player.gain(_RUBY, "space")
        player.brew.rules.card.in_step_c(player)


class StepD(Phase):
    name = "points"

    def enter(self, player: Player, round_: int) -> None:
        brew = player.brew
        both = pays_both(brew, round_)
        if round_ == LAST_ROUND:
            player.gain(Reward(points=last_round_points(brew.space(), both)), "final_space")
        elif both:
            player.gain(_PAYOUTS[brew.space()], "space")
        else:
            player.choose(EXPLOSION)


class StepE(Phase):
    name = "shopping"
    in_turn = True

    def enter(self, player: Player, round_: int) -> None:
        if player.coins:
            player.steps.append(SHOPPING)


class StepF(Phase):
    name = "rubies"

    def enter(self, player: Player, round_: int) -> None:
        player.brew.rules.card.before_rubies(player)
        player.steps.append(LAST_SPENDING if round_ == LAST_ROUND else SPENDING)


PHASES: Final[list[Phase]] = [
    RoundEvent(),
    Reveal(),
    Fortune(),
    CountRats(),
    AfterRats(),
    Brewing(),
    AfterBrewing(),
    CardAfterBrewing(),
    StepA(),
    StepB(),
    StepC(),
    StepD(),
    StepE(),
    StepF(),
]
PHASE_NUMBERS: Final = {phase.name: number for number, phase in enumerate(PHASES)}
