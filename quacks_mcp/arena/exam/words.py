"""An exam's results for the terminal."""

from __future__ import annotations

import textwrap
from itertools import pairwise

from quacks_engine.text.amounts import plural
from quacks_mcp.arena.exam.marking import ExamResults, ExamStanding, Nerve
from quacks_mcp.arena.output.wording import USAGE_HEADINGS, Cell, Table, cell, left_out_lines, lost_most_on
from quacks_mcp.arena.stats.statements import gap_words


def exam_words(results: ExamResults) -> list[str | Table]:
    ranked = sorted(results.standings, key=lambda standing: standing.points_lost)
    exam = f"Exam {results.paper['name']}: {plural(results.positions, 'position')}"
    pairs = {(pair.ahead, pair.behind): pair for pair in results.comparisons}
    verdicts = []
    for first, second in pairwise(ranked):
        pair = pairs[first.name, second.name]
        gap = gap_words(pair.points_lost_gap, pair.points_lost_gap_interval, 1, "points", ".1f")
        if pair.real:
            verdicts.append(f"{first.name} decides better than {second.name}, by {gap}.")
        elif first.points_lost_by_kind == second.points_lost_by_kind:
            verdicts.append(f"{first.name} and {second.name} lost exactly the same points.")
        else:
            verdicts.append(f"{first.name} leads {second.name} by {gap}, which is short of proof.")
    leans = [[(s.name, ""), _lean(s.ahead), _lean(s.behind)] for s in ranked]
    usage: list[list[Cell]] = [
        [(s.name, "")]
        + [
            ("-" if n is None else f"{n:,}", "")
            for n in (s.calls, s.illegal_moves, s.input_tokens, s.output_tokens)
        ]
        for s in ranked
        if s.calls is not None
    ]
    return [
        f"{exam}. Points lost are totals, with 95% intervals.",
        (["Agent", "Points lost", "Best moves", "Lost most on"], [*map(_row, ranked)]),
        (["Draw or stop", "When ahead", "When behind"], leans),
        (["In all", *USAGE_HEADINGS], usage),
        *verdicts,
        *left_out_lines(results.left_out),
        *[line for standing in ranked for line in _faults(standing)],
    ]


def _row(standing: ExamStanding) -> list[Cell]:
    return [
        (standing.name, ""),
        cell(standing.points_lost, standing.points_lost_interval, ".1f"),
        (str(standing.best_moves), f"{standing.unanswered} missed" * bool(standing.unanswered)),
        lost_most_on(standing.points_lost_by_kind),
    ]


def _lean(nerve: Nerve) -> Cell:
    return nerve.verdict, f"{nerve.too_bold} bold, {nerve.too_timid} timid of {nerve.positions}"


def _faults(standing: ExamStanding) -> list[str]:
    missed = (
        f"\n{standing.name} gave no move in {plural(standing.unanswered, 'position')}, marked as the worst."
    )
    lines = [missed] * bool(standing.unanswered)
    for fault in standing.faults[:3]:
        heading = f"{fault['kind']}, {plural(fault['count'], 'time')}, first at position {fault['position']}"
        lines.append(
            f"{standing.name} ({heading}): {fault['message']}\n{textwrap.indent(fault['traceback'], '    ')}".rstrip()
        )
    return lines
