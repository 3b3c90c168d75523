"""The death's head hawkmoth, which acts in step B."""

from __future__ import annotations

from typing import Final

from quacks_engine.brew_rules import BrewRules
from quacks_engine.chips import BLACK
from quacks_engine.effect import Book
from quacks_engine.player import Player
from quacks_engine.rewards import Option, Reward
from quacks_engine.steps.questions import Question, black_reward, neighbours


class BlackReward(Question):
    name = "black_reward"
    words = "What do your black chips earn? 0 nothing, 1 a droplet step, 2 a ruby as well."
    most = 2

    def answer(self, player: Player, players: list[Player]) -> int | None:
        blacks = []
        for seat in neighbours(player.seat, len(players)):
            if not players[seat].followed:
                return None
            blacks.append(players[seat].brew.count(BLACK))
        return black_reward(player.brew.count(BLACK), blacks)


class Hawkmoth(Book):
    id = "black"
    title = "Hawkmoth"
    colour = BLACK
    costs = [10]
    text = "More blacks in your pot than one neighbour: a droplet step. More than both: also a ruby."
    notes = ["There is one reward, however large the margin. With no black in your pot there is none."]
    asks = BlackReward()

    def suits(self, rules: BrewRules) -> bool:
        return rules.seats > 2

    def in_step_b(self, player: Player) -> None:
        if player.brew.count(BLACK):
            player.ask(self)

    def answered(self, player: Player, answer: int) -> None:
        if answer:
            player.choose(self, answer)

    def options(self, player: Player, count: int) -> list[Option]:
        return self.gift(player, Reward(droplet=1, rubies=count - 1))


class DuelHawkmoth(Hawkmoth):
    id = "black:duel"
    text = "As many blacks in your pot as your rival (at least one): a droplet step. More: also a ruby."
    notes = ["There is one reward, however large the margin."]

    def suits(self, rules: BrewRules) -> bool:
        return rules.seats == 2

    def in_step_b(self, player: Player) -> None:
        if player.brew.count(BLACK) or "black_ties_at_zero" in player.brew.rules.house_rules:
            player.ask(self)


BOOKS: Final[list[Book]] = [Hawkmoth(), DuelHawkmoth()]
