"""What a table agrees on before the game."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, Final

from quacks_engine.boxes.registry import EFFECTS, EXPANSIONS, boxes_with
from quacks_engine.chips import BOOK_COLOURS, GREEN
from quacks_engine.content import Content, content_of
from quacks_engine.effect import Book, Effect
from quacks_engine.text.ingredients import colour_named
from quacks_engine.text.refusals import Malformed, Reason, echo
from quacks_engine.text.spelling import read_name

SETS: Final[tuple[int, ...]] = (1, 2, 3, 4)  # of the base game
RANDOM: Final = "random"
_MOST_NAMES: Final = 20
_ALL_BOOKS: Final = [effect for effect in EFFECTS.values() if isinstance(effect, Book)]

HOUSE_RULES: Final = {
    "flask_after_explosion": "The flask may also put back the white chip that exploded the pot.",
    "final_coins_after_explosion": "Exploding in round 9 still pays the space's points and the coins' points.",
    "no_starting_ruby": "Everyone starts without a ruby.",
    "unlimited_supply": "No chip sells out.",
    "black_ties_at_zero": "With two players and no black chip in either pot, both get a droplet step.",
}


class Options:
    """The boxes, books, variants and house rules of a game.

    `books` is a set, "random", or a mix such as "green:2 red:4" (the rest use set 1) or "2 locoweed:8".
    `witches` and `patients` name those that would otherwise be drawn by lot.
    """

    def __init__(
        self,
        books: str | int = "1",
        *,
        fortune_cards: bool = True,
        test_tubes: bool = False,
        always_stir: bool = False,
        ask_every_action: bool = False,
        house_rules: Iterable[str] = (),
        expansions: Iterable[str] = (),
        witches: Iterable[str] = (),
        patients: Iterable[str] = (),
    ) -> None:
        self.expansions: Final = read_expansions(expansions)
        boxed = content_of(self.expansions)
        self.sets: Final = _read_books(str(books), boxed)  # by colour; empty when they are drawn by lot
        self.books: Final = write_books(self.sets) if self.sets else RANDOM
        self.fortune_cards: Final = bool(fortune_cards)
        self.test_tubes: Final = bool(test_tubes)
        self.always_stir: Final = bool(always_stir)
        self.ask_every_action: Final = bool(ask_every_action)
        self.house_rules: Final = _read_house_rules(house_rules)
        self.witches: Final = _read_named(witches, "witch", boxed, self.house_rules)
        self.patients: Final = _read_named(patients, "patient", boxed, self.house_rules)
        self._arguments: Final = ", ".join([f"{key}={value!r}" for key, value in self.to_data().items()])

    @property
    def content(self) -> Content:
        """A colour that only some sets have is left out unless its book is named or drawn."""
        boxed = content_of(self.expansions)
        if not self.sets or not self.expansions:
            return boxed
        used = {
            "white",
            *self.sets,
            *boxed.lots,
            *[book.colour for book in boxed.books.values() if not book.set],
        }
        unused = tuple([colour for colour in boxed.colours if colour not in used])
        return content_of(self.expansions, unused) if unused else boxed

    def to_data(self) -> dict[str, Any]:
        """Plain data that `Options(**data)` reads back. A base game's has nothing of the expansions."""
        data: dict[str, Any] = {
            "books": self.books,
            "fortune_cards": self.fortune_cards,
            "test_tubes": self.test_tubes,
            "always_stir": self.always_stir,
            "ask_every_action": self.ask_every_action,
            "house_rules": list(self.house_rules),
        }
        named = {"expansions": self.expansions, "witches": self.witches, "patients": self.patients}
        return data | {key: list(names) for key, names in named.items() if names}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Options) and self._arguments == other._arguments

    def __hash__(self) -> int:
        return hash(self._arguments)

    def __repr__(self) -> str:
        return f"Options({self._arguments})"


def read_expansions(names: Iterable[str]) -> tuple[str, ...]:
    """The ids of these expansions, which may be named loosely."""
    titles = {box.id: [box.id, box.title, *box.other_titles] for box in EXPANSIONS.values()}
    listed = _listed(names)
    if [name.lower().split()[0] for name in listed] in (["both"], ["all"], ["beide"]):
        listed = [box.id for box in EXPANSIONS.values() if box.lots]  # the others are only a part of one
    wanted = {read_name(name, titles, "an expansion") for name in listed}
    return tuple([name for name in EXPANSIONS if name in wanted])


def write_books(sets: dict[str, int]) -> str:
    if sets == _whole_set(sets[GREEN]):
        return str(sets[GREEN])
    others = sorted(set(sets).difference(BOOK_COLOURS))
    return " ".join([f"{colour}:{sets[colour]}" for colour in [*BOOK_COLOURS, *others]])


