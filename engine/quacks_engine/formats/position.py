"""Building a game from facts, without playing up to them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Final, NoReturn

from quacks_engine.brew import Brew
from quacks_engine.chips import CHIPS, STARTING_BAG, WHITE1, Chip, to_counts
from quacks_engine.events import TABLE
from quacks_engine.formats.snapshot import save
from quacks_engine.game import Game
from quacks_engine.options import Options
from quacks_engine.phases import EXTRA_WHITE_ROUND, LAST_ROUND, PHASE_NUMBERS
from quacks_engine.player import Player
from quacks_engine.steps.brewing import TURN, Peek, Permit
from quacks_engine.steps.table import TurnCard
from quacks_engine.text.notation import parse_chips, write_space
from quacks_engine.text.refusals import IllegalMove, Reason, echo
from quacks_engine.text.titles import card_named
from quacks_engine.track import LAST_SPACE, LAST_START, SPOON, TRACK
from quacks_engine.tubes import TUBES

Chips = str | Sequence[Chip]
MOST_OF_ANYTHING: Final = 999
_BREWING: Final = PHASE_NUMBERS["brewing"]


@dataclass
class SeatFacts:
    """What is known of one seat. Chips may be given as text.

    Give at most one of `bought` (gained since the start), `owned` (everything) and `bag` (what is left).
    `pot` is laid out in order with its moving bonuses, offers declined and no white put back; with
    `scoring_space` (an index of `TRACK`) it may be in any order. `kept` lies beside the pot, from an earlier
    round, and is no part of the others. `last_open` leaves the last chip's offer or choice pending.
    """

    name: str = ""
    followed: bool = True
    pot: Chips = ()
    bought: Chips | None = None
    owned: Chips | None = None
    bag: Chips | None = None
    kept: Chips = ()
    scoring_space: int | None = None
    stopped: bool = False
    last_open: bool = False
    score: int = 0
    rubies: int = 0
    coins: int = 0
    droplet: int = 0
    tubes: int = 0
    rats: int = 0
    flask: bool = True


@dataclass
class Position:
    """A moment in a game: the start of `phase` (a name from `PHASES`), or the middle of brewing."""

    seats: Sequence[SeatFacts]
    round: int = 1
    phase: str = "brewing"
    options: Options = field(default_factory=Options)
    card: str | None = None
    cards_seen: Sequence[str] = ()
    start_player: int = 0
    sold_out: Chips = ()

    def build(self, *, events: bool = True) -> Game:
        """The game, run on to its first pending step. Raises `IllegalMove` if the facts cannot hold."""
        game = self.arrange(events=events)
        game.run()
        game.entries.append((TABLE, save(game)))
        return game

    def arrange(self, *, events: bool = True) -> Game:
        """The game exactly as described, before anything follows from it."""
        _within("the round", self.round, 1, LAST_ROUND)
        if self.phase not in PHASE_NUMBERS:
            impossible(f"{echo(self.phase)} is not a phase; they are {', '.join(PHASE_NUMBERS)}")
        if not self.options.sets:
            impossible("the books must be named, not random")
        names = [facts.name or f"Player {seat + 1}" for seat, facts in enumerate(self.seats)]
        unfollowed = [seat for seat, facts in enumerate(self.seats) if not facts.followed]
        game = Game(names, self.options, unfollowed=unfollowed, events=events)
        _within("the start player", self.start_player, 0, len(names) - 1)
        game.steps.clear()
        game.set_round(self.round)
        game.seat_from(self.start_player)
        game.phase = PHASE_NUMBERS[self.phase]
        game.entered = len(game.order) if game.phase == _BREWING else 0
        self._lay_cards(game)
        game.supply.counts = [chip.in_box for chip in CHIPS]
        for player in game.players:
            self._seat(game, player, self.seats[player.seat])
        for chip in _read(self.sold_out):
            game.supply.counts[chip.index] = 0
        if game.events is not None:
            game.events.clear()
        return game

    def rats_due(self) -> list[int]:
        """Each seat's rats, from the scores and the card."""
        seats = [SeatFacts(score=facts.score) for facts in self.seats]
        game = replace(self, seats=seats, phase="rats").build(events=False)
        return [player.rats for player in game.players]

    def _lay_cards(self, game: Game) -> None:
        seen = [card_named(title).id for title in self.cards_seen]
        if self.card is not None:
            if game.phase == 0:
                impossible("the card is turned after the round event")
            game.set_card(card_named(self.card))
            seen.append(game.rules.card.id)
        elif self.phase == "reveal" and self.options.fortune_cards:
            game.steps.append(TurnCard())
        game.cards_seen = tuple(dict.fromkeys(seen))
        _within("the number of cards seen", len(game.cards_seen), 0, LAST_ROUND)

    def _seat(self, game: Game, player: Player, facts: SeatFacts) -> None:
        player.score, player.rubies, player.coins = facts.score, facts.rubies, facts.coins
        player.droplet, player.tubes, player.rats = facts.droplet, facts.tubes, facts.rats
        check_belongings(player)
        pot, brew = _read(facts.pot), player.brew
        owned = self._owned(facts, pot, game.phase)
        brew.bag, brew.size, brew.flask = to_counts(owned), len(owned), facts.flask
        brew.kept = tuple(sorted(_read(facts.kept)))
        for chip in brew.kept:
            book = game.rules.actions[chip.index]
            if book is None or not book.sets_aside():
                impossible(f"{chip.name} cannot be kept beside the pot with these books")
        for chip in [*owned, *brew.kept]:
            game.supply.counts[chip.index] -= 1
            if game.supply.counts[chip.index] < 0 and not game.supply.unlimited:
                impossible(f"the box holds only {chip.in_box} {chip.name}")
        if game.phase < _BREWING:
            if pot or facts.scoring_space is not None:
                impossible("the pot is empty before brewing")
            return
        brew.begin(player.rat_stone())
        _lay_out(brew, pot, facts)
        player.beats = len(pot)
        if facts.stopped or game.phase > _BREWING or not facts.followed:
            brew.steps.clear()
            brew.just_white = False
            brew.drawn = brew.drawn or facts.followed or facts.stopped
        brew.settle()

    def _owned(self, facts: SeatFacts, pot: list[Chip], phase: int) -> list[Chip]:
        if [facts.bought, facts.owned, facts.bag].count(None) < 2:
            impossible("give only one of bought, owned and bag")
        if facts.bag is not None:
            return _read(facts.bag) + pot
        if facts.owned is not None:
            return _read(facts.owned)
        return starting_chips(self.round if phase else self.round - 1) + _read(facts.bought or ())


