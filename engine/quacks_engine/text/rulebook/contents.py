"""Every topic of the rulebook, in the order of its pages."""

from __future__ import annotations

from typing import Final

from quacks_engine.text.rulebook.effects import ALL_BOOKS, EACH_BOOK, EACH_CARD, PRICES
from quacks_engine.text.rulebook.topic import Piece, Topic
from quacks_engine.text.rulebook.topics.brewing import WHILE_BREWING
from quacks_engine.text.rulebook.topics.rounds import BEFORE_BREWING
from quacks_engine.text.rulebook.topics.scoring import AFTER_BREWING
from quacks_engine.text.rulebook.topics.teaching import HOW_TO_PLAY, TEACHING
from quacks_engine.text.rulebook.topics.variants import EACH_HOUSE_RULE, VARIANTS

RULES: Final[list[Topic]] = [*BEFORE_BREWING, *WHILE_BREWING, *AFTER_BREWING]
GENERAL: Final[list[Topic]] = [HOW_TO_PLAY, *RULES, ALL_BOOKS, PRICES, *VARIANTS, *TEACHING]
PIECES: Final[list[Piece]] = [*EACH_BOOK.values(), *EACH_CARD.values(), *EACH_HOUSE_RULE.values()]
