"""The mandrake, which acts as it is placed."""

from __future__ import annotations

from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import CHIPS, YELLOW, Chip
from quacks_engine.effect import Book
from quacks_engine.rewards import Option
from quacks_engine.steps.brewing import BrewChoice


class Mandrake(Book):
    title = "Mandrake"
    colour = YELLOW
    acts_when_drawn = True


class CleansingMandrake(Mandrake):
    id = "yellow:1"
    set = 1
    costs = [8, 12, 18]
    text = "Directly after a white, you may return that white to your bag."
    notes = ["The yellow stays where it landed, the gap stays empty, and your white total drops."]
    prompt = "Return the white before it?"

    def act(self, brew: Brew, chip: Chip) -> None:
        if len(brew.pot) > 1 and brew.pot[-2].white:
            brew.steps.append(BrewChoice(self))

    def brew_options(self, brew: Brew) -> list[Option]:
        white = brew.pot[-2]
        return [
            Option(
                "return", text=f"{white.name} goes back in the bag; whites fall to {brew.white - white.value}"
            ),
            Option("keep", text=f"{white.name} stays in the pot"),
        ]

    def brew_chosen(self, brew: Brew, option: Option) -> None:
        if option.id == "return":
            brew.put_back(len(brew.pot) - 2, self.id)

    def key(self, brew: Brew) -> int:
        return brew.recent_whites()


class DoublingMandrake(Mandrake):
    """It remembers how many chips lay in the pot, so the doubling returns if the next is put back."""

    id = "yellow:2"
    set = 2
    costs = [9, 13, 19]
    text = "The next chip that you place moves twice its value."
    notes = [
        "A doubled white counts its printed value. A second yellow is doubled, and doubles the next.",
        "If the doubled chip is put back, the next one is doubled in its place.",
    ]
    rulings = ["Other bonuses are added after the doubling."]
    boosts = list(CHIPS)

    def act(self, brew: Brew, chip: Chip) -> None:
        brew.remember(self, len(brew.pot))

    def bonus(self, brew: Brew, chip: Chip) -> int:
        return chip.value if 0 < brew.recall(self) == len(brew.pot) else 0

    def key(self, brew: Brew) -> int:
        since = len(brew.pot) - brew.recall(self)
        return since + 1 if brew.recall(self) and since < len(brew.recent(1)) else 0


class CalmingMandrake(Mandrake):
    id = "yellow:3"
    set = 3
    costs = [8, 12, 18]
    text = "Your limit is 8 with 1 or 2 yellows in the pot, and 9 with 3 or more."
    rulings = ["Raised limits do not add up: with Living in Luxury it is 9."]

    def act(self, brew: Brew, chip: Chip) -> None:
        brew.limit = max(brew.limit, 9 if brew.count(YELLOW) >= 3 else 8)

    def spares(self, brew: Brew) -> bool:
        return brew.limit > brew.rules.limit


class GrowingMandrake(Mandrake):
    id = "yellow:4"
    set = 4
    costs = [8, 12, 18]
    text = "The round's first, second and third yellow move 1, 2 and 3 further."
    notes = ["Later yellows move only their value."]

    def further(self, brew: Brew, chip: Chip) -> int:
        place = brew.count(YELLOW) + 1
        return place if place <= 3 else 0


BOOKS: Final[list[Book]] = [CleansingMandrake(), DoublingMandrake(), CalmingMandrake(), GrowingMandrake()]
