"""What the guesses mean for the answer: which change the best move or the odds, and what to ask."""

from collections.abc import Awaitable, Callable

from quacks_engine import Move, View
from quacks_mcp.server.described.question import Reading
from quacks_mcp.server.described.readings import Doubt
from quacks_mcp.server.results.advice import AS_ASSUMED
from quacks_mcp.server.results.state import Data
from quacks_strategy.advice import Verdict
from quacks_strategy.advice.payouts import once_stopped, space_pays

_NO_MATTER = " (a guess; others gave the same move)"


async def weigh_doubts(
    data: Data,
    reading: Reading,
    best: Move | None,
    doubts: list[Doubt],
    judge: Callable[[View], Awaitable[Verdict]],
) -> None:
    """Add to the advice in `data`, which is for `reading` and puts `best` first."""
    guessed, otherwise, premises, ask = [], [], [], []
    risks = [reading.view.explode_chance]
    for doubt in doubts:
        differing = []
        for premise, other in doubt.others:
            verdict = (
                Verdict(other.nothing_to_decide.rstrip("."), 0, [])
                if other.nothing_to_decide
                else await judge(other.view)
            )
            risks += [other.view.explode_chance] if other.view.kind == reading.view.kind else []
            is_same = (
                other.nothing_to_decide == reading.nothing_to_decide
                if best is None
                else _is_among(best, verdict, other.view, reading.view)
            )
            if not is_same:
                differing.append(f"If {premise}: {_gist(verdict, other.view)}.")
        otherwise += differing
        premises += [doubt.guess.premise] if differing else []
        ask += [doubt.guess.topic] if differing else []
        guessed.append(doubt.guess.premise + (_NO_MATTER if doubt.others and not differing else ""))
    data["assumed"] = guessed + reading.assumed
    case = reading.case
    if (doubts or case.stand_ins or (case.unlisted and case.space is None)) and "precision" in data:
        data["precision"] = AS_ASSUMED
    caveats = [f"That is if {' and '.join(premises)}; the best move depends on it"] if otherwise else []
    if f"{min(risks):.0%}" != f"{max(risks):.0%}":
        caveats.append(f"The risk is a guess: from {min(risks):.0%} to {max(risks):.0%} in the cases tried")
    data["best"] = ". ".join([data["best"].removesuffix("."), *caveats]) if caveats else data["best"]
    if otherwise:
        data |= {"otherwise": otherwise, "ask": ask}


def _is_among(best: Move, verdict: Verdict, view: View, likeliest: View) -> bool:
    """Placing "the green" that is on offer is one answer, whatever its value."""
    if view.step != "offer":
        return best in verdict.good
    colours = {
        chip.name: chip.colour
        for chip in (*view.shown, *likeliest.shown)
        if (chip in view.shown) != (chip in likeliest.shown)
    }
    return colours.get(best.option, best.option) in [colours.get(m.option, m.option) for m in verdict.good]


def _gist(verdict: Verdict, view: View) -> str:
    if not verdict.good:
        return verdict.best
    risk = (
        f"risk {view.explode_chance:.0%}; stopping pays {space_pays(view, once_stopped(view, view.brew()))}; "
        if view.kind == "brew"
        else ""
    )
    return f"{verdict.best} ({risk}win {verdict.win_chance:.0%})"
