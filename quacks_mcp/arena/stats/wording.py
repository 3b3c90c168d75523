"""The standings in words and cells, for the terminal and the report alike."""

from __future__ import annotations

import re
from typing import Final

from quacks_engine.boxes.registry import EXPANSIONS
from quacks_engine.text.words import plural
from quacks_mcp.arena.results import FaultGroup, Interval, Results, Standing

ROUGH_BELOW: Final = 20  # seeds

Cell = tuple[str, str]  # a figure, and its interval or a remark


def unnumbered(name: str) -> str:
    """Without the number that tells namesakes apart."""
    return re.sub(r" \d+$", "", name)


def by_merit(results: Results) -> list[Standing]:
    return sorted(results.standings, key=lambda standing: (-standing.win_share, -standing.mean_score))


def summary(results: Results) -> str:
    settings = results.settings
    rules = [
        f"{settings['players']} seats",
        *[EXPANSIONS[name].title for name in settings.get("expansions", ())],
        f"books {settings['books']}",
        *[f"{key} {' '.join(settings[key])}" for key in ("witches", "patients") if key in settings],
        *["no fortune cards"] * (not settings["fortune_cards"]),
        *["test tubes"] * settings["test_tubes"],
        *settings["house_rules"],
        *[f"aids: {settings['aids']}"] * any([standing.calls is not None for standing in results.standings]),
    ]
    planned = f" of {results.planned_games:,}" if results.games < results.planned_games else ""
    return f"{results.games:,}{planned} games on {plural(results.seeds, 'seed')}; {', '.join(rules)}."


def interval_note(results: Results) -> str:
    if results.seeds < 2:
        return "One seed gives no intervals."
    rough = " With so few seeds they are rough." if results.seeds < ROUGH_BELOW else ""
    return f"Ranges are 95% intervals.{rough}"


def main_table(results: Results) -> tuple[list[str], list[list[Cell]]]:
    faulty = any([standing.faults for standing in results.standings])
    rows = []
    for standing in by_merit(results):
        rating = _cell(standing.rating, standing.rating_interval, "+z.0f")
        if standing.off_scale:
            rating = ("top" if standing.rating > 0 else "bottom", "off the scale")
        forfeits = plural(standing.forfeits, "forfeit") if standing.forfeits else ""
        stem = unnumbered(standing.name)
        namesakes = {other.agent for other in results.standings if unnumbered(other.name) == stem}
        rows.append(
            [
                (standing.name, standing.agent if len(namesakes) > 1 else ""),
                _cell(standing.win_share, standing.win_share_interval, ".1%"),
                _cell(standing.mean_score, standing.mean_score_interval, ".1f"),
                _cell(standing.mean_rank, standing.mean_rank_interval, ".2f"),
                _cell(standing.explosion_rate, standing.explosion_rate_interval, ".0%"),
                rating,
                *[(f"{standing.faults:,}", forfeits)] * faulty,
            ]
        )
    return ["Agent", "Wins", "Score", "Rank", "Explodes", "Rating", *["Faults"] * faulty], rows


def usage_table(results: Results) -> tuple[list[str], list[list[Cell]]]:
    rows = []
    for standing in by_merit(results):
        if standing.calls is not None:
            counts = (standing.calls, standing.illegal_moves, standing.input_tokens, standing.output_tokens)
            cells = [("-", "") if n is None else (_mean(n, standing.games), f"{n:,} in all") for n in counts]
            rows.append([(standing.name, ""), *cells])
    return ["Per game", "Calls", "Illegal moves", "Tokens in", "Tokens out"], rows


def verdicts(results: Results) -> dict[str, bool]:
    """Each distinct statement, and whether it is of a real difference."""
    return {comparison.statement: comparison.real for comparison in results.comparisons}


def fault_heading(fault: FaultGroup) -> str:
    times = "once, in" if fault.count == 1 else f"{fault.count:,} times, first in"
    return f"{fault.name} ({fault.kind}, {times} game {fault.game}, round {fault.round}): {fault.message}"


def _mean(total: int, games: int) -> str:
    return f"{total / games:,.{int(total < 100 * games)}f}"


def _cell(value: float, interval: Interval, form: str) -> Cell:
    if interval is None:
        return f"{value:{form}}", ""
    low, high = [f"{end:{form}}".rstrip("%") for end in interval]
    return f"{value:{form}}", f"{low} to {high}" if "+" in form else f"{low}-{high}"
