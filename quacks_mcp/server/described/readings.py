"""The likeliest reading of a description, and the other readings of each thing that it leaves open."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from quacks_engine import TRACK, Refusal, Space, write_space
from quacks_engine.chips import WHITE
from quacks_engine.phases import EXTRA_WHITE_ROUND
from quacks_engine.supply import LAST_ROUND
from quacks_mcp.server.described.account import Account
from quacks_mcp.server.described.description import USUAL_SCORES, Case, Description, Guess
from quacks_mcp.server.described.listed import white_total
from quacks_mcp.server.described.question import Reading, at_decision
from quacks_mcp.server.described.unlisted import by_belongings, by_pot
from quacks_mcp.server.described.values import by_values
from quacks_mcp.tables.errors import Refused

# A step settles one kind of open fact. It gives its cases likeliest first; those with no guess are fallbacks.
Step = Callable[[Account, Case], list[Case]]
_TWINS = "(its points, and any ruby)"  # which tell two spaces with the same coins apart
_SHORT_AND_FAR = (15, 30)  # coins


class Doubt(NamedTuple):
    """A guess, and the position under each other answer that was tried."""

    guess: Guess
    others: list[tuple[str, Reading]]


def read_position(told: Description) -> tuple[Reading, list[Doubt]]:
    """Raises a refusal that gives the reasons, if the facts are unreadable, too few or cannot hold."""
    account = Account(told)
    steps: list[Step] = [_by_round, by_values, _by_space, by_belongings, by_pot, _by_rival_spaces, _by_blasts]
    reading, path = _first_that_holds(account, Case(), steps)
    doubts = []
    for depth, (before, taken, later) in enumerate(path):
        if len(taken.guesses) == len(before.guesses):
            continue
        others = []
        for case in later:
            with suppress(Refusal, Refused):
                other, _ = _first_that_holds(account, case, steps[depth + 1 :])
                others.append((case.guesses[-1].premise, other))
        doubts.append(Doubt(taken.guesses[-1], others))
    return reading, doubts


def _first_that_holds(
    account: Account, case: Case, steps: Sequence[Step]
) -> tuple[Reading, list[tuple[Case, Case, list[Case]]]]:
    """Also, for each step: the case before it, the one that it took, and those that it had left to try."""
    if not steps:
        return at_decision(account, case), []
    cases, refusals = steps[0](account, case), []
    for place, each in enumerate(cases):
        try:
            reading, path = _first_that_holds(account, each, steps[1:])
        except (Refusal, Refused) as refusal:
            refusals.append(refusal)
        else:
            return reading, [(case, each, cases[place + 1 :]), *path]
    raise refusals[0]


def _by_round(account: Account, case: Case) -> list[Case]:
    told = account.told
    if told.round is not None or account.question == "patient":
        return [replace(case, round=told.round or 1)]
    rounds = list(range(2, LAST_ROUND + (account.question in ("brew", "offer", "choice"))))
    if (white := _whites_owned(account)) is not None:
        rounds = [each for each in rounds if white_total(account.starting(each)) == white] or rounds
    scores = [*told.rival_scores, *([] if told.score is None else [told.score])]
    if scores:
        likely = min(rounds, key=lambda each: abs(USUAL_SCORES[each - 1 + account.brewed] - max(scores)))
    elif account.owned is not None and account.owned.starting:
        likely = 1 + account.owned.size() // 2
    else:
        likely = EXTRA_WHITE_ROUND - 2
    likely = min(rounds, key=lambda each: abs(each - likely))
    tried = dict.fromkeys([likely, rounds[0], rounds[-1]])
    return [case.guessing("the round", f"it is round {each}", round=each) for each in tried]


def _whites_owned(account: Account) -> int | None:
    """Their total, if it was told. Round 6's white then shows which half of the game it is."""
    lists = [account.owned] if account.owned is not None else [account.bag] if account.bag is not None else []
    if not lists or lists[0].starting:
        return None
    lists += [account.pot] if account.owned is None and account.white is None else []
    whites = [each for listed in lists for each in listed.mentions if each.kinds[0].colour == WHITE]
    if any([len(each.kinds) > 1 for each in whites]):
        return None
    drawn = (account.white or 0) + white_total(account.outside) if account.owned is None else 0
    return drawn + sum([each.kinds[0].white * each.count for each in whites])


def _by_space(account: Account, case: Case) -> list[Case]:
    told, spaces = account.told, account.spaces
    reached = account.space_reached(case.pot)
    if len(spaces) > 1 and told.droplet is not None and reached in [space.index for space in spaces]:
        return [replace(case, space=reached)]
    if len(spaces) < 2 or account.brewed:
        return [replace(case, space=space.index) for space in spaces] or [case]
    topic = f"which space you are on {_TWINS}"
    return [
        case.guessing(topic, f"your scoring space is {_named(space, spaces)}", space=space.index)
        for space in sorted(spaces, key=lambda space: space.index != reached)
    ]


def _by_rival_spaces(account: Account, case: Case) -> list[Case]:
    open_ = [rival for rival in account.rivals if len(rival.spaces) > 1]
    cases = []
    for end in (0, -1):
        spaces = tuple([rival.spaces[end].index if rival.spaces else None for rival in account.rivals])
        premise = ", ".join([f"{each.name} is on {_named(each.spaces[end], each.spaces)}" for each in open_])
        if not open_:
            return [replace(case, rival_spaces=spaces)]
        cases.append(case.guessing(f"which space a rival is on {_TWINS}", premise, rival_spaces=spaces))
    return cases


def _by_blasts(account: Account, case: Case) -> list[Case]:
    """An exploded pot still pays its space's points, which in the last round can decide the game."""
    blind = [rival.exploded and not rival.spaces for rival in account.rivals]
    if not any(blind):
        return [case]
    who = " and ".join(
        [rival.name for rival, is_blind in zip(account.rivals, blind, strict=True) if is_blind]
    )
    topic, usual = "which space a rival exploded on", f"{who} exploded where such a bag usually ends"
    if case.round < LAST_ROUND:
        return [case.noting(usual)]
    cases = [case.guessing(topic, usual)]
    for coins in _SHORT_AND_FAR:
        end = next(space.index for space in TRACK if space.coins == coins)
        spaces = tuple(
            [end if is_blind else told for is_blind, told in zip(blind, case.rival_spaces, strict=True)]
        )
        cases.append(case.guessing(topic, f"{who} exploded on {coins}", rival_spaces=spaces))
    return cases


def _named(space: Space, among: list[Space]) -> str:
    if among[0].coins != among[-1].coins:
        return write_space(space)
    return f"the {'earlier' if space is among[0] else 'later'} of the two spaces marked {space.coins}"
