"""The death's head hawkmoth, which acts in step B."""

from __future__ import annotations

from typing import Final

from quacks_engine.books.green import LEAPING
from quacks_engine.brew_rules import BrewRules
from quacks_engine.brew_state import BrewState
from quacks_engine.chips import BLACK, BLACK1
from quacks_engine.effect import Book
from quacks_engine.player import Player
from quacks_engine.rewards import Option, Reward
from quacks_engine.steps.questions import Question, neighbours, on_the_left


class Hawkmoth(Book):
    title = "Hawkmoth"
    colour = BLACK

    def in_step_b(self, player: Player) -> None:
        if player.brew.count(BLACK):
            player.ask(self)

    def answered(self, player: Player, answer: int) -> None:
        if answer:
            player.choose(self, answer)


def black_reward(own: int, others: list[int]) -> int:
    """From the black chips of one rival or of two neighbours: 0 nothing, 1 a droplet step, 2 a ruby as well."""
    if len(others) == 1:
        return 2 if own > others[0] else int(own == others[0])
    return int(own > others[0]) + int(own > others[1])


class BlackReward(Question):
    name = "black_reward"
    words = "What do your black chips earn? 0 nothing, 1 a droplet step, 2 a ruby as well."
    most = 2
    answers = ["none", "droplet", "both"]

    def about(self, seat: int, seats: int) -> list[int]:
        return neighbours(seat, seats)

    def answer(self, player: Player, players: list[Player]) -> int | None:
        blacks = []
        for seat in neighbours(player.seat, len(players)):
            if not players[seat].followed:
                return None
            blacks.append(players[seat].brew.count(BLACK))
        return black_reward(player.brew.count(BLACK), blacks)


class ComparingHawkmoth(Hawkmoth):
    id = "black"
    costs = [10]
    text = "More blacks in your pot than one neighbour: a droplet step. More than both: also a ruby."
    notes = ["There is one reward, however large the margin. With no black in your pot there is none."]
    asks: Question = BlackReward()

    def suits(self, rules: BrewRules) -> bool:
        return rules.seats > 2

    def options(self, player: Player, count: int) -> list[Option]:
        return self.gift(player, Reward(droplet=1, rubies=count - 1))


class DuelHawkmoth(ComparingHawkmoth):
    id = "black:duel"
    text = "As many blacks in your pot as your rival (at least one): a droplet step. More: also a ruby."
    notes = ["There is one reward, however large the margin."]

    def suits(self, rules: BrewRules) -> bool:
        return rules.seats == 2

    def in_step_b(self, player: Player) -> None:
        if player.brew.count(BLACK) or "black_ties_at_zero" in player.brew.rules.house_rules:
            player.ask(self)


class BlacksOnTheLeft(Question):
    name = "blacks_on_the_left"
    words = "How many black chips are in the pot of the player on your left?"
    most = 26
    reads = BLACK

    def about(self, seat: int, seats: int) -> list[int]:
        return [(seat + 1) % seats]

    def answer(self, player: Player, players: list[Player]) -> int | None:
        left = on_the_left(player, players)
        return left.brew.count(BLACK) if left.followed else None


class GivingHawkmoth(Hawkmoth):
    id = "black:5"
    set = 5
    costs = [10]
    text = (
        "A black that you get goes into your left neighbour's bag, and you take a droplet step. After brewing, "
        "take a ruby for each black in that neighbour's pot, and for each among your own last two chips."
    )
    rulings = [
        "However you get the black, you must pass it on. Only the giver takes a step.",
        "You get the rubies for your neighbour's blacks even with none of your own.",
    ]
    takes_gains = True
    asks: Question = BlacksOnTheLeft()

    def errand(self, player: Player, count: int) -> None:
        player.gain(Reward(droplet=1, from_bag=(BLACK1,)), self.id)
        player.pass_left(self)

    def received(self, player: Player, count: int) -> None:
        player.gain(Reward(chips=(BLACK1,)), self.id)

    def in_step_b(self, player: Player) -> None:
        player.ask(self)

    def answered(self, player: Player, answer: int) -> None:
        player.choose(self, answer + len(player.brew.last_two(BLACK)))

    def options(self, player: Player, count: int) -> list[Option]:
        return self.gift(player, Reward(rubies=count)) if count else []

    def key(self, brew: BrewState) -> object:
        return sum([1 << age for age, chip in enumerate(brew.recent(2)) if chip is BLACK1])


def black_spaces(brew: BrewState) -> list[int]:
    """As they were before green 3 moved the last chip, which is then the furthest."""
    spaces = [brew.spaces[place] for place, chip in enumerate(brew.faces()) if chip is BLACK1]
    return [min(space, brew.recall(LEAPING) or space) for space in spaces]


class FurthestBlacks(Question):
    name = "furthest_blacks"
    words = (
        "Of all the black chips on the table, which are yours? 0 neither of the two furthest, 1 the furthest, "
        "2 the second furthest, 3 both. A tie counts."
    )
    most = 3
    answers = ["none", "droplet", "ruby", "both"]

    def answer(self, player: Player, players: list[Player]) -> int | None:
        if not all([other.followed for other in players]):
            return None
        furthest = sorted({space for other in players for space in black_spaces(other.brew)}, reverse=True)
        return sum(
            [1 << rank for rank, space in enumerate(furthest[:2]) if space in black_spaces(player.brew)]
        )


class RacingHawkmoth(Hawkmoth):
    id = "black:6"
    set = 6
    costs = [9]
    text = "The furthest black on the table earns its owner a droplet step, and the second furthest a ruby."
    notes = ["Two chips of yours can earn both rewards. A tie pays everyone in it."]
    rulings = [
        "Chips are ranked by their spaces before any chip's action after brewing.",
        "If several blacks tie for furthest, second place is the next black behind them.",
        "The most that you can win is one step and one ruby.",
    ]
    asks: Question = FurthestBlacks()

    def options(self, player: Player, count: int) -> list[Option]:
        return self.gift(player, Reward(droplet=count % 2, rubies=count // 2))

    def key(self, brew: BrewState) -> object:
        return tuple(black_spaces(brew)[-2:])


BOOKS: Final[list[Book]] = [ComparingHawkmoth(), DuelHawkmoth()]
