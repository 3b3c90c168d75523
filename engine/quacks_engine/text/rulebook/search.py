"""Finding the topics that a question is about.

Cards, house rules and colours are recognised by name. The rest of the question is scored against every topic:
a name counts most, then a cue, then a rare word of its text.
"""

from __future__ import annotations

import math
import re
from difflib import get_close_matches
from functools import lru_cache
from typing import Final, NamedTuple

from quacks_engine.cards import CARDS
from quacks_engine.chips import COLOURS, WHITE
from quacks_engine.effect import Card
from quacks_engine.options import SETS
from quacks_engine.text.notation import COLOUR_NAMES, fold
from quacks_engine.text.refusals import Ambiguous, Malformed, Reason, echo
from quacks_engine.text.rulebook.effects import ALL_BOOKS, EACH_BOOK, EACH_CARD, PRICES
from quacks_engine.text.rulebook.rules import FORTUNES, RULES, WHITE_CHIPS
from quacks_engine.text.rulebook.teaching import HOW_TO_PLAY, TEACHING
from quacks_engine.text.rulebook.topic import Topic
from quacks_engine.text.rulebook.variants import ALL_HOUSE_RULES, EACH_HOUSE_RULE, VARIANTS
from quacks_engine.text.rulebook.vocabulary import all_words, telling
from quacks_engine.text.titles import card_named

GENERAL: Final[list[Topic]] = [HOW_TO_PLAY, *RULES, ALL_BOOKS, PRICES, *VARIANTS, *TEACHING]

_SETS: Final = [str(number) for number in SETS]

_LONGEST_DESCRIPTION: Final = 200
_NAME: Final = 5.0
_CUE: Final = 3.0
_DESCRIBED: Final = 4.0  # for each word of a card's or book's text, when one is asked for
_ENOUGH: Final = 0.8  # a lower score is a guess
_CLOSE: Final = 0.75  # of the best score, for a second topic to be given too

# Titles that are also ways to ask about a rule, so both are answered.
_EVERYDAY: Final = (
    "Roll the Die",
    "The Pot Is Full",
    "Drop It",
    "Good Start",
    "A Good Start",
    "Take a Chance",
)
_ASKING: Final = all_words("fortune card book ingredient chip round game")
_INDEXES: Final = (ALL_BOOKS, PRICES, FORTUNES, ALL_HOUSE_RULES)  # needless once an entry is named


class Found(NamedTuple):
    """`colours` has the set that was asked for with each, or 0. `in_passing` are colours only mentioned."""

    named: list[Topic]
    colours: dict[str, int]
    topics: list[Topic]
    near: list[Topic]
    sure: bool
    in_passing: dict[str, int]


class _Entry:
    def __init__(self, topic: Topic, general: bool, titles: list[str]) -> None:
        self.topic = topic
        self.general = general
        self.names = [all_words(name) for name in topic.names] if general else []
        self.cues = [all_words(cue) for cue in topic.cues] if general else []
        self.title = set(telling(all_words(" ".join(titles))))
        self.text = set(telling(all_words(" ".join([topic.text, *([] if general else topic.cues)]))))
        self.words = self.title | self.text | set(telling(all_words(topic.answer())))


