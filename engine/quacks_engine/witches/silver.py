"""The silver witches, who help with brewing and explosions."""

from __future__ import annotations

from typing import Final

from quacks_engine.brew_state import BrewState
from quacks_engine.chips import WHITES, Chip, chip_named
from quacks_engine.evaluation import Furthest, pays_both
from quacks_engine.player import Player
from quacks_engine.rewards import PASS, Option
from quacks_engine.steps.questions import Question
from quacks_engine.witches.witch import Witch


class SilverWitch(Witch):
    metal = "silver"
    prompt = "Call her?"


class RescueWitch(SilverWitch):
    id = "silver1"
    title = "Witch of Rescue"
    when = "as your pot explodes, if your flask is full"
    text = (
        "When your pot explodes, your full flask may put that white back, and is then empty. Draw on or stop."
    )
    rulings = [
        "You decide at once, and the pot counts as never having exploded.",
        "She also saves you from a white that red 6 places after you stop, but you cannot draw again.",
        "She is left out under the house rule flask_after_explosion.",
    ]
    clashes_with = "flask_after_explosion"
    watches = list(WHITES)

    def on_place(self, brew: BrewState, chip: Chip) -> None:
        if brew.exploded and brew.just_white:
            brew.choose(self)

    def brew_options(self, brew: BrewState) -> list[Option]:
        if not (brew.exploded and brew.flask and self.can_call(brew)):
            return []
        return [*self.calling(f"your flask puts {brew.placed()[-1].name} back, and nothing explodes"), PASS]

    def brew_chosen(self, brew: BrewState, option: Option) -> None:
        if option.id != PASS.id:
            self.call(brew)
            brew.use_flask()


_TAKING: Final = 0
_PLACING: Final = 1
_FLASK: Final = Option("flask", text="put the white just placed back with your flask")
_DONE: Final = Option("done", text="put the rest back in the bag")


class SixChipWitch(SilverWitch):
    id = "silver2"
    title = "Witch of Six Chips"
    when = "while brewing, before you stop or explode"
    text = (
        "Draw 6 chips. Place as many as you like, in any order and with their actions, and put the rest back."
    )
    notes = ["A stir waits until you are done."]
    rulings = [
        "She can come before your first draw. With fewer than 6 chips in the bag, you draw them all.",
        "Her whites count as usual and can be flasked. An explosion returns the chips not yet placed.",
        "An action that draws uses the bag without her chips.",
        "Each chip placed counts as drawn. Afterwards you draw on or stop, even if you placed none.",
    ]
    prompt = "Place one of these chips?"
    pile = "chips from the witch"

    def brew_actions(self, brew: BrewState) -> list[Option]:
        return self.calling("draw 6 chips and place any of them") if brew.size and self.can_call(brew) else []

    def brew_acted(self, brew: BrewState, option: Option) -> None:
        self.call(brew)
        brew.drawn, brew.just_white = True, False
        brew.choose(self, _TAKING)
        brew.peek(self, 6)

    def brew_options(self, brew: BrewState) -> list[Option]:
        if brew.which_choice() == _TAKING:
            return [Option("take")]
        held = brew.holding(self)
        if not held:
            return []
        chips = [] if brew.exploded else list(dict.fromkeys(held))
        flask = [_FLASK] if brew.can_flask() else []
        return [*[Option(chip.name, text=f"place {chip.name}") for chip in chips], *flask, _DONE]

    def brew_chosen(self, brew: BrewState, option: Option) -> None:
        if option.id == _DONE.id:
            for chip in brew.holding(self):
                brew.release(self, chip)
                brew.tell("put_back", self.id, chip)
            return
        brew.choose(self, _PLACING)
        if option.id == "take":
            for chip in brew.shown:
                brew.hold(self, chip)
            brew.shown = ()
        elif option.id == _FLASK.id:
            brew.use_flask()
        else:
            brew.release(self, chip_named(option.id))
            brew.take(chip_named(option.id))


class WhitesWitch(SilverWitch):
    id = "silver3"
    title = "Witch of Two Whites"
    when = "while brewing, before you stop or explode"
    text = "Put the last two whites that you placed, or one of them, back in your bag."
    notes = ["They may lie anywhere, also in the bowl. The other chips stay where they are."]
    rulings = [
        "In a stir she comes between stirs. She can be called with an empty bag.",
        "Whites that were put back already are not among the two.",
        "If your last chip leaves, your scoring space falls back and any doubling that it used returns. An "
        "earlier white gives neither.",
    ]
    prompt = "Which whites go back?"

    def _places(self, brew: BrewState) -> list[int]:
        return [place for place, chip in enumerate(brew.placed()) if chip.white][-2:]

    def brew_actions(self, brew: BrewState) -> list[Option]:
        if not brew.white or not self.can_call(brew):
            return []
        names = [brew.placed()[place].name for place in self._places(brew)]
        return self.calling(f"put back {' and '.join(names)}{', or either' if len(names) > 1 else ''}")

    def brew_acted(self, brew: BrewState, option: Option) -> None:
        self.call(brew)
        brew.choose(self)

    def brew_options(self, brew: BrewState) -> list[Option]:
        whites = [brew.placed()[place] for place in self._places(brew)]
        ways = (
            {"both": whites, "last": whites[1:], "earlier": whites[:1]}
            if len(whites) > 1
            else {"last": whites}
        )
        return [
            Option(
                name,
                text=f"put back {' and '.join([chip.name for chip in chips])}; "
                f"whites fall to {brew.white - sum([chip.white for chip in chips])}",
            )
            for name, chips in ways.items()
            if chips
        ]

    def brew_chosen(self, brew: BrewState, option: Option) -> None:
        # The earlier one first, or it would pass for the last chip and give a doubling back.
        if option.id != "last":
            brew.put_back(self._places(brew)[0], self.id)
        if option.id != "earlier":
            brew.put_back(self._places(brew)[-1], self.id)

    def key(self, brew: BrewState) -> object:
        asking = bool(brew.steps) and brew.steps[-1].source is self
        return brew.layout() if asking or self.can_call(brew) else 0


class CouldRoll(Furthest):
    name = "could_roll"
    words = "Is your pot at least as far as every pot that did not explode, or that she has pardoned?"


class PardonWitch(SilverWitch):
    id = "silver4"
    title = "Witch of Pardon"
    when = "after exploding, just before the die"
    text = (
        "An explosion costs you nothing: you get both points and coins, and the furthest pot still rolls "
        "the die."
    )
    rulings = [
        "You decide just before the die, after any essence phase, and can take the roll from another player.",
        "For cards and for your neighbours' essence, your pot has still exploded.",
    ]
    cover_words = "the silver witch pardons it: both points and coins are kept"
    asks: Question = CouldRoll()
    phases = ["before_die"]

    def in_phase(self, player: Player, phase: str) -> None:
        if player.brew.exploded and self.can_call(player.brew):
            if pays_both(player.brew, player.supply.round):
                player.ask(self)  # only the die is left to win
            else:
                player.choose(self)

    def answered(self, player: Player, answer: int) -> None:
        if answer:
            player.choose(self)

    def options(self, player: Player, count: int) -> list[Option]:
        return [*self.calling("get both points and coins, and the die if your pot is furthest"), PASS]

    def chosen(self, player: Player, option: Option) -> None:
        if option.id != PASS.id:
            self.call(player.brew)

    def covers(self, brew: BrewState) -> bool:
        return self.was_called(brew)

    def races(self, player: Player) -> bool:
        return self.was_called(player.brew)


WITCHES: Final[list[type[Witch]]] = [RescueWitch, SixChipWitch, WhitesWitch, PardonWitch]
