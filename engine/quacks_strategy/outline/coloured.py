"""What each coloured chip does as it lands, found by trying it under the round's rules."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import GREEN1, KNOWN_CHIPS, ORANGE1, RED2, WHITE1, WHITE2, WHITES
from quacks_engine.round_rules import RoundRules
from quacks_engine.steps.brewing import TURN, Offer
from quacks_engine.steps.step import CHANCE
from quacks_engine.track import LAST_SPACE
from quacks_strategy.outline.whites import whites_of

DRAWN: Final = 0.62  # the share of its coloured chips that a seat draws in a round
COLOURED: Final = KNOWN_CHIPS[len(WHITES) :]
_MIDDLE: Final = list(range(8, 36))
_HALF_A_POT: Final = [WHITE2, GREEN1, RED2]  # for the chips that take their value from the pot
_MEAN_VALUE: Final = 1.8


class Coloured:
    """The coloured chips of a bag, as they would move in this brew."""

    def __init__(self, brew: Brew) -> None:
        self.strides = strides_of(brew)
        self.count = 0
        self.distance = self.squares = 0.0  # the sums of their strides, and of the squares of those
        for index in range(len(WHITES), len(KNOWN_CHIPS)):
            count, stride = brew.bag[index], self.strides[index]
            if count:
                self.count += count
                self.distance += count * stride
                self.squares += count * stride * stride


@lru_cache(maxsize=512)
def _strides(rules: RoundRules, oranges: int, recalled: tuple[int, ...]) -> list[float]:
    strides = []
    for chip in KNOWN_CHIPS:
        brew = Brew(rules, [oranges + 2] * len(KNOWN_CHIPS), (oranges + 2) * len(KNOWN_CHIPS), False)
        book, pot = rules.actions[chip.index], [ORANGE1] * oranges + [WHITE1]
        if book is not None and book.gives_value:
            pot += _HALF_A_POT
            brew.white = sum([earlier.white for earlier in pot])
            brew.remember(book, recalled[chip.index] if recalled else 0)
        for earlier in pot:
            brew.lay(earlier, 0, "")
        brew.steps = [TURN]
        brew.place(chip, book)
        stride = float(brew.position + sum([aside.value for aside in brew.aside]))
        if brew.steps[-1].kind == CHANCE:
            offers = isinstance(brew.steps[-2], Offer)  # then it is the best of the chips shown
            stride += 0.6 + 0.45 * brew.steps[-1].count if offers else _MEAN_VALUE
        strides.append(stride)
    return strides


def strides_of(brew: Brew) -> list[float]:
    """About how far each chip would carry this pot, found by trying it on a typical one."""
    rules = brew.rules
    recalled: tuple[int, ...] = ()
    if rules.expanded:
        recalled = tuple([brew.recall(book) if book and book.gives_value else 0 for book in rules.actions])
    return _strides(rules, min(brew.count(ORANGE1.colour) + brew.bag[ORANGE1.index] // 2, 3), recalled)


@lru_cache(maxsize=512)
def winnings_of(rules: RoundRules) -> list[tuple[int, int, float]]:
    """The points and rubies that each chip can win as it lands, and how often it does in the middle of the pot."""
    winnings = []
    for chip in KNOWN_CHIPS:
        brew = Brew(rules, [len(_MIDDLE)] * len(KNOWN_CHIPS), len(_MIDDLE) * len(KNOWN_CHIPS), False)
        wins = 0
        for position in _MIDDLE if rules.actions[chip.index] is not None else []:
            before, brew.position = brew.points + brew.rubies, position
            brew.place(chip, rules.actions[chip.index])
            wins += int(brew.points + brew.rubies > before)
        winnings.append((brew.points // max(wins, 1), brew.rubies // max(wins, 1), wins / len(_MIDDLE)))
    return winnings


@lru_cache(maxsize=512)
def landings_of(rules: RoundRules) -> list[list[bool]]:
    """By chip, whether it wins from each position. Empty where that makes no difference."""
    landings = []
    for chip in KNOWN_CHIPS:
        wins = []
        if 0.0 < winnings_of(rules)[chip.index][2] < 1.0:
            for position in range(LAST_SPACE + 1):
                brew = Brew(rules, [1] * len(KNOWN_CHIPS), len(KNOWN_CHIPS), False)
                brew.position = position
                brew.place(chip, rules.actions[chip.index])
                wins.append(brew.points + brew.rubies > 0)
        landings.append(wins)
    return landings


def coloured_in(brew: Brew) -> int:
    coloured = brew.size
    for chip in WHITES:
        coloured -= brew.bag[chip.index]
    return coloured


def mean_stride(brew: Brew) -> float:
    """Of the next chip, white or not."""
    return (Coloured(brew).distance + whites_of(brew).total) / brew.size if brew.size else 0.0
