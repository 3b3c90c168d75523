"""The ten cards of The Alchemists that last the round."""

from __future__ import annotations

from typing import Final

from quacks_engine.brew_state import BrewState
from quacks_engine.cards.lasting import Lasting
from quacks_engine.chips import KNOWN_CHIPS, WHITE3, Chip
from quacks_engine.counters import Counter
from quacks_engine.effect import Card
from quacks_engine.patients.patient import ESSENCE
from quacks_engine.player import Player
from quacks_engine.pot_options import swaps_in_place
from quacks_engine.rewards import DECLINE, Option, Reward, chip_option
from quacks_engine.steps.questions import FromTheRight, Lowest, Question
from quacks_engine.supply import LAST_ROUND
from quacks_engine.witches.witch import METALS, PENNIES, VISITOR


class FromGoodToBetter(Lasting):
    id = "from_good_to_better"
    title = "From Good to Better"
    other_titles = ["Aus gut wird besser"]
    text = "After brewing, you may trade a coloured 2-chip or 4-chip in your pot for one of another colour."
    rulings = [
        "You can do it once, also after an explosion. The new chip has the same value and takes the same "
        "space.",
        "Nothing moves or acts, but essence, green, purple and black see the new chip.",
    ]
    prompt = "Trade a chip?"

    def after_brewing(self, player: Player) -> None:
        player.choose(self)

    def options(self, player: Player, count: int) -> list[Option]:
        options = [
            option
            for old in player.brew.kinds()
            if old.value in (2, 4) and not old.white
            for new in player.supply.of_value(old.value)
            if new is not old
            for option in swaps_in_place(player.brew.pot, old, new)
        ]
        return [*options, DECLINE] if options else []

    def key(self, brew: BrewState) -> object:
        return brew.layout() if any([chip.value in (2, 4) and not chip.white for chip in brew.pot]) else 0


class WhiteBlessing(Lasting):
    id = "the_white_blessing"
    title = "The White Blessing"
    other_titles = ["Der weiße Segen"]
    text = "If the last chip in your pot is white after brewing, score its value in points."
    rulings = ["You get them after an explosion too, whether you then take points or coins."]

    def after_brewing(self, player: Player) -> None:
        for chip in player.brew.pot[-1:]:
            if chip.white:
                player.gain(Reward(points=chip.white), self.id)

    def key(self, brew: BrewState) -> object:
        return brew.recent_whites()


class RubiesFromTheRight(FromTheRight):
    name = "right_returned_white3"
    words = "Did the player on your right put their white3 back?"


class GoodNeighborhood(Lasting):
    id = "a_good_neighborhood"
    title = "A Good Neighborhood"
    other_titles = ["A Good Neighbourhood", "Eine gute Nachbarschaft"]
    text = (
        "While brewing, you may put your white3 back in the bag. The player on your left then takes 2 rubies."
    )
    rulings = [
        "You can do it once, before you stop, wherever it lies in the pot or the bowl. It undoes no explosion.",
        "It can be done with an empty bag or a full pot.",
    ]
    asks: Question = RubiesFromTheRight()

    def brew_actions(self, brew: BrewState) -> list[Option]:
        if brew.recall(self) or WHITE3 not in brew.placed():
            return []
        return [
            Option("return_white3", text="put white3 back in the bag; the player on your left takes 2 rubies")
        ]

    def brew_acted(self, brew: BrewState, option: Option) -> None:
        brew.remember(self, 1)
        brew.put_back(brew.placed().index(WHITE3), self.id)
        brew.send(self)

    def errand(self, player: Player, count: int) -> None:
        player.pass_left(self)

    def received(self, player: Player, count: int) -> None:
        player.gain(Reward(rubies=2), self.id)

    def after_brewing(self, player: Player) -> None:
        player.ask(self)

    def answered(self, player: Player, answer: int) -> None:
        if answer:
            self.received(player, 0)

    def key(self, brew: BrewState) -> object:
        return brew.layout() if self.brew_actions(brew) else brew.recall(self)


class Sale(Lasting):
    """It remembers the cheaper chip, or both at one price."""

    id = "sale"
    title = "Sale"
    other_titles = ["Abverkauf"]
    text = "If you buy two chips, you get a second of the cheaper one free."
    rulings = [
        "It holds for the round's usual shopping only, and if the copy is in stock. At equal prices you "
        "choose.",
        "Copper 3 gives her copy as well.",
    ]
    prompt = "Which chip do you get twice?"

    def on_purchase(self, player: Player, chips: tuple[Chip, ...]) -> None:
        if len(chips) == 2:
            prices = player.brew.rules.prices
            for chip in chips:
                player.brew.remember(
                    self, int(prices[chip] == min(prices[chips[0]], prices[chips[1]])), chip.name
                )
            player.choose(self)

    def options(self, player: Player, count: int) -> list[Option]:
        cheaper = [chip for chip in KNOWN_CHIPS if player.brew.recall(self, chip.name)]
        return [chip_option(chip) for chip in cheaper if player.supply.has(chip)]


