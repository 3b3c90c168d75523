"""Every topic of the rulebook, in the order of its pages."""

from __future__ import annotations

from typing import Final

from quacks_engine.text.rulebook.effects import ALL_BOOKS, PIECES_BY_ID, PRICES
from quacks_engine.text.rulebook.expansions import ALL_EXPANSIONS, EXPANSION_TOPICS
from quacks_engine.text.rulebook.topic import Piece, Topic
from quacks_engine.text.rulebook.topics.brewing import WHILE_BREWING
from quacks_engine.text.rulebook.topics.rounds import BEFORE_BREWING
from quacks_engine.text.rulebook.topics.scoring import AFTER_BREWING
from quacks_engine.text.rulebook.topics.teaching import HOW_TO_PLAY, TEACHING
from quacks_engine.text.rulebook.topics.variants import EACH_HOUSE_RULE, VARIANTS

RULES: Final[list[Topic]] = [*BEFORE_BREWING, *WHILE_BREWING, *AFTER_BREWING]
BASE_GAME: Final[list[Topic]] = [HOW_TO_PLAY, *RULES, ALL_BOOKS, PRICES, *VARIANTS, ALL_EXPANSIONS, *TEACHING]
GENERAL: Final[list[Topic]] = [*BASE_GAME, *EXPANSION_TOPICS]
PIECES: Final[list[Piece]] = [*PIECES_BY_ID.values(), *EACH_HOUSE_RULE.values()]
BY_ID: Final[dict[str, Topic]] = {topic.id: topic for topic in [*GENERAL, *PIECES]}
