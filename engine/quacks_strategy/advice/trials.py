"""What a chip does in one bag, found by brewing that bag in the engine with the chip and without it.

A trial draws until the whites reach the limit, and on from there while an explosion would be covered.
"""

from __future__ import annotations

import random
from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2b
from typing import Final, NamedTuple

from quacks_engine import resolver
from quacks_engine.brew import Brew
from quacks_engine.chips import KNOWN_CHIPS, Chip, to_counts
from quacks_engine.effect import NO_CARD, Book
from quacks_engine.moves import choose
from quacks_engine.patients.patient import ESSENCE
from quacks_engine.phases import begin_brewing, prepare_brewing
from quacks_engine.player import Player
from quacks_engine.rewards import DECLINE, NOTHING, Option
from quacks_engine.round_rules import RoundRules, round_rules
from quacks_engine.rule import NORMAL_LIMIT
from quacks_engine.steps.brewing import TURN
from quacks_engine.steps.seat import Choice
from quacks_engine.steps.step import CHANCE
from quacks_engine.supply import LAST_ROUND, Supply
from quacks_strategy.outline.habits import chips_named, placing, usual

TRIALS: Final = 48
_TURNS: Final = 4  # of one shuffle
_LANDINGS: Final = 54
_REPLAYS: Final = 60
_RATS: Final = 4  # the trials spread over this many starting spaces

_Parts = tuple[float, ...]  # the first fields of a `Use`


class Use(NamedTuple):
    """What a chip adds to a round in which it is drawn: spaces in any way, and the rest by its own action."""

    spaces: float = 0.0
    points: float = 0.0
    rubies: float = 0.0
    steps: float = 0.0
    rolls: float = 0.0
    coins: float = 0.0  # to spend apart from the space's
    chips: float = 0.0  # new ones, free or in exchange
    starters: float = 0.0  # chips chosen for the next round
    essence: float = 0.0  # besides that for colours
    covers: float = 0.0  # explosions that keep both points and coins
    traded: float = 0.0  # chips that their own book takes away for good


class Bag(NamedTuple):
    """A seat's chips under a game's books alone, with no card, witch or patient."""

    rules: RoundRules
    owned: tuple[int, ...]
    droplet: int
    rats: int


def bag_of(rules: RoundRules, owned: list[int], droplet: int, rats: int) -> Bag:
    setup = rules.setup._replace(card=NO_CARD, drawn=(), own=(), test_tubes=False, ask_every_action=False)
    setup = setup._replace(expanded=False, standing=())  # nothing of theirs is needed, and copies are quicker
    return Bag(round_rules(setup), tuple(owned), droplet, rats)


class _Moment(NamedTuple):
    """A turn of a trial, at which the new chip could come. `end` is the trial's brew without it."""

    brew: Brew
    rest: list[Chip]
    number: int
    end: Brew
    draws_left: int


class _Trials(NamedTuple):
    """A landing is quick to try, so it is tried at more moments than are brewed to the end."""

    landings: list[_Moment]
    replays: list[_Moment]
    drawn_by_actions: float


@lru_cache(maxsize=256)
def use_of(bag: Bag, chip: Chip) -> Use:
    trials, book = _trials(bag), bag.rules.books[chip.colour]
    pays_later = ("in_step_b" in book.hooks and not book.question) or "adds_to" in book.hooks

    def landing(moment: _Moment) -> _Parts:
        before, brew = moment.brew, _landed(moment, chip)[0]
        return _reach(brew) - _reach(before), brew.points - before.points, brew.rubies - before.rubies

    def sequel(moment: _Moment) -> _Parts:
        brew, order = _landed(moment, chip)
        landed = _reach(brew) - _reach(moment.brew) if book.acts_when_drawn else 0
        _brew(brew, order, moment.number)
        use = Use(_reach(brew) - _reach(moment.end) - landed)
        if "covers" in book.hooks:
            use = use._replace(covers=_is_saved(brew) - _is_saved(moment.end))
        if not pays_later:
            return use
        parts = zip(use, _paid(book, brew), _paid(book, moment.end), strict=True)
        return tuple([part + more - less for part, more, less in parts])

    at_once = _mean(_tried(landing, trials.landings, hasty=True)) if book.acts_when_drawn else Use()
    sequels = _tried(sequel, trials.replays, hasty=not pays_later and "covers" not in book.hooks)
    plain = 0 if book.acts_when_drawn else chip.value
    later = _mean(sequels)._replace(spaces=plain + _shrunk([each[0] - plain for each in sequels]))
    return Use(*[first + then for first, then in zip(at_once, later, strict=True)])