class _Index:
    def __init__(self) -> None:
        self.entries = [_Entry(topic, True, []) for topic in GENERAL]
        self.titles: list[tuple[list[str], Topic, bool]] = []
        for card in CARDS.values():
            titles = [card.title, *card.other_titles]
            self.entries.append(_Entry(EACH_CARD[card.id], False, titles))
            for title in titles:
                words = all_words(re.sub(r"^(?:The|An?|It's|Die|Der|Eine?) ", "", title))
                self.titles.append((words, EACH_CARD[card.id], title in _EVERYDAY))
        for name, topic in EACH_HOUSE_RULE.items():
            self.titles.append((all_words(name), topic, name.endswith("explosion")))
        self.titles.sort(key=lambda title: -len(title[0]))
        self.entries += [_Entry(topic, False, []) for topic in EACH_BOOK.values()]

        counts: dict[str, int] = {}
        for entry in self.entries:
            for word in entry.words:
                counts[word] = counts.get(word, 0) + 1
        self.rarity = {word: 1 - math.log(n) / math.log(len(self.entries)) for word, n in counts.items()}
        phrases = [phrase for entry in self.entries for phrase in entry.names + entry.cues]
        self.spellings = {word: word for phrase in phrases + [t[0] for t in self.titles] for word in phrase}
        for colour, names in COLOUR_NAMES.items():
            self.spellings.update({fold(name): colour for name in (colour, *names)})

    def weight(self, cue: list[str]) -> float:
        """A lone word that many rules use, such as "points", says little."""
        return _CUE if len(cue) > 1 else _CUE * min(1, 0.3 + self.rarity.get(cue[0], 1))

    def corrected(self, word: str) -> str:
        if len(word) < 4 or word in self.rarity or word in self.spellings or not telling([word]):
            return word
        close = get_close_matches(word, self.spellings, 1, 0.8)
        return self.spellings[close[0]] if close and close[0][0] == word[0] else word


@lru_cache(maxsize=1)
def _index() -> _Index:
    return _Index()


def find(question: str) -> Found:
    index = _index()
    words = [index.corrected(word) for word in all_words(question)]
    named, maybe, words = _take_titles(
        words, "_" in question or "card" in words or "house" in question.lower()
    )
    colours = _colours(question, words)
    scores = _scores(words, bool(colours), bool(named))
    ranked = sorted([topic for topic in scores if scores[topic] > 0], key=lambda topic: -scores[topic])
    least = _CUE if named or maybe or colours else _ENOUGH
    topics = [topic for topic in ranked[:2] if scores[topic] >= max(least, _CLOSE * scores[ranked[0]])]
    if named or colours:
        topics = topics[:1]
    in_passing: dict[str, int] = {}
    if topics and colours and _is_about_any_colour(topics[0], words):
        colours, in_passing = {}, colours
    near = [topic for topic in ranked if topic not in topics and (not topics or scores[topic] >= _CUE)]
    quoted = [name for topic in topics for name in topic.bent_by]
    maybe = [topic for topic in maybe if topic.title not in quoted]
    sure = bool(named or maybe or colours) or any([scores[topic] >= _CUE for topic in topics])
    return Found(named, colours, topics + maybe, near[:3], sure, in_passing)


def card_meant(text: str) -> Card:
    """The card with this title, or else the one that is described: "the pumpkin festival one"."""
    try:
        return card_named(text)
    except Malformed:
        fitting = _cards_described(text[:_LONGEST_DESCRIPTION])
        if not fitting:
            raise
    if len(fitting) > 1:
        raise Ambiguous(Reason.AMBIGUOUS, text=echo(text), readings=" or ".join([c.title for c in fitting]))
    return fitting[0]


def _cards_described(text: str) -> list[Card]:
    """Those that have the most of its words, if that is more than half. A wrong card is worse than none."""
    index = _index()
    words = [
        index.corrected(word) for word in all_words(re.sub(r"(?i)\bone(?=\W*$| wh| with| that)", "", text))
    ]
    named, _, _ = _take_titles(words, True)
    cards = {EACH_CARD[card.id]: card for card in CARDS.values()}
    if titled := [cards[topic] for topic in named if topic in cards]:
        return titled
    asked = {*telling(words)} - {*_ASKING, *all_words("with gives lets thing")}
    hits = {cards[e.topic]: len(asked & (e.title | e.text)) for e in index.entries if e.topic in cards}
    most = max(hits.values())
    return [card for card in hits if hits[card] == most] if 2 * most > len(asked) else []


def nearest(question: str) -> list[Topic]:
    """Topics whose names are spelt most like the question."""
    by_name = {fold(name): topic for topic in [*GENERAL, *EACH_CARD.values()] for name in topic.names}
    close = get_close_matches(fold(question), by_name, 3, 0.5)
    return list(dict.fromkeys([by_name[name] for name in close]))


