"""One word for each thing of the game, whatever a player calls it in English or German."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import lru_cache
from typing import Final

from quacks_engine.text.ingredients import in_colour_words, kinds_by_colour
from quacks_engine.text.refusals import Refusal
from quacks_engine.text.spelling import fold

_ENGLISH: Final = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
_GERMAN: Final = "null eins zwei drei vier funf sechs sieben acht neun zehn elf zwolf"
NUMBERS: Final = {word: n for words in (_ENGLISH, _GERMAN) for n, word in enumerate(words.split())}
NUMBERS["dozen"] = 12
CHIP_VALUES: Final = {"einser": 1, "zweier": 2, "dreier": 3, "vierer": 4, "sechser": 6}
SYNONYMS: Final = {
    "coin": r"coins|money|cash|buy(?:ing)?|bought|shop(?:ping)?|geld|munzen?|(?:ein)?kaufen?",
    "point": r"points|pointer|pts?|vps?|scor(?:e[ds]?|ing)|(?:sieg)?punkt(?:en?)?",
    "ruby": r"rubies|rubys|gem(?:stone)?s?|jewels?|rubin(?:en?)?",
    "droplet": r"droplets|(?:water|tear)?drops?|tropfen",
    "step": r"steps|schritte?",
    "tube": r"tubes|reagenz\w*",
    "flask": r"flasked|potion|bottle|vial|flasche|flaschchen|flakon",
    "rat": r"rats|ratten?|rattenschwanze?",
    "roll": r"rolls|rolled|die|dice|wurfeln?|gewurfelt",
    "explosion": r"explo\w+|bust(?:ed)?|bl[eo]wn?|boom|bang|popped|geplatzt",
    "colour": r"colou?rs?|farben?",
    "bag": r"beutel|sack",
    "essence": r"essenz",
    "witch": r"witches|hexen?",
    "penny": r"pennies|(?:hexen)?pfennige?",
    "silver": r"silber(?:ne[nr]?)?",
    "copper": r"bronze(?:ne[nr]?)?|kupfer(?:ne[nr]?)?",
    "gold": r"golden(?:e[nr]?)?",
    "visitor": r"visit(?:ing)?|besuch",
    "place": r"placed|placing|play(?:ed)?|legen?",
    "back": r"return(?:ed|s)?|zuruck\w*",
    "remove": r"removed|rid|discard(?:ed)?|thr[eo]w|(?:ditch|toss|chuck|dump|trash)(?:ed)?|out|raus|entfern\w+",
    "keep": r"kept|leave|keeping|sav(?:ed?|ing)|(?:hang|hold)(?:ing)?|behalten?|sparen?",
    "double": r"doubl(?:e[ds]|ing)|twice|(?:ver)?doppel\w*",
    "again": r"restart(?:ed|ing)?|redo|nochmal",
    "both": r"beide[ns]?",
    "all": r"every(?:one|body)|alle",
    "free": r"gratis|kostenlos",
    "yes": r"yeah|yep|true|ja",
    "no": r"not|none|nothing|neither|nobody|nope|nah|never|false|(?:did|do|wo|has|have)nt|nein|nee|nichts?"
    r"|kein(?:e[nrs]?)?|niemand",
}
_PHRASES: Final = (
    (r"\b(silber|kupfer|bronze|gold)(?=hexe|pfennig)", r"\1 "),
    (r"(?<!the )(?<!bonus )\bdie (?=[a-z])", ""),  # the German article
    (r"\bdrop(?:ped)? (?=down|to\b)", ""),
    (r"\bno[ -]one\b", "nobody"),
    (r"\b(?:the|that) one (?=with|that|wh|from)", ""),
)
_NOT_KNOWN: Final = re.compile(
    r"\W*\?\W*$|(?:(?:i|im|sorry)\W+)*(?:skip(?:ped)?|dunno|idk|unknown|unsure|not sure|no (?:idea|clue)"
    r"|(?:do|did|ca|could|can) ?no?t (?:know|remember|recall|say|see|tell|catch)|forg[eo]t(?:ten)?"
    r"|keine ahnung|weiss (?:ich )?nicht)\b"
)
_LONGEST: Final = 400


def plain_words(text: str) -> list[str]:
    """Its words, with chips by their colours, numbers in digits, and one word for each of `SYNONYMS`."""
    plain = fold(text[:_LONGEST])
    for phrase, meaning in _PHRASES:
        plain = re.sub(phrase, meaning, plain)
    return list(_plain_words(plain))


@lru_cache(maxsize=2048)  # the same options are matched again whenever a game is replayed
def _plain_words(plain: str) -> tuple[str, ...]:
    with suppress(Refusal):  # such as "green toadstool", which the reader of chips will name
        plain = in_colour_words(plain, [])
    return tuple([_plain_word(word) for word in re.findall(r"[^\W_]+", plain)])


@lru_cache(maxsize=2048)
def _plain_word(word: str) -> str:
    if word in NUMBERS or word in CHIP_VALUES:
        return str(NUMBERS.get(word, CHIP_VALUES.get(word)))
    return next((same for same, others in SYNONYMS.items() if re.fullmatch(others, word)), word)


def is_chip_word(word: str) -> bool:
    """For one of `plain_words`."""
    return word.rstrip("0123456789s") in kinds_by_colour()


def is_unknown(text: str) -> bool:
    """Whether someone says, in place of a fact, that they do not know it."""
    return _NOT_KNOWN.match(fold(text[:_LONGEST]).strip()) is not None and not _names_any(plain_words(text))


def is_still_brewing(text: str) -> bool:
    """Of a rival."""
    return (
        re.search(r"\b(?:still|brewing|drawing|going|yet|so far|noch)\b", fold(text[:_LONGEST])) is not None
    )


def is_none(text: str) -> bool:
    """Such as "nothing", "didn't buy anything" or "I'll hang on to them"."""
    words = plain_words(text)
    return (
        bool({"no", "keep", "pass", "passed", "0"} & {*words})
        and not _names_any(words)
        and not is_unknown(text)
    )


def _names_any(words: list[str]) -> bool:
    things = ("droplet", "tube", "flask", "but", "except")
    return any([word in things or is_chip_word(word) or re.search("[1-9]", word) for word in words])
