"""Entering the chips that were drawn, looked at, or placed from beside the pot."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from quacks_engine import DRAW, FLASK, STOP, IllegalMove, Option, View, amend, chip_named, choose, parse_chips
from quacks_engine.text.glossary import plain_words
from quacks_engine.text.refusals import Reason, echo
from quacks_engine.text.spelling import names_meant
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.option_words import is_declining
from quacks_mcp.tables.real.answers import LOWEST_DRAW, left_to_see
from quacks_mcp.tables.real.defaults import count_is_unsure
from quacks_mcp.tables.real.followed import PUT_RIGHT, Followed, ImpossibleChip
from quacks_mcp.tables.real.moment import friends_of, has_brewed
from quacks_mcp.tables.real.options import settle_unlisted
from quacks_mcp.tables.real.phrases import is_stop
from quacks_mcp.tables.real.told import ACTION, FLASK_USED, Told
from quacks_mcp.tables.real.trials import draws_due, option_placing, option_that, outside_the_bag


def look(followed: Followed, view: View, told: Told) -> bool:
    game, seat = followed.game, view.seat
    if view.source and view.source.question == LOWEST_DRAW and friends_of(game):  # only the sums matter
        count = view.brew().steps[-1].count
        if len(told.offered) >= count:  # fewer are a crow skull's, later in the same report
            del told.offered[:count]
        amend.show_only(game, seat, ())
        amend.carry_on(game)
    elif told.offered and not _are_for_a_later_look(view, told):
        chip = chip_named(told.offered.pop(0))
        followed.find_in_bag(seat, chip)
        game.deal(seat, chip)
    else:
        find = partial(followed.find_in_bag, seat)
        return settle_unlisted(game, seat, told.option, find) or _among_chips(
            told, lambda named: settle_unlisted(game, seat, named, find)
        )
    return True


def _are_for_a_later_look(view: View, told: Told) -> bool:
    """Too few for a look before the brew, they may be what one of the chips that follow showed."""
    is_short = len(told.offered) < left_to_see(view) and not view.shown
    return is_short and bool(told.chips) and not view.brew().drawn


def answer_by_chips(followed: Followed, view: View, told: Told) -> bool:
    """A choice while brewing that the next of the chips settles, or that leads to those `offered`."""
    option: Option | None = None
    first = told.chips[0] if told.chips else ""
    if first.startswith(ACTION) or view.step != "brew_choice":
        return False
    if first == FLASK_USED and view.flask:
        option = option_that(view, lambda after: not after.flask)
    elif first and first != FLASK_USED and (not has_brewed(followed.game, view.seat) or not view.aside):
        option = option_placing(view, chip_named(first))
    if option:
        del told.chips[0]
    elif told.offered:
        option = option_that(view, lambda after: after.step == "peek" and after.source is view.source)
    if option:
        followed.game.play(view.seat, choose(option.id))
    return option is not None


def act(followed: Followed, view: View, told: Told) -> bool:
    return _among_chips(told, partial(followed.choose, view))


def _among_chips(told: Told, use: Callable[[list[str]], bool]) -> bool:
    """Use the option that comes next among the chips, and leave the rest of it there."""
    named = [each.removeprefix(ACTION) for each in told.chips[:1] if each.startswith(ACTION)]
    if is_used := bool(named) and use(named):
        told.chips[:1] = [ACTION + rest for rest in named]
    return is_used


def take_turn(followed: Followed, view: View, told: Told) -> None:
    game, seat = followed.game, view.seat
    if not told.chips:
        told.then_stop = False
        game.play(seat, STOP)
    elif told.chips[0] == FLASK_USED:
        del told.chips[0]
        _trust_flask(followed, view)
        game.play(seat, FLASK)
    elif told.chips[0].startswith(ACTION):
        if act(followed, view, told):
            return
        typed = told.chips.pop(0).removeprefix(ACTION)
        no_other_way = FLASK in view.legal_moves() and "option" not in followed.heard.lacks(seat, view.round)
        if no_other_way and "back" in plain_words(typed) and not is_declining(typed):
            followed.notice(seat, f"I take {echo(typed)} to mean your flask.")
            game.play(seat, FLASK)
        else:
            _refuse_action(followed, view, typed)
    elif not (told.opens and _skip_starters(followed, view, told)):
        _next_chip(followed, view, told)


def _trust_flask(followed: Followed, view: View) -> None:
    """One that is used must have been refilled."""
    if not view.flask and (followed.replaying or count_is_unsure(followed.heard, view.seat)):
        amend.set_belongings(followed.game, view.seat, {"flask": True})
        amend.carry_on(followed.game)


def _refuse_action(followed: Followed, view: View, typed: str) -> None:
    if not followed.replaying:
        if is_stop(typed):
            raise Refused("A stop comes last among the chips.\nGive those drawn after it in the next call.")
        for effect in view.own_effects.values():
            if names_meant(typed, {effect: [effect.title, *effect.other_titles]})[0] and not view.optional:
                way = "If the table is right, correct sets essence and rats."
                raise Refused(f"By my count {effect.title} offers nothing at that point.\n{way}")
        if not view.optional:
            parse_chips(typed, in_play=view.content.chips)
        could = ", ".join([option.id for option in view.optional])
        raise Refused(f"{echo(typed)} is no chip, and nothing that you could do at that point ({could}).")


def _skip_starters(followed: Followed, view: View, told: Told) -> bool:
    """The rules place a starter unasked, but a person lists it with the rest."""
    told.opens = False
    starters = Counter([chip.name for pile in view.brew().opening.held.values() for chip in pile])
    starters -= Counter([chip.name for chip in outside_the_bag(view).elements()])
    listed = []
    while told.chips and starters[told.chips[0]] > 0 and view.seat not in followed.drew:
        starters[told.chips[0]] -= 1
        listed.append(told.chips.pop(0))
    if listed:
        followed.notice(view.seat, f"I take {' and '.join(listed)} to be what you had chosen to start with.")
    return bool(listed)


def _next_chip(followed: Followed, view: View, told: Told) -> None:
    game, seat, chip = followed.game, view.seat, chip_named(told.chips[0])
    option = option_placing(view, chip)
    if option and not view.bag.get(chip):
        del told.chips[0]
        game.play(seat, choose(option.id))
        return
    if option:
        followed.notice(seat, f"I take {chip.name} to come from your bag, not from beside your pot.")
        followed.remark(seat, f"For that one, undo and give {option.id} among the chips.")
    followed.find_in_bag(seat, chip)
    game.play(seat, DRAW)


def draw(followed: Followed, view: View, told: Told) -> None:
    game, seat = followed.game, view.seat
    if told.chips[0] == FLASK_USED or told.chips[0].startswith(ACTION):
        raise Refused(
            f"A chip must be drawn here, so {echo(told.chips[0].removeprefix(ACTION))} cannot come next."
        )
    chip = chip_named(told.chips.pop(0))
    followed.find_in_bag(seat, chip)
    if told.chips[:1] == [FLASK_USED]:  # before the chip, whose explosion would end the brewing
        _trust_flask(followed, view)
    brew, was_brewing, round_ = view.brew(), not has_brewed(game, seat), game.round
    brew.deal(chip)
    followed.drew.add(seat)
    game.deal(seat, chip)
    if not was_brewing or (game.round == round_ and not has_brewed(game, seat)):
        return
    told.then_stop = False
    if told.chips[:1] == [FLASK_USED] and brew.exploded:
        raise IllegalMove(Reason.FLASK_AFTER_EXPLOSION)
    why = f"{chip.name} explodes the pot at {brew.white} white" if brew.exploded else "No more can be drawn"
    refuse_surplus(followed, seat, told, why, round_)


def refuse_surplus(followed: Followed, seat: int, told: Told, why: str, round_: int) -> None:
    """The seat's brewing has ended."""
    if told.chips and followed.game.round == round_ and draws_due(followed.game, seat):
        told.presses = True
    elif told.chips:
        lacks_card = "card" in followed.heard.lacks(seat, round_)
        card = " If the card raises the limit, give card too." if lacks_card else ""
        rest = ", ".join(told.chips).replace(ACTION, "")
        raise ImpossibleChip(f"{why}, so {rest} cannot follow it.{card} {PUT_RIGHT}")
