"""Short answers to questions, for one game or in general. The first line answers; the rest is what goes with it."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import get_close_matches
from typing import Final

from quacks_engine.books import BOOKS
from quacks_engine.cards import CARDS
from quacks_engine.options import HOUSE_RULES
from quacks_engine.text.refusals import echo
from quacks_engine.text.rulebook.contents import GENERAL, PIECES
from quacks_engine.text.rulebook.effects import ALL_BOOKS, EACH_BOOK, PRICES, price_list
from quacks_engine.text.rulebook.examples import EXAMPLES
from quacks_engine.text.rulebook.figures import worked_out
from quacks_engine.text.rulebook.retrieval.question import Question
from quacks_engine.text.rulebook.retrieval.ranking import Match, index
from quacks_engine.text.rulebook.topic import Fact, Piece, Topic
from quacks_engine.text.rulebook.topics.rounds import FORTUNES
from quacks_engine.text.rulebook.topics.scoring import DROPLET, RUBIES
from quacks_engine.text.rulebook.topics.teaching import HOW_TO_PLAY, WORKED_EXAMPLES
from quacks_engine.text.rulebook.topics.variants import ALL_HOUSE_RULES, OPTIONS, TEST_TUBES
from quacks_engine.text.spelling import fold
from quacks_engine.view import View

LONGEST_QUESTION: Final = 300
_ROOM: Final = 500  # characters, up to which an answer is filled with the rest of its topic
_ROOM_FOR_A_TOPIC: Final = 750  # likewise, where only the topic is named
_CLOSE: Final = 0.8  # of the best score, for a second answer to be given too
_NO_BETTER: Final = 0.5  # a lead that does not single out one of a colour's books
_SURE: Final = 0.4  # of a question, for an answer that needs no warning
_MOST_NAMED: Final = 3
_TOPICS: Final = (
    f"Topics: {', '.join([topic.title.lower() for topic in GENERAL[1:]])}; any colour, set or card."
)


def look_up(topic: str, view: View | None = None) -> str:
    """Answer a question, or explain whatever is named. With a view, the answer is for that game."""
    if len(topic) > LONGEST_QUESTION:
        return f"That is too long. Ask about one thing, in at most {LONGEST_QUESTION} characters.\n{_TOPICS}"
    if topic.strip().lower() in OPTIONS.names:
        topic = OPTIONS.title
    question = index().read(topic)
    if not question.named and {*question.words} <= index().words("topics list index all game book set"):
        if question.set:
            return "\n".join(_in_brief([b for b in EACH_BOOK.values() if b.set == question.set]))
        if not {"book", "set"} & {*question.words}:
            return f"{HOW_TO_PLAY.title}: {HOW_TO_PLAY.text}\n{_TOPICS}"
    matches = index().rank(question, [book.id for book in view.books.values()] if view else [])
    if not matches or not index().is_answer(matches[0], question):
        return _no_match(topic)
    best = matches[0]
    lines = _answer(best, matches, question, view)
    if not best.fitted or index().share(best, question) < _SURE:
        near = [*dict.fromkeys([match.topic.title for match in matches if match.topic is not best.topic])]
        if best.topic not in question.named:
            lines.append(f"That is only the nearest rule. Or ask for: {'; '.join([*near[:3], 'topics'])}.")
    return "\n".join(lines)


def books_in_play(view: View) -> list[str]:
    """One line for each of the game's books, with its prices."""
    return [f"{price_list(book)}: {book.text}" for book in view.books.values()]


def _no_match(question: str) -> str:
    by_name = {fold(name): topic.title for topic in [*GENERAL, *PIECES] for name in topic.names}
    guesses = ", ".join(dict.fromkeys([by_name[name] for name in get_close_matches(fold(question), by_name)]))
    return f"No rule matches {echo(question)}. {f'Nearest: {guesses}. ' if guesses else ''}{_TOPICS}"


def _answer(best: Match, matches: list[Match], question: Question, view: View | None) -> list[str]:
    topic = best.topic
    if isinstance(topic, Piece):
        alike = _alike(best, matches, question)
        if len(alike) > 1:
            return [
                *_in_brief(alike),
                "A game uses one book of each colour. Name its set for the fine points.",
            ]
        return _piece(topic, question, view) + _seconds(best, matches, question, view)
    lines, more = _fact(best, [match for match in matches if match.topic is topic], question, view)
    lines += _seconds(best, matches, question, view)
    said = " ".join(lines)
    also = _fitting([fact for fact in more if fact.text not in said], _room(question) - len(said))
    return [*lines, f"Also: {' '.join(also)}"] if also else lines


def _alike(best: Match, matches: list[Match], question: Question) -> list[Piece]:
    """The books of the colours that are named, if nothing in the question tells them apart."""
    books = [
        (m.topic, m.score)
        for m in matches
        if isinstance(m.topic, Piece) and m.topic.colour in question.colours
    ]
    same = [score for book, score in books if book.colour == getattr(best.topic, "colour", "")]
    if len(same) < 2 or same[1] < best.score - _NO_BETTER:
        return []
    close = [book for book, score in books if score >= best.score - _NO_BETTER]
    return [*close, *[book for book, _ in books if book not in close and book.colour == close[0].colour]]


def _in_brief(books: Sequence[Piece]) -> list[str]:
    return [f"{book.title}: {book.text}" for book in books]


