"""Reading the answer to a choice as people type it, or the answers to several alike."""

import re

from quacks_engine import TRACK, Chip, Option, Refusal, View, choose, parse_chips, write_space
from quacks_engine.chips import CHIPS_BY_NAME, KNOWN_CHIPS
from quacks_engine.text.amounts import plural
from quacks_engine.text.glossary import is_chip_word, plain_words
from quacks_engine.text.refusals import echo
from quacks_engine.text.spelling import fold
from quacks_engine.text.words import describe_option, explain_option, list_chips
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.option_words import option_meant, telling_part

_REFUSING = ("none", "decline", "nothing", "neither", "pass", "no", "no_thanks", "skip")
_PUT_BACK = ["return", "keep"]
_ALL = re.compile(r"\b(?:them |the )?(?:all|both|rest|others?)\b")
_UNSURE = re.compile(r"\?|\b(?:not|forget|instead|rather)\b")  # what follows these is not read


def option_id(typed: str, view: View, ids: list[str] | None = None) -> str:
    """The id that was meant, allowing for case, yes and no, an option's own words and other names of a chip."""
    ids = [option.id for option in _on_offer(view)] if ids is None else ids
    plain = re.sub(r"(?<=[a-z])_(?=\d)", "", _plain(typed))  # "return white 3"
    plain = plain if plain in ids else _plain(typed).removesuffix("_it")
    if plain in ids:
        return plain
    if action := _action_named(plain, view):
        return action
    if plain in _REFUSING:
        return next(
            (id_ for id_ in ("decline", "none", "pass") if id_ in ids), "keep" if ids == _PUT_BACK else "none"
        )
    others = [id_ for id_ in ids[1:] if id_ != "no_more"]
    if plain == "yes" and (ids == _PUT_BACK or others in (["decline"], ["none"], ["pass"])):
        return ids[0]
    if quoted := _quoted(typed, view):
        return quoted
    try:
        chips = parse_chips(typed, [chip for chip in KNOWN_CHIPS if chip.name in ids])
    except Refusal:
        return typed
    return chips[0].name if len(chips) == 1 else typed


def _on_offer(view: View) -> list[Option]:
    return view.options or view.optional


def _quoted(typed: str, view: View) -> str:
    """The one option that is shown with these words: all of them, or else two or more in a row."""
    said = _words(typed)
    shown = {
        option.id: [_words(describe_option(option)), _words(explain_option(view, option))]
        for option in _on_offer(view)
    }
    quoted = said.replace(" it ", r" [a-z]+\d ")  # "place it as usual"
    part = re.compile(rf"\b(?:{said}|{quoted})(?!(?<=\d)\d)")  # "get 1" is no part of "get 16 coins"
    meant = [id_ for id_, texts in shown.items() if said in texts] or [
        id_ for id_, texts in shown.items() if " " in said and part.search(texts[0])
    ]
    return meant[0] if len(meant) == 1 else ""


def _words(text: str) -> str:
    return " ".join(re.findall(r"[a-z\d]+", fold(text)))


def _action_named(plain: str, view: View) -> str:
    """The one option meant by such words as "call the silver witch", by its effect's name, or by its chip."""
    core = re.sub(r"^(?:(?:call|use|take|place|get|choose|pick) )?(?:the )?", "", _words(plain))
    meant = []
    for option in _on_offer(view):
        verb, _, chip = option.id.partition("_")
        names = [option.id, chip] if verb in ("place", "use") and chip in CHIPS_BY_NAME else [option.id]
        asker = view.source if view.source and view.source.pool == option.id else None
        if effect := view.offered_by(option.id) or asker or view.content.effects.get(option.id):
            names += [f"{option.id} {effect.kind}", effect.kind, effect.id, effect.title]
        meant += [option.id] if core in [_words(name).removeprefix("the ") for name in names] else []
    return meant[0] if len(meant) == 1 else ""


def _plain(text: str) -> str:
    return re.sub(r"[\s-]+", "_", text.strip().lower())


def means_all(typed: str) -> bool:
    return bool(re.search(r"(?:\b|_)all\s*$", typed.lower()))