def set_named(words: list[str]) -> int:
    """The number in "set 2" or "book 2", or 0."""
    numbers = [number for number in SETS for word in ("set", "book") if _at([word, str(number)], words) >= 0]
    return numbers[0] if numbers else 0


def _at(phrase: list[str], words: list[str]) -> int:
    for place in range(len(words) - len(phrase) + 1):
        if words[place : place + len(phrase)] == phrase:
            return place
    return -1


def _take_titles(words: list[str], meant: bool) -> tuple[list[Topic], list[Topic], list[str]]:
    """The cards and house rules that are named, those that may be, and the remaining words."""
    named: list[Topic] = []
    maybe: list[Topic] = []
    for title, topic, everyday in _index().titles:
        place = _at(title, words)
        if place < 0 or topic in named or topic in maybe:
            continue
        if everyday and not meant:
            maybe.append(topic)
        else:
            named.append(topic)
            words = words[:place] + words[place + len(title) :]
    return named, maybe, words


def _colours(question: str, words: list[str]) -> dict[str, int]:
    """A number after a colour is its set, unless it is written or spoken of as a chip."""
    whole_set = set_named(words)
    as_chips = bool(re.search(r"[a-z]\d", question.lower())) or bool(
        {*all_words("price chip buy")} & {*words}
    )
    colours: dict[str, int] = {}
    for place, word in enumerate(words):
        if word in COLOURS and word != WHITE:
            after = "".join(words[place + 1 : place + 2])
            number = int(after) if after in _SETS else 0
            is_chip = number in (1, 2, 4) and (as_chips or words[place - 1] == "a")
            colours[word] = whole_set or (0 if is_chip else number) or colours.get(word, 0)
    return colours


_ANY_COLOUR: Final = "colour"  # in a cue it also stands for any colour, whose book is then beside the point


def _is_about_any_colour(topic: Topic, words: list[str]) -> bool:
    entry = next(entry for entry in _index().entries if entry.topic is topic)
    return not entry.general or any(
        [_ANY_COLOUR in cue and {*cue} <= {*words, _ANY_COLOUR} for cue in entry.cues]
    )


def _scores(words: list[str], has_colour: bool, has_title: bool) -> dict[Topic, float]:
    index = _index()
    present = {*words, _ANY_COLOUR} if has_colour else {*words}
    asked = list(dict.fromkeys(telling(words)))
    wants_card = "card" in words
    wants_book = bool({"book", "ingredient"} & present) or any(
        [_at([opener, kind], words) >= 0 for opener in ("which", "what") for kind in ("chip", _ANY_COLOUR)]
    )
    cards = list(EACH_CARD.values())
    scores: dict[Topic, float] = {}
    for entry in index.entries:
        topic = entry.topic
        described = not entry.general and (wants_card if topic in cards else wants_book and not has_colour)
        named_instead = has_title or (has_colour and not described)
        if named_instead and (not entry.general or topic in _INDEXES):
            continue
        weights = {word: index.rarity[word] for word in asked if word in entry.words}
        for word in weights:
            if described and word not in _ASKING and (word in entry.text or word in entry.title):
                weights[word] = _DESCRIBED * (0.5 + weights[word])
            elif word in entry.title:
                weights[word] *= 2
        met = [(cue, index.weight(cue)) for cue in entry.cues if {*cue} <= present]
        # White comes up in questions about most rules.
        met += [
            (name, _CUE if topic is WHITE_CHIPS else _NAME) for name in entry.names if _at(name, words) >= 0
        ]
        for phrase, weight in met:
            for word in phrase:
                if word != _ANY_COLOUR or word in words:
                    weights[word] = max(weights.get(word, 0), weight)
        # The list of all cards should not outdo the one that is described.
        scores[topic] = min(sum(weights.values()), _NAME) if topic is FORTUNES else sum(weights.values())
    return scores
