"""The hooks through which books and cards change the game.

An effect is stateless: what it must remember goes in `Brew.memory`. A hook acts, or pushes a step.
Hooks are given one seat's `Brew` or `Player`, never the game; to learn about rivals they push an `Ask`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from quacks_engine.chips import Chip, chips_of
from quacks_engine.rewards import DECLINE, Option, Reward

if TYPE_CHECKING:
    from quacks_engine.brew import Brew
    from quacks_engine.player import Player

NORMAL_LIMIT: Final = 7


class Effect:
    id: str = ""
    title: str = ""
    text: str = ""  # the rule, in a sentence or two
    notes: list[str] = []  # fine points
    rulings: list[str] = []  # what the printed rules leave open
    prompt: str = ""  # the question that its choice puts
    cover_words: str = ""  # what to say of an explosion that it `covers`
    question: str = ""  # what its `Ask` needs to know: a name from `questions`

    # Brewing hooks are called only where these say so.
    counts_draws: bool = False
    may_shield: bool = False
    boosts: list[Chip] = []
    watches: list[Chip] = []

    def __repr__(self) -> str:
        return self.id

    def on_begin(self, brew: Brew) -> None:
        """Brewing starts."""

    def on_draw(self, brew: Brew) -> None:
        """A chip has left the bag for the pot, or to be set aside."""

    def bonus(self, brew: Brew, chip: Chip) -> int:
        """Extra spaces for a chip in `boosts` that is about to land."""
        return 0

    def shields(self, brew: Brew) -> bool:
        """Whether the next chip cannot explode the pot."""
        return False

    def on_place(self, brew: Brew, chip: Chip) -> None:
        """A chip in `watches` has landed."""

    def covers(self, brew: Brew) -> bool:
        """Whether this exploded pot still pays both points and coins."""
        return False

    def spares(self, brew: Brew) -> bool:
        """Whether it is why this pot may hold more whites than usual."""
        return False

    def key(self, brew: Brew) -> int:
        """What of this brew's past can still matter to this effect, beyond which chips are in the pot."""
        return brew.recall(self)

    def brew_options(self, brew: Brew) -> list[Option]:
        """The answers to its `BrewChoice`, the one that changes least last. With none, it is skipped."""
        return []

    def brew_chosen(self, brew: Brew, option: Option) -> None:
        """Its `BrewChoice` was answered."""

    def offer_taken(self, brew: Brew, chip: Chip) -> None:
        """A chip from its `Offer` was picked."""
        brew.take(chip)

    def after_brewing(self, player: Player) -> None:
        """Everyone has stopped or exploded. In turn order, books before the card."""

    def options(self, player: Player, count: int) -> list[Option]:
        """The answers to its `Choice`, when that is reached. With none it is skipped; one is just applied."""
        return []

    def chosen(self, player: Player, option: Option) -> None:
        """Its `Choice` was answered."""
        if option.id == DECLINE.id:
            player.brew.declined(self)
        else:
            player.gain(option.reward, self.id)

    def answered(self, player: Player, answer: int) -> None:
        """Its `Ask` was answered."""


class Book(Effect):
    """What one colour does and costs. The player may decline `sets_aside`, `further` and `act`."""

    colour: str = ""
    set: int = 0  # 0 for orange and black, which every game uses
    costs: list[int] = []  # for the values 1, 2 and 4
    acts_when_drawn: bool = False

    def prices(self) -> dict[Chip, int]:
        return dict(zip(chips_of(self.colour), self.costs, strict=True))

    def sets_aside(self) -> bool:
        """Whether its chips wait beside the pot when drawn."""
        return False

    def further(self, brew: Brew, chip: Chip) -> int:
        """Extra spaces for its own chip, about to land."""
        return 0

    def act(self, brew: Brew, chip: Chip) -> None:
        """Its own chip has landed."""

    def in_step_b(self, player: Player) -> None:
        """Push the steps of its reward."""

    def gift(self, player: Player, reward: Reward) -> list[Option]:
        """The options for a reward with no drawback, which is only asked about under `ask_every_action`."""
        take = Option("take", reward)
        return [take, DECLINE] if player.brew.rules.ask_every_action else [take]


class Card(Effect):
    """A fortune card."""

    other_titles: list[str] = []  # from other printings; German last
    lasts: bool = False
    limit: int = NORMAL_LIMIT
    rolls: int = 1  # for whoever rolls in step A
    # What it can give before rats are counted. A real table then needs the scores anew.
    gives_points: bool = False
    gives_steps: bool = False

    def may_score(self, test_tubes: bool) -> bool:
        """Whether it can change scores before rats are counted."""
        return self.gives_points or (self.gives_steps and test_tubes)

    def spares(self, brew: Brew) -> bool:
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


CORE: Final = Effect()  # the source of steps that belong to no book or card
NO_CARD: Final = Card()
