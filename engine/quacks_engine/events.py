"""What happened, as data. `text.narration` turns it into sentences."""

from __future__ import annotations

from typing import Final, Literal, NamedTuple

from quacks_engine.chips import Chip
from quacks_engine.rewards import NOTHING, Reward

TABLE: Final = -1  # the "seat" of what concerns everyone

EventKind = Literal[
    "round",  # number: the round; seat: its start player
    "opened",  # source: the colour now on sale
    "card",  # source: the card's id
    "rats",  # number: how many
    "placed",  # chips; number: its space; extra: spaces moved beyond its value; source: if not drawn
    "overflowed",  # chips: put in the bowl; source: if not drawn
    "set_aside",  # chips; source
    "shown",  # chips drawn to look at; source
    "put_back",  # chips; source
    "kept",  # chips held for a later round
    "restarted",
    "exploded",  # number: the white total; extra: 1 if both points and coins are kept
    "stopped",  # number: the scoring space
    "declined",  # source
    "rolled",  # source: the face
    "gained",  # source; reward
    "noted",  # source; text
    "drawn",  # by lot; source: the witch, patient or other effect
    "corrected",
    "over",
]


class Event(NamedTuple):
    """One thing that everyone at the table saw."""

    kind: EventKind
    seat: int = TABLE
    source: str = ""
    chips: tuple[Chip, ...] = ()
    number: int = 0
    extra: int = 0
    reward: Reward = NOTHING
    # The effects, by id, that moved a chip further, covered an explosion, or spared a pot that stopped.
    causes: tuple[str, ...] = ()
    white: int = 0  # of a pot that exploded or stopped
    limit: int = 0
    # What the seat did, in the source's words. "{left}" and "{right}" stand for its neighbours.
    text: str = ""
