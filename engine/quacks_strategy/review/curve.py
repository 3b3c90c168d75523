"""How each seat's chance of winning moved over a game."""

from __future__ import annotations

from typing import Final

from quacks_engine import Game, Record, View
from quacks_engine.phases import PHASE_NUMBERS
from quacks_engine.supply import LAST_ROUND

_BREWING: Final = PHASE_NUMBERS["brewing"]


def win_curves(record: Record) -> dict[int, list[tuple[float, float]]]:
    """For each followed seat: rounds played and its chance then. A finished game ends with the result."""
    from quacks_strategy.search.analysis import evaluate  # late, since it loads numpy

    moments: dict[int, Game] = {}
    for game, _ in record.walk():
        played = LAST_ROUND if game.over else game.round - 1
        moments = {rounds: moment for rounds, moment in moments.items() if rounds <= played}  # corrected back
        if played < 0:
            continue
        # At a real table, friends' scores are reported at any time up to the round's first draw.
        waiting = game.phase <= _BREWING and not any([player.beats for player in game.order])
        if game.over or played not in moments or (record.unfollowed and waiting):
            moments[played] = game.copy(history=False)
    curves: dict[int, list[tuple[float, float]]] = {
        seat: [] for seat in range(len(record.names)) if seat not in record.unfollowed
    }
    heard = dict.fromkeys(record.unfollowed, 0)
    for played, game in moments.items():
        before, heard = heard, {seat: game.players[seat].score for seat in heard}
        if played and not game.over and any([heard[seat] == before[seat] for seat in heard]):
            continue  # a friend's score that has not moved was not reported, and would flatter the chance
        chances = {seat: evaluate(View(game, seat)).win_chance for seat in curves}
        total = 1.0 if record.unfollowed else sum(chances.values()) or 1.0
        for seat, chance in chances.items():
            curves[seat].append((played, chance / total))
    return curves
