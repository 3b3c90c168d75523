"""The ten cards of The Alchemists that act at once."""

from __future__ import annotations

from typing import Final

from quacks_engine.cards.instant import Choosing
from quacks_engine.chips import PURPLE, RED2, WHITE1, Chip
from quacks_engine.effect import Card
from quacks_engine.player import Player
from quacks_engine.rewards import DECLINE, Option, Reward, chip_option
from quacks_engine.steps.questions import FromTheRight, Question
from quacks_engine.witches.witch import METALS, PENNIES

_ANY_CHIP: Final = (
    "Any chip is one that is on sale and in stock, also a locoweed or an orange6, but never a white."
)
_EXTRA_RATS: Final = "Extra rats count for this round in every way, also for the leader and in round 1."
_ROLLED_POINTS: Final = "Points from the die count for this round's rats."
_COUNTED_ONCE: Final = "Rats are counted once, before anyone acts, and not again."


def _not_purple(player: Player, most: int) -> list[Chip]:
    """The 1-, 2- and 4-chips that can be had, up to this value."""
    chips = [chip for value in (1, 2, 4) if value <= most for chip in player.supply.of_value(value)]
    return [chip for chip in chips if chip.colour != PURPLE]


class SpoiledForChoice(Choosing):
    id = "spoiled_for_choice"
    title = "Spoiled for Choice"
    other_titles = ["Wer die Wahl hat"]
    text = "Take a ruby, a roll of the die and 3 extra rats; or a red2."
    rulings = [_EXTRA_RATS, _ROLLED_POINTS]
    gives_points = True
    gives_steps = True

    def options(self, player: Player, count: int) -> list[Option]:
        mixed = Option("ruby_roll_and_rats", Reward(rubies=1, rolls=1, rats=3))
        return [mixed, chip_option(RED2)] if player.supply.has(RED2) else [mixed]


class RubyFever(Card):
    id = "ruby_fever"
    title = "Ruby Fever"
    other_titles = ["Rubin-Fieber"]
    text = "Draw a chip, take as many rubies as its value, and put it back."
    rulings = ["A white counts too. A locoweed is worth 1."]

    def on_reveal(self, player: Player) -> None:
        player.brew.peek(self, 1)

    def on_turn(self, player: Player) -> None:
        shown, player.brew.shown = player.brew.shown, ()
        for chip in shown:
            player.gain(Reward(rubies=chip.value), self.id)


class GiveAndTake(Choosing):
    id = "give_and_take"
    title = "Give and Take"
    other_titles = ["Ein Geben und Nehmen"]
    text = "Buy a 1-, 2- or 4-chip, not purple, for as many rubies as its value; or take 2 rubies."
    rulings = ["A black1 is allowed, and a locoweed is not."]

    def options(self, player: Player, count: int) -> list[Option]:
        chips = _not_purple(player, player.rubies)
        bought = [Option(chip.name, Reward(rubies=-chip.value, chips=(chip,))) for chip in chips]
        return [*bought, Option("rubies", Reward(rubies=2))]


class RichOfferings(Choosing):
    id = "rich_offerings"
    title = "Rich Offerings"
    other_titles = ["Reiche Gaben"]
    text = "Take 8 extra rats, or 4 rolls of the die, or 3 droplet steps."
    rulings = [_EXTRA_RATS, _ROLLED_POINTS]
    gives_points = True
    gives_steps = True

    def options(self, player: Player, count: int) -> list[Option]:
        return [
            Option("rats", Reward(rats=8)),
            Option("rolls", Reward(rolls=4)),
            Option("droplet", Reward(droplet=3)),
        ]


class SmallDonation(Card):
    id = "a_small_donation"
    title = "A Small Donation"
    other_titles = ["Eine kleine Spende"]
    text = "Whoever has 2 or more rats may roll the die once."
    rulings = [_COUNTED_ONCE]

    def after_rats(self, player: Player) -> None:
        if player.rats >= 2:
            player.choose(self)

    def options(self, player: Player, count: int) -> list[Option]:
        return self.gift(player, Reward(rolls=1))


class RatToCherish(Choosing):
    id = "a_rat_to_cherish"
    title = "A Rat to Cherish"
    other_titles = ["Eine Ratte in Ehren"]
    text = "You may buy extra rats, 3 for each ruby, with up to 3 rubies."
    rulings = [_EXTRA_RATS]
    prompt = "Pay rubies for rats?"

    def options(self, player: Player, count: int) -> list[Option]:
        ids = ["one_ruby", "two_rubies", "three_rubies"][: player.rubies]
        options = [Option(id_, Reward(rubies=-paid, rats=3 * paid)) for paid, id_ in enumerate(ids, 1)]
        return [*options, DECLINE] if options else []


