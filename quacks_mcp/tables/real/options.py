"""Matching an option that someone names with a choice, which may come before or after it was named."""

from collections.abc import Callable
from contextlib import suppress

from quacks_engine import Chip, Game, Refusal, View, amend, choose
from quacks_mcp.tables.choices import option_id, read_answers
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.answers import fact_wanted, is_offer


def answers_fitting(named: list[str], view: View) -> list[str]:
    """The ids meant by the first of these that answers the open choice, which is then taken out of the list."""
    ids = [option.id for option in view.options]
    for typed in named:
        with suppress(Refused, Refusal):
            answers = read_answers(typed, view)
            if answers[0] in ids:
                named.remove(typed)
                return answers
    return []


def answer_implied(named: list[str], view: View) -> int | None:
    """A yes to the open question, if that leads to a choice which one of these answers."""
    if not named or fact_wanted(view) != "neighbour_exploded":
        return None
    trial = view.game()
    trial.answer(view.seat, 1)
    after = View(trial, view.seat)
    return 1 if after.source is view.source and answers_fitting(named.copy(), after) else None


def settle_unlisted(game: Game, seat: int, named: list[str], find_in_bag: Callable[[Chip], None]) -> bool:
    """Where chips are drawn to look at, naming the outcome will do without listing them."""
    view = View(game, seat)
    for typed in named:
        among = [chip.name for chip in view.bag]
        meant = option_id(typed, view, among)
        if meant not in among and meant != "none":
            meant = option_id(typed, view, [chip.name for chip in game.content.chips])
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


def _gained_unseen(view: View) -> list[Chip]:
    trial = view.game()
    amend.show_only(trial, view.seat, ())
    trial.resume()
    return [
        chip for chip in View(trial, view.seat).owned if View(trial, view.seat).owns(chip) > view.owns(chip)
    ]


def refuse_option(typed: str, view: View) -> None:
    """Raise the refusal that the open choice has for this answer."""
    trial = view.game()
    for answer in read_answers(typed, view):
        trial.play(view.seat, choose(answer))
