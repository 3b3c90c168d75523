"""How a chip gets from the bag to the pot under the round's rules, and which hooks run on the way."""

from __future__ import annotations

from quacks_engine.brew_hooks import BrewHooks
from quacks_engine.brew_rules import BrewRules
from quacks_engine.brew_state import BrewState, Opening
from quacks_engine.chips import Chip
from quacks_engine.events import Event, EventKind
from quacks_engine.rewards import NOTHING
from quacks_engine.rule import Rule
from quacks_engine.steps.brewing import Permit
from quacks_engine.track import LAST_SPACE


class Placing(BrewState):
    def __init__(self, rules: BrewRules, bag: list[int], size: int, flask: bool, seat: int = 0) -> None:
        BrewState.__init__(self, bag, size, flask, seat)
        self.rules = rules
        self.limit = rules.limit
        self.seated = False  # a player holds it, and runs its errands

    def copy(self) -> Placing:
        raise NotImplementedError

    def key(self) -> object:
        raise NotImplementedError

    def usual_limit(self) -> int:
        return self.rules.limit

    def has_room(self) -> bool:
        return self.position < LAST_SPACE or self.rules.bowl

    def can_draw(self) -> bool:
        return not self.exploded and self.size > 0 and (self.position < LAST_SPACE or self.rules.bowl)

    def can_flask(self) -> bool:
        return self.just_white and self.flask and (not self.exploded or self.rules.flask_after_explosion)

    def is_shielded(self) -> bool:
        for effect in self.rules.shields:  # noqa: SIM110  (a generator is slow here)
            if effect.shields(self):
                return True
        return False

    def is_doubling(self) -> bool:
        return any([effect.doubles(self) for effect in self.rules.doublers])

    def reach(self, chip: Chip) -> int:
        boosters = self.rules.boosters[chip.index]
        return chip.value + sum(
            [chip.value if each.doubles(self) else each.bonus(self, chip) for each in boosters]
        )

    def is_covered(self) -> bool:
        """Whether an explosion leaves this seat both points and coins."""
        return self.cover() is not None

    def cover(self) -> BrewHooks | None:
        for effect in self.rules.coverers:
            if effect.covers(self):
                return effect
        return None

    def open_pot(self, start: int) -> None:
        self.start = self.position = start
        self.limit = self.rules.limit
        self.shown = ()
        if self.rules.expanded:
            self.opening = Opening(self.memory, self.counters, self.held, self.aside)
        for effect in self.rules.beginners:
            effect.on_begin(self)

    def restart(self, flask: bool) -> None:
        self.bag = self.owned()
        self.size = sum(self.bag)
        forgotten = self.memory
        self.memory, self.counters, self.held, self.aside = self.opening
        for chip in [*self.all_held(), *self.aside]:
            self.remove(chip)
        self.flask = flask
        self.pot = []
        self.spaces = []
        self.bowl = ()
        self.guises = {}
        self.white = self.rubies = self.points = 0
        self.drawn = self.exploded = self.just_white = False
        del self.steps[1:]
        self.tell("restarted", "")
        self.open_pot(self.start)
        for effect in self.rules.brewing:
            effect.on_restart(self, forgotten)

    def take(self, chip: Chip) -> None:
        rules = self.rules
        self.drawn = True
        self.just_white = False
        for effect in rules.draw_counters:
            effect.on_draw(self)
        for effect in rules.greeters[chip.index]:
            if effect.greeting(self, chip):
                self.shown = (chip,)
                self.choose(effect)
                return
        book = rules.actions[chip.index]
        if book is not None and rules.ask_every_action and self._acts_unasked(chip, book):
            self.shown = (chip,)
            self.steps.append(Permit(book))
        else:
            self.place(chip, book)

    def _acts_unasked(self, chip: Chip, book: BrewHooks) -> bool:
        used, declined = self.copy(), self.copy()
        used.place(chip, book)
        declined.place(chip, None)
        return len(used.steps) <= len(declined.steps) and used.key() != declined.key()

    def place(self, chip: Chip, book: BrewHooks | None) -> None:
        """Move a chip from the bag to the pot, with its own action if its book is given."""
        rules, face = self.rules, chip
        causes: tuple[str, ...] = ()
        if self.position == LAST_SPACE and rules.bowl:
            book = None
        elif not chip.printed:
            face, book = self._guise(chip, book)
            if face.value > chip.value:
                causes = (self._book_of(chip).id,)
        distance = value = face.value
        if book is not None:
            if book.sets_aside():
                self.set_aside(book, chip)
                return
            distance += book.further(self, face)
            if distance > value:
                causes += (book.id,)
                if book.gives_value:
                    value = distance
        for effect in rules.boosters[chip.index]:
            bonus = value if effect.doubles(self) else effect.bonus(self, chip)
            if bonus:
                distance += bonus
                causes += (effect.id,)
        self.land(chip, distance, causes)
        if face is not chip:
            self.disguise(face)
        # The stack runs backwards: the chip's own action is settled before a watcher's.
        late = None
        for effect in rules.watchers[chip.index]:
            if effect.hurries and book is not None and book.draws_more:
                late = effect
            else:
                effect.on_place(self, chip)
        if book is not None:
            book.act(self, face)
        if late is not None:
            late.on_place(self, chip)

    def _book_of(self, chip: Chip) -> BrewHooks:
        book = self.rules.actions[chip.index]
        assert book is not None
        return book

    def _guise(self, chip: Chip, allowed: BrewHooks | None) -> tuple[Chip, BrewHooks | None]:
        """What a chip with no printed value acts as, and by which book. Only a copied action can be declined."""
        own = self.rules.actions[chip.index]
        face = chip if own is None else own.copies(self, chip)
        if face is chip:
            return chip, own
        copied = self.rules.actions[face.index]
        return face, None if allowed is None or copied is None or copied.sets_aside() else copied

    def place_as(self, chip: Chip, distance: int, source: Rule) -> None:
        if not distance:
            self.place(chip, None)
            return
        self.land(chip, distance, (source.id,))
        for effect in self.rules.watchers[chip.index]:
            effect.on_place(self, chip)

    def land(self, chip: Chip, distance: int, causes: tuple[str, ...]) -> None:
        """Move a chip from the bag to the pot, where it may explode. No hook is told."""
        self.bag[chip.index] -= 1
        self.size -= 1
        white, position = chip.white, self.position + distance
        explodes = (
            white > 0 and self.white + white > self.limit and not self.exploded and not self.is_shielded()
        )
        if position <= LAST_SPACE and self.events is None:  # what `lay` would do, without the call
            self.position = position
            self.pot.append(chip)
            self.spaces.append(position)
        else:
            self.lay(chip, distance, "", causes)
        if not white:
            return
        self.white += white
        self.just_white = explodes or not self.exploded
        if explodes:
            self.exploded = True
            if self.events is not None:
                cover = self.cover()
                self.tell_end("exploded", self.white, cover is not None, [] if cover is None else [cover])

    def _left(self, place: int) -> None:
        for effect in self.rules.leavers:
            effect.on_leave(self, place)

    def tell_end(self, kind: EventKind, number: int, extra: bool, causes: list[BrewHooks]) -> None:
        assert self.events is not None
        ids = tuple([effect.id for effect in causes])
        self.events.append(
            Event(kind, self.seat, "", (), number, int(extra), NOTHING, ids, self.white, self.limit)
        )