def _tried(find: Callable[[_Moment], _Parts], moments: list[_Moment], *, hasty: bool) -> list[_Parts]:
    """If `hasty`, a third of the moments are enough when they all agree."""
    found = [find(moment) for moment in moments[1::3]]
    if not hasty or len(set(found)) > 1:
        found += [find(moment) for moment in moments[::3] + moments[2::3]]
    return found


def _mean(found: list[_Parts]) -> Use:
    return Use(*[sum(part) / len(found) for part in zip(*found, strict=True)])


def _shrunk(changes: list[float]) -> float:
    """Their mean, drawn towards 0 as far as it may be luck. One chip can send a brew another way altogether."""
    mean = sum(changes) / len(changes)
    error = sum([(change - mean) ** 2 for change in changes]) / len(changes) ** 2
    return mean * max(1 - error / mean**2, 0.0) if mean else 0.0


def _landed(moment: _Moment, chip: Chip) -> tuple[Brew, list[Chip]]:
    brew, order = moment.brew.copy(), moment.rest.copy()
    brew.add(chip)
    _draw(brew, chip, order, moment.number)
    return brew, order


def drawn_by_actions(bag: Bag) -> float:
    """How much likelier a coloured chip is to come up, because others bring chips or make room for whites."""
    return _trials(bag).drawn_by_actions


@lru_cache(maxsize=16)
def _trials(bag: Bag) -> _Trials:
    chips = [chip for chip in KNOWN_CHIPS for _ in range(bag.owned[chip.index])]
    luck, moments, extra = random.Random(0), [], 0
    for number in range(TRIALS):
        if not number % _TURNS:
            luck.shuffle(chips)
        cut = number % _TURNS * len(chips) // _TURNS  # so that each chip is early as often as late
        order = chips[cut:] + chips[:cut]
        extra -= _before_the_limit(order)
        player = _seat(Brew(bag.rules, list(bag.owned), len(chips), False))
        player.droplet, player.rats = bag.droplet, max(bag.rats + luck.randrange(_RATS) - 1, 0)
        prepare_brewing(player)
        begin_brewing(player)
        end, turns = player.brew, list[tuple[Brew, list[Chip]]]()
        _brew(end, order, number, turns)
        if not end.size and end.white < end.limit:  # one more chip would have been drawn
            end.steps = [TURN]
            turns.append((end.copy(), []))
        extra += len([chip for chip in [*end.placed(), *end.aside] if not chip.white])
        moments += [_Moment(*turn, number, end, len(turns) - at) for at, turn in enumerate(turns)]
    landings = _spread(sorted(moments, key=lambda moment: moment.brew.position), _LANDINGS)
    replays = _spread(sorted(moments, key=lambda moment: moment.draws_left), _REPLAYS)
    return _Trials(landings, replays, extra / TRIALS / max(len([c for c in chips if not c.white]), 1))


def _spread(moments: list[_Moment], count: int) -> list[_Moment]:
    return [moments[int((place + 0.5) * len(moments) / count)] for place in range(count)]


