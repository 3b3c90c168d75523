"""Setting a game's facts outright, for a table at which the cardboard is the truth.

No rule is applied here. Finish a set of changes with `carry_on`, which also keeps the record replayable.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from quacks_engine import resolver
from quacks_engine.brew import Brew
from quacks_engine.chips import KNOWN_CHIPS, Chip, by_chip, to_counts
from quacks_engine.effect import NO_CARD, Card, Effect
from quacks_engine.events import TABLE
from quacks_engine.formats.position import (
    MOST_OF_ANYTHING,
    Position,
    SeatFacts,
    check_belongings,
    counter_named,
    impossible,
    move_pot,
)
from quacks_engine.formats.snapshot import load, save
from quacks_engine.game import Game
from quacks_engine.moves import Move
from quacks_engine.options import Options
from quacks_engine.phases import prepare_brewing
from quacks_engine.rewards import Reward
from quacks_engine.round_rules import rules_of, set_own
from quacks_engine.seats import check_names
from quacks_engine.set_up import first_setup, lots_of
from quacks_engine.shop import LAST_SPENDING, SHOPPING, SPENDING, ruby_price
from quacks_engine.steps.brewing import AWAY, TURN, Permit
from quacks_engine.steps.table import Pick, TurnCard
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.refusals import IllegalMove, Reason


def carry_on(game: Game) -> None:
    # Saved first: a replay resumes too, and so puts what follows down to the rules.
    game.entries.append((TABLE, save(game)))
    game.resume()


def succeed(old: Game, new: Game, kept: int | None = None, shared: int = 0) -> Game:
    """Let a game that was built apart take another's place, with that one's entries and events.

    For a replay, only `kept` of the old entries stay. Its own follow, but for the first `shared`.
    """
    new.entries = old.entries if kept is None else old.entries[:kept] + new.entries[shared:]
    new.events = old.events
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
        counters={name: counter.show(brew.have(counter)) for name, counter in game.content.counters.items()},
        patient=next((effect.id for effect in rules_of(player).setup.own if effect.kind == "patient"), None),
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
        prepare_brewing(player)


def set_counter(game: Game, seat: int, name: str, shown: int | Iterable[str]) -> None:
    """By the name and in the form that a view shows it."""
    counter = counter_named(name, game.content)
    game.player(seat).brew.set_counter(counter, counter.read(shown))


def set_pile(game: Game, seat: int, pile: str, chips: Sequence[Chip]) -> None:
    """The chips held under this name, such as starters. They come from the bag, and those held before go back."""
    player = game.player(seat)
    brew, holder = player.brew, next((e for e in rules_of(player).effects if e.pile == pile), None)
    if holder is None:
        impossible(f"nothing of yours holds chips as {pile}")
    for chip in brew.holding(holder):
        brew.release(holder, chip)
    for chip in chips:
        if not brew.bag[chip.index]:
            impossible(f"the bag has no {chip.name} left for {pile}")
        brew.hold(holder, chip)


def adopt(game: Game, seat: int, effect: Effect) -> None:
    """Such as a patient, in place of any other of its kind, with the chips that it brings."""
    player = game.player(seat)
    own = rules_of(player).setup.own
    if effect in own:
        return
    for chip in [chip for old in own if old.kind == effect.kind for chip in old.starts_with]:
        if player.brew.bag[chip.index]:
            player.brew.remove(chip)
    if effect.id in [option.id for option in resolver.options(player)]:
        player.steps.pop()
    set_own(player, (*[old for old in own if old.kind != effect.kind], effect))
    for chip in effect.starts_with:
        add_chip(game, seat, chip)


def give_friend(game: Game, seat: int, chip: Chip) -> None:
    """An unfollowed seat gains a chip, which its book may pass on to a seat that is followed."""
    player, counts = game.player(seat), game.supply.counts
    counts[chip.index] = max(counts[chip.index], 1)
    if chip not in player.brew.rules.receivers:
        add_chip(game, seat, chip)
        return
    player.gain(Reward(chips=(chip,)), "shop")
    resolver.settle(player, game.players)
    player.steps.clear()  # its own choices are not followed


def add_chip(game: Game, seat: int, chip: Chip) -> None:
    """From the supply to the bag, whatever the supply is thought to hold."""
    game.player(seat).brew.add(chip)
    game.supply.counts[chip.index] = max(game.supply.counts[chip.index] - 1, 0)


def set_bag(game: Game, seat: int, bag: Sequence[Chip], kept: Sequence[Chip] | None = None) -> None:
    """What is left in the bag, and with `kept` all that lies beside the pot. `recount_supply` should follow."""
    brew = game.player(seat).brew
    brew.bag, brew.size = to_counts(bag), len(bag)
    brew.shown = tuple((Counter(brew.shown) & Counter(bag)).elements())
    if kept is not None and places_aside(game):
        brew.aside = tuple(kept)
    elif kept is not None:
        brew.aside, brew.kept = (), tuple(sorted(kept))
    if brew.steps and isinstance(brew.steps[-1], Permit) and not brew.shown:
        brew.steps.pop()  # the chip that it asks about is gone


def places_aside(game: Game) -> bool:
    """Whether chips beside the pot must go in this round, rather than be kept for another."""
    return any(["settle_aside" in book.hooks and not book.sets_aside() for book in game.rules.books.values()])


def set_scoring_space(game: Game, seat: int, space: int) -> None:
    move_pot(game.player(seat).brew, space)


def set_end(game: Game, seat: int, space: int | None) -> None:
    """Where an unfollowed seat's pot stopped, or None if it exploded."""
    brew = game.player(seat).brew
    brew.drawn, brew.exploded = True, space is None
    if space is not None:
        brew.position = max(0, space - 1)


