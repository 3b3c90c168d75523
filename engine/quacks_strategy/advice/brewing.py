"""Facts about a brew, in words. Each comes from trying the thing on a copy, through the engine's rules."""

from __future__ import annotations

from collections import Counter

from quacks_engine import DRAW, FLASK, TRACK, Brew, Chip, Move, View, write_space
from quacks_engine.rewards import Reward
from quacks_engine.shop import RUBY_PRICE
from quacks_engine.steps.step import CHANCE, CHOICE
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.amounts import describe_reward, listed, plural
from quacks_engine.text.words import list_chips
from quacks_strategy.advice.payouts import (
    AS_POTS_STAND,
    SPACE,
    Extras,
    name_source,
    once_stopped,
    pay_extras,
    space_pays,
    tell_extras,
    with_brew,
)


def risk(brew: Brew) -> str:
    dangers = brew.dangers()
    if not dangers:
        return "no chip can explode the pot"
    verb = "explodes" if dangers == 1 else "explode"
    return f"{dangers} of your {plural(brew.size, 'chip')} {verb} the pot ({_share(brew)})"


def drawing(view: View) -> list[str]:
    """The risk first, and last what an explosion would pay."""
    brew = view.brew()
    after = [(_landed(after_chip(brew, chip)), count) for chip, count in brew.outcomes()]
    safe = [(other, count) for other, count in after if not other.exploded]
    burst = [other for other, _ in after if other.exploded]
    facts = [risk(brew) + _later_risk(view, brew, safe)]
    if safe:
        moved = [
            (other.position - brew.position + _bowl(other) - _bowl(brew)) * count for other, count in safe
        ]
        mean = sum(moved) / sum([count for _, count in safe])
        does = f"adds {mean:.1f} to the bowl" if safe[0][0].bowl else f"moves you {mean:.1f} spaces"
        rubies = sum(
            [count for other, count in safe if TRACK[other.space()].ruby and other.position > brew.position]
        )
        total = sum([count for _, count in safe])
        which = f"{rubies} of the {total} " if rubies < total else ""
        ruby = f", and {which}would reach a ruby" if rubies else ""
        facts.append(f"{'a safe' if burst else 'the next'} chip {does} on average{ruby}")
    return [*facts, _stakes(view, burst)] if burst else facts


def _later_risk(view: View, brew: Brew, safe: list[tuple[Brew, int]]) -> str:
    """A white that waits beside the pot can make a chip fatal that does not explode it at once."""
    if not any([chip.white for chip in brew.aside]):
        return ""
    if once_stopped(view, brew).exploded:
        return f", {'and' if brew.dangers() else 'but'} the waiting {list_chips(brew.aside)} will"
    doomed = sum([count for other, count in safe if once_stopped(view, other).exploded])
    which = (
        f"and after {doomed} of the others"
        if brew.dangers()
        else f"but after {doomed} of your {brew.size} chips"
    )
    return f", {which} the waiting {list_chips(brew.aside)} would" if doomed else ""


def _stakes(view: View, burst: list[Brew]) -> str:
    nearest = min(burst, key=lambda other: other.position + _bowl(other))
    if nearest.can_flask():
        return "your flask could undo an explosion"
    now = pay_extras(view.game(), view.seat)
    then = [pay_extras(with_brew(view, other), view.seat) for other in burst]
    kept = {event.source for extras in then for event in extras.gains}
    lost = [name_source(event.source) for event in now.gains if event.source not in kept]
    names = " or ".join(dict.fromkeys([name for name in lost if name != SPACE]))
    cover = nearest.cover()
    told = f"an explosion pays at least {space_pays(view, nearest)}{_ruby_kept(burst)}"
    told += "" if cover is None else f" ({cover.cover_words})"
    told += f", but no die and no reward from {names}" if names else ", but no die"
    helpers = [
        name_source(each.id) for each in then[0].choices if each not in now.choices and each.kind == "witch"
    ]
    if helper := _rescuer(nearest) or "".join(helpers[:1]):
        told += f", unless you call {helper}"
    return told + _paid_anyway(now, then)


def _paid_anyway(now: Extras, then: list[Extras]) -> str:
    """Else the rewards that are listed for stopping read as if an explosion lost them."""
    sure = [
        name_source(event.source).removesuffix(AS_POTS_STAND)
        for event in now.gains
        if event.source != "space" and all([event.source in [e.source for e in each.gains] for each in then])
    ]
    names = list(dict.fromkeys(sure + ["essence"] * all([each.counted for each in [now, *then]])))
    return f" ({listed(names)} still {'count' if names[1:] else 'counts'})" if names else ""


