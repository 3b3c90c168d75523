"""What every book, card and other rule has, whatever it does: a name and its own words."""

from __future__ import annotations

from typing import Final

NORMAL_LIMIT: Final = 7


class Rule:
    id: str = ""
    kind: str = "rule"  # or book, card, witch, patient
    title: str = ""
    other_titles: list[str] = []  # from other printings; German last
    text: str = ""  # the rule, in a sentence or two
    notes: list[str] = []  # fine points
    rulings: list[str] = []  # what the printed rules leave open
    prompt: str = ""  # the question that its choice puts
    chip_prompt: str = ""  # in its place, where an earlier answer has left only a chip to pick
    cover_words: str = ""  # what to say of an explosion that it covers
    question: str = ""  # the name of what it asks about other seats
    expansion: str = ""  # the box that brings it

    def __repr__(self) -> str:
        return self.id


CORE: Final = Rule()  # the source of steps that belong to no book or card
