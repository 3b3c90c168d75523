"""What a pot would pay if the brew ended, in words. It is paid out on a copy, by the engine's own phases."""

from __future__ import annotations

from typing import Final, NamedTuple

from quacks_engine import TRACK, Brew, Event, Game, View, resolver
from quacks_engine.boxes.registry import EFFECTS
from quacks_engine.effect import Book, Card, Effect
from quacks_engine.evaluation import added_to_space, last_round_points, pays_both
from quacks_engine.moves import choose
from quacks_engine.phases import PHASE_NUMBERS, PHASES
from quacks_engine.player import Player
from quacks_engine.rewards import NOTHING, Reward
from quacks_engine.shop import RUBIES_PER_POINT
from quacks_engine.steps.seat import Ask, Choice
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.amounts import describe_reward, plural
from quacks_engine.text.words import name_cause

SPACE: Final = "the space"
AS_POTS_STAND: Final = " as the pots stand"
_WAITING: Final = PHASE_NUMBERS["waiting_chips"]
_BEFORE_PAYING: Final = range(PHASE_NUMBERS["card_after_brewing"], PHASE_NUMBERS["points"])
_DIE: Final = PHASE_NUMBERS["die"]


class Extras(NamedTuple):
    """What a pot earns besides its space's points and coins. `choices` are the effects that offer one."""

    gains: list[Event]
    choices: list[Effect]
    counted: list[str]  # such as "4 essence"


def name_source(source: str) -> str:
    effect = EFFECTS.get(source)
    if isinstance(effect, Book):
        return effect.colour + AS_POTS_STAND if effect.question else effect.colour
    if effect is not None and effect.kind == "witch":
        return f"the {effect.title}"
    if effect is not None and effect.kind == "rule":
        return name_cause(source).lower()
    return SPACE if source == "space" else name_cause(source)


def with_brew(view: View, brew: Brew) -> Game:
    game = view.game()
    game.players[view.seat].brew = brew.copy()
    return game


def once_stopped(view: View, brew: Brew) -> Brew:
    """The pot with the chips that must still go in. Where their order is free, it is just one of the orders."""
    if not brew.aside or not brew.rules.expanded:
        return brew
    player = with_brew(view, brew).players[view.seat]
    player.brew.steps.clear()
    PHASES[_WAITING].enter(player, view.round)
    player.brew.waive()
    return player.brew


def space_pays(view: View, brew: Brew) -> str:
    points, coins = (
        added_to_space(with_brew(view, brew).players[view.seat]) if brew.rules.expanded else (0, 0)
    )
    space, both = TRACK[brew.space()], pays_both(brew, view.round)
    if view.round == LAST_ROUND:
        total = last_round_points(space.index, both, points, coins)
        return plural(total, "point") + (" (coins included)" if both else "")
    return f"{plural(space.coins + coins, 'coin')} {'and' if both else 'or'} {plural(space.points + points, 'point')}"


def as_pots_stand(game: Game, seat: int) -> int:
    """The answer to the seat's open question, if nothing is known of friends' pots but what was reported."""
    players = [player.copy(game.supply) for player in game.players]
    for player in players:
        player.followed = True
    return resolver.source_of(game.players[seat].steps[-1]).asks.answer(players[seat], players) or 0


def pay_extras(game: Game, seat: int) -> Extras:
    """Pay what the card, the books, the essence and the space's ruby would add if every pot stayed as it is."""
    player, choices = game.players[seat], []
    events: list[Event] = []
    player.brew.events = events
    for number in game.content.phases:
        if number in _BEFORE_PAYING and number != _DIE:
            player.brew.steps.clear()
            PHASES[number].enter(player, game.round)
            while player.steps:
                choices += _settle(game, player)
    noted = {event.source: event.number for event in events if event.kind == "noted"}
    counted = [
        EFFECTS[source].counters[0].words(number)
        for source, number in noted.items()
        if number and EFFECTS[source].counters and game.round < LAST_ROUND
    ]
    return Extras(
        [event for event in events if event.kind == "gained"], list(dict.fromkeys(choices)), counted
    )


def _settle(game: Game, player: Player) -> list[Effect]:
    """Apply the seat's top step if it is sure, and otherwise drop it. Returns whose choice that was."""
    step = player.steps[-1]
    if not isinstance(step, Ask | Choice):  # such as a roll, whose source is no effect
        player.steps.pop()
        return []
    source = resolver.source_of(step)
    if isinstance(step, Ask) and not isinstance(source, Card):
        if not resolver.apply_unasked(player, game.players):
            resolver.answer(player, 0 if isinstance(source, Book) else as_pots_stand(game, player.seat))
        return []
    options = (
        resolver.options(player) if isinstance(step, Choice) and source.kind in ("book", "witch") else []
    )
    if len(options) == 1 or (options and options[0].id == "take"):
        resolver.play(player, choose(options[0].id))
        return []
    player.steps.pop()
    return [source] if options else []


def tell_extras(view: View, extras: Extras) -> str:
    steps_matter = view.round < LAST_ROUND or view.settings.test_tubes
    gains = [e for e in extras.gains if steps_matter or e.reward._replace(droplet=0) != NOTHING]
    apart = [event for event in gains if event.reward.spaces or event.reward.coins]
    sources = dict.fromkeys([event.source for event in gains if event not in apart])
    parts = []
    for source in sources:
        rewards = [event.reward for event in gains if event.source == source]
        total = Reward(
            points=sum([reward.points for reward in rewards]),
            rubies=sum([reward.rubies for reward in rewards]),
            droplet=sum([reward.droplet for reward in rewards]) if steps_matter else 0,
            chips=tuple([chip for reward in rewards for chip in reward.chips]),
            rolls=sum([reward.rolls for reward in rewards]) * view.brew().rules.rolls,
        )
        origin = "" if [*sources] == ["space"] else f" (from {name_source(source)})"
        parts.append(describe_reward(total) + origin)
    told = [", ".join(parts)] if parts else []
    for event in apart:
        note = "already counted" if event.reward.spaces else "to spend separately"
        told.append(f"{describe_reward(event.reward)} from {name_source(event.source)}, {note}")
    return " and ".join(
        [*told, *extras.counted, *[f"a choice from {name_source(each.id)}" for each in extras.choices]]
    )


def points_at_the_end(player: Player) -> int:
    """What the things that the seat holds, such as pennies, would score when the game ends."""
    twin = player.copy(player.supply.copy())
    twin.supply.round = LAST_ROUND
    PHASES[PHASE_NUMBERS["last_points"]].enter(twin, LAST_ROUND)
    return twin.score - player.score


def lead_if_all_stopped(view: View) -> int | None:
    """In the last round's brew: the final margin without the die, if every pot is known and stayed as it is."""
    if view.round != LAST_ROUND or view.phase != "brewing":
        return None
    game = view.game()
    if not all([p.brew.drawn and (p.followed or not p.brew.exploded) for p in game.players]):
        return None
    finals = []
    for player in game.players:
        player.brew = once_stopped(View(game, player.seat), player.brew)
        pay_extras(game, player.seat)
        brew = player.brew
        points = last_round_points(brew.space(), pays_both(brew, LAST_ROUND), *added_to_space(player))
        points += (player.rubies + brew.rubies) // RUBIES_PER_POINT + points_at_the_end(player)
        finals.append(player.score + brew.points + points)
    own = finals.pop(view.seat)
    return own - max(finals)
