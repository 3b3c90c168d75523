"""The toadstool, which acts as it is placed."""

from __future__ import annotations

from typing import Final

from quacks_engine.brew_state import BrewState
from quacks_engine.chips import ORANGE, RED, WHITE1, Chip, chip_named
from quacks_engine.effect import Book
from quacks_engine.player import Player
from quacks_engine.rewards import DECLINE, Option


class Toadstool(Book):
    title = "Toadstool"
    colour = RED
    acts_when_drawn = True


class PumpkinToadstool(Toadstool):
    id = "red:1"
    set = 1
    costs = [6, 10, 16]
    text = "Moves 1 further with 1 or 2 oranges in your pot, and 2 further with 3 or more."
    notes = ["Only oranges placed before it count."]

    def further(self, brew: BrewState, chip: Chip) -> int:
        oranges = brew.count_real(ORANGE)
        return 2 if oranges >= 3 else min(oranges, 1)


class WaitingToadstool(Toadstool):
    """It remembers when there is no later round to keep a chip for."""

    id = "red:2"
    set = 2
    costs = [4, 8, 14]
    text = (
        "Set aside when drawn. After brewing, place it, keep it for a later round, or return it to the bag."
    )
    notes = [
        "You choose once everyone has stopped, in turn order and before the die, even if you exploded.",
        "A red placed then can push a green out of your last two chips. A kept one stays out of the bag.",
    ]
    rulings = [
        "It is placed at its plain value, even on a full pot. It leaves yellow 2's doubling for the next "
        "chip.",
        "A red picked from blue 1's offer is set aside too.",
    ]
    prompt = "What happens to this chip beside your pot?"

    def sets_aside(self) -> bool:
        return True

    def after_brewing(self, player: Player) -> None:
        brew = player.brew
        if brew.aside or brew.kept:
            brew.aside, brew.kept = tuple(sorted(brew.aside + brew.kept)), ()
            self.settle_aside(player)

    def settle_aside(self, player: Player) -> None:
        for _ in player.brew.aside:
            player.brew.choose(self)
        if not player.looks_ahead():
            player.brew.remember(self, 1)

    def brew_options(self, brew: BrewState) -> list[Option]:
        chip = brew.aside[-1]
        options = [Option("place", text=f"{chip.name} goes in the pot")]
        if not brew.recall(self):
            options.append(Option("keep", text=f"{chip.name} waits for the end of a later round"))
        return [*options, Option("return", text=f"{chip.name} goes back in the bag")]

    def brew_chosen(self, brew: BrewState, option: Option) -> None:
        chip, brew.aside = brew.aside[-1], brew.aside[:-1]
        if option.id == "place":
            brew.lay(chip, chip.value, self.id)
        elif option.id == "keep":
            brew.kept = (chip, *brew.kept)
            brew.tell("kept", self.id, chip)
        else:
            brew.add(chip)
            brew.tell("put_back", self.id, chip)


class FollowingToadstool(Toadstool):
    id = "red:3"
    set = 3
    costs = [5, 9, 15]
    text = "Directly after a white, it also moves that white's value."
    notes = ["The white must be the last chip that is still in the pot."]

    def further(self, brew: BrewState, chip: Chip) -> int:
        return brew.faces()[-1].white if brew.pot else 0

    def key(self, brew: BrewState) -> object:
        return brew.recent_whites()


class BoostingToadstool(Toadstool):
    id = "red:4"
    set = 4
    costs = [7, 11, 17]
    text = "Once a red is in your pot, each later white1 moves 2."
    notes = ["More reds add nothing, and a white1 still counts 1 towards the limit."]
    rulings = ["If you decline a red's action, the whites wait for the next red."]
    boosts = [WHITE1]

    def act(self, brew: BrewState, chip: Chip) -> None:
        brew.remember(self, 1)

    def bonus(self, brew: BrewState, chip: Chip) -> int:
        return brew.recall(self)

    def on_leave(self, brew: BrewState, place: int) -> None:
        if brew.recall(self) and not brew.count(RED):
            brew.remember(self, 0)


class MatchingToadstool(Toadstool):
    id = "red:5"
    set = 5
    costs = [6, 11, 18]
    text = "Moves as far as the highest red in your pot is worth, if that is more than its own value."
    rulings = ["Yellow 2 doubles the whole of that value."]
    gives_value = True

    def further(self, brew: BrewState, chip: Chip) -> int:
        return max([red.value for red in [*brew.faces(), chip] if red.colour == RED]) - chip.value


_WHETHER: Final = 0
_SETTING_ASIDE: Final = 1
_PLACING: Final = 2


class DrawingToadstool(Toadstool):
    id = "red:6"
    set = 6
    costs = [7, 11, 17]
    text = (
        "Draw one more chip and set it aside. You must place it this round, but you choose when: "
        "before or after you stop, even after an explosion."
    )
    rulings = [
        "You may decline before drawing. A red on the pot's last space draws nothing.",
        "A white beside the pot counts only once it is placed. It can then explode the pot, even after you "
        "stop.",
        "Before you stop, placing it works just as drawing it would. When stirring, do it between stirs.",
        "Several chips can wait at once, and an empty bag does not stop you while one does.",
        "Those still waiting when all have stopped go in by turn order, before Strong Ingredient. They act, "
        "but blue 1 and red 6 draw nothing, there is no flask, and yellow 1 undoes no explosion.",
    ]
    prompt = "What next?"
    draws_more = True
    phases = ["waiting_chips"]

    def act(self, brew: BrewState, chip: Chip) -> None:
        if brew.draws_on() and brew.size:
            brew.choose(self, _WHETHER)

    def brew_options(self, brew: BrewState) -> list[Option]:
        if brew.which_choice() == _WHETHER:
            return [Option("draw_aside", text="draw a chip, which you must place this round"), DECLINE]
        if brew.which_choice() == _SETTING_ASIDE:
            return [Option("set_aside") for _ in brew.shown]
        return self.brew_actions(brew)

    def brew_chosen(self, brew: BrewState, option: Option) -> None:
        if option.id == DECLINE.id:
            brew.declined(self)
        elif option.id == "draw_aside":
            brew.choose(self, _SETTING_ASIDE)
            brew.peek(self, 1)
        elif option.id == "set_aside":
            chip, brew.shown = brew.shown[0], ()
            brew.set_aside(self, chip)
        else:
            self.brew_acted(brew, option)

    def brew_actions(self, brew: BrewState) -> list[Option]:
        return [
            Option(f"place_{chip.name}", text=f"place the {chip.name} from beside your pot")
            for chip in dict.fromkeys(brew.aside)
        ]

    def brew_acted(self, brew: BrewState, option: Option) -> None:
        chip, aside = chip_named(option.id.removeprefix("place_")), list(brew.aside)
        aside.remove(chip)
        brew.aside = tuple(aside)
        brew.add(chip)
        brew.note(self, f"took {chip.name} from beside the pot")
        brew.take(chip)

    def in_phase(self, player: Player, phase: str) -> None:
        self.settle_aside(player)

    def settle_aside(self, player: Player) -> None:
        for _ in player.brew.aside:
            player.brew.choose(self, _PLACING)


BOOKS: Final[list[Book]] = [PumpkinToadstool(), WaitingToadstool(), FollowingToadstool(), BoostingToadstool()]
