"""The chips that nobody listed: what was bought, and what lies in a pot known by its whites' total."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, product
from math import comb, exp
from typing import NamedTuple

from quacks_engine import Chip
from quacks_engine.chips import WHITES
from quacks_engine.formats.position import impossible
from quacks_engine.text.amounts import plural
from quacks_engine.track import SPOON, TRACK
from quacks_mcp.server.described.account import Account
from quacks_mcp.server.described.description import Case
from quacks_mcp.server.described.listed import plain_chips, white_total, whites_of, without, write_chips

_BOUGHT = "what you have bought"
_DRAWN = "which chips are in the pot"
_CHIPS_A_ROUND = 2
_TAIL = 0.05  # pots that are safer, or riskier, than all but this share are not tried
_MOST_OWNED = 80
_FAR = 4  # spaces


class _Handful(NamedTuple):
    """The likeliest of all the handfuls with one size and total, and the ways to draw any of them."""

    chips: tuple[Chip, ...]
    ways: int
    all_ways: int


def by_belongings(account: Account, case: Case) -> list[Case]:
    """Cases in which `owned` is everything. `bag` stays set where it settles what the pot holds."""
    if account.white is not None and white_total(case.pot) > account.white:
        impossible(f"white is {account.white}, but the whites listed in pot total {white_total(case.pot)}")
    start, bag = account.at_hand(case.round), case.bag
    if bag is None:
        return [case] if case.owned is not None else _by_purchases(account, case)
    if case.owned is not None:
        return _between_lists(account, case, case.owned, bag)
    drew_whites = account.white or white_total(case.pot)
    if drew_whites and not without([*whites_of(start), *case.pot], bag):
        return [case.noting("bag lists all your chips, those in the pot too", owned=bag, bag=None)]
    as_told = replace(case, owned=bag + case.pot)
    missing = without(start, bag + case.pot)
    if _white_to_find(account, case) or account.pot.others:
        return _from_the_bag(account, case, bag, _white_to_find(account, case))
    white = white_total(missing)
    if white > 1 and not case.pot and account.white is None and not account.brewed:
        return (
            [*_from_the_bag(account, case, bag, white), as_told]
            if white <= account.rules.limit
            else [as_told]
        )
    if white > 1 and bag and not whites_of(bag):
        topic, forgotten = "whether whites are left in the bag", whites_of(missing)
        return [
            as_told.guessing(topic, "no white is left in the bag"),
            case.guessing(
                topic, f"{write_chips(forgotten)} are still in the bag", owned=bag + case.pot + forgotten
            ),
        ]
    return [as_told]


def _white_to_find(account: Account, case: Case) -> int:
    """People give the space that they exploded on, and not the chips."""
    if account.white is None:
        return account.rules.limit + 1 if account.question == "explosion" and not case.pot else 0
    return account.white - white_total(case.pot)


def _is_partial(account: Account, case: Case) -> bool:
    """Whether the pot holds more than was listed. A space far beyond a list of whites shows that it does."""
    if _white_to_find(account, case) or account.pot.others:
        return True
    if case.space is None or account.question != "brew" or len(whites_of(case.pot)) < len(case.pot):
        return False
    return not case.pot or _slack(account, case, case.pot) > _usual_slack(account, case) + _FAR


def _by_purchases(account: Account, case: Case) -> list[Case]:
    start = account.at_hand(case.round)
    seen = tuple([chip for chip in without(case.pot + case.offered, start) if not chip.white])
    nothing = "nothing else" if seen else "nothing"
    # A card's choice, like a purchase, is about the rounds to come.
    is_cards = (
        account.question in ("choice", "offer") and account.card is not None and not account.has_drawn()
    )
    plans = is_cards or account.question in ("buy", "rubies")
    more = _CHIPS_A_ROUND * (case.round - (account.question != "rubies")) - len(seen)
    if more <= 0 or not (plans or (account.question in ("brew", "explosion") and account.has_drawn())):
        return [case.noting(f"{nothing} bought", owned=start + seen)]
    usual = f"you bought {plural(more, 'other chip' if seen else 'chip')} (usual by now)"
    cases = [
        case.guessing(_BOUGHT, f"you bought {nothing}", owned=start + seen),
        case.guessing(_BOUGHT, usual, owned=start + seen + account.stand_ins(more)),
    ]
    return cases[::-1] if seen or plans or _is_partial(account, case) else cases


def _between_lists(
    account: Account, case: Case, owned: tuple[Chip, ...], bag: tuple[Chip, ...]
) -> list[Case]:
    """What is owned and not in the bag has been drawn."""
    if not without(owned, bag) and not without(bag, owned):
        return [replace(case, bag=None)]
    if extra := without(bag + case.pot, owned):
        impossible(
            f"the bag and the pot hold {write_chips(extra)} more than you own. Give only one of bought, owned and bag"
        )
    rest = without(owned, bag + case.pot)
    drawn = _with_drawn(case, rest)
    if not case.pot and white_total(rest) > account.rules.limit + WHITES[-1].white:
        impossible(
            f"the whites that are not in the bag total {white_total(rest)}. List the whole bag, or the pot"
        )
    if account.white is not None and white_total(drawn.pot) != account.white:
        impossible(
            f"white is {account.white}, but the whites that are not in the bag total {white_total(drawn.pot)}"
        )
    if not rest:
        return [case]
    if not case.pot or _white_to_find(account, case):
        return [drawn.noting("the pot holds all that is not in the bag")]
    topic, chips = f"where the {write_chips(rest)} that you own is", write_chips(rest)
    return [
        case.guessing(topic, f"the bag also holds {chips}"),
        drawn.guessing(topic, f"the pot also holds {chips}"),
    ]


def _from_the_bag(account: Account, case: Case, bag: tuple[Chip, ...], white: int) -> list[Case]:
    """The pot holds the starting chips that the bag lacks, and others: as far as its space, or as usual by now."""
    start = account.at_hand(case.round)
    missing = without(start, bag + case.pot)
    whites = _whites_making(white, missing) or _whites_making(white, start)
    if not whites:
        impossible(f"your whites cannot total {account.white}")
    is_listed = not account.pot.others and any([not chip.white for chip in case.pot])
    drawn = whites[0].chips + (() if is_listed else tuple([chip for chip in missing if not chip.white]))

    def with_more(count: int) -> Case:
        made_up = plain_chips(max(0, count))
        note = "the pot holds the starting chips that are not in the bag"
        note += f", and {write_chips(made_up)} stand in for its other chips" if made_up else ""
        filled = _with_drawn(case, drawn + made_up)
        return filled.noting(note, owned=bag + filled.pot)

    if account.pot.others:
        return [with_more(account.pot.others - len(drawn) + len(whites[0].chips))]
    if case.space is not None:
        room = _slack(account, case, case.pot + drawn) - _usual_slack(account, case)
        return [with_more(sum([n <= room for n in accumulate([c.value for c in plain_chips(_MOST_OWNED)])]))]
    gained = [chip for chip in bag + case.pot + drawn if not chip.white]
    usual = _CHIPS_A_ROUND * (case.round - 1) + len(start) - len(whites_of(start)) - len(gained)
    if usual <= 0:
        return [with_more(0)]
    cases = [with_more(count) for count in ((0, usual) if is_listed else (usual, 0))]
    spaces = [TRACK[min(account.space_reached(each.pot), SPOON)] for each in cases]
    return [
        each.guessing("your scoring space", f"you are on about {plural(space.coins, 'coin')}")
        for each, space in zip(cases, spaces, strict=True)
    ]


def by_pot(account: Account, case: Case) -> list[Case]:
    """The pot of middling risk first, then a safe one and a risky one, of those that the draws make likely."""
    white = _white_to_find(account, case)
    if case.bag is not None or not _is_partial(account, case):
        in_order = tuple(sorted(case.pot, key=lambda chip: chip.white))
        return [
            case,
            case.noting("the pot was not listed in order: its highest white came last", pot=in_order),
        ]
    assert case.owned is not None
    if len(case.owned) > _MOST_OWNED:
        impossible(f"with more than {_MOST_OWNED} chips, the pot must be listed")
    pots = _likely_pots(account, case, case.owned, white)
    if not pots:
        reach = " on that space" if case.space is not None else ""
        impossible(f"no pot of your chips has whites that total {white + white_total(case.pot)}{reach}")
    if white + white_total(case.pot) > account.rules.limit and account.question == "explosion":
        likeliest = max(pots, key=lambda pot: pot[1])[0]
        return [_with_drawn(case, likeliest).noting("a likely pot, since its chips no longer matter")]
    shares = [
        so_far / sum([weight for _, weight in pots]) for so_far in accumulate([weight for _, weight in pots])
    ]
    places = [next(i for i, share in enumerate(shares) if share >= mark) for mark in (0.5, _TAIL, 1 - _TAIL)]
    also = " also" if case.pot else ""
    return [
        _with_drawn(case, pots[place][0]).guessing(
            _DRAWN, f"the pot{also} holds {write_chips(pots[place][0]) or 'nothing else'}"
        )
        for place in dict.fromkeys(places)
    ]


def _likely_pots(
    account: Account, case: Case, owned: tuple[Chip, ...], white: int
) -> list[tuple[tuple[Chip, ...], float]]:
    """The chips that may complete the pot, each with a weight, from the least risk to the most."""
    rest = without(owned, case.pot + case.offered)
    total = white + white_total(case.pot)
    coloured = [chip for chip in rest if not chip.white and _may_be_unlisted(account, chip, total)]
    is_listed = not account.pot.others and any([not chip.white for chip in case.pot])
    if is_listed and case.space is None:
        coloured = []
    found = []
    for whites in _whites_making(white, rest):
        before_last = total - white_total(whites.chips[-1:])
        if account.question == "explosion" and before_last > account.rules.limit and not case.pot:
            continue  # it would have exploded a chip earlier
        dangers = sum(
            [total + chip.white > account.rules.limit for chip in whites_of(without(rest, whites.chips))]
        )
        for others in _handfuls(coloured):
            chips = whites.chips + others.chips
            slack = _slack(account, case, case.pot + chips)
            if slack < 0 or (account.pot.others and len(others.chips) != account.pot.others):
                continue
            size = len(case.pot) + len(chips)
            weight = whites.all_ways * others.all_ways / comb(len(owned), size)
            if case.space is not None:
                usual = _usual_slack(account, case)
                weight *= exp(-abs(slack - usual) / (1 + usual / 2))
            found.append((dangers / max(1, len(owned) - size), size, chips, weight))
    return [(chips, weight) for _, _, chips, weight in sorted(found)]


def _may_be_unlisted(account: Account, chip: Chip, white: int) -> bool:
    """A chip that is set aside is not in the pot, and one that acts might undo an explosion that was told of."""
    book = account.rules.actions[chip.index]
    return book is None or not (
        book.sets_aside() or (white > account.rules.limit and account.question == "explosion")
    )


def _handfuls(chips: Sequence[Chip]) -> list[_Handful]:
    """One for each size and total value. Handfuls of whites are all kept apart, since their risks differ."""
    found = [_Handful((), 1, 1)]
    for chip, owned in Counter(chips).items():
        alike: dict[object, _Handful] = {}
        for handful, count in product(found, range(owned + 1)):
            ways = comb(owned, count)
            new = _Handful(handful.chips + (chip,) * count, handful.ways * ways, handful.all_ways * ways)
            key = new.chips if chip.white else (len(new.chips), sum([each.value for each in new.chips]))
            known = alike.get(key, _Handful((), 0, 0))
            alike[key] = (new if new.ways > known.ways else known)._replace(
                all_ways=known.all_ways + new.all_ways
            )
        found = list(alike.values())
    return found


def _whites_making(total: int, chips: tuple[Chip, ...]) -> list[_Handful]:
    return [each for each in _handfuls(whites_of(chips)) if white_total(each.chips) == total]


def _with_drawn(case: Case, chips: tuple[Chip, ...]) -> Case:
    """They come before the listed chips, whites last, so that no book is paid for a guessed order."""
    return replace(case, pot=(*sorted(chips, key=lambda chip: chip.white), *case.pot), unlisted=len(chips))


def _slack(account: Account, case: Case, pot: tuple[Chip, ...]) -> int:
    """The spaces up to the scoring space that neither these chips nor a told head start explain."""
    if case.space is None:
        return 0
    return case.space - account.space_reached(pot)


def _usual_slack(account: Account, case: Case) -> int:
    """A droplet gains about a step in two rounds, and there is a rat for about two points behind."""
    told = account.told
    lead = told.score - max(told.rival_scores) if told.score is not None and told.rival_scores else told.lead
    rats = max(0, -(lead or 0)) // 2 if told.rats is None else 0
    return rats + ((case.round - 1) // 2 if told.droplet is None else 0)
