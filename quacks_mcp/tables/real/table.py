"""A real table: every move and report goes through its journal, and what had to be guessed is kept in sight."""

import json
from collections import Counter
from typing import Any, Self

from quacks_engine import Dealer, Event, Game, Move, amend
from quacks_engine.steps.questions import neighbours
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.answers import fact_wanted
from quacks_mcp.tables.real.assumptions import Assumed, doubted
from quacks_mcp.tables.real.corrections import Correction
from quacks_mcp.tables.real.defaults import flask_might_save
from quacks_mcp.tables.real.follower import Follower
from quacks_mcp.tables.real.friends import Estimate, fill_bag, set_out
from quacks_mcp.tables.real.heard import Heard
from quacks_mcp.tables.real.journal import Journal, take_back
from quacks_mcp.tables.real.lots import MISSED_CARD, is_of_set_up
from quacks_mcp.tables.real.mending import Mender
from quacks_mcp.tables.real.moment import has_brewed, passed, reached
from quacks_mcp.tables.real.needs import TableNeed, need_of
from quacks_mcp.tables.real.phrases import is_skip
from quacks_mcp.tables.real.reminders import reminders
from quacks_mcp.tables.real.spending import printed_key
from quacks_mcp.tables.real.told import FLASK_USED, Told
from quacks_mcp.tables.seats import Seat
from quacks_mcp.tables.table import Settings, Table

_MOST_NOTES = 12  # kept for a seat that does not move


