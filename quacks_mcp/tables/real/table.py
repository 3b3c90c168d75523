"""A real table: reported facts answer the engine's chance steps and questions, whenever it reaches them."""

from dataclasses import dataclass, field, fields
from typing import Any, Self

from quacks_engine import (
    CARDS,
    DRAW,
    STOP,
    TABLE,
    Chip,
    Dealer,
    Event,
    Game,
    Move,
    Space,
    chip_named,
    choose,
    save,
)
from quacks_engine.phases import PHASE_NUMBERS
from quacks_engine.steps.brewing import DRAWING, TURN, Peek
from quacks_engine.steps.questions import LOWEST_DRAW
from quacks_engine.steps.seat import Ask, Roll
from quacks_engine.steps.table import Lot
from quacks_engine.text.refusals import Refusal, echo
from quacks_engine.text.words import plural
from quacks_mcp.tables.choices import option_id, read_answers
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.real.answers import answer_from, friends_of, is_offer, need_of
from quacks_mcp.tables.real.heard import NO_CARD, Heard, SeatHeard
from quacks_mcp.tables.real.reminders import reminders
from quacks_mcp.tables.seats import Seat
from quacks_mcp.tables.table import Need, Settings, Table

_BREWING, _STEP_B, _SHOPPING = (PHASE_NUMBERS[name] for name in ("brewing", "chip_actions", "shopping"))
_PUT_RIGHT = "None of it was entered. Use correct: undo for an earlier slip, add for a chip that I missed."


@dataclass
class Report:
    """One call's facts."""

    own: SeatHeard = field(default_factory=SeatHeard)
    card: str | None = None
    scores: dict[int, int] = field(default_factory=dict)
    spaces: dict[int, Space | None] = field(default_factory=dict)  # None for a pot that exploded
    sold_out: list[Chip] = field(default_factory=list)


