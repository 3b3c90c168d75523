"""Taking a report: facts that are late go into the journal, which is played again; the rest move the game on."""

from collections import Counter
from contextlib import suppress
from typing import Any

from quacks_engine import TABLE, Option, Refusal, View, amend
from quacks_engine.text.refusals import echo
from quacks_engine.text.words import list_chips, plural
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.answers import fact_wanted
from quacks_mcp.tables.real.corrections import Correction, correct
from quacks_mcp.tables.real.defaults import count_is_unsure, flask_might_save
from quacks_mcp.tables.real.followed import ImpossibleChip, late_key
from quacks_mcp.tables.real.follower import NOT_COUNTED, Follower
from quacks_mcp.tables.real.journal import Journal
from quacks_mcp.tables.real.moment import before_card, followed_seats, has_brewed, reached
from quacks_mcp.tables.real.option_words import is_declining, option_meant
from quacks_mcp.tables.real.options import is_for_open_choice, refuse_option
from quacks_mcp.tables.real.timing import choice_stages, sort_facts
from quacks_mcp.tables.real.told import FLASK_USED, GLANCES, NO_ROLL, Told

_RECENT = 30  # events
_BRING_CHOICES = ("card", "lowest", "then_stop", "answers", "bought", *GLANCES)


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
            rest = told.copy()
            rest.card = None
            late, ahead = sort_facts(self.follower.game, self.follower.heard, self.seat, rest)
        for key, part in late:
            self._mend(key, part)
        for part in ahead:
            if 0 < told.round < round_ and part.speaks_of("option", "offered"):
                choice = part.take("option", "offered")
                choice.round = told.round
                self._place_choice(choice, named=True)
            if not part.is_empty() or part.round > round_:
                self._move_on(part, named=bool(told.round))
        if told.speaks_of(*_BRING_CHOICES) and self.journal.waiting in (round_, self.follower.game.round):
            with suppress(Refused, Refusal):
                self._adopt(self.journal, self.journal.replay())
        self._say_if_early(told)
        self._mark()

    def _say_if_early(self, told: Told) -> None:
        """A roll or a purchase told in mid-brew may as well have been meant for the round before."""
        game, own = self.follower.game, self.follower.heard.seats[self.seat]
        early = [fact for fact in ("die", "bought", "spent") if told.gives(fact) and own.gives(fact)]
        is_brewing = View(game, self.seat).kind == "brew" and not (told.chips or told.round)
        if early and is_brewing and game.round > 1:
            kept = f"Kept for the end of this brew: {', '.join(early)}."
            self.follower.remarks.append(
                (self.seat, f"{kept} For an earlier round, undo and give round too.")
            )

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
        for fact in ("exploded", "die", "neighbour_blacks", "bought"):
            is_open = round_ == game.round and view.kind and fact_wanted(view) == fact
            is_open = is_open or (fact == "die" and round_ == game.round and not reached(game, "ruby"))
            is_waiting = round_ == game.round and self.follower.heard.seats[seat].gives(fact)
            if not told.gives(fact) or is_open or (is_waiting and fact != "exploded"):
                continue
            old, new = self.journal.told_before(seat, round_, fact), getattr(told, fact)
            assumed = [each.fact for each in self.follower.heard.assumed_for(seat) if each.round == round_]
            if old is None or old == new or fact in assumed or not _overrules(fact, old, new):
                continue
            part = told.take(fact)
            part.round, part.exploded = round_, part.exploded and sorted({*old, *new})
            self.journal = self.journal.without(seat, round_, fact)
            self._mend(late_key(round_, seat, True), part)

    def _reopen_for_flask(self, told: Told) -> None:
        game, seat = self.follower.game, self.seat
        is_first = told.chips[:1] == [FLASK_USED] and told.round in (0, game.round)
        if is_first and flask_might_save(game, self.follower.heard, seat):
            journal = self.journal.with_flask(seat, game.round)
            if journal != self.journal:
                self._adopt(journal, self._replay(journal))
                self.follower.notices.append((seat, "I take it that you had refilled your flask."))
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
                self.follower.remarks.append((self.seat, NOT_COUNTED))
            if unused.rats is not None and told.rats not in (None, View(replay.game, self.seat).rats):
                self.follower.remarks.append((self.seat, "The rats were not changed. correct sets them."))
            self._adopt(journal, replay, told.round)
            if told.bought is not None and replay.unexplained:
                drawn = " and ".join(dict.fromkeys(replay.unexplained))
                self.follower.notices.append(
                    (self.seat, f"You also drew {drawn}, which nothing reported explains. It stays yours.")
                )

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
            changes = _changes(View(old.game, seat), View(replay.game, seat))
            if changes or (round_ and seat == self.seat):
                entered = f"Entered for round {round_ or old.game.round}"
                replay.notices.append((seat, f"{entered}: {', '.join(changes) or 'nothing changes'}."))
        amend.succeed(old.game, replay.game, kept, shared)

    def _place_choice(self, told: Told, *, named: bool) -> None:
        """An option that no open choice takes may be for one that was assumed, or that a late fact will bring."""
        game, seat = self.follower.game, self.seat
        view, assumed = View(game, seat), self.follower.heard.assumed_for(seat)
        if told.option and is_for_open_choice(told.option[0], view):
            refuse_option(told.option[0], view)
        present, earlier = choice_stages(game, assumed, seat, told.round, named=named)
        fitted = self._fit_late(told, present)
        is_too_weak = not has_brewed(game, seat) and any(map(is_declining, told.option))  # to mean a stop
        if fitted is None and told.round == view.round:
            pressing = Told(view.round, presses=True)
            pressing.add(told)
            trial = self._trial(pressing)
            if not trial.heard.seats[seat].speaks_of("option", "offered"):
                if not is_too_weak:
                    self._accept(pressing, trial)
                    return
                if named:
                    self._keep(told, (True,), "your stop")
                    return
        if fitted is None:
            fitted = self._fit_late(told, earlier)
        if not fitted:
            self._keep_or_refuse(told, named=named, misfits=fitted is False)

    def _keep_or_refuse(self, told: Told, *, named: bool, misfits: bool) -> None:
        game, seat = self.follower.game, self.seat
        view, assumed = View(game, seat), self.follower.heard.assumed_for(seat)
        facts = [each.fact for each in assumed if each.round == told.round]
        lacks_card = "card" in facts or (before_card(game) and told.round == view.round)
        if told.offered and (told.option or not lacks_card):
            raise Refused(
                f"No book or card offers {', '.join(told.offered)} here.\nGive drawn chips as chips."
            )
        typed = (told.option or told.offered)[0]
        unnamed = [each.what for each in assumed if each.fact in ("witches", "visitor")]
        if unnamed and option_meant(typed, [Option("", text=" ".join([*unnamed, "visitor"]))]):
            raise Refused(f"I was not told which is the {' or the '.join(unnamed)}.\nGive witches as well.")
        unsure = count_is_unsure(self.follower.heard, seat) or "bought" in facts
        unsure = unsure or (view.kind == "question" and fact_wanted(view) == "exploded")
        unsure = unsure or (
            view.kind == "buy" and any(["on_purchase" in e.hooks for e in game.rules.effects])
        )
        if view.kind == "choice" and not (named and unsure) and not {"exploded", "card"} & {*facts}:
            refuse_option(typed, view)
        if not (lacks_card or facts or misfits) and self._is_counted(told, view):
            return
        if misfits or not (unsure or lacks_card):
            raise Refused(_missed(told))
        brewed = told.round < view.round or has_brewed(game, seat)
        self._keep(
            told, (False, True) if brewed else (False,), "the card" if lacks_card else "what I assumed"
        )

    def _keep(self, told: Told, closings: tuple[bool, ...], lacking: str) -> None:
        for closing in closings:
            self.journal = self.journal.with_late(late_key(told.round, self.seat, closing), told)
        self.journal.waiting = told.round
        kept = f"{_missed(told)} It will count if one does, once {lacking} is known."
        self.follower.notices.append((self.seat, kept))

    def _fit_late(self, told: Told, stages: set[tuple[int, bool]]) -> bool | None:
        """True once a replay has used it. False if it fits a choice but not the chips drawn since, else None."""
        fitted = None
        for round_, closing in sorted(stages, reverse=True):
            journal = self.journal.with_late(key := late_key(round_, self.seat, closing), told)
            with suppress(Refused, Refusal):
                replay = journal.replay()
                if _count(replay.late[key].to_data()) <= _count(self._unused(key)):
                    fitted = False
                    if not replay.unexplained or len(replay.unexplained) <= len(
                        self.journal.replay().unexplained
                    ):
                        self._adopt(journal, replay, round_)
                        return True
        return fitted

    def _is_counted(self, told: Told, view: View) -> bool:
        """Whether it only declines, or names what the rules gave unasked because nothing else could be had."""
        if told.offered or view.kind == "choice":
            return False
        events = self.journal.replay().game.events or []
        start = max(
            [p for p, e in enumerate(events) if e.kind == "round" and e.number <= told.round], default=0
        )
        done = [
            e for e in events[start:][-_RECENT:] if e.seat == self.seat and e.source not in ("space", "shop")
        ]
        typed = told.option[0]
        if not is_declining(typed) and not any(
            [option_meant(typed, [Option("", e.reward, e.text)]) for e in done]
        ):
            return False
        self.follower.remarks.append((self.seat, f"{echo(typed)} needed no choice, and is counted already."))
        return True

    def _unused(self, key: str) -> dict[str, Any]:
        return self.journal.replay().late[key].to_data() if key in self.journal.late else {}

    # Facts in time

    def _move_on(self, told: Told, *, named: bool) -> None:
        trial = self._trial(told)
        own = trial.heard.seats[self.seat]
        is_begun = own.option not in ([], told.option)  # the rest of it is named as not yet used
        if own.speaks_of("option", "offered") and not is_begun and not trial.waits_for_a_guest(self.seat):
            unused = own.take("option", "offered")
            assumed = [(each.fact, each.round) for each in self.follower.heard.assumed_for(self.seat)]
            if unused.offered and ("offered", told.round) in assumed:  # too many for the open look
                unused.offered = told.offered
            told.option = [] if unused.option else told.option
            told.offered = told.offered[: len(told.offered) - len(unused.offered)]
            self._accept(told, self._trial(told))
            unused.round = told.round
            self._place_choice(unused, named=named)
            return
        self._accept(told, trial)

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
            journal = self.journal
            for each in trial.heard.assumed_for(self.seat):
                if each.instead and each.round == told.round:
                    journal = journal.with_late(
                        late_key(each.round, self.seat, False), Told(option=[each.instead])
                    )
                    with suppress(Refused, Refusal):
                        journal.replay().take(self.seat, told)
                        self._adopt(journal, journal.replay())
                        guess = f"These chips only fit if you chose '{each.instead}' for {each.what}, so I took that."
                        self.follower.notices.append((self.seat, guess))
                        trial = self.follower.copy()
                        trial.take(self.seat, told)
                        return trial
            raise
        return trial


