"""What the chips still in a rival's bag may win it in the last round, apart from their spaces."""

from __future__ import annotations

from typing import Final

from quacks_engine.chips import KNOWN_CHIPS, PURPLE1
from quacks_engine.player import Player
from quacks_strategy.outline.coloured import coloured_in, winnings_of
from quacks_strategy.payout.last_round import LateGain
from quacks_strategy.payout.payout import Payout
from quacks_strategy.payout.phases import AFTER_BREWING
from quacks_strategy.payout.tally import Tally
from quacks_strategy.rivals.forecast import Forecast, binomial

_UNLIKELY: Final = 0.001


def late_gains(tally: Tally, player: Player, forecast: Forecast) -> list[LateGain]:
    """Each chip is taken to come or not by itself."""
    found, brew = [(0, 0, 1.0)], player.brew
    if not forecast.coloured:
        return found
    share = min(forecast.coloured / coloured_in(brew), 1.0)
    winnings = winnings_of(brew.rules)
    for chip in KNOWN_CHIPS:
        points, won, chance = winnings[chip.index]
        if chance and brew.bag[chip.index]:
            landings = binomial(brew.bag[chip.index], share * chance)
            found = _both(found, [(count * points, count * won, odds) for count, odds in enumerate(landings)])
    if brew.bag[PURPLE1.index]:
        chances = binomial(brew.bag[PURPLE1.index], share)
        payouts = [_with_purples(tally, player, count, int(forecast.spaces)) for count in range(len(chances))]
        gains = [
            (
                max(round(payout.goods - payouts[0].goods), 0),
                max(payout.rubies - payouts[0].rubies, 0),
                chances[count],
            )
            for count, payout in enumerate(payouts)
        ]
        found = _both(found, gains)
    return found


def _with_purples(tally: Tally, player: Player, count: int, spaces: int) -> Payout:
    """The payout with this many more purples, spread over these spaces."""
    twin = player.copy(player.supply)
    twin.brew.steps.clear()
    twin.brew.shown = ()
    for _ in range(count):
        twin.brew.lay(PURPLE1, max(spaces // (count + 1), 1), "")
    for _ in range(2):
        twin.brew.lay(KNOWN_CHIPS[0], 0, "")  # so that every count ends on the same two chips
    return tally.payout(twin, AFTER_BREWING)


def _both(first: list[LateGain], second: list[LateGain]) -> list[LateGain]:
    chances: dict[tuple[int, int], float] = {}
    total = 0.0
    for points, rubies, chance in first:
        for more_points, more_rubies, share in second:
            if chance * share > _UNLIKELY:
                key = (points + more_points, rubies + more_rubies)
                chances[key] = chances.get(key, 0.0) + chance * share
                total += chance * share
    return [(key[0], key[1], chance / total) for key, chance in chances.items()]
