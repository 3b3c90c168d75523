"""How far a round has come."""

from quacks_engine import TABLE, Game, View
from quacks_engine.phases import PHASE_NUMBERS
from quacks_engine.text.amounts import listed


def reached(game: Game, phase: str) -> bool:
    return game.over or game.phase >= PHASE_NUMBERS[phase]


def passed(game: Game, phase: str) -> bool:
    return game.over or game.phase > PHASE_NUMBERS[phase]


def awaits_card(game: Game) -> bool:
    return game.pending(TABLE) is not None


def before_card(game: Game) -> bool:
    """Whether this round's card is still to come, perhaps after a choice of patient."""
    return awaits_card(game) or (game.options.fortune_cards and not reached(game, "reveal"))


def has_brewed(game: Game, seat: int) -> bool:
    """Whether the seat has stopped or exploded in this round."""
    return passed(game, "brewing") or (reached(game, "brewing") and not View(game, seat).brew().is_brewing())


def has_drawn(game: Game, seat: int) -> bool:
    return View(game, seat).brew().drawn


def friends_of(game: Game) -> list[int]:
    return [player.seat for player in game.players if not player.followed]


def names_of(game: Game, seats: list[int]) -> str:
    return listed([game.players[seat].name for seat in seats])


def followed_seats(game: Game) -> list[int]:
    """In turn order."""
    return [player.seat for player in game.order]
