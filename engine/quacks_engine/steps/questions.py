"""What a rule may want to know about other seats. A rule that asks keeps its `Question` in its own file.

The engine answers from the seats that it follows. When those do not settle it, the question waits for
someone at the table.
"""

from __future__ import annotations

from typing import Final

from quacks_engine.player import Player


class Question:
    name: str = ""
    words: str = ""  # to put it to a person, with what the answers mean
    most: int = 1  # answers go from 0, which is no, to this
    answers: list[str] = []  # a word for each, unless they are no and yes or a plain number
    # What settles it, for a table that has heard as much: "exploded" has a bit for each seat that it is about.
    reads: str = ""  # or a colour, whose chips in that seat's pot are the answer

    def about(self, seat: int, seats: int) -> list[int]:
        """The seats that one must look at."""
        return [other for other in range(seats) if other != seat]

    def answer(self, player: Player, players: list[Player]) -> int | None:
        """None if the seats that are followed do not settle it."""
        raise NotImplementedError


class Lowest(Question):
    """Whether no seat has a lower `standing`."""

    def standing(self, player: Player) -> int:
        raise NotImplementedError

    def answer(self, player: Player, players: list[Player]) -> int | None:
        own = self.standing(player)
        verdict: int | None = 1
        for other in players:
            if not other.followed:
                verdict = None
            elif self.standing(other) < own:
                return 0
        return verdict


class FromTheRight(Question):
    """What the seat before this one passed to it. A followed seat has passed it already."""

    def about(self, seat: int, seats: int) -> list[int]:
        return [(seat - 1) % seats]

    def answer(self, player: Player, players: list[Player]) -> int | None:
        return 0 if players[player.seat - 1].followed else None


NO_QUESTION: Final = Question()


def on_the_left(player: Player, players: list[Player]) -> Player:
    return players[(player.seat + 1) % len(players)]


def neighbours(seat: int, seats: int) -> list[int]:
    """The seat before this one, which is on its right, then the one on its left."""
    return [1 - seat] if seats == 2 else [(seat - 1) % seats, (seat + 1) % seats]
