"""What the end of a round holds for one seat."""

from __future__ import annotations

from typing import Final

from quacks_engine.player import Player
from quacks_engine.track import SPOON

NOT_ASKED: Final = -1


class Payout:
    """A seat's gains, short of what depends on its rivals (the die, black chips) and of its space's pay."""

    def __init__(self) -> None:
        self.goods = 0.0  # everything that has a fixed worth
        self.rubies = 0  # held in all
        self.steps = 0  # droplet steps not yet placed
        self.tubes = 0
        self.flask = True
        self.position = 0  # in the race for the die
        self.space = 0
        self.safe = True  # unexploded, or pardoned
        self.covered = False  # exploded, and paid in full all the same
        self.blacks = NOT_ASKED
        self.rolls = 0  # already earned
        # Whether the race for the die, the space's pay and the spending of rubies are still to come:
        self.racing = False
        self.unpaid = False
        self.spending = False
        # With an expansion:
        self.seat: Player | None = None  # as it is after step B
        self.pardon = -1.0  # what it would cost to count as unexploded, if that can be had
        self.beyond: dict[int, tuple[float, int]] | None = None  # `beyond_terms` of it and its twins

    def moved(self, spaces: int) -> Payout:
        twin = Payout()
        twin.goods = self.goods
        twin.rubies = self.rubies
        twin.steps = self.steps
        twin.tubes = self.tubes
        twin.flask = self.flask
        twin.position = min(self.position + spaces, SPOON - 1)
        twin.space = min(self.space + spaces, SPOON)
        twin.safe = self.safe
        twin.covered = self.covered
        twin.blacks = self.blacks
        twin.rolls = self.rolls
        twin.racing = self.racing
        twin.unpaid = self.unpaid
        twin.spending = self.spending
        twin.seat = self.seat
        twin.beyond = self.beyond
        twin.pardon = self.pardon
        return twin

    def pardoned(self, taken: bool) -> Payout:
        twin = self.moved(0)
        twin.goods -= self.pardon if taken else 0.0
        twin.safe, twin.pardon = taken, -1.0
        return twin
