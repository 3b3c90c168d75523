"""Answers that are worked out from the numbers or the colour in a question."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from quacks_engine.chips import COLOURS, chips_of
from quacks_engine.effect import Book
from quacks_engine.shop import COINS_PER_POINT
from quacks_engine.text.notation import write_space
from quacks_engine.text.rulebook.effects import WHAT_CHIPS_COST, books_of, costs, prices_in_words
from quacks_engine.text.rulebook.retrieval.question import Question
from quacks_engine.text.rulebook.topic import Fact, listed
from quacks_engine.text.rulebook.topics.rounds import RAT_COUNT
from quacks_engine.text.rulebook.topics.scoring import COINS_AT_THE_END, IN_THE_BOX
from quacks_engine.text.rulebook.topics.teaching import WHAT_A_SPACE_PAYS, space_name
from quacks_engine.text.rulebook.topics.variants import TUBES_PAY, WHAT_TUBES_PAY
from quacks_engine.text.words import plural
from quacks_engine.track import TRACK, rats_due
from quacks_engine.view import View


def worked_out(fact: Fact, question: Question, view: View | None) -> str:
    """The fact applied to this question, or nothing."""
    return _WORKINGS[fact](question, view) if fact in _WORKINGS else ""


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
    chips = [chip for colour in COLOURS if colour in question.words for chip in chips_of(colour)]
    counts = listed([f"{chip.in_box} {chip.name}" for chip in chips])
    return f"The box holds {counts}, starting bags included." if chips else ""


def _prices(question: Question, view: View | None) -> str:
    colours = [*question.colours] or [colour for colour in COLOURS if books_of(colour)]
    books = [book for colour in colours for book in _books_meant(colour, question, view)]
    if question.colours:
        lines = [f"{f'in set {book.set}, ' * bool(book.set)}{prices_in_words(book)}" for book in books]
        text = "; ".join(dict.fromkeys(lines))
        return f"{text[0].upper()}{text[1:]}."
    by_set: dict[int, list[str]] = {}
    for book in books:
        by_set.setdefault(0 if view else book.set, []).append(f"{book.colour} {costs(book)}")
    sets = [f"{f'Set {n}: ' * bool(n)}{', '.join(dict.fromkeys(by_set[n]))}." for n in sorted(by_set)]
    return f"In coins, for a 1-chip or for a 1-/2-/4-chip: {' '.join(sets)}"


def _books_meant(colour: str, question: Question, view: View | None) -> list[Book]:
    number = question.colours.get(colour, question.set)
    asked = [book for book in books_of(colour) if number and book.set == number]
    return asked or ([view.books[colour]] if view else books_of(colour))


_WORKINGS: Final[dict[Fact, Callable[[Question, View | None], str]]] = {
    RAT_COUNT: _rats,
    WHAT_A_SPACE_PAYS: _space,
    WHAT_TUBES_PAY: _tube,
    COINS_AT_THE_END: _coins,
    IN_THE_BOX: _in_the_box,
    WHAT_CHIPS_COST: _prices,
}
