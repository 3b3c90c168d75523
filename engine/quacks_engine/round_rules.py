"""The rules that hold for one round, with the books' and the card's hooks sorted by chip."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from quacks_engine.chips import BLACK, CHIPS, GREEN, PURPLE, Chip
from quacks_engine.effect import NO_CARD, Book, Card, Effect

_CARD_HOOKS: Final = ("on_reveal", "on_turn", "after_rats", "after_brewing")


def _has_hook(effect: Effect, hook: str) -> bool:
    return getattr(type(effect), hook) is not getattr(Card, hook)


class RoundRules:
    def __init__(
        self,
        books: tuple[Book, ...],
        card: Card,
        test_tubes: bool,
        ask_every_action: bool,
        house_rules: tuple[str, ...],
    ) -> None:
        self.books = {book.colour: book for book in books}
        self.card = card
        self.limit = card.limit
        self.test_tubes = test_tubes
        self.ask_every_action = ask_every_action
        self.house_rules = house_rules
        self.flask_after_explosion = "flask_after_explosion" in house_rules

        effects: list[Effect] = list(books)
        if card is not NO_CARD:
            effects.append(card)
        self.effects = effects
        self.beginners = [effect for effect in effects if _has_hook(effect, "on_begin")]
        self.late_books = [book for book in books if _has_hook(book, "after_brewing")]
        self.card_hooks = {hook for hook in _CARD_HOOKS if _has_hook(card, hook)}
        self.draw_counters = [effect for effect in effects if effect.counts_draws]
        self.shields = [effect for effect in effects if effect.may_shield]
        self.boosters = [[effect for effect in effects if chip in effect.boosts] for chip in CHIPS]
        self.watchers = [[effect for effect in effects if chip in effect.watches] for chip in CHIPS]
        acting = {book.colour: book for book in books if book.acts_when_drawn}
        self.actions: list[Book | None] = [acting.get(chip.colour) for chip in CHIPS]
        self.plain = [  # the chips that no hook cares about as they are drawn
            not (self.draw_counters or self.boosters[i] or self.watchers[i] or self.actions[i])
            for i in range(len(CHIPS))
        ]
        self.step_b = [self.books[colour] for colour in (BLACK, GREEN, PURPLE) if colour in self.books]

        self.prices: dict[Chip, int] = {}
        for book in books:
            self.prices.update(book.prices())


@lru_cache(maxsize=1024)
def round_rules(
    books: tuple[Book, ...],
    card: Card,
    test_tubes: bool,
    ask_every_action: bool,
    house_rules: tuple[str, ...],
) -> RoundRules:
    return RoundRules(books, card, test_tubes, ask_every_action, house_rules)
