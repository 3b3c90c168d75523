"""The state of a game, and the three ways to move it on: a move, an outcome of chance, and an answer."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import Final

from quacks_engine import resolver
from quacks_engine.brew import Brew
from quacks_engine.chips import STARTING_BAG, Chip, to_counts
from quacks_engine.content import Content
from quacks_engine.effect import NO_CARD, Book, Card, Effect
from quacks_engine.events import TABLE, Event
from quacks_engine.moves import DRAW, STOP, Move, check_form
from quacks_engine.options import Options
from quacks_engine.phases import PHASE_NUMBERS, PHASES
from quacks_engine.player import Player
from quacks_engine.round_rules import RoundRules, round_rules, rules_of, with_card
from quacks_engine.seats import check_names
from quacks_engine.set_up import first_setup, lots_of, picks
from quacks_engine.steps.brewing import AWAY, TURN
from quacks_engine.steps.seat import DIE_FACES, Ask, Roll
from quacks_engine.steps.step import CHANCE, PASSING, Outcome, Step
from quacks_engine.steps.table import Lot, Pick, TableStep, TurnCard
from quacks_engine.supply import LAST_ROUND, OPENS_IN, Supply
from quacks_engine.text.refusals import IllegalMove, Malformed, Reason, echo

_USUAL: Final = Options()
_REVEAL: Final = PHASE_NUMBERS["reveal"]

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
        self.options: Options = options or _USUAL
        self.players: list[Player] = []
        self.order: list[Player] = []  # the followed seats, from the start player
        self.round = 0
        self.first = 0  # this round's start player
        self.phase = 0
        self.entered = 0  # how many of `order` have entered the phase
        self.over = False
        self.stirring = self.options.always_stir
        self.cards_seen: tuple[str, ...] = ()
        self.steps: list[TableStep] = []
        self.entries: list[Entry] = []  # since this object was made or loaded
        self.events: list[Event] | None = [] if events else None
        if _copying is not None:
            self.content: Content = _copying.content
            self.rules: RoundRules = _copying.rules  # the table's. A seat's may have effects of its own.
            self.supply: Supply = _copying.supply.copy()
            return
        self.content = self.options.content
        check_names(names, self.content.most_seats)
        self.rules = round_rules(first_setup(self.options, len(names)))
        unlimited = "unlimited_supply" in self.options.house_rules
        self.supply = Supply(self.content.in_box.copy(), unlimited, 0, self.content.opens)
        self._set_up(names, unfollowed)

    def _set_up(self, names: Sequence[str], unfollowed: Collection[int]) -> None:
        for seat, name in enumerate(names):
            brew = Brew(self.rules, to_counts(STARTING_BAG), len(STARTING_BAG), True, seat)
            brew.events = self.events
            player = Player(seat, name, seat not in unfollowed, brew, self.supply)
            player.rubies = brew.purse = 0 if "no_starting_ruby" in self.options.house_rules else 1
            self.players.append(player)
            for chip in STARTING_BAG:
                self.supply.counts[chip.index] -= 1
        for seat in unfollowed:
            self.player(seat)
        self.seat_from(0)
        if not self.order:
            raise Malformed(Reason.NOBODY_FOLLOWED)
        self.steps = [Lot(), *reversed(lots_of(self.options, self.rules))]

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

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> str:
        raise TypeError("A Game is not pickled. Use game.copy(), or save(game) and load(data).")

    # What is open

    def player(self, seat: int) -> Player:
        if not 0 <= seat < len(self.players):
            raise self._no_such_seat(seat)
        return self.players[seat]

    def _no_such_seat(self, seat: int) -> IllegalMove:
        return IllegalMove(Reason.NO_SUCH_SEAT, seat=echo(seat).strip("'"), last=len(self.players) - 1)

    def pending(self, seat: int) -> Step | None:
        """The step that waits for this seat, or for `TABLE`."""
        if seat == TABLE:
            return self.steps[-1] if self.steps else None
        return self.player(seat).pending()

    def legal_moves(self, seat: int) -> list[Move]:
        return resolver.moves(self.player(seat))

    def outcomes(self, seat: int) -> list[tuple[Outcome, int]]:
        """What chance can bring at this seat's step, or the table's, with weights."""
        step = self.pending(seat)
        if seat != TABLE and step is not None and step.kind == CHANCE and not isinstance(step, Roll):
            return [(chip, count) for chip, count in self.players[seat].brew.outcomes()]
        faces = self.faces(seat)
        return [(face, faces.count(face)) for face in dict.fromkeys(faces)]

    def faces(self, seat: int) -> list[str]:
        """The equally likely outcomes of a roll, a card or a lot. None where no such step is pending."""
        step = self.pending(seat)
        if isinstance(step, TurnCard):
            deck = list(self.content.cards)
            for card in self.cards_seen:
                deck.remove(card)
            return deck
        if isinstance(step, Lot):
            return [str(player.seat) for player in self.players]
        if isinstance(step, Pick):
            pool = [effect for effect in self.content.pool(step.pool) if effect.suits(self.rules)]
            return [effect.id for effect in pool if effect not in self.rules.setup.drawn]
        return DIE_FACES.copy() if isinstance(step, Roll) else []

    def ranks(self) -> list[int]:
        """Each seat's place, from 1: by points, then by the scoring space. Those who tie share a place."""
        marks = [(player.score, player.space()) for player in self.players]
        return [1 + sum([other > mark for other in marks]) for mark in marks]

    def winners(self) -> list[int]:
        return [seat for seat, rank in enumerate(self.ranks()) if rank == 1] if self.over else []

    # Moving on

    def play(self, seat: int, move: Move) -> None:
        """Make a seat's decision, or raise `IllegalMove` and change nothing."""
        if not 0 <= seat < len(self.players):
            raise self._no_such_seat(seat)
        player = self.players[seat]
        brew = player.brew
        if move is DRAW and not self.stirring and brew.start_draw():  # nearly half of a game's steps
            player.beats += 1
            self.entries.append((seat, move))
            return
        beat = move is DRAW or move is STOP or check_form(move) in ("draw", "stop")
        if brew.exploded and move.kind == "flask" and not (self.over or self.rules.flask_after_explosion):
            raise IllegalMove(Reason.FLASK_AFTER_EXPLOSION)
        if brew.steps and (step := brew.steps[-1]) is not AWAY:
            if player.stir is not None:
                raise IllegalMove(Reason.ALREADY_COMMITTED)
            if not beat and step is TURN:
                actor = brew.actor(move)
                beat = actor is not None and actor.replaces_draw
            if self.stirring and beat and step is TURN:
                brew.check_turn(move)
                player.stir = move
                player.beats += 1
                self._reveal()
                return
            brew.play(move)
            if beat:
                player.beats += 1
        elif player.steps:
            resolver.play(player, move)
        else:
            raise IllegalMove(Reason.GAME_OVER if self.over else Reason.NOT_YOUR_MOVE)
        self.entries.append((seat, move))
        if not brew.steps or brew.steps[-1].kind == PASSING:
            self._carry_on(player)

    def deal(self, seat: int, outcome: Outcome) -> None:
        """Say how chance fell for a seat, or for `TABLE`. A chip may be given by its exact name."""
        if isinstance(outcome, Chip) and 0 <= seat < len(self.players):
            steps = self.players[seat].brew.steps
            if steps and steps[-1] is not AWAY:
                self.deal_chip(self.players[seat], outcome)
                return
        if isinstance(outcome, Chip) or outcome not in self.faces(seat):
            self.deal(seat, self._chip_named(seat, outcome))
            return
        self.entries.append((seat, outcome))
        if seat == TABLE:
            self._settle_lot(self.steps.pop(), outcome)
            self.run()
            return
        player = self.players[seat]
        resolver.roll(player, outcome)
        self._carry_on(player)

    def deal_chip(self, player: Player, chip: Chip) -> bool:
        """`deal`, for a seat whose brew is known to be waiting. Returns what `Brew.deal` does."""
        brew = player.brew
        goes_on = brew.deal(chip)
        self.entries.append((player.seat, chip))
        if not goes_on and (not brew.steps or brew.steps[-1].kind == PASSING):
            self._carry_on(player)
        return goes_on

    def _settle_lot(self, step: TableStep, outcome: str) -> None:
        if isinstance(step, Lot):
            self.begin_round(1, int(outcome))
            return
        effect = self.content.effects[outcome]
        if isinstance(effect, Card):
            self.cards_seen += (outcome,)
            self.set_card(effect)
            if self.events is not None:
                self.events.append(Event("card", source=outcome))
            if effect.draws_lot:
                self.steps += picks(self.content, effect.draws_lot, 1)
        elif isinstance(effect, Book):
            self.set_effects([effect], self.rules.setup.drawn, self.rules.card)
        else:
            self.set_drawn([*self.rules.setup.drawn, effect])
            self.tell(Event("drawn", source=outcome))

    def _chip_named(self, seat: int, outcome: Outcome) -> Chip:
        possible = [pair[0] for pair in self.outcomes(seat)]
        if not possible:
            raise IllegalMove(Reason.NO_CHANCE)
        for other in possible:
            if isinstance(other, Chip) and other.name == outcome:
                return other
        listed = ", ".join([str(other) for other in possible])
        raise IllegalMove(Reason.IMPOSSIBLE_OUTCOME, outcome=echo(outcome), possible=listed)

    def answer(self, seat: int, answer: int) -> None:
        """Answer a seat's question about seats that are not followed."""
        step = self.pending(seat)
        if not isinstance(step, Ask):
            raise IllegalMove(Reason.NO_QUESTION)
        most = resolver.source_of(step).asks.most
        if not 0 <= answer <= most:
            raise IllegalMove(Reason.IMPOSSIBLE_ANSWER, most=most)
        player = self.players[seat]
        self.entries.append((seat, int(answer)))
        resolver.answer(player, int(answer))
        self._carry_on(player)

    def resume(self) -> None:
        """Carry on after facts were set outright, which may have left steps with nothing to ask."""
        for player in self.players:
            player.brew.purse = player.rubies
        for player in self.order:
            if player.stir is not None and player.stir not in player.brew.moves():
                player.withdraw_stir()
            resolver.settle(player, self.players)
        if not self._reveal():
            self.run()

    def _carry_on(self, player: Player) -> None:
        if player.steps or player.brew.steps:
            resolver.settle(player, self.players)
        if not (self.stirring and self._reveal()):
            self.run()

    def _reveal(self) -> bool:
        """Play the committed stirs, once everyone still brewing has one."""
        brewing = []
        for player in self.order:
            if player.brew.steps:
                if player.stir is None:
                    return False
                brewing.append(player)
        if not brewing:
            return False
        for player in brewing:
            move, player.stir = player.stir, None
            assert move is not None
            player.brew.play(move)
            self.entries.append((player.seat, move))
        self.run()
        return True

    def run(self) -> None:
        """Go through the phases until a step is pending. Every move, outcome and answer ends with this."""
        for player in self.order:
            if player.brew.steps or player.steps:
                return
        expanded = self.rules.expanded  # otherwise every seat has the table's rules
        while not self.steps and not self.over:
            phase = PHASES[self.phase]
            waiting = False
            if not phase.card_hook or phase.card_hook in self.rules.card.hooks:
                for player in self.order[self.entered :] if self.entered else self.order:
                    self.entered += 1
                    phase.apply(player, rules_of(player) if expanded else self.rules, self.round)
                    if player.steps or player.brew.steps:
                        resolver.settle(player, self.players)
                        if player.steps or player.brew.steps:
                            if phase.in_turn:
                                return
                            waiting = True
            if waiting:
                return
            self._next_phase()

    def _next_phase(self) -> None:
        self.entered = 0
        following = self.content.next_phase[self.phase]
        if following:
            self.phase = following
            if following == _REVEAL and self.options.fortune_cards:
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
        for player in self.players:
            player.brew = player.brew.for_next_round()
            player.rats = player.beats = 0
        self.set_card(NO_CARD)  # only now, so that the finished brews keep their limits for the summary
        if self.events is not None:
            self.events.append(Event("round", first, number=round_))
            self.events.extend([Event("opened", source=c) for c, when in OPENS_IN.items() if when == round_])

    def set_round(self, round_: int) -> None:
        self.round = self.supply.round = round_
        self.stirring = self.options.always_stir or round_ == LAST_ROUND

    def seat_from(self, first: int) -> None:
        self.first = first
        self.order = [player for player in self.players[first:] + self.players[:first] if player.followed]

    def set_card(self, card: Card) -> None:
        if card is not self.rules.card:
            self._use(with_card(self.rules, card))

    def set_drawn(self, effects: Sequence[Effect]) -> None:
        """The witches, the patients on offer, and whatever else is drawn by lot for the whole table."""
        self.set_effects((), effects, self.rules.card)

    def set_effects(self, books: Iterable[Book], drawn: Sequence[Effect], card: Card) -> None:
        """All in one step, since rules are dear to build. A colour without one of `books` keeps its own."""
        every = tuple((self.rules.books | {book.colour: book for book in books}).values())
        in_order = (
            tuple([effect for effect in self.content.effects.values() if effect in drawn]) if drawn else ()
        )
        self._use(round_rules(self.rules.setup._replace(books=every, drawn=in_order, card=card)))

    def _use(self, rules: RoundRules) -> None:
        self.rules = rules
        for player in self.players:
            own = rules_of(player).setup.own if rules.expanded else ()
            player.brew.rules = round_rules(rules.setup._replace(own=own)) if own else rules
            player.brew.limit = rules.limit

    def tell(self, event: Event) -> None:
        if self.events is not None:
            self.events.append(event)
