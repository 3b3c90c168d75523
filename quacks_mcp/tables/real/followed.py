"""A real table's game, with all that is known beside it and what one call has to say about it."""

from collections import Counter

from quacks_engine import TABLE, Chip, Game, View, amend, choose
from quacks_engine.text.refusals import echo
from quacks_engine.text.words import title_of
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.assumptions import FOR_GOOD, Assumed, explain
from quacks_mcp.tables.real.heard import Heard
from quacks_mcp.tables.real.moment import has_brewed
from quacks_mcp.tables.real.options import answers_fitting
from quacks_mcp.tables.real.told import Told

PUT_RIGHT = "None of it was entered.\nUse correct: undo for an earlier slip, add for a chip that I missed."


class ImpossibleChip(Refused):
    """It is not in the bag, or the pot could take no more."""


def late_key(round_: int, seat: int, closing: bool) -> str:
    return f"{round_} {seat} {'closing' if closing else 'opening'}"


def _reading(typed: str, answers: list[str], view: View, *, is_late: bool) -> str:
    asker = view.offered_by(answers[0]) or view.source
    what = f" for {title_of(asker)}" if asker else ""
    if is_late:  # a round can have the same choice twice
        what += f", {'after' if has_brewed(view.game(), view.seat) else 'before'} round {view.round}'s stop"
    return f"{echo(typed)} read as {', '.join(answers)}{what}"


class Followed:
    """`late` holds facts that were told after their step. They are used where something would be assumed."""

    def __init__(self, game: Game, heard: Heard) -> None:
        self.game, self.heard = game, heard
        self.late: dict[str, Told] = {}
        self.replaying = False  # what was accepted once is not refused for a miscount now
        self.checked: Told | None = None  # late facts that have not been accepted before
        self.remarks: list[tuple[int, str]] = []
        self.notices: list[tuple[int, str]] = []  # remarks fit for people, with no tool's name in them
        self.unexplained: list[str] = []  # chips of a replay that nothing accounts for any more
        self.speaker = TABLE
        self.bag_before: dict[Chip, int] = {}  # the speaker's, before this call
        self.drew: set[int] = set()  # the seats that have drawn in this call
        self.acted_early = False  # an optional action was taken with some of this call's chips still to come

    def remark(self, seat: int, line: str) -> None:
        self.remarks.append((seat, line))

    def notice(self, seat: int, line: str) -> None:
        self.notices.append((seat, line))

    def late_for(self, seat: int) -> Told:
        """Options that might be for either half of the round pass to the second once the first is over."""
        keys = [late_key(self.game.round, seat, closing) for closing in (False, True)]
        self.late |= {key: Told(self.game.round) for key in keys if key not in self.late}
        opening, closing = [self.late[key] for key in keys]
        if seat == TABLE or not has_brewed(self.game, seat):
            return opening
        if opening.presses:
            closing.option, opening.option = closing.option + opening.option, []
        return closing

    def choose(self, view: View, named: list[str]) -> bool:
        """Take the first of these options that fits out of the list, and play it."""
        given = named.copy()
        if not (answers := answers_fitting(named, view)):
            return False
        typed = next(iter(Counter(given) - Counter(named)))
        is_late = any([named is told.option for told in self.late.values()])
        if is_late or [typed] != answers:
            self.heard.readings.append(f"{view.seat} {_reading(typed, answers, view, is_late=is_late)}")
        for answer in answers:
            self.game.play(view.seat, choose(answer))
        return True

    def find_in_bag(self, seat: int, chip: Chip) -> None:
        """A chip that the count does not have may be one that something unreported gave."""
        view = View(self.game, seat)
        if view.bag.get(chip, 0) > view.shown.count(chip):
            return
        right = self.game.players[seat - 1]
        if chip in self.game.rules.receivers and not right.followed:
            self.notice(seat, f"I take it that {right.name} passed you a {chip.name}.")
            friend = self.heard.friends[right.seat]
            friend.passed = [*friend.passed, view.round]
        elif source := explain(self.heard.assumed_for(seat), chip.name):
            self.notice(seat, f"I take {chip.name} to come from round {source.round}'s {source.what}.")
        elif self.replaying:
            self.unexplained.append(chip.name)
            what, text = f"gain of {chip.name}", f"you own a {chip.name} that nothing explains"
            self.heard.assumed.append(Assumed(seat, view.round, "", False, what, text, FOR_GOOD))
        else:
            counts = self.bag_before if seat == self.speaker else view.bag
            bag = ", ".join([f"{count}x {other.name}" for other, count in counts.items()])
            raise ImpossibleChip(
                f"There would be no {chip.name} left in the bag, which by my count holds: {bag}. {PUT_RIGHT}"
            )
        amend.add_chip(self.game, seat, chip)
        amend.carry_on(self.game)
