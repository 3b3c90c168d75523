"""Chance that concerns the whole table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from quacks_engine.books import BOOKS
from quacks_engine.cards import CARDS
from quacks_engine.events import Event
from quacks_engine.options import BOOK_COLOURS, SETS
from quacks_engine.steps.step import CHANCE, Step

if TYPE_CHECKING:
    from quacks_engine.game import Game


class TableStep(Step):
    kind = CHANCE

    def outcomes(self, game: Game) -> list[str]:
        """Equally likely."""
        raise NotImplementedError

    def apply(self, game: Game, outcome: str) -> None:
        raise NotImplementedError


class PickBook(TableStep):
    """Draw the book of the colour at `count` in `BOOK_COLOURS`."""

    name = "book"

    def outcomes(self, game: Game) -> list[str]:
        return [f"{BOOK_COLOURS[self.count]}:{number}" for number in SETS]

    def apply(self, game: Game, outcome: str) -> None:
        game.set_book(BOOKS[outcome])


class Lot(TableStep):
    """Draw the first start player."""

    name = "lot"

    def outcomes(self, game: Game) -> list[str]:
        return [str(player.seat) for player in game.players]

    def apply(self, game: Game, outcome: str) -> None:
        game.begin_round(1, int(outcome))


class TurnCard(TableStep):
    """The deck is never shuffled: the next card is any of those not yet seen, so there is nothing to hide."""

    name = "card"

    def outcomes(self, game: Game) -> list[str]:
        unseen = CARDS.copy()
        for card in game.cards_seen:
            del unseen[card]
        return list(unseen)

    def apply(self, game: Game, outcome: str) -> None:
        game.cards_seen += (outcome,)
        game.set_card(CARDS[outcome])
        game.tell(Event("card", source=outcome))
