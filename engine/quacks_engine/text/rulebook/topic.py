"""The entries of the rulebook: topics, each made of facts that can stand alone as an answer."""

from __future__ import annotations

from collections.abc import Sequence


class Fact:
    """A sentence or two that answer one question.

    `cues` are the ways to ask for it, separated by commas. A cue fits a question that has all its words, in any
    order: `a/b` is either, and `-a` must be absent. The words are those of the thesaurus, where `colour` is any
    colour but white, and `number` is any number. `bent_by` lists the ids of the books, cards and house rules that
    change the fact, which a player whose game has them is told first.
    """

    def __init__(self, text: str, cues: str = "", bent_by: str = "") -> None:
        self.text = text
        self.cues = split(cues)
        self.bent_by = split(bent_by)

    def __repr__(self) -> str:
        return self.text

    def __str__(self) -> str:
        return self.text


class Ruling(Fact):
    """Our answer where the printed rules are silent or editions differ."""

    def __str__(self) -> str:
        return f"Our ruling: {self.text}"


class Topic:
    """Its first fact sums it up, and answers a question that gives only its title or one of its `names`."""

    def __init__(self, title: str, *facts: Fact, names: str = "") -> None:
        self.title = title
        self.facts = facts
        self.names = [title, *split(names)]
        self.text = facts[0].text
        self.notes = [fact.text for fact in facts[1:] if not isinstance(fact, Ruling)]
        self.rulings = [fact.text for fact in facts if isinstance(fact, Ruling)]

    def __repr__(self) -> str:
        return self.title


class Piece(Topic):
    """A book, a card or a house rule: it is asked for by name, or by its `kind` and what it does.

    A book has a `colour` and a `set`.
    """

    def __init__(self, id: str, kind: str, title: str, *facts: Fact, names: Sequence[str] = ()) -> None:
        super().__init__(title, *facts)
        self.id = id
        self.kind = kind
        self.cues = facts[0].cues
        self.names = [title, *names]
        self.colour = ""
        self.set = 0


def split(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def listed(items: Sequence[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