def with_aside(game: Game, facts: SeatFacts, waiting: Sequence[Chip]) -> SeatFacts:
    """Facts whose `kept` is all that was said to lie beside the pot, and these too, as the books would have them."""
    kept, owned, pot = (cast(Sequence[Chip], chips) for chips in (facts.kept, facts.owned, facts.pot))
    if places_aside(game):
        return replace(facts, kept=(), aside=[*kept, *waiting], owned=[*owned, *kept])
    return replace(facts, pot=[*waiting, *pot])  # they are set aside again as they are drawn


def lay_pot(game: Game, seat: int, facts: SeatFacts) -> None:
    """Lay one seat's pot out afresh, under the rules as they now are."""
    seats = [SeatFacts(other.name, False, owned=()) for other in game.players]
    seats[seat] = facts
    position = Position(seats, game.round, "brewing", game.options, game.rules.card.id or None)
    player, laid = game.player(seat), _arrange(position, game).players[seat]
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
            raise IllegalMove(Reason.NOT_IN_GAME, chip=chip.name, takes=chip.takes)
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


def answer_within(game: Game, seat: int, answer: int, most: int) -> bool:
    """Answer the open question, and lower what its effect counts to `most`. False if that was not reached."""
    player = game.player(seat)
    counter = resolver.source_of(player.steps[-1]).counters[0]
    resolver.answer(player, answer)
    reached = player.brew.have(counter)
    player.brew.set_counter(counter, min(most, reached))
    return most <= reached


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
        player.rubies = max(player.rubies, ruby_price(player) * (move.droplet + move.tubes + move.flask))
        player.brew.flask = player.brew.flask and not move.flask
    step.play(player, move)


# The table


def with_options(game: Game, changes: Mapping[str, Any]) -> Game:
    """The same moment under other arguments of `Options`."""
    options = Options(**game.options.to_data() | dict(changes))
    if not options.sets:
        impossible("the books that lie on the table must be named, such as 2 or 'green:2 red:4'")
    check_names([player.name for player in game.players], options.content.most_seats)
    setup, effects, data = first_setup(options, len(game.players)), options.content.effects, save(game)
    visitors = [each for each in game.rules.setup.drawn if each.for_one_round and each.id in effects]
    data |= {
        "options": options.to_data(),
        "books": [book.id for book in setup.books],
        "drawn": [effect.id for effect in [*setup.drawn, *visitors]],
        "cards_seen": [card for card in game.cards_seen if card in effects],
    }
    for player, saved in zip(game.players, data["players"], strict=True):
        counters = saved["brew"]["counters"]
        saved["brew"]["counters"] = {
            name: counters[name] for name in counters if name in options.content.counters
        }
        for effect in rules_of(player).effects:
            if effect.id and effect.id not in effects and (effect is game.rules.card or effect.for_one_seat):
                impossible(f"{effect.title} is in play, which needs {effect.expansion}")
    changed = load(data)
    _offer_all(changed)
    if not options.fortune_cards:
        changed.steps = [step for step in changed.steps if not isinstance(step, TurnCard)]
    for player in changed.players:
        if not any(["settle_aside" in book.hooks for book in changed.rules.books.values()]):
            _return_set_aside(player.brew)
        player.tubes = player.tubes if options.test_tubes else 0
    return succeed(game, changed)


def _offer_all(game: Game) -> None:
    """Where it is not known which are on offer to the seats, such as patients, any can be picked."""
    unnamed = [game.content.pool(pick.pool) for pick in lots_of(game.options, game.rules)]
    game.set_drawn(
        [*game.rules.setup.drawn, *[each for pool in unnamed for each in pool if each.for_one_seat]]
    )


def leave_lots(game: Game) -> None:
    """Draw none of the set-up's lots: what the options do not name stays open."""
    game.steps = [step for step in game.steps if not isinstance(step, Pick)]
    _offer_all(game)


def _arrange(position: Position, like: Game) -> Game:
    game = position.arrange()
    same_card = game.rules.card is like.rules.card
    game.set_drawn([each for each in like.rules.setup.drawn if same_card or not each.for_one_round])
    return game


def _return_set_aside(brew: Brew) -> None:
    for chip in brew.aside + brew.kept:
        brew.add(chip)
    if brew.aside and not brew.is_brewing():
        brew.steps.clear()  # the choices about those chips
    brew.aside = brew.kept = ()


def at_position(game: Game, position: Position) -> Game:
    """The same game at another moment."""
    fresh = _arrange(position, game)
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
