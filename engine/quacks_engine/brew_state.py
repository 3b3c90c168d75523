"""One seat's bag and pot for one round, as brewing hooks see and change it. `Placing`, then `Brew`, add the rules."""

from __future__ import annotations

from typing import Final, NamedTuple

from quacks_engine.chips import Chip
from quacks_engine.counters import Counter
from quacks_engine.events import Event, EventKind
from quacks_engine.rewards import NOTHING, Reward
from quacks_engine.rule import NORMAL_LIMIT, Rule
from quacks_engine.steps.brewing import EXTRA_DRAWS, TURN, BrewChoice, Offer, Peek
from quacks_engine.steps.step import Errand, Step
from quacks_engine.track import LAST_SPACE

INERT: Final = Chip("", 0, -1, 0)  # the guise of a chip that counts for no book

# A brew's dictionaries are replaced and never changed, so that copies can share them, and these too.
_NO_NUMBERS: Final[dict[str, int]] = {}
_NO_GUISES: Final[dict[int, Chip]] = {}
_NO_PILES: Final[dict[str, tuple[Chip, ...]]] = {}


class Opening(NamedTuple):
    """What beginning again restores."""

    memory: dict[str, int]
    counters: dict[str, int]
    held: dict[str, tuple[Chip, ...]]
    aside: tuple[Chip, ...]


PLAIN_OPENING: Final = Opening({}, {}, {}, ())


