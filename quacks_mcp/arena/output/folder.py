"""Reads the ledger once, and writes the folder's JSON, CSV files, records and report."""

from __future__ import annotations

import contextlib
import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from itertools import groupby
from pathlib import Path
from typing import Any, Final, TextIO

from quacks_engine import Options, Record
from quacks_mcp.arena.output.report import render_report
from quacks_mcp.arena.plan import Plan, SeatResult
from quacks_mcp.arena.results import Results, Standing
from quacks_mcp.arena.running.ledger import Ledger
from quacks_mcp.arena.running.schedule import derive, schedule_of
from quacks_mcp.arena.stats.standings import Bootstrap, standings_of
from quacks_mcp.arena.stats.tally import Tally
from quacks_mcp.arena.stats.verdicts import comparisons_of

_USAGE: Final = ("calls", "illegal_moves", "input_tokens", "output_tokens")
_GAME_COLUMNS: Final = (
    "game",
    "seed_number",
    "seat",
    "name",
    "score",
    "rank",
    "win",
    "explosions",
    "faults",
    "forfeit",
)
_MONTH: Final = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_TEXT: Final = re.compile(rf"[\W\d_]|(true|false)$|{_MONTH}[\W\d]*\d$", re.IGNORECASE)

Rows = Callable[[Iterable[object]], None]


def publish(plan: Plan, ledger: Ledger, planned: int, records: int) -> Results:
    """The results of the whole seeds so far."""
    schedule, folder = schedule_of(plan), ledger.folder
    nothing = Results(0, planned, 0, plan.settings(), [], [], [], folder)
    if not ledger.reach():
        return nothing
    names = [contestant.name for contestant in plan.contestants]
    # Excel needs the mark to read anything beyond ASCII, and some other readers trip on it.
    encoding = "utf-8" if "".join([c.name + c.agent for c in plan.contestants]).isascii() else "utf-8-sig"
    usage = _USAGE if any([contestant.uses_tools for contestant in plan.contestants]) else ()
    tally, faulty = Tally(names), 0
    with (
        _table(folder / "games.csv", encoding) as game_row,
        _table(folder / "faults.csv", encoding) as fault_row,
    ):
        game_row([*_GAME_COLUMNS, *usage])
        fault_row(["game", "name", "round", "kind", "message"])
        for seed, group in groupby(ledger.games(planned), lambda game: schedule.seed_of(game[0])):
            games = list(group)
            if len(games) < len(schedule.games_of(seed)):
                continue
            tally.add_seed(games)
            for number, seats in games:
                for place, seat in enumerate(seats, 1):
                    name, counts = names[seat.entrant], [seat.usage.get(key) for key in usage]
                    facts = [
                        seat.score,
                        seat.rank,
                        seat.win,
                        seat.explosions,
                        len(seat.faults),
                        int(seat.forfeit),
                    ]
                    game_row([number + 1, seed + 1, place, name, *facts, *counts])
                    for fault in seat.faults:
                        fault_row([number + 1, name, fault["round"], fault["kind"], fault["message"]])
                extra = number >= records and faulty < records and any([seat.faults for seat in seats])
                faulty += extra
                if number < records or extra:
                    _write_record(plan, ledger, number, derive(plan.seed, seed), seats)
    if not tally.seeds:
        return nothing
    boot = Bootstrap(tally)
    standings = standings_of(plan.contestants, plan.players, tally, boot)
    comparisons = comparisons_of(plan.contestants, tally, boot)
    results = Results(
        tally.games, planned, tally.seeds, plan.settings(), standings, comparisons, tally.faults(), folder
    )
    with _table(folder / "standings.csv", encoding) as row:
        row(_flat(standings[0]))
        for standing in standings:
            row(_flat(standing).values())
    with _replacing(folder / "report.html") as file:
        file.write(render_report(results, tally))
    # Last, because it marks the run as finished.
    with _replacing(folder / "results.json") as file:
        file.write(json.dumps(results.to_data(), indent=2) + "\n")
    return results


def as_text(cell: object) -> object:
    """An apostrophe before what a spreadsheet would take for a formula, a number or a date."""
    return f"'{cell}" if isinstance(cell, str) and _NOT_TEXT.match(cell) else cell


def _flat(standing: Standing) -> dict[str, Any]:
    cells: dict[str, Any] = {}
    for key, value in asdict(standing).items():
        if key.endswith("_interval"):
            stem = key.removesuffix("_interval")
            cells[f"{stem}_low"], cells[f"{stem}_high"] = value or (None, None)
        else:
            cells[key] = int(value) if isinstance(value, bool) else value
    return cells


def _write_record(plan: Plan, ledger: Ledger, number: int, seed: str, seats: list[SeatResult]) -> None:
    path = ledger.folder / "records" / f"game-{number + 1:06}.json"
    if path.exists():
        return
    path.parent.mkdir(exist_ok=True)
    record = Record(
        [plan.contestants[seat.entrant].name for seat in seats],
        Options(**plan.options),
        ledger.steps(number),
        scores=[seat.score for seat in seats],
        seed=seed,
    )
    with _replacing(path) as file:
        file.write(record.dumps())


@contextlib.contextmanager
def _table(path: Path, encoding: str) -> Iterator[Rows]:
    with _replacing(path, encoding) as file:
        # With every text quoted, a semicolon in a name cannot start a new cell where that is the separator.
        writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        yield lambda cells: writer.writerow(map(as_text, cells))


@contextlib.contextmanager
def _replacing(path: Path, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A kill leaves the old file or the new one, never half."""
    draft = path.with_name(f".{path.name}.part")
    with draft.open("w", encoding=encoding, errors="replace", newline="") as file:
        yield file
    draft.replace(path)