class RealTable(Table):
    def __init__(
        self, name: str, game: Game, dealer: Dealer | None, seats: list[Seat], settings: Settings
    ) -> None:
        super().__init__(name, game, dealer, seats, settings)
        self.heard = Heard([SeatHeard() for _ in seats], scored=friends_of(game))
        self._scores: dict[int, int] = {}  # given in this call, and true once its other facts have acted
        self._speaker = TABLE
        self._bag_before: dict[Chip, int] = {}

    def to_data(self) -> dict[str, Any]:
        return super().to_data() | {"heard": self.heard.to_data()}

    @classmethod
    def from_data(cls, name: str, data: dict[str, Any]) -> Self:
        table = super().from_data(name, data)
        table.heard = Heard.from_data(data["heard"])
        return table

    @property
    def over(self) -> bool:
        return self.abandoned or (self.game.over and self.need(0) is None)

    def need(self, seat: int) -> Need | None:
        return need_of(self.game, self.heard, seat)

    def has_decision(self, seat: int) -> bool:
        return super().has_decision(seat) or (not self.over and self.need(seat) is not None)

    def move(self, seat: int, move: Move) -> None:
        if self.need(seat) and not self._was_skipped(seat, move.kind):
            raise Refused("Something from the table must be reported first.")
        super().move(seat, move)

    def choose(self, seat: int, typed: str) -> None:
        if is_offer(self.game, seat):
            self.report(seat, Report(SeatHeard(option=typed)))
        else:
            super().choose(seat, typed)

    def draw(self, seat: int, max_risk: float | None, then_stop: bool) -> None:
        raise Refused("At a real table you draw the chips yourself. Give them as chips, without max_risk.")

    def draw_reported(self, seat: int, drawn: SeatHeard) -> None:
        if self.need(seat):
            raise Refused("Something from the table must be reported first. report also takes the chips.")
        if self.view(seat).kind != "brew":
            self.game.play(seat, DRAW)  # refuses, with the reason
        self.report(seat, Report(drawn))

    def report(self, seat: int, report: Report) -> None:
        """Take facts, now or ahead of being asked, and run on as far as they reach."""
        self._speaker, self._bag_before = seat, self.view(seat).bag
        if report.card is not None:
            self._hear_card(report.card)
        own = self.heard.seats[seat]
        if (own.chips or own.then_stop) and (report.own.chips or report.own.then_stop):
            raise Refused("Your last chips are waiting for another guest. Report their move first.")
        for fact in fields(SeatHeard):
            if (value := getattr(report.own, fact.name)) != getattr(SeatHeard(), fact.name):
                setattr(own, fact.name, value)
        self._scores = dict(report.scores)
        self._see(report)
        self._advance()
        self._take_scores()
        self._advance()
        self._check_scores(seat, report.scores)
        self._check_all_used(seat)
        if report.card in CARDS and self.heard.card == report.card:
            self.remark(seat, f"{CARDS[report.card].title} is noted as the next round's card.")

    def end_move(self) -> None:
        for seat in self.people():
            self._drop_late_facts(seat)
        if self.game.phase < _BREWING and self._card_may_score() and not self._rats_are_asked():
            self.heard.scored = []
        super().end_move()

    def note_edit(self) -> None:
        """Facts were set outright: carry on from them, and keep the record replayable."""
        self.game.resume()
        self.game.entries.append((TABLE, save(self.game)))

    def replace_game(self, game: Game) -> None:
        game.entries, game.events = self.game.entries, self.game.events
        for player in game.players:
            player.brew.events = game.events
        self.game = game

    def _news(self, events: list[Event], seat: int) -> list[str]:
        return super()._news(events, seat) + reminders(events, seat)

    # Hearing

    def _hear_card(self, card: str) -> None:
        game = self.game
        if not game.options.fortune_cards:
            raise Refused(
                "This game is played without fortune cards. correct with fortune_cards changes that."
            )
        if card == game.rules.card.id:
            return
        if card in game.cards_seen:
            raise Refused(
                f"{CARDS[card].title} was turned in an earlier round. correct with card overrules that."
            )
        if game.pending(TABLE) is None and game.phase <= _BREWING:
            now = game.rules.card.title or "none"
            raise Refused(f"This round's card is {now}. To change it, use correct with undo or with card.")
        self.heard.card = card

    def _see(self, report: Report) -> None:
        """Facts that only sharpen advice."""
        for seat, space in report.spaces.items():
            player = self.game.players[seat]
            if player.followed:
                raise Refused(
                    f"{player.name} is followed chip by chip, so their space is known. correct changes it."
                )
            player.brew.drawn, player.brew.exploded = True, space is None
            if space is not None:
                player.brew.position = max(0, space.index - 1)
        for chip in report.sold_out:
            self.game.supply.counts[chip.index] = 0
        if report.spaces or report.sold_out:
            self.note_edit()

    def _take_scores(self) -> None:
        friends = {
            seat: score for seat, score in self._scores.items() if not self.game.players[seat].followed
        }
        self._scores = {}
        if self.game.phase < _BREWING or self.game.phase >= _SHOPPING:
            self.heard.scored = sorted({*self.heard.scored, *friends})
        if any([self.game.players[seat].score != score for seat, score in friends.items()]):
            for seat, score in friends.items():
                self.game.players[seat].score = score
            self.note_edit()

    def _check_scores(self, reader: int, scores: dict[int, int]) -> None:
        for seat, score in scores.items():
            view = self.view(seat)
            if view.followed and view.score != score:
                counted = f"{view.name} has {plural(view.score, 'point')} by my count, not {score}."
                self.remark(reader, f"{counted} If the table is right, use correct with scores.")

    # Using what was heard

    def _advance(self) -> None:
        while self._use_for_table() or any([self._try_for_seat(player.seat) for player in self.game.order]):
            pass

    def _use_for_table(self) -> bool:
        game, step = self.game, self.game.pending(TABLE)
        if isinstance(step, Lot):
            game.deal(TABLE, "0")  # it matters only among guests, and can be corrected
            return True
        if step is None or self.heard.card is None:
            return False
        card, self.heard.card = self.heard.card, None
        if card == NO_CARD:
            game.steps.pop()
            self.note_edit()
        else:
            game.deal(TABLE, card)
        if self._card_may_score():
            self.heard.scored = []
        return True

    def _card_may_score(self) -> bool:
        """If so, friends' scores from before the card are out of date."""
        return self.game.rules.card.may_score(self.game.options.test_tubes)

    def _rats_are_asked(self) -> bool:
        return self.game.phase >= PHASE_NUMBERS["rats"]

    def _try_for_seat(self, seat: int) -> bool:
        """A slip in what one guest said earlier must not refuse another's call."""
        try:
            return self._use_for_seat(seat)
        except (Refused, Refusal) as refusal:
            if seat == self._speaker:
                raise
            self.heard.seats[seat] = SeatHeard()
            self.remark(
                seat, f"The rest of your report was dropped: {str(refusal).removesuffix(_PUT_RIGHT)}".strip()
            )
            return True

    def _use_for_seat(self, seat: int) -> bool:
        game, own, step = self.game, self.heard.seats[seat], self.game.pending(seat)
        if game.phase == _BREWING:
            self.heard.scored = []
        if isinstance(step, Ask):
            if game.phase < _BREWING and self._scores:
                self._take_scores()
            answer = answer_from(self.heard, game, seat, step.source.question)
            if answer is not None:
                game.answer(seat, answer)
            return answer is not None
        if isinstance(step, Roll) and own.die:
            own.rolls = None
            game.deal(seat, own.die.pop(0))
        elif isinstance(step, Peek):
            return self._use_for_peek(seat, step)
        elif self.view(seat).kind == "choice" and own.option is not None:
            option, own.option = own.option, None
            for option_meant in read_answers(option, self.view(seat)):
                game.play(seat, choose(option_meant))
        elif step is DRAWING and own.chips:
            self._deal(seat, chip_named(own.chips.pop(0)))
        elif step is TURN and (own.chips or own.then_stop):
            self._take_turn(seat)
        else:
            return False
        return True

    def _take_turn(self, seat: int) -> None:
        game, own = self.game, self.heard.seats[seat]
        self.seats[seat].moved_at = (game.round, game.phase)
        if own.chips:
            self._check_in_bag(seat, chip_named(own.chips[0]))
            game.play(seat, DRAW)
        else:
            own.then_stop = False
            game.play(seat, STOP)

    def _deal(self, seat: int, chip: Chip) -> None:
        game, own = self.game, self.heard.seats[seat]
        brew = game.players[seat].brew
        self._check_in_bag(seat, chip)
        was_brewing = brew.is_brewing()
        game.deal(seat, chip)
        if was_brewing and not brew.is_brewing():
            own.then_stop = False
            if own.chips:
                why = (
                    f"explodes the pot at {brew.white} white"
                    if brew.exploded
                    else "is the last that can be drawn"
                )
                raise Refused(f"{chip.name} {why}, so {', '.join(own.chips)} cannot follow it. {_PUT_RIGHT}")

    def _use_for_peek(self, seat: int, step: Peek) -> bool:
        game, own = self.game, self.heard.seats[seat]
        brew = game.players[seat].brew
        if step.source.question == LOWEST_DRAW and friends_of(game):  # only the comparison matters
            brew.shown = ()
            if len(own.offered) >= step.count:  # fewer are a crow skull's, later in the same report
                del own.offered[: step.count]
        elif own.offered:
            self._deal(seat, chip_named(own.offered.pop(0)))
            return True
        elif own.option is not None and is_offer(game, seat):  # what they left is not listed
            placed = option_id(own.option, self.view(seat), [chip.name for chip, _ in brew.outcomes()])
            if placed == "none":
                brew.shown, own.option = (), None
            elif placed not in [chip.name for chip in self.view(seat).bag]:
                raise Refused(
                    f"{echo(own.option)} is not in the bag. Name the chip placed, or none. {_PUT_RIGHT}"
                )
            elif chip_named(placed) not in brew.shown:
                brew.shown += (chip_named(placed),)
        else:
            return False
        brew.steps.pop()
        self.note_edit()
        return True

    def _check_in_bag(self, seat: int, chip: Chip) -> None:
        if chip not in dict(self.game.players[seat].brew.outcomes()):
            counts = self._bag_before if seat == self._speaker else self.view(seat).bag
            bag = ", ".join([f"{count}x {other.name}" for other, count in counts.items()])
            raise Refused(
                f"There would be no {chip.name} left in the bag, which by my count holds: {bag}. {_PUT_RIGHT}"
            )

    # What is left over

    def _waits_for_a_guest(self, seat: int) -> bool:
        return self.need(seat) is None and self.game.pending(seat) is None and not self.game.over

    def _check_all_used(self, seat: int) -> None:
        own = self.heard.seats[seat]
        if own.option is not None and not self._waits_for_a_guest(seat):
            raise Refused(f"No choice came up for the option {echo(own.option)}.")
        if own.offered:
            raise Refused(f"No book or card offers {', '.join(own.offered)} here. Give drawn chips as chips.")
        if self.game.phase > _BREWING:
            if own.chips:
                raise Refused("Brewing is over. Finish this round before you give the next one's chips.")
            own.then_stop = False

    def _drop_late_facts(self, seat: int) -> None:
        """Nothing waits for a later round than the one that was meant."""
        game, own = self.game, self.heard.seats[seat]
        player = game.players[seat]
        unused = [*filter(None, [own.option]), *own.chips, *(["the stop"] if own.then_stop else [])]
        if unused and not self._waits_for_a_guest(seat):
            self.remark(seat, f"Paused. Not yet used, so give again: {', '.join(unused)}.")
            own.option, own.chips, own.then_stop = None, [], False
        late = ["rats", "lowest"] if game.phase == _BREWING else []
        card_acts = game.phase < _BREWING and not self._rats_are_asked() and game.pending(TABLE) is None
        if game.phase > _STEP_B or not (player.brew.drawn or card_acts):
            late += ["rolls", "die", "neighbour_blacks", "neighbour_exploded"]
        if "die" in late and own.die:
            self.remark(seat, "The die was not counted: by my facts no roll was due. If it was, use correct.")
        for fact in late:
            setattr(own, fact, getattr(SeatHeard(), fact))
