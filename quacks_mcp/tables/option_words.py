"""Which option someone means by their own words: "take the money", "threw out a white 1", "the gold witch"."""

import re
from collections.abc import Callable, Iterable

from quacks_engine import Option, Refusal
from quacks_engine.chips import CHIPS_BY_NAME, KNOWN_CHIPS
from quacks_engine.text.glossary import SYNONYMS, is_chip_word, plain_words
from quacks_engine.text.notation import read_mentions
from quacks_engine.text.spelling import fold
from quacks_engine.text.words import describe_option

_FILLER = re.compile(
    r"i|ill|an?|the|my|its?|them|that|this|her|to|for|of|on|onto|in|into|with|from|as|and|or|up|then|go|take|get"
    r"|chips?|bag|pot|trade|swap|upgrade|raise|settle|move|use|call|spend|pay|paid|yes|all|penny|free"
)
_RULED_OUT = re.compile(r"\b(?:instead of|rather than|not|forget|(?:an)?statt)\b[^,;]*")
_KEEPS = re.compile(r"(?:i |ill )?keep (?:my |the |all )*(?:rat|ruby|penny|essence|droplet)")
_BUYS = re.compile(r"\b(?:buy|bought)\b")
_TWO_OF = re.compile(r"\b2 (?:last )?(?:[a-z]+s\b|of)")
_BOTH = re.compile(r"\b(?:both(?: of)?(?: the)? )?last (?:2|two)\b|\bboth (?:ones|1s|times)\b")
_FOR_BOTH = ("both", "last_two", "two_steps")  # the ids that take two at once
_THATS_ALL = re.compile(
    r"(?:and )?(?:thats|that is) (?:all|it|enough)|(?:im |i am )?(?:done|finished)|das wars"
)
_HIGHEST = re.compile(r"\b(?:highest|top|max(?:imum)?)\b")  # of the alchemist's flask
_THE_ONE = re.compile(r"\b(?:the|that|this) ([a-z']+) one\b")
DECLINES = ("decline", "none", "pass")


def is_declining(typed: str) -> bool:
    words = [
        word for word in plain_words(typed) if word not in ("i", "ill", "im", "will", "did", "do", "ich")
    ]
    is_no = bool({"no", "pass", "passed", "decline", "declined"} & {*words[:1]})
    return is_no and not re.search(
        r",(?! *(?:thanks|danke|not|no|.* nicht)\b)|but|instead", fold(typed[:200])
    )


def _without_pronoun(text: str) -> str:
    """The green one may be a green1, but the nervous one has no number."""
    return _THE_ONE.sub(
        lambda found: found[0] if any(map(is_chip_word, plain_words(found[1]))) else found[1], text
    )


def telling_part(typed: str) -> list[str]:
    """Its words, without those that any answer may have, and without what it rules out."""
    text = _BOTH.sub("both", fold(typed[:200]).replace("penny back", "penny"))
    words = plain_words(_without_pronoun(_RULED_OUT.sub("", text)))
    return [word for word in words if not _FILLER.fullmatch(word)]


def _accepted(typed: str, options: list[Option]) -> Option | None:
    """What "yes, I'll pay" or "for both" takes, where there is just one thing to take or leave."""
    taken = [each for each in options if each.id not in (*DECLINES, "no_more")]
    agrees = {"yes", "pay", "paid", "both"} & {*plain_words(_BOTH.sub("both", fold(typed[:200])))}
    is_bare = {*telling_part(typed)} <= {"both"} and not _RULED_OUT.search(fold(typed[:200]))
    return taken[0] if agrees and is_bare and len(taken) == 1 < len(options) else None


