"""What things are worth to the reference bots, and their look three draws ahead."""

from __future__ import annotations

from typing import Final

from quacks_engine.books import BOOKS
from quacks_engine.brew import Brew
from quacks_engine.chips import KNOWN_CHIPS, Chip
from quacks_engine.rewards import Reward
from quacks_engine.steps.seat import DIE
from quacks_engine.supply import LAST_ROUND
from quacks_engine.track import COINS, LAST_SPACE, POINTS, RUBY

COIN_WEIGHT: Final = [0.0, 1.301, 1.394, 1.172, 1.277, 1.275, 0.439, 0.727, 0.107, 0.639]  # by round
RUBY_WORTH: Final = 1.424
_SET_1_PRICES: Final = {
    chip: price for book in BOOKS.values() if book.set <= 1 for chip, price in book.prices().items()
}


def worth(reward: Reward, round_: int, prices: dict[Chip, int]) -> float:
    """`prices` serve for the chips that set 1 lacks."""
    coin = COIN_WEIGHT[round_]
    spaces = reward.rats + reward.spaces + reward.droplet * (10 - round_) / 2
    if reward.pot_steps < 0:
        spaces += reward.pot_steps * (10 - round_) / 2
    total = reward.points + RUBY_WORTH * reward.rubies + (coin + 0.2) * spaces
    for chip in reward.chips:
        total += coin * (_SET_1_PRICES.get(chip) or prices[chip])
    for chip in reward.from_bag + reward.from_pot:
        total += max(9 - round_, 1) / 2 if chip.white else -coin * (_SET_1_PRICES.get(chip) or prices[chip])
    if reward.rolls:
        total += (
            reward.rolls * sum([worth(face, round_, prices) * sides for face, sides in DIE.values()], 0.0) / 6
        )
    return total


def _end_values(round_: int, exploded: bool) -> list[float]:
    """What ending is worth, by the space of the last chip."""
    coin = COIN_WEIGHT[round_] if not exploded or round_ <= 7 else 0.0
    point = 1.0 if not exploded or round_ > 7 else 0.0
    return [coin * COINS[s] + point * POINTS[s] + RUBY_WORTH * RUBY[s] for s in range(1, LAST_SPACE + 2)]


_STOP_VALUES: Final = [_end_values(round_, False) for round_ in range(LAST_ROUND + 1)]
_EXPLODED_VALUES: Final = [_end_values(round_, True) for round_ in range(LAST_ROUND + 1)]
# Three whites, then the coloured chips by value.
_MOVES: Final = [1, 2, 3, *sorted({chip.value for chip in KNOWN_CHIPS if not chip.white})]


class Lookahead:
    def __init__(self, brew: Brew, round_: int) -> None:
        self.stop = _STOP_VALUES[round_]
        self.exploded = _EXPLODED_VALUES[round_]
        self.counts = [0] * len(_MOVES)
        for chip in KNOWN_CHIPS:
            self.counts[_MOVES.index(chip.value, 0 if chip.white else 3)] += brew.bag[chip.index]

    def draw(self, position: int, room: int, size: int, depth: int) -> float:
        total = 0.0
        counts = self.counts
        for kind in range(len(_MOVES)):
            count = counts[kind]
            if not count:
                continue
            move = _MOVES[kind]
            landed = min(position + move, LAST_SPACE)
            left = room - move if kind < 3 else room
            if kind < 3 and left < 0:
                total += count * self.exploded[landed]
                continue
            value = self.stop[landed]
            if depth > 1 and size > 1 and landed < LAST_SPACE:
                counts[kind] = count - 1
                value = max(value, self.draw(landed, left, size - 1, depth - 1))
                counts[kind] = count
            total += count * value
        return total / size
