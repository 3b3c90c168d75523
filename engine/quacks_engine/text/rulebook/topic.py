"""One entry of the rulebook."""

from __future__ import annotations

from collections.abc import Sequence


class Topic:
    """`names` are what it is called and `cues` are words that suggest it; both are separated by commas.

    A cue matches when all its words are in the question. `bent_by` lists the ids of the books, cards and
    house rules that change it, which are quoted to a player whose game has them.
    """

    def __init__(
        self,
        title: str,
        text: str,
        *,
        notes: Sequence[str] = (),
        rulings: Sequence[str] = (),
        names: str = "",
        cues: str = "",
        bent_by: str = "",
    ) -> None:
        self.title = title
        self.text = text
        self.notes = notes
        self.rulings = rulings
        self.names = [title, *_split(names)]
        self.cues = _split(cues)
        self.bent_by = _split(bent_by)

    def __repr__(self) -> str:
        return self.title

    def answer(self) -> str:
        rulings = [f"Ruling: {ruling}" for ruling in self.rulings]
        return " ".join([f"{self.title}:", self.text, *self.notes, *rulings])


def _split(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def listed(items: Sequence[object], last: str = "and") -> str:
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
