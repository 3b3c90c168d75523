"""The garden spider, which acts in step B."""

from __future__ import annotations

from typing import Final

from quacks_engine.brew_state import BrewState
from quacks_engine.chips import BLUE1, GREEN, ORANGE1, PURPLE1, RED1, YELLOW1, Chip, chip_named
from quacks_engine.effect import Book
from quacks_engine.player import Player
from quacks_engine.rewards import DECLINE, Option, Reward, chip_option
from quacks_engine.rule import NORMAL_LIMIT
from quacks_engine.supply import LAST_ROUND
from quacks_engine.track import LAST_START
from quacks_engine.tubes import TUBES


class Spider(Book):
    title = "Garden spider"
    colour = GREEN

    def in_step_b(self, player: Player) -> None:
        greens = len(player.brew.last_two(GREEN))
        if greens:
            player.choose(self, greens)

    def key(self, brew: BrewState) -> object:
        code = 0
        for chip in reversed(brew.recent(2)):
            code = code * 5 + (chip.value if chip.colour == GREEN else 0)
        return code


class RubySpider(Spider):
    id = "green:1"
    set = 1
    costs = [4, 8, 14]
    text = "A ruby for each green among your last two chips."
    notes = ["The last two chips are meant, however many spaces lie between them."]

    def options(self, player: Player, count: int) -> list[Option]:
        return self.gift(player, Reward(rubies=count))


_SPIDER_GIFTS: Final[dict[int, tuple[Chip, ...]]] = {1: (ORANGE1,), 2: (BLUE1, RED1), 4: (YELLOW1, PURPLE1)}


class GivingSpider(Spider):
    id = "green:2"
    set = 2
    costs = [6, 11, 18]
    text = (
        "Each green among your last two chips earns a chip: green1 an orange1, "
        "green2 a blue1 or red1, green4 a yellow1 or purple1."
    )
    notes = ["The chip goes into your bag. One that is sold out or not yet on sale is not given."]
    prompt = "Which chip goes into your bag?"

    def in_step_b(self, player: Player) -> None:
        if player.looks_ahead():
            for chip in reversed(player.brew.last_two(GREEN)):
                player.choose(self, chip.value)

    def options(self, player: Player, count: int) -> list[Option]:
        options = [chip_option(chip) for chip in _SPIDER_GIFTS[count] if player.supply.has(chip)]
        if len(options) > 1 or (options and player.brew.rules.ask_every_action):
            options.append(DECLINE)
        return options


class LeapingSpider(Spider):
    """It remembers where the last chip lay before."""

    id = "green:3"
    set = 3
    costs = [6, 11, 21]
    text = "If your whites end at exactly 7, your last chip moves on by the sum of the greens in your pot."
    notes = ["The last chip may be of any colour. It is exactly 7 also when the limit is raised."]
    rulings = [
        "The die is settled before this move. The ruby, points, coins and tie-break use the new space.",
        "The move comes before purple 3 scores.",
    ]

    def in_step_b(self, player: Player) -> None:
        brew = player.brew
        if brew.white == NORMAL_LIMIT and brew.count(GREEN):
            player.choose(self, sum([chip.value for chip in brew.faces() if chip.colour == GREEN]))

    def options(self, player: Player, count: int) -> list[Option]:
        return self.gift(player, Reward(spaces=count))

    def chosen(self, player: Player, option: Option) -> None:
        player.brew.remember(self, player.brew.spaces[-1])
        super().chosen(player, option)

    def key(self, brew: BrewState) -> object:
        return 0