def _whole_set(number: int) -> dict[str, int]:
    return {book.colour: number for book in _ALL_BOOKS if book.set == number}


def _read_books(text: str, boxed: Content) -> dict[str, int]:
    plain = text.strip().lower()
    if plain == RANDOM:
        return {}
    parts = re.fullmatch(r"(?:(?:set ?)?(\d\d?)\b[ ,;+]*+)?((?:[^\d,;]++\d\d?+[ ,;]*+)*+)", plain[:201])
    if not plain or len(plain) > 200 or parts is None:
        raise Malformed(Reason.UNKNOWN_BOOKS, text=echo(text))
    number = int(parts[1] or 1)
    sets = _whole_set(number) if number else {}
    if GREEN not in sets:
        raise Malformed(Reason.UNKNOWN_BOOKS, text=echo(text))
    require(EFFECTS[f"{GREEN}:{number}"], boxed, f"Set {number}")
    named: dict[str, int] = {}
    for word, digits in re.findall(r"([^\d,;]+)(\d+)", parts[2]):
        colour = colour_named(re.sub(r"\b(?:set|and|with|but|book)\b|[:=+]", " ", word))
        if named.setdefault(colour, int(digits)) != int(digits):
            raise Malformed(Reason.REPEATED_BOOK, colour=colour)
        book = EFFECTS.get(f"{colour}:{int(digits)}")
        if isinstance(book, Book) and book.set:
            require(book, boxed, f"The book {book.id}")
            sets[colour] = book.set
        elif int(digits) in SETS and colour in boxed.books and boxed.sets_of(colour):
            sets.pop(colour, None)  # the base sets share one book of this colour
        else:
            raise Malformed(Reason.UNKNOWN_BOOKS, text=echo(text))
    return sets


def require(effect: Effect, content: Content, name: str = "") -> None:
    """Refuse what is not in this game's boxes, naming the one to add."""
    if effect.id not in content.effects:
        boxes = boxes_with(effect)
        missing = [] if set(boxes) & set(content.expansions) else [" or ".join(boxes)]
        missing += [effect.needs] if effect.needs and effect.needs not in content.expansions else []
        raise Malformed(Reason.NEEDS_EXPANSION, name=name or effect.title, expansion=" and ".join(missing))


def read_effect(text: str, kind: str, content: Content, notes: list[str] | None = None) -> Effect:
    """The witch or patient that someone names."""
    every = [effect for effect in EFFECTS.values() if effect.kind == kind and not effect.for_one_round]
    # A refusal lists the first of each. A patient's name is printed on its chart; a witch has none.
    names = {each: [each.title if each.for_one_seat else each.id, each.id, each.title] for each in every}
    effect = read_name(text, {each: [*names[each], *each.other_titles] for each in every}, f"a {kind}", notes)
    require(effect, content)
    return effect


def _read_named(
    names: Iterable[str], kind: str, boxed: Content, house_rules: tuple[str, ...]
) -> tuple[str, ...]:
    wanted = [read_effect(name, kind, boxed) for name in _listed(names)]
    named = [effect for effect in boxed.effects.values() if effect in wanted] if wanted else []
    for effect in named:
        alike = [other.id for other in named if other.pool == effect.pool]
        if len(alike) > boxed.lots[effect.pool]:
            why = f"a game has only {boxed.lots[effect.pool]} of {', '.join(alike)}. Leave the others out"
            raise Malformed(Reason.IMPOSSIBLE_MIX, why=why)
        if effect.clashes_with in house_rules:
            why = f"{effect.id} and the house rule {effect.clashes_with}. Change either"
            raise Malformed(Reason.IMPOSSIBLE_MIX, why=why)
    return tuple([effect.id for effect in named])


def _listed(names: Iterable[str]) -> list[str]:
    pieces = [
        piece
        for name in ([names] if isinstance(names, str) else names)
        for piece in re.split(r"[,;+&\n]|\b(?:and|und)\b", name)
        if piece.strip()
    ]
    if len(pieces) > _MOST_NAMES:
        raise Malformed(Reason.TOO_LONG, limit=_MOST_NAMES, unit="names")
    return pieces


def _read_house_rules(names: Iterable[str]) -> tuple[str, ...]:
    wanted = set()
    for name in [names] if isinstance(names, str) else names:
        rule = re.sub(r"[ -]+", "_", name.strip().lower())
        if rule not in HOUSE_RULES:
            raise Malformed(Reason.UNKNOWN_HOUSE_RULE, text=echo(name), rules=", ".join(HOUSE_RULES))
        wanted.add(rule)
    return tuple([rule for rule in HOUSE_RULES if rule in wanted])
