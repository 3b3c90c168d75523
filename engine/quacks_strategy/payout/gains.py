"""What the rest of a round brings one seat, found by running the engine's own phases on a copy of it."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from quacks_engine import resolver
from quacks_engine.books.black import BlackReward
from quacks_engine.brew import Brew
from quacks_engine.chips import BLACK, KNOWN_CHIPS, WHITE1, to_counts
from quacks_engine.evaluation import Furthest, RatsDue
from quacks_engine.game import Game
from quacks_engine.moves import choose
from quacks_engine.phases import LAST_ROUND, PHASE_NUMBERS, PHASES
from quacks_engine.player import Player
from quacks_engine.rewards import Option, Reward
from quacks_engine.round_rules import RoundRules
from quacks_engine.shop import Rubies
from quacks_engine.steps.brewing import Offer
from quacks_engine.steps.questions import Question
from quacks_engine.steps.seat import Ask, Choice, Roll
from quacks_engine.steps.step import CHANCE
from quacks_engine.supply import Supply
from quacks_engine.track import SPOON, rats_due
from quacks_engine.tubes import DROPLET_STEP
from quacks_strategy.value.inputs import DROPLET, SCORE, TUBE
from quacks_strategy.value.prices import Worth

BREWING: Final = PHASE_NUMBERS["brewing"]
AFTER_BREWING: Final = PHASE_NUMBERS["after_brewing"]
CARD_AFTER_BREWING: Final = PHASE_NUMBERS["card_after_brewing"]
DIE_RACE: Final = PHASE_NUMBERS["die"]
_STEP_B: Final = PHASE_NUMBERS["chip_actions"]
_STEP_C: Final = PHASE_NUMBERS["ruby"]
_STEP_D: Final = PHASE_NUMBERS["points"]
_STEP_F: Final = PHASE_NUMBERS["rubies"]
NOT_ASKED: Final = -1


class Payout:
    """A seat's gains, short of what depends on its rivals (the die, black chips) and of its space's pay."""

    def __init__(self) -> None:
        self.goods = 0.0  # everything that has a fixed worth
        self.rubies = 0  # held in all
        self.steps = 0  # droplet steps not yet placed
        self.tubes = 0
        self.flask = True
        self.position = 0  # in the race for the die
        self.space = 0
        self.safe = True
        self.covered = False
        self.blacks = NOT_ASKED
        self.rolls = 0  # already earned
        self.racing = False  # the die, the space's pay and the spending of rubies are still to come
        self.unpaid = False
        self.spending = False

    def moved(self, spaces: int) -> Payout:
        twin = Payout()
        twin.goods = self.goods
        twin.rubies = self.rubies
        twin.steps = self.steps
        twin.tubes = self.tubes
        twin.flask = self.flask
        twin.position = min(self.position + spaces, SPOON - 1)
        twin.space = min(self.space + spaces, SPOON)
        twin.safe = self.safe
        twin.covered = self.covered
        twin.blacks = self.blacks
        twin.rolls = self.rolls
        twin.racing = self.racing
        twin.unpaid = self.unpaid
        twin.spending = self.spending
        return twin


class Pay:
    """Steps C and D on one space."""

    def __init__(self, player: Player) -> None:
        self.rubies = player.rubies
        self.points = player.score
        self.coins = player.coins
        self.choices = [option.reward for option in resolver.options(player)]

    def goods(self, worth: Worth) -> float:
        best = 0.0
        for reward in self.choices:
            best = max(best, worth.point * reward.points + worth.coins(reward.coins))
        return best + worth.point * self.points + worth.coins(self.coins)


def _lone_player(rules: RoundRules) -> Player:
    nothing = to_counts([])
    return Player(
        0, "", True, Brew(rules, nothing, 0, False), Supply(nothing.copy(), True, LAST_ROUND, nothing.copy())
    )


class Terms:
    """What the round's rules pay, found by trying them."""

    def __init__(self, rules: RoundRules, last: bool) -> None:
        self.full = [self._pay(rules, last, space, False) for space in range(SPOON + 1)]
        self.exploded = [self._pay(rules, last, space, True) for space in range(SPOON + 1)]
        player = _lone_player(rules)
        black = rules.books[BLACK]
        rewards = [Reward()] + [black.options(player, level)[0].reward for level in (1, 2)]
        self.black_rubies = [reward.rubies for reward in rewards]  # by the answer to `BLACK_REWARD`
        self.black_steps = [reward.droplet for reward in rewards]
        black.in_step_b(player)
        self.fewest_blacks = 0 if player.steps else 1
        rules.card.before_rubies(player)
        self.refills = player.brew.flask

    def _pay(self, rules: RoundRules, last: bool, space: int, exploded: bool) -> Pay:
        player = _lone_player(rules)
        player.brew.position = space - 1
        player.brew.drawn = True
        player.brew.exploded = exploded
        for phase in (_STEP_C, _STEP_D):
            PHASES[phase].enter(player, LAST_ROUND if last else 1)
        return Pay(player)


@lru_cache(maxsize=512)
def terms_of(rules: RoundRules, last: bool) -> Terms:
    return Terms(rules, last)


def next_phase(game: Game, player: Player) -> int:
    """The first phase that this seat has not entered. A friend's round is always still to be scored."""
    if not player.followed:
        return next_phase(game, game.order[0]) if game.phase < BREWING else AFTER_BREWING
    if game.round == 0:
        return 1
    for other in game.order[: game.entered]:
        if other.seat == player.seat:
            return game.content.next_phase[game.phase] or len(PHASES)
    return game.phase


