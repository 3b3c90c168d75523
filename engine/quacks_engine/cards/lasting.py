"""The eleven cards that last the round."""

from __future__ import annotations

from typing import Final

from quacks_engine.brew_state import INERT, BrewState
from quacks_engine.chips import KNOWN_CHIPS, ORANGE, WHITES, Chip, chips_of
from quacks_engine.effect import Card
from quacks_engine.player import Player
from quacks_engine.rewards import Option, Reward, chip_option
from quacks_engine.rule import NORMAL_LIMIT
from quacks_engine.steps.questions import Question
from quacks_engine.track import RUBY


class Lasting(Card):
    lasts = True


class LivingInLuxury(Lasting):
    id = "living_in_luxury"
    title = "Living in Luxury"
    other_titles = ["Portentous Potables", "Aus dem Vollen schöpfen"]
    text = "Pots explode above 9 this round."
    notes = ["Yellow 3 does not raise it further."]
    limit = 9


class SeasonedPerfectly(Lasting):
    id = "seasoned_perfectly"
    title = "Seasoned Perfectly"
    other_titles = ["Bubbling Over", "Perfekt abgeschmeckt"]
    text = "Ending with whites at exactly 7 gives a droplet step."
    notes = ["The step comes before the die, and does not change this round's scoring space."]

    def after_brewing(self, player: Player) -> None:
        if player.brew.white == NORMAL_LIMIT:
            player.gain(Reward(droplet=1), self.id)


class LuckyDevil(Lasting):
    id = "lucky_devil"
    title = "Lucky Devil"
    other_titles = ["Glückspilz"]
    text = "A scoring space with a ruby also gives 2 points, even after an explosion."
    notes = ["They come in step C, so you get them even if you go on to take the coins."]

    def in_step_c(self, player: Player) -> None:
        if RUBY[player.space()]:
            player.gain(Reward(points=2), self.id)


class ShiningExtraBright(Lasting):
    id = "its_shining_extra_bright"
    title = "It's Shining Extra Bright"
    other_titles = ["Fire Burn", "Hier funkelt's"]
    text = "A scoring space with a ruby gives a second one."
    notes = ["It comes in step C, also after an explosion."]
    extra_rubies = 1

    def in_step_c(self, player: Player) -> None:
        if RUBY[player.space()]:
            player.gain(Reward(rubies=self.extra_rubies), self.id)


class NeighbourExploded(Question):
    name = "neighbour_exploded"
    words = "Did the pot of the player on your right explode?"
    reads = "exploded"

    def about(self, seat: int, seats: int) -> list[int]:
        return [(seat - 1) % seats]

    def answer(self, player: Player, players: list[Player]) -> int | None:
        before = players[player.seat - 1]
        return int(before.brew.exploded) if before.followed else None


class Schadenfreude(Lasting):
    id = "schadenfreude"
    title = "Schadenfreude"
    other_titles = ["Toil and Trouble"]
    text = "When a pot explodes, the next player clockwise takes any 2-chip."
    notes = ["The chip is taken after brewing, even if blue 2 covered the explosion."]
    prompt = "Your neighbour exploded. Which chip do you take?"
    asks: Question = NeighbourExploded()

    def after_brewing(self, player: Player) -> None:
        if player.looks_ahead():
            player.ask(self)

    def answered(self, player: Player, answer: int) -> None:
        if answer:
            player.choose(self)

    def options(self, player: Player, count: int) -> list[Option]:
        return [chip_option(chip) for chip in player.supply.of_value(2)]


class WellStirred(Lasting):
    id = "well_stirred"
    title = "Well Stirred"
    other_titles = ["Cauldron Bubble", "Gut gerührt"]
    text = "You may put the first white that you place back in your bag."
    notes = [
        "There is one chance, also for a white picked from blue 1's offer. Your flask is not used.",
        "If you keep the white, you can still flask it.",
    ]
    prompt = "Put your first white back?"
    watches = list(WHITES)

    def on_place(self, brew: BrewState, chip: Chip) -> None:
        if not brew.recall(self) and not brew.is_shielded():  # a white that is forced and harmless stays
            brew.remember(self, 1)
            brew.choose(self)

    def brew_options(self, brew: BrewState) -> list[Option]:
        name = brew.placed()[-1].name
        return [
            Option("return", text=f"{name} goes back in the bag, without using your flask"),
            Option("keep", text=f"{name} stays in the pot, and this chance is gone"),
        ]

    def brew_chosen(self, brew: BrewState, option: Option) -> None:
        if option.id == "return":
            brew.undo_white(self.id)


