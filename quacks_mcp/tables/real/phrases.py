"""Reading what only comes up at a real table: not knowing, the die's faces, and rubies spent."""

import re

from quacks_engine import Option
from quacks_engine.effect import Effect
from quacks_engine.steps.questions import Question
from quacks_engine.text.refusals import echo
from quacks_engine.text.spelling import fold
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.option_words import option_meant
from quacks_mcp.tables.real.told import NO_ROLL

_SKIP = re.compile(
    r"\?+|skip(?:ped| it| this| that)?"
    r"|(?:i )?(?:dunno|idk|(?:dont|do not|cant|cannot) (?:know|remember|recall|say|see|tell))"
    r"|(?:im )?(?:not sure|unsure)|unknown|no (?:idea|clue)|(?:i )?forg[eo]t(?:ten)?|keine ahnung|weiss (?:ich )?nicht"
)
_FACES = {
    "1_point": r"(?:1|one|single)(?: ?(?:point|pt|vp|punkt))?|point|vp",
    "2_points": r"(?:2|two)(?: ?(?:points?|pts?|vps?|punkte))?",
    "ruby": r"(?:1 |one )?(?:ruby|gem|rubin)",
    "droplet": r"(?:1 |one )?(?:droplet|drop|tropfen)(?: step| move| forward)?",
    "orange1": r"(?:1 |one )?(?:orange|pumpkin|kurbis|o)(?: ?1)?(?: chip)?",
    NO_ROLL: r"none|no|no roll|no die|false|nothing|didnt roll|did not roll|not rolled|not furthest",
}
_BOUGHT_WITH_RUBIES = (r"drop|step|tropfen", r"tube|reagenz", r"flask|refill|flasche|bottle")
_COUNTS = {"one": 1, "two": 2, "twice": 2, "three": 3, "four": 4, "five": 5}
_NOTHING = r"none|nothing|no|0|keep(?: them| all| (?:the |my )?rubies)?|kept(?: them)?|save|saved"


def _plain(text: str) -> str:
    return " ".join(re.sub(r"[_.!]", " ", fold(text[:200])).split())


def is_skip(value: object) -> bool:
    """Whether someone says, in place of a fact, that they do not know it."""
    if isinstance(value, list):
        return bool(value) and all([is_skip(each) for each in value])
    return isinstance(value, str) and _SKIP.fullmatch(_plain(value)) is not None


def is_nothing(words: list[str]) -> bool:
    return all([re.fullmatch(_NOTHING, _plain(word)) for word in words])


def read_die(words: list[str]) -> list[str]:
    """The faces rolled, with `NO_ROLL` for a roll that was not due."""
    faces = []
    for word in [part for each in words for part in re.split(r"\band\b|\bthen\b|&", each) if part.strip()]:
        plain = re.sub(r"^(?:an?|the) |victory |\+", "", _plain(word))
        face = next((face for face, pattern in _FACES.items() if re.fullmatch(pattern, plain)), None)
        if face is None:
            raise Refused(
                f"{echo(word)} is not on the die. Say 1 point, 2 points, ruby, droplet, orange or none."
            )
        faces.append(face)
    return faces or [NO_ROLL]


def read_spent(words: list[str]) -> list[int]:
    """Droplet steps, test tubes and refills, from such as "2 droplet steps", "tube" and "flask"."""
    counts = [0, 0, 0]
    for word in [part for each in words for part in re.split(r"\band\b|[&+]", each) if part.strip()]:
        plain = re.sub(r"(?:for |with )?\b\w+ rub(?:y|ies)\b(?: on| for)?", "", _plain(word))
        if is_nothing([word]):
            continue
        kinds = [kind for kind, pattern in enumerate(_BOUGHT_WITH_RUBIES) if re.search(pattern, plain)]
        kinds = [1] if kinds == [0, 1] else kinds  # "a tube step"
        number = re.search(rf"\d{{1,2}}|\b(?:{'|'.join(_COUNTS)})\b", plain)
        paid = re.search(r"\b(\w+) rubies", _plain(word))
        if (
            len(kinds) != 1
            or re.search(r"\b(?:no|not)\b", plain)
            or (paid and not number and paid[1] not in ("2", "two"))
        ):
            raise Refused(f"Cannot read {echo(word)} as spent. Say droplet, 2 droplets, tube, flask or none.")
        counts[kinds[0]] += (_COUNTS.get(number[0]) or int(number[0])) if number else 1
    return [counts[0], counts[1], min(counts[2], 1)]


def read_answer(typed: str, asking: list[Effect], every: list[Effect]) -> dict[str, int]:
    """By the question's name. Where several could be meant, the words can begin with the title or id of one."""
    plain = _plain(typed.replace(":", " "))
    for effect in every:
        for name in (effect.id, effect.question, effect.title):
            if plain.startswith(label := _plain(name.replace(":", " ")) + " "):
                return read_answer(plain.removeprefix(label), [effect], [])
    fitting = {each.question: found for each in asking if (found := _answer(plain, each.asks)) is not None}
    if len(fitting) == 1:
        return fitting
    if not asking:
        raise Refused("No question is open or was skipped, so there is nothing that this answers.")
    if fitting:
        labelled = " or ".join([f"'{each.id} {plain}'" for each in asking if each.question in fitting])
        raise Refused(f"{echo(typed)} could answer more than one question. Say {labelled}.")
    raise Refused(f"{echo(typed)} does not answer this: {asking[0].asks.words}")


def _answer(plain: str, question: Question) -> int | None:
    if re.fullmatch(r"\d{1,3}", plain):
        return int(plain) if int(plain) <= question.most else None
    if re.fullmatch(r"yes|true|ja", plain):
        return 1 if question.most == 1 else None
    if re.fullmatch(r"no|false|nein|none|nothing|neither", plain):
        return 0
    meant = option_meant(plain, [Option(word, text=word) for word in question.answers])
    return question.answers.index(meant.id) if meant else None
