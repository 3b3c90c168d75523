"""Entering purchases and rubies spent. Where the count is unsure, the table's word is taken."""

from quacks_engine import IllegalMove, Move, Option, View, amend, buy, chip_named, choose, spend_rubies
from quacks_engine.text.refusals import Reason
from quacks_engine.text.words import describe_option
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.option_words import option_meant
from quacks_mcp.tables.real.defaults import count_is_unsure
from quacks_mcp.tables.real.followed import Followed
from quacks_mcp.tables.real.told import Told
from quacks_mcp.tables.real.trials import is_granted_purchase, option_that

_BEYOND_MEANS = (Reason.TOO_DEAR, Reason.TOO_FEW_RUBIES, Reason.FLASK_FULL)


def printed_key(view: View) -> str:
    """For a purchase that a seat's own effect grants: the place on its card, such as "vampirism 6"."""
    if view.source is None or view.source not in view.own_effects.values():
        return ""
    counts = [
        view.counters[name] for name, each in view.content.counters.items() if not (each.tokens or each.quiet)
    ]
    return " ".join(map(str, [view.source.id, *counts]))


def use_printed_coins(followed: Followed, view: View) -> bool:
    coins = followed.heard.printed.get(printed_key(view), view.coins)
    if coins == view.coins:
        return False
    amend.set_belongings(followed.game, view.seat, {"coins": coins})
    amend.carry_on(followed.game)
    return True


def spend_granted(followed: Followed, view: View, told: Told) -> bool:
    """A purchase that these coins cannot make is the round's usual one, which comes later."""
    for typed in told.option:  # people give it as their choice
        wares = [Option(chip.name, text="buy") for chip in view.prices]
        if meant := option_meant(typed, wares):
            told.option.remove(typed)
            followed.game.play(view.seat, buy(chip_named(meant.id)))
            return True
    move = _move_of(Told(bought=told.bought))
    if told.bought is None or not _allows(view, move):
        return False
    _take(told, "bought")
    followed.game.play(view.seat, move)
    return True


def spend(followed: Followed, seat: int, told: Told, fact: str, *, in_time: bool) -> None:
    game, round_, move = followed.game, told.round, _take(told, fact)
    trusted = (followed.replaying and told is not followed.checked) or count_is_unsure(followed.heard, seat)
    followed.heard.settle(round_, seat, fact)
    if in_time:
        _call_for_means(followed, View(game, seat), move)
        try:
            game.play(seat, move)
            return
        except IllegalMove as refusal:
            if refusal.reason is not Reason.SOLD_OUT and not (trusted and refusal.reason in _BEYOND_MEANS):
                raise
            followed.notice(seat, f"I entered that, although by my count: {refusal}")
    elif move == Move(move.kind):
        followed.remark(seat, "There was nothing to spend, so that step was skipped.")
        return
    else:
        lack = f"you had too few {'coins' if move.chips else 'rubies'} to spend."
        if not trusted:
            raise Refused(f"That step has gone by: {lack}")
        followed.notice(seat, f"I entered that, although by my count {lack}")
    amend.afford(game, seat, move)
    amend.carry_on(game)


def _call_for_means(followed: Followed, view: View, move: Move) -> None:
    """Such as the witch who doubles the coins, without whom this could not have been bought."""
    is_unsure = count_is_unsure(followed.heard, view.seat)
    if is_granted_purchase(view) or not view.optional or is_unsure or _allows(view, move):
        return
    if option := option_that(view, lambda after: after.kind == view.kind and _allows(after, move)):
        followed.notice(view.seat, f"That takes more than you had, so I assume: {describe_option(option)}.")
        followed.game.play(view.seat, choose(option.id))


def _allows(view: View, move: Move) -> bool:
    try:
        view.game().play(view.seat, move)
    except IllegalMove:
        return False
    return True


def _take(told: Told, fact: str) -> Move:
    move = _move_of(told.take(fact))
    if fact == "bought" and told.bought_next:
        told.bought = told.bought_next.pop(0)
    return move


def _move_of(told: Told) -> Move:
    if told.spent is None:
        return buy(*[chip_named(name) for name in told.bought or ()])
    droplet, tubes, flask = told.spent
    return spend_rubies(droplet, tubes, bool(flask))
