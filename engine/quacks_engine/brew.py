"""One seat's bag and pot for one round. Every brewing rule works on this alone, so a search can copy it."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Final

from quacks_engine.chips import CHIPS, WHITES, Chip
from quacks_engine.effect import Book, Effect
from quacks_engine.events import Event, EventKind
from quacks_engine.moves import DRAW, FLASK, STOP, Move, choose
from quacks_engine.rewards import NOTHING, Reward, find_option
from quacks_engine.round_rules import RoundRules
from quacks_engine.steps.brewing import DRAWING, TURN, BrewStep, Offer, Peek, Permit
from quacks_engine.steps.step import CHANCE, CHOICE
from quacks_engine.text.refusals import IllegalMove, Reason
from quacks_engine.track import LAST_SPACE

_WORST_WHITE: Final = WHITES[-1].white


class Brew:
    """Drive it with `moves` and `play` at a decision, and with `outcomes` and `deal` at a draw."""

    def __init__(self, rules: RoundRules, bag: list[int], size: int, flask: bool, seat: int = 0) -> None:
        self.rules = rules
        self.seat = seat
        self.bag = bag  # counts, by `Chip.index`
        self.size = size
        self.flask = flask
        self.pot: list[Chip] = []
        self.spaces: list[int] = []
        self.start = 0  # the rat stone or droplet
        self.position = 0  # where the next chip counts from
        self.white = 0
        self.limit = rules.limit
        self.drawn = False
        self.exploded = False
        self.just_white = False  # the last thing done was to place a white
        self.inert = 0  # this many chips at the end of the pot count for no book
        self.shown: tuple[Chip, ...] = ()  # being looked at, and still counted in the bag
        self.aside: tuple[Chip, ...] = ()
        self.kept: tuple[Chip, ...] = ()  # set aside in an earlier round
        self.rubies = 0  # won while brewing, and paid out after it
        self.points = 0
        self.memory: dict[str, int] = {}  # replaced, never changed, so that copies can share it
        self.steps: list[BrewStep] = []
        self.events: list[Event] | None = None

    def copy(self) -> Brew:
        """An independent brew that reports no events."""
        twin = Brew(self.rules, self.bag.copy(), self.size, self.flask, self.seat)
        twin.pot = self.pot.copy()
        twin.spaces = self.spaces.copy()
        twin.start = self.start
        twin.position = self.position
        twin.white = self.white
        twin.limit = self.limit
        twin.drawn = self.drawn
        twin.exploded = self.exploded
        twin.just_white = self.just_white
        twin.inert = self.inert
        twin.shown = self.shown
        twin.aside = self.aside
        twin.kept = self.kept
        twin.rubies = self.rubies
        twin.points = self.points
        twin.memory = self.memory
        twin.steps = self.steps.copy()
        return twin

    def key(self) -> Hashable:
        """Equal for two continuations of one brew that have the same future, whatever the pot's order."""
        undo = 0
        if self.just_white and self._unsettled():
            undo = self.pot[-1].white + 4 * (self.spaces[-2] if len(self.spaces) > 1 else self.start)
        pending: object = len(self.steps)
        if self.steps and self.steps[-1] is not TURN:
            pending = (tuple([repr(step) for step in self.steps]), tuple(sorted(self.shown)))
        return (
            tuple(self.bag),
            (
                self.position,
                self.limit,
                self.flask,
                self.drawn,
                self.exploded,
                undo,
                self.rubies,
                self.points,
            ),
            tuple([effect.key(self) for effect in self.rules.effects]),
            (self.aside, self.kept, self.pot[-1] if self.inert else None),
            pending,
        )

    # What can be seen

    def space(self) -> int:
        """The scoring space."""
        return self.position + 1

    def is_brewing(self) -> bool:
        return bool(self.steps) and self.steps[0] is TURN

    def can_draw(self) -> bool:
        return not self.exploded and self.size > 0 and self.position < LAST_SPACE

    def can_flask(self) -> bool:
        return self.just_white and self.flask and (not self.exploded or self.rules.flask_after_explosion)

    def is_shielded(self) -> bool:
        for effect in self.rules.shields:  # noqa: SIM110  (a generator is slow here)
            if effect.shields(self):
                return True
        return False

    def is_covered(self) -> bool:
        """Whether an explosion has cost this seat only the die."""
        return self.cover() is not None

    def cover(self) -> Effect | None:
        for effect in self.rules.effects:
            if effect.covers(self):
                return effect
        return None

    def would_explode(self, chip: Chip) -> bool:
        return self.white + chip.white > self.limit and chip.white > 0 and not self.is_shielded()

    def dangers(self) -> int:
        """How many chips in the bag would explode the pot."""
        room = self.limit - self.white
        total = 0
        for chip in WHITES:
            if chip.white > room:
                total += self.bag[chip.index]
        return 0 if total and self.rules.shields and self.is_shielded() else total

    def explode_chance(self) -> float:
        if self.white + _WORST_WHITE <= self.limit or not self.size:
            return 0.0
        return self.dangers() / self.size

    def owned(self) -> list[int]:
        """Counts of the chips that will be in the bag next round."""
        counts = self.bag.copy()
        for chip in self.pot:
            counts[chip.index] += 1
        for chip in self.aside:
            counts[chip.index] += 1
        return counts

    # What books ask

    def count(self, colour: str) -> int:
        """The chips of this colour in the pot that count for books."""
        total = 0
        for chip in self.pot[: -self.inert] if self.inert else self.pot:
            if chip.colour == colour:
                total += 1
        return total

    def last_two(self, colour: str) -> list[Chip]:
        return [chip for chip in self.pot[-2 : len(self.pot) - self.inert] if chip.colour == colour]

    def recent(self, count: int) -> list[Chip]:
        """For keys: the chips that are, or by a putting back may become, the last `count`. Newest first."""
        return self.pot[: -count - (2 if self._unsettled() else 1) : -1]

    def recent_whites(self) -> int:
        """For keys: the white that the next chip follows, or would follow after a putting back."""
        return sum([chip.white << 2 * age for age, chip in enumerate(self.recent(1))])

    def _unsettled(self) -> bool:
        return bool(self.steps) and (self.steps[-1] is not TURN or self.can_flask())

    def recall(self, effect: Effect) -> int:
        return self.memory.get(effect.id, 0)

    def remember(self, effect: Effect, value: int) -> None:
        self.memory = self.memory.copy()
        self.memory[effect.id] = value

    # Decisions and draws

    def begin(self, start: int) -> None:
        self.start = self.position = start
        self.limit = self.rules.limit
        self.shown = ()
        self.steps = [TURN]
        for effect in self.rules.beginners:
            effect.on_begin(self)
        self.settle()

    def moves(self) -> list[Move]:
        """The legal moves: none at a draw, or when the brew is over."""
        if not self.steps:
            return []
        if self.steps[-1] is not TURN:
            return [choose(option.id) for option in self.steps[-1].options(self)]
        moves = [DRAW] if self.can_draw() else []
        if self.drawn:
            moves.append(STOP)
        if self.can_flask():
            moves.append(FLASK)
        return moves

    def play(self, move: Move) -> None:
        if not self.steps:
            raise IllegalMove(Reason.NOT_YOUR_MOVE)
        step = self.steps[-1]
        if step is TURN:
            if (move is DRAW or move.kind == "draw") and self.can_draw():
                self.just_white = False
                self.steps.append(DRAWING)
                return
            TURN.check(self, move)
            if move.kind == "stop":
                self._finish()
                return
            self.flask = False
            self.put_back(len(self.pot) - 1, "flask")
        elif step.kind == CHOICE and move.kind == "choose":
            option = find_option(step.options(self), move.option)
            self.steps.pop()
            step.choose(self, option)
        else:
            raise step.wrong_move(move)
        self.settle()

    def unseen(self) -> list[int]:
        """Counts of the chips that can come out of the bag next."""
        counts = self.bag.copy()
        for chip in self.shown:
            counts[chip.index] -= 1
        return counts

    def outcomes(self) -> list[tuple[Chip, int]]:
        """The chips that can come out of the bag next, and how many there are of each."""
        counts = self.unseen() if self.shown else self.bag
        return [(chip, counts[chip.index]) for chip in CHIPS if counts[chip.index]]

    def deal(self, chip: Chip) -> None:
        steps = self.steps
        step = steps[-1] if steps else TURN
        if step is DRAWING and self.bag[chip.index]:
            steps.pop()
            self.drawn = True
            if self.rules.plain[chip.index]:
                self._land(chip, chip.value)
            else:
                self.take(chip)
            if len(steps) == 1 and self.can_draw():  # only the turn is left, and it is open
                return
        elif step.kind != CHANCE:
            raise IllegalMove(Reason.NO_CHANCE)
        elif self.unseen()[chip.index]:
            self.shown += (chip,)
            if self.events is not None and not step.is_open(self):
                self.events.append(Event("shown", self.seat, step.source.id, self.shown))
        else:
            possible = ", ".join([f"{other.name} x{count}" for other, count in self.outcomes()])
            raise IllegalMove(Reason.IMPOSSIBLE_OUTCOME, outcome=chip.name, possible=possible)
        self.settle()

    def settle(self) -> None:
        """Drop the steps that have nothing to ask."""
        steps = self.steps
        while steps:
            step = steps[-1]
            if step is TURN:
                if not self.can_draw() and not self.can_flask():
                    self._finish()
                return
            if step.is_open(self):
                return
            steps.pop()

    def _finish(self) -> None:
        self.steps.pop()
        self.drawn = True
        self.just_white = False
        if self.events is not None:
            spared_by = [effect for effect in self.rules.effects if effect.spares(self)]
            self._tell_end("stopped", self.space(), self.exploded, spared_by)

    def _tell_end(self, kind: EventKind, number: int, extra: bool, causes: list[Effect]) -> None:
        assert self.events is not None
        ids = tuple([effect.id for effect in causes])
        self.events.append(
            Event(kind, self.seat, "", (), number, int(extra), NOTHING, ids, self.white, self.limit)
        )

    # Moving chips

    def take(self, chip: Chip) -> None:
        """A chip comes out of the bag and acts, once the player has had any say that they asked for."""
        rules = self.rules
        for effect in rules.draw_counters:
            effect.on_draw(self)
        book = rules.actions[chip.index]
        if book is not None and rules.ask_every_action and self._acts_unasked(chip, book):
            self.shown = (chip,)
            self.steps.append(Permit(book))
        else:
            self.place(chip, book)

    def _acts_unasked(self, chip: Chip, book: Book) -> bool:
        used, declined = self.copy(), self.copy()
        used.place(chip, book)
        declined.place(chip, None)
        return len(used.steps) <= len(declined.steps) and used.key() != declined.key()

    def place(self, chip: Chip, book: Book | None) -> None:
        """Move a chip from the bag to the pot, with its own action if its book is given."""
        rules = self.rules
        distance = chip.value
        causes: tuple[str, ...] = ()
        if book is not None:
            if book.sets_aside():
                self.remove(chip)
                self.aside = tuple(sorted((*self.aside, chip)))
                self.tell("set_aside", book.id, chip)
                return
            distance += book.further(self, chip)
            if distance > chip.value:
                causes = (book.id,)
        for effect in rules.boosters[chip.index]:
            bonus = effect.bonus(self, chip)
            if bonus:
                distance += bonus
                causes += (effect.id,)
        self._land(chip, distance, causes)
        # The stack runs backwards: the chip's own action is settled before a watcher's.
        for effect in rules.watchers[chip.index]:
            effect.on_place(self, chip)
        if book is not None:
            book.act(self, chip)

    def _land(self, chip: Chip, distance: int, causes: tuple[str, ...] = ()) -> None:
        self.bag[chip.index] -= 1
        self.size -= 1
        self.exploded = self.white + chip.white > self.limit and self.would_explode(chip)
        self.lay(chip, distance, "", causes)
        if chip.white:
            self.white += chip.white
            self.just_white = True
            if self.exploded and self.events is not None:
                cover = self.cover()
                self._tell_end("exploded", self.white, cover is not None, [] if cover is None else [cover])

    def lay(self, chip: Chip, distance: int, source: str, causes: tuple[str, ...] = ()) -> None:
        """Put a chip on the track, with no action of any kind."""
        position = self.position + distance
        if position > LAST_SPACE:
            position = LAST_SPACE
        self.position = position
        self.pot.append(chip)
        self.spaces.append(position)
        if self.events is not None:
            self.events.append(
                Event("placed", self.seat, source, (chip,), position, distance - chip.value, NOTHING, causes)
            )

    def put_back(self, place: int, source: str) -> None:
        """Return the white at this place in the pot to the bag. The chips after it stay where they lie."""
        chip = self.pot.pop(place)
        self.spaces.pop(place)
        self.add(chip)
        self.position = self.spaces[-1] if self.spaces else self.start
        self.white -= chip.white
        self.exploded = self.just_white = False
        self.tell("put_back", source, chip)

    def restart(self, flask: bool) -> None:
        """Undo everything since `begin`."""
        self.bag = self.owned()
        self.size = sum(self.bag)
        self.flask = flask
        self.pot = []
        self.spaces = []
        self.aside = ()
        self.memory = {}
        self.white = self.rubies = self.points = 0
        self.position = self.start
        self.limit = self.rules.limit
        self.drawn = self.exploded = self.just_white = False
        del self.steps[1:]
        self.tell("restarted", "")

    def peek(self, source: Effect, count: int) -> None:
        self.shown = ()
        self.steps.append(Peek(source, count))

    def offer(self, source: Effect, count: int) -> None:
        """Draw `count` chips and place one or none."""
        if self.position < LAST_SPACE:
            self.steps.append(Offer(source))
            self.peek(source, count)

    def win(self, source: Effect, rubies: int, points: int) -> None:
        self.rubies += rubies
        self.points += points
        if self.events is not None:
            self.events.append(Event("gained", self.seat, source.id, reward=Reward(points, rubies)))

    def add(self, chip: Chip) -> None:
        self.bag[chip.index] += 1
        self.size += 1

    def remove(self, chip: Chip) -> None:
        self.bag[chip.index] -= 1
        self.size -= 1

    def declined(self, source: Effect) -> None:
        self.tell("declined", source.id)

    def tell(self, kind: EventKind, source: str, chip: Chip | None = None) -> None:
        if self.events is not None:
            self.events.append(Event(kind, self.seat, source, () if chip is None else (chip,)))
