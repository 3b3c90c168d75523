"""Matching an option that someone names with a choice, which may come before or after it was named."""

import re
from collections.abc import Callable
from contextlib import suppress

from quacks_engine import Chip, Game, Option, Refusal, View, amend, choose
from quacks_engine.boxes.registry import EFFECTS
from quacks_engine.chips import CHIPS_BY_NAME
from quacks_engine.effect import Book
from quacks_engine.text.glossary import plain_words
from quacks_engine.text.spelling import names_meant
from quacks_engine.witches.witch import METALS, PENNIES
from quacks_mcp.tables.choices import option_id, read_answers
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.option_words import DECLINES, is_declining, option_for_book, option_meant, telling_part
from quacks_mcp.tables.real.answers import fact_wanted, is_offer
from quacks_mcp.tables.real.trials import MOST_TRIED, after_answer, after_option, chips_at_stake

_PARTS = re.compile(r"[,;:]\s*(?:then )?|\b(?:and|then)\b")
_GAP = re.compile(r" (?:for )?")
_MOST_GAPS = 8
_SPACE = re.compile(r"(?:settled? on (?:space )?|space[ _]|essence )(\d\d?)")


def answers_fitting(named: list[str], view: View) -> list[str]:
    """The ids meant by the first of these that answers the open choice or is an optional action.

    It is taken out of the list, or only its first part, as of "copper witch, then blue1".
    """
    for place, typed in enumerate(named if view.options or view.optional else ()):
        if found := _first_answers(typed, view):
            answers, named[place : place + 1] = found
            return answers
    return []


def _first_answers(typed: str, view: View) -> tuple[list[str], list[str]] | None:
    """With the words that are left for later choices."""
    cuts = _cuts(typed, _PARTS)
    # The most that fits, unless it begins with an id, or with an action that may ask a question of its own.
    is_list = view.optional or (cuts and cuts[0][0] in [option.id for option in view.options])
    gaps = _cuts(typed, _GAP)[:_MOST_GAPS]
    calls = view.kind != "brew" and (bool(view.optional) or view.step == "last_chance")
    is_named = option_id(typed, view) in [option.id for option in view.options or view.optional]
    # The whole must not swallow the next choice's answer.
    for first, rest in () if is_named else [*cuts, *gaps] if calls else () if is_list else cuts:
        answers, following = _in_turn(first, rest, view)
        if answers and (calls or following in plain_words(rest) or not _answers(rest, view)):
            return answers, [rest]
    for words, rest in [*cuts, (typed, "")][:: 1 if is_list else -1]:
        answers = _answers(words, view)
        miscounts = rest and (len(answers) < len(view.aside) or is_for_open_choice(rest, view))
        if answers and not (miscounts and is_for_open_choice(typed, view)):
            return answers, [rest] if rest else []
    # "My gold penny for a blue 4" is two choices, and a chip's two questions may come in the other order.
    for first, rest in [*gaps, *[cut[::-1] for cut in cuts if view.options]]:
        if answers := _in_turn(first, rest, view)[0]:
            return answers, [rest]
    return None


def _cuts(typed: str, between: re.Pattern[str]) -> list[tuple[str, str]]:
    return [
        (typed[: cut.start()].strip(), typed[cut.end() :].strip()) for cut in between.finditer(typed[:200])
    ]


def _in_turn(first: str, rest: str, view: View) -> tuple[list[str], str]:
    """The answer in `first`, and that in `rest`, if it is for another choice that follows."""
    answers = _answers(first, view)
    if len(answers) != 1 or rest.isdigit():
        return [], ""
    after = after_option(view, Option(answers[0]))
    is_other = {each.id for each in after.options} - {each.id for each in view.options}
    following = (
        _answers(rest, after) if is_other or (after.options and after.source is not view.source) else []
    )
    return (answers, following[0]) if following else ([], "")


def _answers(typed: str, view: View) -> list[str]:
    if not (options := view.options or view.optional):
        return []
    try:
        with suppress(Refusal):
            if (answers := read_answers(typed, view, loosely=False))[0] in [option.id for option in options]:
                return answers
    except Refused:
        if is_for_open_choice(typed, view):
            return []
    if _PARTS.search(typed) and view.aside:
        return []

    def names(option: Option) -> list[str]:
        effect = view.offered_by(option.id) or view.source
        return (
            [effect.id, effect.title, *effect.other_titles]
            if effect and option.id not in (*DECLINES, "no_more")
            else []
        )

    def is_spoken_of(option: Option) -> bool:
        """A witch is not called by "points" or "2", although her words have those."""
        is_call = view.source is not None and view.source.pool == option.id
        effect = view.source if is_call else view.offered_by(option.id)
        if effect is None or option.id.rpartition("_")[2] in CHIPS_BY_NAME:
            return True
        return bool({*plain_words(typed)} & {*plain_words(f"{option.id} {effect.kind} {effect.id}")})

    option = option_meant(typed, [*filter(is_spoken_of, options)], names)
    if not option and view.options and isinstance(view.source, Book):
        option = option_for_book(typed, options, view.source.colour)
    titles = {
        each: [EFFECTS[each.id].title, *EFFECTS[each.id].other_titles]
        for each in options
        if each.id in EFFECTS
    }
    # A patient, say, may be misspelt or named in part.
    meant = [option] if option else names_meant(typed, titles)[0]
    meant = meant or (names_meant(" ".join(telling_part(typed)), titles)[0] if titles else [])
    if len(meant) != 1:
        return []
    return [meant[0].id] * (2 if "both" in telling_part(typed) and _comes_again(view, meant[0]) else 1)