class RatsBlessing(Lasting):
    id = "a_rats_blessing"
    title = "A Rat's Blessing"
    other_titles = ["Der Segen der Ratten"]
    text = "You get 2 more coins for each of your rats this round."
    rulings = [
        "They join the scoring space's coins, also in round 9, so you lose them by taking points after an "
        "explosion."
    ]

    def extra_coins(self, player: Player) -> int:
        return 2 * player.rats


class BlessingInDisguise(Lasting):
    id = "a_blessing_in_disguise"
    title = "A Blessing in Disguise"
    other_titles = ["Glück im Unglück"]
    text = "If your pot explodes, you get 2 more essence."

    def adds_to(self, player: Player, counter: Counter) -> int:
        return 2 if counter is ESSENCE and player.brew.exploded else 0


class AllsWell(Lasting):
    id = "alls_well_that_ends_well"
    title = "All's Well That Ends Well"
    other_titles = ["Ende gut, alles gut"]
    text = "The last chip in your pot adds its value to your essence."
    rulings = [
        "It is the printed value, also of a white, though the German wording might mean how far it moved. "
        "A locoweed is worth 1."
    ]

    def adds_to(self, player: Player, counter: Counter) -> int:
        return player.brew.pot[-1].value if counter is ESSENCE and player.brew.pot else 0

    def key(self, brew: BrewState) -> object:
        return tuple([chip.value for chip in brew.pot[len(brew.pot) - len(brew.recent(1)) :]])


class MostEssence(Lowest):
    name = "most_essence"
    words = "Do you have the most essence, or tie for that?"

    def standing(self, player: Player) -> int:
        return -player.brew.have(ESSENCE)


class EssentialEssence(Lasting):
    id = "essential_essence"
    title = "Essential Essence"
    other_titles = ["Essentielle Essenz"]
    text = "After the essence phase, whoever has the most essence may roll the die once or refill the flask."
    rulings = ["The space that you settled on counts, also in round 9. All who tie are paid."]
    prompt = "Which do you take?"
    asks: Question = MostEssence()
    phases = ["before_die"]

    def in_phase(self, player: Player, phase: str) -> None:
        player.ask(self)

    def answered(self, player: Player, answer: int) -> None:
        if answer:
            player.choose(self)

    def options(self, player: Player, count: int) -> list[Option]:
        options = [Option("roll", Reward(rolls=1))]
        if not player.brew.flask and player.looks_ahead():
            options.append(Option("refill", Reward(flask=True)))
        return [*options, DECLINE] if player.brew.rules.ask_every_action else options


class VisitFromAWitch(Lasting):
    id = "visit_from_a_witch"
    title = "Visit from a Witch"
    other_titles = ["Hexenbesuch"]
    text = "Draw one of the unused witches by lot. This round each player can call her once, with no penny."
    rulings = [
        "She is called at her usual time. You may call your own witch of that metal as well.",
        "Silver 1 never visits under the house rule flask_after_explosion.",
    ]
    needs = "herb_witches"
    draws_lot = VISITOR


class JoyfulReunion(Lasting):
    id = "a_joyful_reunion"
    title = "A Joyful Reunion"
    other_titles = ["Wiedersehen macht Freude"]
    text = "At the end of the round you get back a witch penny that you have spent."
    rulings = ["You choose which, after rubies are spent. In round 9 it then scores."]
    prompt = "Which penny do you get back?"
    needs = "herb_witches"
    phases = ["round_end"]

    def in_phase(self, player: Player, phase: str) -> None:
        player.choose(self)

    def options(self, player: Player, count: int) -> list[Option]:
        options = [
            Option(f"regain_{metal}", Reward(counters=((PENNIES, PENNIES.token(metal)),)))
            for metal in METALS
            if not player.brew.have(PENNIES) & PENNIES.token(metal)
        ]
        return options[:1] if player.supply.round == LAST_ROUND else options  # then any is just 2 points


CARDS: Final[list[Card]] = [FromGoodToBetter(), WhiteBlessing(), GoodNeighborhood(), Sale(), RatsBlessing()]
ESSENCE_CARDS: Final[list[Card]] = [BlessingInDisguise(), AllsWell(), EssentialEssence()]
WITCH_CARDS: Final[list[Card]] = [VisitFromAWitch(), JoyfulReunion()]
