"""The base game's race for the most black chips."""

from __future__ import annotations

from typing import Final

from quacks_engine.books.black import BlackReward, black_reward
from quacks_engine.brew import Brew
from quacks_engine.chips import BLACK, BLACK1
from quacks_engine.player import Player
from quacks_engine.steps import questions
from quacks_strategy.outline.coloured import coloured_in
from quacks_strategy.payout.terms import Terms
from quacks_strategy.rivals.forecast import Forecast, binomial
from quacks_strategy.value.prices import Worth

_LEVELS: Final = BlackReward().most + 1


class Blacks:
    def __init__(
        self, seat: int, players: list[Player], forecasts: list[Forecast], terms: Terms, worth: Worth
    ) -> None:
        self._seat = seat
        self._seats = len(players)
        self._terms = terms
        self._worths = [  # by the answer to `BlackReward`
            worth.ruby * terms.black_rubies[level] + worth.step * terms.black_steps[level]
            for level in range(_LEVELS)
        ]
        self._blacks = [_black_counts(player.brew, forecasts[player.seat]) for player in players]
        self._settled = len(self._blacks[seat]) == 1
        self._odds: dict[int, list[float]] = {}
        self._denials: dict[int, float] = {}

    def forecast(self, seat: int) -> list[float]:
        """The same as `odds`, over all the counts that the seat may end with."""
        return self._levels(seat, self._blacks[seat], self._blacks)

    def odds(self, seat: int, own: int) -> list[float]:
        """The chance of each answer to `BlackReward`, for a seat that ends with this many."""
        key = own * self._seats + seat
        odds = self._odds.get(key)
        if odds is None:
            odds = self._odds[key] = self._levels(seat, [(own, 1.0)], self._blacks)
        return odds

    def _levels(
        self, seat: int, own: list[tuple[int, float]], all_: list[list[tuple[int, float]]]
    ) -> list[float]:
        odds = [0.0] * _LEVELS
        beside = questions.neighbours(seat, len(all_))
        for count, chance in own:
            if count < self._terms.fewest_blacks:
                odds[0] += chance
                continue
            for left, left_chance in all_[beside[0]]:
                if len(beside) == 1:
                    odds[black_reward(count, [left])] += chance * left_chance
                    continue
                for right, right_chance in all_[beside[1]]:
                    odds[black_reward(count, [left, right])] += chance * left_chance * right_chance
        return odds

    def worth(self, odds: list[float]) -> float:
        value = 0.0
        for level in range(1, _LEVELS):
            value += odds[level] * self._worths[level]
        return value

    def denial(self, own: int) -> float:
        """What ending with this many black chips keeps from the neighbours, beyond what is expected."""
        if self._settled:
            return 0.0
        value = self._denials.get(own)
        if value is None:
            blacks = self._blacks.copy()
            blacks[self._seat] = [(max(own, 0), 1.0)]
            kept = 0.0
            for other in questions.neighbours(self._seat, len(blacks)):
                kept += self.worth(self._levels(other, blacks[other], self._blacks))
                kept -= self.worth(self._levels(other, blacks[other], blacks))
            value = self._denials[own] = kept / (len(blacks) - 1)
        return value


def _black_counts(brew: Brew, forecast: Forecast) -> list[tuple[int, float]]:
    """How many black chips this pot may end with, and the chances."""
    placed, waiting = brew.count(BLACK), brew.bag[BLACK1.index]
    if not waiting or not forecast.coloured:
        return [(placed, 1.0)]
    chances = binomial(waiting, min(forecast.coloured / coloured_in(brew), 1.0))
    return [(placed + count, chance) for count, chance in enumerate(chances)]
