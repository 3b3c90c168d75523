"""The hooks through which an effect changes brewing. They see one seat's bag and pot, and nothing else."""

from __future__ import annotations

from collections import Counter

from quacks_engine.brew_state import BrewState
from quacks_engine.chips import Chip
from quacks_engine.rewards import Option
from quacks_engine.rule import Rule


class BrewHooks(Rule):
    # The hooks that run at each draw are called only where these say so.
    counts_draws: bool = False
    may_shield: bool = False
    greets: list[Chip] = []
    boosts: list[Chip] = []
    watches: list[Chip] = []

    acts_when_drawn: bool = False  # for a book: its own chips have `sets_aside`, `further` and `act`
    gives_value: bool = False  # what `further` adds is part of the chip's value, so it can be doubled
    draws_more: bool = False  # its `act` draws chips
    hurries: bool = False  # its `on_place` is settled before a chip's action draws more
    replaces_draw: bool = False  # its optional actions count as a draw, and are secret in a stir
    overflows: bool = False  # chips can be drawn once the pot is full

    def __init__(self) -> None:
        defined = [
            name for kind in type(self).__mro__ for name, member in vars(kind).items() if callable(member)
        ]
        self.hooks = {name for name, count in Counter(defined).items() if count > 1}  # those it overrides

    def on_begin(self, brew: BrewState) -> None:
        """Brewing starts, or starts again."""

    def on_restart(self, brew: BrewState, forgotten: dict[str, int]) -> None:
        """Brewing has started again, and this was its memory."""

    def on_draw(self, brew: BrewState) -> None:
        """A chip has left the bag for the pot, or to be set aside."""

    def greeting(self, brew: BrewState, chip: Chip) -> bool:
        """Whether to ask about a chip in `greets` before it lands. It is then shown, and `brew_chosen` places it."""
        return False

    def copies(self, brew: BrewState, chip: Chip) -> Chip:
        """The chip that its own chip, which has no printed value, acts as."""
        return chip

    def sets_aside(self) -> bool:
        """Whether its chips wait beside the pot when drawn."""
        return False

    def further(self, brew: BrewState, chip: Chip) -> int:
        """Extra spaces for its own chip, about to land."""
        return 0

    def bonus(self, brew: BrewState, chip: Chip) -> int:
        """Extra spaces for a chip in `boosts` that is about to land."""
        return 0

    def doubles(self, brew: BrewState) -> bool:
        """Whether the next chip, if it is in `boosts`, moves twice its value."""
        return False

    def shields(self, brew: BrewState) -> bool:
        """Whether the next chip cannot explode the pot."""
        return False

    def act(self, brew: BrewState, chip: Chip) -> None:
        """Its own chip has landed."""

    def on_place(self, brew: BrewState, chip: Chip) -> None:
        """A chip in `watches` has landed, in the pot or the bowl."""

    def on_leave(self, brew: BrewState, place: int) -> None:
        """The chip at this place in the pot has been put back."""

    def covers(self, brew: BrewState) -> bool:
        """Whether this exploded pot still pays both points and coins."""
        return False

    def spares(self, brew: BrewState) -> bool:
        """Whether it is why this pot may hold more whites than usual."""
        return False

    def scores_chips(self, brew: BrewState) -> bool:
        """Whether it can still score for the chips in the bag or pot, so that they matter after the last brew."""
        return False

    def key(self, brew: BrewState) -> object:
        """What of this brew's past can still matter to this effect, beyond which chips are in the pot."""
        return brew.recall(self)

    def brew_options(self, brew: BrewState) -> list[Option]:
        """The answers to its `BrewChoice`, the one that changes least last."""
        return []

    def brew_chosen(self, brew: BrewState, option: Option) -> None:
        """Its `BrewChoice` was answered."""

    def brew_actions(self, brew: BrewState) -> list[Option]:
        """What an unexploded seat may do besides drawing and stopping."""
        return []

    def brew_acted(self, brew: BrewState, option: Option) -> None:
        """One of `brew_actions` was taken."""

    def offer_taken(self, brew: BrewState, chip: Chip) -> None:
        """A chip from its `Offer` was picked."""
        brew.take(chip)
