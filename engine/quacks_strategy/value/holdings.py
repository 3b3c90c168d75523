"""What pennies, essence and other counters are worth, and a patient, according to the network."""

from __future__ import annotations

from typing import Final

import numpy as np

from quacks_engine.brew import Brew
from quacks_engine.chips import KNOWN_CHIPS
from quacks_engine.effect import Effect
from quacks_engine.patients.patient import ESSENCE, Patient
from quacks_engine.round_rules import RoundRules
from quacks_engine.supply import LAST_ROUND
from quacks_engine.witches.witch import PENNIES, POINTS_A_PENNY, Witch
from quacks_strategy.outline.coloured import DRAWN
from quacks_strategy.value.features import input_for
from quacks_strategy.value.inputs import COUNTS, OWN, Array, Count, Setting
from quacks_strategy.value.network import Network

_GLASS: Final = 0.45  # about the points from one essence more, where the search has yet to reach the count
_MOST_SPACES: Final = 1.5  # that one essence buys
_INPUT: Final = {count: input_for(count.name) for count in COUNTS}
_OWN_COLUMNS: Final = list(OWN.values())


def usual_amount(count: Count) -> int:
    """What prices are measured from."""
    return 2 * count.most // 5


def with_offers(table: Array, setting: Setting) -> None:
    """A seat that has yet to pick its patient gets a share of each that is on offer."""
    for row in table:
        if not row[_OWN_COLUMNS].any():
            for effect in setting.on_offer:
                _adopt(row, effect, 1 / len(setting.on_offer))


def _adopt(row: Array, effect: Effect, share: float) -> None:
    row[OWN[effect]] += share
    for chip in effect.starts_with:
        row[chip.index] += share


class Holdings:
    """Their worth to each seat beyond what `table` has, when `rounds` brews are to come.

    A counter that the network never saw at the start of a round, such as a rat for the next, is worth a space.
    """

    def __init__(
        self,
        network: Network,
        setting: Setting,
        table: Array,
        seat: int,
        rounds: int,
        space: float,
        gained: list[float],
    ) -> None:
        self._fold = network.fold(setting)
        self._setting = setting
        self._table = table
        self._seat = seat
        self._round = LAST_ROUND + 1 - max(rounds, 1)
        self._final = not rounds
        self._space = space
        self._gained = gained
        self._counts = [count for count in setting.counts if count.token or _INPUT[count] in network.trained]
        learned = [count.counter for count in self._counts]
        self._others = [counter for counter in setting.counters if counter not in learned]
        self._worths: list[list[list[float]]] = []  # by count, seat and amount
        self._picks: dict[tuple[int, Effect], float] = {}
        self._undecided = [bool(setting.on_offer and row[_OWN_COLUMNS].max() < 1) for row in table]
        self.essence = 0.0  # one more in this round's count
        if ESSENCE in setting.counters:
            self.essence = _GLASS if rounds else 1.0
        if self._counts:
            self._ask()

    def _ask(self) -> None:
        """No seat reads another's counters, so each question is put for all of them at once."""
        tables = np.repeat(self._table[None], 2 * len(self._counts) + 1, 0)
        for place, count in enumerate(self._counts):
            tables[2 * place + 1, :, count.column] = 0
            tables[2 * place + 2, :, count.column] = count.most
        remaining = self._fold.remaining(tables, self._round)
        answers: list[list[float]] = (remaining[1:] - remaining[0]).tolist()
        for place, count in enumerate(self._counts):
            held: list[float] = self._table[:, count.column].tolist()
            ends = zip(answers[2 * place], answers[2 * place + 1], held, strict=True)
            self._worths.append([self._by_amount(count, none, most, now) for none, most, now in ends])

    def _by_amount(self, count: Count, none: float, most: float, held: float) -> list[float]:
        if count.token:
            least = float(POINTS_A_PENNY) if count.counter is PENNIES else 0.0
            price = max(most - none, least)
            return [0.0, least] if self._final else [-price * held, price * (1.0 - held)]
        each = max(most - none, 0.0) / count.most
        return [each * (amount - held) for amount in range(count.most + 1)]

    def of(self, brew: Brew) -> float:
        value = 0.0
        for place, count in enumerate(self._counts):
            if count.token or not self._final:
                value += self._worths[place][brew.seat][count.read(brew.have(count.counter))]
        if self._final:
            return value
        for counter in self._others:
            value += self._space * brew.have(counter)
        for chip in brew.all_held():
            value += self._space * (1 - DRAWN) * (chip.value - chip.white)  # it is sure to be placed
        if self._undecided[brew.seat]:
            for effect in _own(brew):
                value += self._picked(brew.seat, effect)
        return value

    def _picked(self, seat: int, effect: Effect) -> float:
        """Beyond the mean of those on offer, and without its first chips, which are priced as chips."""
        if effect not in OWN:
            return 0.0
        if (seat, effect) not in self._picks:
            tables, offers = np.repeat(self._table[None], 2, 0), self._setting.on_offer
            for other in offers:
                _adopt(tables[1, seat], other, -1 / len(offers))
            _adopt(tables[1, seat], effect, 1.0)
            before, after = self._fold.remaining(tables, self._round)[:, seat].tolist()
            chips = sum([self._gained[chip.index] for chip in effect.starts_with], 0.0)
            self._picks[seat, effect] = after - before - chips
        return self._picks[seat, effect]

    def _each(self, name: str, seat: int) -> float:
        for place, count in enumerate(self._counts):
            if name == (count.token or count.name):
                return self._worths[place][seat][1] - self._worths[place][seat][0]
        return 0.0

    def price_of(self, effect: Effect) -> float:
        """Of calling it."""
        if not isinstance(effect, Witch) or effect.for_one_round:
            return 0.0
        return self._each(effect.metal, self._seat)

    def spendable(self, brew: Brew) -> float:
        """The spaces that its essence may yet buy: fewer as the whites add up, none once its patient asks no more."""
        for effect in _own(brew):
            if isinstance(effect, Patient) and effect.spends and not brew.recall(effect):
                each = min(self._each(ESSENCE.name, brew.seat) / self._space, _MOST_SPACES)
                return max(brew.limit - brew.white, 0) / brew.limit * (each * brew.have(ESSENCE))
        return 0.0

    def colours_to_come(self, brew: Brew, share: float) -> float:
        """The worth of the essence for new colours, if each chip of the bag is drawn with this chance."""
        missed: dict[str, float] = {}
        placed = brew.colours()
        for chip in KNOWN_CHIPS:
            if brew.bag[chip.index] and not chip.white and chip.colour not in placed:
                missed[chip.colour] = missed.get(chip.colour, 1.0) * (1.0 - share) ** brew.bag[chip.index]
        return self.essence * (len(missed) - sum(missed.values(), 0.0))


def _own(brew: Brew) -> tuple[Effect, ...]:
    rules = brew.rules
    assert isinstance(rules, RoundRules)
    return rules.setup.own
