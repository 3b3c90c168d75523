"""Follows a game from what is told: facts settle the engine's steps, and a later fact pushes past missing ones."""

from copy import deepcopy

from quacks_engine import (
    DRAW,
    FLASK,
    STOP,
    TABLE,
    Chip,
    Game,
    IllegalMove,
    Move,
    Refusal,
    View,
    amend,
    buy,
    chip_named,
    choose,
    spend_rubies,
)
from quacks_engine.steps.questions import LOWEST_DRAW
from quacks_engine.text.refusals import Reason
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real import glances
from quacks_mcp.tables.real.answers import answer_from, fact_wanted, need_of
from quacks_mcp.tables.real.assumptions import explain
from quacks_mcp.tables.real.defaults import assume, assume_no_card, count_is_unsure
from quacks_mcp.tables.real.heard import Heard
from quacks_mcp.tables.real.moment import (
    awaits_card,
    followed_seats,
    friends_of,
    has_brewed,
    has_drawn,
    passed,
    reached,
)
from quacks_mcp.tables.real.options import answer_implied, answers_fitting, settle_unlisted
from quacks_mcp.tables.real.told import CLOSING, FLASK_USED, NO_CARD, NO_ROLL, Told

_PUT_RIGHT = "None of it was entered. Use correct: undo for an earlier slip, add for a chip that I missed."
_BEYOND_MEANS = (Reason.TOO_DEAR, Reason.TOO_FEW_RUBIES, Reason.FLASK_FULL)
_SPENT_IN = {"bought": "shopping", "spent": "rubies"}
NOT_COUNTED = "The die was not counted: by my facts no roll was due. If it was, use correct."


class ImpossibleChip(Refused):
    """It is not in the bag, or the pot could take no more."""


def late_key(round_: int, seat: int, closing: bool) -> str:
    return f"{round_} {seat} {'closing' if closing else 'opening'}"


