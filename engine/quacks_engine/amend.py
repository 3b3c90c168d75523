"""Setting a game's facts outright, for a table at which the cardboard is the truth.

No rule is applied here. Finish a set of changes with `carry_on`, which also keeps the record replayable.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from quacks_engine.books import books_for
from quacks_engine.brew import Brew
from quacks_engine.chips import KNOWN_CHIPS, Chip, by_chip, to_counts
from quacks_engine.effect import NO_CARD, Card, Effect
from quacks_engine.events import TABLE
from quacks_engine.formats.position import (
    MOST_OF_ANYTHING,
    Position,
    SeatFacts,
    check_belongings,
    impossible,
    move_pot,
)
from quacks_engine.formats.snapshot import load, save
from quacks_engine.game import Game
from quacks_engine.moves import Move
from quacks_engine.options import Options
from quacks_engine.phases import LAST_ROUND
from quacks_engine.shop import LAST_SPENDING, RUBY_PRICE, SHOPPING, SPENDING
from quacks_engine.steps.brewing import AWAY, TURN, Permit
from quacks_engine.text.refusals import IllegalMove, Reason


def carry_on(game: Game) -> None:
    game.resume()
    game.entries.append((TABLE, save(game)))


def succeed(old: Game, new: Game) -> Game:
    """Let a game that was built apart take another's place, with that one's entries and events."""
    new.entries, new.events = old.entries, old.events
    for player in new.players:
        player.brew.events = new.events
    return new


# What a seat has


def chips_of_seat(game: Game, seat: int) -> Counter[Chip]:
    """All of them, wherever they lie."""
    brew = game.player(seat).brew
    return Counter(by_chip(brew.owned())) + Counter(brew.kept)


def facts_of_seat(game: Game, seat: int) -> SeatFacts:
    """What the seat would take into a new round."""
    player = game.player(seat)
    brew = player.brew
    return SeatFacts(
        player.name,
        player.followed,
        owned=list(Counter(by_chip(brew.owned())).elements()),
        kept=brew.kept,
        score=player.score + brew.points,
        rubies=player.rubies + brew.rubies,
        droplet=player.droplet,
        tubes=player.tubes,
        flask=brew.flask,
    )


def set_belongings(game: Game, seat: int, belongings: Mapping[str, int]) -> None:
    """Any of score, rubies, coins, droplet, tubes, rats and flask. A pot that is brewing moves with its start."""
    player = game.player(seat)
    brew, stone = player.brew, player.rat_stone()
    for name, value in belongings.items():
        if name == "flask":
            brew.flask = bool(value)
        else:
            setattr(player, name, value)
    brew.points = 0 if "score" in belongings else brew.points
    brew.rubies = 0 if "rubies" in belongings else brew.rubies
    check_belongings(player)
    if brew.is_brewing() and player.rat_stone() != stone:
        move_pot(brew, brew.space() + player.rat_stone() - stone, check=False)


def add_chip(game: Game, seat: int, chip: Chip) -> None:
    """From the supply to the bag, whatever the supply is thought to hold."""
    game.player(seat).brew.add(chip)
    game.supply.counts[chip.index] = max(game.supply.counts[chip.index] - 1, 0)


def set_bag(game: Game, seat: int, bag: Sequence[Chip], kept: Sequence[Chip] | None = None) -> None:
    """What is left in the bag, and with `kept` all that lies beside the pot. `recount_supply` should follow."""
    brew = game.player(seat).brew
    brew.bag, brew.size = to_counts(bag), len(bag)
    brew.shown = tuple((Counter(brew.shown) & Counter(bag)).elements())
    if kept is not None:
        brew.aside, brew.kept = (), tuple(sorted(kept))
    if brew.steps and isinstance(brew.steps[-1], Permit) and not brew.shown:
        brew.steps.pop()  # the chip that it asks about is gone


def set_scoring_space(game: Game, seat: int, space: int) -> None:
    move_pot(game.player(seat).brew, space)


def set_end(game: Game, seat: int, space: int | None) -> None:
    """Where an unfollowed seat's pot stopped, or None if it exploded."""
    brew = game.player(seat).brew
    brew.drawn, brew.exploded = True, space is None
    if space is not None:
        brew.position = max(0, space - 1)


def lay_pot(game: Game, seat: int, facts: SeatFacts) -> None:
    """Lay one seat's pot out afresh, under the rules as they now are."""
    seats = [SeatFacts(other.name, False, owned=()) for other in game.players]
    seats[seat] = facts
    position = Position(seats, game.round, "brewing", game.options, game.rules.card.id or None)
    player, laid = game.player(seat), position.arrange().players[seat]
    player.brew, player.score, player.rubies, player.stir = laid.brew, laid.score, laid.rubies, None
    player.brew.events = game.events


# The supply


def _counted_supply(game: Game) -> list[int]:
    counts = game.content.in_box.copy()
    for player in game.players:
        for chip in chips_of_seat(game, player.seat).elements():
            counts[chip.index] -= 1
    return counts


