"""What a table can change."""

from __future__ import annotations

from typing import Final

from quacks_engine.options import HOUSE_RULES
from quacks_engine.phases import LAST_ROUND
from quacks_engine.text.rulebook.topic import Topic
from quacks_engine.text.words import describe_reward
from quacks_engine.tubes import TUBES

_PAYS: Final = [f"{n}: {describe_reward(tube._replace(tube_steps=0))}" for n, tube in enumerate(TUBES, 1)]

TEST_TUBES: Final = Topic(
    "Test tubes",
    "With test_tubes, each droplet step from any source goes to your pot or fills your next tube, as you "
    f"choose. A tube pays at once. {'; '.join(_PAYS)}. After that only the pot is left.",
    rulings=[
        f"In round {LAST_ROUND} rubies may buy tubes before the rest become points.",
        "The first tube's ruby can be spent at once.",
    ],
    names="tube, Reagenzglas, Reagenzgläser",
    cues="back board, other side, flip side, reverse side, second droplet, advanced, vial, variant",
)
OPTIONS: Final = Topic(
    "Options",
    "books: a set from 1 to 4, random, or a mix such as 'green:2 red:4'. fortune_cards: on unless turned off. "
    f"test_tubes: the variant. always_stir: every round is stirred, not only round {LAST_ROUND}. "
    "ask_every_action: you are also asked about chip actions that only give something.",
    names="always_stir, ask_every_action, settings",
    cues="without cards, turn off, disable, variant, mode",
)
ALL_HOUSE_RULES: Final = Topic(
    "House rules",
    "Tables and printings differ on these. Each is off unless a game is started with it.",
    names="Hausregel, Hausregeln, houserule",
)
EXPANSIONS: Final = Topic(
    "Expansions",
    "Only the base game is played here: not The Herb Witches or The Alchemists.",
    names="Herb Witches, Alchemists, Kräuterhexen, Alchemisten, Erweiterung",
    cues="witch, locoweed, 5 players, essence, patient, overflow pot",
)
EACH_HOUSE_RULE: Final = {
    name: Topic(name, f"A house rule, off by default. {text}") for name, text in HOUSE_RULES.items()
}

VARIANTS: Final[list[Topic]] = [OPTIONS, TEST_TUBES, ALL_HOUSE_RULES, EXPANSIONS]
