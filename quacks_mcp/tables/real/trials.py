"""What an answer would lead to, found by trying it on a copy. So no book, card or witch is known here by name."""

from collections import Counter
from collections.abc import Callable

from quacks_engine import Chip, Game, Option, View, amend, choose
from quacks_engine.chips import ORANGE1

MOST_TRIED = 3  # of a question's answers
_DEEPEST = 2  # choices in a row


def after_option(view: View, option: Option) -> View:
    game = view.game()
    game.play(view.seat, choose(option.id))
    return View(game, view.seat)


def after_answer(view: View, answer: int) -> View:
    game = view.game()
    game.answer(view.seat, answer)
    return View(game, view.seat)


def option_that(view: View, holds: Callable[[View], bool]) -> Option | None:
    """The first of the open choice's options, or of the optional actions, after which this holds."""
    return next((each for each in view.options or view.optional if holds(after_option(view, each))), None)


def outside_the_bag(view: View) -> Counter[Chip]:
    """The chips that wait beside the pot to be placed."""
    return Counter([*view.brew().aside, *[chip for pile in view.held.values() for chip in pile]])


def option_placing(view: View, chip: Chip) -> Option | None:
    """The way to place a chip that is not in the bag: one set aside, laid out or handed over by a witch."""
    waiting = outside_the_bag(view)[chip]
    for option in (view.options or view.optional) if waiting else ():
        if (
            option.id.rpartition("_")[2] == chip.name
            and outside_the_bag(after_option(view, option))[chip] < waiting
        ):
            return option
    return None


def is_granted_purchase(view: View) -> bool:
    return view.kind == "buy" and view.source is not None


def leads_to_purchase(view: View, depth: int = _DEEPEST) -> bool:
    """Whether a granted purchase is open, or the open choice can bring one."""
    options = view.options if view.step == "choice" and depth else ()
    return is_granted_purchase(view) or any(
        leads_to_purchase(after_option(view, each), depth - 1) for each in options
    )


def chips_at_stake(before: View, after: View, depth: int = _DEEPEST) -> set[Chip]:
    """The chips that the seat has gained or lost between the two, or could through the step that is now open."""
    had, has = (amend.chips_of_seat(view.game(), view.seat) for view in (before, after))
    if after.round != before.round:
        return {chip for chip in has - had if not chip.white}
    chips = {*(has - had), *(had - has)}
    if is_granted_purchase(after):
        chips |= {*after.prices}
    elif after.step == "roll":
        chips.add(ORANGE1)
    elif after.step == "choice" and depth:
        for option in after.options:
            chips |= chips_at_stake(before, after_option(after, option), depth - 1)
    return chips


def draws_due(game: Game, seat: int) -> int:
    """The chips that a seat which has stopped must draw before the die, if its open steps go as usual."""
    view = View(game, seat)
    while (
        view.round == game.round and view.phase not in ("die", "over") and view.kind in ("question", "choice")
    ):
        view = after_answer(view, 0) if view.kind == "question" else after_option(view, view.options[0])
    is_due = view.round == game.round and view.step == "draw"
    return [step.name for step in view.brew().steps].count("draw") if is_due else 0