class Follower:
    """`late` holds facts that were told after their step. They are used where something would be assumed."""

    def __init__(self, game: Game, heard: Heard) -> None:
        self.game, self.heard = game, heard
        self.late: dict[str, Told] = {}
        self.replaying = False  # what was accepted once is not refused for a miscount now
        self.checked: Told | None = None  # late facts that have not been accepted before
        self.remarks: list[tuple[int, str]] = []
        self.notices: list[tuple[int, str]] = []  # remarks fit for people, with no tool's name in them
        self.unexplained: list[str] = []  # chips of a replay that nothing accounts for any more
        self._until = 0  # the round that the table has moved on to
        self._scores: dict[str, int] = {}  # given in this call, and true once its other facts have acted
        self._speaker = TABLE
        self._skipped: set[str] = set()
        self._bag_before: dict[Chip, int] = {}
        self._drew: set[int] = set()  # the seats that have drawn in this call
        self._uses_all_late = False

    def copy(self) -> "Follower":
        twin = Follower(self.game.copy(), deepcopy(self.heard))
        twin.remarks, twin.notices, twin.late = self.remarks.copy(), self.notices.copy(), deepcopy(self.late)
        return twin

    def take(self, seat: int, told: Told) -> None:
        """Take facts, now or ahead of being asked, and run on as far as they reach."""
        self.catch_up(told.round)
        told, own = told.copy(), self.heard.seats[seat]
        self._speaker, self._bag_before = seat, View(self.game, seat).bag
        self._skipped, self._drew = set(), set()
        self.heard.card = told.card or self.heard.card
        if (own.chips or own.then_stop) and told.speaks_of("chips", "then_stop"):
            raise Refused("Your last chips are waiting for another guest. Report their move first.")
        scores, seen = told.scores, told.take("card", "scores", *glances.SEEN)
        told.skips += seen.skips
        self._scores = scores.copy()
        glances.see(self.game, self.heard, seen)
        own.add(told)
        self.advance()
        self._take_scores()
        self.advance()
        own = self.heard.seats[seat]
        if self.game.over:
            glances.end_without(self.game, self.heard, seat, seen.skips + own.skips)
        own.skips = [fact for fact in own.skips if fact not in self._skipped and fact in CLOSING]
        self.remarks += [(seat, line) for line in glances.disagreements(self.game, scores)]

    def catch_up(self, round_: int) -> None:
        """Settle all that is open in earlier rounds."""
        self._until = round_
        self.advance()

    def advance(self) -> None:
        while self._for_table() or any([self._try_for_seat(seat) for seat in followed_seats(self.game)]):
            pass

    def use_all_late(self) -> None:
        self._uses_all_late = True
        self.advance()
        self._uses_all_late = False

    def waits_for_a_guest(self, seat: int) -> bool:
        game = self.game
        return not (game.over or need_of(game, self.heard, seat) or View(game, seat).kind)

    def drop_unused(self) -> None:
        """Nothing waits for a later step than the one that was meant."""
        game = self.game
        for seat in followed_seats(game):
            own = self.heard.seats[seat]
            if not self.waits_for_a_guest(seat):
                unused = own.take("option", "chips", "offered", "then_stop", "pauses", "presses")
                stop = (
                    ["the stop"] if unused.then_stop and not has_brewed(game, seat) and unused.pauses else []
                )
                if words := unused.option + unused.chips + stop:
                    self.notices.append((seat, f"Paused. Not yet used, so give again: {', '.join(words)}."))
            if reached(game, "brewing") and not passed(game, "brewing"):
                own.take("rats", "lowest")
            if reached(game, "ruby"):
                self._drop_glances(seat)

    def _drop_glances(self, seat: int) -> None:
        if set(self.heard.seats[seat].take("die", "neighbour_blacks", "neighbour_exploded").die) - {NO_ROLL}:
            self.remarks.append((seat, NOT_COUNTED))

    # The table

    def _for_table(self) -> bool:
        game, heard = self.game, self.heard
        if not awaits_card(game):
            return False
        if not game.round:
            game.deal(TABLE, "0")  # who starts matters only among guests, and can be corrected
            return True
        if any([self._turn_round(seat) for seat in followed_seats(game)]):
            return True
        moved_on = self._until > game.round or any(
            [own.speaks_of("card", "chips", "then_stop", *_SPENT_IN) for own in heard.seats]
        )
        if heard.card is None and not moved_on:
            return False
        late = self.late.get(late_key(game.round, TABLE, False), Told()).take("card")
        card, heard.card = late.card or heard.card, None
        if card is None:
            assume_no_card(game, heard)
        elif card == NO_CARD:
            amend.pass_over(game, TABLE)
            amend.carry_on(game)
        else:
            if card in game.cards_seen:
                if not self.replaying:
                    title = game.content.cards[card].title
                    raise Refused(
                        f"{title} was turned in an earlier round. correct with card overrules that."
                    )
                amend.return_card(game, card)
                amend.carry_on(game)
            game.deal(TABLE, card)
        if game.rules.card.may_score(game.options.test_tubes):
            heard.scored = []  # those from before the card are out of date
        return True

    def _take_scores(self) -> None:
        scores, self._scores = self._scores, {}
        glances.take_scores(self.game, self.heard, scores)

    # A seat

    def _try_for_seat(self, seat: int) -> bool:
        """A slip in what one guest said earlier must not refuse another's call."""
        try:
            return self._turn_round(seat) or self._for_seat(seat)
        except (Refused, Refusal) as refusal:
            if seat == self._speaker or self.heard.seats[seat].is_empty():
                raise
            self.heard.seats[seat] = Told(self.game.round)
            why = str(refusal).removesuffix(_PUT_RIGHT)
            self.notices.append((seat, f"The rest of your report was dropped: {why}".strip()))
            return True

    def _turn_round(self, seat: int) -> bool:
        """Make what was bought or spent at a step that the rules went past, and forget the round before."""
        game, own = self.game, self.heard.seats[seat]
        self.heard.note_own_score(game)
        lately = [self.late.get(late_key(round_, seat, True)) for round_ in (game.round - 1, game.round)]
        for told in [own, *filter(None, lately)]:
            for fact, phase in _SPENT_IN.items():
                if getattr(told, fact) is not None and (told.round < game.round or passed(game, phase)):
                    self._spend(seat, told, fact, in_time=False)
                    return True
        if own.round < game.round:
            self._drop_glances(seat)
            own.take("then_stop")
            own.round, own.skips = game.round, []
        return False

    def _for_seat(self, seat: int) -> bool:
        game, own, view = self.game, self.heard.seats[seat], View(self.game, seat)
        if view.phase == "brewing":
            self.heard.scored = []
        if not view.kind:
            return False
        fact = fact_wanted(view)
        late = self.late.get(late_key(game.round, seat, has_brewed(game, seat)), Told())
        if view.kind == "question" and not reached(game, "brewing"):
            self._take_scores()
        if (fact == "rats" and late.rats is not None and self._use(view, late)) or self._use(view, own):
            return True
        pushed = self._is_pushed(view, fact)
        if pushed and view.kind == "question" and not reached(game, "brewing"):
            scores = self.late.get(late_key(game.round, TABLE, False), Told()).take("scores").scores
            glances.take_scores(game, self.heard, scores)
        if (pushed or self._uses_all_late) and self._use(view, late):
            return True
        if pushed:
            closing = self.late.get(late_key(game.round, seat, True), Told())
            assume(game, self.heard, seat, shops=bool(own.bought or closing.bought))
        return pushed

    def _is_pushed(self, view: View, fact: str) -> bool:
        """Whether something was told that comes after the open step, or this step was skipped outright."""
        own = self.heard.seats[view.seat]
        if skipped := {fact, "scores" if fact == "rats" else fact} & set(own.skips):
            self._skipped |= skipped if view.seat == self._speaker else set()
            own.skips = [other for other in own.skips if other != "option"]
            return True
        if self._until > view.round:
            return True
        if view.kind in ("buy", "rubies"):
            return view.kind == "buy" and own.speaks_of("spent")
        if own.speaks_of(*_SPENT_IN) or (own.presses and own.option and has_drawn(self.game, view.seat)):
            return True
        if view.kind == "brew":
            return False
        brews_on = bool(own.chips or own.then_stop) and not has_brewed(self.game, view.seat)
        brews_on = brews_on and not (own.pauses and view.seat in self._drew)
        return brews_on or (bool(own.option) and view.kind != "choice")

    def _use(self, view: View, told: Told) -> bool:
        """Settle the seat's open step from these facts, if they can."""
        game, seat = self.game, view.seat
        faces = [face for face in told.die if face != NO_ROLL]
        if view.kind == "question":
            return self._answer(view, told)
        if view.step == "roll" and faces:
            told.die.remove(faces[0])
            game.deal(seat, faces[0])
        elif view.step == "peek":
            return self._look(view, told)
        elif view.kind == "choice":
            for answer in (answers := answers_fitting(told.option, view)):
                game.play(seat, choose(answer))
            return bool(answers)
        elif view.step == "draw" and told.chips:
            self._draw(view, told)
        elif view.kind == "brew" and (told.chips or told.then_stop):
            self._take_turn(view, told)
        elif view.kind in ("buy", "rubies") and getattr(told, fact_wanted(view)) is not None:
            self._spend(seat, told, fact_wanted(view), in_time=True)
        else:
            return False
        return True

    def _answer(self, view: View, told: Told) -> bool:
        game, rats = self.game, told.rats
        answer = answer_from(told, game, self.heard, view.seat)
        if answer is None and (answer := answer_implied(told.option, view)) is None:
            return False
        if rats is not None and told.rats is None:
            self.heard.note_rats(game, view.seat, rats)
        game.answer(view.seat, answer)
        return True

    def _look(self, view: View, told: Told) -> bool:
        game, seat = self.game, view.seat
        if view.source and view.source.question == LOWEST_DRAW and friends_of(game):  # only the sums matter
            count = view.brew().steps[-1].count
            if len(told.offered) >= count:  # fewer are a crow skull's, later in the same report
                del told.offered[:count]
            amend.show_only(game, seat, ())
            amend.carry_on(game)
        elif told.offered:
            chip = chip_named(told.offered.pop(0))
            self._find_in_bag(seat, chip)
            game.deal(seat, chip)
        else:
            return settle_unlisted(game, seat, told.option, lambda chip: self._find_in_bag(seat, chip))
        return True

    def _take_turn(self, view: View, told: Told) -> None:
        game, seat = self.game, view.seat
        if not told.chips:
            told.then_stop = False
            game.play(seat, STOP)
        elif told.chips[0] == FLASK_USED:
            del told.chips[0]
            if not view.flask and (self.replaying or count_is_unsure(self.heard, seat)):
                amend.set_belongings(game, seat, {"flask": True})
                amend.carry_on(game)
            game.play(seat, FLASK)
        else:
            self._find_in_bag(seat, chip_named(told.chips[0]))
            game.play(seat, DRAW)

    def _draw(self, view: View, told: Told) -> None:
        game, seat, chip = self.game, view.seat, chip_named(told.chips.pop(0))
        self._find_in_bag(seat, chip)
        brew, was_brewing, round_ = view.brew(), not has_brewed(game, seat), game.round
        brew.deal(chip)
        self._drew.add(seat)
        game.deal(seat, chip)
        if was_brewing and (game.round > round_ or has_brewed(game, seat)):
            told.then_stop = False
            if told.chips[:1] == [FLASK_USED] and brew.exploded:
                raise IllegalMove(Reason.FLASK_AFTER_EXPLOSION)
            if told.chips:
                why = (
                    f"explodes the pot at {brew.white} white"
                    if brew.exploded
                    else "is the last that can be drawn"
                )
                card = " If the card raises the limit, give card too." if self._lacks_card(round_) else ""
                raise ImpossibleChip(
                    f"{chip.name} {why}, so {', '.join(told.chips)} cannot follow it.{card} {_PUT_RIGHT}"
                )

    def _lacks_card(self, round_: int) -> bool:
        return any([(each.fact, each.round) == ("card", round_) for each in self.heard.assumed])

    def _find_in_bag(self, seat: int, chip: Chip) -> None:
        """A chip that the count does not have may be one that something unreported gave."""
        view = View(self.game, seat)
        if view.bag.get(chip, 0) > view.shown.count(chip):
            return
        source = explain(self.heard.assumed_for(seat), chip.name)
        if source is None and not self.replaying:
            counts = self._bag_before if seat == self._speaker else view.bag
            bag = ", ".join([f"{count}x {other.name}" for other, count in counts.items()])
            raise ImpossibleChip(
                f"There would be no {chip.name} left in the bag, which by my count holds: {bag}. {_PUT_RIGHT}"
            )
        if source is None:
            self.unexplained.append(chip.name)
        else:
            self.notices.append(
                (seat, f"I take {chip.name} to come from round {source.round}'s {source.what}.")
            )
        amend.add_chip(self.game, seat, chip)
        amend.carry_on(self.game)

    def _spend(self, seat: int, told: Told, fact: str, *, in_time: bool) -> None:
        game, round_ = self.game, told.round
        move = move_of(told.take(fact))
        trusted = (self.replaying and told is not self.checked) or count_is_unsure(self.heard, seat)
        self.heard.settled.append(f"{round_} {seat} {fact}")
        if in_time:
            try:
                game.play(seat, move)
                return
            except IllegalMove as refusal:
                if refusal.reason is not Reason.SOLD_OUT and not (
                    trusted and refusal.reason in _BEYOND_MEANS
                ):
                    raise
                self.notices.append((seat, f"I entered that, although by my count: {refusal}"))
        elif move == Move(move.kind):
            self.remarks.append((seat, "There was nothing to spend, so that step was skipped."))
            return
        elif not trusted:
            raise Refused(
                f"That step has gone by: you had too few {'coins' if move.chips else 'rubies'} to spend."
            )
        amend.afford(game, seat, move)
        amend.carry_on(game)


def move_of(told: Told) -> Move:
    if told.spent is None:
        return buy(*[chip_named(name) for name in told.bought or ()])
    droplet, tubes, flask = told.spent
    return spend_rubies(droplet, tubes, bool(flask))
