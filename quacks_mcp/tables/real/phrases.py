"""Reading what only comes up at a real table: not knowing, the die's faces, and rubies spent."""

import re

from quacks_engine import Option
from quacks_engine.chips import ORANGE
from quacks_engine.effect import Effect
from quacks_engine.shop import RUBY_PRICE
from quacks_engine.steps.questions import Question
from quacks_engine.text.glossary import SYNONYMS, is_chip_word, is_none, is_unknown, plain_words
from quacks_engine.text.refusals import echo
from quacks_engine.text.spelling import fold
from quacks_engine.text.words import title_of
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.option_words import is_declining, option_meant
from quacks_mcp.tables.real.told import NO_ROLL

_AND = re.compile(r"\b(?:and|then|und|dann)\b|&|(?<=\w) ?\+(?! ?\d *$)")
_ABOUT_FLASK = (
    r"(?:i|used?|using|put|puts|took|threw|it|that|this|one|back|in|into|with|the|my|bag|on|for|away|right|so|but"
    r"|which|die|der|meine|mit|benutzt|zuruck)"
)
_FLASK = re.compile(
    rf"\(?\b(?:{_ABOUT_FLASK}(?<!\bone) ){{0,6}}(?:flask|{SYNONYMS['flask']})"
    rf"(?:((?: on| for)? (?:the|that) (?:big )?(?:white ?)?(?:[123]|one|two|three|white))"
    rf"|(?: {_ABOUT_FLASK}){{0,6}})\b[)!]?"
)
_NO_FLASK = re.compile(rf"\(?\b(?:no|without|didnt use|ohne) (?:the |my )?(?:flask|{SYNONYMS['flask']})\b\)?")
_FACES = {"1 point": "1_point", "2 point": "2_points", "1 ruby": "ruby", "1 droplet": "droplet"}
_FACES |= {"1 orange": "orange1", "1 no": NO_ROLL}
_OF_MY_CHIP = {"i", "my", "mine", "the", "a", "is", "was", "have", "had", "got", "black", "chip"}
_BOUGHT_WITH_RUBIES = {"tube": 1, "droplet": 0, "step": 0, "flask": 2, "refill": 2, "refilled": 2}


def is_skip(value: object) -> bool:
    if isinstance(value, list):
        return bool(value) and all([is_skip(each) for each in value])
    return isinstance(value, str) and is_unknown(value)


def is_stop(text: str) -> bool:
    return (
        re.fullmatch(
            r"(?:(?:i|ill|then|and) ){0,3}(?:stop(?:ped|ping)?|aufgehort)(?: here| there)?",
            fold(text).strip(),
        )
        is not None
    )


def parts_of(items: list[str]) -> list[str]:
    return [part for item in items for part in _AND.split(item) if part.strip()]


def around_flask(items: list[str]) -> list[str]:
    """The chips up to each use of the flask, and by turns the chip that it was used on, if that is named again."""
    parts = _FLASK.split(_NO_FLASK.sub("", fold(",".join(items))))
    return [re.sub(r"^ (?:on|for) ", "", part or "") for part in parts]


def read_die(items: list[str]) -> list[str]:
    """The faces rolled, with `NO_ROLL` for a roll that was not due."""
    faces = []
    for part in parts_of(items):
        words = [ORANGE if word in ("orange1", "o", "o1") else word for word in plain_words(_spaced(part))]
        shown = {word for word in words if word in ("point", "ruby", "droplet", "no") or is_chip_word(word)}
        numbers = [word for word in words if word.isdigit()] or ["?" if "points" in part.lower() else "1"]
        is_bare = (
            not shown and any(map(str.isdigit, words)) and len({*words} - {"roll", "a", "the", "i"}) == 1
        )
        face = " ".join([*numbers, *(["point"] if is_bare else shown)])
        if face not in _FACES:
            faces_are = "1 point, 2 points, ruby, droplet, orange or none"
            raise Refused(f"{echo(part)} is not on the die. Say {faces_are}.")
        faces.append(_FACES[face])
    return faces or [NO_ROLL]


