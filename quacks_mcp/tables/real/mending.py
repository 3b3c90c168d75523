"""Taking a report: facts that are late go into the journal, which is played again; the rest move the game on."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from quacks_engine import TABLE, Option, Refusal, View
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.refusals import echo
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.answers import fact_wanted, left_to_see
from quacks_mcp.tables.real.corrections import Correction, correct
from quacks_mcp.tables.real.defaults import flask_might_save
from quacks_mcp.tables.real.draft import Draft
from quacks_mcp.tables.real.followed import late_key
from quacks_mcp.tables.real.follower import NOT_COUNTED, Follower
from quacks_mcp.tables.real.moment import before_card, has_brewed, passed, reached
from quacks_mcp.tables.real.options import answers_fitting
from quacks_mcp.tables.real.stray_choices import fit_late, place_choice
from quacks_mcp.tables.real.timing import sort_facts
from quacks_mcp.tables.real.told import ACTION, FLASK_USED, NO_ROLL, Told
from quacks_mcp.tables.real.trials import after_option


class Mender(Draft):
    def report(self, told: Told) -> None:
        round_, told = self.follower.game.round, told.copy()
        self._revise(told)
        self._reopen_for_flask(told)
        self._make_up_draws(told)
        late, ahead = sort_facts(self.follower.game, self.follower.heard, self.seat, told)
        if cards := [(key, part) for key, part in late if part.card]:  # it decides what else was asked
            self._mend(*cards[0])
            rest = replace(told, card=None)
            late, ahead = sort_facts(self.follower.game, self.follower.heard, self.seat, rest)
        for key, part in late:
            self._mend(key, part)
        for part in ahead:
            if 0 < told.round < round_ and part.speaks_of("option", "offered"):
                place_choice(self, replace(part.take("option", "offered"), round=told.round), named=True)
            if not part.is_empty() or part.round > round_:
                self._move_on(part, named=bool(told.round))
        # What was kept cannot be for a choice that a chip opens only now.
        brews_on = told.chips and not (told.card or has_brewed(self.follower.game, self.seat))
        if self.journal.waiting in (round_, self.follower.game.round) and not brews_on:
            with suppress(Refused, Refusal):
                self.adopt(self.journal, replay := self.journal.replay())
                if told.card and not replay.late.get(late_key(round_, self.seat, False), Told()).die:
                    replay.remarks[:] = [line for line in replay.remarks if line[1] != NOT_COUNTED]
        self._say_if_early(told)
        self._say_if_final(told, ahead)
        self.mark()

    def _say_if_early(self, told: Told) -> None:
        """A roll or a purchase told in mid-brew may as well have been meant for the round before."""
        game, own = self.follower.game, self.follower.heard.seats[self.seat]
        early = [fact for fact in ("die", "bought", "spent") if told.gives(fact) and own.gives(fact)]
        is_brewing = View(game, self.seat).kind == "brew" and not (told.chips or told.round)
        if early and is_brewing and game.round > 1:
            kept = f"Kept for the end of this brew: {', '.join(early)}."
            self.follower.remark(self.seat, f"{kept} For an earlier round, undo and give round too.")

    def _say_if_final(self, told: Told, ahead: list[Told]) -> None:
        """Once round 9's pot is finished, scores may be from before its scoring or after it."""
        follower, game = self.follower, self.follower.game
        if ahead[-1].round > LAST_ROUND:
            follower.notice(self.seat, "I take those as final scores, coins and rubies included.")
            follower.remark(self.seat, "If they are from before the scoring, undo and give round too.")
        elif told.scores and game.round == LAST_ROUND and has_brewed(game, self.seat) and not game.over:
            follower.notice(self.seat, "I take those as the scores before round 9. The final ones come last.")

    def correct(self, facts: Correction) -> None:
        game = self.follower.game
        jumps = facts.jumps(game)
        if facts.card is not None and not jumps and not before_card(game):
            journal = self.journal.with_late(key := late_key(game.round, TABLE, False), Told(card=facts.card))
            if not (replay := self.replay(journal)).late[key].card:
                self.adopt(journal, replay)
                facts.card = None
        # After a jump the journal begins afresh, before the card, so that the card can still be changed.
        then = Correction(card=facts.card, scores=facts.scores) if jumps and not facts.pot else None
        facts.card = None if then else facts.card
        self.journal.add_correction(self.seat, self.follower.game.round, facts)
        correct(self.follower, self.seat, facts)
        self.follower.drop_unused()
        self.mark(afresh=jumps)
        if then and then.card:
            self.correct(then)

    def set_up(self, facts: Correction) -> None:
        """Witches, patients and books that are named late have been on the table all along."""
        journal = self.journal.with_set_up(self.seat, facts)
        self.adopt(journal, self.replay(journal))
        self.mark()

    # Late facts

    def _revise(self, told: Told) -> None:
        """Take out what overrules an earlier report: "I did roll after all", "and a pumpkin too"."""
        game, seat = self.follower.game, self.seat
        round_, view = told.round or game.round, View(game, seat)
        if round_ > game.round or (round_ == game.round and not has_brewed(game, seat)) or told.card:
            return
        assumed = self.follower.heard.assumed_for(seat, round_)
        for fact in ("exploded", "die", "neighbour_blacks", "bought"):
            is_open = view.kind and fact_wanted(view) == fact
            is_open = is_open or (self.follower.heard.seats[seat].gives(fact) and fact != "exploded")
            old, new = self.journal.told_before(seat, round_, fact), getattr(told, fact)
            if not told.gives(fact) or old in (None, new) or (is_open and round_ == game.round):
                continue
            halves = {each.closing for each in assumed if each.fact == fact}
            # A roll that turns out not to have been for the furthest pot was for the one skipped earlier.
            moves = new == [NO_ROLL] and halves == {False} and (round_ < game.round or passed(game, "die"))
            if new == [NO_ROLL] and halves == {True} and self._frees_roll(round_, old):
                told.take(fact)
                continue
            rolled = old == [NO_ROLL] and (round_ < game.round or reached(game, "ruby"))
            added = fact == "bought" and old and Counter(old) < Counter(new)  # others may be meant as well
            if not moves and (halves or (fact in ("die", "bought") and not (rolled or added))):
                continue
            part = told.take(fact)
            part.round, part.exploded = round_, part.exploded and sorted({*old, *new})
            self.journal = self.journal.without(seat, round_, fact)
            if moves:
                self.journal = self.journal.with_late(late_key(round_, seat, False), Told(die=old))
            self._mend(late_key(round_, seat, True), part)

    def _frees_roll(self, round_: int, rolls: list[str]) -> bool:
        """What was taken for the furthest pot's roll goes to one that is missing after it, such as green 6's."""
        key = late_key(round_, self.seat, True)
        journal = self.journal.without(self.seat, round_, "die").with_late(key, Told(die=[NO_ROLL, *rolls]))
        with suppress(Refused, Refusal):
            replay = journal.replay()
            if not replay.late[key].die and "die" not in replay.heard.lacks(self.seat, round_):
                self.adopt(journal, replay, round_)
                return True
        return False

    def _reopen_for_flask(self, told: Told) -> None:
        game, seat = self.follower.game, self.seat
        is_first = told.chips[:1] == [FLASK_USED] and told.round in (0, game.round)
        if is_first and flask_might_save(game, self.follower.heard, seat):
            journal = self.journal.with_flask(seat, game.round)
            if journal != self.journal:
                self.adopt(journal, self.replay(journal))
                self.follower.notice(seat, "I take it that you had refilled your flask.")
                del told.chips[0]

    def _make_up_draws(self, told: Told) -> None:
        """Just as many chips as were owed after the stop are those draws, unless a new round is spoken of."""
        game, seat = self.follower.game, self.seat
        round_ = game.round - before_card(game)
        is_owed = any(
            [each.fact == "chips" and each.closing for each in self.follower.heard.assumed_for(seat, round_)]
        )
        if (
            not (is_owed and told.chips)
            or told.round
            or told.speaks_of("card", "scores", "rats", "lowest", "then_stop")
        ):
            return
        key = late_key(round_, seat, True)
        journal = self.journal.with_late(key, Told(chips=told.chips, offered=told.offered))
        with suppress(Refused, Refusal):
            replay = journal.replay()
            if not (
                replay.late[key].chips or replay.unexplained or "chips" in replay.heard.lacks(seat, round_)
            ):
                told.take("chips", "offered")
                self.adopt(journal, replay, round_)
                self.follower.notice(seat, f"I take those as the chips due after round {round_}'s stop.")
                self.follower.remark(seat, "If they open a new round, undo and give its card too.")

    def _mend(self, key: str, told: Told) -> None:
        journal = self.journal.with_late(key, told)
        replay = journal.replay(key) if told.speaks_of("bought", "spent") else self.replay(journal)
        unused = replay.late[key]
        if unused.card and told.round == self.follower.game.round:
            self.correct(Correction(card=told.card))
        elif unused.chips and not any([each.fact == "exploded" for each in replay.heard.assumed]):
            raise Refused(f"Round {told.round}'s pot was complete without {', '.join(unused.chips)}.")
        elif unused.card and told.card:
            raise Refused(
                f"Round {told.round} was before a correction, so its card can no longer be entered."
            )
        else:
            if set(unused.die) - {NO_ROLL} and told.die:
                if before_card(replay.game):  # it may be for the card, which is yet to be named
                    key = late_key(replay.game.round, self.seat, False)
                    journal = journal.with_late(key, Told(die=told.die[-len(unused.die) :]))
                    journal.waiting = replay.game.round
                self.follower.remark(self.seat, NOT_COUNTED)
            if unused.rats is not None and told.rats not in (None, View(replay.game, self.seat).rats):
                self.follower.remark(self.seat, "The rats were not changed. correct sets them.")
            self.adopt(journal, replay, told.round)
            if told.bought is not None and replay.unexplained:
                drawn = " and ".join(dict.fromkeys(replay.unexplained))
                self.follower.notice(self.seat, f"You also drew {drawn}, which nothing reported explains.")

    # Facts in time

    def _move_on(self, told: Told, *, named: bool) -> None:
        view = View(self.follower.game, self.seat)
        if told.offered and not told.chips and not self._are_shown_now(told, view, named=named):
            assumed = self.follower.heard.assumed_for(self.seat, told.round)
            skipped = {(each.round, each.closing) for each in assumed if each.fact == "offered"}
            if fit_late(self, Told(offered=told.offered), skipped):
                told.offered = []
        elif told.option and not (told.chips or told.offered) and self._follows_late_offer(view):
            told.option = (
                [] if fit_late(self, Told(option=told.option), {(view.round, False)}) else told.option
            )
        trial = self.trial(told)
        if trial.acted_early:
            self._refuse_if_order_matters(told, trial)
        own = trial.heard.seats[self.seat]
        is_begun = own.option not in ([], told.option)  # the rest of it is named as not yet used
        if own.speaks_of("option", "offered") and not is_begun and not trial.waits_for_a_guest(self.seat):
            unused = own.take("option", "offered")
            told.option = [] if unused.option else told.option
            told.offered = told.offered[: len(told.offered) - len(unused.offered)]
            self.accept(told, self.trial(told))
            place_choice(self, replace(unused, round=told.round), named=named)
        else:
            self.accept(told, trial)

    def _refuse_if_order_matters(self, told: Told, first: Follower) -> None:
        """An option beside chips does not say where among them it was done."""
        if not told.option or not Counter(told.chips) - Counter(told.offered):  # they are what it showed
            return
        last, typed = self.follower.copy(), told.option[0]
        try:
            last.take(self.seat, replace(told, option=[], chips=[*told.chips, ACTION + typed]))
        except (Refused, Refusal):
            return
        # An id that the last result offered is taken first, unless the odds depend on it.
        is_offered = typed in [each.id for each in View(self.follower.game, self.seat).optional]
        one, other = [
            (view.bag, view.white, is_offered or view.space)
            for view in (View(each.game, self.seat) for each in (first, last))
        ]
        if one != other and not last.heard.seats[self.seat].chips:
            raise Refused(
                f"Was {echo(typed)} before those chips, or after them? It makes a difference.\n"
                "Give it among the chips, in its place."
            )

    def _are_shown_now(self, told: Told, view: View, *, named: bool) -> bool:
        """Whether the chips offered are just those that the open step shows, or the option that comes with them."""
        if not Counter([chip.name for chip in Counter(view.bag).elements()]) >= Counter(told.offered):
            return False
        if view.step == "peek" or (named and not told.option):
            return len(told.offered) == left_to_see(view)
        if not (view.options or view.optional):
            return False
        ids = answers_fitting(told.option.copy(), view)[:1] or [option.id for option in view.options]
        return any([left_to_see(after_option(view, Option(each))) == len(told.offered) for each in ids])

    def _follows_late_offer(self, view: View) -> bool:
        """Whoever has just listed an earlier offer says next what they took of it, although a new one is open."""
        late = self.journal.late.get(late_key(view.round, self.seat, False), {})
        lacks = self.follower.heard.lacks(self.seat, view.round)
        return view.step == "peek" and "offered" in late and "option" in lacks
