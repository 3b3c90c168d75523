"""One seat's steps outside the brew."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from quacks_engine.chips import ORANGE1
from quacks_engine.moves import Move, choose
from quacks_engine.rewards import Option, Reward, find_option
from quacks_engine.steps.step import CHANCE, CHOICE, QUESTION, Step

if TYPE_CHECKING:
    from quacks_engine.player import Player

# Each face, with how often it is on the die.
DIE: Final = {
    "1_point": (Reward(points=1), 2),
    "2_points": (Reward(points=2), 1),
    "ruby": (Reward(rubies=1), 1),
    "droplet": (Reward(droplet=1), 1),
    "orange1": (Reward(chips=(ORANGE1,)), 1),
}
DIE_FACES: Final = [face for face, side in DIE.items() for _ in range(side[1])]


class SeatStep(Step):
    def settle(self, player: Player) -> bool:
        """Pop and apply this step if it has at most one answer. Returns whether it did."""
        return False

    def options(self, player: Player) -> list[Option]:
        return []

    def moves(self, player: Player) -> list[Move]:
        return [choose(option.id) for option in self.options(player)]

    def play(self, player: Player, move: Move) -> None:
        """Refuse the move, or pop this step and apply it."""
        raise self.wrong_move(move)


class Choice(SeatStep):
    """Pick one of the source's options. They are listed when the step is reached, as the supply then is."""

    name = "choice"
    kind = CHOICE

    def settle(self, player: Player) -> bool:
        options = self.options(player)
        if len(options) > 1:
            return False
        player.steps.pop()
        if options:
            self.source.chosen(player, options[0])
        return True

    def options(self, player: Player) -> list[Option]:
        return self.source.options(player, self.count)

    def play(self, player: Player, move: Move) -> None:
        if move.kind != "choose":
            raise self.wrong_move(move)
        option = find_option(self.options(player), move.option)
        player.steps.pop()
        self.source.chosen(player, option)


class Ask(SeatStep):
    """The source's question about other seats. It stays pending only if one of them is not followed."""

    name = "ask"
    kind = QUESTION


class Roll(SeatStep):
    name = "roll"
    kind = CHANCE


ROLL: Final = Roll()
