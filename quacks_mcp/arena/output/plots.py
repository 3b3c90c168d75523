"""The report's plots, as SVG that takes its colours from the page."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from html import escape
from typing import Final

from quacks_mcp.arena.results import Interval

_WIDTH: Final = 380
_RIGHT: Final = 18
_LONGEST_LABEL: Final = 17


class _Frame:
    """Named rows over a shared axis with round ticks."""

    def __init__(self, names: list[str], values: list[float], row: int, form: str) -> None:
        self.names = [n if len(n) <= _LONGEST_LABEL else f"{n[:8]}\u2026{n[-8:]}" for n in names]
        self.row = row
        self.form = form
        self.left = 16 + 8 * max(map(len, self.names))
        least, most = min(values), max(values)
        rough = max(most - least, 0.05 if "%" in form else 4) / 4
        unit = 10 ** math.floor(math.log10(rough))
        step = next(unit * times for times in (1, 2, 5, 10) if unit * times >= rough - 1e-12)
        first, last = math.floor(least / step), math.ceil(most / step)
        self.ticks: list[float] = [
            step * place for place in range(first - (first == last), last + 1 + (first == last))
        ]

    def x(self, value: float) -> float:
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(self.left + share * (_WIDTH - self.left - _RIGHT), 1)

    def y(self, place: int) -> int:
        return place * self.row + self.row // 2

    def upright(self, value: float, style: str) -> str:
        return f'<path class="{style}" d="M{self.x(value)} 0V{len(self.names) * self.row}"/>'

    def svg(self, title: str, marks: list[str]) -> str:
        bottom = len(self.names) * self.row
        parts = [self.upright(tick, "grid") for tick in self.ticks]
        parts += [
            f'<text class="tick" x="{self.x(t)}" y="{bottom + 18}">{t:{self.form}}</text>' for t in self.ticks
        ]
        parts += [
            f'<text class="name" x="{self.left - 10}" y="{self.y(place) + 5}">{escape(name)}</text>'
            for place, name in enumerate(self.names)
        ]
        label = f'role="img" aria-label="{escape(title)}"'
        return f'<svg viewBox="0 0 {_WIDTH} {bottom + 26}" {label}>{"".join(parts + marks)}</svg>'


def interval_plot(title: str, rows: list[tuple[str, float, Interval]], even: float, form: str) -> str:
    """A dot and a bar for each row, and a dashed line at `even`."""
    if not rows:
        return ""
    ends = [end for _, value, interval in rows for end in interval or (value,)]
    frame = _Frame([row[0] for row in rows], [even, *ends], 26, form)
    marks = [frame.upright(even, "even")]
    for place, (_, value, interval) in enumerate(rows):
        low, high = interval or (value, value)
        marks.append(f'<path class="bar" d="M{frame.x(low)} {frame.y(place)}H{frame.x(high)}"/>')
        marks.append(f'<circle cx="{frame.x(value)}" cy="{frame.y(place)}" r="4.5"/>')
    return frame.svg(title, marks)


def score_plot(rows: list[tuple[str, Counter[int]]]) -> str:
    """A histogram for each row, all on one scale."""
    games = min([scores.total() for _, scores in rows])
    width = 1 if games >= 2000 else 2 if games >= 200 else 4
    binned: list[defaultdict[int, float]] = [defaultdict(float) for _ in rows]
    for bins, (_, scores) in zip(binned, rows, strict=True):
        for score, count in scores.items():
            bins[score // width * width] += count / scores.total()
    starts = [start for bins in binned for start in bins]
    frame = _Frame([row[0] for row in rows], [min(starts), max(starts) + width], 48, ".0f")
    tallest = max([max(bins.values()) for bins in binned])
    marks = []
    for place, bins in enumerate(binned):
        floor = frame.y(place) + 20
        outline = [
            f"M{frame.x(start)} {floor}v-{max(0.5, 40 * count / tallest):.1f}H{frame.x(start + width * 0.9)}V{floor}"
            for start, count in sorted(bins.items())
        ]
        marks.append(f'<path class="scores" d="{"".join(outline)}"/>')
    return frame.svg("Final scores", marks)
