"""Facts about a brew, in words. Each comes from trying the thing on a copy, through the engine's rules."""

from __future__ import annotations

from typing import Final

from quacks_engine import DRAW, FLASK, TRACK, Brew, Chip, Event, Move, View, resolver, write_space
from quacks_engine.books.black import BlackReward
from quacks_engine.effect import Book
from quacks_engine.evaluation import last_round_points, pays_both
from quacks_engine.formats.snapshot import EFFECTS
from quacks_engine.moves import choose
from quacks_engine.phases import LAST_ROUND, PHASE_NUMBERS, PHASES
from quacks_engine.player import Player
from quacks_engine.rewards import Reward
from quacks_engine.shop import RUBIES_PER_POINT, RUBY_PRICE
from quacks_engine.steps.seat import Ask, Choice
from quacks_engine.steps.step import CHANCE
from quacks_engine.text.words import describe_reward, name_cause, plural

_BEFORE_PAYING: Final = [
    PHASES[PHASE_NUMBERS[name]] for name in ("card_after_brewing", "chip_actions", "ruby")
]
_SPACE: Final = "the space"
_PAYING: Final = PHASES[PHASE_NUMBERS["points"]]


def risk(brew: Brew) -> str:
    dangers = brew.dangers()
    if not dangers:
        return "no chip can explode the pot"
    verb = "explodes" if dangers == 1 else "explode"
    return f"{dangers} of your {plural(brew.size, 'chip')} {verb} the pot ({_share(brew)})"


def drawing(view: View) -> list[str]:
    """The risk first, and last what an explosion would pay."""
    brew = view.brew()
    facts = [risk(brew)]
    after = [(after_chip(brew, chip), count) for chip, count in brew.outcomes()]
    safe = [(other.position - brew.position, count) for other, count in after if not other.exploded]
    burst = [other for other, _ in after if other.exploded]
    if safe:
        mean = sum([spaces * count for spaces, count in safe]) / sum([count for _, count in safe])
        facts.append(f"{'a safe' if burst else 'the next'} chip moves you {mean:.1f} spaces on average")
    if burst:
        nearest = min(burst, key=lambda other: other.position)
        lost = " or ".join(_lost_by_exploding(view, burst))
        without = f"no die and no reward from {lost}" if lost else "no die"
        pays = f"an explosion pays at least {space_pays(nearest, view.round)}{_ruby_kept(burst)}"
        if nearest.can_flask():
            facts.append("your flask could undo an explosion")
        else:
            facts.append(f"{pays}{_cover_words(nearest)}, but {without}")
    return facts


def _ruby_kept(burst: list[Brew]) -> str:
    """A ruby on the scoring space is paid whichever of points and coins is taken."""
    on_ruby = [other.pot[-1].name for other in burst if TRACK[other.space()].ruby]
    if not on_ruby:
        return ""
    return ", plus the space's ruby" + (
        "" if len(on_ruby) == len(burst) else f" if it is {' or '.join(on_ruby)}"
    )


def _cover_words(brew: Brew) -> str:
    cover = brew.cover()
    return "" if cover is None else f" ({cover.cover_words})"


def _lost_by_exploding(view: View, burst: list[Brew]) -> list[str]:
    """The books and the card that would reward this pot now, but none of these exploded ones."""

    def rewarding(brew: Brew) -> list[str]:
        game = view.game()
        player = game.players[view.seat]
        player.brew = brew.copy()
        _extras(player, game.players, view.round)
        return [
            _name(e.source) for e in player.brew.events or () if e.kind == "gained" and e.source != "space"
        ]

    kept = [source for brew in burst for source in rewarding(brew)]
    return [source for source in dict.fromkeys(rewarding(view.brew())) if source not in kept]


def stopping(view: View) -> list[str]:
    game = view.game()
    player = game.players[view.seat]
    extras = _extras(player, game.players, view.round)
    facts = [f"stopping pays {space_pays(player.brew, view.round)}{', plus ' + extras if extras else ''}"]
    if view.aside:
        facts.append(f"{plural(len(view.aside), 'red')} beside the pot can still be added")
    return facts + ([] if view.exploded else _die_race(view))


def flasking(view: View) -> list[str]:
    before, after = view.brew(), view.brew()
    after.play(FLASK)
    change = f"{before.pot[-1].name} goes back, so whites fall from {before.white} to {after.white}"
    if before.exploded:
        change += " and the pot is saved"
    elif before.dangers():
        change += f" and the risk from {_share(before)} to {_share(after)}"
    game = view.game()
    player = game.players[view.seat]
    player.brew.flask = False
    game.rules.card.before_rubies(player)
    if view.round == LAST_ROUND:
        cost = "it is free, with no later round to save it for"
    else:
        cost = "the card refills it free" if player.brew.flask else f"refilling costs {RUBY_PRICE} rubies"
    back = plural(before.position - after.position, "space")
    return [change, f"you lose {back}", cost]


def choosing(view: View, move: Move) -> list[str]:
    """Where an answer to a choice about the pot leaves it."""
    before, after = view.brew(), view.brew()
    after.play(move)
    facts = [_change(before, after, view.round)]
    if after.is_brewing() and after.can_draw() and not _is_asking(after):
        facts.append(f"then {risk(after)}")
    return facts


