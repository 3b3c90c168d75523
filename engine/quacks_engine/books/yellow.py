"""The mandrake, which acts as it is placed."""

from __future__ import annotations

from typing import Final

from quacks_engine.brew_state import BrewState
from quacks_engine.chips import KNOWN_CHIPS, YELLOW, Chip
from quacks_engine.effect import Book
from quacks_engine.rewards import DECLINE, Option, Reward
from quacks_engine.rule import NORMAL_LIMIT
from quacks_engine.track import LAST_SPACE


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

    def act(self, brew: BrewState, chip: Chip) -> None:
        if len(brew.pot) > 1 and brew.faces()[-2].white:
            brew.choose(self)

    def brew_options(self, brew: BrewState) -> list[Option]:
        white = brew.pot[-2]
        return [
            Option(
                "return", text=f"{white.name} goes back in the bag; whites fall to {brew.white - white.value}"
            ),
            Option("keep", text=f"{white.name} stays in the pot"),
        ]

    def brew_chosen(self, brew: BrewState, option: Option) -> None:
        if option.id == "return":
            brew.put_back(len(brew.pot) - 2, self.id)

    def key(self, brew: BrewState) -> object:
        return brew.recent_whites()


class DoublingMandrake(Mandrake):
    """It remembers which chip of the pot is doubled, from 1, so the doubling returns if that is put back."""

    id = "yellow:2"
    set = 2
    costs = [9, 13, 19]
    text = "The next chip that you place moves twice its value."
    notes = [
        "A doubled white counts its printed value. A second yellow is doubled, and doubles the next.",
        "If the doubled chip is put back, the next one is doubled in its place.",
    ]
    rulings = ["Other bonuses are added after the doubling."]
    boosts = KNOWN_CHIPS

    def act(self, brew: BrewState, chip: Chip) -> None:
        if brew.position < LAST_SPACE:
            brew.remember(self, len(brew.pot) + 1)

    def doubles(self, brew: BrewState) -> bool:
        return brew.recall(self) == len(brew.pot) + 1

    def on_leave(self, brew: BrewState, place: int) -> None:
        doubled = brew.recall(self) - 1
        if place < doubled:
            brew.remember(self, doubled)
        elif place == doubled < len(brew.pot):
            brew.remember(self, 0)

    def key(self, brew: BrewState) -> object:
        since = len(brew.pot) + 1 - brew.recall(self)
        return since + 1 if brew.recall(self) and since < max(1, len(brew.recent(1))) else 0


class CalmingMandrake(Mandrake):
    id = "yellow:3"
    set = 3
    costs = [8, 12, 18]
    text = "Your limit is 8 with 1 or 2 yellows in the pot, and 9 with 3 or more."
    rulings = ["Raised limits do not add up: with Living in Luxury it is 9."]

    def act(self, brew: BrewState, chip: Chip) -> None:
        brew.limit = max(brew.limit, self._limit(brew))

    def spares(self, brew: BrewState) -> bool:
        return brew.limit > brew.usual_limit()

    def on_leave(self, brew: BrewState, place: int) -> None:
        if brew.limit > brew.usual_limit():
            brew.limit = max(brew.usual_limit(), min(brew.limit, self._limit(brew)))

    def _limit(self, brew: BrewState) -> int:
        yellows = brew.count(YELLOW)
        return 9 if yellows >= 3 else 8 if yellows else NORMAL_LIMIT


class GrowingMandrake(Mandrake):
    id = "yellow:4"
    set = 4
    costs = [8, 12, 18]
    text = "The round's first, second and third yellow move 1, 2 and 3 further."
    notes = ["Later yellows move only their value."]

    def further(self, brew: BrewState, chip: Chip) -> int:
        place = brew.count(YELLOW) + 1
        return place if place <= 3 else 0


class BorrowingMandrake(Mandrake):
    id = "yellow:5"
    set = 5
    costs = [10, 14, 20]
    text = "Draw one more chip and put it back. The yellow moves further by that chip's value."
    notes = ["The chip has no other effect, even if it is white. A locoweed is worth 1."]
    rulings = [
        "The draw cannot be declined, gives nothing from an empty bag, and uses up none of blue 2's cover."
    ]

    def act(self, brew: BrewState, chip: Chip) -> None:
        brew.choose(self)
        brew.peek(self, 1)

    def brew_options(self, brew: BrewState) -> list[Option]:
        return [Option("move_on", Reward(spaces=chip.value)) for chip in brew.shown]

    def brew_chosen(self, brew: BrewState, option: Option) -> None:
        brew.shown = ()
        brew.move_on(self, option.reward.spaces)


_PAY: Final = Option("pay", Reward(rubies=-1, spaces=3))


class BribingMandrake(Mandrake):
    id = "yellow:6"
    set = 6
    costs = [8, 12, 18]
    text = "You may pay 1 ruby to move it 3 spaces further."
    notes = ["You can pay once for each yellow. A ruby won earlier in this brew will do."]
    prompt = "Pay a ruby to move it on?"

    def act(self, brew: BrewState, chip: Chip) -> None:
        brew.choose(self)

    def brew_options(self, brew: BrewState) -> list[Option]:
        return [_PAY, DECLINE] if brew.purse + brew.rubies > 0 and brew.position < LAST_SPACE else []

    def brew_chosen(self, brew: BrewState, option: Option) -> None:
        if option.id == DECLINE.id:
            brew.declined(self)
        else:
            brew.move_on(self, option.reward.spaces, -option.reward.rubies)


BOOKS: Final[list[Book]] = [CleansingMandrake(), DoublingMandrake(), CalmingMandrake(), GrowingMandrake()]
