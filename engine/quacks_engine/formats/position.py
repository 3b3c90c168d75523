"""Building a game from facts, without playing up to them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Final, NoReturn

from quacks_engine.boxes.registry import EFFECTS
from quacks_engine.brew import Brew
from quacks_engine.chips import KNOWN_CHIPS, STARTING_BAG, WHITE1, Chip, to_counts
from quacks_engine.content import Content
from quacks_engine.counters import Counter
from quacks_engine.events import TABLE
from quacks_engine.formats.snapshot import save
from quacks_engine.game import Game
from quacks_engine.options import Options, read_effect, require
from quacks_engine.phases import EXTRA_WHITE_ROUND, PHASE_NUMBERS, PHASES, begin_brewing, prepare_brewing
from quacks_engine.player import Player
from quacks_engine.round_rules import rules_of, set_own
from quacks_engine.set_up import picks
from quacks_engine.steps.table import TurnCard
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.notation import parse_chips
from quacks_engine.text.refusals import IllegalMove, Reason, echo
from quacks_engine.text.spaces import write_space
from quacks_engine.text.titles import card_named
from quacks_engine.track import LAST_SPACE, LAST_START, SPOON, TRACK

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
    `counters` are by name, as a view shows them. `bowl` and `held` (by what a view calls each pile) are part
    of what is owned, as the pot is; so is `aside`, which is for chips that are not set aside as they are drawn.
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
    bowl: Chips = ()
    aside: Chips = ()
    held: Mapping[str, Chips] = field(default_factory=dict)
    counters: Mapping[str, int | Iterable[str]] = field(default_factory=dict)
    patient: str | None = None


@dataclass
class Position:
    """A moment in a game: the start of `phase` (a name from `PHASES`), or the middle of brewing.

    No lot is drawn: a witch, patient or locoweed book that the options do not name is not in play. `visitor` is
    the witch whom the round's card brought.
    """

    seats: Sequence[SeatFacts]
    round: int = 1
    phase: str = "brewing"
    options: Options = field(default_factory=Options)
    card: str | None = None
    cards_seen: Sequence[str] = ()
    start_player: int = 0
    sold_out: Chips = ()
    visitor: str | None = None

    def build(self, *, events: bool = True) -> Game:
        """The game, run on to its first pending step. Raises `IllegalMove` if the facts cannot hold."""
        game = self.arrange(events=events)
        game.run()
        game.entries.append((TABLE, save(game)))
        return game

    def arrange(self, *, events: bool = True) -> Game:
        """The game exactly as described, before anything follows from it."""
        _within("the round", self.round, 1, LAST_ROUND)
        phases = [PHASES[number].name for number in self.options.content.phases]
        if self.phase not in phases:
            impossible(f"{echo(self.phase)} is not a phase; they are {', '.join(phases)}")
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
        game.supply.counts = game.content.in_box.copy()
        for player in game.players:
            self._seat(game, player, self.seats[player.seat])
        for chip in _read(self.sold_out):
            game.supply.counts[chip.index] = 0
        for player in game.players:
            if player.brew.steps:  # it may need to know what is sold out
                prepare_brewing(player)
                player.brew.settle()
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
        for title in [*self.cards_seen, *([] if self.card is None else [self.card])]:
            require(card_named(title), game.content)
        if self.card is not None:
            if game.phase == 0:
                impossible("the card is turned after the round event")
            game.set_card(card_named(self.card))
            seen.append(game.rules.card.id)
            self._lay_visitor(game)
        elif self.phase == "reveal" and self.options.fortune_cards:
            game.steps.append(TurnCard())
        game.cards_seen = tuple(dict.fromkeys(seen))
        _within("the number of cards seen", len(game.cards_seen), 0, LAST_ROUND)

    def _lay_visitor(self, game: Game) -> None:
        pool = game.rules.card.draws_lot
        if self.visitor is not None:
            witch = read_effect(self.visitor, "witch", game.content)
            visitors = [each for each in game.content.pool(pool) if type(each) is type(witch)] if pool else []
            if not visitors or not visitors[0].suits(game.rules):
                impossible(f"{witch.id} cannot be visiting with this card and these witches")
            game.set_drawn([*game.rules.setup.drawn, *visitors])
        elif self.phase == "reveal":
            game.steps += picks(game.content, pool, 1)

    def _seat(self, game: Game, player: Player, facts: SeatFacts) -> None:
        player.score, player.rubies, player.coins = facts.score, facts.rubies, facts.coins
        player.droplet, player.tubes, player.rats = facts.droplet, facts.tubes, facts.rats
        check_belongings(player)
        if self.round > 1 and game.phase <= PHASE_NUMBERS["rats"] and not self.options.expansions:
            player.rats = 0  # they are still to be counted, and only expansions give extra ones
        pot, bowl, aside, brew = _read(facts.pot), _read(facts.bowl), _read(facts.aside), player.brew
        brew.purse = player.rubies
        _give_effects(game, player, facts)
        held = {name: _read(chips) for name, chips in facts.held.items()}
        outside = [*bowl, *aside, *[chip for pile in held.values() for chip in pile]]
        owned = self._owned(facts, pot + outside, game.phase, player)
        brew.bag, brew.size, brew.flask = to_counts(owned), len(owned), facts.flask
        brew.kept = tuple(sorted(_read(facts.kept)))
        for chip in brew.kept:
            book = game.rules.actions[chip.index]
            if book is None or not book.sets_aside():
                impossible(f"{chip.name} cannot be kept beside the pot with these books")
        for chip in [*owned, *brew.kept]:
            if chip not in game.content.chips or not (chip.white or chip in game.rules.prices):
                raise IllegalMove(Reason.NOT_IN_GAME, chip=chip.name, takes=chip.takes)
            game.supply.counts[chip.index] -= 1
            if game.supply.counts[chip.index] < 0 and not game.supply.unlimited:
                impossible(f"the box holds only {game.content.in_box[chip.index]} {chip.name}")
        _check_owned(brew, pot + outside)
        _hold(player, held)
        if game.phase < _BREWING:
            if pot or bowl or aside or facts.scoring_space is not None:
                impossible("the pot is empty before brewing")
            return
        piles, brew.held = brew.held, {}  # so that no starter is placed unasked
        begin_brewing(player)
        brew.held, brew.opening = piles, brew.opening._replace(held=piles)
        _lay_out(brew, pot, facts)
        _lay_beside(player, bowl, aside)
        player.beats = len(pot)
        if facts.stopped or game.phase > _BREWING or not facts.followed:
            brew.steps.clear()
            brew.just_white = False
            brew.drawn = brew.drawn or facts.followed or facts.stopped
        brew.settle()

    def _owned(self, facts: SeatFacts, pot: list[Chip], phase: int, player: Player) -> list[Chip]:
        if [facts.bought, facts.owned, facts.bag].count(None) < 2:
            impossible("give only one of bought, owned and bag")
        if facts.bag is not None:
            return _read(facts.bag) + pot
        if facts.owned is not None:
            return _read(facts.owned)
        extra = [chip for effect in rules_of(player).setup.own for chip in effect.starts_with]
        return starting_chips(self.round if phase else self.round - 1) + extra + _read(facts.bought or ())


def starting_chips(round_: int) -> list[Chip]:
    """What everyone owns in this round without having gained anything."""
    return [*STARTING_BAG, *([WHITE1] if round_ >= EXTRA_WHITE_ROUND else [])]


def check_belongings(player: Player) -> None:
    _within("a score", player.score, 0, MOST_OF_ANYTHING)
    _within("rubies", player.rubies, 0, MOST_OF_ANYTHING)
    _within("coins", player.coins, 0, MOST_OF_ANYTHING)
    _within("the droplet", player.droplet, 0, LAST_START)
    _within("test tubes", player.tubes, 0, player.brew.rules.tubes)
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


def _give_effects(game: Game, player: Player, facts: SeatFacts) -> None:
    if facts.patient is not None:
        set_own(player, (read_effect(facts.patient, "patient", game.content),))
    for name, shown in facts.counters.items():
        counter = counter_named(name, game.content)
        player.brew.set_counter(counter, counter.read(shown))


def counter_named(name: str, content: Content) -> Counter:
    """The counter of this game that a view shows under this name."""
    if name not in content.counters:
        for effect in EFFECTS.values():
            if name in [counter.name for counter in effect.counters]:
                require(effect, content, f"The counter {name}")
        impossible(f"nothing called {echo(name)} is counted in this game")
    return content.counters[name]


def _hold(player: Player, held: dict[str, list[Chip]]) -> None:
    holders = {effect.pile: effect for effect in rules_of(player).effects if effect.pile}
    for name, chips in held.items():
        if name not in holders:
            impossible(f"nothing in this game holds chips as {echo(name)}")
        for chip in chips:
            player.brew.hold(holders[name], chip)


def _lay_beside(player: Player, bowl: list[Chip], aside: list[Chip]) -> None:
    brew = player.brew
    if bowl and not (brew.rules.bowl and brew.position == LAST_SPACE):
        impossible("chips go to the overflow bowl only with herb_witches, once a chip lies on the last space")
    if not _fits(brew, bowl, False):
        impossible(f"the whites reach {brew.white} before the bowl's last chip")
    books = [book for book in rules_of(player).books.values() if "settle_aside" in book.hooks]
    for chip in aside:
        if not books:
            impossible("these books set no chip aside")
        brew.set_aside(books[0], chip)


def _check_owned(brew: Brew, placed: list[Chip]) -> None:
    counts = to_counts(placed)
    for chip in KNOWN_CHIPS:
        if counts[chip.index] > brew.bag[chip.index]:
            impossible(f"the pot holds {counts[chip.index]} {chip.name}, of {brew.bag[chip.index]} owned")


def _lay_out(brew: Brew, pot: list[Chip], facts: SeatFacts) -> None:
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
        brew.take(chip)
        if not (last_open and place == len(pot) - 1):
            brew.waive()
    return True


def _read(chips: Chips) -> list[Chip]:
    return parse_chips(chips) if isinstance(chips, str) else list(chips)


def _within(what: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        impossible(f"{what} must be from {least} to {most}")
    return value


def impossible(why: str) -> NoReturn:
    raise IllegalMove(Reason.IMPOSSIBLE_POSITION, why=why)
