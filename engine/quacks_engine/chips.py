"""The kinds of chip. Each kind is one object, so `is` compares them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

WHITE: Final = "white"
ORANGE: Final = "orange"
GREEN: Final = "green"
BLUE: Final = "blue"
RED: Final = "red"
YELLOW: Final = "yellow"
PURPLE: Final = "purple"
BLACK: Final = "black"
LOCOWEED: Final = "locoweed"
BOOK_COLOURS: Final[tuple[str, ...]] = (GREEN, BLUE, RED, YELLOW, PURPLE)  # those that every set has


class Chip:
    """A kind of chip, such as `white2`. `index` is its place in `KNOWN_CHIPS` and in every list of counts."""

    def __init__(self, colour: str, value: int, index: int, in_box: int, printed: bool = True) -> None:
        self.colour: Final = colour
        self.value: Final = value
        self.index: Final = index
        self.in_box: Final = in_box  # of the base game
        self.printed: Final = printed  # if its value is not, its book gives it one
        self.name: Final = f"{colour}{value}" if printed else colour
        self.expansion = ""  # the box that brings it
        self.takes = ""  # what a game needs in order to have it, in words
        self.white: Final = value if colour == WHITE else 0  # what it adds towards the limit

    def __repr__(self) -> str:
        return self.name

    def __lt__(self, other: Chip) -> bool:
        return self.index < other.index

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return chip_named, (self.name,)


_BOX: Final = (
    (WHITE, 1, 20), (WHITE, 2, 8), (WHITE, 3, 4),
    (ORANGE, 1, 20),
    (GREEN, 1, 15), (GREEN, 2, 10), (GREEN, 4, 13),
    (BLUE, 1, 14), (BLUE, 2, 10), (BLUE, 4, 10),
    (RED, 1, 12), (RED, 2, 8), (RED, 4, 10),
    (YELLOW, 1, 13), (YELLOW, 2, 6), (YELLOW, 4, 10),
    (PURPLE, 1, 15),
    (BLACK, 1, 18),
)  # fmt: skip

KNOWN_CHIPS: Final[list[Chip]] = []  # of every box. A game has those of its `Content`.
CHIPS_BY_NAME: Final[dict[str, Chip]] = {}
_BY_COLOUR: Final[dict[str, tuple[Chip, ...]]] = {}


def new_chip(colour: str, value: int, *, in_box: int = 0, printed: bool = True) -> Chip:
    """Declare a kind of chip, as its module is imported."""
    chip = Chip(colour, value, len(KNOWN_CHIPS), in_box, printed)
    KNOWN_CHIPS.append(chip)
    CHIPS_BY_NAME[chip.name] = chip
    _BY_COLOUR[colour] = (*_BY_COLOUR.get(colour, ()), chip)
    return chip


# The base game's.
CHIPS: Final[tuple[Chip, ...]] = tuple([new_chip(row[0], row[1], in_box=row[2]) for row in _BOX])
COLOURS: Final[tuple[str, ...]] = (WHITE, ORANGE, GREEN, BLUE, RED, YELLOW, PURPLE, BLACK)


def chip_named(name: str) -> Chip:
    """The chip with this exact name. `parse_chips` reads what people type."""
    return CHIPS_BY_NAME[name]


def chips_of(colour: str) -> tuple[Chip, ...]:
    return _BY_COLOUR.get(colour, ())


def upgrades(chip: Chip) -> list[Chip]:
    """What a chip can be raised to, lowest first. Nothing raises a white or an orange."""
    return [
        other for other in chips_of(chip.colour) if other.value > chip.value and other.colour in BOOK_COLOURS
    ]


def to_counts(chips: Iterable[Chip]) -> list[int]:
    counts = [0] * len(KNOWN_CHIPS)
    for chip in chips:
        counts[chip.index] += 1
    return counts


def by_chip(counts: list[int]) -> dict[Chip, int]:
    return {chip: counts[chip.index] for chip in KNOWN_CHIPS if counts[chip.index]}


WHITE1: Final = chip_named("white1")
WHITE2: Final = chip_named("white2")
WHITE3: Final = chip_named("white3")
ORANGE1: Final = chip_named("orange1")
GREEN1: Final = chip_named("green1")
BLUE1: Final = chip_named("blue1")
BLUE2: Final = chip_named("blue2")
RED1: Final = chip_named("red1")
RED2: Final = chip_named("red2")
YELLOW1: Final = chip_named("yellow1")
YELLOW4: Final = chip_named("yellow4")
PURPLE1: Final = chip_named("purple1")
BLACK1: Final = chip_named("black1")
ORANGE6: Final = new_chip(ORANGE, 6)
LOCOWEED1: Final = new_chip(LOCOWEED, 1, printed=False)  # worth 1 to everything but its own book

WHITES: Final = chips_of(WHITE)
STARTING_BAG: Final[tuple[Chip, ...]] = (WHITE1,) * 4 + (WHITE2,) * 2 + (WHITE3, ORANGE1, GREEN1)