def _piece(piece: Piece, question: Question, view: View | None) -> list[str]:
    """Its rule, and as many fine points as there is room for."""
    line = f"{piece.title}: {piece.text}"
    lines = [
        " ".join([line, *_fitting(index().by_relevance(piece, question), _room(question) - len(line), 1)])
    ]
    if view is None:
        if piece.set and not question.colours.get(piece.colour):
            lines.append(f"The {piece.colour} books of other sets differ.")
    elif piece.kind == "house":
        lines.append(f"It is {'on' if piece.id in view.settings.house_rules else 'off'} in this game.")
    elif piece.colour and view.books[piece.colour].id != piece.id:
        playing = EACH_BOOK[view.books[piece.colour].id]
        lines = [f"This game uses {playing.title}: {playing.text}", f"Not in this game, {lines[0]}"]
    return lines


def _room(question: Question) -> int:
    return _ROOM if len(question.words) > 1 else _ROOM_FOR_A_TOPIC


def _fitting(facts: Sequence[Fact], room: int, at_least: int = 0) -> list[str]:
    said: list[str] = []
    for fact in facts:
        if len(fact.text) <= room or len(said) < at_least:
            said.append(str(fact))
            room -= len(fact.text)
    return said


def _fact(
    best: Match, kin: list[Match], question: Question, view: View | None
) -> tuple[list[str], list[Fact]]:
    """The fact, after whatever changes it in this game, and the rest of its topic."""
    topic, fact = best.topic, best.fact
    figures = worked_out(fact, question, view)
    lines = [f"{topic.title}: {figures or fact}"]
    for match in kin[1:2]:
        if match.score >= _CLOSE * best.score and match.fitted - best.fitted:
            lines[0] += f" {match.fact}"
    if fact is topic.facts[0]:
        lines += _listed(topic, view)
    if view is None:
        lines += [f"House rule {name}: {HOUSE_RULES[name]}" for name in fact.bent_by if name in HOUSE_RULES]
    else:
        lines = [*_bends(fact, view), *lines, *_in_game(topic, view)]
        if topic is FORTUNES and fact is topic.facts[0] and view.card is not None:
            lines.insert(0, f"This round, {view.card.title}: {' '.join([view.card.text, *view.card.notes])}")
    if topic is PRICES:
        return lines, []
    nearer = [match.fact for match in kin] * (len(question.words) > 1)
    return lines, [*dict.fromkeys([*nearer, *topic.facts])]


def _seconds(best: Match, matches: list[Match], question: Question, view: View | None) -> list[str]:
    """Anything else that is named, or else a rule that answers a part of the question which the best does not."""
    named = [piece for piece in question.named if piece is not best.topic][: _MOST_NAMED - 1]
    for match in [] if named else matches[1:]:
        is_close = match.score >= _CLOSE * best.score and match.topic is not best.topic
        if match.fitted and (is_close or len(match.fitted - best.found) > 1):
            if not isinstance(match.topic, Piece):
                return [f"{match.topic.title}: {worked_out(match.fact, question, view) or match.fact}"]
            if match.topic.colour in question.colours and (view or question.colours[match.topic.colour]):
                named = [match.topic]
                break
    return [_piece(piece, question, view)[0] for piece in named]


def _listed(topic: Topic, view: View | None) -> list[str]:
    """What a topic that is a list holds."""
    if topic is ALL_HOUSE_RULES:
        return [f"{name}: {text}" for name, text in HOUSE_RULES.items()]
    if topic is WORKED_EXAMPLES:
        return list(EXAMPLES.values())
    if topic is ALL_BOOKS:
        return (
            _in_brief([EACH_BOOK[b.id] for b in view.books.values()])
            if view
            else ["Ask for a colour or a set."]
        )
    if topic is FORTUNES and view is None:
        return [f"Ask for any of: {'; '.join([card.title for card in CARDS.values()])}."]
    return []


def _bends(fact: Fact, view: View) -> list[str]:
    lines = []
    for name in fact.bent_by:
        if name in view.settings.house_rules:
            lines.append(f"In this game, house rule {name}: {HOUSE_RULES[name]}")
        elif name in BOOKS and BOOKS[name] in view.books.values():
            lines.append(f"In this game, {BOOKS[name].colour}: {BOOKS[name].text}")
        elif view.card is not None and view.card.id == name:
            lines.append(f"This round, {view.card.title}: {view.card.text}")
    return lines


def _in_game(topic: Topic, view: View) -> list[str]:
    settings = view.settings
    if topic is FORTUNES:
        gone = [CARDS[seen].title for seen in view.cards_seen if CARDS[seen] is not view.card]
        if not settings.fortune_cards:
            return ["This game is played without them."]
        return [f"Gone: {'; '.join(gone)}."] if gone else []
    if topic is ALL_HOUSE_RULES:
        return [f"This game uses: {', '.join(settings.house_rules) or 'none'}."]
    if topic is OPTIONS:
        on = [name for name, value in settings.to_data().items() if value is True]
        return [f"This game has: {', '.join([f'books {settings.books}', *on])}."]
    if topic is TEST_TUBES:
        return [f"You have filled {view.tubes}." if settings.test_tubes else "This game has none."]
    if topic in (DROPLET, RUBIES) and settings.test_tubes:
        return ["In this game a droplet step may fill a test tube instead."]
    return []
