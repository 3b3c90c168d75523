"""Brewing: one seat's bag and pot under the round's rules. It needs nothing else, so a search can copy it."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from typing import Final, cast

from quacks_engine.brew_hooks import BrewHooks
from quacks_engine.chips import KNOWN_CHIPS, WHITES, Chip, chip_named
from quacks_engine.events import Event
from quacks_engine.moves import DRAW, FLASK, STOP, Move, choose
from quacks_engine.placing import Placing
from quacks_engine.rewards import DECLINE, Option, find_option
from quacks_engine.steps.brewing import DRAWING, EXTRA_DRAWS, TURN, BrewChoice, Offer, Peek, Permit
from quacks_engine.steps.step import CHANCE, CHOICE, PASSING, Step
from quacks_engine.text.refusals import IllegalMove, Reason
from quacks_engine.track import LAST_SPACE

_WORST_WHITE: Final = WHITES[-1].white
_NONE: Final = Option("none", text="put them all back")


@lru_cache(maxsize=4096)
def _offered(shown: tuple[Chip, ...]) -> tuple[Option, ...]:
    return (*[Option(chip.name, text=f"place {chip.name}") for chip in sorted(set(shown))], _NONE)


class Brew(Placing):
    """Drive it with `moves` and `play` at a decision, and with `outcomes` and `deal` at a draw."""

    def copy(self) -> Brew:
        """An independent brew that reports no events, and has no seat to run errands."""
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
        twin.shown = self.shown
        twin.aside = self.aside
        twin.kept = self.kept
        twin.rubies = self.rubies
        twin.points = self.points
        twin.purse = self.purse
        twin.guises = self.guises
        twin.memory = self.memory
        twin.steps = self.steps.copy()
        if self.rules.expanded:
            twin.bowl = self.bowl
            twin.held = self.held
            twin.counters = self.counters
            twin.opening = self.opening
        return twin

    def for_next_round(self) -> Brew:
        """Every chip is back in the bag, but for those kept or held."""
        bag = self.owned()
        fresh = Brew(self.rules, bag, sum(bag), self.flask, self.seat)
        if self.held:
            for chip in self.all_held():
                fresh.remove(chip)
        fresh.kept = self.kept
        fresh.held = self.held
        fresh.counters = self.counters
        fresh.purse = self.purse
        fresh.seated = self.seated
        fresh.events = self.events
        return fresh

    def key(self) -> Hashable:
        """Equal for two continuations of one brew that have the same future, whatever the pot's order."""
        undo = 0
        if self.just_white and self._unsettled() and not self.bowl:
            undo = self.pot[-1].white + 4 * (self.spaces[-2] if len(self.spaces) > 1 else self.start)
        pending: object = len(self.steps)
        if self.steps and self.steps[-1] is not TURN:
            pending = (tuple([repr(step) for step in self.steps]), tuple(sorted(self.shown)))
        remembered: object = None  # what the other effects' `key` would give, without the calls
        if self.memory:
            numbers = [self.memory.get(name, 0) for name in self.rules.unkeyed]
            remembered = tuple(numbers) if any(numbers) else None
        beside: object = None
        if self.guises:
            beside = tuple(sorted([(self.pot[at].index, face.index) for at, face in self.guises.items()]))
        if self.rules.expanded:
            flaskable = self.just_white and self._unsettled()
            beside = (
                beside,
                self.bowl,
                flaskable,
                tuple(self.held.items()),
                frozenset(self.counters.items()),
            )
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
            tuple([effect.key(self) for effect in self.rules.keyed]),
            remembered,
            (self.aside, self.kept, beside),
            pending,
        )

    # The risk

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

    # Decisions

    def begin(self, start: int) -> None:
        self.steps = [TURN]
        self.open_pot(start)
        if len(self.steps) > 1 or not self.size:
            self.settle()

    def moves(self) -> list[Move]:
        """The legal moves, optional actions last: none at a draw, or when the brew is over."""
        if not self.steps:
            return []
        if self.steps[-1] is not TURN:
            return [choose(option.id) for option in self.options()]
        moves = [DRAW] if self.can_draw() else []
        if self.drawn:
            moves.append(STOP)
        if self.can_flask():
            moves.append(FLASK)
        if self.rules.brew_actors:
            moves += [choose(option.id) for option in self.optional()]
        return moves

    def options(self) -> list[Option]:
        """The answers to the open choice, the one that changes least last."""
        step = self.steps[-1]
        if isinstance(step, BrewChoice):
            return cast(BrewHooks, step.source).brew_options(self)
        if isinstance(step, Offer):
            return list(_offered(self.shown))
        if isinstance(step, Permit):
            name = self.shown[0].name
            return [
                Option("use", text=f"{name} acts: {step.source.text}"),
                Option(DECLINE.id, text=f"place {name} without its action"),
            ]
        return []

    def optional(self) -> list[Option]:
        """What may be done now besides drawing, stopping and the flask."""
        if self.exploded or not self.steps or self.steps[-1] is not TURN:
            return []
        return [option for effect in self.rules.brew_actors for option in effect.brew_actions(self)]

    def actor(self, move: Move) -> BrewHooks | None:
        """The effect whose optional action this is."""
        if move.kind == "choose" and not self.exploded:
            for effect in self.rules.brew_actors:
                if any([option.id == move.option for option in effect.brew_actions(self)]):
                    return effect
        return None

    def check_turn(self, move: Move) -> None:
        """Refuse a move that is no legal answer to the turn."""
        kind = move.kind
        if kind == "draw":
            if not self.can_draw():
                why = "the pot has exploded" if self.exploded else "the pot is full"
                raise IllegalMove(Reason.CANNOT_DRAW, why=why if self.size else "your bag is empty")
        elif kind == "stop":
            if not self.drawn:
                raise IllegalMove(Reason.MUST_DRAW)
        elif kind == "choose" and self.optional():
            find_option(self.optional(), move.option)
        elif kind != "flask":
            raise TURN.wrong_move(move)
        elif not self.can_flask():
            if not self.flask:
                raise IllegalMove(Reason.FLASK_EMPTY)
            raise IllegalMove(Reason.FLASK_AFTER_EXPLOSION if self.just_white else Reason.FLASK_NEEDS_WHITE)

    def start_draw(self) -> bool:
        """Play `DRAW`, if that is legal."""
        steps = self.steps
        # The usual case of `can_draw` is spelt out, since this runs at every draw.
        if (
            steps
            and steps[-1] is TURN
            and ((self.position < LAST_SPACE and self.size and not self.exploded) or self.can_draw())
        ):
            self.just_white = False
            steps.append(DRAWING)
            return True
        return False

    def play(self, move: Move) -> None:
        if (move is DRAW or move.kind == "draw") and self.start_draw():
            return
        if not self.steps:
            raise IllegalMove(Reason.NOT_YOUR_MOVE)
        step = self.steps[-1]
        if step is TURN:
            self.check_turn(move)
            if move.kind == "stop":
                self._finish()
                return
            actor = self.actor(move)
            if actor is None:
                self.use_flask()
            else:
                actor.brew_acted(self, find_option(actor.brew_actions(self), move.option))
        elif step.kind == CHOICE and move.kind == "choose":
            self._choose(find_option(self.options(), move.option))
        else:
            raise step.wrong_move(move)
        self.settle()

    def _choose(self, option: Option) -> None:
        step = self.steps.pop()
        source = cast(BrewHooks, step.source)
        if isinstance(step, BrewChoice):
            source.brew_chosen(self, option)
            return
        shown, self.shown = self.shown, ()
        if isinstance(step, Permit):
            self.place(shown[0], None if option.id == DECLINE.id else source)
        elif option.id == _NONE.id:
            self.declined(source)
        else:
            source.offer_taken(self, chip_named(option.id))

    def waive(self) -> None:
        """Settle all above the turn in the way that changes least, with every chip acting and nothing drawn."""
        while self.steps and self.steps[-1] is not TURN:
            step = self.steps[-1]
            options = self.options() if self._is_open(step) else []
            if options:
                self._choose(options[0 if isinstance(step, Permit) else -1])
            else:
                self.steps.pop()

    # Draws

    def unseen(self) -> list[int]:
        """Counts of the chips that can come out of the bag next."""
        counts = self.bag.copy()
        for chip in self.shown:
            counts[chip.index] -= 1
        return counts

    def outcomes(self) -> list[tuple[Chip, int]]:
        """The chips that can come out of the bag next, and how many there are of each."""
        counts = self.unseen() if self.shown else self.bag
        return [(chip, counts[chip.index]) for chip in KNOWN_CHIPS if counts[chip.index]]

    def deal(self, chip: Chip) -> bool:
        """True in the usual case: the chip has landed, and the seat is free to draw again."""
        steps = self.steps
        step = steps[-1] if steps else TURN
        if step is DRAWING and self.bag[chip.index]:
            steps.pop()
            self.drawn = True
            if self.rules.plain[chip.index]:
                self.land(chip, chip.value, ())
            else:
                self.take(chip)
            if steps[-1] is TURN and self.size and self.position < LAST_SPACE and not self.exploded:
                return True
        elif step.kind != CHANCE:
            raise IllegalMove(Reason.NO_CHANCE)
        elif self.unseen()[chip.index]:
            self.shown += (chip,)
            if self.events is not None and not self._is_open(step):
                self.events.append(Event("shown", self.seat, step.source.id, self.shown))
        else:
            possible = ", ".join([f"{other.name} x{count}" for other, count in self.outcomes()])
            raise IllegalMove(Reason.IMPOSSIBLE_OUTCOME, outcome=chip.name, possible=possible)
        self.settle()
        return False

    def settle(self) -> None:
        """Apply or drop the steps that have nothing to ask."""
        steps = self.steps
        while steps:
            step = steps[-1]
            if step is TURN:
                if not (self.can_draw() or self.can_flask() or (self.rules.brew_actors and self.optional())):
                    self._finish()
                elif not self.size:
                    self.drawn = True  # nobody is made to use an optional action
                return
            if isinstance(step, BrewChoice):
                options = self.options()
                if len(options) > 1:
                    return
                if options:
                    self._choose(options[0])
                    continue
            elif self._is_open(step):
                return
            steps.pop()

    def _is_open(self, step: Step) -> bool:
        if isinstance(step, Peek):
            return len(self.shown) < step.count and len(self.shown) < self.size
        if isinstance(step, Offer):
            return bool(self.shown)
        if step is DRAWING:
            return self.size > 0 and self.has_room()
        return step.kind != PASSING or (self.seated and step is not EXTRA_DRAWS)

    def _finish(self) -> None:
        self.steps.pop()
        self.drawn = True
        self.just_white = False
        if self.events is not None:
            spared_by = [effect for effect in self.rules.sparers if effect.spares(self)]
            self.tell_end("stopped", self.space(), self.exploded, spared_by)
