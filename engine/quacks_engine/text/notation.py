"""Reading chips, moves and spaces as people type them."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import Final

from quacks_engine.chips import BLACK, BLUE, GREEN, ORANGE, PURPLE, RED, WHITE, YELLOW, Chip, chips_of
from quacks_engine.moves import DRAW, FLASK, STOP, Move, buy, choose, spend_rubies
from quacks_engine.text.refusals import Ambiguous, Malformed, Reason, echo
from quacks_engine.track import SPOON, TRACK, Space

MOST_CHIPS: Final = 250  # more than the box holds
LONGEST_TEXT: Final = 4000

COLOUR_NAMES: Final[dict[str, tuple[str, ...]]] = {
    WHITE: ("cherry bomb", "boomberry", "boomberries", "bomb", "weiß", "Knallerbse"),
    ORANGE: ("pumpkin", "Kürbis"),
    GREEN: ("garden spider", "spider", "grün", "Kreuzspinne", "Spinne"),
    BLUE: ("crow skull", "crow's skull", "skull", "crow", "blau", "Krähenschädel"),
    RED: ("toadstool", "mushroom", "rot", "Fliegenpilz"),
    YELLOW: ("mandrake", "gelb", "Alraune", "Alraunwurzel"),
    PURPLE: ("ghost's breath", "ghost breath", "ghost", "violet", "lila", "violett", "Geisteratem"),
    BLACK: ("death's head hawkmoth", "hawkmoth", "hawk moth", "moth", "schwarz", "Totenkopffalter"),
}
_LETTERS: Final[dict[str, tuple[str, ...]]] = {
    "w": (WHITE,), "o": (ORANGE,), "g": (GREEN,), "b": (BLUE, BLACK),
    "r": (RED,), "y": (YELLOW,), "p": (PURPLE,), "k": (BLACK,),
}  # fmt: skip
_NUMBERS: Final = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
    "ten": 10, "eins": 1, "zwei": 2, "drei": 3, "vier": 4, "funf": 5, "sechs": 6,
}  # fmt: skip


def fold(text: str) -> str:
    """Lower case, without accents or apostrophes, so that spellings of one word compare equal."""
    plain = unicodedata.normalize("NFKD", text.casefold())
    plain = re.sub("[\u0300-\u036f'\u2019`\ufeff\u200b]", "", plain).replace("\u00d7", "x")
    plain = re.sub("[\u2010-\u2015\u2212]", "-", plain)
    return re.sub(r"(?<=gru)e(?=n)|(?<=ku)e(?=rb)|(?<=kra|cha)e(?=[hd])", "", plain)  # umlauts spelt out


_WORDS: Final = {
    re.sub(r"\W", "", fold(name)): colour
    for colour, names in COLOUR_NAMES.items()
    for name in (colour, *names)
}
_SPELLINGS: Final = sorted(
    {fold(name) for colour, names in COLOUR_NAMES.items() for name in (colour, *names)},
    key=lambda n: (-len(n), n),
)
_NAME: Final = "|".join([name.replace(" ", "[ _-]*") for name in _SPELLINGS])
_COLOUR: Final = rf"(?:(?P<name>{_NAME})(?:se|e[nrs]?|s|n)?|(?P<letter>[wogbrypk]))(?![a-z])"
_NUMBER: Final = rf"(?:\d{{1,4}}|(?:{'|'.join(_NUMBERS)})\b)"
_ITEM: Final = re.compile(
    rf"(?:(?P<count>{_NUMBER}) ?(?P<times>[x*])? ?)??(?:(?P<before>\d)-)?{_COLOUR}"
    rf"(?:[_:-]?(?P<glued>\d{{1,4}})| ?[:(-]? ?(?P<after>{_NUMBER})(?!\d|-[a-z]|[x*] ?[a-z]| [x*] [a-z])\)?)?s?"
    rf"(?: ?\(?[x*] ?(?P<repeat>\d{{1,4}})\)?)? ?"
)
_FILLER: Final = re.compile(r"\b(?:an?|another|the|chips?|eine?n?|value)\b|[\[\]\"]")
_SEPARATOR: Final = re.compile(r"[,;+&/\n]|\.(?!\d)|\b(?:and|und|then)\b")


def colour_named(text: str) -> str:
    """The colour with this English, German or ingredient name, or an empty string."""
    word = re.sub(r"[\W_]", "", fold(text))
    return _WORDS.get(word) or _WORDS.get(word.removesuffix("s"), "")


def parse_chips(text: str | Iterable[str], among: Collection[Chip] = ()) -> list[Chip]:
    """Read "white2", "W2", "2-white", "2x blue1", "two pumpkins" and the like, in order.

    Where just one reading of "green" or "b1" is `among` the chips that make sense here, that one is meant.
    """
    whole = text if isinstance(text, str) else ",".join(text)
    if len(whole) > LONGEST_TEXT:
        raise Malformed(Reason.TOO_LONG, limit=LONGEST_TEXT, unit="characters of chips")
    chips: list[Chip] = []
    for piece in _SEPARATOR.split(fold(whole)):
        rest = " ".join(_FILLER.sub(" ", piece).split())
        if rest in ("none", "nothing"):
            continue
        while rest:
            item = _ITEM.match(rest)
            if item is None:
                raise Malformed(Reason.UNKNOWN_CHIP, text=echo(rest))
            chip, count = _read_item(item, among)
            if len(chips) + count > MOST_CHIPS:
                raise Malformed(Reason.TOO_LONG, limit=MOST_CHIPS, unit="chips")
            chips.extend([chip] * count)
            rest = rest[item.end() :]
    return chips


def _number(word: str) -> int:
    return _NUMBERS.get(word) or int(word)


def _read_item(item: re.Match[str], among: Collection[Chip]) -> tuple[Chip, int]:
    typed = echo(item[0].strip())
    colours = _LETTERS[item["letter"]] if item["letter"] else (colour_named(item["name"]),)
    kinds = [chip for colour in colours for chip in chips_of(colour)]
    values = [word for word in (item["before"], item["glued"], item["after"]) if word]
    count = _number(item["count"] or "1") * _number(item["repeat"] or "1")
    if len(values) > 1:
        raise Malformed(Reason.UNKNOWN_CHIP, text=typed)
    if values:
        fitting = [chip for chip in kinds if chip.value == _number(values[0])]
        if not fitting:
            listed = ", ".join([str(chip.value) for chip in chips_of(colours[0])])
            name = f"{colours[0]}{_number(values[0])}"
            raise Malformed(Reason.NO_SUCH_VALUE, chip=name, colour=colours[0], values=listed)
        kinds = fitting
    elif item["count"] and item["count"].isdigit() and not item["times"] and len(kinds) > 1:
        as_value = [chip.name for chip in kinds if chip.value == count]
        if as_value:
            as_count = f"{count} {' or '.join(colours)} chips (write {count}x {kinds[0].name})"
            raise Ambiguous(Reason.AMBIGUOUS, text=typed, readings=" or ".join([*as_value, as_count]))
    likely = [chip for chip in kinds if chip in among]
    if len(kinds) > 1 and len(likely) != 1:
        raise Ambiguous(Reason.AMBIGUOUS, text=typed, readings=" or ".join([chip.name for chip in kinds]))
    return (likely or kinds)[0], count


def parse_move(text: str) -> Move:
    """Read a move as `str(move)` writes it: "draw", "choose points", "buy blue1", "rubies droplet:1 flask"."""
    kind, _, rest = text.strip().partition(" ")
    for move in (DRAW, STOP, FLASK):
        if kind == move.kind and not rest:
            return move
    if kind == "choose" and rest:
        return choose(rest.strip())
    if kind == "buy":
        return buy(*parse_chips(rest))
    spent = re.fullmatch(r"(?:droplet:(\d{1,3}) ?)?(?:tubes:(\d{1,3}) ?)?(flask)?", rest)
    if kind == "rubies" and spent:
        return spend_rubies(int(spent[1] or 0), int(spent[2] or 0), bool(spent[3]))
    raise Malformed(Reason.UNKNOWN_MOVE, text=echo(text))


def write_space(space: Space) -> str:
    """A space as it is printed: "17 coins, 4 points, ruby"."""
    coins = f"{space.coins} coin{'' if space.coins == 1 else 's'}"
    return f"{coins}, {space.points} point{'' if space.points == 1 else 's'}{', ruby' if space.ruby else ''}"


_SPACE: Final = re.compile(
    r"(?:the )?(?:(?P<first>first|1st|erste)|(?P<second>second|2nd|zweite))? ?(?P<coins>\d{1,2})(?!\d) ?(?:coins?)?"
    r" ?(?:(?P<points>\d{1,2}) ?(?:points?|pts?|vp))? ?(?:(?P<bare>no ruby|without ruby)|(?P<ruby>ruby))?"
)


def parse_space(text: str) -> Space:
    """Read a space as printed ("17 coins, 4 points, ruby"), or as "second 17" or "spoon"."""
    plain = " ".join(re.sub(r"[,/()+]|\b(?:and|with|a)\b", " ", fold(text[:200])).split())
    if lettered := re.fullmatch(r"(\d\d)([ab])", plain):  # as the track's table writes them
        plain = f"{'first' if lettered[2] == 'a' else 'second'} {lettered[1]}"
    if plain.removeprefix("the ") in ("spoon", "ladle"):
        return TRACK[SPOON]
    read = _SPACE.fullmatch(plain)
    if read is None:
        raise Malformed(Reason.UNKNOWN_SPACE, text=echo(text))
    found = [space for space in TRACK if space.coins == int(read["coins"])]
    if read["first"] or read["second"]:
        found = found[:1] if read["first"] else found[1:]
    if read["points"]:
        found = [space for space in found if space.points == int(read["points"])]
    # A space written out in full names its ruby, so silence then means that it has none.
    if read["ruby"] or read["bare"] or (read["points"] and len(found) > 1):
        found = [space for space in found if space.ruby == bool(read["ruby"])]
    if not found:
        raise Malformed(Reason.UNKNOWN_SPACE, text=echo(text))
    if len(found) > 1:
        first, second = [f"{space.coins} ({write_space(space)})" for space in found]
        raise Ambiguous(Reason.AMBIGUOUS, text=echo(text), readings=f"first {first} or second {second}")
    return found[0]