class BrewState:
    def __init__(self, bag: list[int], size: int, flask: bool, seat: int) -> None:
        self.seat = seat
        self.bag = bag  # counts, by `Chip.index`
        self.size = size
        self.flask = flask
        self.pot: list[Chip] = []
        self.spaces: list[int] = []
        self.start = 0  # the rat stone or droplet
        self.position = 0  # where the next chip counts from
        self.white = 0
        self.limit = NORMAL_LIMIT
        self.drawn = False
        self.exploded = False
        self.just_white = False  # the last thing done was to place a white
        self.shown: tuple[Chip, ...] = ()  # being looked at, and still counted in the bag
        self.aside: tuple[Chip, ...] = ()
        self.kept: tuple[Chip, ...] = ()  # set aside in an earlier round
        self.bowl: tuple[Chip, ...] = ()  # placed after the pot was full
        self.rubies = 0  # won or paid while brewing, and settled after it
        self.points = 0
        self.purse = 0  # the seat's rubies besides those
        self.guises = _NO_GUISES  # by place in the pot: what books take that chip for
        self.held = _NO_PILES  # out of the bag, by the effect that holds them. They outlast the round.
        self.counters = _NO_NUMBERS  # by name. They outlast the round too.
        self.memory = _NO_NUMBERS
        self.opening = PLAIN_OPENING
        self.steps: list[Step] = []
        self.events: list[Event] | None = None

    # `Placing` answers these. Hooks need them, and lie below the rules.

    def usual_limit(self) -> int:
        """This round's, before any chip raises it."""
        raise NotImplementedError

    def has_room(self) -> bool:
        """Whether another chip can be placed."""
        raise NotImplementedError

    def can_flask(self) -> bool:
        raise NotImplementedError

    def is_shielded(self) -> bool:
        raise NotImplementedError

    def is_doubling(self) -> bool:
        """Whether the next chip's value is doubled."""
        raise NotImplementedError

    def reach(self, chip: Chip) -> int:
        """How far a chip with no action of its own would move."""
        raise NotImplementedError

    def take(self, chip: Chip) -> None:
        """A chip comes out of the bag and acts, once the player has had any say that they asked for."""
        raise NotImplementedError

    def place_as(self, chip: Chip, distance: int, source: Rule) -> None:
        """Move a chip from the bag to the pot, without its action: this far, or with 0 as far as it goes."""
        raise NotImplementedError

    def restart(self, flask: bool) -> None:
        """Undo everything since brewing began."""
        raise NotImplementedError

    def _left(self, place: int) -> None:
        raise NotImplementedError

    # What can be seen

    def space(self) -> int:
        """The scoring space."""
        return self.position + 1

    def is_brewing(self) -> bool:
        return bool(self.steps) and self.steps[0] is TURN

    def draws_on(self) -> bool:
        """Whether a chip's action may draw more chips now."""
        drawing = bool(self.steps) and (self.steps[0] is TURN or self.steps[0] is EXTRA_DRAWS)
        return drawing and self.position < LAST_SPACE

    def would_explode(self, chip: Chip) -> bool:
        return self.white + chip.white > self.limit and chip.white > 0 and not self.is_shielded()

    def placed(self) -> list[Chip]:
        """The pot and then the bowl. A chip's place is its index in this."""
        return [*self.pot, *self.bowl] if self.bowl else self.pot

    def owned(self) -> list[int]:
        """Counts of all the seat's chips, but for those `kept`."""
        counts = self.bag.copy()
        for chip in self.pot:
            counts[chip.index] += 1
        if self.aside or self.bowl or self.held:
            for chip in [*self.aside, *self.bowl, *self.all_held()]:
                counts[chip.index] += 1
        return counts

    def faces(self) -> list[Chip]:
        """The pot as books see it."""
        if not self.guises:
            return self.pot
        return [self.guises.get(place, chip) for place, chip in enumerate(self.pot)]

    def count(self, colour: str) -> int:
        """The chips of the pot that this colour's own book counts."""
        total = 0
        for chip in self.faces() if self.guises else self.pot:
            if chip.colour == colour:
                total += 1
        return total

    def real(self) -> list[Chip]:
        """The chips of the pot that other books see, or can trade."""
        if not self.guises:
            return self.pot
        return [chip for place, chip in enumerate(self.pot) if self.guises.get(place) is not INERT]

    def count_real(self, colour: str) -> int:
        if not self.guises:
            return self.count(colour)
        return len([chip for chip in self.real() if chip.colour == colour])

    def colours(self) -> set[str]:
        """Those in the pot, other than white."""
        return {chip.colour for chip in self.pot if not chip.white}

    def last_two(self, colour: str) -> list[Chip]:
        return [chip for chip in self.faces()[-2:] if chip.colour == colour]

    def kinds(self) -> list[Chip]:
        """The chips of the pot, each kind once."""
        return sorted(set(self.pot))

    def recent(self, count: int) -> list[Chip]:
        """For keys: the chips that are, or by a putting back may become, the last `count`. Newest first."""
        return self.faces()[: -count - (2 if self._unsettled() else 1) : -1]

    def recent_whites(self) -> int:
        """For keys: the white that the next chip follows, or would follow after a putting back."""
        return sum([chip.white << 2 * age for age, chip in enumerate(self.recent(1))])

    def layout(self) -> object:
        """For keys: where every chip lies, for an effect that can reach any of them."""
        return tuple(self.pot), tuple(self.spaces), tuple(self.faces()), tuple(sorted(self.memory.items()))

    def _unsettled(self) -> bool:
        return bool(self.steps) and (self.steps[-1] is not TURN or self.can_flask())

    # What effects keep

    def recall(self, effect: Rule, what: str = "") -> int:
        return self.memory.get(f"{effect.id}/{what}" if what else effect.id, 0)

    def remember(self, effect: Rule, value: int, what: str = "") -> None:
        """Until the round ends."""
        self.memory = self.memory.copy()
        self.memory[f"{effect.id}/{what}" if what else effect.id] = value

    def have(self, counter: Counter) -> int:
        return self.counters.get(counter.name, counter.start)

    def set_counter(self, counter: Counter, value: int) -> None:
        self.counters = self.counters.copy()
        self.counters[counter.name] = max(0, min(value, counter.most))

    def pay(self, source: Rule, counter: Counter, amount: int) -> None:
        self.set_counter(counter, self.have(counter) - amount)
        if self.events is not None:
            paid = Reward(counters=((counter, -amount),))
            self.events.append(Event("gained", self.seat, source.id, reward=paid))

    def win(self, source: Rule, rubies: int, points: int) -> None:
        self.rubies += rubies
        self.points += points
        if self.events is not None:
            self.events.append(Event("gained", self.seat, source.id, reward=Reward(points, rubies)))

    def holding(self, effect: Rule) -> tuple[Chip, ...]:
        return self.held.get(effect.id, ())

    def all_held(self) -> list[Chip]:
        return [chip for pile in self.held.values() for chip in pile]

    def hold(self, effect: Rule, chip: Chip) -> None:
        """Move a chip from the bag to this effect's pile."""
        self.remove(chip)
        self._set_pile(effect, sorted([*self.holding(effect), chip]))

    def release(self, effect: Rule, chip: Chip) -> None:
        """Move a chip from this effect's pile to the bag."""
        pile = list(self.holding(effect))
        pile.remove(chip)
        self._set_pile(effect, pile)
        self.add(chip)

    def _set_pile(self, effect: Rule, pile: list[Chip]) -> None:
        piles = self.held | {effect.id: tuple(pile)}
        self.held = {name: piles[name] for name in sorted(piles) if piles[name]}

    # Asking and drawing

    def choose(self, source: Rule, which: int = 0) -> None:
        """Push a choice among `source.brew_options`. One that has several kinds reads `which_choice`."""
        self.steps.append(BrewChoice(source, which))

    def which_choice(self) -> int:
        return self.steps[-1].count

    def send(self, source: Rule, count: int = 0) -> None:
        """Have the seat run `source.errand`, for what lies outside its bag and pot."""
        self.steps.append(Errand(source, count))

    def peek(self, source: Rule, count: int) -> None:
        self.shown = ()
        self.steps.append(Peek(source, count))

    def offer(self, source: Rule, count: int) -> None:
        """Draw `count` chips and place one or none."""
        self.steps.append(Offer(source))
        self.peek(source, count)

    # Moving chips

    def add(self, chip: Chip) -> None:
        self.bag[chip.index] += 1
        self.size += 1

    def remove(self, chip: Chip) -> None:
        self.bag[chip.index] -= 1
        self.size -= 1

    def set_aside(self, source: Rule, chip: Chip) -> None:
        self.remove(chip)
        self.aside = tuple(sorted((*self.aside, chip)))
        self.tell("set_aside", source.id, chip)

    def lay(self, chip: Chip, distance: int, source: str, causes: tuple[str, ...] = ()) -> None:
        """Put a chip on the track, or in the bowl, with no action of any kind."""
        position = self.position + distance
        if position > LAST_SPACE:
            if self.position == LAST_SPACE and self.has_room():
                self.bowl += (chip,)
                self.tell("overflowed", source, chip)
                return
            position = LAST_SPACE
        self.position = position
        self.pot.append(chip)
        self.spaces.append(position)
        if self.events is not None:
            extra = distance - chip.value
            self.events.append(Event("placed", self.seat, source, (chip,), position, extra, NOTHING, causes))

    def disguise(self, face: Chip) -> None:
        """Books take the chip just laid for this one."""
        if not self.bowl:
            self.guises = self.guises | {len(self.pot) - 1: face}

    def push_on(self, spaces: int) -> None:
        """The last chip moves further."""
        self.spaces[-1] = min((self.spaces[-1] if self.bowl else self.position) + spaces, LAST_SPACE)
        self.position = max(self.position, self.spaces[-1])

    def move_on(self, source: Rule, spaces: int, price: int = 0) -> None:
        """The same as a chip's action, for `price` rubies."""
        self.push_on(spaces)
        self.rubies -= price
        if self.events is not None:
            moved = Reward(rubies=-price, spaces=spaces)
            self.events.append(Event("gained", self.seat, source.id, reward=moved))

    def lift(self, place: int) -> Chip:
        """Take a chip out of the pot or the bowl. Nothing else changes, not even the scoring space."""
        if place >= len(self.pot):
            bowl = list(self.bowl)
            chip = bowl.pop(place - len(self.pot))
            self.bowl = tuple(bowl)
            return chip
        del self.spaces[place]
        if self.guises:
            self.guises = {at - int(at > place): face for at, face in self.guises.items() if at != place}
        return self.pot.pop(place)

    def put_back(self, place: int, source: str) -> None:
        """Return a chip to the bag. The chips after it stay where they lie."""
        in_pot = place < len(self.pot)
        if place == len(self.pot) + len(self.bowl) - 1:
            self.just_white = False
        chip = self.lift(place)
        self.add(chip)
        if not self.bowl:
            self.position = self.spaces[-1] if self.spaces else self.start
        self.white -= chip.white
        if in_pot:
            self._left(place)
        self.tell("put_back", source, chip)

    def undo_white(self, source: str) -> None:
        """Return the white just placed, and with it any explosion."""
        self.put_back(len(self.pot) + len(self.bowl) - 1, source)
        self.exploded = False

    def use_flask(self) -> None:
        self.flask = False
        self.undo_white("flask")

    # Telling

    def declined(self, source: Rule) -> None:
        self.tell("declined", source.id)

    def note(self, source: Rule, text: str, number: int = 0) -> None:
        if self.events is not None:
            self.events.append(Event("noted", self.seat, source.id, number=number, text=text))

    def tell(self, kind: EventKind, source: str, chip: Chip | None = None) -> None:
        if self.events is not None:
            self.events.append(Event(kind, self.seat, source, () if chip is None else (chip,)))
