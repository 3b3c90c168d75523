"""Follows a game from what is told: facts settle the engine's steps, and a later fact pushes past missing ones."""

from functools import partial

from quacks_engine import TABLE, Game, Refusal, View, amend
from quacks_engine.track import rats_due
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.option_words import is_declining
from quacks_mcp.tables.real import drawing, glances, lots, spending
from quacks_mcp.tables.real.answers import ROLLS, answer_from, fact_wanted, is_furthest, question_of
from quacks_mcp.tables.real.defaults import assume, assume_no_card, doubt_the_card
from quacks_mcp.tables.real.followed import PUT_RIGHT, Followed, late_key
from quacks_mcp.tables.real.heard import Heard
from quacks_mcp.tables.real.moment import awaits_card, followed_seats, has_brewed, has_drawn, passed, reached
from quacks_mcp.tables.real.needs import need_of
from quacks_mcp.tables.real.options import answer_implied, take_lower_space
from quacks_mcp.tables.real.told import ACTION, CLOSING, GLANCES, NO_CARD, NO_ROLL, Told
from quacks_mcp.tables.real.trials import is_granted_purchase

_SPENT_IN = {"bought": "shopping", "spent": "rubies"}
NOT_COUNTED = "The die was not counted: by my facts no roll was due. If it was, use correct."


