"""What a table agrees on before the game."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, Final

from quacks_engine.chips import BLUE, GREEN, PURPLE, RED, YELLOW
from quacks_engine.text.notation import colour_named
from quacks_engine.text.refusals import Malformed, Reason, echo

BOOK_COLOURS: Final[tuple[str, ...]] = (GREEN, BLUE, RED, YELLOW, PURPLE)
SETS: Final[tuple[int, ...]] = (1, 2, 3, 4)
_SET: Final = f"[{SETS[0]}-{SETS[-1]}]"
RANDOM: Final = "random"

HOUSE_RULES: Final = {
    "flask_after_explosion": "The flask may also put back the white chip that exploded the pot.",
    "final_coins_after_explosion": "Exploding in round 9 still pays the space's points and the coins' points.",
    "no_starting_ruby": "Everyone starts without a ruby.",
    "unlimited_supply": "No chip sells out.",
    "black_ties_at_zero": "With two players and no black chip in either pot, both get a droplet step.",
}


class Options:
    """The books, variants and house rules of a game.

    `books` is a set from 1 to 4, "random", or a mix such as "green:2 red:4" (the rest use set 1).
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
    ) -> None:
        self.sets: Final = _read_books(str(books))  # by colour; empty when they are drawn by lot
        self.books: Final = write_books(self.sets) if self.sets else RANDOM
        self.fortune_cards: Final = bool(fortune_cards)
        self.test_tubes: Final = bool(test_tubes)
        self.always_stir: Final = bool(always_stir)
        self.ask_every_action: Final = bool(ask_every_action)
        self.house_rules: Final = _read_house_rules(house_rules)

    def to_data(self) -> dict[str, Any]:
        """Plain data that `Options(**data)` reads back."""
        return {
            "books": self.books,
            "fortune_cards": self.fortune_cards,
            "test_tubes": self.test_tubes,
            "always_stir": self.always_stir,
            "ask_every_action": self.ask_every_action,
            "house_rules": list(self.house_rules),
        }

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Options) and self.to_data() == other.to_data()

    def __hash__(self) -> int:
        return hash(repr(self))

    def __repr__(self) -> str:
        return f"Options({', '.join([f'{key}={value!r}' for key, value in self.to_data().items()])})"


def write_books(sets: dict[str, int]) -> str:
    if len(set(sets.values())) == 1:
        return str(sets[GREEN])
    return " ".join([f"{colour}:{sets[colour]}" for colour in BOOK_COLOURS])


def _read_books(text: str) -> dict[str, int]:
    plain = text.strip().lower()
    if plain == RANDOM:
        return {}
    whole = re.fullmatch(f"(?:set ?)?({_SET})", plain)
    if whole:
        return dict.fromkeys(BOOK_COLOURS, int(whole[1]))
    if len(plain) > 200 or not re.fullmatch(rf"(?:[^\d,;]+{_SET}[ ,;]*+)+", plain):
        raise Malformed(Reason.UNKNOWN_BOOKS, text=echo(text))
    named: dict[str, int] = {}
    for word, number in re.findall(rf"([^\d,;]+)({_SET})", plain):
        colour = colour_named(re.sub(r"\b(?:set|and)\b|[:=]", " ", word))
        if colour not in BOOK_COLOURS:
            raise Malformed(Reason.UNKNOWN_BOOKS, text=echo(text))
        if named.setdefault(colour, int(number)) != int(number):
            raise Malformed(Reason.REPEATED_BOOK, colour=colour)
    return {colour: named.get(colour, 1) for colour in BOOK_COLOURS}


def _read_house_rules(names: Iterable[str]) -> tuple[str, ...]:
    wanted = set()
    for name in [names] if isinstance(names, str) else names:
        rule = re.sub(r"[ -]+", "_", name.strip().lower())
        if rule not in HOUSE_RULES:
            raise Malformed(Reason.UNKNOWN_HOUSE_RULE, text=echo(name), rules=", ".join(HOUSE_RULES))
        wanted.add(rule)
    return tuple([rule for rule in HOUSE_RULES if rule in wanted])
