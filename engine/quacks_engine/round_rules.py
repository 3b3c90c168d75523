"""The rules that hold for one seat in one round."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from quacks_engine.brew_rules import BrewRules
from quacks_engine.effect import NO_CARD, Book, Card, Effect
from quacks_engine.player import Player
from quacks_engine.tubes import DROPLET_STEP, TUBES


class Setup(NamedTuple):
    """All that the rules depend on."""

    seats: int
    test_tubes: bool
    ask_every_action: bool
    house_rules: tuple[str, ...]
    expanded: bool
    step_b: tuple[str, ...]  # its colours, in order
    standing: tuple[Effect, ...]  # what the boxes give every seat
    books: tuple[Book, ...]
    drawn: tuple[Effect, ...] = ()  # by lot or by name, for the whole table
    card: Card = NO_CARD
    own: tuple[Effect, ...] = ()  # this seat's alone


class RoundRules(BrewRules):
    def __init__(self, setup: Setup) -> None:
        books, card = setup.books, setup.card
        shared = [effect for effect in setup.drawn if not effect.for_one_seat]
        cards = [] if card is NO_CARD else [card]
        effects: list[Effect] = [*books, *setup.standing, *shared, *cards, *setup.own]
        super().__init__([*effects], {book.colour: book for book in books})
        self.setup = setup
        self.effects = effects
        self.books = {book.colour: book for book in books}
        self.card = card

        self.seats = setup.seats
        self.limit = card.limit
        self.rolls = card.rolls
        self.expanded = setup.expanded
        self.ask_every_action = setup.ask_every_action
        self.house_rules = setup.house_rules
        self.flask_after_explosion = "flask_after_explosion" in setup.house_rules
        self.test_tubes = setup.test_tubes
        self.tubes = len(TUBES) if setup.test_tubes else 0
        self.droplet_step = DROPLET_STEP
        self.in_play = {effect.id for effect in [*effects, *setup.drawn]}
        for book in books:
            self.prices.update(book.prices())
            if book.takes_gains:
                self.receivers.update(dict.fromkeys(book.prices(), book))

        self.step_b = [self.books[colour] for colour in setup.step_b if colour in self.books]
        self.late = [effect for effect in self._with("after_brewing") if effect is not card]
        self.round_openers = self._with("on_round")
        self.preparers = self._with("before_begin")
        self.racers = self._with("races")
        self.payers = self._with("extra_points", "extra_coins", "bears_on_last_pay")
        self.shoppers = self._with("in_step_e", "on_purchase")
        self.discounters = self._with("ruby_discount")
        self.actors = self._with("actions")

    def _with(self, *hooks: str) -> list[Effect]:
        return [effect for effect in self.effects if not effect.hooks.isdisjoint(hooks)]


@lru_cache(maxsize=2048)
def round_rules(setup: Setup) -> RoundRules:
    return RoundRules(setup)


@lru_cache(maxsize=2048)
def with_card(rules: RoundRules, card: Card) -> RoundRules:
    """Without what the last card brought."""
    drawn = tuple([effect for effect in rules.setup.drawn if not effect.for_one_round])
    return round_rules(rules.setup._replace(card=card, drawn=drawn))


def rules_of(player: Player) -> RoundRules:
    return player.brew.rules  # type: ignore[return-value]  # `cast` would be one more call


def set_own(player: Player, effects: tuple[Effect, ...]) -> None:
    """From now on these hold for this seat alone."""
    player.brew.rules = round_rules(rules_of(player).setup._replace(own=effects))
