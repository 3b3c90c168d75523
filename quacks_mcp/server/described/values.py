"""The values of chips that were named only by their colour."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations_with_replacement, product
from math import comb, prod
from typing import NamedTuple

from quacks_engine import Chip
from quacks_engine.chips import BLUE, WHITE
from quacks_engine.text.notation import Mention
from quacks_engine.text.spelling import note_reading
from quacks_mcp.server.described.account import Account
from quacks_mcp.server.described.description import Case
from quacks_mcp.server.described.listed import mixed_chips, white_total, whites_of, without, write_chips
from quacks_mcp.tables.errors import Refused

_MOST_WAYS = 20_000
_MOST_TRIED = 5
_WHERE = {"pot": "in the pot", "offered": "on offer", "owned": "that you own", "bag": "in the bag"}


class _Slot(NamedTuple):
    where: str
    place: int
    mention: Mention


Values = dict[_Slot, tuple[Chip, ...]]


def by_values(account: Account, case: Case) -> list[Case]:
    """The likeliest values first, then the lowest, the highest and a few between."""
    lists = {where: listed for where in _WHERE if (listed := getattr(account, where)) is not None}
    slots = [_Slot(where, *each) for where in lists for each in enumerate(lists[where].mentions)]
    slots = [slot._replace(mention=_one_colour(slot.mention, slots, account.notes)) for slot in slots]
    plain = [slot._replace(mention=_of_the_base_game(slot.mention, slots, account.outside)) for slot in slots]
    for narrowed in dict.fromkeys([each.mention.kinds[0] for each in plain if each not in slots]):
        case = case.noting(f"{narrowed.colour} with no value is {narrowed}")
    slots = plain
    colours = dict.fromkeys([slot.mention.kinds[0].colour for slot in slots])
    ways = [
        _ways(account, case, [slot for slot in slots if slot.mention.kinds[0].colour == colour])
        for colour in colours
    ]
    open_ = [slot for each in ways for slot in each[0] if any([way[slot] != each[0][slot] for way in each])]

    def picked(pick: Callable[[list[Values]], Values]) -> Values:
        return {slot: chips for each in ways for slot, chips in pick(each).items()}

    likeliest = picked(lambda each: each[0])
    tried = [
        likeliest,
        picked(lambda each: min(each, key=_worth)),
        picked(lambda each: max(each, key=_worth)),
    ]
    tried += [likeliest | way for each in ways for way in each[1:_MOST_TRIED]]
    distinct = [values for place, values in enumerate(tried) if values not in tried[:place]]
    return [_filled(account, case, values, open_) for values in distinct[:_MOST_TRIED]]


def _one_colour(mention: Mention, slots: list[_Slot], notes: list[str]) -> Mention:
    """A "b" is black if black is named elsewhere and blue is not. Most people write K for black."""
    if mention.kinds[0].colour == mention.kinds[-1].colour:
        return mention
    named = {
        s.mention.kinds[0].colour for s in slots if s.mention.kinds[0].colour == s.mention.kinds[-1].colour
    }
    kinds = tuple([chip for chip in mention.kinds if chip.colour in named])
    if not kinds:
        kinds = tuple([chip for chip in mention.kinds if chip.colour == BLUE])
        note_reading(notes, mention.typed, f"{BLUE} (black's letter is K)")
    if kinds[0].colour != kinds[-1].colour:
        raise Refused(f"'{mention.typed}' could mean blue or black. Say which; black's letter is K.")
    return replace(mention, kinds=kinds)


def _of_the_base_game(mention: Mention, slots: list[_Slot], outside: tuple[Chip, ...]) -> Mention:
    """Whoever has an orange6 says so, somewhere."""
    named = [*outside, *[slot.mention.kinds[0] for slot in slots if len(slot.mention.kinds) == 1]]
    kinds = tuple([chip for chip in mention.kinds if not chip.expansion or chip in named])
    return replace(mention, kinds=kinds) if kinds else mention


def _ways(account: Account, case: Case, slots: list[_Slot]) -> list[Values]:
    """What one colour's chips can be, given all that was told. The likeliest first."""
    colour = slots[0].mention.kinds[0].colour
    if prod([_count_readings(slot.mention) for slot in slots]) > _MOST_WAYS:
        raise Refused(
            f"Too many {colour} chips have no value. Give their values, such as {slots[0].mention.kinds[0]}."
        )
    ways = [dict(zip(slots, chips, strict=True)) for chips in product(*[_readings(s.mention) for s in slots])]
    if len(ways) == 1:
        return ways
    start = tuple([chip for chip in account.starting(case.round) if chip.colour == colour])
    # With none possible, the first is kept, for the engine to say why.
    ways = [way for way in ways if _is_possible(account, way, start)] or ways[:1]
    if colour == WHITE:
        if account.white is not None and any([s.where == "pot" and len(s.mention.kinds) > 1 for s in slots]):
            ways = [way for way in ways if white_total(_chips(way, "pot")) == account.white] or ways
        ways = [way for way in ways if _has_usual_whites(account, way, start)] or ways
    elif case.round == 1:
        ways = [way for way in ways if not without(_chips(way, "pot", "bag"), start)] or ways
    # Cheap chips are the commoner. The order of a pot's alike chips is not worth a reading of its own.
    ways.sort(key=lambda way: prod([chip.value for chips in way.values() for chip in chips]))
    distinct = {tuple([_chips(way, where) for where in _WHERE]): way for way in reversed(ways)}
    return list(reversed(distinct.values()))