def read_answers(typed: str, view: View, *, loosely: bool = True) -> list[str]:
    """The ids meant by one answer, or by several such as "tubes, pot", "place all" or "keep red1, place red4".

    Several are tried on a copy first, because a tournament cannot take back the earlier ones. `loosely` also
    reads people's own words. A real table does that itself, since its words may answer another question.
    """
    single = option_id(typed, view)
    if not _on_offer(view) or single in [option.id for option in _on_offer(view)]:
        return [single]
    spaced = re.sub(r"_all\b", " all", typed.lower())
    parts = [part.strip() for part in re.split(r"[,;]|\b(?:and|then)\b", spaced) if part.strip()]
    if waiting := _set_aside(view):
        parts = _chip_by_chip(parts, waiting, view)
    game = view.game()
    trial = View(game, view.seat)
    answers: list[str] = []
    for part in parts:
        if answers and trial.source and trial.source is view.offered_by(answers[0]):
            view = View(game.copy(history=False), view.seat)  # an optional action's own question
        if not _is_alike(trial, view):
            raise Refused(f"There is only {plural(len(answers), 'answer')} to give now, not {echo(typed)}.")
        while _is_alike(trial, view):
            answer = option_id(_ALL.sub("", part).strip() or part, trial)
            answers.append(_in_own_words(answer, trial) if loosely else answer)
            game.play(view.seat, choose(answers[-1]))
            if not _ALL.search(part):
                break
    return answers or [single]


def _in_own_words(answer: str, view: View) -> str:
    """A move cannot be taken back, so the words must name the option, and say nothing that it does not."""
    options = _on_offer(view)
    if answer in [option.id for option in options] or _UNSURE.search(fold(answer)):
        return answer
    if not (meant := option_meant(answer, options)):
        return answer
    names = plain_words(meant.id) + ["back"] * (meant.id in ("none", "return"))
    said = telling_part(answer) + [word for word in plain_words(answer) if word in ("pay", "spend")]
    chips = [*filter(is_chip_word, said)] if any(map(is_chip_word, names)) else []
    is_named = chips or any([word in names and not word.isdigit() for word in said])
    known = {"place", "put", *names, *chips, *plain_words(describe_option(meant))}
    return meant.id if is_named and known.issuperset(said) else answer


def how_to_answer_several(view: View) -> str:
    """Empty, unless more of the same choice follow the open one."""
    first, last = view.options[0].id, view.options[-1].id
    if waiting := _set_aside(view):
        if len(waiting) == 1:
            return ""
        example = f"'{first} all' or '{first} {waiting[0].name}, {last} the rest'"
        brew = view.brew()
        for _ in waiting:
            brew.play(choose(first))
        return (
            f"After it: {list_chips(waiting[1:])}. One option can settle them all, such as {example}. "
            f"With all placed, you score {write_space(TRACK[brew.space()])}."
        )
    held = view.held.get(view.source.pile, ()) if view.source and view.step == "brew_choice" else ()
    if len(held) > 2:
        return f"One option can name several in order, such as '{first}, {last}'."
    if view.step != "choice":
        return ""
    game = view.game()
    game.play(view.seat, choose(first))
    following = View(game, view.seat)
    if _is_alike(following, view) and following.options[0].id == first:
        return (
            f"More of these follow. One option can settle them, such as '{first} all' or '{first}, {last}'."
        )
    return ""


def _is_alike(trial: View, view: View) -> bool:
    return trial.step == view.step and trial.source is view.source


def _set_aside(view: View) -> list[Chip]:
    """The chips beside the pot that are being settled, in the order in which they are asked about."""
    settling = view.step == "brew_choice" and view.source is not None and view.source.sets_aside()
    return list(reversed(view.brew().aside)) if settling else []


def _chip_by_chip(parts: list[str], waiting: list[Chip], view: View) -> list[str]:
    """Answers that name their chips, put into the order of `waiting`. The others fill the gaps."""
    ids = [option.id for option in view.options]
    named: dict[int, str] = {}
    unnamed: list[str] = []
    verb = ""
    for part in parts:
        word, _, rest = part.partition(" ")
        if _ALL.search(part) or (word in ids and rest in ("", "it")) or not (verb or word in ids):
            unnamed.append(part)
            continue
        verb, chips = (word, rest) if word in ids else (verb, part)  # "place red4 and red2"
        for chip in parse_chips(chips, waiting):
            places = [place for place, other in enumerate(waiting) if other is chip and place not in named]
            if not places:
                raise Refused(
                    f"The chips beside your pot are {list_chips(waiting)}: one {chip.name} too few."
                )
            named[places[0]] = verb
    ordered = []
    for place in range(max(named, default=-1) + 1):
        if place in named:
            ordered.append(named[place])
        elif not unnamed:
            raise Refused(f"{waiting[place].name} is asked about first, so say what happens to it too.")
        else:
            ordered.append(_ALL.sub("", unnamed[0]) if _ALL.search(unnamed[0]) else unnamed.pop(0))
    is_complete = len(ordered) == len(waiting)
    return ordered + [part for part in unnamed if not (is_complete and _ALL.search(part))]