class RealTable(Table):
    def __init__(
        self, name: str, game: Game, dealer: Dealer | None, seats: list[Seat], settings: Settings
    ) -> None:
        super().__init__(name, game, dealer, seats, settings)
        self.heard = Heard.at_start(game)
        self._journal: Journal | None = None  # begun by the first call
        self._taken_back = 0
        # By seat, since its last move.
        self._notes: list[dict[str, list[str]]] = [{} for _ in seats]

    def to_data(self) -> dict[str, Any]:
        journal = self._journal and vars(self._journal)
        return super().to_data() | {"heard": self.heard.to_data(), "journal": journal, "notes": self._notes}

    @classmethod
    def from_data(cls, name: str, data: dict[str, Any]) -> Self:
        table = super().from_data(name, data)
        table.heard = Heard.from_data(data["heard"], table.game)
        table._journal = Journal(**data["journal"]) if data.get("journal") else None
        table._notes = data.get("notes", table._notes)
        return table

    def new_steps(self) -> list[str]:
        return take_back(self._taken_back) + super().new_steps()

    # What is open, and what is guessed

    @property
    def over(self) -> bool:
        return self.abandoned or (self.game.over and self.need(0) is None)

    def need(self, seat: int) -> TableNeed | None:
        return need_of(self.game, self.heard, seat)

    def has_decision(self, seat: int) -> bool:
        return super().has_decision(seat) or (not self.over and self.need(seat) is not None)

    def assumed(self, seat: int) -> list[Assumed]:
        return self.heard.assumed_for(seat)

    def guessed(self, seat: int) -> list[str]:
        """The pools that the table went on without naming, and this round's card if it did so without that."""
        pools = [each.about for each in self.assumed(seat) if is_of_set_up(each)]
        return pools + [MISSED_CARD] * ("card" in self.heard.lacks(seat, self.game.round))

    def doubt(self, seat: int) -> str:
        """Why the seat's odds may be off, or nothing if they are exact."""
        has_stopped = has_brewed(self.game, seat) and not self.view(seat).exploded  # which may be in doubt
        causes = doubted(self.assumed(seat), self.game.round + has_stopped)
        if flask_might_save(self.game, self.heard, seat):
            causes = causes or [each for each in self.assumed(seat) if each.fact == "spent"]
        if not causes or self.game.over:
            return ""
        first = max(causes, key=lambda each: (bool(each.purse), each.round))
        others = len({(each.round, each.what) for each in causes}) - 1
        more = f" and {others} more" if others else ""
        return (
            f"Your bag is in doubt (round {first.round}'s {first.what}{more} not reported), "
            "so the odds may be off until you report that or confirm your chips."
        )

    def estimates(self) -> dict[int, Estimate]:
        """By seat, the friends' scores that are not known for this round."""
        if self.game.over:
            return {}
        return {seat: each for seat, each in self.heard.estimates(self.game).items() if each.error}

    def advice_game(self, seat: int) -> tuple[Game, float]:
        """The game with friends as they probably stand, and by how many points their scores may be out."""
        game, estimates = self.view(seat).game(), self.heard.estimates(self.game)
        outsets = {at: each for at, each in self.heard.outsets.items() if each.round == game.round}
        scores = [each.score for each in estimates.values()] + [each.score for each in outsets.values()]
        shops = game.round - 1 + passed(game, "shopping")
        for other, friend in self.heard.friends.items():
            amend.set_belongings(game, other, {"score": estimates[other].score})
            if seat in outsets and reached(game, "brewing"):
                set_out(game, other, friend, outsets[seat], max(scores))
            elif friend.shopped:
                fill_bag(game, other, friend, amend.chips_of_seat(game, seat), shops)
        if "alchemists" in game.options.expansions and passed(game, "essence"):
            for other in neighbours(seat, len(game.players)):  # the essence asked which of them exploded
                game.players[other].brew.drawn |= "exploded" not in self.heard.lacks(seat, game.round)
        likely_leader = max(estimates.values(), key=sum, default=Estimate(0, 0.0))
        return game, likely_leader.error

    def notices(self, seat: int) -> list[str]:
        return self._notes[seat].get("notices", [])

    def readings(self, seat: int) -> list[str]:
        """How loose names in the seat's last call were read."""
        return list(dict.fromkeys(self._notes[seat].get("readings", [])))

    def round_before_move(self, seat: int) -> int:
        """What was assumed in earlier rounds has been shown to the seat already."""
        return int(self._notes[seat].get("round", ["1"])[0])

    def note(self, seat: int, kind: str, lines: list[str]) -> None:
        if lines:
            self._notes[seat][kind] = [*self._notes[seat].get(kind, ()), *lines][-_MOST_NOTES:]

    # Calls

    def begin_move(self, seat: int) -> None:
        super().begin_move(seat)
        self._notes[seat] = {"round": [str(self.game.round)]}

    def move(self, seat: int, move: Move) -> None:
        if move.kind == "buy":
            self.report(seat, Told(bought=[chip.name for chip in move.chips]))
        elif move.kind == "rubies":
            self.report(seat, Told(spent=[move.droplet, move.tubes, move.flask]))
        else:
            self.report(seat, Told(then_stop=True) if move.kind == "stop" else Told(chips=[FLASK_USED]))

    def choose(self, seat: int, typed: str) -> None:
        self.report(seat, Told(skips=["option"]) if is_skip(typed) else Told(option=[typed]))

    def draw(self, seat: int, max_risk: float | None, then_stop: bool) -> None:
        raise Refused("At a real table you draw the chips yourself. Give them as chips, without max_risk.")

    def report(self, seat: int, told: Told) -> None:
        is_shrug = told.to_data().keys() <= {"round", "skips"} and told.skips == ["answer"]
        if "option" in told.skips or is_shrug:  # stands for whatever is open
            need, view = self.need(seat), self.view(seat)
            open_ = need.facts if need else [fact_wanted(view)] if view.kind not in ("", "brew") else []
            told.skips = [fact for fact in told.skips if fact != "option" and not is_shrug] + open_
        round_, mender = self.game.round, self._mender(seat)
        mender.report(told)
        self._follow(mender)
        if told.card and self.game.round > round_ and self.game.rules.card.id == told.card:
            self.remark(seat, f"{self.game.rules.card.title} is noted as round {self.game.round}'s card.")

    def set_up(self, seat: int, facts: Correction) -> None:
        mender = self._mender(seat)
        mender.set_up(facts)
        self._follow(mender)

    def correct(self, seat: int, facts: Correction) -> None:
        shared = [name for name in ("round", "card", "options", "start_player") if facts.gives(name)]
        mender = self._mender(seat)
        mender.correct(facts)
        self._follow(mender)
        for other in self.people():
            if shared and other != seat:
                changed = " and ".join(shared).replace("options", "rules").replace("_", " ")
                self._notify(other, f"{self.names[seat]} corrected the {changed}.")

    def note_undo(self, seat: int, calls: list[tuple[int, str]]) -> None:
        for other in self.people():
            own = [_in_words(*json.loads(request)) for caller, request in reversed(calls) if caller == other]
            taken = f", which took back yours: {'; '.join(own[-3:])}. Enter that again" if own else ""
            if other != seat:
                self._notify(other, f"{self.names[seat]} undid {len(calls)} of the table's entries{taken}.")
            elif whose := sorted({self.names[caller] for caller, _ in calls if caller != seat}):
                self._notify(seat, f"That took back what {' and '.join(whose)} had entered. They are told.")

    def _mender(self, seat: int) -> Mender:
        follower = Follower(self.game, self.heard)
        return Mender(follower, self._journal or Journal.begin(follower), seat)

    def _follow(self, mender: Mender) -> None:
        follower, card = mender.follower, (self.game.round, self.game.rules.card)
        # Words that were kept may find their choice, or another, only in a later call.
        for reading in Counter(follower.heard.readings) - Counter(self.heard.readings):
            whose, line = reading.split(" ", 1)
            self.note(int(whose), "readings", [line])
        self.game, self.heard, self._journal = follower.game, follower.heard, mender.journal
        self._taken_back += mender.taken_back
        for seat, line in follower.notices:
            self._notify(seat, line)
        for seat, line in follower.remarks:  # these may say what to do about a notice
            self.remark(seat, line)
        if card != (self.game.round, self.game.rules.card):
            for place in self.seats:
                place.card_told = 0

    def _notify(self, seat: int, line: str) -> None:
        self.remark(seat, line)
        self.note(seat, "notices", [line])

    def _advance(self) -> None:
        follower = Follower(self.game, self.heard)
        follower.advance()
        self.game = follower.game

    def _news(self, events: list[Event], seat: int) -> list[str]:
        view, since = self.view(seat), self.round_before_move(seat)
        # Nobody is told to take what only a guessed answer gave.
        guessed = {each.about for each in self.assumed(seat) if each.about and each.round >= since}
        unsure = {each.id for each in view.content.effects.values() if each.question in guessed}
        sure = [e for e in events if not (e.source in unsure and (e.reward.rubies or e.reward.points))]
        to_do = reminders(sure, view, rats_guessed="rats" in self.heard.lacks(seat, view.round))
        if printed_key(view) and view.kind == "buy" and events:
            self.remark(
                seat, "These coins are unconfirmed. If your card shows another number, give correct coins."
            )
        if any([each.fact == "bought" and each.round >= since for each in self.assumed(seat)]):
            # That nothing was bought is listed as assumed, and must not read as a fact.
            events = [e for e in events if (e.seat, e.source) != (seat, "shop") or e.reward.chips]
        return super()._news(events, seat) + ([f"Remember: {'; '.join(to_do)}."] if to_do else [])


def _in_words(tool: str, arguments: dict[str, Any]) -> str:
    """A call, for the person who made it."""
    facts = [
        f"{name} {', '.join(map(str, value)) if isinstance(value, list) else value}".removesuffix(" True")
        for name, value in arguments.items()
    ]
    words = ", ".join(facts) if tool in ("report", "draw_chip") else " ".join([tool, *facts])
    return words.replace("_", " ")[:80]
