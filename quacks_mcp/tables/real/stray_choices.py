"""Finding the choice that an option was meant for, when it is not the open one."""

from contextlib import suppress
from dataclasses import replace

from quacks_engine import Option, Refusal, View
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.glossary import plain_words
from quacks_engine.text.refusals import echo
from quacks_mcp.tables.errors import Refused
from quacks_mcp.tables.option_words import is_declining, option_meant
from quacks_mcp.tables.real.defaults import count_is_unsure
from quacks_mcp.tables.real.draft import Draft
from quacks_mcp.tables.real.followed import late_key
from quacks_mcp.tables.real.follower import Follower
from quacks_mcp.tables.real.lots import FACT_OF_KIND
from quacks_mcp.tables.real.moment import before_card, has_brewed, has_drawn, reached
from quacks_mcp.tables.real.options import is_for_open_choice, penny_spent, refuse_option
from quacks_mcp.tables.real.timing import choice_stages
from quacks_mcp.tables.real.told import Told

_RECENT = 30  # events


def place_choice(draft: Draft, told: Told, *, named: bool) -> None:
    """An option that no open choice takes may be for one that was assumed, or that a late fact will bring."""
    game, seat = draft.follower.game, draft.seat
    view, assumed = View(game, seat), draft.follower.heard.assumed_for(seat)
    if told.option and is_for_open_choice(told.option[0], view):
        refuse_option(told.option[0], view)
    present, earlier = choice_stages(game, assumed, seat, told.round, named=named)
    fitted, facts = fit_late(draft, told, present), draft.follower.heard.lacks(seat, told.round)
    if fitted is None and told.round == view.round:
        may_be_cards = named and "card" in facts
        trial = draft.trial(pressing := replace(told, presses=True))
        if trial.heard.seats[seat].speaks_of("option", "offered"):
            coming = trial.heard.lacks(seat, told.round)
            deciding = {"exploded", *(["rats"] if game.rules.card.prompt else [])}
            facts |= coming if game.options.test_tubes else coming & deciding
        elif has_brewed(game, seat) or not (any(map(is_declining, told.option)) or may_be_cards):
            if not (named or has_brewed(game, seat) or seat in draft.follower.drew):
                _refuse_if_skipped_before(draft, told)
            return draft.accept(pressing, trial)
        elif named:  # a "no", or what the missing card may have asked, is too weak to mean a stop
            return _keep(draft, told, "your stop")
    if fitted is None and not (has_drawn(game, seat) and any(map(is_declining, told.option))):
        fitted = fit_late(draft, told, earlier)
    if not fitted:
        facts |= {"card"} if before_card(game) and told.round == view.round else set()
        _keep_or_refuse(draft, told, facts, named=named, misfits=fitted is False)


def _refuse_if_skipped_before(draft: Draft, told: Told) -> None:
    """Words that would end this brew to reach their choice may as well be for one that the last round left open."""
    for each in draft.follower.heard.assumed_for(draft.seat, told.round - 1) if told.round > 1 else ():
        if each.fact != "option" or not told.option:
            continue
        with suppress(Refused, Refusal):
            key = late_key(each.round, draft.seat, each.closing)
            if each in draft.journal.with_late(key, told).replay().heard.assumed:
                continue
            break
    else:
        return
    raise Refused(
        f"{echo(told.option[0])} could be for round {each.round}'s {each.what}, or for a choice after this brew.\n"
        f"Give it again with round={each.round}, or with then_stop."
    )


