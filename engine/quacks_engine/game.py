"""The state of a game, and the three ways to move it on: a move, an outcome of chance, and an answer."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from quacks_engine import questions
from quacks_engine.books import books_for
from quacks_engine.brew import Brew
from quacks_engine.brew_steps import TURN
from quacks_engine.chips import CHIPS, STARTING_BAG, Chip, to_counts
from quacks_engine.effect import NO_CARD, Book, Card
from quacks_engine.events import TABLE, Event
from quacks_engine.moves import Move
from quacks_engine.options import BOOK_COLOURS, Options
from quacks_engine.phases import LAST_ROUND, PHASES
from quacks_engine.player import Player
from quacks_engine.refusals import IllegalMove, Malformed, Reason, echo
from quacks_engine.round_rules import RoundRules, round_rules
from quacks_engine.seat_steps import DIE, Ask, Roll
from quacks_engine.seats import check_names
from quacks_engine.step import CHANCE, Outcome, Step
from quacks_engine.supply import OPENS_IN, Supply
from quacks_engine.table_steps import Lot, PickBook, TableStep, TurnCard

# A seat (or TABLE) with its move, its outcome, its answer, or the facts of a correction.
Entry = tuple[int, object]


class Game:
    """A game of Quacks. It holds no randomness: a `Dealer`, a record or a person supplies every outcome.

    `names` are clockwise, and a seat is an index into them. Seats in `unfollowed` are played outside the
    engine. With `events=False` nothing is noted in `events`, which is quicker.
    """

    def __init__(
        self,
        names: Sequence[str],
        options: Options | None = None,
        *,
        unfollowed: Collection[int] = (),
        events: bool = True,
        _copying: Game | None = None,
    ) -> None:
        self.options: Options = options or Options()
        self.players: list[Player] = []
        self.order: list[Player] = []  # the followed seats, from the start player
        self.round = 0
        self.first = 0  # this round's start player
        self.phase = 0
        self.entered = 0  # how many of `order` have entered the phase
        self.over = False
        self.stirring = False
        self.cards_seen: tuple[str, ...] = ()
        self.steps: list[TableStep] = []
        self.entries: list[Entry] = []  # since this object was made or loaded
        self.events: list[Event] | None = [] if events else None
        if _copying is not None:
            self.rules: RoundRules = _copying.rules
            self.supply: Supply = _copying.supply.copy()
            return
        self.rules = self._rules_with(books_for(self.options.sets, len(names)), NO_CARD)
        unlimited = "unlimited_supply" in self.options.house_rules
        self.supply = Supply([chip.in_box for chip in CHIPS], unlimited, 0)
        self._set_up(names, unfollowed)

    def _set_up(self, names: Sequence[str], unfollowed: Collection[int]) -> None:
        check_names(names)
        for seat, name in enumerate(names):
            brew = Brew(self.rules, to_counts(STARTING_BAG), len(STARTING_BAG), True, seat)
            brew.events = self.events
            player = Player(seat, name, seat not in unfollowed, brew, self.supply)
            player.rubies = 0 if "no_starting_ruby" in self.options.house_rules else 1
            self.players.append(player)
            for chip in STARTING_BAG:
                self.supply.counts[chip.index] -= 1
        self.seat_from(0)
        if not self.order:
            raise Malformed(Reason.NOBODY_FOLLOWED)
        self.steps.append(Lot())
        if not self.options.sets:
            self.steps.extend([PickBook(count=place) for place in reversed(range(len(BOOK_COLOURS)))])

    def copy(self, *, history: bool = True) -> Game:
        """An independent game. Without `history` it has no entries and notes no events, as a search wants."""
        twin = Game((), self.options, events=False, _copying=self)
        twin.players = [player.copy(twin.supply) for player in self.players]
        twin.order = [twin.players[player.seat] for player in self.order]
        twin.round = self.round
        twin.first = self.first
        twin.phase = self.phase
        twin.entered = self.entered
        twin.over = self.over
        twin.stirring = self.stirring
        twin.cards_seen = self.cards_seen
        twin.steps = self.steps.copy()
        if history:
            twin.entries = self.entries.copy()
            twin.events = None if self.events is None else self.events.copy()
            for player in twin.players:
                player.brew.events = twin.events
        return twin

    # What is open

    def player(self, seat: int) -> Player:
        if not 0 <= seat < len(self.players):
            raise IllegalMove(Reason.NO_SUCH_SEAT, seat=seat, last=len(self.players) - 1)
        return self.players[seat]

    def pending(self, seat: int) -> Step | None:
        """The step that waits for this seat, or for `TABLE`."""
        if seat == TABLE:
            return self.steps[-1] if self.steps else None
        return self.player(seat).pending()

    def legal_moves(self, seat: int) -> list[Move]:
        player = self.player(seat)
        if player.brew.steps:
            return player.brew.moves() if player.stir is None else []
        return player.steps[-1].moves(player) if player.steps else []

    def outcomes(self, seat: int) -> list[tuple[Outcome, int]]:
        """What chance can bring at this seat's step, or the table's, with weights."""
        step = self.pending(seat)
        if step is None or step.kind != CHANCE:
            return []
        if isinstance(step, TableStep):
            return [(outcome, 1) for outcome in step.outcomes(self)]
        if isinstance(step, Roll):
            return [(face, side[1]) for face, side in DIE.items()]
        return [(chip, count) for chip, count in self.players[seat].brew.outcomes()]

    def ranks(self) -> list[int]:
        """Each seat's place, from 1: by points, then by the scoring space. Those who tie share a place."""
        marks = [(player.score, player.space()) for player in self.players]
        return [1 + sum([other > mark for other in marks]) for mark in marks]

    def winners(self) -> list[int]:
        return [seat for seat, rank in enumerate(self.ranks()) if rank == 1] if self.over else []

    # Moving on

    def play(self, seat: int, move: Move) -> None:
        """Make a seat's decision, or raise `IllegalMove` and change nothing."""
        player = self.player(seat)
        brew = player.brew
        if brew.steps:
            if player.stir is not None:
                raise IllegalMove(Reason.ALREADY_COMMITTED)
            if brew.steps[-1] is not TURN or move.kind == "flask":
                brew.play(move)
            elif self.stirring:
                brew.check_turn(move)
                player.stir = move
                player.beats += 1
                self._reveal()
                return
            else:
                brew.play(move)
                player.beats += 1
        elif player.steps:
            player.steps[-1].play(player, move)
        else:
            raise IllegalMove(Reason.GAME_OVER if self.over else Reason.NOT_YOUR_MOVE)
        self.entries.append((seat, move))
        if not brew.steps:
            self._carry_on(player)

    def deal(self, seat: int, outcome: Outcome) -> None:
        """Say how chance fell for a seat, or for `TABLE`."""
        if seat != TABLE and isinstance(outcome, Chip):
            player = self.player(seat)
            player.brew.deal(outcome)
            self.entries.append((seat, outcome))
            if not player.brew.steps:
                self._carry_on(player)
            return
        possible = [pair[0] for pair in self.outcomes(seat)]
        if not possible:
            raise IllegalMove(Reason.NO_CHANCE)
        if isinstance(outcome, Chip) or outcome not in possible:
            listed = ", ".join([str(other) for other in possible])
            raise IllegalMove(Reason.IMPOSSIBLE_OUTCOME, outcome=echo(outcome), possible=listed)
        self.entries.append((seat, outcome))
        if seat == TABLE:
            self.steps.pop().apply(self, outcome)
            self.run()
            return
        player = self.players[seat]
        player.steps.pop()
        self.tell(Event("rolled", seat, outcome))
        player.gain(DIE[outcome][0], "die")
        self._carry_on(player)

    def answer(self, seat: int, answer: int) -> None:
        """Answer a seat's question about seats that are not followed."""
        step = self.pending(seat)
        if not isinstance(step, Ask):
            raise IllegalMove(Reason.NO_QUESTION)
        most = questions.HIGHEST_ANSWER[step.source.question]
        if not 0 <= answer <= most:
            raise IllegalMove(Reason.IMPOSSIBLE_ANSWER, most=most)
        player = self.players[seat]
        player.steps.pop()
        self.entries.append((seat, int(answer)))
        step.source.answered(player, int(answer))
        self._carry_on(player)

    def _carry_on(self, player: Player) -> None:
        self._settle(player)
        if self.stirring and self._reveal():
            return
        self.run()

    def _reveal(self) -> bool:
        """Play the committed stirs, once everyone still brewing has one."""
        brewing = [player for player in self.order if player.brew.steps]
        if not brewing or any([player.stir is None for player in brewing]):
            return False
        for player in brewing:
            move, player.stir = player.stir, None
            assert move is not None
            player.brew.play(move)
            self.entries.append((player.seat, move))
        self.run()
        return True

    def _settle(self, player: Player) -> None:
        """Apply the seat's steps until one needs a move, an outcome or an answer."""
        brew, steps = player.brew, player.steps
        while True:
            if brew.steps:
                brew.settle()
            if brew.steps or not steps:
                return
            step = steps[-1]
            if isinstance(step, Ask):
                answer = questions.answer(step.source.question, player, self.players)
                if answer is None:
                    return
                steps.pop()
                step.source.answered(player, answer)
            elif not step.settle(player):
                return

    def run(self) -> None:
        """Go through the phases until a step is pending. Every move, outcome and answer ends with this."""
        for player in self.order:
            if player.brew.steps or player.steps:
                return
        while not self.steps and not self.over:
            phase = PHASES[self.phase]
            order = self.order
            waiting = False
            if not phase.card_only or self.rules.card is not NO_CARD:
                while self.entered < len(order):
                    player = order[self.entered]
                    self.entered += 1
                    phase.enter(player, self.round)
                    if player.steps or player.brew.steps:
                        self._settle(player)
                        if player.steps or player.brew.steps:
                            waiting = True
                            if phase.in_turn:
                                break
            if waiting:
                return
            self._next_phase()

    def _next_phase(self) -> None:
        self.entered = 0
        if self.phase + 1 < len(PHASES):
            self.phase += 1
            if self.phase == 1 and self.options.fortune_cards:
                self.steps.append(TurnCard())
        elif self.round < LAST_ROUND:
            self.begin_round(self.round + 1, (self.first + 1) % len(self.players))
        else:
            self.over = True
            self.tell(Event("over"))

    # For table steps, saved games and positions

    def begin_round(self, round_: int, first: int) -> None:
        self.set_round(round_)
        self.phase = self.entered = 0
        self.seat_from(first)
        self.set_card(NO_CARD)
        for player in self.players:
            old = player.brew
            bag = old.owned()
            player.brew = Brew(self.rules, bag, sum(bag), old.flask, player.seat)
            player.brew.kept = old.kept
            player.brew.events = self.events
            player.rats = player.beats = 0
        if self.events is not None:
            self.events.append(Event("round", first, number=round_))
            self.events.extend([Event("opened", source=c) for c, when in OPENS_IN.items() if when == round_])

    def set_round(self, round_: int) -> None:
        self.round = self.supply.round = round_
        self.stirring = self.options.always_stir or round_ == LAST_ROUND

    def seat_from(self, first: int) -> None:
        self.first = first
        self.order = [player for player in self.players[first:] + self.players[:first] if player.followed]

    def set_book(self, book: Book) -> None:
        books = [book if other.colour == book.colour else other for other in self.rules.books.values()]
        self._use(self._rules_with(tuple(books), self.rules.card))

    def set_card(self, card: Card) -> None:
        self._use(self._rules_with(tuple(self.rules.books.values()), card))

    def _rules_with(self, books: tuple[Book, ...], card: Card) -> RoundRules:
        options = self.options
        return round_rules(books, card, options.test_tubes, options.ask_every_action, options.house_rules)

    def _use(self, rules: RoundRules) -> None:
        self.rules = rules
        for player in self.players:
            player.brew.rules = rules
            player.brew.limit = rules.limit

    def tell(self, event: Event) -> None:
        if self.events is not None:
            self.events.append(event)
