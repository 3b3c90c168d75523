"""A plan's lines. Each is a label, a colon and the advice."""

from __future__ import annotations

from itertools import groupby
from typing import Final

from quacks_engine import Chip, View
from quacks_engine.effect import Effect
from quacks_engine.options import write_books
from quacks_engine.rewards import NOTHING
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.amounts import describe_reward
from quacks_strategy.plan.shopping import Shopping
from quacks_strategy.plan.timing import RISKS, Calling, Rubies, cheapens_rubies

_MOST_OVERPRICED: Final = 4
_MOST_PAIRS: Final = 2


def _span(rounds: list[int]) -> str:
    """Such as "1-3, 5"."""
    runs = [[r for _, r in run] for _, run in groupby(enumerate(rounds), lambda pair: pair[1] - pair[0])]
    return ", ".join([f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs])


def _rounds(rounds: list[int]) -> str:
    return f"round{'s' if rounds[1:] else ''} {_span(rounds)}"


def heading(view: View, own: bool) -> str:
    books = write_books({colour: book.set for colour, book in view.books.items() if book.set})
    told = f"{f'set {books}' if books.isdigit() else 'this mix'}, {len(view.rivals) + 1} players"
    return f"Plan: {told}{f', your bag from round {view.round}' if own else ''}."


def buying(found: Shopping) -> list[str]:
    limits = ", ".join([f"{most} {colour}" for colour, most in found.limits.items()])
    limits = limits and f" Own at most {limits}."
    return [
        f"Buy: the first chip listed that you can afford, then the first of another colour with the change.{limits}",
        *[
            f"{name.capitalize()}, {_rounds(rounds)}: {', '.join([chip.name for chip in chips])}."
            for name, rounds, chips in found.stages
        ],
    ]


def together(pairs: list[tuple[str, str, float]]) -> str:
    told = [
        f"{one} with {other} (+{points:.1f}{'' if place else ' points a pair'})"
        for place, (one, other, points) in enumerate(pairs[:_MOST_PAIRS])
    ]
    return f"Work together: {', '.join(told) or 'none of these gains much from another'}."


def overpriced(chips: list[Chip], prices: dict[Chip, int]) -> str:
    names = [
        f"all {chip.colour}" if len(alike) > 1 and alike <= set(chips) else chip.name
        for chip in chips
        for alike in [{other for other in prices if other.colour == chip.colour}]
    ]
    return f"Overpriced: {', '.join(list(dict.fromkeys(names))[:_MOST_OVERPRICED]) or 'nothing by much'}."


def risk(first_round: int) -> str:
    told = [
        f"{share:.0%} in {(_span if place else _rounds)(list(rounds))}"
        for place, (share, rounds) in enumerate(
            groupby(range(first_round, LAST_ROUND + 1), RISKS.__getitem__)
        )
    ]
    return f"Risk: draw at a risk of up to {', '.join(told)}."


def exploding(last: int) -> str:
    return f"If you explode: take {f'coins through round {last}, then ' if last else ''}points."


def spending(found: Rubies, awaited: Effect | None = None) -> str:
    """While a witch may yet halve their price, rubies seem worth more than any step."""
    steps = f"{'test tubes' if found.tubes else 'droplet steps'} through round {found.last_step}, then "
    refill = f"refill the flask first in {_rounds(found.refills)}" if found.refills else "no refills"
    if awaited and not found.last_step:
        return f"Rubies: save them for the {awaited.title}; {refill}."
    return f"Rubies: {steps if found.last_step else ''}keep them; {refill}."


def picking(patients: list[Effect]) -> str:
    return f"Patient, best first: {', '.join([patient.title for patient in patients])}."


def witch(called: Effect, rule: Calling | None) -> str:
    if rule is None or not (rule.first or rule.last):
        return f"{called.title}: seldom beats keeping the penny."
    link = "with" if cheapens_rubies(called) else "for"
    least = "" if rule.least == NOTHING else f" {link} {describe_reward(rule.least)} or more"
    when = f"from round {rule.first}{least}" if rule.first else f"in round {rule.last}"
    if rule.first and rule.last and (least or rule.last < LAST_ROUND):
        when += f", else in {rule.last}"
    return f"{called.title}: call {when}{', when you would stop' if rule.while_brewing else ''}."


def left_out(view: View) -> list[str]:
    """The lots that are not known yet."""
    known = [effect.pool for effect in [*view.drawn, *view.books.values()]]
    missing = [view.content.pool(pool) for pool in view.content.lots if pool not in known]
    told = [f"the {pool[0].pool} {pool[0].kind}" for pool in missing]
    return [f"Left out until named: {', '.join(told)}."] if told else []
