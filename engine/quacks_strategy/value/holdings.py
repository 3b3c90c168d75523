"""What the network has no input for: pennies, a patient, essence and other counters.

These are rules of thumb, in points or in spaces of the pot.
"""

from __future__ import annotations

from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import KNOWN_CHIPS
from quacks_engine.effect import Effect
from quacks_engine.patients.patient import ESSENCE, NEXT_RATS, Patient
from quacks_engine.phases import LAST_ROUND
from quacks_engine.round_rules import RoundRules
from quacks_engine.witches.witch import PENNIES, POINTS_A_PENNY, Witch
from quacks_strategy.outline.coloured import DRAWN

# What a penny can be expected to bring if it is kept: with one round to come, and with five or more.
_PENNIES: Final = {
    "silver1": (3.0, 4.5), "silver2": (4.5, 5.5), "silver3": (4.5, 5.5), "silver4": (3.5, 5.0),
    "copper1": (2.0, 2.8), "copper2": (5.5, 6.0), "copper3": (2.0, 3.2), "copper4": (2.2, 3.0),
    "gold1": (5.0, 6.5), "gold2": (8.0, 10.0), "gold3": (3.0, 5.0), "gold4": (2.0, 3.0),
}  # fmt: skip
_OTHER_PENNY: Final = (3.5, 5.0)

# The points that a patient adds to a game, its first chips apart, and the spaces that an essence buys next round.
_PATIENTS: Final = {
    "nervousness": (14.0, 0.5), "ear_worm": (18.5, 0.0), "vampirism": (15.0, 0.0), "chicken_eyes": (15.5, 0.0),
    "carrot_nose": (17.0, 0.7), "wing_ears": (16.5, 0.9), "witchs_hump": (19.5, 1.2), "forgetfulness": (11.0, 0.5),
}  # fmt: skip
_OTHER_PATIENT: Final = (16.0, 0.5)
_LAST_ESSENCE: Final = 5.5  # the points that round 9 usually pays for it
_OTHER_COUNTER: Final = 1.5  # spaces


class Holdings:
    """Their worth to a seat with these rules, when `rounds` brews are to come and a space is worth `space`."""

    def __init__(self, rules: RoundRules, rounds: int, space: float) -> None:
        counters = [counter for effect in rules.effects for counter in effect.counters]
        patients = [effect for effect in rules.setup.own if isinstance(effect, Patient)]
        whole, spaces = _PATIENTS.get(patients[0].id, _OTHER_PATIENT) if patients else _OTHER_PATIENT
        self._pennies = _pennies(rules, rounds) if PENNIES in counters else []
        self._space = space if rounds else 0.0
        each = {ESSENCE: spaces, NEXT_RATS: 1.0}
        self._counters = [(c, each.get(c, _OTHER_COUNTER)) for c in counters if c is not PENNIES]
        self.outlook = 0.0  # what essence is yet to bring
        self.essence = 0.0  # one more in this round's count
        self.later_essence = 0.0  # one more in every later round's
        if ESSENCE in counters:
            a_round = (whole - _LAST_ESSENCE) / (LAST_ROUND - 1)
            self.essence = a_round / 3 if rounds else 1.0
            self.outlook = _LAST_ESSENCE + a_round * (rounds - 1) if rounds else 0.0
            self.later_essence = 1.0 + self.essence * (rounds - 1) if rounds else 0.0
        self._spenders = [(patient, spaces) for patient in patients if patient.spends]

    def of(self, brew: Brew) -> float:
        value = self.outlook
        for token, points in self._pennies:
            value += points if brew.have(PENNIES) & token else 0.0
        for counter, spaces in self._counters:
            value += self._space * spaces * brew.have(counter)
        for chip in brew.all_held():
            value += self._space * (1 - DRAWN) * (chip.value - chip.white)  # it is sure to be placed
        return value

    def price_of(self, effect: Effect) -> float:
        """Of calling it."""
        if not isinstance(effect, Witch) or effect.for_one_round:
            return 0.0
        return self._pennies[PENNIES.tokens.index(effect.metal)][1]

    def spendable(self, brew: Brew) -> float:
        """The spaces that its essence would be worth to a whole brew, unless its patient is to ask no more."""
        return sum(
            [spaces * brew.have(ESSENCE) for patient, spaces in self._spenders if not brew.recall(patient)],
            0.0,
        )


def _pennies(rules: RoundRules, rounds: int) -> list[tuple[int, float]]:
    witches = {
        each.metal: each.id for each in rules.effects if isinstance(each, Witch) and not each.for_one_round
    }
    found = []
    for metal in PENNIES.tokens:
        last, best = _PENNIES.get(witches.get(metal, ""), _OTHER_PENNY)
        kept = last + (best - last) * min(rounds - 1, 4) / 4 if rounds else float(POINTS_A_PENNY)
        found.append((PENNIES.token(metal), kept))
    return found


def colours_to_come(brew: Brew, share: float) -> float:
    """How many colours the pot can expect to gain, if each chip of the bag is drawn with this chance."""
    missed: dict[str, float] = {}
    placed = brew.colours()
    for chip in KNOWN_CHIPS:
        if brew.bag[chip.index] and not chip.white and chip.colour not in placed:
            missed[chip.colour] = missed.get(chip.colour, 1.0) * (1.0 - share) ** brew.bag[chip.index]
    return len(missed) - sum(missed.values())
