"""The standings in words and cells, for the terminal and the report alike."""

from __future__ import annotations

import math
from collections import Counter
from typing import Final

from quacks_engine.boxes.registry import EXPANSIONS
from quacks_engine.text.amounts import plural
from quacks_mcp.arena.entrants.naming import unnumbered
from quacks_mcp.arena.results import (
    FEWEST_SEEDS,
    FIRST_SEEDS,
    Comparison,
    FaultGroup,
    Interval,
    Results,
    Standing,
)

MOST_STATEMENTS: Final = 10  # all pairs of five agents
MOST_NAMED: Final = 5
USAGE_HEADINGS: Final = ("Calls", "Illegal moves", "Tokens in", "Tokens out")

Cell = tuple[str, str]  # a figure, and its interval or a remark
Table = tuple[list[str], list[list[Cell]]]  # its headings and rows


def by_merit(results: Results) -> list[Standing]:
    """A gauntlet's field comes last, since it played other games than the variants."""
    variants = len(results.standings) - results.settings.get("field", 0)
    return sorted(results.standings[:variants], key=merit) + results.standings[variants:]


def merit(standing: Standing) -> tuple[float, ...]:
    """The lower the better."""
    return not standing.games, -standing.win_share, standing.mean_rank, -standing.mean_score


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
    lone = any([standing.games and not standing.mean_score_interval for standing in results.standings])
    return f"Ranges are 95% intervals.{' An entrant that played one seed has none.' * lone}"


def main_table(results: Results, standings: list[Standing] | None = None) -> Table:
    faulty = any([standing.faults for standing in results.standings])
    rows = []
    field = by_merit(results)[len(results.standings) - results.settings.get("field", 0) :]
    for standing in standings or by_merit(results):
        rating = cell(standing.rating, standing.rating_interval, "+z.0f")
        if standing.off_scale:
            rating = ("top" if standing.rating > 0 else "bottom", "off the scale")
        forfeits = plural(standing.forfeits, "forfeit") if standing.forfeits else ""
        stem = unnumbered(standing.name)
        namesakes = {other.agent for other in results.standings if unnumbered(other.name) == stem}
        figures = [
            cell(standing.win_share, standing.win_share_interval, ".1%"),
            cell(standing.mean_score, standing.mean_score_interval, ".1f"),
            cell(standing.mean_rank, standing.mean_rank_interval, ".2f"),
            cell(standing.explosion_rate, standing.explosion_rate_interval, ".0%"),
            rating,
        ]
        rows.append(
            [
                (standing.name, standing.agent if len(namesakes) > 1 else "the field" * (standing in field)),
                *(figures if standing.games else [("-", "no games")] + [("-", "")] * 4),
                *[(f"{standing.faults:,}", forfeits)] * faulty,
            ]
        )
    return ["Agent", "Wins", "Score", "Rank", "Explodes", "Rating", *["Faults"] * faulty], rows


def review_table(results: Results, standings: list[Standing] | None = None) -> Table:
    rows = []
    for standing in (standings or by_merit(results)) if results.reviewed_by else []:
        rows.append(
            [
                (standing.name, ""),
                cell(standing.points_lost, standing.points_lost_interval, ".1f"),
                cell(standing.luck_adjusted_score, standing.luck_adjusted_score_interval, ".1f"),
                lost_most_on(standing.points_lost_by_kind or {}),
            ]
        )
    return ["A game", "Points lost", "Score without luck", "Lost most on"], rows


def costliest(by_kind: dict[str, float]) -> list[tuple[str, float]]:
    return sorted([part for part in by_kind.items() if part[1] >= 0.05], key=lambda part: -part[1])


def lost_most_on(by_kind: dict[str, float]) -> Cell:
    most, next_most, *_ = [*[f"{kind} {lost:.1f}" for kind, lost in costliest(by_kind)], "", ""]
    return most or "-", next_most


def left_out_lines(left_out: dict[str, str]) -> list[str]:
    return [f"Left out: {name}: {why.splitlines()[0]}" for name, why in left_out.items()]


def review_notes(standings: list[Standing]) -> list[str]:
    """What the points lost leave out."""
    notes = []
    for s in standings:
        if s.referee_moves or (s.forfeits and s.reviewed_games is not None):
            moves = f"the referee made {plural(s.referee_moves or 0, 'move')} for it, which are not judged"
            forfeits = f" It forfeited {plural(s.forfeits, 'game')}, left out of its points lost."
            notes.append(f"{s.name}: {moves}.{forfeits * bool(s.forfeits)}")
    if any([s.reviewed_games is not None and s.reviewed_games + s.forfeits < s.games for s in standings]):
        notes.append("Not every game is reviewed: `quacks-mcp review FOLDER` does the rest.")
    return notes