def after_chip(brew: Brew, chip: Chip) -> Brew:
    after = brew.copy()
    after.play(DRAW)
    after.deal(chip)
    if after.steps and after.steps[-1].name == "permit":
        after.play(after.moves()[0])
    return after


def chip_effect(view: View, chip: Chip) -> str:
    """What drawing this chip would do."""
    before = view.brew()
    after = after_chip(before, chip)
    text = _change(before, after, view.round)
    if after.can_draw() and after.explode_chance() and not _is_asking(after):
        text += f"; next risk {_share(after)}"
    return text


def space_pays(brew: Brew, round_: int) -> str:
    space = TRACK[brew.space()]
    both = pays_both(brew, round_)
    if round_ == LAST_ROUND:
        return plural(last_round_points(space.index, both), "point") + (" with the coins" if both else "")
    return f"{plural(space.coins, 'coin')} {'and' if both else 'or'} {plural(space.points, 'point')}"


def _share(brew: Brew) -> str:
    return f"{brew.explode_chance():.0%}"


def _is_asking(brew: Brew) -> bool:
    return len(brew.steps) > 1


def _change(before: Brew, after: Brew, round_: int) -> str:
    space = write_space(TRACK[after.space()])
    if after.exploded and not before.exploded:
        return f"explodes for {space_pays(after, round_)}{_ruby_kept([after])}"
    way = (
        "to"
        if after.position > before.position
        else "back to"
        if after.position < before.position
        else "stay on"
    )
    parts = [f"{way} {space}"]
    won = Reward(points=max(0, after.points - before.points), rubies=max(0, after.rubies - before.rubies))
    if won.points or won.rubies:
        parts.append(f"wins {describe_reward(won)}")
    if after.limit > before.limit:
        parts.append(f"the white limit rises to {after.limit}")
    if len(after.aside) > len(before.aside):
        parts.append("set aside")
    if _is_asking(after):
        step = after.steps[-1]
        offer = f"an offer of {plural(min(step.count, after.size), 'chip')}"
        parts.append(f"then {offer if step.kind == CHANCE else 'a choice from ' + _name(step.source.id)}")
    return "; ".join(parts)


def lead_if_all_stopped(view: View) -> int | None:
    """In the last round's brew: the final margin without the die, if every pot is known and stayed as it is."""
    if view.round != LAST_ROUND or view.phase != "brewing":
        return None
    game = view.game()
    if not all([p.brew.drawn and (p.followed or not p.brew.exploded) for p in game.players]):
        return None
    finals = []
    for player in game.players:
        _extras(player, game.players, view.round)
        _PAYING.enter(player, view.round)
        brew = player.brew
        finals.append(player.score + brew.points + (player.rubies + brew.rubies) // RUBIES_PER_POINT)
    own = finals.pop(view.seat)
    return own - max(finals)


def _extras(player: Player, players: list[Player], round_: int) -> str:
    """Pay what the card, the books and the space's ruby would add if every pot stayed as it is, and tell it."""
    events: list[Event] = []
    player.brew.events = events
    choices = []
    for phase in _BEFORE_PAYING:
        player.brew.steps.clear()
        phase.enter(player, round_)
        while player.steps:
            step = player.steps[-1]
            if isinstance(step, Ask) and isinstance(resolver.source_of(step).asks, BlackReward):
                if resolver.apply_unasked(player, players):
                    continue
            elif isinstance(step, Choice) and isinstance(step.source, Book):
                options = resolver.options(player)
                if len(options) == 1 or (options and options[0].id == "take"):
                    resolver.play(player, choose(options[0].id))
                    continue
                if options:
                    choices.append(f"a choice from {step.source.colour}")
            player.steps.pop()
    gains = [event for event in events if event.kind == "gained"]
    steps_matter = round_ < LAST_ROUND or player.tubes_left() > 0
    gains = [e for e in gains if steps_matter or e.reward._replace(droplet=0) != Reward()]
    total = Reward(
        points=sum([event.reward.points for event in gains]),
        rubies=sum([event.reward.rubies for event in gains]),
        droplet=sum([event.reward.droplet for event in gains]) if steps_matter else 0,
        chips=tuple([chip for event in gains for chip in event.reward.chips]),
    )
    sources = list(dict.fromkeys([_name(event.source) for event in gains if not event.reward.spaces]))
    told = (
        [describe_reward(total) + (f" (from {', '.join(sources)})" if sources != [_SPACE] else "")]
        if sources
        else []
    )
    told += [
        f"{plural(event.reward.spaces, 'extra space')} from {_name(event.source)}, already counted"
        for event in gains
        if event.reward.spaces
    ]
    return " and ".join(told + list(dict.fromkeys(choices)))


def _name(source: str) -> str:
    effect = EFFECTS.get(source)
    if isinstance(effect, Book):
        return f"{effect.colour} as the pots stand" if effect.question else effect.colour
    return _SPACE if source == "space" else name_cause(source)


def _die_race(view: View) -> list[str]:
    known = [rival for rival in view.rivals if rival.followed or rival.brew().drawn]
    ahead = [rival for rival in known if not rival.exploded and rival.space.index > view.space.index]
    if ahead:
        leader = max(ahead, key=lambda rival: rival.space.index)
        return [
            f"{leader.name} is {plural(leader.space.index - view.space.index, 'space')} ahead for the die"
        ]
    return ["no safe pot is ahead of yours for the die"] if len(known) == len(view.rivals) else []
