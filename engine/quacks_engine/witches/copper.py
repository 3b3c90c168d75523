"""The copper witches, who help with shopping."""

from __future__ import annotations

from typing import Final

from quacks_engine.brew_state import BrewState
from quacks_engine.chips import KNOWN_CHIPS, PURPLE, Chip, upgrades
from quacks_engine.player import Player
from quacks_engine.rewards import Option, Reward, chip_option
from quacks_engine.round_rules import rules_of
from quacks_engine.shop import AFTER_BUYING, AT_RUBIES, BEFORE_BUYING
from quacks_engine.supply import LAST_ROUND
from quacks_engine.witches.witch import Witch


class ChipWitch(Witch):
    """She gives chips after the shopping. Her `options` say which."""

    metal = "copper"
    when = "after buying, but not in round 9"
    does: str = ""

    def actions(self, player: Player, moment: str) -> list[Option]:
        if moment not in (AFTER_BUYING, AT_RUBIES) or player.supply.round == LAST_ROUND:
            return []
        return self.calling(self.does) if self.can_call(player.brew) and self.options(player, 0) else []

    def waits(self, player: Player, moment: str) -> bool:
        """Unless those who shop later could take the last of a chip."""
        supply, safe = player.supply, 2 * player.brew.rules.seats
        stock = [supply.counts[chip.index] for each in self.options(player, 0) for chip in each.reward.chips]
        return moment == AFTER_BUYING and (supply.unlimited or min(stock) >= safe)

    def acted(self, player: Player, option: Option) -> None:
        self.call(player.brew)
        player.choose(self)


class UpgradeWitch(ChipWitch):
    id = "copper1"
    title = "Witch of Upgrades"
    text = (
        "Raise each of your last two chips, or any one chip in your pot, by a level: a 1 to a 2, or a 2 to "
        "a 4."
    )
    notes = ["A chip just bought cannot be raised. She also helps after you explode and take the points."]
    rulings = [
        "Only green, blue, red and yellow rise, and not to a chip that is sold out. If one of the last two "
        "cannot, the other rises alone.",
        "The new chip goes into your bag and the old one to the supply.",
    ]
    prompt = "What is raised?"
    does = "raise your last two chips, or any one in your pot, by a level"

    def options(self, player: Player, count: int) -> list[Option]:
        brew, supply = player.brew, player.supply
        raised = {old: new for old in brew.kinds() for new in upgrades(old)[:1] if supply.has(new)}
        options = [
            Option(f"{old.name}_to_{new.name}", Reward(chips=(new,), from_pot=(old,)))
            for old, new in raised.items()
        ]
        olds = tuple([chip for chip in brew.pot[-2:] if chip in raised])
        news = tuple([raised[chip] for chip in olds])
        if len(olds) == 2 and (
            news[0] is not news[1] or supply.unlimited or supply.counts[news[0].index] > 1
        ):
            options.insert(0, Option("last_two", Reward(chips=news, from_pot=olds)))
        return options

    def key(self, brew: BrewState) -> object:
        if not self.can_call(brew):
            return 0
        if brew.count(PURPLE):  # purple can take chips from the end of the pot
            return brew.layout()
        return tuple(
            [chip if upgrades(chip) else None for chip in brew.pot[len(brew.pot) - len(brew.recent(2)) :]]
        )


class CopyWitch(ChipWitch):
    """She remembers the chips bought."""

    id = "copper3"
    title = "Witch of Copies"
    text = "Take a second of one chip that you have just bought, free."
    rulings = ["The copy must be in the supply. You may have bought one chip or two."]
    prompt = "Which chip is copied?"
    does = "take a free second copy of a chip just bought"

    def on_purchase(self, player: Player, chips: tuple[Chip, ...]) -> None:
        for chip in chips:
            player.brew.remember(self, 1, chip.name)

    def options(self, player: Player, count: int) -> list[Option]:
        bought = [chip for chip in KNOWN_CHIPS if player.brew.recall(self, chip.name)]
        return [chip_option(chip) for chip in bought if player.supply.has(chip)]


class CoinWitch(Witch):
    """She gives coins before the shopping."""

    metal = "copper"
    when = "before buying, also in round 9"

    def coins(self, player: Player) -> int:
        raise NotImplementedError

    def actions(self, player: Player, moment: str) -> list[Option]:
        coins = self.coins(player) if moment == BEFORE_BUYING and self.can_call(player.brew) else 0
        return self.calling(f"get {coins} more coins", Reward(coins=coins)) if coins else []


class DoublingWitch(CoinWitch):
    id = "copper2"
    title = "Witch of Double Coins"
    text = "Your coins are doubled this round."
    notes = [
        "You still buy at most two chips, of different colours. In round 9 she comes before coins become "
        "points."
    ]
    rulings = [
        "She also doubles what copper 4 or A Rat's Blessing adds.",
        "If you explode in round 9 and can still call her, you choose between points and coins as in other "
        "rounds.",
    ]

    def coins(self, player: Player) -> int:
        return player.coins

    def bears_on_last_pay(self, player: Player) -> bool:
        return self.can_call(player.brew)


class RubyCoinWitch(CoinWitch):
    id = "copper4"
    title = "Witch of Ruby Coins"
    text = "Get 2 more coins for each ruby that you hold, and keep the rubies."
    notes = ["If you exploded and took the points, you can shop with these coins alone."]
    rulings = [
        "In round 9 the rubies still become points afterwards.",
        "If you explode in round 9 and can still call her, you choose between points and coins as in other "
        "rounds.",
    ]

    def coins(self, player: Player) -> int:
        effects = rules_of(player).effects
        doubled = any([isinstance(each, DoublingWitch) and each.was_called(player.brew) for each in effects])
        return (4 if doubled else 2) * player.rubies

    def bears_on_last_pay(self, player: Player) -> bool:
        return player.rubies > 0 and self.can_call(player.brew)


WITCHES: Final[list[type[Witch]]] = [UpgradeWitch, DoublingWitch, CopyWitch, RubyCoinWitch]
