"""What all witches share: the pennies, and being called."""

from __future__ import annotations

from typing import Final

from quacks_engine.brew_rules import BrewRules
from quacks_engine.brew_state import BrewState
from quacks_engine.counters import Counter
from quacks_engine.effect import Effect
from quacks_engine.player import Player
from quacks_engine.rewards import NOTHING, Option, Reward
from quacks_engine.supply import LAST_ROUND

METALS: Final = {"silver": ["Silber"], "copper": ["bronze", "Kupfer"], "gold": []}  # with their other names
PENNIES: Final = Counter("pennies", "penny", "pennies", tokens=METALS)
POINTS_A_PENNY: Final = 2
VISITOR: Final = "visitor"  # the pool of those that a card can bring, and the id of calling one


class Pennies(Effect):
    id = "pennies"
    title = "Witch pennies"
    other_titles = ["Hexenpfennige"]
    text = (
        "Everyone has a silver, a copper and a gold penny. Giving one up calls the witch of its metal, so "
        "once a game. At the end, unspent pennies score 2 points each."
    )
    notes = ["You can call several witches in a round, whoever else has called them."]
    rulings = [
        "Answer any open choice before you call a witch. She must have something to do.",
        "After brewing, calls go in turn order, and a witch sees the pot without the chips that purple took.",
        "Pennies are scored last, before the tie-break.",
        "Beginning again under A Second Chance gives back a penny spent in the first attempt.",
    ]
    counters = [PENNIES]
    phases = ["last_points"]

    def in_phase(self, player: Player, phase: str) -> None:
        left = player.brew.have(PENNIES).bit_count()
        if left and player.supply.round == LAST_ROUND:
            player.gain(Reward(points=POINTS_A_PENNY * left), self.id)


class Witch(Effect):
    """A visiting witch is a second object of her class, who asks no penny and stays for one round."""

    kind = "witch"
    metal: str = ""
    when: str = ""  # she can be called

    def __init__(self, visiting: bool = False) -> None:
        super().__init__()
        self.home = self.id
        self.for_one_round = visiting
        self.pool = VISITOR if visiting else self.metal
        if visiting:
            self.id = f"{self.home}:visiting"
            self.needs = "herb_witches"
        else:
            self.other_titles = [f"{name} {self.id[-1]}" for name in [self.metal, *METALS[self.metal]]]

    def suits(self, rules: BrewRules) -> bool:
        return super().suits(rules) and not (self.for_one_round and self.home in rules.in_play)

    def can_call(self, brew: BrewState) -> bool:
        if self.for_one_round:
            return not self.was_called(brew)
        return bool(brew.have(PENNIES) & PENNIES.token(self.metal))

    def was_called(self, brew: BrewState) -> bool:
        """This round."""
        return bool(brew.recall(self, "called"))

    def calling(self, does: str, reward: Reward = NOTHING) -> list[Option]:
        """The option of calling her. The penny is not part of `reward`."""
        price = "free" if self.for_one_round else f"{self.metal} penny"
        return [Option(self.pool, reward, f"call the {self.title} ({price}): {does}")]

    def acted(self, player: Player, option: Option) -> None:
        self.call(player.brew)
        player.gain(option.reward, self.id)

    def call(self, brew: BrewState) -> None:
        brew.remember(self, 1, "called")
        brew.note(self, f"called the {self.title}")
        if not self.for_one_round:
            brew.set_counter(PENNIES, brew.have(PENNIES) - PENNIES.token(self.metal))
