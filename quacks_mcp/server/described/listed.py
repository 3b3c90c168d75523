"""A list of chips as people give one: with "the starting bag", "4 coloured chips" or "whites add up to 6"."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import Literal

from quacks_engine import Chip, Refusal, parse_chips
from quacks_engine.chips import WHITE, WHITES
from quacks_engine.text.notation import (
    MOST_CHIPS,
    NUMBER,
    Mention,
    read_mentions,
    read_number,
    with_whites_named,
)
from quacks_engine.text.refusals import echo
from quacks_engine.text.spelling import fold
from quacks_mcp.tables.errors import Refused

_STARTING = re.compile(
    r"\b(?:(?:start(?:ing|er)?|usual|standard|basic|base|original) (?:bag|chips|set|ones|(?P<whites>whites))"
    r"|starters|startzutaten)\b"
)
_ABOUT = r"(?:(?:about|around|roughly|maybe|some) |~)?"
_OTHERS = re.compile(
    rf"{_ABOUT}\b(?P<count>{NUMBER}|an?\b) ?x? ?(?:more )?(?:other|colou?red|colou?r|non[ -]?white|safe|good|harmless"
    r"|bunte|farbige|andere)"
    r"(?: colou?red)?s?(?: chips?| ones?)?(?=\s*(?:$|[,;.+]|and\b))"
)
_ANY_CHIPS = re.compile(rf"{_ABOUT}\b(?P<count>{NUMBER}) chips(?=\s*(?:$|[,;.+]|and\b))")
_IN_ALL = re.compile(rf"{_ABOUT}(?P<count>{NUMBER}) (?:chips(?: left| in all| total)?|in all|total)\b[:,]?")
_OF_THEM = re.compile(
    r"\b(?:of (?:them|which)|including|incl|with|is|are)\b|\b(?:the )?rest (?:is |are )?colou?red\b|[()]"
)
_COUNT_LAST = re.compile(r"\b(?:rest )?(?:colou?r(?:ed|s)|others|non[ -]?whites?)(?:: ?(\d+)| \((\d+)\))")
_WHITE_TOTAL = re.compile(
    rf"(?P<counted>\b{NUMBER} )?\bwhites? (?:that )?(?:(?:add(?:s|ing)? up|sum(?:s|ming)?) to"
    rf"|total(?:s|l?ing)?(?: of| is)?|sum|(?:are |is )?at|mak(?:e|ing)|=):? ?(?P<total>{NUMBER})"
    rf"|\b(?P<before>{NUMBER}) (?:in|points of|worth of) whites?\b|\b(?P<many>[5-9]) white(?=\s*(?:$|[,;]))"
    r"|(?:^|(?<=[,;]))\s*white(?:s|(?=:? (?:[4-9]|1\d)\b)):? (?P<bare>\d+)(?=\s*(?:$|[,;](?!\s*\d\s*(?:$|[,;]|and\b))))"
)
_ROUGHLY = re.compile(rf"(?:\b(?:about|around|roughly|maybe) |~)(?={NUMBER})")
_VAGUE = re.compile(
    r"\b(?:some|(?:a )?few|several|ein paar|(?P<many>many|(?:a )?(?:lots?|loads|bunch) of))"
    r" (?P<what>[a-z][a-z0-9 ]*?)(?= *(?:$|[,;.+&]|\b[au]nd\b))"
)
_REMOVED = re.compile(
    r"(?:\b(?:removed|lost|minus|less|without|got rid of|threw out) |(?<![\w ])-)"
    r"(?:an? |one )?(?:white ?1|w1|1-white|white)\b(?! ?\d)"
    r"|\b(?:an? |one )?white(?: ?1)? (?:removed|fewer|less)\b"
)
_PUT_BACK = re.compile(
    r"\(?(?:which i |then )?\b(flask(?:ed)?|put back|returned)(?: it)?(?:\)|(?=\s*(?:$|[,;])))"
)
# They stand in for chips that nobody named: a mixed bag, from cheap to dear as a game goes.
_MIXED = parse_chips(
    "orange1 blue1 red1 green1 blue2 orange1 yellow1 green2 red2 blue2 red4 orange1 blue4 yellow2 green4 red2"
)
# And these where they may lie in the pot, because no book makes them act while brewing.
_PLAIN = parse_chips("orange1 green2 green1 green4")


@dataclass
class Listed:
    mentions: list[Mention] = field(default_factory=list)
    others: int = 0  # chips that are only known not to be white
    starting: Literal["", "whites", "all"] = ""  # which of the starting chips come with them
    white: int | None = None
    flasked: bool = False
    removed: int = 0  # of the starting white1s, which a card can take for good

    def __bool__(self) -> bool:
        return bool(self.mentions or self.others or self.starting)

    def count(self, colour: str) -> int:
        return sum([mention.count for mention in self.mentions if mention.kinds[0].colour == colour])

    def size(self) -> int:
        return self.others + sum([mention.count for mention in self.mentions])


def read_listed(name: str, items: list[str], notes: list[str], in_play: Collection[Chip]) -> Listed:
    """`name` is the argument that gave the items."""
    listed = Listed()
    text = re.sub(r"\b(half )?a dozen", lambda found: "6" if found[1] else "12", fold(",".join(items)))
    text = _COUNT_LAST.sub(r"\1\2 coloured", text)
    in_all = _IN_ALL.match(text) if name in ("bag", "pot") else None
    text = _OF_THEM.sub(" ", text[in_all.end() :]) if in_all else text
    if starting := _STARTING.search(text):
        listed.starting = "whites" if starting["whites"] else "all"
        text = _STARTING.sub(",", text)
    for others in [_OTHERS, *([_ANY_CHIPS] if name == "bought" else [])]:
        counts = [found["count"] for found in others.finditer(text)]
        listed.others += sum([1 if count in ("a", "an") else read_number(count) for count in counts])
        text = others.sub(",", text)
    for vague in _VAGUE.finditer(text):
        listed.mentions.append(_uncounted(name, vague, notes, in_play))
    text = _VAGUE.sub(",", text)
    text, rough = _ROUGHLY.subn("", text)
    notes += [f"the rough numbers in {name} are exact"] if rough else []
    if listed.others > MOST_CHIPS:
        raise Refused(f"Nobody has more than {MOST_CHIPS} chips.")
    if name == "pot" and (total := _WHITE_TOTAL.search(text)):
        listed.white = read_number(total["total"] or total["before"] or total["many"] or total["bare"])
        counted = f"{total['counted']}whites" if total["counted"] else ""
        text = f"{text[: total.start()]},{counted},{text[total.end() :]}"
    if name == "bought":
        text, listed.removed = _REMOVED.subn(",", re.sub(r"\b(?:bought|gekauft)\b", " ", text))
    else:
        text = with_whites_named(_PUT_BACK.sub(r",\1,", text) if name == "pot" else text, notes)
    *before, last = _PUT_BACK.split(text) if name == "pot" else [text]
    for chips, how in zip(before[::2], before[1::2], strict=True):
        listed.mentions += read_mentions(chips, notes=notes, in_play=in_play)
        if not listed.mentions or listed.mentions[-1].count > 1 or listed.mentions[-1].kinds[0] not in WHITES:
            raise Refused(f"Leave out what was put back: only a {WHITE} chip can be marked '{how}'.")
        notes.append(f"'{listed.mentions.pop().typed}' back in the bag")
        listed.flasked = listed.flasked or how.startswith("flask")
    listed.mentions += read_mentions(last, notes=notes, in_play=in_play)
    if in_all:
        size = read_number(in_all["count"])
        if not listed.size() <= size <= MOST_CHIPS or not listed.count(WHITE):
            raise Refused(f"Say which of those {size} chips are white.")
        listed.others += size - listed.size()
        notes.append(f"no more whites among the {size} chips in the {name}")
    return listed


def _uncounted(name: str, vague: re.Match[str], notes: list[str], in_play: Collection[Chip]) -> Mention:
    """Such as "a few greens". In the pot, or of whites, a guess would be too far out to be of use."""
    with suppress(Refusal):
        mentions = read_mentions(vague["what"], notes=notes, in_play=in_play)
        if name not in ("pot", "offered") and len(mentions) == 1 and not mentions[0].kinds[0].white:
            likely, *others = (5, 4, 7) if vague["many"] else (3, 2, 4)
            return Mention(vague[0], mentions[0].kinds, likely, or_counts=tuple(others))
    raise Refused(f"{echo(vague[0])}: say how many, since the odds depend on it. A rough number will do.")


def plain_chips(count: int) -> tuple[Chip, ...]:
    return tuple(islice(cycle(_PLAIN), count))


def mixed_chips(count: int) -> tuple[Chip, ...]:
    return tuple(islice(cycle(_MIXED), count))


def without(chips: Iterable[Chip], gone: Iterable[Chip]) -> tuple[Chip, ...]:
    return tuple(sorted((Counter(chips) - Counter(gone)).elements()))


def white_total(chips: Iterable[Chip]) -> int:
    return sum([chip.white for chip in chips])


def whites_of(chips: Iterable[Chip]) -> tuple[Chip, ...]:
    return tuple(sorted([chip for chip in chips if chip.white]))


def write_chips(chips: Iterable[Chip]) -> str:
    counts = sorted(Counter(chips).items())
    return " + ".join([f"{count}x {chip.name}" if count > 1 else chip.name for chip, count in counts])
