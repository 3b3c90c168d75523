"""The pot's 54 spaces and the rat tails of the scoring track."""

from __future__ import annotations

from typing import Final, NamedTuple

LAST_START: Final = 51  # neither the droplet nor the rat stone passes this
LAST_SPACE: Final = 52  # the furthest that a chip can lie
SPOON: Final = 53

COINS: Final[tuple[int, ...]] = (
    0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 15, 16, 16, 17, 17, 18, 18, 19, 19, 20, 20,
    21, 21, 22, 22, 23, 23, 24, 24, 25, 25, 26, 26, 27, 27, 28, 28, 29, 29, 30, 30, 31, 31, 32, 32, 33, 33, 35,
)  # fmt: skip
POINTS: Final[tuple[int, ...]] = (
    0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 6,
    6, 6, 7, 7, 7, 8, 8, 8, 9, 9, 9, 10, 10, 10, 11, 11, 11, 12, 12, 12, 12, 13, 13, 13, 14, 14, 15,
)  # fmt: skip
_RUBY_SPACES: Final = (5, 9, 13, 16, 20, 24, 28, 30, 34, 36, 40, 42, 46, 50, 52)
RUBY: Final[tuple[bool, ...]] = tuple([index in _RUBY_SPACES for index in range(SPOON + 1)])

LAP: Final = 50
RAT_TAILS: Final[tuple[int, ...]] = (1, 4, 7, *range(10, 49, 2))  # each lies just after that score
_TAILS_BELOW: Final = [sum([tail < score for tail in RAT_TAILS]) for score in range(LAP)]


class Space(NamedTuple):
    """A physical place on the pot, 0 to 53, and what it pays as a scoring space."""

    index: int  # type: ignore[assignment]
    coins: int
    points: int
    ruby: bool


TRACK: Final = tuple([Space(i, COINS[i], POINTS[i], RUBY[i]) for i in range(SPOON + 1)])


def rats_due(score: int, leader: int) -> int:
    """The rat tails between a score and the leader's."""
    if score >= leader:
        return 0
    laps = leader // LAP - score // LAP
    return laps * len(RAT_TAILS) + _TAILS_BELOW[leader % LAP] - _TAILS_BELOW[score % LAP]
