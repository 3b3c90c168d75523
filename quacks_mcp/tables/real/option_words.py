"""Which option someone means by their own words: "take the money", "threw out a white 1", "the gold witch"."""

import re
from collections.abc import Callable, Iterable

from quacks_engine import Option, Refusal
from quacks_engine.chips import CHIPS_BY_NAME, KNOWN_CHIPS
from quacks_engine.text.notation import read_mentions
from quacks_engine.text.spelling import fold
from quacks_engine.text.words import describe_option

_FILLER = re.compile(
    r"i|ill|im|id|we|a|an|the|my|it|its|them|that|this|her|to|for|of|on|onto|in|into|with|from|as|please|just"
    r"|rather|want|go|went|take|took|taking|get|got|pick(?:ed)?|cho+se|chips?|victory|bag|pot|traded?|swap(?:ped)?"
    r"|upgraded?|raised?|settled?|moved?|used?|using|call(?:ed|ing)?|spend|spent|pay|paid"
)
_SAME = {
    "coin": r"coins|money|cash|buy(?:ing)?|shop(?:ping)?|geld",
    "point": r"points|pts?|vps?|punkte",
    "ruby": r"rubies|gems?|rubine?",
    "droplet": r"droplets|drops?|tropfen",
    "rat": r"rats",
    "roll": r"rolls|rolled|die|dice",
    "step": r"steps",
    "tube": r"tubes",
    "place": r"placed|placing|play(?:ed)?",
    "back": r"return(?:ed)?",
    "remove": r"removed|rid|discard(?:ed)?|thr[eo]w|out",
    "keep": r"kept|saved?",
    "witch": r"hexe|witches",
    "copper": r"bronze|kupfer",
    "silver": r"silber",
    "visitor": r"visiting|visit",
    "double": r"doubled|twice",
    "1": r"one",
    "2": r"two",
    "3": r"three",
    "4": r"four",
}
_DECLINING = re.compile(
    r"(?:i )?(?:no|not|none|nothing|neither|nope|pass(?:ed)?|declined?|did ?no?t|do ?no?t|wont)\b"
    r"(?!.*(?:,|but|instead))"
)
DECLINES = ("decline", "none", "pass")


def is_declining(typed: str) -> bool:
    return _DECLINING.match(fold(typed[:200]).strip()) is not None


def option_meant(
    typed: str, options: list[Option], names: Callable[[Option], Iterable[str]] = lambda _: ()
) -> Option | None:
    """The one option that has all the telling words, in its id, or else in its text and further `names`."""
    if is_declining(typed):
        return next((option for option in options if option.id in DECLINES), None)
    said = [word for word in same_words(typed[:200]) if not _FILLER.fullmatch(word)]
    for in_full in (False, True) if said else ():
        fitting = [
            option
            for option in options
            if _has_all(said, " ".join([option.id, *([describe_option(option), *names(option)] * in_full)]))
        ]
        if fitting:  # "return red1" is return_red1 rather than return_last_red1
            plainest = min(fitting, key=lambda option: len(option.id))
            is_clear = all([{*plainest.id.split("_")} <= {*other.id.split("_")} for other in fitting])
            return plainest if is_clear else None
    return None


def same_words(text: str) -> list[str]:
    words = re.findall(r"[^\W_]+", fold(text))
    return [next((same for same, others in _SAME.items() if re.fullmatch(others, w)), w) for w in words]


def _has_all(said: list[str], text: str) -> bool:
    """Whatever the text lacks must name chips that it has."""
    known = {*same_words(text)} - {chip.colour for chip in KNOWN_CHIPS if chip.printed}
    lacking = [word not in known and not word.isdigit() for word in said]
    rest = [
        word
        for place, word in enumerate(said)
        if word not in known or (word.isdigit() and any(lacking[max(place - 1, 0) : place + 2]))
    ]
    if not rest:
        return True
    try:
        mentions = read_mentions(" ".join(rest), in_play=KNOWN_CHIPS)
    except Refusal:
        return False
    chips = [CHIPS_BY_NAME[word] for word in same_words(text) if word in CHIPS_BY_NAME]
    for mention in mentions:  # in their order, which tells "green 2 to blue 2" from its reverse
        kinds = [mention.or_value] if mention.or_value else mention.kinds
        found = [place for place, chip in enumerate(chips) if chip in kinds]
        if not found:
            return False
        chips = chips[found[0] + 1 :]
    return bool(mentions)
