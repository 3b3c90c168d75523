"""A live game: the engine's game with its seats, its bots and the players' standing orders."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, Literal, Self

from quacks_engine import DRAW, STOP, Dealer, Event, Game, Move, Record, View, choose, load, save
from quacks_engine.formats.record import write_entry
from quacks_engine.phases import PHASES
from quacks_engine.text.narration import summarise
from quacks_mcp.tables.bots import advance_bots
from quacks_mcp.tables.choices import means_all, read_answers
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.orders import Order, free_witch_missed, keep_essence
from quacks_mcp.tables.practice import Practice
from quacks_mcp.tables.seats import FRIEND, PERSON, Seat

TABLE_VERSION = 2
SEED_CHOSEN = "The creator chose this game's seed, so could know the draws."
Aids = Literal["coach", "odds", "none"]
Mode = Literal["virtual", "table"]

_SKIPPABLE = {"buy": "shopping", "rubies": "rubies"}  # each kind of move, with its phase
_PHASES_IN_VERSION_1 = (
    "round_event", "reveal", "fortune", "rats", "after_rats", "brewing", "after_brewing",
    "card_after_brewing", "die", "chip_actions", "ruby", "points", "shopping", "rubies",
)  # fmt: skip


def _upgrade_from_1(data: dict[str, Any]) -> dict[str, Any]:
    """Version 1 stored a phase by its number, and summed up no round."""
    seats = []
    for seat in data["seats"]:
        round_, phase = seat["moved_at"]
        seats.append(seat | {"moved_at": [round_, _PHASES_IN_VERSION_1[phase]]})
        seats[-1]["round_told"] = max(0, data["game"]["round"] - 1)
    return data | {"seats": seats}


@dataclass
class Settings:
    mode: Mode = "virtual"
    aids: Aids = "coach"
    hints: bool = False
    seed_chosen: bool = False
    tutor: bool = False


@dataclass
class Need:
    """What someone at a real table must report before the game can go on."""

    facts: list[str]
    question: str
    can_choose: bool = False


class Table:
    """`take_call` makes every change, by `draw`, `choose` or `move`. After a refusal, discard the table."""

    def __init__(
        self, name: str, game: Game, dealer: Dealer | None, seats: list[Seat], settings: Settings
    ) -> None:
        self.name = name
        self.game = game
        self.dealer = dealer
        self.seats = seats
        self.settings = settings
        self.abandoned = False
        self.practice: Practice | None = None
        self._told = 0  # how many of the game's events are in the seats' news
        self._remarks: list[tuple[int, str]] = []

    def to_data(self) -> dict[str, Any]:
        return {
            "version": TABLE_VERSION,
            "game": save(self.game),
            "dealer": self.dealer and {"seed": self.dealer.seed, "counters": self.dealer.counters()},
            "seats": [seat.to_data() for seat in self.seats],
            "settings": vars(self.settings).copy(),
            "abandoned": self.abandoned,
            "practice": self.practice and vars(self.practice).copy(),
        }

    @classmethod
    def from_data(cls, name: str, data: dict[str, Any]) -> Self:
        if data["version"] > TABLE_VERSION:
            raise Refused(f"The game {name} was saved by a newer quacks-mcp. Upgrade to open it.")
        if data["version"] == 1:
            data = _upgrade_from_1(data)
        game, dealer = load(data["game"]), Dealer(**data["dealer"]) if data["dealer"] else None
        seats = [Seat.from_data(seat) for seat in data["seats"]]
        table = cls(name, game, dealer, seats, Settings(**data["settings"]))
        table.abandoned = data["abandoned"]
        table.practice = Practice(**data["practice"]) if data.get("practice") else None
        return table

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.game.players]

    @property
    def over(self) -> bool:
        return self.game.over or self.abandoned

    @property
    def public_seed(self) -> str | None:
        return self.dealer.seed if self.dealer and self.game.over else None

    @property
    def rounds_scored(self) -> int:
        return self.game.round if self.game.over else max(0, self.game.round - 1)

    def view(self, seat: int) -> View:
        return View(self.game, seat)

    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.player == PERSON]

    def has_decision(self, seat: int) -> bool:
        return not self.over and self.seats[seat].player == PERSON and bool(self.view(seat).kind)

    def need(self, seat: int) -> Need | None:
        return None

    def check_aids(self, what: str) -> None:
        if self.settings.aids != "coach" and not self.over:
            raise Refused(
                f"This game has aids set to {self.settings.aids}, so there is no {what} until it ends."
            )

    def advice_game(self, seat: int) -> tuple[Game, float]:
        """The game to advise this seat on, and how far what is known of it is in doubt."""
        return self.view(seat).game(), 0.0

    def note_undo(self, seat: int, calls: list[tuple[int, str]]) -> None:
        """This seat has taken back these calls (each a seat and its request). Only a real table can."""

    def new_steps(self) -> list[str]:
        """The record's steps since this table was loaded."""
        return [write_entry(entry) for entry in self.game.entries]

    def record(self, steps: list[str]) -> Record:
        """Practice was dealt from two seeds, so neither can check its record."""
        return Record.of(self.game, None if self.practice else self.public_seed, steps)

    def start(self) -> None:
        self._advance()
        self._spread_news()

    def take_call(self, seat: int, request: str, act: Callable[["Table", int], None]) -> None:
        """`request` names the call whose moves `act` makes."""
        self.begin_move(seat)
        act(self, seat)
        self.end_move()

    def begin_move(self, seat: int) -> None:
        if self.abandoned:
            raise Refused("This game was abandoned. Start another with new_game.")
        if self.seats[seat].player != PERSON:
            raise Refused(
                "This seat was handed to a bot, so it can only be watched. "
                "manage_game with action return takes it back."
            )
        del self.seats[seat].news[: self.seats[seat].news_told]  # what others did since is still news
        self.seats[seat].step += 1
        # A guest may never ask for the state, which would tell them.
        if self.settings.seed_chosen and seat and self.seats[seat].step == 1:
            self.remark(seat, SEED_CHOSEN)

    def end_move(self) -> None:
        """Let standing orders run, and tell every seat what happened."""
        while any([self._follow_order(seat) or self._finish_run(seat) for seat in self.people()]):
            pass
        self._spread_news()

    def move(self, seat: int, move: Move) -> None:
        """One decision. A brewing move ends the seat's standing order; a choice only interrupts it."""
        if self._was_skipped(seat, move.kind):
            if move != Move(move.kind):
                raise Refused(
                    f"That step has gone by: you had too few {'coins' if move.chips else 'rubies'} to spend."
                )
            self.remark(seat, "There was nothing to spend, so that step was skipped.")
            return
        if not self._allows(seat, [move]):
            return
        if move.kind != "choose":
            self.seats[seat].order, self.seats[seat].run_round = None, 0
        missed = free_witch_missed(self.view(seat), move)
        self._decide(seat, move)
        if missed:
            self.remark(seat, missed)

    def choose(self, seat: int, typed: str) -> None:
        """Answer the open choice, and any alike that follow it."""
        view, order = self.view(seat), self.seats[seat].order
        answers, source = read_answers(typed, view), view.source
        if not self._allows(seat, [choose(answer) for answer in answers]):
            return
        for answer in answers:
            self._decide(seat, choose(answer))
        if order and source and means_all(typed):
            order.answers[source.id] = answers[-1]

    def draw(self, seat: int, max_risk: float | None, then_stop: bool) -> None:
        """One draw, or a standing order."""
        round_ = self.game.round
        if max_risk is None:
            self.move(seat, DRAW)
        elif self.settings.aids == "none":
            raise Refused(
                "This game has aids set to none, so max_risk is not available. Draw one chip at a time."
            )
        elif self.view(seat).kind != "brew":
            self.game.play(seat, DRAW)  # refuses, with the reason
        if max_risk is not None or then_stop:
            order = Order(round_, max_risk, then_stop)
            # The pause for the flask is given once: ordered again, the run stops.
            if self.seats[seat].run_round == round_ and order.only_pauses(self.view(seat)):
                order.max_risk = None
            self.seats[seat].order = order
            self.seats[seat].run_round = round_ if then_stop and max_risk is not None else 0

    def play(self, seat: int, move: Move) -> None:
        """Put a move to the game, and let everything happen that follows from it."""
        self.game.play(seat, move)
        self._advance()

    def hand_over(self, seat: int, bot: str) -> None:
        """A bot plays this seat from now on. That is no seat's move."""
        for number in self.people():
            self.seats[number].news.append(f"The bot {bot} now plays for {self.names[seat]}.")
        place = self.seats[seat]
        place.player, place.order, place.warning, place.was_handed_over = bot, None, None, True
        self.start()
        self.end_move()  # others' standing orders may have been waiting for this seat

    def mark_told(self, seat: int) -> None:
        """The seat is being given a result, so the next need not repeat its news or explain the card."""
        self.seats[seat].news_told = len(self.seats[seat].news)
        self.seats[seat].round_told = self.rounds_scored
        if self.view(seat).card:
            self.seats[seat].card_told = self.game.round

    def remark(self, seat: int, line: str) -> None:
        """Add a line to one seat's news, after the events."""
        self._remarks.append((seat, line))

    def _allows(self, seat: int, moves: list[Move], in_run: bool = False) -> bool:
        """Only the tutor holds a move back."""
        return True

    def _decide(self, seat: int, move: Move) -> None:
        at = (self.game.round, self.view(seat).phase)
        self.play(seat, move)
        self.seats[seat].moved_at = at

    def _advance(self) -> None:
        bots = [None if seat.player in (PERSON, FRIEND) else seat.player for seat in self.seats]
        advance_bots(self.game, self.dealer, bots)

    def _follow_order(self, number: int) -> bool:
        seat = self.seats[number]
        order, view = seat.order, self.view(number)
        if order is None:
            return False
        if order.round != view.round or not self.game.players[number].brew.is_brewing():
            seat.order = None
            if order.max_risk is not None:
                exploded = any(e.kind == "exploded" and e.seat == number for e in self.game.events or ())
                self.remark(number, f"Run ended: {'the pot exploded' if exploded else 'no more draws'}.")
            return False
        move, why = order.next_move(view) if view.kind == "brew" else (order.answer(view), "")
        is_held = move is not None and not self._allows(number, [move], in_run=True)
        if is_held or (view.kind == "brew" and move in (None, STOP)):
            seat.order = None
        if is_held:
            return False
        if why:
            self.remark(number, why)
        if move is not None:
            self._decide(number, move)
        return move is not None

    def _finish_run(self, seat: int) -> bool:
        if self.seats[seat].run_round != self.game.round or self.game.options.ask_every_action:
            return False
        move, why = keep_essence(self.view(seat))
        if move is not None:
            self.remark(seat, why)
            self._decide(seat, move)
        return move is not None

    def _was_skipped(self, seat: int, kind: str) -> bool:
        """Whether the seat's turn to buy or spend rubies has gone by, unasked, since its last move."""
        game = self.game
        if kind not in _SKIPPABLE or self.view(seat).kind == kind:
            return False
        first, since = self.seats[seat].moved_at
        phases = [(round_, phase.name) for round_ in range(first, game.round + 1) for phase in PHASES]
        later = phases[phases.index((first, since)) + 1 :]
        now = (game.round, self.view(seat).phase)
        if now == (first, since):
            return False
        gone = list(takewhile(now.__ne__, later))
        gone += [now] if game.players[seat] in game.order[: game.entered] else []
        return any(round_ and phase == _SKIPPABLE[kind] for round_, phase in gone)

    def _spread_news(self) -> None:
        events = (self.game.events or [])[self._told :]
        self._told += len(events)
        for seat in self.people():
            self.seats[seat].news += self._news(events, seat)
        self._remarks.clear()

    def _news(self, events: list[Event], seat: int) -> list[str]:
        # Remarks belong to the round in which the move was made.
        turn = next((place for place, event in enumerate(events) if event.kind == "round"), len(events))
        before = summarise(events[:turn], self.names, seat, summed=turn < len(events))
        after = summarise(events[turn:], self.names, seat, summed=False)
        return before + [line for reader, line in self._remarks if reader == seat] + after
