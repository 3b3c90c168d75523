"""The progress bar and the standings in a terminal."""

from __future__ import annotations

import contextlib
import re
import sys
import textwrap
import time
from collections.abc import Iterator
from typing import Final

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from quacks_engine.text.amounts import plural
from quacks_mcp.arena.output import wording
from quacks_mcp.arena.plan import GameResult
from quacks_mcp.arena.results import FaultGroup, Results

_LOG_EVERY: Final = 30.0  # seconds between lines of progress, where there is no terminal
_MOST_FAULTS: Final = 8


def plain(text: str) -> Text:
    """An entrant's words, without markup, control codes or what the terminal cannot encode."""
    encoding = sys.stdout.encoding or "utf-8"
    printable = text.encode(encoding, "replace").decode(encoding)
    return Text(re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "?", printable))


class Commentary:
    """Tells stderr how the tournament is going, unless it is `quiet`."""

    def __init__(self, quiet: bool, unit: str = "games") -> None:
        self._unit = unit
        self._console = Console(stderr=True, quiet=quiet)
        self._bar = Progress(
            BarColumn(),
            MofNCompleteColumn(),
            TextColumn(unit + "{task.description}"),
            TimeRemainingColumn(),
            console=self._console,
            transient=True,
            disable=quiet or not self._console.is_terminal,
            refresh_per_second=4,
        )
        self._names: list[str] = []
        self._warned: set[int] = set()
        self._faults = 0
        self._printing = False
        self._logged = time.monotonic()

    def say(self, text: str) -> None:
        self._console.print(plain(text), soft_wrap=True)

    @contextlib.contextmanager
    def following(self, names: list[str], done: int, total: int) -> Iterator[None]:
        self._names, self._faults = names, 0
        for task in self._bar.task_ids:
            self._bar.remove_task(task)
        self._task = self._bar.add_task("", total=total, completed=done)
        with contextlib.nullcontext() if self._bar.disable else self._bar:
            yield

    def note(self, games: list[GameResult]) -> None:
        for seat in [seat for game in games for seat in game.seats if seat.faults]:
            self._faults += len(seat.faults)
            if seat.entrant not in self._warned:
                self._warned.add(seat.entrant)
                self.say(f"First fault of {self._names[seat.entrant]}: {seat.faults[0]['message']}")
        if not self._printing and (printed := [each for game in games for each in game.printed]):
            self._printing = True
            self.say(
                f"{self._names[printed[0][0]]} prints. What an entrant prints is on its own page of the report."
            )
        self.advance(len(games))

    def advance(self, done: int) -> None:
        faults = f", {plural(self._faults, 'fault')}" if self._faults else ""
        self._bar.update(self._task, advance=done, description=faults)
        if self._bar.disable and time.monotonic() - self._logged > _LOG_EVERY:
            self._logged, task = time.monotonic(), self._bar.tasks[0]
            self.say(f"{task.completed:,.0f} of {task.total:,.0f} {self._unit}{faults}")


def print_results(results: Results) -> None:
    show(f"{wording.summary(results)} {wording.interval_note(results)}")
    show(wording.main_table(results), wording.review_table(results), wording.usage_table(results))
    show(*wording.review_notes(results.standings), wording.headline(results))
    show(*[pair.statement for pair in wording.verdicts(results)], wording.verdicts_note(results))
    show(*wording.left_out_lines(results.left_out))
    show_faults(results.faults)


def show_faults(faults: list[FaultGroup]) -> None:
    for fault in faults[:_MOST_FAULTS]:
        show(f"\n{wording.fault_heading(fault)}\n{textwrap.indent(fault.traceback, '    ')}".rstrip())
    if len(faults) > _MOST_FAULTS:
        show(f"\nThe report has all {len(faults)} sorts of fault.")


def show(*parts: str | wording.Table) -> None:
    """Print lines and tables, apart from empty ones."""
    console = Console()
    if not console.is_terminal:
        console.width = 200
    for part in filter(None, parts):
        if isinstance(part, str):
            console.print(plain(part), soft_wrap=True)
        elif part[1]:
            console.print(_table(*part))


def _table(headings: list[str], rows: list[list[wording.Cell]]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    for place, heading in enumerate(headings):
        table.add_column(heading, justify="right" if place else "left", overflow="fold")
    for row in rows:
        table.add_row(
            *[plain(figure).append(f"\n{remark}" if remark else "", "dim") for figure, remark in row]
        )
    return table
