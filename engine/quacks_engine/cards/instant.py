"""The thirteen cards that act at once."""

from __future__ import annotations

from typing import Final

from quacks_engine.chips import BLACK, BLACK1, BLUE2, CHIPS, GREEN1, PURPLE, PURPLE1, WHITE1, upgrades
from quacks_engine.effect import Card
from quacks_engine.player import Player
from quacks_engine.rewards import DECLINE, Option, Reward, chip_option
from quacks_engine.steps.questions import Lowest, Question
from quacks_engine.steps.seat import ROLL


class Choosing(Card):
    prompt = "Which do you take?"

    def on_turn(self, player: Player) -> None:
        player.choose(self)


class ChooseWisely(Choosing):
    id = "choose_wisely"
    title = "Choose Wisely"
    other_titles = ["Decisions, Decisions", "Wähle weise"]
    text = "Take 2 droplet steps or a purple1."
    notes = ["Before round 3 purple is not on offer, so you take the steps."]
    gives_steps = True

    def options(self, player: Player, count: int) -> list[Option]:
        steps = Option("droplet", Reward(droplet=2))
        return [steps, chip_option(PURPLE1)] if player.supply.has(PURPLE1) else [steps]


class PotIsFillingUp(Card):
    id = "the_pot_is_filling_up"
    title = "The Pot Is Filling Up"
    other_titles = ["Drop It", "Der Kessel füllt sich"]
    text = "Everyone gets a droplet step."
    gives_steps = True

    def on_turn(self, player: Player) -> None:
        player.gain(Reward(droplet=1), self.id)


class FewestRubies(Lowest):
    name = "fewest_rubies"
    words = "Do you have the fewest rubies, or tie for that?"

    def standing(self, player: Player) -> int:
        return player.rubies


class Charity(Card):
    id = "charity"
    title = "Charity"
    other_titles = ["Alms", "Almosen"]
    text = "Whoever has the fewest rubies takes one."
    notes = ["Rubies are compared before any is given, and all who tie take one."]
    asks: Question = FewestRubies()

    def on_reveal(self, player: Player) -> None:
        player.ask(self)

    def answered(self, player: Player, answer: int) -> None:
        player.brew.remember(self, answer)

    def on_turn(self, player: Player) -> None:
        if player.brew.recall(self):
            player.gain(Reward(rubies=1), self.id)


class LowestDraw(Lowest):
    name = "lowest_draw"
    words = "Do your five chips have the lowest sum, or tie for that?"

    def standing(self, player: Player) -> int:
        return sum([chip.value for chip in player.brew.shown])


class LessIsMore(Card):
    id = "less_is_more"
    title = "Less Is More"
    other_titles = ["Weniger ist mehr"]
    text = "Everyone draws 5 chips and returns them. The lowest sum takes a blue2, the others a ruby."
    notes = [
        "Whites count in the sum. No chip acts and nothing explodes.",
        "All who tie take a blue2, or nothing if it is sold out.",
    ]
    asks: Question = LowestDraw()

    def on_reveal(self, player: Player) -> None:
        player.brew.peek(self, 5)

    def on_turn(self, player: Player) -> None:
        player.ask(self)

    def answered(self, player: Player, answer: int) -> None:
        player.gain(Reward(chips=(BLUE2,)) if answer else Reward(rubies=1), self.id)


class ChooseOne(Choosing):
    id = "you_only_get_to_choose_one"
    title = "You Only Get to Choose One"
    other_titles = ["Choices, Choices", "Die Qual der Wahl"]
    text = "Take a black1, any 2-chip, or 3 rubies."
    notes = ["White is never on offer, and yellow not in round 1."]

    def options(self, player: Player, count: int) -> list[Option]:
        chips = ([BLACK1] if player.supply.has(BLACK1) else []) + player.supply.of_value(2)
        return [*[chip_option(chip) for chip in chips], Option("rubies", Reward(rubies=3))]


class WheelAndDeal(Choosing):
    id = "wheel_and_deal"
    title = "Wheel and Deal"
    other_titles = ["Wheeling and Dealing", "Tauschgeschäfte"]
    text = "You may pay 1 ruby for a 1-chip that is not purple or black."
    notes = ["You can do it once. White is never on offer, and yellow not in round 1."]
    prompt = "Pay a ruby for a chip?"

    def options(self, player: Player, count: int) -> list[Option]:
        chips = [chip for chip in player.supply.of_value(1) if chip.colour not in (PURPLE, BLACK)]
        if not player.rubies or not chips:
            return []
        return [*[Option(chip.name, Reward(rubies=-1, chips=(chip,))) for chip in chips], DECLINE]


