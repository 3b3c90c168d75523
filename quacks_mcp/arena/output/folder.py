"""Reads the ledger once, and writes the folder's JSON, CSV files, records and report."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any, Final

from quacks_engine import Options, Record
from quacks_mcp.arena.grading.counting import Reviews
from quacks_mcp.arena.grading.grades import Mark, SeatGrade, unpack
from quacks_mcp.arena.grading.refereed import noted
from quacks_mcp.arena.output.entrant_page import page_of, render_entrant
from quacks_mcp.arena.output.files import Rows, sheet, write_json, write_text
from quacks_mcp.arena.output.report import render_report
from quacks_mcp.arena.plan import USAGE, Plan, SeatResult
from quacks_mcp.arena.results import Results
from quacks_mcp.arena.running.ledger import Ledger
from quacks_mcp.arena.running.schedule import derive, schedule_of
from quacks_mcp.arena.stats.standings import standings_of
from quacks_mcp.arena.stats.tally import Tally
from quacks_mcp.arena.stats.verdicts import comparisons_of, distinct

COMPARISON: Final = "comparison.json"
_SEAT_COLUMNS: Final = ("game", "seed_number", "seat", "name")
_GAME_COLUMNS: Final = ("score", "rank", "win", "explosions", "faults", "forfeit")

Played = tuple[int, list[SeatResult]]  # a game, with its number


def publish(plan: Plan, ledger: Ledger, planned: int, records: int) -> Results:
    """The results of the whole seeds so far."""
    folder = ledger.folder
    nothing = Results(0, planned, 0, plan.settings(), [], [], [], folder, dict(plan.left_out))
    if not ledger.reach():
        return nothing
    names = [contestant.name + contestant.agent for contestant in plan.contestants]
    tally = Tally([contestant.name for contestant in plan.contestants])
    reviews = Reviews(tally)
    with contextlib.ExitStack() as stack:
        sheets = _Sheets(plan, ledger, records, lambda name: stack.enter_context(sheet(folder / name, names)))
        for seed, weight, games in whole_seeds(plan, ledger, planned):
            tally.add_seed(games, weight)
            for number, seats in games:
                sheets.add_game(number, seed, weight, seats)
                packed = ledger.review(number) if sheets.reviewed else None
                for place, grade in enumerate(unpack(packed) if packed else ()):
                    reviews.add(number, seats[place], grade)
                    sheets.add_decisions(
                        [number + 1, seed + 1, place + 1, tally.names[seats[place].entrant]], grade
                    )
    if not tally.seeds:
        return nothing
    variants = plan.contestants[: len(plan.contestants) - plan.field]
    results = replace(
        nothing,
        games=tally.games,
        seeds=tally.seeds,
        standings=standings_of(plan.contestants, plan.players, tally),
        comparisons=comparisons_of(variants, tally),
        faults=tally.faults(),
        reviewed_by=ledger.judge(),
    )
    data = results.to_data()
    with sheet(folder / "standings.csv", names) as row:
        rows = [_flat(standing) for standing in data["standings"]]
        columns = list(dict.fromkeys([column for cells in rows for column in cells]))
        for cells in [columns, *[map(cells.get, columns) for cells in rows]]:
            row(cells)
    pages = {name: page_of(entrant, name) for entrant, name in enumerate(tally.names)}
    agents = {entrant: name for name, copies in distinct(variants).items() for entrant in copies}
    (folder / "entrants").mkdir(exist_ok=True)
    for entrant, page in enumerate(pages.values()):
        own = (agents.get(entrant, ""), reviews.worst(entrant), ledger.printed(entrant))
        write_text(folder / page, render_entrant(results, tally, entrant, *own))
    write_text(
        folder / "report.html", render_report(results, tally, pages, _sequential_verdict(folder, results))
    )
    # Last, because it marks the run as finished.
    write_json(folder / "results.json", data)
    return results


def whole_seeds(plan: Plan, ledger: Ledger, end: int) -> Iterator[tuple[int, float, list[Played]]]:
    """Each with its number and weight."""
    schedule = schedule_of(plan)
    for seed, group in groupby(ledger.games(end), lambda game: schedule.seed_of(game[0])):
        if len(games := list(group)) == len(schedule.games_of(seed)):
            yield seed, schedule.weight(seed), games


def _sequential_verdict(folder: Path, results: Results) -> str:
    """That of `compare`, if it ended these games. Tests made for a fixed number of games do not hold then."""
    with contextlib.suppress(OSError, ValueError, KeyError):
        comparison = json.loads((folder / COMPARISON).read_bytes())
        return str(comparison["statement"]) if comparison["games"] == results.games else ""
    return ""


class _Sheets:
    """The files that are written a game at a time."""

    def __init__(self, plan: Plan, ledger: Ledger, records: int, open_sheet: Callable[[str], Rows]) -> None:
        self.reviewed = ledger.judge() is not None
        self._plan, self._ledger, self._records = plan, ledger, records
        self._faulty = 0
        self._usage = USAGE if any([contestant.uses_tools for contestant in plan.contestants]) else ()
        self._weighted = schedule_of(plan).weight(0) != 1
        self._game_row, self._fault_row = open_sheet("games.csv"), open_sheet("faults.csv")
        self._game_row([*_SEAT_COLUMNS, *_GAME_COLUMNS, *self._usage, *["weight"] * self._weighted])
        self._fault_row(["game", "name", "round", "kind", "message"])
        if self.reviewed:
            self._decision_row = open_sheet("decisions.csv")
            self._decision_row([*_SEAT_COLUMNS, *Mark._fields[:-1]])

    def add_game(self, number: int, seed: int, weight: float, seats: list[SeatResult]) -> None:
        for place, seat in enumerate(seats, 1):
            name = self._plan.contestants[seat.entrant].name
            facts = [seat.score, seat.rank, seat.win, seat.explosions, len(seat.faults), int(seat.forfeit)]
            more = [*map(seat.usage.get, self._usage), *[weight] * self._weighted]
            self._game_row([number + 1, seed + 1, place, name, *facts, *more])
            for fault in seat.faults:
                self._fault_row([number + 1, name, fault["round"], fault["kind"], fault["message"]])
        faulty = any([seat.faults for seat in seats])
        extra = number >= self._records > self._faulty and faulty
        self._faulty += extra
        if number < self._records or extra:
            _write_record(self._plan, self._ledger, number, derive(self._plan.seed, seed), seats)

    def add_decisions(self, seat: list[object], grade: SeatGrade) -> None:
        for mark in grade.marks:
            self._decision_row([*seat, *mark[:-1]])


def _flat(standing: dict[str, Any]) -> dict[str, Any]:
    cells: dict[str, Any] = {}
    for key, value in standing.items():
        if key.endswith("_interval"):
            stem = key.removesuffix("_interval")
            cells[f"{stem}_low"], cells[f"{stem}_high"] = value or (None, None)
        elif "_by_" in key:
            parts = {} if key.endswith("_intervals") else value or {}
            cells |= {f"{key}_{part}".replace("_by_", "_").replace(" ", "_"): parts[part] for part in parts}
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
    write_text(path, json.dumps(record.to_data() | noted(record, seats), indent=0, ensure_ascii=False) + "\n")