class Follower(Followed):
    def __init__(self, game: Game, heard: Heard) -> None:
        super().__init__(game, heard)
        self._until = 0  # the round that the table has moved on to
        self._scores: dict[str, int] = {}  # given in this call, and true once its other facts have acted
        self._unchecked: dict[str, int] = {}  # of those, the ones not found true as the round opened
        self._skipped: set[str] = set()
        self._scored_in = 0  # the round in which scores were last given
        self._uses_all_late = False

    def copy(self) -> "Follower":
        twin = Follower(self.game.copy(), self.heard.copy())
        late = {key: told.copy() for key, told in self.late.items()}
        twin.remarks, twin.notices, twin.late = self.remarks.copy(), self.notices.copy(), late
        twin.unexplained = self.unexplained.copy()
        return twin

    def take(self, seat: int, told: Told) -> None:
        """Take facts, now or ahead of being asked, and run on as far as they reach."""
        self.catch_up(told.round)
        told, own = told.copy(), self.heard.seats[seat]
        self.speaker, self.bag_before = seat, View(self.game, seat).bag
        self._skipped, self.drew, self.acted_early = set(), set(), False
        self.heard.card, self.heard.unnamed = told.card or self.heard.card, []
        if (own.chips or own.then_stop) and told.speaks_of("chips", "then_stop"):
            raise Refused("Your last chips are waiting for another guest. Report their move first.")
        scores, seen = told.scores, told.take("card", "scores", *glances.SEEN)
        told.skips += seen.skips
        self._scores, self._scored_in = scores.copy(), told.round if scores else self._scored_in
        self._unchecked = scores.copy()
        glances.see(self.game, self.heard, seen)
        own.add(told)
        self.advance()
        self._take_scores()
        self.advance()
        own = self.heard.seats[seat]
        if self.game.over:
            glances.end_without(self.game, self.heard, seat, seen.skips + own.skips)
        if has_drawn(self.game, seat):
            self.heard.unnamed = []
        own.skips = [fact for fact in own.skips if fact not in self._skipped and fact in CLOSING]
        self.remarks += [(seat, line) for line in glances.disagreements(self.game, self._unchecked)]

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
                unused = own.take("option", "chips", "offered", "then_stop", "pauses", "presses", "opens")
                if self.replaying and unused.option:  # its choice may come once more is known
                    self.late_for(seat).add(Told(option=unused.option, presses=True))
                stop = ["the stop"] * (unused.then_stop and unused.pauses and not has_brewed(game, seat))
                if words := unused.option + [chip.removeprefix(ACTION) for chip in unused.chips] + stop:
                    self.notice(seat, f"Paused. Not yet used, so give again: {', '.join(words)}.")
            if reached(game, "brewing") and not passed(game, "brewing"):
                own.take("rats", "lowest")
            if reached(game, "ruby"):
                self._drop_glances(seat)

    def _drop_glances(self, seat: int) -> None:
        if set(self.heard.seats[seat].take(*GLANCES).die) - {NO_ROLL}:
            self.remark(seat, NOT_COUNTED)

    # The table

    def _for_table(self) -> bool:
        game, heard = self.game, self.heard
        if not awaits_card(game):
            return False
        if not game.round:
            if game.options.expansions:
                self.game = game = lots.leave_unnamed(game, heard)
                amend.leave_lots(game)
                amend.carry_on(game)
            game.deal(TABLE, "0")  # who starts matters only among guests, and can be corrected
            return True
        if any([self._turn_round(seat) for seat in followed_seats(game)]):
            return True
        if game.rules.card.draws_lot:
            self._draw_visitor()
            return True
        moved_on = self._until > game.round or any(
            [own.speaks_of("card", "chips", "then_stop", *_SPENT_IN) for own in heard.seats]
        )
        if heard.card is None and not moved_on:
            return False
        late = self.late_for(TABLE).take("card")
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
        is_since = late.card and self._scored_in == game.round  # a card that is named late was turned in time
        if game.rules.card.may_score(game.options.test_tubes) and not is_since:
            heard.scored = []  # those from before the card are out of date
        return True

    def _draw_visitor(self) -> None:
        told = [*self.heard.seats, self.late_for(TABLE)]
        if named := [visitor for each in told if (visitor := each.take("visitor").visitor)]:
            self.game.deal(TABLE, named[-1])
        else:
            lots.assume_no_visitor(self.game, self.heard)

    def _take_scores(self) -> None:
        scores, self._scores = self._scores, {}
        if scores and (line := glances.take_own_score(self.game, self.heard, self.speaker, scores)):
            self.notice(self.speaker, line)
        glances.take_scores(self.game, self.heard, scores)
        for player in () if reached(self.game, "brewing") else self.game.players:
            if self._unchecked.get(player.name) == player.score:
                del self._unchecked[player.name]

    # A seat

    def _try_for_seat(self, seat: int) -> bool:
        """A slip in what one guest said earlier must not refuse another's call."""
        is_waiting = seat != self.speaker and not self.heard.seats[seat].is_empty()
        before = (self.game.copy(), self.heard.copy()) if is_waiting else None
        try:
            return self._turn_round(seat) or self._for_seat(seat)
        except (Refused, Refusal) as refusal:
            if before is None:
                raise
            self.game, self.heard = before
            self.heard.seats[seat] = Told(self.game.round)
            why = str(refusal).removesuffix(PUT_RIGHT)
            self.notice(seat, f"The rest of your report was dropped: {why}".strip())
            return True

    def _turn_round(self, seat: int) -> bool:
        """Make what was bought or spent at a step that the rules went past, and forget the round before."""
        game, own = self.game, self.heard.seats[seat]
        self.heard.note_own_score(game)
        lately = [self.late.get(late_key(round_, seat, True)) for round_ in (game.round - 1, game.round)]
        for told in [own, *filter(None, lately)]:
            for fact, phase in _SPENT_IN.items():
                if getattr(told, fact) is not None and (told.round < game.round or passed(game, phase)):
                    spending.spend(self, seat, told, fact, in_time=False)
                    return True
        if own.round < game.round:
            self._drop_glances(seat)
            if any(own.take("then_stop", "answers", "visitor").answers.values()):
                self.remark(seat, "An answer was not counted: by my facts its question did not come up.")
            own.round, own.skips = game.round, []
        return False

    def _for_seat(self, seat: int) -> bool:
        game, own, view = self.game, self.heard.seats[seat], View(self.game, seat)
        if view.phase == "brewing":
            self.heard.scored = []
            doubt_the_card(game, self.heard, seat)
        if not view.kind:
            return False
        if is_granted_purchase(view) and spending.use_printed_coins(self, view):
            return True
        fact, late = fact_wanted(view), self.late_for(seat)
        if view.kind == "question" and not reached(game, "brewing"):
            self._take_scores()
        acts = not all(map(is_declining, late.option))  # a "no" can wait until the step is passed
        if acts and self._is_last_moment(view, own) and self.choose(view, late.option):
            return True
        # A late fact goes before what scores or spaces would imply.
        overrules = fact == "rats" or (question_of(view) == ROLLS and is_furthest(game, seat) is False)
        if (overrules and late.gives(fact) and self._use(view, late)) or self._use(view, own):
            return True
        pushed = self._is_pushed(view, fact)
        if pushed and view.kind == "question" and not reached(game, "brewing"):
            glances.take_scores(game, self.heard, self.late_for(TABLE).take("scores").scores)
        is_passed = pushed or (self.replaying and own.option and view.kind == "choice")
        if (is_passed or self._uses_all_late) and self._use(view, late):
            return True
        if pushed:
            closing, round_ = self.late.get(late_key(game.round, seat, True), Told()), game.round
            explodes = view.exploded and not has_brewed(game, seat)
            shops = bool(own.bought or closing.bought)
            assume(game, self.heard, seat, shops=shops, give=partial(self._give_answer, view))
            if explodes and (game.round > round_ or has_brewed(game, seat)):
                drawing.refuse_surplus(self, seat, own, f"The pot explodes at {view.white} white", round_)
        return pushed

    def _is_last_moment(self, view: View, own: Told) -> bool:
        """For an optional action that was told late. While brewing, it is taken to come just before the end."""
        if view.kind != "brew":
            return view.kind in ("buy", "rubies") or view.step == "last_chance"
        if own.chips:
            return any([view.brew().would_explode(chip) for chip in Told(chips=own.chips[:1]).drawn()])
        return own.then_stop

    def _is_pushed(self, view: View, fact: str) -> bool:
        """Whether something was told that comes after the open step, or this step was skipped outright."""
        own = self.heard.seats[view.seat]
        if skipped := {fact, "scores" if fact == "rats" else fact} & set(own.skips):
            self._skipped |= skipped if view.seat == self.speaker else set()
            own.skips = [other for other in own.skips if other != "option"]
            return True
        if self._until > view.round or (
            self.heard.card is not None and own.round == view.round == 1 and not reached(self.game, "reveal")
        ):
            return True
        presses = own.presses and bool(own.option or own.offered or own.chips)
        presses = presses and (view.kind == "choice" or has_drawn(self.game, view.seat))
        if view.kind in ("buy", "rubies") and not is_granted_purchase(view):
            return view.kind == "buy" and (own.speaks_of("spent") or (presses and bool(own.option)))
        if own.speaks_of(*_SPENT_IN) or (presses and (own.option or not reached(self.game, "die"))):
            return True
        if view.kind in ("brew", "buy"):  # a refill told late leaves open a pot whose explosion was settled
            return self.replaying and view.kind == "brew" and view.exploded and bool(own.option)
        if view.step == "roll" and own.die == [NO_ROLL] and passed(self.game, "die"):
            return True
        looks = bool(own.offered) and view.kind == "question"
        brews_on = bool(own.chips or own.then_stop or looks) and not has_brewed(self.game, view.seat)
        brews_on = brews_on and not (own.pauses and view.seat in self.drew)
        return brews_on or (bool(own.option) and view.kind != "choice")

    def _use(self, view: View, told: Told) -> bool:
        """Settle the seat's open step from these facts, if they can."""
        game, seat = self.game, view.seat
        faces = [face for face in told.die if face != NO_ROLL]
        if view.kind == "question":
            return self._answer(view, told)
        if view.kind == "choice" and drawing.act(self, view, told):  # its place among the chips is certain
            return True
        is_early = view.kind == "brew" and bool(told.chips) and seat == self.speaker
        if told.option and view.kind != "chance" and self.choose(view, told.option):
            self.acted_early |= is_early
            return True
        if view.step == "roll" and faces:
            told.die.remove(faces[0])
            game.deal(seat, faces[0])
        elif view.step == "peek":
            return drawing.look(self, view, told)
        elif view.kind == "choice":
            return drawing.answer_by_chips(self, view, told)
        elif view.step == "draw" and told.chips:
            drawing.draw(self, view, told)
        elif view.kind == "brew" and (told.chips or told.then_stop):
            drawing.take_turn(self, view, told)
        elif is_granted_purchase(view):
            return spending.spend_granted(self, view, told)
        elif view.kind in ("buy", "rubies") and told.gives(fact_wanted(view)):
            spending.spend(self, seat, told, fact_wanted(view), in_time=True)
        else:
            return False
        return True

    def _answer(self, view: View, told: Told) -> bool:
        if (leader := told.leader) is not None and fact_wanted(view) == "rats":
            told.rats, told.leader = rats_due(view.score, leader), None
        game, rats, seat = self.game, told.rats, view.seat
        answer = answer_from(told, game, self.heard, seat)
        if answer is None and (answer := answer_implied(told.option, view)) is None:
            return False
        if rats is not None and told.rats is None:
            self.heard.note_rats(game, seat, rats, leader)
        self._give_answer(view, answer)
        return True

    def _give_answer(self, view: View, answer: int) -> None:
        named = [self.heard.seats[view.seat].option, self.late_for(view.seat).option]
        if not any(take_lower_space(self.game, view, answer, options) for options in named):
            self.game.answer(view.seat, answer)
