"""The crow skull, which acts as it is placed."""

from __future__ import annotations

from typing import Final

from quacks_engine.brew_state import BrewState
from quacks_engine.chips import BLUE, ORANGE, WHITE1, Chip
from quacks_engine.effect import Book
from quacks_engine.track import LAST_SPACE, RUBY


class CrowSkull(Book):
    title = "Crow skull"
    colour = BLUE
    acts_when_drawn = True


class OfferingSkull(CrowSkull):
    id = "blue:1"
    set = 1
    costs = [5, 10, 19]
    text = "Draw as many chips as its value, and place one of them or none."
    notes = [
        "The rest go back. A short bag offers what it has.",
        "The chip that you place acts, so blues can chain.",
        "A white that you place from the offer counts as usual: it can explode the pot, or be flasked.",
        "You cannot stop or use the flask until you have chosen.",
    ]
    rulings = ["A blue on the pot's last space draws nothing."]
    prompt = "Place one of these chips?"
    draws_more = True

    def act(self, brew: BrewState, chip: Chip) -> None:
        if brew.draws_on():
            brew.offer(self, chip.value)


class CoveringSkull(CrowSkull):
    """It remembers one more than the draws still covered, so above zero means that this draw was."""

    id = "blue:2"
    set = 2
    costs = [5, 10, 19]
    text = "If the pot explodes within the next 1, 2 or 4 chips (its value), you get both points and coins."
    notes = [
        "You still do not roll the die.",
        "Covers do not add up: a new blue leaves you with the longer one.",
        "Every chip drawn uses up one, also a white that is put back and a red that is set aside.",
    ]
    cover_words = "blue covers it: both points and coins are kept"
    counts_draws = True

    def on_draw(self, brew: BrewState) -> None:
        if brew.recall(self) and not brew.exploded:
            brew.remember(self, brew.recall(self) - 1)

    def act(self, brew: BrewState, chip: Chip) -> None:
        if brew.position < LAST_SPACE and not brew.exploded:
            brew.remember(self, max(brew.recall(self), chip.value + 1))

    def covers(self, brew: BrewState) -> bool:
        return brew.recall(self) > 0


class RubySkull(CrowSkull):
    id = "blue:3"
    set = 3
    costs = [4, 8, 14]
    text = "If it lands on a ruby space, take a ruby at once."
    notes = ["Only the landing counts, not a later move by green 3."]

    def act(self, brew: BrewState, chip: Chip) -> None:
        if RUBY[brew.position]:
            brew.win(self, 1, 0)


class ScoringSkull(CrowSkull):
    id = "blue:4"
    set = 4
    costs = [5, 10, 19]
    text = "If it lands on a ruby space, score its value in points at once."
    notes = ["Only the landing counts, not a later move by green 3."]

    def act(self, brew: BrewState, chip: Chip) -> None:
        if RUBY[brew.position]:
            brew.win(self, 0, chip.value)


class PumpkinSkull(CrowSkull):
    id = "blue:5"
    set = 5
    costs = [8, 15, 19]
    text = "If your pot holds at least as many orange chips as its value, score its value in points at once."
    notes = ["An orange6 is one chip."]

    def act(self, brew: BrewState, chip: Chip) -> None:
        if brew.count_real(ORANGE) >= chip.value:
            brew.win(self, 0, chip.value)


class RememberingSkull(CrowSkull):
    id = "blue:6"
    set = 6
    costs = [5, 10, 18]
    text = "Take a ruby at once for each white1 among the 1, 2 or 4 chips (its value) before it."
    rulings = ["It counts chips that are still in the pot, not spaces. One white1 can pay several blues."]

    def act(self, brew: BrewState, chip: Chip) -> None:
        rubies = brew.faces()[-1 - chip.value : -1].count(WHITE1)
        if rubies:
            brew.win(self, rubies, 0)

    def key(self, brew: BrewState) -> object:
        return sum([1 << age for age, chip in enumerate(brew.recent(4)) if chip is WHITE1])


BOOKS: Final[list[Book]] = [OfferingSkull(), CoveringSkull(), RubySkull(), ScoringSkull()]
