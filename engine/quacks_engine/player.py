"""One seat's belongings. Everything that a seat gains or pays passes through `Player.gain`."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import Chip
from quacks_engine.effect import Effect
from quacks_engine.events import Event
from quacks_engine.moves import Move
from quacks_engine.rewards import Reward
from quacks_engine.steps.seat import Ask, Choice, SeatStep
from quacks_engine.steps.step import Step
from quacks_engine.supply import ROUNDS, Supply
from quacks_engine.track import LAST_SPACE, LAST_START
from quacks_engine.tubes import DROPLET_STEP, TUBES

# Steps never change, so each is made once.
_choice: Final = lru_cache(maxsize=1024)(Choice)
_ask: Final = lru_cache(maxsize=64)(Ask)


class Player:
    def __init__(self, seat: int, name: str, followed: bool, brew: Brew, supply: Supply) -> None:
        self.seat = seat
        self.name = name
        self.followed = followed  # false for a friend at a real table, of whom we know only what we are told
        self.brew = brew
        self.supply = supply
        self.score = 0
        self.rubies = 0
        self.coins = 0
        self.droplet = 0
        self.tubes = 0
        self.rats = 0
        self.explosions = 0
        self.beats = 0  # draw-or-stop decisions made this round
        self.stir: Move | None = None  # committed, and secret
        self.steps: list[SeatStep] = []

    def copy(self, supply: Supply) -> Player:
        twin = Player(self.seat, self.name, self.followed, self.brew.copy(), supply)
        twin.score = self.score
        twin.rubies = self.rubies
        twin.coins = self.coins
        twin.droplet = self.droplet
        twin.tubes = self.tubes
        twin.rats = self.rats
        twin.explosions = self.explosions
        twin.beats = self.beats
        twin.stir = self.stir
        twin.steps = self.steps.copy()
        return twin

    def pending(self) -> Step | None:
        if self.brew.steps:
            return self.brew.steps[-1] if self.stir is None else None
        return self.steps[-1] if self.steps else None

    def withdraw_stir(self) -> None:
        if self.stir is not None:
            self.stir = None
            self.beats -= 1

    def rat_stone(self) -> int:
        return min(self.droplet + self.rats, LAST_START)

    def space(self) -> int:
        """The scoring space if this seat stopped now."""
        return self.brew.space() if self.brew.drawn else self.rat_stone() + 1

    def tubes_left(self) -> int:
        return len(TUBES) - self.tubes if self.brew.rules.test_tubes else 0

    def looks_ahead(self) -> bool:
        """Whether to offer what only a later brew could use. After the last one, only `ask_every_action` does."""
        return self.supply.round < ROUNDS or not self.brew.drawn or self.brew.rules.ask_every_action

    def choose(self, source: Effect, count: int = 0) -> None:
        """Push a choice among `source.options`."""
        self.steps.append(_choice(source, count))

    def ask(self, source: Effect) -> None:
        """Push `source.question`."""
        self.steps.append(_ask(source))

    def gain(self, reward: Reward, source: str) -> None:
        """Apply a reward, without the chips that are sold out or not yet open."""
        points, rubies, coins, droplet, pot_steps, tubes, chips, from_bag, from_pot, rats, spaces, flask = (
            reward
        )
        self.score += points
        self.rubies += rubies
        self.coins += coins
        if droplet and self.tubes_left():
            for _ in range(droplet):
                self.choose(DROPLET_STEP)
        elif droplet or pot_steps:
            self.droplet = min(self.droplet + droplet + pot_steps, LAST_START)
        self.tubes += tubes
        self.rats += rats
        brew = self.brew
        if flask:
            brew.flask = True
        if spaces:
            brew.position = brew.spaces[-1] = min(brew.position + spaces, LAST_SPACE)
        if chips or from_bag or from_pot:
            received = self._exchange(reward)
            if len(received) < len(chips):
                reward = reward._replace(chips=tuple(received))
        if brew.events is not None:
            brew.events.append(Event("gained", self.seat, source, reward=reward))

    def _exchange(self, reward: Reward) -> list[Chip]:
        brew, supply = self.brew, self.supply
        for chip in reward.from_bag:
            brew.remove(chip)
            supply.counts[chip.index] += 1
        for chip in reward.from_pot:
            place = brew.pot.index(chip)
            del brew.pot[place]
            del brew.spaces[place]
            supply.counts[chip.index] += 1
        received = []
        for chip in reward.chips:
            if supply.has(chip):
                supply.counts[chip.index] -= 1
                brew.add(chip)
                received.append(chip)
        return received
