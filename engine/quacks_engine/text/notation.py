"""Reading chips and moves as people type them."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Final

from quacks_engine.chips import CHIPS, WHITE, Chip
from quacks_engine.moves import DRAW, FLASK, STOP, Move, buy, choose, spend_rubies
from quacks_engine.text.glossary import CHIP_VALUES, NUMBERS, SYNONYMS, plain_words
from quacks_engine.text.ingredients import LETTERS, in_colour_words, kinds_by_colour
from quacks_engine.text.refusals import Ambiguous, Malformed, Reason, echo
from quacks_engine.text.spelling import fold, note_reading

MOST_CHIPS: Final = 250  # more than anyone owns
LONGEST_TEXT: Final = 4000

NUMBER: Final = rf"(?:\d{{1,4}}|(?:{'|'.join(NUMBERS)})\b)"
_FILLER: Final = re.compile(
    r"\b(?:an?|another|the|my|of|chips?|tokens?|eine?[nr]?|values?|valued|worth|level|size|more|extra|single"
    r"|just|only|also|too|now|free|ones|that|this|other|same|again|next|last|finally|new"
    r"|d(?:er|ie|as|en)|meine?[nr]?|noch)\b"
    r"|\b(?:i(?:ve)?(?: ha(?:ve|d))?|got|drew|drawn|pulled|bought|gezogen|gekauft|first|second|third|mostly)\b"
    r"|[\[\]\"!]"
)
# What people add about a chip, which the rules work out for themselves.
_REMARK: Final = re.compile(
    rf"\( ?(?:\+ ?\d|moved?s? |\d+ coins|{SYNONYMS['explosion']})[^()]{{0,40}}\)"
    r"|\bfor \d+(?: coins?)?(?= *(?:$|[,;)]|and))"
    rf"|\bmove[ds] \d(?: spaces?)?\b|(?:^|(?<=[,;])) ?(?:{SYNONYMS['explosion']})(?: up)?!*(?= *$)"
)
_SEPARATOR: Final = re.compile(
    r"[,;+&/|\n\u2192]|-?>|\.(?!\d)|\s-\s(?!\d+\s*(?:$|[,;]))|\b(?:and|und|then|dann|plus)\b"
)
_BARE: Final = re.compile(
    rf"(?:(?:an?|the|my|eine?|(?:an|the )?other) )?(?:(?P<values>[123](?:[ -][123])*|one|two|three)(?:er)?"
    rf"|(?P<count>{NUMBER}|both)(?: ?x ?| (?=\w+s$))(?P<value>[123]|one|two|three)s?)"
)
_BARE_NOTE: Final = "numbers with no colour are whites"
_NO_CHIPS: Final = re.compile(
    rf"(?:none|nothing|(?:no|keine?n?)(?: (?:{'|'.join(kinds_by_colour())})s?)?|empty|nichts|leer)"
    r"(?: yet| so far| else)?|-"
)


@dataclass(frozen=True)
class Mention:
    """`count` chips, each one of `kinds`. "2 green" may instead be a single chip, which is `or_value`.

    "Some greens" may also be any of `or_counts`.
    """

    typed: str
    kinds: tuple[Chip, ...]
    count: int = 1
    or_value: Chip | None = None
    or_counts: tuple[int, ...] = ()


def parse_chips(
    text: str | Iterable[str],
    among: Collection[Chip] = (),
    *,
    notes: list[str] | None = None,
    in_play: Collection[Chip] | None = None,
) -> list[Chip]:
    """Read "white2", "W2", "2-white", "2x blue1", "two pumpkins" and the like, in order.

    Where just one reading of "green" or "b1" is `among` the chips that make sense here, that one is meant.
    A misspelt name is taken only if there are `notes` to say so in. `in_play` is all the chips of the game.
    """
    chips: list[Chip] = []
    for mention in _mentions(text, notes, in_play, [*CHIPS, *among] if in_play is None else in_play):
        kinds, count = mention.kinds, mention.count
        if mention.or_value is not None:
            colours = " or ".join(dict.fromkeys([chip.colour for chip in kinds]))
            readings = f"{mention.or_value.name} or {count} {colours} chips (write {count}x {kinds[0].name})"
            raise Ambiguous(Reason.AMBIGUOUS, text=echo(mention.typed), readings=readings)
        likely = [chip for chip in kinds if chip in among]
        if in_play is None and not likely:  # no game is known, so a pumpkin is the base game's
            likely = [chip for chip in kinds if chip in CHIPS]
        if len(kinds) > 1 and len(likely) != 1:
            readings = " or ".join([chip.name for chip in kinds])
            raise Ambiguous(Reason.AMBIGUOUS, text=echo(mention.typed), readings=readings)
        chips += [likely[0] if likely else kinds[0]] * count
    return chips


def read_mentions(
    text: str | Iterable[str], *, notes: list[str] | None = None, in_play: Collection[Chip] | None = None
) -> list[Mention]:
    """What `parse_chips` reads, with the values that were left out still open."""
    return _mentions(text, notes, in_play, CHIPS if in_play is None else in_play)


def _mentions(
    text: str | Iterable[str],
    notes: list[str] | None,
    in_play: Collection[Chip] | None,
    usual: Collection[Chip],
) -> list[Mention]:
    whole = text if isinstance(text, str) else ",".join(text)
    if len(whole) > LONGEST_TEXT:
        raise Malformed(Reason.TOO_LONG, limit=LONGEST_TEXT, unit="characters of chips")
    plain = in_colour_words(_REMARK.sub("", re.sub(r"[^\S\n]+", " ", fold(whole))), notes)
    if "white ones" in plain:
        note_reading(notes, "white ones", f"{WHITE}1")
        plain = plain.replace("white ones", f"{WHITE} 1s")
    for one in re.finditer(rf"\b(?:an?|the) ({_colour()}) one\b", plain):  # or a chip of any value
        if len(kinds := kinds_by_colour().get(one[1], ())) > 2:
            note_reading(notes, one[0], kinds[0].name)
    for pattern, meaning in _turns_of_phrase():
        plain = pattern.sub(meaning, plain)
    mentions: list[Mention] = []
    for piece in _SEPARATOR.split(_value_list().sub(_one_by_one, plain)):
        rest = " ".join(_FILLER.sub(" ", piece).split())
        if re.fullmatch(rf"(?:\d {_colour()}s?(?: |$)){{2,}}", rest):  # each number comes before its colour
            mentions += [
                _read_item(item, in_play, usual)
                for each in re.findall(r"\d \w+", rest)
                if (item := _item().match(each))
            ]
            continue
        while rest and not _NO_CHIPS.fullmatch(rest):
            item = _item().match(rest)
            if item is None:
                raise Malformed(Reason.UNKNOWN_CHIP, text=echo(rest))
            mentions.append(_read_item(item, in_play, usual))
            rest = rest[item.end() :]
    if sum([mention.count for mention in mentions]) > MOST_CHIPS:
        raise Malformed(Reason.TOO_LONG, limit=MOST_CHIPS, unit="chips")
    # Nobody counts one colour twice, so in "2 white, 1 orange, 3 white" the numbers are values.
    unsure = [mention.or_value.colour for mention in mentions if mention.or_value is not None]
    if len(set(unsure)) < len(unsure):
        return [each if each.or_value is None else Mention(each.typed, (each.or_value,)) for each in mentions]
    return mentions


def with_whites_named(text: str, notes: list[str]) -> str:
    """Folded text in which a number on its own is a white, as in "a 3, two 2s, orange": players count those.

    In "green 1, 2" it is another green, unless the list has already called a white by its number.
    """
    said, before, is_habit = "", "", False
    for piece in re.split(f"({_SEPARATOR.pattern})", text):
        bare = _BARE.fullmatch(piece.strip())
        if bare and (is_habit or not _may_go_on(before)):
            count = f"{bare['count']} " if bare["count"] else ""
            values = re.findall(NUMBER, bare["values"] or bare["value"])
            piece, is_habit = "".join([f" {count}{WHITE}{read_number(each)} " for each in values]), True
        elif bare and not re.search(r"[a-z]s[ :(]+\d", before):
            note_reading(notes, piece, f"a chip of the same colour as {echo(before)}")
        elif not bare and piece.strip() and not _SEPARATOR.fullmatch(piece):
            before = piece.strip()
        said += piece
    notes += [_BARE_NOTE] if is_habit and _BARE_NOTE not in notes else []
    return said


def _may_go_on(chip: str) -> bool:
    """Whether a number after these words may be another value of their colour."""
    colours = [kinds_by_colour().get(word.rstrip("0123456789")) for word in plain_words(chip)]
    return re.search(r"\d", chip) is not None and not any([kinds and len(kinds) < 3 for kinds in colours])


def _colour() -> str:
    letters = "".join([letter for letter, colours in LETTERS.items() if colours[0] in kinds_by_colour()])
    return f"(?:{'|'.join(kinds_by_colour())}|[{letters}])"


@cache
def _item() -> re.Pattern[str]:
    return re.compile(
        rf"(?:(?P<count>{NUMBER}) ?(?P<times>[x*])? ?)??(?:(?P<before>{NUMBER})-)?"
        rf"(?P<colour>{_colour()})(?P<plural>s)?(?![a-z])"
        rf"(?:[_:-]?(?P<glued>\d{{1,4}})"
        rf"| ?[:(-]? ?(?P<after>{NUMBER})(?!\d|-[a-z]|[x*] ?[a-z]| [x*] [a-z])\)?)?s?"
        rf"(?: ?\(?[x*] ?(?P<repeat>\d{{1,4}})\)?)? ?"
    )


@cache
def _turns_of_phrase() -> list[tuple[re.Pattern[str], str]]:
    bare = rf"({_colour()})\b(?![ :(-]*{NUMBER})"  # with no value after it
    rewrites = [
        (r"\b(two|three|four)s\b", r"\1"),
        *[(rf"\b{word}n?\b", f"{value}er") for word, value in CHIP_VALUES.items()],
        (rf"\ball (?:of )?(?:the |my )?(?={NUMBER})", ""),
        (rf"(^|[,;] ?|\band )({NUMBER}) (\d) ({_colour()})s\b(?![ :(-]*{NUMBER})", r"\1\2 \3-\4"),
        (r"\b(?:(?:pair|couple) of|both)\b", "2x"),
        (r"\btwice\b", "x2"),
        (rf"\b({NUMBER})[ -]?(?:er|chip|valued?|point|pip)[ -]{bare}", r"\1-\2"),
        (rf"\b(?:an?|another|the|my|eine?[nr]?|value|level|size)[ -]({NUMBER}) {bare}", r"\1-\2"),
        (r"(?<=\d)(?:er|-chips?)\b", ""),
    ]
    return [(re.compile(pattern), meaning) for pattern, meaning in rewrites]


@cache
def _value_list() -> re.Pattern[str]:
    """Such as "whites 1, 2 and 3" or "two greens (1, 4)". A number before another colour is no part of it."""
    value = rf"\d(?!\d| ?[x*-]| ?{_colour()}s?(?![a-z]))"
    return re.compile(
        rf"(?:\b(?P<count>{NUMBER}) ?x? ?)?(?<![a-z])(?P<colour>{_colour()})(?P<plural>s)?[ :(]{{0,3}}"
        rf"(?P<values>\d(?:(?: ?[,+/&] ?|,? and | ){value})+)\)?"
    )


def _one_by_one(listed: re.Match[str]) -> str:
    values = re.findall(r"\d", listed["values"])
    if listed["count"] and not (listed["plural"] and read_number(listed["count"]) == len(values)):
        return listed[0]
    return ", ".join([listed["colour"] + value for value in values]) + ","


def read_number(word: str) -> int:
    return NUMBERS[word] if word in NUMBERS else int(word)


def _read_item(item: re.Match[str], in_play: Collection[Chip] | None, usual: Collection[Chip]) -> Mention:
    typed = item[0].strip()
    colours = LETTERS.get(item["colour"], (item["colour"],))
    every = [chip for colour in colours for chip in kinds_by_colour()[colour]]
    values = [read_number(word) for word in (item["before"], item["glued"], item["after"]) if word]
    count = read_number(item["count"] or "1") * read_number(item["repeat"] or "1")
    if len(values) > 1:
        raise Malformed(Reason.UNKNOWN_CHIP, text=echo(typed))
    named = [chip for chip in every if not values or chip.value == values[0]]
    if not named and not every[0].printed:
        hint = f" Write just {every[0].name}, which has no printed value, or 2x {every[0].name} for two."
        raise Malformed(Reason.UNKNOWN_NAME, text=echo(typed), kind="a chip", hint=hint)
    if not named:
        known = [chip for chip in every if chip in usual] or every
        listed = ", ".join([str(chip.value) for chip in known if chip.colour == colours[0]])
        raise Malformed(
            Reason.NO_SUCH_VALUE, chip=f"{colours[0]}{values[0]}", colour=colours[0], values=listed
        )
    kinds = tuple([chip for chip in named if in_play is None or chip in in_play])
    if not kinds:
        raise Malformed(Reason.NOT_IN_GAME, chip=named[0].name, takes=named[0].takes)
    may_be_value = (item["count"] or "").isdigit() and not (values or item["times"] or item["plural"])
    if may_be_value and len([chip for chip in kinds if chip in usual]) > 1:
        return Mention(typed, kinds, count, next((chip for chip in kinds if chip.value == count), None))
    return Mention(typed, kinds, count)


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
