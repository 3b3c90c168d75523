"""A game as the network is given it: a row of numbers for each seat, and switches for what the table plays with.

Both follow from the boxes and from what their effects declare, so new content gets inputs of its own.
"""

from __future__ import annotations

from functools import lru_cache
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from quacks_engine.books.black import BlackReward
from quacks_engine.boxes.registry import EXPANSIONS
from quacks_engine.chips import KNOWN_CHIPS, Chip
from quacks_engine.content import content_of
from quacks_engine.counters import Counter
from quacks_engine.effect import Book, Effect
from quacks_engine.game import Game
from quacks_engine.options import HOUSE_RULES, Options
from quacks_engine.player import Player
from quacks_engine.round_rules import rules_of
from quacks_engine.supply import LAST_ROUND

Array = NDArray[Any]

_EVERYTHING: Final = content_of(tuple(EXPANSIONS))
MOST_SEATS: Final = _EVERYTHING.most_seats
_PLENTY: Final = 99  # of each chip, in a supply that is unlimited

# A row is the count of each chip, then these, then `COUNTS`, then a 1 for each of the seat's own effects.
SCORE: Final = len(KNOWN_CHIPS)
RUBIES: Final = SCORE + 1
DROPLET: Final = SCORE + 2
TUBE: Final = SCORE + 3
FLASK: Final = SCORE + 4
KEPT: Final = SCORE + 5  # chips held beside the pot
KEPT_VALUE: Final = SCORE + 6


class Count:
    """The column for a counter, or for one of its tokens."""

    def __init__(self, counter: Counter, token: str, column: int) -> None:
        self.counter = counter
        self.token = token
        self.column = column
        self.name = f"{token} {counter.one}" if token else counter.name
        self.most = 1 if token else counter.most
        self._bit = counter.token(token) if token else 0

    def read(self, value: int) -> int:
        return int(value & self._bit > 0) if self._bit else value


def _counts() -> list[Count]:
    kept = [(counter, token) for counter in _EVERYTHING.counters.values() for token in counter.tokens or [""]]
    return [Count(counter, token, KEPT_VALUE + 1 + place) for place, (counter, token) in enumerate(kept)]


COUNTS: Final = _counts()
_OWN: Final = [effect for effect in _EVERYTHING.effects.values() if effect.for_one_seat]
OWN: Final[dict[Effect, int]] = {own: KEPT_VALUE + 1 + len(COUNTS) + at for at, own in enumerate(_OWN)}
COLUMN_NAMES: Final = [
    *[chip.name for chip in KNOWN_CHIPS], "score", "rubies", "droplet", "tubes", "flask", "kept", "kept value",
    *[count.name for count in COUNTS], *[effect.id for effect in OWN],
]  # fmt: skip
COLUMNS: Final = len(COLUMN_NAMES)

# The books, the witches and whatever else is drawn by lot and then holds for everyone, all game.
SHARED: Final[list[Effect]] = [
    effect
    for effect in _EVERYTHING.effects.values()
    if effect.pool and not (effect.for_one_seat or effect.for_one_round)
]
ALWAYS: Final = "always"
EXPANDED: Final = "expanded"
BLACK_RACE: Final = "black race"
KEEPING: Final = "keeping"
WITH_TUBES: Final = "test tubes:1"
# These only say which inputs a game has any use for.
_GATES: Final = [
    ALWAYS, EXPANDED, BLACK_RACE, KEEPING,
    *[f"with {chip.name}" for chip in KNOWN_CHIPS if not chip.in_box],
    *[f"with {name}" for name in _EVERYTHING.counters],
]  # fmt: skip
RULES: Final = [
    *[f"round:{number}" for number in range(1, LAST_ROUND + 1)],
    *[f"seats:{number}" for number in range(2, MOST_SEATS + 1)],
    "test tubes:0", WITH_TUBES, "fortune cards:0", "fortune cards:1",
    *HOUSE_RULES, *EXPANSIONS, *[effect.id for effect in SHARED],
]  # fmt: skip
SWITCHES: Final[dict[str, int]] = {name: place for place, name in enumerate([*_GATES, *RULES])}
FIRST_ROUND: Final = SWITCHES["round:1"]
CARDS: Final[dict[str, int]] = {card: place for place, card in enumerate(_EVERYTHING.cards)}


class Setting:
    """What stays the same for a whole game. `on` has a 1 for each of its switches, and none for a round."""

    def __init__(
        self, options: Options, seats: int, books: tuple[Book, ...], drawn: tuple[Effect, ...]
    ) -> None:
        content = options.content
        self.seats = seats
        self.expanded = bool(options.expansions)
        self.test_tubes = options.test_tubes
        self.keeping = any([book.sets_aside() for book in books])
        self.chips: tuple[Chip, ...] = tuple([chip for chip in content.chips if not chip.white])
        # A chip of these goes to the left neighbour, for a droplet step.
        passed = [chip for book in books if book.takes_gains for chip in book.prices()]
        self.passed: tuple[Chip, ...] = tuple(passed)
        self.counters = list(content.counters.values())
        self.counts = [count for count in COUNTS if count.counter in self.counters]
        self.on_offer = [effect for effect in drawn if effect in OWN]
        plenty = _PLENTY if "unlimited_supply" in options.house_rules else 0
        self.in_box: Array = np.array([count and count + plenty for count in content.in_box], np.float32)
        facts = {
            EXPANDED: self.expanded,
            KEEPING: self.keeping,
            BLACK_RACE: any([isinstance(book.asks, BlackReward) for book in books]),
        }
        names = [ALWAYS, f"seats:{seats}", *[name for name, holds in facts.items() if holds]]
        names += [f"test tubes:{int(options.test_tubes)}", f"fortune cards:{int(options.fortune_cards)}"]
        names += [f"with {name}" for name in [*[chip.name for chip in self.chips], *content.counters]]
        names += [*options.house_rules, *options.expansions]
        names += [book.id for book in books] + [effect.id for effect in drawn]
        self.on: Array = np.zeros(len(SWITCHES), np.float32)
        self.on[[SWITCHES[name] for name in names if name in SWITCHES]] = 1


@lru_cache(maxsize=256)
def _setting(options: Options, seats: int, books: tuple[Book, ...], drawn: tuple[Effect, ...]) -> Setting:
    return Setting(options, seats, books, drawn)


def setting_of(game: Game) -> Setting:
    setup = game.rules.setup
    drawn = tuple([effect for effect in setup.drawn if not effect.for_one_round]) if setup.drawn else ()
    return _setting(game.options, len(game.players), setup.books, drawn)


def row_of(player: Player, setting: Setting) -> list[int]:
    brew = player.brew
    row = brew.owned()
    kept_value = 0
    for chip in brew.kept:
        row[chip.index] += 1
        kept_value += chip.value
    row += [player.score, player.rubies, player.droplet, player.tubes, int(brew.flask)]
    row += [len(brew.kept), kept_value]
    row += [0] * (COLUMNS - len(row))
    if setting.expanded:
        for count in setting.counts:
            row[count.column] = count.read(brew.have(count.counter))
        for effect in rules_of(player).setup.own:
            if effect in OWN:
                row[OWN[effect]] = 1
    return row
