"""What a game starts with: the books that its options name, and the lots that decide the rest."""

from __future__ import annotations

from functools import lru_cache

from quacks_engine.chips import BOOK_COLOURS
from quacks_engine.content import Content
from quacks_engine.effect import Book
from quacks_engine.options import Options
from quacks_engine.round_rules import RoundRules, Setup, round_rules
from quacks_engine.steps.table import Pick


@lru_cache(maxsize=64)
def first_setup(options: Options, seats: int) -> Setup:
    """A book that is yet to be drawn is set 1's, or missing if set 1 has none."""
    content = options.content
    setup = Setup(
        seats,
        options.test_tubes,
        options.ask_every_action,
        options.house_rules,
        bool(options.expansions),
        tuple(content.step_b),
        tuple(content.standing),
        (),
        tuple([content.effects[name] for name in options.witches + options.patients]),
    )
    books: dict[str, Book] = {}
    for book in content.books.values():  # a later box's book replaces an earlier one's
        wanted = options.sets.get(book.colour, int(book.colour in BOOK_COLOURS))
        if book.set == wanted and book.suits(round_rules(setup)):
            books[book.colour] = book
    return setup._replace(books=tuple([books[colour] for colour in content.colours if colour in books]))


def lots_of(options: Options, rules: RoundRules) -> list[Pick]:
    """In the order that they are drawn."""
    content = options.content
    wanted = dict.fromkeys([] if options.sets else [c for c in content.colours if content.sets_of(c)], 1)
    named = [*options.sets, *[effect.pool for effect in rules.setup.drawn]]
    wanted |= {pool: count - named.count(pool) for pool, count in content.lots.items()}
    return [pick for pool, count in wanted.items() for pick in picks(content, pool, count)]


def picks(content: Content, pool: str, count: int) -> list[Pick]:
    return [Pick(content.pool(pool)[0].kind, pool) for _ in range(count if pool else 0)]
