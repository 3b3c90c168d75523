"""The rulebook as Markdown."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from quacks_engine.boxes.base import BASE
from quacks_engine.boxes.registry import EFFECTS, EXPANSIONS
from quacks_engine.chips import GREEN
from quacks_engine.content import content_of
from quacks_engine.effect import Book, Card, Effect
from quacks_engine.options import HOUSE_RULES, read_expansions
from quacks_engine.text.amounts import listed
from quacks_engine.text.refusals import Malformed, Reason, echo
from quacks_engine.text.rulebook.contents import RULES
from quacks_engine.text.rulebook.effects import ALL_BOOKS, PRICES, book_label, costs
from quacks_engine.text.rulebook.examples import EXAMPLES
from quacks_engine.text.rulebook.expansions import ALL_EXPANSIONS, BOX_TOPICS, EXPANSION_TOPICS, pieces_of
from quacks_engine.text.rulebook.topic import Piece, Topic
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

# Each whole set, with the box that brings it.
WHOLE_SETS: Final = {
    str(book.set): book.expansion
    for book in EFFECTS.values()
    if isinstance(book, Book) and book.colour == GREEN
}
_RULING: Final = "**Ruling** marks our answer where the printed rules are silent or editions differ."


def rules_text() -> str:
    """The rules, the variants and the teaching topics, without the books and cards."""
    blocks = [
        "# The rules as we play them",
        "The Quacks of Quedlinburg is by Wolfgang Warsch, published by Schmidt Spiele. This is an unofficial "
        f"account of the base game. {_RULING} "
        'A chip is written as colour and value (green2); "Green 2" is green\'s book in set 2.',
    ]
    for topic in [HOW_TO_PLAY, *RULES, *VARIANTS, ALL_EXPANSIONS, *TEACHING]:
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
    if number not in WHOLE_SETS:
        raise Malformed(Reason.UNKNOWN_BOOKS, text=echo(set_number))
    box = WHOLE_SETS[number]
    books = [
        book for book in content_of((box,) if box else ()).books.values() if book.set in (0, int(number))
    ]
    replaced = {book.colour for book in books if book.expansion}
    return _page(
        [f"# Books of set {number}", _books([b for b in books if b.expansion or b.colour not in replaced])]
    )


def fortunes_text() -> str:
    """Every fortune card of the base game."""
    return _page([f"# {FORTUNES.title}", FORTUNES.text, *_cards(BASE.cards, "##")])


def expansion_text(name: str) -> str:
    """All that one expansion adds: its rules, books, witches, patients and cards."""
    names = read_expansions([name])
    if len(names) != 1:
        raise Malformed(Reason.UNKNOWN_NAME, text=echo(name), kind="one expansion", hint="")
    box = EXPANSIONS[names[0]]
    own = BOX_TOPICS[box.id]
    blocks = [
        f"# {box.title}",
        f"The base game's rules hold unless this page changes them. {_RULING}",
        *_paragraphs(own),
    ]
    others = [piece for piece in pieces_of(box) if piece.kind not in ("book", "card")]
    for topic in EXPANSION_TOPICS:
        if box.id in topic.boxes and topic is not own:
            blocks += [f"## {topic.title}", *_paragraphs(topic)]
            blocks += _pieces([piece for piece in others if piece.kind == topic.lists], "###")
            others = [piece for piece in others if piece.kind != topic.lists]
    blocks += _pieces(others, "##")
    blocks += [f"## {ALL_BOOKS.title}", _books(box.books)] * bool(box.books)
    blocks += [f"## {FORTUNES.title}", *_cards(box.cards, "###")] * bool(box.cards)
    return _page(blocks)


def track_text() -> str:
    """Every space of the pot."""
    rows = [[space_name(s), str(s.coins), str(s.points), "ruby" * s.ruby, str(s.index)] for s in TRACK]
    return _page(
        [
            f"# {THE_TRACK.title}",
            f"You are paid by your scoring space. {SCORING_SPACE.text} {END_OF_POT.text}",
            _table(["Space", "Coins", "Points", "Ruby", "Index"], rows),
        ]
    )


def manual() -> str:
    """The whole base game on one page."""
    books = _page([f"# {ALL_BOOKS.title}", ALL_BOOKS.text, _books(BASE.books), *_paragraphs(PRICES)[1:]])
    parts = ["\n" + part for part in (books, fortunes_text(), track_text())]
    return rules_text() + "".join(parts).replace("\n#", "\n##")


def _books(books: list[Book]) -> str:
    rows = [[book_label(book), book.title, costs(book), book.text, _fine_points(book)] for book in books]
    return _table(["Book", "Ingredient", "Prices, from the lowest chip", "Effect", "Fine points"], rows)


def _cards(cards: list[Card], level: str) -> list[str]:
    blocks = []
    for heading, lasts in (("Acting at once", False), ("Lasting the round", True)):
        rows = [
            [card.title + _needs(card), "; ".join(card.other_titles), card.text, _fine_points(card)]
            for card in cards
            if card.lasts == lasts
        ]
        blocks += [
            f"{level} {heading}",
            _table(["Card", "Other titles", "Effect", "Fine points"], rows),
        ] * bool(rows)
    return blocks


def _needs(card: Card) -> str:
    return f" (with {EXPANSIONS[card.needs].title})" if card.needs else ""


def _pieces(pieces: list[Piece], level: str) -> list[str]:
    """Witches or patients, one after another."""
    blocks = []
    for piece in pieces:
        points = _paragraphs(EFFECTS[piece.id])[1:]
        also = f" Also called {listed(piece.names[1:], 'or')}." if piece.names[1:] else ""
        rows = [[str(space), words] for space, words in enumerate(piece.glasses) if words]
        blocks += [
            f"{level} {piece.title}",
            piece.text + also,
            *[_table(["Essence", "Glass"], rows)] * bool(rows),
            *points,
        ]
    return blocks


def _paragraphs(topic: Topic | Effect) -> list[str]:
    points = [*topic.notes, *[f"**Ruling:** {ruling}" for ruling in topic.rulings]]
    return [topic.text, "\n".join([f"- {point}" for point in points])] if points else [topic.text]


def _fine_points(effect: Effect) -> str:
    return " ".join([*effect.notes, *[f"**Ruling:** {ruling}" for ruling in effect.rulings]])


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join([f"| {' | '.join(row)} |" for row in [heads, ["---"] * len(heads), *rows]])


def _page(blocks: Sequence[str]) -> str:
    return "\n\n".join(blocks) + "\n"
