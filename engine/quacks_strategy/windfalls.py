"""What the chips still in a rival's bag may win it in the last round, apart from their spaces."""

from __future__ import annotations

from typing import Final

from quacks_engine.chips import CHIPS, PURPLE1
from quacks_engine.player import Player
from quacks_strategy.haul import AFTER_BREWING, Haul, Tally
from quacks_strategy.outlook import Outlook, binomial, coloured_in, winnings_of

Windfall = tuple[int, int, float]  # points, rubies, and the chance of them

_UNLIKELY: Final = 0.001


def windfalls(tally: Tally, player: Player, outlook: Outlook, rubies: float) -> list[Windfall]:
    """Each chip is taken to come or not by itself. `rubies` is what else the rival can expect."""
    whole = int(rubies + 1e-9)
    part = max(rubies - whole, 0.0)
    found = [(0, whole, 1.0 - part), (0, whole + 1, part)] if part > 1e-6 else [(0, whole, 1.0)]
    brew = player.brew
    if not outlook.coloured:
        return found
    share = min(outlook.coloured / coloured_in(brew), 1.0)
    winnings = winnings_of(brew.rules)
    for chip in CHIPS:
        points, won, chance = winnings[chip.index]
        if chance and brew.bag[chip.index]:
            landings = binomial(brew.bag[chip.index], share * chance)
            found = _both(found, [(count * points, count * won, odds) for count, odds in enumerate(landings)])
    if brew.bag[PURPLE1.index]:
        chances = binomial(brew.bag[PURPLE1.index], share)
        hauls = [_with_purples(tally, player, count, int(outlook.spaces)) for count in range(len(chances))]
        gains = [
            (
                max(round(haul.goods - hauls[0].goods), 0),
                max(haul.rubies - hauls[0].rubies, 0),
                chances[count],
            )
            for count, haul in enumerate(hauls)
        ]
        found = _both(found, gains)
    return found


def _with_purples(tally: Tally, player: Player, count: int, spaces: int) -> Haul:
    """The haul with this many more purples, spread over these spaces."""
    twin = player.copy(player.supply)
    twin.brew.steps.clear()
    twin.brew.shown = ()
    for _ in range(count):
        twin.brew.lay(PURPLE1, max(spaces // (count + 1), 1), "")
    for _ in range(2):
        twin.brew.lay(CHIPS[0], 0, "")  # so that every count ends on the same two chips
    return tally.haul(twin, AFTER_BREWING)


def _both(first: list[Windfall], second: list[Windfall]) -> list[Windfall]:
    chances: dict[tuple[int, int], float] = {}
    total = 0.0
    for points, rubies, chance in first:
        for more_points, more_rubies, share in second:
            if chance * share > _UNLIKELY:
                key = (points + more_points, rubies + more_rubies)
                chances[key] = chances.get(key, 0.0) + chance * share
                total += chance * share
    return [(key[0], key[1], chance / total) for key, chance in chances.items()]
