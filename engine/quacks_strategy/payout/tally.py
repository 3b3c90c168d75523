"""What the rest of a round brings one seat, found by moving a copy of it on through the engine's resolver.

Only what depends on rivals or on luck is left open, for the race to value: the die, black chips and spending.
"""

from __future__ import annotations

from typing import Final

from quacks_engine import resolver
from quacks_engine.books.black import BlackReward
from quacks_engine.chips import BLACK, KNOWN_CHIPS
from quacks_engine.effect import Book
from quacks_engine.evaluation import Furthest, RatsDue, races
from quacks_engine.game import Game
from quacks_engine.moves import choose
from quacks_engine.phases import PHASES
from quacks_engine.player import Player
from quacks_engine.rewards import NOTHING, PASS, Option, find_option
from quacks_engine.round_rules import rules_of
from quacks_engine.rule import Rule
from quacks_engine.shop import RUBY_PRICE, Buy, Rubies, Spending, ruby_price
from quacks_engine.steps.brewing import DRAWING
from quacks_engine.steps.questions import Question, on_the_left
from quacks_engine.steps.seat import Ask, Choice, LastChance, PassLeft, Roll
from quacks_engine.steps.step import Errand, Step
from quacks_engine.supply import LAST_ROUND
from quacks_engine.track import SPOON, rats_due
from quacks_engine.tubes import DROPLET_STEP
from quacks_strategy.outline.coloured import mean_stride
from quacks_strategy.outline.habits import chips_named, usual
from quacks_strategy.payout.payout import Payout
from quacks_strategy.payout.phases import BREWING, DIE_RACE, LAST_POINTS, ROUND_END, STEP_C, STEP_D, STEP_F
from quacks_strategy.payout.skim import skim
from quacks_strategy.payout.terms import beyond_terms, terms_of
from quacks_strategy.value.inputs import DROPLET, SCORE, TUBE
from quacks_strategy.value.prices import Worth

_MOST_STEPS: Final = 20


class Owed(Rule):
    """A searched brew has no seat to run its errands, so it remembers the rolls and chips that they bring."""

    id = "owed"


OWED: Final = Owed()