def _count_readings(mention: Mention) -> int:
    return sum([comb(len(mention.kinds) + count - 1, count) for count in (mention.count, *mention.or_counts)])


def _readings(mention: Mention) -> list[tuple[Chip, ...]]:
    counts = (mention.count, *mention.or_counts)
    counted = [chips for count in counts for chips in combinations_with_replacement(mention.kinds, count)]
    return counted if mention.or_value is None else list(dict.fromkeys([*counted, (mention.or_value,)]))


def _chips(values: Values, *lists: str) -> tuple[Chip, ...]:
    return tuple(sorted([chip for slot, chips in values.items() if slot.where in lists for chip in chips]))


def _worth(values: Values) -> int:
    return sum([chip.value for chips in values.values() for chip in chips])


def _starting(account: Account, where: str, start: tuple[Chip, ...]) -> tuple[Chip, ...]:
    return {"": (), "whites": whites_of(start), "all": start}[getattr(account, where).starting]


def _is_possible(account: Account, way: Values, start: tuple[Chip, ...]) -> bool:
    if account.white is not None and white_total(_chips(way, "pot")) > account.white:
        return False
    if (
        account.bag is not None
        and not account.bag.others
        and without(_chips(way, "offered"), _chips(way, "bag"))
    ):
        return False
    if account.owned is None or account.owned.others:
        return True
    seen = _chips(way, "pot", "offered" if account.bag is None else "bag")
    return not without(seen, _chips(way, "owned") + _starting(account, "owned", start))


def _has_usual_whites(account: Account, way: Values, start: tuple[Chip, ...]) -> bool:
    if account.owned is not None:
        return account.owned.starting != "" or _chips(way, "owned") == whites_of(start)
    seen = _chips(way, "pot", "offered" if account.bag is None else "bag")
    if account.bag is None or (account.white is None and not account.pot):
        return not without(seen, start)
    in_pot = white_total(_chips(way, "pot")) if account.white is None else account.white
    return not without(seen, start) and in_pot + white_total(_chips(way, "bag")) == white_total(start)


def _filled(account: Account, case: Case, values: Values, open_: list[_Slot]) -> Case:
    for where in _WHERE:
        if (listed := getattr(account, where)) is None:
            continue
        slots = sorted([slot for slot in values if slot.where == where], key=lambda slot: slot.place)
        chips = tuple([chip for slot in slots for chip in values[slot]])
        chips = _starting(account, where, tuple(sorted(account.starting(case.round)))) + chips
        if listed.others and where != "pot":
            unnamed = without(case.pot, chips) if where == "owned" else ()
            stand_ins = account.stand_ins if where == "owned" else mixed_chips
            unnamed += stand_ins(max(0, listed.others - len(unnamed)))
            case = case.noting(f"{write_chips(unnamed)} for the chips not named", stand_ins=True)
            chips += unnamed
        if where == "owned":
            if unnamed := without(account.outside, chips):
                case = case.noting(f"you also own the {write_chips(unnamed)} outside the pot")
            chips = without(chips, account.outside)
        case = replace(case, **{where: chips})  # type: ignore[arg-type]
    if not open_:
        return case
    colours = " and ".join(dict.fromkeys([slot.mention.kinds[0].colour for slot in open_]))
    premises = [
        f"'{slot.mention.typed}' {_WHERE[slot.where]} is {write_chips(values[slot])}" for slot in open_
    ]
    what = "number and values" if any([slot.mention.or_counts for slot in open_]) else "values"
    return case.guessing(f"the {what} of the {colours} chips", ", ".join(dict.fromkeys(premises)))
