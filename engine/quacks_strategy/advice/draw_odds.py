"""How often coloured chips come up, exactly, for a seat that draws until its whites reach the usual limit."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import comb, prod

from quacks_engine.books.black import black_reward
from quacks_engine.rule import NORMAL_LIMIT

Whites = tuple[int, ...]  # how many white1, white2 and white3


@lru_cache(maxsize=1024)
def _whites_drawn(whites: Whites, room: int) -> dict[int, float]:
    """The chance of each number of whites. A bag that runs out counts one more, which comes after every chip."""
    if room <= 0 or not any(whites):
        return {int(room > 0): 1.0}
    chances: dict[int, float] = {}
    for kind, count in enumerate(whites):
        left = tuple([number - (other == kind) for other, number in enumerate(whites)])
        for more, chance in _whites_drawn(left, room - kind - 1).items() if count else ():
            chances[more + 1] = chances.get(more + 1, 0.0) + chance * count / sum(whites)
    return chances


@lru_cache(maxsize=256)
def chips_drawn(whites: Whites, owned: int) -> list[float]:
    """The chance that 0, 1, 2 ... of `owned` coloured chips come up.

    Each lies in one of the gaps between the whites, and every filling of the gaps is as likely as any other.
    """
    gaps = sum(whites) + 1

    def fillings(chips: int, among: int) -> int:
        return comb(chips + among - 1, chips) if among else int(not chips)

    ends = _whites_drawn(whites, NORMAL_LIMIT).items()
    return [
        sum([chance * fillings(drawn, end) * fillings(owned - drawn, gaps - end) for end, chance in ends])
        / fillings(owned, gaps)
        for drawn in range(owned + 1)
    ]


def comes_up(whites: Whites) -> float:
    """The chance for any one coloured chip, however many others there are."""
    return chips_drawn(whites, 1)[1]


def black_wins(own: list[float], beside: Sequence[list[float]], reward: int, *, needs_one: bool) -> float:
    """The chance of black's droplet step (1) or its ruby (2), from each pot's chances of so many blacks."""
    return sum(
        [
            own[mine] * prod([chances[count] for chances, count in zip(beside, theirs, strict=True)])
            for mine in range(needs_one, len(own))
            for theirs in product(*[range(len(chances)) for chances in beside])
            if black_reward(mine, list(theirs)) >= reward
        ]
    )