def _rescuer(burst: Brew) -> str:
    """What can undo this explosion, once the choices before it are passed over."""
    brew = burst.copy()
    while _is_choosing(brew):
        if any([not _played(brew, move).exploded for move in brew.moves()]):
            return name_source(brew.steps[-1].source.id)
        brew.play(brew.moves()[-1])
    return ""


def _ruby_kept(burst: list[Brew]) -> str:
    """A ruby on the scoring space is paid whichever of points and coins is taken."""
    on_ruby = [other.placed()[-1].name for other in burst if TRACK[other.space()].ruby]
    if not on_ruby:
        return ""
    return ", plus the space's ruby" + (
        "" if len(on_ruby) == len(burst) else f" if you draw {' or '.join(on_ruby)}"
    )


def stopping(view: View) -> list[str]:
    game = with_brew(view, once_stopped(view, view.brew()))
    extras, brew = tell_extras(view, pay_extras(game, view.seat)), game.players[view.seat].brew
    told = f"stopping pays {space_pays(view, brew)}{', plus ' + extras if extras else ''}"
    left = brew.aside + brew.kept
    if len(left) < len(view.aside):
        told += f", after placing the waiting {list_chips(view.aside)}"
        told += ", which explodes the pot" if brew.exploded and not view.exploded else ""
    facts = [told, *([f"{list_chips(left)} beside the pot can still be added"] if left else [])]
    return facts + ([] if brew.exploded else _die_race(View(game, view.seat)))


def flasking(view: View) -> list[str]:
    before = view.brew()
    after = _played(before, FLASK)
    change = f"{before.placed()[-1].name} goes back, so whites fall from {before.white} to {after.white}"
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
    return [change, "it leaves the bowl" if before.bowl else f"you lose {back}", cost]


def choosing(view: View, move: Move) -> list[str]:
    """Where an answer to a choice about the pot, or an optional action, leaves it."""
    before = view.brew()
    after = _played(before, move)
    if view.kind == "brew" and _is_choosing(after) and len(after.pot) == len(before.pot):
        safest = min([_played(after, then) for then in after.moves()], key=lambda brew: brew.explode_chance())
        now, least = _share(before), _share(safest)
        moves = f"stays at {now}" if now == least else f"can go from {now} to {least}"
        return [f"the risk {moves}, {_change(view, before, safest)}"]
    if _is_asking(after) and after.steps[-1].name == "peek" and after.placed() == before.placed():
        return _peeking(view, after)
    facts = [_change(view, before, after)]
    if after.is_brewing() and after.can_draw() and not _is_asking(after):
        facts.append(f"then {risk(after)}" if after.dangers() else "then the next draw is safe")
    if len(after.kept) > len(before.kept):
        facts.append("it is sure to be there when you want it")
    return facts + _colours_change(view, before, after)


def _peeking(view: View, brew: Brew) -> list[str]:
    coloured = fatal = 0
    for chip, count in brew.outcomes():
        twin = brew.copy()
        twin.deal(chip)
        coloured += count * (not chip.white)
        fatal += count * (len(twin.aside) > len(brew.aside) and once_stopped(view, twin).exploded)
    told = f"{coloured} of the {plural(brew.size, 'chip')} in your bag {'is' if coloured == 1 else 'are'} not white"
    return [told + (f", and {fatal} would explode the pot" if fatal and not brew.exploded else "")]


def _colours_change(view: View, before: Brew, after: Brew) -> list[str]:
    """Chips that lead to the same space differ in what they leave in the pot."""
    had, has = Counter(before.placed()), Counter(after.placed())
    facts = []
    for chip in [chip for chip in (has - had) + (had - has) if not chip.white]:
        count = len([other for other in after.placed() if other.colour == chip.colour])
        again = (
            f"{chip.name} can be drawn again, with " if after.bag[chip.index] > before.bag[chip.index] else ""
        )
        facts.append(f"{again or 'that makes '}{count or 'no'} {chip.colour} in your pot")
    return facts + pot_earns(view, after) if len(facts) == 1 else []


