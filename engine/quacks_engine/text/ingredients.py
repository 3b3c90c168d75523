"""What editions, guides and players call the chips."""

from __future__ import annotations

import re
from functools import cache, lru_cache
from typing import Final

from quacks_engine.boxes.registry import EXPANSIONS
from quacks_engine.chips import KNOWN_CHIPS, Chip, chips_of
from quacks_engine.text.refusals import Ambiguous, Malformed, Reason, echo
from quacks_engine.text.spelling import did_you_mean, fold, is_misspelling, note_reading

_COLOUR_WORDS: Final[dict[str, tuple[str, ...]]] = {
    "white": ("weiß",),
    "green": ("grün",),
    "blue": ("blau",),
    "red": ("rot",),
    "yellow": ("gelb",),
    "purple": ("violet", "lila", "violett"),
    "black": ("schwarz",),
}
_NICKNAMES: Final[dict[str, tuple[str, ...]]] = {
    "white": (
        "cherry bomb", "boomberry", "boomberries", "bomb", "firecracker", "snowberry", "snowberries",
        "cherry", "cherries", "berry", "berries", "bang snap", "snap bang", "Knallerbse",
    ),
    "orange": ("pumpkin", "Kürbis"),
    "green": ("garden spider", "spider", "cross spider", "Kreuzspinne", "Spinne"),
    "blue": (
        "crow skull", "crow's skull", "raven skull", "bird skull", "skull", "crow", "raven",
        "Krähenschädel", "Krähe", "Schädel",
    ),
    "red": ("toadstool", "mushroom", "fly agaric", "fly agaric mushroom", "shroom", "Fliegenpilz", "Pilz"),
    "yellow": ("mandrake", "mandrake root", "Alraune", "Alraunwurzel", "Alraunenwurzel"),
    "purple": ("ghost's breath", "ghost breath", "ghost", "Geisteratem", "Geist"),
    "black": (
        "death's head hawkmoth", "African death's head hawkmoth", "death's head hawk moth",
        "African death's head hawk moth", "death's head moth", "death's head", "hawkmoth", "hawk moth", "moth",
        "Totenkopffalter", "Falter",
    ),
    "locoweed": ("fool's weed", "loco weed", "loco"),
}  # fmt: skip
LETTERS: Final[dict[str, tuple[str, ...]]] = {
    "w": ("white",), "o": ("orange",), "g": ("green",), "b": ("blue", "black"),
    "r": ("red",), "y": ("yellow",), "p": ("purple",), "k": ("black",), "l": ("locoweed",),
}  # fmt: skip
_BIG: Final = "big(?:gest)?|large|giant|huge|gross(?:e[nr]?)?"
_MIDDLE: Final = "medium|middle|mid|mittler(?:e[nr]?)?"
_SMALL: Final = "small(?:est)?|little|tiny|normal|regular|klein(?:e[nr]?)?"
# Words of the game that lie one slip from a chip's name.
_OTHER_WORDS: Final = ("block", "blank", "back", "while", "write", "great", "root", "both", "mouth", "month")


@cache
def kinds_by_colour() -> dict[str, tuple[Chip, ...]]:
    """The chips of every box."""
    return {chip.colour: chips_of(chip.colour) for chip in KNOWN_CHIPS}


def _ingredients(colour: str) -> tuple[str, ...]:
    boxed = [name for box in EXPANSIONS.values() for name in box.colour_names.get(colour, ())]
    names = dict.fromkeys([*boxed, *_NICKNAMES.get(colour, ())])
    return tuple([name for name in names if name != colour and name.lower() not in LETTERS])


COLOUR_NAMES: Final = {
    colour: (*_ingredients(colour), *_COLOUR_WORDS.get(colour, ())) for colour in kinds_by_colour()
}


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name))


@cache
def _spellings() -> dict[str, tuple[str, str]]:
    """By its letters: each name as it is written, and its colour."""
    return {
        _letters(name): (name, colour) for colour, names in COLOUR_NAMES.items() for name in (*names, colour)
    }


@cache
def _name() -> re.Pattern[str]:
    names = [fold(name) for colour, others in COLOUR_NAMES.items() for name in (colour, *others)]
    choice = "|".join([name.replace(" ", "[ _-]*") for name in sorted(names, key=len, reverse=True)])
    return re.compile(rf"(?:(?<![a-z])|(?<=\dx))(?P<name>{choice})(?P<ending>se|e[nrs]?|s|n)?(?![a-z])")