class UsefulRodent(Card):
    id = "useful_rodent"
    title = "Useful Rodent"
    other_titles = ["Nützliches Nagetier"]
    text = "You may give up 2 rats for a 1-chip, 4 for a 2-chip, or 6 for a 4-chip, but not for purple."
    rulings = ["You can do it once. A black1 is allowed, and a locoweed is not.", _COUNTED_ONCE]
    prompt = "Give up rats for a chip?"

    def after_rats(self, player: Player) -> None:
        player.choose(self)

    def options(self, player: Player, count: int) -> list[Option]:
        prices = {chip: min(2 * chip.value, 6) for chip in _not_purple(player, 4)}
        options = [
            Option(chip.name, Reward(rats=-rats, chips=(chip,)))
            for chip, rats in prices.items()
            if rats <= player.rats
        ]
        return [*options, DECLINE] if options else []


class PowerfulTipple(Choosing):
    id = "a_powerful_tipple"
    title = "A Powerful Tipple"
    other_titles = ["Ein starker Tropfen"]
    text = "You may move your droplet back 1 space for a 2-chip, or 2 spaces for a 4-chip."
    rulings = ["Only the pot's droplet can go back, not that of the test tubes, and not past the start."]
    prompt = "Move your droplet back for a chip?"

    def options(self, player: Player, count: int) -> list[Option]:
        options = [
            Option(chip.name, Reward(pot_steps=-steps, chips=(chip,)))
            for steps in range(1, min(player.droplet, 2) + 1)
            for chip in player.supply.of_value(2 * steps)
        ]
        return [*options, DECLINE] if options else []


class FavourFromTheRight(FromTheRight):
    name = "favour_from_the_right"
    words = "What does the player on your right let you do? 1 remove a white1, 2 take any chip, 0 nothing."
    most = 2
    answers = ["nothing", "remove_white1", "any_chip"]


_GRANTING: Final = 0
_REMOVING: Final = 1
_TAKING: Final = 2


class NeighborInNeed(Card):
    id = "neighbor_in_need"
    title = "Neighbor in Need"
    other_titles = ["Neighbour in Need", "Nachbar in Not"]
    text = "Choose what the player on your left may do: remove a white1 for good, or take any chip."
    rulings = ["Your neighbour decides straight away, and chooses which chip.", _ANY_CHIP]
    prompt = "Which is it to be?"
    chip_prompt = "Which chip do you take?"
    asks: Question = FavourFromTheRight()

    def on_turn(self, player: Player) -> None:
        player.choose(self, _GRANTING)
        player.ask(self)

    def answered(self, player: Player, answer: int) -> None:
        if answer:
            player.choose(self, answer)

    def received(self, player: Player, count: int) -> None:
        if player.followed:
            player.choose(self, count)

    def options(self, player: Player, count: int) -> list[Option]:
        if count == _GRANTING:
            return [
                Option("let_remove_white1", text="the player on your left may remove a white1 for good"),
                Option("let_take_a_chip", text="the player on your left may take any chip"),
            ]
        if count == _REMOVING:
            return self.gift(player, Reward(from_bag=(WHITE1,))) if player.brew.bag[WHITE1.index] else []
        return [*[chip_option(chip) for chip in player.supply.coloured()], DECLINE]

    def chosen(self, player: Player, option: Option) -> None:
        if not option.id.startswith("let_"):
            super().chosen(player, option)
            return
        removing = option.id == "let_remove_white1"
        player.brew.note(self, f"let {{left}} {'remove a white1' if removing else 'take any chip'}")
        player.pass_left(self, _REMOVING if removing else _TAKING)


class QuickExchange(Choosing):
    id = "a_quick_exchange"
    title = "A Quick Exchange"
    other_titles = ["Tausch-Rausch"]
    text = "You may trade one of your witch pennies for any chip."
    rulings = ["The penny is spent: it calls no witch and scores nothing.", _ANY_CHIP]
    prompt = "Trade a penny for a chip?"
    chip_prompt = "Which chip do you take?"
    needs = "herb_witches"

    def options(self, player: Player, count: int) -> list[Option]:
        if count:
            return [chip_option(chip) for chip in player.supply.coloured()]
        options = [
            Option(
                f"give_{metal}",
                Reward(counters=((PENNIES, -PENNIES.token(metal)),)),
                f"give up your {metal} penny, then take any chip",
            )
            for metal in METALS
            if player.brew.have(PENNIES) & PENNIES.token(metal)
        ]
        return [*options, DECLINE] if options and player.supply.coloured() else []

    def chosen(self, player: Player, option: Option) -> None:
        super().chosen(player, option)
        if option.reward.counters:
            player.choose(self, 1)


CARDS: Final[list[Card]] = [
    SpoiledForChoice(),
    RubyFever(),
    GiveAndTake(),
    RichOfferings(),
    SmallDonation(),
    RatToCherish(),
    UsefulRodent(),
    PowerfulTipple(),
    NeighborInNeed(),
]
WITCH_CARDS: Final[list[Card]] = [QuickExchange()]