def pot_earns(view: View, after: Brew) -> list[str]:
    """What a change of chips makes of the books' rewards and the essence, if it changes them."""
    before, then = [pay_extras(with_brew(view, brew), view.seat) for brew in (view.brew(), after)]
    had = [(event.source, event.reward) for event in before.gains]
    new = Extras(
        [
            event
            for event in then.gains
            if event.source != "space" and (event.source, event.reward) not in had
        ],
        [each for each in then.choices if each not in before.choices],
        [each for each in then.counted if each not in before.counted],
    )
    paying = ["space", *[event.source for event in then.gains], *[each.id for each in then.choices]]
    paid = [event.source for event in before.gains] + [each.id for each in before.choices]
    lost = [f"nothing from {name_source(source)}" for source in dict.fromkeys(paid) if source not in paying]
    told = " and ".join(filter(None, [tell_extras(view, new), *lost]))
    return [f"the pot would then earn {told}"] if told else []


def after_chip(brew: Brew, chip: Chip) -> Brew:
    after = _played(brew, DRAW)
    after.deal(chip)
    if after.steps and after.steps[-1].name == "permit":
        after.play(after.moves()[0])
    return after


def _landed(brew: Brew) -> Brew:
    """A chip that is asked about before it lands is placed as usual."""
    return _played(brew, brew.moves()[-1]) if _is_choosing(brew) and brew.shown else brew


def chip_effect(view: View, chip: Chip) -> str:
    """What drawing this chip would do."""
    before = view.brew()
    asked = after_chip(before, chip)
    after = _landed(asked)
    text = _change(view, before, after)
    if after.can_draw() and after.explode_chance() and not _is_asking(after):
        text += f"; next risk {_share(after)}"
    return text if after is asked else f"{text}; or you use {name_source(asked.steps[-1].source.id)}"


def _played(brew: Brew, move: Move) -> Brew:
    after = brew.copy()
    after.play(move)
    return after


def _bowl(brew: Brew) -> int:
    return sum([chip.value for chip in brew.bowl])


def _share(brew: Brew) -> str:
    return f"{brew.explode_chance():.0%}"


def _is_asking(brew: Brew) -> bool:
    return bool(brew.steps) and brew.steps[-1].name != "turn"


def _is_choosing(brew: Brew) -> bool:
    return bool(brew.steps) and brew.steps[-1].kind == CHOICE


def _change(view: View, before: Brew, after: Brew) -> str:
    if after.exploded and not before.exploded:
        return f"explodes for {space_pays(view, after)}{_ruby_kept([after])}"
    gap = after.position - before.position
    if (
        after.exploded
        and not gap
        and after.white == before.white
        and view.source
        and view.source.kind == "witch"
    ):
        return f"the pot stays exploded, for {space_pays(view, after)}{_ruby_kept([after])}"
    parts = [f"{'to' if gap > 0 else 'back to' if gap else 'stay on'} {write_space(TRACK[after.space()])}"]
    if after.bowl != before.bowl:
        parts = [f"the bowl holds {_bowl(after)}, so the spoon pays {space_pays(view, after)}"]
    won = Reward(points=max(0, after.points - before.points), rubies=max(0, after.rubies - before.rubies))
    if won.points or won.rubies:
        parts.append(f"wins {describe_reward(won)}")
    if after.limit != before.limit:
        parts.append(f"the white limit becomes {after.limit}")
    if len(after.aside) > len(before.aside):
        parts.append("set aside")
    if _is_asking(after):
        parts += [f"whites at {after.white}"] if after.white > before.white else []
        step = after.steps[-1]
        if step.kind == CHANCE:
            is_offer = any([other.name == "offer" for other in after.steps])
            chips = plural(min(step.count or 1, after.size), "chip")
            parts.append(f"then an offer of {chips}" if is_offer else f"then you draw {chips}")
        else:
            parts.append(f"then a choice from {name_source(step.source.id)}")
    return "; ".join(parts)


def _die_race(view: View) -> list[str]:
    known = [rival for rival in view.rivals if rival.followed or rival.brew().drawn]
    ahead = [rival for rival in known if not rival.exploded and rival.space.index > view.space.index]
    if ahead:
        leader = max(ahead, key=lambda rival: rival.space.index)
        return [
            f"{leader.name} is {plural(leader.space.index - view.space.index, 'space')} ahead for the die"
        ]
    return ["no safe pot is ahead of yours for the die"] if len(known) == len(view.rivals) else []
