"""Short answers to questions, for one game or in general. The first line answers; the rest is what goes with it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Final

from quacks_engine.cards import CARDS
from quacks_engine.options import HOUSE_RULES
from quacks_engine.text.amounts import listed
from quacks_engine.text.refusals import echo
from quacks_engine.text.rulebook.contents import BASE_GAME, GENERAL, PIECES
from quacks_engine.text.rulebook.effects import ALL_BOOKS, PRICES, glasses_in_words, piece_of, price_list
from quacks_engine.text.rulebook.examples import EXAMPLES
from quacks_engine.text.rulebook.expansions import BOX_TOPICS
from quacks_engine.text.rulebook.figures import glass_asked, worked_out
from quacks_engine.text.rulebook.in_game import (
    bends,
    own_rules,
    pieces_in_play,
    state_of,
    topics_in_play,
    whereabouts,
)
from quacks_engine.text.rulebook.retrieval.question import Question
from quacks_engine.text.rulebook.retrieval.ranking import Match, index
from quacks_engine.text.rulebook.topic import Fact, Piece, Topic
from quacks_engine.text.rulebook.topics.rounds import FORTUNES
from quacks_engine.text.rulebook.topics.teaching import HOW_TO_PLAY, WORKED_EXAMPLES
from quacks_engine.text.rulebook.topics.variants import ALL_HOUSE_RULES, OPTIONS
from quacks_engine.text.spelling import fold
from quacks_engine.view import View

LONGEST_QUESTION: Final = 300
_ROOM: Final = 500  # characters, up to which an answer is filled with the rest of its topic
_MORE_ROOM: Final = 100  # for a fact that may be the very one that was asked for
_ROOM_FOR_A_TOPIC: Final = 750  # likewise, where only the topic is named
_CLOSE: Final = 0.8  # of the best score, for a second answer to be given too
_NO_BETTER: Final = 0.5  # a lead that does not single out one of a colour's books
_SURE: Final = 0.4  # of a question, for an answer that needs no warning
_MOST_NAMED: Final = 3
_LISTED: Final = [topic.title.lower() for topic in [*BASE_GAME[1:], *BOX_TOPICS.values()]]
_TOPICS: Final = f"Topics: {', '.join(_LISTED)}; any colour, set, card, witch or patient."


def look_up(topic: str, view: View | None = None) -> str:
    """Answer a question, or explain whatever is named. With a view, the answer is for that game."""
    if len(topic) > LONGEST_QUESTION:
        return f"That is too long. Ask about one thing, in at most {LONGEST_QUESTION} characters.\n{_TOPICS}"
    if topic.strip().lower() in OPTIONS.names:
        topic = OPTIONS.title
    elif topic.strip().lower() in BOX_TOPICS:
        topic = BOX_TOPICS[topic.strip().lower()].title
    question = index().read(topic)
    if not question.named and {*question.words} <= index().words("topics list index all game book set"):
        if question.set:
            return "\n".join(_in_brief([b for b in PIECES if b.kind == "book" and b.number == question.set]))
        if not {"book", "set"} & {*question.words}:
            return "\n".join([f"{HOW_TO_PLAY.title}: {HOW_TO_PLAY.text}", *_this_game(view), _TOPICS])
    if view and re.search(r"\b(?:my|mein\w*) (?:own )?pati", topic.lower()):
        question.named.extend([piece_of(effect) for effect in view.own_effects.values()])
    matches = index().rank(question, {*topics_in_play(view)} if view else ())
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


def _this_game(view: View | None) -> list[str]:
    if view is None:
        return []
    standing = [f"{effect.title}: {effect.text}" for effect in view.content.standing if effect.text]
    return ["In this game:", *own_rules(view), *standing]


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
                f"A game has one {topic.pool} {topic.kind}. Name its number for the fine points.",
            ]
        return _piece(topic, question, view) + _seconds(best, matches, question, view)
    lines, more = _fact(best, [match for match in matches if match.topic is topic], question, view)
    lines += _seconds(best, matches, question, view)
    said = " ".join(lines)
    also = _fitting([fact for fact in more if fact.text not in said], _room(question) - len(said))
    return [*lines, f"Also: {' '.join(also)}"] if also else lines


def _alike(best: Match, matches: list[Match], question: Question) -> list[Piece]:
    """The books or witches of the pools that are named, if nothing in the question tells them apart."""
    pieces = [
        (m.topic, m.score) for m in matches if isinstance(m.topic, Piece) and m.topic.pool in question.pools
    ]
    same = [score for piece, score in pieces if piece.pool == getattr(best.topic, "pool", "")]
    if len(same) < 2 or same[1] < best.score - _NO_BETTER:
        return []
    close = [piece for piece, score in pieces if score >= best.score - _NO_BETTER]
    return [*close, *[piece for piece, _ in pieces if piece not in close and piece.pool == close[0].pool]]


def _in_brief(books: Sequence[Piece]) -> list[str]:
    return [f"{book.title}: {book.text}" for book in books]


def _piece(piece: Piece, question: Question, view: View | None) -> list[str]:
    """Its rule, and as many fine points as there is room for."""
    glass = glass_asked(piece, question)
    said = [f"{piece.title}:", *[glass] * bool(glass), piece.text]
    fine_points = index().by_relevance(piece, question)
    if piece.glasses and (glass or index().wants_glasses(piece, question)):
        said += [glasses_in_words(piece)] * (not glass) + [str(fact) for fact in piece.caveats]
        fine_points = [f for f in fine_points if f not in piece.caveats and index().touches(f, question)][
            : not glass
        ]
    lines = [" ".join(said + _fitting(fine_points, _room(question) - len(" ".join(said)), 1))]
    playing = (
        [other for other in pieces_in_play(view) if other.pool == piece.pool] if view and piece.pool else []
    )
    if playing and piece not in playing:
        return [f"This game uses {playing[0].title}: {playing[0].text}", f"Not in this game, {lines[0]}"]
    if view is None and piece.kind == "book" and piece.number and not question.pools.get(piece.pool):
        lines.append(f"The other {piece.pool} books differ.")
    return lines + whereabouts(piece, view)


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
    lines[0] = " ".join([lines[0], *_fitting(_as_good(best, kin[1:]), _ROOM + _MORE_ROOM - len(lines[0]))])
    if fact is topic.facts[0]:
        playing = own_rules(view, topic.lists) if view and topic.lists else []
        lines = [*playing, *lines, *_listed(topic, view)]
        if topic.lists and not playing and {*question.words} <= index().words(topic.title, "list all exist"):
            lines[0] += f" They are {listed([piece.title for piece in PIECES if piece.kind == topic.lists])}."
    if view is None:
        lines += [f"House rule {name}: {HOUSE_RULES[name]}" for name in fact.bent_by if name in HOUSE_RULES]
    else:
        lines = [*bends(fact, view), *lines, *state_of(topic, view)]
        if topic is FORTUNES and fact is topic.facts[0] and view.card is not None:
            lines.insert(0, f"This round, {view.card.title}: {' '.join([view.card.text, *view.card.notes])}")
    if topic is PRICES:
        return lines, []
    nearer = [match.fact for match in kin] * (len(question.words) > 1)
    return lines, [*dict.fromkeys([*topic.facts[: bool(topic.boxes)], *nearer, *topic.facts])]


def _as_good(best: Match, kin: list[Match]) -> list[Fact]:
    """Other facts of its topic that may be what was asked. Without a cue to go by, the rule itself is one."""
    close = [match for match in kin[:3] if match.score >= _CLOSE * best.score]
    if not best.topic.boxes:
        return [match.fact for match in close[:1] if match.fitted - best.fitted]
    facts = [match.fact for match in kin if index().adds_to(best, match)][:1]
    if not best.fact.cues or len(best.fitted) < 2 or best.fact is best.topic.facts[0]:
        facts += [best.topic.facts[0], *[match.fact for match in close if match.found - best.fitted]]
    return [fact for fact in dict.fromkeys(facts) if fact is not best.fact]


def _seconds(best: Match, matches: list[Match], question: Question, view: View | None) -> list[str]:
    """Anything else that is named, or else a rule that answers a part of the question which the best does not."""
    named = [piece for piece in question.named if piece is not best.topic][: _MOST_NAMED - 1]
    for match in [] if named else matches[1:]:
        if isinstance(best.topic, Piece) and match.topic.boxes and match.found <= best.found:
            continue
        is_close = match.score >= _CLOSE * best.score and match.topic is not best.topic
        if match.fitted and (is_close or len(match.fitted - best.found) > 1):
            if not isinstance(match.topic, Piece):
                return [f"{match.topic.title}: {worked_out(match.fact, question, view) or match.fact}"]
            if match.topic.pool in question.pools and (view or question.pools[match.topic.pool]):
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
        return own_rules(view, "book") if view else ["Ask for a colour or a set."]
    if topic is FORTUNES and view is None:
        return [f"Ask for any of: {'; '.join([card.title for card in CARDS.values()])}."]
    return []