def usage_table(results: Results, standings: list[Standing] | None = None) -> Table:
    rows = []
    for standing in standings or by_merit(results):
        if standing.calls is not None and standing.games:
            counts = (standing.calls, standing.illegal_moves, standing.input_tokens, standing.output_tokens)
            cells = [("-", "") if n is None else (_mean(n, standing.games), f"{n:,} in all") for n in counts]
            if standing.cached_tokens and standing.input_tokens:
                cells[2] = (
                    cells[2][0],
                    f"{cells[2][1]}, {standing.cached_tokens / standing.input_tokens:.0%} cached",
                )
            rows.append([(standing.name, ""), *cells])
    return ["Per game", *USAGE_HEADINGS], rows


def headline(results: Results) -> str:
    """Who is best, as far as that is shown. Two agents need no more than their one statement."""
    pairs = results.comparisons
    if len(pairs) < 2:
        return ""
    leader = _leader(pairs)
    own = [pair for pair in pairs if leader in (pair.ahead, pair.behind)]
    rest = [pair.behind if pair.ahead == leader else pair.ahead for pair in own if pair.better != leader]
    if not any([p.win_share_gap or p.score_gap or p.rank_gap for p in own]):
        return "Nobody came first: all had the same wins, points and places."
    if all([pair.seeds < FEWEST_SEEDS for pair in own]):
        return f"{leader} came first, in too few games for a verdict."
    if not rest:
        return f"{leader} is the best: it is shown to be better than every other."
    outscored = sum([p.score_real and (p.score_gap > 0) == (p.ahead == leader) for p in own])
    if len(rest) == len(own) and outscored:
        scores = f"scores more than {outscored} of the {len(own)} others"
        return f"{leader} came first and {scores}, but is not shown to win more than any."
    if len(rest) == len(own):
        return f"{leader} came first, but is not shown to be better than any other."
    named = ", ".join(rest[:MOST_NAMED]) + (f" and {len(rest) - MOST_NAMED} more" * (len(rest) > MOST_NAMED))
    beaten = f"{len(own) - len(rest)} of the {len(own)} others"
    return f"{leader} came first, and is shown to be better than {beaten}, but not than {named}."


def _leader(pairs: list[Comparison]) -> str:
    """Of those to whom no other is shown to be better, the one with the most wins."""
    beaten = {pair.behind if pair.better == pair.ahead else pair.ahead for pair in pairs if pair.better}
    leads = Counter([pair.ahead for pair in pairs])
    names = dict.fromkeys([name for pair in pairs for name in (pair.ahead, pair.behind)])
    return min(names, key=lambda name: (name in beaten, -leads[name]))


def verdicts(results: Results) -> list[Comparison]:
    """Those to open with: all of a small field's, or else the leader's against its nearest rivals."""
    pairs = results.comparisons
    if len(pairs) <= MOST_STATEMENTS:
        return sorted(pairs, key=lambda pair: pair.better is None)
    leader = _leader(pairs)
    own = [pair for pair in pairs if leader in (pair.ahead, pair.behind)]
    return sorted(own, key=lambda pair: pair.win_share_gap)[:3]


def verdicts_note(results: Results) -> str:
    """What a run that is too small would need, or where the rest of a large field's verdicts are."""
    pairs, opening = results.comparisons, verdicts(results)
    if opening and all([pair.seeds < FEWEST_SEEDS for pair in opening]):
        games = math.ceil(results.games * FIRST_SEEDS / min([pair.seeds for pair in opening]))
        return f"A verdict needs {FEWEST_SEEDS} seeds of each entrant. A new run of {games:,} games is a fair start."
    if len(pairs) <= MOST_STATEMENTS:
        return ""
    shown = sum([pair.better is not None for pair in pairs])
    return (
        f"Of {len(pairs):,} pairs, {shown:,} are told apart. Each entrant's own page has all of its verdicts."
    )


def fault_heading(fault: FaultGroup) -> str:
    times = "once, in" if fault.count == 1 else f"{fault.count:,} times, first in"
    return f"{fault.name} ({fault.kind}, {times} game {fault.game}, round {fault.round}): {fault.message}"


def _mean(total: int, games: int) -> str:
    return f"{total / games:,.{int(total < 100 * games)}f}"


def cell(value: float | None, interval: Interval, form: str) -> Cell:
    if value is None:
        return "-", ""
    if interval is None:
        return f"{value:{form}}", ""
    low, high = [f"{end:{form}}".rstrip("%") for end in interval]
    return f"{value:{form}}", f"{low} to {high}" if "+" in form else f"{low}-{high}"
