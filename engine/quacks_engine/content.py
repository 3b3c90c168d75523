"""What one game is played with: the chips, books, cards, seats and phases of the boxes in play."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from quacks_engine.boxes.base import BASE
from quacks_engine.boxes.registry import EXPANSIONS
from quacks_engine.chips import KNOWN_CHIPS, Chip
from quacks_engine.counters import Counter
from quacks_engine.effect import Book, Card, Effect
from quacks_engine.phases import PHASES, Stage
from quacks_engine.supply import NEVER, OPENS_IN


class Content:
    """Never changed, so games with the same boxes share one. It leaves out the chips of `unused` colours."""

    def __init__(self, expansions: tuple[str, ...], unused: tuple[str, ...]) -> None:
        boxes = [BASE, *[EXPANSIONS[name] for name in expansions]]
        self.expansions: Final = expansions
        self.most_seats: Final = max([box.most_seats for box in boxes])

        self.in_box: Final = [
            0 if chip.colour in unused else sum([box.chips.get(chip, 0) for box in boxes])
            for chip in KNOWN_CHIPS
        ]
        self.chips: Final[list[Chip]] = [chip for chip in KNOWN_CHIPS if self.in_box[chip.index]]
        self.colours: Final[list[str]] = list(dict.fromkeys([chip.colour for chip in self.chips]))
        self.opens: Final = [
            OPENS_IN.get(chip.colour, 0) if chip in self.chips else NEVER for chip in KNOWN_CHIPS
        ]

        self.effects: Final[dict[str, Effect]] = {
            effect.id: effect
            for box in boxes
            for effect in box.effects()
            if not effect.needs or effect.needs in expansions
        }
        everything = list(self.effects.values())
        self.books: Final[dict[str, Book]] = {book.id: book for book in everything if isinstance(book, Book)}
        self.cards: Final[dict[str, Card]] = {card.id: card for card in everything if isinstance(card, Card)}
        self.standing: Final[list[Effect]] = [effect for box in boxes for effect in box.standing]
        self.lots: Final[dict[str, int]] = {pool: count for box in boxes for pool, count in box.lots.items()}
        self.counters: Final[dict[str, Counter]] = {
            counter.name: counter for effect in everything for counter in effect.counters
        }

        self.step_b: Final[list[str]] = [colour for box in boxes for colour in box.step_b]
        joined = {name for effect in everything for name in effect.phases}
        self.phases: Final[list[int]] = [
            number
            for number, phase in enumerate(PHASES)
            if phase.name in joined or not isinstance(phase, Stage)
        ]
        # After each of `PHASES`, the next that this game has; 0 after the round's last.
        self.next_phase: Final[list[int]] = [
            min([later for later in self.phases if later > number], default=0)
            for number in range(len(PHASES))
        ]

    def pool(self, name: str) -> list[Effect]:
        """What a lot is drawn from: the books of a colour, the witches of a metal, or the patients."""
        return [effect for effect in self.effects.values() if effect.pool == name]

    def sets_of(self, colour: str) -> list[int]:
        return [book.set for book in self.books.values() if book.colour == colour and book.set]


@lru_cache(maxsize=64)
def content_of(expansions: tuple[str, ...] = (), unused: tuple[str, ...] = ()) -> Content:
    return Content(expansions, unused)