def _comes_again(view: View, option: Option) -> bool:
    """Whether the same choice follows at once, as for the second of two greens."""
    after = after_option(view, option)
    return after.source is view.source and option.id in [each.id for each in after.options]


def is_for_open_choice(typed: str, view: View) -> bool:
    """Whether it speaks of the chips beside the pot, and only fails to settle them."""
    return (
        view.step == "brew_choice"
        and bool(view.aside)
        and re.split(r"\W", typed.strip().lower())[0] in [o.id for o in view.options]
    )


def answer_implied(named: list[str], view: View) -> int | None:
    """The one answer to the open question that leads to a choice which one of these answers."""
    if not named or view.source is None or fact_wanted(view) not in ("neighbour_exploded", "answer"):
        return None
    fitting = [
        answer
        for answer in range(min(view.source.asks.most, MOST_TRIED) + 1)
        if (after := after_answer(view, answer)).source is view.source
        and answers_fitting(named.copy(), after)
    ]
    return fitting[0] if len(fitting) == 1 and fitting[0] else None


def take_lower_space(game: Game, view: View, answer: int, named: list[str]) -> bool:
    """The rules offer only the spaces worth settling on, but a person may take any that was reached."""
    source = view.source
    for typed in named if source and source.counters else ():
        space = _SPACE.fullmatch(typed.strip().lower())
        if space and amend.answer_within(view.game(), view.seat, answer, int(space[1])):
            named.remove(typed)
            amend.answer_within(game, view.seat, answer, int(space[1]))
            amend.carry_on(game)
            after = View(game, view.seat)
            if after.source is source and after.options:
                game.play(view.seat, choose(after.options[0].id))
            return True
    return False


def settle_unlisted(game: Game, seat: int, named: list[str], find_in_bag: Callable[[Chip], None]) -> bool:
    """Where chips are drawn to look at, naming the outcome will do without listing them."""
    view = View(game, seat)
    for typed in named:
        among = [chip.name for chip in view.bag]
        meant = option_id(typed, view, among)
        if meant not in among and meant != "none":
            meant = option_id(typed, view, [chip.name for chip in game.content.chips])
        if is_offer(view):
            shown = [
                *[Option(name, text=f"place {name}") for name in among],
                Option("none", text="put all back"),
            ]
            meant = (option_meant(typed, shown) or Option(meant)).id
        elif view.phase in ("before_brewing", "brewing"):
            continue  # the chips only move or wait, so no option tells what they were
        if meant in ("none", "decline"):
            named.remove(typed)
            amend.pass_over(game, seat)
            amend.carry_on(game)
            return True
        chip = next((chip for chip in game.content.chips if meant.startswith(chip.name)), None)
        if chip is None:
            continue
        if meant == chip.name and not is_offer(view):  # what is given when no chip can be used
            if chip not in _gained_unseen(view):
                continue
            named.remove(typed)
            amend.show_only(game, seat, ())
        else:
            if chip not in view.shown:
                try:
                    find_in_bag(chip)
                except Refused as refusal:
                    raise Refused(f"{chip.name} is not in the bag. {refusal}") from refusal
            named[named.index(typed)] = meant
            amend.show_only(game, seat, sorted({*view.shown, chip}))
        amend.carry_on(game)
        return True
    return False


def _gained_unseen(view: View) -> set[Chip]:
    trial = view.game()
    amend.show_only(trial, view.seat, ())
    trial.resume()
    return chips_at_stake(view, View(trial, view.seat), 0)


def penny_spent(typed: str, view: View) -> str:
    """The metal of the witch that these words call, if the seat has given up that penny."""
    held, words = view.counters.get(PENNIES.name), plain_words(typed)
    if not isinstance(held, list) or is_declining(typed) or "visit" in typed.lower():
        return ""
    return next((metal for metal in METALS if metal in words and metal not in held), "")


def refuse_option(typed: str, view: View) -> None:
    """Raise the refusal that the open choice has for this answer."""
    trial = view.game()
    for answer in read_answers(typed, view, loosely=False):
        trial.play(view.seat, choose(answer))