def _seat(brew: Brew) -> Player:
    """In the middle of a game, with a ruby to pay for an action, and a supply that never runs out."""
    supply = Supply([0] * len(KNOWN_CHIPS), True, LAST_ROUND // 2, [0] * len(KNOWN_CHIPS))
    player = Player(0, "", True, brew, supply)
    player.rubies = 1
    return player


def _before_the_limit(order: list[Chip]) -> int:
    white = coloured = 0
    for chip in reversed(order):
        white += chip.white
        coloured += white < NORMAL_LIMIT and not chip.white
    return coloured


def _brew(
    brew: Brew, order: list[Chip], number: int, turns: list[tuple[Brew, list[Chip]]] | None = None
) -> None:
    """Draw from the end of `order`."""
    while brew.steps and brew.can_draw() and (brew.white < brew.limit or _next_is_covered(brew)):
        if turns is not None:
            turns.append((brew.copy(), order.copy()))
        _draw(brew, order.pop(), order, number)


def _draw(brew: Brew, chip: Chip, order: list[Chip], number: int) -> None:
    """With its action. What that draws hangs only on how many chips are left, to keep the luck alike."""
    brew.start_draw()
    brew.deal(chip)
    has_acted = False
    while brew.steps and (brew.steps[-1] is not TURN or brew.aside):
        step = brew.steps[-1]
        waiting = placing(brew) if step is TURN else None
        if step is TURN and waiting is None:
            break
        has_acted = True
        if step.kind == CHANCE:
            unseen = [other for other, count in brew.outcomes() for _ in range(count)]
            brew.deal(unseen[_luck(number, len(unseen), len(brew.shown)) % len(unseen)])
        else:
            brew.play(choose(waiting.id if waiting else usual(brew.options())))
    if has_acted or brew.size != len(order):
        _match(order, brew, _luck(number, len(order), -1))


@lru_cache(maxsize=4096)
def _luck(*numbers: int) -> int:
    return int.from_bytes(blake2b(repr(numbers).encode(), digest_size=4).digest())


def _match(order: list[Chip], brew: Brew, place: int) -> None:
    """An action may have taken chips out of the bag, or put some back."""
    if to_counts(order) == brew.bag:
        return
    for chip in KNOWN_CHIPS:
        surplus = order.count(chip) - brew.bag[chip.index]
        for _ in range(surplus):
            copies = [at for at, other in enumerate(order) if other is chip]
            del order[copies[place % len(copies)]]
        for _ in range(-surplus):
            order.insert(place % (len(order) + 1), chip)


def _next_is_covered(brew: Brew) -> bool:
    if not brew.rules.draw_counters:
        return False
    twin = brew.copy()
    for effect in twin.rules.draw_counters:
        effect.on_draw(twin)
    return twin.is_covered()


def _reach(brew: Brew) -> int:
    """Chips beside the pot go in at the end."""
    return brew.position + sum([chip.value for chip in brew.aside]) if brew.aside else brew.position


def _is_saved(brew: Brew) -> bool:
    return brew.exploded and brew.is_covered()


def _paid(book: Book, brew: Brew) -> Use:
    """What this book gives for a brew that is over."""
    if not brew.count(book.colour):
        return Use()
    player = _seat(brew.copy())
    player.brew.steps.clear()
    for chip in brew.aside:
        player.brew.lay(chip, chip.value, "")
    essence, taken = book.adds_to(player, ESSENCE), []
    book.in_step_b(player)
    while player.steps:
        options = resolver.options(player) if isinstance(player.steps[-1], Choice) else []
        player.steps.pop()
        if options:
            option = _fullest(options)
            book.chosen(player, option)
            taken.append(option.reward)
    return Use(
        spaces=sum([reward.spaces for reward in taken]),
        points=player.score,
        rubies=player.rubies - 1,
        steps=player.droplet,
        rolls=sum([reward.rolls for reward in taken]),
        coins=player.coins,
        chips=sum([len(reward.chips) for reward in taken]),
        starters=taken.count(NOTHING),
        essence=essence,
        traded=sum([chip.colour == book.colour for reward in taken for chip in reward.from_pot]),
    )


def _fullest(options: list[Option]) -> Option:
    """A book lists its rewards from the least, and declining last."""
    options = [option for option in options if option is not DECLINE]
    return (
        next(each for each in options if each.id == usual(options)) if chips_named(options) else options[-1]
    )
