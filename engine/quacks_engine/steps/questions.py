"""The closed set of things that a rule may want to know about other seats.

The engine answers from the seats that it follows. When those do not settle it, `answer` gives None
and the question waits for someone at the table.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from quacks_engine.chips import BLACK
from quacks_engine.track import rats_due

if TYPE_CHECKING:
    from quacks_engine.player import Player

RATS_DUE: Final = "rats_due"
ROLLS: Final = "rolls"
BLACK_REWARD: Final = "black_reward"  # 0 nothing, 1 a droplet step, 2 a ruby as well
FEWEST_RUBIES: Final = "fewest_rubies"
FEWEST_POINTS: Final = "fewest_points"
LOWEST_DRAW: Final = "lowest_draw"
NEIGHBOUR_EXPLODED: Final = "neighbour_exploded"  # the seat before this one, clockwise

HIGHEST_ANSWER: Final = {
    RATS_DUE: 99,
    ROLLS: 1,
    BLACK_REWARD: 2,
    FEWEST_RUBIES: 1,
    FEWEST_POINTS: 1,
    LOWEST_DRAW: 1,
    NEIGHBOUR_EXPLODED: 1,
}


def black_reward(own: int, neighbours: list[int]) -> int:
    """The answer to `BLACK_REWARD`, from the black chips of one rival or of two neighbours."""
    if len(neighbours) == 1:
        return 2 if own > neighbours[0] else int(own == neighbours[0])
    return int(own > neighbours[0]) + int(own > neighbours[1])


def neighbours(seat: int, seats: int) -> list[int]:
    return [1 - seat] if seats == 2 else [(seat - 1) % seats, (seat + 1) % seats]


def answer(question: str, player: Player, players: list[Player]) -> int | None:
    if question == RATS_DUE:
        leader = 0
        for other in players:
            if not other.followed:
                return None
            if other.score > leader:
                leader = other.score
        return rats_due(player.score, leader)
    if question == BLACK_REWARD:
        blacks = []
        for seat in neighbours(player.seat, len(players)):
            if not players[seat].followed:
                return None
            blacks.append(players[seat].brew.count(BLACK))
        return black_reward(player.brew.count(BLACK), blacks)
    if question == NEIGHBOUR_EXPLODED:
        before = players[player.seat - 1]
        return int(before.brew.exploded) if before.followed else None
    own = _standing(question, player)
    verdict: int | None = 1
    for other in players:
        if not other.followed:
            verdict = None
        elif _standing(question, other) < own:
            return 0
    return verdict


def _standing(question: str, player: Player) -> int:
    """The lowest of these gets a yes."""
    if question == ROLLS:
        return 1 if player.brew.exploded else -player.brew.position
    if question == FEWEST_RUBIES:
        return player.rubies
    if question == FEWEST_POINTS:
        return player.score
    return sum([chip.value for chip in player.brew.shown])
