"""The four patients whose glasses are all that they give."""

from __future__ import annotations

from typing import Final

from quacks_engine.brew_state import BrewState
from quacks_engine.chips import ORANGE1, RED1, chip_named, upgrades
from quacks_engine.patients.patient import EMPTY, ESSENCE, RAT, Glass, Patient
from quacks_engine.player import Player
from quacks_engine.pot_options import swaps_in_place
from quacks_engine.rewards import DECLINE, NOTHING, Option, Reward
from quacks_engine.round_rules import rules_of
from quacks_engine.shop import Buy
from quacks_engine.steps.brewing import DRAWING, EXTRA_DRAWS
from quacks_engine.steps.step import Errand
from quacks_engine.text.amounts import plural


class Nervousness(Patient):
    id = "nervousness"
    title = "Nervousness"
    other_titles = ["Jumpiness", "Schreckhaftigkeit"]
    text = (
        "Before your next brew, draw as many chips as your glass shows, put the whites back and lay out the "
        "rest. You may place one of those in place of any draw."
    )
    notes = ["You cannot place one after an explosion. Under red 2, reds are set aside as usual."]
    rulings = [
        "The chips are drawn after the card and the rats, and before any starter.",
        "Placing one counts as a draw, and in a stir it is your secret choice.",
        "With one left to place, an empty bag does not stop you. Unused ones go back only when the round ends.",
        "Beginning again under A Second Chance gives you the same chips.",
    ]
    glasses = [EMPTY, Glass(RAT), *[Glass(NOTHING, chips) for chips in (1, 2, 3, 4, 5, 6, 7, 8, 10)]]
    pile = "laid out"
    phases = ["before_brewing", "round_end"]
    replaces_draw = True

    def number_words(self, number: int) -> str:
        return f"draw {plural(number, 'chip')} to lay out next round"

    def is_as_good(self, number: int, than: int) -> bool:
        return number >= than

    def in_phase(self, player: Player, phase: str) -> None:
        brew = player.brew
        chips = self.glasses[brew.have(ESSENCE)].number
        if phase == "round_end":
            for chip in brew.holding(self):
                brew.release(self, chip)
        elif chips:
            player.steps.append(Errand(self))
            brew.peek(self, chips)

    def errand(self, player: Player, count: int) -> None:
        brew = player.brew
        coloured, brew.shown = [chip for chip in brew.shown if not chip.white], ()
        for chip in coloured:
            book = brew.rules.actions[chip.index]
            if book is not None and book.sets_aside():
                brew.set_aside(book, chip)
            else:
                brew.hold(self, chip)
        if brew.holding(self):
            brew.note(self, f"laid out {', '.join([chip.name for chip in brew.holding(self)])}")

    def brew_actions(self, brew: BrewState) -> list[Option]:
        return [
            Option(f"use_{chip.name}", text=f"place your laid-out {chip.name} in place of a draw")
            for chip in dict.fromkeys(brew.holding(self))
            if brew.has_room()
        ]

    def brew_acted(self, brew: BrewState, option: Option) -> None:
        chip = chip_named(option.id.removeprefix("use_"))
        brew.release(self, chip)
        brew.note(self, f"took the laid-out {chip.name}")
        brew.take(chip)


class EarWorm(Patient):
    """It remembers that its draws have begun. No other chip is placed later in the round."""

    id = "ear_worm"
    title = "Ear Worm"
    other_titles = ["Earworm", "Ohrwurm"]
    text = (
        "At once, draw and place as many more chips as your glass shows. They act, but cannot explode the "
        "pot."
    )
    notes = ["A red that red 2 sets aside counts as one of them."]
    rulings = [
        "The draws cannot be declined. They end early with an empty bag, or with a full pot and no bowl.",
        "An exploded pot draws too, and stays exploded. The die and all that follows use the new pot.",
        "You cannot use the flask, a witch or Well Stirred. Pumpkin Patch Party still works, as does a "
        "doubling left over.",
        "Chips that blue 1 or red 6 add are extra, and just as safe. Those set aside are settled after the "
        "draws.",
    ]
    glasses = [
        EMPTY,
        *[Glass(reward, chips) for chips in (1, 2, 3, 4) for reward in (NOTHING, RAT)],
        Glass(NOTHING, 5),
        Glass(NOTHING, 6),
    ]
    may_shield = True

    def number_words(self, number: int) -> str:
        return f"draw {plural(number, 'more chip')} now, safely"

    def is_as_good(self, number: int, than: int) -> bool:
        return number == than  # more chips can cost a ruby, or push a green out of the last two

    def can_use(self, player: Player, number: int) -> bool:
        return player.brew.size > 0 and player.brew.has_room()

    def treat(self, player: Player, number: int) -> None:
        player.brew.remember(self, 1)
        player.brew.note(self, f"took {plural(number, 'safe draw')} for {self.title}", number)
        player.steps.append(Errand(self))
        player.brew.steps += [EXTRA_DRAWS, *[DRAWING] * number]

    def errand(self, player: Player, count: int) -> None:
        for book in rules_of(player).books.values():
            book.settle_aside(player)

    def shields(self, brew: BrewState) -> bool:
        return bool(brew.recall(self))

    def spares(self, brew: BrewState) -> bool:
        return self.shields(brew) and brew.white > brew.limit and not brew.exploded


