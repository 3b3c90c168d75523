"""Which of a seat's moves the referee made, after a fault. They are not the entrant's, and are not judged."""

from __future__ import annotations

import contextlib
import csv
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from quacks_engine import Move, Record, View
from quacks_engine.formats.encoding import decode
from quacks_engine.supply import LAST_ROUND
from quacks_engine.text.amounts import plural
from quacks_mcp.arena.plan import SeatResult
from quacks_mcp.arena.running.referee import safe_move


class Refereed(NamedTuple):
    rounds: list[int]  # of each fault
    forfeit: bool
    steps: list[int]  # in the record

    @classmethod
    def of(cls, record: Record, seat: int, result: SeatResult) -> Refereed:
        rounds = [fault["round"] for fault in result.faults]
        return cls(
            rounds, result.forfeit, result.stand_ins or _suspects(record, seat, rounds, result.forfeit)
        )

    def words(self, name: str) -> str:
        faults = f"{name} had {plural(len(self.rounds), 'fault')}"
        forfeit = f" and forfeited in round {self.rounds[-1]}, so it ranked last" if self.forfeit else ""
        return f"{faults}{forfeit}. The referee's moves for it are not judged."


def refereed_in(file: Path, record: Record) -> dict[int, Refereed]:
    """By seat, for a tournament's record. One from before records said so must still lie in its folder."""
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
        return {
            int(each["seat"]): Refereed(
                [*map(int, each["rounds"])], each["forfeit"], [*map(int, each["steps"])]
            )
            for each in json.loads(decode(file.read_bytes()))["refereed"]
            if each["seat"] in range(len(record.names)) and each["rounds"]
        }
    folder, named = file.resolve().parent.parent, re.fullmatch(r"game-(\d+)", file.stem)
    found = {}
    with contextlib.suppress(OSError, ValueError, KeyError):
        faults = list(_rows(folder / "faults.csv", int(named[1]))) if named else []
        for row in _rows(folder / "games.csv", int(faults[0]["game"])) if faults else ():
            seat, forfeit = int(row["seat"]) - 1, row["forfeit"] == "1"
            if rounds := [int(fault["round"]) for fault in faults if fault["name"] == row["name"]]:
                found[seat] = Refereed(rounds, forfeit, _suspects(record, seat, rounds, forfeit))
    return found


def noted(record: Record, seats: list[SeatResult]) -> dict[str, Any]:
    """What a tournament adds to the record of a game with faults."""
    faulty = [
        {"seat": seat, **Refereed.of(record, seat, result)._asdict()}
        for seat, result in enumerate(seats)
        if result.faults
    ]
    return {"refereed": faulty} if faulty else {}


def _suspects(record: Record, seat: int, rounds: list[int], forfeit: bool) -> list[int]:
    """Where only a fault's round was stored: each move of that round that the referee would have made."""
    if not rounds:
        return []
    gone = rounds[-1] if forfeit else LAST_ROUND
    return [
        step
        for step, (game, entry) in enumerate(record.walk())
        if entry is not None and entry[0] == seat and isinstance(entry[1], Move)
        if game.round > gone or (game.round in rounds and entry[1] == safe_move(View(game, seat)))
    ]


def _rows(path: Path, game: int) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        yield from (row for row in csv.DictReader(file) if row["game"] == str(game))