class Tally:
    """Works out payouts at one table, taking the worthiest option of each choice."""

    def __init__(self, game: Game, players: list[Player], worth: Worth) -> None:
        self.players = players
        self.worth = worth
        self.round = max(game.round, 1)
        self.before_brewing = game.phase < BREWING
        self.terms = terms_of(game.rules, self.round == LAST_ROUND)
        self._expanded = game.rules.expanded
        end = BREWING if self.before_brewing else STEP_C
        hooks = {"", *game.rules.card.hooks}
        phases = [number for number in game.content.phases if PHASES[number].card_hook in hooks]
        self._phases = [number for number in phases if number < end and number != DIE_RACE]
        self._closing = [number for number in game.content.phases if STEP_D < number < LAST_POINTS]
        self._picks: dict[object, str] = {}

    def forget(self) -> None:
        """Choices are remembered by less than they depend on, so one search must not see another's."""
        self._picks = {}

    def payout(self, player: Player, phase: int) -> Payout:
        """Run a copy of a seat on from `phase`, using it up. Its bag must be as `worth` last saw it."""
        if not self._expanded:
            return self._run(player, phase)
        player.supply = player.supply.copy()
        return self.changed_payout(player, phase)

    def changed_payout(self, player: Player, phase: int) -> Payout:
        """The same, for a seat whose chips may have changed or may yet, and which has its own supply."""
        payout = self._run(player, phase)
        self._add_chips(player, self.players[player.seat].supply.counts, payout)
        return payout

    def gain(self, payout: Payout, black_odds: list[float]) -> float:
        """What a payout is worth in all, short of the race for the die."""
        worth, terms = self.worth, self.terms
        gain, rubies = payout.goods + worth.die * payout.rolls, payout.rubies
        if payout.unpaid:
            pay = (terms.full if payout.safe or payout.covered else terms.exploded)[payout.space]
            gain += pay.goods(worth)
            rubies += pay.rubies
            if payout.seat is not None:
                more, more_rubies = beyond_terms(payout, worth)
                gain += more
                rubies += more_rubies
        if not payout.spending:
            return gain + worth.holding(rubies, payout.flask) + worth.step * payout.steps
        return gain + self.spent(payout, rubies, black_odds)

    def spent(self, payout: Payout, rubies: int, black_odds: list[float]) -> float:
        """The best use of these rubies, of the payout's steps and of what its blacks may win."""
        worth, terms, gain = self.worth, self.terms, 0.0
        for level, chance in enumerate(black_odds):
            if chance > 0.0:
                more_rubies = rubies + terms.black_rubies[level]
                steps = payout.steps + terms.black_steps[level]
                gain += chance * worth.spending(more_rubies, steps, payout.tubes, payout.flask)
        return gain

    def _add_chips(self, player: Player, before: list[int], payout: Payout) -> None:
        worth = self.worth
        for index, count in enumerate(player.supply.counts):
            taken = before[index] - count
            if taken:
                payout.goods += taken * worth.gained[index] if taken > 0 else -taken * worth.lost[index]

    def _run(self, player: Player, phase: int) -> Payout:
        payout, brew, worth = Payout(), player.brew, self.worth
        payout.spending = not self.before_brewing and phase <= STEP_F
        position = brew.position
        if player.steps or brew.steps:
            self._settle(player, payout)
        for number in self._phases:
            if phase <= number:
                PHASES[number].apply(player, rules_of(player), self.round)
                if player.steps or brew.steps:
                    self._settle(player, payout)
                if number < DIE_RACE:
                    position = brew.position
        if self._expanded:
            self._close(player, phase, payout)
        row = worth.table[player.seat]
        coins = worth.coins(player.coins) if player.coins else 0.0
        payout.goods += worth.point * (player.score + brew.points - row[SCORE]) + coins
        payout.goods += worth.droplet * (player.droplet - row[DROPLET])
        for tube in range(row[TUBE], player.tubes):
            payout.goods += worth.tube_costs[tube]
        for chip in brew.kept:
            payout.goods += worth.kept + worth.kept_value * chip.value
        payout.rubies = player.rubies + brew.rubies
        payout.tubes = player.tubes
        payout.flask = brew.flask or (payout.spending and self.terms.refills)
        if self.before_brewing:
            payout.goods += worth.space * (player.rats - self._rats(player.seat))
            return payout
        payout.position = position if self._expanded else brew.position
        payout.space = min(payout.space + brew.position + 1, SPOON)
        payout.safe = not brew.exploded or races(player)
        payout.covered = brew.exploded and brew.is_covered()
        payout.racing = phase <= DIE_RACE or payout.racing
        payout.unpaid = phase <= STEP_D
        return payout

    def _close(self, player: Player, phase: int, payout: Payout) -> None:
        """What expansions add after the space's pay, and what the seat carries into the next round."""
        brew, held = player.brew, player
        if phase > STEP_D:
            for number in self._closing:
                if phase <= number:
                    PHASES[number].enter(player, self.round)
                    self._settle(player, payout)
        elif not self.before_brewing:
            payout.seat, payout.beyond = player, {}
            if brew.held or brew.memory or rules_of(player).card.phases:
                held = player.copy(player.supply)  # the witches must see the pot as it is now
                PHASES[ROUND_END].enter(held, self.round)
                self._settle(held, payout)
        if phase <= LAST_POINTS or not self.worth.final:
            payout.goods += self.worth.holdings().of(held.brew)
        if brew.recall(OWED):
            payout.rolls += brew.recall(OWED, "rolls")
            for chip in KNOWN_CHIPS:
                payout.goods += self.worth.gained[chip.index] * brew.recall(OWED, chip.name)

    def _rats(self, seat: int) -> int:
        scores = [row[SCORE] for row in self.worth.table]
        return rats_due(scores[seat], max(scores)) if self.round > 1 else 0

    def _settle(self, player: Player, payout: Payout, floor: int = 0) -> None:
        """Until only `floor` of the seat's steps are left."""
        brew = player.brew
        while brew.steps or (player.steps and len(player.steps) > floor):
            if brew.steps:
                if brew.steps[-1] is DRAWING:
                    payout.goods += self.worth.space * mean_stride(brew)
                skim(brew)
                continue
            step = player.steps[-1]
            if isinstance(step, Ask):
                resolver.answer(player, self._answer(player, resolver.source_of(step).asks, payout))
            elif isinstance(step, Choice) and step.source is not DROPLET_STEP:
                self._choose(player, step, payout)
            elif isinstance(step, Errand):
                resolver.apply_unasked(player, self.players)
            elif isinstance(step, LastChance):
                if not self._acts(player, resolver.options(player)[:-1]):
                    resolver.play(player, choose(PASS.id))
            elif self._expanded and isinstance(step, Spending) and not step.is_open(player):
                resolver.apply_unasked(player, self.players)
            elif not (self._expanded and self._acts(player, resolver.optional(player))):
                self._leave_open(player, player.steps.pop(), payout)

    def _leave_open(self, player: Player, step: Step, payout: Payout) -> None:
        worth = self.worth
        if isinstance(step, Choice):
            payout.steps += 1
        elif isinstance(step, Roll):
            payout.rolls += 1
        elif isinstance(step, Rubies):
            payout.spending = True
            cheap = self._cheap_steps(player)
            player.rubies -= cheap
            payout.steps += cheap
        elif isinstance(step, Buy) and step.source.id:
            payout.goods += worth.one_chip(player.coins) if step.most() == 1 else worth.coins(player.coins)
            player.coins = 0
        elif isinstance(step, PassLeft):
            payout.goods += self._passing(player, step)

    def _answer(self, player: Player, question: Question, payout: Payout) -> int:
        """What depends on where the rivals end is left for the race to value."""
        if isinstance(question, BlackReward):
            payout.blacks = player.brew.count(BLACK)
        elif isinstance(question, Furthest):
            payout.racing = True
        elif isinstance(question, RatsDue):
            return self._rats(player.seat)
        else:
            return question.answer(player, self.table_with(player) if self._expanded else self.players) or 0
        return 0

    def table_with(self, player: Player) -> list[Player]:
        return [player if other.seat == player.seat else other for other in self.players]

    # Choices

    def _choose(self, player: Player, step: Choice, payout: Payout) -> None:
        options, worth = resolver.source_of(step).options(player, step.count), self.worth
        if not options:
            player.steps.pop()
        elif self._expanded:
            picked = options[0].id if len(options) == 1 else self._pick(player, step, options, payout)
            resolver.take(player, find_option(options, picked))
        else:
            # The base game's choices are plain gains, and pricing one is quicker than handing it over.
            player.steps.pop()
            reward = (self._worthiest(options) if len(options) > 1 else options[0]).reward
            payout.goods += worth.goods(reward)
            payout.steps += reward.droplet
            payout.space += reward.spaces
            player.rubies += reward.rubies

    def _worthiest(self, options: list[Option]) -> Option:
        best = options[0]
        most = self.worth.of(best.reward)
        for option in options[1:]:
            value = self.worth.of(option.reward)
            if value > most:
                best, most = option, value
        return best

    def _pick(self, player: Player, step: Choice, options: list[Option], payout: Payout) -> str:
        source = resolver.source_of(step)
        if "races" in source.hooks:  # what a pardon is worth depends on where the pot ends
            payout.pardon = self.worth.holdings().price_of(source)
            return PASS.id
        if "chosen" not in source.hooks and not any([option.reward.counters for option in options]):
            return self._worthiest(options).id
        if chips_named(options) and all([option.reward == NOTHING for option in options]):
            return usual(options)
        key = (player.seat, step, tuple(options))
        if key not in self._picks:
            self._picks[key] = max(options, key=lambda option: self._tried(player, option, 1)).id
        return self._picks[key]

    def _acts(self, player: Player, actions: list[Option]) -> bool:
        """Take an optional action, if one gives more than it costs."""
        answered = int(isinstance(player.steps[-1], LastChance))
        for option in actions:
            if self._tried(player, option, answered) > self._standing(player, Payout()):
                resolver.play(player, choose(option.id))
                return True
        return False

    def _tried(self, player: Player, option: Option, answered: int) -> float:
        """The seat's standing after this option and what follows at once from it."""
        twin, gains = player.copy(player.supply.copy()), Payout()
        resolver.play(twin, choose(option.id))
        self._settle(twin, gains, len(player.steps) - answered)
        self._add_chips(twin, player.supply.counts, gains)
        return self._standing(twin, gains)

    def _standing(self, player: Player, gains: Payout) -> float:
        worth, brew, cheap = self.worth, player.brew, self._cheap_steps(player)
        value = gains.goods + worth.point * player.score + worth.coins(player.coins) + worth.die * gains.rolls
        value += worth.droplet * player.droplet + worth.space * player.rats
        value += worth.spending(player.rubies - cheap, gains.steps + cheap, player.tubes, brew.flask)
        return value + worth.holdings().of(brew)

    def _cheap_steps(self, player: Player) -> int:
        """How many rubies are best spent on steps, where each costs one."""
        if not self._expanded or ruby_price(player) == RUBY_PRICE:
            return 0
        worth, rubies, flask = self.worth, player.rubies, player.brew.flask
        counts = range(min(rubies, _MOST_STEPS) + 1)
        return max(counts, key=lambda count: worth.spending(rubies - count, count, player.tubes, flask))

    def _passing(self, player: Player, step: PassLeft) -> float:
        """What it means for this seat's lead that the neighbour receives something."""
        source, worth = resolver.source_of(step), self.worth
        if isinstance(source, Book):  # the chip's price counts all of it, and the step is taken already
            return worth.gained[min(source.prices()).index] - worth.droplet
        left = on_the_left(player, self.players).copy(player.supply.copy())
        left.steps, left.brew.steps, left.followed = [], [], True
        gains = Payout()
        before = self._standing(left, gains)
        source.received(left, step.count)
        self._settle(left, gains)
        self._add_chips(left, player.supply.counts, gains)
        return 0.0 if worth.final else (before - self._standing(left, gains)) / (len(self.players) - 1)
