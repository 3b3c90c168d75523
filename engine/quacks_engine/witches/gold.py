"""The gold witches, who give points and rubies."""

from __future__ import annotations

from typing import Final

from quacks_engine.brew_state import BrewState
from quacks_engine.chips import LOCOWEED, PURPLE, by_chip
from quacks_engine.evaluation import pays_both
from quacks_engine.player import Player
from quacks_engine.rewards import Option, Reward
from quacks_engine.round_rules import rules_of
from quacks_engine.shop import AT_RUBIES, BEFORE_BUYING, has_use_for_rubies
from quacks_engine.supply import LAST_ROUND
from quacks_engine.track import POINTS, RUBY
from quacks_engine.witches.witch import Witch


class PayingWitch(Witch):
    """She remembers what she owed when the scoring space paid, and is offered with the decisions after that."""

    metal = "gold"
    when = "once your scoring space has paid"
    pays_rubies: bool = False

    def due(self, player: Player) -> int:
        raise NotImplementedError

    def in_step_e(self, player: Player) -> None:
        if self.can_call(player.brew):
            player.brew.remember(self, self.due(player))

    def actions(self, player: Player, moment: str) -> list[Option]:
        due = player.brew.recall(self)
        if not due or moment not in (BEFORE_BUYING, AT_RUBIES) or not self.can_call(player.brew):
            return []
        if self.pays_rubies:
            return self.calling(f"get {due} more {'ruby' if due == 1 else 'rubies'}", Reward(rubies=due))
        return self.calling(f"score {due} points", Reward(points=due))

    def scores_chips(self, brew: BrewState) -> bool:
        return not self.pays_rubies and self.can_call(brew)

    def waits(self, player: Player, moment: str) -> bool:
        return moment == BEFORE_BUYING


_BY_COLOURS: Final = (0, 3, 3, 3, 3, 4, 7, 10, 14)


class ColourWitch(PayingWitch):
    id = "gold1"
    title = "Witch of Colours"
    text = (
        "Score for the colours in your pot other than white: 3 points for 1 to 4, 4 for five, 7 for six, "
        "10 for seven, 14 for eight."
    )
    notes = ["Locoweed is a colour."]
    rulings = [
        "She does not help if you exploded and took the coins.",
        "If you explode in round 9 and can still call her, you choose between points and coins as in other "
        "rounds.",
    ]

    def due(self, player: Player) -> int:
        took_coins = player.coins and not pays_both(player.brew, player.supply.round)
        return 0 if took_coins else _BY_COLOURS[min(len(player.brew.colours()), 8)]

    def bears_on_last_pay(self, player: Player) -> bool:
        return player.brew.exploded and bool(player.brew.colours()) and self.can_call(player.brew)


class BagWitch(PayingWitch):
    id = "gold2"
    title = "Witch of the Bag"
    text = "Score 2 points for each chip left in your bag that is purple, locoweed, or a coloured 2, 4 or 6."
    notes = ["She also helps after you explode and take the coins."]
    rulings = ["She counts the bag before you shop, with any chips won this round."]

    def due(self, player: Player) -> int:
        return 2 * sum(
            [
                count
                for chip, count in by_chip(player.brew.bag).items()
                if chip.colour in (PURPLE, LOCOWEED) or (chip.value > 1 and not chip.white)
            ]
        )


class RubyWitch(PayingWitch):
    id = "gold3"
    title = "Witch of Rubies"
    when = "once your scoring space has paid its ruby"
    text = "If your scoring space shows a ruby, take as many rubies as it shows points, in place of that one."
    notes = [
        "She helps whether or not you exploded. Under It's Shining Extra Bright she replaces both rubies."
    ]
    rulings = [
        "You cannot call her unless she gives more rubies than you would get anyway.",
        "She leaves the choice between points and coins as it is, and Lucky Devil still pays.",
    ]
    pays_rubies = True

    def due(self, player: Player) -> int:
        space = player.brew.space()
        return max(0, POINTS[space] - 1 - rules_of(player).card.extra_rubies) if RUBY[space] else 0


class BargainWitch(Witch):
    id = "gold4"
    title = "Witch of Bargains"
    metal = "gold"
    when = "as you spend rubies"
    text = "This round each droplet step or refill costs you 1 ruby, not 2."
    notes = ["A point in round 9 still costs 2 rubies."]
    rulings = ["Test tubes cost 1 ruby too, also in round 9."]

    def actions(self, player: Player, moment: str) -> list[Option]:
        if moment != AT_RUBIES or not player.rubies or not self.can_call(player.brew):
            return []
        useful = has_use_for_rubies(player, player.supply.round == LAST_ROUND)
        return self.calling("each step or refill costs 1 ruby this round") if useful else []

    def acted(self, player: Player, option: Option) -> None:
        self.call(player.brew)

    def ruby_discount(self, player: Player) -> int:
        return int(self.was_called(player.brew))


WITCHES: Final[list[type[Witch]]] = [ColourWitch, BagWitch, RubyWitch, BargainWitch]
