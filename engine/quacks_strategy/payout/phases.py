"""How far through its round a seat has come."""

from __future__ import annotations

from typing import Final

from quacks_engine.game import Game
from quacks_engine.phases import PHASE_NUMBERS, PHASES
from quacks_engine.player import Player
from quacks_engine.supply import LAST_ROUND

BREWING: Final = PHASE_NUMBERS["brewing"]
AFTER_BREWING: Final = PHASE_NUMBERS["after_brewing"]
CARD_AFTER_BREWING: Final = PHASE_NUMBERS["card_after_brewing"]
DIE_RACE: Final = PHASE_NUMBERS["die"]
STEP_C: Final = PHASE_NUMBERS["ruby"]
STEP_D: Final = PHASE_NUMBERS["points"]
STEP_E: Final = PHASE_NUMBERS["shopping"]
STEP_F: Final = PHASE_NUMBERS["rubies"]
ROUND_END: Final = PHASE_NUMBERS["round_end"]
LAST_POINTS: Final = PHASE_NUMBERS["last_points"]


def stage_of(game: Game) -> int:
    """0 before the round's brewing, 1 during it and 2 after."""
    return int(game.phase >= BREWING) + int(game.phase > BREWING)


def next_phase(game: Game, player: Player) -> int:
    """The first phase that this seat has not entered. A friend's round is always still to be scored."""
    if not player.followed:
        return next_phase(game, game.order[0]) if game.phase < BREWING else game.content.next_phase[BREWING]
    if game.round == 0:
        return 1
    for other in game.order[: game.entered]:
        if other.seat == player.seat:
            return game.content.next_phase[game.phase] or len(PHASES)
    return game.phase


def brews_on(player: Player) -> bool:
    """Whether a book or the card would let this seat add to its pot once it has finished."""
    twin = player.copy(player.supply.copy())
    twin.brew.steps.clear()
    for phase in range(BREWING + 1, CARD_AFTER_BREWING + 1):
        PHASES[phase].enter(twin, LAST_ROUND)
    return bool(twin.brew.steps)
