"""Scoring every fact, book and card against a question.

A word counts in full where it is part of a cue that the question fits, and in part where it is only in the text:
more so the rarer it is. A book or card is scored when it is named, or when its kind is ("the card that ...").
An expansion's entries take part only if the question speaks of one, or the game has it.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Collection
from functools import cache, lru_cache
from typing import Final, NamedTuple

from quacks_engine.chips import COLOURS
from quacks_engine.text.ingredients import COLOUR_NAMES
from quacks_engine.text.rulebook.contents import GENERAL, PIECES
from quacks_engine.text.rulebook.effects import WHAT_CHIPS_COST
from quacks_engine.text.rulebook.retrieval.question import Question, Reader
from quacks_engine.text.rulebook.retrieval.thesaurus import ADVICE, OF_THE_GAME, SLIGHT, SUBJECTS, TELLING
from quacks_engine.text.rulebook.retrieval.vocabulary import Vocabulary
from quacks_engine.text.rulebook.topic import Fact, Piece, Setting, Topic
from quacks_engine.text.rulebook.topics.scoring import IN_THE_BOX

_SUBJECT: Final = 1.6
_SUBJECTS: Final = {*COLOUR_NAMES, *SUBJECTS.split()}
_SLIGHT: Final = {*SLIGHT.split()}
_OF_THE_GAME: Final = {*_SUBJECTS, *OF_THE_GAME.split()}
_WEIGHTS: Final = {
    **dict.fromkeys([*_SUBJECTS, *ADVICE.split()], _SUBJECT),
    **dict.fromkeys(TELLING.split(), 1.25),
    **dict.fromkeys(_SLIGHT, 0.45),
}
_WANTED: Final = 1.0  # for a piece where "which one" is asked, against it where its kind is only mentioned
_FIRST_SET: Final = 0.25  # most who name no set are playing the first
_TITLE: Final = 4.0  # for a card that is named
_OTHER_CUE: Final = 0.55  # of a word's weight, where it is in a fitting cue but not the best
_OWN_TEXT: Final = 0.7  # likewise, in the text of a book or card that is asked for
_PER_WORD: Final = 0.15  # of the best cue, so that the more particular one wins
_LONG_WINDED: Final = 0.004  # for each word of a fact, so that of two that fit the shorter wins
_OTHER_BOX: Final = 0.7  # against an expansion's card that is described with no word of expansions
_BASE_GAME: Final = 2.5  # against its general rules, in a question about something that it lacks
_SUMS_UP: Final = 0.45  # for the first fact of an expansion's topic
_OWN_CUE: Final = 0.6  # for a fact of such a topic that more than the topic's name asks for
_IN_A_TOPIC: Final = 0.9  # of `_OWN_TEXT`, so that a piece which fits as well is preferred
_FOR_ANY_BOX: Final = (WHAT_CHIPS_COST, IN_THE_BOX)  # they are worked out for whatever is asked about
_ANY_COLOUR: Final = "colour"
_ANY_NUMBER: Final = "number"


class Match(NamedTuple):
    """`fitted` are the words that a cue or a name accounts for, and `found` adds those in its text."""

    score: float
    topic: Topic
    fact: Fact
    fitted: set[str]
    found: set[str]


class _Cue(NamedTuple):
    slots: list[set[str]]
    barred: set[str]


class _Entry(NamedTuple):
    topic: Topic
    fact: Fact
    cues: list[_Cue]
    words: set[str]
    gist: set[str]  # those of its rule and title alone


def _weight(word: str) -> float:
    return _WEIGHTS.get(word, 0.7 if word.isdigit() else 1.0)


class Index:
    def __init__(self) -> None:
        topics: list[Topic] = [*GENERAL, *PIECES]
        texts = [text for t in topics for f in t.facts for text in (t.title, f.text, *f.cues)]
        self.vocabulary = Vocabulary(dict.fromkeys(texts), [name for topic in topics for name in topic.names])
        self._words_of = lru_cache(maxsize=2048)(self.vocabulary.read)
        self.read = Reader(self.vocabulary, GENERAL, PIECES).read
        self._cue_word = cache(self._read_cue_word)
        self._entries = [self._fact_entry(topic, fact) for topic in GENERAL for fact in topic.facts]
        common = {
            word for e in self._entries if not e.topic.boxes for word in e.words
        } | self.vocabulary.thesaurus
        self._entries += [self._piece_entry(piece, common) for piece in PIECES]
        counts = Counter([word for entry in self._entries for word in entry.words])
        self._rarity = {word: 1 - math.log(n) / math.log(len(self._entries)) for word, n in counts.items()}

    def words(self, *texts: str) -> set[str]:
        return {word for text in texts for word in self._words_of(text)}

    def _read_cue_word(self, word: str) -> str:
        if word == _ANY_NUMBER or word in self.vocabulary.thesaurus:
            return word
        (meaning,) = self.vocabulary.read(word)
        return meaning

    def _cue(self, text: str) -> _Cue:
        slots = [{self._cue_word(w) for w in slot.split("/")} for slot in text.split() if slot[0] != "-"]
        return _Cue(slots, {self._cue_word(slot[1:]) for slot in text.split() if slot[0] == "-"})

    def _named(self, words: set[str]) -> _Cue:
        return _Cue([{word} for word in words], set())

    def _fact_entry(self, topic: Topic, fact: Fact) -> _Entry:
        cues = [self._cue(cue) for cue in fact.cues]
        if fact is topic.facts[0] or topic.boxes:
            cues += [self._named(self.words(name)) for name in topic.names if "_" not in name]
        words = self.words(topic.title, fact.text)
        words |= {"when"} if topic.boxes and words & {"before", "after"} else set()
        cued = {word for cue in cues for slot in cue.slots for word in slot}
        return _Entry(topic, fact, cues, words | cued, words)

    def _piece_entry(self, piece: Piece, common: set[str]) -> _Entry:
        """A word of its title that no rule uses will do for the whole: "opportunistic"."""
        titles = self.words(*piece.names)
        cues = [self._cue(cue) for cue in piece.facts[0].cues]
        cues += [self._named({word}) for word in titles - common if len(word) > 6]
        gist = titles | self.words(piece.text)
        fine = self.words(*piece.notes, *piece.rulings, *piece.glasses)
        return _Entry(piece, piece.facts[0], cues, gist | fine, gist)

    def rank(self, question: Question, in_play: Collection[Topic] = ()) -> list[Match]:
        """Best first. Where a colour or metal is named without its number, only the one `in_play` is meant."""
        present = _present(question)
        entries = [e for e in self._entries if isinstance(e.topic, Piece) or not e.words.isdisjoint(present)]
        matches = [
            self._match(e, question, present, in_play) for e in entries if _may_be(e.topic, question, in_play)
        ]
        return sorted(
            [match for match in matches if match.found or match.topic in question.named],
            key=lambda match: -round(match.score, 6),
        )

    def _match(
        self, entry: _Entry, question: Question, present: dict[str, str], in_play: Collection[Topic]
    ) -> Match:
        topic = entry.topic
        fits = [fit for cue in entry.cues if (fit := _fit(cue, present, question))]
        fitted = max(fits, key=_total, default=set())
        if isinstance(topic, Piece):
            fitted |= _kind_words(topic, question)
        if not fitted and topic not in question.named and (isinstance(topic, Piece) or topic.boxes):
            return Match(0, topic, entry.fact, set(), set())
        cued = {word for fit in fits for word in fit} - fitted
        in_text = ({*question.words} & entry.words) - fitted - cued
        score = _total(fitted) + _PER_WORD * len(fitted) + _OTHER_CUE * _total(cued)
        if isinstance(topic, Piece):
            score += _standing(topic, question, bool(fits), bool((in_text & entry.gist) - _SLIGHT))
            score += _box_standing(topic, question, in_play)
            is_meant = topic in question.named or question.pools.get(topic.pool)
            is_meant = is_meant or (
                topic.pool in question.pools and (topic in in_play or topic.kind != "book")
            )
            for word in in_text:
                is_own = is_meant or (word in entry.gist and not question.colours)
                score += self._own(word) * (1 if is_own else 0.5)
            return Match(score, topic, entry.fact, fitted, fitted | cued | in_text)
        score += _SUMS_UP * bool(topic.boxes and entry.fact is topic.facts[0]) - _LONG_WINDED * len(
            entry.gist
        )
        if topic.boxes and not isinstance(topic, Setting):
            score += sum([self._own(word) for word in in_text & entry.gist]) * _IN_A_TOPIC
            score += _OWN_CUE * any(
                [_fit(cue, present, question) for cue in entry.cues[: len(entry.fact.cues)]]
            )
            score += (_TITLE + _SUBJECT) * _joins(entry, question)
        else:
            score += sum([_weight(word) * (0.2 + 0.45 * self._rarity[word]) for word in in_text])
            score -= _BASE_GAME * (
                question.leaves_base_game and not topic.boxes and entry.fact not in _FOR_ANY_BOX
            )
        return Match(score, topic, entry.fact, fitted, fitted | cued | in_text)

    def _own(self, word: str) -> float:
        return _weight(word) * (0.6 + self._rarity[word]) * _OWN_TEXT

    def by_relevance(self, piece: Piece, question: Question) -> list[Fact]:
        """Its fine points, first those that speak of what its rule leaves unanswered."""
        said = self.words(piece.text)
        asked = {*question.words} - _SLIGHT - {piece.pool, piece.kind}
        asked |= {"tie", "again"} if "same" in asked else set()

        def relevance(fact: Fact) -> float:
            words = self.words(fact.text)
            if "price" in words and "price" not in asked:
                return -1
            shared = sum([_weight(word) * (0.3 if word in said else 1) for word in asked & words])
            return shared + _TITLE * _mentions(fact, question, piece)

        return sorted(piece.facts[1:], key=relevance, reverse=True)

    def touches(self, fact: Fact, question: Question) -> bool:
        return bool(self.words(fact.text) & {*question.words} - _SLIGHT - {"essence", "patient"})

    def adds_to(self, best: Match, other: Match) -> bool:
        """Whether the other accounts for a weighty word of the question, which the best does not."""
        return any([_weight(word) > 1 for word in other.found - best.found])

    def wants_glasses(self, piece: Piece, question: Question) -> bool:
        """Whether a patient is only named, or the question is about what its glasses give."""
        asked = {*question.words} - _SLIGHT - {piece.kind, "essence", "explain", "action"}
        if asked & self.words("glass space chart reward") or (not asked and len(question.named) < 2):
            return True
        in_glasses = asked & self.words(*piece.glasses)
        if in_glasses and ("many" in question.words or asked == in_glasses):
            return True
        return bool(in_glasses - self.words(piece.text, "1 2 3 4"))

    def share(self, match: Match, question: Question) -> float:
        """How much of the question it accounts for. A word that the rulebook does not know counts against it."""
        title = _TITLE * (match.topic in question.named)
        return (title + _total(match.found)) / (title + _total({*question.words}))

    def is_answer(self, match: Match, question: Question) -> bool:
        """Whether it is worth giving. Everyday words among strange ones are no question about this game."""
        if match.topic in question.named:
            return True
        if "foreign" in question.words:
            return False
        if not match.fitted and match.found <= _SLIGHT:
            return False
        if not match.fitted:
            return self.share(match, question) >= (0.6 if match.found & _OF_THE_GAME else 0.9)
        if match.fitted & _SUBJECTS or match.topic in question.spoken_of:
            return True
        strange = [word for word in question.words if not self.vocabulary.knows(word)]
        least = 0.3 if match.found & _OF_THE_GAME or not strange else 0.48
        return self.share(match, question) >= least


def _mentions(fact: Fact, question: Question, but: Piece | None = None) -> bool:
    """Whether it speaks of a card, witch, patient or book that the question names."""
    names = [piece.title for piece in question.named if piece is not but]
    names += [f"{pool} {n}" for pool, n in question.pools.items() if n and not (but and but.pool == pool)]
    return any([name.lower() in fact.text.lower() for name in names])


def _total(words: set[str]) -> float:
    return sum([_weight(word) for word in words])


def _present(question: Question) -> dict[str, str]:
    """What a cue may ask for, and the word of the question that gives it."""
    present = {word: word for word in question.words}
    if question.colours:
        present[_ANY_COLOUR] = question.colours[0]
    if question.numbers:
        present[_ANY_NUMBER] = str(question.numbers[0])
    return present


def _fit(cue: _Cue, present: dict[str, str], question: Question) -> set[str]:
    """The words of the question that fill the cue, or none."""
    used: set[str] = set()
    for slot in cue.slots:
        if slot.isdisjoint(present):
            return set()
        fillers = {present[word] for word in slot if word in present} - used
        if not fillers:
            return set()
        used.add(max(sorted(fillers), key=_weight))
        if _ANY_COLOUR in slot and not used.isdisjoint(question.colours):
            used.update(question.colours)
    return used if cue.barred.isdisjoint(present) else set()


def _kind_words(piece: Piece, question: Question) -> set[str]:
    """Its colour or metal, or else a word that asks for one of its kind."""
    kind = {piece.kind, *["chip", "colour"] * (piece.kind == question.wants == "book")} & {*question.words}
    if piece.pool in question.pools:
        return {piece.pool, piece.kind, "chip", "action", "use", "purpose", "explain"} & {*question.words}
    return set() if question.named or (piece.kind == "book" and question.colours) else kind


def _standing(piece: Piece, question: Question, is_cued: bool, is_worded: bool) -> float:
    """What it gains from being named or asked for, or loses where only its kind is mentioned."""
    if piece in question.named:
        return _TITLE
    if piece.pool in question.pools:
        return (
            _SUBJECT if question.pools[piece.pool] else _FIRST_SET * (piece.number <= 1 and not piece.boxes)
        )
    is_described = is_cued or is_worded
    if (is_described and piece.kind == question.wants) or (is_cued and piece.boxes and piece.kind != "book"):
        return _WANTED
    return 0 if is_described and piece.kind not in question.words else -_WANTED


def _box_standing(piece: Piece, question: Question, in_play: Collection[Topic]) -> float:
    """What it gains or loses by the expansions that the question speaks of."""
    if piece not in question.named and not question.pools.get(piece.pool):
        if piece.kind == "book" and piece.pool in COLOURS and question.leaves_base_game:
            return -2 * _BASE_GAME  # "a green in the bowl" is about the bowl
        if piece in question.spoken_of:
            return _OWN_CUE * (piece in in_play)
        return -_OTHER_BOX * bool(piece.boxes and not question.spoken_of and piece not in in_play)
    return _WANTED * bool(piece.boxes) + _TITLE * any(
        [_mentions(fact, question, piece) for fact in piece.facts]
    )


def _joins(entry: _Entry, question: Question) -> bool:
    """Whether a fact of an expansion's topic is where that topic meets a piece that the question names."""
    topic, fact = entry.topic, entry.fact
    if fact.cues or topic.lists or topic.title.lower() in question.pools:  # these mention their own pieces
        return any([not piece.boxes and piece.title in fact.text for piece in question.named])
    return _mentions(fact, question)


def _may_be(topic: Topic, question: Question, in_play: Collection[Topic]) -> bool:
    if topic.boxes and topic not in in_play and not question.spoken_of and "expansion" not in question.words:
        # A card or patient may be described.
        return isinstance(topic, Piece) and not topic.pool and not in_play
    if not isinstance(topic, Piece) or not topic.pool or topic in question.named:
        return True
    if (
        topic.kind != "book"
        and topic.pool not in question.pools
        and len(question.pools) > len(question.colours)
    ):
        return False
    number = question.pools.get(topic.pool, question.set * (topic.kind == "book"))
    if number and any([other.pool == topic.pool and other.number == number for other in PIECES]):
        return topic.number == number
    if topic.pool not in question.pools:
        return True
    playing = [other for other in in_play if isinstance(other, Piece) and other.pool == topic.pool]
    return topic in playing if playing else not topic.boxes or topic.boxes[0] in question.boxes


@cache
def index() -> Index:
    return Index()