def read_spent(items: list[str], price: int | None) -> list[int]:
    """Droplet steps, test tubes and refills, from such as "2 droplet steps" or "4 rubies on the droplet".

    `price` is what each costs, if that is certain.
    """
    counts = [0, 0, 0]
    for part in [part for part in parts_of(items) if not is_none(part)]:
        text = " ".join(plain_words(_spaced(part))).replace("double", "2")
        paid = re.search(r"(\d{1,2}|all(?: \w+)?) ruby", text)
        text = text.replace(paid[0], "") if paid else text
        kinds = {_BOUGHT_WITH_RUBIES[word] for word in text.split() if word in _BOUGHT_WITH_RUBIES}
        kinds -= {0} if 1 in kinds else set()  # "a tube step"
        numbers = [int(number) for number in re.findall(r"\d{1,2}", text)]
        if paid and not numbers:
            rubies, each = int(re.sub(r"\D", "", paid[1]) or 0), price or RUBY_PRICE
            numbers = [1 if rubies in (1, each) else 0 if rubies % each or not price else rubies // each]
        if len(kinds) != 1 or numbers[1:] or 0 in numbers or {"no", "keep"} & {*text.split()}:
            raise Refused(f"Cannot read {echo(part)} as spent. Say droplet, 2 droplets, tube, flask or none.")
        counts[kinds.pop()] += sum(numbers) or 1
    return [counts[0], counts[1], min(counts[2], 1)]


def _spaced(text: str) -> str:
    return re.sub(r"(?<=\d)(?=[a-z])|(?<=x)(?=\d)", " ", text.lower())


def _plain(text: str) -> str:
    return " ".join(plain_words(text))


def read_answer(typed: str, asking: list[Effect], every: list[Effect]) -> dict[str, int]:
    """By the question's name. Where several could be meant, the words can begin with the title or id of one."""
    plain = _plain(typed)
    for effect in every:
        for name in (effect.id, effect.question, effect.title):
            if plain.startswith(label := _plain(name) + " "):
                return read_answer(plain.removeprefix(label), [effect], [])
    fitting = {each.question: found for each in asking if (found := _answer(plain, each.asks)) is not None}
    if len(fitting) == 1:
        return fitting
    if not asking:
        raise Refused(
            f"{echo(typed)} answers no question that is open or was skipped.\nFor a choice, give option."
        )
    if fitting:
        labelled = " or ".join([f"'{each.id} {plain}'" for each in asking if each.question in fitting])
        raise Refused(f"{echo(typed)} could answer more than one question. Say {labelled}.")
    question = f"{asking[0].asks.words} ({title_of(asking[0])})"
    way = "Say yes or no. " if asking[0].asks.most == 1 else ""
    raise Refused(f"{echo(typed)} does not answer this: {question}\n{way}For a choice, give option.")


def answers(typed: str, effect: Effect) -> bool:
    return _answer(_plain(typed), effect.asks) is not None


def _answer(plain: str, question: Question) -> int | None:
    if re.fullmatch(r"\d{1,3}", plain):
        return int(plain) if int(plain) <= question.most else None
    if plain.split()[:1] == ["yes"] and question.most == 1:
        return 1
    if is_declining(plain):
        return 0
    meant = option_meant(plain, [Option(word, text=word) for word in question.answers])
    if meant:
        return question.answers.index(meant.id)
    said = {*plain.split()} - _OF_MY_CHIP
    labels = [{*plain_words(label)} - _OF_MY_CHIP for label in worded_answers(question)[1]]
    return next(
        (number for number, label in enumerate(labels) if said and said in (label, label - {"furthest"})),
        None,
    )


def worded_answers(question: Question) -> tuple[str, list[str]]:
    """A question's words without its numbered answers, and those by number. It may have none."""
    asking, _, listed = question.words.partition("? ")
    listed, _, rest = listed.partition(".")
    labels = dict(re.findall(r"(?:^|, )(\d) ([^,]+)", listed))
    return (f"{asking}?{rest}", [labels[key] for key in sorted(labels)]) if labels else (question.words, [])