def brews_on(player: Player) -> bool:
    """Whether a book or the card would let this seat add to its pot once it has finished."""
    twin = player.copy(player.supply.copy())
    twin.brew.steps.clear()
    for phase in (AFTER_BREWING, CARD_AFTER_BREWING):
        PHASES[phase].enter(twin, LAST_ROUND)
    return bool(twin.brew.steps)


class Tally:
    """Works out payouts at one table, taking the worthiest option of each choice."""

    def __init__(self, game: Game, players: list[Player], worth: Worth) -> None:
        self.players = players
        self.worth = worth
        self.round = max(game.round, 1)
        self.before_brewing = game.phase < BREWING
        self._phases = [number for number in game.content.phases if number != DIE_RACE]
        self.terms = terms_of(game.rules, self.round == LAST_ROUND)

    def payout(self, player: Player, phase: int) -> Payout:
        """Run a copy of a seat on from `phase`, using it up. Its bag must be as `worth` last saw it."""
        payout, brew, worth = Payout(), player.brew, self.worth
        payout.spending = not self.before_brewing and phase <= _STEP_F
        self._settle(player, payout)
        end = BREWING if self.before_brewing else _STEP_C
        for number in self._phases:
            if phase <= number < end:
                PHASES[number].enter(player, self.round)
                if player.steps or brew.steps:
                    self._settle(player, payout)
        row = worth.table[player.seat]
        payout.goods += worth.point * (player.score + brew.points - row[SCORE]) + worth.coins(player.coins)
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
        payout.position = brew.position
        payout.space = min(payout.space + brew.position + 1, SPOON)
        payout.safe = not brew.exploded
        payout.covered = brew.exploded and brew.is_covered()
        payout.racing = phase <= DIE_RACE or payout.racing
        payout.unpaid = phase <= _STEP_D
        return payout

    def changed_payout(self, player: Player, phase: int) -> Payout:
        """The same, for a seat whose chips may have changed or may yet, and which has its own supply."""
        before = self.players[player.seat].supply.counts
        payout, worth = self.payout(player, phase), self.worth
        for index, count in enumerate(player.supply.counts):
            taken = before[index] - count
            if taken:
                payout.goods += taken * worth.gained[index] if taken > 0 else -taken * worth.lost[index]
        return payout

    def _rats(self, seat: int) -> int:
        scores = [row[SCORE] for row in self.worth.table]
        return rats_due(scores[seat], max(scores)) if self.round > 1 else 0

    def _settle(self, player: Player, payout: Payout) -> None:
        while player.brew.steps or player.steps:
            if player.brew.steps:
                _skim(player.brew)
                continue
            step = player.steps[-1]
            if isinstance(step, Ask):
                self._answer(player, resolver.source_of(step).asks, payout)
                continue
            if isinstance(step, Choice):
                if step.source is DROPLET_STEP:
                    payout.steps += 1
                else:
                    self._take_best(player, resolver.options(player), payout)
            elif isinstance(step, Roll):
                payout.rolls += 1
            elif isinstance(step, Rubies):
                payout.spending = True
            player.steps.pop()

    def _answer(self, player: Player, question: Question, payout: Payout) -> None:
        """What depends on where the rivals end is left for the race to value."""
        known = 0
        if isinstance(question, BlackReward):
            payout.blacks = player.brew.count(BLACK)
        elif isinstance(question, Furthest):
            payout.racing = True
        elif isinstance(question, RatsDue):
            known = self._rats(player.seat)
        else:
            known = question.answer(player, self.players) or 0
        resolver.answer(player, known)

    def _take_best(self, player: Player, options: list[Option], payout: Payout) -> None:
        if not options:
            return
        worth, reward = self.worth, options[0].reward
        for option in options[1:]:
            if worth.of(option.reward) > worth.of(reward):
                reward = option.reward
        payout.goods += worth.goods(reward)
        payout.steps += reward.droplet
        payout.space += reward.spaces
        player.rubies += reward.rubies


def _skim(brew: Brew) -> None:
    """Settle a step beside a finished pot without searching: place what can be placed."""
    step = brew.steps[-1]
    if step.kind == CHANCE:
        brew.steps.pop()
        if brew.steps and isinstance(brew.steps[-1], Offer):
            brew.shown += (
                (KNOWN_CHIPS[_likely_best(brew, step.count - len(brew.shown))],) if brew.size else ()
            )
    elif isinstance(step, Offer) and brew.shown:
        best = brew.shown[0]
        for chip in brew.shown:
            if chip.value > best.value:
                best = chip
        brew.play(choose(best.name))
    elif brew.shown or not isinstance(step, Offer):
        options = brew.options()
        if options:
            brew.play(choose(options[0].id))
        else:
            brew.steps.pop()
    else:
        brew.steps.pop()


def _likely_best(brew: Brew, draws: int) -> int:
    """The chip that is the median of the highest of this many draws."""
    higher, found = 0, WHITE1.index
    for value in (4, 3, 2, 1):
        for chip in KNOWN_CHIPS:
            if chip.value == value and brew.bag[chip.index]:
                higher += brew.bag[chip.index]
                found = chip.index
        if higher and (1.0 - higher / brew.size) ** draws <= 0.5:
            break
    return found
