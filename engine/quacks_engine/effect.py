"""The hooks through which books, cards and other effects change the round. Brewing's are in `brew_hooks`.

An effect is stateless: it keeps what it must in the brew's memory, its counters or its pile. A hook acts, or
pushes a step. It is given one seat, never the game: to learn about rivals it asks a `Question`.
"""

from __future__ import annotations

from typing import Final

from quacks_engine.brew_hooks import BrewHooks
from quacks_engine.brew_rules import BrewRules
from quacks_engine.brew_state import BrewState
from quacks_engine.chips import Chip, chips_of
from quacks_engine.counters import Counter
from quacks_engine.player import Player
from quacks_engine.rewards import DECLINE, Option, Reward
from quacks_engine.rule import NORMAL_LIMIT
from quacks_engine.steps.questions import NO_QUESTION, Question


class Effect(BrewHooks):
    pool: str = ""  # it is drawn by lot among the effects with the same
    for_one_round: bool = False  # once drawn
    for_one_seat: bool = False  # once drawn it is only on offer, and holds for a seat that adopts it
    needs: str = ""  # another box, without which it is left out
    clashes_with: str = ""  # a house rule, under which it is left out
    counters: list[Counter] = []
    starts_with: list[Chip] = []  # for the bag of a seat that adopts it
    pile: str = ""  # what the chips that it holds are called
    phases: list[str] = []  # the `Stage`s that it takes part in
    asks: Question = NO_QUESTION

    def __init__(self) -> None:
        super().__init__()
        self.question = self.asks.name

    def suits(self, rules: BrewRules) -> bool:
        """Whether it can be in play at a table with these."""
        return self.clashes_with not in rules.house_rules

    # The round, in order

    def on_round(self, player: Player) -> None:
        """In turn order, before the card is turned."""

    def before_begin(self, player: Player) -> None:
        """The seat is about to brew: the place to remember what its brew must know."""

    def after_brewing(self, player: Player) -> None:
        """Everyone has stopped or exploded. In turn order, the card last."""

    def adds_to(self, player: Player, counter: Counter) -> int:
        """More for a counter that is being counted up from the pot, such as essence."""
        return 0

    def races(self, player: Player) -> bool:
        """Whether this exploded pot still competes for the die."""
        return False

    def extra_points(self, player: Player) -> int:
        """More for a seat that takes its scoring space's points."""
        return 0

    def extra_coins(self, player: Player) -> int:
        """More for a seat that takes its scoring space's coins."""
        return 0

    def bears_on_last_pay(self, player: Player) -> bool:
        """Whether the last round must pay this seat step by step, as other rounds do."""
        return False

    def in_step_e(self, player: Player) -> None:
        """Before the seat shops."""

    def on_purchase(self, player: Player, chips: tuple[Chip, ...]) -> None:
        """The seat has bought these in step E."""

    def ruby_discount(self, player: Player) -> int:
        """How many rubies less a step or a refill costs."""
        return 0

    def in_phase(self, player: Player, phase: str) -> None:
        """One of its `phases` has come."""

    # Its own steps

    def options(self, player: Player, count: int) -> list[Option]:
        """The answers to its `Choice`, when that is reached. With none it is skipped; one is just applied."""
        return []

    def chosen(self, player: Player, option: Option) -> None:
        """Its `Choice` was answered."""
        if option.id == DECLINE.id:
            player.brew.declined(self)
        else:
            player.gain(option.reward, self.id)

    def gift(self, player: Player, reward: Reward) -> list[Option]:
        """The options for a reward with no drawback, which is only asked about under `ask_every_action`."""
        take = Option("take", reward)
        return [take, DECLINE] if player.brew.rules.ask_every_action else [take]

    def answered(self, player: Player, answer: int) -> None:
        """Its `Ask` was answered."""

    def errand(self, player: Player, count: int) -> None:
        """Its `Errand` was reached."""

    def received(self, player: Player, count: int) -> None:
        """Its `PassLeft` has reached this seat, which may not be followed."""

    # Optional actions after brewing

    def actions(self, player: Player, moment: str) -> list[Option]:
        """What the seat may do at this one of the moments that `shop` names."""
        return []

    def waits(self, player: Player, moment: str) -> bool:
        """Whether its actions will do just the same at a later moment, so that they need no question now."""
        return False

    def acted(self, player: Player, option: Option) -> None:
        """One of `actions` was taken."""
        player.gain(option.reward, self.id)


class Book(Effect):
    """What one colour does and costs. The player may decline `sets_aside`, `further` and `act`."""

    kind = "book"
    colour: str = ""
    set: int = 0  # 0 for one that belongs to no set, and is in play unless another is named
    costs: list[int] = []  # from the lowest value
    takes_gains: bool = False  # its `errand` runs whenever the seat gains one of its chips

    def __init__(self) -> None:
        super().__init__()
        self.pool = self.colour

    def prices(self) -> dict[Chip, int]:
        return dict(zip(chips_of(self.colour), self.costs, strict=False))

    def settle_aside(self, player: Player) -> None:
        """Push the steps that decide about the chips that it has set aside."""

    def in_step_b(self, player: Player) -> None:
        """Push the steps of its reward."""


class Card(Effect):
    """A fortune card."""

    kind = "card"
    lasts: bool = False
    limit: int = NORMAL_LIMIT
    rolls: int = 1  # for each roll that is due this round
    extra_rubies: int = 0  # on a scoring space with a ruby
    draws_lot: str = ""  # a pool, from which an effect is drawn when it is turned
    # What it can give before rats are counted. A real table then needs the scores anew.
    gives_points: bool = False
    gives_steps: bool = False

    def may_score(self, test_tubes: bool) -> bool:
        """Whether it can change scores before rats are counted."""
        return self.gives_points or (self.gives_steps and test_tubes)

    def spares(self, brew: BrewState) -> bool:
        return self.limit > NORMAL_LIMIT

    def on_reveal(self, player: Player) -> None:
        """Everyone at once, before anything is given: the place to compare players."""

    def on_turn(self, player: Player) -> None:
        """In turn order, before rats are counted."""

    def after_rats(self, player: Player) -> None:
        """In turn order, before brewing."""

    def in_step_c(self, player: Player) -> None:
        """After the scoring space's ruby."""

    def before_rubies(self, player: Player) -> None:
        """Step F, before rubies are spent."""


NO_CARD: Final = Card()