def option_meant(
    typed: str, options: list[Option], names: Callable[[Option], Iterable[str]] = lambda _: ()
) -> Option | None:
    """The one option that has all the telling words, in its id, or else in its text and further `names`.

    A word tells if it is one of the game's, or if some option has it.
    """
    if is_declining(typed) or _KEEPS.fullmatch(" ".join(plain_words(typed))):
        return next((option for option in options if option.id in DECLINES), None)
    if _THATS_ALL.fullmatch(fold(typed).strip(" .!")):
        return next((option for option in options if option.id == "done"), None)
    if any([each.reward.rubies < 0 for each in options]):  # elsewhere, buying stands for taking the coins
        typed = _BUYS.sub("pay", typed.lower())
    if accepted := _accepted(typed, options):
        return accepted
    texts = {each: plain_words(" ".join([each.id, describe_option(each), *names(each)])) for each in options}
    for_both = (*_FOR_BOTH, *DECLINES) if "back" in plain_words(typed) else _FOR_BOTH  # "both go back"
    texts |= {each: [*texts[each], "both"] for each in options if each.id in for_both}
    known = {*SYNONYMS, *[word for words in texts.values() for word in words]}
    said = [word for word in telling_part(typed) if word in known or word.isdigit() or is_chip_word(word)]
    said = [word for word in said if word != "remove" or "back" not in said]  # "threw it back"
    if not any(["both" in words for words in texts.values()]):  # then it only says how often
        said = [word for word in said if word != "both"]
    elif "both" in said:
        options = [each for each in options if each.id in _FOR_BOTH] or options
    if any([each.id == "both" for each in options]) and _TWO_OF.search(" ".join(plain_words(typed))):
        said = ["both"]
    if _HIGHEST.search(fold(typed)) and options and options[0].id.startswith("space_"):
        return options[0]
    ids = {option: plain_words(option.id) for option in options}
    # Many a reward has points in it, but whoever says only that means the choice after an explosion.
    by_id = {*said} <= {"point", "coin"} or "_" in typed
    for words in [ids, texts][: 1 if by_id else 2] if said else ():
        if fitting := [option for option in options if _has_all(said, words[option])]:
            named = [word for word in said if word.isdigit() or is_chip_word(word)]
            fitting = [option for option in fitting if _has_all(named, ids[option])] or fitting
            chips = {option: {*filter(is_chip_word, texts[option])} for option in fitting if named}
            fitting = [each for each in fitting if not any([other < chips[each] for other in chips.values()])]
            plainest = min(fitting, key=lambda option: len(option.id))  # return_red1, not return_last_red1
            if all([{*ids[plainest]} <= {*ids[other]} for other in fitting]):
                return plainest
            # Words that are filler elsewhere can tell these apart, as in "Ben may take a chip".
            filler = {*plain_words(typed)} - {*said}
            echoed = [each for each in fitting if each.id in filler or len({*ids[each]} & filler) > 1]
            return echoed[0] if len(echoed) == 1 and not _RULED_OUT.search(fold(typed)) else None
    return None


def option_for_book(typed: str, options: list[Option], colour: str) -> Option | None:
    """In "paid for the yellow" or "keep the purple", the colour says which book asks, and the rest answers it."""
    said = " ".join(plain_words(typed))
    rest = re.sub(rf"\b{colour}s?\b(?! \d)", "", said)
    if rest == said:
        return None
    return option_meant("no" if telling_part(rest) == ["keep"] else rest, options)


def _has_all(said: list[str], words: list[str]) -> bool:
    """Whatever the words lack must name chips that they have."""
    known = {*words} - {chip.colour for chip in KNOWN_CHIPS if chip.printed}
    lacking = [word not in known and not word.isdigit() for word in said]
    rest = [
        word
        for place, word in enumerate(said)
        if word not in known or (word.isdigit() and any(lacking[max(place - 1, 0) : place + 2]))
    ]
    try:
        mentions = read_mentions(" ".join(rest), in_play=KNOWN_CHIPS)
    except Refusal:
        return False
    chips = [CHIPS_BY_NAME[word] for word in words if word in CHIPS_BY_NAME]
    for mention in mentions:  # in their order, which tells "green 2 to blue 2" from its reverse
        kinds = [mention.or_value] if mention.or_value else mention.kinds
        if not (found := [place for place, chip in enumerate(chips) if chip in kinds]):
            return False
        chips = chips[found[0] + 1 :]
    return bool(mentions) or not rest