def starting_chips(round_: int) -> list[Chip]:
    """What everyone owns in this round without having gained anything."""
    return [*STARTING_BAG, *([WHITE1] if round_ >= EXTRA_WHITE_ROUND else [])]


def check_belongings(player: Player) -> None:
    _within("a score", player.score, 0, MOST_OF_ANYTHING)
    _within("rubies", player.rubies, 0, MOST_OF_ANYTHING)
    _within("coins", player.coins, 0, MOST_OF_ANYTHING)
    _within("the droplet", player.droplet, 0, LAST_START)
    _within("test tubes", player.tubes, 0, len(TUBES) if player.brew.rules.test_tubes else 0)
    _within("rats", player.rats, 0, MOST_OF_ANYTHING)


def move_pot(brew: Brew, scoring_space: int, *, check: bool = True) -> None:
    """Slide the whole pot along, so that it has this scoring space."""
    least = min(sum([chip.value for chip in brew.pot]), LAST_SPACE) + 1
    if check and _within("the scoring space", scoring_space, 1, SPOON) < least:
        impossible(f"those chips reach at least the space with {write_space(TRACK[least])}")
    shift = max(least, min(scoring_space, SPOON)) - brew.space()
    brew.position += shift
    brew.start = max(0, min(brew.start + shift, LAST_START))
    brew.spaces = [min(max(space + shift, place + 1), LAST_SPACE) for place, space in enumerate(brew.spaces)]


def _lay_out(brew: Brew, pot: list[Chip], facts: SeatFacts) -> None:
    counts = to_counts(pot)
    for chip in CHIPS:
        if counts[chip.index] > brew.bag[chip.index]:
            impossible(f"the pot holds {counts[chip.index]} {chip.name}, of {brew.bag[chip.index]} owned")
    if facts.scoring_space is not None and not _fits(brew.copy(), pot, False):
        pot = sorted(pot, key=lambda chip: chip.white)  # the order that explodes latest
    if not _fits(brew, pot, facts.last_open):
        full = f"the whites reach {brew.white}" if brew.exploded else "the pot is full"
        impossible(f"{full} before the last chip, and no chip can be drawn after that")
    brew.rubies = brew.points = 0  # the facts already include them
    if facts.scoring_space is not None:
        move_pot(brew, facts.scoring_space)
        brew.drawn = brew.drawn or not facts.followed


def _fits(brew: Brew, pot: list[Chip], last_open: bool) -> bool:
    for place, chip in enumerate(pot):
        if not brew.can_draw():
            return False
        brew.drawn, brew.just_white = True, False
        brew.take(chip)
        while brew.steps[-1] is not TURN and not (last_open and place == len(pot) - 1):
            step = brew.steps.pop()
            if not isinstance(step, Peek) and step.is_open(brew):
                step.choose(brew, step.options(brew)[0 if isinstance(step, Permit) else -1])
    return True


def _read(chips: Chips) -> list[Chip]:
    return parse_chips(chips) if isinstance(chips, str) else list(chips)


def _within(what: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        impossible(f"{what} must be from {least} to {most}")
    return value


def impossible(why: str) -> NoReturn:
    raise IllegalMove(Reason.IMPOSSIBLE_POSITION, why=why)
