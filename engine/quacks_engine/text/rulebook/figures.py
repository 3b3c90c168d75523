"""Answers that are worked out from the numbers or the colour in a question."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from quacks_engine.boxes.registry import EFFECTS, EXPANSIONS
from quacks_engine.content import content_of
from quacks_engine.effect import Book
from quacks_engine.shop import COINS_PER_POINT
from quacks_engine.text.amounts import listed, plural
from quacks_engine.text.rulebook.effects import WHAT_CHIPS_COST, costs, prices_in_words
from quacks_engine.text.rulebook.retrieval.question import Question
from quacks_engine.text.rulebook.topic import Fact, Piece
from quacks_engine.text.rulebook.topics.rounds import RAT_COUNT
from quacks_engine.text.rulebook.topics.scoring import COINS_AT_THE_END, IN_THE_BOX
from quacks_engine.text.rulebook.topics.teaching import WHAT_A_SPACE_PAYS, space_name
from quacks_engine.text.rulebook.topics.variants import TUBES_PAY, WHAT_TUBES_PAY
from quacks_engine.text.spaces import write_space
from quacks_engine.track import TRACK, rats_due
from quacks_engine.view import View


def worked_out(fact: Fact, question: Question, view: View | None) -> str:
    """The fact applied to this question, or nothing."""
    return _WORKINGS[fact](question, view) if fact in _WORKINGS else ""


def glass_asked(piece: Piece, question: Question) -> str:
    """What a patient gives on the space that the question names."""
    spaces = [n for n in question.numbers[:1] if n < len(piece.glasses)]
    asks = {"essence", "space", "glass", "reach", "get", "give", "coin"} & {*question.words}
    if not spaces or not (asks or len(question.words) == 1):
        return ""
    if len(question.numbers) > 1 or {"spend", "white", "price"} & {*question.words} or question.colours:
        return ""
    return f"On {spaces[0]} essence: {piece.glasses[spaces[0]] or 'no glass'}."


def _rats(question: Question, view: View | None) -> str:
    if len(question.numbers) != 2 or "player" in question.words:
        return ""
    score, leader = sorted(question.numbers)
    return f"A score of {score} against a leader on {leader} gives {plural(rats_due(score, leader), 'rat')}."


def _space(question: Question, view: View | None) -> str:
    spaces = [space for space in TRACK if question.numbers[:1] == [space.coins]]
    return " ".join([f"The {space_name(space)} pays {write_space(space)}." for space in spaces])


def _tube(question: Question, view: View | None) -> str:
    numbers = question.numbers[:1] or [len(TUBES_PAY)] * ("last" in question.words)
    return "".join([f"Tube {n} pays {TUBES_PAY[n - 1]}." for n in numbers if 0 < n <= len(TUBES_PAY)])


def _coins(question: Question, view: View | None) -> str:
    if len(question.numbers) != 1 or question.numbers[0] == 1:
        return ""
    coins = question.numbers[0]
    return f"In the last round, {coins} coins make {plural(coins // COINS_PER_POINT, 'point')}."


def _in_the_box(question: Question, view: View | None) -> str:
    content = (
        view.content if view else content_of(tuple([box for box in EXPANSIONS if box in question.boxes]))
    )
    chips = [chip for chip in content.chips if chip.colour in question.words]
    counts = listed([f"{content.in_box[chip.index]} {chip.name}" for chip in chips or content.chips])
    boxes = listed([EXPANSIONS[box].title for box in content.expansions])
    holder = f"With {boxes}, the supply" if boxes else "The box"
    return f"{holder} holds {counts}, starting bags included." if chips or boxes else ""


def _prices(question: Question, view: View | None) -> str:
    every = [book for book in EFFECTS.values() if isinstance(book, Book)]
    colours = [*question.colours] or [*dict.fromkeys([book.colour for book in every])]
    books = [
        book
        for colour in colours
        for book in _meant([b for b in every if b.colour == colour], question, view)
    ]
    if question.colours and books:
        lines = [f"{f'in set {book.set}, ' * bool(book.set)}{prices_in_words(book)}" for book in books]
        text = "; ".join(dict.fromkeys(lines))
        return f"{text[0].upper()}{text[1:]}."
    by_set: dict[int, list[str]] = {}
    for book in books:
        by_set.setdefault(0 if view else book.set, []).append(f"{_chips(book)} {costs(book)}")
    sets = [f"{f'Set {n}: ' * bool(n)}{', '.join(dict.fromkeys(by_set[n]))}." for n in sorted(by_set)]
    return f"In coins, for a 1-chip or for a 1-/2-/4-chip: {' '.join(sets)}"


def _chips(book: Book) -> str:
    values = [chip.value for chip in book.prices()]
    return book.colour if values in ([1], [1, 2, 4]) else "/".join([chip.name for chip in book.prices()])


def _meant(books: list[Book], question: Question, view: View | None) -> list[Book]:
    """Of one colour's books: the one named, or the game's, or else those of the boxes that are spoken of."""
    colour = books[0].colour
    number = question.pools.get(colour) or question.set
    if asked := [book for book in books if number and book.set == number]:
        return asked
    if view and (colour in view.books or colour not in question.pools):
        return [view.books[colour]] if colour in view.books else []
    return [book for book in books if not book.expansion or book.expansion in question.boxes]


_WORKINGS: Final[dict[Fact, Callable[[Question, View | None], str]]] = {
    RAT_COUNT: _rats,
    WHAT_A_SPACE_PAYS: _space,
    WHAT_TUBES_PAY: _tube,
    COINS_AT_THE_END: _coins,
    IN_THE_BOX: _in_the_box,
    WHAT_CHIPS_COST: _prices,
}
