"""One call's work on a table's follower and journal, which it replaces as it goes."""

from contextlib import suppress

from quacks_engine import Refusal, View, amend
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.changes import changes_between
from quacks_mcp.tables.real.followed import ImpossibleChip, late_key
from quacks_mcp.tables.real.follower import Follower
from quacks_mcp.tables.real.journal import Journal
from quacks_mcp.tables.real.moment import followed_seats
from quacks_mcp.tables.real.told import Told


class Draft:
    def __init__(self, follower: Follower, journal: Journal, seat: int) -> None:
        self.follower, self.journal, self.seat = follower, journal, seat
        self.taken_back = 0  # stored steps of the record that a replay has replaced
        self._marked = len(follower.game.entries)

    def mark(self, *, afresh: bool = False) -> None:
        entries = self.follower.game.entries
        self.journal.mark(entries[self._marked :])
        self._marked = len(entries)
        if afresh or self.journal.is_full():
            self.journal = Journal.begin(self.follower)

    def replay(self, journal: Journal) -> Follower:
        try:
            return journal.replay()
        except (Refused, Refusal) as refusal:
            raise Refused(f"That does not fit what was reported afterwards. {refusal}") from refusal

    def adopt(self, journal: Journal, replay: Follower, round_: int = 0) -> None:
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

    def accept(self, told: Told, trial: Follower) -> None:
        own = trial.heard.seats[self.seat]
        if told.pauses and not trial.waits_for_a_guest(self.seat):
            told.chips = told.chips[: len(told.chips) - len(own.chips)]
            told.then_stop, told.pauses = told.then_stop and not own.then_stop, False
        if not told.is_empty() or told.round > self.follower.game.round:
            self.journal.add_told(self.seat, told)
        trial.drop_unused()
        trial.late = {}
        self.follower = trial

    def trial(self, told: Told) -> Follower:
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
                        self.adopt(journal, journal.replay())
                        guess = f"These chips only fit if you chose '{each.instead}' for {each.what}, so I took that."
                        self.follower.notice(self.seat, guess)
                        trial = self.follower.copy()
                        trial.take(self.seat, told)
                        return trial
            raise
        return trial
