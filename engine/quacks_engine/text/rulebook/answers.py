"""Short answers to questions, for one game or in general."""

from __future__ import annotations

import re
from typing import Final

from quacks_engine.books import BOOKS
from quacks_engine.cards import CARDS
from quacks_engine.effect import Book
from quacks_engine.options import HOUSE_RULES
from quacks_engine.text.notation import write_space
from quacks_engine.text.refusals import echo
from quacks_engine.text.rulebook.effects import (
    ALL_BOOKS,
    EACH_BOOK,
    EACH_CARD,
    PRICES,
    book_line,
    book_name,
    books_of,
    costs,
    price_list,
)
from quacks_engine.text.rulebook.examples import EXAMPLES
from quacks_engine.text.rulebook.rules import DROPLET, FORTUNES, RUBIES
from quacks_engine.text.rulebook.search import GENERAL, Found, find, nearest, set_named
from quacks_engine.text.rulebook.teaching import HOW_TO_PLAY, THE_TRACK, WORKED_EXAMPLES, label
from quacks_engine.text.rulebook.topic import Topic
from quacks_engine.text.rulebook.variants import ALL_HOUSE_RULES, EACH_HOUSE_RULE, OPTIONS, TEST_TUBES
from quacks_engine.text.rulebook.vocabulary import all_words, telling
from quacks_engine.track import TRACK
from quacks_engine.view import View

LONGEST_QUESTION: Final = 300
_MOST_NAMED: Final = 3
_TOPICS: Final = (
    f"Topics: {', '.join([topic.title.lower() for topic in GENERAL[1:]])}; any colour, set or card."
)


def look_up(topic: str, view: View | None = None) -> str:
    """Answer a question, or explain whatever is named. With a view, the answer is for that game."""
    if len(topic) > LONGEST_QUESTION:
        return f"That is too long. Ask about one thing, in at most {LONGEST_QUESTION} characters.\n{_TOPICS}"
    words = all_words(topic)
    if {*telling(words)} <= {*all_words("help topics list index all game")}:
        return f"{HOW_TO_PLAY.answer()}\n{_TOPICS}"
    found = find(topic)
    parts = [_explain(named, view) for named in found.named[:_MOST_NAMED]]
    if len(found.colours) > _MOST_NAMED and view is None:
        parts.append(_whole_set(max(1, *found.colours.values())))
    else:
        parts += [_colour(colour, number, view) for colour, number in found.colours.items()]
    if not parts and (numbered := _numbered(words)):
        return numbered
    parts += [_explain(other, view) for other in found.topics]
    parts += [line for line in _fine_points(found, view) if not _is_said(line, parts)]
    if not parts:
        guesses = ", ".join([guess.title for guess in found.near or nearest(topic)])
        return f"No rule matches {echo(topic)}. {f'Nearest: {guesses}. ' if guesses else ''}{_TOPICS}"
    if not found.sure:
        parts.append(f"That is a guess. {_TOPICS}")
    elif found.topics and found.near:
        parts.append(f"See also: {', '.join([near.title for near in found.near])}.")
    return "\n".join(parts)


def books_in_play(view: View) -> list[str]:
    """One line for each of the game's books, with its prices."""
    return [f"{price_list(book)}: {book.text}" for book in view.books.values()]


def _fine_points(found: Found, view: View | None) -> list[str]:
    """What the books of the colours in a question say of its rule, such as blue 1 of the flask."""
    subjects = [{*all_words(topic.title)} for topic in found.topics]
    lines = []
    for colour, number in (found.colours | found.in_passing).items():
        books = [view.books[colour]] if view else [b for b in books_of(colour) if number in (0, b.set)]
        lines += [
            f"{book_name(book)}: {note}"
            for book in books
            for note in book.notes + book.rulings
            if any([subject <= {*all_words(note)} for subject in subjects])
        ]
    return lines


def _is_said(line: str, parts: list[str]) -> bool:
    return any([line.partition(": ")[2] in part for part in parts])


