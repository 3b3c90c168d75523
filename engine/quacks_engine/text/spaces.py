"""The spaces of the pot, as they are printed and as people speak of them."""

from __future__ import annotations

import re
from typing import Final

from quacks_engine.text.amounts import plural
from quacks_engine.text.glossary import SYNONYMS, is_unknown
from quacks_engine.text.refusals import Ambiguous, Malformed, Reason, echo
from quacks_engine.text.spelling import fold
from quacks_engine.track import SPOON, TRACK, Space


def write_space(space: Space) -> str:
    """A space as it is printed: "17 coins, 4 points, ruby"."""
    return f"{plural(space.coins, 'coin')}, {plural(space.points, 'point')}{', ruby' if space.ruby else ''}"


_SPACE_FACTS: Final = {
    "first": r"\b(?:first|1st|erste[n]?|lower|earlier)\b|(?<=\d)a\b",
    "second": r"\b(?:second|2nd|zweite[n]?|higher|later)\b|(?<=\d)b\b",
    "chip": r"\b(?:last chip|landed)\b",
    "points": r"(?<!\d)(\d{1,2}) ?(?:victory )?(?:points?|pts?|vps?|(?:sieg)?punkte?n?)\b|/ ?(\d{1,2})\b",
    "bare": r"\b(?:no|without|ohne) (?:a |the )?(?:ruby|rubin|gem)\b",
    "ruby": r"(?:\b1 )?\b(?:ruby|rubin|gem)\b",
    "spoon": r"\b(?:spoon|ladle|loffel)\b",
    "coins": r"(?<!\d)(\d{1,2})(?!\d)[ -]?(?:coins?|money|gold|geld|ish)?",
}
_SPACE_FILLER: Final = re.compile(
    r"\b(?:the|an?|and|with|that|thats|has|is|its|im|my|on|at|one|worth|for|next|free|scoring|space|spot|bubble"
    r"|about|around|roughly|field|feld|auf|der|die|mit|und)\b|[\W_]"
)


_EXPLODED: Final = re.compile(rf"(?:went |gone )?\b(?:{SYNONYMS['explosion']})(?: up)?\b")
_SAFE: Final = re.compile(
    rf"\b(?:(?:not|didnt|hasnt|un|nicht) ?(?:go )?(?:{SYNONYMS['explosion']})(?: up)?"
    r"|safe(?:ly)?|stopped|done|finished)\b"
)
_WHO: Final = r"^[^\d,]*?(?::|\b(?:on|at|to|auf)\b)"


def spaces_meant(text: str) -> list[Space]:
    """The scoring spaces that fit "27", "17 with the ruby", "4 VP" or "last chip on 19", in order."""
    plain = " ".join(fold(text[:200]).split())
    said: dict[str, int] = {}
    for fact, pattern in _SPACE_FACTS.items():
        if found := re.search(pattern, plain):
            said[fact] = int(found[found.lastindex]) if found.lastindex else 0
            plain = f"{plain[: found.start()]} {plain[found.end() :]}"
    if _SPACE_FILLER.sub("", plain) or not said.keys() & {"coins", "points", "spoon"}:
        raise Malformed(Reason.UNKNOWN_SPACE, text=echo(text))
    spaces = [space for space in TRACK if space.coins == said.get("coins", space.coins)]
    spaces = [space for space in spaces if "spoon" not in said or space.index == SPOON]
    if "first" in said or "second" in said:
        spaces = spaces[:1] if "first" in said else spaces[1:2]
    spaces = [space for space in spaces if space.points == said.get("points", space.points)]
    # A space written out in full names its ruby, so silence then means that it has none.
    if "ruby" in said or "bare" in said or ("points" in said and "coins" in said and len(spaces) > 1):
        spaces = [space for space in spaces if space.ruby == ("ruby" in said)]
    if not spaces:
        raise Malformed(Reason.UNKNOWN_SPACE, text=echo(text))
    return [TRACK[min(space.index + 1, SPOON)] for space in spaces] if "chip" in said else spaces


def end_meant(text: str) -> tuple[bool, list[Space]]:
    """Whether a rival's pot exploded, and the spaces that it may be on, from such as "went bust" or "done on 27"."""
    plain = _SAFE.sub(" ", fold(text[:200]))
    plain, blasts = _EXPLODED.subn(" ", plain)
    if not plain.strip(" -") or is_unknown(plain) or (blasts and not re.search(r"\d", plain)):
        return blasts > 0, []
    return blasts > 0, spaces_meant(plain if "last chip" in plain else re.sub(_WHO, "", plain))


def parse_space(text: str) -> Space:
    """Read a space as printed ("17 coins, 4 points, ruby"), or as "second 17" or "spoon"."""
    spaces = spaces_meant(text)
    if len(spaces) == 1:
        return spaces[0]
    readings = [write_space(space) for space in spaces]
    if spaces[0].coins == spaces[-1].coins:
        readings = [
            f"{nth} {spaces[0].coins} ({each})"
            for nth, each in zip(("first", "second"), readings, strict=True)
        ]
    raise Ambiguous(Reason.AMBIGUOUS, text=echo(text), readings=" or ".join(readings))
