"""Locoweed, which has no printed value. Its book says how far it moves, as it is placed."""

from __future__ import annotations

from typing import Final

from quacks_engine.brew_state import INERT, BrewState
from quacks_engine.chips import LOCOWEED, LOCOWEED1, Chip
from quacks_engine.counters import Counter
from quacks_engine.effect import Book
from quacks_engine.patients.patient import ESSENCE
from quacks_engine.player import Player
from quacks_engine.pot_options import returns
from quacks_engine.rewards import DECLINE, Option

NAMES: Final[dict[str, list[str]]] = {LOCOWEED: ["locoweed", "fool's herb", "Narrenkraut"]}


class Locoweed(Book):
    title = "Locoweed"
    colour = LOCOWEED
    acts_when_drawn = True
    gives_value = True


class RatLocoweed(Locoweed):
    """It remembers how far the rat stone moved."""

    id = "locoweed:5"
    set = 5
    costs = [8]
    text = "Moves 1 more than your rats this round, and 4 at most."
    notes = ["Count the spaces that your rat stone really moved, after the card."]
    rulings = ["Yellow 2 doubles it after the cap of 4."]

    def before_begin(self, player: Player) -> None:
        player.brew.remember(self, player.rat_stone() - player.droplet)

    def further(self, brew: BrewState, chip: Chip) -> int:
        return min(brew.recall(self), 3)


class CopyingLocoweed(Locoweed):
    id = "locoweed:6"
    set = 6
    costs = [10]
    text = (
        "Takes the value and the action of the last chip in your pot that is not white. With none it moves 1."
    )
    rulings = [
        "It copies the printed value, and bonuses are worked out afresh. After another locoweed it copies what "
        "that one copied.",
        "For the rest of the round, the copied colour's own book takes it for that chip. Everything else "
        "sees locoweed, so red 1, blue 5 and Pumpkin Patch Party count no orange, and purple cannot trade "
        "it.",
        "A copied action can be declined as the original could. Under red 2, a copy of a red just moves its "
        "value.",
    ]

    def copies(self, brew: BrewState, chip: Chip) -> Chip:
        for face in reversed(brew.faces()):
            if not face.white and face is not INERT:
                return face
        return chip

    def key(self, brew: BrewState) -> object:
        return self.copies(brew, LOCOWEED1)


class EssenceLocoweed(Locoweed):
    id = "locoweed:7"
    set = 7
    costs = [11]
    text = "Moves 1. Each locoweed in your pot adds 1 essence, besides the 1 for its colour."
    rulings = ["One placed by Strong Ingredient counts as a colour, but adds no more."]

    def adds_to(self, player: Player, counter: Counter) -> int:
        return player.brew.count(LOCOWEED) if counter is ESSENCE else 0


class ColourLocoweed(Locoweed):
    id = "locoweed:8"
    set = 8
    costs = [16]
    text = "Moves 1 for each colour in your pot other than white. Locoweed itself always counts."

    def further(self, brew: BrewState, chip: Chip) -> int:
        return len({other.colour for other in brew.real() if not other.white and other is not chip})


class ReturningLocoweed(Locoweed):
    id = "locoweed:9"
    set = 9
    costs = [10]
    text = "Moves 1. You may then return a chip that is not white from your pot to your bag."
    notes = ["The other chips stay where they lie."]
    rulings = [
        "It can return an earlier locoweed but not itself, so that brewing always ends.",
        "Returning a chip takes back no reward, doubling or cover, though books stop counting it. Drawn "
        "once more, it acts once more.",
    ]
    prompt = "Return a chip to your bag?"

    def act(self, brew: BrewState, chip: Chip) -> None:
        brew.choose(self)

    def _returns(self, brew: BrewState) -> dict[Option, int]:
        return returns(brew.pot[:-1], [chip for chip in brew.pot if not chip.white])

    def brew_options(self, brew: BrewState) -> list[Option]:
        options = list(self._returns(brew))
        return [*options, DECLINE] if options else []

    def brew_chosen(self, brew: BrewState, option: Option) -> None:
        if option.id == DECLINE.id:
            brew.declined(self)
        else:
            brew.put_back(self._returns(brew)[option], self.id)

    def key(self, brew: BrewState) -> object:
        in_reach = brew.bag[LOCOWEED1.index] or brew.count(LOCOWEED) or brew.held or brew.aside
        return brew.layout() if in_reach else 0


class WhiteLocoweed(Locoweed):
    id = "locoweed:10"
    set = 10
    costs = [12]
    text = "Moves as far as the whites in your pot add up to, and at least 1."

    def further(self, brew: BrewState, chip: Chip) -> int:
        return max(brew.white - 1, 0)