def _keep_or_refuse(draft: Draft, told: Told, facts: set[str], *, named: bool, misfits: bool) -> None:
    """`facts` are those that the option's round lacks."""
    game, heard, view = draft.follower.game, draft.follower.heard, View(draft.follower.game, draft.seat)
    if told.offered and (told.option or not (named or "card" in facts)):
        ahead = "If they open the next round, give its card too, or card skip."
        way = ahead if reached(game, "ruby") and game.round < LAST_ROUND else "Give drawn chips as chips."
        raise Refused(f"Nothing offers {', '.join(told.offered)} here.\n{way}")
    typed = (told.option or told.offered)[0]
    unnamed = [each.what for each in heard.assumed_for(draft.seat) if each.fact in ("witches", "visitor")]
    if unnamed and option_meant(typed, [Option("", text=" ".join([*unnamed, "visitor"]))]):
        raise Refused(f"I was not told which is the {' or the '.join(unnamed)}.\nGive witches as well.")
    if (metal := penny_spent(typed, view)) and not told.offered:
        if _is_counted(draft, told, view):
            return
        if "back" in plain_words(typed):
            way = "Give spent first, or none. Otherwise correct sets pennies."
            raise Refused(f"A card gives a penny back only as its round ends.\n{way}")
        raise Refused(f"By my count your {metal} penny is spent.\nIf it is not, correct sets pennies.")
    may_bring = view.kind == "buy" and any(["on_purchase" in each.hooks for each in game.rules.effects])
    unsure = may_bring or count_is_unsure(heard, draft.seat) or facts - {"then_stop", *FACT_OF_KIND.values()}
    if (
        view.kind == "choice"
        and not (named and (unsure or told.round < view.round))
        and not {"exploded", "card"} & facts
    ):
        refuse_option(typed, view)
    may_come = facts - {"then_stop"} or misfits or (unsure and (named or is_declining(typed)))
    if not may_come and _is_counted(draft, told, view):
        return
    if not unsure or (misfits and not named):
        raise Refused(_missed(told))
    _keep(draft, told, "the card" if "card" in facts else "what I assumed")


def _keep(draft: Draft, told: Told, lacking: str) -> None:
    game, key = draft.follower.game, late_key(told.round, draft.seat, False)
    brewed = told.round < game.round or has_brewed(game, draft.seat)
    draft.journal = draft.journal.with_late(key, replace(told, presses=brewed or lacking != "the card"))
    draft.journal.waiting = told.round
    kept = f"{_missed(told)} It will count if one does, once {lacking} is known."
    if told.option and told.round == game.round and View(game, draft.seat).kind == "choice":
        kept += " It is none of the open choice's options."
    draft.follower.notice(draft.seat, kept)


def fit_late(draft: Draft, told: Told, stages: set[tuple[int, bool]]) -> bool | None:
    """True once a replay has used it. False if it fits a choice but not the chips drawn since, else None."""
    fitted, before = None, draft.journal.replay() if stages else draft.follower
    for round_, closing in sorted(stages, reverse=True):
        journal = draft.journal.with_late(late_key(round_, draft.seat, closing), told)
        with suppress(Refused, Refusal):
            replay = journal.replay()
            if _unused(replay, told) <= _unused(before, told):
                fitted = False
                if len(replay.unexplained) <= len(before.unexplained):
                    draft.adopt(journal, replay, round_)
                    return True
    return fitted


def _is_counted(draft: Draft, told: Told, view: View) -> bool:
    """Whether it only declines, or names what the rules gave unasked because nothing else could be had."""
    if told.offered or (view.kind == "choice" and told.round == view.round):
        return False
    events = draft.journal.replay().game.events or []
    starts = {e.number: place for place, e in enumerate(events) if e.kind == "round"}
    recent = events[starts.get(told.round, 0) : starts.get(told.round + 1)][-_RECENT:]
    own = [e for e in recent if e.seat == draft.seat and e.source not in ("space", "shop")]
    guessed = draft.journal.late.get(late_key(told.round, draft.seat, False), {}).get("option", ())
    done, typed = [*[Option("", e.reward, e.text) for e in own], *map(Option, guessed)], told.option[0]
    if not (is_declining(typed) or any([option_meant(typed, [each]) for each in done])):
        return False
    draft.follower.remark(draft.seat, f"{echo(typed)} needed no choice, and is counted already.")
    return True


def _missed(told: Told) -> str:
    return f"{echo((told.option or told.offered)[0])} was not used: it fits no choice that came up."


def _unused(replay: Follower, told: Told) -> int:
    """Words that are told late may overrule a "no", but must not take the place of any others."""
    left = [typed for late in replay.late.values() for typed in late.option + late.offered]
    return len([typed for typed in left if typed in told.option or told.offered or not is_declining(typed)])
