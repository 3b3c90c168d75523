"""Expectimax over one seat's brew, played out on copies of the engine's own `Brew`."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import KNOWN_CHIPS, WHITES
from quacks_engine.effect import Book
from quacks_engine.moves import DRAW, FLASK, Move, choose
from quacks_engine.patients.patient import Patient
from quacks_engine.phases import PHASES
from quacks_engine.round_rules import rules_of
from quacks_engine.steps.brewing import DRAWING, TURN, BrewChoice, Offer, Permit
from quacks_engine.steps.step import CHANCE
from quacks_strategy.outline.habits import hand, placing, usual, with_waiting_placed
from quacks_strategy.payout.phases import AFTER_BREWING, BREWING, CARD_AFTER_BREWING, brews_on
from quacks_strategy.rivals.win_chance import Race, Value, better_of, merit
from quacks_strategy.search.continuations import after, is_safe, owed, stopped, taking
from quacks_strategy.search.horizon import Horizon, is_near_the_limit

_UNLIMITED: Final = 1 << 40
_DEEPEST: Final = 60
_AFTERWARDS: Final = 1500  # nodes, for a pass that has no shallower one to fall back on
_PAYOUT_NODES: Final = 8  # what an expansion's longer evaluation costs
_ACTION_NODES: Final = 4
_HANDS: Final = 4  # that stand for all the ways to draw several chips at once


class _OverBudget(Exception):
    pass


class Search:
    """Values continuations of `root`. `phase` is the next phase that the seat will enter."""

    def __init__(self, race: Race, root: Brew, phase: int, horizon: Horizon | None = None) -> None:
        self.race = race
        self._root = root
        self._phase = phase
        self._horizon = horizon
        self._lasting: dict[object, float] = {}
        # How far a pot has gone says less about its bag from afar, or where chips can go back.
        self._counted = (horizon is not None or root.rules.expanded) and is_near_the_limit(root)
        self._glancing = False
        race.tally.forget()
        self._known: dict[Hashable, tuple[int, float, float]] = {}  # the depth searched, and the value
        self._ends: dict[Hashable, Value] = {}
        self._limit = _UNLIMITED
        self._cuts = 0  # how often the horizon was reached
        self._expanded = root.rules.expanded
        self._brewing = race.content.next_phase[BREWING]  # the next phase, for a seat that is brewing
        self._thorough = phase > self._brewing  # also search the choices that follow brewing
        self._nodes = 0
        self._depth = 0
        self.exact: list[bool] = []
        self.drawn: list[Value] = []  # after each outcome, if one of the brews valued is about to draw
        self._last_draw: list[Value] = []

    def values(self, brews: list[Brew], budget: int, clear: float = 0.0) -> list[Value]:
        """Search one draw deeper at a time, while the nodes last. The first pass is always finished.

        An expansion's chains of choices can make even that too long. They are then followed by habit.

        With `clear`, brews that trail by that many points, fewer at each depth, are left as they are.
        """
        if self._thorough:
            return self._afterwards(brews, budget)
        self._limit = max(budget, _AFTERWARDS) if self._expanded else _UNLIMITED
        try:
            values = self._pass(brews, 0)
        except _OverBudget:
            self._limit = _UNLIMITED
            return self._pass(brews, -1)
        self._limit = budget
        before = self._nodes
        try:
            while not all(self.exact) and self._depth < _DEEPEST and self._nodes + 3 * before < budget:
                start = self._nodes
                if clear:
                    close = self.race.in_doubt(values, clear / (1 + self._depth))
                    if len(close) == 1 or all([self.exact[place] for place in close]):
                        break
                    self._deepen(brews, values, close)
                else:
                    values = self._pass(brews, self._depth + 1)
                self._depth += 1
                before = (self._nodes - start) // (1 if self._depth < 3 else 2)
            if self._chooses_afterwards():
                complete, self.exact = all(self.exact), [False] * len(brews)
                if complete and self._nodes < budget:
                    self._thorough, self._known = True, {}
                    values = self._pass(brews, self._depth)
        except _OverBudget:
            if not self._thorough and self._chooses_afterwards():
                self.exact = [False] * len(brews)
        return values

    def glance(self, moves: list[Move]) -> list[Value]:
        """The value of each of the root's moves, with no draw searched."""
        root, values = self._root, []
        self._glancing = True
        for move in moves:
            if move is DRAW and not (self._expanded and placing(root)):
                values.append(self._drawing(root))
            else:
                is_action = move.kind == "choose" and root.steps[-1] is TURN
                values.append(self._value(after(root, move), -int(is_action), self._phase))
        self._glancing = False
        return values

    def _afterwards(self, brews: list[Brew], budget: int) -> list[Value]:
        """Choices beside a finished pot have no horizon. If they are too many, the card's is only skimmed."""
        self._limit = max(budget, _AFTERWARDS) if budget or self._expanded else _UNLIMITED
        try:
            return self._pass(brews, 0)
        except _OverBudget:
            self._thorough, self._known, self._limit = False, {}, _UNLIMITED
            values = self._pass(brews, -2 if self._expanded else 0)
            self.exact = [False] * len(brews)
            return values

    def _pass(self, brews: list[Brew], depth: int) -> list[Value]:
        values, exact, drawn = [], [], self.drawn
        for brew in brews:
            cuts = self._cuts
            values.append(self._value(brew, depth, self._phase))
            exact.append(self._cuts == cuts)
            if brew.steps and brew.steps[-1] is DRAWING:
                drawn = self._last_draw
        self.exact, self.drawn = exact, drawn
        return values

    def _deepen(self, brews: list[Brew], values: list[Value], places: list[int]) -> None:
        exact = self.exact
        deeper = self._pass([brews[place] for place in places], self._depth + 1)
        for at, place in enumerate(places):
            values[place], exact[place] = deeper[at], self.exact[at]
        self.exact = exact

    def _chooses_afterwards(self) -> bool:
        """Whether a book or the card may ask something once the pot is finished."""
        trial = self._root.copy()
        trial.exploded, trial.position = False, 0
        owned = trial.owned() if self._expanded else trial.bag
        for chip in KNOWN_CHIPS:
            book = trial.rules.actions[chip.index]
            if owned[chip.index] and book is not None and "settle_aside" in book.hooks:
                return True
        return brews_on(self.race.holder(trial))

    def _value(self, brew: Brew, depth: int, phase: int) -> Value:
        """`depth` is how many more times the seat may choose to draw. `brew` is left as it is.

        Below 0, habit answers what is asked and one hand stands for all. Below -1, a finished pot may be skimmed.
        """
        self._nodes += 1
        if self._nodes > self._limit:
            raise _OverBudget
        if not brew.steps:
            return self._ended(brew, phase)
        step = brew.steps[-1]
        if self._expanded and step is not TURN and not brew.is_brewing():
            if depth < -1 and (not self._thorough or any([later is DRAWING for later in brew.steps])):
                self._cuts += 1
                return self.race.value(self.race.payout(brew.copy(), phase))
            depth -= int(step is DRAWING)
        if step is DRAWING:
            return self._draw(brew, depth, phase)
        if depth <= 0 and phase == self._brewing:
            return self._open(brew, depth, phase)
        key = self._key(brew, phase)
        known = self._known.get(key)
        if known is not None and known[0] >= depth:
            if known[0] != _UNLIMITED:
                self._cuts += 1
            return known[1], known[2]
        cuts = self._cuts
        value = self._open(brew, depth, phase)
        self._known[key] = (_UNLIMITED if cuts == self._cuts else depth, value[0], value[1])
        return value

    def _key(self, brew: Brew, phase: int) -> Hashable:
        return brew.key(), phase, owed(brew) if self._expanded else None

    def _open(self, brew: Brew, depth: int, phase: int) -> Value:
        step = brew.steps[-1]
        if step is TURN:
            return self._turn(brew, depth, phase)
        if step.kind == CHANCE:
            offers = len(brew.steps) > 1 and isinstance(brew.steps[-2], Offer)
            return self._offer(brew, depth, phase) if offers else self._peek(brew, depth, phase)
        if depth < 0 and self._expanded and phase == self._brewing and step.source.id not in brew.held:
            self._cuts += 1
            move = brew.moves()[0 if isinstance(step, Permit | Offer) else -1]
            return self._value(after(brew, move), depth, phase)
        if brew.held and step.source.id in brew.held:  # the orders of a pile are too many
            if depth <= 0:
                self._cuts += 1
                return self._by_habit(brew, depth, phase)
            depth -= 1
        best = (-1.0, 0.0)
        for move in brew.moves():
            best = better_of(best, self._value(after(brew, move), depth, phase))
        return best

    def _by_habit(self, brew: Brew, depth: int, phase: int) -> Value:
        """The usual chip of a pile. A white is no gift, so it may also go back."""
        options = brew.options()
        answer = usual(options, brew)
        value = self._value(after(brew, choose(answer)), depth, phase)
        if any([chip.name == answer for chip in WHITES]):
            return better_of(value, self._value(after(brew, choose(options[-1].id)), depth, phase))
        return value

    def _turn(self, brew: Brew, depth: int, phase: int) -> Value:
        if depth <= 0 and self._expanded and placing(brew) is not None:
            self._cuts += 1
            return self._value(with_waiting_placed(brew), depth, phase)
        sure_to_draw = depth <= 0 and is_safe(brew)
        best = self._ended(brew, phase) if brew.drawn and not sure_to_draw else (-1.0, 0.0)
        if brew.can_draw():
            if depth > 0:
                best = better_of(best, self._draw(after(brew, DRAW), depth - 1, phase))
            else:
                best = better_of(best, self._drawing(brew))
        if brew.can_flask():
            best = better_of(best, self._value(after(brew, FLASK), depth, phase))
        return better_of(best, self._optional(brew, depth, phase)) if brew.rules.brew_actors else best

    def _drawing(self, brew: Brew) -> Value:
        self._cuts += 1
        self._nodes += 2 * int(self._expanded)
        if self._horizon is None:
            root = self._root
            waits = root.held or (self._expanded and root.aside)
            self._horizon = Horizon(self.race, with_waiting_placed(root) if waits else root)
        return self._horizon.drawing(brew, self._lasting, self._counted)

    def _optional(self, brew: Brew, depth: int, phase: int) -> Value:
        """The best optional action. Each counts as a draw.

        At the horizon a witch or a card can still be used, or using it now would always seem to be the last chance.
        """
        best = (-1.0, 0.0)
        if brew.exploded:
            return best
        if depth > 0 or not (brew.drawn or brew.can_draw()):
            for option in brew.optional():
                self._nodes += _ACTION_NODES
                best = better_of(best, self._value(after(brew, choose(option.id)), depth - 1, phase))
            return best
        for effect in brew.rules.brew_actors:
            for option in effect.brew_actions(brew)[:1]:
                self._cuts += 1
                if depth == 0 and not self._glancing and not isinstance(effect, Book | Patient):
                    twin = after(brew, choose(option.id))
                    if twin.steps and isinstance(twin.steps[-1], BrewChoice):
                        twin.play(choose(usual(twin.options(), twin)))
                    best = better_of(best, self._value(twin, -1, phase))
        return best

    def _peek(self, brew: Brew, depth: int, phase: int) -> Value:
        """Chips that come out of the bag for an effect's own use."""
        left = brew.size - len(brew.shown)
        count = min(brew.steps[-1].count - len(brew.shown), left)
        if count == 1 and depth >= 0:
            hands = [([chip], number / left) for chip, number in brew.outcomes()]
        elif count == left:
            hands = [(hand(brew, count, 0.0), 1.0)]
        else:
            self._cuts += 1
            many = _HANDS if depth >= 0 else 1
            hands = [(hand(brew, count, (number + 0.5) / many), 1 / many) for number in range(many)]
            depth = min(depth, 0)
        win = score = 0.0
        for chips, chance in hands:
            twin = brew.copy()
            for chip in chips:
                twin.deal(chip)
            value = self._value(twin, depth - 1, phase)
            win += chance * value[0]
            score += chance * value[1]
        return win, score

    def _draw(self, brew: Brew, depth: int, phase: int) -> Value:
        win = score = 0.0
        values = []
        for chip, count in brew.outcomes():
            twin = brew.copy()
            twin.deal(chip)
            value = self._value(twin, depth, phase)
            values.append(value)
            win += count * value[0]
            score += count * value[1]
        self._last_draw = values
        return win / brew.size, score / brew.size

    def _offer(self, brew: Brew, depth: int, phase: int) -> Value:
        """The best of several chips about to be shown, from each chip's value and the order statistics."""
        assert isinstance(brew.steps[-2], Offer)
        hidden = brew.outcomes()
        floor = self._value(taking(brew, hidden[0][0], "none"), depth, phase)
        if depth < 0 and phase == self._brewing:
            self._cuts += 1
            return floor
        for chip in brew.shown:
            floor = better_of(floor, self._value(taking(brew, chip, chip.name), depth - 1, phase))
        ranked = []
        for chip, count in hidden:
            value = self._value(taking(brew, chip, chip.name), depth - 1, phase)
            if merit(value) > merit(floor):
                ranked.append((merit(value), count, value[0], value[1]))
        ranked.sort(reverse=True)
        size = brew.size - len(brew.shown)
        draws = min(brew.steps[-1].count - len(brew.shown), size)
        win = score = 0.0
        worse, unseen = size, 1.0
        for _, count, chip_win, chip_score in ranked:
            worse -= count
            still = 1.0
            for drawn in range(draws):
                still *= max(worse - drawn, 0) / (size - drawn)
            win += (unseen - still) * chip_win
            score += (unseen - still) * chip_score
            unseen = still
        return win + unseen * floor[0], score + unseen * floor[1]

    def _ended(self, brew: Brew, phase: int) -> Value:
        self._nodes += _PAYOUT_NODES if self._expanded else 0
        if self._thorough:
            return self._beside_the_pot(stopped(brew), phase)
        if not self._depth and self._limit == _UNLIMITED:  # a first pass meets no pot twice
            return self.race.value(self.race.payout(stopped(brew), phase))
        key = self._key(brew, phase)
        value = self._ends.get(key)
        if value is None:
            value = self._ends[key] = self.race.value(self.race.payout(stopped(brew), phase))
        return value

    def _beside_the_pot(self, twin: Brew, phase: int) -> Value:
        """Search what books and the card ask of a finished brew, which is used up."""
        if phase < AFTER_BREWING:
            PHASES[phase].enter(self.race.holder(twin), self.race.round)
            twin.settle()
            return self._value(twin, _DEEPEST, AFTER_BREWING)
        if phase == AFTER_BREWING:
            holder = self.race.holder(twin)
            for book in rules_of(holder).late:
                book.after_brewing(holder)
            return self._value(twin, 0, CARD_AFTER_BREWING)
        if phase == CARD_AFTER_BREWING:
            trial = twin.copy()
            holder = self.race.holder(trial)
            rules_of(holder).card.after_brewing(holder)
            trial.settle()
            if trial.steps:
                return self._value(trial, 0, self.race.content.next_phase[phase])
        return self.race.value(self.race.payout(twin, phase))