def _missed(told: Told) -> str:
    return f"No choice came up for the option {echo((told.option or told.offered)[0])}."


def _overrules(fact: str, old: list[Any], new: list[Any]) -> bool:
    if fact == "bought":  # other chips may be meant instead or as well
        return bool(old) and Counter(old) < Counter(new)
    return fact != "die" or old == [NO_ROLL]


def _count(unused: dict[str, Any]) -> int:
    return len(unused.get("option", ())) + len(unused.get("offered", ()))


def _changes(old: View, new: View) -> list[str]:
    counts = [
        (old.score, new.score, "point", ""),
        (old.rubies, new.rubies, "ruby", "rubies"),
        (old.droplet, new.droplet, "droplet step", ""),
        (old.tubes, new.tubes, "test tube", ""),
        (old.rats, new.rats, "rat", ""),
    ]
    changes = [
        f"{'+' if now > was else '-'}{plural(abs(now - was), one, many)}"
        for was, now, one, many in counts
        if now != was
    ]
    before, after = (amend.chips_of_seat(view.game(), view.seat) for view in (old, new))
    for sign, chips in (("+", after - before), ("-", before - after)):
        changes += [f"{sign}{list_chips([chip])}" for chip in sorted(chips.elements())]
    for name, shown in new.counters.items():
        if shown != old.counters.get(name):
            changes.append(
                f"{name.replace('_', ' ')} now {' and '.join(shown) or 'none' if isinstance(shown, list) else shown}"
            )
    if old.flask != new.flask:
        changes.append("flask full" if new.flask else "flask empty")
    if old.round == new.round and old.pot and (old.space, old.limit) != (new.space, new.limit):
        changes.append(f"your pot is on {plural(new.space.coins, 'coin')}, with limit {new.limit}")
    return changes
