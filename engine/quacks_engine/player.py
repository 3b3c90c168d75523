"""One seat's belongings. Everything that a seat gains or pays passes through `Player.gain`."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import Chip
from quacks_engine.events import Event
from quacks_engine.moves import Move
from quacks_engine.rewards import Reward
from quacks_engine.rule import Rule
from quacks_engine.steps.brewing import AWAY
from quacks_engine.steps.seat import ROLL, Ask, Choice, PassLeft
from quacks_engine.steps.step import Errand, Step
from quacks_engine.supply import LAST_ROUND, Supply
from quacks_engine.track import LAST_START

# Steps never change, so each is made once.
_choice: Final = lru_cache(maxsize=1024)(Choice)
_ask: Final = lru_cache(maxsize=64)(Ask)


class Player:
    def __init__(self, seat: int, name: str, followed: bool, brew: Brew, supply: Supply) -> None:
        self.seat = seat
        self.name = name
        self.followed = followed  # false for a friend at a real table, of whom we know only what we are told
        self.brew = brew
        brew.seated = True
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
        self.steps: list[Step] = []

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
        brewing = self.brew.steps
        if brewing and (top := brewing[-1]) is not AWAY:
            return top if self.stir is None else None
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
        return self.brew.rules.tubes - self.tubes

    def looks_ahead(self) -> bool:
        """Whether to offer what only a later brew could use, or an effect that `scores_chips`."""
        brew = self.brew
        if self.supply.round < LAST_ROUND or not brew.drawn or brew.rules.ask_every_action:
            return True
        return brew.rules.expanded and any([effect.scores_chips(brew) for effect in brew.rules.brewing])

    def choose(self, source: Rule, count: int = 0) -> None:
        """Push a choice among `source.options`."""
        self.steps.append(_choice(source, count))

    def ask(self, source: Rule) -> None:
        """Push `source.asks`."""
        self.steps.append(_ask(source))

    def pass_left(self, source: Rule, count: int = 0) -> None:
        """Have `source.received` run for the next seat clockwise."""
        self.steps.append(PassLeft(source, count))

    def collect(self) -> None:
        """Take what the brew has won. It was held back, because beginning again would take it away."""
        brew = self.brew
        self.score += brew.points
        self.rubies += brew.rubies
        brew.points = brew.rubies = 0
        brew.purse = self.rubies

    def gain(self, reward: Reward, source: str) -> None:
        """Apply a reward, without the chips that are sold out or not yet open."""
        points, rubies, coins, droplet, pot_steps, tubes, chips, from_bag, from_pot, rats, spaces, flask, rolls, counters, _ = reward  # noqa: E501  # fmt: skip
        brew = self.brew
        self.score += points
        self.coins += coins
        if rubies:
            brew.purse = self.rubies = self.rubies + rubies
        if rolls:
            self.steps += [ROLL] * (rolls * brew.rules.rolls)
        if droplet and self.tubes_left():
            for _ in range(droplet):
                self.choose(brew.rules.droplet_step)
        elif droplet or pot_steps:
            self.droplet = min(self.droplet + droplet + pot_steps, LAST_START)
        self.tubes += tubes
        self.rats += rats
        if flask:
            brew.flask = True
        if spaces:
            brew.push_on(spaces)
        if counters:
            for counter, change in counters:
                brew.set_counter(counter, brew.have(counter) + change)
        if chips or from_bag or from_pot:
            received = self._exchange(reward, source)
            if len(received) < len(chips):
                reward = reward._replace(chips=tuple(received))
        if brew.events is not None:
            brew.events.append(Event("gained", self.seat, source, reward=reward))

    def _exchange(self, reward: Reward, source: str) -> list[Chip]:
        brew, supply = self.brew, self.supply
        for chip in reward.from_bag:
            brew.remove(chip)
            supply.counts[chip.index] += 1
        for chip in reward.from_pot:
            if not reward.in_place:
                brew.lift(brew.pot.index(chip))
            supply.counts[chip.index] += 1
        received = []
        for chip in reward.chips:
            if supply.has(chip):
                supply.counts[chip.index] -= 1
                received.append(chip)
                if reward.in_place:
                    brew.pot[reward.in_place - 1] = chip
                    continue
                brew.add(chip)
                receiver = brew.rules.receivers.get(chip)
                if receiver is not None and receiver.id != source:
                    self.steps.append(Errand(receiver))
        return received
