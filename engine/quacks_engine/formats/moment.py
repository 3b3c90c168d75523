"""Bringing an arranged `Position` to a moment within a phase, which its facts alone cannot name.

Nothing here is entered in the record, so these are for games that are only analysed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence

from quacks_engine import resolver
from quacks_engine.chips import Chip
from quacks_engine.effect import Effect
from quacks_engine.game import Game
from quacks_engine.steps.brewing import Peek
from quacks_engine.witches.witch import Witch


def mark_exploded(game: Game, seat: int) -> None:
    """For a pot whose whites are not known. One that nothing was drawn for stays as it is."""
    brew = game.player(seat).brew
    brew.exploded = brew.exploded or bool(brew.drawn)


def rule_out_flask(game: Game, seat: int) -> None:
    """For a pot whose last chip is not known. That of an exploded pot, or of a bowl, is."""
    brew = game.player(seat).brew
    if not brew.exploded and not brew.bowl:
        brew.just_white = False


def peek_size(game: Game, seat: int) -> int:
    """How many chips the seat is about to be shown."""
    brew = game.player(seat).brew
    return min(brew.steps[-1].count, brew.size)


def shorten_peek(game: Game, seat: int, count: int) -> None:
    """The seat is shown only so many chips, having placed the others."""
    steps = game.player(seat).brew.steps
    steps[-1] = Peek(steps[-1].source, count)


def restore_counters(game: Game, seat: int, shown: Mapping[str, int | Iterable[str]]) -> None:
    """Set them as a view shows them, but for tokens that the seat has just spent."""
    brew = game.player(seat).brew
    for name, value in shown.items():
        counter = game.content.counters[name]
        count = counter.read(value)
        brew.set_counter(counter, count & brew.have(counter) if counter.tokens else count)


def answer_early(game: Game, seat: int, source: Effect, answer: Callable[[Game, int], int]) -> None:
    """Put an effect's question to the seat and answer it, without going on to what follows."""
    player = game.player(seat)
    player.ask(source)
    resolver.answer(player, answer(game, seat))


def resume_at_shop(game: Game, seat: int, bought: Sequence[Chip], *, hide_bag: bool) -> None:
    """`bought` is this round's purchase, for the witches. `hide_bag` keeps them from counting what is in the bag."""
    player = game.player(seat)
    for effect in game.rules.effects:
        if isinstance(effect, Witch):
            effect.on_purchase(player, tuple(bought))
    brew = player.brew
    bag = brew.bag
    brew.bag = [0] * len(bag) if hide_bag else bag
    game.resume()
    brew.bag = bag