def _numbered(words: list[str]) -> str:
    """A set or a space that is asked for by its number."""
    if set_named(words):
        return _whole_set(set_named(words))
    asked = re.search(r"\bspac (\d\d?)\b", " ".join(words))
    spaces = [space for space in TRACK if asked and space.coins == int(asked[1])]
    if not spaces:
        return ""
    pays = "; ".join([f"{label(space)} pays {write_space(space)}" for space in spaces])
    return f"{THE_TRACK.title}: by the number printed on it, space {pays}."


def _whole_set(number: int) -> str:
    return "\n".join([f"Set {number}:", *[book_line(book) for book in BOOKS.values() if book.set == number]])


def _colour(colour: str, number: int, view: View | None) -> str:
    books = books_of(colour)
    asked = [book for book in books if number and book.set == number]
    if view is not None:
        playing = view.books[colour]
        answer = EACH_BOOK[playing.id].answer()
        if asked and asked[0] is not playing:
            return f"This game uses {answer}\nNot in this game, {EACH_BOOK[asked[0].id].answer()}"
        return answer
    if asked or not books[0].set:
        return "\n".join([EACH_BOOK[book.id].answer() for book in asked or books])
    heading = (
        f"{colour.capitalize()}: {books[0].title}. A game uses one book; ask for it to get its fine points."
    )
    return "\n".join([heading, *[book_line(book) for book in books]])


def _explain(topic: Topic, view: View | None) -> str:
    lines = [topic.answer()]
    if topic is ALL_HOUSE_RULES:
        lines += [f"{name}: {text}" for name, text in HOUSE_RULES.items()]
    elif topic is WORKED_EXAMPLES:
        lines += EXAMPLES.values()
    if view is not None:
        return "\n".join(_in_game(topic, view, lines))
    if topic is PRICES:
        lines += _all_prices()
    elif topic is ALL_BOOKS:
        lines.append("Ask for a colour or a set.")
    elif topic is FORTUNES:
        lines.append(f"Ask for any of: {'; '.join([card.title for card in CARDS.values()])}.")
    lines += [f"House rule {name}: {HOUSE_RULES[name]}" for name in topic.bent_by if name in HOUSE_RULES]
    return "\n".join(lines)


def _all_prices() -> list[str]:
    by_colour: dict[str, list[Book]] = {book.colour: books_of(book.colour) for book in BOOKS.values()}
    return [
        ", ".join(dict.fromkeys([f"{book_name(book)}: {costs(book)}" for book in books]))
        for books in by_colour.values()
    ]


def _in_game(topic: Topic, view: View, lines: list[str]) -> list[str]:
    settings, card = view.settings, view.card
    if topic is PRICES:
        return [f"{topic.title}: {'; '.join([price_list(book) for book in view.books.values()])}."]
    if topic is ALL_BOOKS:
        return [f"{topic.title}:", *[book_line(book) for book in view.books.values()]]
    if topic is FORTUNES:
        if card is not None:
            lines.append(f"This round, {EACH_CARD[card.id].answer()}")
        earlier = [CARDS[seen].title for seen in view.cards_seen if CARDS[seen] is not card]
        if earlier:
            lines.append(f"Gone: {'; '.join(earlier)}.")
        if not settings.fortune_cards:
            lines.append("This game is played without them.")
    elif topic is ALL_HOUSE_RULES:
        lines.append(f"This game uses: {', '.join(settings.house_rules) or 'none'}.")
    elif topic is OPTIONS:
        on = [name for name, value in settings.to_data().items() if value is True]
        lines.append(f"This game has: {', '.join([f'books {settings.books}', *on])}.")
    elif topic is TEST_TUBES:
        lines.append(f"You have filled {view.tubes}." if settings.test_tubes else "This game has none.")
    elif topic in (DROPLET, RUBIES) and settings.test_tubes:
        lines.append("In this game a droplet step may fill a test tube instead.")
    elif topic.title in EACH_HOUSE_RULE:
        lines.append(f"It is {'on' if topic.title in settings.house_rules else 'off'} in this game.")
    for name in topic.bent_by:
        if name in settings.house_rules:
            lines.append(f"In this game, house rule {name}: {HOUSE_RULES[name]}")
        elif name in BOOKS and BOOKS[name] in view.books.values():
            lines.append(f"In this game, {BOOKS[name].colour}: {BOOKS[name].text}")
        elif card is not None and card.id == name:
            lines.append(f"This round, {card.title}: {card.text}")
    return lines