def colour_named(text: str) -> str:
    """The colour with this English, German or ingredient name, or an empty string."""
    word = _letters(text)
    return (_spellings().get(word) or _spellings().get(word.removesuffix("s"), ("", "")))[1]


def in_colour_words(text: str, notes: list[str] | None) -> str:
    """Folded text with each chip called by its colour, once: "two red mushrooms" becomes "two reds"."""
    text = _respelt(text, notes)
    said, done = "", 0
    before: re.Match[str] | None = None
    for name in _name().finditer(text):
        between, done = text[done : name.start()], name.end()
        plural = "s" if name["ending"] in ("s", "se") else ""
        if before is not None and _is_same_chip(before, between, name, text[done:]):
            said, before = said.removesuffix("s") + (between.strip(" (_-") or plural), None
            if "(" in between:
                text = text[:done] + text[done:].replace(")", " ", 1)
        else:
            said, before = said + between + colour_named(name["name"]) + plural, name
    return _by_size(said + text[done:], notes)


def _by_size(text: str, notes: list[str] | None) -> str:
    """Such as "the big pumpkin". Where a colour has a middle value, this is a reading that must be noted."""

    def valued(sized: re.Match[str]) -> str:
        kinds = kinds_by_colour()[sized["colour"]]
        if sized["middle"] and len(kinds) < 3:
            return sized[0]
        chip = kinds[-1 if sized["big"] else 1 if sized["middle"] else 0]
        if sized["value"]:
            return chip.name if int(sized["value"]) == chip.value else sized[0]
        if len(kinds) > 2:
            note_reading(notes, sized[0], chip.name)
        return sized[0] if len(kinds) > 2 and notes is None else chip.name

    colours = "|".join(kinds_by_colour())
    size = rf"(?:(?P<big>{_BIG})|(?P<middle>{_MIDDLE})|{_SMALL})(?:[ -]sized?)?"
    return re.sub(rf"\b{size}[ _-](?P<colour>{colours})s?(?: ?(?P<value>\d))?\b", valued, text)


def _is_same_chip(first: re.Match[str], between: str, second: re.Match[str], after: str) -> bool:
    """Whether a colour and an ingredient name one chip, as in "red mushroom 2" and "green 2 (spider)"."""
    colours = [colour_named(name["name"]) for name in (first, second)]
    ingredients = [
        _spellings()[_letters(name["name"])][0] in _ingredients(colour)
        for name, colour in zip((first, second), colours, strict=True)
    ]
    gap = re.fullmatch(r"[ _-]*(\d?) ?\(?", between)
    if gap is None or ingredients[0] == ingredients[1] or (gap[1] and re.match(r" ?\d", after)):
        return False
    if colours[0] != colours[1] and ingredients[1] and not gap[1]:
        readings = f"{colours[0]} or {colours[1]}, or one of each (put a comma between them)"
        raise Ambiguous(Reason.AMBIGUOUS, text=echo(f"{first[0]} {second[0]}"), readings=readings)
    return colours[0] == colours[1]


def _respelt(text: str, notes: list[str] | None) -> str:
    """Misspelt names put right. A name of several words is tried first, so that "crow scull" is one."""
    for words in (3, 2, 1):
        place = 0
        phrase = re.compile(rf"(?<![a-z])[a-z]{{3,20}}(?: [a-z]{{3,20}}){{{words - 1}}}(?![a-z])")
        while found := phrase.search(text, place):
            place = found.start() + 1
            if name := _misspelt_name(found[0]):
                if notes is None:
                    hint = did_you_mean([name])
                    raise Malformed(Reason.UNKNOWN_NAME, text=echo(found[0]), kind="a chip", hint=hint)
                note_reading(notes, found[0], name)
                plural = "s" if found[0].endswith("s") and not name.endswith("s") else ""
                text = text[: found.start()] + fold(name) + plural + text[found.end() :]
    return text


@lru_cache(maxsize=1024)
def _misspelt_name(phrase: str) -> str:
    if phrase in _OTHER_WORDS or not _name().sub("", phrase).strip():
        return ""
    typed = _letters(phrase)
    near = {
        colour: name
        for letters, (name, colour) in reversed(_spellings().items())
        if name.count(" ") >= phrase.count(" ")
        and (is_misspelling(typed, letters) or is_misspelling(typed.removesuffix("s"), letters))
    }
    return near.popitem()[1] if len(near) == 1 else ""