class PotIsFull(Lasting):
    id = "the_pot_is_full"
    title = "The Pot Is Full"
    other_titles = ["Double Double", "Glück der Tüchtigen"]
    text = "Whoever rolls the bonus die rolls it twice."
    rolls = 2


_FIRST_CHIPS: Final = 5
_USED: Final = 0
_BEGAN_EMPTY: Final = 1
_BEGAN_FULL: Final = 2


class SecondChance(Lasting):
    """Until it is used, it remembers how the flask was when brewing began."""

    id = "a_second_chance"
    title = "A Second Chance"
    other_titles = ["Second Chances", "Eine zweite Chance"]
    text = "Your first 5 chips cannot explode the pot. Then, once, you may begin brewing again."
    notes = [
        "Beginning again empties the pot into the bag and puts your flask back as it was when brewing began."
    ]
    rulings = [
        "You are asked once five or more chips lie in the pot: after the chip's action, before the flask, "
        "and even if a sixth from blue 1 has exploded it.",
        "The protection ends when you answer. Any later white that leaves the total over the limit explodes "
        "the pot.",
        "Beginning again forfeits rubies and points won while brewing and returns the reds set aside this "
        "round. You must then draw at least once.",
    ]
    prompt = "Carry on, or begin again?"
    may_shield = True
    watches = KNOWN_CHIPS

    def on_begin(self, brew: BrewState) -> None:
        brew.remember(self, _BEGAN_FULL if brew.flask else _BEGAN_EMPTY)

    def shields(self, brew: BrewState) -> bool:
        return brew.recall(self) != _USED and len(brew.placed()) < _FIRST_CHIPS

    def spares(self, brew: BrewState) -> bool:
        return brew.white > brew.limit and not brew.exploded

    def on_place(self, brew: BrewState, chip: Chip) -> None:
        if self._is_due(brew):
            brew.choose(self)

    def _is_due(self, brew: BrewState) -> bool:
        return brew.recall(self) != _USED and len(brew.placed()) >= _FIRST_CHIPS and brew.is_brewing()

    def brew_options(self, brew: BrewState) -> list[Option]:
        if not self._is_due(brew):
            return []
        return [
            Option("begin_again", text="empty the pot into the bag and start over, with no protection"),
            Option("carry_on", text="keep this pot"),
        ]

    def brew_chosen(self, brew: BrewState, option: Option) -> None:
        if option.id == "begin_again":
            brew.restart(brew.recall(self) == _BEGAN_FULL)
        brew.remember(self, _USED)


class StrongIngredient(Lasting):
    id = "strong_ingredient"
    title = "Strong Ingredient"
    other_titles = ["Overpowering Ingredient", "Safety Procedure", "Starke Zutat"]
    text = "After brewing, unless you exploded, draw 5 chips and place one or none. It has no other effect."
    notes = [
        "It goes in turn order, after red 2 and before the die. A full pot gets no offer.",
        "The chip moves its plain value and is your last chip, but counts for no book, not even black.",
    ]
    rulings = [
        "A white placed this way does not add to your white total.",
        "Green 3 moves it, as it would any last chip. Purple 4 cannot swap it.",
    ]
    prompt = "Place one of these chips? It cannot explode the pot, and has no action."

    def after_brewing(self, player: Player) -> None:
        if not player.brew.exploded and player.brew.has_room():
            player.brew.offer(self, 5)

    def offer_taken(self, brew: BrewState, chip: Chip) -> None:
        brew.remove(chip)
        brew.lay(chip, chip.value, self.id)
        brew.disguise(INERT)


class PumpkinPatchParty(Lasting):
    id = "pumpkin_patch_party"
    title = "Pumpkin Patch Party"
    other_titles = ["Pumpkin Party", "Kürbisfest"]
    text = "Each orange moves 1 further."
    boosts = list(chips_of(ORANGE))

    def bonus(self, brew: BrewState, chip: Chip) -> int:
        return 1


class MagicPotion(Lasting):
    id = "magic_potion"
    title = "Magic Potion"
    other_titles = ["Flask Rabbit", "Zaubertrank"]
    text = "At the end of the round every flask is refilled free."
    notes = ["That happens before rubies are spent."]

    def before_rubies(self, player: Player) -> None:
        if not player.brew.flask:
            player.gain(Reward(flask=True), self.id)


CARDS: Final[list[Card]] = [
    LivingInLuxury(),
    SeasonedPerfectly(),
    LuckyDevil(),
    ShiningExtraBright(),
    Schadenfreude(),
    WellStirred(),
    PotIsFull(),
    SecondChance(),
    StrongIngredient(),
    PumpkinPatchParty(),
    MagicPotion(),
]
