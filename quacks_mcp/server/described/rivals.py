"""What was told of the other players."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from quacks_engine import Chip, Space
from quacks_engine.boxes.registry import EXPANSIONS
from quacks_engine.chips import BLACK1
from quacks_engine.content import Content
from quacks_engine.steps.questions import neighbours
from quacks_engine.text.amounts import plural
from quacks_engine.text.glossary import is_still_brewing, is_unknown
from quacks_engine.text.ingredients import colour_named
from quacks_engine.text.spaces import end_meant
from quacks_engine.text.spelling import fold
from quacks_mcp.server.described.description import Description
from quacks_mcp.server.described.listed import mixed_chips, read_listed, without, write_chips
from quacks_mcp.tables.faults import Faults

_UNKNOWN = re.compile(r"[\-\s]*|same(?: as me)?")
_WHO = re.compile(r"^[^\d,]*?(?::|\b(?:on|at|has|owns|bought)\b)")
_NAME = re.compile(
    r"\s*([^\W\d_]{2,20})(?::|['\u2019]s\b| (?:is|on|at|has|owns|bought|stopped|exploded|blew|bust|\d+)\b)"
)
_NO_NAME = re.compile(
    r"s?he|they|it|you|one|other|rival|opponent|left|right|leader|pot|still|already|not|landed|stopped|safe|done"
    r"|bust|explo.*|first|second|space|about|around"
)
_IN_POT = re.compile(r"\b(?:in (?:the|his|her|their) )?pot\b:?")


@dataclass
class Rival:
    name: str
    is_named: bool = False
    score: int | None = None
    spaces: list[Space] = field(default_factory=list)  # any of these, if they have finished
    exploded: bool = False
    pot: tuple[Chip, ...] = ()
    bought: tuple[Chip, ...] | None = None


def read_rivals(told: Description, content: Content, notes: list[str], faults: Faults) -> list[Rival]:
    """Clockwise from the asker."""
    spaces = _whole_spaces(told.rival_spaces)
    count = max(len(told.rival_scores), len(spaces), len(told.neighbour_blacks), (told.players or 0) - 1)
    chips = _by_rival(told.rival_chips, count)
    count = max(count, len(chips), len({_name_in(text) for text in spaces + chips} - {""}), 1)
    if count >= content.most_seats:
        ways = [f" Add {box.id} to expansions." for box in EXPANSIONS.values() if count < box.most_seats]
        faults.add(f"This game has at most {content.most_seats - 1} rivals, not {count}.{''.join(ways[:1])}")
        count = content.most_seats - 1
    elif told.players and told.players != count + 1:
        faults.add(f"players counts you too, and with {plural(count, 'rival')} it is {count + 1}.")
    rivals = [Rival(f"rival {place + 1}" if count > 1 else "your rival") for place in range(count)]
    for rival, score in zip(rivals, told.rival_scores, strict=False):
        rival.score = score
    for rival, text in _seated(rivals, spaces):
        with faults.noted("rival_spaces"):
            _read_space(rival, fold(text).strip().removeprefix(f"{fold(rival.name)} "), notes)
    for rival, text in _seated(rivals, chips):
        with faults.noted("rival_chips"):
            _read_chips(rival, fold(text).strip(), content.chips, notes)
    beside = sorted(neighbours(0, count + 1))
    faults.add("neighbour_blacks takes two counts at most: left, then right.", len(told.neighbour_blacks) > 2)
    if sum(told.neighbour_blacks) > content.in_box[BLACK1.index]:
        faults.add(f"The box holds only {content.in_box[BLACK1.index]} black chips.")
        return rivals
    for seat, blacks in zip(beside, told.neighbour_blacks, strict=False):
        rivals[seat - 1].pot += without([BLACK1] * blacks, rivals[seat - 1].pot)
    if 0 < len(told.neighbour_blacks) < len(beside):
        notes.append("those blacks are your left neighbour's, and the right one's are unknown")
    return rivals


def _name_in(text: str) -> str:
    """Of whoever "Ben on 27" or "Ann: two blacks" is about."""
    found = _NAME.match(text)
    is_name = found and found[1][0].isupper() and not _NO_NAME.fullmatch(fold(found[1]))
    return found[1] if found and is_name and not colour_named(found[1]) else ""


def _seated(rivals: list[Rival], texts: list[str]) -> list[tuple[Rival, str]]:
    """Texts go to the rivals in order, but one that names a rival goes to them."""
    names = [_name_in(text) for text in texts]
    for place, name in enumerate(names):
        if name and name not in [rival.name for rival in rivals]:
            for rival in [each for each in rivals[place:] + rivals[:place] if not each.is_named][:1]:
                rival.name, rival.is_named = name, True
    known = {rival.name: rival for rival in rivals}
    named = [(known[name], text) for name, text in zip(names, texts, strict=True) if name in known]
    others = [rival for rival in rivals if rival.name not in names]
    unnamed = [text for name, text in zip(names, texts, strict=True) if not name]
    return [*named, *zip(others, unnamed, strict=False)]


def _read_space(rival: Rival, text: str, notes: list[str]) -> None:
    if is_still_brewing(text):
        notes += [f"{rival.name} has a whole brew to come"] if re.search(r"\d", text) else []
    elif not _UNKNOWN.fullmatch(text):
        rival.exploded, rival.spaces = end_meant(text)


def _read_chips(rival: Rival, text: str, in_play: Collection[Chip], notes: list[str]) -> None:
    if _UNKNOWN.fullmatch(text) or is_unknown(text):
        return
    text, in_pot = _IN_POT.subn(" ", text)
    listed = read_listed("bought", [_WHO.sub("", text)], notes, in_play)
    chips = mixed_chips(listed.others)
    for mention in listed.mentions:
        chips += (mention.kinds[0],) * mention.count
    if listed.others or any([len(each.kinds) > 1 or each.or_counts for each in listed.mentions]):
        notes.append(f"{rival.name}'s chips are {write_chips(chips)}")
    if in_pot:
        rival.pot = tuple([chip for chip in chips if chip is BLACK1])
        notes.append(f"of {rival.name}'s pot, only the blacks count")
    else:
        rival.bought = (*(rival.bought or ()), *[chip for chip in chips if not chip.white])


def _by_rival(items: list[str], rivals: int) -> list[str]:
    """One text for each rival. A list that is longer than the table is one rival's, a chip an item."""
    texts = [part for item in items for part in item.split(";")]
    if any([";" in item for item in items]) or (len(texts) <= rivals > 1):
        return texts
    single = all([re.fullmatch(r"(?:\d+x )?[a-z]+ ?\d?", fold(text).strip()) for text in texts])
    return [",".join(texts)] if texts and (rivals == 1 or single) else texts


def _whole_spaces(pieces: list[str]) -> list[str]:
    """A list sent as one string was split at every comma, also those inside "17 coins, 4 points, ruby"."""
    spaces: list[str] = []
    for piece in [part for text in pieces for part in text.split(";") if part.strip()]:
        plain = fold(piece).strip()
        if spaces and re.fullmatch(r"(?:no )?ruby|\d+ points?", plain):
            spaces[-1] += f", {piece}"
        else:
            spaces.append(piece)
    return spaces