VAMPIRISM_COINS: Final = (2, 4, 6, 8, 10, 12, 14, 16, 18)  # on spaces 2 to 10. Unconfirmed: see its notes.


class Vampirism(Patient):
    id = "vampirism"
    title = "Vampirism"
    other_titles = ["Vampire", "Vampirismus"]
    text = (
        "At once, you may buy one chip with the coins that your glass shows. Your usual shopping is not "
        "affected."
    )
    notes = [
        "The coins on its glasses are unconfirmed. They come from one transcription of the card; another "
        "gives as many coins as the space's number. At a real table, report the number on your card."
    ]
    rulings = [
        "Exploded or not, you can buy any colour on sale. You keep no change, and no witch or card gives "
        "more coins."
    ]
    prompt = "Which chip do you buy?"
    glasses = [EMPTY, Glass(RAT), *[Glass(NOTHING, coins) for coins in VAMPIRISM_COINS]]

    def number_words(self, number: int) -> str:
        return f"buy a chip for up to {number} coins"

    def is_as_good(self, number: int, than: int) -> bool:
        return number >= than

    def treat(self, player: Player, number: int) -> None:
        player.gain(Reward(coins=number), self.id)
        player.steps.append(Buy(self, 1))


class ChickenEyes(Patient):
    """A glass's number is the value that a 1-chip is swapped for."""

    id = "chicken_eyes"
    title = "Chicken Eyes"
    other_titles = ["Corns", "Hühneraugen"]
    text = (
        "At once, take what your glass shows: rubies, a chip, a swap, a full flask, rolls or droplet steps."
    )
    notes = ["A swap raises a 1-chip in your pot to a 2-chip or a 4-chip. You keep the result of every roll."]
    rulings = [
        "Only green, blue, red or yellow is swapped, if the new chip is in stock, and you may decline.",
        "The new chip lies where the old one lay, and does not move or act. Green, purple and black see it.",
        "The Pot Is Full doubles these rolls too.",
    ]
    prompt = "Swap a chip?"
    glasses = [
        EMPTY,
        Glass(Reward(rubies=1)),
        Glass(Reward(chips=(ORANGE1,))),
        Glass(NOTHING, 2),
        Glass(Reward(flask=True)),
        Glass(Reward(chips=(RED1,))),
        Glass(Reward(rubies=3)),
        Glass(Reward(rolls=2)),
        Glass(Reward(droplet=2)),
        Glass(NOTHING, 4),
        Glass(Reward(rolls=4)),
    ]

    def number_words(self, number: int) -> str:
        return f"swap a 1-chip in your pot for a {number}-chip"

    def can_use(self, player: Player, number: int) -> bool:
        return bool(self.options(player, number))

    def treat(self, player: Player, number: int) -> None:
        player.choose(self, number)

    def options(self, player: Player, count: int) -> list[Option]:
        options = [
            option
            for old in player.brew.kinds()
            for new in upgrades(old)
            if old.value == 1 and new.value == count and player.supply.has(new)
            for option in swaps_in_place(player.brew.pot, old, new)
        ]
        return [*options, DECLINE] if options else []


PATIENTS: Final[list[Patient]] = [Nervousness(), EarWorm(), Vampirism(), ChickenEyes()]