class DropletSpider(Spider):
    id = "green:4"
    set = 4
    costs = [4, 8, 14]
    text = "For each green among your last two chips you may pay 1 ruby for a droplet step."
    notes = ["A ruby just won from the die or from black can pay. The scoring space's ruby comes too late."]
    rulings = ["A ruby that the first step wins from a test tube can pay for the second."]
    prompt = "Pay for droplet steps?"

    def options(self, player: Player, count: int) -> list[Option]:
        room = player.tubes_left() + (LAST_START - player.droplet if player.looks_ahead() else 0)
        most = min(count, player.rubies, count if player.brew.rules.ask_every_action else room)
        ids = ("one_step", "two_steps")
        options = [Option(ids[n - 1], Reward(rubies=-n, droplet=n)) for n in range(1, most + 1)]
        return [*options, DECLINE] if options else []

    def chosen(self, player: Player, option: Option) -> None:
        could_not_pay = player.rubies == 1 and len(player.brew.last_two(GREEN)) == 2
        if could_not_pay and option.reward.droplet and player.tubes_left() and TUBES[player.tubes].rubies:
            player.choose(self, 1)  # reached after the step, and skipped unless that won the tube's ruby
        super().chosen(player, option)


class StartingSpider(Spider):
    """It remembers how many of each chip were chosen, and holds them from the end of the round."""

    id = "green:5"
    set = 5
    costs = [5, 9, 16]
    text = (
        "For each green among your last two chips, you may choose a chip in your pot worth no more than that "
        "green. It opens your next pot, and acts as usual."
    )
    notes = ["Such a chip is a starter. The green itself can be one, and two starters go in either order."]
    rulings = [
        "You may choose a white, but not the same chip for both greens. Round 9 offers no choice.",
        "A starter stays in the pot until the round ends. If it is traded or upgraded before that, it is lost.",
        "Starters must go in, after the card and the rats and before any draw, stir or stop. They count as "
        "drawn.",
        "Strong Ingredient's chip cannot be chosen.",
    ]
    prompt = "Which chip starts the pot?"
    pile = "starters"
    phases = ["round_end"]

    def in_step_b(self, player: Player) -> None:
        if player.supply.round < LAST_ROUND:
            for chip in reversed(player.brew.last_two(GREEN)):
                player.choose(self, chip.value)

    def options(self, player: Player, count: int) -> list[Option]:
        brew, counted = player.brew, player.brew.real()
        options = [
            Option(chip.name, text=f"{chip.name} is placed first next round")
            for chip in brew.kinds()
            if chip.value <= count and counted.count(chip) > brew.recall(self, chip.name)
        ]
        return [*options, DECLINE] if options else []

    def chosen(self, player: Player, option: Option) -> None:
        if option.id == DECLINE.id:
            player.brew.declined(self)
        else:
            player.brew.remember(self, player.brew.recall(self, option.id) + 1, option.id)
            player.brew.note(self, f"chose {option.id} to start the next pot")

    def in_phase(self, player: Player, phase: str) -> None:
        brew = player.brew
        for chip in brew.kinds():
            for _ in range(min(brew.recall(self, chip.name), brew.pot.count(chip))):
                brew.add(brew.lift(brew.pot.index(chip)))
                brew.hold(self, chip)

    def on_begin(self, brew: BrewState) -> None:
        for _ in brew.holding(self):
            brew.choose(self)

    def brew_options(self, brew: BrewState) -> list[Option]:
        return [
            Option(chip.name, text=f"place {chip.name} first") for chip in dict.fromkeys(brew.holding(self))
        ]

    def brew_chosen(self, brew: BrewState, option: Option) -> None:
        chip = chip_named(option.id)
        brew.release(self, chip)
        brew.note(self, f"took the starter {chip.name}")
        brew.take(chip)


class RollingSpider(Spider):
    id = "green:6"
    set = 6
    costs = [4, 8, 14]
    text = "Roll the bonus die once for each green among your last two chips."
    notes = ["The Pot Is Full makes it twice for each."]

    def options(self, player: Player, count: int) -> list[Option]:
        return self.gift(player, Reward(rolls=count))


LEAPING: Final = LeapingSpider()
BOOKS: Final[list[Book]] = [RubySpider(), GivingSpider(), LEAPING, DropletSpider()]
