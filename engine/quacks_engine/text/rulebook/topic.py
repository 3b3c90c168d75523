"""The entries of the rulebook: topics, each made of facts that can stand alone as an answer."""

from __future__ import annotations

from collections.abc import Sequence


class Fact:
    """A sentence or two that answer one question.

    `cues` are the ways to ask for it, separated by commas. A cue fits a question that has all its words, in any
    order: `a/b` is either, and `-a` must be absent. The words are those of the thesaurus, where `colour` is any
    colour but white, and `number` is any number. `bent_by` lists the ids of the effects and house rules that
    change the fact, which a player whose game has them is told first.
    """

    def __init__(self, text: str, cues: str = "", bent_by: str = "") -> None:
        self.text = text
        self.cues = split(cues)
        self.bent_by = split(bent_by)

    def __repr__(self) -> str:
        return self.text


class Ruling(Fact):
    """Our answer where the printed rules are silent or editions differ."""

    def __str__(self) -> str:
        return f"Our ruling: {self.text}"


class Topic:
    """Its first fact sums it up, and answers a question that gives only its title or one of its `names`.

    One that has `boxes` comes with any of those expansions. A name of it then asks for all of its facts, so they
    need no cues. It `lists` the pieces of one kind.
    """

    def __init__(
        self, title: str, *facts: Fact, names: str = "", boxes: Sequence[str] = (), lists: str = ""
    ) -> None:
        self.id = title
        self.title = title
        self.facts = facts
        self.names = [title, *split(names)]
        self.boxes = list(boxes)
        self.lists = lists
        self.text = facts[0].text
        self.notes = [fact.text for fact in facts[1:] if not isinstance(fact, Ruling)]
        self.rulings = [fact.text for fact in facts if isinstance(fact, Ruling)]

    def __repr__(self) -> str:
        return self.title


class Setting(Topic):
    """A way to set a game up, such as an expansion. Naming it does not rule out an answer from the base game."""


class Piece(Topic):
    """A book, card, witch, patient or house rule: it is asked for by name, or by its `kind` and what it does.

    A book's `pool` and `number` are its colour and set, and a witch's her metal and number. `caveats` go with any
    of a patient's `glasses`, which are by space.
    """

    def __init__(self, id: str, kind: str, title: str, *facts: Fact, names: Sequence[str] = ()) -> None:
        super().__init__(title, *facts)
        self.id = id
        self.kind = kind
        self.cues = facts[0].cues
        self.names = [title, *names]
        self.pool = ""
        self.number = 0
        self.glasses: list[str] = []
        self.caveats: list[Fact] = []


def split(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]