class GoodStart(Card):
    id = "a_good_start"
    title = "A Good Start"
    other_titles = ["Good Start", "Ein guter Start"]
    text = "You may give up 1 to 3 of this round's rats for as many rubies."
    notes = ["You cannot give up more rats than you have."]
    prompt = "Give up rats for rubies?"

    def after_rats(self, player: Player) -> None:
        if player.rats:
            player.choose(self)

    def options(self, player: Player, count: int) -> list[Option]:
        ids = ["one_rat", "two_rats", "three_rats"][: player.rats]
        return [*[Option(id_, Reward(rubies=n + 1, rats=-n - 1)) for n, id_ in enumerate(ids)], DECLINE]


class RollTheDie(Card):
    id = "roll_the_die"
    title = "Roll the Die"
    other_titles = ["Donations", "Take a Chance", "Milde Gaben"]
    text = "Everyone rolls the bonus die once."
    notes = ["Points from it count for this round's rats."]
    gives_points = True
    gives_steps = True

    def on_turn(self, player: Player) -> None:
        player.steps.append(ROLL)


class OpportunisticMoment(Card):
    id = "an_opportunistic_moment"
    title = "An Opportunistic Moment"
    other_titles = ["Flea Market", "Eine günstige Gelegenheit"]
    text = "Draw 4 chips and return them. You may swap one for its next value; if none can be, take a green1."
    notes = ["The old chip goes to the supply. If you decline a possible swap, you get nothing."]
    rulings = ["A white cannot be swapped, nor a chip whose next value is sold out."]
    prompt = "Swap a chip?"

    def on_turn(self, player: Player) -> None:
        player.choose(self)
        player.brew.peek(self, 4)

    def options(self, player: Player, count: int) -> list[Option]:
        options = []
        for old in CHIPS:
            if old in player.brew.shown:
                higher = upgrades(old)
                if higher and player.supply.has(higher[0]):
                    swap = Reward(chips=(higher[0],), from_bag=(old,))
                    options.append(Option(f"{old.name}_to_{higher[0].name}", swap))
        return [*options, DECLINE] if options else [chip_option(GREEN1)]

    def chosen(self, player: Player, option: Option) -> None:
        player.brew.shown = ()
        super().chosen(player, option)


class FewestPoints(Lowest):
    name = "fewest_points"
    words = "Do you have the fewest points, or tie for that?"

    def standing(self, player: Player) -> int:
        return player.score


class BeginnersBonus(Card):
    id = "beginners_bonus"
    title = "Beginner's Bonus"
    other_titles = ["Beginner's Luck", "Novizenbonus"]
    text = "Whoever has the fewest points takes a green1."
    notes = ["All who tie take one, so in round 1 everyone does."]
    asks: Question = FewestPoints()

    def on_turn(self, player: Player) -> None:
        player.ask(self)

    def answered(self, player: Player, answer: int) -> None:
        if answer:
            player.gain(Reward(chips=(GREEN1,)), self.id)


class RatInfestation(Card):
    id = "rat_infestation"
    title = "Rat Infestation"
    other_titles = ["Infestation", "Rattenplage"]
    text = "This round's rats are doubled."

    def after_rats(self, player: Player) -> None:
        if player.rats:
            player.gain(Reward(rats=player.rats), self.id)


class JustInTime(Choosing):
    id = "just_in_time"
    title = "Just in Time"
    other_titles = ["Boomberry Cleanse", "Zur rechten Zeit"]
    text = "Take 4 points, or remove a white1 from your bag for good."
    notes = ["The points count for this round's rats."]
    gives_points = True

    def options(self, player: Player, count: int) -> list[Option]:
        points = Option("points", Reward(points=4))
        if not player.brew.bag[WHITE1.index]:
            return [points]
        return [points, Option("remove_white1", Reward(from_bag=(WHITE1,)))]


class RatsAreYourFriends(Card):
    id = "rats_are_your_friends"
    title = "Rats Are Your Friends"
    other_titles = ["Rat-a-Tat", "Gunst der Ratten"]
    text = "Take any 4-chip, or 1 point for each of your rats this round."
    rulings = ["Rats are counted once, before anyone chooses, and everyone keeps them."]
    prompt = "Which do you take?"

    def after_rats(self, player: Player) -> None:
        player.choose(self)

    def options(self, player: Player, count: int) -> list[Option]:
        chips = [chip_option(chip) for chip in player.supply.of_value(4)]
        return [*chips, Option("points", Reward(points=player.rats))]


CARDS: Final[list[Card]] = [
    ChooseWisely(),
    PotIsFillingUp(),
    Charity(),
    LessIsMore(),
    ChooseOne(),
    WheelAndDeal(),
    GoodStart(),
    RollTheDie(),
    OpportunisticMoment(),
    BeginnersBonus(),
    RatInfestation(),
    JustInTime(),
    RatsAreYourFriends(),
]
