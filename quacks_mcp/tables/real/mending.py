"""Taking a report: facts that are late go into the journal, which is played again; the rest move the game on."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from quacks_engine import TABLE, Option, Refusal, View, amend
from quacks_engine.phases import LAST_ROUND
from quacks_engine.text.refusals import echo
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.answers import fact_wanted, left_to_see
from quacks_mcp.tables.real.changes import changes_between
from quacks_mcp.tables.real.corrections import Correction, correct
from quacks_mcp.tables.real.defaults import count_is_unsure, flask_might_save
from quacks_mcp.tables.real.followed import ImpossibleChip, late_key
from quacks_mcp.tables.real.follower import NOT_COUNTED, Follower
from quacks_mcp.tables.real.journal import Journal
from quacks_mcp.tables.real.lots import FACT_OF_KIND
from quacks_mcp.tables.real.moment import before_card, followed_seats, has_brewed, has_drawn, passed, reached
from quacks_mcp.tables.real.option_words import is_declining, option_meant
from quacks_mcp.tables.real.options import is_for_open_choice, penny_spent, refuse_option
from quacks_mcp.tables.real.timing import choice_stages, sort_facts
from quacks_mcp.tables.real.told import FLASK_USED, NO_ROLL, Told

_RECENT = 30  # events


class Mender:
    """One call's work on a table's follower and journal, which it replaces as it goes."""

    def __init__(self, follower: Follower, journal: Journal, seat: int) -> None:
        self.follower, self.journal, self.seat = follower, journal, seat
        self.taken_back = 0  # stored steps of the record that a replay has replaced
        self._marked = len(follower.game.entries)

    def report(self, told: Told) -> None:
        round_, told = self.follower.game.round, told.copy()
        self._revise(told)
        self._reopen_for_flask(told)
        late, ahead = sort_facts(self.follower.game, self.follower.heard, self.seat, told)
        if cards := [(key, part) for key, part in late if part.card]:  # it decides what else was asked
            self._mend(*cards[0])
            rest = replace(told, card=None)
            late, ahead = sort_facts(self.follower.game, self.follower.heard, self.seat, rest)
        for key, part in late:
            self._mend(key, part)
        for part in ahead:
            if 0 < told.round < round_ and part.speaks_of("option", "offered"):
                self._place_choice(replace(part.take("option", "offered"), round=told.round), named=True)
            if not part.is_empty() or part.round > round_:
                self._move_on(part, named=bool(told.round))
        # What was kept cannot be for a choice that a chip opens only now.
        brews_on = told.chips and not (told.card or has_brewed(self.follower.game, self.seat))
        if self.journal.waiting in (round_, self.follower.game.round) and not brews_on:
            with suppress(Refused, Refusal):
                self._adopt(self.journal, self.journal.replay())
        self._say_if_early(told)
        self._say_if_final(told, ahead)
        self._mark()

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
            if not (replay := self._replay(journal)).late[key].card:
                self._adopt(journal, replay)
                facts.card = None
        # After a jump the journal begins afresh, before the card, so that the card can still be changed.
        then = Correction(card=facts.card, scores=facts.scores) if jumps and not facts.pot else None
        facts.card = None if then else facts.card
        self.journal.add_correction(self.seat, self.follower.game.round, facts)
        correct(self.follower, self.seat, facts)
        self.follower.drop_unused()
        self._mark(afresh=jumps)
        if then and then.card:
            self.correct(then)

    def set_up(self, facts: Correction) -> None:
        """Witches, patients and books that are named late have been on the table all along."""
        journal = self.journal.with_set_up(self.seat, facts)
        self._adopt(journal, self._replay(journal))
        self._mark()

    def _mark(self, *, afresh: bool = False) -> None:
        entries = self.follower.game.entries
        self.journal.mark(entries[self._marked :])
        self._marked = len(entries)
        if afresh or self.journal.is_full():
            self.journal = Journal.begin(self.follower)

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

    def _reopen_for_flask(self, told: Told) -> None:
        game, seat = self.follower.game, self.seat
        is_first = told.chips[:1] == [FLASK_USED] and told.round in (0, game.round)
        if is_first and flask_might_save(game, self.follower.heard, seat):
            journal = self.journal.with_flask(seat, game.round)
            if journal != self.journal:
                self._adopt(journal, self._replay(journal))
                self.follower.notice(seat, "I take it that you had refilled your flask.")
                del told.chips[0]

    def _mend(self, key: str, told: Told) -> None:
        journal = self.journal.with_late(key, told)
        replay = journal.replay(key) if told.speaks_of("bought", "spent") else self._replay(journal)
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
                    journal = journal.with_late(key, Told(die=told.die))
                    journal.waiting = replay.game.round
                self.follower.remark(self.seat, NOT_COUNTED)
            if unused.rats is not None and told.rats not in (None, View(replay.game, self.seat).rats):
                self.follower.remark(self.seat, "The rats were not changed. correct sets them.")
            self._adopt(journal, replay, told.round)
            if told.bought is not None and replay.unexplained:
                drawn = " and ".join(dict.fromkeys(replay.unexplained))
                self.follower.notice(self.seat, f"You also drew {drawn}, which nothing reported explains.")

    def _replay(self, journal: Journal) -> Follower:
        try:
            return journal.replay()
        except (Refused, Refusal) as refusal:
            raise Refused(f"That does not fit what was reported afterwards. {refusal}") from refusal

    def _adopt(self, journal: Journal, replay: Follower, round_: int = 0) -> None:
        old, entries = self.follower, self.follower.game.entries
        journal.mark(entries[self._marked :])
        shared, replaced = journal.part_from(replay.game.entries)
        kept = max(len(entries) - replaced, 0)
        self.taken_back += replaced - (len(entries) - kept)
        self._marked = kept
        self.journal, self.follower = journal, replay
        replay.remarks, replay.notices = old.remarks, old.notices
        for seat in followed_seats(old.game):
            changes = changes_between(View(old.game, seat), View(replay.game, seat))
            if changes or (round_ and seat == self.seat):
                entered = f"Entered for round {round_ or old.game.round}"
                for lines in (replay.remarks, replay.notices):  # said once, however many facts were late
                    lines[:] = [line for line in lines if line != (seat, f"{entered}.")]
                replay.notice(seat, f"{entered}: {', '.join(changes)}." if changes else f"{entered}.")
        amend.succeed(old.game, replay.game, kept, shared)

    def _place_choice(self, told: Told, *, named: bool) -> None:
        """An option that no open choice takes may be for one that was assumed, or that a late fact will bring."""
        game, seat = self.follower.game, self.seat
        view, assumed = View(game, seat), self.follower.heard.assumed_for(seat)
        if told.option and is_for_open_choice(told.option[0], view):
            refuse_option(told.option[0], view)
        present, earlier = choice_stages(game, assumed, seat, told.round, named=named)
        fitted, facts = self._fit_late(told, present), self.follower.heard.lacks(seat, told.round)
        if fitted is None and told.round == view.round:
            may_be_cards = named and "card" in facts
            trial = self._trial(pressing := replace(told, presses=True))
            if trial.heard.seats[seat].speaks_of("option", "offered"):
                coming = trial.heard.lacks(seat, told.round)
                deciding = {"exploded", *(["rats"] if game.rules.card.prompt else [])}
                facts |= coming if game.options.test_tubes else coming & deciding
            elif has_brewed(game, seat) or not (any(map(is_declining, told.option)) or may_be_cards):
                return self._accept(pressing, trial)
            elif named:  # a "no", or what the missing card may have asked, is too weak to mean a stop
                return self._keep(told, "your stop")
        if fitted is None and not (has_drawn(game, seat) and any(map(is_declining, told.option))):
            fitted = self._fit_late(told, earlier)
        if not fitted:
            facts |= {"card"} if before_card(game) and told.round == view.round else set()
            self._keep_or_refuse(told, facts, named=named, misfits=fitted is False)

    def _keep_or_refuse(self, told: Told, facts: set[str], *, named: bool, misfits: bool) -> None:
        """`facts` are those that the option's round lacks."""
        game, heard, view = self.follower.game, self.follower.heard, View(self.follower.game, self.seat)
        if told.offered and (told.option or not (named or "card" in facts)):
            raise Refused(f"Nothing offers {', '.join(told.offered)} here.\nGive drawn chips as chips.")
        typed = (told.option or told.offered)[0]
        unnamed = [each.what for each in heard.assumed_for(self.seat) if each.fact in ("witches", "visitor")]
        if unnamed and option_meant(typed, [Option("", text=" ".join([*unnamed, "visitor"]))]):
            raise Refused(f"I was not told which is the {' or the '.join(unnamed)}.\nGive witches as well.")
        if (metal := penny_spent(typed, view)) and not told.offered:
            if self._is_counted(told, view):
                return
            raise Refused(f"By my count your {metal} penny is spent.\nIf it is not, correct sets pennies.")
        may_bring = view.kind == "buy" and any(["on_purchase" in each.hooks for each in game.rules.effects])
        unsure = (
            may_bring or count_is_unsure(heard, self.seat) or facts - {"then_stop", *FACT_OF_KIND.values()}
        )
        if (
            view.kind == "choice"
            and not (named and (unsure or told.round < view.round))
            and not {"exploded", "card"} & facts
        ):
            refuse_option(typed, view)
        may_come = facts - {"then_stop"} or misfits or (unsure and (named or is_declining(typed)))
        if not may_come and self._is_counted(told, view):
            return
        if not unsure or (misfits and not named):
            raise Refused(_missed(told))
        self._keep(told, "the card" if "card" in facts else "what I assumed")

    def _keep(self, told: Told, lacking: str) -> None:
        game, key = self.follower.game, late_key(told.round, self.seat, False)
        brewed = told.round < game.round or has_brewed(game, self.seat)
        self.journal = self.journal.with_late(key, replace(told, presses=brewed or lacking != "the card"))
        self.journal.waiting = told.round
        kept = f"{_missed(told)} It will count if one does, once {lacking} is known."
        self.follower.notice(self.seat, kept)

    def _fit_late(self, told: Told, stages: set[tuple[int, bool]]) -> bool | None:
        """True once a replay has used it. False if it fits a choice but not the chips drawn since, else None."""
        fitted, before = None, self.journal.replay() if stages else self.follower
        for round_, closing in sorted(stages, reverse=True):
            journal = self.journal.with_late(late_key(round_, self.seat, closing), told)
            with suppress(Refused, Refusal):
                replay = journal.replay()
                if _unused(replay, told) <= _unused(before, told):
                    fitted = False
                    if len(replay.unexplained) <= len(before.unexplained):
                        self._adopt(journal, replay, round_)
                        return True
        return fitted

    def _is_counted(self, told: Told, view: View) -> bool:
        """Whether it only declines, or names what the rules gave unasked because nothing else could be had."""
        if told.offered or (view.kind == "choice" and told.round == view.round):
            return False
        events = self.journal.replay().game.events or []
        starts = {e.number: place for place, e in enumerate(events) if e.kind == "round"}
        recent = events[starts.get(told.round, 0) : starts.get(told.round + 1)][-_RECENT:]
        own = [e for e in recent if e.seat == self.seat and e.source not in ("space", "shop")]
        guessed = self.journal.late.get(late_key(told.round, self.seat, False), {}).get("option", ())
        done, typed = [*[Option("", e.reward, e.text) for e in own], *map(Option, guessed)], told.option[0]
        if not (is_declining(typed) or any([option_meant(typed, [each]) for each in done])):
            return False
        self.follower.remark(self.seat, f"{echo(typed)} needed no choice, and is counted already.")
        return True

    # Facts in time

    def _move_on(self, told: Told, *, named: bool) -> None:
        view = View(self.follower.game, self.seat)
        in_bag = Counter([chip.name for chip in Counter(view.bag).elements()]) >= Counter(told.offered)
        if told.offered and not told.chips and not (in_bag and len(told.offered) == left_to_see(view)):
            assumed = self.follower.heard.assumed_for(self.seat, told.round)
            skipped = {(each.round, each.closing) for each in assumed if each.fact == "offered"}
            if self._fit_late(Told(offered=told.offered), skipped):
                told.offered = []
        elif told.option and not (told.chips or told.offered) and self._follows_late_offer(view):
            told.option = (
                [] if self._fit_late(Told(option=told.option), {(view.round, False)}) else told.option
            )
        trial = self._trial(told)
        own = trial.heard.seats[self.seat]
        is_begun = own.option not in ([], told.option)  # the rest of it is named as not yet used
        if own.speaks_of("option", "offered") and not is_begun and not trial.waits_for_a_guest(self.seat):
            unused = own.take("option", "offered")
            told.option = [] if unused.option else told.option
            told.offered = told.offered[: len(told.offered) - len(unused.offered)]
            self._accept(told, self._trial(told))
            self._place_choice(replace(unused, round=told.round), named=named)
        else:
            self._accept(told, trial)

    def _follows_late_offer(self, view: View) -> bool:
        """Whoever has just listed an earlier offer says next what they took of it, although a new one is open."""
        late = self.journal.late.get(late_key(view.round, self.seat, False), {})
        lacks = self.follower.heard.lacks(self.seat, view.round)
        return view.step == "peek" and "offered" in late and "option" in lacks

    def _accept(self, told: Told, trial: Follower) -> None:
        own = trial.heard.seats[self.seat]
        if told.pauses and not trial.waits_for_a_guest(self.seat):
            told.chips = told.chips[: len(told.chips) - len(own.chips)]
            told.then_stop, told.pauses = told.then_stop and not own.then_stop, False
        if not told.is_empty() or told.round > self.follower.game.round:
            self.journal.add_told(self.seat, told)
        trial.drop_unused()
        trial.late = {}
        self.follower = trial

    def _trial(self, told: Told) -> Follower:
        """Chips that cannot be drawn may show that an assumed choice went the other way."""
        trial = self.follower.copy()
        try:
            trial.take(self.seat, told)
        except ImpossibleChip:
            journal, key = self.journal, late_key(told.round, self.seat, False)
            for each in trial.heard.assumed_for(self.seat, told.round):
                if each.instead:
                    journal = journal.with_late(key, Told(option=[each.instead]))
                    with suppress(Refused, Refusal):
                        journal.replay().take(self.seat, told)
                        self._adopt(journal, journal.replay())
                        guess = f"These chips only fit if you chose '{each.instead}' for {each.what}, so I took that."
                        self.follower.notice(self.seat, guess)
                        trial = self.follower.copy()
                        trial.take(self.seat, told)
                        return trial
            raise
        return trial


def _missed(told: Told) -> str:
    return f"No choice came up for the option {echo((told.option or told.offered)[0])}."


def _unused(replay: Follower, told: Told) -> int:
    left = [typed for late in replay.late.values() for typed in late.option + late.offered]
    return len([typed for typed in left if typed in told.option or told.offered])
