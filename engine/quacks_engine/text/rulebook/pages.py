"""The rulebook as Markdown."""

from __future__ import annotations

from collections.abc import Sequence

from quacks_engine.books import BOOKS
from quacks_engine.cards import CARDS
from quacks_engine.effect import Book, Effect
from quacks_engine.options import HOUSE_RULES, SETS
from quacks_engine.text.refusals import Malformed, Reason, echo
from quacks_engine.text.rulebook.contents import RULES
from quacks_engine.text.rulebook.effects import ALL_BOOKS, PRICES, book_label, costs
from quacks_engine.text.rulebook.examples import EXAMPLES
from quacks_engine.text.rulebook.topic import Topic
from quacks_engine.text.rulebook.topics.brewing import END_OF_POT
from quacks_engine.text.rulebook.topics.rounds import FORTUNES
from quacks_engine.text.rulebook.topics.scoring import SCORING_SPACE
from quacks_engine.text.rulebook.topics.teaching import (
    HOW_TO_PLAY,
    TEACHING,
    THE_TRACK,
    WORKED_EXAMPLES,
    space_name,
)
from quacks_engine.text.rulebook.topics.variants import ALL_HOUSE_RULES, VARIANTS
from quacks_engine.track import TRACK


def rules_text() -> str:
    """The rules, the variants and the teaching topics, without the books and cards."""
    blocks = [
        "# The rules as we play them",
        "The Quacks of Quedlinburg is by Wolfgang Warsch, published by Schmidt Spiele. This is an unofficial "
        "account of the base game. **Ruling** marks our answer where the printed rules are silent or editions "
        'differ. A chip is written as colour and value (green2); "Green 2" is green\'s book in set 2.',
    ]
    for topic in [HOW_TO_PLAY, *RULES, *VARIANTS, *TEACHING]:
        if topic is not THE_TRACK:
            blocks += [f"## {topic.title}", *_paragraphs(topic)]
        if topic is ALL_HOUSE_RULES:
            blocks.append(_table(["Name", "Effect"], [[f"`{n}`", text] for n, text in HOUSE_RULES.items()]))
        elif topic is WORKED_EXAMPLES:
            blocks.append("\n".join([f"- {example}" for example in EXAMPLES.values()]))
    return _page(blocks)


def books_text(set_number: int | str) -> str:
    """The books of one set, with orange and black."""
    number = str(set_number).strip()
    if number not in [str(known) for known in SETS]:
        raise Malformed(Reason.UNKNOWN_BOOKS, text=echo(set_number))
    books = [book for book in BOOKS.values() if book.set in (0, int(number))]
    return _page([f"# Books of set {number}", _books(books)])


def fortunes_text() -> str:
    """Every fortune card."""
    blocks = [f"# {FORTUNES.title}", FORTUNES.text]
    for heading, lasts in (("Acting at once", False), ("Lasting the round", True)):
        rows = [
            [card.title, "; ".join(card.other_titles), card.text, _fine_points(card)]
            for card in CARDS.values()
            if card.lasts == lasts
        ]
        blocks += [f"## {heading}", _table(["Card", "Other titles", "Effect", "Fine points"], rows)]
    return _page(blocks)


def track_text() -> str:
    """Every space of the pot."""
    rows = [
        [
            space_name(s),
            str(s.coins),
            str(s.points),
            "ruby" * s.ruby,
            str(s.index),
        ]
        for s in TRACK
    ]
    return _page(
        [
            f"# {THE_TRACK.title}",
            f"You are paid by your scoring space. {SCORING_SPACE.text} {END_OF_POT.text}",
            _table(["Space", "Coins", "Points", "Ruby", "Index"], rows),
        ]
    )


def manual() -> str:
    """Everything on one page."""
    books = _page(
        [f"# {ALL_BOOKS.title}", ALL_BOOKS.text, _books(list(BOOKS.values())), *_paragraphs(PRICES)[1:]]
    )
    parts = ["\n" + part for part in (books, fortunes_text(), track_text())]
    return rules_text() + "".join(parts).replace("\n#", "\n##")


def _books(books: list[Book]) -> str:
    rows = [[book_label(book), book.title, costs(book), book.text, _fine_points(book)] for book in books]
    return _table(["Book", "Ingredient", "Price of 1/2/4", "Effect", "Fine points"], rows)


def _paragraphs(topic: Topic) -> list[str]:
    points = [*topic.notes, *[f"**Ruling:** {ruling}" for ruling in topic.rulings]]
    return [topic.text, "\n".join([f"- {point}" for point in points])] if points else [topic.text]


def _fine_points(effect: Effect) -> str:
    return " ".join([*effect.notes, *[f"**Ruling:** {ruling}" for ruling in effect.rulings]])


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join([f"| {' | '.join(row)} |" for row in [heads, ["---"] * len(heads), *rows]])


def _page(blocks: Sequence[str]) -> str:
    return "\n\n".join(blocks) + "\n"