def sold_out(game: Game) -> list[Chip]:
    """The chips that are gone from the supply although the seats are not known to own them all."""
    counted = _counted_supply(game)
    return [chip for chip in game.content.chips if game.supply.counts[chip.index] <= 0 < counted[chip.index]]


def sell_out(game: Game, chips: Iterable[Chip]) -> None:
    for chip in chips:
        game.supply.counts[chip.index] = 0


def recount_supply(game: Game, gone: Iterable[Chip]) -> None:
    game.supply.counts = _counted_supply(game)
    for chip in KNOWN_CHIPS:
        in_box = game.content.in_box[chip.index]
        if game.supply.counts[chip.index] < 0 and not in_box:
            raise IllegalMove(Reason.NOT_IN_GAME, chip=chip.name, expansion=chip.expansion)
        if game.supply.counts[chip.index] < 0 and not game.supply.unlimited:
            impossible(f"the box holds only {in_box} {chip.name}, friends' starting bags included")
    sell_out(game, gone)


# Steps


def pass_over(game: Game, seat: int) -> None:
    """Drop the step that waits for this seat or for `TABLE`, as if it had brought nothing."""
    if seat == TABLE:
        game.steps.pop()
        return
    player = game.player(seat)
    brew = player.brew
    if not brew.steps or brew.steps[-1] is AWAY:
        player.steps.pop()
        brew.shown = ()
        return
    step = brew.steps.pop()
    if step is TURN:
        brew.drawn, brew.just_white = True, False
    elif step.name == "peek":
        brew.shown = ()
        if not brew.steps and player.steps and player.steps[-1].source is step.source:
            player.steps.pop()  # the choice among chips that were not seen


def show_only(game: Game, seat: int, chips: Sequence[Chip]) -> None:
    """End the seat's looking at chips, with these as all that it saw."""
    brew = game.player(seat).brew
    brew.shown = tuple(chips)
    brew.steps.pop()


def afford(game: Game, seat: int, move: Move) -> None:
    """Make a purchase or spend rubies, whatever the seat is thought to hold, and even once that step is past."""
    player = game.player(seat)
    step = SHOPPING if move.kind == "buy" else LAST_SPENDING if game.round == LAST_ROUND else SPENDING
    if not player.steps or player.steps[-1].kind != step.kind:
        step = SHOPPING if move.kind == "buy" else SPENDING
        player.steps.append(step)
    if move.kind == "buy":
        player.coins = MOST_OF_ANYTHING
        for chip in move.chips:
            game.supply.counts[chip.index] = max(game.supply.counts[chip.index], 1)
    else:
        player.rubies = max(player.rubies, RUBY_PRICE * (move.droplet + move.tubes + move.flask))
        player.brew.flask = player.brew.flask and not move.flask
    step.play(player, move)


# The table


def with_options(game: Game, changes: Mapping[str, Any]) -> Game:
    """The same moment under other arguments of `Options`."""
    options = Options(**game.options.to_data() | dict(changes))
    if not options.sets:
        impossible("the books that lie on the table must be named, such as 2 or 'green:2 red:4'")
    books = [book.id for book in books_for(options.sets, len(game.players))]
    changed = load(save(game) | {"options": options.to_data(), "books": books})
    if not options.fortune_cards:
        changed.steps.clear()
    for player in changed.players:
        if not any([book.sets_aside() for book in changed.rules.books.values()]):
            _return_set_aside(player.brew)
        player.tubes = player.tubes if options.test_tubes else 0
    return succeed(game, changed)


def _return_set_aside(brew: Brew) -> None:
    for chip in brew.aside + brew.kept:
        brew.add(chip)
    if brew.aside and not brew.is_brewing():
        brew.steps.clear()  # the choices about those chips
    brew.aside = brew.kept = ()


def at_position(game: Game, position: Position) -> Game:
    """The same game at another moment."""
    fresh = position.arrange()
    for player, old in zip(fresh.players, game.players, strict=True):
        player.explosions = old.explosions
    return succeed(game, fresh)


def swap_card(game: Game, card: Card) -> None:
    """Only what lasts the round is changed."""
    old: Effect = game.rules.card
    seen = [other for other in game.cards_seen if other not in (old.id, card.id)]
    game.cards_seen = tuple(seen) if card is NO_CARD else (*seen, card.id)
    game.set_card(card)
    for player in game.players:
        player.steps = [step for step in player.steps if step.source is not old]
        player.brew.steps = [step for step in player.brew.steps if step.source is not old]
        if len(player.brew.steps) <= 1:
            player.brew.shown = ()


def return_card(game: Game, card: str) -> None:
    """Put a card that was turned earlier back in the deck."""
    game.cards_seen = tuple([other for other in game.cards_seen if other != card])


def set_start_player(game: Game, seat: int) -> None:
    if game.entered not in (0, len(game.order)):
        impossible("the start player can be changed while brewing, or before the card is turned")
    game.seat_from(seat)
