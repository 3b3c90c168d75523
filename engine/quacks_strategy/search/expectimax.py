"""Expectimax over one seat's brew, played out on copies of the engine's own `Brew`."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Final

from quacks_engine.brew import Brew
from quacks_engine.chips import KNOWN_CHIPS, Chip
from quacks_engine.moves import DRAW, FLASK, STOP, Move, choose
from quacks_engine.round_rules import rules_of
from quacks_engine.steps.brewing import DRAWING, TURN, Offer
from quacks_engine.steps.step import CHANCE
from quacks_strategy.payout.gains import AFTER_BREWING, CARD_AFTER_BREWING, DIE_RACE, brews_on
from quacks_strategy.rivals.win_chance import POINT_MERIT, Race, Value, merit
from quacks_strategy.search.horizon import Horizon

_UNLIMITED: Final = 1 << 40
_DEEPEST: Final = 60
_AFTERWARDS: Final = 1500  # nodes


class _OverBudget(Exception):
    pass


class Search:
    """Values continuations of `root`. `phase` is the next phase that the seat will enter."""

    def __init__(self, race: Race, root: Brew, phase: int) -> None:
        self._race = race
        self._root = root
        self._phase = phase
        self._horizon: Horizon | None = None
        self._known: dict[Hashable, tuple[int, float, float]] = {}
        self._limit = _UNLIMITED
        self._cuts = 0  # how often the horizon was reached
        self._thorough = phase > AFTER_BREWING  # also search the choices that follow brewing
        self.nodes = 0
        self.depth = 0
        self.exact: list[bool] = []

    def values(self, brews: list[Brew], budget: int, clear: float = 0.0) -> list[Value]:
        """Search one draw deeper at a time, while the nodes last. The first pass is always finished.

        With `clear`, it also ends once the best brew leads by that many points' worth, less at each depth.
        """
        if self._thorough:
            return self._afterwards(brews, budget)
        values = self._pass(brews, 0)
        self._limit = budget
        before = self.nodes
        try:
            while not all(self.exact) and self.depth < _DEEPEST and self.nodes + 3 * before < budget:
                if clear and self._lead(values) > clear / (1 + self.depth):
                    break
                start = self.nodes
                values = self._pass(brews, self.depth + 1)
                self.depth += 1
                before = (self.nodes - start) // (1 if self.depth < 3 else 2)
            if self._chooses_afterwards():
                complete, self.exact = all(self.exact), [False] * len(brews)
                if complete and self.nodes < budget:
                    self._thorough, self._known = True, {}
                    values = self._pass(brews, self.depth)
        except _OverBudget:
            if not self._thorough and self._chooses_afterwards():
                self.exact = [False] * len(brews)
        return values

    def _lead(self, values: list[Value]) -> float:
        """By how many points the best value leads the next, at what a point is worth between them."""
        merits = sorted([merit(value) for value in values])
        chance = min(max(max([value[0] for value in values]), 0.0), 1.0)
        return (merits[-1] - merits[-2]) / (self._race.sharpness * chance * (1.0 - chance) + POINT_MERIT)

    def _afterwards(self, brews: list[Brew], budget: int) -> list[Value]:
        """Choices beside a finished pot have no horizon. If they are too many, the card's is only skimmed."""
        self._limit = max(budget, _AFTERWARDS) if budget else _UNLIMITED
        try:
            return self._pass(brews, 0)
        except _OverBudget:
            self._thorough, self._known, self._limit = False, {}, _UNLIMITED
            values = self._pass(brews, 0)
            self.exact = [False] * len(brews)
            return values

    def _pass(self, brews: list[Brew], depth: int) -> list[Value]:
        values, exact = [], []
        for brew in brews:
            cuts = self._cuts
            values.append(self._value(brew, depth, self._phase))
            exact.append(self._cuts == cuts)
        self.exact = exact
        return values

    def _chooses_afterwards(self) -> bool:
        """Whether a book or the card may ask something once the pot is finished."""
        trial = self._root.copy()
        trial.exploded, trial.position = False, 0
        for chip in KNOWN_CHIPS:
            book = trial.rules.actions[chip.index]
            if trial.bag[chip.index] and book is not None and book.sets_aside():
                return True
        return brews_on(self._race.holder(trial))

    def _value(self, brew: Brew, depth: int, phase: int) -> Value:
        """`depth` is how many more times the seat may choose to draw. `brew` is left as it is."""
        self.nodes += 1
        if self.nodes > self._limit:
            raise _OverBudget
        if not brew.steps:
            return self._ended(brew, phase)
        step = brew.steps[-1]
        if step is DRAWING:
            return self._draw(brew, depth, phase)
        if depth <= 0 and phase == AFTER_BREWING:
            return self._open(brew, depth, phase)
        key = (brew.key(), phase)
        known = self._known.get(key)
        if known is not None and known[0] >= depth:
            if known[0] != _UNLIMITED:
                self._cuts += 1
            return known[1], known[2]
        cuts = self._cuts
        value = self._open(brew, depth, phase)
        self._known[key] = (_UNLIMITED if cuts == self._cuts else depth, value[0], value[1])
        return value

    def _open(self, brew: Brew, depth: int, phase: int) -> Value:
        step = brew.steps[-1]
        if step is TURN:
            return self._turn(brew, depth, phase)
        if step.kind == CHANCE:
            return self._offer(brew, depth, phase)
        best = (-1.0, 0.0)
        for move in brew.moves():
            best = _better(best, self._value(after(brew, move), depth, phase))
        return best

    def _turn(self, brew: Brew, depth: int, phase: int) -> Value:
        best = self._ended(brew, phase) if brew.drawn else (-1.0, 0.0)
        if brew.can_draw():
            if depth > 0:
                best = _better(best, self._draw(after(brew, DRAW), depth - 1, phase))
            else:
                self._cuts += 1
                if self._horizon is None:
                    self._horizon = Horizon(self._race, self._root)
                best = _better(best, self._horizon.drawing(brew))
        if brew.can_flask():
            best = _better(best, self._value(after(brew, FLASK), depth, phase))
        return best

    def _draw(self, brew: Brew, depth: int, phase: int) -> Value:
        win = score = 0.0
        for chip, count in brew.outcomes():
            twin = brew.copy()
            twin.deal(chip)
            value = self._value(twin, depth, phase)
            win += count * value[0]
            score += count * value[1]
        return win / brew.size, score / brew.size

    def _offer(self, brew: Brew, depth: int, phase: int) -> Value:
        """The best of several chips about to be shown, from each chip's value and the order statistics."""
        assert isinstance(brew.steps[-2], Offer)
        hidden = brew.outcomes()
        floor = self._value(_taking(brew, hidden[0][0], "none"), depth, phase)
        if depth < 0 and phase == AFTER_BREWING:
            self._cuts += 1
            return floor
        for chip in brew.shown:
            floor = _better(floor, self._value(_taking(brew, chip, chip.name), depth - 1, phase))
        ranked = []
        for chip, count in hidden:
            value = self._value(_taking(brew, chip, chip.name), depth - 1, phase)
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
        twin = after(brew, STOP) if brew.steps else brew.copy()
        if self._thorough:
            if phase == AFTER_BREWING:
                holder = self._race.holder(twin)
                for book in rules_of(holder).late:
                    book.after_brewing(holder)
                return self._value(twin, 0, CARD_AFTER_BREWING)
            if phase == CARD_AFTER_BREWING:
                trial = twin.copy()
                holder = self._race.holder(trial)
                rules_of(holder).card.after_brewing(holder)
                trial.settle()
                if trial.steps:
                    return self._value(trial, 0, DIE_RACE)
        return self._race.value(self._race.payout(twin, phase))


def after(brew: Brew, move: Move) -> Brew:
    twin = brew.copy()
    twin.play(move)
    return twin


def _taking(brew: Brew, shown: Chip, option: str) -> Brew:
    """The brew after an offer that included this chip."""
    twin = brew.copy()
    twin.steps.pop()
    twin.shown = (shown,)
    twin.play(choose(option))
    return twin


def _better(first: Value, second: Value) -> Value:
    return second if merit(second) > merit(first) else first
