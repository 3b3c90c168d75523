"""What all patients share: essence, and a row of glasses."""

from __future__ import annotations

from typing import Final, NamedTuple

from quacks_engine.counters import Counter
from quacks_engine.effect import Effect
from quacks_engine.player import Player
from quacks_engine.rewards import NOTHING, Reward

PATIENT: Final = "patient"
ESSENCE: Final = Counter("essence", "essence", "essence", most=10)
NEXT_RATS: Final = Counter("next_rats", "rat next round", "rats next round", most=1, quiet=True)
RAT: Final = Reward(counters=((NEXT_RATS, 1),))


class Glass(NamedTuple):
    """What settling on one space of the alchemist's flask gives."""

    reward: Reward = NOTHING
    number: int = 0  # of whatever the patient's own text speaks of


EMPTY: Final = Glass()


class Patient(Effect):
    kind = PATIENT
    pool = PATIENT
    for_one_seat = True
    glasses: list[Glass] = []  # by space, from 0
    spends: bool = False  # its essence buys things while brewing

    def number_words(self, number: int) -> str:
        """What a glass's number gives."""
        return ""

    def is_as_good(self, number: int, than: int) -> bool:
        """Whether nobody could prefer a glass with the number `than`."""
        return than in (0, number)

    def can_use(self, player: Player, number: int) -> bool:
        return True

    def treat(self, player: Player, number: int) -> None:
        """A glass with this number was taken."""
